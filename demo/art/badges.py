"""Small signs, to go on a token or a cell."""

from functools import lru_cache

import pygame
from pygame import Surface

from affray.demo.art import theme
from affray.demo.art.canvas import Canvas, arc
from affray.demo.art.text import measure, write
from affray.demo.art.theme import Colour

MEANINGS = {
    "star": "Must be brought to the goal",
    "crosshair": "Must be defeated",
    "eye": "On overwatch: it shoots at those who move",
    "sleep": "Asleep",
}
"""Of those that go on tokens."""


@lru_cache(maxsize=64)
def badge(name: str, pixels: int) -> Surface:
    canvas = Canvas(pixels, fringe=theme.NIGHT)
    canvas.disc((*theme.NIGHT, 235), (0, 0), 1)
    match name:
        case "star":
            points = arc((0, 0.04), 0.86, -90, 234, 9)
            canvas.polygon(theme.GOLD, [point * (0.45 if index % 2 else 1) for index, point in enumerate(points)])
        case "crosshair":
            canvas.stroke(theme.HARM, arc((0, 0), 0.54, 0, 360, 20), 0.18)
            for end in arc((0, 0), 0.84, 0, 270, 3):
                canvas.stroke(theme.HARM, [end * 0.3, end], 0.16)
        case "eye":
            canvas.polygon(theme.FIRE, [*arc((0, 0.5), 0.98, -149, -31), *arc((0, -0.5), 0.98, 31, 149)])
            canvas.disc(theme.NIGHT, (0, 0), 0.28)
        case "sleep":
            canvas.stroke(theme.STRIDE, [(-0.38, -0.42), (0.38, -0.42), (-0.38, 0.42), (0.38, 0.42)], 0.22)
        case "shield":
            canvas.polygon(theme.HEALTH, [(0, -0.7), (0.56, -0.5), (0.5, 0.26), (0, 0.76), (-0.5, 0.26), (-0.56, -0.5)])
        case "pincers":
            for side in (-1, 1):
                canvas.polygon(theme.GOLD, [(0.76 * side, -0.46), (0.04 * side, 0), (0.76 * side, 0.46)])
    return canvas.finished()


@lru_cache(maxsize=512)
def tag(text: str, size: int, colour: Colour = theme.INK) -> Surface:
    """A few letters on a dark plate."""
    image = Surface((measure(text, size) + 6, size * 2 // 3 + 3), pygame.SRCALPHA)
    pygame.draw.rect(image, (*theme.NIGHT, 225), image.get_rect(), border_radius=5)
    write(image, text, (image.get_width() / 2, image.get_height() / 2 + 1), colour, size, anchor="center")
    return image
