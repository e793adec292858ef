"""The battle screen. It joins a show, a camera and the player."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

import pygame
from pygame import Rect, Vector2

from affray import Action, AffrayError, Battle, Question, Turn
from affray.demo import card, dock, panels, terrain, theme
from affray.demo.camera import Camera
from affray.demo.field import Field
from affray.demo.grid import Cell
from affray.demo.lettering import SMALL, write
from affray.demo.log import Entry
from affray.demo.orders import Orders
from affray.demo.show import Show
from affray.demo.theme import Colour
from affray.demo.widgets import Button, Interface, Line, Tip

_SLOWEST, _FASTEST = 0.25, 32
_HEADER, _FOOTER, _SIDEBAR, _MARGIN = 56, 32, 320, 14
_MOST_TEAM_ROWS = 4
_VERDICT_DELAY = 0.8


class Game:
    """`leave` and `again` are what the buttons for the menu and for another battle call."""

    def __init__(
        self,
        show: Show,
        leave: Callable[[], None] | None = None,
        again: Callable[[], None] | None = None,
        speed: float = 1.0,
    ) -> None:
        self.show, self._leave, self._again = show, leave, again
        self.field = Field(Camera(show.grid, Rect(0, 0, 1, 1)))
        self.paused = False
        self.speed = speed
        self.selected: int | None = None
        self.orders: Orders | None = None
        self._ais = {team.name: team.ai for team in show.battle.teams} if show.battle else {}
        self._favourite: int | None = None  # Of a group, the one that the player is moving.
        self._teams_place = self._log_place = Rect(0, 0, 0, 0)
        self._teams_skipped = self._log_skipped = 0
        self._tray_heights: dict[int, int] = {}  # By width. They only grow, so that the map stays still.
        self._since_ending = 0.0
        self._verdict_closed = False

    def update(self, seconds: float) -> None:
        self.show.update(seconds * self.speed, self.paused)
        self._since_ending = self._since_ending + seconds * self.speed if self.show.ending else 0
        if self.orders is None and self.show.battle and isinstance(turn := self.show.decision, Turn):
            self._command(self._favourite if self._favourite in turn.creatures else turn.creatures[0])

    @property
    def shows_verdict(self) -> bool:
        return self._since_ending > _VERDICT_DELAY and not self._verdict_closed

    # Input that no widget has claimed.

    def click(self, pixel: tuple[int, int], *, secondary: bool = False) -> None:
        if not (cell := self.field.cell_at(pixel)):
            return
        creature, orders = self.show.creature_at(cell), self.orders
        if orders and (secondary or orders.quarry is not None or orders.plan(cell).action):
            orders.click(cell, calling=secondary)
        else:
            self.select(creature)

    def scroll(self, pixel: tuple[int, int], steps: int) -> None:
        if self._log_place.collidepoint(pixel):
            self._log_skipped = max(0, min(self._log_skipped + 2 * steps, len(self.show.log) - 1))
        elif self._teams_place.collidepoint(pixel):
            self._teams_skipped = max(0, min(self._teams_skipped - steps, len(self.show.teams) - _MOST_TEAM_ROWS))
        elif self.field.camera.view.collidepoint(pixel):
            self.field.camera.zoom(steps, pixel)

    def pan(self, pixels: Vector2) -> None:
        self.field.camera.pan(pixels)

    # What the buttons do.

    def select(self, creature: int | None) -> None:
        turn = self.show.decision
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
        self._favourite, self.selected = creature, None
        self.orders = Orders(self._battle, creature, partial(self._act, creature))
        figure, camera = self.show.figure(creature), self.field.camera
        if figure.cell:
            camera.bring_into_view(self.show.grid.centre(figure.cell))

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
        self.show.catch_up()

    def _toggle_pause(self) -> None:
        self.paused = not self.paused

    def _step(self) -> None:
        self.paused = True
        self.show.step()

    def _undo(self) -> None:
        self.show.undo()
        self.paused = self.show.decision is None
        self._verdict_closed = False
        self._changed()

    def _change_speed(self, factor: float) -> None:
        self.speed = max(_SLOWEST, min(self.speed * factor, _FASTEST))

    def _save(self) -> None:
        path = next(path for number in count(1) if not os.path.lexists(path := f"battle-{number}.save"))
        try:
            self._battle.save(path)
            self.show.log.append(Entry(f"Saved. To go on from here: affray play {path}", theme.GOLD))
        except AffrayError as error:
            self.show.log.append(Entry(f"Not saved. {error}", theme.HARM))

    def _close_verdict(self) -> None:
        self._verdict_closed = True

    @property
    def _battle(self) -> Battle:
        assert self.show.battle, "a replay offers no orders"
        return self.show.battle

    # Drawing.

    def draw(self, ui: Interface, *, controls: bool = True) -> None:
        """Without `controls`, it is a picture to be looked at and not a window to be clicked."""
        window, show = ui.surface.get_rect(), self.show
        sidebar = Rect(window.right - _SIDEBAR, 0, _SIDEBAR, window.height - _FOOTER * controls)
        header = Rect(0, 0, sidebar.x, _HEADER)
        played = controls and show.battle is not None and any(team.ai == "human" for team in show.battle.teams)
        tray_height = self._tray_heights.get(sidebar.x, dock.HEIGHT) * played
        tray = Rect(0, sidebar.bottom - tray_height, sidebar.x, tray_height)
        view = Rect(0, header.bottom, sidebar.x, tray.y - header.bottom)
        self.field.camera.resize(view)

        cell = None if ui.covered else self.field.cell_at(ui.mouse)
        hovered = show.creature_at(cell) if cell else None
        self._draw_field(ui, cell, hovered)
        if (in_order := panels.draw_header(ui, header, show, self._caption(), self.select)) is not None:
            hovered = in_order
        self._draw_sidebar(ui, sidebar, hovered, controls)
        if controls:
            self._draw_footer(ui, Rect(0, sidebar.bottom, window.width, _FOOTER))
        if played:
            self._draw_dock(ui, tray)
        if self.shows_verdict:
            panels.draw_verdict(ui, view, show, list(self._verdict_buttons()) if controls else ())

    def _caption(self) -> str:
        battle = self.show.battle
        return (
            "a replay" if battle is None else f"seed {battle.seed}" + f", battle {battle.number}" * (battle.number > 0)
        )

    def _draw_field(self, ui: Interface, cell: Cell | None, hovered: int | None) -> None:
        field, show, orders = self.field, self.show, self.orders
        ui.surface.set_clip(field.camera.view)
        field.begin(ui.surface, show.terrain)
        for team in show.battle.teams if show.battle else ():
            if team.goal and team.goal.reach:
                field.zone(team.goal.reach, theme.livery_colour(show.livery(team.name)))
        if orders:
            aiming = cell if orders.quarry is None else None
            orders.draw(field, aiming, show.livery(orders.creature.team))
            ui.tip = orders.plan(aiming).tip if aiming else None
            ui.tip_side = -1 if field.pixel(orders.creature.cells[0]).x > ui.mouse[0] else 1
        if cell and hovered is None and not ui.tip and (ground := show.terrain[cell[1], cell[0]]) != terrain.OPEN:
            ui.tip = Tip([Line(terrain.NAMES[ground])])
        show.draw(field, self._rings())
        ui.surface.set_clip(None)

    def _rings(self) -> dict[int, Colour]:
        rings: dict[int | None, Colour] = {self.selected: theme.GOLD}
        if self.orders:
            friendly = self.orders.chosen is not None and self.orders.chosen.aim == "ally"
            if self.field.camera.scale >= terrain.DETAILED:
                rings |= dict.fromkeys(self.orders.targets, theme.HEALTH if friendly else theme.HARM)
            rings[self.orders.creature.id] = theme.WHITE
        elif isinstance(question := self.show.decision, Question):
            rings |= {question.creature: theme.WHITE, question.target: theme.HARM}
        else:
            rings[self.show.actor] = theme.WHITE
        return {creature: colour for creature, colour in rings.items() if creature is not None}

    def _draw_sidebar(self, ui: Interface, place: Rect, hovered: int | None, controls: bool) -> None:
        show = self.show
        ui.panel(place)
        pygame.draw.line(ui.surface, theme.NIGHT, place.topleft, place.bottomleft, 2)
        inner = place.inflate(-2 * _MARGIN, -2 * _MARGIN)
        self._teams_place = Rect(inner.topleft, (inner.width, panels.TEAM_ROW * min(len(show.teams), _MOST_TEAM_ROWS)))
        panels.draw_teams(ui, self._teams_place, show, self._teams_skipped, self.toggle_team if controls else None)
        sheet = Rect(inner.x, self._teams_place.bottom + 16, inner.width, card.HEIGHT)
        commanded = self.orders.creature.id if self.orders else None
        if isinstance(question := show.decision, Question):
            commanded = question.creature
        leaders = (slot.leader.id for slot in show.initiative())
        creature = next((id for id in (hovered, self.selected, commanded, show.actor) if id is not None), None)
        if (creature := next(leaders, None) if creature is None else creature) is not None:
            figure = show.figure(creature)
            card.draw_card(ui, sheet, figure, show.livery(figure.team))
        for y in (sheet.top - 10, sheet.bottom + 2):
            pygame.draw.line(ui.surface, theme.RAISED, (inner.left, y), (inner.right, y))
        self._log_place = Rect(inner.x, sheet.bottom + 10, inner.width, place.bottom - sheet.bottom - 16)
        panels.draw_log(ui, self._log_place, show, self._log_skipped)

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
        yield Button("Undo", self._undo, "u", obstacle="" if self.show.can_undo else "There is nothing to undo")
        yield Button("Fit", self.field.camera.fit, "f", hint="Show the whole map")
        if self.show.battle:
            yield Button("Save", self._save, "f5", hint="To a new file in the current folder")

    def _draw_dock(self, ui: Interface, place: Rect) -> None:
        decision, orders = self.show.decision, self.orders
        if isinstance(decision, Question):
            dock.draw_question(ui, place, self._battle, decision, self._answer)
        elif isinstance(decision, Turn) and orders:
            buttons = list(self._turn_buttons(decision, orders))
            needed = dock.draw_orders(ui, place, orders, buttons)
            self._tray_heights[place.width] = min(needed, ui.surface.get_height() // 2)
            if orders.quarry is not None and (cell := self.show.figure(orders.quarry).cell):
                dock.draw_called_shot(ui, self.field.camera.view, self.field.pixel(cell), orders)
        else:
            waiting = "Paused" if self.paused else "Watching…"
            dock.draw_waiting(ui, place, "The battle is over" if self.show.ending else waiting)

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

    def _verdict_buttons(self) -> Iterator[Button]:
        if self._again:
            yield Button("Again", self._again, "r")
        yield Button("View the field", self._close_verdict, "v")
        if self._leave:
            yield Button("Menu", self._leave, "escape")
