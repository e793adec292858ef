"""Whether squads fit where they ask to be, and the refusal of places that cannot be."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from affray._placement.ground import ANY_FOOTING, WATER, Build, Cell, Site, Zone, contains, encloses
from affray._spec.hazards import Hazard
from affray._spec.names import quote
from affray._spec.problems import KeyPath, Problem, dotted
from affray._spec.teams import Individual, StanceName
from affray.fastcore.core import Ground

_OBSTACLES = {
    Ground.WALL: "is in a wall",
    Ground.GLASS: "is in glass",
    Ground.WATER: "is in water, and has no swim or fly speed",
    Ground.BORDER: "is off the map",
}


class Placement(NamedTuple):
    """A squad, and its request for room."""

    path: KeyPath
    team: int
    side: int
    kind: str
    build: Build
    size: int
    arrives: int
    stance: StanceName
    at: Cell | None
    zone: Zone | None  # None with no cell: its side's.
    individual: Individual | None


class Shortage(NamedTuple):
    builds: Collection[Build]  # Those that do not fit.
    reason: str


def shortage(
    site: Site, zone: Zone, arrivals: Mapping[Build, int], taken: set[Cell], slack: int = 1
) -> Shortage | None:
    """Why the arrivals do not fit in a zone, if they do not."""
    footings = {build.footing for build in arrivals} | {bytes({g for build in arrivals for g in build.footing})}
    for footing in sorted(footings, key=len):
        bound = {build: count for build, count in arrivals.items() if set(build.footing) <= set(footing)}
        needed = sum(count * site.footprint_sizes[build.shape] for build, count in bound.items())
        room = site.room(zone, footing)
        if room - len(taken) < needed * slack:
            room -= sum(contains(zone, cell) and site.at(cell) in footing for cell in taken)
        if room < needed * slack:
            ground = "of water" if footing == WATER else "that they can stand on"
            return Shortage(bound, f"they take {needed:,} cell{'s' * (needed > 1)}, and it has {room:,} {ground}")
    large = sorted((build for build in arrivals if build.shape), reverse=True)
    if not large or site.surely_holds(zone, large, len(taken)) >= sum(arrivals[build] for build in large):
        return None
    filled = set(taken)
    for build in large:
        placed = sum(1 for _ in islice(site.packed(zone, build, filled), arrivals[build]))
        if placed < arrivals[build]:
            cells = f"{site.footprint_sizes[build.shape]} cells{' of water' * (build.footing == WATER)}"
            return Shortage([build], f"it has room for {placed:,} of the {arrivals[build]:,} that take {cells} each")
    return None


def misplacements(site: Site, placements: Sequence[Placement]) -> Iterator[Problem]:
    """The places that cannot be. Every placement has its cell or its zone by now.

    Ruling: units that arrive later wait for room, so their zone need only be able to hold one of them.
    """
    holders: dict[Cell, Placement] = {}
    starting: defaultdict[Zone, list[Placement]] = defaultdict(list)
    later: dict[tuple[Zone, Build], Placement] = {}
    for placement in placements:
        if placement.at:
            if fault := _fault_in_place(site, placement, placement.at, holders):
                what = "door" if placement.path[0] == "map" else "unit"
                yield Problem(placement.path, f"the {what} at {list(placement.at)} {fault}")
        elif placement.zone and placement.arrives > 1:
            later.setdefault((placement.zone, placement.build), placement._replace(size=1))
        elif placement.zone:
            starting[placement.zone].append(placement)
    for (zone, _), placement in later.items():
        yield from filter(None, [_overcrowding(site, zone, [placement], set())])
    taken, overfull = set(holders), set[Zone]()
    for zone in sorted(starting, key=lambda zone: zone[2] * zone[3]):
        inner = [other for other in starting if encloses(zone, other)]
        squads = [squad for other in inner for squad in starting[other]]
        if overfull.isdisjoint(inner) and (problem := _overcrowding(site, zone, squads, taken)):
            overfull.add(zone)
            yield problem


def misplaced_hazards(site: Site, hazards: Mapping[str, Hazard]) -> Iterator[Problem]:
    for name, hazard in hazards.items():
        for index, cell in enumerate(hazard.cells):
            if (ground := site.at(cell)) not in ANY_FOOTING:
                fault = _off_the_map(site) if ground == Ground.BORDER else _OBSTACLES[Ground(ground)]
                yield Problem(("hazards", name, "cells", index), f"{list(cell)} {fault}")


def _off_the_map(site: Site) -> str:
    return f"is off the map, whose last cell is {[site.width - 1, site.height - 1]}"


def _overcrowding(site: Site, zone: Zone, squads: Sequence[Placement], taken: set[Cell]) -> Problem | None:
    """It blames the largest of the squads that do not fit."""
    arrivals: Counter[Build] = Counter()
    for squad in squads:
        arrivals[squad.build] += squad.size
    if not (short := shortage(site, zone, arrivals, taken)):
        return None
    suspects = (squad for squad in reversed(squads) if squad.build in short.builds)
    blamed = max(suspects, key=lambda squad: squad.size * site.footprint_sizes[squad.build.shape])
    where = f"on the {site.width} by {site.height} map" if zone == site.whole else f"in the zone {list(zone)}"
    if blamed.build.footing == WATER and not site.room(zone, WATER):
        return Problem(blamed.path, f"{quote(blamed.kind)} can only swim, and there is no water {where}")
    return Problem(blamed.path, f"more units than fit {where}: {short.reason}")


def _fault_in_place(site: Site, placement: Placement, at: Cell, holders: dict[Cell, Placement]) -> str | None:
    if not contains(site.whole, at):
        return _off_the_map(site)
    for cell in site.footprint(at, placement.build.shape):
        if site.at(cell) not in placement.build.footing:
            fault = _OBSTACLES.get(Ground(site.at(cell)), "is on land, and can only swim")
            return fault if cell == at else f"covers {list(cell)}, where it {fault}"
        if placement.arrives <= 1 and (holder := holders.setdefault(cell, placement)) is not placement:
            return f"overlaps {dotted(holder.path)} at {list(cell)}"
    return None
