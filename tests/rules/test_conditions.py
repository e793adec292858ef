"""Saves, conditions, the effects and abilities that give them, and a scenario's own rules."""

import pytest

from affray import Action, events

ARMED = {"weapons": ["club"]}


def enchanted(**effect):
    return {"club": {"damage": 4, "on_hit": effect}}


@pytest.mark.parametrize(
    ("face", "bonus", "dc", "degree"),
    [
        (15, 10, 15, "critical_success"),
        (14, 10, 15, "success"),
        (5, 10, 15, "success"),
        (14, 0, 15, "failure"),
        (6, 0, 15, "failure"),
        (5, 0, 15, "critical_failure"),
        (20, 0, 15, "critical_success"),
        (20, 0, 25, "success"),
        (20, 0, 30, "failure"),
        (1, 30, 10, "success"),
        (1, 14, 15, "failure"),
        (1, 10, 15, "critical_failure"),
    ],
)
def test_the_four_degrees_of_a_save(fight, face, bonus, dc, degree):
    hero, foe = fight(foe={"will": bonus}, weapons=enchanted(save="will", dc=dc, condition="slowed"))
    assert hero.attack(foe, rolls=[15, face]).save.degree == degree
    assert bool(foe.has) == degree.endswith("failure")


def test_slowed_halves_every_speed(fight):
    slowed = {"conditions": ["slowed"], "speed": 25}
    hero, foe, other = fight(slowed, {**slowed, "fly": 60}, other={**slowed, "swim": 40}, picture="H.F.O~")
    hero.battle.place(other, (5, 0))
    assert (hero.speed, foe.speed, other.speed) == (12, 30, 20)


@pytest.mark.parametrize("condition", ["maimed", "immobilized"])
def test_no_speed_means_no_move_step_dash_or_standing(fight, condition):
    hero, _ = fight({"conditions": [condition]}, feet=30)
    actions = (Action.move(hero.east(1)), Action.step(hero.east(1)), Action.dash())
    assert {hero.refusal(action) for action in actions} == {"cannot_move"}
    hero.suffer("prone")
    assert hero.refusal(Action.stand()) == "cannot_move"


def test_a_flier_with_no_land_speed_cannot_stand(fight):
    hero, _ = fight({"speed": 0, "fly": 30, "conditions": ["prone"]})
    assert hero.refusal(Action.stand()) == "cannot_move"


def test_gaping_wound_adds_2_before_soak(fight):
    hero, foe = fight(foe={"conditions": ["gaping_wound"], "soak": 4})
    assert [hero.attack(foe, rolls=[15, face]).damage for face in (1, 3, 6)] == [[0], [1], [4]]


@pytest.mark.parametrize(("dexterity", "ac"), [(3, 10), (-2, 8)])
def test_dazed_loses_positive_dexterity(fight, dexterity, ac):
    _, foe = fight(foe={"conditions": ["dazed"], "dexterity": dexterity})
    assert (foe.ac, foe.touch_ac) == (ac, ac)


def test_chest_trauma_costs_1_ap_each_turn(fight):
    hero, foe = fight({"conditions": ["chest_trauma"]})
    assert hero.action_points == 2
    hero.end_turn()
    foe.end_turn()
    assert hero.action_points == 2


@pytest.mark.parametrize(
    ("mine", "theirs", "melee", "ranged", "spell"),
    [
        ([], ["off_balance"], 1, 1, 1),
        (["weak_grip"], [], -1, -1, 0),
        ([], ["prone"], 1, 0, 0),
        (["prone"], [], -1, 0, 0),
    ],
)
def test_which_attacks_a_condition_sways(fight, mine, theirs, melee, ranged, spell):
    hero, foe = fight({"weapons": ["pistol", "bite", "fire_bolt"], "conditions": mine}, {"conditions": theirs})
    for weapon, levels, rolls in (("bite", melee, 1), ("pistol", ranged, 2), ("fire_bolt", spell, 1)):
        assert hero.attack(foe, weapon, rolls=[1] * (1 + abs(levels)) * rolls).rolls[0].advantage == levels


