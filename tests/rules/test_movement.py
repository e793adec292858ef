import random
from collections import Counter

import pytest

from affray import Action, Battle, Scenario, events

SIZES = ("fine", "medium", "large", "huge", "gargantuan", "colossal")


def test_neighbours_are_5_ft_away_diagonals_too(fight, grid):
    hero, _ = fight({"speed": 5}, feet=50)
    assert list(hero.battle.reachable(hero).values()) == [5] * (8 if grid == "square" else 6)


def test_footprints(fight, grid):
    cells = [len(fight({"size": size}, feet=50)[0].cells) for size in SIZES]
    assert cells == ([1, 1, 4, 9, 16, 36] if grid == "square" else [1, 1, 3, 7, 12, 19])


def test_distance_is_between_the_nearest_cells(fight):
    hero, foe = fight({"size": "large"}, feet=20)
    assert hero.battle.distance(hero, foe) == 15


def test_movement_costs_no_ap_and_can_be_split(fight):
    hero, foe = fight(feet=15)
    hero.move(2)
    hero.attack(foe, rolls=[1])
    assert hero.refusal(Action.move(hero.east(-5))) == "too_far"
    hero.move(-4)
    assert (hero.movement, hero.action_points, hero.battle.actions) == (0, 2, 3)


def test_a_dash_gives_the_speed_again_for_this_turn(fight):
    hero, foe = fight(feet=80)
    hero.do(Action.dash())
    hero.move(11)
    assert (hero.movement, hero.action_points) == (5, 2)
    hero.end_turn()
    foe.end_turn()
    assert hero.movement == 30


def test_a_step_is_one_cell_for_1_ap_and_no_movement(fight):
    hero, _ = fight(picture="H:..F")
    assert hero.refusal(Action.step(hero.east(2))) == "too_far"
    hero.do(Action.step(hero.east(1)))
    assert (hero.cell, hero.movement, hero.action_points) == ((1, 0), 30, 2)


def test_a_change_of_speed_counts_at_once(fight):
    hero, _ = fight(feet=80)
    hero.move(2)
    hero.suffer("slowed")
    assert hero.movement == 5


@pytest.mark.parametrize(
    ("between", "walker", "swimmer", "flier"),
    [
        (".", 10, 10, 10),
        ("%", 10, 10, 10),
        ("A", 10, 10, 10),
        (":", 15, 15, 10),
        ("~", None, 10, 10),
        ("#", None, None, None),
        ("=", None, None, None),
        ("O", None, None, None),
    ],
)
def test_the_cost_of_crossing(fight, between, walker, swimmer, flier):
    movers = [fight(speeds, picture=f"H{between}..F")[0] for speeds in ({}, {"swim": 30}, {"fly": 30})]
    assert [hero.battle.reachable(hero).get((2, 0)) for hero in movers] == [walker, swimmer, flier]


def test_nobody_stops_on_an_ally(fight):
    hero, _, ally = fight(picture="HA..F")
    assert {hero.refusal(Action.move(ally.cell)), hero.refusal(Action.step(ally.cell))} == {"no_room"}


def test_an_object_bars_the_way(fight):
    hero, _ = fight(picture="H...F", objects={"door": [[1, 0]]})
    assert hero.battle.reachable(hero) == {}


def test_no_step_cuts_a_walls_corner(on_squares):
    hero, _ = on_squares(picture="H#.\n..F")
    assert (hero.refusal(Action.step((1, 1))), hero.battle.reachable(hero)[1, 1]) == ("no_path", 10)


def test_a_large_creature_does_not_fit_through_a_door(fight):
    hero, _ = fight({"size": "large"}, picture="H..#...\n.......\n...#..F")
    assert max(x for x, _ in hero.battle.reachable(hero)) <= 2


def test_a_fish_stays_in_the_water(fight):
    hero, _ = fight({"speed": 0, "swim": 30, "at": (0, 0)}, picture="~~~.~F")
    assert set(hero.battle.reachable(hero)) == {(1, 0), (2, 0)}


def test_equal_ways_round_a_wall_are_taken_equally(grid):
    scenario = Scenario.from_dict(
        {
            "rules": {"grid": grid},
            "map": {"rows": ".....\n.....\n..#..\n.....\n....."},
            "teams": {
                "red": {"ai": "brute", "units": {"bandit": [[0, 2]]}},
                "blue": {"ai": "brute", "stance": "hold", "units": {"zombie": [[4, 2]]}},
            },
        }
    )
    sides = Counter()
    for seed in range(400):
        battle = Battle(scenario, seed, events=True)
        while battle.creature(0).cell == (0, 2):
            battle.tick()
        [path] = [event.path for event in battle.drain() if hasattr(event, "path")]
        sides[next(y < 2 for _, y in path if y != 2)] += 1
    assert sides[True] == pytest.approx(200, abs=40)


@pytest.mark.parametrize("seed", range(12))
def test_whether_an_approach_is_legal_does_not_depend_on_the_dice(grid, seed):
    rng, asked = random.Random(seed), 0
    for _ in range(8):
        rows = ["".join(rng.choices(".:#", (5, 4, 1), k=7)) for _ in range(6)]
        cells = rng.sample([[x, y] for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "#"], 16)
        teams = {"red": {"units": {"slow": cells[:13]}}, "blue": {"units": {"slow": cells[13:]}}}
        slow = {"hp": 9, "speed": rng.choice([5, 10, 15]), "weapons": ["club"]}
        data = {"rules": {"grid": grid, "initiative": "side"}, "map": {"rows": "\n".join(rows)}, "teams": teams}
        battle = Battle(Scenario.from_dict(data | {"creatures": {"slow": slow}}), seed, humans=list(teams))
        turn = battle.advance()
        clones = [battle.clone(each) for each in range(8)]
        for mover in turn.creatures:
            for target in (None, *range(16)):
                assert len({clone.why_not(mover, Action.approach(target)) for clone in clones}) == 1
                asked += 1
    assert asked


def test_the_event_of_a_move_holds_its_cell(fight):
    hero, _ = fight(feet=30)
    action = Action.move(hero.east(2))
    assert hero.do(action).only(events.Acted).action == action
