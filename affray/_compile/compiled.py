"""A scenario's tables, together with the names that they drop."""

import weakref
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from affray import spec
from affray._compile.catalog import Catalog, Entries
from affray._compile.conditions import SAVES, TWIN_SAVES, add_conditions
from affray._compile.defenses import guards
from affray._compile.effects import add_effects
from affray._compile.hazards import add_hazards
from affray._compile.kinds import add_kind, find_option, find_part
from affray._compile.names import KindNames, OptionKey, SquadNames
from affray._compile.rows import Row, Rows
from affray._compile.teams import Lineup
from affray._compile.variants import changed, differences
from affray._placement import layout_of
from affray._placement.ground import Site
from affray._scenario import resolve
from affray._scenario.mentions import effects_in, summoned_by
from affray._scenario.rule_checks import tags_in
from affray._spec import limits
from affray._spec.model import to_json_data
from affray._spec.names import find, fold
from affray._spec.problems import Problem, ScenarioError, refusal
from affray._spec.values import NAME, SIZE, whole
from affray.fastcore.core import NONE, Rulebook
from affray.fastcore.dice.notation import Dice

_MOST_EXTENSIONS_KEPT = 8  # By one set of tables, and in a line from the first.
_MOST_EFFECTS_KEPT = 32
_BYTES_TO_LIST = 48  # For a row or an entry, with its names: to refer to it, and to have it. Both are rounded up.
_BYTES_TO_HOLD = 1500
_ENDLESS = 1 << 30  # Rounds.
_POINTS = whole(0, limits.POINTS)

_Variant = tuple[str, spec.Creature]  # An entry's name, and what was made of it.

_cache: dict[int, "Compiled"] = {}


