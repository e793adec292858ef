"""What the screen asks of a battle, be it a skirmish, an army or a replay."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from affray import Battle, Question, Turn
from affray.demo.art.theme import Colour, team_styles
from affray.demo.board.board import Board
from affray.demo.board.grid import Cell, Grid
from affray.demo.playback.log import Log
from affray.events import BattleEnded, Figure


class InitiativeSlot(NamedTuple):
    """A place in the initiative order."""

    leader: Figure
    members: int
    active: bool


class Playback(ABC):
    """A battle as the screen knows it, which may lag behind the engine."""

    title: str
    teams: tuple[str, ...]
    grid: Grid
    log: Log
    battle: Battle | None = None
    """None in a replay."""

    @property
    @abstractmethod
    def terrain(self) -> NDArray[np.uint8]: ...

    @property
    @abstractmethod
    def hazards(self) -> Mapping[Cell, tuple[str, ...]]: ...

    @property
    @abstractmethod
    def round(self) -> int: ...

    @property
    @abstractmethod
    def ending(self) -> BattleEnded | None: ...

    @property
    @abstractmethod
    def can_undo(self) -> bool: ...

    @property
    def busy(self) -> bool:
        """Whether there is more to see before the battle may go on."""
        return False

    @property
    def actor(self) -> int | None:
        """Who acted last."""
        return None

    @property
    def decision(self) -> Turn | Question | None:
        return self.battle.decision if self.battle and not self.busy else None

    @abstractmethod
    def figure(self, creature: int) -> Figure: ...

    @abstractmethod
    def creature_at(self, cell: Cell) -> int | None: ...

    @abstractmethod
    def standing(self) -> list[int]:
        """How many of each team."""

    @abstractmethod
    def initiative(self) -> Sequence[InitiativeSlot]: ...

    @abstractmethod
    def update(self, seconds: float, paused: bool) -> None: ...

    @abstractmethod
    def step(self) -> None:
        """Go on by the least that can be seen."""

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def catch_up(self) -> None:
        """Take in whatever has been done to the battle."""

    @abstractmethod
    def draw(self, board: Board, rings: Mapping[int, Colour]) -> None: ...

    def style(self, team: str | None) -> int:
        return team_styles(self.teams)[team]
