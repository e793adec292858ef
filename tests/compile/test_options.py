from itertools import permutations

import pytest

from affray import AffrayError
from affray._scenario import stock
from affray.fastcore.core import Aim, Trigger
from affray.spec import ScenarioError


def test_the_order_of_options(sheet):
    hero = sheet(
        weapons=["pike", "bite", "sling"],
        multiattack=["pike", "bite"],
        techniques=["brace", "prepare"],
        abilities="heal",
    )
    assert hero.keys == [
        *("pike", "bite", "sling", "unarmed", "lethal unarmed", "pike and bite", "multiattack"),
        *("prepare with pike", "heal", "reaction attack with pike", "reaction attack with bite", "brace with pike"),
    ]
    assert [hero.kind[key] for key in ("first_reaction", "option_count", "multiattack")] == [9, 12, 6]
    assert [weapon["attack"] for weapon in hero.kind["weapons"]] == [0, 1, 2, 3]
    assert [option["needs_ready"] for option in hero.rows["options"]] == [1, 2, 4, 8, 8, 3, 0, 1, 0, 1, 2, 1]
    reaction, brace = hero.option("bite", reaction=True), hero.option("pike", "brace")
    fields = ("trigger", "cost", "push_cost", "plain")
    assert [reaction[key] for key in fields] == [Trigger.PROVOKED, 2, -1, True]
    assert [brace[key] for key in fields] == [Trigger.MOVES_IN_REACH, 2, 1, False]


def test_readiness_and_threat(sheet):
    hero = sheet(weapons=["club", "sling", "bite", "fire_bolt", "grenade", "unarmed"])
    assert hero.kind["always_ready"] == 0b111100
    assert [(each["threatens"], each["arms"]) for each in hero.kind["weapons"]] == [
        *((True, True), (False, False), (True, True), (False, False), (False, False), (True, False))
    ]
    assert not sheet().kind["weapons"][0]["threatens"]


def test_a_weapon_with_a_count_of_0_is_not_carried(sheet):
    hero = sheet({"weapons": {"none_left": {"extends": "grenade", "count": 0}}}, weapons=["none_left", "club"])
    assert hero.names.weapons == ("club", "unarmed")


@pytest.mark.parametrize(
    "off_hand, trained, penalties",
    [("club", False, [-6, -10]), ("dagger", False, [-4, -8]), ("club", True, [-4, -4]), ("dagger", True, [-2, -2])],
)
def test_two_weapon_penalties(sheet, off_hand, trained, penalties):
    hero = sheet(weapons=["mace"], off_hand=off_hand, two_weapon_training=trained)
    strikes = hero.strikes("mace", off_hand=off_hand)
    assert [strike["to_hit"] for strike in strikes] == penalties
    assert [hero.parts(strike["limbs"]) for strike in strikes] == [{"right_arm"}, {"left_arm"}]


SERPENT_PAIRS = [f"{main} and {off}" for main, off in permutations(["claw", "hoof", "wing"], 2)]


@pytest.mark.parametrize(
    "hero, pairs",
    [
        ({"weapons": ["bite", "gore"]}, []),
        ({"weapons": ["claw"]}, ["claw and claw"]),
        ({"weapons": ["hoof"]}, ["hoof and hoof"]),
        ({"weapons": ["pincers"]}, ["pincers and pincers"]),
        ({"weapons": ["wing"], "body": "winged"}, ["wing and wing"]),
        ({"weapons": ["claw", "slam"], "body": "quadruped"}, ["claw and claw", "claw and slam", "slam and claw"]),
        ({"weapons": ["claw", "hoof", "wing"], "body": "serpentine", "multiattack": ["claw"]}, SERPENT_PAIRS),
        ({"weapons": ["maul", "gauntlet"]}, ["gauntlet and gauntlet", "nonlethal gauntlet and gauntlet"]),
        ({"weapons": ["wing", "sting"]}, ["wing and sting", "sting and wing"]),
        ({"weapons": ["maul", "claw"]}, ["claw and claw"]),
        ({"weapons": ["maul"], "off_hand": "dagger"}, []),
        ({"weapons": ["pistol"], "off_hand": "pistol"}, ["pistol and pistol"]),
        ({"weapons": ["club", "dagger"]}, []),
    ],
)
def test_two_weapons_need_different_limbs(sheet, hero, pairs):
    hero = sheet(**hero)
    assert [key for key in hero.keys if " and " in key] == pairs


def test_further_options_leave_the_numbers_that_saves_and_codes_hold(sheet):
    keys = sheet(weapons=["maul", "unarmed"], techniques=["concussive_smash"]).keys
    first = ["maul", "unarmed", "lethal unarmed", "unarmed and unarmed"]
    first += ["concussive_smash with unarmed", "reaction attack with maul", "reaction attack with unarmed"]
    assert keys[:8] == [*first, "maul and unarmed"]
    assert "reaction attack with lethal unarmed" in keys[8:]


