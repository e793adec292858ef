"""Where cells lie on the plane. Neighbours in a row are one unit apart."""

import math
from dataclasses import dataclass
from typing import Self

from pygame import Vector2

from affray import Scenario
from affray.demo.art.canvas import arc

Cell = tuple[int, int]

_HEX_PITCH = math.sqrt(3) / 2

# By size: the width of a token, in cells, and the way from its creature's cell to its middle.
_ON_SQUARES = {"large": 2.0, "huge": 3.0, "gargantuan": 4.0, "colossal": 6.0}
_ON_HEXES = {
    "large": (1.7, (0.5, _HEX_PITCH / 3)),
    "huge": (2.65, (0.5, _HEX_PITCH)),
    "gargantuan": (3.4, (1.0, _HEX_PITCH * 4 / 3)),
    "colossal": (4.4, (1.0, _HEX_PITCH * 2)),
}
_UNDER_A_CELL = {"fine": 0.6, "diminutive": 0.66, "tiny": 0.74, "small": 0.86}


@dataclass(frozen=True)
class Grid:
    """A map's cells. Hexes stand on a point, and their odd rows sit half a cell to the right."""

    width: int
    height: int
    hexes: bool

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        return cls(scenario.map.width, scenario.map.height, scenario.rules.grid == "hex")

    @property
    def pitch(self) -> float:
        """From one row to the next."""
        return _HEX_PITCH if self.hexes else 1.0

    @property
    def extent(self) -> Vector2:
        return Vector2(self.width + self.hexes / 2, (self.height - 1) * self.pitch + 1)

    def centre(self, cell: Cell) -> Vector2:
        x, y = cell
        return Vector2(x + 0.5 + self.hexes * (y & 1) / 2, y * self.pitch + 0.5)

    def cell_at(self, point: Vector2) -> Cell | None:
        """The cell under a point, or None off the map."""
        above = math.floor((point.y - 0.5) / self.pitch)
        nearest = ((math.floor(point.x - self.hexes * (y & 1) / 2), y) for y in (above, above + 1))
        x, y = min(nearest, key=lambda cell: self.centre(cell).distance_squared_to(point))
        return (x, y) if 0 <= x < self.width and 0 <= y < self.height else None

    def token_width(self, size: str) -> float:
        if size in _ON_SQUARES:
            return _ON_HEXES[size][0] if self.hexes else _ON_SQUARES[size]
        return _UNDER_A_CELL.get(size, 1.0)

    def middle(self, cell: Cell, size: str) -> Vector2:
        """The middle of the footprint of a creature that stands on `cell`."""
        if size not in _ON_SQUARES:
            return self.centre(cell)
        return self.centre(cell) + Vector2(_ON_HEXES[size][1] if self.hexes else (_ON_SQUARES[size] - 1) / 2)


def outline(hexes: bool, width: float = 1.0) -> list[Vector2]:
    """The corners of a cell around (0, 0), clockwise."""
    if hexes:
        return arc((0, 0), width / math.sqrt(3), 30, 330, steps=5)
    return arc((0, 0), width / math.sqrt(2), 45, 315, steps=3)
