"""The brute and tactical AIs find their way, favour nobody, and do not stall."""

import random

import numpy as np
import pytest

import affray
from affray import Battle, Scenario

both_ais = pytest.mark.parametrize("ai", ["brute", "tactical"])
both_grids = pytest.mark.parametrize("grid", ["square", "hex"])

WAYS = {
    "out of a dead end": """
        ............
        ...#####....
        .......#....
        .....A.#.p..
        .......#....
        ...#####....
        ............""",
    "through two doorways": """
        A..#....#..p
        ...#....#...
        ...#........
        ...#....#...
        ........#...
        ...#....#...""",
    "round water and glass": """
        A.~~..=.p
        ..~~..=..
        ..~~..=..
        ......=..
        ..~~.....""",
    "through a file of friends": """
        ##########
        A.FFF....p
        ##########""",
    "round a ring of friends": """
        .........
        ....FFF..
        A...Fp...
        ....FFF..
        .........""",
}


@both_ais
@both_grids
@pytest.mark.parametrize("way", WAYS)
def test_it_finds_its_way(way, grid, ai, stage):
    assert stage(WAYS[way], ai, rules={"grid": grid}).play(4).hurt("p")


@both_ais
@both_grids
def test_a_large_creature_passes_a_narrow_gap_for_a_wide_one(grid, ai, stage):
    drawing = """
        ......#......
        .A..........p
        ......#......
        ......#......
        ......#......
        .............
        .............
        .............
        ......#......"""
    assert stage(drawing, ai, A={"size": "large"}, rules={"grid": grid}).play(4).hurt("p")


@both_ais
@both_grids
@pytest.mark.parametrize("size", ["medium", "large"])
def test_a_crowd_pours_through_a_gate(size, grid, ai):
    terrain = np.zeros((30, 50), int)
    terrain[:25, 25] = 1
    scenario = {
        "rules": {"grid": grid, "max_rounds": 40},
        "map": {"rows": "\n".join("".join(".#"[cell] for cell in row) for row in terrain)},
        "creatures": {"guest": {"extends": "knight", "size": size}, "post": {"hp": 40, "speed": 0, "action_points": 0}},
        "teams": {
            "red": {"ai": ai, "deploy": [0, 0, 24, 24], "units": {"guest": 40}},
            "blue": {"deploy": [30, 0, 18, 12], "units": {"post": 40}},
        },
    }
    battle = Battle(Scenario.from_dict(scenario), 1)
    assert battle.run().winner == "red"
    assert sum(each.cell[0] > 25 for each in battle.creatures("red")) > 20


def mirrored(axis, grid, count):
    """Two zones that half a turn of the map exchanges. On hexes that needs an even number of rows."""
    side, depth = (12, 2) if count < 10 else (16, 3)
    corner = 2 * depth + 1
    near = {"east-west": [0, 0, depth, side], "north-south": [0, 0, side, depth], "diagonal": [0, 0, corner, corner]}
    near["other diagonal"] = [0, side - corner, corner, corner]
    x, y, width, height = near[axis]
    far = [side - x - width, side - y - height, width, height]
    return {"rules": {"grid": grid}, "map": {"width": side, "height": side}}, near[axis], far


@pytest.mark.parametrize("ai", ["brute", "tactical", "random"])
@both_grids
@pytest.mark.parametrize("axis", ["east-west", "north-south", "diagonal", "other diagonal"])
@pytest.mark.parametrize(("count", "battles"), [(3, 1500), (21, 300)], ids=["few", "crowded"])
def test_a_mirror_match_is_even(count, battles, axis, grid, ai):
    table, near, far = mirrored(axis, grid, count)
    units = {"guard": 2 * count // 3, "archer": count // 3}
    table["teams"] = {name: {"ai": ai, "deploy": zone, "units": units} for name, zone in (("a", near), ("b", far))}
    if ai == "random":
        table["rules"]["max_rounds"], battles = 10, battles // 5
    margin = affray.simulate(Scenario.from_dict(table), battles, seed=1, workers=1).teams["a"].margin
    assert abs(margin.value) < margin.high - margin.low  # Four standard errors.


@both_ais
@pytest.mark.parametrize("initiative", ["individual", "side"])
def test_the_first_team_in_the_file_has_no_edge(initiative, ai):
    team = {"ai": ai, "deploy": [0, 0, 8, 8], "units": {"guard": 3, "archer": 1}}
    table = {"rules": {"initiative": initiative}, "map": {"width": 8, "height": 8}, "teams": {"a": team, "b": team}}
    margin = affray.simulate(Scenario.from_dict(table), 3000, seed=1, workers=1).teams["a"].margin
    assert abs(margin.value) < margin.high - margin.low


def random_ground(draw, width, height):
    """Open ends, and between them obstacles with a winding way through."""
    cells = [[draw.choice("......###:~=%") if 4 <= x < width - 4 else "." for x in range(width)] for _ in range(height)]
    y = draw.randrange(height)
    for x in range(width):
        turn = min(height - 1, max(0, y + draw.randint(-2, 2)))
        for row in range(min(y, turn), max(y, turn) + 1):
            cells[row][x] = "."
        y = turn
    return "\n".join(map("".join, cells))


@both_ais
@both_grids
@pytest.mark.parametrize("seed", range(8))
def test_a_battle_on_a_random_map_is_fought_out(seed, grid, ai):
    draw = random.Random(seed)
    kinds = ["guard", "pikeman", "archer", "crossbowman", "wolf", "goblin", "rogue", "gunslinger", "mage", "priest"]
    width, height = draw.randint(16, 30), draw.randint(10, 16)
    teams = {
        name: {"ai": ai, "deploy": [x, 0, 4, height], "units": dict.fromkeys(draw.sample(kinds, 3), 1 + seed % 4 * 2)}
        for name, x in (("a", 0), ("b", width - 4))
    }
    table = {"rules": {"grid": grid}, "map": {"rows": random_ground(draw, width, height)}, "teams": teams}
    reasons = affray.simulate(Scenario.from_dict(table), 15, seed=seed, workers=1).reasons
    assert set(reasons) <= {"last_standing", "nobody_standing"}
