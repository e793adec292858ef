"""The idle keys of teams, their waves and goals, and individuals."""

from collections.abc import Iterator

from affray._scenario.idle_keys.creatures import immune_to
from affray._scenario.idle_keys.keys import idle, unless
from affray._scenario.units import headcount, individuals
from affray._spec.problems import KeyPath, Problem
from affray._spec.scenario import ScenarioFields
from affray._spec.teams import Goal, Individual, Team


def teams(scenario: ScenarioFields) -> Iterator[Problem]:
    for name, team in scenario.teams.items():
        yield from (problem._under("teams", name) for problem in _team(scenario, team))
    for group, path, unit in individuals(scenario):
        yield from _too_late(scenario, (*path, "arrives"), unit.arrives)
        kind = scenario.creatures[group.kind]
        if kind.type == "object":
            found = unless(False, unit, "stance conditions", "an object never acts, and has no conditions")
        else:
            found = immune_to(kind, unit.conditions)
        yield from (problem._under(*path) for problem in found)


def _team(scenario: ScenarioFields, team: Team) -> Iterator[Problem]:
    for index, wave in enumerate(team.waves):
        yield from _too_late(scenario, ("waves", index, "round"), wave.round)
        if not wave.units:
            yield idle(("waves", index), "it has no units")
        elif wave.deploy and all(map(_are_placed, wave.units.values())):
            yield idle(("waves", index, "deploy"), "each unit of the wave has a cell of its own")
    if team.goal:
        yield from (problem._under("goal") for problem in _goal(scenario, team, team.goal))


def _are_placed(units: object) -> bool:
    return isinstance(units, tuple) and all(not isinstance(unit, Individual) or unit.at for unit in units)


def _goal(scenario: ScenarioFields, team: Team, goal: Goal) -> Iterator[Problem]:
    yield from _too_late(scenario, ("survive",), goal.survive)
    if not (goal.survive or goal.reach or goal.defeat):
        yield idle((), "it has no survive, reach or defeat")
    units = sum(headcount(each) for table in (team.units, *(w.units for w in team.waves)) for each in table.values())
    if scenario.rules.victory == "host":  # An AI still makes for the zone, or the quarry.
        yield from unless(False, goal, "survive", 'rules.victory is "host"')
    elif 0 < units < goal.count:
        yield Problem(("count",), f"is never met, since the team has only {units:,}")
    if goal.reach and (rows := scenario.map.rows):
        x, y, width, height = goal.reach
        if not any(row[x : x + width].strip("#=") for row in rows[y : y + height]):
            yield Problem(("reach",), "is never met, since the zone is all wall or glass")


def _too_late(scenario: ScenarioFields, path: KeyPath, number: int | None) -> Iterator[Problem]:
    if number and scenario.rules.max_rounds != "none" and number > scenario.rules.max_rounds:
        yield Problem(path, f"round {number} never comes, since max_rounds is {scenario.rules.max_rounds}")
