"""The outline of an object, and the cells that it takes."""

import math
from itertools import pairwise

import numpy as np

from affray._formats import limits
from affray._formats.tiled.lattice import Cells, Lattice, Points
from affray._formats.tiled.model import Object, Tileset
from affray._spec.problems import refusal

_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)
_CIRCLE = np.array([[1 + math.cos(turn), 1 + math.sin(turn)] for turn in np.arange(32) * math.tau / 32]) / 2
_SAMPLES = 4  # Of a line, in each cell.
_SAMPLE_WORK = 32  # A sample takes about as long as so many cells of a polygon.


def outline_of(shape: Object, tileset: Tileset | None, offset: tuple[float, float]) -> Points:
    """Its corners. A tile hangs from its bottom left one, unless its tileset says otherwise."""
    if points := shape.polygon or shape.polyline:
        corners = np.array([(point.x, point.y) for point in points])
    elif tileset is None:
        corners = (_CIRCLE if shape.ellipse else _SQUARE) * (shape.width, shape.height)
    else:
        anchor = tileset.objectalignment.replace("unspecified", "bottomleft")
        x = 0 if anchor.endswith("left") else 1 if anchor.endswith("right") else 0.5
        y = 0 if anchor.startswith("top") else 1 if anchor.startswith("bottom") else 0.5
        corners = (_SQUARE - (x, y)) * (shape.width or tileset.tilewidth, shape.height or tileset.tileheight)
    if shape.rotation:
        cos, sin = math.cos(math.radians(shape.rotation)), math.sin(math.radians(shape.rotation))
        corners = (corners @ np.array([[cos, sin], [-sin, cos]])).round(6)
    return np.asarray(corners + np.array([shape.x + offset[0], shape.y + offset[1]]), float)


def standing_cell(lattice: Lattice, outline: Points, side: int, is_tile: bool) -> tuple[int, int]:
    """The top left cell of a footprint with so many cells to a side.

    It is the shape's top left cell. A tile may be taller or wider than its creature, which stands at its foot.
    """
    (left, top), (right, bottom) = outline.min(axis=0).tolist(), outline.max(axis=0).tolist()
    width, height = lattice.tile.tolist()
    if is_tile:
        top = max(top, bottom - side * height)
        left += max(0, (right - left) / width - side) // 2 * width
    return lattice.cell_at(left + min(right - left, width) / 2, top + min(bottom - top, height) / 2)


class Coverage:
    """Finds the cells under shapes, within one limit for all of them."""

    def __init__(self, lattice: Lattice) -> None:
        self._lattice = lattice
        self._bounds = lattice.bounds.T.tolist()
        self._work = 0

    @property
    def is_spent(self) -> bool:
        return self._work > limits.MAP_CELLS

    def cells(self, outline: Points, is_line: bool) -> Cells:
        """Those whose middles it covers; or, if it is too thin for any, those that it runs through.

        Raises ScenarioError.
        """
        lattice = self._lattice
        if not is_line:
            self._spend(lattice.work_of(outline))
            if (inside := lattice.inside(outline))[0].size:
                return inside
            outline = _spine(outline) if len(outline) == len(_SQUARE) else np.vstack([outline, outline[:1]])
        crossed = set()
        for start, end in pairwise(outline.tolist() * (1 + (len(outline) == 1))):
            (x, y), (to_x, to_y) = _clipped(start, end, self._bounds)
            count = 1 + int(_SAMPLES * math.hypot(to_x - x, to_y - y) / lattice.tile.min())
            self._spend(count * _SAMPLE_WORK)
            shares = ((step + 0.5) / count for step in range(count))
            crossed |= {lattice.cell_at(x + (to_x - x) * share, y + (to_y - y) * share) for share in shares}
        columns, rows = np.array([cell for cell in crossed if lattice.holds(*cell)], np.intp).reshape(-1, 2).T
        return rows, columns

    def _spend(self, work: int) -> None:
        self._work += work
        if self.is_spent:
            raise refusal(f"with it, the shapes pass the limit of {limits.MAP_CELLS:,} cells in all")


def _clipped(start: list[float], end: list[float], bounds: list[list[float]]) -> list[list[float]]:
    """The ends of the part of a line that is within the least and the most of each axis; or a point, if none is."""
    enters, leaves = 0.0, 1.0
    for first, last, edges in zip(start, end, bounds, strict=True):
        if first != last:
            near, far = sorted((edge - first) / (last - first) for edge in edges)
            enters, leaves = max(enters, near), min(leaves, far)
    shares = (enters, leaves) if enters <= leaves else (0, 0)
    return [[first + (last - first) * share for first, last in zip(start, end, strict=True)] for share in shares]


def _spine(corners: Points) -> Points:
    """The longer of the two lines that halve a shape of four corners."""
    middles = (corners + np.roll(corners, 1, axis=0)) / 2
    return max(middles[::2], middles[1::2], key=lambda ends: math.dist(*ends))
