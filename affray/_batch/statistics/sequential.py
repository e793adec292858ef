"""The generalised sequential probability ratio test on a match's pairs, in logistic Elo, as fishtest has it."""

from dataclasses import dataclass
from math import log
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from affray._batch.statistics.chunks import Chunk, Integers, Totals
from affray._batch.statistics.matches import PAIR_SCORES, games_of, pairs_of, pentanomial, score_of

BISECTIONS = 32
STRIDE = 2048  # Pairs that are judged at once.


@dataclass(frozen=True, slots=True)
class SequentialTest:
    """H0 is that the first AI leads by `elo0`, and H1 that it leads by `elo1`.

    It stops when `llr`, the log of their likelihood ratio, reaches `lower` or `upper`.
    """

    elo0: float
    elo1: float
    alpha: float  # The chance of accepting H1 when H0 is true.
    beta: float  # And of accepting H0 when H1 is true.
    llr: float
    lower: float
    upper: float
    accepted: Literal["H0", "H1"] | None  # None if the battles ran out first.


class SequentialRule:
    """Met after `battles` pairs, or at the first pair that decides the test, however they are cut into chunks."""

    def __init__(self, battles: int, elo0: float, elo1: float, alpha: float, beta: float) -> None:
        self.battles, self._terms = battles, (elo0, elo1, alpha, beta)
        self._scores = score_of(elo0), score_of(elo1)
        self._lower, self._upper = log(beta / (1 - alpha)), log((1 - beta) / alpha)  # Wald's.

    def test(self, totals: Totals) -> SequentialTest:
        llr = float(self._llr(pentanomial(pairs_of(totals))[None])[0])
        accepted: Literal["H0", "H1"] | None = "H1" if llr >= self._upper else "H0" if llr <= self._lower else None
        return SequentialTest(*self._terms, llr, self._lower, self._upper, accepted)

    def is_met(self, totals: Totals) -> bool:
        return totals.battles >= self.battles or self.test(totals).accepted is not None

    def battles_needed(self, before: Totals, chunk: Chunk) -> int:
        """How many of the chunk that follows `before` the test needs."""
        one, other = games_of(chunk)
        counts = pentanomial(pairs_of(before)) + np.cumsum((one[0] + other[0])[:, None] == np.arange(5), axis=0)
        for start in range(0, chunk.count, STRIDE):
            llr = self._llr(counts[start : start + STRIDE])
            if (decides := (llr <= self._lower) | (llr >= self._upper)).any():
                return start + int(decides.argmax()) + 1
        return chunk.count

    def _llr(self, counts: Integers) -> NDArray[np.float64]:
        return _misfit(counts, self._scores[0]) - _misfit(counts, self._scores[1])


def _misfit(counts: Integers, score: float) -> NDArray[np.float64]:
    """For each row of counts: the log likelihood that is lost by holding the distribution's mean at `score`.

    The likeliest such distribution has each observed share divided by 1 + θ·gap, with the θ that maximises this sum.
    At an end of θ's range the rest of the weight lies on an outcome never seen, so empty counts need no padding.
    """
    gaps = PAIR_SCORES - score
    low, high = np.full((len(counts), 1), -1 / gaps[-1]), np.full((len(counts), 1), -1 / gaps[0])
    for _ in range(BISECTIONS):
        theta = (low + high) / 2
        rises = np.sum(counts * gaps / (1 + theta * gaps), axis=1, keepdims=True) > 0
        low, high = np.where(rises, theta, low), np.where(rises, high, theta)
    misfit: NDArray[np.float64] = np.sum(counts * np.log1p((low + high) / 2 * gaps), axis=1)
    return misfit
