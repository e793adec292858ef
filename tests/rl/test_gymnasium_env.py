import pickle
import subprocess
import sys

import numpy as np
import pytest

import affray
from affray import AffrayError, rl

gymnasium = pytest.importorskip("gymnasium")
check_env = pytest.importorskip("gymnasium.utils.env_checker").check_env

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

ID = "affray/Battle-v1"
STAND = rl.Encoding().actions.index("stand")


def play(env, policy, seed=None):
    (seen, _), total, is_over = env.reset(seed=seed), 0, False
    while not is_over:
        seen, reward, terminated, truncated, info = env.step(policy(seen[None], env.action_masks()[None])[0])
        total, is_over = total + reward, terminated or truncated
    return total, terminated, truncated, info


def test_gymnasium_s_own_check(unusual, uniform):
    check_env(rl.gym_env(unusual, ai={"blue": uniform}, shaping=1), skip_render_check=True)


def test_gymnasium_s_own_check_with_rendering(no_display):
    check_env(rl.gym_env("duel", render_mode="rgb_array"))


def test_it_is_registered_in_whichever_order_the_imports_come():
    code = f"from affray import rl; import gymnasium; print(gymnasium.make({ID!r}).unwrapped.team)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "red"


@pytest.mark.parametrize("blue", ["brute", "search:8"])
def test_its_battles_are_those_of_a_batch(scenario_of, charge, blue):
    scenario = scenario_of(2, 2)
    env = gymnasium.make(ID, scenario=scenario, ai={"blue": blue}).unwrapped
    games = [play(env, charge, None if number else 4) for number in range(20)]
    assert [info["battle"] for *_, info in games] == list(range(20))
    assert all(total == (1 if info["is_success"] else -1) and terminated for total, terminated, _, info in games)
    red = affray.simulate(scenario, 20, seed=4, ai={"red": charge, "blue": blue}).teams["red"]
    assert 0 < red.wins == sum(info["is_success"] for *_, info in games) < 20


def test_the_round_limit_truncates(scenario_of, prefer):
    env = rl.gym_env(scenario_of(rules={"max_rounds": 2}), ai={"blue": prefer()})
    *ending, info = play(env, prefer(), 1)
    assert (*ending, info["is_success"]) == (0, False, True, False)
    with pytest.raises(AffrayError, match="over; call reset"):
        env.step(0)


def test_an_ally_s_win_is_a_success(scenario_of, prefer):
    scenario = scenario_of(teams={"green": {"units": {"fighter": 5}, "allies": ["red"]}})
    for team in ("red", "green"):
        env = rl.gym_env(scenario, team=team, ai={"blue": prefer()})
        total, *_, info = play(env, prefer("attack enemy0", "approach enemy0"), 1)
        assert (total, info["is_success"]) == (1, True)


def test_who_learns(scenario_of):
    assert rl.gym_env(scenario_of()).team == "red"
    assert rl.gym_env(scenario_of(), ai={"red": "brute"}).team == "blue"
    assert rl.gym_env(scenario_of(teams={"blue": {"ai": "human"}})).team == "blue"
    env = rl.gym_env(scenario_of(teams={"red": {"ai": "brute"}}), team="Blue")
    env.reset(seed=1)
    assert [team.ai for team in env.battle().teams] == ["brute", "human"]
    assert pickle.loads(pickle.dumps(env)).team == "blue"


