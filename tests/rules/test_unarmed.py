"""Unarmed strikes, gauntlets, touches and natural weapons."""

import pytest

from affray import Action, events

SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
HIGH = ("1", "1d2", "1d3", "1d4", "1d6", "1d8", "1d10", "2d6", "3d6")
LOW = ("0", "1", "1d2", "1d3", "1d4", "1d6", "1d8", "1d10", "2d6")
B, P, S = "bludgeoning", "piercing", "slashing"
NATURAL = {
    "bite": (HIGH, {B, P}),
    "claw": (LOW, {P, S}),
    "gore": (HIGH, {P}),
    "hoof": (HIGH, {B}),
    "tentacle": (LOW, {B}),
    "wing": (LOW, {B}),
    "pincers": (HIGH, {B}),
    "tail_slap": (HIGH, {B}),
    "slam": (LOW, {B}),
    "sting": (LOW, {P}),
    "talons": (LOW, {S}),
    "other_natural": (LOW, {B, P, S}),
    "unarmed": (LOW, {B}),
    "gauntlet": (LOW, {B}),
}
EVERYTHING = {"weapons": list(NATURAL), "action_points": 50}


@pytest.mark.parametrize("size", SIZES)
def test_the_dice_follow_the_size(fight, size):
    hero, foe = fight({**EVERYTHING, "size": size}, {"hp": 1000, "at": (3, 4)}, feet=50)
    hero.battle.place(foe, (min(hero.cells)[0] - 1, min(hero.cells)[1]))
    for weapon, (track, _) in NATURAL.items():
        count, _, sides = track[SIZES.index(size)].partition("d")
        faces = [int(sides)] * int(count) if sides else []
        blow = hero.attack(foe, weapon, rolls=[15, *faces]).only(events.Damaged)
        assert ([die.sides for die in blow.dice], blow.amount) == (faces, sum(faces) or int(count)), weapon


@pytest.mark.parametrize("damage_type", [B, P, S])
def test_the_damage_types(fight, damage_type):
    hero, foe = fight(EVERYTHING, {"immune": sorted({B, P, S} - {damage_type})})
    dealt = {weapon for weapon in NATURAL if hero.attack(foe, weapon, rolls=[15, 2]).damage == [2]}
    assert dealt == {weapon for weapon, (_, types) in NATURAL.items() if damage_type in types}


def test_an_entry_gives_a_natural_weapon_its_own_dice(fight):
    hero, foe = fight({"weapons": ["bite"], "size": "tiny"}, weapons={"bite": {"extends": "bite", "damage": "2d12"}})
    assert hero.attack(foe, rolls=[15, 12, 11]).damage == [23]


def test_natural_weapons_are_proficient_and_give_no_more_attacks(fight):
    hero, foe = fight({"weapons": ["bite", "claw", "sting"], "weapon_proficiencies": ["dagger"], "proficiency": 2})
    assert hero.attack(foe, rolls=[1]).bonuses == [2]


def test_anyone_can_punch_and_it_is_nonlethal(fight):
    hero, foe = fight({"strength": 1})
    hero.attack(foe, "unarmed", rolls=[9, 3])
    assert (foe.nonlethal, foe.lost) == (4, 0)


def test_a_lethal_punch_costs_4(fight):
    hero, foe = fight()
    assert hero.attack(foe, "unarmed", lethal=True, rolls=[14, 3]).bonuses == [-4]
    assert (foe.nonlethal, foe.lost) == (0, 3)


def test_training_makes_a_punch_lethal_for_nothing(fight):
    hero, foe = fight({"lethal_unarmed": True})
    hero.attack(foe, "unarmed", rolls=[10, 3])
    hero.attack(foe, "unarmed", lethal=False, rolls=[10, 2])
    assert (foe.lost, foe.nonlethal) == (3, 2)


@pytest.mark.parametrize(
    ("known", "fist", "gauntlet"),
    [("martial", 0, -4), ("unarmed", 0, -4), ("simple", -4, 0), ("gauntlet", -4, 0), ("club", -4, -4)],
)
def test_a_fist_is_martial_a_gauntlet_simple_and_a_touch_always_known(fight, known, fist, gauntlet):
    hero, foe = fight({"weapons": ["gauntlet", "touch"], "weapon_proficiencies": [known]})
    bonuses = [hero.attack(foe, weapon, rolls=[1]).bonuses for weapon in ("unarmed", "gauntlet", "touch")]
    assert bonuses == [[fist], [gauntlet], [0]]


def test_a_familiar_gauntlet_is_lethal_and_does_not_provoke(fight):
    hero, foe = fight({"weapons": ["gauntlet"]}, {"weapons": ["club"]})
    hero.attack(foe, rolls=[10, 4])
    assert (foe.lost, foe.offered) == (4, set())


def test_an_unfamiliar_gauntlet_is_only_a_fist(fight):
    hero, foe = fight({"weapons": ["gauntlet"], "weapon_proficiencies": ["martial"]}, {"weapons": ["club"]})
    hero.attack(foe)
    assert foe.offered == {"attack"}
    foe.decline(rolls=[14, 4])
    assert (foe.lost, foe.nonlethal) == (0, 4)


def test_an_item_enhances_its_limb_and_a_condition_every_bare_blow(fight):
    hero, foe = fight(
        {"weapons": ["club", "gauntlet", "touch"], "conditions": ["iron_palm"], "action_points": 4},
        weapons={"gauntlet": {"extends": "gauntlet", "magic": 1}},
        conditions={"iron_palm": {"to_hit": 2, "requires": {"traits": ["unarmed"]}}},
    )
    bonuses = [hero.attack(foe, weapon, rolls=[1]).bonuses for weapon in ("gauntlet", "unarmed", "touch", "club")]
    assert bonuses == [[3], [2], [2], [0]]


def test_an_unarmed_strike_is_light_and_monistic(fight):
    palm = {"requires": {"traits": ["light", "monistic"]}, "to_hit": 1}
    hero, foe = fight({"weapons": ["unarmed"], "techniques": ["palm"]}, techniques={"palm": palm})
    assert hero.attack(foe, technique="palm", rolls=[1]).bonuses == [1]


def test_a_touch_alone_does_nothing(fight):
    hero, foe = fight({"weapons": ["touch"], "strength": 3}, {"armor": 8, "weapons": ["club"]})
    log = hero.attack(foe, rolls=[7])
    assert (log.roll.outcome, log.damage, foe.has) == ("hit", [], set())


def test_a_touch_delivers_its_effect(fight):
    chill = {"extends": "touch", "on_hit": {"save": "will", "dc": 12, "condition": "slowed"}}
    hero, foe = fight({"weapons": ["chill"]}, {"armor": 8}, weapons={"chill": chill})
    hero.attack(foe, rolls=[10, 11])
    assert foe.has == {"slowed"}


def test_a_touch_can_be_the_reaction_attack(fight):
    hero, foe = fight(foe={"weapons": ["shocking_touch"], "strength": 3}, hero={"armor": 8})
    hero.move(-2)
    assert foe.attack(hero, rolls=[10, 2, 3, 20]).damage == [5]


def test_a_ranged_touch_needs_something_that_calls_for_it(fight):
    hero, foe = fight({"weapons": ["touch", "fire_bolt"]}, {"armor": 8, "shield": 1, "dexterity": 1}, feet=30)
    assert hero.refusal(Action.attack(foe, "touch")) == "too_far"
    assert hero.attack(foe, "fire_bolt", rolls=[11, 7]).damage == [7]
