"""Two weapons, innate and split attacks, multiattacks, bursts, and the ammunition that they spend."""

import pytest

from affray import Action, events

LAZER = {"kind": "shoot", "damage": "2d10", "damage_type": "energy", "fire": "flotto", "range": 60, "capacity": 40}


@pytest.mark.parametrize(
    ("off_hand", "trained", "penalties"),
    [("mace", False, [-6, -10]), ("dagger", False, [-4, -8]), ("mace", True, [-4, -4]), ("dagger", True, [-2, -2])],
)
def test_two_weapons(fight, off_hand, trained, penalties):
    hero, foe = fight({"off_hand": off_hand, "two_weapon_training": trained})
    log = hero.attack(foe, "club", off_hand=off_hand, rolls=[20, 6, 20, 4])
    assert (log.bonuses, log.damage, hero.action_points) == (penalties, [6, 4], 2)


@pytest.mark.parametrize(
    ("main", "off", "body", "allowed"),
    [
        ("bite", "claw", "humanoid", True),
        ("gore", "claw", "humanoid", True),
        ("claw", "claw", "humanoid", True),
        ("club", "claw", "humanoid", True),
        ("wing", "sting", "humanoid", True),
        ("hoof", "bite", "quadruped", True),
        ("slam", "bite", "serpentine", True),
        ("bite", "gore", "humanoid", False),
        ("bite", "bite", "humanoid", False),
        ("slam", "slam", "serpentine", False),
        ("greatclub", "claw", "humanoid", False),
    ],
)
def test_natural_weapons_pair_on_different_limbs_and_are_light(fight, main, off, body, allowed):
    hero, foe = fight({"weapons": list(dict.fromkeys([main, off])), "body": body})
    if allowed:
        assert hero.attack(foe, main, off_hand=off, rolls=[1, 1]).bonuses == [-4, -8]
    else:
        assert hero.cannot_attack(foe, main, off_hand=off) == "malformed"


def test_two_weapons_of_one_limb_can_take_turns_as_the_main_hand(fight):
    hero, foe = fight({"weapons": ["bite", "gore", "claw"]})
    for main in ("bite", "gore"):
        assert [roll.weapon for roll in hero.attack(foe, main, off_hand="claw", rolls=[1, 1]).rolls] == [main, "claw"]


def test_a_two_handed_weapon_takes_the_off_hand(fight):
    hero, foe = fight({"weapons": ["club", "greatclub"], "off_hand": "dagger"})
    hero.do(Action.draw("greatclub"))
    assert hero.cannot_attack(foe, "dagger") == "not_in_hand"


@pytest.mark.parametrize(("kind", "feet"), [("strike", 5), ("fling", 20), ("shoot", 20)])
def test_innate_attacks_are_each_at_the_full_bonus(fight, kind, feet):
    spines = {"kind": kind, "damage": "1d4", "attacks": 3, "traits": ["natural"]}
    hero, foe = fight({"weapons": ["spines"], "proficiency": 4}, feet=feet, weapons={"spines": spines})
    log = hero.attack(foe, rolls=[6, 2, 5, 6, 3])
    assert (log.bonuses, log.damage, hero.action_points) == ([4, 4, 4], [2, 3], 2)


def test_strikes_split_proficiency_up_to_the_creatures_limit(fight):
    hero, foe = fight({"proficiency": 7, "strength": 1, "split": 3})
    assert hero.attack(foe, split=2, rolls=[1, 1]).bonuses == [5, 4]
    assert hero.attack(foe, split=3, rolls=[1, 1, 1]).bonuses == [4, 3, 3]
    assert hero.cannot_attack(foe, split=4) == "malformed"


def test_flings_split_in_two_and_shots_never(fight):
    hero, foe = fight({"proficiency": 6, "split": 3, "split_fling": True, "weapons": ["longbow", "rifle"]}, feet=30)
    assert hero.attack(foe, "longbow", split=2, rolls=[1, 1]).bonuses == [3, 3]
    assert hero.cannot_attack(foe, "longbow", split=3) == "malformed"
    hero.do(Action.draw("rifle"))
    assert hero.cannot_attack(foe, "rifle", split=2) == "malformed"


def test_nobody_splits_without_the_gift(fight):
    hero, foe = fight({"proficiency": 6})
    assert hero.cannot_attack(foe, split=2) == "malformed"


def test_a_multiattack_is_one_action(fight):
    hero, foe = fight({"weapons": ["bite"], "multiattack": ["bite", "claw", "claw"], "strength": 2})
    log = hero.attack(foe, rolls=[8, 6, 7, 8, 4])
    assert ([roll.weapon for roll in log.rolls], log.bonuses) == (["bite", "claw", "claw"], [2, 2, 2])
    assert (log.damage, hero.action_points) == ([8, 6], 2)


def test_a_multiattack_leaves_out_what_cannot_reach(fight):
    hero, foe = fight({"weapons": ["bite"], "multiattack": ["bite", "pike"]}, feet=10)
    assert hero.attack(foe, rolls=[1]).roll.weapon == "pike"


@pytest.mark.parametrize(("fire", "rolls"), [("single", 1), ("sotto-2", 2), ("Shoot-2", 2), ("sotto-3", 3)])
def test_sotto_rolls_at_the_full_bonus_for_a_round_each(fight, fire, rolls):
    hero, foe = fight({"weapons": ["gun"], "proficiency": 3}, feet=30, weapons={"gun": {**LAZER, "fire": fire}})
    log = hero.attack(foe, rolls=[7, 1, 2] * rolls)
    assert (log.bonuses, log.damage, hero.weapon("gun").loaded) == ([3] * rolls, [3] * rolls, 40 - rolls)


