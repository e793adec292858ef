"""Policies and reinforcement learning: battles as arrays of observations, masks and numbered actions."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from affray._extras import require
from affray._policies.players import Policy
from affray._scenario import ScenarioLike, as_scenario
from affray.rl._batch_env import BatchEnv, Step
from affray.rl._encoding import Encoding
from affray.rl._suggestion import suggest

if TYPE_CHECKING:
    from affray.rl._pettingzoo_env import PettingZooEnv

__all__ = ["BatchEnv", "Encoding", "Policy", "Step", "env", "suggest"]


def env(
    scenario: ScenarioLike,
    *,
    ai: Mapping[str, str] | None = None,
    shaping: float = 0.0,
    render_mode: str | None = None,
) -> "PettingZooEnv":
    """A PettingZoo AEC environment, with an agent for each team that `ai` does not give to a stock AI.

    `ai` and `shaping` are as in BatchEnv, and `render_mode` is None or "rgb_array". Raises AffrayError, also if the
    rl extra is not installed.
    """
    require("pettingzoo", "rl", "a PettingZoo environment")
    from affray.rl._pettingzoo_env import PettingZooEnv

    return PettingZooEnv(as_scenario(scenario), ai, shaping, render_mode)


def __dir__() -> list[str]:
    return __all__
