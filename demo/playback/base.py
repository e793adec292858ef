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
from affray.demo.board.looks import Looks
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
    looks: Looks
    side: str | None = None
    """The team whose knowledge is shown; None for the whole truth."""
    lit: NDArray[np.bool_] | None = None
    """Under fog, the cells that its side sees."""
    changes = 0
    """It grows whenever the battle is found to have changed."""
    real_time = True
    """If not, its pace owes nothing to the machine's."""
    keeps_steps = False
    """Whether `undo` can go back through a battle that is only watched."""
    is_thinking = False
    """Whether it waits for the search AI."""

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
    def figure(self, creature: int) -> Figure | None:
        """None unless it is in sight."""

    @abstractmethod
    def figure_at(self, cell: Cell) -> Figure | None:
        """Of those in sight: whoever holds the cell, or else lies in it alive, or else the open door in it."""

    @abstractmethod
    def standing(self) -> list[int]:
        """How many of each team are in sight."""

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

    def skip_to(self, round: int) -> None:  # noqa: B027
        """For a recording."""

    def look_as(self, team: str | None) -> None:
        self.side = team
        self._note_change()

    def close(self) -> None:  # noqa: B027
        """Stop following the battle."""

    def _note_change(self) -> None:
        self.changes += 1
        battle = self.battle
        lit = battle.visible(self.side) if battle and self.side is not None and battle.scenario.rules.fog else None
        if lit is None or self.lit is None or not np.array_equal(lit, self.lit):
            self.lit = lit

    def _must_wait(self, battle: Battle) -> bool:
        self.is_thinking = self.real_time and battle.ponder()
        return self.is_thinking

    def _keep_step(self, battle: Battle) -> None:
        """A player's undo goes back to their own last action."""
        if self.keeps_steps and all(team.ai != "human" for team in battle.teams):
            battle.checkpoint()

    def style(self, team: str | None) -> int:
        return team_styles(self.teams)[team]
