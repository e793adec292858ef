"""Users' own images of creatures."""

import os
import warnings
from functools import lru_cache

import pygame
from pygame import Surface

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_LARGEST_SIDE = 4096
_KEPT_SIDE = 768  # The widest that a token gets.


class Sprites:
    """Each file is read when it is first wanted. One that cannot be used gives a warning, once."""

    def __init__(self) -> None:
        self._images: dict[str, Surface | None] = {}

    def fitted(self, path: str, width: int) -> Surface | None:
        """The image within a square, or None."""
        if path not in self._images:
            self._images[path] = _image_or_warning(path)
        image = self._images[path]
        return None if image is None else _fitted(image, width)


def _image_or_warning(path: str) -> Surface | None:
    try:
        if not os.path.isfile(path):
            raise FileNotFoundError("there is no such file")
        about = os.stat(path)
        return _read(os.path.abspath(path), about.st_mtime_ns, about.st_size)
    except Exception as error:  # Pillow's decoders raise errors of many types.
        warnings.warn(f"the sprite {path!r} cannot be used, so the usual token is drawn: {error}", stacklevel=2)
        return None


@lru_cache(maxsize=256)
def _read(path: str, *version: int) -> Surface:
    from PIL import Image

    with Image.open(path, formats=_FORMATS) as file:
        if max(file.size) > _LARGEST_SIDE:
            raise ValueError(f"it is {file.width:,} by {file.height:,} pixels, and the limit is {_LARGEST_SIDE:,}")
        image = file.convert("RGBA")
    image.thumbnail((_KEPT_SIDE, _KEPT_SIDE))
    return pygame.image.frombytes(image.tobytes(), image.size, "RGBA")


@lru_cache(maxsize=512)
def _fitted(image: Surface, width: int) -> Surface:
    """A small image is taken for pixel art, and keeps its hard edges."""
    zoom = width / max(image.get_size())
    resize = pygame.transform.scale if zoom >= 0.75 else pygame.transform.smoothscale
    return resize(image, [max(1, round(side * zoom)) for side in image.get_size()])
