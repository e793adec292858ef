"""Train sb3-contrib's MaskablePPO past the brute AI, and measure it against the stock AIs.

pip install ".[rl]" sb3-contrib
python examples/maskable_ppo.py [STEPS]
"""

import sys
import time

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import affray
from affray import rl

SCENARIO = affray.Scenario.from_dict(
    {
        "name": "Three guards a side",
        "rules": {"max_rounds": 20},
        "map": {"width": 12, "height": 8},
        "teams": {"red": {"units": {"guard": 3}}, "blue": {"units": {"guard": 3}}},
    }
)


def train(steps):
    envs = make_vec_env(lambda: rl.gym_env(SCENARIO, ai={"blue": "brute"}, shaping=2), n_envs=32)
    model = MaskablePPO("MlpPolicy", envs, n_steps=128, batch_size=512, n_epochs=4, learning_rate=1e-3, seed=1)
    return model.learn(steps)


def main(steps):
    torch.set_num_threads(1)  # The network is too small to gain from more.
    start = time.perf_counter()
    model = train(steps)
    print(f"{SCENARIO.name}: {model.num_timesteps:,} steps in {time.perf_counter() - start:.0f} s")

    def trained(observations, masks, rng):
        return model.predict(observations, action_masks=masks, deterministic=True)[0]

    for opponent in ("random", "brute", "tactical"):
        score = affray.compare(SCENARIO, trained, opponent, 1000, seed=2).score
        print(f"against {opponent:<8} it scores {score.value:.1%} ({score.low:.1%} to {score.high:.1%})")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 400_000)
