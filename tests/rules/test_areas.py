"""Splash weapons, grenades and aerosols."""

import pytest

from affray import Action, events

FLASK = {"weapons": ["club", "fire_flask"]}  # 1d8, and 2 splash; increments of 10 ft.
BOMB = {"bomb": {"damage": "1d6", "range": 30, "area": {"type": "grenade", "size": 5}}}
BOMBER = {"weapons": ["club", "bomb"]}


def spray(**area):
    return {"spray": {"damage": "1d6", "area": {"type": "aerosol", **area}}}


def landing(log):
    return log.only(events.AreaCovered).origin


def test_a_direct_hit_is_a_ranged_touch_and_splashes_the_others(fight):
    hero, foe, ally, other = fight({**FLASK, "strength": 3, "dexterity": 1}, {"armor": 8}, picture="HAF.O")
    log = hero.attack(foe, "fire_flask", rolls=[9, 5])
    assert (log.modifiers, log.roll.against) == ({"dexterity": 1}, 10)
    assert [each.lost for each in (hero, ally, foe, other)] == [0, 2, 5, 0]
    assert hero.cannot_attack(foe, "fire_flask") == "not_loaded"


def test_the_splash_has_its_listed_radius(fight):
    wide = {"fire_flask": {"extends": "fire_flask", "area": {"size": 10}}}
    hero, foe, other = fight(FLASK, picture="H..F.O", weapons=wide)
    hero.attack(foe, "fire_flask", rolls=[15, 5])
    assert (hero.lost, other.lost) == (0, 2)


def test_a_splash_weapon_is_a_simple_thrown_weapon(fight):
    exotic = {"fire_flask": {"extends": "fire_flask", "category": "exotic"}}
    hero, foe, other = fight({**FLASK, "weapon_proficiencies": ["simple"]}, picture="H.........FO", weapons=exotic)
    assert hero.cannot_attack(other, "fire_flask") == "too_far"
    assert hero.attack(foe, "fire_flask", rolls=[19, 1]).modifiers == {"range": -8}


@pytest.mark.parametrize(
    ("thrower", "direct"),
    [
        ({"bonus_damage": [{"damage": 3, "type": "acid", "precision": True}]}, 5),
        ({"bonus_damage": 3}, 5),
        ({"conditions": ["inspired"]}, 5),
        ({"bonus_damage": [{"damage": 3, "type": "acid"}]}, 8),
    ],
)
def test_splash_takes_no_precision_added_weapon_damage_or_critical_hit(fight, thrower, direct):
    setting = {"rules": {"critical_hits": True}, "conditions": {"inspired": {"bonus_damage": 3}}}
    hero, foe, other = fight({**FLASK, **thrower}, picture="H.FO", **setting)
    hero.attack(foe, "fire_flask", rolls=[20, 5])
    assert (foe.lost, other.lost) == (direct, 2)


def test_a_cell_has_ac_5_and_is_never_a_direct_hit(fight):
    hero, foe, other = fight(FLASK, picture="H.FO")
    assert hero.attack(foe.cell, "fire_flask", rolls=[5]).roll.against == 5
    assert (foe.lost, other.lost) == (2, 2)


def test_an_intersection_splashes_the_cells_that_meet_there(fight, grid):
    hero, foe = fight(FLASK, feet=10)
    cells = hero.attack(foe.cell, "fire_flask", facing=0, rolls=[5]).only(events.AreaCovered).cells
    assert set(cells) == {(6, 4), (7, 4), (6, 5)} | ({(7, 5)} if grid == "square" else set())
    assert foe.lost == 2


@pytest.mark.parametrize(
    ("face", "cell"), list(enumerate([(5, 4), (5, 3), (6, 3), (7, 3), (7, 4), (7, 5), (6, 5), (5, 5)], 1))
)
def test_a_miss_scatters_by_a_d8_clockwise_from_the_thrower(on_squares, face, cell):
    hero, foe = on_squares(FLASK, feet=10)
    assert landing(hero.attack(foe, "fire_flask", rolls=[2, face])) == cell
    assert foe.lost == 2


