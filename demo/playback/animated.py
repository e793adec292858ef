"""Battles that are shown blow by blow: live, or from a recording."""

import math
import weakref
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from affray import Action, AffrayError, Battle, Replay
from affray.demo.art.theme import Colour
from affray.demo.board.board import Board
from affray.demo.board.grid import Cell
from affray.demo.board.looks import Looks
from affray.demo.playback.animator import Animator
from affray.demo.playback.base import InitiativeSlot, Playback
from affray.events import Acted, BattleEnded, Event, Figure, Rewound, Scene

_SLICE = 0.04  # Seconds. At a high speed, one frame spans several events.
_MOST_TICKS = 200  # In a step. The Processors of a game may have stopped the clock.
_UNSEEN_STEPS = 8  # In a slice, of those that show nothing.


class AnimatedPlayback(Playback):
    def __init__(self, scene: Scene) -> None:
        self.animator = Animator(scene)
        self.looks = Looks(self.battle, self.terrain)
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

    def figure(self, creature: int) -> Figure | None:
        figures = self.animator.scene.figures
        return figures[creature] if creature < len(figures) and figures[creature].seen else None

    def figure_at(self, cell: Cell) -> Figure | None:
        there = [each for each in self.animator.scene.figures if each.seen and cell in each.cells]
        there = [each for each in there if each.status in ("active", "dying", "unconscious")]
        return min(there, key=lambda each: (each.is_open, each.status != "active"), default=None)

    def standing(self) -> list[int]:
        counts = Counter(figure.team for figure in self._active())
        return [counts[team] for team in self.teams]

    def initiative(self) -> Sequence[InitiativeSlot]:
        fighters = sorted((figure for figure in self._active() if figure.team is not None), key=self._rank)
        groups = [list(group) for _, group in groupby(fighters, self._rank)]
        return [InitiativeSlot(group[0], len(group), any(figure.acting for figure in group)) for group in groups]

    def update(self, seconds: float, paused: bool) -> None:
        self.catch_up()
        slices = max(1, math.ceil(seconds / _SLICE))
        for _ in range(slices):
            for _ in range(_UNSEEN_STEPS):
                if not (paused or self.busy):
                    self.step()
            self.animator.update(seconds / slices)

    def draw(self, board: Board, rings: Mapping[int, Colour]) -> None:
        self.animator.draw(board, rings)

    def _active(self) -> list[Figure]:
        return [figure for figure in self.animator.scene.figures if figure.status == "active" and figure.seen]

    def _rank(self, figure: Figure) -> tuple[int, int]:
        return -figure.initiative, self.style(figure.team)


class _Listener:
    """A subscriber that does not keep its animator alive, and leaves when that has gone."""

    def __init__(self, battle: Battle, team: str | None, animator: Animator) -> None:
        self._animator, self._battle = weakref.ref(animator), weakref.ref(battle)
        self.has_news = self._has_left = False
        battle.subscribe(self, team=team)

    def __call__(self, event: Event) -> None:
        if (animator := self._animator()) and not self._has_left:
            animator.waiting.append(event)
            self.has_news = True
        else:
            self.leave()

    def leave(self) -> None:
        if (battle := self._battle()) and not self._has_left:
            with suppress(AffrayError):  # `Battle.close` has dropped it already.
                battle.unsubscribe(self)
        self._has_left = True


class SkirmishPlayback(AnimatedPlayback):
    """A live battle, which is shown by its events. It leaves `drain` to the game."""

    battle: Battle

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        super().__init__(battle.scene())
        self.log.introduce(battle)
        self._sides: dict[str | None, tuple[Animator, _Listener]] = {
            None: (self.animator, _Listener(battle, None, self.animator))
        }
        self._note_change()

    @property
    def can_undo(self) -> bool:
        return self.battle.can_undo

    def step(self) -> None:
        battle = self.battle
        if battle.is_over or battle.decision or self._must_wait(battle):
            return
        self._keep_step(battle)
        before = battle.actions, battle.round
        for _ in range(_MOST_TICKS):
            battle.tick()
            if (battle.actions, battle.round) != before or battle.is_over or battle.decision or self._must_wait(battle):
                break
        self.catch_up()

    def undo(self) -> None:
        self.battle.undo()
        self.catch_up()
        self.animator.skip()

    def catch_up(self) -> None:
        for side, (animator, listener) in self._sides.items():
            has_news, listener.has_news = listener.has_news, False
            if has_news and side == self.side:
                self._note_change()
            elif has_news:
                animator.skip()

    def look_as(self, team: str | None) -> None:
        """Humans who share the screen each keep a log of their own, of what their side has seen."""
        humans = [each.name for each in self.battle.teams if each.ai == "human" and team is not None]
        self.animator.skip()
        sides = {side: self._sides.get(side) or self._follow(side) for side in dict.fromkeys((team, *humans))}
        for side in self._sides.keys() - sides.keys():
            self._sides[side][1].leave()
        self._sides, self.animator = sides, sides[team][0]
        self.animator.skip()
        self.log = self.animator.log
        super().look_as(team)

    def close(self) -> None:
        for _, listener in self._sides.values():
            listener.leave()

    def _follow(self, side: str | None) -> tuple[Animator, _Listener]:
        animator = Animator(self.battle.scene(team=side))
        if None in (side, self.side):  # Then the log so far keeps nothing from it.
            animator.log.extend(self.log)
        else:
            animator.log.introduce(self.battle)
        return animator, _Listener(self.battle, side, animator)

    def _note_change(self) -> None:
        super()._note_change()
        groups = self.battle.initiative_order()
        self._places = {(group.initiative, group.team): place for place, group in enumerate(groups)}

    def _rank(self, figure: Figure) -> tuple[int, int]:
        """Only the engine knows how ties between teams were rolled off."""
        return -figure.initiative, self._places.get((figure.initiative, figure.team or ""), -1)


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
            self.animator.waiting += self._events[first : self._cuts[-1]]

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
        self.animator.waiting.append(rewound)
        self.animator.skip()

    def catch_up(self) -> None:
        """Nothing can be done to a recording."""


def _is_action(event: Event) -> bool:
    return isinstance(event, Acted) and event.action != Action.end_turn()
