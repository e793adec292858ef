"""Elo ratings from a round robin: the Bradley-Terry model, with intervals from a Bayesian bootstrap of the pairs."""

from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from affray._batch.statistics.chunks import Integers
from affray._batch.statistics.intervals import Estimate
from affray._batch.statistics.matches import PAIR_SCORES

ELO = 400 / log(10)  # Points for a unit of log odds.
DRAWS = 2000  # Of the bootstrap.
BLOCK = 100  # Draws that are fitted at once.
PRIOR_PAIRS = 0.25  # Each player is given this much of a pair won, and of one lost, so that no rating is infinite.
MODEL_PAIRS = 2.0  # A few pairs say little of their spread, so it leans by this much on that of independent games.
MOST_STEPS = 200

Floats = NDArray[np.float64]


class Ratings(NamedTuple):
    values: Floats  # By player. Their mean is 0.
    draws: Floats  # By draw of the bootstrap, then player.

    def rating(self, player: int) -> Estimate:
        return _estimate(self.values[player], self.draws[:, player])

    def lead(self, player: int, other: int) -> Estimate:
        return _estimate(self.values[player] - self.values[other], self.draws[:, player] - self.draws[:, other])


def rate_players(counts: Integers, players: int) -> Ratings:
    """`counts` has a pentanomial for each two players, in the order of `itertools.combinations`, all of equal size."""
    pairs, prior = int(counts[0].sum()), PRIOR_PAIRS / (players - 1)
    padded = counts + np.array([prior, 0, 0, 0, prior])
    strengths = _fit((padded @ PAIR_SCORES / padded.sum(axis=1))[None], np.zeros(players))[0]
    won = _expected(strengths[None])[0][np.triu_indices(players, 1)]
    shares = padded + MODEL_PAIRS * np.stack([(1 - won) ** 2, 0 * won, 2 * won * (1 - won), 0 * won, won**2], axis=1)
    # With these weights a draw's mean score has the variance of the mean of so many pairs.
    weights = shares * max(pairs - 1, 0.5) / shares.sum(axis=1, keepdims=True)
    least = prior / pairs / 20
    rng, draws = np.random.default_rng(0), []
    for _ in range(DRAWS // BLOCK):
        drawn = rng.standard_gamma(weights, (BLOCK, *weights.shape)) + np.finfo(float).tiny
        draws.append(_fit(np.clip(drawn @ PAIR_SCORES / drawn.sum(axis=2), least, 1 - least), strengths))
    return Ratings(ELO * strengths, ELO * np.vstack(draws))


def _expected(strengths: Floats) -> Floats:
    """By row of strengths, player and opponent."""
    expected: Floats = 1 / (1 + np.exp(strengths[:, None, :] - strengths[:, :, None]))
    return expected


def _fit(scores: Floats, start: Floats) -> Floats:
    """For each row of the pairings' scores, the strengths that expect each player's total. By Newton's method."""
    players = len(start)
    firsts, seconds = np.triu_indices(players, 1)
    table = np.full((len(scores), players, players), 0.5)
    table[:, firsts, seconds], table[:, seconds, firsts] = scores, 1 - scores
    strengths = np.tile(start, (len(scores), 1))
    for _ in range(MOST_STEPS):
        expected = _expected(strengths)
        slopes = expected * (1 - expected)
        curvature = np.eye(players) * slopes.sum(axis=2, keepdims=True) - slopes + 1  # The 1 holds the mean at 0.
        step = np.linalg.solve(curvature, np.sum(table - expected, axis=2, keepdims=True))[..., 0]
        size = np.abs(step).max(axis=1, keepdims=True)
        strengths += step / np.maximum(1, size)
        if size.max() < 1e-7:
            break
    return strengths


def _estimate(value: float, draws: Floats) -> Estimate:
    """Rounded, since the last bits differ between machines, and equals must tie."""
    low, high = np.quantile(draws, (0.025, 0.975))
    return Estimate(*(round(float(each), 3) + 0.0 for each in (value, min(low, value), max(high, value))))
