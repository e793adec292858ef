import random

import icepool
import numpy as np
import pytest

import affray
from affray._compile.dice import dice_row
from affray._distribution import Distribution
from affray.fastcore.core import MEAN_SCALE, work_out_formula
from affray.fastcore.dice.notation import MAX_TOTAL, parse_dice, parse_formula
from affray.fastcore.errors import AffrayError

d = icepool.d
NAMES = ("damage", "round", "self.hp")
NUMBERS = (0, 1, 1, 2, 3, 7, 5000, MAX_TOTAL)
SYMBOLS = (*"++--**//<>", "<=", ">=", "==", "!=", "and", "or", "min", "max", "not", "negate")


def clamp(value):
    return max(-MAX_TOTAL, min(MAX_TOTAL, value))


def random_tree(rng, leaves, depth=4):
    if not depth or rng.random() < 0.2:
        return rng.choice(leaves)
    return rng.choice(SYMBOLS), random_tree(rng, leaves, depth - 1), random_tree(rng, leaves, depth - 1)


def spelled(tree):
    if not isinstance(tree, tuple):
        return str(tree)
    symbol, left, right = tree[0], spelled(tree[1]), spelled(tree[2])
    forms = {"not": f"(not {left})", "negate": f"-{left}", "min": f"min({left},{right})", "max": f"max({left},{right})"}
    return forms.get(symbol, f"({left} {symbol} {right})")


def slowly(symbol, left, right):
    if symbol in ("+", "-", "negate"):
        return {"+": left + right, "-": left - right, "negate": -left}[symbol]
    a, b = clamp(left), clamp(right)
    numbers = {"*": clamp(a * b), "/": a // b if b else 0, "min": min(a, b), "max": max(a, b)}
    tests = {"<": a < b, ">": a > b, "<=": a <= b, ">=": a >= b, "==": a == b, "!=": a != b}
    return int((numbers | tests | {"and": bool(a and b), "or": bool(a or b), "not": not a})[symbol])


def oracle(tree, leaves):
    """A number, or an icepool die if any leaf is one."""
    if not isinstance(tree, tuple):
        return leaves.get(tree, tree)
    left, right = oracle(tree[1], leaves), oracle(tree[2], leaves)
    if isinstance(left, int) and isinstance(right, int):
        return slowly(tree[0], left, right)
    return icepool.map(lambda a, b: slowly(tree[0], a, b), left, right)


def assert_matches(dice, die):
    expected = {value: float(die.probability(value)) for value in die.outcomes() if die.probability(value)}
    assert dice.minimum <= min(expected) <= max(expected) <= dice.maximum
    assert dice.mean_is_exact
    assert dice.mean == pytest.approx(float(die.mean()), rel=1e-9, abs=1e-7)
    if max(map(abs, expected)) < 1000:
        assert Distribution.of(dice).as_dict() == pytest.approx(expected, rel=1e-9, abs=0)
    rolls = affray.dice.roll(str(dice), 4000, seed=1)
    assert set(rolls.tolist()) <= set(expected)
    assert abs(rolls.mean() - float(die.mean())) <= 5 * float(die.variance()) ** 0.5 / 4000**0.5


def test_the_kernel_and_binding_agree_with_a_slow_evaluator():
    rng = random.Random(1)
    for _ in range(1500):
        tree = random_tree(rng, NUMBERS + NAMES * 3)
        formula = parse_formula(spelled(tree))
        assert parse_formula(str(formula)) == formula
        known = {name: rng.choice((-7, -1, 0, 1, 2, 13, 4000, 2**31 - 1, -(2**31))) for name in NAMES}
        expected = clamp(oracle(tree, {name: clamp(value) for name, value in known.items()}))
        values = [known[str(name)] for name in formula.names]
        assert work_out_formula(dice_row(formula), values) == (expected, expected * MEAN_SCALE), str(formula)
        assert formula.bound(values) == parse_dice(expected)
        assert formula.minimum <= expected <= formula.maximum


def test_random_formulas_with_dice_agree_with_icepool():
    rng = random.Random(2)
    leaves = {"d2": d(2), "2d3": 2 @ d(3), "dF": d(3) - 2, "d4r2": d(4).reroll([2], depth="inf"), "round": 3}
    for _ in range(300):
        tree = random_tree(rng, [*leaves, 0, 1, 2], 3)
        formula = parse_formula(spelled(tree))
        dice = formula.bound([3] * len(formula.names))
        assert (parse_formula(str(formula)), parse_dice(str(dice))) == (formula, dice)
        assert_matches(dice, icepool.Die([oracle(tree, leaves)]))


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("4d10dh1dl1", d(10).pool(4)[1:3].sum()),
        ("-5d6dh1dl2", -d(6).pool(5)[2:4].sum()),
        ("2d6r1", 2 @ d(6).reroll([1], depth="inf")),
        ("d8r3r4", d(8).reroll([3, 4], depth="inf")),
        ("2d6ro<3", 2 @ d(6).reroll([1, 2], depth=1)),
        ("4d6r1kh3", d(6).reroll([1], depth="inf").highest(4, 3)),
        ("3d6ro>4kl2", d(6).reroll([5, 6], depth=1).lowest(3, 2)),
        ("2d6!", 2 @ d(6).explode(depth=20)),
        ("d6!<3", d(6).explode([1, 2], depth=20)),
        ("d6r6!>4", d(6).reroll([6], depth="inf").explode([5], depth=20)),
        ("d6r6!", d(5)),
        ("d4ro4!", d(4).reroll([4], depth=1).explode([4], depth=20)),
        ("3d4!!kh2", d(4).explode(depth=20).highest(3, 2)),
        ("2*(1d8+3)", 2 * (d(8) + 3)),
        ("(d6-4)/2", (d(6) - 4) // 2),
        ("max(2d6, 2d6)", icepool.highest(2 @ d(6), 2 @ d(6))),
        ("d6+9999997", (d(6) + 9_999_997).map(clamp)),
        ("d6*3000000-d2", (d(6) * 3_000_000).map(clamp) - d(2)),
    ],
)
def test_dice_agree_with_icepool(text, die):
    dice = parse_dice(text)
    assert (dice.minimum, dice.maximum) == (die.min_outcome(), die.max_outcome())
    assert parse_dice(str(dice)) == dice
    assert_matches(dice, die)


