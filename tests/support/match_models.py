"""Matches whose truth is known, to check the ratings' intervals and the sequential test.

`python tests/support/match_models.py` prints the tables of docs/bots.md.
"""

from itertools import combinations

import numpy as np

from affray._batch.statistics.chunks import Totals
from affray._batch.statistics.matches import chunk_of_pairs, score_of
from affray._batch.statistics.ratings import rate_players
from affray._batch.statistics.sequential import SequentialRule

PAIRINGS = ("independent", "decided by the side", "alike")


def pair_chances(elo, pairing):
    """By the first player's outcome on each side, with a mean score that is exactly that of `elo`."""
    score = score_of(elo)
    game = np.array([1 - score, 0, score])
    if pairing == "independent":  # With draws.
        drawn = 0.4 * min(score, 1 - score)
        game += drawn * np.array([-0.5, 1, -0.5])
        return np.outer(game, game)
    if pairing == "alike":  # Both games go the same way.
        return np.diag(game)
    split = 1.8 * min(score, 1 - score)  # Up to nine battles in ten are won by the same side both times.
    return np.array([[1 - score - split / 2, 0, 0], [0, 0, 0], [split, 0, score - split / 2]])


def coverage(elos, pairs, pairing, trials, rng):
    """The share of the ratings' intervals that hold the truth."""
    truth, held = np.array(elos) - np.mean(elos), []
    points = np.add.outer(range(3), range(3)).ravel()
    chances = [np.bincount(points, pair_chances(one - other, pairing).ravel()) for one, other in combinations(elos, 2)]
    for _ in range(trials):
        rated = rate_players(rng.multinomial(pairs, chances), len(elos))
        held += [rated.rating(player).low <= elo <= rated.rating(player).high for player, elo in enumerate(truth)]
    return np.mean(held)


def sequential_trials(elo, terms, pairing, trials, rng, size=256):
    """The share of tests that accept H1, and their mean length in pairs."""
    rule, chances, accepted, lengths = SequentialRule(10**6, *terms), pair_chances(elo, pairing).ravel(), 0, 0
    for _ in range(trials):
        totals = Totals()
        while not rule.is_met(totals):
            rows = np.array(np.divmod(rng.choice(9, size, p=chances), 3))
            totals.add(chunk_of_pairs(0, rows[:, : rule.battles_needed(totals, chunk_of_pairs(0, rows))]).totals)
        accepted, lengths = accepted + (rule.test(totals).accepted == "H1"), lengths + totals.battles
    return accepted / trials, lengths / trials


if __name__ == "__main__":
    rng = np.random.default_rng(1)
    for elos in ((0, 100), (0, 50, 100, 300), (0, 800, 1000)):
        for pairs in (5, 50, 1000):
            print(elos, pairs, *(f"{coverage(elos, pairs, each, 400, rng):.1%}" for each in PAIRINGS), flush=True)
    for terms in ((0, 20, 0.05, 0.05), (0, 100, 0.05, 0.05), (-30, 10, 0.01, 0.1)):
        for pairing in PAIRINGS:
            (alpha, length), (power, _) = (sequential_trials(elo, terms, pairing, 1000, rng) for elo in terms[:2])
            print(terms, pairing, f"{alpha:.1%} {1 - power:.1%} {length:,.0f}", flush=True)
