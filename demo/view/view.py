"""The animated board."""

import math
from collections.abc import Callable, Sequence
from numbers import Real
from typing import NamedTuple, SupportsIndex

from pygame import Rect, Surface, Vector2
from pygame.event import Event

from affray import AffrayError, Battle, Replay
from affray.demo.art.theme import Colour
from affray.demo.board.board import Board
from affray.demo.board.camera import CLOSEST, Camera
from affray.demo.board.grid import Cell
from affray.demo.playback import playback_for
from affray.demo.ui import toolbar
from affray.demo.ui.controls import Controls, presses
from affray.demo.ui.orders import Orders
from affray.demo.ui.widgets import Interface
from affray.demo.view import stage
from affray.demo.view.player import Player

LARGEST_SIDE = 8192

_MOST_SECONDS = 600  # Of the battle's time, in one update.
_LEAST_HURRY, _MOST_HURRY = 2.0, 32.0
_HURRY_A_SECOND = 4  # Times as fast.


class _Gestures(NamedTuple):
    click: Callable[[tuple[int, int], bool], object]
    scroll: Callable[[tuple[int, int], int], object]
    pan: Callable[[Vector2], object]


class View:
    """A battle or a replay, animated within a rectangle of your own surface.

    In each frame, pass it pygame's events, and call `update` and `draw`. It ticks the battle at the pace of the
    animation, and also shows whatever you do to it yourself. With `orders`, the human teams are played by mouse and
    keys, with a toolbar and tooltips; without, it is the bare board. It shows what `team` knows, or by default what the
    human whose turn it is does. Raises AffrayError.
    """

    def __init__(
        self, battle: Battle | Replay, rect: Rect | Sequence[int], *, orders: bool = True, team: str | None = None
    ) -> None:
        if not isinstance(battle, Battle | Replay):
            raise AffrayError(f"a View shows a Battle or a Replay, not {type(battle).__name__}")
        if team is not None and isinstance(battle, Replay):
            raise AffrayError("a replay holds the whole truth, and not what a team knew")
        self._rect = _checked_rect(rect)
        self._playback = playback = playback_for(battle)
        self._board = Board(Camera(playback.grid, Rect(0, 0, 1, 1)), playback.looks)
        self._player = Player(playback, battle, self._board) if orders and isinstance(battle, Battle) else None
        self._has_tips, self._team = orders, team
        self._controls = Controls()
        self._ui = Interface(Surface(self._rect.size, depth=32))
        self._toolbar_heights: dict[int, int] = {}  # By width. They only grow, so that the map stays still.
        self._hurry = _LEAST_HURRY if self._humans else 1.0  # Until the player's turn.
        self._speed, self._is_paused, self._is_closed = 1.0, False, False
        if team is not None:
            playback.look_as(team)
        self._settle()

    @property
    def battle(self) -> Battle | None:
        """None for a replay."""
        return self._playback.battle

    @property
    def rect(self) -> Rect:
        """Where it is drawn. Assign another to move or resize it."""
        return self._rect.copy()

    @rect.setter
    def rect(self, rect: Rect | Sequence[int]) -> None:
        self._rect = _checked_rect(rect)
        self._lay_out()

    @property
    def speed(self) -> float:
        """Of the animation, from 0.01 to 10,000; 1 is usual. It can be assigned."""
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._speed = _checked_number("a speed", speed, 0.01, 10_000)

    @property
    def paused(self) -> bool:
        """While it is set, the view does not tick the battle, but still animates what is done to it."""
        return self._is_paused

    @paused.setter
    def paused(self, is_paused: bool) -> None:
        self._is_paused = bool(is_paused)

    @property
    def busy(self) -> bool:
        """Whether the picture lags behind the battle."""
        return self._playback.busy and not self._is_closed

    @property
    def cell_size(self) -> float:
        """Pixels from one cell to the next in a row. Assign up to 128 to zoom; until then the whole map is shown."""
        return self._board.camera.scale

    @cell_size.setter
    def cell_size(self, pixels: float) -> None:
        camera = self._board.camera
        camera.set_scale(_checked_number("a cell's size", pixels, 0.01, CLOSEST), camera.view.center)

    def update(self, seconds: float) -> None:
        """Let so much time pass. Errors from your rules, Processors and subscribers come out here."""
        seconds = _checked_number("the seconds", seconds, 0, math.inf)
        if self._is_closed:
            return
        self._playback.update(min(seconds * self._speed * self._hurry, _MOST_SECONDS), self._is_paused)
        if self._hurry > 1:
            self._hurry = min(self._hurry * _HURRY_A_SECOND ** min(seconds, 9), _MOST_HURRY)
        self._settle()

    def draw(self, surface: Surface, *, under: Callable[[Surface], object] | None = None) -> None:
        """Draw it within its `rect`. `under(surface)` can add things of yours, over the ground and under the rest."""
        if not isinstance(surface, Surface):
            raise AffrayError(f"a View is drawn on a pygame Surface, not on {type(surface).__name__}")
        self._compose((lambda: self._lend_ground(surface, under)) if under else None)
        surface.blit(self._ui.surface, self._rect)

    def handle(self, event: Event) -> bool:
        """Take one of pygame's events, and say whether it was used. A drag pans the map, and the wheel zooms it."""
        if self._is_closed:
            return False
        if self._has_tips and presses(event):
            self._playback.catch_up()
            self._settle()
            self._compose(None)
        is_used = self._controls.handle(event, self._rect, self._ui, _Gestures(self._click, self._scroll, self._pan))
        if is_used and presses(event):
            self._settle()
        return is_used

    def cell_at(self, pixel: Sequence[float]) -> Cell | None:
        """The cell that is shown at a pixel of your surface, or None."""
        x, y = _checked_pair("a pixel", pixel, Real)
        return self._board.cell_at((x - self._rect.x, y - self._rect.y))

    def pixel_of(self, cell: Sequence[int]) -> tuple[int, int]:
        """The pixel of your surface at the centre of a cell. It is outside `rect` if the cell is out of view."""
        x, y = self._board.pixel(_checked_pair("a cell", cell, SupportsIndex)) + self._rect.topleft
        return math.floor(x), math.floor(y)

    def centre_on(self, cell: Sequence[int]) -> None:
        """Pan to a cell."""
        self._board.camera.look_at(self._playback.grid.centre(_checked_pair("a cell", cell, SupportsIndex)))

    def close(self) -> None:
        """Stop following the battle. That also happens once the view is dropped."""
        self._playback.close()
        self._is_paused, self._is_closed, self._player = True, True, None

    @property
    def _orders(self) -> Orders | None:
        return self._player.orders if self._player else None

    @property
    def _humans(self) -> list[str]:
        return [team.name for team in self.battle.teams if team.ai == "human"] if self.battle else []

    def _settle(self) -> None:
        """Bring the side that is shown, the orders and the layout up to date."""
        playback = self._playback
        if self._team is None and (side := self._side_to_show()) != playback.side:
            playback.look_as(side)
        if playback.decision or not self._humans:
            self._hurry = 1.0
        self._lay_out()
        if self._player:
            self._player.refresh()

    def _side_to_show(self) -> str | None:
        playback, humans = self._playback, self._humans
        if not (self.battle and humans) or (playback.ending and not playback.busy):
            return None
        scenario = self.battle.scenario
        if not (scenario.rules.fog or any(each.unseen for each in scenario.conditions.values())):
            return None
        if decision := playback.decision:
            return decision.team
        return playback.side if playback.side in humans else humans[0]

    def _place(self) -> Rect:
        """Of the goal, the map and the toolbar, within `rect`."""
        return Rect((0, 0), self._rect.size)

    def _lay_out(self) -> None:
        place, humans = self._place(), self._humans
        self._goal = stage.goal_text(self._playback, humans) if self._has_tips else ""
        above = min(stage.GOAL_HEIGHT * bool(self._goal), place.height // 4)
        below = self._toolbar_heights.get(place.width, toolbar.HEIGHT) if self._player and humans else 0
        below = min(below, place.height // 2)
        self._goal_place = Rect(place.x, place.y, place.width, above)
        self._toolbar_place = Rect(place.x, place.bottom - below, place.width, below)
        self._board.camera.resize(Rect(place.x, place.y + above, place.width, place.height - above - below))

    def _compose(self, under: Callable[[], None] | None) -> None:
        """Draw a frame on its own surface, which also says what a click or a key would do."""
        canvas, mouse = self._ui.surface, self._controls.mouse
        if canvas.get_size() != self._rect.size:
            canvas = Surface(self._rect.size, depth=32)
        self._lay_out()
        self._ui = ui = Interface(canvas, mouse, covered=self._ui.hotspot_at(mouse) is not None)
        cell = self._board.cell_at(mouse) if self._has_tips and not ui.covered else None
        stage.draw_stage(ui, self._board, self._playback, self._orders, cell, self._marked(), under)
        self._draw_panels(ui, cell)
        ui.draw_tip()

    def _marked(self) -> dict[int, Colour]:
        return {}

    def _draw_panels(self, ui: Interface, cell: Cell | None) -> None:
        if self._goal_place:
            stage.draw_goal(ui, self._goal_place, self._goal)
        if self._player and self._toolbar_place:
            playback, is_running = self._playback, not (self._is_paused or self._playback.ending)
            waiting = "The search AI is thinking…" if playback.is_thinking else "Watching…"
            waiting = "The battle is over" if playback.ending else waiting if is_running else "Paused"
            height = self._player.draw_toolbar(ui, self._toolbar_place, waiting, self._skip if is_running else None)
            width = self._toolbar_place.width
            self._toolbar_heights[width] = max(height, self._toolbar_heights.get(width, toolbar.HEIGHT))

    def _lend_ground(self, surface: Surface, under: Callable[[Surface], object]) -> None:
        canvas, view, clip = self._ui.surface, self._board.camera.view, surface.get_clip()
        shown = view.move(self._rect.topleft).clip(clip)
        surface.set_clip(shown)
        try:
            surface.blit(canvas, self._rect)
            under(surface)
        finally:
            surface.set_clip(clip)
        canvas.blit(surface, shown.move(-self._rect.x, -self._rect.y), shown)

    def _skip(self) -> None:
        self._hurry = _MOST_HURRY

    def _click(self, pixel: tuple[int, int], secondary: bool) -> None:
        if not (cell := self._board.cell_at(pixel)):
            return
        orders, figure = self._orders, self._playback.figure_at(cell)
        if orders and (secondary or orders.called_target is not None or orders.preview(cell).action):
            orders.click(cell, calling=secondary)
        else:
            self._select(figure.id if figure else None)

    def _select(self, creature: int | None) -> None:
        if creature is not None and self._player and self._player.can_command(creature):
            self._player.command(creature)

    def _scroll(self, pixel: tuple[int, int], steps: int) -> None:
        if self._board.camera.view.collidepoint(pixel):
            self._board.camera.zoom(steps, pixel)

    def _pan(self, pixels: Vector2) -> None:
        self._board.camera.pan(pixels)


def _checked_rect(given: Rect | Sequence[int]) -> Rect:
    try:
        rect = Rect(given)
    except (TypeError, ValueError, OverflowError):
        raise AffrayError(f"a rect is a pygame Rect, or x, y, width and height, not {given!r:.60}") from None
    if not 1 <= min(rect.size) <= max(rect.size) <= LARGEST_SIDE:
        raise AffrayError(f"each side of a rect is from 1 to {LARGEST_SIDE:,} pixels, and this is {rect.size}")
    return rect


def _checked_number(what: str, given: float, least: float, most: float) -> float:
    if not (isinstance(given, Real) and least <= given <= most):
        limit = f"to {most:,}" if math.isfinite(most) else "up"
        raise AffrayError(f"{what} must be a number from {least} {limit}, not {given!r:.60}")
    return float(given)


def _checked_pair(what: str, given: Sequence[float], sort: type) -> tuple[int, int]:
    try:
        x, y = given
        if isinstance(x, sort) and isinstance(y, sort) and max(abs(x), abs(y)) < 2**24:
            return math.floor(x), math.floor(y)
    except (TypeError, ValueError):
        pass
    raise AffrayError(f"{what} is an x and a y, not {given!r:.60}")
