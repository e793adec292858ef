"""Units that are placed at random start where they can reach the fight."""

import random
import warnings

import pytest

import affray
from affray import AffrayError, Battle, ScenarioError
from affray._placement import layout_of
from affray._scenario import resolve

KINDS = {
    "man": {"hp": 5},
    "ox": {"hp": 5, "size": "large"},
    "whale": {"hp": 5, "size": "huge", "speed": 0, "swim": 30},
    "eel": {"hp": 5, "speed": 0, "swim": 30},
    "bird": {"hp": 5, "fly": 30},
    "post": {"hp": 5, "speed": 0},
}
CELL = ["###.........", "#.#.........", "###.........", "............"]
ISLAND = ["~~~~........", "~..~........", "~~~~........", "............"]
GRIDS = pytest.mark.parametrize("grid", ["square", "hex"])


def build(rows, red, blue=None, grid="square"):
    teams = {"red": red, "blue": {"units": {"man": 1}} if blue is None else blue}
    return affray.Scenario.from_dict(
        {"rules": {"grid": grid}, "map": {"rows": rows}, "creatures": KINDS, "teams": teams}
    )


def starts(scenario, ids=(0,), seeds=150):
    battles = (Battle(scenario, seed) for seed in range(seeds))
    return {battle.creature(id).cell for battle in battles for id in ids}


@GRIDS
@pytest.mark.parametrize("rows", [CELL, ISLAND, [row.replace("#", "=") for row in CELL]])
@pytest.mark.parametrize("zone", [{"deploy": [0, 0, 3, 4]}, {}])
def test_a_pocket_stays_empty_and_the_rest_of_the_zone_is_used(grid, rows, zone):
    scenario = build(rows, {"units": {"man": 1}, **zone}, grid=grid)
    assert starts(scenario) == {(0, 3), (1, 3), (2, 3)}
    assert scenario.warnings == ()


@GRIDS
def test_a_flier_may_start_on_an_island_but_not_in_a_cell(grid):
    red = {"units": {"bird": 1}, "deploy": [0, 0, 3, 4]}
    assert (1, 1) in starts(build(ISLAND, red, grid=grid))
    assert (1, 1) not in starts(build(CELL, red, grid=grid))


@GRIDS
def test_a_large_creature_keeps_out_of_a_room_with_a_narrow_door(grid):
    rows = ["...#........"] * 2 + ["#.##........"] + ["............"] * 3
    for kind, expected in (("ox", {3, 4}), ("man", {0, 1, 2, 3, 4, 5})):
        scenario = build(rows, {"units": {kind: 1}, "deploy": [0, 0, 3, 6]}, grid=grid)
        assert {y for _, y in starts(scenario)} == expected


@GRIDS
def test_a_swimmer_takes_the_water_that_leads_to_the_enemy_though_it_is_the_smaller(grid):
    rows = ["~~~~~~......"] * 3 + ["............", "~~~~~~~~~~.."]
    scenario = build(rows, {"units": {"eel": 1}, "deploy": [0, 0, 2, 5]}, {"units": {"man": [[10, 4]]}}, grid)
    assert starts(scenario) == {(0, 4), (1, 4)}


def test_sides_that_share_a_zone_meet():
    everywhere = {"units": {"man": 3}, "deploy": [0, 0, 12, 4]}
    assert (1, 1) not in starts(build(CELL, everywhere, everywhere), ids=range(6))


def test_an_army_keeps_out_of_pockets():
    rows = [row + "." * 12 for row in CELL] * 6
    scenario = build(rows, {"units": {"man": 150}, "deploy": [0, 0, 10, 24]})
    assert not starts(scenario, range(150), seeds=5) & {(1, y) for y in range(1, 24, 4)}


def test_those_left_over_start_around_the_zone_with_a_warning():
    scenario = build(CELL, {"units": {"man": 4}, "deploy": [0, 0, 3, 4]})
    assert (1, 1) not in starts(scenario, range(4))
    assert "only 3 of the places" in scenario.warnings[0]


