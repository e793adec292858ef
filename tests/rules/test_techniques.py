"""The stock techniques, but for the two reactions."""

from contextlib import nullcontext
from typing import NamedTuple

import pytest

from affray import Action, ScenarioError, events


class Rider(NamedTuple):
    weapon: str
    unsuitable: str
    save: str
    condition: str


RIDERS = {
    "hamstring_shot": Rider("crossbow", "club", "fortitude", "slowed"),
    "maiming_shot": Rider("revolver", "crossbow", "fortitude", "maimed"),
    "piercing_shot": Rider("crossbow", "laser_pistol", "fortitude", "gaping_wound"),
    "backbreaker": Rider("club", "scimitar", "fortitude", "prone"),
    "concussive_smash": Rider("club", "rapier", "fortitude", "dazed"),
    "flourish": Rider("rapier", "club", "reflex", "off_balance"),
    "heartstopper": Rider("pike", "rapier", "fortitude", "chest_trauma"),
    "lacerate": Rider("scimitar", "club", "fortitude", "bleeding"),
    "maiming_strike": Rider("rapier", "club", "fortitude", "maimed"),
    "piercing_strike": Rider("rapier", "scimitar", "fortitude", "gaping_wound"),
    "pommel_strike": Rider("pike", "club", "fortitude", "dazed"),
    "rush_attack": Rider("scimitar", "club", "reflex", "off_balance"),
    "topple": Rider("flail", "club", "reflex", "prone"),
    "weakening_strike": Rider("shortsword", "scimitar", "fortitude", "weak_grip"),
}
STANDARD = [name for name, rider in RIDERS.items() if rider.condition != "prone"]
BLOODLESS = {"piercing_shot", "piercing_strike", "heartstopper", "lacerate"}
UNSUITABLE = {name: rider.unsuitable for name, rider in RIDERS.items()} | {
    "aimed_shot": "club",
    "fan_the_hammer": "rifle",
    "brace": "spear",
    "cleave": "rapier",
    "disarming_strike": "club",
    "prepare": "longsword",
    "tenacity": "club",
}


def adept(technique, weapon=None, **entry):
    return {"techniques": [technique], "weapons": [weapon or RIDERS[technique].weapon], **entry}


def test_there_are_21_and_each_costs_2_or_1_pushed(on_squares):
    arsenal = ["revolver", "halberd", "flail", "rapier", "shortsword", "mace"]
    hero, _ = on_squares({"weapons": arsenal, "techniques": list(UNSUITABLE), "strength": 1})
    assert [(each.cost, each.push_cost) for each in hero.techniques] == [(2, 1)] * 21
    assert {each.name for each in hero.techniques if each.reaction} == {"brace", "tenacity"}


@pytest.mark.parametrize(
    ("technique", "weapon"),
    [*UNSUITABLE.items(), ("fan_the_hammer", "laser"), ("heartstopper", "maul"), ("lacerate", "whip")],
)
def test_the_weapon_must_qualify(on_squares, technique, weapon):
    with pytest.raises(ScenarioError, match="none of its weapons"):
        on_squares(adept(technique, weapon), weapons={"laser": {"kind": "shoot", "damage": 1, "capacity": 1}})


def test_a_technique_works_with_any_weapon_that_qualifies_and_whose_ability_is_met(fight):
    hero, foe = fight(
        {"weapons": ["scimitar", "claw", "greatsword", "bite"], "techniques": ["lacerate"], "strength": 1}
    )
    assert hero.techniques[0].weapons == ("scimitar", "claw")
    assert hero.attack(foe, "claw", technique="lacerate", rolls=[1]).roll.weapon == "claw"
    assert hero.cannot_attack(foe, "scimitar", technique="cleave") == "malformed"


