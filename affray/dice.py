"""Dice in bulk, as NumPy arrays.

Every die is really rolled, and is exactly fair. The same arguments and seed give the same array on every machine and
in every release, and a smaller `size` gives the start of a larger one.
"""

import sys

import numpy as np
from numpy.typing import NDArray

from affray._seeds import resolve_seed
from affray.fastcore.dice import lanes
from affray.fastcore.dice.notation import MAX_TOTAL, parse_dice
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number

__all__ = ["flotto", "roll"]

_Totals = NDArray[np.int16 | np.int32]


def roll(dice: str | int, size: int | tuple[int, ...] = 1, *, seed: int | None = None) -> _Totals:
    """Roll `dice`, such as "2d6+3" or "4d6kh3", once for each element of an array of shape `size`.

    The array is int16, or int32 if some total would not fit that. Without a `seed`, each call differs.

    Raises AffrayError for dice that cannot be read or pass a limit, a bad size or seed, or an array too big for memory.
    """
    parsed = parse_dice(dice)
    words = lanes.expand_seed(resolve_seed(seed))
    totals = _allocate(size, _smallest_type(parsed.minimum, parsed.maximum))
    lanes.fill_rolls(totals, words, parsed)
    return totals


def flotto(
    *, bonus: int, ac: int, damage: str | int, soak: int = 0, size: int | tuple[int, ...] = 1, seed: int | None = None
) -> _Totals:
    """The damage of one Flotto burst for each element of an array of shape `size`.

    A burst is five rolls of d20 + `bonus` against `ac`; a natural 1 misses and a natural 20 hits. Each success lands
    d4 - 1 rounds, and each round deals its own roll of `damage`, less `soak`, but never less than 0.

    The array is int16, or int32 if some burst would not fit that. Without a `seed`, each call differs.

    Raises AffrayError for dice that cannot be read, a number past its limit, or an array too big for memory.
    """
    parsed = parse_dice(damage)
    bonus = whole_number("bonus", bonus, -MAX_TOTAL, MAX_TOTAL)
    ac = whole_number("ac", ac, -MAX_TOTAL, MAX_TOTAL)
    soak = whole_number("soak", soak, 0, MAX_TOTAL)
    words = lanes.expand_seed(resolve_seed(seed))
    most = lanes.MOST_FLOTTO_ROUNDS * max(0, parsed.maximum - soak)
    totals = _allocate(size, _smallest_type(parsed.minimum - soak, most))  # A round is negative until raised to 0.
    lanes.fill_flotto(totals, words, parsed, bonus, ac, soak)
    return totals.astype(_smallest_type(0, most), copy=False)


def _smallest_type(lowest: int, highest: int) -> type[np.int16 | np.int32]:
    return np.int16 if lowest >= -(2**15) and highest < 2**15 else np.int32


def _allocate(size: int | tuple[int, ...], dtype: type[np.int16 | np.int32]) -> _Totals:
    lengths = size if isinstance(size, tuple | list) else (size,)
    shape = tuple(whole_number("size", length, 0, sys.maxsize) for length in lengths)
    try:
        return np.empty(shape, dtype)
    except (MemoryError, ValueError) as error:
        raise AffrayError(f"size {size} is too large: {error}") from None


def __dir__() -> list[str]:
    return __all__
