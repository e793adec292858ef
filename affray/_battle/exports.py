"""A creature's state as plain data, to carry from one battle to the next."""

from collections.abc import Iterator, Mapping
from typing import Any

from affray import spec
from affray._battle.lexicon import Lexicon
from affray._compile.ledger import counter_key
from affray._compile.variants import changes_of
from affray._scenario.mentions import effects_in, rules_of
from affray._scenario.stock import SECTIONS
from affray._spec import limits
from affray._spec.model import to_json_data
from affray._spec.names import find, quote, suggest
from affray.ecs._user_state import dump_components, read_components, user_state_of
from affray.fastcore.core import CELL_FEET, NONE, Editor, Reader
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number

FORMAT = 2

_TERMS = ("value", "rounds", "flat_dc", "flat_checks", "end_cost", "stand_takes_all")
_FURTHER_TERMS = ("save", "dc", "escape_dc")  # Written only where they are not 0.
_TABLES = ("parts", "conditions", "weapons", "uses", "counters", "meta", "entries", "changes")
_NUMBERS = ("format", "action_points", "hp", "max_hp", "temporary_hp", "nonlethal", "strain", "reach")
_FLAGS = ("is_open", "asleep")  # Written only where they are true.
_KEYS = ("kind", "name", "size", "hand", "wounds", "further_doses", "components", *_FLAGS, *_NUMBERS, *_TABLES)


def export(lexicon: Lexicon, reader: Reader) -> dict[str, Any]:
    """Weapons that it has dropped are picked up again, all has recharged, and no condition is tied to another."""
    kind, individual = lexicon.compiled.kinds[reader.kind], lexicon.individual(reader)
    rows = lexicon.compiled.rows["kinds"][reader.kind]["weapons"]
    parts, usual_points = lexicon.part_names(reader.kind), lexicon.compiled.scenario.creatures[kind.name].action_points
    stocks = {counter_key(name) for name in kind.creature.counters}
    return {
        "format": FORMAT,
        "kind": kind.name,
        "name": lexicon.name(reader),
        "size": kind.creature.size,
        "action_points": None if kind.creature.action_points == usual_points else kind.creature.action_points,
        "changes": changes_of(lexicon.compiled.scenario, kind),
        "hp": reader.hp,
        "max_hp": reader.max_hp,
        "temporary_hp": reader.temporary_hp,
        "nonlethal": reader.nonlethal,
        "strain": reader.strain,
        "reach": reader.reach * CELL_FEET,
        "hand": None if reader.hand == NONE else kind.weapons[reader.hand],
        "parts": dict(zip(parts, reader.pools(), strict=True)),
        "wounds": [name for index, name in enumerate(parts) if reader.wounds >> index & 1],
        **_doses(lexicon, reader),
        "weapons": {
            name: {"loaded": row["capacity"] - fired, "spare": None if row["spare"] == NONE else row["spare"] - drawn}
            for name, row, (_, fired, drawn, _, _) in zip(kind.weapons, rows, reader.gear(), strict=True)
            if row["capacity"]
        },
        "uses": {
            name: used for name, used in zip(kind.counters, reader.uses(), strict=True) if used and name not in stocks
        },
        "counters": dict(zip(kind.creature.counters, reader.stocks(), strict=True)),
        "meta": to_json_data(individual.meta) if individual else {},
        "components": dump_components(reader.id, user_state_of(reader.arena).of(reader.id)),
        "entries": _entries(lexicon, reader),
    } | {flag: True for flag in _FLAGS if getattr(reader, flag)}


def _doses(lexicon: Lexicon, reader: Reader) -> dict[str, Any]:
    """One dose of each condition, by name; and only if there are more, a list of them for each such name."""
    first: dict[str, dict[str, int]] = {}
    further: dict[str, list[dict[str, int]]] = {}
    for dose in reader.doses():
        name, terms = lexicon.conditions[dose["condition"]], {key: dose[key] for key in _TERMS}
        terms |= {key: dose[key] for key in _FURTHER_TERMS if dose[key]}
        if not dose["tie"] and first.setdefault(name, terms) is not terms:
            further.setdefault(name, []).append(terms)
    return {"conditions": first} | ({"further_doses": further} if further else {})


def _entries(lexicon: Lexicon, reader: Reader) -> dict[str, dict[str, Any]]:
    """Its kind's entry and those that it refers to, so that the next scenario need not know it."""
    scenario, name = lexicon.compiled.scenario, lexicon.kind_name(reader.kind)
    entries: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
    own = lexicon.compiled.kinds[reader.kind].creature  # As modified.
    wanted = [("creatures", name), *_referred_to(scenario, own)]
    wanted += (("conditions", lexicon.conditions[condition]) for condition, _, _ in reader.conditions())
    for section, key in wanted:
        if key not in entries[section]:
            entry = getattr(scenario, section)[key]
            entries[section][key] = to_json_data(entry)
            wanted += _referred_to(scenario, entry)
    if not any("unarmed" in each.weapons for each in (own, scenario.creatures[name])):
        del entries["weapons"]["unarmed"]
    return {section: table for section, table in entries.items() if table}


def _referred_to(scenario: spec.Scenario, entry: object) -> Iterator[tuple[str, str]]:
    """By section and name."""
    words = _words(to_json_data(entry))
    yield from (("conditions", name) for name in scenario.conditions if name in words)
    if isinstance(entry, spec.Creature):
        yield from (("bodies", entry.body), *rules_of(scenario, entry))
        yield from (("armors", piece) for piece in entry._armors if isinstance(piece, str))
    if isinstance(entry, spec.Condition):
        yield from (("passives", name) for name in entry.passives)
    for _, effect in effects_in(getattr(entry, "on_hit", None) or getattr(entry, "effects", ())):
        yield from (each for each in (("creatures", effect.summon or ""), ("weapons", effect.attack or "")) if each[1])


