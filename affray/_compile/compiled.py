"""A scenario's tables, together with the names that they drop."""

import weakref
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from affray import spec
from affray._compile.conditions import add_conditions
from affray._compile.defenses import guards
from affray._compile.kinds import add_kind, find_option, find_part
from affray._compile.names import KindNames, OptionKey, SquadNames
from affray._compile.rows import Row, Rows
from affray._compile.teams import Lineup
from affray._placement import layout_of
from affray._placement.ground import Site
from affray._scenario import resolve
from affray._scenario.stock import SECTIONS
from affray._spec import limits
from affray._spec.model import FrozenDict, Model, to_json_data
from affray._spec.names import find, fold, quote
from affray._spec.problems import Problem, ScenarioError, refusal
from affray._spec.values import NAME, SIZE, whole
from affray.fastcore.core import Rulebook
from affray.fastcore.dice.notation import Dice

_ENTRY_SECTIONS = tuple(section for section in SECTIONS if section != "teams")
_MOST_EXTENSIONS_KEPT = 8
_POINTS = whole(0, limits.POINTS)

_cache: dict[int, "Compiled"] = {}


class Addition(NamedTuple):
    """A kind that joined after the start, as plain data. `Compiled.with_kind(*addition)` repeats it."""

    name: str
    size: str | None
    entries: dict[str, dict[str, Any]]  # By section and name: all that it brought, stock entries too.
    action_points: int | None = None


def compile_scenario(scenario: spec.Scenario) -> "Compiled":
    """The tables of a scenario, made once for each Scenario object. Raises ScenarioError."""
    if id(scenario) not in _cache:
        try:
            _cache[id(scenario)] = Compiled.of(resolve(scenario))
        except ScenarioError as error:
            document = scenario._document
            raise ScenarioError(map(document.placed, error.problems) if document else error.problems) from None
        weakref.finalize(scenario, _cache.pop, id(scenario), None)
    return _cache[id(scenario)]


class Compiled:
    """What a battle runs on. It never changes, so battles and threads share it.

    Only the kinds that the scenario fields have rows; `with_kind` adds another. The scenery, if any object is placed,
    is the team after the last of `teams`.
    """

    def __init__(
        self,
        scenario: spec.Scenario,
        site: Site,
        lineup: Lineup,
        kinds: Sequence[tuple[str, spec.Creature]],
        earlier: "Compiled | None" = None,
        additions: tuple[Addition, ...] = (),
    ) -> None:
        # Rows are written kind by kind, and dice and damage types start from the earlier ones. So no index moves.
        rows = Rows(scenario, earlier.dice, earlier.damage_types) if earlier else Rows(scenario)
        self.scenario = scenario
        self.origin: spec.Scenario = earlier.origin if earlier else scenario  # Resolved, and before any addition.
        self.additions = additions
        self.kinds = _add_kinds(rows, kinds)
        self.strikes = tuple(rows.strike_names)
        self.conditions = tuple(scenario.conditions)
        self.damage_types: tuple[str, ...] = tuple(rows.damage_types)
        self.dice: tuple[Dice, ...] = tuple(rows.dice)
        self.teams = lineup.teams
        self.scenery = len(lineup.teams) if len(lineup.team_rows) > len(lineup.teams) else None
        self.squads: Sequence[SquadNames] = lineup.squads
        self.names: Mapping[int, str] = lineup.names  # Of the named individuals, by id.
        self.creature_count = lineup.creature_count
        self.rows: dict[str, Any] = rows.tables | {
            "rules": _rules_row(scenario.rules),
            "dice": rows.dice_rows(),
            "squads": lineup.squad_rows,
            "teams": lineup.team_rows,
            "quarries": lineup.quarries,
        }
        self.rulebook = Rulebook(self.rows)
        self.terrain = site.terrain
        self._site, self._lineup = site, lineup
        self._extensions: dict[tuple[str, str | None, int | None], Compiled] = {}

    @classmethod
    def of(cls, resolved: spec.Scenario) -> "Compiled":
        """Compile afresh. Raises ScenarioError."""
        layout = layout_of(resolved)
        kinds = [(name, resolved.creatures[name]) for name in layout.kinds]
        return cls(resolved, layout.site, Lineup(resolved, layout), kinds)

    def squad_of(self, creature: int) -> SquadNames | None:
        """None for a creature that was spawned."""
        if not 0 <= creature < self.creature_count:
            return None
        return self.squads[bisect_right(self.squads, creature, key=lambda squad: squad.first) - 1]

    def ids_named(self, name: str) -> Sequence[int]:
        """The scenario's individuals of a name."""
        return self._lineup.ids.get(fold(name), ())

    def find_option(self, kind: int, key: OptionKey) -> int:
        """Counted from the kind's first, however the names are spelled. Raises AffrayError, saying why not."""
        return find_option(self.scenario, self.kinds[kind], key)

    def find_part(self, kind: int, name: str) -> tuple[int, int]:
        """The part and the detail (0 for the whole part) of a name. Raises AffrayError."""
        return find_part(self.kinds[kind], name)

    def with_kind(
        self,
        name: str,
        size: str | None = None,
        entries: Mapping[str, Mapping[str, Any]] | None = None,
        action_points: int | None = None,
    ) -> tuple["Compiled", int]:
        """Tables that have a kind, and its index in them; these very tables if they have it already.

        `name` is a creature of the scenario, of the stock or of `entries`; `size` and `action_points` make a variant of
        it. `entries` holds new models or tables by section and name, such as {"creatures": {"imp": Creature(hp=3)}}.
        Every index of these tables keeps its meaning in the new ones. Raises ScenarioError.
        """
        name, size = NAME.read(name), None if size is None else SIZE.read(size)
        points = None if action_points is None else _POINTS.read(action_points)
        if not entries and (index := self._kind_index(name, size, points)) is not None:
            return self, index
        if not entries and (name, size, points) in self._extensions:
            return self._extensions[name, size, points], len(self.kinds)
        scenario = self.scenario
        if entries or find(name, scenario.creatures) is None:
            scenario = resolve(_with_entries(scenario, entries or {}), creatures=[name])
        if (index := self._kind_index(name, size, points)) is not None:
            return self, index
        if len(self.kinds) == limits.KINDS:
            raise refusal(f"there are {limits.KINDS:,} kinds of creature already, which is the limit")
        key = find(name, scenario.creatures) or name
        creature = _variant(scenario.creatures[key], size, points)
        kinds = [*((kind.name, kind.creature) for kind in self.kinds), (key, creature)]
        addition = Addition(key, size, _entries_beyond(self.scenario, scenario), points)
        extended = Compiled(scenario, self._site, self._lineup, kinds, self, (*self.additions, addition))
        if not entries and len(self._extensions) < _MOST_EXTENSIONS_KEPT:
            self._extensions[name, size, points] = extended
        return extended, len(self.kinds)

    def with_additions(self, additions: Iterable[Sequence[Any]]) -> "Compiled":
        """Repeat another's `additions`, on tables compiled from its `origin`. Raises ScenarioError."""
        compiled = self
        for addition in additions:
            compiled, _ = compiled.with_kind(*addition)
        return compiled

    def _kind_index(self, name: str, size: str | None, points: int | None) -> int | None:
        if (key := find(name, self.scenario.creatures)) is None:
            return None
        entry = self.scenario.creatures[key]
        wanted = (key, size or entry.size, entry.action_points if points is None else points)
        variants = ((kind.name, kind.creature.size, kind.creature.action_points) for kind in self.kinds)
        return next((index for index, variant in enumerate(variants) if variant == wanted), None)


