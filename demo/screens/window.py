"""The window and its loop: pygame's events go in, and frames come out."""

import os
from collections.abc import Callable, Mapping
from functools import partial

import pygame
from pygame import Surface, Vector2
from pygame.event import Event

from affray import AffrayError, Battle, Bot, Replay, Scenario
from affray.demo.art.tokens import token
from affray.demo.playback import is_army
from affray.demo.screens.battle import BattleScreen
from affray.demo.screens.menu import Menu
from affray.demo.screens.pictures import checked_size
from affray.demo.ui.widgets import Button, Interface

SMALLEST = (900, 600)
FRAME_RATE = 60
LONGEST_FRAME = 0.1  # After a stall, the battle does not jump.

_USUAL = (1360, 840)


def play(battle: Battle | Replay, *, size: tuple[int, int] | None = None, speed: float = 1.0) -> None:
    """Open the window on a battle, with your Processors, rules and bots, and return when it is closed.

    Its human teams are played with the mouse. The battle is left as far on as it got. `size` is the window's, and
    `speed` that of the animation. Raises AffrayError, as when there is no display.
    """
    screen = BattleScreen(battle, SMALLEST, Button("Quit", _ask_to_quit, "escape"))
    try:
        screen.speed = speed
        Window(size and checked_size(size)).run(screen)
    finally:
        screen.close()


def _ask_to_quit() -> None:
    pygame.event.post(Event(pygame.QUIT))


class Window:
    """It opens on the menu. Raises AffrayError if there is no display."""

    def __init__(
        self,
        size: tuple[int, int] | None = None,
        seed: int | None = None,
        speed: float = 1.0,
        setup: Callable[[Battle], object] | None = None,
    ) -> None:
        """The battles that it begins are handed to `setup`. Without a `seed`, each draws its own."""
        _open_display(size)
        self.screen: BattleScreen | None = None
        self.is_open = True
        self._seed, self._speed, self._setup = seed, speed, setup
        self._menu: Menu | None = None
        self._shrunk = Surface((1, 1))

    @property
    def ui(self) -> Interface:
        """Of the latest frame."""
        return self._shown().ui

    def open(self, source: Battle | Replay) -> BattleScreen:
        """A battle of few creatures then ticks through esper's Processors, as in a game that has its own."""
        if isinstance(source, Battle) and not is_army(source):
            with source.world():
                pass
        again = partial(self._fight_again, source) if isinstance(source, Battle) else None
        speed = self.screen.speed if self.screen else self._speed
        self.screen = BattleScreen(source, self._layout_size(), Button("Menu", self._leave, "escape"), again)
        self.screen.speed = speed
        return self.screen

    def run(self, screen: BattleScreen | None = None) -> None:
        self.screen, clock = screen or self.screen, pygame.time.Clock()
        try:
            while self.is_open:
                self.frame(min(clock.tick(FRAME_RATE) / 1000, LONGEST_FRAME))
        finally:
            pygame.display.quit()

    def frame(self, seconds: float) -> None:
        display, size = pygame.display.get_surface(), self._layout_size()
        assert display
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                self._close()
            elif hasattr(event, "pos"):
                stretched = Vector2(event.pos) * size[0] / display.get_width()
                self._shown().handle(Event(event.type, event.dict | {"pos": stretched}))
            else:
                self._shown().handle(event)
        shown = self._shown()
        shown.update(seconds)
        if size == display.get_size():
            shown.draw(display)
        else:
            self._shrunk = self._shrunk if self._shrunk.get_size() == size else Surface(size, depth=32)
            shown.draw(self._shrunk)
            display.blit(pygame.transform.smoothscale(self._shrunk, display.get_size()), (0, 0))
        pygame.display.flip()

    def _layout_size(self) -> tuple[int, int]:
        """A window that is too small for the layout shows it shrunk."""
        width, height = (max(side, 90) for side in pygame.display.get_window_size())
        stretch = max(1, SMALLEST[0] / width, SMALLEST[1] / height)
        return min(round(width * stretch), 8192), min(round(height * stretch), 8192)

    def _shown(self) -> BattleScreen | Menu:
        shown = self.screen or self._menu or Menu(self._start, self._close)
        if isinstance(shown, Menu):
            self._menu = shown
        if shown.rect.size != (size := self._layout_size()):
            shown.rect = pygame.Rect((0, 0), size)
        return shown

    def _start(self, scenario: Scenario, ais: Mapping[str, str]) -> None:
        self._begin(Battle(scenario, self._seed, ask_reactions=True), ais)

    def _fight_again(self, battle: Battle) -> None:
        """The next battle of the same seed."""
        following = Battle(battle.scenario, battle.seed, battle=(battle.number + 1) % 2**64, ask_reactions=True)
        self._begin(following, {team.name: team.ai for team in battle.teams})

    def _begin(self, battle: Battle, ais: Mapping[str, str | Bot]) -> None:
        if self._setup:
            self._setup(battle)
        for team, ai in ais.items():
            battle.set_ai(team, ai)
        self.open(battle)

    def _leave(self) -> None:
        self.screen = None

    def _close(self) -> None:
        self.is_open = False


def is_unseen() -> bool:
    """Whether the window is drawn in memory alone."""
    return pygame.display.get_driver() in ("offscreen", "dummy")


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
