"""The PettingZoo environment. Importing this needs the rl extra."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import logger, spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from affray._battle.battle import Battle
from affray._extras import require
from affray._spec.names import quote
from affray.fastcore.core import Ending
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number
from affray.rl._batch_env import BatchEnv
from affray.rl._encoding import Encoding
from affray.spec import Scenario


class PettingZooEnv(AECEnv, EzPickle):  # type: ignore[misc]
    """One battle at a time. An agent is a team, and acts for whichever of its creatures is up."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": f"affray_v{Encoding.VERSION}",
        "render_modes": ["rgb_array"],
        "render_fps": 4,
        "is_parallelizable": False,
    }

    def __init__(
        self, scenario: Scenario, ai: Mapping[str, str] | None, shaping: float, render_mode: str | None
    ) -> None:
        AECEnv.__init__(self)
        EzPickle.__init__(self, scenario, ai, shaping, render_mode)
        if render_mode not in (None, "rgb_array"):
            raise AffrayError(f'render_mode must be None or "rgb_array", not {quote(render_mode)}')
        self._batch = BatchEnv(scenario, 1, ai=ai, shaping=shaping)
        self.render_mode = render_mode
        self.encoding = self._batch.encoding
        self.possible_agents = list(self._batch._played)
        self.agents: list[str] = []
        actions, features = len(self.encoding.actions), len(self.encoding.features)
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start battle 0 of `seed`, or else the next battle. There are no options. Raises AffrayError."""
        first = self._batch.reset(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._skip_agent_selection = None
        self._select(first.observations[0], first.masks[0])

    def step(self, action: int | None) -> None:
        """Act for the selected agent. Raises AffrayError, with nothing changed, unless its mask allows the action."""
        if not self.agents:
            raise AffrayError("no battle is under way; call reset()")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            if action is not None:
                raise AffrayError("the battle is over, so the only action is None")
            self._was_dead_step(action)
            return
        observations, masks, rewards = self._batch._act(
            [whole_number("the action", action, 0, len(self.encoding.actions) - 1)]
        )
        self._cumulative_rewards[self.agent_selection] = 0.0
        self.rewards = {agent: float(rewards[0, self._batch.teams.index(agent)]) for agent in self.agents}
        self._accumulate_rewards()
        if ending := int(self._batch._lockstep.endings[0]):
            ended = self.truncations if ending == Ending.ROUND_LIMIT else self.terminations
            ended.update(dict.fromkeys(self.agents, True))
        self._select(observations[0], masks[0])

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """An agent that is not to act sees by the eyes of one of its creatures, and its mask is all 0."""
        self._batch._demand_reset()
        if self._known(agent) == self._actor:
            return {"observation": self._observation.copy(), "action_mask": self._mask.astype(np.int8)}
        with self._batch._lock:
            observation = self._batch._lockstep.observation_of(0, self._batch.teams.index(agent))
        return {"observation": observation, "action_mask": np.zeros(len(self._mask), np.int8)}

    def battle(self) -> Battle:
        """A copy of the battle as it stands, in which the agents' teams are humans'. Raises AffrayError."""
        return self._batch.battle()

    def render(self) -> NDArray[np.uint8] | None:
        """A picture, indexed [y, x, channel]. Raises AffrayError if the demo extra is not installed."""
        if self.render_mode is None:
            logger.warn('render() draws nothing unless the environment is made with render_mode="rgb_array"')
            return None
        require("pygame", "demo", "rendering")
        from affray.demo import render

        return render(self.battle())

    def close(self) -> None:
        """It holds no window or file, so this does nothing."""

    def _known(self, agent: str) -> str:
        if agent not in self.possible_agents:
            raise AffrayError(f"there is no agent {quote(agent)}; there are {', '.join(self.possible_agents)}")
        return agent

    def _select(self, observation: NDArray[np.float32], mask: NDArray[np.bool_]) -> None:
        lockstep = self._batch._lockstep
        self.agent_selection = self._batch.teams[lockstep.teams[0]]
        is_over = self.terminations[self.agent_selection] or self.truncations[self.agent_selection]
        self._actor = None if is_over else self.agent_selection
        self._observation, self._mask = observation, mask
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        if self._actor:
            self.infos[self._actor]["creature"] = int(lockstep.creatures[0])
