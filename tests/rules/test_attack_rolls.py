import pytest

from affray import Action

SKILLED = {"proficiency": 3, "strength": 2, "dexterity": 1}


@pytest.mark.parametrize(("rolls", "damage"), [([9], []), ([10, 4], [6])])
def test_meeting_the_ac_hits(fight, rolls, damage):
    hero, foe = fight(SKILLED, {"armor": 5})
    assert hero.attack(foe, rolls=rolls).damage == damage
    assert foe.lost == sum(damage)


def test_a_natural_1_misses_and_a_natural_20_hits(fight):
    hero, foe = fight({"proficiency": 50})
    assert hero.attack(foe, rolls=[1]).roll.outcome == "miss"
    hero, foe = fight(foe={"ac": 50})
    assert hero.attack(foe, rolls=[19]).roll.outcome == "miss"
    assert hero.attack(foe, rolls=[20, 3]).damage == [3]


def test_melee_adds_strength_and_range_adds_dexterity(fight):
    hero, foe = fight({**SKILLED, "attack_bonus": 4, "weapons": ["club", "crossbow"]})
    assert hero.attack(foe, rolls=[1]).modifiers == {"proficiency": 3, "strength": 2, "attack_bonus": 4}
    hero.do(Action.draw("crossbow"))
    assert hero.attack(foe, rolls=[1]).modifiers == {"proficiency": 3, "dexterity": 1, "attack_bonus": 4}


def test_a_spell_adds_its_own_proficiency_and_the_better_casting_ability(fight):
    caster = {"spell_proficiency": 5, "wisdom": 2, "intelligence": 4, "casting_ability": ["wisdom", "intelligence"]}
    hero, foe = fight({**SKILLED, **caster, "weapons": ["fire_bolt"], "weapon_proficiencies": ["club"]})
    assert hero.attack(foe, rolls=[1]).modifiers == {"spell_proficiency": 5, "intelligence": 4}


def test_further_attacks_take_no_penalty_until_the_ap_are_gone(fight):
    hero, foe = fight(SKILLED)
    assert [hero.attack(foe, rolls=[1]).bonuses for _ in range(3)] == [[5], [5], [5]]
    assert hero.cannot_attack(foe) == "no_points"


@pytest.mark.parametrize(
    ("training", "bonus"),
    [
        ({}, 5),
        ({"weapon_proficiencies": ["longsword"]}, 5),
        ({"weapon_proficiencies": ["martial"]}, 5),
        ({"weapon_proficiencies": ["simple"]}, 1),
        ({"weapon_proficiencies": ["simple"], "raw": 1}, 3),
        ({"raw": 1}, 5),
    ],
)
def test_proficiency_and_the_raw_bonus(fight, training, bonus):
    hero, foe = fight({**SKILLED, **training, "weapons": ["longsword"]})
    assert hero.attack(foe, rolls=[1]).bonuses == [bonus]


def test_magic_adds_to_the_roll_and_the_damage(fight):
    hero, foe = fight(weapons={"club": {"extends": "club", "magic": 2}})
    assert hero.attack(foe, rolls=[8, 3]).damage == [5]


def test_printed_numbers_are_whole(fight):
    printed = {"to_hit": 6, "damage": "2d8+4", "damage_ability": "none"}
    hero, foe = fight({**SKILLED, "action_points": 1}, {"ac": 11, "dexterity": 3}, weapons={"club": printed})
    assert hero.attack(foe, rolls=[5, 2, 3]).damage == [9]
    assert hero.action_points == 0


@pytest.mark.parametrize(
    ("mine", "theirs", "rolls", "kept"),
    [
        ([], ["off_balance"], [3, 7], 7),
        ([], ["off_balance", "prone"], [3, 8, 7], 8),
        (["weak_grip"], [], [9, 3], 3),
        (["weak_grip", "prone"], [], [9, 2, 3], 2),
        (["weak_grip"], ["off_balance"], [4], 4),
    ],
)
def test_advantage_adds_up_and_cancels(fight, mine, theirs, rolls, kept):
    hero, foe = fight({"conditions": mine}, {"conditions": theirs})
    assert hero.attack(foe, rolls=rolls).roll.face == kept


