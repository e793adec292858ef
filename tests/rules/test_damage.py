import pytest

from affray import Action, events

FLAMING = {"damage": "1d8", "damage_type": "slashing", "extra_damage": {"fire": "1d6"}}


@pytest.mark.parametrize(
    ("entry", "weapon", "damage"),
    [
        ({"strength": 3}, {}, 5),
        ({"strength": -1}, {}, 1),
        ({"strength": -5}, {}, 0),
        ({"strength": 3, "dexterity": 4}, {"kind": "shoot"}, 2),
        ({"strength": 3, "dexterity": 4}, {"damage_ability": "dexterity"}, 6),
        ({"strength": 3}, {"damage_ability": "none"}, 2),
        ({"strength": 3, "wisdom": 4, "damage_abilities": ["wisdom"]}, {}, 6),
        ({"strength": 3, "wisdom": 1, "damage_abilities": ["wisdom"]}, {}, 5),
        ({"strength": 3}, {"traits": ["spell"]}, 2),
        ({"strength": -5, "bonus_damage": 4}, {}, 1),
        ({"bonus_damage": 4}, {"kind": "shoot"}, 6),
    ],
)
def test_dice_and_one_ability(fight, entry, weapon, damage):
    hero, foe = fight(entry, weapons={"club": {"damage": "1d6", **weapon}})
    assert hero.attack(foe, rolls=[19, 2]).damage == [damage]


@pytest.mark.parametrize(
    ("entry", "rolls", "damage"),
    [
        ({"bonus_damage": ["1d4", "2d6", 3]}, [1, 1], 4),
        ({"bonus_damage": 1, "conditions": ["raging"]}, [], 4),
        ({"bonus_damage": "1d4", "conditions": ["raging"]}, [1], 3),
        ({"bonus_damage": 5, "weapons": ["venomous_bite"]}, [20], 7),
    ],
)
def test_only_the_bonus_damage_with_the_highest_mean_applies(fight, entry, rolls, damage):
    hero, foe = fight(entry)
    assert hero.attack(foe, rolls=[15, 2, *rolls]).damage == [damage]


@pytest.mark.parametrize(("bonus", "damage"), [({"damage": 4}, 0), ({"damage": 4, "type": "fire"}, 4)])
def test_bonus_damage_has_the_weapons_type_unless_it_says(fight, bonus, damage):
    hero, foe = fight({"bonus_damage": [bonus]}, {"immune": ["bludgeoning"]})
    assert hero.attack(foe, rolls=[15, 2]).damage == [damage]


def test_a_condition_that_offers_no_bonus_leaves_a_negative_one_alone(fight):
    hero, foe = fight({"strength": 5, "bonus_damage": "1d4-6"}, conditions={"muddy": {"speed_percent": 50}})
    assert hero.attack(foe, rolls=[15, 2, 1]).damage == [2]
    hero.suffer("muddy")
    assert hero.attack(foe, rolls=[15, 2, 1]).damage == [2]


def test_poison_is_bonus_damage_and_its_condition_comes_besides(fight):
    hero, foe = fight({"weapons": ["venomous_bite"], "bonus_damage": 2})
    log = hero.attack(foe, rolls=[15, 2, 5, 11])
    assert [(portion.type, portion.dealt) for portion in log.only(events.Damaged).portions] == [
        ("piercing", 2),
        ("poison", 5),
    ]
    assert foe.has == {"poisoned"}


@pytest.mark.parametrize(("rules", "damage"), [({}, 5), ({"critical_hits": True}, 13)])
def test_a_critical_hit_doubles_before_soak(fight, rules, damage):
    hero, foe = fight({"strength": 2, "bonus_damage": 1}, {"soak": 3}, rules=rules)
    assert hero.attack(foe, rolls=[20, 5]).damage == [damage]
    assert hero.attack(foe, rolls=[19, 5]).damage == [5]


@pytest.mark.parametrize(
    ("defenses", "damage"),
    [
        ({}, 12),
        ({"soak": 4}, 8),
        ({"soak": 40}, 0),
        ({"resist": {"fire": 2}}, 10),
        ({"resist": {"fire": 9}}, 7),
        ({"resist": {"fire": 9}, "soak": 1}, 6),
        ({"resist": {"slashing": "half"}}, 8),
        ({"resist": {"cold": 5}}, 12),
        ({"immune": ["fire"]}, 7),
        ({"vulnerable": ["fire"]}, 17),
        ({"vulnerable": ["fire"], "resist": {"fire": 3}, "soak": 1}, 13),
    ],
)
def test_each_type_is_resisted_and_soak_comes_off_once(fight, defenses, damage):
    hero, foe = fight({"weapons": ["brand"]}, defenses, weapons={"brand": FLAMING})
    assert hero.attack(foe, rolls=[15, 7, 5]).damage == [damage]


def test_each_sotto_hit_meets_soak(fight):
    hero, foe = fight({"weapons": ["carbine"]}, {"soak": 2})
    assert hero.attack(foe, rolls=[15, 6, 15, 1, 15, 3]).damage == [4, 0, 1]


def test_the_dead_hold_no_cell(fight):
    hero, foe, _ = fight(foe={"hp": 4}, picture="HF..O")
    hero.attack(foe, rolls=[15, 6])
    assert (foe.status, foe.hp, hero.cannot_attack(foe)) == ("dead", 0, "no_target")
    hero.move(1)
    assert hero.cell == foe.cell


@pytest.mark.parametrize("order", [("club", "unarmed"), ("unarmed", "club")])
def test_a_nonlethal_tally_that_reaches_current_hp_knocks_out(fight, order):
    hero, foe = fight(foe={"hp": 8})
    hero.attack(foe, order[0], rolls=[15, 4])
    assert foe.status == "active"
    hero.attack(foe, order[1], rolls=[15, 4])
    assert (foe.status, foe.hp, hero.battle.result.winner) == ("unconscious", 4, "red")


def test_healing_restores_hit_points_and_lifts_nonlethal_damage(fight):
    hero, _, ally = fight({"abilities": ["first_aid"], "action_points": 4}, ally={"current_hp": 90}, picture="AHF")
    hero.battle.damage(ally, 8, nonlethal=True)
    hero.do(Action.use("first_aid", ally), rolls=[1, 2])
    assert (ally.hp, ally.nonlethal, hero.action_points) == (96, 2, 2)
    hero.do(Action.use("first_aid", ally), rolls=[6, 6])
    assert (ally.hp, ally.nonlethal, sum(ally.pools.values())) == (100, 0, 100)
