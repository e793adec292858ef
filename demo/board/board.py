"""The battlefield on the screen."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, product

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2

from affray.demo.art import theme
from affray.demo.art.canvas import Canvas, stamp
from affray.demo.art.icons import icon_for
from affray.demo.art.theme import Colour
from affray.demo.art.tokens import HEALTH_BAR_DROP, fallen_mark, health_bar, open_door, ring, token
from affray.demo.board.backdrop import Backdrop
from affray.demo.board.camera import Camera
from affray.demo.board.grid import Cell, outline
from affray.demo.board.terrain import DETAILED, draw_terrain
from affray.events import Figure


class Board:
    """Draws the ground, and things on it, through a camera."""

    def __init__(self, camera: Camera, backdrop: Backdrop | None = None) -> None:
        self.camera = camera
        self._backdrop = backdrop
        self.surface = Surface((0, 0))
        self._ground = Surface((0, 0))
        self._terrain: NDArray[np.uint8] | None = None
        self._viewpoint: object = None

    def begin(self, surface: Surface, terrain: NDArray[np.uint8]) -> None:
        """Start a frame with the ground, which is painted again only when the camera or the array is another."""
        camera, self.surface = self.camera, surface
        viewpoint = (tuple(camera.origin), camera.scale, tuple(camera.view))
        if terrain is self._terrain and viewpoint == self._viewpoint:
            surface.blit(self._ground, camera.view)
            return
        surface.fill(theme.NIGHT, camera.view)
        draw_terrain(surface, camera, terrain)
        if self._backdrop:
            self._backdrop.draw(surface, camera, terrain)
        self._ground, self._terrain, self._viewpoint = surface.subsurface(camera.view).copy(), terrain, viewpoint

    def pixel(self, cell: Cell) -> Vector2:
        return self.camera.to_screen(self.camera.grid.centre(cell))

    def cell_at(self, pixel: tuple[int, int]) -> Cell | None:
        camera = self.camera
        return camera.grid.cell_at(camera.to_map(pixel)) if camera.view.collidepoint(pixel) else None

    def tint(self, cells: Collection[Cell], colour: Colour, opacity: float, *, hatched: bool = False) -> None:
        image = _cell_tint(self.camera.grid.hexes, self.camera.scale, colour, hatched)
        image.set_alpha(round(255 * opacity))
        columns, rows = self.camera.visible()
        for x, y in cells:
            if x in columns and y in rows:
                stamp(self.surface, image, self.pixel((x, y)))

    def hazards(self, hazards: Mapping[Cell, tuple[str, ...]]) -> None:
        for name in sorted({name for names in hazards.values() for name in names}):
            cells = [cell for cell, names in hazards.items() if name in names]
            self.tint(cells, theme.hazard_colour(name), 0.4)
            if self.camera.scale >= DETAILED:
                self.tint(cells, theme.hazard_colour(name), 0.8, hatched=True)

    def zone(self, place: Sequence[int], colour: Colour) -> None:
        """Mark a rectangle of cells: x, y, width, height."""
        (x, y, width, height), (columns, rows) = place, self.camera.visible()
        if self.camera.scale >= DETAILED:
            self.tint(list(product(_overlap(columns, x, width), _overlap(rows, y, height))), colour, 0.35)
        else:
            corner = self.pixel((x, y))
            pygame.draw.rect(self.surface, colour, Rect(corner, self.pixel((x + width, y + height)) - corner), 2)

    def trail(self, points: list[Vector2], colour: Colour) -> None:
        """Dots along points of the map."""
        dot = _dot(colour, max(3, round(self.camera.scale * 0.16)))
        for start, end in pairwise(points):
            count = max(1, round(start.distance_to(end) * 3))
            for step in range(1, count + 1):
                stamp(self.surface, dot, self.camera.to_screen(start.lerp(end, step / count)))

    def width_of(self, size: str) -> int:
        """Of a token, in pixels."""
        return max(3, round(self.camera.grid.token_width(size) * self.camera.scale))

    def ring(self, size: str, style: int, middle: Vector2, colour: Colour) -> None:
        width = max(DETAILED, self.width_of(size))
        stamp(self.surface, ring(colour, style, width), self.camera.to_screen(middle))

    def fallen(self, figure: Figure, style: int, middle: Vector2) -> None:
        stamp(self.surface, fallen_mark(style, self.width_of(figure.size)), self.camera.to_screen(middle))

    def token(self, figure: Figure, style: int, middle: Vector2, opacity: float = 1.0) -> None:
        """A creature's token, with its hit points and a pip for each condition."""
        centre, width = self.camera.to_screen(middle), self.width_of(figure.size)
        if not self.camera.view.inflate(2 * width, 2 * width).collidepoint(centre):
            return
        image = open_door(width) if figure.is_open else token(icon_for(figure), style, width)
        stamp(self.surface, image, centre, opacity)
        if width < DETAILED or opacity < 1:
            return
        if (share := (figure.hp - figure.nonlethal) / max(1, figure.max_hp)) < 1:
            stamp(self.surface, health_bar(width, share), centre + Vector2(0, width * HEALTH_BAR_DROP))
        pip = _dot(theme.MAGIC, min(14, max(6, width // 4)))
        for index in range(min(4, len(figure.conditions))):
            stamp(self.surface, pip, centre + Vector2(0, -0.43 * width).rotate(45 - index * 2600 / max(width, 80)))


def _overlap(seen: range, start: int, length: int) -> range:
    return range(max(seen.start, start), min(seen.stop, start + length))


@lru_cache(maxsize=32)
def _cell_tint(hexes: bool, scale: float, colour: Colour, hatched: bool) -> Surface:
    canvas = Canvas(scale * 1.2, 0.6, fringe=colour)
    if hatched:
        for reach, shift in ((0.3, 0.0), (0.15, 0.2), (0.15, -0.2)):
            canvas.stroke(colour, [(shift - reach, shift + reach), (shift + reach, shift - reach)], 0.055)
    else:
        canvas.polygon(colour, outline(hexes, 0.94))
        canvas.polygon((*colour, 150), outline(hexes, 0.86))
    return canvas.finished()


@lru_cache(maxsize=32)
def _dot(colour: Colour, pixels: int) -> Surface:
    canvas = Canvas(pixels)
    canvas.disc(theme.NIGHT, (0, 0), 1)
    canvas.disc(colour, (0, 0), 0.72)
    return canvas.finished()
