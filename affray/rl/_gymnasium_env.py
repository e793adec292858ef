"""The Gymnasium environments, in which one team learns. Importing this needs the rl extra."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import Env, spaces
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from affray._battle.battle import Battle
from affray._policies.players import AI, checked_actions, checked_players
from affray._scenario import ScenarioLike, as_scenario
from affray._spec.names import quote
from affray.fastcore.errors import AffrayError
from affray.rl._lanes import END_TURN, Indices, Lanes, Masks, Observations
from affray.rl._rendering import Renderer, render_metadata

Info = dict[str, Any]
Flags = NDArray[np.bool_]


class GymEnv(Env[Observations, np.int64], EzPickle):
    """One battle at a time. A step is one action of whichever of the team's creatures is up."""

    metadata = render_metadata()

    def __init__(
        self,
        scenario: ScenarioLike,
        team: str | None = None,
        ai: Mapping[str, AI] | None = None,
        shaping: float = 0.0,
        render_mode: str | None = None,
    ) -> None:
        EzPickle.__init__(self, scenario, team, ai, shaping, render_mode)
        self._lanes = lanes = _lanes_for_one(scenario, 1, team, ai, shaping)
        self.metadata = dict(self.metadata)
        self._renderer = Renderer(lanes, render_mode, self.metadata)
        self.render_mode, self.encoding, self.team = render_mode, lanes.encoding, lanes.played[0]
        self.observation_space, self.action_space = _spaces(lanes)
        self._is_over = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observations, Info]:
        """Start battle 0 of `seed`, or else the next battle. There are no options. Raises AffrayError."""
        (observation,), (self._mask,) = self._lanes.reset(seed)
        super().reset(seed=None if seed is None else self._lanes.seed)
        self._is_over = False
        self._renderer.show(new_battle=True)
        return observation, self._info(illegal=False)

    def step(self, action: int | np.integer[Any]) -> tuple[Observations, float, bool, bool, Info]:
        """An action that the mask does not allow ends the creature's turn.

        Raises AffrayError, with nothing changed, for what is no action at all, or if no battle is under way.
        """
        lanes = self._lanes
        lanes.demand_reset()
        if self._is_over:
            raise AffrayError("the battle is over; call reset()")
        number = lanes.checked_action(action)
        illegal = not self._mask[number]
        chosen = np.array([END_TURN if illegal else number], np.int64)
        (observation,), (self._mask,), (rewards,) = lanes.act(lanes.all, chosen)
        terminated, truncated = bool(lanes.terminated[0]), bool(lanes.truncated[0])
        self._is_over = terminated or truncated
        self._renderer.show()
        reward, info = float(rewards[lanes.teams[0]]), self._info(illegal)
        if self._is_over:
            info["is_success"] = bool(lanes.has_won(self.team)[0])
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> Masks:
        """True for each legal action, as sb3-contrib asks for it. Raises AffrayError before the first reset."""
        self._lanes.demand_reset()
        return np.array(self._mask)

    def battle(self) -> Battle:
        """A copy of the battle as it stands, with humans in your place and in policies'. Raises AffrayError."""
        return self._lanes.battle(0)

    def render(self) -> Any:
        """A picture, indexed [y, x, channel]; or None in the human mode. Raises AffrayError without the demo extra."""
        return self._renderer.render()

    def close(self) -> None:
        """Close its window, if it has one."""
        self._renderer.close()

    def _info(self, illegal: bool) -> Info:
        return {
            "action_mask": self._mask.astype(np.int8),
            "creature": int(self._lanes.creatures[0]),
            "battle": int(self._lanes.battles[0]),
            "illegal_action": illegal,
        }