@pytest.mark.parametrize(("face", "cell"), list(enumerate([(5, 4), (5, 3), (6, 3), (7, 4), (6, 5), (5, 5)], 1)))
def test_on_hexes_it_is_a_d6(on_hexes, face, cell):
    hero, foe = on_hexes(FLASK, feet=10)
    log = hero.attack(foe, "fire_flask", rolls=[2, face])
    assert (landing(log), log.only(events.Scattered).dice) == (cell, ((6, face),))


def test_a_miss_that_lands_on_another_is_only_splash_and_can_reach_the_thrower(fight):
    hero, foe, other = fight(FLASK, picture="HOF")
    hero.attack(foe, "fire_flask", rolls=[2, 1])
    assert [each.lost for each in (hero, other, foe)] == [2, 2, 2]


@pytest.mark.parametrize("picture", ["H.F#", "H.F"])
def test_scatter_into_a_wall_or_off_the_map_stays_on_the_target(fight, grid, picture):
    hero, foe = fight(FLASK, picture=picture)
    assert landing(hero.attack(foe, "fire_flask", rolls=[2, 5 if grid == "square" else 4])) == foe.cell


def test_the_thrower_picks_a_large_targets_cell_and_a_miss_inside_it_is_splash(fight):
    hero, foe = fight(FLASK, {"size": "large"}, feet=10)
    log = hero.do(Action("attack", foe.id, (7, 4), "fire_flask"), rolls=[2, 1])
    assert (landing(log), foe.lost) == ((6, 4), 2)


def test_a_grenade_rolls_d1000_and_50_for_each_point_against_542(fight):
    thrower = {**BOMBER, "proficiency": 3, "dexterity": 1, "strength": 5}
    hero, foe, ally, other = fight(thrower, {"reflex": 20}, picture="H......AF.O", weapons=BOMB)
    log = hero.attack(foe.cell, "bomb", rolls=[442, 4])
    assert (log.roll.dice, log.roll.total, log.roll.against, landing(log)) == (((1000, 442),), 542, 542, foe.cell)
    assert [each.lost for each in (ally, foe, other)] == [4, 4, 0]
    assert sum(foe.pools.values()) == 100


def test_a_thrown_grenade_is_a_fling_and_a_launched_one_a_shot(fight):
    hero, _ = fight({"weapons": ["grenade_launcher", "grenade"], "dexterity": 2}, feet=200)
    assert [hero.cannot_attack(hero.east(cells), "grenade") for cells in (1, 31)] == ["too_close", "too_far"]
    assert hero.attack(hero.east(31), "grenade_launcher", rolls=[642]).roll.total == 642 + 50 * (2 - 4)


@pytest.mark.parametrize(
    ("total", "sides", "x"),
    [
        (541, 3, 12),
        (500, 3, 12),
        (499, 3, 13),
        (350, 3, 13),
        (349, 4, 14),
        (100, 4, 14),
        (99, 6, 10),
        (10, 6, 10),
        (9, 4, 8),
    ],
)
def test_a_missed_grenade_scatters_by_its_total(fight, grid, total, sides, x):
    hero, _ = fight(BOMBER, feet=80, weapons=BOMB)
    scattered = hero.attack((10, 4), "bomb", rolls=[total, 1, sides]).only(events.Scattered)
    assert (scattered.cell, [die.sides for die in scattered.dice]) == ((x, 4), [8 if grid == "square" else 6, sides])


def test_a_grenade_stops_short_of_a_wall(fight):
    hero, _ = fight(BOMBER, picture="H....#...F", weapons=BOMB)
    assert landing(hero.attack((3, 0), "bomb", rolls=[200, 1, 4])) == (4, 0)


@pytest.mark.parametrize(("picture", "damage"), [("H...F#O", 0), ("H...F=O", 0), ("H...F%O", 8)])
def test_an_area_spreads_by_line_of_effect(fight, picture, damage):
    hero, foe, other = fight({"weapons": ["grenade"]}, picture=picture)
    hero.attack(foe.cell, "grenade", rolls=[900, 2, 2, 2, 2])
    assert (foe.lost, other.lost) == (8, damage)


