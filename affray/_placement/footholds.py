"""Whether zones lead to the fight. The kernels of fastcore/rules/footholds.pxi choose the part of a zone that does."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from affray._placement.ground import ANY_FOOTING, Build, Site, Zone
from affray._placement.room import Placement
from affray._placement.zones import Choice, least
from affray._spec.names import quote
from affray._spec.problems import Problem
from affray._spec.scenario import ScenarioFields
from affray.fastcore.core import Access, Footholds

Stand = tuple[Zone, bytes]
"""A zone, and the footing of those who stand in it."""


class _Foothold(NamedTuple):
    access: int
    region: int
    size: int  # In anchors, as is `room`.
    room: int  # Within the zone.


class Approaches:
    """The ways to the fight of the creatures that a scenario places at random."""

    def __init__(self, site: Site, scenario: ScenarioFields, placements: Sequence[Placement]) -> None:
        self._site, self._scenario = site, scenario
        objects = {name for name, creature in scenario.creatures.items() if creature.type == "object"}
        self._fighters = [] if site.featureless else [each for each in placements if each.kind not in objects]
        self._goals = [team.goal and team.goal.reach for team in scenario.teams.values()]
        self._squads: defaultdict[tuple[int, int, Build], list[Placement]] = defaultdict(list)  # By team and side.
        for each in self._fighters:
            if not each.at:
                self._squads[each.team, each.side, each.build].append(each)

    def deepened(self, choices: Sequence[Choice]) -> list[Zone]:
        """Ruling: a chosen zone that holds nothing but pockets goes deeper, if that gets it to the fight.

        One whose edge of the map is mostly open stays: a wall or a river across the map is meant to part the sides.
        """
        zones = [choice.zone for choice in choices]
        deepest = [choice.grow(choice.most) if choice.grow else choice.zone for choice in choices]
        for (team, side, build), squads in self._squads.items():
            grow, needed = choices[side].grow, sum(each.size for each in squads if not each.zone)
            if not needed or grow is None or self._is_open(grow(1), build):
                continue
            fight = self._fight(team, side, deepest)
            now, best = self._find(build, [zones[side], deepest[side]], fight)
            if now.access < best.access == Access.WAY_THERE:
                zones[side] = self._holding(choices[side], build, fight, best._replace(room=min(best.room, needed)))
        return zones

    def warnings(self, zones: Sequence[Zone]) -> Iterator[Problem]:
        """Of the squads that cannot all start where they can reach the fight, given each side's zone."""
        for (team, side, build), squads in self._squads.items():
            if not (fight := self._fight(team, side, zones)):
                continue
            starting: Counter[Zone] = Counter()
            for each in squads:
                starting[each.zone or zones[side]] += each.size * (each.arrives <= 1)
            found = dict(zip(starting, self._find(build, list(starting), fight), strict=True))
            told = set()
            for each in squads:
                zone = each.zone or zones[side]
                if (zone, each.kind) not in told and (fault := self._fault(each, zone, found[zone], starting[zone])):
                    told.add((zone, each.kind))
                    yield Problem(each.path, fault)

    def _fault(self, squad: Placement, zone: Zone, foothold: _Foothold, starting: int) -> str | None:
        creature, where = self._scenario.creatures[squad.kind], f"its zone, {list(zone)},"
        stays = squad.stance == "hold" or not (creature.speed or creature.fly or creature.swim)
        if foothold.access == Access.SHUT_OFF:
            return f"no cell of {where} leads to the fight: it is walled off"
        if foothold.access == Access.OPEN_AIR and not stays:
            return f"no cell of {where} leads to the fight: {quote(squad.kind)} cannot cross what lies between"
        if foothold.access == Access.WAY_THERE and starting > (room := foothold.room if squad.zone else foothold.size):
            rest = "wait for room" if starting > foothold.size else "start around it"
            return f"only {room:,} of the places in {where} can reach the fight, so others {rest}"
        return None

    def _is_open(self, edge: Zone, build: Build) -> bool:
        return 2 * self._site.room(edge, build.footing) > edge[2] * edge[3]

    def _holding(self, choice: Choice, build: Build, fight: Sequence[Stand], wanted: _Foothold) -> Zone:
        """The least deep zone with that much room in that region, and no less deep than the one chosen."""
        grow = choice.grow
        assert grow

        def suffices(depth: int) -> bool:
            [found] = self._find(build, [grow(depth)], fight)
            return depth >= choice.depth and found.region == wanted.region and found.room >= wanted.room

        return grow(least(suffices, choice.most) or choice.most)

    def _fight(self, team: int, side: int, zones: Sequence[Zone]) -> list[Stand]:
        """Where a team's enemies start, and its goal."""
        stands = [(goal, ANY_FOOTING) for goal in [self._goals[team]] if goal]
        for other, own in self._stands.items():
            if other != side:
                stands += ((zone or zones[other], footing) for zone, footing in own)
        return stands

    @cached_property
    def _stands(self) -> dict[int, set[tuple[Zone | None, bytes]]]:
        """By side. None stands for the side's zone."""
        site, stands = self._site, defaultdict(set)
        for each in self._fighters:
            if not each.at:
                stands[each.side].add((each.zone, each.build.footing))
            elif site.holds((*each.at, 1, 1)):
                under = ((*cell, 1, 1) for cell in site.footprint(each.at, each.build.shape))
                stands[each.side].update((zone, ANY_FOOTING) for zone in under if site.holds(zone))
        return stands

    @cached_property
    def _footholds(self) -> Footholds:
        return Footholds(self._site.terrain)

    def _find(self, build: Build, zones: Sequence[Zone], fight: Sequence[Stand]) -> list[_Foothold]:
        return [_Foothold(*each) for each in self._footholds.find(build.shape, build.footing, zones, fight)]
