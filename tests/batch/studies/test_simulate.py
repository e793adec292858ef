import dataclasses
import json
import pickle
import signal
import sys
import threading
import time
import tracemalloc
from collections import Counter

import pytest

import affray
from affray import AffrayError
from affray._batch.workers import base


def test_a_known_fight_is_summed_up_exactly(wager):
    result = affray.simulate(wager(ac=15), 4000, seed=1)
    red, blue = result.teams["red"], result.teams["blue"]
    assert red.win_rate == pytest.approx(0.3, abs=0.03)
    assert (red.wins + blue.wins, result.draws, result.actions) == (4000, 0, 4000)
    assert result.reasons == {"survived": blue.wins, "last_standing": red.wins}
    assert red.kinds["archer"].uses == {"dart": 1.0}
    assert red.kinds["archer"].damage_dealt == blue.kinds["mark"].damage_taken == blue.mean_fallen == red.win_rate
    assert blue.kinds["mark"].survival == blue.no_losses.value == blue.win_rate
    assert red.margin.value == pytest.approx(red.win_rate) == -blue.margin.value
    assert red.individuals == {"Tell": 1.0}
    assert sum(result.hits_by_part["humanoid"].values()) == red.wins
    assert result.fell.tolist() == [[0, 0, 0, 0, red.wins]]
    assert result.rounds.counts == {1: 4000}


@pytest.mark.parametrize("name", ["duel", "crypt", "doorway", "titans"])
def test_a_batch_is_its_battles_fought_one_by_one(name):
    scenario = affray.load(name)
    result = affray.simulate(scenario, 15, seed=9, workers=2)
    battles = [affray.Battle(scenario, 9, battle=number) for number in range(15)]
    singles = [battle.run() for battle in battles]
    rounds = [single.rounds for single in singles]
    assert result.actions == sum(single.actions for single in singles)
    assert result.rounds.counts == Counter(rounds)
    assert result.reasons == Counter(single.reason for single in singles)
    assert result.notable["shortest"] == rounds.index(min(rounds))
    assert result.notable["longest"] == rounds.index(max(rounds))
    for team, summary in result.teams.items():
        assert summary.wins == sum(team in single.winners for single in singles)
    assert result.teams[singles[result.notable["typical"]].winner].wins == max(t.wins for t in result.teams.values())
    fallen = Counter(each.cell for b in battles for each in b.creatures() if each.status in ("dead", "unconscious"))
    assert {(x, y): count for x, y, count in result.to_dict()["fell"]} == fallen


def test_no_result_depends_on_workers_or_chunks(brawl, monkeypatch):
    first = affray.simulate(brawl, 1501, seed=3, workers=1)
    assert affray.simulate(brawl, 1501, seed=3, workers=8) == first
    monkeypatch.setattr(base, "LARGEST_CHUNK", 7)
    again = affray.simulate(brawl, 1501, seed=3, workers=2)
    assert again == first and (again.fell == first.fell).all()
    assert affray.simulate(brawl, 1501, seed=4).digest != first.digest


def test_allies_share_a_win_and_a_margin(brawl):
    three = brawl.with_changes({"teams.green": {"allies": ["red"], "units": {"thug": 1}}})
    result = affray.simulate(three, 300, seed=1)
    red, blue, green = result.teams.values()
    assert red.wins == green.wins == 300 - blue.wins - result.draws > 150
    assert red.margin == green.margin and red.mean_fallen != green.mean_fallen


def test_draws_are_counted(wager):
    result = affray.simulate(wager().with_changes({"teams.blue.goal": None, "rules.max_rounds": 1}), 500, seed=1)
    assert result.draws == result.reasons["round_limit"] == 500 - result.teams["red"].wins > 0
    assert result.draw_interval[0] < result.draw_rate < result.draw_interval[1]


