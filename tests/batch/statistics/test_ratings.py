import numpy as np
import pytest
from match_models import coverage

from affray._batch.statistics.ratings import rate_players


def test_ratings_are_the_elo_of_the_scores():
    """Odds of 3 to 1, twice over, are 9 to 1."""
    rated = rate_players(10**4 * np.array([[5, 0, 0, 0, 15], [2, 0, 0, 0, 18], [0, 0, 10, 0, 10]]), 3)
    assert rated.values == pytest.approx(400 * np.log10(3) * np.array([1, 0, -1]), abs=0.1)


@pytest.mark.parametrize("pairs", [1, 2, 10**9])
def test_perfect_scores_are_finite(pairs):
    rated = rate_players(np.tile([0, 0, 0, 0, pairs], (6, 1)), 4)
    assert np.isfinite(rated.draws).all() and (np.diff(rated.values) < 0).all()
    assert rated.rating(0).low < rated.rating(0).value < rated.rating(0).high


def test_the_same_games_say_more_when_their_pairs_are_split():
    split, alike = (rate_players(np.array([each]), 2).lead(0, 1) for each in ([0, 0, 180, 0, 20], [90, 0, 0, 0, 110]))
    assert split.value == alike.value and alike.low < 0 < split.low


def test_intervals_hold_the_truth():
    assert 0.89 < coverage((0, 100, 300), 50, "decided by the side", 60, np.random.default_rng(1)) < 1
