"""Steps a second of the batched learning environment."""

import time

import numpy as np

import affray
from affray import rl


def steps_per_second(
    scenario: affray.Scenario | None = None, *, lanes: int = 256, opponent: str = "brute", seconds: float = 1.0
) -> float:
    """Step an environment on one core for about `seconds`, playing the first team with random legal actions.

    A step is one decision in one lane: the action, the opponent's whole turns, the reward, the next observation and
    mask, and a new battle where one ended. Choosing the actions is not timed. The scenario is by default the duel.
    """
    scenario = scenario or affray.load("duel")
    env = rl.BatchEnv(scenario, lanes, ai=dict.fromkeys(list(scenario.teams)[1:], opponent), seed=1)
    rng = np.random.default_rng(1)
    step, steps, spent = env.reset(), 0, 0.0
    while not steps or spent < seconds:
        actions = ((1 + rng.random(step.masks.shape, np.float32)) * step.masks).argmax(axis=1)
        start = time.perf_counter()
        step = env.step(actions)
        spent += time.perf_counter() - start
        steps += lanes
    return steps / spent


if __name__ == "__main__":
    for name in ("duel", "showdown", "ford"):
        print(f"{name:<10}{steps_per_second(affray.load(name)):>10,.0f} steps a second")