@pytest.mark.parametrize(
    ("entry", "ac", "touch_ac"),
    [
        ({"defense": 2, "dexterity": 3, "armor": 4, "shield": 2, "ac_bonus": 1}, 22, 16),
        ({"dexterity": -2}, 8, 8),
        ({"dexterity": 5, "armor": "scale_mail"}, 16, 12),
        ({"dexterity": -1, "armor": "plate"}, 17, 9),
        ({"armor": ["leather", 3]}, 13, 10),
        ({"armor": "leather", "conditions": ["warded"]}, 14, 10),
        ({"armor": "plate", "conditions": ["warded"]}, 18, 10),
        ({"armor": "plate", "armor_proficiencies": ["light"], "dexterity": 2, "shield": 1}, 11, 10),
        ({"armor": "plate", "armor_proficiencies": ["heavy"]}, 18, 10),
        ({"ac": 17, "armor": 4, "shield": 1}, 17, 12),
        ({"ac": 17, "touch_ac": 9}, 17, 9),
        ({"conditions": ["off_guard"]}, 8, 8),
    ],
)
def test_armor_class(fight, entry, ac, touch_ac):
    hero, foe = fight({"weapons": ["club", "touch"]}, entry)
    assert hero.attack(foe, "club", rolls=[1]).roll.against == ac
    assert hero.attack(foe, "touch", rolls=[1]).roll.against == touch_ac


def test_defensive_action_lasts_until_the_next_turn_and_does_not_stack(fight):
    hero, foe = fight(foe={"weapons": ["club"]})
    hero.do(Action.defend())
    assert (hero.action_points, hero.refusal(Action.defend())) == (2, "no_need")
    hero.end_turn()
    assert foe.attack(hero, rolls=[11]).roll.against == 12
    foe.end_turn()
    assert hero.ac == 10


def test_nobody_attacks_an_ally(fight):
    hero, _, ally = fight(picture="AHF")
    assert hero.cannot_attack(ally) == "wrong_side"


def test_an_object_has_ac_10_or_its_own(fight):
    kinds = {"crate": {"type": "object", "hp": 5}, "vault": {"type": "object", "hp": 50, "ac": 18}}
    hero, _ = fight(feet=30, creatures=kinds, objects={"crate": [[3, 4]], "vault": [[5, 4]]})
    assert hero.attack((5, 4), rolls=[17]).roll.against == 18
    assert hero.attack((3, 4), rolls=[10, 5]).roll.against == 10
    assert hero.battle.creature_at((3, 4)) is None
    assert not hero.battle.is_over


def test_an_object_needs_no_roll_unless_something_makes_it_harder(fight):
    setting = {"creatures": {"crate": {"type": "object", "hp": 50}}, "objects": {"crate": [[5, 4], [14, 4]]}}
    hero, _ = fight({"weapons": ["shotgun"]}, feet=30, rules={"roll_for_objects": False}, **setting)
    assert hero.attack((5, 4), rolls=[1, 2, 3]).damage == [6]
    assert hero.attack((14, 4), rolls=[15]).roll.outcome == "miss"


def test_an_immobilized_friend_makes_a_melee_only_once_it_is_attacked(fight):
    hero, foe, ally = fight(
        {"weapons": ["longbow"]}, {"weapons": ["club"]}, ally={"weapons": ["club"], "at": (9, 4)}, feet=20
    )
    assert "into_melee" in hero.battle.odds(hero, Action.attack(foe)).modifiers
    ally.suffer("immobilized", lasting=True)
    assert "into_melee" not in hero.battle.odds(hero, Action.attack(foe)).modifiers
    hero.end_turn()
    foe.attack(ally, rolls=[1])
    foe.end_turn()
    assert "into_melee" in hero.battle.odds(hero, Action.attack(foe)).modifiers


def test_the_odds_and_the_roll_name_the_conditions_that_modify_it(fight):
    hero, foe = fight(conditions={"inspired": {"to_hit": 5}})
    hero.suffer("frightened")
    hero.suffer("inspired")
    odds = hero.battle.odds(hero, Action.attack(foe))
    assert (odds.modifiers, odds.conditions) == ({"conditions": 3}, {"frightened": -2, "inspired": 5})
    assert hero.attack(foe, rolls=[1]).modifiers == odds.conditions
