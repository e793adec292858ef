import csv
import json

import pytest

import affray
from affray import AffrayError, Bot
from affray._cli import main

PLAYERS = ["brute", "random", "tactical"]


def test_it_is_the_sum_of_its_matches(brawl):
    counts = []
    found = affray.tournament([brawl, "duel"], PLAYERS, 30, seed=5, workers=1, progress=counts.append)
    assert found == affray.tournament([brawl, "duel"], PLAYERS, 30, seed=5, workers=3)
    assert list(found.ratings) == list(found.cross_table) == ["tactical", "brute", "random"]
    assert sum(each.value for each in found.ratings.values()) == pytest.approx(0, abs=0.01)
    assert found.leads["brute"].low > 0 and counts[-1] == 6 * 60
    met = (
        affray.compare(brawl, "brute", "tactical", 30, seed=6),
        affray.compare("duel", "brute", "tactical", 30, seed=9),
    )
    assert (found.matches[1], found.matches[4]) == met
    assert found.cross_table["tactical"]["brute"].wins == sum(each.losses for each in met)
    assert found.standings["brute"].wins == sum(each.wins for each in found.cross_table["brute"].values())


def test_namesakes_are_told_apart_and_equals_tie(brawl):
    found = affray.tournament([brawl, brawl], ["brute", "Brute"], 10, seed=1)
    assert (found.scenarios, list(found.ratings)) == (("Brawl", "Brawl #2"), ["brute", "brute #2"])
    assert found.ratings["brute"].low < found.ratings["brute"].value == 0 < found.ratings["brute"].high


@pytest.mark.parametrize("name", ["a.csv", "a.parquet"])
def test_it_resumes_after_a_bot_fails_and_is_extended(brawl, tmp_path, name):
    def play(battles, failing=None, **options):
        bot = Bot(lambda battle, own: None if (battle.number, own.team) == failing else battle.suggest(own, "brute"))
        return affray.tournament(brawl, {"a": "tactical", "b": "brute", "c": bot}, battles, workers=1, **options)

    out = tmp_path / name
    with pytest.raises(affray.IllegalAction, match=r"(?s)battle 5 of seed 2.*a against c, in Brawl.*keeps 13 battles"):
        play(8, (5, "red"), seed=1, out=out)
    assert play(8, out=out).resumed == 13
    assert play(10, out=out) == play(10, seed=1)
    with pytest.raises(AffrayError, match="other players"):
        affray.tournament(brawl, PLAYERS, 10, out=out)
    with pytest.raises(AffrayError, match="matches between AIs"):
        affray.simulate(brawl, 10, out=out)


@pytest.mark.parametrize(
    ("scenarios", "players", "words"),
    [
        ([], PLAYERS, "at least one scenario"),
        (7, PLAYERS, "expected a Scenario"),
        ("duel", ["brute"], "from 2 to 64 players"),
        ("duel", "brute", "a list of AIs"),
        ("duel", ["brute", "tactcal"], "did you mean"),
        ("duel", {"a": "brute", 2: "brute"}, "name is some text"),
    ],
)
def test_bad_arguments(scenarios, players, words):
    with pytest.raises(AffrayError, match=words):
        affray.tournament(scenarios, players, 1)


def test_every_scenario_is_checked_before_any_battle(brawl):
    melee = brawl.with_changes({"name": "Melee", "teams.green": {"units": {"thug": 1}}})
    with pytest.raises(AffrayError, match=r"(?s)two sides.*Melee"):
        affray.tournament([brawl, melee], PLAYERS, 1, progress=pytest.fail)


def test_the_command(tmp_path, capsys):
    words = ["tournament", "duel", "--players", "=<b>=Tactical", "brute", "-n", "20", "--seed", "1"]
    assert main([*words, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["players"] == {"=<b>": "Tactical", "brute": "brute"}
    assert main([*words, "--out", str(tmp_path / "a.csv"), "--report", str(tmp_path / "a.html")]) == 0
    assert f"{round(printed['ratings']['brute']['value']):+}" in capsys.readouterr().out
    assert "The strongest player is =&lt;b&gt;" in (tmp_path / "a.html").read_text("utf-8")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert sum(float(row["score_1"]) + float(row["score_2"]) for row in rows) == printed["standings"]["=<b>"]["wins"]
    assert rows[0]["first"] == "'=<b>"
    assert main(["run", "duel", "--ai", "red=brute", "--seed", "1", "--battle", "7", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["digest"] == rows[7]["digest_2"]
    assert main(["tournament", "duel", "--players", "brute", "brute"]) == 2
