"""The ground as its designer painted it, for a Tiled map whose images are there."""

import math
import weakref
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2

from affray import Scenario
from affray.demo.art import theme
from affray.demo.art.canvas import Canvas, stamp
from affray.demo.board.camera import Camera
from affray.demo.board.grid import outline
from affray.demo.board.terrain import DETAILED, draw_terrain

_HEX_TIP = 1 / math.sqrt(3) - 0.5  # How far hexes rise above the top of the grid's extent.


class Backdrop:
    """A map's picture, and the terrain that it shows."""

    def __init__(self, pixels: NDArray[np.uint8], terrain: NDArray[np.uint8]) -> None:
        self._image = pygame.image.frombytes(pixels.tobytes(), (pixels.shape[1], pixels.shape[0]), "RGBA")
        self._terrain = terrain

    def draw(self, surface: Surface, camera: Camera, terrain: NDArray[np.uint8]) -> None:
        """Over the usual ground, which stays wherever the picture is clear or the terrain has changed since."""
        usual = surface.copy()
        self._draw_picture(surface, camera)
        columns, rows = camera.visible()
        seen = np.s_[rows.start : rows.stop, columns.start : columns.stop]
        grid, scale = camera.grid, camera.scale
        for y, x in np.argwhere(terrain[seen] != self._terrain[seen]).tolist():
            middle = camera.to_screen(grid.centre((x + columns.start, y + rows.start)))
            box = Rect(middle - Vector2(scale / 2), Vector2(math.ceil(scale)))
            surface.blit(usual, box, box)
        if scale >= 2 * DETAILED:
            for y in rows:
                for x in columns:
                    stamp(surface, _cell_edge(grid.hexes, scale), camera.to_screen(grid.centre((x, y))))

    def _draw_picture(self, surface: Surface, camera: Camera) -> None:
        """Only the part in view is scaled."""
        tip = Vector2(0, _HEX_TIP * camera.grid.hexes)
        corner, whole = camera.to_screen(-tip), self._image.get_rect()
        zoom = ((camera.grid.extent + 2 * tip) * camera.scale).elementwise() / Vector2(whole.size)
        first = (Vector2(camera.view.topleft) - corner).elementwise() / zoom
        part = Rect(first, Vector2(camera.view.size).elementwise() / zoom).inflate(4, 4).clip(whole)
        size = Vector2(part.size).elementwise() * zoom
        if size.x >= 1 and size.y >= 1 and zoom.x <= camera.view.width and zoom.y <= camera.view.height:
            resize = pygame.transform.scale if zoom.x >= 1 else pygame.transform.smoothscale
            image = resize(self._image.subsurface(part), (round(size.x), round(size.y)))
            surface.blit(image, corner + Vector2(part.topleft).elementwise() * zoom)


def draw_ground(
    surface: Surface, camera: Camera, terrain: NDArray[np.uint8], floor: str, backdrop: Backdrop | None
) -> None:
    surface.fill(theme.NIGHT, camera.view)
    draw_terrain(surface, camera, terrain, floor)
    if backdrop:
        backdrop.draw(surface, camera, terrain)


_backdrops: dict[int, Backdrop | None] = {}


def backdrop_of(scenario: Scenario) -> Backdrop | None:
    """Made once for each Map object. Equal maps may have different pictures."""
    map = scenario.map
    if id(map) not in _backdrops:
        pixels = map.picture()
        _backdrops[id(map)] = None if pixels is None else Backdrop(pixels, map.to_array())
        weakref.finalize(map, _backdrops.pop, id(map), None)
    return _backdrops[id(map)]


@lru_cache(maxsize=8)
def _cell_edge(hexes: bool, scale: float) -> Surface:
    canvas, corners = Canvas(scale * 1.2, 0.6, fringe=theme.NIGHT), outline(hexes)
    canvas.stroke((*theme.NIGHT, 26), [*corners, corners[0]], 1 / scale)
    return canvas.finished()
