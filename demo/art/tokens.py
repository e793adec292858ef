"""The tokens that stand for creatures, with their rings and health bars."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from affray.demo.art import theme
from affray.demo.art.canvas import Canvas, Paint, arc, stamp
from affray.demo.art.icons import draw_icon
from affray.demo.art.theme import Colour, mix

# By team style: a disc, a square, a hexagon, a pentagon. Each is its corners, their distance and the first's angle.
_OUTLINES = ((24, 0.5, 0), (4, 0.6, 45), (6, 0.57, 0), (5, 0.58, -90))
_ROUNDING = 0.3
_HIDES_PLATE = 0.7  # Of its square, a sprite covers.

HEALTH_BAR_DROP = 0.42
"""From the middle of a token to its health bar, in widths."""


@lru_cache(maxsize=512)
def token(icon: str, style: int, width: int) -> Surface:
    """A token that fills a cell `width` pixels wide."""
    colour = theme.team_colour(style)
    canvas = Canvas(width * 1.1, 1.1)
    _plate(canvas, (0, 0, 0, 80), style, 1.08, Vector2(0.05, 0.17))
    _plate(canvas, mix(colour, theme.NIGHT, 0.85), style, 1.08, Vector2(0, 0.04))
    _plate(canvas, mix(colour, theme.NIGHT, 0.45), style, 1.0, Vector2(0, 0.06))
    _plate(canvas, mix(colour, theme.WHITE, 0.4), style, 1.0, Vector2(0, -0.03))
    _plate(canvas, colour, style, 0.91, Vector2(0, -0.02))
    draw_icon(canvas, icon, 0.56, mix(colour, theme.NIGHT, 0.87), colour)
    return canvas.finished()


@lru_cache(maxsize=64)
def ring(colour: Colour, style: int, width: int) -> Surface:
    """A rim of light, to go under a token."""
    canvas = Canvas(width * 1.4, 1.4, fringe=colour)
    rim = min(0.15, 6 / width)
    _plate(canvas, (*colour, 70), style, 1.08 + 2.2 * rim, Vector2(0, 0.03))
    _plate(canvas, colour, style, 1.08 + rim, Vector2(0, 0.03))
    return canvas.finished()


@lru_cache(maxsize=64)
def fallen_mark(style: int, width: int) -> Surface:
    """The mark where a creature fell."""
    colour = theme.team_colour(style)
    canvas = Canvas(width, fringe=colour)
    for lean in (-1, 1):
        canvas.stroke((*colour, 96), [(-0.3, 0.3 * lean), (0.3, -0.3 * lean)], 0.17)
    return canvas.finished()


@lru_cache(maxsize=512)
def on_base(sprite: Surface, style: int, width: int) -> Surface:
    """A sprite, on a plate with a rim of its team's colour. One that hides the plate gets a small token on top."""
    colour = theme.team_colour(style)
    canvas = Canvas(width * 1.1, 1.1, fringe=colour)
    _plate(canvas, colour, style, 1.08, Vector2(0, 0.03))
    _plate(canvas, (*mix(colour, theme.NIGHT, 0.7), 170), style, 0.94, Vector2(0, 0.03))
    image = canvas.finished()
    middle = Vector2(image.get_size()) / 2
    stamp(image, sprite, middle)
    if pygame.mask.from_surface(sprite).count() > _HIDES_PLATE * width**2:
        stamp(image, token("", style, max(3, round(width * 0.34))), middle + Vector2(-0.36, 0.26) * width)
    return image


@lru_cache(maxsize=256)
def health_bar(width: int, share: float, temporary: float = 0) -> Surface:
    """The bar under a token of this width."""
    image = Surface((round(width * 0.72) + 2, min(6, max(2, width // 11)) + 2), pygame.SRCALPHA)
    draw_health_bar(image, image.get_rect().inflate(-2, -2), share, temporary)
    return image


def draw_health_bar(surface: Surface, place: Rect, share: float, temporary: float = 0) -> None:
    """A bar of hit points, and after them the temporary ones. Whoever has any left shows a sliver."""
    pygame.draw.rect(surface, theme.NIGHT, place.inflate(2, 2), border_radius=3)
    whole = max(1, share + temporary)
    for end, colour in ((share + temporary, theme.SHIELD), (share, theme.health_colour(share))):
        if end > 0:
            left = Rect(place.topleft, (max(1, round(place.width * end / whole)), place.height))
            pygame.draw.rect(surface, colour, left, border_radius=2)


def _plate(canvas: Canvas, paint: Paint, style: int, scale: float, centre: Vector2) -> None:
    count, distance, first = _OUTLINES[max(style, 0) % len(_OUTLINES)]
    corners = arc(centre, distance * scale, first, first + 360, count)
    canvas.polygon(paint, corners)
    canvas.stroke(paint, corners, 2 * _ROUNDING * scale)
