"""The battle's own resolver against the odds."""

import random

import pytest

import affray
from affray._odds import Duel
from affray._scenario import resolve, stock
from affray.spec import Scenario

TRIALS = 5000
DUMMY = {"hp": 30, "armor": 4, "soak": 1, "resist": {"fire": 2}, "fortitude": 2, "reflex": 3, "weapons": ["club"]}


def scenario(hero, rules=None, **tables):
    hero = {"hp": 30, "strength": 2, "dexterity": 1, "proficiency": 2, "bonus_damage": ["1d4"], **hero}
    creatures = {"hero": hero, "dummy": DUMMY}
    return Scenario(rules=rules or {}, creatures=creatures, teams={"red": {}, "blue": {}}, **tables)


def assert_agrees(odds):
    def near(seen, mean, variance):
        return abs(seen - mean) <= 4.5 * (variance / TRIALS) ** 0.5 + 1e-9

    for key in ("hit", "rider"):
        chance = getattr(odds, key)
        assert near(getattr(odds.sampled, key), chance, chance * (1 - chance)), (odds.action, key)
    for key in ("damage", "healing"):
        chances, mean = getattr(odds, key), getattr(odds, f"mean_{key}")
        assert sum(chances.values()) == pytest.approx(1)
        variance = sum(chance * (amount - mean) ** 2 for amount, chance in chances.items())
        assert near(getattr(odds.sampled, f"mean_{key}"), mean, variance), (odds.action, key)


def check_every_option(scenario, attacker="hero", wanted=lambda key: True):
    duel = Duel(resolve(scenario, creatures=[attacker]), attacker, "dummy")
    numbers = [number for number, key in enumerate(duel.attacker.options) if wanted(key)]
    assert numbers
    for number in numbers:
        option = duel.compiled.rows["options"][number]
        strikes = duel.compiled.rows["strikes"][option["first_strike"] :][: option["strike_count"]]
        shoots = strikes and not any(strike.get("melee") or strike.get("is_ability") for strike in strikes)
        gap = 2 if option.get("rush") or shoots else 1
        assert_agrees(duel.odds(number, gap, trials=TRIALS, seed=number))


@pytest.mark.parametrize("rules", [{}, {"grid": "hex", "critical_hits": True}], ids=["square", "hex"])
@pytest.mark.parametrize("weapon", stock.tables("weapons"))
def test_every_stock_weapon(weapon, rules):
    check_every_option(scenario({"weapons": [weapon]}, rules), wanted=lambda key: key.weapon == weapon)


@pytest.mark.parametrize("technique", stock.tables("techniques"))
def test_every_stock_technique(technique):
    hero = {"weapons": ["rapier", "halberd", "maul", "dagger", "revolver", "acid_flask"], "techniques": [technique]}
    check_every_option(scenario(hero), wanted=lambda key: key.technique)


@pytest.mark.parametrize("damage", ["2*(1d8+3)", "1d6!", "2d6ro<3", "4d6r1dh1dl1", "max(d4, d8)-4dF", "3d6/2"])
def test_dice_that_are_no_plain_sum(damage):
    gun = {"kind": "shoot", "damage": damage, "fire": "flotto", "range": 60, "capacity": 40}
    weapons = {"blade": {"damage": damage}, "gun": gun}
    check_every_option(scenario({"weapons": list(weapons)}, {"critical_hits": True}, weapons=weapons))


def test_every_stock_ability():
    check_every_option(scenario({"abilities": list(stock.tables("abilities"))}), wanted=lambda key: key.ability)


@pytest.mark.parametrize("attacker", ["dragon", "ghoul", "duelist", "monk"])
def test_several_weapons_in_one_action(attacker):
    check_every_option(scenario({}), attacker, lambda key: key.multiattack or key.off_hand or key.split > 1)


def random_weapon(draw):
    effects = [
        {"save": "reflex", "damage": "1d6", "damage_type": "fire", "half_on_save": True},
        {"save": "fortitude", "condition": "slowed"},
        {"save": "will", "dc": 12, "disarm": True, "needs_damage": False},
    ]
    save = draw.choice([{}, {"save": "reflex", "dc": 14}])
    ways = [
        {"attacks": 3, "count": 2},
        {"traits": ["thrown", "light"], "range": 10, "count": 1},
        {"kind": "shoot", "fire": "flotto", "capacity": 20},
        {"kind": "shoot", "fire": "sotto-3", "capacity": 4},
        {"area": {"type": "splash", "damage": "1d4", "size": 10, **save}},
        {"area": {"type": "grenade", "size": 5, **save}},
        {"area": {"type": "aerosol", "size": 15, "shape": draw.choice(["cone", "stream", "blob"]), **save}},
    ]
    return draw.choice(ways) | {
        "damage": draw.choice(["1d4-2", "2d6", "3d4kl2"]),
        "damage_type": draw.sample(["fire", "slashing", "piercing"], 2),
        "extra_damage": draw.choice([{}, {"cold": "1d4"}]),
        "on_hit": draw.sample(effects, draw.randrange(3)),
    }


@pytest.mark.parametrize("seed", range(30))
def test_random_arms_and_bearers(seed):
    draw = random.Random(seed)
    weapon = random_weapon(draw)
    conditions, sizes = ["gaping_wound", "blessed", "raging", "off_balance", "poisoned"], ["tiny", "medium", "huge"]
    hero, dummy = ({"size": draw.choice(sizes), "conditions": draw.sample(conditions, 2)} for _ in range(2))
    hero |= {"hp": 9, "weapons": ["it"], "proficiency": draw.randint(-6, 6), "bonus_damage": ["1d4"]}
    hero |= {} if "area" in weapon else {"multiattack": ["it", "it"], "off_hand": "it"}
    arena = Scenario(
        rules={"grid": draw.choice(["square", "hex"]), "critical_hits": True},
        weapons={"it": weapon},
        creatures={"hero": hero, "dummy": DUMMY | dummy},
        teams={"red": {}, "blue": {}},
    )
    check_every_option(arena)


def test_a_seed_fixes_the_sample():
    first, again, other = (affray.odds(scenario({}), "hero", "dummy", sample=500, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