def test_the_prone_must_stand_for_half_their_speed(fight):
    hero, foe = fight(feet=30)
    hero.move(-4)
    hero.suffer("prone")
    assert {hero.refusal(action) for action in (Action.move(hero.east(1)), Action.step(hero.east(1)))} == {"is_prone"}
    assert (hero.refusal(Action.stand()), hero.refusal(Action.shake_off("prone"))) == (
        "no_movement_left",
        "cannot_be_shaken_off",
    )
    hero.end_turn()
    foe.end_turn()
    hero.do(Action.stand())
    assert (hero.has, hero.movement, hero.action_points) == (set(), 15, 3)


def test_off_guard_keeps_the_higher_value(fight):
    hero, foe = fight(weapons=enchanted(condition="off_guard", value=4))
    hero.attack(foe, rolls=[15])
    foe.suffer("off_guard")
    assert foe.ac == 6


def test_bleeding_ignores_soak_strikes_no_part_and_comes_before_the_check(fight):
    hero, _ = fight({"soak": 10})
    hero.suffer("bleeding")
    hero.end_turn(rolls=[5, 15])
    assert (hero.lost, sum(hero.pools.values()), hero.has) == (5, 100, set())


def test_bleeding_can_kill(fight):
    hero, _ = fight({"hp": 5})
    hero.suffer("bleeding")
    hero.end_turn(rolls=[5])
    assert hero.battle.result.winner == "blue"


@pytest.mark.parametrize("saves", [(2, 9), (9, 2)])
def test_bleeding_twice_is_one_bleed_and_the_worse(fight, saves):
    hero, foe = fight({"weapons": ["scimitar"], "techniques": ["lacerate"], "action_points": 4})
    for save in saves:
        hero.attack(foe, technique="lacerate", rolls=[15, 4, save])
    hero.end_turn()
    assert foe.battle.cost(foe, Action.shake_off("bleeding")) == 2
    assert foe.end_turn(rolls=[3, 20, 1]).damage == [3]


def test_a_kinds_conditions_last_and_an_individuals_end_as_usual(fight):
    guest = {"blue": {"units": {"peasant": [{"name": "guest", "at": (9, 9), "conditions": ["slowed"]}]}}}
    hero, _ = fight({"conditions": ["slowed"]}, teams=guest)
    assert hero.refusal(Action.shake_off("slowed")) == "cannot_be_shaken_off"
    assert hero.end_turn().of(events.FlatChecked) == []
    assert [(each.flat_check, each.end_cost) for each in hero.battle.creature("guest").conditions] == [(15, 1)]


def test_an_on_hit_effect_has_its_own_save_dc_and_rounds(fight):
    hero, foe = fight(foe={"fortitude": 2}, weapons=enchanted(save="fortitude", dc=17, condition="poisoned", rounds=2))
    assert hero.attack(foe, rolls=[15, 14]).save.dc == 17
    lasting = []
    for _ in range(2):
        hero.end_turn()
        foe.end_turn()
        lasting.append(foe.has)
    assert lasting == [{"poisoned"}, set()]


def test_a_duration_leaves_out_the_turn_under_way(fight):
    hero, foe = fight(foe=ARMED, weapons=enchanted(condition="frightened", rounds=1))
    hero.move(-1)
    foe.attack(hero, rolls=[15])
    hero.end_turn()
    foe.end_turn()
    assert hero.has == {"frightened"}
    hero.end_turn()
    assert hero.has == set()


def test_an_effect_sets_its_own_ways_to_end(fight):
    hero, foe = fight(weapons=enchanted(condition="slowed", flat_check=11, end_cost="none"))
    hero.attack(foe, rolls=[15])
    hero.end_turn()
    assert foe.refusal(Action.shake_off("slowed")) == "cannot_be_shaken_off"
    foe.end_turn(rolls=[11])
    assert foe.has == set()


@pytest.mark.parametrize(
    ("half", "save", "damage"), [(False, [12], [1]), (False, [11, 7], [1, 6]), (True, [12, 7], [1, 2])]
)
def test_an_effects_damage_meets_resistance_but_not_soak(fight, half, save, damage):
    venom = enchanted(save="fortitude", dc=12, damage="1d8", damage_type="poison", half_on_save=half)
    hero, foe = fight(foe={"soak": 3, "resist": {"poison": 1}}, weapons=venom)
    assert hero.attack(foe, rolls=[15, *save]).damage == damage


def test_the_immune_roll_no_save(fight):
    hero, foe = fight(foe={"immune": ["slowed"]}, weapons=enchanted(save="will", condition="slowed"))
    hero.attack(foe, rolls=[15])
    assert (foe.has, foe.suffer("slowed")) == (set(), False)


