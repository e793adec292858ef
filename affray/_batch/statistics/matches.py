"""A match's battles. Each is played twice, with the sides swapped, and that pair of games is the unit of chance."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import log10

import numpy as np

from affray._batch.statistics.chunks import DRAW, Chunk, Integers, Totals
from affray._batch.statistics.intervals import Estimate, mean_score
from affray.systems.engine import Column

LOSS, TIE, WIN = range(3)  # A game's outcome for the first player, in half points.
GAME_SCORES = np.arange(3) / 2
PAIR_SCORES = np.arange(5) / 4

KEPT_COLUMNS = (Column.ROUNDS, Column.DIGEST)  # A game's rows: its outcome, and then these.


@dataclass(frozen=True, slots=True)
class Standing:
    """How an AI did in some games. Its `score` counts a win as 1 and a draw as a half."""

    wins: int
    draws: int
    losses: int
    score: Estimate


def game_rows(chunk: Chunk, own_teams: list[int]) -> Integers:
    outcomes = WIN * chunk.won_by(own_teams) + TIE * chunk.won_by([DRAW])
    return np.vstack([outcomes, *map(chunk.column, KEPT_COLUMNS)])


def games_of(chunk: Chunk) -> Sequence[Integers]:
    """The rows of a chunk of pairs, by the side that the first player had."""
    return np.vsplit(chunk.rows, 2)


def chunk_of_pairs(first: int, rows: Integers) -> Chunk:
    """`rows` are the `game_rows` of one side, and below them the other's."""
    counts = np.bincount(3 * rows[0] + rows[len(rows) // 2], minlength=9).tolist()
    sums = Counter({f"pair {key // 3} {key % 3}": count for key, count in enumerate(counts) if count})
    return Chunk(first, rows, Totals(rows.shape[1], sums=sums))


def pairs_of(totals: Totals) -> Integers:
    """Their counts, by the first player's outcome on each side."""
    return np.reshape([totals.sums[f"pair {one} {other}"] for one, other in product(range(3), repeat=2)], (3, 3))


def pentanomial(pairs: Integers) -> Integers:
    """Their counts, by the half points that the first player took from both games: 0 to 4."""
    return np.array([np.fliplr(pairs).trace(2 - points) for points in range(5)])


def standing_of(pairs: Integers) -> Standing:
    """Over both sides, with the interval of the pairs."""
    games = pairs.sum(axis=0) + pairs.sum(axis=1)
    return Standing(int(games[WIN]), int(games[TIE]), int(games[LOSS]), mean_score(PAIR_SCORES, pentanomial(pairs)))


def side_standing(pairs: Integers, side: int) -> Standing:
    games = pairs.sum(axis=1 - side)
    return Standing(int(games[WIN]), int(games[TIE]), int(games[LOSS]), mean_score(GAME_SCORES, games))


def score_of(elo: float) -> float:
    """What a lead of so many Elo points is expected to score."""
    return float(1 / (1 + 10 ** (-elo / 400)))


def elo_of(score: Estimate, games: int) -> Estimate:
    """A perfect score counts as half a point short of it, so that every figure is finite."""
    least = 0.5 / (games + 1)
    shares = (min(max(each, least), 1 - least) for each in score)
    return Estimate(*(400 * log10(share / (1 - share)) for share in shares))
