"""Names that refer to entries: each is checked, and spelled as its entry's key."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from affray._scenario import stock
from affray._scenario.checks import faults
from affray._scenario.units import individuals
from affray._spec.bodies import Body
from affray._spec.conditions import Condition
from affray._spec.creatures import Creature
from affray._spec.effects import Effect, SavedEffect
from affray._spec.hazards import Hazard
from affray._spec.map import DOOR
from affray._spec.model import FrozenDict
from affray._spec.names import find, fold, quote, snake, suggest
from affray._spec.passives import Passive
from affray._spec.problems import KeyPath, Problem, ScenarioError
from affray._spec.rules import Rules
from affray._spec.scenario import AnyScenario
from affray._spec.teams import Goal, Individual, Team
from affray._spec.techniques import Ability, Technique
from affray._spec.weapons import Weapon

E = TypeVar("E", Effect, SavedEffect)

_NAMED_BY_EFFECTS = {"condition": "conditions", "summon": "creatures", "attack": "weapons", "hazard": "hazards"}

# A guess is dear, and only this many problems are shown.
_MOST_GUESSES = 100


def resolve(scenario: AnyScenario, **also: Iterable[str]) -> AnyScenario:
    """The scenario with every stock entry that it uses, and every reference spelled as its entry's key.

    It also holds `unarmed`, all the stock conditions (first, in their own order), the whole size table, and the
    stock entries named by section, as in `creatures=["ogre"]`. An entry that replaces a stock one takes the stock
    spelling. Alliances are listed on both sides, and a creature's `weapons` include its off hand and multiattack.

    Entries keep their order and new ones come last, so resolving again, after adding a kind or not, moves nothing.
    Raises ScenarioError.
    """
    if scenario._resolved is not None and not also:
        return scenario._resolved
    problems: list[Problem] = []
    resolved = link(scenario._resolved or scenario, problems, also)
    problems += faults(resolved, problems)
    if problems:
        raise ScenarioError(problems)
    return resolved


def link(
    scenario: AnyScenario, problems: list[Problem], also: Mapping[str, Iterable[str]] | None = None
) -> AnyScenario:
    """Resolve as far as possible, adding to `problems`. An unknown name stays as it is written."""
    return _Linker(scenario, problems).linked(also or {})


class _Linker(Generic[AnyScenario]):
    def __init__(self, scenario: AnyScenario, problems: list[Problem]) -> None:
        self.scenario = scenario
        self.problems = problems
        self.tables: dict[str, dict[str, Any]] = {section: {} for section in stock.SECTIONS}
        self.tables["conditions"] = {key: stock.entry("conditions", key) for key in stock.tables("conditions")}
        for section, table in self.tables.items():
            table |= {stock.key(section, name) or name: entry for name, entry in getattr(scenario, section).items()}
        self.keys = {section: {fold(key): key for key in table} for section, table in self.tables.items()}
        self.done = dict.fromkeys(self.tables, 0)  # How many entries of each have been linked.
        self.unit_names = {fold(unit.name): unit.name for _, _, unit in individuals(scenario) if unit.name}

    def linked(self, also: Mapping[str, Iterable[str]]) -> AnyScenario:
        self.key("weapons", "unarmed", ())
        self.update("teams", self.team)
        objects = self.units(self.scenario.objects, ("objects",))
        if self.scenario.map._door_count():
            self.key("creatures", DOOR, ())
        for section, names in also.items():
            for name in names:
                self.key(section, name, ())
        steps = {
            "creatures": self.creature,
            "bodies": self.body,
            "conditions": self.condition,
            "weapons": self.weapon,
            "techniques": self.with_effects,
            "abilities": self.ability,
            "passives": self.passive,
            "hazards": self.with_effects,
        }
        while any(self.done[section] < len(self.tables[section]) for section in steps):
            for section, step in steps.items():
                self.update(section, step)
        self.join_allies()
        tables = {section: FrozenDict(table) for section, table in self.tables.items()}
        resolved = self.scenario._with(rules=_with_size_table(self.scenario.rules), objects=objects, **tables)
        resolved._document = resolved._resolved = None
        return resolved

    def update(self, section: str, linked: Any) -> None:
        """Link the entries that have come since the last time."""
        table = self.tables[section]
        keys, self.done[section] = list(table)[self.done[section] :], len(table)
        for key in keys:
            table[key] = linked(table[key], (section, key))

    def unknown(self, what: str, name: str, known: Iterable[str], path: KeyPath) -> str:
        hint = suggest(name, known) if len(self.problems) < _MOST_GUESSES else ""
        self.problems.append(Problem(path, f"unknown {what} {quote(name)}{hint}"))
        return name

    def names(self, section: str) -> Iterable[str]:
        """Of the stock entries, and then of the scenario's own."""
        return dict.fromkeys((*stock.tables(section), *self.tables[section]))

    def key(self, section: str, name: str, path: KeyPath) -> str:
        """The key of the entry that a name refers to. A stock entry is pulled in."""
        if key := self.keys[section].get(fold(name)):
            return key
        if key := stock.key(section, name):
            self.tables[section][key] = stock.entry(section, key)
            self.keys[section][fold(key)] = key
            return key
        return self.unknown(stock.noun(section), name, self.names(section), path)

    def optional(self, section: str, name: str | None, path: KeyPath) -> str | None:
        return name and self.key(section, name, path)

    def several(self, section: str, names: Sequence[str], path: KeyPath) -> tuple[str, ...]:
        return tuple(self.key(section, name, (*path, index)) for index, name in enumerate(names))

    def effects(self, effects: Sequence[E], path: KeyPath) -> tuple[E, ...]:
        return tuple(self.effect(effect, (*path, index)) for index, effect in enumerate(effects))

    def effect(self, effect: E, path: KeyPath) -> E:
        linked: dict[str, object] = {
            key: self.optional(section, getattr(effect, key), (*path, key))
            for key, section in _NAMED_BY_EFFECTS.items()
        }
        if worse := effect.critical.condition:
            where = (*path, "critical", "condition")
            linked["critical"] = effect.critical._with(condition=self.key("conditions", worse, where))
        if isinstance(effect, Effect):
            linked["on_save"] = self.effects(effect.on_save, (*path, "on_save"))
        return effect._with(cure=self.several("conditions", effect.cure, (*path, "cure")), **linked)

    def with_effects(self, entry: Technique | Hazard, path: KeyPath) -> Technique | Hazard:
        return entry._with(effects=self.effects(entry.effects, (*path, "effects")))

    def immunities(self, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(self.keys["conditions"].get(fold(name)) or snake(name) for name in names)

    def strikers(self, names: Sequence[str], path: KeyPath) -> tuple[str, ...]:
        """Of a multiattack. A name is a weapon's, unless only an ability has it."""

        def knows(section: str, name: str) -> bool:
            return fold(name) in self.keys[section] or stock.key(section, name) is not None

        return tuple(
            self.key(
                "abilities" if knows("abilities", name) and not knows("weapons", name) else "weapons", name, (*path, at)
            )
            for at, name in enumerate(names)
        )

    def condition(self, condition: Condition, path: KeyPath) -> Condition:
        if not (condition.passives or condition.immune or condition.counts_as):
            return condition
        passives = self.several("passives", condition.passives, (*path, "passives"))
        counts_as = self.several("conditions", condition.counts_as, (*path, "counts_as"))
        return condition._with(passives=passives, immune=self.immunities(condition.immune), counts_as=counts_as)

    def weapon(self, weapon: Weapon, path: KeyPath) -> Weapon:
        passives = self.several("passives", weapon.passives, (*path, "passives"))
        return weapon._with(on_hit=self.effects(weapon.on_hit, (*path, "on_hit")), passives=passives)

    def ability(self, ability: Ability, path: KeyPath) -> Ability:
        attacks = self.strikers(ability.attacks, (*path, "attacks"))
        return ability._with(effects=self.effects(ability.effects, (*path, "effects")), attacks=attacks)

    def passive(self, passive: Passive, path: KeyPath) -> Passive:
        effects = self.effects(passive.effects, (*path, "effects"))
        return passive._with(effects=effects, immune=self.immunities(passive.immune))

    def body(self, body: Body, path: KeyPath) -> Body:
        parts = FrozenDict(
            (name, part._with(wound=self.optional("conditions", part.wound, (*path, "parts", name, "wound"))))
            for name, part in body.parts.items()
        )
        return body._with(parts=parts, all_legs=self.optional("conditions", body.all_legs, (*path, "all_legs")))

    def creature(self, creature: Creature, path: KeyPath) -> Creature:
        weapons = self.several("weapons", creature.weapons, (*path, "weapons"))
        multiattack = self.strikers(creature.multiattack, (*path, "multiattack"))
        off_hand = self.optional("weapons", creature.off_hand, (*path, "off_hand"))
        armors = tuple(
            piece if isinstance(piece, int) else self.key("armors", piece, (*path, "armor"))
            for piece in creature._armors
        )
        swung = (name for name in multiattack if name in self.tables["weapons"] or name not in self.tables["abilities"])
        return creature._with(
            body=self.key("bodies", creature.body, (*path, "body")),
            armor=armors[0] if isinstance(creature.armor, int | str) else armors,
            weapons=tuple(dict.fromkeys((*weapons, *swung, *filter(None, [off_hand])))),
            multiattack=multiattack,
            off_hand=off_hand,
            techniques=self.several("techniques", creature.techniques, (*path, "techniques")),
            abilities=self.several("abilities", creature.abilities, (*path, "abilities")),
            conditions=self.several("conditions", creature.conditions, (*path, "conditions")),
            passives=self.several("passives", creature.passives, (*path, "passives")),
            immune=self.immunities(creature.immune),
            weapon_proficiencies=self.skills("weapons", creature.weapon_proficiencies, (*path, "weapon_proficiencies")),
            armor_proficiencies=self.skills("armors", creature.armor_proficiencies, (*path, "armor_proficiencies")),
        )

    def skills(self, section: str, names: Sequence[str] | None, path: KeyPath) -> tuple[str, ...] | None:
        """Proficiencies name categories or entries, and pull nothing in."""
        if names is None:
            return None
        known = [
            *(entry.category for entry in self.tables[section].values()),
            *(table["category"] for table in stock.tables(section).values() if "category" in table),
            *self.names(section),
        ]
        what = f"{stock.noun(section)} or category"
        return tuple(find(name, known) or self.unknown(what, name, known, (*path, at)) for at, name in enumerate(names))

    def units(self, units: Mapping[str, Any], path: KeyPath) -> Mapping[str, Any]:
        linked = {}
        for kind, group in units.items():
            if not isinstance(group, int):
                group = tuple(self.unit(unit, (*path, kind, index)) for index, unit in enumerate(group))
            linked[self.key("creatures", kind, (*path, kind))] = group
        return FrozenDict(linked)

    def unit(self, unit: object, path: KeyPath) -> object:
        if isinstance(unit, Individual) and unit.conditions:
            return unit._with(conditions=self.several("conditions", unit.conditions, (*path, "conditions")))
        return unit

    def unit_name(self, name: str, path: KeyPath) -> str:
        if fold(name) in self.unit_names:
            return self.unit_names[fold(name)]
        if fold(name) in self.keys["creatures"] or stock.key("creatures", name):
            hint = f"name one in its team's units, as in [{{ name = {quote(name)} }}]"
            self.problems.append(Problem(path, f"{quote(name)} is a kind of creature, not a named unit; {hint}"))
            return name
        return self.unknown("unit", name, self.unit_names.values(), path)

    def goal(self, goal: Goal, path: KeyPath) -> Goal:
        defeat = (self.unit_name(name, (*path, "defeat", index)) for index, name in enumerate(goal.defeat))
        unit = goal.unit and self.unit_name(goal.unit, (*path, "unit"))
        return goal._with(unit=unit, defeat=tuple(dict.fromkeys(defeat)))

    def team(self, team: Team, path: KeyPath) -> Team:
        return team._with(
            units=self.units(team.units, (*path, "units")),
            waves=tuple(
                wave._with(units=self.units(wave.units, (*path, "waves", index, "units")))
                for index, wave in enumerate(team.waves)
            ),
            allies=self.several("teams", team.allies, (*path, "allies")),
            goal=team.goal and self.goal(team.goal, (*path, "goal")),
        )

    def join_allies(self) -> None:
        teams = self.tables["teams"]
        allies: dict[str, list[str]] = {name: [] for name in teams}
        for name, team in teams.items():
            for ally in team.allies:
                if ally in teams and ally != name:
                    allies[name].append(ally)
                    allies[ally].append(name)
        places = {name: place for place, name in enumerate(teams)}
        for name, team in teams.items():
            teams[name] = team._with(allies=tuple(sorted(set(allies[name]), key=places.__getitem__)))


def _with_size_table(rules: Rules) -> Rules:
    rows = stock.rules().reachable.items()
    return rules._with(
        reachable=FrozenDict((band, FrozenDict({**row, **rules.reachable.get(band, {})})) for band, row in rows)
    )