def test_a_weapons_effect_and_a_techniques_rider_both_apply(fight):
    hero, foe = fight({"techniques": ["concussive_smash"]}, weapons=enchanted(save="will", dc=5, condition="slowed"))
    hero.attack(foe, technique="concussive_smash", rolls=[15, 4, 11])
    assert foe.has == {"slowed", "dazed"}


def test_an_ability_has_limited_uses(fight):
    hero, foe = fight({"abilities": ["second_wind"], "current_hp": 50})
    hero.do(Action.use("second_wind"), rolls=[6])
    hero.end_turn()
    foe.end_turn()
    assert (hero.hp, hero.refusal(Action.use("second_wind"))) == (60, "used_up")


def test_an_ability_grants_a_condition_to_an_ally_in_range(fight):
    hero, foe, ally = fight({"abilities": ["bless", "rage"]}, ally=ARMED, picture="H......AF")
    assert hero.refusal(Action.use("bless", ally)) == "too_far"
    hero.move(1)
    assert hero.refusal(Action.use("bless", foe)) == "wrong_side"
    hero.do(Action.use("bless", ally))
    assert ally.attack(foe, rolls=[1]).modifiers == {"blessed": 2}
    hero.do(Action.use("rage"))
    assert hero.refusal(Action.use("bless")) == "no_focus"


def test_no_ability_raises_the_fallen(fight):
    hero, _, ally = fight({"abilities": ["first_aid"]}, picture="AHF")
    hero.battle.damage(ally, 100, nonlethal=True)
    assert hero.refusal(Action.use("first_aid", ally)) == "no_target"


def test_the_further_stock_conditions(fight):
    hero, foe = fight({"conditions": ["hasted", "frightened"]}, {**ARMED, "conditions": ["paralyzed"], "dexterity": 2})
    log = hero.attack(foe, rolls=[1, 1])
    assert (hero.speed, hero.action_points, log.bonuses, log.roll.against) == (45, 3, [-2], 10)
    hero.move(-1)
    hero.end_turn()
    assert (foe.action_points, foe.movement) == (0, 0)


def test_a_technique_and_a_condition_of_ones_own(fight):
    sunder = {
        "requires": {"attack": "melee"},
        "cost": 3,
        "push_cost": "none",
        "uses": 1,
        "to_hit": -2,
        "bonus_damage": "1d4",
        "effects": [{"save": "will", "condition": "cracked"}],
    }
    cracked = {"soak": -2, "ac": -1, "saves": -3}
    hero, foe = fight(
        {"techniques": ["sunder", "topple"], "weapons": ["flail"], "action_points": 9},
        {"soak": 3},
        techniques={"sunder": sunder},
        conditions={"cracked": cracked},
    )
    assert hero.cannot_attack(foe, technique="sunder", push=True) == "cannot_push"
    assert hero.attack(foe, technique="sunder", rolls=[12, 3, 2, 10]).damage == [2]
    assert (hero.action_points, hero.cannot_attack(foe, technique="sunder")) == (6, "used_up")
    log = hero.attack(foe, technique="topple", rolls=[9, 3, 13])
    assert (log.damage, log.save.total) == ([2], 10)


def test_a_reaction_of_ones_own(fight):
    trip = {"trigger": "leaves_reach", "cost": 1, "effects": [{"condition": "prone"}]}
    hero, foe = fight(foe={**ARMED, "techniques": ["trip"]}, techniques={"trip": trip})
    hero.move(-2)
    foe.attack(hero, technique="trip", rolls=[15, 1])
    assert (hero.cell, hero.has, foe.reaction_points) == ((4, 4), {"prone"}, 1)


def test_a_stock_technique_and_condition_can_be_changed(fight):
    hero, foe = fight(
        {"weapons": ["scimitar"], "techniques": ["lacerate"]},
        techniques={"lacerate": {"extends": "lacerate", "cost": 1}},
        conditions={"bleeding": {"extends": "bleeding", "damage": "2d12"}},
    )
    hero.attack(foe, technique="lacerate", rolls=[15, 4, 9])
    assert hero.action_points == 2
    hero.end_turn()
    assert foe.end_turn(rolls=[12, 11, 1]).damage == [23]
