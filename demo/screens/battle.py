"""The battle screen. It joins a playback, a camera and the player."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

import pygame
from pygame import Rect, Vector2

from affray import Action, AffrayError, Battle, Question, Turn
from affray.demo.art import theme
from affray.demo.art.text import SMALL, label, write
from affray.demo.art.theme import Colour
from affray.demo.board import terrain
from affray.demo.board.backdrop import backdrop_of
from affray.demo.board.board import Board
from affray.demo.board.camera import Camera
from affray.demo.board.grid import Cell
from affray.demo.playback.base import Playback
from affray.demo.playback.log import LogEntry
from affray.demo.ui import card, panels, toolbar
from affray.demo.ui.orders import Orders
from affray.demo.ui.widgets import Button, Interface, Line, Tip

_SLOWEST, _FASTEST = 0.25, 32
_HEADER, _FOOTER, _SIDEBAR, _MARGIN = 56, 32, 320, 14
_MOST_TEAM_ROWS = 4
_RESULT_DELAY = 0.8


class BattleScreen:
    """`leave` and `again` are what the buttons for the menu and for another battle call."""

    def __init__(
        self,
        playback: Playback,
        leave: Callable[[], None] | None = None,
        again: Callable[[], None] | None = None,
        speed: float = 1.0,
    ) -> None:
        self.playback, self._leave, self._again = playback, leave, again
        backdrop = backdrop_of(playback.battle.scenario) if playback.battle else None
        self.board = Board(Camera(playback.grid, Rect(0, 0, 1, 1)), backdrop)
        self.paused = False
        self.speed = speed
        self.selected: int | None = None
        self.orders: Orders | None = None
        self._ais = {team.name: team.ai for team in playback.battle.teams} if playback.battle else {}
        self._last_commanded: int | None = None  # Of a group, the one that the player is moving.
        self._teams_place = self._log_place = Rect(0, 0, 0, 0)
        self._teams_skipped = self._log_skipped = 0
        self._toolbar_heights: dict[int, int] = {}  # By width. They only grow, so that the map stays still.
        self._since_ending = 0.0
        self._result_closed = False

    def update(self, seconds: float) -> None:
        self.playback.update(seconds * self.speed, self.paused)
        self._since_ending = self._since_ending + seconds * self.speed if self.playback.ending else 0
        if self.orders is None and self.playback.battle and isinstance(turn := self.playback.decision, Turn):
            self._command(self._last_commanded if self._last_commanded in turn.creatures else turn.creatures[0])

    @property
    def shows_result(self) -> bool:
        return self._since_ending > _RESULT_DELAY and not self._result_closed

    # Input that no widget has claimed.

    def click(self, pixel: tuple[int, int], *, secondary: bool = False) -> None:
        if not (cell := self.board.cell_at(pixel)):
            return
        creature, orders = self.playback.creature_at(cell), self.orders
        if orders and (secondary or orders.called_target is not None or orders.preview(cell).action):
            orders.click(cell, calling=secondary)
        else:
            self.select(creature)

    def scroll(self, pixel: tuple[int, int], steps: int) -> None:
        if self._log_place.collidepoint(pixel):
            self._log_skipped = max(0, min(self._log_skipped + 2 * steps, len(self.playback.log) - 1))
        elif self._teams_place.collidepoint(pixel):
            self._teams_skipped = max(0, min(self._teams_skipped - steps, len(self.playback.teams) - _MOST_TEAM_ROWS))
        elif self.board.camera.view.collidepoint(pixel):
            self.board.camera.zoom(steps, pixel)

    def pan(self, pixels: Vector2) -> None:
        self.board.camera.pan(pixels)

    # What the buttons do.

    def select(self, creature: int | None) -> None:
        turn = self.playback.decision
        if creature is not None and isinstance(turn, Turn) and creature in turn.creatures:
            self._command(creature)
        else:
            self.selected = creature

    def toggle_team(self, name: str) -> None:
        battle = self._battle
        played = any(team.name == name and team.ai == "human" for team in battle.teams)
        own_ai = "tactical" if self._ais[name] == "human" else self._ais[name]
        battle.set_ai(name, own_ai if played else "human")
        battle.ask_reactions = True
        self.paused = False
        self._changed()

    def _command(self, creature: int) -> None:
        self._last_commanded, self.selected = creature, None
        self.orders = Orders(self._battle, creature, partial(self._act, creature))
        figure, camera = self.playback.figure(creature), self.board.camera
        if figure.cell:
            camera.bring_into_view(self.playback.grid.centre(figure.cell))

    def _act(self, creature: int, action: Action) -> None:
        self._battle.act(creature, action)
        self._changed()

    def _answer(self, reaction: Action | None) -> None:
        self._battle.answer(reaction)
        self._changed()

    def _take_advice(self, creature: int) -> None:
        self._act(creature, self._battle.suggest(creature) or Action.end_turn())

    def _end_turns(self, creatures: tuple[int, ...]) -> None:
        for creature in creatures:
            if creature in self._battle.acting:
                self._act(creature, Action.end_turn())

    def _changed(self) -> None:
        self.orders, self._log_skipped = None, 0
        self.playback.catch_up()

    def _toggle_pause(self) -> None:
        self.paused = not self.paused

    def _step(self) -> None:
        self.paused = True
        self.playback.step()

    def _undo(self) -> None:
        self.playback.undo()
        self.paused = self.playback.decision is None
        self._result_closed = False
        self._changed()

    def _change_speed(self, factor: float) -> None:
        self.speed = max(_SLOWEST, min(self.speed * factor, _FASTEST))

    def _save(self) -> None:
        path = next(path for number in count(1) if not os.path.lexists(path := f"battle-{number}.save"))
        try:
            self._battle.save(path)
            self.playback.log.append(LogEntry(f"Saved. To go on from here: affray play {path}", theme.GOLD))
        except AffrayError as error:
            self.playback.log.append(LogEntry(f"Not saved. {error}", theme.HARM))

    def _close_result(self) -> None:
        self._result_closed = True

    @property
    def _battle(self) -> Battle:
        assert self.playback.battle, "a replay offers no orders"
        return self.playback.battle

    # Drawing.

    def draw(self, ui: Interface, *, controls: bool = True) -> None:
        """Without `controls`, it is a picture to be looked at and not a window to be clicked."""
        window, playback = ui.surface.get_rect(), self.playback
        sidebar = Rect(window.right - _SIDEBAR, 0, _SIDEBAR, window.height - _FOOTER * controls)
        header = Rect(0, 0, sidebar.x, _HEADER)
        played = controls and playback.battle is not None and any(team.ai == "human" for team in playback.battle.teams)
        toolbar_height = self._toolbar_heights.get(sidebar.x, toolbar.HEIGHT) * played
        toolbar_place = Rect(0, sidebar.bottom - toolbar_height, sidebar.x, toolbar_height)
        view = Rect(0, header.bottom, sidebar.x, toolbar_place.y - header.bottom)
        self.board.camera.resize(view)

        cell = None if ui.covered else self.board.cell_at(ui.mouse)
        hovered = playback.creature_at(cell) if cell else None
        self._draw_board(ui, cell, hovered)
        if (in_order := panels.draw_header(ui, header, playback, self._caption(), self.select)) is not None:
            hovered = in_order
        self._draw_sidebar(ui, sidebar, hovered, controls)
        if controls:
            self._draw_footer(ui, Rect(0, sidebar.bottom, window.width, _FOOTER))
        if played:
            self._draw_toolbar(ui, toolbar_place)
        if self.shows_result:
            panels.draw_result(ui, view, playback, list(self._result_buttons()) if controls else ())

    def _caption(self) -> str:
        battle = self.playback.battle
        return (
            "a replay" if battle is None else f"seed {battle.seed}" + f", battle {battle.number}" * (battle.number > 0)
        )

    def _draw_board(self, ui: Interface, cell: Cell | None, hovered: int | None) -> None:
        board, playback, orders = self.board, self.playback, self.orders
        ui.surface.set_clip(board.camera.view)
        board.begin(ui.surface, playback.terrain)
        board.hazards(playback.hazards)
        for team in playback.battle.teams if playback.battle else ():
            if team.goal and team.goal.reach:
                board.zone(team.goal.reach, theme.team_colour(playback.style(team.name)))
        if orders:
            aiming = cell if orders.called_target is None else None
            orders.draw(board, aiming, playback.style(orders.creature.team))
            ui.tip = orders.preview(aiming).tip if aiming else None
            ui.tip_side = -1 if board.pixel(orders.creature.cells[0]).x > ui.mouse[0] else 1
        if cell and hovered is None and not ui.tip:
            ground = playback.terrain[cell[1], cell[0]]
            names = [terrain.NAMES[ground]] if ground != terrain.OPEN else []
            names += map(label, playback.hazards.get(cell, ()))
            ui.tip = Tip([Line(name) for name in names]) if names else None
        playback.draw(board, self._rings())
        ui.surface.set_clip(None)

    def _rings(self) -> dict[int, Colour]:
        rings: dict[int | None, Colour] = {self.selected: theme.GOLD}
        if self.orders:
            friendly = self.orders.chosen is not None and self.orders.chosen.aim == "ally"
            if self.board.camera.scale >= terrain.DETAILED:
                rings |= dict.fromkeys(self.orders.targets, theme.HEALTH if friendly else theme.HARM)
            rings[self.orders.creature.id] = theme.WHITE
        elif isinstance(question := self.playback.decision, Question):
            rings |= {question.creature: theme.WHITE, question.target: theme.HARM}
        else:
            rings[self.playback.actor] = theme.WHITE
        return {creature: colour for creature, colour in rings.items() if creature is not None}

    def _draw_sidebar(self, ui: Interface, place: Rect, hovered: int | None, controls: bool) -> None:
        playback = self.playback
        ui.panel(place)
        pygame.draw.line(ui.surface, theme.NIGHT, place.topleft, place.bottomleft, 2)
        inner = place.inflate(-2 * _MARGIN, -2 * _MARGIN)
        self._teams_place = Rect(
            inner.topleft, (inner.width, panels.TEAM_ROW * min(len(playback.teams), _MOST_TEAM_ROWS))
        )
        panels.draw_teams(ui, self._teams_place, playback, self._teams_skipped, self.toggle_team if controls else None)
        sheet = Rect(inner.x, self._teams_place.bottom + 16, inner.width, card.HEIGHT)
        commanded = self.orders.creature.id if self.orders else None
        if isinstance(question := playback.decision, Question):
            commanded = question.creature
        leaders = (slot.leader.id for slot in playback.initiative())
        creature = next((id for id in (hovered, self.selected, commanded, playback.actor) if id is not None), None)
        if (creature := next(leaders, None) if creature is None else creature) is not None:
            figure = playback.figure(creature)
            card.draw_card(ui, sheet, figure, playback.style(figure.team))
        for y in (sheet.top - 10, sheet.bottom + 2):
            pygame.draw.line(ui.surface, theme.RAISED, (inner.left, y), (inner.right, y))
        self._log_place = Rect(inner.x, sheet.bottom + 10, inner.width, place.bottom - sheet.bottom - 16)
        panels.draw_log(ui, self._log_place, playback, self._log_skipped)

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
        if self.orders and self.orders.can_cancel:
            yield Button("Cancel", self.orders.cancel, "escape")
        elif self._leave:
            yield Button("Menu", self._leave, "escape")
        yield Button("Resume" if self.paused else "Pause", self._toggle_pause, "space", chosen=self.paused)
        yield Button("Next", self._step, "n", hint="Pause, and go on by one action")
        yield Button("Slower", partial(self._change_speed, 0.5), "-")
        yield Button("Faster", partial(self._change_speed, 2), "=", f"×{self.speed:g}")
        yield Button("Undo", self._undo, "u", why_not="" if self.playback.can_undo else "There is nothing to undo")
        yield Button("Fit", self.board.camera.fit, "f", hint="Show the whole map")
        if self.playback.battle:
            yield Button("Save", self._save, "f5", hint="To a new file in the current folder")

    def _draw_toolbar(self, ui: Interface, place: Rect) -> None:
        decision, orders = self.playback.decision, self.orders
        if isinstance(decision, Question):
            toolbar.draw_question(ui, place, self._battle, decision, self._answer)
        elif isinstance(decision, Turn) and orders:
            buttons = list(self._turn_buttons(decision, orders))
            needed = toolbar.draw_orders(ui, place, orders, buttons)
            self._toolbar_heights[place.width] = min(needed, ui.surface.get_height() // 2)
            if orders.called_target is not None and (cell := self.playback.figure(orders.called_target).cell):
                toolbar.draw_called_shot(ui, self.board.camera.view, self.board.pixel(cell), orders)
        else:
            waiting = "Paused" if self.paused else "Watching…"
            toolbar.draw_waiting(ui, place, "The battle is over" if self.playback.ending else waiting)

    def _turn_buttons(self, turn: Turn, orders: Orders) -> Iterator[Button]:
        creature, group = orders.creature.id, turn.creatures
        spent = orders.creature.action_points == 0
        yield Button("End turn", partial(self._end_turns, (creature,)), "return", chosen=spent)
        if len(group) > 1:
            following = group[(group.index(creature) + 1) % len(group)]
            hint = f"{len(group):,} creatures share this turn"
            yield Button("All", partial(self._end_turns, group), "e", hint=f"End the turn of all. {hint}")
            yield Button("Switch", partial(self._command, following), "tab", hint=hint)
        yield Button("Auto", partial(self._take_advice, creature), "a", hint="Let the tactical AI take one action")

    def _result_buttons(self) -> Iterator[Button]:
        if self._again:
            yield Button("Again", self._again, "r")
        yield Button("View the field", self._close_result, "v")
        if self._leave:
            yield Button("Menu", self._leave, "escape")
