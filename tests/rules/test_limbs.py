"""Hands and other limbs: kicks, pairs, shields, and the choice of a lethal blow."""

import pytest

from affray import Action, AffrayError, events


def disable(fighter, *parts):
    for part in parts:
        fighter._reader.wound([each.name for each in fighter.parts].index(part))


def advantages(hero, foe, weapon, **manner):
    return [roll.advantage for roll in hero.battle.odds(hero, Action.attack(foe, weapon, **manner)).rolls]


@pytest.mark.parametrize(
    "manner",
    [{"technique": "concussive_smash"}, {"off_hand": "unarmed"}, {"split": 2}, {"multiattack": True}],
    ids=lambda manner: next(iter(manner)),
)
def test_any_unarmed_strike_can_be_lethal_for_four_less(fight, manner):
    entry = {"weapons": ["unarmed"], "techniques": ["concussive_smash"], "split": 2, "multiattack": ["unarmed"] * 2}
    hero, foe = fight(entry)
    weapon = None if "multiattack" in manner else "unarmed"
    usual, lethal = (hero.battle.odds(hero, Action.attack(foe, weapon, lethal=it, **manner)) for it in (False, True))
    assert [{**roll.modifiers, "lethal": -4} for roll in usual.rolls] == [roll.modifiers for roll in lethal.rolls]
    hero.battle.act(hero, Action.attack(foe, weapon, lethal=True, **manner))
    assert foe.nonlethal == 0


def test_a_reaction_can_be_lethal(fight):
    hero, foe = fight(foe={"weapons": ["unarmed"]})
    hero.move(-2)
    log = foe.attack(hero, "unarmed", lethal=True, rolls=[19, 3])
    assert (log.modifiers, hero.lost) == ({"lethal": -4}, 3)


def test_a_kick_goes_with_a_greatsword_and_only_the_kick_pays_to_be_lethal(fight):
    hero, foe = fight({"weapons": ["greatsword", "unarmed"]})
    assert hero.attack(foe, "greatsword", off_hand="unarmed", rolls=[1, 1]).bonuses == [-4, -8]
    assert hero.attack(foe, "greatsword", off_hand="unarmed", lethal=True, rolls=[1, 1]).bonuses == [-4, -12]
    with pytest.raises(AffrayError, match="cannot use"):
        hero.attack(foe, "greatsword", lethal=False)


@pytest.mark.parametrize(
    ("body", "weapon"),
    [("quadruped", "claw"), ("quadruped", "hoof"), ("draconic", "wing"), ("winged", "talons"), ("stout", "pincers")],
)
def test_natural_weapons_pair(fight, body, weapon):
    hero, foe = fight({"body": body, "weapons": [weapon]})
    assert hero.attack(foe, weapon, off_hand=weapon, rolls=[1, 1]).bonuses == [-4, -8]


def test_a_sound_limb_strikes_in_place_of_a_disabled_one(fight):
    hero, foe = fight({"weapons": ["club", "unarmed", "claw", "gauntlet"]}, rules={"wounds": True})
    weapons = ("club", "unarmed", "claw", "gauntlet")
    disable(hero, "right_arm")
    assert [advantages(hero, foe, weapon) for weapon in weapons] == [[-1], [0], [0], [0]]
    assert advantages(hero, foe, "claw", off_hand="claw") == [-1, 0]
    assert advantages(hero, foe, "unarmed", off_hand="unarmed") == [0, 0]
    disable(hero, "left_arm")
    assert [advantages(hero, foe, weapon) for weapon in weapons] == [[-1], [0], [-1], [-1]]
    disable(hero, "left_leg", "right_leg", "head")
    assert advantages(hero, foe, "unarmed") == [-1]


@pytest.mark.parametrize(
    ("entry", "ac"),
    [
        ({"weapons": ["longsword"]}, 12),
        ({"weapons": ["greatsword"]}, 10),
        ({"weapons": ["greatsword"], "ac": 18}, 16),
        ({"weapons": ["greatsword"], "body": "four_armed"}, 12),
        ({"weapons": ["longsword", "dagger"], "off_hand": "dagger"}, 10),
        ({"weapons": ["dagger"], "off_hand": "dagger"}, 10),
        ({"weapons": ["longsword", "claw"], "off_hand": "claw"}, 12),
    ],
)
def test_a_shield_needs_a_free_hand(fight, entry, ac):
    hero, _ = fight(entry | {"shield": 2})
    assert hero.ac == ac


def test_a_shield_comes_and_goes_with_the_weapon_in_hand(fight):
    hero, _ = fight({"weapons": ["longsword", "longbow"], "shield": 2})
    hero.do(Action.defend())
    hero.do(Action.draw("longbow"))
    assert (hero.ac, hero.touch_ac) == (12, 12)
    assert hero.do(Action.draw("longsword")).only(events.Updated).figure.ac == 14
