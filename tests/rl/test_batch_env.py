import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import affray
from affray import AffrayError, rl


@pytest.mark.parametrize("against_a_policy", [False, True])
def test_its_battles_are_those_of_a_batch_and_rewards_add_up(scenario_of, charge, against_a_policy):
    scenario, blue = scenario_of(2, 2), charge if against_a_policy else "brute"
    env = rl.BatchEnv(scenario, 8, ai={"blue": blue}, shaping=0.5, seed=4)
    step, sums, returns, winners = env.reset(), np.zeros(8), {}, {}
    while not all(number in winners for number in range(40)):
        battles, step = step.battles, env.step(charge(step.observations, step.masks))
        sums += step.rewards
        assert (step.teams == 0).all()
        assert np.allclose(step.team_rewards.sum(axis=1), 0, atol=1e-6)
        assert ((step.battles != battles) == step.terminated).all()
        assert len(step.final_observations) == step.terminated.sum()
        for lane in np.flatnonzero(step.terminated):
            returns[int(battles[lane])], winners[int(battles[lane])], sums[lane] = sums[lane], step.winners[lane], 0
    red = affray.simulate(scenario, 40, seed=4, ai={"red": charge, "blue": blue}).teams["red"]
    assert 0 < red.wins == sum(winners[number] == 0 for number in range(40)) < 40
    mean_return = np.mean([returns[number] for number in range(40)])
    assert mean_return == pytest.approx(2 * red.win_rate - 1 + 0.5 * red.margin.value, abs=1e-5)


def test_a_battle_that_a_policy_ends_is_last_seen_by_your_own_side(scenario_of, prefer):
    env = rl.BatchEnv(scenario_of(1, 2, rules={"max_rounds": 1}), 16, ai={"red": prefer()}, seed=1)
    assert (env.reset().teams == 1).all()
    env.step([0] * 16)
    step = env.step([0] * 16)
    assert step.truncated.all() and step.final_observations[:, env.encoding.features.index("ally0.present")].all()


def test_a_policy_s_illegal_action_names_the_battle(scenario_of):
    env = rl.BatchEnv(scenario_of(), 1, ai={"blue": lambda observations, masks, rng: masks.argmin(axis=1)}, seed=1)
    with pytest.raises(AffrayError, match=r"team .blue.\) chose action \d+ .* in battle 0"):
        env.reset(), env.step([0])
    with pytest.raises(AffrayError, match="reset"):
        env.step([0])


def test_the_round_limit_truncates(scenario_of):
    env = rl.BatchEnv(scenario_of(rules={"max_rounds": 2}), 3, seed=1)
    first = env.reset()
    steps = [env.step([0, 0, 0]) for _ in range(4)]
    assert [step.truncated.all() for step in steps] == [False, False, False, True]
    assert not any(step.terminated.any() or step.rewards.any() for step in steps)
    time = env.encoding.features.index("time")
    assert steps[-1].final_observations[:, time].tolist() == [1] * 3
    assert steps[-1].observations[:, time].tolist() == [0.5] * 3
    assert (first.battles.tolist(), steps[-1].battles.tolist()) == ([0, 1, 2], [3, 4, 5])


def test_a_battle_lost_before_the_first_decision_still_counts(scenario_of):
    late = {"red": {"units": {}, "waves": [{"round": 5, "units": {"fighter": 1}}]}, "blue": {"goal": {"survive": 1}}}
    env = rl.BatchEnv(scenario_of(teams=late), 2, ai={"blue": "brute"}, seed=1)
    step = env.reset()
    assert (step.masks.sum(), step.creatures.tolist(), step.observations.any()) == (2, [-1, -1], False)
    step = env.step([0, 0])
    assert (step.rewards.tolist(), step.terminated.all(), step.winners.tolist()) == ([-1, -1], True, [1, 1])


def test_allies_share_a_win(scenario_of, charge):
    teams = {"green": {"units": {"fighter": 3}, "allies": ["red"]}}
    env = rl.BatchEnv(scenario_of(3, 1, teams=teams), 1, seed=1)
    step = env.reset()
    while not step.terminated[0]:
        step = env.step(charge(step.observations, step.masks))
    assert dict(zip(env.teams, step.team_rewards[0], strict=True)) == {"red": 1, "blue": -1, "green": 1}


