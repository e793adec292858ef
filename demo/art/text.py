"""Text, in the font that comes with pygame."""

import math
import re
from functools import cache, lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from affray.demo.art import theme
from affray.demo.art.theme import Colour

SMALL, BODY, HEADING, TITLE = 18, 21, 27, 48

Point = Vector2 | tuple[float, float]

# Asked of the system only for text that pygame's own font cannot spell.
_WIDER_FONTS = "notosanscjksc,notosanscjkjp,microsoftyahei,pingfangsc,hiraginosansgb,arialunicodems,wenquanyizenhei"
_LAST_OWN_LETTER = "\u2e7f"
_OVERSIZE = 3  # Small text is set large and shrunk: at its own size, the letters are unevenly spaced.


def write(
    surface: Surface,
    text: str,
    at: Point,
    colour: Colour = theme.INK,
    size: int = BODY,
    *,
    anchor: str = "topleft",
    width: int | None = None,
) -> Rect:
    """Draw one line with its `anchor`, a Rect's attribute, at a point. What exceeds `width` becomes an ellipsis."""
    image = _rendered(text if width is None else _shortened(text, size, width), colour, size)
    place = image.get_rect(**{anchor: (round(at[0]), round(at[1]))})
    surface.blit(image, place)
    return place


@lru_cache(maxsize=4096)
def measure(text: str, size: int = BODY) -> int:
    text = _printable(text)
    return math.ceil(_font_for(text, size).size(text)[0] / _OVERSIZE)


@lru_cache(maxsize=1024)
def wrap(text: str, size: int, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in re.findall(r"\(\d+, \d+\)\S*|\S+", text):  # A cell stays on one line.
        if lines and measure(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(_shortened(word, size, width))
    return tuple(lines)


def outlined(text: str, colour: Colour, size: int) -> Surface:
    """A new image of the text with a dark rim, to be read over any ground."""
    face, rim = _rendered(text, colour, size), _rendered(text, theme.NIGHT, size)
    image = Surface((face.get_width() + 4, face.get_height() + 4), pygame.SRCALPHA)
    for offset in ((1, 1), (3, 1), (1, 3), (3, 3), (0, 2), (4, 2), (2, 0), (2, 4)):
        image.blit(rim, offset)
    image.blit(face, (2, 2))
    return image


def label(name: str) -> str:
    """A scenario's key as a caption: "piercing_strike" is "Piercing strike"."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


@lru_cache(maxsize=1024)
def _rendered(text: str, colour: Colour, size: int) -> Surface:
    text = _printable(text) or " "
    large = _font_for(text, size).render(text, True, colour)
    shrunk = [math.ceil(side / _OVERSIZE) for side in large.get_size()]
    sheet = Surface([side * _OVERSIZE for side in shrunk], pygame.SRCALPHA)
    sheet.fill((*colour, 0))
    sheet.blit(large, (0, 0), special_flags=pygame.BLEND_RGBA_MAX)
    return pygame.transform.smoothscale(sheet, shrunk)


@lru_cache(maxsize=1024)
def _shortened(text: str, size: int, width: int) -> str:
    if measure(text, size) <= width:
        return text
    text = text[:width]  # No letter is narrower than a pixel.
    while text and measure(f"{text}…", size) > width:
        text = text[:-1]
    return f"{text.rstrip()}…"


def _printable(text: str) -> str:
    return text if text.isprintable() else "".join(each if each.isprintable() else " " for each in text)


def _font_for(text: str, size: int) -> pygame.font.Font:
    if not pygame.font.get_init():  # A font does not outlive `pygame.quit`, and using one then would crash.
        pygame.font.init()
        _font.cache_clear()
    return _font(size * _OVERSIZE, max(text, default="") > _LAST_OWN_LETTER)


@cache
def _font(size: int, wider: bool) -> pygame.font.Font:
    pygame.register_quit(_font.cache_clear)
    path = pygame.font.match_font(_WIDER_FONTS, bold=True) if wider else None
    return pygame.font.Font(path, round(size * 0.6875) if path else size)  # pygame shrinks its own font by as much.