def test_a_human_is_played_by_the_tactical_ai(brawl):
    with pytest.warns(UserWarning, match="tactical AI plays red"):
        result = affray.simulate(brawl.with_changes({"teams.red.ai": "human"}), 50, seed=1)
    assert result.digest == affray.simulate(brawl.with_changes({"teams.red.ai": "tactical"}), 50, seed=1).digest


def test_target_error_stops_at_the_first_battle_that_meets_it(wager):
    def half_width(result):
        low, high = result.teams["red"].interval
        return (high - low) / 2

    result = affray.simulate(wager(ac=17), seed=2, target_error=0.005, workers=1)
    assert half_width(result) < 0.005 <= half_width(affray.simulate(wager(ac=17), result.battles - 1, seed=2))
    assert result == affray.simulate(wager(ac=17), seed=2, target_error=0.005, workers=8)
    assert result == affray.simulate(wager(ac=17), result.battles, seed=2)
    assert affray.simulate(wager(), 100, seed=2, target_error=0.005).battles == 100


@pytest.mark.parametrize("largest_chunk", [1, 50])
def test_progress_counts_each_kept_battle_once(brawl, tmp_path, monkeypatch, largest_chunk):
    """With chunks of one battle the target is met at a chunk's end, and with longer ones part of a chunk is dropped."""
    monkeypatch.setattr(base, "LARGEST_CHUNK", largest_chunk)
    counts = []
    affray.simulate(brawl, 30, seed=1, out=tmp_path / "a.csv")
    result = affray.simulate(brawl, target_error=0.08, out=tmp_path / "a.csv", progress=counts.append)
    assert counts == sorted(set(counts)) and counts[0] == 31 and counts[-1] == result.battles
    assert result == affray.simulate(brawl, seed=1, target_error=0.08)


def test_results_are_frozen_and_portable(brawl):
    result = affray.simulate(brawl, 20)
    assert pickle.loads(pickle.dumps(result)) == result == affray.simulate(brawl, 20, seed=result.seed)
    assert json.loads(json.dumps(result.to_dict()))["teams"]["red"]["wins"] == result.teams["red"].wins
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.battles = 1
    with pytest.raises(AffrayError, match="cannot be changed"):
        result.teams["red"] = None
    with pytest.raises(ValueError, match="read-only"):
        result.fell[0, 0] = 1


def test_memory_does_not_grow_with_the_battles(wager, monkeypatch):
    def peak(battles):
        tracemalloc.start()
        affray.simulate(scenario, battles, seed=1, workers=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    scenario = wager()
    monkeypatch.setattr(base, "LARGEST_CHUNK", 1000)
    assert peak(300_000) < 300_000 * 8  # The rows alone take 88 bytes each.


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_stops_a_battle_that_would_take_an_age(brawl):
    endless = {"creatures.thug.hp": 10**8, "teams.red.units.thug": 500, "teams.blue.units.thug": 500}
    scenario = brawl.with_changes(endless | {"map.width": 60, "map.height": 60, "rules.max_rounds": 10**6})
    threading.Timer(0.3, signal.pthread_kill, (threading.main_thread().ident, signal.SIGINT)).start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        affray.simulate(scenario, 4, seed=1, workers=2)
    assert time.monotonic() - start < 10
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("affray")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"battles": 0}, "battles must be"),
        ({"battles": 2.5}, "battles must be"),
        ({"workers": 0}, "workers must be"),
        ({"seed": -1}, "seed must be"),
        ({"target_error": 0}, "target_error must be"),
        ({"target_error": float("nan")}, "target_error must be"),
        ({"setup": "morale"}, "setup must be"),
        ({"progress": True}, "progress must be"),
        ({"workers": 2, "cluster": "tcp://127.0.0.1:1"}, "not both"),
        ({"out": 3}, "out must be"),
        ({"scenario": 7}, "expected a Scenario"),
    ],
)
def test_bad_arguments_are_named(brawl, arguments, cause):
    with pytest.raises(AffrayError, match=cause):
        affray.simulate(**{"scenario": brawl} | arguments)
