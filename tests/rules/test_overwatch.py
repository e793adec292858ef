import pytest

from affray import Action

SENTRY = {"weapons": ["gun"], "techniques": ["overwatch"], "reaction_points": 4}
GUN = {"kind": "shoot", "damage": 3, "range": 20, "max_range": 20}


@pytest.fixture
def watch(fight):
    def begin(picture, hero=None, sentry=(), gun=(), **setting):
        return fight(hero, SENTRY | dict(sentry), picture=picture, weapons={"gun": GUN | dict(gun)}, **setting)

    return begin


def fire(foe, hero, *rolls):
    return foe.attack(hero, technique="overwatch", rolls=rolls)


def test_it_fires_once_in_a_move_at_the_first_cell_in_range(watch):
    hero, foe = watch("H.......F")
    hero.move(6)
    assert (hero.cell, foe.offered) == ((4, 0), {"overwatch"})
    assert fire(foe, hero, 15).damage == [3]
    assert (hero.cell, foe.reaction_points, foe.offered) == ((6, 0), 2, set())


@pytest.mark.parametrize(("picture", "sentry", "x"), [("H....%..F", {}, 5), ("H.......F", {"sight": 10}, 6)])
def test_the_mover_must_be_in_sight(watch, picture, sentry, x):
    hero, foe = watch(picture, sentry=sentry)
    hero.move(6)
    assert (hero.cell, foe.offered) == ((x, 0), {"overwatch"})


def test_the_starting_cell_counts(watch):
    hero, foe = watch("..H...F")
    hero.move(-2)
    assert (hero.cell, foe.offered) == ((2, 0), {"overwatch"})


def test_one_that_declines_is_not_asked_again_in_that_move(watch):
    hero, foe = watch("H.......F")
    hero.move(6)
    foe.decline()
    assert (hero.cell, foe.offered, foe.reaction_points) == ((6, 0), set(), 4)


def test_each_move_action_draws_fire_while_the_rp_last(watch):
    hero, foe = watch("H...F")
    for cells in (1, -1):
        hero.move(cells)
        fire(foe, hero, 1)
    hero.move(1)
    assert (hero.cell, foe.offered) == ((1, 0), set())


def test_a_step_draws_none(watch):
    hero, foe = watch("H...F")
    hero.do(Action.step((1, 0)))
    assert (hero.cell, foe.offered) == ((1, 0), set())


def test_it_is_one_roll_even_of_a_burst_weapon_and_needs_a_round(watch):
    hero, foe = watch("H...F", gun={"fire": "sotto-3", "capacity": 3})
    hero.move(1)
    assert len(fire(foe, hero, 1).rolls) == 1
    hero, foe = watch("H...F", gun={"capacity": 1})
    hero.move(1)
    fire(foe, hero, 1)
    hero.move(1)
    assert (foe.weapon("gun").loaded, foe.offered) == (0, set())


def test_a_mover_that_falls_stops_where_it_was_shot(watch):
    hero, foe, _ = watch("AH.......F", {"hp": 3})
    hero.move(6)
    fire(foe, hero, 15)
    assert (hero.status, hero.cell) == ("dead", (5, 0))


def test_the_mover_has_the_cover_of_that_cell(watch):
    hero, foe = watch("H..o..F")
    hero.move(4)
    assert fire(foe, hero, 11).roll.against == 12


@pytest.mark.parametrize(("hero", "sentry"), [({"conditions": ["veiled"]}, {}), ({}, {"conditions": ["dazed"]})])
def test_the_unseen_draw_none_and_the_dazed_give_none(watch, hero, sentry):
    hero, foe = watch("H...F", hero, sentry, conditions={"veiled": {"unseen": True}})
    hero.move(2)
    assert (hero.cell, foe.offered) == ((2, 0), set())
