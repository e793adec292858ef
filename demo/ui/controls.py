"""pygame's events, as presses of an Interface's buttons and as gestures on what lies under them."""

from typing import Protocol

import pygame
from pygame import Rect, Vector2
from pygame.event import Event

from affray.demo.ui.widgets import Interface

NOWHERE = (-1, -1)

_DRAG = 6  # Pixels, past which a press is no click.
_SAME_KEYS = {"enter": "return", "+": "="}


class Gestures(Protocol):
    def click(self, pixel: tuple[int, int], secondary: bool, /) -> object: ...
    def scroll(self, pixel: tuple[int, int], steps: int, /) -> object: ...
    def pan(self, pixels: Vector2, /) -> object: ...


class Controls:
    """Its pixels count from the corner of the place where the Interface is shown."""

    def __init__(self) -> None:
        self.mouse = NOWHERE
        self.held: set[str] = set()
        self._last = NOWHERE
        self._pressed_at: tuple[int, int] | None = None
        self._is_dragging = False

    def handle(self, event: Event, place: Rect, ui: Interface, gestures: Gestures | None = None) -> bool:
        """Say whether the event was meant for it."""
        match event.type:
            case pygame.KEYDOWN:
                self.held.add(name := key_name(event))
                if action := ui.keys.get(name):
                    action()
                return action is not None
            case pygame.KEYUP:
                self.held.discard(key_name(event))
            case pygame.WINDOWLEAVE:
                self.mouse = NOWHERE
            case pygame.MOUSEWHEEL if gestures and self.mouse != NOWHERE:
                gestures.scroll(self.mouse, event.y)
                return True
            case pygame.MOUSEMOTION:
                self._move(event.pos, place, ui, gestures)
                return self._is_dragging
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._move(event.pos, place, ui, gestures)
                self._pressed_at, self._is_dragging = None if self.mouse == NOWHERE else self.mouse, False
                return self._pressed_at is not None
            case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT and (pixel := self._pressed_at):
                is_click = not self._is_dragging and event.button != pygame.BUTTON_MIDDLE
                self._pressed_at, self._is_dragging = None, False
                if is_click:
                    _click(pixel, event.button == pygame.BUTTON_RIGHT, ui, gestures)
                return True
        return False

    def _move(self, position: tuple[int, int], place: Rect, ui: Interface, gestures: Gestures | None) -> None:
        before, self._last = self._last, (round(position[0] - place.x), round(position[1] - place.y))
        self.mouse = self._last if place.collidepoint(position) else NOWHERE
        if gestures and self._pressed_at and not ui.hotspot_at(self._pressed_at):
            self._is_dragging |= Vector2(self._last).distance_to(self._pressed_at) > _DRAG
            if self._is_dragging:
                gestures.pan(Vector2(before) - self._last)


def presses(event: Event) -> bool:
    """Whether it may press a button, and so must meet those that the events before it have left."""
    return event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONUP)


def key_name(event: Event) -> str:
    """As `Button.key` has it. The keypad's keys are named "[1]" and so on."""
    name = pygame.key.name(event.key).strip("[]")
    return _SAME_KEYS.get(name, name)


def _click(pixel: tuple[int, int], secondary: bool, ui: Interface, gestures: Gestures | None) -> None:
    spot = ui.hotspot_at(pixel)
    if spot and spot.action and not secondary:
        spot.action()
    elif gestures and not spot:
        gestures.click(pixel, secondary)