def test_an_area_catches_a_large_creature_once(fight):
    hero, foe = fight(BOMBER, {"size": "huge"}, feet=25, weapons=BOMB)
    assert hero.attack(foe.cell, "bomb", rolls=[900, 5]).damage == [5]


def test_an_area_aimed_at_a_half_hidden_giant_goes_for_a_cell_in_sight(on_squares):
    hero, foe = on_squares(BOMBER, {"size": "huge"}, picture="H..#F..\n...#...\n.......", weapons=BOMB)
    assert hero.cannot_attack(foe.cell, "bomb") == "no_line"
    assert (landing(hero.attack(foe, "bomb", rolls=[900, 5])), foe.lost) == ((4, 2), 5)


def test_a_grenade_sets_its_own_effect(fight):
    hero, foe, other = fight({"weapons": ["stun_grenade"]}, picture="H....FO")
    hero.attack(foe.cell, "stun_grenade", rolls=[900, 14, 15])
    assert (foe.has, other.has, foe.lost) == ({"dazed"}, set(), 0)


def test_an_area_can_allow_a_save(fight):
    hero, foe, other = fight({"weapons": ["spray"]}, picture="HFO", weapons=spray(size=10, save="reflex", dc=12))
    hero.attack(foe.cell, "spray", rolls=[5, 12, 2])
    assert (foe.lost, other.lost) == (2, 10)


def test_an_aerosol_needs_no_roll_and_spares_only_its_user(fight):
    hero, foe, ally, other = fight({"weapons": ["spray"]}, picture="HAF.O", weapons=spray(shape="stream", size=15))
    assert hero.attack(foe.cell, "spray", rolls=[4]).rolls == []
    assert [each.lost for each in (hero, ally, foe, other)] == [0, 4, 4, 0]


@pytest.mark.parametrize(
    ("area", "offsets"),
    [
        ({"shape": "stream", "size": 15}, {(1, 0), (2, 0), (3, 0)}),
        ({"shape": "cone", "size": 15}, {(1, 0), *((x, y) for x in (2, 3) for y in (-1, 0, 1))}),
        ({"shape": "blob", "size": 5}, {(x, y) for x in (1, 2, 3) for y in (-1, 0, 1)}),
        ({"mask": "..#\n@#.\n..#"}, {(1, 0), (2, -1), (2, 1)}),
    ],
)
def test_an_aerosols_shape_turns_with_its_aim(on_squares, area, offsets):
    hero, _ = on_squares({"weapons": ["spray"]}, feet=50, weapons=spray(**area))
    south = hero.battle.area(hero, Action.attack((4, 5), "spray")).cells
    east = hero.attack((5, 4), "spray").only(events.AreaCovered).cells
    assert set(east) == {(4 + x, 4 + y) for x, y in offsets}
    assert set(south) == {(4 - y, 4 + x) for x, y in offsets}


@pytest.mark.parametrize(("rolls", "damage"), [([442, 3], 3), ([300, 1, 3], 0)])
def test_a_targeted_aerosol_is_shot_at_a_cell(fight, rolls, damage):
    gas = {"spray": {**spray(targeted=True)["spray"], "range": 30}}
    hero, foe = fight({"weapons": ["spray"], "dexterity": 2}, feet=30, weapons=gas)
    assert (hero.attack(foe.cell, "spray", rolls=rolls).roll.against, foe.lost) == (542, damage)


def test_an_innate_area_is_not_used_up(fight):
    breath = {"spray": {**spray()["spray"], "traits": ["natural"]}}
    hero, foe = fight({"weapons": ["club", "spray"]}, weapons=breath)
    assert [hero.attack(foe.cell, "spray", rolls=[2]).damage for _ in range(3)] == [[2]] * 3


def test_a_grenade_that_fells_the_last_two_is_a_draw(fight):
    hero, foe = fight({"weapons": ["grenade"], "hp": 4}, {"hp": 4}, feet=10)
    hero.attack(foe.cell, "grenade", rolls=[900, 1, 1, 1, 1])
    assert (hero.battle.result.winner, hero.battle.result.reason) == (None, "nobody_standing")
