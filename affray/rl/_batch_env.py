"""The batched environment."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from affray._battle.battle import Battle
from affray._policies.players import AI, checked_actions
from affray._scenario import ScenarioLike
from affray.rl._encoding import Encoding
from affray.rl._lanes import Lanes


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """What an environment's `reset` or `step` found: new arrays, with a row for each of its lanes.

    The first five describe the decision to make now. The rest tell what the last actions led to.
    """

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    teams: NDArray[np.int32]  # Whose decision it is, as an index into the environment's `teams`.
    creatures: NDArray[np.int32]  # The id of the one that is to act.
    battles: NDArray[np.uint64]  # The number of the battle, as `simulate` counts them.
    rewards: NDArray[np.float32]  # For the team that took the action.
    team_rewards: NDArray[np.float32]  # By lane, then team.
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]  # By `max_rounds`.
    winners: NDArray[np.int32]  # A team; -1 for a draw, or while the battle goes on.
    final_observations: NDArray[np.float32]  # A row only for each battle that ended, in the order of their lanes.


class BatchEnv:
    """`size` battles side by side, which take one action each in a step. One that ends is replaced in the same step.

    You play every team that `ai` does not give to a stock AI or a policy. The reward is 1 for a win and -1 for a loss,
    plus `shaping` times each change in the team's margin of health. Without a seed, one is drawn. Raises AffrayError.
    """

    def __init__(
        self,
        scenario: ScenarioLike,
        size: int,
        *,
        ai: Mapping[str, AI] | None = None,
        shaping: float = 0.0,
        seed: int | None = None,
    ) -> None:
        self._lanes = Lanes(scenario, size, ai, shaping, seed)

    def __repr__(self) -> str:
        return f"<BatchEnv {self._lanes.scenario.name!r}: {self.size:,} battles, seed {self.seed}>"

    @property
    def size(self) -> int:
        """The number of lanes."""
        return len(self._lanes.all)

    @property
    def seed(self) -> int:
        """The seed of its battles, given or drawn."""
        return self._lanes.seed

    @property
    def teams(self) -> tuple[str, ...]:
        """All the scenario's teams, in order."""
        return self._lanes.team_names

    @property
    def encoding(self) -> Encoding:
        """The names of its actions and features."""
        return self._lanes.encoding

    def reset(self, seed: int | None = None) -> Step:
        """Start a battle in every lane: the first ones of `seed`, or else the next ones. Raises AffrayError."""
        lanes = self._lanes
        with lanes.lock:
            observations, masks = lanes.reset(seed)
            return Step(
                observations=observations,
                masks=masks,
                teams=lanes.teams.copy(),
                creatures=lanes.creatures.copy(),
                battles=lanes.battles.copy(),
                rewards=np.zeros(self.size, np.float32),
                team_rewards=np.zeros((self.size, len(self.teams)), np.float32),
                terminated=np.zeros(self.size, np.bool_),
                truncated=np.zeros(self.size, np.bool_),
                winners=np.full(self.size, -1, np.int32),
                final_observations=observations[:0],
            )

    def step(self, actions: ArrayLike) -> Step:
        """Take an action in each lane, and run it on to your next decision.

        Raises AffrayError, with nothing changed, unless each is a whole number that its mask allows.
        """
        lanes = self._lanes
        with lanes.lock:
            actors = lanes.teams.copy()
            observations, masks, rewards = lanes.act(lanes.all, checked_actions(actions, self.size, "the actions"))
            terminated, truncated, winners = lanes.terminated, lanes.truncated, lanes.winners.copy()
            ended = lanes.all[terminated | truncated]
            final = observations[ended]
            if len(ended):
                observations[ended], masks[ended] = lanes.begin(ended)
            return Step(
                observations=observations,
                masks=masks,
                teams=lanes.teams.copy(),
                creatures=lanes.creatures.copy(),
                battles=lanes.battles.copy(),
                rewards=rewards[lanes.all, actors],
                team_rewards=rewards,
                terminated=terminated,
                truncated=truncated,
                winners=winners,
                final_observations=final,
            )

    def battle(self, lane: int = 0) -> Battle:
        """A copy of a lane's battle as it stands, with humans in your place and in policies'. Raises AffrayError."""
        return self._lanes.battle(lane)