def test_sotto_stops_when_the_gun_is_empty(fight):
    hero, foe = fight({"weapons": ["gun"]}, weapons={"gun": {**LAZER, "fire": "sotto-3", "capacity": 4}})
    hero.attack(foe, rolls=[1, 1, 1])
    hero.attack(foe, rolls=[1])
    assert hero.cannot_attack(foe, "gun") == "not_loaded"


def test_an_unskilled_flotto_burst_with_three_hits_and_five_rounds(fight):
    novice = {"weapons": ["lazer"], "weapon_proficiencies": ["club"], "proficiency": 5, "raw": 1}
    hero, foe = fight(novice, feet=30, weapons={"lazer": LAZER})
    log = hero.attack(foe, rolls=[*(12, 3, *[5] * 4), 8, *(9, 1), 2, *(18, 4, *[5] * 6)])
    assert log.bonuses == [1] * 5
    assert [burst.rounds for burst in log.of(events.BurstLanded)] == [2, 0, 3]
    assert (foe.lost, hero.weapon("lazer").loaded, hero.action_points) == (50, 25, 2)


def test_five_hits_may_land_nothing(fight):
    hero, foe = fight({"weapons": ["lazer"]}, weapons={"lazer": LAZER})
    assert hero.attack(foe, rolls=[15, 1] * 5).damage == []


def test_a_burst_needs_15_rounds(fight):
    hero, foe = fight({"weapons": ["lazer"]}, weapons={"lazer": LAZER})
    hero.attack(foe, rolls=[1] * 5)
    hero.attack(foe, rolls=[1] * 5)
    assert (hero.weapon("lazer").loaded, hero.cannot_attack(foe, "lazer")) == (10, "not_loaded")


def test_each_round_meets_soak_but_bonus_damage_and_gaping_wound_count_once(fight):
    target = {"soak": 6, "conditions": ["gaping_wound"]}
    hero, foe = fight({"weapons": ["lazer"], "bonus_damage": "1d4"}, target, weapons={"lazer": LAZER})
    blow = hero.attack(foe, rolls=[15, 4, *(5, 5, 3), *(1, 2), *(4, 4), 1, 1, 1, 1]).only(events.Damaged)
    assert blow.amount == (13 + 2 - 6) + 0 + (8 - 6)
    assert sum(foe.pools.values()) == 100 - min(blow.amount, {part.name: part.max_hp for part in foe.parts}[blow.part])


def test_a_technique_fires_one_round(fight):
    hero, foe = fight({"weapons": ["lazer"], "techniques": ["aimed_shot"]}, weapons={"lazer": LAZER})
    assert hero.attack(foe, technique="aimed_shot", rolls=[2, 15, 3, 4]).damage == [7]
    assert hero.weapon("lazer").loaded == 39


def test_rolls_left_go_to_another_enemy(fight):
    hero, foe, other = fight({"weapons": ["carbine"]}, {"hp": 3}, picture="H.F..O")
    log = hero.attack(foe, rolls=[15, 3, 15, 4, 15, 5])
    assert ([roll.target for roll in log.rolls], other.lost) == ([foe.id, other.id, other.id], 9)


def test_rolls_left_with_no_target_are_not_made(fight):
    hero, foe, _ = fight({"weapons": ["carbine"]}, {"hp": 3}, picture="H.F#O")
    hero.attack(foe, rolls=[15, 3])
    assert hero.weapon("carbine").loaded == 17


def test_reloading_costs_the_weapons_ap(fight):
    hero, foe = fight({"weapons": ["musket"]})
    assert hero.refusal(Action.reload()) == "no_need"
    hero.attack(foe, rolls=[1])
    hero.do(Action.reload())
    assert (hero.weapon("musket").loaded, hero.action_points) == (1, 0)


def test_spare_ammunition_runs_out(fight):
    gun = {**LAZER, "fire": "sotto-3", "capacity": 3, "ammunition": 2}
    hero, foe = fight({"weapons": ["gun"], "action_points": 9}, weapons={"gun": gun})
    hero.attack(foe, rolls=[1, 1, 1])
    hero.do(Action.reload())
    hero.attack(foe, rolls=[1, 1])
    assert hero.refusal(Action.reload()) == "no_spare_rounds"


@pytest.mark.parametrize(("stock", "throws"), [({}, 1), ({"count": 3}, 3)])
def test_a_consumable_is_one_unless_counted(fight, stock, throws):
    grenade = {"extends": "grenade", **stock}
    hero, _ = fight({"weapons": ["club", "grenade"], "action_points": 9}, feet=60, weapons={"grenade": grenade})
    for _ in range(throws):
        hero.attack(hero.east(5), "grenade", rolls=[900])
    assert hero.cannot_attack(hero.east(5), "grenade") == "not_loaded"


def test_the_last_thrown_weapon_leaves_nothing_to_stab_with(fight):
    hero, foe, other = fight(
        {"weapons": ["spear"]}, picture="FH..O", weapons={"spear": {"extends": "spear", "count": 1}}
    )
    hero.attack(foe, "spear", rolls=[1])
    hero.attack(other, "spear", thrown=True, rolls=[1])
    assert (hero.cannot_attack(foe, "spear"), hero.battle.threatened(hero)) == ("not_loaded", set())


def test_a_weapon_whose_count_is_0_is_not_carried(fight):
    hero, _ = fight({"weapons": ["grenade", "club"]}, weapons={"grenade": {"extends": "grenade", "count": 0}})
    assert [(each.name, each.in_hand) for each in hero.weapons] == [("club", True), ("unarmed", False)]


def test_a_pair_of_one_weapon_strikes_with_both_hands(fight):
    hero, foe = fight({"weapons": ["dagger"], "off_hand": "dagger"})
    assert hero.attack(foe, "dagger", off_hand="dagger", rolls=[1, 1]).bonuses == [-4, -8]