def test_a_sum_saturates_in_its_odds():
    assert Distribution.of(parse_dice("d4+9999998")).as_dict() == {9_999_999: 0.25, MAX_TOTAL: 0.75}


def test_binding_gives_a_plain_sum_where_it_can():
    formula = parse_formula("self.strength * 2 + melee * 1d6 - max(round, 1)")
    assert [name.what for name in formula.names] == ["strength", "melee", "round"]
    assert (formula.has_dice, formula.is_constant, formula.mean) == (True, False, 4.5)
    assert formula.bound([4, 1, 3]) == parse_dice("1d6+5")
    vast = parse_formula("d6 + damage + round").bound([MAX_TOTAL] * 2)
    assert (vast.minimum, parse_dice(str(vast))) == (MAX_TOTAL, vast)


@pytest.mark.parametrize(
    ("text", "mean"),
    [("2d6+damage", 14), ("d6 + damage/2", 6.5), ("(2d6+damage)/2", 6.75), ("damage*d4", 17.5), ("max(d2,d2)", 1.75)],
)
def test_the_kernels_mean(text, mean):
    assert work_out_formula(dice_row(parse_formula(text)), [7]) == (None, mean * MEAN_SCALE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("max(d10000, d10000)", "4,000,000 pairs"),
        ("1000d10000/3", "1,000,000 values"),
        ("1000d10000+1", "1,000,000 values"),
        ("1000d10000!", "1,000,000 values"),
        ("100d100!!kh50", "3,000,000 steps"),
    ],
)
def test_dear_odds_are_refused_and_the_dice_still_roll(text, message):
    dice = parse_dice(text)
    with pytest.raises(AffrayError, match=message):
        Distribution.of(dice)
    assert affray.dice.roll(text, 200, seed=1).mean() == pytest.approx(dice.mean, rel=0.01 + 0.5 * ("max" in text))


def test_a_mean_that_is_too_dear_says_so():
    dice = parse_dice("max(d10000, d10000)")
    assert (dice.mean, dice.mean_is_exact) == (5000.5, False)


def test_a_reroll_of_all_but_one_face_gives_that_face():
    assert (affray.dice.roll("1000d10000r<10000", 100, seed=1) == MAX_TOTAL).all()


def test_formulas_in_bulk_keep_the_promises_of_a_seed():
    rolls = affray.dice.roll("2*d6!-d4ro1", 300_000, seed=1)
    assert rolls.dtype == np.int16
    assert rolls[:6].tolist() == affray.dice.roll("2*d6!-d4ro1", 6, seed=1).tolist() == [2, -2, 0, 7, 1, 10]


def test_a_burst_of_a_formula_has_the_odds_of_the_same_plain_dice():
    plain, formula = (
        affray.dice.flotto(bonus=5, ac=15, damage=damage, soak=4, size=200_000, seed=1) for damage in ("d5+1", "d6r1")
    )
    assert np.bincount(formula, minlength=31) / 200_000 == pytest.approx(
        np.bincount(plain, minlength=31) / 200_000, abs=0.005
    )
