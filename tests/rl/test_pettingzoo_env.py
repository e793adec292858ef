import pickle

import numpy as np
import pytest

import affray
from affray import AffrayError, rl

zoo_tests = pytest.importorskip("pettingzoo.test")

# PettingZoo's advice on style: it exempts its own masked games from these by name.
pytestmark = pytest.mark.filterwarnings(
    "ignore:(Observation is not a NumPy|Observation space for each|We recommend agents|Observation numpy array is all)"
)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("duel", {}),
        ("duel", {"ai": {"red": "tactical"}, "shaping": 1}),
        ("crypt", {"shaping": 1}),
        ("titans", {}),
    ],
)
def test_pettingzoo_s_own_tests(name, options):
    zoo_tests.api_test(rl.env(affray.load(name), **options), num_cycles=500)
    zoo_tests.seed_test(lambda: rl.env(affray.load(name), **options), num_cycles=100)


def play(env, policy):
    endings = {}
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            endings[agent] = reward, terminated, truncated
        env.step(None if terminated or truncated else policy(None, seen["action_mask"][None])[0])
    return endings


def test_a_win_and_a_truncation(scenario_of, charge, prefer):
    env = rl.env(scenario_of(4, 1, rules={"max_rounds": 8}))
    env.reset(seed=1)
    assert play(env, charge) == {"red": (1, True, False), "blue": (-1, True, False)}
    assert env.battle().result.winner == "red"
    env.reset()
    assert play(env, prefer()) == dict.fromkeys(["red", "blue"], (0, False, True))


def test_the_agent_that_waits_sees_but_cannot_act(scenario_of):
    env = rl.env(scenario_of(2, 1))
    env.reset(seed=1)
    (other,) = set(env.agents) - {env.agent_selection}
    seen = env.observe(other)
    assert not seen["action_mask"].any()
    assert seen["observation"][env.encoding.features.index("ally0.present")] == (other == "red")


def test_misuse(scenario_of):
    env = rl.env(scenario_of())
    with pytest.raises(AffrayError, match="reset"):
        env.step(0)
    env.reset(seed=1)
    before = env.last()[0]
    for action in (None, -1, 0.5, env.encoding.actions.index("stand")):
        with pytest.raises(AffrayError, match="action"):
            env.step(action)
    assert np.array_equal(env.last()[0]["observation"], before["observation"])
    with pytest.raises(AffrayError, match="no agent"):
        env.observe("green")
    with pytest.raises(AffrayError, match="render_mode"):
        rl.env(scenario_of(), render_mode="human")


def test_it_pickles_as_a_fresh_environment(scenario_of):
    assert pickle.loads(pickle.dumps(rl.env(scenario_of(), ai={"red": "brute"}))).possible_agents == ["blue"]


def test_it_draws_the_battle():
    pytest.importorskip("pygame")
    env = rl.env(affray.load("duel"), render_mode="rgb_array")
    env.reset(seed=1)
    before = env.render()
    env.step(env.encoding.actions.index("approach enemy0"))
    assert (before.dtype, before.shape[2]) == (np.uint8, 3)
    assert (env.render() != before).any()
