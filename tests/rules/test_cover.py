"""Cover and flanking."""

import pytest

from affray import Action, events

BOW = {"weapons": ["bow"]}
ARMED = {"weapons": ["club"]}
COVER = {"cover": True}
FLANKING = {"flanking": True}
WEAPONS = {
    "bow": {"kind": "shoot", "damage": 3, "range": 100},
    "bomb": {"damage": 8, "range": 100, "area": {"type": "grenade", "size": 15, "save": "reflex", "dc": 12}},
    "fumes": {"damage": 8, "range": 100, "area": {"type": "grenade", "size": 15, "save": "fortitude", "dc": 12}},
}


def ac(hero, foe, **manner):
    return hero.battle.odds(hero, Action.attack(foe, **manner)).ac


@pytest.mark.parametrize(
    ("picture", "bonus"), [("H..oF", 2), ("H.o.F", 0), ("Ho..F", 0), ("H...Fo", 0), ("HoooF", 2), ("HoF", 2)]
)
def test_low_cover_counts_only_next_to_the_target_and_on_the_line(fight, picture, bonus):
    hero, foe = fight(BOW, picture=picture, weapons=WEAPONS)
    assert ac(hero, foe) == 10 + bonus
    log = hero.attack(foe, rolls=[11])
    assert (log.roll.against, dict(log.roll.ac_modifiers)) == (10 + bonus, {"cover": bonus} if bonus else {})
    assert log.damage == ([] if bonus else [3])


def test_low_cover_is_slow_and_blocks_no_line(fight):
    hero, foe = fight(picture="Hoo..F")
    assert hero.battle.reachable(hero) == {(1, 0): 10, (2, 0): 20, (3, 0): 25, (4, 0): 30}
    assert hero.battle.sees(hero, foe)


def test_a_neighbour_has_no_cover_but_a_pike_meets_it(fight):
    hero, foe = fight({"weapons": ["pike"]}, picture="HoF")
    assert ac(hero, foe) == 12
    hero.move(1)
    assert ac(hero, foe) == 10


@pytest.mark.parametrize(("kind", "bonus"), [("barrel", 2), ("barricade", 4), ("powder_keg", 0)])
@pytest.mark.parametrize("rules", [COVER, {}])
def test_an_object_gives_its_cover_under_the_rule_while_it_stands(fight, kind, bonus, rules):
    hero, foe = fight(BOW, picture="H....F", objects={kind: [[4, 0]]}, rules=rules, weapons=WEAPONS)
    assert ac(hero, foe) == 10 + bonus * bool(rules)
    hero.battle.remove(hero.battle.creature_at((4, 0)))
    assert ac(hero, foe) == 10


def test_the_best_cover_counts(fight):
    assert ac(*fight(BOW, picture="H..oF", objects={"barricade": [[3, 0]]}, weapons=WEAPONS)) == 14


def test_the_rule_can_be_refused_and_else_follows_the_terrain(fight):
    assert ac(*fight(BOW, picture="H..oF", rules={"cover": False}, weapons=WEAPONS)) == 10
    hero, foe = fight(BOW, picture="H...F", weapons=WEAPONS)
    hero.battle.set_terrain((3, 0), "o")
    assert ac(hero, foe) == 12


def test_a_large_creature_is_covered_on_the_line_to_its_nearest_cell(fight):
    for picture, expected in (("H..oF.\n......", 12), ("H...F.\n...o..", 10)):
        assert ac(*fight(BOW, {"size": "large"}, picture=picture, weapons=WEAPONS)) == expected


def test_of_two_equal_lines_the_shooter_takes_the_better(on_squares):
    for picture, expected in (("Ho.\n..F", 10), ("H..\n.oF", 10), ("Ho.\n.oF", 12)):
        assert ac(*on_squares(BOW, picture=picture, weapons=WEAPONS)) == expected


def test_a_corner_gives_cover_only_if_the_rules_say_how_much(on_squares):
    corner, beside_a_wall = "H...\n....\n...#\n...F", "....#\nH...F"
    assert ac(*on_squares(BOW, picture=corner, rules=COVER, weapons=WEAPONS)) == 10
    assert ac(*on_squares(BOW, picture=corner, rules={"corner_cover": 3}, weapons=WEAPONS)) == 13
    assert ac(*on_squares(BOW, picture=beside_a_wall, rules={"corner_cover": 3}, weapons=WEAPONS)) == 10


@pytest.mark.parametrize(("weapon", "aim", "bonus"), [("bomb", 4, 2), ("bomb", 8, 0), ("fumes", 4, 0)])
def test_cover_adds_to_a_reflex_save_against_an_area_from_its_side(fight, weapon, aim, bonus):
    hero, foe = fight({"weapons": [weapon]}, picture="H....oF...", weapons=WEAPONS)
    assert hero.attack((aim, 0), rolls=[1000, 10]).save.total == 10 + bonus
    assert foe.lost == (4 if bonus else 8)


