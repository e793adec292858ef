"""Where on a map there is room to stand."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

from affray._spec.creatures import Creature
from affray._spec.scenario import ScenarioFields
from affray._spec.values import SIZES, SizeName
from affray.fastcore.core import Ground, Terrain

Cell = tuple[int, int]
Zone = tuple[int, int, int, int]
"""x, y, width, height."""

_LAND = bytes([Ground.OPEN, Ground.DIFFICULT, Ground.SMOKE, Ground.LOW_COVER])
WATER = bytes([Ground.WATER])
ANY_FOOTING = _LAND + WATER


class Build(NamedTuple):
    """What a creature asks of the place where it stands."""

    shape: int
    footing: bytes  # The Ground that it can be on.


def shape_of(size: SizeName) -> int:
    return max(0, SIZES.index(size) - SIZES.index("medium"))


def build_of(creature: Creature) -> Build:
    """Ruling: a creature that can only swim starts in water; one with no speed at all, on land."""
    land = _LAND if creature.speed or creature.fly or not creature.swim else b""
    return Build(shape_of(creature.size), land + (WATER if creature.fly or creature.swim else b""))


class Site:
    """A scenario's map, in the user's coordinates."""

    def __init__(self, scenario: ScenarioFields) -> None:
        self.width, self.height = scenario.map.width, scenario.map.height
        self.hexes = scenario.rules.grid == "hex"
        self.whole: Zone = (0, 0, self.width, self.height)
        self.ground = scenario.map._codes()
        self.terrain = Terrain(self.width, self.height, self.hexes, self.ground)
        self.featureless = not self.ground.translate(None, bytes([Ground.OPEN, Ground.SMOKE]))

    @cached_property
    def footprint_sizes(self) -> list[int]:
        """By shape."""
        return [len(self.terrain.footprint(0, 0, shape)) for shape in range(shape_of("colossal") + 1)]

    def holds(self, zone: Zone) -> bool:
        x, y, width, height = zone
        return 0 <= x <= self.width - width and 0 <= y <= self.height - height

    def footprint(self, anchor: Cell, shape: int) -> list[Cell]:
        return self.terrain.footprint(*anchor, shape) if shape else [anchor]

    def at(self, cell: Cell) -> int:
        x, y = cell
        return self.ground[y * self.width + x] if 0 <= x < self.width and 0 <= y < self.height else Ground.BORDER

    def room(self, zone: Zone, footing: Iterable[int]) -> int:
        """The cells of a zone that are of these grounds."""
        x, y, width, height = zone
        starts = range(y * self.width + x, (y + height) * self.width, self.width)
        return sum(self.ground.count(ground, start, start + width) for ground in footing for start in starts)

    def surely_holds(self, zone: Zone, builds: Iterable[Build], taken: int) -> int:
        """A quick lower bound on how many of these builds, in any mix, fit in a zone of which `taken` cells are held.

        The zone is cut into blocks that would each hold any of them. A bad cell spoils at most one block.
        """
        _, _, width, height = zone
        shapes, footings = zip(*builds, strict=True)
        rows = len({y for _, y in self.terrain.footprint(0, 0, max(shapes))})
        bad = width * height - self.room(zone, set(footings[0]).intersection(*footings))
        return (width // (rows + self.hexes)) * (height // rows) - bad - taken

    def packed(self, zone: Zone, build: Build, taken: set[Cell]) -> Iterator[Cell]:
        """Anchors of footprints that lie side by side in a zone, row by row. Each adds its cells to `taken`."""
        x, y, width, height = zone
        for row, column in product(range(y, y + height), range(x, x + width)):
            if (column, row) not in taken and self.at((column, row)) in build.footing:
                under = self.footprint((column, row), build.shape)
                if all(contains(zone, cell) and cell not in taken and self.at(cell) in build.footing for cell in under):
                    taken.update(under)
                    yield column, row


def contains(zone: Zone, cell: Cell) -> bool:
    x, y, width, height = zone
    return x <= cell[0] < x + width and y <= cell[1] < y + height


def encloses(outer: Zone, inner: Zone) -> bool:
    x, y, width, height = inner
    return contains(outer, (x, y)) and contains(outer, (x + width - 1, y + height - 1))