@pytest.mark.parametrize(
    ("ranks", "allowed"),
    [
        ({"melee_weapons": 4, "firearms": 2}, True),
        ({"melee_weapons": 2, "martial_arts": 3, "missile_weapons": 2}, True),
        ({"melee_weapons": 3, "martial_arts": 1, "firearms": 2}, False),
        ({"melee_weapons": 6, "shields": 2}, False),
    ],
)
def test_each_2_ranks_in_a_skill_pay_for_one_of_its_techniques(on_squares, ranks, allowed):
    entry = {"weapons": ["scimitar", "pistol"], "techniques": ["lacerate", "cleave", "aimed_shot"], "ranks": ranks}
    if allowed:
        assert len(on_squares(entry)[0].techniques) == 3
    else:
        with pytest.raises(ScenarioError, match="2 Ranks"):
            on_squares(entry)


def test_pushing_takes_strain_up_to_the_limit_for_the_whole_battle(fight):
    hero, foe = fight(adept("lacerate"))
    hero.attack(foe, technique="lacerate", rolls=[1])
    assert (hero.action_points, hero.strain, hero.cannot_attack(foe, technique="lacerate")) == (1, 0, "no_points")
    hero.attack(foe, technique="lacerate", push=True, rolls=[1])
    hero.end_turn()
    foe.end_turn()
    for _ in range(2):
        hero.attack(foe, technique="lacerate", push=True, rolls=[1])
    assert (hero.action_points, hero.strain) == (1, 3)
    assert hero.cannot_attack(foe, technique="lacerate", push=True) == "too_strained"
    assert hero.cannot_attack(foe, push=True) == "cannot_push"


def test_the_strain_limit_is_a_setting(fight):
    hero, foe = fight(adept("lacerate"), rules={"strain_limit": 0})
    assert hero.cannot_attack(foe, technique="lacerate", push=True) == "too_strained"


@pytest.mark.parametrize("technique", RIDERS)
def test_a_rider_saves_against_10_and_half_the_damage_taken(fight, technique):
    rider = RIDERS[technique]
    hero, foe = fight(adept(technique, action_points=9, bonus_damage=4), {"soak": 3, rider.save: 2})
    passed = hero.attack(foe, technique=technique, rolls=[15, 6, 11])
    assert (passed.damage, passed.save.save, passed.save.dc, foe.has) == ([7], rider.save, 13, set())
    if hero.weapon(rider.weapon).loaded == 0:
        hero.do(Action.reload())
    hero.attack(foe, technique=technique, rolls=[15, 6, 10])
    assert foe.has == {rider.condition}
    assert foe.nonlethal == (14 if technique in ("pommel_strike", "weakening_strike") else 0)


@pytest.mark.parametrize("technique", RIDERS)
def test_only_backbreaker_of_these_needs_no_damage(fight, technique):
    hero, foe = fight(adept(technique), {"soak": 20})
    hero.attack(foe, technique=technique, rolls=[15, 6, 9] if technique == "backbreaker" else [15, 6])
    assert foe.has == ({"prone"} if technique == "backbreaker" else set())


@pytest.mark.parametrize("technique", RIDERS)
@pytest.mark.parametrize("sort", ["undead", "construct"])
def test_the_bloodless_take_the_damage_and_ignore_four_riders(on_squares, technique, sort):
    hero, foe = on_squares(adept(technique), {"type": sort})
    log = hero.attack(foe, technique=technique, rolls=[15, 6] if technique in BLOODLESS else [15, 6, 9])
    assert (log.damage, bool(foe.has)) == ([6], technique not in BLOODLESS)


@pytest.mark.parametrize("technique", STANDARD)
@pytest.mark.parametrize(("save", "cost", "checks"), [(9, 1, [[14], [15]]), (3, 2, [[20, 14], [15, 15]])])
def test_a_riders_condition_ends_by_flat_checks_or_ap(on_squares, technique, save, cost, checks):
    hero, foe = on_squares(adept(technique))
    condition, bleeding = RIDERS[technique].condition, [1] * (technique == "lacerate")
    hero.attack(foe, technique=technique, rolls=[15, 6, save])
    hero.end_turn()
    foe.end_turn(rolls=bleeding + checks[0])
    hero.end_turn()
    points = foe.action_points
    foe.do(Action.shake_off(condition))
    assert (foe.has, points - foe.action_points) == (set(), cost)
    foe.battle.undo()
    assert foe.has == {condition}
    foe.end_turn(rolls=bleeding + checks[1])
    assert foe.has == set()


