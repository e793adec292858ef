"""The zones of teams that name none."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from affray._placement.ground import Build, Cell, Site, Zone, contains
from affray._placement.room import Placement, shortage

_USUAL_DEPTH = 3
_ELBOW_ROOM = 2  # Cells of a chosen zone for each that is stood on, where the map allows.


class Choice(NamedTuple):
    """A side's zone. If it could be deeper, `grow` gives it at any depth from the edge, up to the `most`."""

    zone: Zone
    grow: Callable[[int], Zone] | None = None
    depth: int = 0
    most: int = 0


def choose_zones(site: Site, placements: Sequence[Placement], stated: Sequence[Sequence[Zone]]) -> list[Choice]:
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
            return all(shortage(site, zone, arrivals, taken, slack) is None for arrivals in by_round[side])

        return least(suffices, most)

    length = max(site.width, site.height)
    half = max(1, length // 2)
    depths = [depth(side, half, _ELBOW_ROOM) or (depth(side, half, 1) and half) for side in range(len(stated))]
    common = max(min(_USUAL_DEPTH, length // 4), 1, *filter(None, depths))
    if len(stated) == 2 and not all(depths):
        first, second = depth(0, length, 1), depth(1, length, 1)
        if first and second and first + second <= length:
            spare = (length - first - second) // 2
            return [Choice(growths[0](first + spare)), Choice(growths[1](second + spare))]
        return [Choice(site.whole)] * 2
    return [
        Choice(grow(common), grow, common, half) if deep else Choice(site.whole)
        for grow, deep in zip(growths, depths, strict=True)
    ]


def least(suffices: Callable[[int], bool], most: int) -> int | None:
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


def _arrivals_by_round(placements: Sequence[Placement]) -> list[Counter[Build]]:
    """Those that come to their side's zone, round by round."""
    rounds: defaultdict[int, Counter[Build]] = defaultdict(Counter)
    for placement in placements:
        if placement.at is None and placement.zone is None:
            rounds[placement.arrives][placement.build] += placement.size
    return list(rounds.values())


def _taken(site: Site, placements: Sequence[Placement]) -> set[Cell]:
    """The cells of those that start in a stated place."""
    starters = ((each.at, each.build.shape) for each in placements if each.at and each.arrives <= 1)
    return {cell for at, shape in starters if contains(site.whole, at) for cell in site.footprint(at, shape)}
