"""95% confidence intervals."""

from math import inf, sqrt
from statistics import NormalDist
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Z = 1.959963984540054

Counts = TypeVar("Counts", int, NDArray[np.int64])


class Estimate(NamedTuple):
    """A measured value, and the ends of its 95% confidence interval."""

    value: float
    low: float
    high: float


def is_clear(change: Estimate) -> bool:
    """Whether its interval leaves out 0."""
    return change.low > 0 or change.high < 0


def wilson_half_width(successes: Counts, trials: Counts) -> NDArray[np.float64]:
    half: NDArray[np.float64] = Z * np.sqrt(successes / trials * (trials - successes) + Z * Z / 4) / (trials + Z * Z)
    return half


def rate(successes: int, trials: int) -> Estimate:
    """A proportion, with Wilson's score interval."""
    centre, half = (successes + Z * Z / 2) / (trials + Z * Z), float(wilson_half_width(successes, trials))
    return Estimate(
        successes / trials, centre - half if successes else 0.0, centre + half if successes < trials else 1.0
    )


def mean(total: int, squares: int, count: int, scale: int) -> Estimate:
    """The mean of whole numbers over `scale`, from their sum and that of their squares, by the normal approximation."""
    value = total / count / scale
    half = Z * sqrt((count * squares - total * total) / (count - 1)) / count / scale if count > 1 else inf
    return Estimate(value, value - half, value + half)


def joint_z(count: int) -> float:
    """In place of Z, for so many intervals that are all to hold together 95 times in 100: Bonferroni's bound."""
    return -NormalDist().inv_cdf(0.025 / count)


def guarded_mean(total: int, squares: int, count: int, scale: int, z: float) -> Estimate:
    """As `mean`, but it holds each value that fits the sample's spread about that value, and not about its mean.

    So a few numbers that happen to agree prove nothing, which matters in the far tail where `joint_z` lies.
    """
    value = total / count / scale
    half = z * sqrt((count * squares - total * total) / (count - z * z)) / count / scale if count > z * z else inf
    return Estimate(value, value - half, value + half)


def paired_difference(gains: int, losses: int, pairs: int, z: float = Z) -> Estimate:
    """The change in a rate, from the pairs that differ, with Bonett and Price's adjusted Wald interval."""
    gained, lost = (gains + 1) / (pairs + 2), (losses + 1) / (pairs + 2)
    centre = gained - lost
    half = z * sqrt((gained + lost - centre * centre) / (pairs + 2))
    return Estimate((gains - losses) / pairs, max(-1.0, centre - half), min(1.0, centre + half))


def mean_score(scores: NDArray[np.float64], counts: NDArray[np.int64]) -> Estimate:
    """The mean of independent scores from 0 to 1, each seen `counts` times.

    The interval is Agresti and Coull's, carried over from proportions: the normal one, after adding Z²/2 scores at each
    end. So a sample that happens not to vary does not claim certainty.
    """
    total, padding = float(np.sum(scores * counts)), Z * Z / 2
    padded = int(counts.sum()) + 2 * padding
    centre = (total + padding) / padded
    half = Z * sqrt(((float(np.sum(scores**2 * counts)) + padding) / padded - centre**2) / padded)
    return Estimate(total / int(counts.sum()), max(0.0, centre - half), min(1.0, centre + half))
