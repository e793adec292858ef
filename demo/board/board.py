"""The battlefield on the screen."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, product

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2

from affray.demo.art import theme
from affray.demo.art.badges import badge, tag
from affray.demo.art.canvas import Canvas, arc, stamp
from affray.demo.art.text import SMALL, write
from affray.demo.art.theme import Colour
from affray.demo.art.tokens import HEALTH_BAR_DROP, fallen_mark, health_bar, ring
from affray.demo.board.backdrop import draw_ground
from affray.demo.board.camera import Camera
from affray.demo.board.grid import Cell, outline
from affray.demo.board.looks import Looks
from affray.demo.board.terrain import DETAILED, draw_fog
from affray.events import Figure

LABELLED = 20
"""From this many pixels to a cell, tokens bear their names or numbers."""

_CELL_FEET = 5
_RULER_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)


class Board:
    """Draws the ground, and things on it, through a camera."""

    def __init__(self, camera: Camera, looks: Looks) -> None:
        self.camera, self.looks = camera, looks
        self.surface = Surface((0, 0))
        self._ground = Surface((0, 0))
        self._terrain: NDArray[np.uint8] | None = None
        self._viewpoint: object = None
        self._shaded = Surface((0, 0))
        self._lit: NDArray[np.bool_] | None = None

    def begin(self, surface: Surface, terrain: NDArray[np.uint8], lit: NDArray[np.bool_] | None = None) -> None:
        """Start a frame with the ground, which is painted again only when the camera or an array is another."""
        camera, self.surface = self.camera, surface
        viewpoint = (tuple(camera.origin), camera.scale, tuple(camera.view))
        if terrain is not self._terrain or viewpoint != self._viewpoint:
            draw_ground(surface, camera, terrain, self.looks.floor, self.looks.backdrop)
            self._ground, self._terrain, self._viewpoint = surface.subsurface(camera.view).copy(), terrain, viewpoint
            self._lit = None
        if lit is not None and lit is not self._lit:
            surface.blit(self._ground, camera.view)
            draw_fog(surface, camera, lit)
            self._shaded, self._lit = surface.subsurface(camera.view).copy(), lit
        surface.blit(self._ground if lit is None else self._shaded, camera.view)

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

    def signs(self, cells: Collection[Cell], name: str, corner: tuple[int, int]) -> None:
        """A badge toward one corner of each cell."""
        scale = self.camera.scale
        for cell in cells if scale >= DETAILED else ():
            stamp(self.surface, badge(name, round(scale * 0.4)), self.pixel(cell) + Vector2(corner) * scale * 0.24)

    def zone(self, place: Sequence[int], colour: Colour, name: str) -> None:
        """Mark a goal's rectangle of cells, x, y, width and height, as a finish is marked: in chequers."""
        (x, y, width, height), (columns, rows), scale = place, self.camera.visible(), self.camera.scale
        last = self.pixel((x + width - 1, y + height - 1))
        box = Rect(self.pixel((x, y)), (0, 0)).union(Rect(last, (0, 0))).inflate(scale, scale)
        if scale >= DETAILED:
            image = _chequers(self.camera.grid.hexes, scale)
            for cell in product(_overlap(columns, x, width), _overlap(rows, y, height)):
                stamp(self.surface, image, self.pixel(cell))
        if scale < DETAILED or not self.camera.grid.hexes:
            pygame.draw.rect(self.surface, theme.GOLD, box, 2)
        stamp(self.surface, tag(name, SMALL - 2, colour), box.midtop)

    def aura(self, size: str, middle: Vector2, feet: int, colour: Colour) -> None:
        """The edge of all that lies within so many feet of a footprint."""
        grid, reach = self.camera.grid, max(1, self.camera.grid.token_width(size)) / 2 + feet // _CELL_FEET
        corners = arc(middle, reach, 0, 300, 5) if grid.hexes else [middle + each for each in outline(False, 2 * reach)]
        clip = self.surface.get_clip()
        self.surface.set_clip(clip.clip(Rect(self.camera.origin, grid.extent * self.camera.scale)))
        for start, end in pairwise(map(self.camera.to_screen, (*corners, corners[0]))):
            dashes = max(1, round(2 * reach)) * 4
            for dash in range(0, dashes, 2):
                ends = (start.lerp(end, (dash + 0.5 + step) / dashes) for step in (0, 1))
                pygame.draw.line(self.surface, colour, next(ends), next(ends), 2)
        self.surface.set_clip(clip)

    def rulers(self) -> None:
        """The numbers of the columns and the rows, along the map's edges or the view's."""
        camera, (columns, rows) = self.camera, self.camera.visible()
        step = next((step for step in _RULER_STEPS if step * camera.scale >= 22 + 8 * (step > 1)), _RULER_STEPS[-1])
        left, top = max(camera.origin.x - 10, camera.view.x + 10), max(camera.origin.y - 9, camera.view.y + 9)
        places = [(x, (self.pixel((x, 0)).x, top)) for x in columns if x % step == 0]
        places += [(y, (left, self.pixel((0, y)).y)) for y in rows if y % step == 0]
        for number, at in places:
            write(self.surface, str(number), at, theme.MUTED, SMALL - 3, anchor="center")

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
        """A creature's picture, with its hit points, its badges and a pip for each condition."""
        centre, width = self.camera.to_screen(middle), self.width_of(figure.size)
        if not self.camera.view.inflate(2 * width, 2 * width).collidepoint(centre):
            return
        stamp(self.surface, self.looks.picture(figure, style, width), centre, opacity if figure.seen else 0.35)
        if width < DETAILED or opacity < 1:
            return
        if not figure.seen:
            stamp(self.surface, tag("?", SMALL), centre)
            return
        share = max(0, figure.hp - figure.nonlethal) / max(1, figure.max_hp)
        if share < 1 or figure.temporary_hp:
            bar = health_bar(width, share, figure.temporary_hp / max(1, figure.max_hp))
            stamp(self.surface, bar, centre + Vector2(0, width * HEALTH_BAR_DROP))
        pip = _dot(theme.MAGIC, min(14, max(6, width // 4)))
        for index in range(min(4, len(figure.conditions))):
            stamp(self.surface, pip, centre + Vector2(0, -0.43 * width).rotate(45 + index * 2600 / max(width, 80)))
        side = min(24, max(9, round(width * 0.46)))
        for index, name in enumerate(self.looks.badges(figure)):
            stamp(self.surface, badge(name, side), centre + Vector2(-0.4 * width, -0.4 * width + 0.9 * side * index))

    def caption(self, figure: Figure, middle: Vector2) -> None:
        """What the log calls it: the last word of its label, which is a name or a number."""
        if self.camera.scale >= LABELLED and figure.team is not None:
            width, size = self.width_of(figure.size), SMALL - (4 if self.camera.scale < 2 * LABELLED else 2)
            text = figure.label.rpartition(" ")[2][: max(6, width // 4)]
            drop = width * HEALTH_BAR_DROP + (9 if figure.hp < figure.max_hp or figure.temporary_hp else 3)
            stamp(self.surface, tag(text, size), self.camera.to_screen(middle) + Vector2(0, drop))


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


@lru_cache(maxsize=8)
def _chequers(hexes: bool, scale: float) -> Surface:
    canvas, side = Canvas(scale, 0.5, fringe=theme.GOLD), 0.17 if hexes else 0.25
    for across, down in product(range(-2, 2), repeat=2):
        middle = Vector2(across + 0.5, down + 0.5) * side
        paint = (*theme.GOLD, 110) if (across + down) % 2 else (*theme.NIGHT, 90)
        canvas.polygon(paint, [middle + corner for corner in outline(False, side)])
    return canvas.finished()


@lru_cache(maxsize=32)
def _dot(colour: Colour, pixels: int) -> Surface:
    canvas = Canvas(pixels)
    canvas.disc(theme.NIGHT, (0, 0), 1)
    canvas.disc(colour, (0, 0), 0.72)
    return canvas.finished()
