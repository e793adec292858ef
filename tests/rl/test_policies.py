import json
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import affray
from affray import AffrayError, rl
from affray._cli import main
from affray._cli.policies import load_ai

EXAMPLES = Path(__file__).parents[2] / "examples"
BULLY = f"{EXAMPLES / 'policy.py'}:bully"


def test_a_random_policy_s_battles_depend_on_nothing_but_their_numbers(scenario_of, uniform, tmp_path):
    scenario, options = scenario_of(rules={"max_rounds": 4}), {"seed": 1, "ai": {"red": uniform}}
    whole = affray.simulate(scenario, 300, workers=1, **options)
    assert affray.simulate(scenario, 300, workers=3, **options) == whole
    affray.simulate(scenario, 77, out=tmp_path / "a.csv", **options)
    assert affray.simulate(scenario, 300, out=tmp_path / "a.csv", **options) == whole
    assert affray.simulate(scenario, 300, seed=2, ai={"red": uniform}).digest != whole.digest
    with pytest.raises(AffrayError, match="red=uniform"):
        affray.simulate(scenario, 300, seed=1, out=tmp_path / "a.csv")


def test_a_cluster_is_sent_a_policy_from_a_file(scenario_of):
    distributed = pytest.importorskip("distributed")
    scenario, bully = scenario_of(2, 2), load_ai(BULLY)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "n_workers": 1, "threads_per_worker": 2}
    with distributed.LocalCluster(**options) as workers:
        there = affray.compare(scenario, bully, "brute", 100, seed=1, cluster=workers.scheduler_address)
    assert there == affray.compare(scenario, bully, "brute", 100, seed=1)


def test_a_batch_is_its_battles_fought_one_by_one(scenario_of, charge):
    scenario, results = scenario_of(3, 3), []
    for number in range(20):
        battle = affray.Battle(scenario, 1, battle=number, humans="red")
        while turn := battle.advance():
            battle.act(turn.creatures[0], rl.suggest(battle, turn.creatures[0], charge))
        results.append(battle.result)
    batch = affray.simulate(scenario, 20, seed=1, ai={"red": charge})
    assert batch.actions == sum(result.actions for result in results)
    assert batch.teams["red"].wins == sum(result.winner == "red" for result in results)
    assert batch.teams["red"].kinds["fighter"].damage_dealt > 0


def test_calls_are_large_and_never_overlap(scenario_of, charge):
    sizes, inside = [], []

    def watched(observations, masks, rng):
        inside.append(None)
        time.sleep(0)
        assert len(inside) == 1
        assert (observations.dtype, masks.dtype, type(rng)) == (np.float32, np.bool_, np.random.Generator)
        sizes.append(len(observations))
        inside.pop()
        return charge(observations, masks)

    affray.simulate(scenario_of(), 2048, seed=1, workers=3, ai={"red": watched})
    assert max(sizes) > 500
    assert min(sizes) > 0


def test_a_stock_name_replaces_the_scenario_s_ai(scenario_of):
    given = affray.simulate(scenario_of(teams={"red": {"ai": "human"}}), 50, seed=1, ai={"Red": "Random"})
    assert given.digest == affray.simulate(scenario_of(teams={"red": {"ai": "random"}}), 50, seed=1).digest


def test_the_other_batch_functions_take_a_policy(scenario_of, prefer):
    scenario, options = scenario_of(), {"battles": 16, "seed": 1, "ai": {"red": prefer()}}
    sweep = affray.sweep(scenario, {"creatures.fighter.hp": [5, 9]}, **options)
    assert [point.simulation.teams["red"].wins for point in sweep.points] == [0, 0]
    assert affray.weights(scenario, **options).baseline.teams["red"].wins == 0


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda masks: None, "whole numbers"),
        (lambda masks: masks * 1.0, "whole numbers"),
        (lambda masks: 0, "shape"),
        (lambda masks: np.full(len(masks), 2), r"\(team .red.\) chose action 2 \(.stand.\) in battle 0"),
        (lambda masks: masks.fill(True) or np.full(len(masks), 2), "does not allow"),
    ],
)
def test_a_bad_answer_is_named(scenario_of, answer, words):
    with pytest.raises(AffrayError, match=words):
        affray.simulate(scenario_of(fighter={"hp": 99}), 4, seed=1, ai={"red": lambda _, masks, rng: answer(masks)})