def test_an_illegal_action_ends_the_turn(scenario_of):
    env, twin = (rl.gym_env(scenario_of(2, 2)) for _ in range(2))
    env.reset(seed=1), twin.reset(seed=1)
    for action in (None, -1, 0.5, 10**6, [0]):
        with pytest.raises(AffrayError, match="the action must be"):
            env.step(action)
    (seen, *_, info), (expected, *_, other) = env.step(np.array(STAND)), twin.step(0)
    assert np.array_equal(seen, expected)
    assert (info["illegal_action"], other["illegal_action"]) == (True, False)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"team": "bleu"}, "did you mean"),
        ({"team": ["red"]}, "no team"),
        ({"team": "red", "ai": {"red": "brute"}}, "the one that learns"),
        ({"ai": {"red": "brute", "blue": "brute"}}, "none for you"),
        ({"render_mode": "ansi"}, "render_mode must be"),
        ({"autoreset_mode": "soon"}, "NextStep"),
    ],
)
def test_bad_arguments(scenario_of, options, words):
    with pytest.raises(AffrayError, match=words):
        rl.vector_env(scenario_of(), 2, **options)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
def test_the_vector_environment_does_as_gymnasium_s_own(unusual, mode):
    """One lane takes its battles in the order that a single environment does."""
    options = {"scenario": unusual, "ai": {"blue": "brute"}, "shaping": 0.5}
    ours = gymnasium.make_vec(ID, 1, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(ID, 1, "sync", {"autoreset_mode": mode}, **options)
    assert ours.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode(mode)
    np.testing.assert_equal(ours.reset(seed=1), theirs.reset(seed=1))
    rng, endings = np.random.default_rng(1), 0
    while endings < 3:
        actions = [rng.choice([STAND, *np.flatnonzero(ours.action_masks()[0])])]
        step, expected = ours.step(actions), theirs.step(actions)
        for info in (step[4], expected[4]):
            info["final_obs"] = list(info.get("final_obs", ()))
        np.testing.assert_equal(step, expected)
        endings += (ended := step[2] | step[3]).sum()
        if mode == "Disabled" and ended.any():
            with pytest.raises(AffrayError, match="lane 0 is over"):
                ours.step(actions)
            np.testing.assert_equal(*(each.reset(options={"reset_mask": ended}) for each in (ours, theirs)))


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_each_lane_has_its_own_battles(scenario_of, charge, mode):
    scenario = scenario_of(2, 2)
    envs = rl.vector_env(scenario, 6, ai={"blue": charge}, autoreset_mode=mode)
    (seen, info), rewards = envs.reset(seed=4), {}
    while not all(number in rewards for number in range(30)):
        battles = info["battle"]
        seen, reward, terminated, _, info = envs.step(charge(seen, info["action_mask"]))
        assert seen in envs.observation_space and not reward[~terminated].any()
        rewards |= dict(zip(battles[terminated], reward[terminated], strict=True))
    red = affray.simulate(scenario, 30, seed=4, ai={"red": charge, "blue": charge}).teams["red"]
    assert 0 < red.wins == sum(rewards[number] == 1 for number in range(30)) < 30


def test_the_vector_environment_takes_gymnasium_s_wrappers(scenario_of):
    wrappers = gymnasium.wrappers.vector
    envs = wrappers.RecordEpisodeStatistics(wrappers.NormalizeObservation(rl.vector_env(scenario_of(), 4)))
    envs.reset(seed=1)
    for _ in range(60):
        envs.step([0] * 4)
    assert set(envs.return_queue) == {-1}


def test_misuse_of_the_vector_environment(scenario_of):
    envs = rl.vector_env(scenario_of(), 2)
    for call in (lambda: envs.step([0, 0]), envs.action_masks, lambda: envs.reset(options={"reset_mask": [True] * 2})):
        with pytest.raises(AffrayError, match="reset"):
            call()
    with pytest.raises(AffrayError, match="seed must be"):
        envs.reset(seed=[1, 2])
    envs.reset(seed=1)
    for actions in ([0], [0, -1], [0, 10**6], [0.0, 0.0]):
        with pytest.raises(AffrayError, match="action"):
            envs.step(actions)
    with pytest.raises(AffrayError, match="2 bools"):
        envs.reset(options={"reset_mask": [1]})
    assert envs.step([0, STAND])[4]["illegal_action"].tolist() == [False, True]
