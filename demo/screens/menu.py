"""The first screen: a card for each bundled scenario."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame
from pygame import Rect, Surface
from pygame.event import Event

import affray
from affray import Battle
from affray.demo.art import theme
from affray.demo.art.text import BODY, HEADING, SMALL, TITLE, label, wrap, write
from affray.demo.screens.pictures import picture
from affray.demo.ui.controls import Controls, presses
from affray.demo.ui.widgets import GAP, Button, Interface, flow

_MARGIN, _GUTTER = 24, 14
_COLUMNS = 5
_FOOT = 132
_MOST_TICKS = 1500
_OPPONENTS = {
    "as written": "Each team has the AI that the scenario gives it",
    "search": "It looks ahead, and is the strongest",
    "tactical": "It weighs each move and blow",
    "brute": "It charges the nearest enemy, and is the weakest",
}


class Menu:
    """`start` is called with a scenario, and who is to play those teams that do not keep their own AI."""

    def __init__(self, start: Callable[[affray.Scenario, Mapping[str, str]], None], quit: Callable[[], None]) -> None:
        self._start, self._quit = start, quit
        self._scenarios = sorted(map(affray.load, affray.bundled_scenarios()), key=_area)
        self._chosen = 0
        self._battles: list[Battle] = []
        self._pictures: dict[int, Surface] = {}
        self._opponent = 0
        self._controls = Controls()
        self.rect = Rect(0, 0, 1, 1)
        self.ui = Interface(Surface(self.rect.size))

    def handle(self, event: Event) -> bool:
        if presses(event):
            self.draw(Surface(self.rect.size, depth=32))
        return self._controls.handle(event, self.rect, self.ui)

    def update(self, seconds: float) -> None:
        """The pictures come one to a frame, so that the menu is there at once."""
        for scenario in self._scenarios[len(self._battles) :][:1]:
            self._battles.append(_mid_battle(scenario))

    def draw(self, surface: Surface) -> None:
        self.ui = ui = Interface(surface, self._controls.mouse)
        window = self.rect
        ui.surface.fill(theme.NIGHT)
        name = write(ui.surface, "affray", (_MARGIN, 22), theme.GOLD, TITLE)
        write(ui.surface, "Choose a battle to watch or to fight.", (name.right + 18, name.bottom - 21), theme.MUTED)
        cards = Rect(_MARGIN, 74, window.width - 2 * _MARGIN + _GUTTER, window.height - 74 - _FOOT - 4)
        width, height = cards.width // _COLUMNS, cards.height // -(len(self._scenarios) // -_COLUMNS)
        for index in range(len(self._scenarios)):
            row, column = divmod(index, _COLUMNS)
            place = Rect(cards.x + column * width, cards.y + row * height, width - _GUTTER, height - _GUTTER)
            self._draw_card(ui, place, index)
        self._draw_foot(ui, Rect(0, window.bottom - _FOOT, window.width, _FOOT))
        for key, step in {"left": -1, "right": 1, "up": -_COLUMNS, "down": _COLUMNS}.items():
            ui.keys[key] = partial(self._choose, (self._chosen + step) % len(self._scenarios))
        ui.draw_tip()

    def _change_opponent(self) -> None:
        self._opponent = (self._opponent + 1) % len(_OPPONENTS)

    def _play(self, scenario: affray.Scenario, team: str) -> None:
        enemies = [name for name in scenario.teams if name not in scenario.teams[team].allies] * (self._opponent > 0)
        self._start(scenario, dict.fromkeys(enemies, list(_OPPONENTS)[self._opponent]) | {team: "human"})

    def _choose(self, index: int) -> None:
        self._chosen = index

    def _draw_card(self, ui: Interface, place: Rect, index: int) -> None:
        scenario, chosen = self._scenarios[index], index == self._chosen
        watch = partial(self._start, scenario, {})
        hovered = ui.hotspot(scenario.name, place, watch if chosen else partial(self._choose, index))
        pygame.draw.rect(ui.surface, theme.RAISED if hovered else theme.PANEL, place, border_radius=10)
        frame = Rect(place.x + 6, place.y + 6, place.width - 12, place.height - 58)
        if index < len(self._battles):
            if index not in self._pictures or self._pictures[index].get_size() != frame.size:
                self._pictures[index] = picture(self._battles[index], frame.size, close_up=True)
            ui.surface.blit(self._pictures[index], frame)
        x, room = place.x + 12, place.width - 24
        write(ui.surface, scenario.name, (x, frame.bottom + 10), theme.GOLD if chosen else theme.INK, BODY, width=room)
        write(
            ui.surface, label(" against ".join(scenario.teams)), (x, frame.bottom + 30), theme.MUTED, SMALL, width=room
        )
        if chosen:
            pygame.draw.rect(ui.surface, theme.GOLD, place, 2, border_radius=10)

    def _draw_foot(self, ui: Interface, place: Rect) -> None:
        scenario = self._scenarios[self._chosen]
        ui.panel(place)
        write(ui.surface, scenario.name, (_MARGIN, place.y + 18), size=HEADING)
        for line in wrap(scenario.description, BODY, place.width - 2 * _MARGIN)[:1]:
            write(ui.surface, line, (_MARGIN, place.y + 48), theme.MUTED)
        buttons = [Button("Watch", partial(self._start, scenario, {}), "return", chosen=True)]
        for number, team in enumerate(scenario.teams, 1):
            buttons.append(Button(f"Play {team}", partial(self._play, scenario, team), str(number)))
        opponent, hint = list(_OPPONENTS.items())[self._opponent]
        buttons.append(Button(f"Opponent: {opponent}", self._change_opponent, "o", hint=hint))
        for button, spot in flow(buttons, place.width, 34, 2 * GAP):
            ui.button(button, spot.move(_MARGIN, place.y + 80))
        leave = Button("Quit", self._quit, "q")
        ui.button(leave, Rect(place.right - _MARGIN - leave.width, place.y + 80, leave.width, 34), flat=True)


def _mid_battle(scenario: affray.Scenario) -> Battle:
    """Its first battle, once it has cost a tenth of all the hit points."""
    battle = Battle(scenario, seed=1)
    enough = battle.columns().hp.sum() * 0.9
    for _ in range(_MOST_TICKS):
        battle.tick()
        if battle.columns().hp.sum() < enough:
            break
    return battle


def _area(scenario: affray.Scenario) -> int:
    return scenario.map.width * scenario.map.height
