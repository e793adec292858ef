import pytest

from affray._compile.areas import covered, ring, span
from affray.spec import Area

GRIDS = pytest.mark.parametrize("hexes", [False, True])


def spray(**fields):
    return Area(type="aerosol", **fields)


@GRIDS
def test_a_burst_is_every_cell_in_its_radius(hexes):
    square = [(x, y) for x in range(-3, 4) for y in range(-3, 4)]
    assert sorted(covered(Area(type="grenade", size=12), 0, hexes)) == [c for c in square if span(c, hexes) <= 2]


@GRIDS
def test_a_stream_runs_straight_in_every_facing(hexes):
    for facing, (dx, dy) in enumerate(ring(1, hexes)):
        assert covered(spray(shape="stream", size=15), facing, hexes) == [(dx * n, dy * n) for n in (1, 2, 3)]


@GRIDS
def test_cones_are_alike_and_leave_no_gap(hexes):
    cones = [set(covered(spray(size=30), facing, hexes)) for facing in range(6 if hexes else 8)]
    assert {len(cone) for cone in cones} == {1 + 3 + 3 + 5 + 5 + 7}
    assert set.union(*cones) == {cell for radius in range(1, 7) for cell in ring(radius, hexes)}
    assert cones[len(cones) // 2] == {(-x, -y) for x, y in cones[0]}


def test_a_blob_lies_ahead_unless_it_is_targeted():
    assert set(covered(spray(shape="blob"), 2, False)) == {(x, y) for x in (-1, 0, 1) for y in (1, 2, 3)}
    assert set(covered(spray(shape="blob", targeted=True), 2, False)) == {(0, 0), *ring(1, False)}


def test_a_mask_turns_clockwise():
    mask = "..#\n@##\n..."
    assert set(covered(spray(mask=mask), 0, False)) == {(1, 0), (2, 0), (2, -1)}
    assert set(covered(spray(mask=mask), 2, False)) == {(0, 1), (0, 2), (1, 2)}
    assert set(covered(spray(mask=mask, targeted=True), 0, True)) == {(0, 0), (1, 0), (2, 0), (2, -1)}


def test_rows_list_each_facing(sheet):
    hero = sheet(weapons=["flamethrower", "grenade"])
    stream, burst = hero.rows["areas"]
    assert (stream["from_self"], stream["turns"], stream["radius"], stream["count"]) == (True, True, 6, 6)
    assert hero.rows["offsets"][stream["first"][3]] == {"dx": -1, "dy": 1}
    assert (burst["from_self"], burst["turns"], burst["count"], len(set(burst["first"]))) == (False, False, 25, 1)