def test_a_miss_calls_for_no_save(fight):
    hero, foe = fight(adept("backbreaker"))
    assert hero.attack(foe, technique="backbreaker", rolls=[9]).of(events.SaveRolled) == []


def test_aimed_shot_has_advantage_and_takes_concentration(fight):
    hero, foe = fight(adept("aimed_shot", "longbow"), feet=30)
    assert hero.attack(foe, technique="aimed_shot", rolls=[3, 12, 5]).damage == [5]
    hero.suffer("raging")
    assert hero.cannot_attack(foe, technique="aimed_shot", push=True) == "no_focus"


@pytest.mark.parametrize(("technique", "feet"), [("hamstring_shot", 40), ("maiming_shot", 30), ("piercing_shot", 400)])
def test_the_range_of_the_shots(fight, technique, feet):
    hero, foe = fight(adept(technique, "revolver"), feet=feet + 5)
    assert hero.cannot_attack(foe, technique=technique) == "too_far"
    hero.move(1)
    assert hero.attack(foe, technique=technique, rolls=[1]).roll.outcome == "miss"


@pytest.mark.parametrize("technique", ["maiming_shot", "maiming_strike"])
@pytest.mark.parametrize(("chosen", "speed"), [("fly", 30), ("land", 60)])
def test_the_attacker_chooses_the_speed_to_maim(fight, technique, chosen, speed):
    hero, foe = fight(adept(technique), {"fly": 60})
    hero.attack(foe, technique=technique, speed=chosen, rolls=[15, 4, 5])
    assert (foe.has, foe.speed) == ({"maimed"}, speed)


@pytest.mark.parametrize(
    ("technique", "save", "points", "feet"),
    [("backbreaker", 9, 3, 15), ("backbreaker", 2, 2, 15), ("topple", 9, 3, 15), ("topple", 2, 3, 0)],
)
def test_what_standing_up_leaves(fight, technique, save, points, feet):
    hero, foe = fight(adept(technique))
    hero.attack(foe, technique=technique, rolls=[15, 4, save])
    hero.end_turn()
    foe.do(Action.stand())
    assert (foe.has, foe.action_points, foe.movement) == (set(), points, feet)


def test_a_bad_topple_tells_only_on_the_next_turn(fight):
    hero, foe = fight(adept("topple"))
    hero.attack(foe, technique="topple", rolls=[15, 4, 2])
    for each in (hero, foe, hero):
        each.end_turn()
    foe.do(Action.stand())
    assert foe.movement == 15


@pytest.mark.parametrize(("holding", "dropped"), [({}, "mace"), ({"off_hand": "dagger"}, "dagger")])
def test_disarming_strike_drops_one_weapon_on_any_hit(fight, holding, dropped):
    hero, foe = fight(adept("disarming_strike", "flail"), {"weapons": ["mace"], "soak": 20, **holding})
    save = hero.attack(foe, technique="disarming_strike", rolls=[15, 4, 9]).save
    assert (save.save, save.dc) == ("reflex", 10)
    assert {each.name: each.dropped_at for each in foe.weapons if each.dropped_at} == {dropped: foe.cell}
    hero.end_turn()
    assert foe.cannot_attack(hero, dropped) == "is_dropped"
    foe.do(Action.step(foe.east(1)))
    foe.do(Action.pick_up())
    assert (foe.action_points, foe.weapon(dropped).ready, foe.weapon("mace").ready) == (1, True, True)


def test_a_dropped_weapon_stays_where_it_fell_and_threatens_nothing(fight):
    hero, foe = fight(adept("disarming_strike", "flail"), {"weapons": ["mace"]})
    hero.attack(foe, technique="disarming_strike", rolls=[15, 4, 9])
    hero.move(-1)
    hero.end_turn()
    foe.move(2)
    assert foe.refusal(Action.pick_up()) == "too_far"


