"""A mask judges like actions together. The slow way puts each to the rules alone, as an order of the host's."""

import numpy as np
import pytest
from random_battlefields import random_battlefield
from random_passives import random_open_scenario
from random_scenarios import SEEDS, random_scenario

from affray import rl

SCENARIOS = {
    "core": lambda seed: random_scenario(seed, (4, 12, 24, 70)[seed % 4]),
    "passives": lambda seed: random_open_scenario(seed, 8),
    "battlefield": random_battlefield,
}


@pytest.mark.parametrize("sort", SCENARIOS)
@pytest.mark.parametrize("seed", SEEDS[::3])
def test_the_mask_is_what_the_rules_say_of_each_action(seed, sort, uniform, monkeypatch):
    scenario, rng = SCENARIOS[sort](seed), np.random.default_rng(seed)
    monkeypatch.delenv("AFFRAY_NO_SHORTCUTS", raising=False)
    quick = rl.BatchEnv(scenario, 4, seed=seed)
    monkeypatch.setenv("AFFRAY_NO_SHORTCUTS", "1")
    slow = rl.BatchEnv(scenario, 4, seed=seed)
    step, expected = quick.reset(), slow.reset()
    for _ in range(100):
        assert [quick.encoding.actions[number] for number in np.nonzero(step.masks != expected.masks)[1]] == []
        assert np.array_equal(step.observations, expected.observations)
        actions = uniform(step.observations, step.masks, rng)
        step, expected = quick.step(actions), slow.step(actions)
