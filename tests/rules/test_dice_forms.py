"""Rerolls, explosions and arithmetic, wherever a battle rolls dice."""

import pytest

import affray
from affray import events
from affray.events._prose import describe


def armed(fight, damage, **setting):
    return fight({"weapons": ["odd"]}, weapons={"odd": {"damage": damage}}, **setting)


@pytest.mark.parametrize(
    ("damage", "faces", "total"),
    [
        ("2*(1d8+3)", [5], 16),
        ("2d6!", [6, 6, 1, 2], 15),
        ("1d2!", [2] * 21, 42),
        ("2d6r1", [1, 1, 4, 3], 7),
        ("2d6ro<3", [2, 1, 5], 6),
        ("4d10dh1dl1", [9, 2, 10, 4], 13),
        ("2d4!!kh1", [4, 1, 3], 5),
        ("max(d4, d6)+d8/2", [4, 2, 7], 7),
        ("2dF+3", [1, 2], 2),
        ("(d4-9)*2", [1], 0),
    ],
)
def test_damage_is_what_the_faces_come_to(fight, damage, faces, total):
    hero, foe = armed(fight, damage)
    hit = hero.attack(foe, rolls=[19, *faces]).only(events.Damaged)
    assert (hit.amount, [die.face for die in hit.dice], hit.modifiers) == (total, faces, ())


def test_the_narration_shows_the_formula_and_every_face(fight):
    hero, foe = armed(fight, "2 * (d8! + 3)")
    hit = hero.attack(foe, rolls=[19, 8, 2]).only(events.Damaged)
    assert "(2*(1d8!+3) rolled 8 and 2)" in describe(hit, str)


def test_a_critical_hit_doubles_the_result(fight):
    hero, foe = armed(fight, "2*(1d8+3)", rules={"critical_hits": True})
    assert hero.attack(foe, rolls=[20, 5]).damage == [32]


def test_a_script_that_ends_in_a_reroll_is_found_short(on_squares):
    hero, foe = armed(on_squares, "1d6r1")
    with pytest.raises(AssertionError, match="3 dice were rolled"):
        hero.attack(foe, rolls=[19, 1])


def test_rolled_hit_points_and_damage_are_the_same_with_a_log_as_without():
    scenario = affray.Scenario(
        creatures={"brute": {"hp": "4d6d1*2", "weapons": ["odd"]}},
        weapons={"odd": {"damage": "d6r<3+d4ro1!"}},
        teams={"red": {"units": {"brute": 20}}, "blue": {"units": {"brute": 20}}},
    )
    watched, unwatched = (affray.Battle(scenario, seed=1, events=logged) for logged in (True, False))
    assert {each.max_hp for each in watched.creatures()} <= set(range(6, 37, 2))
    watched.run()
    unwatched.run()
    assert watched.digest == unwatched.digest
