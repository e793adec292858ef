"""Where units start: the zones of teams that name none, and the refusal of places that cannot be."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from affray._compile.ground import Build, Cell, Site, contains, encloses
from affray._compile.names import Zone
from affray._spec.problems import KeyPath, Problem, dotted
from affray.fastcore.core import Ground

_USUAL_DEPTH = 3
_ELBOW_ROOM = 2  # Cells of a chosen zone for each that is stood on, where the map allows.
_OBSTACLES = {
    Ground.WALL: "is in a wall",
    Ground.GLASS: "is in glass",
    Ground.WATER: "is in water, and has no swim or fly speed",
    Ground.BORDER: "is off the map",
}


class Placement(NamedTuple):
    """A squad's request for room."""

    path: KeyPath
    side: int
    build: Build
    size: int
    arrives: int
    at: Cell | None
    zone: Zone | None  # None with no cell: its side's.


Arrivals = Counter[Build]


def choose_zones(site: Site, placements: Sequence[Placement], stated: Sequence[Sequence[Zone]]) -> list[Zone]:
    """A zone for each side, given the zones that each side's teams have `stated`.

    Ruling: two sides get strips at the two ends of the map's longer axis, equally deep where the map has room for
    that. More sides are spread round the edge. A side that has placed units or zones of its own gets the nearest of
    these. Allies share one. Where a side's units fit in none, its zone is the whole map.
    """
    taken = _taken(site, placements)
    layouts = _layouts(site, len(stated))
    order = _claim([layout(1) for layout in layouts], placements, stated)
    growths = [layouts[index] for index in order]
    by_round = [_arrivals_by_round([each for each in placements if each.side == side]) for side in range(len(stated))]

    def depth(side: int, most: int, slack: int) -> int | None:
        def suffices(deep: int) -> bool:
            zone = growths[side](deep)
            return all(_shortage(site, zone, arrivals, taken, slack) is None for arrivals in by_round[side])

        return _least(suffices, most)

    length = max(site.width, site.height)
    half = max(1, length // 2)
    depths = [depth(side, half, _ELBOW_ROOM) or (depth(side, half, 1) and half) for side in range(len(stated))]
    common = max(min(_USUAL_DEPTH, length // 4), 1, *filter(None, depths))
    if len(stated) == 2 and not all(depths):
        first, second = depth(0, length, 1), depth(1, length, 1)
        if first and second and first + second <= length:
            spare = (length - first - second) // 2
            return [growths[0](first + spare), growths[1](second + spare)]
        return [site.whole] * 2
    return [grow(common) if deep else site.whole for grow, deep in zip(growths, depths, strict=True)]


def _least(suffices: Callable[[int], bool], most: int) -> int | None:
    """By doubling and then halving, so that a small need on a large map looks at little of it."""
    too_little, enough = 0, 1
    while not suffices(enough):
        if enough == most:
            return None
        too_little, enough = enough, min(2 * enough, most)
    while enough - too_little > 1:
        middle = (too_little + enough) // 2
        too_little, enough = (too_little, middle) if suffices(middle) else (middle, enough)
    return enough


def _layouts(site: Site, sides: int) -> list[Callable[[int], Zone]]:
    """For each side's place, its zone at a depth from the edge."""
    if sides <= 2:
        return [partial(_strip, site, far) for far in (False, True)]
    steps = -(-sides // 4)  # Between corners, in a square of tiles that has a tile on its rim for each side.
    rim = [
        *((n, 0) for n in range(steps)),
        *((steps, n) for n in range(steps)),
        *((steps - n, steps) for n in range(steps)),
        *((0, steps - n) for n in range(steps)),
    ]
    return [partial(_tile, site, rim[side * len(rim) // sides], steps + 1) for side in range(sides)]


def _strip(site: Site, far: bool, depth: int) -> Zone:
    if site.width >= site.height:
        return (site.width - depth if far else 0, 0, depth, site.height)
    return (0, site.height - depth if far else 0, site.width, depth)


def _tile(site: Site, tile: Cell, across: int, depth: int) -> Zone:
    width, height = (min(depth, max(1, side // across)) for side in (site.width, site.height))
    x, y = (site.width - width) * tile[0] // (across - 1), (site.height - height) * tile[1] // (across - 1)
    return (x, y, width, height)


def _claim(places: Sequence[Zone], placements: Sequence[Placement], stated: Sequence[Sequence[Zone]]) -> list[int]:
    """Which of the places each side takes."""
    marks = [[_middle(zone) for zone in zones] for zones in stated]
    for placement in placements:
        if placement.at and placement.side < len(stated):
            marks[placement.side].append(placement.at)
    middles = {side: [sum(axis) / len(own) for axis in zip(*own, strict=True)] for side, own in enumerate(marks) if own}
    bids = [
        ((x - _middle(zone)[0]) ** 2 + (y - _middle(zone)[1]) ** 2, side, place)
        for side, (x, y) in middles.items()
        for place, zone in enumerate(places)
    ]
    unmarked = [(0.0, side, place) for side in range(len(stated)) for place in range(len(places))]
    claims: dict[int, int] = {}
    for _, side, place in (*sorted(bids), *unmarked):
        if side not in claims and place not in claims.values():
            claims[side] = place
    return [claims[side] for side in range(len(stated))]


def _middle(zone: Zone) -> tuple[float, float]:
    x, y, width, height = zone
    return x + (width - 1) / 2, y + (height - 1) / 2


def _arrivals_by_round(placements: Sequence[Placement]) -> list[Arrivals]:
    """Those that come to their side's zone, round by round."""
    rounds: defaultdict[int, Arrivals] = defaultdict(Counter)
    for placement in placements:
        if placement.at is None and placement.zone is None:
            rounds[placement.arrives][placement.build] += placement.size
    return list(rounds.values())


def _taken(site: Site, placements: Sequence[Placement]) -> set[Cell]:
    """The cells of those that start in a stated place."""
    starters = ((each.at, each.build.shape) for each in placements if each.at and each.arrives <= 1)
    return {cell for at, shape in starters if contains(site.whole, at) for cell in site.footprint(at, shape)}


def _shortage(site: Site, zone: Zone, arrivals: Mapping[Build, int], taken: set[Cell], slack: int = 1) -> str | None:
    """Why the arrivals do not fit in a zone, if they do not."""
    for footing in {build.footing for build in arrivals} | {bytes({g for build in arrivals for g in build.footing})}:
        bound = {build: count for build, count in arrivals.items() if set(build.footing) <= set(footing)}
        needed = sum(count * site.footprint_sizes[build.shape] for build, count in bound.items())
        room = site.room(zone, footing)
        if room - len(taken) < needed * slack:
            room -= sum(contains(zone, cell) and site.at(cell) in footing for cell in taken)
        if room < needed * slack:
            return f"they take {needed:,} cell{'s' * (needed > 1)}, and it has {room:,} that they can stand on"
    large = sorted((build for build in arrivals if build.shape), reverse=True)
    if not large or site.surely_holds(zone, large, len(taken)) >= sum(arrivals[build] for build in large):
        return None
    filled = set(taken)
    for build in large:
        placed = sum(1 for _ in islice(site.packed(zone, build, filled), arrivals[build]))
        if placed < arrivals[build]:
            size = site.footprint_sizes[build.shape]
            return f"it has room for {placed:,} of the {arrivals[build]:,} that take {size} cells each"
    return None


def misplacements(site: Site, placements: Sequence[Placement]) -> Iterator[Problem]:
    """The places that cannot be. Every placement has its cell or its zone by now.

    Ruling: units that arrive later wait for room, so their zone need only be able to hold one of them.
    """
    holders: dict[Cell, Placement] = {}
    starting: defaultdict[Zone, Arrivals] = defaultdict(Counter)
    paths: dict[Zone, KeyPath] = {}
    later: dict[tuple[Zone, Build], KeyPath] = {}
    for placement in placements:
        if placement.at:
            if fault := _fault_in_place(site, placement, placement.at, holders):
                yield Problem(placement.path, f"the unit at {list(placement.at)} {fault}")
        elif placement.zone and placement.arrives > 1:
            later.setdefault((placement.zone, placement.build), placement.path)
        elif placement.zone:
            starting[placement.zone][placement.build] += placement.size
            paths[placement.zone] = placement.path
    taken = set(holders)
    checks = [(path, zone, Counter([build]), set[Cell]()) for (zone, build), path in later.items()]
    for zone, path in paths.items():
        arrivals = sum((arrivals for inner, arrivals in starting.items() if encloses(zone, inner)), Counter[Build]())
        checks.append((path, zone, arrivals, taken))
    for path, zone, arrivals, held in checks:
        if shortage := _shortage(site, zone, arrivals, held):
            where = f"on the {site.width} by {site.height} map" if zone == site.whole else f"in the zone {list(zone)}"
            yield Problem(path, f"more units than fit {where}: {shortage}")


def _fault_in_place(site: Site, placement: Placement, at: Cell, holders: dict[Cell, Placement]) -> str | None:
    if not contains(site.whole, at):
        return f"is off the map, whose last cell is {[site.width - 1, site.height - 1]}"
    for cell in site.footprint(at, placement.build.shape):
        if site.at(cell) not in placement.build.footing:
            fault = _OBSTACLES.get(Ground(site.at(cell)), "is on land, and can only swim")
            return fault if cell == at else f"covers {list(cell)}, where it {fault}"
        if placement.arrives <= 1 and (holder := holders.setdefault(cell, placement)) is not placement:
            return f"overlaps {dotted(holder.path)} at {list(cell)}"
    return None
