"""The odds against icepool, working from the rules as they are written."""

import icepool
import pytest
from icepool import Die, d4, d6, d8, d20

import affray
from affray.spec import Scenario

HERO = {"hp": 50, "strength": 2, "dexterity": 2, "proficiency": 3, "weapons": ["it"]}


def duel(it, hero=None, dummy=None, rules=None, **choices):
    """+5 to hit against AC 15, or touch AC 10."""
    scenario = Scenario.from_dict(
        {
            "rules": rules or {},
            "weapons": {"it": it},
            "creatures": {"hero": HERO | (hero or {}), "dummy": {"hp": 12, "armor": 5, "fortitude": 2} | (dummy or {})},
            "teams": {"red": {}, "blue": {}},
        }
    )
    return affray.odds(scenario, "hero", "dummy", **choices)


def attack(damage, bonus=5, ac=15, face=d20, critical=None):
    def result(roll):
        if roll == 20 and critical is not None:
            return critical
        return damage if roll == 20 or (roll > 1 and roll + bonus >= ac) else 0

    return face.map(result)


def degree(face, bonus, dc):
    margin = face + bonus - dc
    step = 3 if margin >= 10 else 2 if margin >= 0 else 0 if margin <= -10 else 1
    return min(3, max(0, step + (face == 20) - (face == 1)))


def soaked(damage, soak):
    return (damage - soak).clip(0)


def assert_same(chances, die):
    assert dict(chances) == pytest.approx({value: float(die.probability(value)) for value in die.outcomes()}, abs=1e-12)


