from itertools import product

import pytest
from pygame import Vector2

import affray
from affray.demo import anatomy, theme
from affray.demo.grid import Grid, outline

STOCK_BODIES = ["humanoid", "stout", "four_armed", "winged", "tailed", "quadruped", "draconic", "serpentine", "solid"]
ODD_BODIES = {
    "hydra": ["head"] * 7 + ["torso"] + ["leg"] * 4 + ["tail"] * 2,
    "spider": ["head", "torso", "torso"] + ["leg"] * 8,
    "kraken": ["head"] + ["arm"] * 10,
    "centaur": ["head", "torso", "torso", "arm", "arm", "leg", "leg", "leg", "leg", "tail"],
    "wall": ["torso"] * 64,
}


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


@pytest.mark.parametrize("body", [*STOCK_BODIES, *ODD_BODIES])
def test_every_part_of_a_body_can_be_clicked(arena, body):
    if body in ODD_BODIES:
        plan = tuple((f"part_{number}", zone) for number, zone in enumerate(ODD_BODIES[body]))
    else:
        plan = tuple((part.name, part.zone) for part in affray.Battle(arena({"body": body})).creature(0).parts)
    limbs = anatomy.lay_out(plan)
    assert sorted(limb.name for limb in limbs) == sorted(name for name, _ in plan)
    for limb in limbs:
        inside = [point for point in (limb.middle, *limb.spine) if max(map(abs, point)) < 1]
        assert limb.name in {anatomy.part_at(plan, point) for point in inside}


def test_a_team_named_for_a_colour_wears_it_and_no_other_does():
    liveries = theme.liveries(("Red", "wolves", "blue", "bears"))
    red, _, blue = theme.livery_colour(liveries["Red"])
    assert red > 4 * blue and liveries["blue"] == 0 and len(set(liveries.values())) == 5
