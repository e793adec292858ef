"""A battle as it stands, with no window and no frame."""

import math
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface, Vector2

from affray import AffrayError, Battle, Columns
from affray.demo.board.backdrop import Backdrop, draw_ground
from affray.demo.board.board import Board
from affray.demo.board.camera import Camera
from affray.demo.board.crowd import draw_crowd
from affray.demo.board.grid import Grid
from affray.demo.board.looks import Looks
from affray.demo.playback import LARGEST_SKIRMISH
from affray.demo.playback.animator import Animator
from affray.demo.view.view import LARGEST_SIDE

_CELL_PIXELS = 32
_CLOSE_CELLS, _CLOSE_CROWD_PIXELS = 18, 3
_USUAL_SIDE = 1024


def render(battle: Battle, size: tuple[int, int] | None = None) -> NDArray[np.uint8]:
    """Draw a battle into a new RGB array, indexed [y, x, channel]. It needs no display, and changes nothing.

    `size` is its width and height; by default a cell is about 32 pixels, and no side is over 1,024. Raises AffrayError
    for a size that is not two whole numbers from 1 to 8,192.
    """
    if size is None:
        extent = Grid.of(battle.scenario).extent
        scale = min(_CELL_PIXELS, _USUAL_SIDE / max(extent.x, extent.y))
        size = max(1, round(extent.x * scale)), max(1, round(extent.y * scale))
    surface = picture(battle, checked_size(size))
    pixels = np.frombuffer(bytearray(pygame.image.tobytes(surface, "RGB")), np.uint8)
    return pixels.reshape(surface.get_height(), surface.get_width(), 3)


def checked_size(size: tuple[int, int]) -> tuple[int, int]:
    sides = tuple(size) if isinstance(size, tuple | list) else ()
    if len(sides) != 2 or not all(isinstance(side, int | np.integer) and 1 <= side <= LARGEST_SIDE for side in sides):
        raise AffrayError(f"a size is a width and a height, each from 1 to {LARGEST_SIDE:,} pixels, not {size!r:.60}")
    return int(sides[0]), int(sides[1])


def picture(battle: Battle, size: tuple[int, int], *, close_up: bool = False) -> Surface:
    """A `close_up` fills the picture with the part of the map where the wounded are."""
    surface, columns, terrain = Surface(size, depth=32), battle.columns(), battle.terrain()
    grid, looks = Grid.of(battle.scenario), Looks(battle, terrain)
    if close_up:
        board = Board(_close_camera(grid, surface.get_rect(), columns), looks)
        board.begin(surface, terrain)
    else:
        board = Board(Camera(grid, surface.get_rect(), margin=0), looks)
        surface = board.surface = _ground(grid, looks.backdrop, looks.floor, size, terrain.tobytes()).copy()
    board.hazards(battle.hazards())
    if len(columns.x) > LARGEST_SKIRMISH:
        draw_crowd(board, battle, columns)
    else:
        Animator(battle.clone().scene()).draw(board, {})  # Asking the battle itself could call its subscribers.
    return surface


@lru_cache(maxsize=4)
def _ground(grid: Grid, backdrop: Backdrop | None, floor: str, size: tuple[int, int], terrain: bytes) -> Surface:
    """Of the whole map. It is kept between pictures."""
    surface = Surface(size, depth=32)
    codes = np.frombuffer(terrain, np.uint8).reshape(grid.height, grid.width)
    draw_ground(surface, Camera(grid, surface.get_rect(), margin=0), codes, floor, backdrop)
    return surface


def _close_camera(grid: Grid, view: Rect, columns: Columns) -> Camera:
    camera, extent = Camera(grid, view), grid.extent
    usual = view.width // _CLOSE_CELLS if len(columns.x) <= LARGEST_SKIRMISH else _CLOSE_CROWD_PIXELS
    camera.scale = max(usual, math.ceil(view.width / extent.x), math.ceil(view.height / extent.y))
    if (hurt := columns.hp < columns.max_hp).any():
        x, y = grid.centre((int(np.median(columns.x[hurt])), int(np.median(columns.y[hurt]))))
        half = Vector2(view.size) / camera.scale / 2
        camera.look_at(Vector2(np.clip(x, half.x, extent.x - half.x), np.clip(y, half.y, extent.y - half.y)))
    return camera
