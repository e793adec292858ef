"""A battle too large to follow blow by blow."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from affray import Battle, Columns
from affray.demo.art import theme
from affray.demo.art.theme import Colour
from affray.demo.board.board import Board
from affray.demo.board.crowd import draw_crowd
from affray.demo.board.grid import Cell, Grid
from affray.demo.board.looks import Looks
from affray.demo.playback.base import InitiativeSlot, Playback
from affray.demo.playback.hiding import hidden_from
from affray.demo.playback.log import Log, LogEntry
from affray.events import BattleEnded, Figure

_ARMY_ROUND_SECONDS = 0.6
_TICKS_A_GROUP = 4  # A move and three attacks.
_TICK_BUDGET = 0.006  # Seconds of a frame. Past it the battle slows down, and the picture does not.
_ACTIVE, _REMOVED = map(Columns.STATUSES.index, ("active", "removed"))


class ArmyPlayback(Playback):
    """A live battle on the compiled loop, with no entities and no events."""

    battle: Battle

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.title, self.teams = battle.scenario.name, tuple(team.name for team in battle.teams)
        self._terrain, self._hazards = battle.terrain(), battle.hazards()
        self.grid, self.looks = Grid.of(battle.scenario), Looks(battle, self._terrain)
        self.log = Log()
        self.log.introduce(battle)
        self._columns = battle.columns()
        self._struck = np.zeros(len(self._columns.x), bool)
        self._ticks_due, self._digest = 0.0, ""
        self._hiding = {name for name, each in battle.scenario.conditions.items() if each.unseen}
        self._note_round()

    @property
    def terrain(self) -> NDArray[np.uint8]:
        return self._terrain

    @property
    def hazards(self) -> Mapping[Cell, tuple[str, ...]]:
        return self._hazards

    @property
    def round(self) -> int:
        return self.battle.round

    @property
    def ending(self) -> BattleEnded | None:
        result = self.battle.result
        return BattleEnded(result.winner, result.reason, result.rounds) if result else None

    @property
    def can_undo(self) -> bool:
        return self.battle.can_undo

    def figure(self, creature: int) -> Figure | None:
        status = self._columns.status
        return (
            self.battle.creature(creature).figure() if creature < len(status) and status[creature] != _REMOVED else None
        )

    def figure_at(self, cell: Cell) -> Figure | None:
        creature = self.battle.creature_at(cell)
        return None if creature is None else self.figure(creature.id)

    def standing(self) -> list[int]:
        if self.side is None:
            return [team.standing for team in self.battle.teams]
        teams = self._columns.team[self._columns.status == _ACTIVE]
        return [int((teams == index).sum()) for index in range(len(self.teams))]

    def initiative(self) -> Sequence[InitiativeSlot]:
        acting = [self.battle.creature(id) for id in self.battle.acting[:1]]
        turn = [(creature.initiative, creature.team) for creature in acting]
        return [slot._replace(active=(slot.leader.initiative, slot.leader.team) in turn) for slot in self._slots]

    def update(self, seconds: float, paused: bool) -> None:
        if paused or self.battle.decision or self.battle.is_over:
            if (digest := self.battle.digest) != self._digest:  # With no events, only this tells of a game's changes.
                self._digest = digest
                self.catch_up()
                self._order_slots()
            return
        self._ticks_due += seconds * max(2, self._group_count) * _TICKS_A_GROUP / _ARMY_ROUND_SECONDS
        ticks, self._ticks_due = divmod(self._ticks_due, 1)
        deadline = time.perf_counter() + (_TICK_BUDGET if self.real_time else math.inf)
        for _ in range(int(ticks)):
            self._tick()
            if self.is_thinking or time.perf_counter() > deadline:
                break
        if ticks:
            self.catch_up()

    def step(self) -> None:
        self._tick()
        self.catch_up()

    def undo(self) -> None:
        self.battle.undo()
        self._round = -1  # So that the log tells of it.
        self.catch_up()

    def catch_up(self) -> None:
        self._note_change()
        before, now = self._columns, self.battle.columns()
        self._columns = self._known(now)
        self._struck = now.hp < (before.hp if len(before.hp) == len(now.hp) else 0)
        self._hazards = self.battle.hazards()
        if not np.array_equal(terrain := self.battle.terrain(), self._terrain):  # Another array is painted anew.
            self._terrain = terrain
        if self.battle.round != self._round:
            self._note_round()
        elif self.side is not None:
            self._order_slots()

    def look_as(self, team: str | None) -> None:
        if team is not None:  # The counts so far are of what others knew.
            self.log.clear()
            self.log.introduce(self.battle)
        self.side, self._round = team, -1
        self.catch_up()

    def _known(self, now: Columns) -> Columns:
        """As if those that are hidden from its side had been removed."""
        if self.side is None:
            return now
        hidden = hidden_from(self.battle, self.side, now, self.lit, self._hiding)
        return replace(now, status=np.where(hidden, _REMOVED, now.status))

    def draw(self, board: Board, rings: Mapping[int, Colour]) -> None:
        now, (columns, rows) = self._columns, board.camera.visible()
        for id, colour in rings.items():
            if id < len(now.x) and now.status[id] == _ACTIVE and int(now.x[id]) in columns and int(now.y[id]) in rows:
                creature, cell = self.battle.creature(id), (int(now.x[id]), int(now.y[id]))
                board.ring(creature.size, self.style(creature.team), self.grid.middle(cell, creature.size), colour)
        draw_crowd(board, self.battle, self._columns, self._struck)

    def _tick(self) -> None:
        if self._must_wait(self.battle):
            return
        self.battle.tick()
        if self.battle.round != self._round:
            self._keep_step(self.battle)
            self.catch_up()

    def _note_round(self) -> None:
        self._round = self.battle.round
        self._order_slots()
        counts = ", ".join(f"{team} {count:,}" for team, count in zip(self.teams, self.standing(), strict=True))
        self.log.append(
            LogEntry(f"Round {self._round}: {counts}" if self._round else f"At the start: {counts}", theme.MUTED)
        )

    def _order_slots(self) -> None:
        groups, is_shown = self.battle.initiative_order(), self._columns.status == _ACTIVE
        shown = (members[is_shown[members]] for members in (np.array(group.creatures) for group in groups))
        self._slots = [
            InitiativeSlot(self.battle.creature(int(ids[0])).figure(), len(ids), False) for ids in shown if len(ids)
        ]
        self._group_count = len(groups)
