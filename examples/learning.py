"""Learn to beat the random AI, with NumPy alone: a linear softmax policy, trained by REINFORCE.

python examples/learning.py [--quick]
"""

import os
import sys

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # On matrices this small, more threads only wait for each other.

import numpy as np

import affray
from affray import rl

LANES = 128
HORIZON = 32  # Steps between two updates.
DISCOUNT = 0.95
LEARNING_RATE = 0.05

# The learner is outnumbered, so flailing does not win.
SCENARIO = affray.Scenario.from_dict(
    {
        "name": "Two against five",
        "rules": {"max_rounds": 20},
        "map": {"width": 9, "height": 7},
        "creatures": {"fighter": {"hp": 14, "strength": 2, "proficiency": 3, "armor": 2, "weapons": ["longsword"]}},
        "teams": {"red": {"units": {"fighter": 2}}, "blue": {"ai": "random", "units": {"fighter": 5}}},
    }
)


class Linear:
    """A policy: calling it picks an action for each row."""

    def __init__(self, encoding):
        self.weights = np.zeros((len(encoding.features), len(encoding.actions)), np.float32)

    def chances(self, observations, masks):
        logits = np.where(masks, observations @ self.weights, -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def __call__(self, observations, masks, rng):
        return draw(self.chances(observations, masks), rng)


def draw(chances, rng):
    """One index from each row's distribution, and never one whose chance is 0."""
    totals = chances.cumsum(axis=1)
    return (totals >= (1 - rng.random((len(totals), 1))) * totals[:, -1:]).argmax(axis=1)


def train(policy, updates):
    env = rl.BatchEnv(SCENARIO, LANES, ai={"blue": "random"}, shaping=5, seed=1)
    rng = np.random.default_rng(1)
    step = env.reset()
    velocity, scale = np.zeros_like(policy.weights), np.zeros_like(policy.weights)
    for update in range(1, updates + 1):
        seen, surprises, outcomes = [], [], []
        for _ in range(HORIZON):
            chances = policy.chances(step.observations, step.masks)
            actions = draw(chances, rng)
            chances[np.arange(LANES), actions] -= 1
            seen.append(step.observations)
            surprises.append(-chances)  # The gradient of the action's log chance, by the logits.
            step = env.step(actions)
            outcomes.append(step)

        returns = np.zeros((HORIZON + 1, LANES), np.float32)
        for time, outcome in reversed(list(enumerate(outcomes))):
            goes_on = ~(outcome.terminated | outcome.truncated)
            returns[time] = outcome.rewards + DISCOUNT * goes_on * returns[time + 1]
        advantages = (returns[:-1] - returns[:-1].mean(axis=1, keepdims=True)).reshape(-1, 1)
        gradient = np.concatenate(seen).T @ (np.concatenate(surprises) * advantages)

        velocity += 0.5 * (gradient - velocity)  # Adam.
        scale += (gradient**2 - scale) / min(update, 20)
        policy.weights += LEARNING_RATE * velocity / (np.sqrt(scale) + 1)


def report(label, ai, battles):
    red = affray.simulate(SCENARIO, battles, seed=2, ai={"red": ai}).teams["red"]
    print(f"{label:<22} wins {red.win_rate:6.1%} ({red.interval[0]:.1%} to {red.interval[1]:.1%})")


def main(quick):
    updates, battles = (10, 128) if quick else (40, 2048)
    policy = Linear(rl.Encoding(SCENARIO))
    print(f"{SCENARIO.name}, with the random AI playing the five.")
    report("random", "random", battles)
    report("untrained", policy, battles)
    train(policy, updates)
    report(f"after {updates * HORIZON * LANES:,} steps", policy, battles)
    report("tactical", "tactical", battles)


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
