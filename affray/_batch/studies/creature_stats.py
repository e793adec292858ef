"""Raising a number: one at a path, or a stat of one team's creatures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from affray._batch.arguments import one_of
from affray._compile import compile_scenario
from affray._compile.arms import UNARMED
from affray._compile.conditions import SAVES, TWIN_SAVES
from affray._compile.defenses import saves_of
from affray._scenario import resolve
from affray._scenario.mentions import rules_of
from affray._spec.names import find, quote
from affray.fastcore.dice.notation import parse_dice
from affray.fastcore.errors import AffrayError
from affray.spec import Scenario

STEPS = {
    **dict.fromkeys(("hp", "attack", "damage", "ac", "soak", "strength", "dexterity"), 1),
    **dict.fromkeys(("fortitude", "reflex", "will", "action_points", "reaction_points"), 1),
    "speed": 5,
}

_NAMED_BY = {  # The sections whose entries a key names.
    **dict.fromkeys(("weapons", "off_hand", "weapon_proficiencies", "attack"), ("weapons",)),
    **dict.fromkeys(("multiattack", "attacks"), ("weapons", "abilities")),
    **{section: (section,) for section in ("techniques", "abilities", "passives")},
}

_Copies = dict[tuple[str, str], str]  # Their names, by the section and the name of the original.


def number_at(scenario: Scenario, path: str) -> int | str:
    """The whole number or the dice at a path. Raises AffrayError."""
    value = scenario.value_at(path)
    if value is None:
        raise AffrayError(f"{path} is not set, so there is no number to start from; set it first")
    if type(value) is int:
        return value
    try:
        dice = parse_dice(value if isinstance(value, str) else "")
    except AffrayError:
        raise AffrayError(f"{path} is {quote(value)}, which is neither a whole number nor dice") from None
    return str(dice) if dice.terms else dice.constant


def raised(value: Any, step: int) -> Any:
    """A number, dice, or a table of dice, with `step` added."""
    if isinstance(value, Mapping):
        return {key: raised(each, step) for key, each in value.items()}
    if isinstance(value, str):
        dice = parse_dice(value)
        return str(replace(dice, constant=dice.constant + step))
    return value + step


class TeamStats:
    """One team's kinds of creature, or one of them, whose stats can be raised without raising anybody else's."""

    def __init__(self, scenario: Scenario, team: str, creature: str | None) -> None:
        compiled = compile_scenario(scenario)
        index = list(scenario.teams).index(team)
        fielded = [compiled.kinds[squad.kind] for squad in compiled.squads if squad.size and squad.team == index]
        kinds = list(dict.fromkeys(kind.name for kind in fielded if kind.creature.type != "object"))
        self.kinds = kinds if creature is None else [one_of(f"creature of {team}", creature, kinds)]
        self._scenario, self._team = resolve(scenario), team

    def with_raised(self, stat: str, step: int) -> Scenario:
        """The team gets copies of its kinds and their weapons, and those are changed. Raises ScenarioError."""
        data = self._scenario.to_dict()
        copies = {}
        for kind in self.kinds:
            entry = data["creatures"][kind] | dict(self._creature_changes(kind, stat, step))
            arms = self._copy_arms(data, kind, stat, step)
            copies[kind] = _add_entry(data["creatures"], kind, _repointed(entry, arms))
        team = data["teams"][self._team]
        for group in (team, *team.get("waves", ())):
            group["units"] = {copies.get(kind, kind): units for kind, units in group.get("units", {}).items()}
        return Scenario.from_dict(data)

    def _copy_arms(self, data: dict[str, Any], kind: str, stat: str, step: int) -> _Copies:
        """Add changed copies of a kind's weapons, and copies of whichever of its other rules name those."""
        held = [
            each for each in rules_of(self._scenario, self._scenario.creatures[kind]) if each != ("weapons", UNARMED)
        ]
        copies = {
            (section, name): _add_entry(data[section], name, data[section][name] | changes)
            for section, name in held
            if section == "weapons" and (changes := self._weapon_changes(name, stat, step))
        }
        for _ in held:  # A copy may call for another.
            found = len(copies)
            for section, name in held:
                if (section, name) not in copies and _repointed(entry := data[section][name], copies) != entry:
                    copies[section, name] = _add_entry(data[section], name, entry)
            if len(copies) == found:
                break
        for (section, _), copy in copies.items():
            data[section][copy] = _repointed(data[section][copy], copies)
        return copies

    def _creature_changes(self, kind: str, stat: str, step: int) -> Iterator[tuple[str, Any]]:
        creature, rules = self._scenario.creatures[kind], self._scenario.rules
        if stat in TWIN_SAVES and rules.ability_saves:
            yield "saves", {**creature.saves, TWIN_SAVES[stat]: saves_of(rules, creature)[SAVES[stat]] + step}
            return
        keys = {
            "attack": ["attack_bonus"],
            "damage": [],
            "ac": ["ac_bonus", *(key for key in ("ac", "touch_ac") if getattr(creature, key) is not None)],
            "speed": [key for key in ("speed", "fly", "swim") if getattr(creature, key)],
        }
        for key in keys.get(stat, [stat]):
            value = getattr(creature, key)
            yield key, raised(getattr(rules, key) if value is None else value, step)

    def _weapon_changes(self, weapon: str, stat: str, step: int) -> dict[str, Any]:
        key = {"attack": "to_hit", "damage": "damage"}.get(stat)
        value = key and getattr(self._scenario.weapons[weapon], key)
        return {} if key is None or value is None else {key: raised(value, step)}


def _repointed(node: Any, copies: _Copies, sections: Sequence[str] = ()) -> Any:
    """An entry's data, naming the copies in place of their originals."""
    if isinstance(node, dict):
        return {key: _repointed(item, copies, _NAMED_BY.get(key, ())) for key, item in node.items()}
    if isinstance(node, list):
        return [_repointed(item, copies, sections) for item in node]
    return next((copies[section, node] for section in sections if (section, node) in copies), node)


def _add_entry(section: dict[str, Any], original: str, entry: dict[str, Any]) -> str:
    name = next(name for number in count(1) if find(name := f"{original[:100]} (raised {number})", section) is None)
    section[name] = entry
    return name
