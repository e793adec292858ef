import pytest

from affray import Action, events

BOMB = {"damage": 1, "range": 100, "area": {"type": "grenade", "size": 5}}


def embers(*xs, y=0, **keys):
    return {"embers": {"cells": [[x, y] for x in xs], "effects": [{"damage": "1d6", "damage_type": "fire"}], **keys}}


def burning(fighter):
    return sorted(x for (x, _), names in fighter.battle.hazards().items() if "embers" in names)


def test_it_meets_a_creature_at_the_step_that_enters_it(fight):
    hero, _, _ = fight({"hp": 4}, picture="AH.....F", hazards=embers(3))
    log = hero.do(Action.move((6, 0)), rolls=[4])
    assert (log.only(events.HazardMet), log.only(events.Fell).cell) == (events.HazardMet(hero.id, "embers"), (3, 0))
    assert log.only(events.Damaged).source is None


def test_it_does_so_at_most_once_a_turn_and_again_as_a_turn_starts_in_it(fight):
    hero, foe = fight(picture="H......F", hazards=embers(1, 2, 4))
    assert hero.do(Action.move((4, 0)), rolls=[2]).damage == [2]
    hero.end_turn()
    assert foe.end_turn(rolls=[3]).damage == [3]
    assert hero.move(-3).damage == []


def test_each_of_two_in_a_cell_has_its_effects(fight):
    hazards = embers(1) | {"oil": {"cells": [[1, 0]], "effects": [{"condition": "prone", "save": "reflex", "dc": 10}]}}
    hero, _ = fight(picture="H....F", hazards=hazards)
    assert hero.battle.hazards() == {(1, 0): ("embers", "oil")}
    assert hero.do(Action.move((3, 0)), rolls=[2, 5]).damage == [2]
    assert (hero.has, hero.cell) == ({"prone"}, (1, 0))


def test_a_step_meets_it_too(fight):
    hero, _ = fight(picture="H..F", hazards=embers(1))
    assert hero.do(Action.step((1, 0)), rolls=[6]).damage == [6]


def test_a_creature_that_is_pushed_into_it_meets_it(fight):
    ram = {"ram": {"damage": 1, "on_hit": [{"push": 10}]}}
    hero, foe = fight({"weapons": ["ram"]}, picture="HF....", hazards=embers(3), weapons=ram)
    assert hero.attack(foe, rolls=[15, 4]).damage == [1, 4]
    assert foe.cell == (3, 0)


def test_a_large_creature_meets_it_with_any_cell(fight):
    hero, _ = fight({"size": "large"}, picture="H......F\n........", hazards=embers(3, y=1))
    assert hero.do(Action.move((4, 0)), rolls=[5]).damage == [5]


@pytest.mark.parametrize("spares", [False, True])
def test_it_may_spare_fliers(fight, spares):
    hero, _ = fight({"fly": 40}, picture="H...F", hazards=embers(1, spares_fliers=spares))
    assert hero.do(Action.move((2, 0)), rolls=[] if spares else [2]).damage == ([] if spares else [2])


def test_resistance_counts(fight):
    hero, _ = fight({"resist": {"fire": 2}}, picture="H...F", hazards=embers(1))
    assert hero.do(Action.move((2, 0)), rolls=[5]).damage == [3]


def test_a_move_prefers_a_harmless_path_among_the_cheapest(on_squares):
    for safe in range(3):
        hazards = {"embers": embers()["embers"] | {"cells": [[2, y] for y in range(3) if y != safe]}}
        hero, _ = on_squares(picture=".......\nH.....F\n.......", hazards=hazards)
        assert (2, safe) in hero.move(4).only(events.Moved).path


def test_an_approach_goes_round_harm_where_a_move_goes_through(on_hexes):
    hero, _ = on_hexes(picture="H......F\n........", hazards=embers(2))
    assert (2, 0) in hero.battle.path(hero, (4, 0))
    hero.do(Action.approach((4, 0)))
    assert (hero.cell, hero.lost) == ((4, 0), 0)


def test_its_terrain_is_added_to_the_land_while_it_lasts(fight):
    def lay(terrain, picture):
        hazards = {"it": {"terrain": terrain}}
        bomb = {"bomb": BOMB | {"on_hit": [{"hazard": "it", "rounds": 1}]}}
        hero, foe = fight({"weapons": ["rifle", "bomb"]}, picture=picture, hazards=hazards, weapons=bomb)
        hero.attack((3, 0), "bomb", rolls=[1000])
        return hero.battle, hero, foe

    battle, hero, foe = lay("smoke", "H.:..F")
    assert (battle.sees(hero, foe), battle.reachable(hero)[2, 0]) == (False, 15)
    hero.end_turn(), foe.end_turn()
    assert (battle.sees(hero, foe), battle.terrain().tolist()) == (True, [[0, 0, 2, 0, 0, 0]])
    battle, hero, foe = lay("difficult", "H....F")
    assert battle.reachable(hero) == {(1, 0): 5, (2, 0): 15, (3, 0): 25}
    battle, hero, foe = lay("cover", "H....F")
    assert battle.odds(hero, Action.attack(foe, "rifle")).ac == 12


@pytest.mark.parametrize(("terms", "cells"), [({}, [4]), ({"within": 10}, [2, 3, 4, 5])])
def test_an_effect_leaves_one_under_or_round_its_target_as_far_as_a_wall(fight, terms, cells):
    torch = {"torch": {"kind": "shoot", "damage": 1, "on_hit": [{"hazard": "embers", **terms}]}}
    hero, foe = fight({"weapons": ["torch"]}, picture="H...F.#.", hazards=embers(), weapons=torch)
    laid = hero.attack(foe, rolls=[15]).only(events.HazardLaid)
    assert (sorted(x for x, _ in laid.cells), laid.source, burning(hero), foe.lost) == (cells, hero.id, cells, 1)


@pytest.mark.parametrize(("terms", "cells"), [({}, [3, 4, 5]), ({"within": 10}, [2, 3, 4, 5, 6])])
def test_an_area_leaves_one_though_it_catches_nobody(fight, terms, cells):
    bomb = {"bomb": BOMB | {"on_hit": [{"hazard": "embers", **terms}]}}
    hero, _ = fight({"weapons": ["bomb"]}, picture="H.......F", hazards=embers(), weapons=bomb)
    hero.attack((4, 0), rolls=[1000])
    assert burning(hero) == cells


def test_it_ends_at_the_same_point_of_a_later_round_and_a_lasting_one_stays(fight):
    bomb = {"bomb": BOMB | {"on_hit": [{"hazard": "embers", "rounds": 2}]}}
    hero, foe = fight(foe={"weapons": ["bomb"]}, picture="H.......F", hazards=embers(3), weapons=bomb)
    hero.end_turn()
    foe.attack((4, 0), rolls=[1000])
    for fighter in (foe, hero, foe):
        fighter.end_turn()
        assert burning(hero) == [3, 4, 5]
    assert hero.end_turn().only(events.HazardEnded) == events.HazardEnded("embers", ((4, 0), (5, 0)))
    assert burning(hero) == [3]


@pytest.mark.parametrize(
    ("land", "added", "shown"), [("%", "cover", "%"), (":", "smoke", "%"), ("o", "difficult", "o")]
)
def test_of_two_terrains_in_a_cell_the_map_shows_smoke_first_and_then_cover(fight, land, added, shown):
    hero, _ = fight(picture=f"H.{land}.F", hazards={"it": {"cells": [[2, 0]], "terrain": added}})
    assert hero.battle.scene().terrain == [f"..{shown}.."]
