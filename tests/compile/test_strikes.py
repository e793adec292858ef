import pytest

from affray.fastcore.core import Aim, Delivery, Save

ABLE = {"strength": 2, "dexterity": 4, "wisdom": 1, "charisma": 5, "proficiency": 3}


def weapon(**fields):
    return {"weapons": {"it": fields}}


@pytest.mark.parametrize(
    "name, hero, expected",
    [
        ("longsword", {}, {"proficiency": 3, "strength": 2}),
        ("longbow", {"attack_bonus": 1}, {"proficiency": 3, "dexterity": 4, "attack_bonus": 1}),
        ("longsword", {"weapon_proficiencies": ["simple"]}, {"proficiency": 3, "not_proficient": -4, "strength": 2}),
        ("longsword", {"weapon_proficiencies": [], "raw": 1}, {"raw": 1, "strength": 2}),
        ("longsword", {"weapon_proficiencies": ["Longsword"], "raw": 1}, {"proficiency": 3, "strength": 2}),
        ("unarmed", {"weapon_proficiencies": ["simple"]}, {"proficiency": 3, "not_proficient": -4, "strength": 2}),
        ("bite", {"weapon_proficiencies": []}, {"proficiency": 3, "strength": 2}),
        ("touch", {"weapon_proficiencies": []}, {"proficiency": 3, "strength": 2}),
        ("acid_flask", {"weapon_proficiencies": ["simple"]}, {"proficiency": 3, "dexterity": 4}),
        ("fire_bolt", {"casting_ability": ["wis", "cha"]}, {"proficiency": 3, "charisma": 5}),
        ("fire_bolt", {"casting_ability": "wis", "spell_proficiency": 6}, {"spell_proficiency": 6, "wisdom": 1}),
    ],
)
def test_attack_modifiers(sheet, name, hero, expected):
    hero = sheet(**ABLE, **hero, weapons=[name])
    assert hero.modifiers(name) == expected
    assert hero.strike(name)["to_hit"] == sum(expected.values())


def test_printed_numbers_stand_alone(sheet):
    printed = weapon(to_hit=6, damage="2d8+4", damage_ability="none")
    hero = sheet(printed, **ABLE, attack_bonus=9, damage_abilities=["cha"], split=3, weapons=["it"])
    assert (hero.strike("it")["to_hit"], hero.strike("it")["damage_modifier"]) == (6, 0)
    assert "it split 2 ways" not in hero.keys


@pytest.mark.parametrize(
    "fields, hero, expected",
    [
        ({}, {}, 2),
        ({"magic": 1}, {}, 3),
        ({"kind": "shoot", "magic": 1}, {}, 1),
        ({}, {"damage_abilities": ["dex", "wis"]}, 4),
        ({}, {"damage_abilities": ["wis"]}, 2),
        ({"damage_ability": "wis"}, {}, 1),
        ({"kind": "fling"}, {"damage_abilities": ["dex"]}, 0),
        ({"traits": ["spell", "touch"]}, {}, 0),
        ({"area": {"type": "splash"}}, {"damage_abilities": ["dex"]}, 0),
    ],
)
def test_one_ability_adds_to_damage(sheet, fields, hero, expected):
    hero = sheet(weapon(damage="1d6", **fields), **ABLE, **hero, weapons=["it"])
    assert hero.strike("it")["damage_modifier"] == expected


def test_a_thrown_weapon_is_flung(sheet):
    hero = sheet(weapon(damage="1d4", traits=["thrown"], range=12, count=3), **ABLE, weapons=["it"])
    held, thrown = hero.strike("it"), hero.strike("it", thrown=True)
    assert (held["needs_loaded"], held.get("spends_each_roll"), held.get("spends")) == (1, None, None)
    assert (thrown["to_hit"], thrown["damage_modifier"], thrown["spends_each_roll"]) == (7, 0, 1)
    assert (thrown["nearest"], thrown["farthest"], thrown["increment"]) == (2, 12, 12)
    assert (hero.kind["weapons"][0]["capacity"], hero.kind["weapons"][0]["spare"]) == (3, 0)


def test_ranges(sheet):
    hero = sheet(weapons=["longbow", "rifle", "fire_bolt"], techniques=["hamstring_shot", "maiming_shot"])
    keys = [["longbow"], ["rifle"], ["fire_bolt"], ["longbow", "hamstring_shot"], ["rifle", "maiming_shot"]]
    spans = [(hero.strike(*key)["nearest"], hero.strike(*key)["farthest"]) for key in keys]
    assert spans == [(2, 200), (1, 240), (1, 24), (2, 20), (1, 6)]


@pytest.mark.parametrize(
    "size, unarmed, bite", [("fine", "0", "1"), ("small", "1d3", "1d4"), ("colossal", "2d6", "3d6")]
)
def test_dice_by_size(sheet, size, unarmed, bite):
    hero = sheet(size=size, weapons=["bite"])
    assert [hero.damage(hero.strike(name)["damage"][0])[0] for name in ("unarmed", "bite")] == [unarmed, bite]