class Addition(NamedTuple):
    """A kind that joined after the start, as plain data. `Compiled.with_kind(*addition)` repeats it."""

    name: str
    size: str | None
    entries: Entries  # All that it brought, stock entries too.
    action_points: int | None = None
    changes: dict[str, Any] | None = None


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
        catalog: Catalog,
        site: Site,
        lineup: Lineup,
        kinds: Sequence[tuple[str, spec.Creature]],
        earlier: "Compiled | None" = None,
        additions: tuple[Addition, ...] = (),
        host_effects: Sequence[spec.Effect] = (),
    ) -> None:
        """Tables that have the `earlier` ones' kinds, at the same indices, then `kinds`, then those they summon."""
        scenario = self.scenario = catalog.scenario
        self.origin: spec.Scenario = earlier.origin if earlier else scenario  # Resolved, and before any addition.
        self.additions = additions
        rows, kept, added = _write_kinds(scenario, kinds, earlier)
        self.host_effects = add_effects(rows, host_effects)
        base = earlier if kept else None
        self.kinds: tuple[KindNames, ...] = kept + added
        self.strikes = tuple(rows.strike_names)
        self.passives = tuple(rows.passive_names)
        self.counters = tuple(rows.counters)
        self.conditions = tuple(scenario.conditions)
        self.hazards = tuple(scenario.hazards)
        self.damage_types: tuple[str, ...] = tuple(rows.damage_types)
        self.dice: tuple[Dice, ...] = tuple(rows.dice)
        self.teams = lineup.teams
        self.scenery = len(lineup.teams) if len(lineup.team_rows) > len(lineup.teams) else None
        self.squads: Sequence[SquadNames] = lineup.squads
        self.names: Mapping[int, str] = lineup.names  # Of the named individuals, by id.
        self.creature_count = lineup.creature_count
        self.rows: dict[str, Any] = rows.tables | {
            "rules": _rules_row(rows) | {"scenery": NONE if self.scenery is None else self.scenery},
            "squads": lineup.squad_rows,
            "teams": lineup.team_rows,
            "quarries": lineup.quarries,
        }
        self.rulebook: Rulebook = Rulebook(self.rows, base.rulebook if base else None)
        self.terrain = site.terrain
        self._catalog, self._site, self._lineup = catalog, site, lineup
        self._rows: Rows = rows
        self._indices: dict[_Variant, int] = (base._indices if base else {}) | {
            (kind.name, kind.creature): index for index, kind in enumerate(added, len(kept))
        }
        self._extensions: dict[tuple[str, str | None, int | None], Compiled] = {}
        self._with_effects: dict[Sequence[spec.Effect], Compiled] = {}

    @classmethod
    def of(cls, resolved: spec.Scenario) -> "Compiled":
        """Compile afresh. Raises ScenarioError."""
        layout = layout_of(resolved)
        kinds = [(name, resolved.creatures[name]) for name in layout.kinds]
        return cls(Catalog(resolved), layout.site, Lineup(resolved, layout), kinds)

    def bytes_beyond(self, later: "Compiled") -> int:
        """About how much memory these tables hold that later ones, which extend them, do not."""
        if later is self:
            return 0
        rows = sum(map(len, self._rows.tables.values()))
        entries = sum(map(len, self._catalog.keys.values()))
        shares_rows = self.rows["conditions"][0] is later.rows["conditions"][0]
        size = (rows + entries) * (_BYTES_TO_LIST if shares_rows else _BYTES_TO_HOLD)
        blocks = self.rulebook.blocks
        return size if blocks is later.rulebook.blocks else size + sum(map(len, blocks.values()))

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
        changes: Mapping[str, Any] | None = None,
    ) -> tuple["Compiled", int]:
        """Tables that have a kind, and its index in them; these very tables if they have it already.

        `name` is a creature of the scenario, of the stock or of `entries`; `size`, `action_points` and `changes` to any
        keys make a variant of it. `entries` holds new models or tables by section and name, such as {"creatures":
        {"imp": Creature(hp=3)}}. Every index of these tables keeps its meaning in the new ones. Raises ScenarioError.
        """
        name, size = NAME.read(name), None if size is None else SIZE.read(size)
        points = None if action_points is None else _POINTS.read(action_points)
        is_plain = not (entries or changes)
        if is_plain and (index := self._kind_index(name, size, points)) is not None:
            return self, index
        if is_plain and (name, size, points) in self._extensions:
            return self._extensions[name, size, points], len(self.kinds)
        catalog = self._catalog
        new: Entries = {}
        if entries or catalog.key("creatures", name) is None:
            catalog, new = catalog.extended(name, entries or {})
        key = catalog.key("creatures", name) or name
        creature = entry = catalog.scenario.creatures[key]
        if changes:
            catalog, pulled, creature = changed(catalog, key, changes)
            new = {section: new.get(section, {}) | pulled.get(section, {}) for section in new | pulled}
        creature = _variant(creature, size, points)
        if (index := self._indices.get((key, creature))) is not None:
            return self, index
        if len(self.kinds) == limits.KINDS:
            raise refusal(f"there are {limits.KINDS:,} kinds of creature already, which is the limit")
        if changes:
            size, points, changes = creature.size, creature.action_points, differences(entry, creature)
        brought = {section: {each: to_json_data(new[section][each]) for each in new[section]} for section in new}
        additions = (*self.additions, Addition(key, size, brought, points, dict(changes) if changes else None))
        extended = Compiled(catalog, self._site, self._lineup, [(key, creature)], self, additions)
        if is_plain and max(len(self._extensions), len(self.additions)) < _MOST_EXTENSIONS_KEPT:
            self._extensions[name, size, points] = extended
        return extended, len(self.kinds)

    def with_effects(self, effects: Sequence[spec.Effect]) -> tuple["Compiled", "Compiled"]:
        """Tables that have any kinds that the effects summon; and tables with the same kinds and the `host_effects`.

        The second are only lent to a battle, so that it does not grow with each effect. Raises ScenarioError.
        """
        if effects in self._with_effects:
            return self, self._with_effects[effects]
        catalog, linked = self._catalog.with_effects(effects)
        for _, effect in effects_in(linked):
            if effect.summon and self._kind_index(effect.summon, None, None) is None:
                return self.with_kind(effect.summon)[0].with_effects(effects)
        if len(self._with_effects) == _MOST_EFFECTS_KEPT:
            self._with_effects.clear()
        lent = self._with_effects[effects] = Compiled(
            catalog, self._site, self._lineup, [], self, self.additions, linked
        )
        return self, lent

    def with_additions(self, additions: Iterable[Sequence[Any]]) -> "Compiled":
        """Repeat another's `additions`, on tables compiled from its `origin`. Raises ScenarioError."""
        compiled = self
        for addition in additions:
            compiled, _ = compiled.with_kind(*addition)
        return compiled

    def _kind_index(self, name: str, size: str | None, points: int | None) -> int | None:
        if (key := self._catalog.key("creatures", name)) is None:
            return None
        return self._indices.get((key, _variant(self.scenario.creatures[key], size, points)))


def _variant(creature: spec.Creature, size: str | None, points: int | None) -> spec.Creature:
    if size in (None, creature.size) and points in (None, creature.action_points):
        return creature
    return creature._with(
        size=size or creature.size, action_points=creature.action_points if points is None else points
    )


