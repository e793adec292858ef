import pygame
import pytest
from pygame import Vector2

import affray
from affray.demo.art import body_diagram
from affray.demo.screens.window import Window


class Player:
    """Somebody at the window, who has only the mouse and the keys."""

    def __init__(self, window):
        self.window = window

    @property
    def screen(self):
        return self.window.screen

    @property
    def battle(self):
        return self.screen.playback.battle

    @property
    def tip(self):
        tip = self.window.ui.tip
        return "\n".join(f"{line.text.strip()} {line.value}".strip() for line in tip.lines) if tip else ""

    @property
    def log(self):
        return "\n".join(entry.text for entry in self.screen.playback.log)

    def open(self, scenario, humans=(), seed=1):
        self.window.open(affray.Battle(scenario, seed, humans=humans, ask_reactions=True))
        self.window.frame(0)
        if humans:
            self.wait()
        return self.battle

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, fields))
        self.window.frame(0)

    def press(self, name):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.event.Event(kind, key=pygame.key.key_code(name)))
        self.window.frame(0)

    def pixel(self, what):
        """Of a button by its text, or of a cell."""
        if isinstance(what, str):
            return next(spot.place.center for spot in self.window.ui.hotspots if spot.name == what)
        return what if isinstance(what, Vector2) else self.screen.board.pixel(what)

    def part(self, name):
        """The pixel of a part, in the open diagram of a called shot."""
        figure = self.screen.playback.figure(self.screen.orders.called_target)
        limb = next(
            each for each in body_diagram.lay_out(tuple((p.name, p.zone) for p in figure.parts)) if each.name == name
        )
        place = next(spot.place for spot in self.window.ui.hotspots if spot.name == "Body")
        return place.center + limb.middle * place.width / 2

    def hover(self, what):
        stretch = pygame.display.get_window_size()[0] / self.window.ui.surface.get_width()
        position = tuple(round(side * stretch) for side in self.pixel(what))
        self.post(pygame.MOUSEMOTION, pos=position)
        return position

    def click(self, what, button=pygame.BUTTON_LEFT):
        position = self.hover(what)
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=position, button=button))
        self.post(pygame.MOUSEBUTTONUP, pos=position, button=button)

    def sees(self, text):
        return any(spot.name == text for spot in self.window.ui.hotspots)

    def wait(self, seconds=2.0):
        """Until it is asked for something, or sees the result."""
        for _ in range(5000):
            if self.screen.playback.decision or self.screen.shows_result:
                self.window.frame(0)
                return
            self.window.frame(seconds)
        raise AssertionError("the game never came to rest")


@pytest.fixture
def player(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    yield Player(Window((1000, 640), seed=1))
    pygame.display.quit()


@pytest.fixture
def arena():
    """Makes a scenario in which a hero at (2, 3) moves first, whatever the dice, and a foe that outlasts its blows."""

    def make(hero=(), foe=(), *, foe_at=(3, 3), **more):
        return affray.Scenario.from_dict(
            {
                "map": {"width": 14, "height": 8},
                "creatures": {
                    "hero": {"hp": 900, "dexterity": 30, "weapons": ["longsword", "shortbow"], **dict(hero)},
                    "foe": {"hp": 900, "weapons": ["club"], **dict(foe)},
                },
                "teams": {"us": {"units": {"hero": [(2, 3)]}}, "them": {"ai": "brute", "units": {"foe": [foe_at]}}},
                **more,
            }
        )

    return make
