"""The ways in agree."""

import json

import pytest

import affray
from affray import rl

WALLED = {"map": {"rows": "#..."}, "teams": {"red": {"units": {"orc": [[0, 0]]}}, "blue": {"units": {"orc": 1}}}}

TAKERS = {
    "Battle": lambda given: affray.Battle(given, 1).run(),
    "odds": lambda given: affray.odds(given, "fencer", "reaver").mean_damage,
    "simulate": lambda given: affray.simulate(given, 20, seed=1),
    "sweep": lambda given: affray.sweep(given, {"creatures.reaver.hp": [40, 50]}, 20, seed=1),
    "weights": lambda given: affray.weights(given, 20, stats=["hp"], seed=1),
    "balance": lambda given: affray.balance(given, "creatures.reaver.hp", 20, seed=1),
    "compare": lambda given: affray.compare(given, "brute", "random", 20, seed=1),
    "BatchEnv": lambda given: rl.BatchEnv(given, 2, seed=1).reset().observations.tolist(),
    "Encoding": rl.Encoding,
    "env": lambda given: rl.env(given).encoding,
}


@pytest.mark.parametrize("taker", TAKERS.values(), ids=TAKERS)
def test_a_name_or_a_path_stands_for_a_scenario(taker, write):
    duel = affray.load("duel")
    assert taker("duel") == taker(write(json.dumps(duel.to_dict()), "duel.json")) == taker(duel)
    with pytest.raises(affray.ScenarioError, match='did you mean "duel"'):
        taker("dule")
    with pytest.raises(affray.AffrayError, match="expected a Scenario"):
        taker(7)


def test_each_refuses_a_unit_in_a_wall(write, small, refused):
    for call in (
        lambda: affray.load(write(json.dumps(WALLED), "walled.json")),
        lambda: affray.Scenario.from_dict(WALLED),
        lambda: affray.Scenario(**WALLED),
        lambda: small.with_changes({"teams.red.units.hero[0].at": [2, 0]}),
    ):
        assert "is in a wall" in refused(call)
