"""A slow and obvious geometry, to set beside the kernels'."""

import math
from functools import cache
from itertools import pairwise, product

SOLID = "#= "


class Chart:
    """A map. Places are the points at the cells' centres, a step apart along a row."""

    def __init__(self, rows, hexes):
        self.rows, self.hexes = rows, hexes
        self.cells = list(product(range(len(rows[0])), range(len(rows))))

    def at(self, cell):
        x, y = cell
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0]) else " "

    def centre(self, cell):
        x, y = cell
        return complex(x + y % 2 / 2, y * math.sqrt(3) / 2) if self.hexes else complex(x, y)

    def cell_at(self, point):
        x, y = round(point.real), round(point.imag / self.centre((0, 1)).imag)
        return min(product((x - 1, x, x + 1), (y - 1, y, y + 1)), key=lambda cell: abs(self.centre(cell) - point))

    def neighbours(self, cell):
        around = product(range(cell[0] - 1, cell[0] + 2), range(cell[1] - 1, cell[1] + 2))
        return [each for each in around if self.steps(cell, each) == 1]

    def steps(self, one, other):
        across, down = abs(self.centre(one).real - self.centre(other).real), abs(one[1] - other[1])
        return round(down + max(0, across - down / 2) if self.hexes else max(across, down))

    def gap(self, ones, others):
        return min(self.steps(one, other) for one in ones for other in others)

    def shifted(self, cells, anchor):
        """A footprint with its first cell on `anchor`."""
        (x, y), (to_x, to_y) = cells[0], anchor
        lean = (lambda row: row // 2) if self.hexes else (lambda row: 0)
        across = to_x - lean(to_y) - x + lean(y)
        return [(cx - lean(cy) + across + lean(cy + to_y - y), cy + to_y - y) for cx, cy in cells]

    def corners(self, one, other):
        """The two cells that a diagonal step passes between."""
        diagonal = not self.hexes and one[0] != other[0] and one[1] != other[1]
        return [(one[0], other[1]), (other[0], one[1])] if diagonal else []

    def lines(self, start, end):
        """The cells nearest to the segment, when it is nudged to one side and to the other."""
        (x, y), top = start, start[1] - start[1] % 2
        lines = _lines(self.hexes, (0, y - top), (end[0] - x, end[1] - top))
        return ([(across + x, down + top) for across, down in line] for line in lines)

    def is_clear(self, start, end, blockers):
        """Smoke is the one blocker that a line can slip between."""
        hard = blockers.replace("%", "")
        for line in self.lines(start, end):
            squeezes = ([self.at(corner) in hard for corner in self.corners(*step)] for step in pairwise(line))
            if not any(self.at(cell) in blockers for cell in line[1:-1]) and [True, True] not in squeezes:
                return True
        return False

    def sees(self, ones, others):
        return any(self.is_clear(one, other, SOLID + "%") for one in ones for other in others)


@cache
def _lines(hexes, start, end):
    chart = Chart([""], hexes)
    length, origin, span = chart.steps(start, end), chart.centre(start), chart.centre(end) - chart.centre(start)
    return [
        [chart.cell_at(origin + span * (n / max(length, 1) + nudge)) for n in range(length + 1)]
        for nudge in (1e-7j, -1e-7j)
    ]
