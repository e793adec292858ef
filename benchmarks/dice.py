"""Dice and Flotto bursts in bulk, beside NumPy and the d20 package."""

from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from affray import dice
from affray.fastcore.dice import lanes
from affray.fastcore.dice.notation import parse_dice
from benchmarks.measuring import Bench, Figure, Skipped, Trial, rate

BONUS, AC, DAMAGE = 5, 15, "2d10"

_AVX2, _PORTABLE, _TABLE = "affray, AVX2", "affray, portable", "NumPy, table"
_LARGEST_TABLE = 1 << 19
_ROUNDS = tuple(rounds * (face + BONUS >= AC) for face in range(1, 21) for rounds in range(4))
_Roller = Callable[[int], object]


def measure(bench: Bench) -> Iterator[Figure]:
    """Each side fills a new array with a million totals, and rolls every die exactly fairly. A burst is five rolls
    of d20 + 5 against AC 15, d4 − 1 rounds for each success, and 2d10 for each round.

    NumPy uses its fastest generator, SFC64, on 16-bit integers with no Python loop over the totals. It rolls die by
    die, as most programs do; and with a table of the totals of every way in which several dice can fall, indexed by
    uniform integers, which is its best exact method. Making the table is not timed.

    The d20 package rolls a few thousand, parsed once, and builds a tree for each roll that could explain it, which the
    others do not. affray's two paths give identical arrays; it takes the first where the processor has AVX2.
    """
    size = bench.size(1_000_000, 5_000)
    generator = np.random.Generator(np.random.SFC64(7))

    def sides(ours: _Roller, portable: _Roller, numpy: _Roller, table: _Roller | None) -> dict[str, Trial | Skipped]:
        return {
            _AVX2: rate(size, partial(ours, size), 10) if lanes.HAS_AVX2 else Skipped("this processor lacks AVX2"),
            _PORTABLE: rate(size, partial(portable, size), 10),
            "NumPy": rate(size, partial(numpy, size), 2),
            **({_TABLE: rate(size, partial(table, size), 2)} if table else {}),
        }

    ratios = [(ours, theirs) for theirs in (_TABLE, "NumPy") for ours in (_AVX2, _PORTABLE)]
    ratios.append((_AVX2 if lanes.HAS_AVX2 else _PORTABLE, "d20 package"))
    for count, faces in ((1, 20), (10, 10)):
        text = f"{count}d{faces}"
        rollers = sides(
            partial(dice.roll, text, seed=7),
            partial(portable_rolls, text),
            partial(numpy_rolls, generator, count, faces),
            partial(table_rolls, generator, count, tuple(range(1, faces + 1))) if count > 1 else None,
        )
        rollers["d20 package"] = _d20_package(text, bench.size(2_000, 20))
        yield from bench.contest(text, "rolls/s", rollers, ratios)
    rollers = sides(
        lambda size: dice.flotto(bonus=BONUS, ac=AC, damage=DAMAGE, size=size, seed=7),
        portable_bursts,
        partial(numpy_bursts, generator),
        partial(table_bursts, generator),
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
    return _damage(rounds, partial(numpy_rolls, generator, 2, 10))


def table_rolls(generator: np.random.Generator, count: int, faces: tuple[int, ...], size: int) -> NDArray[np.int16]:
    """The dice are taken as many at a time as a table that stays in the cache can hold."""
    totals = np.zeros(size, np.int16)
    while count:
        dice_at_once = max(n for n in range(1, count + 1) if len(faces) ** n <= _LARGEST_TABLE)
        table = _totals(dice_at_once, faces)
        totals += table.take(generator.integers(len(table), size=size))
        count -= dice_at_once
    return totals


def table_bursts(generator: np.random.Generator, size: int) -> NDArray[np.int32]:
    return _damage(table_rolls(generator, 5, _ROUNDS, size), partial(table_rolls, generator, 2, tuple(range(1, 11))))


@cache
def _totals(count: int, faces: tuple[int, ...]) -> NDArray[np.int8]:
    """One for each way in which the dice can fall."""
    die = np.array(faces, np.int8)
    return np.add.outer(_totals(count - 1, faces), die).ravel() if count > 1 else die


def _damage(rounds: NDArray[np.int16], roll: Callable[[int], NDArray[np.int16]]) -> NDArray[np.int32]:
    """Of bursts of so many rounds each."""
    ends = np.cumsum(rounds)
    so_far = np.zeros(ends[-1] + 1, np.int32)
    np.cumsum(roll(ends[-1]), dtype=np.int32, out=so_far[1:])
    return np.diff(so_far[ends], prepend=np.int32(0))


def _d20_package(text: str, size: int) -> Trial | Skipped:
    try:
        import d20
    except ImportError:
        return Skipped("pip install d20")
    parsed = d20.parse(text)
    return rate(size, lambda: [d20.roll(parsed).total for _ in range(size)])
