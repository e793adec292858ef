import random

import icepool
import pytest

from affray.fastcore.dice.notation import Dice, Name, Term, parse_dice, parse_formula
from affray.fastcore.errors import AffrayError


@pytest.mark.parametrize(
    ("text", "canonical", "lowest", "highest", "mean"),
    [
        *[(text, "1d20-2", -1, 18, 8.5) for text in ("1d20−2", "1D20 - 2", "d20 + -2", " -2+１d２０\n", "d20–2")],
        ("d%", "1d100", 1, 100, 50.5),
        ("2d6+1d4+3", "2d6+1d4+3", 6, 19, 12.5),
        *[(text, "4d6kh3", 3, 18, 15869 / 1296) for text in ("4d6kh3", "4D6 K3", "4d6dl1", "4d6dl")],
        *[(text, "2d20kl1", 1, 20, 7.175) for text in ("2d20kl1", "2d20KL", "2d20dh1")],
        ("3d6kh3", "3d6", 3, 18, 10.5),
        ("1 - d4 - -2", "-1d4+3", -1, 2, 0.5),
        *[(text, "4d6kh3", 3, 18, 15869 / 1296) for text in ("4d6d1", "4d6-L", "4d6 - l")],
        *[(text, "2d20kl1", 1, 20, 7.175) for text in ("2d20-H", "d20 dis", "d20 Disadvantage")],
        *[(text, "2d20kh1+5", 6, 25, 18.825) for text in ("d20 adv + 5", "d20+5 adv")],
        *[(text, "4d10dh1dl1", 2, 20, 11) for text in ("4d10dh1dl1", "4d10-L-H", "4d10kh3kl2")],
        *[(text, "2d6r1", 4, 12, 8) for text in ("2d6r1", "2d6r", "2d6r<2", "2d6r<=1", "2d6r=1", "2d6rr1")],
        *[(text, "2d6ro<3", 2, 12, 25 / 3) for text in ("2d6ro<3", "2d6 RO <= 2", "2d6ro1ro2")],
        *[(text, "1d6r>4", 1, 4, 2.5) for text in ("d6r>4", "d6r>=5")],
        *[(text, "1d6!", 1, 126, 4.2) for text in ("1d6!", "d6!!", "d6!6", "d6!>5")],
        *[(text, "3d6", 3, 18, 10.5) for text in ("3W6", "3w6", "3d6r7", "(3d6)", "1*3d6/1")],
        ("2 × (1d8+3)", "2*(1d8+3)", 8, 22, 15),
        ("1d8[slashing]+3 [Fire, 2d6]", "1d8+3", 4, 11, 7.5),
        ("4dF", "4d3-8", -4, 4, 0),
        ("10-(d4-1)", "-1d4+11", 7, 10, 8.5),
        ("-7/2 + 7/0 + 2*3", "2", 2, 2, 2),
        ("1-7/2", "-2", -2, -2, -2),
        ("9999*9999/2", "5000000", *[5_000_000] * 3),
        ("20000000-15000000", "5000000", *[5_000_000] * 3),
        ("not 1 = 2 and true or false", "1", 1, 1, 1),
        ("max(d2, 1, d2)", "max(1d2, 1, 1d2)", 1, 2, 1.75),
        ("d4>=4", "1d4 >= 4", 0, 1, 0.25),
        ("7", "7", 7, 7, 7),
        (7, "7", 7, 7, 7),
        ("0", "0", 0, 0, 0),
        ("1000d10000", "1000d10000", 1000, 10_000_000, 5_000_500),
    ],
)
def test_reads(text, canonical, lowest, highest, mean):
    dice = parse_dice(text)
    assert (str(dice), dice.minimum, dice.maximum, dice.mean) == (canonical, lowest, highest, mean)
    assert parse_dice(canonical) == dice


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("9999999d999999999", "1,000 dice"),
        ("0d6", "1 to 1,000 dice"),
        ("1d0", "1 to 10,000 sides"),
        ("d10001", "10,000 sides"),
        ("101d6kh3", "100 dice"),
        ("2d6kh3", "keep 3 of 2"),
        ("2d6kh0", "keep 0 of 2"),
        ("2d6dl2", "drop 2 of 2"),
        ("+".join(["d6"] * 9), "8 terms"),
        ("d6+10000001", "10,000,000 .* character 4"),
        ("20000000/4", "10,000,000"),
        ("9" * 400, "10,000,000"),
        (-10_000_001, "10,000,000"),
        ("9" * 5000, "500 characters"),
        ("(" * 17 + "1" + ")" * 17, "16 brackets"),
        ("d6" + "*2" * 32, "64 steps"),
        ("2d", "sides at the end"),
        ("2d6+", "at the end"),
        ("2d6 3", "or - at character 5"),
        ("2d6x2", r"character 4; write \* to multiply"),
        ("2*(d6", r"\) at the end"),
        ("d6[fire", "character 3"),
        ("max(d6)", "two or more"),
        ("mxa(d6, 2)", 'did you mean "max"'),
        ("1 < d6 < 3", "chained at character 8"),
        ("d6+self.hp", "character 4; only a rule's formula can use names"),
        ("8d6 d4", "character 5"),
        ("4d6dh2dl2", "drop 2 of 2"),
        *[(text, "every face .* rerolled") for text in ("d6r<7", "d1r1", "d2ro1ro2")],
        *[(text, "every face .* explode") for text in ("d1!", "d6!>0", "d2r1!")],
        ("d6r1r3", "side by side"),
        ("d6r1ro2", "both r and ro"),
        ("4d6!kh3", "write !!"),
        ("d6!=3", "two things"),
        ("4d101r1kh3", "100 sides"),
        ("4dF!", "Fudge"),
        *[(text, "single die") for text in ("2d6 adv", "3 dis", "d20 adv adv")],
        ("d6²", "character 3"),
        ("1.5", "character 2"),
        ("fire", "character 1"),
        ("", "empty"),
        ("  ", "empty"),
        (True, "not bool"),
        (2.5, "not float"),
    ],
)
def test_refuses(text, message):
    with pytest.raises(AffrayError, match=message):
        parse_dice(text)


