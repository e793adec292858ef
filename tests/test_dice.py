import zlib

import icepool
import numpy as np
import pytest
from icepool import d

import affray
from affray.dice import flotto, roll

SIZE = 400_000
BURST = {"bonus": 5, "ac": 15, "damage": "2d10"}


def assert_follows(rolled, die):
    """Kolmogorov's test, which fair dice fail once in a million."""
    assert die.min_outcome() <= rolled.min()
    assert rolled.max() <= die.max_outcome()
    seen = np.searchsorted(np.sort(rolled), die.outcomes(), side="right") / rolled.size
    exact = np.cumsum([float(chance) for chance in die.probabilities()])
    assert abs(seen - exact).max() < 2.7 / rolled.size**0.5


def test_a_seed_keeps_its_promise():
    """These may never change."""
    assert roll("d20", 18, seed=1).tolist() == [13, 8, 12, 10, 8, 19, 19, 16, 9, 18, 1, 14, 9, 11, 8, 18, 3, 14]
    assert roll("10d10", 6, seed=2**64 - 1).tolist() == [52, 55, 63, 62, 70, 63]
    assert roll("4d6kh3", 6, seed=1).tolist() == [13, 11, 12, 13, 9, 14]
    assert flotto(**BURST, size=8, seed=1).tolist() == [49, 63, 4, 82, 26, 46, 53, 111]
    assert zlib.crc32(roll("2d6-d10000+5d20kl2", 100_000, seed=7).astype("<i4")) == 0x94C5D24
    assert zlib.crc32(flotto(**BURST, soak=3, size=100_000, seed=7).astype("<i4")) == 0x301FA53B


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("d20", d(20)),
        ("10d10", 10 @ d(10)),
        ("d9363", d(9363)),
        ("3d11-d4+40000", 3 @ d(11) - d(4) + 40000),
        ("4d6kh3", d(6).highest(4, 3)),
        ("2d20kl1", d(20).lowest(2, 1)),
    ],
)
def test_rolls_follow_their_distribution(text, die):
    assert_follows(roll(text, SIZE, seed=1), die)


@pytest.mark.parametrize(("bonus", "lowest_face", "soak"), [(5, 10, 0), (50, 2, 8), (-50, 20, 0)])
def test_bursts_follow_their_distribution(bonus, lowest_face, soak):
    each = (2 @ d(10) - soak).clip(0)
    burst = 5 @ (d(20) >= lowest_face).if_else((d(4) - 1) @ each, icepool.Die([0]))
    assert_follows(flotto(**BURST | {"bonus": bonus}, soak=soak, size=SIZE, seed=2), burst)


def test_lanes_blocks_and_seeds_are_independent():
    rolled = roll("d6", SIZE, seed=1)
    others = [roll("d6", SIZE, seed=2), *(np.roll(rolled, gap) for gap in range(1, 34))]
    assert max(abs(np.mean(rolled == other) - 1 / 6) for other in others) < 5 * (5 / 36 / SIZE) ** 0.5
    assert not np.array_equal(roll("d6", 100), roll("d6", 100))


@pytest.mark.parametrize("size", [0, 1, 15, 16, 17, 999])
def test_a_smaller_size_is_a_prefix(size):
    assert np.array_equal(roll("3d7000", size, seed=3), roll("3d7000", 1000, seed=3)[:size])
    assert np.array_equal(flotto(**BURST, size=size, seed=3), flotto(**BURST, size=1000, seed=3)[:size])


def test_a_shape_is_filled_row_by_row():
    assert np.array_equal(roll("d20", (3, np.int64(7)), seed=1), roll("d20", 21, seed=1).reshape(3, 7))


def test_the_type_is_the_smallest_that_fits():
    for text, dtype in [("d2+32765", "i2"), ("d2+32766", "i4"), ("d2-32769", "i2"), ("d2-32770", "i4")]:
        rolled = roll(text, 100, seed=1)
        assert (rolled.dtype, set(rolled.tolist())) == (dtype, {int(text[2:]) + 1, int(text[2:]) + 2})
    for damage, dtype, most in [(2184, "i2", 32760), (2185, "i4", 32775), (10**7, "i4", 15 * 10**7), (-40000, "i2", 0)]:
        rolled = flotto(bonus=20, ac=0, damage=damage, size=20_000, seed=1)
        assert (rolled.dtype, rolled.max()) == (dtype, most)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"size": -1}, "size must be"),
        ({"size": 1e6}, "size must be"),
        ({"size": 2**62}, "too large"),
        ({"seed": -1}, "seed must be"),
        ({"bonus": 2**40}, "bonus must be"),
        ({"ac": "15"}, "ac must be"),
        ({"soak": -1}, "soak must be"),
        ({"damage": "2d"}, "sides"),
    ],
)
def test_bad_arguments_are_named(change, message):
    with pytest.raises(affray.AffrayError, match=message):
        flotto(**BURST | change)
