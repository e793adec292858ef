"""Both compiled paths against a slow model, which takes its bits from NumPy's own SFC64."""

import numpy as np
import pytest

from affray.fastcore.dice import lanes
from affray.fastcore.dice.notation import parse_dice

WORDS = lanes.expand_seed(5)
NO_AVX2 = pytest.mark.skipif(not lanes.HAS_AVX2, reason="this processor or build has no AVX2")
both_paths = pytest.mark.parametrize("portable", [True, pytest.param(False, marks=NO_AVX2)], ids=["portable", "avx2"])


class Model:
    def __init__(self):
        self.generators = [np.random.SFC64() for _ in range(4)]
        for index, generator in enumerate(self.generators):
            state = np.array([*WORDS[3 * index : 3 * index + 3], 1], np.uint64)
            generator.state = generator.state | {"state": {"state": state}}
            generator.random_raw(12)

    def words(self):
        return np.array([each.random_raw() for each in self.generators], "<u8").view("<u2").astype(int)

    def below(self, bound):
        words = self.words()
        while (refused := words * bound % 2**16 < 2**16 % bound).any():
            words = np.where(refused, self.words(), words)
        return words * bound >> 16

    def roll(self, dice):
        total = np.full(16, dice.constant)
        for term in dice.terms:
            faces = []
            while len(faces) < term.count:
                paired = term.sides <= 12 and not term.keep and term.count - len(faces) >= 2
                faces += divmod(self.below(term.sides**2), term.sides) if paired else [self.below(term.sides)]
            rising = np.sort(faces, axis=0) + 1
            total += term.sign * (rising[-term.kept :] if term.keep > 0 else rising[: term.kept]).sum(axis=0)
        return total

    def flotto(self, damage, bonus, ac, soak):
        landed = total = np.zeros(16, int)
        for _ in range(5):
            attack, rounds = divmod(self.below(20 * 4), 4)
            face = attack + 1
            landed = landed + rounds * ((face == 20) | ((face > 1) & (face + bonus >= ac)))
        for number in range(landed.max()):
            total = total + (number < landed) * np.maximum(0, self.roll(damage) - soak)
        return total


@both_paths
def test_the_reference_vector_of_sfc64(portable):
    """NumPy publishes these outputs for the seed 0xdeadbeaf. A d8192 shows the top 13 bits of each quarter of one."""
    published = [0xA475F55FBB6BC638, 0xB2D594B6C29D971C, 0x275BC4ECE4484FB1]
    words = np.random.SeedSequence(0xDEADBEAF).generate_state(3, np.uint64).tolist()
    out = np.empty((3, 4, 4), np.int16)
    lanes.fill_rolls(out, words * 4, parse_dice("d8192-1"), portable=portable)
    assert out.tolist() == [[[(bits >> shift & 0xFFFF) >> 3 for shift in (0, 16, 32, 48)]] * 4 for bits in published]


@both_paths
@pytest.mark.parametrize("dtype", [np.int16, np.int32])
@pytest.mark.parametrize(
    "text",
    [
        *["-7", "d1", "d20", "d9363", "10d10", "31d11-200", "3d12", "3d13", "2d6-d4+3", "-2d8", "4d10000-20000"],
        *["4d6kh3", "d8-5d7000kl2", "100d6kh99", "+".join(["d6"] * 8)],
    ],
)
def test_rolls_match_the_model(text, dtype, portable):
    dice, model = parse_dice(text), Model()
    out = np.zeros(330, dtype)
    lanes.fill_rolls(out[:325], WORDS, dice, portable=portable)
    assert out.tolist() == [*np.concatenate([model.roll(dice) for _ in range(21)])[:325], 0, 0, 0, 0, 0]


@both_paths
@pytest.mark.parametrize("dtype", [np.int16, np.int32])
@pytest.mark.parametrize(
    "case", [("2d10", 5, 15, 0), ("d6-2", 99, 0, 1), ("3", 0, 99, 0), ("d4+3d8kl2", -2, 7, 6), ("d2184", 9, 10, 0)]
)
def test_bursts_match_the_model(case, dtype, portable):
    burst, model = (parse_dice(case[0]), *case[1:]), Model()
    out = np.empty(1000, dtype)
    lanes.fill_flotto(out, WORDS, *burst, portable=portable)
    assert out.tolist() == np.concatenate([model.flotto(*burst) for _ in range(63)])[:1000].tolist()


@both_paths
def test_pausing_for_signals_does_not_disturb_the_stream(portable):
    dice, model = parse_dice("100d4kh99"), Model()  # So dear that the kernel pauses about every hundred blocks.
    out = np.empty(16 * 120, np.int16)
    lanes.fill_rolls(out, WORDS, dice, portable=portable)
    assert out.tolist() == np.concatenate([model.roll(dice) for _ in range(120)]).tolist()


@pytest.mark.parametrize("out", [np.empty(32, np.int8), np.empty(64, np.int16)[::2], memoryview(bytes(64)).cast("h")])
def test_an_unfit_array_is_refused(out):
    with pytest.raises(ValueError, match="contiguous arrays of int16 or int32"):
        lanes.fill_rolls(out, WORDS, parse_dice("d6"))