CASES = {
    "critical hits double before soak": (
        lambda: duel({"damage": "1d8"}, dummy={"soak": 4}, rules={"critical_hits": True}),
        lambda: attack(soaked(d8 + 2, 4), critical=soaked((d8 + 2) * 2, 4)),
    ),
    "each type meets its own resistance": (
        lambda: duel(
            {"damage": "1d8", "extra_damage": {"fire": "1d6", "cold": "1d4", "acid": 9}},
            {"bonus_damage": [{"damage": "1d4", "type": "fire"}]},
            {"resist": {"bludgeoning": "half", "fire": 3}, "vulnerable": "cold", "immune": "acid", "soak": 1},
        ),
        lambda: attack(soaked((d8 + 2) // 2 + soaked(d6 + d4, 3) + d4 * 2, 1)),
    ),
    "the better of two types is chosen": (
        lambda: duel({"damage": "1d8", "damage_type": ["fire", "cold"]}, dummy={"resist": {"fire": 5, "cold": 1}}),
        lambda: attack(d8 + 1),
    ),
    "flotto adds bonus damage and gaping wound once a roll": (
        lambda: duel(
            {"kind": "shoot", "damage": "1d6", "fire": "flotto", "range": 30},
            {"bonus_damage": ["1d4"]},
            {"soak": 3, "conditions": "gaping_wound"},
        ),
        lambda: 5 @ attack(Die([0, *(soaked(d6 + d4 + 2, 3) + n @ soaked(d6, 3) for n in range(3))])),
    ),
    "sotto stops when the gun is empty": (
        lambda: duel({"kind": "shoot", "damage": "1d6", "fire": "sotto-3", "capacity": 2, "range": 30}),
        lambda: 2 @ attack(d6),
    ),
    "advantage and its lack": (
        lambda: duel({"damage": "4d6kh3"}, {"conditions": ["prone", "poisoned"]}),
        lambda: attack(d6.highest(4, 3) + 2, face=d20.lowest(3)),
    ),
    "a multiattack is the default": (
        lambda: duel({"damage": "1d8", "attacks": 2}, {"multiattack": ["it", "bite"]}),
        lambda: 2 @ attack(d8 + 2) + attack(d6 + 2),
    ),
    "a multiattack leaves out what cannot reach": (
        lambda: duel({"damage": "1d8", "traits": ["reach"]}, {"multiattack": ["it", "bite"]}, distance=10),
        lambda: attack(d8 + 2),
    ),
    "two weapons": (
        lambda: duel({"damage": "1d8"}, {"off_hand": "dagger"}, off_hand="dagger"),
        lambda: attack(d8 + 2, 1) + attack(d4 + 2, -3),
    ),
    "a split bonus": (
        lambda: duel({"damage": "1d8"}, {"split": 2}, split=2),
        lambda: attack(d8 + 2, 4) + attack(d8 + 2, 3),
    ),
    "out of reach, it is thrown": (
        lambda: duel({"extends": "dagger"}, distance=21),
        lambda: attack(d4, 1),
    ),
    "brace keeps the better damage": (
        lambda: duel({"extends": "pike"}, {"techniques": "brace"}, technique="brace"),
        lambda: attack(d8.highest(2) + 2),
    ),
    "tenacity": (
        lambda: duel({"extends": "battleaxe", "magic": 1}, {"techniques": "tenacity"}, technique="tenacity"),
        lambda: (d8 + 1) // 2,
    ),
    "an effect's damage follows its save, whose DC follows the hit": (
        lambda: duel({"damage": "1d8", "on_hit": {"save": "fortitude", "damage": "2d6", "half_on_save": True}}),
        lambda: attack(
            icepool.map(
                lambda hit, face, venom: hit + (venom if degree(face, 2, 10 + hit // 2) < 2 else venom // 2),
                d8 + 2,
                d20,
                2 @ d6,
            )
        ),
    ),
    "a stray flask splashes its target": (
        lambda: duel({"extends": "fire_flask"}, distance=10),
        lambda: d20.map(lambda face: d8 if face + 5 >= 10 else 2),
    ),
    "an aerosol with a save": (
        lambda: duel(
            {"damage": "2d6", "area": {"type": "aerosol", "size": 15, "save": "fortitude", "dc": 13}}, distance=15
        ),
        lambda: icepool.map(lambda face, fire: [2 * fire, fire, fire // 2, 0][degree(face, 2, 13)], d20, 2 @ d6),
    ),
    "fan the hammer": (
        lambda: duel(
            {"extends": "revolver"}, {"techniques": "fan_the_hammer"}, technique="fan_the_hammer", distance=45
        ),
        lambda: icepool.map(
            lambda roll, face, n: [2 * n, n, n // 2, 0][degree(face, 0, roll + 3)], d20, d20, icepool.d10
        ),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_damage_and_kill(case):
    found, expected = (make() for make in CASES[case])
    assert_same(found.damage, expected)
    assert found.mean_damage == pytest.approx(float(expected.mean()))
    assert found.kill == pytest.approx(float(expected.probability(">=", 12)))


def test_a_grenade_scatters_by_its_total():
    found = duel({"damage": 7, "range": 60, "area": {"type": "grenade", "size": 5}}, {"proficiency": -2}, distance=15)
    near_target = 42 * 2 / 3 + 150 / 3 + 250 / 4
    from_thrower = 90 * 3 / 6 / 8 + 9 * 3 / 4 / 8  # Only the throws straight at it come within a cell.
    assert (found.hit, found.ac) == (pytest.approx(0.459), 542)
    assert found.damage[7] == pytest.approx((459 + near_target + from_thrower) / 1000)
    assert found.creatures[1].hit == pytest.approx(found.damage[7])
    assert found.creatures[0].mean_damage > 0


def test_rolled_hit_points_are_mixed_over():
    found = duel({"damage": "1d8"}, dummy={"hp": "2d6-3"})
    assert found.kill == pytest.approx(float((attack(d8 + 2) >= (2 @ d6 - 3).clip(1)).probability(True)))


def test_the_greatest_hit_points():
    assert duel({"damage": "1d8"}, dummy={"hp": 100_000_000}).kill == 0


def test_riders_of_several_rolls_are_independent():
    claws = {"damage": "1d4", "attacks": 3, "on_hit": {"save": "fortitude", "dc": 13, "condition": "slowed"}}
    found = duel(claws)
    assert (found.hit, found.rider) == pytest.approx((1 - 0.45**3, 1 - (1 - 0.55 * 0.5) ** 3))
    assert duel(claws, dummy={"immune": "slowed"}).rider == 0


def test_modifiers_are_named():
    found = duel(
        {"kind": "shoot", "damage": 1, "range": 30, "magic": 1}, {"conditions": "blessed"}, {"weapons": "pike"}
    )
    assert found.modifiers == {"proficiency": 3, "dexterity": 2, "magic": 1, "threatened": -4, "conditions": 2}
    assert (found.ac, found.advantage, found.rolls[0].weapon) == (15, 0, "it")


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("size", ["tiny", "large", "colossal"])
@pytest.mark.parametrize("feet", [10, 20_270])
def test_distance_is_between_the_nearest_cells(grid, size, feet):
    gun = {"kind": "shoot", "damage": 1, "range": 5, "max_range": 100_000}
    found = duel(gun, {"size": "colossal"}, {"size": size}, {"grid": grid}, distance=feet)
    assert found.modifiers["range"] == -2 * (feet // 5 - 1)


def test_where_a_called_shot_lands():
    free, square = (duel({"damage": 1}, rules={"aiming": aiming}, part="Head") for aiming in ("free", "square"))
    assert (len(free.parts), free.part_chances) == (6, {"head": 1})
    assert square.part_chances["head"] == pytest.approx(0.3 + 0.7 * 0.15)
    assert sum(square.part_chances.values()) == pytest.approx(1)


def test_an_object_may_need_no_roll():
    found = duel({"damage": "1d8"}, dummy={"type": "object"}, rules={"roll_for_objects": False})
    assert_same(found.damage, d8 + 2)


@pytest.mark.parametrize(
    "choices, message",
    [
        ({"distance": 10}, "at 10 ft: it reaches 5 ft"),
        ({"weapon": "sling"}, "10 ft or more"),
        ({"part": "head"}, 'cannot strike "head" on a target of that size'),
        ({"part": "tail"}, 'has no part "tail"'),
        ({"weapon": "pike"}, 'has no weapon "pike"'),
        ({"technique": "cleave"}, 'has no technique "cleave"'),
        ({"ability": "heal", "weapon": "it"}, "on its own"),
        ({"split": 2}, 'cannot use "it split 2 ways"'),
        ({"weapon": 3}, "must be a name"),
        ({"distance": 0}, "distance must be"),
        ({"distance": 10**9}, "distance must be"),
        ({"sample": 0}, "sample must be"),
        ({"thrown": "yes"}, "thrown must be"),
    ],
)
def test_refusals(choices, message):
    with pytest.raises(affray.AffrayError, match=message):
        duel({"damage": 1}, {"weapons": ["it", "sling"]}, {"size": "large"}, **choices)