def test_split_proficiency(sheet):
    hero = sheet(proficiency=5, strength=1, split=3, split_fling=True, weapons=["club", "sling", "rifle"])
    assert [strike["to_hit"] for strike in hero.strikes("club", split=3)] == [3, 3, 2]
    assert [strike["to_hit"] for strike in hero.strikes("sling", split=2)] == [3, 2]
    assert not {"sling split 3 ways", "rifle split 2 ways"} & set(hero.keys)


def test_a_multiattack_takes_its_limbs_in_turn(sheet):
    hero = sheet(multiattack=["claw", "claw", "bite"])
    limbs = [hero.parts(strike["limbs"]) for strike in hero.strikes(multiattack=True)]
    assert limbs == [{"right_arm"}, {"left_arm"}, {"head"}]


def test_every_stock_technique_has_a_weapon(sheet):
    techniques = list(stock.tables("techniques"))
    hero = sheet(strength=2, weapons=["rapier", "halberd", "maul", "dagger", "revolver"], techniques=techniques)
    assert {key.technique for key in hero.names.options} == {None, *techniques}


@pytest.mark.parametrize(
    "key, reason",
    [
        (("club", "cleave"), 'needs a melee weapon that deals "slashing"'),
        (("greatsword", "cleave"), r"need strength \+2"),
        (("grenade", "aimed_shot"), "area weapon"),
        (("clob",), 'no weapon "clob"; did you mean "club"'),
        (("club", "topple"), 'no technique "topple"'),
    ],
)
def test_a_missing_option_says_why(sheet, key, reason):
    hero = sheet(weapons=["club", "greatsword", "grenade", "acid_flask"], techniques=["cleave", "aimed_shot"])
    assert hero.option("Acid Flask", "Aimed Shot")["cost"] == 2
    with pytest.raises(AffrayError, match=reason):
        hero.option(*key)


def terms_of(effect):
    return {key: value for key, value in effect["usual"].items() if value}


def test_the_terms_of_riders(sheet):
    stunning = {"weapons": {"it": {"extends": "flail", "on_hit": {"condition": "off_guard", "rounds": 3}}}}
    hero = sheet(stunning, weapons=["it"], techniques=["concussive_smash", "backbreaker", "topple"])
    own, dazed = hero.effects(hero.strike("it", "concussive_smash"))
    assert terms_of(own) == {"rounds": 3, "value": 2}
    assert terms_of(dazed) == {"flat_dc": 15, "flat_checks": 1, "end_cost": 1}
    assert dazed["critical"] == dazed["usual"] | {"flat_checks": 2, "end_cost": 2}
    broken, toppled = (hero.effects(hero.strike("it", name))[1] for name in ("backbreaker", "topple"))
    assert terms_of(broken) == terms_of(toppled) == {}
    assert (broken["critical"]["end_cost"], broken["critical"]["stand_takes_all"]) == (1, False)
    assert (toppled["critical"]["end_cost"], toppled["critical"]["stand_takes_all"]) == (0, True)
    assert (broken["needs_damage"], toppled["needs_damage"]) == (False, True)


def test_boosts_and_abilities_make_no_strike(sheet):
    salve = {"abilities": {"salve": {"heal": "2d4", "target": "ally", "range": 12, "uses": 2}}}
    hero = sheet(
        salve, weapons=["pike", "pistol", "revolver"], techniques=["prepare", "fan_the_hammer"], abilities="salve"
    )
    prepare, heal = hero.option("pike", "prepare"), hero.option(ability="salve")
    assert (prepare["aim"], prepare["strike_count"], prepare["effect_count"]) == (Aim.AT_SELF, 0, 1)
    assert (heal["aim"], heal["range"], heal["uses"], heal["counter"]) == (Aim.AT_ALLY, 2, 2, 1)
    assert [hero.option(gun, "fan_the_hammer")["counter"] for gun in ("pistol", "revolver")] == [0, 0]


def test_prepare_lasts_one_turn_beyond_its_own(sheet):
    hero = sheet(weapons=["pike"], techniques=["prepare"])
    assert [effect["usual"]["rounds"] for effect in hero.effects(hero.option("pike", "prepare"))] == [1]


def test_a_glancing_blow_carries_no_rider(sheet):
    with pytest.raises(ScenarioError, match="takes no effects"):
        sheet({"techniques": {"nick": {"glancing": True, "effects": {"condition": "bleeding"}}}})


def test_a_glancing_blow_is_a_reaction(sheet):
    with pytest.raises(ScenarioError, match="needs a trigger"):
        sheet({"techniques": {"nick": {"glancing": True}}})


def test_the_limit_on_options(sheet):
    tables = {
        "weapons": {f"w{n}": {"extends": "dagger"} for n in range(15)},
        "techniques": {f"t{n}": {} for n in range(64)},
    }
    with pytest.raises(ScenarioError, match=r"creatures\.hero: .* ways to act; the limit is 1,024"):
        sheet(tables, weapons=list(tables["weapons"]), techniques=list(tables["techniques"]))