def test_a_lane_plays_alike_whatever_is_beside_it(charge):
    scenario = affray.load("doorway")
    alone, among = rl.BatchEnv(scenario, 1, seed=5), rl.BatchEnv(scenario, 24, seed=5)
    one, many = alone.reset(), among.reset()
    while not one.terminated[0]:
        assert np.array_equal(one.observations[0], many.observations[0])
        one, many = alone.step(charge(None, one.masks)), among.step(charge(None, many.masks))
    assert many.terminated[0]


def test_a_seed_starts_over_and_no_seed_goes_on(scenario_of):
    env = rl.BatchEnv(scenario_of(), 4)
    first, second, again = env.reset(7), env.reset(), env.reset(7)
    assert second.battles.tolist() == [4, 5, 6, 7]
    assert np.array_equal(first.observations, again.observations)
    assert not np.array_equal(first.observations, second.observations)


def test_a_copied_battle_goes_its_own_way(scenario_of):
    env = rl.BatchEnv(scenario_of(2, 2), 2, ai={"blue": "random"}, seed=1)
    step = env.reset()
    battle = env.battle(1)
    assert battle.decision.creatures[0] == step.creatures[1]
    battle.set_ai("red", "brute")
    assert battle.run().rounds > 0
    assert env.battle(1).decision.creatures[0] == step.creatures[1]


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ([0], r"shape \(2,\)"),
        ([[0, 0]], r"shape \(2,\)"),
        (0, r"shape \(2,\)"),
        ([0.0, 0.0], "whole numbers"),
        ([False, False], "whole numbers"),
        (None, "whole numbers"),
        (["end_turn"] * 2, "whole numbers"),
        ([0, [0]], "whole numbers"),
        ([0, 10**30], "whole numbers"),
        ([0, -1], "action -1 .* in lane 1"),
        ([0, 2**32], "the last is"),
        ([1, 2], r"action 2 \(.stand.\) in lane 1"),
    ],
)
def test_bad_actions_change_nothing(scenario_of, actions, words):
    env, twin = (rl.BatchEnv(scenario_of(), 2, seed=1) for _ in range(2))
    env.reset(), twin.reset()
    with pytest.raises(AffrayError, match=words):
        env.step(actions)
    assert np.array_equal(env.step(np.zeros(4, ">u2")[::2]).observations, twin.step([0, 0]).observations)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"size": 0}, "size must be"),
        ({"size": 10**9}, "size must be"),
        ({"ai": {"bleu": "brute"}}, "did you mean"),
        ({"ai": {"blue": "human"}}, "an AI is"),
        ({"ai": {"blue": affray.Bot(print)}}, "Bot needs a whole Battle"),
        ({"ai": {"blue": "brute", "red": "brute"}}, "none for you"),
        ({"ai": "brute"}, "must map"),
        ({"shaping": float("nan")}, "shaping must be"),
        ({"seed": -1}, "seed must be"),
        ({"scenario": 7}, "expected a Scenario"),
    ],
)
def test_bad_arguments(scenario_of, options, words):
    with pytest.raises(AffrayError, match=words):
        rl.BatchEnv(**{"scenario": scenario_of(), "size": 1} | options)


def test_it_must_be_reset_first(scenario_of):
    env = rl.BatchEnv(scenario_of(), 1)
    for call in (lambda: env.step([0]), env.battle):
        with pytest.raises(AffrayError, match="reset"):
            call()


def test_threads_take_turns_at_one_environment(scenario_of):
    shared, alone = (rl.BatchEnv(scenario_of(3, 3), 64, ai={"blue": "brute"}, seed=1) for _ in range(2))
    shared.reset(), alone.reset()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(shared.step, [[0] * 64] * 40))
    for _ in range(40):
        alone.step([0] * 64)
    assert np.array_equal(shared.step([0] * 64).observations, alone.step([0] * 64).observations)


def test_it_needs_no_extra():
    code = """
import sys
sys.modules.update(pettingzoo=None, gymnasium=None, pygame=None)
import affray
duel = affray.load("duel")
affray.rl.BatchEnv(duel, 2).reset()
try:
    affray.rl.env(duel)
except affray.AffrayError as error:
    print(error)
"""
    assert "[rl]" in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
