"""Smooth shapes. pygame's own have jagged edges, so these are drawn large and then shrunk."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import pygame
from pygame import Surface, Vector2

from affray.demo.art.text import Point
from affray.demo.art.theme import Colour

Paint = Colour | tuple[int, int, int, int]


class Canvas:
    """A square picture whose middle is (0, 0), and whose sides are `extent` away. Paint replaces what is under it."""

    def __init__(self, pixels: float, extent: float = 1.0, fringe: Colour = (0, 0, 0)) -> None:
        """`fringe` is the colour that edges fade to."""
        self._pixels = max(1, round(pixels))
        side = self._pixels * (4 if pixels < 100 else 2)
        self._surface = Surface((side, side), pygame.SRCALPHA)
        self._surface.fill((*fringe, 0))
        self._unit = side / 2 / extent
        self._middle = Vector2(side / 2, side / 2)

    def disc(self, paint: Paint, centre: Point, radius: float) -> None:
        pygame.draw.circle(self._surface, paint, self._pixel(centre), radius * self._unit)

    def polygon(self, paint: Paint, corners: Iterable[Point]) -> None:
        pygame.draw.polygon(self._surface, paint, [self._pixel(corner) for corner in corners])

    def stroke(self, paint: Paint, points: Sequence[Point], width: float, end_width: float | None = None) -> None:
        """A line with round joints, which tapers if it has an `end_width`."""
        taper = 0 if end_width is None else (end_width - width) / max(1, len(points) - 1)
        joints = [(Vector2(point), (width + taper * index) / 2) for index, point in enumerate(points)]
        for point, radius in joints:
            self.disc(paint, point, radius)
        for (start, wide), (end, narrow) in pairwise(joints):
            if start != end:
                side = (end - start).normalize().rotate(90)
                self.polygon(
                    paint, (start + side * wide, end + side * narrow, end - side * narrow, start - side * wide)
                )

    def finished(self) -> Surface:
        return pygame.transform.smoothscale(self._surface, (self._pixels, self._pixels))

    def _pixel(self, point: Point) -> Vector2:
        return self._middle + Vector2(point) * self._unit


def arc(centre: Point, radius: float, start: float, end: float, steps: int = 12) -> list[Vector2]:
    """Points along a circle, between two angles in degrees clockwise from east."""
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [Vector2(centre) + Vector2(math.cos(angle), math.sin(angle)) * radius for angle in angles]


def stamp(surface: Surface, image: Surface, centre: Point, opacity: float = 1.0) -> None:
    """Draw an image by its middle."""
    if opacity < 1:
        image = image.copy()
        image.set_alpha(round(255 * max(0.0, opacity)))
    surface.blit(image, (round(centre[0] - image.get_width() / 2), round(centre[1] - image.get_height() / 2)))
