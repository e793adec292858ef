"""Battles that are shown blow by blow: live, or from a recording."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from affray import Action, Battle, Replay
from affray.demo.art.theme import Colour
from affray.demo.board.board import Board
from affray.demo.board.grid import Cell
from affray.demo.playback.animator import Animator
from affray.demo.playback.base import InitiativeSlot, Playback
from affray.events import Acted, BattleEnded, Event, Figure, Rewound, Scene

_SLICE = 0.04  # Seconds. At a high speed, one frame spans several events.


class AnimatedPlayback(Playback):
    def __init__(self, scene: Scene) -> None:
        self.animator = Animator(scene)
        self.title, self.teams, self.grid, self.log = scene.name, scene.teams, self.animator.grid, self.animator.log

    @property
    def terrain(self) -> NDArray[np.uint8]:
        return self.animator.terrain

    @property
    def hazards(self) -> Mapping[Cell, tuple[str, ...]]:
        return self.animator.scene.hazards

    @property
    def round(self) -> int:
        return self.animator.scene.round

    @property
    def ending(self) -> BattleEnded | None:
        return self.animator.scene.ending

    @property
    def busy(self) -> bool:
        return self.animator.busy

    @property
    def actor(self) -> int | None:
        return self.animator.actor

    def figure(self, creature: int) -> Figure:
        return self.animator.scene.figures[creature]

    def creature_at(self, cell: Cell) -> int | None:
        there = [figure for figure in self._active() if cell in figure.cells]
        return min(there, key=lambda figure: figure.is_open).id if there else None

    def standing(self) -> list[int]:
        counts = Counter(figure.team for figure in self._active())
        return [counts[team] for team in self.teams]

    def initiative(self) -> Sequence[InitiativeSlot]:
        fighters = sorted((figure for figure in self._active() if figure.team is not None), key=self._rank)
        groups = [list(group) for _, group in groupby(fighters, self._rank)]
        return [InitiativeSlot(group[0], len(group), any(figure.acting for figure in group)) for group in groups]

    def update(self, seconds: float, paused: bool) -> None:
        slices = max(1, math.ceil(seconds / _SLICE))
        for _ in range(slices):
            if not (paused or self.busy):
                self.step()
            self.animator.update(seconds / slices)

    def draw(self, board: Board, rings: Mapping[int, Colour]) -> None:
        self.animator.draw(board, rings)

    def _active(self) -> list[Figure]:
        return [figure for figure in self.animator.scene.figures if figure.status == "active"]

    def _rank(self, figure: Figure) -> tuple[int, int]:
        return -figure.initiative, self.style(figure.team)


class SkirmishPlayback(AnimatedPlayback):
    """A live battle that ticks through its esper Processors, and is shown by its events."""

    battle: Battle

    def __init__(self, battle: Battle) -> None:
        with battle.world():  # A game would add its own components and Processors here.
            pass
        battle.events = True
        battle.drain()
        super().__init__(battle.scene())
        self.battle = battle
        self.log.introduce(battle)
        self._places: dict[tuple[int, str | None], int] = {}
        self.catch_up()

    @property
    def can_undo(self) -> bool:
        return self.battle.can_undo

    def step(self) -> None:
        battle = self.battle
        if battle.is_over or battle.decision:
            return
        if all(team.ai != "human" for team in battle.teams):  # A player's undo goes back to their own last action.
            battle.checkpoint()
        actions, round = battle.actions, battle.round
        while (battle.actions, battle.round) == (actions, round) and not (battle.is_over or battle.decision):
            battle.tick()
        self.catch_up()

    def undo(self) -> None:
        self.battle.undo()
        self.catch_up()
        self.animator.skip()

    def catch_up(self) -> None:
        self.animator.add(self.battle.drain())
        groups = self.battle.initiative_order()
        self._places = {(group.initiative, group.team): place for place, group in enumerate(groups)}

    def _rank(self, figure: Figure) -> tuple[int, int]:
        """Only the engine knows how ties between teams were rolled off."""
        return -figure.initiative, self._places.get((figure.initiative, figure.team), -1)


class ReplayPlayback(AnimatedPlayback):
    """A recording. It needs no engine, so it looks the same after the rules have changed."""

    def __init__(self, replay: Replay) -> None:
        super().__init__(replay.start.copy())
        self._start, self._events = replay.start, replay.events
        self._cuts = [0]  # How many events had been shown, after each step.

    @property
    def can_undo(self) -> bool:
        return len(self._cuts) > 1

    def step(self) -> None:
        first, count = self._cuts[-1], len(self._events)
        if first < count:
            actions = (index for index in range(first + 1, count) if _is_action(self._events[index]))
            self._cuts.append(next(actions, count))
            self.animator.add(self._events[first : self._cuts[-1]])

    def skip_to(self, round: int) -> None:
        while round > max(1, self.round) and self._cuts[-1] < len(self._events):
            self.step()
            self.animator.skip()

    def undo(self) -> None:
        self._cuts.pop()
        scene = self._start.copy()
        for event in self._events[: self._cuts[-1]]:
            scene.apply(event)
        rewound = Rewound(scene.round, tuple(scene.terrain), tuple(scene.figures), scene.ending, scene.hazards)
        self.animator.add([rewound])
        self.animator.skip()

    def catch_up(self) -> None:
        """Nothing can be done to a recording."""


def _is_action(event: Event) -> bool:
    return isinstance(event, Acted) and event.action != Action.end_turn()
