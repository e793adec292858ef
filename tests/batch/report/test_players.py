import json

import pytest

import affray
from affray._batch.report.players import under_each_ai
from affray._batch.studies.simulate import battles_under
from affray._cli import main
from affray._policies.players import STOCK_AIS


def test_each_ai_plays_the_teams_that_are_not_given_one(wager):
    found = affray.simulate(wager(), 150, seed=1, ai={"blue": "random"}, each_ai=True)
    assert list(found.by_ai) == list(STOCK_AIS) and found.by_ai["brute"].digest == found.digest
    for ai, run in found.by_ai.items():
        assert run == affray.simulate(wager(), battles_under(ai, 150), seed=1, ai={"red": ai, "blue": "random"})
    with pytest.raises(affray.AffrayError, match="none left"):
        affray.simulate(wager(), 1, ai={"red": "brute", "blue": "brute"}, each_ai=True)


def test_search_plays_a_hundredth_and_at_least_100():
    assert [battles_under("search", each) for each in (7, 5000, 10**6)] == [7, 100, 10**4]


def test_few_battles_show_nothing(wager):
    assert "no clear effect" in next(under_each_ai(affray.simulate(wager(), 2, seed=1, each_ai=True)))


def test_the_flag(tmp_path, capsys):
    words = ["simulate", "duel", "-n", "30", "--seed", "1", "--each-ai"]
    assert main([*words, "--report", str(tmp_path / "a.html")]) == 0
    for shown in (capsys.readouterr().out, (tmp_path / "a.html").read_text("utf-8")):
        assert "The favourite depends on the players" in shown and "AI of every team" in shown
    assert main([*words, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["by_ai"]["brute"]["teams"]["blue"]["win_rate"] > 0.6
