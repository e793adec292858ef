"""An environment's `render_mode`. The demo draws, and is imported when the first frame is wanted."""

import warnings
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from affray._battle.battle import Battle
from affray._extras import require
from affray._spec.names import quote
from affray.fastcore.errors import AffrayError
from affray.rl._lanes import Lanes
from affray.rl._suggestion import suggest

if TYPE_CHECKING:
    from affray.demo.screens.spectator import Spectator


def render_metadata() -> dict[str, Any]:
    return {"render_modes": ["human", "rgb_array"], "render_fps": 4}


class Renderer:
    """Pictures of any lane, or a window on lane 0. Raises AffrayError for an unknown mode.

    A lane keeps no events. So the window has a copy of its battle, which takes the same actions on the same dice.
    """

    def __init__(self, lanes: Lanes, mode: str | None, metadata: dict[str, Any]) -> None:
        if mode not in (None, *render_metadata()["render_modes"]):
            raise AffrayError(f'render_mode must be None, "human" or "rgb_array", not {quote(mode)}')
        self._lanes, self._mode, self._metadata = lanes, mode, metadata
        self._spectator: Spectator | None = None
        self._copy: Battle | None = None
        self._shows = mode == "human"

    def render(self, lane: int = 0) -> NDArray[np.uint8] | None:
        if self._mode is None:
            warnings.warn("render() draws nothing unless the environment is made with a render_mode", stacklevel=3)
        if self._mode != "rgb_array":
            self.show()
            return None
        require("pygame", "demo", "rendering")
        from affray.demo import render

        return render(self._lanes.battle(lane))

    def show(self, *, new_battle: bool = False) -> None:
        """In the human mode, bring the window up to date. Once the user has closed it, it stays closed."""
        if not self._shows:
            return
        self._lanes.demand_reset()
        spectator = self._spectator = self._spectator or self._open()
        if spectator:
            if new_battle or self._copy is None:
                self._copy = self._lanes.battle(0)
                spectator.watch(self._copy)
            else:
                for number in self._lanes.history or ():
                    _take(self._copy, number)
            self._lanes.history = []
            spectator.catch_up(self._metadata["render_fps"])
        if not (spectator and spectator.is_open):
            self._shows = False
            self.close()

    def close(self) -> None:
        if self._spectator:
            self._spectator.close()
        self._spectator = self._copy = self._lanes.history = None

    def _open(self) -> "Spectator | None":
        require("pygame", "demo", "rendering")
        from affray.demo.screens.spectator import Spectator

        try:
            return Spectator()
        except AffrayError:
            warnings.warn('there is no display for a window; render_mode="rgb_array" needs none', stacklevel=4)
            return None


def _take(battle: Battle, number: int) -> None:
    if not battle.is_over:
        creature = battle.acting[0]
        battle.act(creature, suggest(battle, creature, lambda *_: [number]))
        battle.advance()
