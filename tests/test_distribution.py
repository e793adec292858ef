import icepool
import pytest
from icepool import d

from affray._distribution import Distribution
from affray.fastcore.dice.notation import parse_dice
from affray.fastcore.errors import AffrayError


def of(text):
    return Distribution.of(parse_dice(text))


def assert_same(ours, die):
    exact = {value: float(die.probability(value)) for value in die.outcomes() if die.quantity(value)}
    assert ours.as_dict() == pytest.approx(exact, rel=1e-11, abs=0)
    assert ours.mean == pytest.approx(float(die.mean()))


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("7", icepool.Die([7])),
        ("2d6-d4+3", 2 @ d(6) - d(4) + 3),
        ("31d10", 31 @ d(10)),
        ("4d6kh3", d(6).highest(4, 3)),
        ("2d20kl1", d(20).lowest(2, 1)),
        ("3d1kh2", d(1).highest(3, 2)),
        ("d8-5d7kl4", d(8) - d(7).lowest(5, 4)),
        ("30d8kh17", d(8).highest(30, 17)),
    ],
)
def test_dice_match_icepool(text, die):
    assert_same(of(text), die)


def test_a_burst_built_from_parts_matches_icepool():
    soaked = of("2d10").map(lambda damage: max(0, 2 * damage - 7))
    landed = Distribution.mix((1, soaked.repeat(rounds)) for rounds in range(4))
    burst = Distribution.mix([(0.55, landed), (0.45, Distribution.constant(0)), (0, of("d%"))]).repeat(5)
    each = (2 @ d(10)).map(lambda damage: max(0, 2 * damage - 7))
    assert_same(burst, 5 @ (d(20) >= 10).if_else((d(4) - 1) @ each, 0))


def test_queries():
    gappy = 1 + Distribution.from_dict({3: 0.25, -1: 0.75, 9: 0})
    assert (gappy.minimum, gappy.maximum, gappy.as_dict()) == (0, 4, {0: 0.75, 4: 0.25})
    assert [gappy.chance(value) for value in (-1, 0, 1, 4, 5)] == [0, 0.75, 0, 0.25, 0]
    assert [gappy.at_least(value) for value in (-1, 0, 1, 4, 5)] == [1, 1, 0.25, 0.25, 0]


@pytest.mark.parametrize("text", ["1000d100", "100d10000", "100d20kh50", "100d10000kl1"])
def test_big_dice_keep_their_mass_and_mean(text):
    big = of(text)
    assert big.chances.min() >= 0
    assert big.chances.sum() == pytest.approx(1, abs=1e-10)
    assert big.mean == pytest.approx(parse_dice(text).mean, rel=1e-10)


def test_too_much_work_is_refused():
    with pytest.raises(AffrayError, match="20,000"):
        of("100d10000kh50")
    with pytest.raises(AffrayError, match="50,000,000"):
        of("d2").map(lambda value: value * 10**9)
