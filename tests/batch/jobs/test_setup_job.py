"""Batches with a `setup`."""

import importlib
import multiprocessing
import subprocess
import sys

import esper
import pytest

import affray
from affray import AffrayError

SETUPS = """
import os
import esper

class Onlooker(esper.Processor):
    def process(self, battle):
        assert battle.round

class Plague(esper.Processor):
    def process(self, battle):
        for creature in battle.creatures():
            if creature.team == "blue" and creature.status == "active":
                battle.damage(creature, 3)

def watch(battle):
    with battle.world():
        esper.add_processor(Onlooker())

def blight(battle):
    with battle.world():
        esper.add_processor(Plague())

def fail(battle):
    raise TimeoutError("mine")

def die(battle):
    os._exit(3)
"""


@pytest.fixture
def setups(tmp_path, monkeypatch):
    """A module that worker processes can import."""
    (tmp_path / "my_setups.py").write_text(SETUPS)
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("my_setups")
    del sys.modules["my_setups"]
    assert not multiprocessing.active_children()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("workers", [1, 2])
def test_a_processor_that_changes_nothing_changes_no_result(brawl, setups, workers):
    worlds = esper.list_worlds()
    assert affray.simulate(brawl, 120, seed=1, setup=setups.watch, workers=workers) == affray.simulate(
        brawl, 120, seed=1
    )
    assert esper.list_worlds() == worlds


def test_no_more_processes_start_than_the_system_allows(brawl, setups, monkeypatch):
    monkeypatch.setattr("affray._batch.workers.processes.MOST_PROCESSES", 2)
    counts = set()

    def count(_):
        counts.add(len(multiprocessing.active_children()))

    result = affray.simulate(brawl, 40, seed=1, setup=setups.watch, workers=70, progress=count)
    assert max(counts) == 2 and result == affray.simulate(brawl, 40, seed=1)


def test_a_processor_takes_effect(brawl, setups):
    assert affray.simulate(brawl, 40, seed=1, setup=setups.blight, workers=1).teams["red"].wins == 40


def test_its_errors_come_back_with_their_battle(brawl, setups):
    with pytest.raises(TimeoutError, match="mine") as caught:
        affray.simulate(brawl, 40, seed=7, setup=setups.fail, workers=2)
    assert caught.value.__notes__ == ["This was in battle 0 of seed 7."]


def test_a_dead_worker_is_reported(brawl, setups):
    with pytest.raises(AffrayError, match="worker process died"):
        affray.simulate(brawl, 40, setup=setups.die, workers=2)


def test_a_closure_runs_in_this_process(brawl):
    seen = []
    with pytest.warns(UserWarning, match="top level of a module"):
        affray.simulate(brawl, 30, setup=lambda battle: seen.append(battle), workers=2)
    assert len(seen) == 30 and all(battle.is_over for battle in seen)


def test_a_script_without_a_main_guard_still_gets_its_answer(tmp_path):
    script = "import affray\nprint(affray.simulate(affray.load('duel'), 9, setup=repr, workers=2).battles)"
    (tmp_path / "script.py").write_text(script)
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True, timeout=120)
    assert done.stdout == "9\n" and "playing on one core" in done.stderr


def test_spawning_a_new_kind_is_safe_and_is_noted(brawl):
    def reinforce(battle):
        battle.spawn("dragon", team="blue")

    with pytest.warns(UserWarning, match="missing from damage"):
        result = affray.simulate(brawl, 30, seed=1, setup=reinforce, workers=1)
    assert result.teams["blue"].wins == 30 and result.teams["red"].mean_fallen == 3
