"""Batches with bots."""

import json
import shlex
import subprocess
import sys
import threading
import time

import numpy as np
import pytest

import affray
from affray import AffrayError, Bot
from affray._cli import main

BRUTE = Bot(lambda battle, creature: battle.suggest(creature, "brute"))
MINE = """
import affray

def plain(battle, creature):
    return battle.suggest(creature, "brute")

wrapped = affray.Bot(plain)

def policy(observations, masks, rng):
    return ((1 + rng.random(masks.shape)) * masks).argmax(1)
"""


def failing_at(number):
    return Bot(lambda battle, creature: 1 / 0 if battle.number == number else battle.suggest(creature, "brute"))


def test_a_batch_is_its_battles_fought_one_by_one(brawl):
    battles = [affray.Battle(brawl, 1, battle=number) for number in range(10)]
    for battle in battles:
        battle.set_ai("red", BRUTE)
    options = {"seed": 1, "ai": {"red": BRUTE}, "workers": 1}
    batch = affray.simulate(brawl, 10, **options)
    assert batch.actions == sum(battle.run().actions for battle in battles)
    assert batch.teams["red"].kinds["thug"].damage_dealt > 0
    assert affray.sweep(brawl, {"creatures.thug.hp": [12]}, 10, **options).points[0].simulation.digest == batch.digest
    assert affray.weights(brawl, 10, stats=["hp"], **options).baseline == batch
    assert affray.simulate(brawl, 10, setup=lambda battle: battle.end("blue"), **options).teams["blue"].wins == 10


@pytest.mark.filterwarnings("error")
def test_processes_keep_the_battles_before_a_failure_and_the_run_resumes(brawl, tmp_path):
    options = {"seed": 1, "out": tmp_path / "a.csv"}
    with pytest.raises(AffrayError, match=r"(?s)in battle 37 of seed 1.*ZeroDivisionError.*keeps 37 battles"):
        affray.simulate(brawl, 50, ai={"red": failing_at(37)}, workers=2, **options)
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 1 + 37
    resumed = affray.simulate(brawl, 50, ai={"red": failing_at(None)}, workers=1, **options)
    assert resumed == affray.simulate(brawl, 50, seed=1, ai={"red": BRUTE}, workers=1) and resumed.resumed == 37


def test_a_script_needs_no_main_guard(tmp_path):
    call = "print(affray.simulate('duel', 4, ai={'red': wrapped}, workers=2).battles)"
    (tmp_path / "script.py").write_text(MINE + call)
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("4\n", "")


def test_one_that_cannot_be_pickled_plays_here(brawl):
    lock = threading.Lock()
    with pytest.warns(UserWarning, match="cannot be pickled"):
        bot = Bot(lambda battle, creature: lock and battle.suggest(creature))
        assert affray.simulate(brawl, 3, ai={"red": bot}, workers=2).battles == 3


def test_a_bare_function_is_told_how(brawl):
    with pytest.raises(AffrayError, match=r"affray\.Bot"):
        affray.simulate(brawl, 3, ai={"red": BRUTE.function})


def test_a_match_calls_its_policy_once_at_a_time(wager):
    inside = []

    def watched(observations, masks, rng):
        inside.append(None)
        time.sleep(0.001)
        assert len(inside) == 1
        inside.pop()
        return np.zeros(len(masks), int)

    assert affray.compare(wager(), watched, "brute", 256, seed=1, workers=3).battles == 256


@pytest.mark.parametrize("name", ["plain", "wrapped"])
def test_run_shows_the_very_battle_of_a_bot_and_a_policy(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    (tmp_path / "mine.py").write_text(MINE)
    ais = ["--ai", f"red=mine.py:{name}", "--ai", "blue=mine.py:policy"]
    assert main(["simulate", "duel", *ais, "-n", "4", "--seed", "1", "--workers", "1", "--out", "a.csv"]) == 0
    hint = shlex.split(capsys.readouterr().out.split(" affray ")[-1])
    assert main([*hint, "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert shown["digest"] in (tmp_path / "a.csv").read_text().splitlines()[1 + shown["battle"]]