def test_a_wave_keeps_out_of_a_pocket():
    red = {"units": {"post": [[5, 0]]}, "waves": [{"round": 2, "units": {"post": 6}, "deploy": [0, 0, 3, 4]}]}
    for seed in range(20):
        battle = Battle(build(CELL, red, {"units": {"post": 1}}), seed)
        battle.run()
        assert not {battle.creature(id).cell for id in range(1, 7)} & {(1, 1), None}


@GRIDS
@pytest.mark.parametrize("edge", ["#", "~"])
def test_a_chosen_zone_of_nothing_but_a_pocket_goes_deeper(grid, edge):
    rows = [row.replace("#", edge) for row in ["####........", "#..#........", "#..#........", "####........"]]
    scenario = build(rows, {"units": {"man": 2}}, grid=grid)
    assert min(x for x, _ in starts(scenario, (0, 1))) == 4
    assert scenario.warnings == ()


@pytest.mark.parametrize("barrier, why", [("#", "walled off"), ("~", '"man" cannot cross')])
def test_a_barrier_across_the_map_keeps_the_sides_apart_with_a_warning(barrier, why):
    scenario = build([f"...{barrier}........"] * 4, {"units": {"man": 1}})
    assert max(x for x, _ in starts(scenario)) == 2
    assert [warning.split(":")[0] for warning in scenario.warnings] == ["teams.red.units.man", "teams.blue.units.man"]
    assert why in scenario.warnings[0]


@pytest.mark.parametrize(
    "rows, red, is_warned",
    [
        (CELL, {"units": {"man": 1}}, True),
        (CELL, {"units": {"bird": 1}}, True),
        (CELL, {"units": {"post": 1}}, True),
        (CELL, {"waves": [{"round": 2, "units": {"man": 1}}]}, True),
        (CELL, {"units": {"man": [[1, 1]]}}, False),
        (ISLAND, {"units": {"man": 1}}, True),
        (ISLAND, {"units": {"bird": 1}}, False),
        (ISLAND, {"units": {"post": 1}}, False),
        (ISLAND, {"units": {"man": 1}, "stance": "hold"}, False),
        (ISLAND, {"units": {"man": 1}, "goal": {"reach": [2, 1, 1, 1]}}, False),
    ],
)
def test_a_zone_with_no_way_to_the_fight_is_used_with_a_warning(rows, red, is_warned):
    scenario = build(rows, red | {"deploy": [1, 1, 1, 1]}, {"units": {"man": [[11, 0]]}})
    assert ["leads to the fight" in warning for warning in scenario.warnings] == [True] * is_warned
    assert starts(scenario, seeds=3) == ({None} if "waves" in red else {(1, 1)})


def test_spawning_fills_all_but_the_pocket():
    battle = Battle(build(CELL, {"deploy": [0, 0, 3, 4]}), 1)
    with warnings.catch_warnings(action="error"):
        assert (1, 1) not in {battle.spawn("man", "red").cell for _ in range(38)}
    with pytest.raises(AffrayError, match="no room on the map"):
        battle.spawn("man", "red")
    with pytest.raises(AffrayError, match="no water on the map"):
        battle.spawn("eel", "red")


def test_spawning_follows_the_enemy_and_the_terrain():
    battle = Battle(build(["............"] * 4, {"deploy": [0, 0, 1, 4]}, {"units": {"man": [[11, 0]]}}), 1)
    battle.set_terrain([(x, 1) for x in range(12)], "wall")
    assert battle.spawn("man", "red").cell == (0, 0)
    battle.spawn("man", "blue", (11, 3))
    battle.remove(0)
    assert {battle.spawn("man", "red").cell for _ in range(2)} == {(0, 2), (0, 3)}