def test_limits_hold_for_dice_built_by_hand():
    with pytest.raises(AffrayError, match="keep 3 of 2"):
        Dice((Term(2, 6, -3),))
    with pytest.raises(AffrayError, match="sign"):
        Term(2, 6, 0, 2)


@pytest.mark.parametrize(("count", "sides", "kept"), [(2, 1, 1), (5, 8, 2), (9, 4, 8), (30, 6, 7)])
def test_the_mean_of_kept_dice_is_exact(count, sides, kept):
    die = icepool.d(sides)
    assert parse_dice(f"{count}d{sides}kh{kept}").mean == float(die.highest(count, kept).mean())
    assert parse_dice(f"-{count}d{sides}kl{kept}").mean == -float(die.lowest(count, kept).mean())


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Self.Dexterity", Name("dexterity", "self", None)),
        ("bearer.wisdom", Name("wisdom", "bearer", None)),
        ("other.has( Cold Iron-2 )", Name("has", "other", "Cold Iron-2")),
        ("self.counter(d6)", Name("counter", "self", "d6")),
        ('tagged("Hunter\'s (mark)")', Name("tagged", None, "Hunter's (mark)")),
        ("enemies_near(other, 2*5)", Name("enemies_near", "other", 10)),
        *[(word, Name(word, None, None)) for word in ("damage", "distance", "round", "ranged")],
    ],
)
def test_names_are_never_taken_for_dice(text, name):
    for formula in map(parse_formula, (text, f"2d6+{text}", f"2d6 or {text}*{text}", f"4d6-large-{text}")):
        assert formula.names == (name,)
        assert all(term.is_plain and not term.keep for term in formula.rolls)
        assert parse_formula(str(formula)) == formula


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("self.hpp > 3", 'character 6; did you mean "hp"'),
        ("hp > 3", 'did you mean "self.hp"'),
        ("other.str", 'did you mean "strength"'),
        ("1 + damgae", 'character 5; did you mean "damage"'),
        ("self.ac", "choose from hp, "),
        ("self", "a dot"),
        ("2d6 round", "character 5"),
        ("2 damage", "character 3"),
        ("melee && ranged", "write and"),
        ("tagged()", "a name at character 8"),
        ("allies_near(self, d6)", "fixed number of feet"),
        ("allies_near(me, 5)", "choose from self, other, bearer"),
        ("__import__('os')", "unknown name"),
        ("+".join(f"tagged(t{n})" for n in range(17)), "16 different names"),
        ("max(1," * 80, "16 brackets"),
    ],
)
def test_refuses_a_formula(text, message):
    with pytest.raises(AffrayError, match=message):
        parse_formula(text)


def test_long_runs_of_prefixes_need_no_recursion():
    assert parse_formula("-" * 490 + "round") == parse_formula("round")
    assert parse_formula("not " * 121 + "round") == parse_formula("not round")


def test_any_text_is_read_or_refused():
    rng = random.Random(1)
    pieces = [*"0123dd%kkhl+-*/ −\0٣²()<>=!,rwf", "d6", "4d6", "ro", " adv", "[x]", "max(", " or ", "not ", "self.hp"]
    read = 0
    for _ in range(20_000):
        try:
            dice = parse_formula("".join(rng.choices(pieces, k=rng.randint(1, 7))))
        except AffrayError:
            continue
        read += 1
        assert parse_formula(str(dice)) == dice
        assert dice.minimum <= dice.mean <= dice.maximum
    assert read > 500
