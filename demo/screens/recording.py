"""A battle screen as a PNG or a GIF, made with no display."""

import io
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import pygame
from pygame import Surface

from affray import AffrayError
from affray.demo.art import theme
from affray.demo.board.terrain import GRASS
from affray.demo.screens.battle import BattleScreen

if TYPE_CHECKING:
    from PIL.Image import Image

_FRAME_SECONDS = 0.06
_LAST_FRAME_SECONDS = 1.5
_MOST_PIXELS = 1 << 30  # Pillow holds every frame until the end, at a byte for each.


def as_png(screen: BattleScreen, seconds: float) -> bytes:
    """The screen after so many seconds, or at the result if that comes first."""
    for _ in _moments(screen, seconds):
        pass
    file = io.BytesIO()
    pygame.image.save(_frame(screen), file, "png")
    return file.getvalue()


def as_gif(screen: BattleScreen, seconds: float) -> bytes:
    """The same, and all that leads to it. It needs Pillow. Raises AffrayError if it would not fit in memory."""
    from PIL.Image import Dither

    size = screen.rect.size
    if seconds > (longest := _MOST_PIXELS / math.prod(size) * _FRAME_SECONDS):
        raise AffrayError(f"a GIF of {size[0]}x{size[1]} can last {int(longest)} seconds; make it shorter or smaller")
    palette = _palette(_frame(screen))  # One for all frames, so that each stores only what has changed.
    frames = [_image(_frame(screen)).quantize(palette=palette, dither=Dither.NONE) for _ in _moments(screen, seconds)]
    durations = [1000 * _FRAME_SECONDS] * (len(frames) - 1) + [1000 * _LAST_FRAME_SECONDS]
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0, optimize=True)
    return file.getvalue()


def _moments(screen: BattleScreen, seconds: float) -> Iterator[None]:
    yield
    for _ in range(round(seconds / _FRAME_SECONDS)):
        if screen.shows_result:
            return
        screen.update(_FRAME_SECONDS)
        yield


def _frame(screen: BattleScreen) -> Surface:
    screen.draw(surface := Surface(screen.rect.size, depth=32))
    return surface


def _image(surface: Surface) -> "Image":
    from PIL.Image import frombytes

    return frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def _palette(first: Surface) -> "Image":
    """The first frame's colours, and shades of those that effects and text will bring."""
    from PIL.Image import Quantize

    accents = (theme.WHITE, theme.GOLD, theme.HARM, theme.FIRE, theme.MAGIC, theme.HEALTH, theme.HURT)
    shades = [theme.mix(accent, theme.PANEL, step / 7) for accent in accents for step in range(7)]
    shades += [theme.mix(accent, GRASS, step / 5) for accent in accents[:4] for step in range(1, 5)]
    palette = _image(first).quantize(255 - len(shades), Quantize.MEDIANCUT)
    palette.putpalette(
        [*(palette.getpalette() or ())[: 3 * (255 - len(shades))], *(n for shade in shades for n in shade)]
    )
    return palette
