"""Probability distributions over the integers, computed and never sampled."""

from collections.abc import Callable, Iterable, Mapping
from math import comb
from typing import Self

import numpy as np
from numpy.typing import NDArray

from affray.fastcore.dice.notation import Dice, Term
from affray.fastcore.errors import AffrayError

Chances = NDArray[np.float64]

MAX_WIDTH = 50_000_000
MAX_KEPT_RANGE = 20_000  # Kept dice times sides. The work grows as its square, and takes about a second here.
_DIRECT_PRODUCTS = 100_000_000  # Past this many products, a sum is taken by FFT.
_FFT_NOISE = 1e-14  # Relative to the greatest chance.


class Distribution:
    """An immutable distribution: `chances[i]` is the chance of `minimum + i`, and the first and last are not zero.

    Chances are exact to rounding. Sums of very wide distributions lose the far tails that lie below that rounding, so
    take a roll's true bounds from its `Dice`.
    """

    __slots__ = ("chances", "minimum")

    def __init__(self, minimum: int, chances: Chances) -> None:
        possible = np.flatnonzero(chances)
        self.minimum: int = minimum + int(possible[0])
        self.chances: Chances = chances[possible[0] : possible[-1] + 1]
        self.chances.flags.writeable = False

    @classmethod
    def constant(cls, value: int) -> Self:
        return cls(value, np.ones(1))

    @staticmethod
    def of(dice: Dice) -> "Distribution":
        """The distribution of a roll. Raises AffrayError if a term keeps too many large dice to work out."""
        return sum(map(_of_term, dice.terms), Distribution.constant(dice.constant))

    @classmethod
    def from_dict(cls, chances: Mapping[int, float]) -> Self:
        return cls._gather(np.array(list(chances), np.int64), np.array(list(chances.values()), np.float64))

    @classmethod
    def mix(cls, cases: Iterable[tuple[float, "Distribution"]]) -> Self:
        """One of several cases, each given as (weight, distribution). The weights are scaled to sum to 1."""
        possible = [(weight, case) for weight, case in cases if weight > 0]
        lowest = min(case.minimum for _, case in possible)
        chances = np.zeros(_checked_width(max(case.maximum for _, case in possible) - lowest + 1))
        for weight, case in possible:
            chances[case.minimum - lowest : case.maximum - lowest + 1] += weight * case.chances
        return cls(lowest, chances / sum(weight for weight, _ in possible))

    @property
    def maximum(self) -> int:
        return self.minimum + len(self.chances) - 1

    @property
    def values(self) -> NDArray[np.int64]:
        """The value of each of `chances`."""
        return np.arange(self.minimum, self.maximum + 1, dtype=np.int64)

    @property
    def mean(self) -> float:
        return float((self.values * self.chances).sum())

    def chance(self, value: int) -> float:
        return float(self.chances[value - self.minimum]) if self.minimum <= value <= self.maximum else 0.0

    def at_least(self, value: int) -> float:
        return 1.0 if value <= self.minimum else min(1.0, float(self.chances[value - self.minimum :].sum()))

    def as_dict(self) -> dict[int, float]:
        """The possible values in rising order, with their chances."""
        possible = self.chances > 0
        return dict(zip(self.values[possible].tolist(), self.chances[possible].tolist(), strict=True))

    def __add__(self, other: "Distribution | int") -> "Distribution":
        """The sum with a constant, or with an independent draw from another."""
        if isinstance(other, Distribution):
            return Distribution(self.minimum + other.minimum, _convolve(self.chances, other.chances))
        return Distribution(self.minimum + other, self.chances)

    __radd__ = __add__

    def __neg__(self) -> "Distribution":
        return Distribution(-self.maximum, self.chances[::-1])

    def repeat(self, times: int) -> "Distribution":
        """The sum of `times` independent draws; 0 for none."""
        if times <= 1:
            return self if times == 1 else Distribution.constant(0)
        half = self.repeat(times // 2)
        return half + half + self if times % 2 else half + half

    def map(self, function: Callable[[int], int]) -> Self:
        """The distribution of `function(value)`. It is called once for each possible value."""
        possible = self.chances > 0
        values = np.array([function(value) for value in self.values[possible].tolist()], np.int64)
        return self._gather(values, self.chances[possible])

    def __repr__(self) -> str:
        return f"<Distribution of {self.minimum} to {self.maximum}, mean {self.mean:.6g}>"

    @classmethod
    def _gather(cls, values: NDArray[np.int64], chances: Chances) -> Self:
        lowest = int(values.min())
        _checked_width(int(values.max()) - lowest + 1)
        return cls(lowest, np.asarray(np.bincount(values - lowest, chances), np.float64))


def _checked_width(width: int) -> int:
    if width > MAX_WIDTH:
        raise AffrayError(f"the limit for exact odds is a range of {MAX_WIDTH:,} values, not {width:,}")
    return width


def _convolve(first: Chances, second: Chances) -> Chances:
    width = _checked_width(len(first) + len(second) - 1)
    if len(first) * len(second) <= _DIRECT_PRODUCTS:
        return np.asarray(np.convolve(first, second), np.float64)
    size = 1 << (width - 1).bit_length()
    chances = np.asarray(np.fft.irfft(np.fft.rfft(first, size) * np.fft.rfft(second, size), size)[:width], np.float64)
    chances[chances < _FFT_NOISE * chances.max()] = 0
    return chances


def _of_term(term: Term) -> Distribution:
    if not term.keep:
        total = Distribution(1, np.full(term.sides, 1 / term.sides)).repeat(term.count)
    elif term.kept * term.sides > MAX_KEPT_RANGE:
        raise AffrayError(
            f"the limit for exact odds is {MAX_KEPT_RANGE:,} for kept dice times sides: {term} is past it"
        )
    else:
        chances = _highest(term.count, term.sides, term.kept)
        total = Distribution(term.kept, chances if term.keep > 0 else chances[::-1])
    return total if term.sign > 0 else -total


def _highest(count: int, sides: int, kept: int) -> Chances:
    """The chances of the sum of the highest dice, from `kept` up.

    The cases are split by the face of the lowest kept die, and by how many dice lie above it: those are uniform on
    the faces above, and the other kept dice equal it.
    """
    faces = np.arange(1, sides + 1)
    weights = np.zeros((kept, sides))
    for above in range(kept):
        for equal in range(kept - above, count - above + 1):
            ways = comb(count, above) * comb(count - above, equal) / sides**equal
            weights[above] += (
                ways * ((sides - faces) / sides) ** above * ((faces - 1) / sides) ** (count - above - equal)
            )
    chances = np.zeros(kept * (sides - 1) + 1)
    for face in range(1, sides + 1):
        excess = np.ones(1)
        for above in range(kept if face < sides else 1):
            if above:
                excess = _add_die(excess, sides - face)
            start = kept * (face - 1) + above
            chances[start : start + len(excess)] += weights[above, face - 1] * excess
    return chances


def _add_die(symmetric: Chances, sides: int) -> Chances:
    """Convolve with a uniform die in linear time. The rising half is mirrored: running sums blur a falling one."""
    width = len(symmetric) + sides - 1
    half = (width + 1) // 2
    sums = np.cumsum(np.concatenate((np.zeros(sides), symmetric, np.zeros(sides)))[: sides + half])
    rising = (sums[sides:] - sums[:half]) / sides
    return np.concatenate((rising, rising[: width - half][::-1]))