def test_teeth_cannot_be_dropped(fight):
    hero, foe = fight(adept("disarming_strike", "flail"), {"weapons": ["bite"]})
    hero.attack(foe, technique="disarming_strike", rolls=[15, 4])
    assert foe.weapon("bite").ready


@pytest.mark.parametrize(("save", "damage"), [(19, 0), (9, 2), (8, 6), (1, 13)])
def test_cleave_is_one_roll_as_a_dc_and_four_degrees_of_one_damage_roll(fight, save, damage):
    hero, foe = fight(adept("cleave", "scimitar", strength=2), {"reflex": 1, "soak": 1, "ac": 50})
    log = hero.attack(foe, technique="cleave", rolls=[8, 5, save])
    assert (log.save.save, log.save.dc, foe.lost) == ("reflex", 10, damage)
    assert sum(foe.pools.values()) == 100


def test_cleave_sweeps_three_cells_beside_the_attacker_and_catches_allies(fight, grid):
    x = 5 if grid == "square" else 4
    hero, foe, ally, other = fight(adept("cleave", "scimitar"), ally={"at": (x, 3)}, other={"at": (3, 4)})
    log = hero.attack(foe, technique="cleave", rolls=[10, 4, 9, 9])
    assert set(log.only(events.AreaCovered).cells) == {(x, 3), (5, 4), (x, 5)}
    assert (foe.lost, ally.lost, other.lost) == (4, 4, 0)


def test_cleave_gains_nothing_from_reach(fight):
    hero, foe = fight(adept("cleave", "halberd", strength=1), feet=10)
    assert hero.cannot_attack(foe, technique="cleave") == "too_far"


def test_fan_the_hammer_covers_a_block_and_empties_the_gun(fight, grid):
    hero, foe, other = fight(adept("fan_the_hammer", "revolver", dexterity=2), feet=45, other={"at": (14, 4)})
    log = hero.attack(foe, technique="fan_the_hammer", rolls=[12, 7, 12, 2])
    assert set(log.only(events.AreaCovered).cells) == {(13, 4), (14, 4), (13, 5)} | (
        {(14, 5)} if grid == "square" else set()
    )
    assert [(save.save, save.dc) for save in log.of(events.SaveRolled)] == [("reflex", 12)] * 2
    assert (foe.lost, other.lost, hero.weapon("revolver").loaded) == (3, 14, 0)
    assert hero.cannot_attack(foe, "revolver") == "not_loaded"


def test_fan_the_hammer_needs_a_full_gun_and_works_once_a_round(fight):
    hero, foe = fight(adept("fan_the_hammer", "revolver", action_points=20), feet=30)
    hero.attack(foe, rolls=[1])
    assert hero.cannot_attack(foe, technique="fan_the_hammer") == "not_loaded"
    hero.do(Action.reload())
    hero.attack(foe, technique="fan_the_hammer", rolls=[2, 1, 20])
    hero.do(Action.reload())
    assert hero.cannot_attack(foe, technique="fan_the_hammer") == "once_a_round"
    hero.end_turn()
    foe.end_turn()
    assert hero.attack(foe, technique="fan_the_hammer", rolls=[10, 1, 9]).damage == [1]


def test_prepare_adds_twice_might_to_qualifying_attacks_until_the_next_turn_ends(fight):
    hero, foe = fight({"weapons": ["greatclub", "bite"], "techniques": ["prepare"], "strength": 3, "bonus_damage": 1})
    hero.do(Action.use("prepare"))
    assert hero.attack(foe, rolls=[15, 1]).damage == [10]
    hero.end_turn()
    foe.end_turn()
    assert hero.attack(foe, "greatclub", rolls=[15, 1]).damage == [10]
    assert hero.attack(foe, "bite", rolls=[15, 1]).damage == [5]
    hero.end_turn()
    assert hero.has == set()


def test_might_is_never_negative(fight):
    hero, foe = fight(adept("prepare", "greatclub", strength=-2))
    hero.do(Action.use("prepare"))
    assert hero.attack(foe, rolls=[15, 9]).damage == [7]


