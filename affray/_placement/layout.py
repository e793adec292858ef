"""A scenario's sides, and a cell or a zone for each of its squads."""

import weakref
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from affray._placement.footholds import Approaches
from affray._placement.ground import Site, Zone, build_of
from affray._placement.room import Placement, misplaced_hazards, misplacements
from affray._placement.zones import choose_zones
from affray._spec.map import DOOR
from affray._spec.problems import KeyPath, Problem, ScenarioError
from affray._spec.scenario import ScenarioFields
from affray._spec.teams import Individual, StanceName, Team

_cache: dict[int, "Layout"] = {}


class _Party(NamedTuple):
    """A table of units: a team's own, a wave's, or the objects."""

    path: KeyPath
    team: int
    units: Mapping[str, Any]
    arrives: int
    zone: Zone | None
    stance: StanceName


class Layout(NamedTuple):
    """The objects are the team after the last, and the side after the last."""

    site: Site
    kinds: Sequence[str]  # Those that the teams and the objects name, even with a count of 0; and the map's doors.
    sides: Sequence[int]  # By team.
    zones: Sequence[Zone]  # By side, for its units that have no other.
    placements: Sequence[Placement]  # In order of id. Each has a cell or a zone.
    warnings: Sequence[Problem]


def layout_of(resolved: ScenarioFields) -> Layout:
    """Made once for each object. Raises ScenarioError for impossible places."""
    if id(resolved) not in _cache:
        _cache[id(resolved)] = _lay_out(resolved)
        weakref.finalize(resolved, _cache.pop, id(resolved), None)
    return _cache[id(resolved)]


def _lay_out(scenario: ScenarioFields) -> Layout:
    site, sides = Site(scenario), sides_of(scenario.teams)
    _check_sides(scenario.teams, sides)
    parties = list(_parties(scenario, site))
    _check_zones(site, parties)
    side_count = len(set(sides))
    placements = [each for party in parties for each in _squads(scenario, party, [*sides, side_count][party.team])]
    placements += _doors(scenario, side_count)
    stated: list[list[Zone]] = [[] for _ in range(side_count)]
    for side, team in zip(sides, scenario.teams.values(), strict=True):
        stated[side] += filter(None, [team.deploy])
    approaches = Approaches(site, scenario, placements)
    zones = approaches.deepened(choose_zones(site, placements, stated))
    placements = [each if each.at or each.zone else each._replace(zone=zones[each.side]) for each in placements]
    if problems := [*misplacements(site, placements), *misplaced_hazards(site, scenario.hazards)]:
        raise ScenarioError(problems)
    named = (kind for party in parties for kind in party.units)
    kinds = list(dict.fromkeys([*named, *(each.kind for each in placements)]))
    return Layout(site, kinds, sides, zones, placements, list(approaches.warnings(zones)))


def _parties(scenario: ScenarioFields, site: Site) -> Iterator[_Party]:
    """Ruling: ids follow the file: team by team, each with its waves after its own units, and then the objects.

    Objects that are only counted are strewn over the whole map.
    """
    for number, (name, team) in enumerate(scenario.teams.items()):
        yield _Party(("teams", name, "units"), number, team.units, 1, team.deploy, team.stance)
        for index, wave in enumerate(team.waves):
            path = ("teams", name, "waves", index, "units")
            yield _Party(path, number, wave.units, wave.round, wave.deploy or team.deploy, team.stance)
    yield _Party(("objects",), len(scenario.teams), scenario.objects, 1, site.whole, "hold")


def _squads(scenario: ScenarioFields, party: _Party, side: int) -> Iterator[Placement]:
    for kind, units in party.units.items():
        build, counted = build_of(scenario.creatures[kind]), isinstance(units, int)
        for index, unit in enumerate([None] * (units > 0) if counted else units):
            own = unit if isinstance(unit, Individual) else None
            yield Placement(
                path=(*party.path, kind) if counted else (*party.path, kind, index),
                team=party.team,
                side=side,
                kind=kind,
                build=build,
                size=units if counted else 1,
                arrives=(own and own.arrives) or party.arrives,
                stance=own.stance if own and own.stance else party.stance,
                at=own.at if own else unit,
                zone=party.zone,
                individual=own,
            )


def _doors(scenario: ScenarioFields, side: int) -> Iterator[Placement]:
    """Ruling: those that the map draws follow the objects, row by row."""
    for x, y in scenario.map._doors():
        build = build_of(scenario.creatures[DOOR])
        yield Placement(("map", "rows", y), len(scenario.teams), side, DOOR, build, 1, 1, "hold", (x, y), None, None)


def sides_of(teams: Mapping[str, Team]) -> list[int]:
    """By team. Ruling: an ally's allies are allies too."""
    leaders = {name: index for index, name in enumerate(teams)}
    for name, team in teams.items():
        for ally in team.allies:
            kept, merged = sorted((leaders[name], leaders[ally]))
            leaders = {each: kept if leader == merged else leader for each, leader in leaders.items()}
    sides = sorted(set(leaders.values()))
    return [sides.index(leader) for leader in leaders.values()]


def _check_sides(teams: Mapping[str, Team], sides: Sequence[int]) -> None:
    if len(set(sides)) == 1 < len(teams) and any(len(team.allies) < len(teams) - 1 for team in teams.values()):
        raise ScenarioError([Problem(("teams",), "an ally's allies are allies too, which leaves nobody to fight")])


def _check_zones(site: Site, parties: Sequence[_Party]) -> None:
    strays: dict[Zone, KeyPath] = {}
    for party in parties:
        if party.zone and not site.holds(party.zone):
            strays.setdefault(party.zone, (*party.path[:-1], "deploy"))
    if strays:
        size = f"{site.width} by {site.height}"
        raise ScenarioError(
            Problem(path, f"x, y, width, height = {list(zone)} leaves the {size} map") for zone, path in strays.items()
        )
