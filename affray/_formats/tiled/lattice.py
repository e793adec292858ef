"""Where a map's cells lie among its pixels."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from affray._formats.tiled.model import Map

Points = NDArray[np.float64]
"""Pixels, with x and y along the last axis."""
Cells = tuple[NDArray[np.intp], NDArray[np.intp]]
"""Rows and columns, as an index of an array."""


class Lattice:
    """The cells of the battlefield, whose hexes lie in rows with the odd ones half a cell to the right.

    So that neighbours stay neighbours, a map of hexes in columns is `transposed`, and one whose even lines are shifted
    is `padded` with a row above its first. Rows and columns here are the battlefield's, and pixels are Tiled's.
    """

    def __init__(self, map: Map) -> None:
        self.hexes = map.orientation == "hexagonal"
        self.transposed = self.hexes and map.staggeraxis == "x"
        self.padded = int(self.hexes and map.staggerindex == "even")
        self._axes = slice(None, None, -1 if self.transposed else 1)
        self.width, rows = (map.height, map.width) if self.transposed else (map.width, map.height)
        self.height = rows + self.padded
        self.tile = np.array([map.tilewidth, map.tileheight], float)
        step, depth = [map.tilewidth, map.tileheight][self._axes]
        self._step, self._pitch = step, depth
        if self.hexes:  # Rounded as Tiled does.
            tip = max(0, depth - map.hexsidelength) // 2
            self._step, self._pitch = max(1, step // 2 * 2), max(1, tip + map.hexsidelength)
            depth = self._pitch + tip
        self._top = depth / 2 - self.padded * self._pitch  # Of the middles of row 0.

    def from_tiled(self, array: NDArray[Any], filler: int) -> NDArray[Any]:
        """An array of the battlefield's cells, from one of Tiled's."""
        array = array.T if self.transposed else array
        return np.pad(array, ((1, 0), (0, 0)), constant_values=filler) if self.padded else array

    def middles(self, cells: Cells) -> Points:
        rows, columns = cells
        along = (columns + 0.5 + self._shift(rows)) * self._step
        return np.stack([along, self._top + rows * self._pitch][self._axes], axis=-1)

    @property
    def bounds(self) -> Points:
        """The top left and bottom right corners of the box that just holds the cells, if hexes are regular."""
        margin = self._pitch * (2 / 3 if self.hexes else 1 / 2)
        right, bottom = (self.width + self.hexes / 2) * self._step, self._top + (self.height - 1) * self._pitch
        return np.array([[0, self._top - margin], [right, bottom + margin]])[:, self._axes]

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The column and the row under a pixel, which may be off the map."""
        along, across = [x, y][self._axes]
        if not self.hexes:
            return math.floor(along / self._step), math.floor(across / self._pitch)

        def nearest_in(row: int) -> tuple[float, int, int]:
            place = along / self._step - (row & 1) / 2
            drop = ((across - self._top) / self._pitch - row) * math.sqrt(3) / 2
            return math.hypot(place % 1 - 0.5, drop), math.floor(place), row

        above = math.floor((across - self._top) / self._pitch)
        return min(nearest_in(above), nearest_in(above + 1))[1:]

    def holds(self, column: Any, row: Any) -> Any:
        """Whether a cell is one of Tiled's, or each of several."""
        return (column >= 0) & (column < self.width) & (row >= self.padded) & (row < self.height)

    def moved(self, cells: Cells, offset: tuple[float, float]) -> Cells:
        """The cells nearest to where an offset takes some. They may be off the map."""
        rows, columns = cells
        steps = []
        for row, middle in enumerate(self.middles((np.arange(2), np.zeros(2, np.intp))) + offset):
            to_column, to_row = self.cell_at(*middle)
            steps.append((to_row - row, to_column))
        down, right = np.array(steps).T
        return rows + down[rows & 1], columns + right[rows & 1]

    def work_of(self, corners: Points) -> int:
        """A bound on the steps that `inside` and `along` take for a shape."""
        along, across = (np.ptp(corners, axis=0) / self.tile)[self._axes]
        rows, columns = min(2 * across + 2, self.height), min(along + 2, self.width)
        return int(rows * (columns + len(corners)))

    def inside(self, corners: Points) -> Cells:
        """The cells whose middles are in a polygon. Each edge that a row crosses toggles the cells after it."""
        along, across = corners[:, self._axes].T
        along, across = along / self._step - 0.5, (across - self._top) / self._pitch
        rows = np.arange(max(self.padded, math.ceil(across.min())), min(self.height, math.ceil(across.max())))
        left = min(max(0, math.floor(along.min())), self.width)
        span = max(0, min(self.width, math.ceil(along.max())) - left)
        row, edge = np.nonzero((across <= rows[:, None]) != (np.roll(across, 1) <= rows[:, None]))
        share = (rows[row] - across[edge]) / (across[edge - 1] - across[edge])
        crossings = along[edge] + share * (along[edge - 1] - along[edge]) - self._shift(rows[row])
        toggles = np.zeros((len(rows), span + 1), np.uint8)
        np.add.at(toggles, (row, np.ceil(crossings - left).clip(0, span).astype(np.intp)), 1)
        row, column = np.nonzero(np.cumsum(toggles[:, :-1], axis=1, dtype=np.uint8) & 1)
        return rows[row], column + left

    def _shift(self, rows: NDArray[np.intp]) -> Any:
        return (rows & 1) / 2 if self.hexes else 0
