"""Walks over the units that a scenario fields."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from affray._spec.map import DOOR
from affray._spec.problems import KeyPath
from affray._spec.scenario import ScenarioFields
from affray._spec.teams import Individual

Unit = tuple[int, int] | Individual


class UnitGroup(NamedTuple):
    """The units of one kind in a team, in a wave or, with no team, among the objects or on the map."""

    path: KeyPath
    team: str | None
    kind: str
    units: int | Sequence[Unit]


def groups(scenario: ScenarioFields) -> Iterator[UnitGroup]:
    """Every group of units."""
    for name, team in scenario.teams.items():
        for kind, units in team.units.items():
            yield UnitGroup(("teams", name, "units", kind), name, kind, units)
        for index, wave in enumerate(team.waves):
            for kind, units in wave.units.items():
                yield UnitGroup(("teams", name, "waves", index, "units", kind), name, kind, units)
    for kind, units in scenario.objects.items():
        yield UnitGroup(("objects", kind), None, kind, units)
    if doors := scenario.map._door_count():
        yield UnitGroup(("map", "rows"), None, DOOR, doors)


def headcount(units: int | Sequence[Unit]) -> int:
    """How many units a count or a list stands for."""
    return units if isinstance(units, int) else len(units)


def listed_units(scenario: ScenarioFields) -> Iterator[tuple[UnitGroup, int, Unit]]:
    """Every unit that is listed and not merely counted, with its place in its group."""
    for group in groups(scenario):
        if not isinstance(group.units, int):
            yield from ((group, index, unit) for index, unit in enumerate(group.units))


def individuals(scenario: ScenarioFields) -> Iterator[tuple[UnitGroup, KeyPath, Individual]]:
    """Every individual, with its path."""
    for group, index, unit in listed_units(scenario):
        if isinstance(unit, Individual):
            yield group, (*group.path, index), unit


def zones(scenario: ScenarioFields) -> Iterator[tuple[int, int, int, int]]:
    """Every rectangle that a team deploys in or must reach."""
    for team in scenario.teams.values():
        yield from filter(None, (team.deploy, team.goal and team.goal.reach, *(wave.deploy for wave in team.waves)))
