import random

import icepool
import pytest

from affray.fastcore.dice.notation import Dice, Term, parse_dice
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
        ("1000d10000+1", "10,000,000"),
        (-10_000_001, "10,000,000"),
        ("9" * 5000, "200 characters"),
        ("2d", "sides at the end"),
        ("2d6+", "at the end"),
        ("2d6 3", "or - at character 5"),
        ("2d6*2", "character 4"),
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


def test_any_text_is_read_or_refused():
    rng = random.Random(1)
    read = 0
    for _ in range(5000):
        try:
            dice = parse_dice("".join(rng.choices("0123dd%kkhl+- −\0٣²", k=rng.randint(1, 7))))
        except AffrayError:
            continue
        read += 1
        assert parse_dice(str(dice)) == dice
        assert dice.minimum <= dice.mean <= dice.maximum
    assert read > 100