def test_a_formula_can_ask_for_cover(fight):
    passives = {"sharpshooter": {"to_hit": "cover"}}
    hero, foe = fight(BOW | {"passives": ["sharpshooter"]}, picture="H..oF", weapons=WEAPONS, passives=passives)
    assert hero.attack(foe, rolls=[10]).damage == [3]


def test_odds_from_another_cell_and_out_of_turn_leave_the_battle_alone(fight):
    hero, foe = fight(BOW, BOW, picture="..Ho..oF...", weapons=WEAPONS)
    battle, before = hero.battle, hero.battle.digest
    assert [battle.odds(hero, Action.attack(foe), origin=(x, 0)).ac for x in (0, 10)] == [12, 10]
    assert [battle.odds(foe, Action.attack(hero), origin=(x, 0)).ac for x in (10, 0)] == [12, 10]
    assert battle.digest == before


def test_a_flanked_creature_is_off_guard_to_melee_attacks(fight):
    hero, foe, ally = fight(ally=ARMED, picture="HFA", rules=FLANKING)
    assert ac(hero, foe) == ac(ally, foe) == 8
    log = hero.attack(foe, rolls=[8, 3])
    assert (log.damage, dict(log.roll.ac_modifiers), foe.has) == ([3], {"flanking": -2}, set())


def test_flanking_is_off_unless_asked_for(fight):
    assert ac(*fight(ally=ARMED, picture="HFA")[:2]) == 10


@pytest.mark.parametrize(
    ("picture", "ally", "expected"), [("HF.A", ARMED, 10), ("HF.A", {"weapons": ["pike"]}, 8), ("HFA", BOW, 10)]
)
def test_both_must_threaten_it(fight, picture, ally, expected):
    assert ac(*fight(ally=ally, picture=picture, rules=FLANKING, weapons=WEAPONS)[:2]) == expected


def test_a_shot_gains_nothing_from_flanking(fight):
    hero, foe, _ = fight({"weapons": ["bow", "bite"]}, ally=ARMED, picture="HFA", rules=FLANKING, weapons=WEAPONS)
    assert (ac(hero, foe, weapon="bite"), ac(hero, foe, weapon="bow")) == (8, 10)


@pytest.mark.parametrize(("foe", "expected"), [({"conditions": ["off_guard"]}, 8), ({"immune": ["off_guard"]}, 10)])
def test_it_does_not_stack_with_off_guard_and_immunity_holds(fight, foe, expected):
    assert ac(*fight(foe=foe, ally=ARMED, picture="HFA", rules=FLANKING)[:2]) == expected


def flanking_cells(hero, foe, ally, cells):
    found = set()
    for cell in cells:
        if hero.battle.creature_at(cell) in (None, ally):
            hero.battle.place(ally, cell)
            found |= {cell} if ac(hero, foe) == 8 else set()
    return found


@pytest.mark.parametrize(
    ("picture", "size", "opposite"),
    [
        ("...A\nHF..\n....\n....", "medium", {(2, 1)}),
        ("H..A\n.F..\n....\n....", "medium", {(2, 2)}),
        ("...A\nHF..\n....\n....", "large", {(3, 1), (3, 2)}),
        ("H..A\n.F..\n....\n....", "large", {(3, 3)}),
    ],
)
def test_on_squares_the_line_crosses_opposite_edges_or_corners(on_squares, picture, size, opposite):
    fighters = on_squares(foe={"size": size}, ally=ARMED, picture=picture, rules=FLANKING)
    assert flanking_cells(*fighters, [(x, y) for x in range(4) for y in range(4)]) == opposite


@pytest.mark.parametrize(("picture", "opposite"), [("...A\nHF..\n....", (2, 1)), (".H.A\n.F..\n....", (2, 2))])
def test_on_hexes_they_are_beyond_opposite_sides(on_hexes, picture, opposite):
    fighters = on_hexes(ally=ARMED, picture=picture, rules=FLANKING)
    assert flanking_cells(*fighters, [(x, y) for x in range(4) for y in range(3)]) == {opposite}


def test_a_formula_can_ask_for_flanking_without_the_rule(fight):
    passives = {"backstab": {"when": "flanking", "extra_damage": 5}}
    for picture, damage in (("HFA", 6), ("AHF", 1)):
        hero, foe, _ = fight({"passives": ["backstab"]}, ally=ARMED, picture=picture, passives=passives)
        assert hero.attack(foe, rolls=[10, 1]).only(events.Damaged).amount == damage
