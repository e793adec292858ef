"""The batched environment."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from affray._battle.battle import Battle
from affray._compile import compile_scenario
from affray._policies.numbering import battles_within, numbering_of
from affray._policies.players import checked_actions, checked_players, minds_of
from affray._scenario import ScenarioLike, as_scenario
from affray._scenario.checks import demand_round_limit
from affray._seeds import resolve_seed
from affray._spec.names import quote
from affray.fastcore.core import Ai, Ending
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number
from affray.rl._encoding import Encoding
from affray.systems.engine import Lockstep

MOST_BYTES = 1 << 33
MOST_SHAPING = 1e6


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

    You play every team that `ai` does not give to a stock AI. The reward is 1 for a win and -1 for a loss, plus
    `shaping` times each change in the team's margin of health. Without a seed, one is drawn. Raises AffrayError.
    """

    def __init__(
        self,
        scenario: ScenarioLike,
        size: int,
        *,
        ai: Mapping[str, str] | None = None,
        shaping: float = 0.0,
        seed: int | None = None,
    ) -> None:
        scenario = as_scenario(scenario)
        demand_round_limit(scenario, "an environment")
        compiled = compile_scenario(scenario)
        self._numbering = numbering_of(compiled)
        self._scenario, self._seed = scenario, resolve_seed(seed)
        self._encoding = Encoding(scenario)
        self._teams = tuple(team.name for team in compiled.teams)
        players = checked_players(scenario, ai)
        if any(map(callable, players.values())):
            raise AffrayError("an environment's ai takes stock AIs; call a policy yourself, on its team's rows")
        if len(players) == len(self._teams):
            raise AffrayError("ai names every team, which leaves none for you to play")
        size = whole_number("size", size, 1, battles_within(MOST_BYTES, compiled))
        stock = zip(self._teams, minds_of(compiled, players), strict=True)
        ais = [ai if team in players else int(Ai.POLICY) for team, ai in stock]
        self._played = tuple(team for team in self._teams if team not in players)
        self._lockstep = Lockstep(
            compiled.rulebook, compiled.terrain, self._numbering.action_space, ais, size, _checked_shaping(shaping)
        )
        self._lanes = np.arange(size, dtype=np.int64)
        self._battles = np.zeros(size, np.uint64)
        self._next_battle = 0
        self._is_ready = False
        self._lock = threading.RLock()  # The kernels run without the GIL.

    def __repr__(self) -> str:
        return f"<BatchEnv {self._scenario.name!r}: {self.size:,} battles, seed {self.seed}>"

    @property
    def size(self) -> int:
        """The number of lanes."""
        return len(self._lanes)

    @property
    def seed(self) -> int:
        """The seed of its battles, given or drawn."""
        return self._seed

    @property
    def teams(self) -> tuple[str, ...]:
        """All the scenario's teams, in order."""
        return self._teams

    @property
    def encoding(self) -> Encoding:
        """The names of its actions and features."""
        return self._encoding

    def reset(self, seed: int | None = None) -> Step:
        """Start a battle in every lane: the first ones of `seed`, or else the next ones. Raises AffrayError."""
        with self._lock:
            if seed is not None:
                self._seed, self._next_battle = resolve_seed(seed), 0
            self._is_ready = False
            observations, masks = self._begin(self._lanes)
            self._is_ready = True
            rewards = np.zeros((self.size, len(self._teams)), np.float32)
            endings, winners = np.zeros(self.size, np.int32), np.full(self.size, -1, np.int32)
            return self._report(observations, masks, self._lockstep.teams, rewards, endings, winners, observations[:0])

    def step(self, actions: ArrayLike) -> Step:
        """Take an action in each lane, and run it on to your next decision.

        Raises AffrayError, with nothing changed, unless each is a whole number that its mask allows.
        """
        with self._lock:
            lockstep, actors = self._lockstep, self._lockstep.teams.copy()
            observations, masks, rewards = self._act(actions)
            endings, winners = lockstep.endings.copy(), lockstep.winners.copy()
            ended = np.flatnonzero(endings).astype(np.int64, copy=False)
            final = observations[ended]
            if len(ended):
                self._is_ready = False
                observations[ended], masks[ended] = self._begin(ended)
                self._is_ready = True
            return self._report(observations, masks, actors, rewards, endings, winners, final)

    def battle(self, lane: int = 0) -> Battle:
        """A copy of a lane's battle as it stands, in which your teams are humans'. Raises AffrayError."""
        with self._lock:
            lane = whole_number("lane", lane, 0, self.size - 1)
            self._demand_reset()
            battle = Battle(self._scenario, self._seed, battle=int(self._battles[lane]))
            self._lockstep.copy_to(lane, battle._engine)
            return battle

    def _demand_reset(self) -> None:
        if not self._is_ready:
            raise AffrayError("call reset() first, and again after a step that was interrupted")

    def _begin(self, lanes: NDArray[np.int64]) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        numbers = np.arange(self._next_battle, self._next_battle + len(lanes), dtype=np.uint64)
        self._battles[lanes] = numbers
        self._next_battle += len(lanes)
        observations, masks = self._numbering.blank_rows(len(lanes))
        self._lockstep.begin(lanes, self._seed, numbers)
        self._lockstep.step(lanes, None, observations, masks.view(np.uint8))
        return observations, masks

    def _act(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.float32]]:
        """A step that replaces no battle."""
        self._demand_reset()
        chosen = checked_actions(actions, self.size, "the actions")
        observations, masks = self._numbering.blank_rows(self.size)
        rewards = np.empty((self.size, len(self._teams)), np.float32)
        self._is_ready = False
        illegal = self._lockstep.step(self._lanes, chosen, observations, masks.view(np.uint8), rewards)
        self._is_ready = True
        if illegal is not None:
            lane = f" in lane {illegal}" if self.size > 1 else ""
            raise AffrayError(f"the mask does not allow action {self._numbering.name(int(chosen[illegal]))}{lane}")
        return observations, masks, rewards

    def _report(
        self,
        observations: NDArray[np.float32],
        masks: NDArray[np.bool_],
        actors: NDArray[np.int32],
        rewards: NDArray[np.float32],
        endings: NDArray[np.int32],
        winners: NDArray[np.int32],
        final: NDArray[np.float32],
    ) -> Step:
        truncated = endings == int(Ending.ROUND_LIMIT)
        return Step(
            observations=observations,
            masks=masks,
            teams=self._lockstep.teams.copy(),
            creatures=self._lockstep.creatures.copy(),
            battles=self._battles.copy(),
            rewards=rewards[self._lanes, actors],
            team_rewards=rewards,
            terminated=(endings != int(Ending.ONGOING)) & ~truncated,
            truncated=truncated,
            winners=winners,
            final_observations=final,
        )


def _checked_shaping(shaping: object) -> float:
    if isinstance(shaping, int | float | np.integer | np.floating) and -MOST_SHAPING <= shaping <= MOST_SHAPING:
        return float(shaping)
    raise AffrayError(f"shaping must be a number within {MOST_SHAPING:,.0f} of 0, not {quote(shaping)}")
