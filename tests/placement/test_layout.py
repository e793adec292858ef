from itertools import combinations, product

import pytest

from affray._compile import compile_scenario
from affray._placement.ground import Build, Site
from affray.spec import Scenario, ScenarioError

KINDS = {"man": {"hp": 5}, "ox": {"hp": 9, "size": "large"}, "eel": {"hp": 1, "speed": 0, "swim": 30}}
POND = {"rows": "..#...\n.~~...\n......\n......"}


def compiled(map=POND, more=None, **teams):
    return compile_scenario(Scenario.from_dict({"creatures": KINDS, "map": map, "teams": teams, **(more or {})}))


def zones(width, height, *counts, **more):
    teams = {f"t{n}": {"units": {"man": count}} for n, count in enumerate(counts)}
    return [team.zone for team in compiled({"width": width, "height": height}, **teams, **more).teams]


def cells(zone):
    x, y, width, height = zone
    return {(x + dx, y + dy) for dx in range(width) for dy in range(height)}


def test_two_sides_face_each_other_in_mirror_image():
    assert zones(24, 16, 4, 1) == [(0, 0, 3, 16), (21, 0, 3, 16)]
    assert zones(24, 16, 4, 60) == [(0, 0, 8, 16), (16, 0, 8, 16)]
    assert zones(5, 30, 2, 2) == [(0, 0, 5, 3), (0, 27, 5, 3)]


def test_a_crowded_map_is_shared_out():
    assert zones(10, 10, 90, 10) == [(0, 0, 9, 10), (9, 0, 1, 10)]
    assert zones(10, 10, 95, 5) == [(0, 0, 10, 10)] * 2


def test_a_side_keeps_away_from_an_enemy_that_is_placed():
    assert zones(24, 16, 4, blue={"units": {"man": [[1, 1]]}})[0] == (21, 0, 3, 16)
    assert zones(24, 16, 4, blue={"deploy": [0, 0, 5, 5]})[0] == (21, 0, 3, 16)


@pytest.mark.parametrize("count", [3, 4, 5, 9, 32])
def test_many_sides_get_room_apart(count):
    chosen = [cells(zone) for zone in zones(60, 40, *[7] * count)]
    assert min(map(len, chosen)) >= 14
    assert not any(one & other for one, other in combinations(chosen, 2))


@pytest.mark.parametrize(
    "red, message",
    [
        ({"units": {"man": [[2, 0]]}}, r"teams\.red\.units\.man\[0\]: the unit at \[2, 0\] is in a wall"),
        ({"units": {"man": [[1, 1]]}}, "is in water"),
        ({"units": {"eel": [[0, 0]]}}, "can only swim"),
        ({"units": {"man": [[6, 0]]}}, r"off the map, whose last cell is \[5, 3\]"),
        ({"units": {"ox": [[5, 0]]}}, r"covers \[6, 0\], where it is off the map"),
        ({"units": {"ox": [[0, 2]], "man": [[1, 3]]}}, r"overlaps teams\.red\.units\.ox\[0\] at \[1, 3\]"),
        ({"units": {"man": 22}}, "more units than fit on the 6 by 4 map: they take 22 cells, and it has 21"),
        ({"units": {"man": 4}, "deploy": [0, 0, 3, 2]}, "more units than fit in the zone"),
        ({"units": {"man": [[0, 0], {}]}, "deploy": [0, 0, 1, 1]}, "more units than fit"),
        ({"units": {"ox": 2}, "deploy": [3, 0, 3, 3]}, "room for 1 of the 2"),
        ({"units": {"eel": 3}}, "more units than fit"),
        ({"waves": [{"round": 2, "units": {"man": 1}, "deploy": [2, 0, 1, 1]}]}, r"waves\[0\].*more units than fit"),
        ({"deploy": [4, 0, 3, 1]}, r"teams\.red\.deploy: .* leaves the 6 by 4 map"),
    ],
)
def test_impossible_places(red, message):
    with pytest.raises(ScenarioError, match=message):
        compiled(red=red, blue={})


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("shape", [1, 2, 3, 4])
def test_the_quick_bound_on_room_never_promises_too_much(grid, shape):
    site = Site(Scenario(rules={"grid": grid}, map={"width": 20, "height": 20}, teams={"a": {}, "b": {}}))
    build = Build(shape, bytes(1))
    for zone in product((0, 1), (0, 1), range(1, 16, 2), (2, 3, 4, 5, 6, 13)):
        assert site.surely_holds(zone, [build], 0) <= len(list(site.packed(zone, build, set())))
    assert site.surely_holds(site.whole, [build], 0) >= 9


def test_later_arrivals_may_share_a_place_and_outnumber_their_zone():
    waves = [{"round": 2, "units": {"man": [[0, 0]], "eel": 9}}]
    assert compiled(red={"units": {"man": [[0, 0]]}, "waves": waves}, blue={}).creature_count == 11


def test_a_chain_of_allies_must_leave_an_enemy():
    with pytest.raises(ScenarioError, match="nobody to fight"):
        compiled(a={"allies": "b"}, b={"allies": "c"}, c={})
