"""Probability distributions over the integers, computed and never sampled."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from math import comb
from typing import Self

import numpy as np
from numpy.typing import NDArray

from affray.fastcore.dice.chances import Budget, OverBudgetError
from affray.fastcore.dice.formulas import Addend, Dice, Named, Operation
from affray.fastcore.dice.operators import MAX_TOTAL
from affray.fastcore.dice.terms import MAX_EXPLOSIONS, Term
from affray.fastcore.errors import AffrayError

Chances = NDArray[np.float64]
_Values = NDArray[np.int64]

MAX_WIDTH = 50_000_000
MAX_KEPT_RANGE = 20_000  # Kept dice times sides. The work grows as its square, and takes about a second here.
MAX_KEPT_WORK = 3_000_000  # Steps for any other term that keeps some dice: about a second.
MAX_PAIRS = 4_000_000  # Of the possible values of an operator's two operands.
MAX_FORMULA_WIDTH = 1_000_000  # The range of an operand, a result, a term that explodes, or a sum that saturates.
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
        """The distribution of a roll. Raises AffrayError if it has names, or is past a limit on the work."""
        if dice.saturates:
            _check_range(0, sum(term.bounds[1] - term.bounds[0] for term in dice.terms))
        total = sum(map(_of_addend, dice.terms), Distribution.constant(dice.constant))
        return total._gather(total.values.clip(-MAX_TOTAL, MAX_TOTAL), total.chances) if dice.saturates else total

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


def _of_addend(term: Addend) -> Distribution:
    if isinstance(term, Named):
        raise AffrayError(f"there are no exact odds until {term.name} is known")
    if isinstance(term, Operation):
        total = _of_operation(term)
    else:
        total = _of_kept(term) if term.keep else _of_die(term).repeat(term.count)
    return total if term.sign > 0 else -total


def _check_range(low: int, high: int) -> None:
    if high - low >= MAX_FORMULA_WIDTH:
        limit = f"a range of {MAX_FORMULA_WIDTH:,} values in an operation, exploding dice or a saturated sum"
        raise AffrayError(f"the limit for exact odds is {limit}, not {high - low + 1:,}")


# As in fastcore/dice/operators.py, on every pair at once.
_FUNCTIONS: dict[str, Callable[[_Values, _Values], _Values | NDArray[np.bool_]]] = {
    "*": lambda left, right: (left * right).clip(-MAX_TOTAL, MAX_TOTAL),
    "/": lambda left, right: left // np.where(right, right, 1) * (right != 0),
    "min": np.minimum,
    "max": np.maximum,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "==": np.equal,
    "!=": np.not_equal,
    "and": np.logical_and,
    "or": np.logical_or,
    "not": lambda left, _: np.logical_not(left),
}


def _of_operation(term: Operation) -> Distribution:
    for bounds in (term.bounds, term.left.bounds, term.right.bounds):
        _check_range(*bounds)
    left, right = Distribution.of(term.left), Distribution.of(term.right)
    lefts, rights = np.flatnonzero(left.chances), np.flatnonzero(right.chances)
    if (pairs := len(lefts) * len(rights)) > MAX_PAIRS:
        raise AffrayError(f"the limit for exact odds is {MAX_PAIRS:,} pairs of values for {term.symbol}, not {pairs:,}")
    values = _FUNCTIONS[term.symbol](left.values[lefts, None], right.values[None, rights])
    chances = left.chances[lefts, None] * right.chances[None, rights]
    return Distribution._gather(values.astype(np.int64).ravel(), chances.ravel())


def _of_die(term: Term) -> Distribution:
    """One of a term's dice, with its rerolls and explosions."""
    if term.is_even:
        return Distribution(1, np.full(term.sides, 1 / term.sides))
    die = roll = Distribution.from_dict(term.roll_chances())
    exploding = roll.chances * ((roll.values >= term.explodes.start) & (roll.values < term.explodes.stop))
    if chance := float(exploding.sum()):
        _check_range(*term.bounds)
        again = Distribution(roll.minimum, exploding / chance)
        last = Distribution(roll.minimum, (roll.chances - exploding) / (1 - chance))
        for _ in range(MAX_EXPLOSIONS):
            die = Distribution.mix([(1 - chance, last), (chance, again + die)])
    return die


def _of_kept(term: Term) -> Distribution:
    """Without its sign."""
    if not term.is_plain:
        try:
            return Distribution.from_dict(replace(term, sign=1).chances(Budget(MAX_KEPT_WORK)))
        except OverBudgetError:
            limit = f"{MAX_KEPT_WORK:,} steps of work on a term that keeps some dice"
            raise AffrayError(f"the limit for exact odds is {limit}: {term} is past it") from None
    if term.kept * term.sides > MAX_KEPT_RANGE:
        raise AffrayError(
            f"the limit for exact odds is {MAX_KEPT_RANGE:,} for kept dice times sides: {term} is past it"
        )
    chances = _highest(term.count, term.sides, term.kept)
    return Distribution(term.kept, chances if term.keep > 0 else chances[::-1])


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
