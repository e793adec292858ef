"""Teams, their goals, and the squads that they field."""

from affray import spec
from affray._compile.names import SquadNames, TeamNames
from affray._compile.rows import Row, bits
from affray._placement import Layout
from affray._placement.ground import Zone
from affray._placement.room import Placement
from affray._spec.ais import ai_number
from affray._spec.names import fold
from affray.fastcore.core import NONE, Ai


class Lineup:
    """The rows and names of a resolved scenario's teams and squads."""

    def __init__(self, scenario: spec.Scenario, layout: Layout) -> None:
        self.squads: list[SquadNames] = []
        self.squad_rows: list[Row] = []
        self.names: dict[int, str] = {}
        self.creature_count = 0
        kinds, conditions = {name: index for index, name in enumerate(layout.kinds)}, list(scenario.conditions)
        for placement in layout.placements:
            self._add_squad(placement, kinds[placement.kind], conditions)

        self.teams = tuple(
            TeamNames(name, team, side, team.deploy or layout.zones[side])
            for (name, team), side in zip(scenario.teams.items(), layout.sides, strict=True)
        )
        self.ids: dict[str, list[int]] = {}
        for creature, name in self.names.items():
            self.ids.setdefault(fold(name), []).append(creature)
        self.quarries: list[int] = []
        self.team_rows = [self._team_row(team) for team in self.teams]
        if any(squad.team == len(self.teams) for squad in self.squads):
            self.team_rows.append({"side": len(layout.zones), "ai": Ai.BRUTE, "holds": True, "runner": NONE})

    def _add_squad(self, squad: Placement, kind: int, conditions: list[str]) -> None:
        row: Row = {"kind": kind, "count": squad.size, "team": squad.team, "fixed": squad.at is not None}
        row |= {"arrives": squad.arrives, "holds": squad.stance == "hold", "asleep": squad.stance == "asleep"}
        row["zone"] = _zone_row((*squad.at, 1, 1) if squad.at else squad.zone)
        if individual := squad.individual:
            row["current_hp"] = individual.current_hp or 0
            row["conditions"] = bits(map(conditions.index, individual.conditions))
            if individual.name:
                self.names[self.creature_count] = individual.name
        self.squad_rows.append(row)
        self.squads.append(SquadNames(self.creature_count, squad.size, squad.team, kind, individual))
        self.creature_count += squad.size

    def _team_row(self, names: TeamNames) -> Row:
        team, goal = names.team, names.team.goal or spec.Goal._unchecked()
        first_quarry = len(self.quarries)
        self.quarries += [self.ids[fold(name)][0] for name in goal.defeat]
        return {
            "side": names.side,
            "ai": ai_number(team.ai),
            "holds": team.stance == "hold",
            "asleep": team.stance == "asleep",
            "survive": goal.survive or 0,
            "reach": _zone_row(goal.reach),
            "reach_count": goal.count,
            "runner": self.ids[fold(goal.unit)][0] if goal.unit else NONE,
            "first_quarry": first_quarry,
            "quarry_count": len(goal.defeat),
        }


def _zone_row(zone: Zone | None) -> Row:
    return {"x": zone[0], "y": zone[1], "width": zone[2], "height": zone[3]} if zone else {}
