"""The cells of an area, for every facing on both grids. Offsets are axial on hexes."""

from collections.abc import Sequence
from functools import cache

from affray import spec
from affray._compile.rows import Rows, cells
from affray.fastcore.core import HEX_STEPS, SQUARE_STEPS, Outline

Offset = tuple[int, int]


def span(offset: Offset, hexes: bool) -> int:
    """Cells from the origin."""
    dx, dy = offset
    return max(abs(dx), abs(dy), abs(dx + dy) if hexes else 0)


@cache
def ring(radius: int, hexes: bool) -> tuple[Offset, ...]:
    """The offsets at a distance, clockwise from east. Each facing lies `radius` places after the one before."""
    steps = HEX_STEPS if hexes else SQUARE_STEPS
    sides = zip(steps, steps[1:] + steps[:1], strict=True)
    around = tuple(
        (x * (radius - n) + next_x * n, y * (radius - n) + next_y * n)
        for (x, y), (next_x, next_y) in sides
        for n in range(radius)
    )
    return around or ((0, 0),)


def turned(pattern: Sequence[Offset], facing: int, hexes: bool) -> list[Offset]:
    """Ruling: a shape turns by sliding each cell along its ring, so every facing covers as many cells, as far away."""
    offsets = []
    for offset in pattern:
        radius = span(offset, hexes)
        around = ring(radius, hexes)
        offsets.append(around[(around.index(offset) + facing * radius) % len(around)])
    return offsets


def covered(area: spec.Area, facing: int, hexes: bool) -> list[Offset]:
    """The cells of an area weapon, from the user if it is automatic, else from where it lands.

    Ruling: a burst is every cell within its radius. A stream is no wider than a cone, which is about as wide as it is
    far. A blob is a burst that lies just ahead of the user. An area that lands covers the cell that it lands on.
    """
    size = cells(area.size)
    if area.shape in ("burst", "blob"):
        x, y = turned([(size + 1, 0)], facing, hexes)[0] if area.shape == "blob" and area._automatic else (0, 0)
        return [(x + dx, y + dy) for radius in range(size + 1) for dx, dy in ring(radius, hexes)]
    if area.shape == "mask":
        east = _drawn(area.mask, hexes)
    else:
        widest = cells(area.width) if area.shape == "stream" else 2 * size
        widths = {radius: min(radius // 2 * 2 + 1, widest) for radius in range(1, size + 1)}
        east = [ring(radius, hexes)[n - width // 2] for radius, width in widths.items() for n in range(width)]
    return turned(east if area._automatic else [(0, 0), *east], facing, hexes)


def _drawn(mask: Sequence[str], hexes: bool) -> list[Offset]:
    """Ruling: on hexes a mask is read as a map is, with its odd rows half a cell to the right."""
    letters = {(x - (y // 2 if hexes else 0), y): letter for y, row in enumerate(mask) for x, letter in enumerate(row)}
    [(origin_x, origin_y)] = [place for place, letter in letters.items() if letter == "@"]
    return [(x - origin_x, y - origin_y) for (x, y), letter in letters.items() if letter == "#"]


def weapon_area(rows: Rows, area: spec.Area) -> int:
    key = (area.shape, area.size, area.width, area.mask, area._automatic, area.spares_allies)
    if key not in rows.shared:
        hexes = rows.scenario.rules.grid == "hex"
        patterns = [covered(area, facing, hexes) for facing in range(len(ring(1, hexes)))]
        turns = any(set(pattern) != set(patterns[0]) for pattern in patterns)
        firsts = [
            rows.add("offsets", *({"dx": dx, "dy": dy} for dx, dy in pattern))
            for pattern in (patterns if turns else patterns[:1])
        ]
        row = {
            "outline": Outline.PATTERN,
            "from_self": area._automatic,
            "turns": turns,
            "spares_allies": area.spares_allies,
            "radius": max(span(offset, hexes) for offset in patterns[0]),
            "count": len(patterns[0]),
            "first": firsts if turns else firsts * len(patterns),
        }
        rows.shared[key] = rows.add("areas", row)
    return rows.shared[key]


def technique_area(rows: Rows, technique: spec.Technique) -> int:
    if technique.area not in rows.shared:
        if technique.area == "arc":
            row = {"outline": Outline.ARC, "from_self": True, "count": 3}
        else:
            row = {"outline": Outline.BLOCK, "turns": True, "count": 3 if rows.scenario.rules.grid == "hex" else 4}
        rows.shared[technique.area] = rows.add("areas", row | {"radius": 1})
    return rows.shared[technique.area]
