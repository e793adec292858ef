import json
from math import log

import numpy as np
import pytest
from match_models import sequential_trials

import affray
from affray._batch.statistics.matches import chunk_of_pairs, score_of
from affray._batch.statistics.sequential import SequentialRule
from affray._cli import main


def test_with_two_outcomes_it_is_wald_s_ratio():
    totals = chunk_of_pairs(0, np.tile([2] * 60 + [0] * 40, (2, 1))).totals
    one = score_of(50)
    assert SequentialRule(999, 0, 50, 0.05, 0.05).test(totals).llr == pytest.approx(
        60 * log(2 * one) + 40 * log(2 * (1 - one))
    )


def test_it_errs_about_as_often_as_it_says():
    terms, rng = (0, 100, 0.1, 0.1), np.random.default_rng(1)
    wrongly, rightly = (sequential_trials(elo, terms, "independent", 100, rng, 64)[0] for elo in terms[:2])
    assert 0.02 < wrongly < 0.16 and 0.84 < rightly < 0.98


def test_it_stops_at_the_first_pair_that_decides(tmp_path):
    def play(battles=10_000, **options):
        return affray.compare("duel", "tactical", "brute", battles, seed=1, sprt=(0, 10), **options)

    found = play(workers=1)
    assert found.sprt.accepted == "H1" and sum(found.pairs) == found.battles < 500
    assert play(found.battles - 1, out=tmp_path / "a.csv").sprt.accepted is None
    assert play(workers=3) == play(out=tmp_path / "a.csv") == play(out=tmp_path / "a.csv") == found


def test_an_ai_is_no_better_than_itself(capsys):
    assert main(["compare", "duel", "brute", "brute", "--sprt", "-5", "20", "--beta", "1%", "--json"]) == 0
    test = json.loads(capsys.readouterr().out)["sprt"]
    assert (test["accepted"], test["elo0"], test["lower"]) == ("H0", -5, log(0.01 / 0.95))
    assert main(["compare", "duel", "brute", "brute", "--beta", "1%"]) == 2


@pytest.mark.parametrize("sprt", [True, (5, 5), (5, 0), (0,), (0, "5"), (0, float("nan")), (0, 1e9), "05"])
def test_bad_hypotheses(sprt):
    with pytest.raises(affray.AffrayError, match="two leads in Elo"):
        affray.compare("duel", "brute", "brute", sprt=sprt)
