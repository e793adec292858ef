"""With 1,000 tries, a true 95% coverage is seen as 92.9% to 97.1% all but three times in a thousand."""

import numpy as np
import pytest

import affray
from affray._batch.statistics import intervals


def test_wilson_matches_published_examples():
    """Newcombe (1998), Statistics in Medicine 17, table II."""
    assert intervals.rate(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert intervals.rate(1, 29)[1:] == pytest.approx((0.0061, 0.1718), abs=5e-5)
    assert intervals.rate(0, 20)[1:] == (0, pytest.approx(0.1611, abs=5e-5))
    assert intervals.rate(20, 20).high == 1


@pytest.mark.parametrize(
    ("ac", "truth", "size"),
    [(15, 0.3, {"battles": 300}), (20, 0.05, {"battles": 400}), (15, 0.3, {"target_error": 0.05})],
)
def test_intervals_cover_a_known_win_rate_95_times_in_100(wager, ac, truth, size):
    scenario = wager(ac=ac)
    teams = [affray.simulate(scenario, seed=seed, workers=1, **size).teams["red"] for seed in range(1000)]
    assert 929 <= sum(team.interval[0] <= truth <= team.interval[1] for team in teams) <= 971
    assert 915 <= sum(team.margin.low <= truth <= team.margin.high for team in teams) <= 971


def test_paired_intervals_cover_a_known_change(wager):
    scenario = wager()
    tries = [affray.weights(scenario, 300, stats={"attack": 3}, seed=seed, workers=1).stats[0] for seed in range(300)]
    assert 273 <= sum(each.win_rate.low <= 0.15 <= each.win_rate.high for each in tries) <= 296
    assert 273 <= sum(each.margin.low <= 0.15 <= each.margin.high for each in tries) <= 296


@pytest.mark.parametrize("count", [5, 30, 500])
@pytest.mark.parametrize(
    "chances", [(0.25, 0, 0.5, 0, 0.25), (0.1, 0.1, 0.2, 0.2, 0.4), (0, 0, 0.97, 0, 0.03), (0, 0, 0.04, 0, 0.96)]
)
def test_a_score_s_interval_covers_the_truth(chances, count):
    scores = np.arange(5) / 4
    samples = np.random.default_rng(1).multinomial(count, chances, 1000)
    found = np.array([intervals.mean_score(scores, sample) for sample in samples])
    assert np.mean((found[:, 1] <= scores @ chances) & (scores @ chances <= found[:, 2])) > 0.93
    if count == 500 and chances[0]:
        deviation = np.sqrt(scores**2 @ chances - (scores @ chances) ** 2)
        assert np.mean(found[:, 2] - found[:, 1]) == pytest.approx(3.92 * deviation / count**0.5, rel=0.02)
