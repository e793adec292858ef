"""The PettingZoo environments. Importing this needs the rl extra."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import AECEnv, ParallelEnv  # type: ignore[import-untyped]

from affray._battle.battle import Battle
from affray._policies.players import AI
from affray._spec.names import quote
from affray.fastcore.errors import AffrayError
from affray.rl._encoding import Encoding
from affray.rl._lanes import END_TURN, Lanes
from affray.rl._rendering import Renderer, render_metadata
from affray.spec import Scenario

Seen = dict[str, NDArray[Any]]
Infos = dict[str, dict[str, Any]]


class _Teams(EzPickle):
    """One battle at a time. An agent is a team, and acts for whichever of its creatures is up.

    So no agent comes or goes as creatures do, and all end together.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "name": f"affray_v{Encoding.VERSION}",
        "is_parallelizable": False,
        **render_metadata(),
    }

    def __init__(
        self, scenario: Scenario, ai: Mapping[str, AI] | None, shaping: float, render_mode: str | None
    ) -> None:
        EzPickle.__init__(self, scenario, ai, shaping, render_mode)
        self._lanes = Lanes(scenario, 1, ai, shaping)
        self.metadata = dict(self.metadata)
        self._renderer = Renderer(self._lanes, render_mode, self.metadata)
        self.render_mode = render_mode
        self.encoding = self._lanes.encoding
        self.possible_agents = list(self._lanes.played)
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
        self._actor: str | None = None  # None once the battle is over.

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._known(agent)]

    def battle(self) -> Battle:
        """A copy of the battle as it stands, with humans in the places of agents and policies. Raises AffrayError."""
        return self._lanes.battle(0)

    def render(self) -> NDArray[np.uint8] | None:
        """A picture, indexed [y, x, channel]; or None in the human mode. Raises AffrayError without the demo extra."""
        return self._renderer.render()

    def close(self) -> None:
        """Close its window, if it has one."""
        self._renderer.close()

    def _known(self, agent: str) -> str:
        if agent not in self.possible_agents:
            raise AffrayError(f"there is no agent {quote(agent)}; there are {', '.join(self.possible_agents)}")
        return agent

    def _demand_battle(self) -> None:
        if not self.agents:
            raise AffrayError("no battle is under way; call reset()")

    def _begin(self, seed: int | None) -> None:
        (self._observation,), (self._mask,) = self._lanes.reset(seed)
        self.agents = list(self.possible_agents)
        self._actor = self._lanes.team_names[self._lanes.teams[0]]
        self._renderer.show(new_battle=True)

    def _act(self, action: int) -> tuple[dict[str, float], dict[str, bool], dict[str, bool]]:
        """Each agent's reward, termination and truncation."""
        lanes = self._lanes
        (self._observation,), (self._mask,), (rewards,) = lanes.act(lanes.all, np.array([action], np.int64))
        terminated, truncated = bool(lanes.terminated[0]), bool(lanes.truncated[0])
        self._actor = None if terminated or truncated else lanes.team_names[lanes.teams[0]]
        self._renderer.show()
        return (
            {agent: float(rewards[lanes.team_names.index(agent)]) for agent in self.agents},
            dict.fromkeys(self.agents, terminated),
            dict.fromkeys(self.agents, truncated),
        )

    def _seen_by(self, agent: str) -> Seen:
        self._lanes.demand_reset()
        if self._known(agent) == self._actor:
            return {"observation": self._observation.copy(), "action_mask": self._mask.astype(np.int8)}
        observation = self._lanes.observation_of(0, self._lanes.team_names.index(agent))
        return {"observation": observation, "action_mask": np.zeros(len(self._mask), np.int8)}

    def _infos(self) -> Infos:
        creature = int(self._lanes.creatures[0])
        return {agent: {"creature": creature} if agent == self._actor else {} for agent in self.agents}


class PettingZooEnv(_Teams, AECEnv):  # type: ignore[misc]
    """The agents take turns, and each is often selected many times running."""

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start battle 0 of `seed`, or else the next battle. There are no options. Raises AffrayError."""
        self._begin(seed)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._skip_agent_selection = None
        self._select()

    def step(self, action: int | None) -> None:
        """Act for the selected agent. Raises AffrayError, with nothing changed, unless its mask allows the action."""
        self._demand_battle()
        if self._actor is None:
            if action is not None:
                raise AffrayError("the battle is over, so the only action is None")
            self._was_dead_step(action)
            return
        self.rewards, self.terminations, self.truncations = self._act(self._lanes.checked_action(action))
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._accumulate_rewards()
        self._select()

    def observe(self, agent: str) -> Seen:
        """An agent that is not to act sees by the eyes of one of its creatures, and its mask is all 0."""
        return self._seen_by(agent)

    def _select(self) -> None:
        self.agent_selection: str = self._lanes.team_names[self._lanes.teams[0]]
        self.infos = self._infos()


class ParallelPettingZooEnv(_Teams, ParallelEnv):  # type: ignore[misc]
    """One agent acts in each step. The others wait, with only `end_turn` in their masks."""

    metadata = _Teams.metadata | {"is_parallelizable": True}

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> tuple[dict[str, Seen], Infos]:
        """Start battle 0 of `seed`, or else the next battle. There are no options. Raises AffrayError."""
        self._begin(seed)
        return self._report(None)

    def step(
        self, actions: Mapping[str, int]
    ) -> tuple[dict[str, Seen], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Take the action of the agent that is to act. If its mask does not allow that, the creature's turn ends.

        Raises AffrayError, with nothing changed, for an unknown agent, or if the action is missing or is none at all.
        """
        self._demand_battle()
        actor = self._actor
        if not isinstance(actions, Mapping):
            raise AffrayError(f"the actions must map agents to numbers, not {quote(actions)}")
        for agent in actions:
            self._known(agent)
        if actor is None or actor not in actions:
            raise AffrayError(f"agent {quote(actor)} is to act, and has no action")
        action = self._lanes.checked_action(actions[actor])
        is_legal = self._mask[action]
        rewards, terminations, truncations = self._act(action if is_legal else END_TURN)
        observations, infos = self._report(None if is_legal else actor)
        if self._actor is None:
            self.agents = []
        return observations, rewards, terminations, truncations, infos

    def _report(self, offender: str | None) -> tuple[dict[str, Seen], Infos]:
        observations, infos = {agent: self._seen_by(agent) for agent in self.agents}, self._infos()
        for agent in self.agents:
            observations[agent]["action_mask"][END_TURN] = 1  # A softmax over no action would be NaN.
            infos[agent] = {"creature": -1, **infos[agent], "illegal_action": agent == offender}
        return observations, infos