def _words(data: object) -> set[str]:
    if isinstance(data, dict | list):
        return set().union(*map(_words, data.values() if isinstance(data, dict) else data))
    return {data} if isinstance(data, str) else set()


def check(data: Mapping[str, Any]) -> dict[str, Any]:
    """A copy whose tables are tables, and whose components are objects. Only `kind` is required. Raises AffrayError."""
    checked: dict[str, Any] = to_json_data({key: value for key, value in data.items() if key != "components"})
    if whole_number("format", checked.get("format", FORMAT), 1, 2**31) > FORMAT:
        raise AffrayError(f"this creature was exported by a newer affray, in format {checked['format']}")
    for key in checked.keys() - _KEYS:
        raise AffrayError(f"an exported creature has no key {quote(key)}{suggest(key, _KEYS)}")
    if not isinstance(checked.get("kind"), str):
        raise AffrayError('an exported creature needs a "kind"')
    for key in _TABLES:
        table = checked.setdefault(key, {})
        nested = key in ("conditions", "weapons", "entries")
        if not isinstance(table, dict) or (nested and not all(isinstance(each, dict) for each in table.values())):
            raise AffrayError(f"an exported creature's {quote(key)} must be a table{' of tables' * nested}")
    if not isinstance(checked.setdefault("wounds", []), list):
        raise AffrayError('an exported creature\'s "wounds" must be a list')
    for key in _FLAGS:
        if not isinstance(checked.get(key, False), bool):
            raise AffrayError(f"an exported creature's {quote(key)} must be true or false")
    further = checked.setdefault("further_doses", {})
    lists = further.values() if isinstance(further, dict) else [None]
    if not all(isinstance(doses, list) and all(isinstance(dose, dict) for dose in doses) for doses in lists):
        raise AffrayError('an exported creature\'s "further_doses" must be a table of lists of tables')
    return checked | {"components": read_components(data.get("components", {}))}


def missing_entries(lexicon: Lexicon, data: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """Those that the battle lacks. Its own come first, so a scenario can give a hero new numbers."""
    scenario = lexicon.compiled.scenario
    tables = {
        section: {
            name: entry
            for name, entry in table.items()
            if section not in SECTIONS or find(name, getattr(scenario, section)) is None
        }
        for section, table in data["entries"].items()
    }
    return {section: table for section, table in tables.items() if table}


def reinstate(lexicon: Lexicon, editor: Editor, data: Mapping[str, Any]) -> None:
    """Give a fresh creature the state of checked data. Weapons and techniques that it no longer has are left out."""
    kind, rows = lexicon.compiled.kinds[editor.kind], lexicon.compiled.rows["kinds"][editor.kind]["weapons"]
    greatest = data.get("max_hp", max(editor.max_hp, whole_number("hp", data.get("hp", 1), 0, 2**31)))
    hp = data.get("hp", greatest)
    if hp == 0 or whole_number("nonlethal", data.get("nonlethal", 0), 0, 2**31) >= whole_number("hp", hp, 1, 2**31):
        raise AffrayError("that creature is out of the fight; give it more hp than nonlethal damage first")
    editor.start_with(hp, greatest)
    editor.set_nonlethal(data.get("nonlethal", 0))
    editor.set_strain(data.get("strain", 0))
    if "reach" in data:
        editor.set_reach(whole_number("reach", data["reach"], CELL_FEET, 100) // CELL_FEET)
    for name, pool in data["parts"].items():
        editor.set_pool(lexicon.part_index(editor.kind, name), pool)
    for name in data["wounds"]:
        editor.wound(lexicon.part_index(editor.kind, name))
    further = [(name, dose) for name in data["conditions"] for dose in data["further_doses"].get(name, ())]
    for name, terms in (*data["conditions"].items(), *further):
        for key in terms.keys() - {*_TERMS, *_FURTHER_TERMS}:
            raise AffrayError(f"the condition {quote(name)} has no term {quote(key)}")
        editor.afflict(lexicon.condition_index(name), terms)
    for slot, (name, row) in enumerate(zip(kind.weapons, rows, strict=True)):
        if name == data.get("hand"):
            editor.set_hand(slot)
        if rounds := data["weapons"].get(name):
            editor.set_rounds(slot, _up_to(rounds, "loaded", row["capacity"]), _up_to(rounds, "spare", row["spare"]))
    for counter, name in enumerate(kind.counters):
        editor.set_used(counter, whole_number("uses", data["uses"].get(name, 0), 0, 2**30))
    for name, full in kind.creature.counters.items():
        left = whole_number(name, data["counters"].get(name, full), 0, limits.DAMAGE)
        editor.set_used(kind.counters.index(counter_key(name)), full - left)
    editor.set_temporary_hp(data.get("temporary_hp", 0))
    if data.get("is_open") and kind.creature.opens:
        editor.set_open(True)
    if "asleep" in data and kind.creature.type != "object":
        editor.set_asleep(data["asleep"])


def _up_to(rounds: Mapping[str, Any], key: str, most: int) -> int:
    """The new battle's weapon may hold fewer."""
    return most if rounds.get(key) is None else min(whole_number(key, rounds[key], 0, 2**31), most)