def test_a_rush_moves_up_to_its_speed_and_ends_adjacent(fight):
    hero, foe = fight(adept("rush_attack", reach=10), feet=40)
    assert hero.cannot_attack(foe, technique="rush_attack") == "too_far"
    hero.move(1)
    hero.attack(foe, technique="rush_attack", rolls=[1])
    assert (hero.battle.distance(hero, foe), hero.movement) == (5, 25)


@pytest.mark.parametrize("weapon", ["scimitar", "unarmed"])
def test_a_rush_triggers_nothing(fight, weapon):
    guard = {"weapons": ["pike"], "techniques": ["brace"]}
    hero, foe, _ = fight(adept("rush_attack", weapon), guard, other=guard, picture="OH....F")
    assert hero.attack(foe, technique="rush_attack", rolls=[1]).roll.creature == hero.id


def test_a_rush_needs_a_way_and_a_footing(fight):
    hero, foe = fight(adept("rush_attack"), picture="H.~.F")
    assert hero.cannot_attack(foe, technique="rush_attack") == "too_far"
    hero, foe = fight(adept("rush_attack", conditions=["prone"]), feet=15)
    assert hero.cannot_attack(foe, technique="rush_attack") == "is_prone"


@pytest.mark.parametrize(("ranks", "allowed"), [({"shields": 2}, True), ({"melee_weapons": 2}, False)])
def test_ranks_in_shields_pay_for_shield_techniques(on_squares, ranks, allowed):
    with nullcontext() if allowed else pytest.raises(ScenarioError, match="shield techniques"):
        on_squares({"techniques": ["bash"], "ranks": ranks}, techniques={"bash": {"skill": "shield"}})


def test_brace_rolls_all_its_damage_twice_and_keeps_what_harms_most(fight):
    guard = {"weapons": ["pike"], "techniques": ["brace"], "bonus_damage": [{"damage": "1d6", "type": "fire"}]}
    hero, foe = fight({"resist": {"fire": 3}}, guard, feet=20)
    hero.move(3)
    odds = foe.battle.odds(foe, brace := Action.attack(hero, technique="brace"))
    totals = [d8 + max(0, d6 - 3) for d8 in range(1, 9) for d6 in range(1, 7)]
    assert odds.mean_damage / odds.hit == pytest.approx(sum(max(a, b) for a in totals for b in totals) / 48**2)
    assert foe.do(brace, rolls=[19, 3, 4, 5, 1]).damage == [5]


def test_a_maiming_attack_is_listed_for_each_speed_and_told_in_full(fight):
    hero, foe = fight({"weapons": ["rapier"], "techniques": ["maiming_strike"]}, {"fly": 40})
    listed = [action for action in hero.battle.legal_actions(hero) if action.technique and not action.push]
    assert [action.speed for action in listed] == ["land", "fly", "swim"]
    action = Action.attack(foe, "rapier", technique="maiming_strike", speed="fly", part="left_hand")
    acted = hero.do(action, rolls=[1]).only(events.Acted)
    assert acted.action == action and "to stop its fly speed" in hero.battle.describe(acted)


def test_every_save_says_what_it_is_for(fight):
    effects = [{"save": "fortitude", **each} for each in ({"condition": "slowed"}, {"disarm": True}, {"damage": 1})]
    hero, foe = fight(
        {"weapons": ["flail"]},
        {"weapons": ["club"]},
        weapons={"flail": {"damage": 20, "on_hit": effects}},
        rules={"wounds": True},
    )
    saves = hero.attack(foe, part="head", rolls=[19, 20, 20, 20, 20]).of(events.SaveRolled)
    assert [save.stakes for save in saves] == [("condition",), ("disarm",), ("damage",), ("wound",)]
    assert [hero.battle.describe(save).split(" to ")[1].split(":")[0] for save in saves] == [
        "resist Slowed",
        "keep hold of its weapon",
        "resist further damage",
        "keep the use of the head",
    ]
