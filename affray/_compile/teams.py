"""Teams, their sides and goals, and the squads that they field."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from affray import spec
from affray._compile.deployment import Placement, choose_zones, misplacements
from affray._compile.ground import Site, build_of
from affray._compile.names import SquadNames, TeamNames, Zone
from affray._compile.rows import Row, bits
from affray._spec.names import fold
from affray._spec.problems import KeyPath, Problem, ScenarioError
from affray.fastcore.core import NONE, Ai


class _Party(NamedTuple):
    """A table of units: a team's own, a wave's, or the objects."""

    path: KeyPath
    team: int
    units: Mapping[str, Any]
    arrives: int
    zone: Zone | None
    holds: bool


class Lineup:
    """The rows and names of a resolved scenario's teams and squads. Raises ScenarioError for impossible places.

    `kinds` names those that are fielded, in the order of their indices.
    """

    def __init__(self, scenario: spec.Scenario, site: Site) -> None:
        parties = list(_parties(scenario, site))
        self.kinds = list(dict.fromkeys(kind for party in parties for kind in party.units))
        self.squads: list[SquadNames] = []
        self.squad_rows: list[Row] = []
        self.names: dict[int, str] = {}
        self.creature_count = 0
        self._scenario = scenario

        sides = _sides(scenario.teams)
        side_count = len(set(sides))
        placements = [each for party in parties for each in self._add_squads(party, [*sides, side_count][party.team])]
        _check_zones(site, parties)
        stated: list[list[Zone]] = [[] for _ in range(side_count)]
        for side, team in zip(sides, scenario.teams.values(), strict=True):
            stated[side] += filter(None, [team.deploy])
        zones = choose_zones(site, placements, stated)
        placements = [each if each.at or each.zone else each._replace(zone=zones[each.side]) for each in placements]
        if problems := list(misplacements(site, placements)):
            raise ScenarioError(problems)
        for row, placement in zip(self.squad_rows, placements, strict=True):
            row["zone"] = _zone_row((*placement.at, 1, 1) if placement.at else placement.zone)

        self.teams = tuple(
            TeamNames(name, team, side, team.deploy or zones[side])
            for (name, team), side in zip(scenario.teams.items(), sides, strict=True)
        )
        self.ids: dict[str, list[int]] = {}
        for creature, name in self.names.items():
            self.ids.setdefault(fold(name), []).append(creature)
        self.quarries: list[int] = []
        self.team_rows = [self._team_row(team) for team in self.teams]
        if any(squad.team == len(self.teams) for squad in self.squads):
            self.team_rows.append({"side": side_count, "ai": Ai.BRUTE, "holds": True, "runner": NONE})

    def _add_squads(self, party: _Party, side: int) -> Iterator[Placement]:
        """Ruling: ids follow the file: team by team, each with its waves after its own units, and then the objects."""
        conditions = list(self._scenario.conditions)
        for name, units in party.units.items():
            kind, build = self.kinds.index(name), build_of(self._scenario.creatures[name])
            counted = isinstance(units, int)
            size = units if counted else 1
            for index, unit in enumerate([None] * (units > 0) if counted else units):
                individual = unit if isinstance(unit, spec.Individual) else None
                at = individual.at if individual else unit
                row: Row = {"kind": kind, "count": size, "team": party.team, "fixed": at is not None}
                row["arrives"], row["holds"] = party.arrives, party.holds
                if individual:
                    row["arrives"] = individual.arrives or party.arrives
                    row["holds"] = individual.stance == "hold" if individual.stance else party.holds
                    row["current_hp"] = individual.current_hp or 0
                    row["conditions"] = bits(map(conditions.index, individual.conditions))
                    if individual.name:
                        self.names[self.creature_count] = individual.name
                self.squad_rows.append(row)
                self.squads.append(SquadNames(self.creature_count, size, party.team, kind, individual))
                self.creature_count += size
                path = (*party.path, name) if counted else (*party.path, name, index)
                yield Placement(path, side, build, size, row["arrives"], at, party.zone)

    def _team_row(self, names: TeamNames) -> Row:
        team, goal = names.team, names.team.goal or spec.Goal.model_construct()
        first_quarry = len(self.quarries)
        self.quarries += [self.ids[fold(name)][0] for name in goal.defeat]
        return {
            "side": names.side,
            "ai": Ai[team.ai.upper()],
            "holds": team.stance == "hold",
            "survive": goal.survive or 0,
            "reach": _zone_row(goal.reach),
            "reach_count": goal.count,
            "runner": self.ids[fold(goal.unit)][0] if goal.unit else NONE,
            "first_quarry": first_quarry,
            "quarry_count": len(goal.defeat),
        }


def _parties(scenario: spec.Scenario, site: Site) -> Iterator[_Party]:
    """Ruling: objects that are only counted are strewn over the whole map."""
    for number, (name, team) in enumerate(scenario.teams.items()):
        holds = team.stance == "hold"
        yield _Party(("teams", name, "units"), number, team.units, 1, team.deploy, holds)
        for index, wave in enumerate(team.waves):
            path = ("teams", name, "waves", index, "units")
            yield _Party(path, number, wave.units, wave.round, wave.deploy or team.deploy, holds)
    yield _Party(("objects",), len(scenario.teams), scenario.objects, 1, site.whole, True)


def _sides(teams: Mapping[str, spec.Team]) -> list[int]:
    """Ruling: an ally's allies are allies too."""
    leaders = {name: index for index, name in enumerate(teams)}
    for name, team in teams.items():
        for ally in team.allies:
            kept, merged = sorted((leaders[name], leaders[ally]))
            leaders = {each: kept if leader == merged else leader for each, leader in leaders.items()}
    sides = sorted(set(leaders.values()))
    if len(sides) == 1 < len(teams) and any(len(team.allies) < len(teams) - 1 for team in teams.values()):
        raise ScenarioError([Problem(("teams",), "an ally's allies are allies too, which leaves nobody to fight")])
    return [sides.index(leader) for leader in leaders.values()]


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


def _zone_row(zone: Zone | None) -> Row:
    return {"x": zone[0], "y": zone[1], "width": zone[2], "height": zone[3]} if zone else {}
