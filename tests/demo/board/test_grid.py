from itertools import product

import pytest
from pygame import Vector2

import affray
from affray.demo.board.grid import Grid, outline


@pytest.mark.parametrize("hexes", [False, True])
def test_a_cell_is_found_under_its_corners(hexes):
    grid = Grid(4, 4, hexes)
    for cell in product(range(4), range(4)):
        assert {grid.cell_at(grid.centre(cell) + corner) for corner in outline(hexes, 0.98)} == {cell}
    assert grid.cell_at(Vector2(-0.2, 0.5)) is None and grid.cell_at(Vector2(1, 9)) is None


@pytest.mark.parametrize(("grid", "size", "row"), list(product(["square", "hex"], affray.Columns.SIZES, [0, 1])))
def test_a_token_sits_in_the_middle_of_the_engines_footprint(arena, grid, size, row):
    foe = affray.Battle(arena(foe={"size": size}, foe_at=(6, row), rules={"grid": grid}), 1).creature(1)
    plane = Grid(14, 8, grid == "hex")
    middle = sum(map(plane.centre, foe.cells), Vector2()) / len(foe.cells)
    assert plane.middle(foe.cell, size).distance_to(middle) < 1e-6
