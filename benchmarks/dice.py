"""Dice and Flotto bursts in bulk, beside NumPy and the d20 package."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from affray import dice
from affray.fastcore.dice import lanes
from affray.fastcore.dice.notation import parse_dice
from benchmarks.measuring import Bench, Figure, Skipped, Trial, rate

BONUS, AC, DAMAGE = 5, 15, "2d10"

_AVX2, _PORTABLE = "affray, AVX2", "affray, portable"
_Roller = Callable[[int], object]


def measure(bench: Bench) -> Iterator[Figure]:
    """Each side fills a new array with a million totals, and rolls every die exactly fairly. A burst is five rolls
    of d20 + 5 against AC 15, d4 − 1 rounds for each success, and 2d10 for each round.

    NumPy uses its fastest generator, SFC64, on 16-bit integers with no Python loop. The d20 package rolls a few
    thousand, parsed once, and builds a tree for each roll that could explain it, which the others do not. affray's
    two paths give identical arrays; it takes the first where the processor has AVX2.
    """
    size = bench.size(1_000_000, 5_000)
    generator = np.random.Generator(np.random.SFC64(7))

    def sides(ours: _Roller, portable: _Roller, numpy: _Roller) -> dict[str, Trial | Skipped]:
        return {
            _AVX2: rate(size, partial(ours, size), 10) if lanes.HAS_AVX2 else Skipped("this processor lacks AVX2"),
            _PORTABLE: rate(size, partial(portable, size), 10),
            "NumPy": rate(size, partial(numpy, size), 2),
        }

    ratios = [(_AVX2, "NumPy"), (_PORTABLE, "NumPy"), (_AVX2 if lanes.HAS_AVX2 else _PORTABLE, "d20 package")]
    for count, faces in ((1, 20), (10, 10)):
        text = f"{count}d{faces}"
        rollers = sides(
            partial(dice.roll, text, seed=7),
            partial(portable_rolls, text),
            partial(numpy_rolls, generator, count, faces),
        )
        rollers["d20 package"] = _d20_package(text, bench.size(2_000, 20))
        yield from bench.contest(text, "rolls/s", rollers, ratios)
    rollers = sides(
        lambda size: dice.flotto(bonus=BONUS, ac=AC, damage=DAMAGE, size=size, seed=7),
        portable_bursts,
        partial(numpy_bursts, generator),
    )
    yield from bench.contest("Flotto", "bursts/s", rollers, ratios)


def portable_rolls(text: str, size: int) -> NDArray[np.int16]:
    totals = np.empty(size, np.int16)
    lanes.fill_rolls(totals, lanes.expand_seed(7), parse_dice(text), portable=True)
    return totals


def portable_bursts(size: int) -> NDArray[np.int16]:
    totals = np.empty(size, np.int16)
    lanes.fill_flotto(totals, lanes.expand_seed(7), parse_dice(DAMAGE), BONUS, AC, 0, portable=True)
    return totals


def numpy_rolls(generator: np.random.Generator, count: int, faces: int, size: int) -> NDArray[np.int16]:
    totals = generator.integers(1, faces + 1, size, np.int16)
    for _ in range(count - 1):
        totals += generator.integers(1, faces + 1, size, np.int16)
    return totals


def numpy_bursts(generator: np.random.Generator, size: int) -> NDArray[np.int32]:
    rounds = np.zeros(size, np.int16)
    for _ in range(5):
        hits = numpy_rolls(generator, 1, 20, size) >= AC - BONUS
        rounds += hits * generator.integers(0, 4, size, np.int16)
    ends = np.cumsum(rounds)
    so_far = np.zeros(ends[-1] + 1, np.int32)
    np.cumsum(numpy_rolls(generator, 2, 10, ends[-1]), dtype=np.int32, out=so_far[1:])
    return np.diff(so_far[ends], prepend=np.int32(0))


def _d20_package(text: str, size: int) -> Trial | Skipped:
    try:
        import d20
    except ImportError:
        return Skipped("pip install d20")
    parsed = d20.parse(text)
    return rate(size, lambda: [d20.roll(parsed).total for _ in range(size)])
