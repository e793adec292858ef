"""The window and its loop: pygame's events go in, and frames come out."""

import os
from functools import partial

import pygame
from pygame import Surface, Vector2
from pygame.event import Event

from affray import AffrayError, Battle, Scenario
from affray.demo.art.tokens import token
from affray.demo.playback import playback_for
from affray.demo.playback.base import Playback
from affray.demo.screens.battle import BattleScreen
from affray.demo.screens.menu import Menu
from affray.demo.ui.widgets import Interface

SMALLEST = (900, 600)
FRAME_RATE = 60
LONGEST_FRAME = 0.1  # After a stall, the battle does not jump.

_USUAL = (1360, 840)
_DRAG = 6  # Pixels, past which a press is no click.
_PAN_SPEED = 900
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_SAME_KEYS = {"enter": "return", "+": "="}


class Window:
    """It opens on the menu. Raises AffrayError if there is no display."""

    def __init__(self, size: tuple[int, int] | None = None, seed: int | None = None, speed: float = 1.0) -> None:
        """`seed` is that of the battles chosen from the menu; without it, each draws its own."""
        _open_display(size)
        self.screen: BattleScreen | None = None
        self.ui = Interface(Surface((1, 1)))
        self.is_open = True
        self._seed, self._speed = seed, speed
        self._menu: Menu | None = None
        self._mouse = (-1, -1)
        self._pressed_at: tuple[int, int] | None = None
        self._dragging = False
        self._held: set[str] = set()

    def open(self, playback: Playback) -> BattleScreen:
        again = partial(self._fight_again, playback.battle) if playback.battle else None
        self.screen = BattleScreen(playback, self._leave, again, self.screen.speed if self.screen else self._speed)
        return self.screen

    def run(self) -> None:
        clock = pygame.time.Clock()
        try:
            while self.is_open:
                self.frame(min(clock.tick(FRAME_RATE) / 1000, LONGEST_FRAME))
        finally:
            pygame.quit()

    def frame(self, seconds: float) -> None:
        stale = False
        for event in pygame.event.get():
            if stale and event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONUP):
                self._draw(0)  # A key or a click must meet the buttons that the events before it have left.
            self._handle(event)
            stale = True
        self._draw(seconds)
        pygame.display.flip()

    def _draw(self, seconds: float) -> None:
        display = pygame.display.get_surface()
        assert display
        # A window that is too small for the layout shows it shrunk.
        shrinking = min(1, display.get_width() / SMALLEST[0], display.get_height() / SMALLEST[1])
        surface = display
        if shrinking < 1 or display.get_bitsize() != 32:
            surface = Surface(Vector2(display.get_size()) / shrinking, depth=32)
        self.ui = Interface(surface, self._mouse, covered=self.ui.hotspot_at(self._mouse) is not None)
        if self.screen:
            for key in self._held:
                self.screen.pan(Vector2(_ARROWS[key]) * _PAN_SPEED * seconds)
            self.screen.update(seconds)
            self.screen.draw(self.ui)
        else:
            self._menu = self._menu or Menu(self._start, self._close)
            self._menu.update()
            self._menu.draw(self.ui)
        self.ui.draw_tip()
        if surface is not display:
            display.blit(pygame.transform.smoothscale(surface, display.get_size()), (0, 0))

    def _handle(self, event: Event) -> None:
        match event.type:
            case pygame.QUIT:
                self._close()
            case pygame.KEYDOWN:
                name = _key_name(event)
                self._held |= {name} & _ARROWS.keys()
                if action := self.ui.keys.get(name):
                    action()
            case pygame.KEYUP:
                self._held.discard(_key_name(event))
            case pygame.WINDOWLEAVE:
                self._mouse = (-1, -1)
            case pygame.MOUSEWHEEL if self.screen:
                self.screen.scroll(self._mouse, event.y)
            case pygame.MOUSEMOTION:
                self._move_mouse(event.pos)
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._move_mouse(event.pos)
                self._pressed_at, self._dragging = self._mouse, False
            case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                if self._pressed_at and not self._dragging and event.button != pygame.BUTTON_MIDDLE:
                    self._click(self._pressed_at, secondary=event.button == pygame.BUTTON_RIGHT)
                self._pressed_at, self._dragging = None, False

    def _move_mouse(self, position: tuple[int, int]) -> None:
        stretch = self.ui.surface.get_width() / pygame.display.get_window_size()[0]
        before, self._mouse = self._mouse, (round(position[0] * stretch), round(position[1] * stretch))
        if self.screen and self._pressed_at and not self.ui.hotspot_at(self._pressed_at):
            self._dragging |= Vector2(self._mouse).distance_to(self._pressed_at) > _DRAG
            if self._dragging:
                self.screen.pan(Vector2(before) - self._mouse)

    def _click(self, pixel: tuple[int, int], secondary: bool) -> None:
        spot = self.ui.hotspot_at(pixel)
        if spot and spot.action and not secondary:
            spot.action()
        elif self.screen and not spot:
            self.screen.click(pixel, secondary=secondary)

    def _start(self, scenario: Scenario, humans: tuple[str, ...]) -> None:
        self.open(playback_for(Battle(scenario, self._seed, humans=humans, ask_reactions=True)))

    def _fight_again(self, battle: Battle) -> None:
        """The next battle of the same seed."""
        humans = [team.name for team in battle.teams if team.ai == "human"]
        number = (battle.number + 1) % 2**64
        self.open(playback_for(Battle(battle.scenario, battle.seed, battle=number, humans=humans, ask_reactions=True)))

    def _leave(self) -> None:
        self.screen = None

    def _close(self) -> None:
        self.is_open = False


def is_unseen() -> bool:
    """Whether the window is drawn in memory alone."""
    return pygame.display.get_driver() in ("offscreen", "dummy")


def _key_name(event: Event) -> str:
    """As `Button.key` has it. The keypad's keys are named "[1]" and so on."""
    name = pygame.key.name(event.key).strip("[]")
    return _SAME_KEYS.get(name, name)


def _open_display(size: tuple[int, int] | None) -> None:
    try:
        pygame.display.init()
        if is_unseen() and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("no display was found")  # SDL falls back on these, and nobody would see the window.
        desktop = pygame.display.get_desktop_sizes()[0]
        size = size or (min(_USUAL[0], desktop[0] - 40), min(_USUAL[1], desktop[1] - 100))
        pygame.display.set_icon(token("sword", 0, 58))
        pygame.display.set_caption("affray")
        pygame.display.set_mode(size, pygame.RESIZABLE)
    except pygame.error as error:
        raise AffrayError(
            f"cannot open a window: {error}. Use a desktop, or write a picture instead: "
            "affray play SCENARIO --record battle.gif"
        ) from None
