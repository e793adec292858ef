"""A policy written by hand: strike the weakest enemy in range, or else close in.

affray compare ford examples/policy.py:bully brute
"""

import numpy as np

from affray import rl

ENCODING = rl.Encoding()  # The actions and features that every scenario begins with.
ATTACKS = [ENCODING.actions.index(f"attack enemy{k}") for k in range(6)]
ENEMY_HP = [ENCODING.features.index(f"enemy{k}.hp") for k in range(6)]
WORTH = {"stand": 9, "approach enemy0": 3, "dash": 2, "end_turn": 1}


def bully(observations, masks, rng):
    worth = np.zeros(masks.shape)
    worth[:, [ENCODING.actions.index(name) for name in WORTH]] = list(WORTH.values())
    worth[:, ATTACKS] = 5 - observations[:, ENEMY_HP]
    return (worth * masks).argmax(axis=1)


if __name__ == "__main__":
    import affray

    print(affray.compare(affray.load("ford"), bully, "random", 100, seed=1).score)
