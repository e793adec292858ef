"""The battle screen: a View, with the initiative order, a card, the log and the buttons of a whole game round it."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

import pygame
from pygame import Rect, Vector2

from affray import AffrayError, Battle, Question, Replay
from affray.demo.art import theme
from affray.demo.art.text import SMALL, write
from affray.demo.art.theme import Colour
from affray.demo.board.board import Board
from affray.demo.board.grid import Cell
from affray.demo.playback.base import Playback
from affray.demo.playback.log import LogEntry
from affray.demo.ui import card, panels
from affray.demo.ui.orders import Orders
from affray.demo.ui.widgets import Button, Interface
from affray.demo.view.view import View
from affray.events import Figure

_SLOWEST, _FASTEST = 0.25, 32
_HEADER, _FOOTER, _SIDEBAR, _MARGIN = 56, 32, 320, 14
_MOST_TEAM_ROWS = 4
_RESULT_DELAY = 0.8
_PAN_SPEED = 900
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class BattleScreen(View):
    """`leave` is its way out, which it asks about if the battle is unfinished; `again` begins another battle.

    Without `controls`, it is a picture to be looked at and not a window to be clicked.
    """

    def __init__(
        self,
        source: Battle | Replay,
        size: tuple[int, int],
        leave: Button | None = None,
        again: Callable[[], None] | None = None,
        *,
        controls: bool = True,
    ) -> None:
        self._leave, self._again, self._has_controls = leave, again, controls
        self.selected: int | None = None
        self._ais = {team.name: team.ai for team in source.teams} if isinstance(source, Battle) else {}
        self._teams_place = self._log_place = Rect(0, 0, 0, 0)
        self._teams_skipped = self._log_skipped = 0
        self._in_log: int | None = None  # The creature of the line under the mouse.
        self._since_ending = 0.0
        self._result_closed = self._is_leaving = False
        super().__init__(source, Rect((0, 0), size), orders=controls)
        self._has_tips, self.playback.keeps_steps = True, controls

    @property
    def playback(self) -> Playback:
        return self._playback

    @property
    def board(self) -> Board:
        return self._board

    @property
    def orders(self) -> Orders | None:
        return self._orders

    @property
    def ui(self) -> Interface:
        """Of the latest frame."""
        return self._ui

    @property
    def shows_result(self) -> bool:
        return self._since_ending > _RESULT_DELAY and not self._result_closed

    def update(self, seconds: float) -> None:
        for key in self._controls.held & _ARROWS.keys():
            self._pan(Vector2(_ARROWS[key]) * _PAN_SPEED * seconds)
        if not self._is_leaving:
            super().update(seconds)
        self._since_ending = self._since_ending + seconds * self.speed if self.playback.ending else 0

    # Input that no widget has claimed.

    def _select(self, creature: int | None) -> None:
        super()._select(creature)
        self.selected = None if self.orders and self.orders.creature.id == creature else creature

    def _scroll(self, pixel: tuple[int, int], steps: int) -> None:
        if self._log_place.collidepoint(pixel):
            self._log_skipped = max(0, min(self._log_skipped + 2 * steps, len(self.playback.log) - 1))
        elif self._teams_place.collidepoint(pixel):
            self._teams_skipped = max(0, min(self._teams_skipped - steps, len(self.playback.teams) - _MOST_TEAM_ROWS))
        else:
            super()._scroll(pixel, steps)

    def _click(self, pixel: tuple[int, int], secondary: bool) -> None:
        self.selected, self._log_skipped = None, 0
        super()._click(pixel, secondary)

    # What the buttons do.

    def _toggle_team(self, name: str) -> None:
        assert self.battle
        own_ai = "tactical" if self._ais[name] == "human" else self._ais[name]
        self.battle.set_ai(name, own_ai if name in self._humans else "human")
        self.battle.ask_reactions, self.paused = True, False

    def _toggle_pause(self) -> None:
        self.paused = not self.paused

    def _step(self) -> None:
        self.paused = True
        self.playback.step()

    def _undo(self) -> None:
        self.playback.undo()
        self.paused = self.playback.decision is None
        self._result_closed, self._log_skipped = False, 0

    def _change_speed(self, factor: float) -> None:
        self.speed = max(_SLOWEST, min(self.speed * factor, _FASTEST))

    def _save(self) -> str | None:
        """Returns the file, unless it could not be written."""
        assert self.battle
        path = next(path for number in count(1) if not os.path.lexists(path := f"battle-{number}.save"))
        try:
            self.battle.save(path)
        except AffrayError as error:
            self.playback.log.append(LogEntry(f"Not saved. {error}", theme.HARM))
            return None
        self.playback.log.append(LogEntry(f"Saved. To go on from here: affray play {path}", theme.GOLD))
        return path

    def _ask_to_leave(self) -> None:
        assert self._leave
        self._is_leaving = self.battle is not None and not self.battle.is_over
        if not self._is_leaving:
            self._leave.action()

    def _stay(self) -> None:
        self._is_leaving = False

    def _save_and_leave(self) -> None:
        assert self._leave
        self._is_leaving = False
        if path := self._save():
            print(f"To go on with that battle: affray play {path}")
            self._leave.action()

    def _close_result(self) -> None:
        self._result_closed = True

    # Drawing.

    def _place(self) -> Rect:
        width, height = self._rect.size
        return Rect(0, _HEADER, width - _SIDEBAR, height - _HEADER - _FOOTER * self._has_controls)

    def _marked(self) -> dict[int, Colour]:
        return {creature: theme.GOLD for creature in (self.selected, self._in_log) if creature is not None}

    def _draw_panels(self, ui: Interface, cell: Cell | None) -> None:
        window, place, playback = ui.surface.get_rect(), self._place(), self.playback
        ui.surface.set_clip(self.board.camera.view)
        self.board.rulers()
        ui.surface.set_clip(None)
        in_order = panels.draw_header(ui, Rect(0, 0, place.width, _HEADER), playback, self._caption(), self._select)
        hovered = in_order or (playback.figure_at(cell) if cell else None)
        self._draw_sidebar(ui, Rect(place.right, 0, _SIDEBAR, place.bottom), hovered)
        if self._has_controls:
            self._draw_footer(ui, Rect(0, place.bottom, window.width, _FOOTER))
        super()._draw_panels(ui, cell)
        if self.shows_result:
            buttons = list(self._result_buttons()) if self._has_controls else []
            panels.draw_result(ui, self.board.camera.view, playback, buttons)
        if self._is_leaving and self._leave:
            buttons = [
                Button("Stay", self._stay, "escape", chosen=True),
                Button("Save and leave", self._save_and_leave, "s"),
                Button("Leave", self._leave.action, "y"),
            ]
            panels.draw_dialog(ui, "Leave this battle?", "Unless you save it, it is lost.", buttons)

    def _caption(self) -> str:
        battle = self.battle
        return (
            "a replay" if battle is None else f"seed {battle.seed}" + f", battle {battle.number}" * (battle.number > 0)
        )

    def _draw_sidebar(self, ui: Interface, place: Rect, hovered: Figure | None) -> None:
        playback = self.playback
        ui.panel(place)
        pygame.draw.line(ui.surface, theme.NIGHT, place.topleft, place.bottomleft, 2)
        inner = place.inflate(-2 * _MARGIN, -2 * _MARGIN)
        self._teams_place = Rect(
            inner.topleft, (inner.width, panels.TEAM_ROW * min(len(playback.teams), _MOST_TEAM_ROWS))
        )
        toggle = self._toggle_team if self._has_controls else None
        panels.draw_teams(ui, self._teams_place, playback, self._teams_skipped, toggle)
        sheet = Rect(inner.x, self._teams_place.bottom + 16, inner.width, card.HEIGHT)
        if figure := hovered or self._figure_for_card():
            card.draw_card(ui, sheet, figure, playback)
        for y in (sheet.top - 10, sheet.bottom + 2):
            pygame.draw.line(ui.surface, theme.RAISED, (inner.left, y), (inner.right, y))
        self._log_place = Rect(inner.x, sheet.bottom + 10, inner.width, place.bottom - sheet.bottom - 16)
        self._in_log = panels.draw_log(ui, self._log_place, playback, self._log_skipped)

    def _figure_for_card(self) -> Figure | None:
        playback, decision = self.playback, self.playback.decision
        deciding = decision and (decision.creature if isinstance(decision, Question) else decision.creatures[0])
        commanded = self.orders.creature.id if self.orders else deciding
        ids = (id for id in (self._in_log, self.selected, commanded, playback.actor) if isinstance(id, int))
        return next(filter(None, map(playback.figure, ids)), None) or next(
            (slot.leader for slot in playback.initiative()), None
        )

    def _draw_footer(self, ui: Interface, place: Rect) -> None:
        ui.panel(place)
        pygame.draw.line(ui.surface, theme.NIGHT, place.topleft, place.topright, 2)
        x = 4
        for button in self._footer_buttons():
            ui.button(button, Rect(x, place.y + 4, button.width, place.height - 7), flat=True)
            x += button.width
        at, room = (place.right - _MARGIN, place.centery + 2), place.right - x - 2 * _MARGIN
        write(ui.surface, "Drag or arrows: pan · Wheel: zoom", at, theme.FAINT, SMALL, anchor="midright", width=room)

    def _footer_buttons(self) -> Iterator[Button]:
        if self._leave:  # The toolbar's Cancel, which is drawn later, takes its key.
            yield self._leave._replace(action=self._ask_to_leave)
        yield Button("Resume" if self.paused else "Pause", self._toggle_pause, "space", chosen=self.paused)
        yield Button("Next", self._step, "n", hint="Pause, and go on by one action")
        yield Button("Slower", partial(self._change_speed, 0.5), "-")
        yield Button("Faster", partial(self._change_speed, 2), "=", f"×{self.speed:g}")
        yield Button("Undo", self._undo, "u", why_not="" if self.playback.can_undo else "There is nothing to undo")
        yield Button("Fit", self.board.camera.fit, "f", hint="Show the whole map")
        if self.battle:
            yield Button("Save", self._save, "f5", hint="To a new file in the current folder")

    def _result_buttons(self) -> Iterator[Button]:
        if self._again:
            yield Button("Again", self._again, "r")
        yield Button("View the field", self._close_result, "v")
        if self._leave:
            yield self._leave