def _write_kinds(
    scenario: spec.Scenario, kinds: Sequence[tuple[str, spec.Creature]], earlier: Compiled | None
) -> tuple[Rows, tuple[KindNames, ...], tuple[KindNames, ...]]:
    """The rows, the earlier kinds whose rows stand, and the kinds that were written.

    A new condition or tag changes every strike's row, and a new damage type that is named as a condition changes what
    an immunity covers. Then all is written again, in the same order and from the same dice and types: no index moves.
    """
    old = [(kind.name, kind.creature) for kind in earlier.kinds] if earlier else []
    kinds, places = _with_summoned(scenario, kinds, earlier)
    if earlier is None:
        rows = Rows(scenario)
    else:
        same_tags = scenario is earlier.scenario or set(tags_in(scenario)) <= set(earlier._rows.tags)
        if len(scenario.conditions) == len(earlier.conditions) and same_tags:
            rows = earlier._rows.continued(scenario)
            rows.kinds = places
            added = _add_kinds(rows, kinds)
            if not any(find(name, scenario.conditions) for name in rows.damage_types[len(earlier.damage_types) :]):
                return rows, earlier.kinds, added
        rows = Rows(scenario, earlier._rows)
    rows.kinds = places
    add_conditions(rows)
    add_hazards(rows)
    return rows, (), _add_kinds(rows, [*old, *kinds])


def _with_summoned(
    scenario: spec.Scenario, kinds: Sequence[tuple[str, spec.Creature]], earlier: Compiled | None
) -> tuple[list[tuple[str, spec.Creature]], dict[str, int]]:
    """The kinds, followed by those that can be summoned and are lacking; and the index of each entry's own kind."""
    first, places = (len(earlier.kinds), earlier._rows.kinds.copy()) if earlier else (0, {})
    listed = list(kinds)
    for index, (name, creature) in enumerate(listed, first):
        if creature == scenario.creatures[name]:
            places.setdefault(name, index)
    holders = [creature for _, creature in listed]
    for holder in holders:
        for name in summoned_by(scenario, holder):
            if name not in places:
                places[name] = first + len(listed)
                listed.append((name, scenario.creatures[name]))
                holders.append(scenario.creatures[name])
    return listed, places


def _add_kinds(rows: Rows, kinds: Sequence[tuple[str, spec.Creature]]) -> tuple[KindNames, ...]:
    first = len(rows.tables["kinds"])
    written: list[KindNames] = []
    problems: list[Problem] = []
    for name, creature in kinds:
        try:
            written.append(add_kind(rows, name, creature))
        except ScenarioError as error:
            problems += [problem._under("creatures", name) for problem in error.problems]
    if problems:
        raise ScenarioError(problems)
    for row, kind in zip(rows.tables["kinds"][first:], written, strict=True):
        row |= guards(rows, kind.creature)
    return tuple(written)


def _rules_row(rows: Rows) -> Row:
    rules = rows.scenario.rules
    twins = {name: pair for pair in TWIN_SAVES.items() for name in pair} if rules.ability_saves else {}
    return {
        "max_rounds": _ENDLESS if rules.max_rounds == "none" else rules.max_rounds,
        "strain_limit": rules.strain_limit,
        "side_initiative": rules.initiative == "side",
        "critical_hits": bool(rules.critical_hits),
        "critical_dice": rules.critical_hits == "dice",
        "two_degrees": rules.save_degrees == 2,
        "advantage_cancels": not rules.advantage_adds,
        "long_range_disadvantage": rules.long_range == "disadvantage",
        "point_blank_disadvantage": rules.point_blank == "disadvantage",
        "free_into_melee": not rules.into_melee,
        "steady_splash": not rules.scatter,
        "draw_cost": rules.draw_cost,
        "wounds": rules.wounds,
        "aiming_square": rules.aiming == "square",
        "host_victory": rules.victory == "host",
        "goal_victory": rules.victory == "goals",
        "cover": _cover(rows.scenario),
        "corner_cover": rules.corner_cover,
        "flanking": rules.flanking,
        "fog": rules.fog,
        "off_guard": rows.condition("off_guard"),
        "prone": rows.condition("prone"),
        "roll_for_objects": rules.roll_for_objects,
        "max_summons": rules.max_summons,
        "type_tags": [rows.tag_bits([name]) for name in rows.damage_types],
        "save_tags": [rows.tag_bits(twins.get(name, [name])) for name in SAVES],
    }


def _cover(scenario: spec.Scenario) -> int:
    """NONE leaves it to the terrain, which the host may change."""
    if scenario.rules.cover is not None:
        return int(scenario.rules.cover)
    is_implied = scenario.rules.corner_cover or any(each.terrain == "cover" for each in scenario.hazards.values())
    return 1 if is_implied else NONE
