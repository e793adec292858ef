"""The playing pieces."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from affray.demo import theme
from affray.demo.emblems import draw_emblem
from affray.demo.sketch import Paint, Sketch, arc
from affray.demo.theme import Colour, mix

# By livery: a disc, a square, a hexagon, a pentagon. Each is its corners, their distance, and the first one's angle.
_OUTLINES = ((24, 0.5, 0), (4, 0.6, 45), (6, 0.57, 0), (5, 0.58, -90))
_ROUNDING = 0.3

METER_DROP = 0.42
"""From the middle of a token to its meter, in widths."""


@lru_cache(maxsize=512)
def token(emblem: str, livery: int, width: int) -> Surface:
    """A piece that fills a cell `width` pixels wide."""
    colour = theme.livery_colour(livery)
    sketch = Sketch(width * 1.1, 1.1)
    _plate(sketch, (0, 0, 0, 80), livery, 1.08, Vector2(0.05, 0.17))
    _plate(sketch, mix(colour, theme.NIGHT, 0.85), livery, 1.08, Vector2(0, 0.04))
    _plate(sketch, mix(colour, theme.NIGHT, 0.45), livery, 1.0, Vector2(0, 0.06))
    _plate(sketch, mix(colour, theme.WHITE, 0.4), livery, 1.0, Vector2(0, -0.03))
    _plate(sketch, colour, livery, 0.91, Vector2(0, -0.02))
    draw_emblem(sketch, emblem, 0.56, mix(colour, theme.NIGHT, 0.87), colour)
    return sketch.finished()


@lru_cache(maxsize=64)
def halo(colour: Colour, livery: int, width: int) -> Surface:
    """A rim of light, to go under a token."""
    sketch = Sketch(width * 1.4, 1.4, fringe=colour)
    rim = min(0.15, 6 / width)
    _plate(sketch, (*colour, 70), livery, 1.08 + 2.2 * rim, Vector2(0, 0.03))
    _plate(sketch, colour, livery, 1.08 + rim, Vector2(0, 0.03))
    return sketch.finished()


@lru_cache(maxsize=64)
def remains(livery: int, width: int) -> Surface:
    """The mark where a creature fell."""
    colour = theme.livery_colour(livery)
    sketch = Sketch(width, fringe=colour)
    for lean in (-1, 1):
        sketch.stroke((*colour, 96), [(-0.3, 0.3 * lean), (0.3, -0.3 * lean)], 0.17)
    return sketch.finished()


@lru_cache(maxsize=256)
def meter(width: int, share: float) -> Surface:
    """The bar under a token of this width."""
    image = Surface((round(width * 0.72) + 2, min(6, max(2, width // 11)) + 2), pygame.SRCALPHA)
    draw_meter(image, image.get_rect().inflate(-2, -2), share)
    return image


def draw_meter(surface: Surface, place: Rect, share: float) -> None:
    """A bar of hit points. Whoever has any left shows a sliver."""
    pygame.draw.rect(surface, theme.NIGHT, place.inflate(2, 2), border_radius=3)
    if share > 0:
        left = Rect(place.topleft, (max(1, round(place.width * min(share, 1))), place.height))
        pygame.draw.rect(surface, theme.health_colour(share), left, border_radius=2)


def _plate(sketch: Sketch, paint: Paint, livery: int, scale: float, centre: Vector2) -> None:
    count, distance, first = _OUTLINES[max(livery, 0) % len(_OUTLINES)]
    corners = arc(centre, distance * scale, first, first + 360, count)
    sketch.polygon(paint, corners)
    sketch.stroke(paint, corners, 2 * _ROUNDING * scale)
