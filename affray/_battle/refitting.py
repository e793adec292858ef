"""Changing a creature's kind in mid-battle, and giving back what it has used.

State that is laid out by kind, such as a weapon's ammunition, follows its name from the old kind to the new.
"""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from functools import lru_cache
from typing import Any

from affray import spec
from affray._battle.lexicon import Lexicon, index_of, lexicon_of
from affray._compile import Compiled, KindNames
from affray._compile.dice import dice_row
from affray._compile.variants import changes_of
from affray._spec.model import recognise
from affray._spec.names import quote
from affray._spec.problems import ScenarioError, refusal
from affray.fastcore.bindings.rollback import all_or_nothing
from affray.fastcore.core import NONE, Editor, refit, roll
from affray.fastcore.dice.notation import parse_dice

_LASTING: dict[str, object] = dict.fromkeys(("rounds", "flat_dc", "flat_checks", "end_cost", "stand_takes_all"), 0)
_MOST_ATTACKED = 255

row_of_dice = lru_cache(maxsize=256)(dice_row)


def modify(editor: Editor, keys: Mapping[str, Any], entries: Mapping[str, Mapping[str, Any]]) -> None:
    """Raises AffrayError, having changed nothing. The log must be empty, since its records are read by kind."""
    arena = editor.arena
    before: Compiled = arena.lexicon.compiled
    old_index = editor.kind
    old = before.kinds[old_index]
    given, problems = recognise(spec.Creature, keys)
    if problems:
        raise ScenarioError(problems)
    kept = changes_of(before.scenario, old) | {"size": old.creature.size, "action_points": old.creature.action_points}
    compiled, index = before.with_kind(old.name, None, entries, None, kept | given)
    new = compiled.kinds[index]
    _check(old, new)
    rolls = isinstance(new.creature.hp, str) and new.creature.hp != old.creature.hp
    with all_or_nothing(arena) if rolls or compiled is not before else nullcontext():
        if compiled is not before:
            arena.extend(compiled.rulebook, lexicon_of(compiled))
        max_hp = new.creature.hp if "hp" in given and isinstance(new.creature.hp, int) else editor.max_hp
        if rolls:
            max_hp = max(1, roll(arena, row_of_dice(parse_dice(new.creature.hp))))
        slots, counters = _origins(new.weapons, old.weapons), _origins(new.counters, old.counters)
        parts = _origins([part.name for part in new.parts], [part.name for part in old.parts])
        refit(editor, index, slots, counters, parts, _hand(editor, slots), _attacked(editor, old, new), max_hp)
        if "reach" in given:
            editor.set_reach(compiled.rows["kinds"][index]["reach"])
        _carry_conditions(editor, compiled, old_index)


def _check(old: KindNames, new: KindNames) -> None:
    if (new.creature.type == "object") != (old.creature.type == "object"):
        raise refusal("a creature cannot become an object, nor an object a creature; remove it and spawn one", "type")
    allowed = {*old.creature.techniques, *(option.technique for option in new.options)}
    for place, name in enumerate(new.creature.techniques):
        if name not in allowed:
            raise refusal(f"none of its weapons allows {quote(name)}", "techniques", place)


def _origins(new: Sequence[str], old: Sequence[str]) -> list[int]:
    """The old place of each new name. A name that comes twice, as a technique's and an ability's, pairs in order."""
    places: dict[str, list[int]] = {}
    for place, name in enumerate(old):
        places.setdefault(name, []).append(place)
    return [places[name].pop(0) if places.get(name) else NONE for name in new]


def _hand(editor: Editor, slots: list[int]) -> int:
    """It takes up its first weapon if that is another than before, or if what it held is gone."""
    if slots[0] == 0 and editor.hand == NONE:
        return NONE
    return slots.index(editor.hand) if slots[0] == 0 and editor.hand in slots else 0


def _attacked(editor: Editor, old: KindNames, new: KindNames) -> int:
    """See Creature.attacked. An attack that it can no longer make is forgotten."""
    if not 0 < editor.attacked <= len(old.options):
        return 0
    return min(new.option_numbers.get(old.options[editor.attacked - 1], NONE) + 1, _MOST_ATTACKED)


def _carry_conditions(editor: Editor, compiled: Compiled, old_kind: int) -> None:
    """Those of the old kind give way to those of the new, and a new immunity cures."""
    old, new = compiled.rows["kinds"][old_kind], compiled.rows["kinds"][editor.kind]
    ended = old["conditions"] & ~new["conditions"] | new["immune_conditions"]
    gained = new["conditions"] & ~old["conditions"]
    for condition in range(len(compiled.conditions)):
        if ended >> condition & 1:
            editor.recover(condition)
        elif gained >> condition & 1:
            editor.afflict(condition, _LASTING)


def restock(lexicon: Lexicon, editor: Editor, name: str | None, amount: int) -> int:
    """Give back up to `amount` of each supply, or of those of a name, and return how much that was in all."""
    kind, rows = lexicon.compiled.kinds[editor.kind], lexicon.compiled.rows["kinds"][editor.kind]["weapons"]
    known = (*kind.weapons, *kind.creature.techniques, *kind.creature.abilities, *kind.limited)
    wanted = (
        known if name is None else (known[index_of("weapon, technique, ability, passive or counter", name, known)],)
    )
    total = 0
    for slot, (weapon, row, (_, fired, drawn, _, _)) in enumerate(zip(kind.weapons, rows, editor.gear(), strict=True)):
        if weapon in wanted and (given := min(amount, fired + drawn)):
            spare = min(given, drawn)
            editor.set_rounds(slot, row["capacity"] - fired + given - spare, row["spare"] - drawn + spare)
            total += given
    for counter, (limited, used, spent) in enumerate(zip(kind.limited, editor.uses(), editor.spent(), strict=True)):
        if limited in wanted and (given := max(0, min(amount, used))):
            editor.set_used(counter, used - given)
            total += given
        if limited in wanted and spent and amount:
            editor.set_spent(counter, False)
            total += 1
    return total