@pytest.mark.parametrize(
    "name, hero, usually_lethal, penalty, provokes",
    [
        ("unarmed", {}, False, -4, True),
        ("unarmed", {"lethal_unarmed": True}, True, 0, True),
        ("gauntlet", {}, True, 0, False),
        ("gauntlet", {"weapon_proficiencies": [], "raw": 0}, False, -4, True),
        ("whip", {"lethal_unarmed": True}, False, -4, False),
    ],
)
def test_lethal_and_nonlethal(sheet, name, hero, usually_lethal, penalty, provokes):
    hero = sheet(**hero, weapons=[name])
    usual, lethal, spared = (hero.strike(name, lethal=choice) for choice in (None, True, False))
    assert usual is (lethal if usually_lethal else spared)
    assert (lethal["nonlethal"], spared["nonlethal"]) == (False, True)
    assert (lethal["to_hit"], spared["to_hit"], usual["provokes"]) == (penalty, 0, provokes)


def test_bursts_and_ammunition(sheet):
    hero = sheet(weapons=["submachine_gun", "carbine", "revolver"], techniques=["aimed_shot", "fan_the_hammer"])

    def fire(*key):
        return [
            hero.strike(*key).get(key_, 0) for key_ in ("rolls", "flotto", "needs_loaded", "spends", "spends_each_roll")
        ]

    assert fire("submachine_gun") == [5, True, 15, 15, 0]
    assert fire("carbine") == [3, False, 1, 0, 1]
    assert fire("submachine_gun", "aimed_shot") == [1, False, 1, 0, 1]
    assert fire("revolver", "fan_the_hammer") == [1, False, 6, 6, 0]


def test_only_the_best_bonus_damage_applies(sheet):
    bonuses = [{"damage": "3d6", "precision": True}, {"damage": 4, "type": "fire"}]
    hero = sheet(weapons=["venomous_bite", "acid_flask", "grenade"], bonus_damage=bonuses)
    assert hero.damage(hero.strike("venomous_bite")["bonus"]) == ("3d6", None)
    assert hero.damage(hero.strike("acid_flask")["bonus"]) == ("4", "fire")
    assert hero.strike("grenade")["bonus"] == {}
    assert not any(hero.strike(name)["weapon_damage"] for name in ("acid_flask", "grenade"))
    hero = sheet(weapons=["venomous_bite"], bonus_damage=[3])
    assert hero.damage(hero.strike("venomous_bite")["bonus"]) == ("1d6", "poison")


def test_a_technique_fixes_the_damage_type_that_it_needs(sheet):
    hero = sheet(weapons=["longsword"], techniques=["piercing_strike"])
    [plain], [pierce] = hero.strike("longsword")["damage"], hero.strike("longsword", "piercing_strike")["damage"]
    assert (hero.damage(plain)[1], plain["alternatives"]) == ("slashing", 1 << pierce["type"])
    assert (hero.damage(pierce)[1], pierce["alternatives"]) == ("piercing", 0)


def test_a_glancing_blow_has_only_dice_and_magic(sheet):
    axe = weapon(extends="battleaxe", magic=1, extra_damage={"fire": 3}, on_hit={"condition": "slowed"})
    hero = sheet(axe, **ABLE, weapons=["it"], techniques=["tenacity"], bonus_damage=[5])
    strike = hero.strike("it", "tenacity")
    assert (strike["delivery"], strike["damage_modifier"]) == (Delivery.GLANCE, 1)
    assert (strike["portion_count"], strike["effect_count"], strike.get("bonus")) == (1, 0, None)


def test_deliveries(sheet):
    names = ["fire_flask", "fireball", "gas_canister", "flamethrower"]
    hero = sheet(weapons=names)
    flask, ball, _, flame = strikes = [hero.strike(name) for name in names]
    assert [s["delivery"] for s in strikes] == [Delivery.SPLASH, Delivery.GRENADE, Delivery.GRENADE, Delivery.AEROSOL]
    assert [hero.option(name)["aim"] for name in names] == [Aim.AT_ENEMY, *[Aim.AT_CELL] * 3]
    assert (flask["touch"], hero.damage(flask["splash"])) == (True, ("2", "fire"))
    assert (ball["save"], ball["dc"], flame["nearest"], flame["farthest"]) == (Save.REFLEX, 15, 1, 6)


def test_limbs_and_their_reach(sheet):
    arms = {"right_arm": {"reach": 15}}
    body = {"bodies": {"lanky": {"extends": "humanoid", "parts": arms}}}
    hero = sheet(body, body="lanky", weapons=["club", "pike", "bite", "tentacle", "dagger"], off_hand="dagger")
    found = {name: hero.strike(name) for name in hero.names.weapons[:5]}
    assert {name: (hero.parts(s["limbs"]), s["reach"], s["extra_reach"]) for name, s in found.items()} == {
        "club": ({"right_arm"}, 3, 0),
        "pike": ({"right_arm", "left_arm"}, 0, 1),
        "bite": ({"head"}, 0, 0),
        "tentacle": (set(), 0, 0),
        "dagger": ({"left_arm"}, 0, 0),
    }
    horse = sheet(body="quadruped", weapons=["slam"])
    assert horse.parts(horse.strike("slam")["limbs"]) == {"torso"}


def test_conditions_boost_only_the_weapons_that_they_name(sheet):
    focus = {"conditions": {"iron_fist": {"to_hit": 1, "requires": {"traits": ["unarmed"]}}}}
    hero = sheet(focus, weapons=["maul", "club", "gauntlet", "shocking_touch"])

    def boosted(condition):
        index = hero.compiled.conditions.index(condition)
        return {name for name in hero.names.weapons if hero.strike(name)["boosts"] >> index & 1}

    assert boosted("prepared") == {"maul"}
    assert boosted("iron_fist") == {"gauntlet", "shocking_touch", "unarmed"}