def test_what_a_policy_raises_is_passed_on(scenario_of):
    with pytest.raises(ZeroDivisionError):
        affray.simulate(scenario_of(), 100, ai={"red": lambda *_: 1 / 0})


def test_a_policy_plays_beside_a_setup(scenario_of, charge):
    options = {"seed": 1, "ai": {"red": charge}, "workers": 1}
    plain, set_up = (affray.simulate(scenario_of(3, 3), 20, setup=each, **options) for each in (None, repr))
    assert (set_up.teams, set_up.actions) == (plain.teams, plain.actions)


def test_a_suggestion_keeps_its_numbers_after_a_spawn(scenario_of, uniform):
    scenario = scenario_of(fighter={"hp": 60})
    battle, rng, encoding = affray.Battle(scenario, 1, humans="red"), np.random.default_rng(1), rl.Encoding(scenario)
    battle.spawn("archer", "red")
    battle.spawn("wolf", "blue")

    def checked(observations, masks, rng):
        assert (observations.shape, masks.shape) == ((1, len(encoding.features)), (1, len(encoding.actions)))
        return uniform(observations, masks, rng)

    while turn := battle.advance():
        battle.act(turn.creatures[0], rl.suggest(battle, turn.creatures[0], checked, rng))
    with pytest.raises(AffrayError, match="not the turn"):
        rl.suggest(battle, 0, uniform)


@pytest.mark.parametrize("name", ["duel", "dragon", "showdown"])
def test_run_shows_the_very_battle_of_a_batch(name, tmp_path, capsys):
    (tmp_path / "mine.py").write_text(
        "def dice(seen, masks, rng):\n    return ((1 + rng.random(masks.shape)) * masks).argmax(1)"
    )
    team = next(iter(affray.load(name).teams))
    words = [name, "--seed", "1", "--ai", f"{team}={tmp_path / 'mine.py'}:dice", "--json"]
    assert main(["simulate", *words, "-n", "20", "--out", str(tmp_path / "a.csv")]) == 0
    rows = (tmp_path / "a.csv").read_text().splitlines()[-20:]
    capsys.readouterr()
    for number in (3, 19):
        assert main(["run", *words, "--battle", str(number)]) == 0
        assert json.loads(capsys.readouterr().out)["digest"] in rows[number]


def test_the_hint_names_the_policy(capsys):
    assert main(["simulate", "duel", "-n", "8", "--ai", f"red={BULLY}"]) == 0
    hint = shlex.split(capsys.readouterr().out.split(" affray ")[1].splitlines()[0])
    assert f"red={BULLY}" in hint
    assert main(hint) == 0


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ("brute", "TEAM=AI"),
        ("rde=brute", "no team"),
        ("red=brut", "did you mean"),
        ("red=mine.py", "mine.py:policy"),
        ("red=absent.py:f", "cannot load absent.py"),
        ("red=no_such_module:f", "No module named"),
        ("red=broken.py:f", "SyntaxError"),
        ("red=mine.py:polcy", "did you mean"),
        ("red=mine.py:limit", "of type int"),
    ],
)
def test_a_bad_flag(flag, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    Path("mine.py").write_text("limit = 3\npolicy = print")
    Path("broken.py").write_text("def f(:")
    assert main(["simulate", "duel", "--ai", flag]) == 2
    assert words in capsys.readouterr().err


def test_the_example_learns():
    command = [sys.executable, str(EXAMPLES / "learning.py"), "--quick"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    rates = {label: float(rate) for label, rate in re.findall(r"^(\w+).* wins +([\d.]+)%", printed, re.MULTILINE)}
    assert rates["after"] > max(75, rates["untrained"] + 30, rates["random"] + 50)