def test_spawning_into_a_pocket_warns_and_as_an_error_changes_nothing():
    battle = Battle(build(CELL, {"deploy": [1, 1, 1, 1]}), 1)
    before = battle.digest
    with warnings.catch_warnings(action="error"), pytest.raises(UserWarning):
        battle.spawn("man", "red")
    assert battle.digest == before
    with pytest.warns(UserWarning, match="leads to the fight") as caught:
        assert battle.spawn("man", "red").cell == (1, 1)
    assert caught[0].filename == __file__


@GRIDS
def test_what_is_remembered_of_a_full_zone_changes_no_place(grid, monkeypatch):
    def places():
        rng, cells = random.Random(1), []
        battle = Battle(build([row + "." * 12 for row in CELL] * 5, {"deploy": [0, 0, 4, 4]}, grid=grid), 1)
        for number in range(150):
            newcomer = battle.spawn(rng.choice(["man", "man", "bird", "ox"]), "red")
            cells.append(newcomer.cell)
            if number % 20 == 19:
                battle.remove(newcomer.id - 15)
        return cells

    quick = places()
    monkeypatch.setenv("AFFRAY_NO_SHORTCUTS", "1")
    assert places() == quick


def test_a_large_zone_is_filled_one_by_one_before_any_spill():
    battle = Battle(build(["." * 80] * 70, {"deploy": [0, 0, 70, 70]}, {"units": {"man": [[79, 0]]}}), 1)
    assert max(battle.spawn("man", "red").cell[0] for _ in range(4900)) == 69
    assert battle.spawn("man", "red").cell[0] == 70


@pytest.mark.parametrize("seed", range(30))
def test_on_random_maps_a_walker_can_walk_to_the_enemy_unless_there_is_a_warning(seed):
    rng = random.Random(seed)
    rows = ["".join(rng.choices(".#", [2, 1], k=11)) + "." for _ in range(9)]
    scenario = build(rows, {"units": {"man": 1}, "deploy": [0, 0, 4, 9]}, {"units": {"man": [[11, 4]]}})
    reached, edge = set(), {(11, 4)}
    while edge:  # No diagonal step cuts a wall's corner, so straight steps reach as far.
        reached |= edge
        around = {(x + dx, y + dy) for x, y in edge for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))}
        edge = {(x, y) for x, y in around if 0 <= x < 12 and 0 <= y < 9 and rows[y][x] == "."} - reached
    has_way = any(x < 4 for x, _ in reached)
    assert (starts(scenario, seeds=30) <= reached, scenario.warnings == ()) == (has_way, has_way)


@pytest.mark.parametrize(
    "rows, sea, message",
    [
        (CELL, {"units": {"whale": 1}}, r'units\.whale: "whale" can only swim, and there is no water on the'),
        (CELL, {"units": {"man": 9, "eel": 1}}, r"units\.eel: .* no water"),
        (ISLAND, {"units": {"eel": 1}, "deploy": [6, 0, 2, 2]}, r"units\.eel: .* no water in the zone"),
        (CELL, {"waves": [{"round": 2, "units": {"eel": 1}}]}, r"waves\[0\]\.units\.eel: .* no water"),
        (ISLAND, {"units": {"whale": 1}}, r"units\.whale: .* 9 cells of water"),
        (ISLAND, {"units": {"eel": 11}}, r"units\.eel: .* it has 10 of water"),
        (CELL, {"units": {"man": 99}}, r"units\.man: more units than fit"),
    ],
)
def test_the_team_that_does_not_fit_is_the_one_blamed(rows, sea, message):
    with pytest.raises(ScenarioError, match=rf"^teams\.red\.{message}") as caught:
        build(rows, sea)
    assert len(caught.value.problems) == 1


def test_a_scenario_is_laid_out_once():
    scenario = build(CELL, {"units": {"man": 1}})
    assert Battle(scenario, 1)._compiled.terrain is layout_of(resolve(scenario)).site.terrain
