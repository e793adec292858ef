"""Policies and reinforcement learning: battles as arrays of observations, masks and numbered actions.

If Gymnasium is installed, importing this registers "affray/Battle-v1" with it.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from affray._extras import require
from affray._policies.players import AI as _AI
from affray._policies.players import Policy
from affray._scenario import ScenarioLike, as_scenario
from affray.rl._batch_env import BatchEnv, Step
from affray.rl._encoding import Encoding
from affray.rl._suggestion import suggest

if TYPE_CHECKING:
    from gymnasium.vector import AutoresetMode

    from affray.rl._gymnasium_env import GymEnv, GymVectorEnv
    from affray.rl._pettingzoo_env import ParallelPettingZooEnv, PettingZooEnv

__all__ = ["BatchEnv", "Encoding", "Policy", "Step", "env", "gym_env", "parallel_env", "suggest", "vector_env"]

_GYMNASIUM_ID = f"affray/Battle-v{Encoding.VERSION}"


def env(
    scenario: ScenarioLike,
    *,
    ai: Mapping[str, _AI] | None = None,
    shaping: float = 0.0,
    render_mode: str | None = None,
) -> "PettingZooEnv":
    """A PettingZoo AEC environment, with an agent for each team that `ai` does not give to a stock AI or a policy.

    `ai` and `shaping` are as in BatchEnv, and `render_mode` is None, "human" or "rgb_array". Raises AffrayError, also
    if the rl extra is not installed.
    """
    require("pettingzoo", "rl", "a PettingZoo environment")
    from affray.rl._pettingzoo_env import PettingZooEnv

    return PettingZooEnv(as_scenario(scenario), ai, shaping, render_mode)


def parallel_env(
    scenario: ScenarioLike,
    *,
    ai: Mapping[str, _AI] | None = None,
    shaping: float = 0.0,
    render_mode: str | None = None,
) -> "ParallelPettingZooEnv":
    """A PettingZoo parallel environment, with the agents and the arguments of `env`. Raises AffrayError."""
    require("pettingzoo", "rl", "a PettingZoo environment")
    from affray.rl._pettingzoo_env import ParallelPettingZooEnv

    return ParallelPettingZooEnv(as_scenario(scenario), ai, shaping, render_mode)


def gym_env(
    scenario: ScenarioLike,
    *,
    team: str | None = None,
    ai: Mapping[str, _AI] | None = None,
    shaping: float = 0.0,
    render_mode: str | None = None,
) -> "GymEnv":
    """A Gymnasium environment in which one team learns, as `gymnasium.make("affray/Battle-v1")` has it unwrapped.

    Without `team`, that is the first that `ai` does not name, with the scenario's humans first. Other teams keep the
    scenario's AIs unless `ai` names them. The other arguments are those of `env`. Raises AffrayError.
    """
    gymnasium = require("gymnasium", "rl", "a Gymnasium environment")
    from affray.rl._gymnasium_env import GymEnv

    made = GymEnv(scenario, team, ai, shaping, render_mode)
    arguments = {"scenario": scenario, "team": team, "ai": ai, "shaping": shaping, "render_mode": render_mode}
    made.spec = replace(gymnasium.spec(_GYMNASIUM_ID), kwargs=arguments, order_enforce=False, disable_env_checker=True)
    return made


def vector_env(
    scenario: ScenarioLike,
    num_envs: int,
    *,
    team: str | None = None,
    ai: Mapping[str, _AI] | None = None,
    shaping: float = 0.0,
    render_mode: str | None = None,
    autoreset_mode: "str | AutoresetMode" = "NextStep",
) -> "GymVectorEnv":
    """A Gymnasium vector environment: `num_envs` of `gym_env`, which step in one compiled call. Raises AffrayError."""
    require("gymnasium", "rl", "a Gymnasium environment")
    from affray.rl._gymnasium_env import GymVectorEnv

    return GymVectorEnv(scenario, num_envs, team, ai, shaping, render_mode, autoreset_mode)


def _register() -> None:
    """Gymnasium has no plugins: it learns of an environment only when the package that has it is imported."""
    import gymnasium

    if _GYMNASIUM_ID not in gymnasium.registry:
        gymnasium.register(
            _GYMNASIUM_ID,
            entry_point="affray.rl._gymnasium_env:GymEnv",
            vector_entry_point="affray.rl:vector_env",
            kwargs={"scenario": "duel"},
        )


def __dir__() -> list[str]:
    return __all__


with suppress(ImportError):
    _register()
