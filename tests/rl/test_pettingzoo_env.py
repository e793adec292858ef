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
        rl.env(scenario_of(), render_mode="ansi")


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


@pytest.mark.filterwarnings("error:(Live agent|Agent was given|No agents present)")
def test_pettingzoo_s_own_tests_of_the_parallel_environment(unusual, uniform):
    zoo_tests.parallel_api_test(rl.parallel_env(unusual), num_cycles=1000)
    zoo_tests.parallel_seed_test(lambda: rl.parallel_env(unusual, ai={"red": uniform}, shaping=1))
    zoo_tests.api_test(rl.env(unusual, ai={"red": uniform}), num_cycles=100)


def test_in_parallel_one_acts_and_all_end_together(scenario_of, charge):
    env = rl.parallel_env(scenario_of(4, 1, teams={"green": {"units": {"fighter": 1}, "allies": ["red"]}}))
    seen, infos = env.reset(seed=1)
    while env.agents:
        (waiting, other) = (agent for agent in env.agents if infos[agent]["creature"] < 0)
        assert np.flatnonzero(seen[waiting]["action_mask"]).tolist() == [0]
        actions = {agent: charge(None, seen[agent]["action_mask"][None])[0] for agent in env.agents if agent != other}
        seen, rewards, terminations, truncations, infos = env.step(actions | {waiting: 1})
        assert not any(info["illegal_action"] for info in infos.values())
    assert rewards == {"red": 1, "blue": -1, "green": 1}
    assert all(terminations.values()) and not any(truncations.values())


def test_misuse_in_parallel(scenario_of):
    env = rl.parallel_env(scenario_of(), ai={"blue": "brute"})
    with pytest.raises(AffrayError, match="reset"):
        env.step({"red": 0})
    env.reset(seed=1)
    for actions, words in (
        ({}, "has no action"),
        ({"blue": 0}, "no agent"),
        ([0], "must map"),
        ({"red": -1}, "from 0"),
    ):
        with pytest.raises(AffrayError, match=words):
            env.step(actions)
    assert env.step({"red": env.encoding.actions.index("stand")})[4]["red"]["illegal_action"]