def _variant(creature: spec.Creature, size: str | None, points: int | None) -> spec.Creature:
    return creature._with(
        size=size or creature.size, action_points=creature.action_points if points is None else points
    )


def _add_kinds(rows: Rows, kinds: Sequence[tuple[str, spec.Creature]]) -> tuple[KindNames, ...]:
    add_conditions(rows)
    written: list[KindNames] = []
    problems: list[Problem] = []
    for name, creature in kinds:
        try:
            written.append(add_kind(rows, name, creature))
        except ScenarioError as error:
            problems += [problem._under("creatures", name) for problem in error.problems]
    if problems:
        raise ScenarioError(problems)
    for row, kind in zip(rows.tables["kinds"], written, strict=True):
        row |= guards(rows, kind.creature)
    return tuple(written)


def _rules_row(rules: spec.Rules) -> Row:
    return {
        "max_rounds": rules.max_rounds,
        "strain_limit": rules.strain_limit,
        "side_initiative": rules.initiative == "side",
        "critical_hits": rules.critical_hits,
        "wounds": rules.wounds,
        "aiming_square": rules.aiming == "square",
        "host_victory": rules.victory == "host",
        "roll_for_objects": rules.roll_for_objects,
    }


def _with_entries(scenario: spec.Scenario, entries: Mapping[str, Mapping[str, Any]]) -> spec.Scenario:
    """An entry that the scenario has already may be given again, but not changed: creatures in play depend on it."""
    tables = {section: dict(getattr(scenario, section)) for section in _ENTRY_SECTIONS}
    repeated = []
    for section, table in entries.items():
        if section not in tables or not isinstance(table, Mapping):
            raise refusal(f"entries are tables by name under {', '.join(tables)}; {quote(section)} is not")
        for given, entry in table.items():
            name = NAME.read(given)
            known = find(name, tables[section])
            tables[section][known or name] = _model(section, name, entry)
            repeated += [(section, known)] if known else []
    merged = scenario._with(**{section: FrozenDict(table) for section, table in tables.items()})
    if repeated:
        linked = resolve(merged)
        for section, name in repeated:
            if getattr(linked, section)[name] != getattr(scenario, section)[name]:
                raise refusal("the battle has a different entry of this name; choose another name", section, name)
    return merged


def _model(section: str, name: str, entry: object) -> Model:
    if isinstance(entry, SECTIONS[section]):
        return entry
    if not isinstance(entry, Mapping):
        raise refusal(f"must be a {SECTIONS[section].__name__} or a table, not {quote(entry)}", section, name)
    try:
        return SECTIONS[section](**to_json_data(entry))
    except ScenarioError as error:
        raise ScenarioError(problem._under(section, name) for problem in error.problems) from None


def _entries_beyond(old: spec.Scenario, new: spec.Scenario) -> dict[str, dict[str, Any]]:
    tables = {
        section: {
            name: to_json_data(each)
            for name, each in getattr(new, section).items()
            if name not in getattr(old, section)
        }
        for section in _ENTRY_SECTIONS
    }
    return {section: table for section, table in tables.items() if table}
