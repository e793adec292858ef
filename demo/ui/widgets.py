"""Buttons and tooltips. Each frame draws them anew, and says as it goes what a click or a key would do."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from affray.demo.art import theme
from affray.demo.art.text import BODY, SMALL, measure, wrap, write
from affray.demo.art.theme import Colour, mix

GAP = 6
_TIP_WIDTH = 330


class Line(NamedTuple):
    """A line of a tooltip, with a `value` at its right."""

    text: str
    colour: Colour = theme.MUTED
    value: str = ""
    size: int = SMALL


class Tip(NamedTuple):
    """A tooltip. Under its lines go `bars`, the chance of each total of damage."""

    lines: Sequence[Line]
    bars: Sequence[float] = ()


class Button(NamedTuple):
    """`key` is pygame's name for its key. With an `why_not` it is greyed, and its tooltip says why."""

    text: str
    action: Callable[[], object]
    key: str = ""
    note: str = ""
    chosen: bool = False
    why_not: str = ""
    hint: str = ""

    @property
    def key_cap(self) -> str:
        return {"return": "Enter", "escape": "Esc", "=": "+", "-": "−"}.get(self.key, self.key.capitalize())

    @property
    def width(self) -> int:
        return 14 + sum(measure(text, SMALL) + GAP for text in (self.key_cap, self.text[:32], self.note) if text)


class Hotspot(NamedTuple):
    name: str
    place: Rect
    action: Callable[[], object] | None


class Interface:
    """One frame's surface, and the hotspots and keys that it shows."""

    def __init__(self, surface: Surface, mouse: tuple[int, int] = (-1, -1), covered: bool = False) -> None:
        """`covered` says that in the last frame a widget lay between the mouse and the map."""
        self.surface = surface
        self.mouse = mouse
        self.covered = covered
        self.hotspots: list[Hotspot] = []
        self.keys: dict[str, Callable[[], object]] = {}
        self.tip: Tip | None = None
        self.tip_side = 1
        """Right of `tip_clears`, or for -1 left of it, if there is room."""
        self.tip_clears = Rect(mouse, (0, 0)).inflate(48, 0)

    def hotspot(self, name: str, place: Rect, action: Callable[[], object] | None = None) -> bool:
        """Claim the clicks in a place, over all that was drawn before. Returns whether the mouse is there."""
        self.hotspots.append(Hotspot(name, place, action))
        if hovered := bool(place.collidepoint(self.mouse)):
            self.tip = None
        return hovered

    def hotspot_at(self, pixel: tuple[int, int]) -> Hotspot | None:
        return next((spot for spot in reversed(self.hotspots) if spot.place.collidepoint(pixel)), None)

    def panel(self, place: Rect, *, floating: bool = False) -> None:
        self.hotspot("", place)
        pygame.draw.rect(self.surface, theme.PANEL, place, border_radius=10 * floating)
        if floating:
            pygame.draw.rect(self.surface, theme.EDGE, place, 1, border_radius=10)

    def button(self, button: Button, place: Rect, *, flat: bool = False) -> None:
        usable = not button.why_not
        hovered = self.hotspot(button.text, place, button.action if usable else None)
        if button.key and usable:
            self.keys[button.key] = button.action
        if hovered:
            self.tip = Tip([line for line in (Line(button.hint), Line(button.why_not, theme.HARM)) if line.text])
        fill = theme.GOLD if button.chosen else theme.PANEL if flat or not usable else theme.RAISED
        fill = mix(fill, theme.WHITE, 0.1 * (hovered and usable))
        pygame.draw.rect(self.surface, fill, place, border_radius=6)
        if not (usable or flat):
            pygame.draw.rect(self.surface, theme.RAISED, place, 1, border_radius=6)
        colours = (theme.GOLD, theme.MUTED if flat else theme.INK, theme.MUTED)
        if button.chosen or not usable:
            colours = ((110, 84, 30), theme.NIGHT, (110, 84, 30)) if button.chosen else (theme.FAINT,) * 3
        x = place.x + 10 + max(0, place.width - button.width) // 2
        for text, colour in zip((button.key_cap, button.text[:32], button.note), colours, strict=True):
            if text:
                x = write(self.surface, text, (x, place.centery + 1), colour, SMALL, anchor="midleft").right + GAP

    def draw_tip(self) -> None:
        """The last thing in a frame."""
        if not self.tip:
            return
        lines = [
            line._replace(text=text)
            for line in self.tip.lines
            if line.text or line.value
            for text in ((line.text,) if line.value else wrap(line.text, line.size, _TIP_WIDTH))
        ]
        if not lines:
            return
        width = max(
            measure(line.text, line.size) + measure(line.value, line.size) + 24 * bool(line.value) for line in lines
        )
        width = min(max(width, 200 * bool(self.tip.bars)), _TIP_WIDTH)
        box = Rect(0, 0, width + 24, sum(line.size - 1 for line in lines) + 17 + 44 * bool(self.tip.bars))
        y = self.mouse[1]
        window = self.surface.get_rect()
        lefts = (self.tip_clears.right + GAP, self.tip_clears.left - GAP - box.width)[:: self.tip_side]
        box.x = next((left for left in lefts if 0 <= left <= window.right - box.width), lefts[0])
        box.y = y + 22 if y + 22 + box.height < window.bottom - 36 else y - 22 - box.height
        box.clamp_ip(window)
        pygame.draw.rect(self.surface, theme.NIGHT, box, border_radius=8)
        pygame.draw.rect(self.surface, theme.EDGE, box, 1, border_radius=8)
        y = box.y + 11
        for line in lines:
            value = write(self.surface, line.value, (box.right - 12, y), theme.INK, line.size, anchor="topright")
            room = width - value.width * bool(line.value)
            write(self.surface, line.text, (box.x + 12, y), line.colour, line.size, width=room)
            y += line.size - 1
        _draw_bars(self.surface, Rect(box.x + 12, y + 4, width, 34), self.tip.bars)


def flow(buttons: Iterable[Button], width: int, height: int, gap: int = GAP) -> list[tuple[Button, Rect]]:
    """Set buttons in rows from (0, 0), like words on a page."""
    placed, x, y = [], 0, 0
    for button in buttons:
        if x and x + button.width > width:
            x, y = 0, y + height + gap
        placed.append((button, Rect(x, y, button.width, height)))
        x += button.width + gap
    return placed


def heading(text: str, value: str = "") -> Line:
    return Line(text, theme.INK, value, BODY)


def _draw_bars(surface: Surface, place: Rect, chances: Sequence[float]) -> None:
    if not chances:
        return
    step, tallest = min(place.width / len(chances), 20), max(chances)
    for index, chance in enumerate(chances):
        height = max(1, round(place.height * chance / tallest))
        bar = Rect(round(place.x + index * step), place.bottom - height, max(1, int(step) - 1 - (step > 8)), height)
        pygame.draw.rect(surface, theme.GOLD if chance else theme.RAISED, bar)