class GymVectorEnv(VectorEnv[Observations, Any, NDArray[Any]], EzPickle):
    """Many battles side by side, which take their steps in one compiled call."""

    metadata = render_metadata() | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        scenario: ScenarioLike,
        num_envs: int,
        team: str | None = None,
        ai: Mapping[str, AI] | None = None,
        shaping: float = 0.0,
        render_mode: str | None = None,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.closed = True  # Some versions of Gymnasium close it as it is collected, even if this raises.
        EzPickle.__init__(self, scenario, num_envs, team, ai, shaping, render_mode, autoreset_mode)
        self._autoreset = _checked_autoreset(autoreset_mode)
        self._lanes = lanes = _lanes_for_one(scenario, num_envs, team, ai, shaping)
        self.metadata = self.metadata | {"autoreset_mode": self._autoreset}
        self._renderer = Renderer(lanes, render_mode, self.metadata)
        self.render_mode, self.encoding, self.team = render_mode, lanes.encoding, lanes.played[0]
        self.num_envs = len(lanes.all)
        self.single_observation_space, self.single_action_space = _spaces(lanes)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.closed = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observations, Info]:
        """Start the first battles of `seed`, or else the next ones. Raises AffrayError.

        With `options={"reset_mask": flags}` and no seed, it starts them only in those lanes.
        """
        lanes, wanted = self._lanes, (options or {}).get("reset_mask")
        with lanes.lock:
            if wanted is None:
                wanted, self._is_over = np.ones(self.num_envs, np.bool_), np.zeros(self.num_envs, np.bool_)
                self._observations, self._masks = lanes.reset(seed)
                super().reset(seed=None if seed is None else lanes.seed)
                self._renderer.show(new_battle=True)
            elif seed is not None:
                raise AffrayError("one seed serves every lane, so it cannot be given with a reset_mask")
            elif (wanted := np.asarray(wanted)).dtype != np.bool_ or wanted.shape != (self.num_envs,):
                raise AffrayError(f"a reset_mask must be {self.num_envs:,} bools, one for each lane")
            else:
                self._begin(lanes.all[wanted])
            return self._observations.copy(), self._info(wanted, np.zeros(self.num_envs, np.bool_))

    def step(self, actions: ArrayLike) -> tuple[Observations, NDArray[np.float32], Flags, Flags, Info]:
        """An action that its mask does not allow ends the creature's turn.

        Raises AffrayError, with nothing changed, unless there is an action's number for each lane.
        """
        lanes = self._lanes
        with lanes.lock:
            lanes.demand_reset()
            chosen, acting = self._checked(actions), ~self._is_over
            if self._autoreset == AutoresetMode.DISABLED and not acting.all():
                raise AffrayError(f"the battle in lane {acting.argmin()} is over; call reset()")
            illegal = acting & ~self._masks[lanes.all, chosen]
            chosen[illegal] = END_TURN
            rewards = np.zeros(self.num_envs, np.float32)
            self._observations[acting], self._masks[acting], gained = lanes.act(lanes.all[acting], chosen[acting])
            rewards[acting] = gained[:, lanes.team_names.index(self.team)]
            terminated, truncated = lanes.terminated & acting, lanes.truncated & acting
            self._is_over, ended = terminated | truncated, terminated | truncated
            if acting[0]:
                self._renderer.show()
            self._begin(lanes.all[~acting])
            result = _present({"is_success": lanes.has_won(self.team) & ended}, ended) if ended.any() else {}
            if result and self._autoreset == AutoresetMode.SAME_STEP:
                final = np.full(self.num_envs, None, object)
                for lane in lanes.all[ended]:
                    final[lane] = self._observations[lane].copy()
                result = _present({"final_obs": final, "final_info": self._info(ended, illegal) | result}, ended)
                self._begin(lanes.all[ended])
                illegal[ended] = False
            info = self._info(np.ones(self.num_envs, np.bool_), illegal) | result
            return self._observations.copy(), rewards, terminated, truncated, info

    def action_masks(self) -> Masks:
        """By lane, true for each legal action. Raises AffrayError before the first reset."""
        with self._lanes.lock:
            self._lanes.demand_reset()
            return self._masks.copy()

    def battle(self, lane: int = 0) -> Battle:
        """A copy of a lane's battle as it stands, with humans in your place and in policies'. Raises AffrayError."""
        return self._lanes.battle(lane)

    def render(self) -> tuple[Any, ...] | None:
        """A picture of each lane; or None in the human mode, whose window shows lane 0. Raises AffrayError."""
        if self.render_mode == "rgb_array":
            return tuple(self._renderer.render(lane) for lane in range(self.num_envs))
        self._renderer.render()
        return None

    def close_extras(self, **kwargs: Any) -> None:
        self._renderer.close()

    def _checked(self, actions: ArrayLike) -> Indices:
        chosen = checked_actions(actions, self.num_envs, "the actions")
        for extreme in (chosen.min(), chosen.max()):
            self._lanes.checked_action(extreme)
        return chosen

    def _begin(self, lanes: Indices) -> None:
        if len(lanes):
            self._observations[lanes], self._masks[lanes] = self._lanes.begin(lanes)
            self._is_over[lanes] = False
            if lanes[0] == 0:
                self._renderer.show(new_battle=True)

    def _info(self, where: Flags, illegal: Flags) -> Info:
        values = {
            "action_mask": self._masks.astype(np.int8),
            "creature": self._lanes.creatures.astype(np.int64),
            "battle": self._lanes.battles.astype(np.int64),
            "illegal_action": illegal.copy(),
        }
        return _present(values, where)


def _lanes_for_one(
    scenario: ScenarioLike, size: int, team: str | None, ai: Mapping[str, AI] | None, shaping: float
) -> Lanes:
    """Every team but the learner's has the AI that `ai` gives it, or else the scenario's."""
    scenario = as_scenario(scenario)
    players = checked_players(scenario, ai)
    free = {name: each.ai for name, each in scenario.teams.items() if name not in players}
    if team is None:
        team = min(free, key=lambda name: free[name] != "human", default=None)
    else:
        (team,) = checked_players(scenario, {team if isinstance(team, str) else quote(team): "tactical"})
        if team in players:
            raise AffrayError(f"team {quote(team)} is the one that learns, so ai cannot name it")
    others = {name: "tactical" if own == "human" else own for name, own in free.items() if name != team}
    return Lanes(scenario, size, {**players, **others}, shaping, size_name="num_envs")


def _spaces(lanes: Lanes) -> tuple[spaces.Space[Observations], spaces.Space[np.int64]]:
    encoding = lanes.encoding
    return spaces.Box(-1, 1, (len(encoding.features),), np.float32), spaces.Discrete(len(encoding.actions))


def _present(values: Info, where: Flags) -> Info:
    """Beside each key of a vector's info, `_key` says which lanes have it."""
    return values | {f"_{key}": where.copy() for key in values}


def _checked_autoreset(mode: str | AutoresetMode) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        modes = ", ".join(quote(each.value) for each in AutoresetMode)
        raise AffrayError(f"autoreset_mode must be an AutoresetMode or one of {modes}, not {quote(mode)}") from None
