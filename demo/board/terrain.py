"""The ground: painted tiles close up, and a block of colour for each cell from afar."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface, Vector2

from affray.demo.art import theme
from affray.demo.art.canvas import Canvas, arc
from affray.demo.art.theme import Colour, mix
from affray.demo.board.camera import Camera
from affray.demo.board.grid import outline
from affray.spec import Map

OPEN, WALL, DIFFICULT, WATER, GLASS, SMOKE, COVER = range(7)
NAMES = ("Open ground", "Wall", "Difficult ground", "Water", "Glass", "Smoke", "Low cover")

DETAILED = 10
"""From this many pixels to a cell, tiles and tokens are painted."""

GRASS: Colour = (62, 80, 66)
_STONE: Colour = (128, 131, 138)
_EARTH: Colour = (88, 82, 62)
_WATER: Colour = (44, 84, 116)
_PANE: Colour = (160, 216, 226)
_SMOKE: Colour = (186, 190, 196)
_SAND: Colour = (176, 156, 108)
_FLOORS: dict[str, Colour] = {"grass": GRASS, "stone": (62, 56, 54), "sand": (112, 96, 70)}
_INDOORS = 0.75  # Of a map's edge is wall.
_FOG: Colour = (104, 108, 132)
_VARIANTS = 13
_OVERHANG = 0.8  # A tile reaches this far from its middle, so that pools and clouds run together.

Painter = Callable[[Canvas, bool, Random], None]


def from_letters(rows: Sequence[str]) -> NDArray[np.uint8]:
    return Map(rows=rows).to_array()


def floor_for(terrain: NDArray[np.uint8], chosen: object) -> str:
    """The one that is `chosen`, if there is such a floor; else stone within walls, and grass in the open."""
    if isinstance(chosen, str) and chosen.lower() in _FLOORS:
        return chosen.lower()
    edge = np.concatenate([terrain[0], terrain[-1], terrain[:, 0], terrain[:, -1]])
    return "stone" if (edge == WALL).mean() >= _INDOORS else "grass"


def draw_terrain(surface: Surface, camera: Camera, terrain: NDArray[np.uint8], floor: str) -> None:
    columns, rows = camera.visible()
    seen = terrain[rows.start : rows.stop, columns.start : columns.stop]
    if not seen.size:
        return
    if camera.scale < DETAILED:
        plain = mix(_FLOORS[floor], theme.NIGHT, 0.35)
        colours = np.array([plain, _STONE, _EARTH, _WATER, _PANE, mix(plain, _SMOKE, 0.5), _SAND], "u1")
        _draw_blocks(surface, camera, seen, colours)
        return
    grid, scale, origin = camera.grid, camera.scale, camera.origin
    for code, painter in ((OPEN, _FLOOR_PAINTERS[floor]), *_LAYERS):
        ys, xs = np.nonzero(seen == code if code != OPEN else np.ones_like(seen))
        xs, ys = xs + columns.start, ys + rows.start
        variants = ((xs * 7919 + ys * 104729) ** 2 // 97 % _VARIANTS).tolist()
        tiles = {variant: _tile(painter, grid.hexes, scale, variant) for variant in set(variants)}
        lefts = origin.x + (xs + 0.5 + grid.hexes * (ys & 1) / 2) * scale - round(scale * _OVERHANG)
        tops = origin.y + (ys * grid.pitch + 0.5) * scale - round(scale * _OVERHANG)
        places = zip(lefts.round().tolist(), tops.round().tolist(), strict=True)
        surface.blits([(tiles[variant], place) for variant, place in zip(variants, places, strict=True)], False)


def draw_fog(surface: Surface, camera: Camera, lit: NDArray[np.bool_]) -> None:
    """Darken the cells that are not lit."""
    (columns, rows), grid = camera.visible(), camera.grid
    dark = ~lit[rows.start : rows.stop, columns.start : columns.stop]
    shade = Surface(surface.get_size(), depth=32)
    shade.fill(theme.WHITE)
    if camera.scale < DETAILED and dark.size:
        _draw_blocks(shade, camera, dark.view(np.uint8), np.array([theme.WHITE, _FOG], "u1"))
    else:
        corners = [corner * camera.scale for corner in outline(grid.hexes)]
        for y, x in np.argwhere(dark).tolist():
            middle = camera.to_screen(grid.centre((x + columns.start, y + rows.start)))
            pygame.draw.polygon(shade, _FOG, [middle + corner for corner in corners])
    surface.blit(shade, (0, 0), special_flags=pygame.BLEND_RGB_MULT)


def _draw_blocks(surface: Surface, camera: Camera, seen: NDArray[np.uint8], colours: NDArray[np.uint8]) -> None:
    (columns, rows), skip = camera.visible(), max(1, int(1 / camera.scale))
    image = pygame.surfarray.make_surface(colours[seen[::skip, ::skip].T])
    corner = camera.to_screen(Vector2(columns.start, rows.start * camera.grid.pitch))
    size = Vector2(len(columns) + camera.grid.hexes / 2, len(rows) * camera.grid.pitch) * camera.scale
    surface.blit(pygame.transform.scale(image, (max(1, round(size.x)), max(1, round(size.y)))), corner)


@lru_cache(maxsize=512)
def _tile(painter: Painter, hexes: bool, scale: float, variant: int) -> Surface:
    half = round(scale * _OVERHANG)
    canvas = Canvas(2 * half, half / scale, fringe=mix(GRASS, theme.NIGHT, 0.2))
    painter(canvas, hexes, Random(variant))
    return canvas.finished()


def _somewhere(rng: Random, spread: float) -> Vector2:
    return Vector2(rng.uniform(-spread, spread), rng.uniform(-spread, spread))


def _tuft(canvas: Canvas, colour: Colour, root: Vector2, height: float) -> None:
    for lean in (-32, 0, 30):
        canvas.stroke(colour, [root, root + Vector2(0, -height).rotate(lean)], 0.03, 0.012)


def _blob(canvas: Canvas, colour: Colour, hexes: bool, width: float) -> None:
    """A cell with rounded corners."""
    corners = outline(hexes)
    canvas.polygon(colour, corners)
    canvas.stroke(colour, [*corners, corners[0]], width - 1)


def _grass(canvas: Canvas, hexes: bool, rng: Random) -> None:
    colour = mix(GRASS, (84, 100, 70), rng.random() * 0.3)
    canvas.polygon(mix(GRASS, theme.NIGHT, 0.2), outline(hexes, 1.02))
    canvas.polygon(colour, outline(hexes, 0.965))
    if rng.random() < 0.45:
        _tuft(canvas, mix(colour, (150, 176, 116), 0.22), _somewhere(rng, 0.28), 0.12)


def _flagstone(canvas: Canvas, hexes: bool, rng: Random) -> None:
    colour = mix(_FLOORS["stone"], (78, 70, 66), rng.random() * 0.5)
    canvas.polygon(mix(colour, theme.NIGHT, 0.35), outline(hexes, 1.02))
    canvas.polygon(colour, outline(hexes, 0.95))
    if rng.random() < 0.3:
        start = _somewhere(rng, 0.2)
        crack = [start, start + Vector2(0.1, 0.04), start + Vector2(0.14, 0.16)]
        canvas.stroke(mix(colour, theme.NIGHT, 0.25), crack, 0.025, 0.01)


def _sand(canvas: Canvas, hexes: bool, rng: Random) -> None:
    colour = mix(_FLOORS["sand"], _SAND, rng.random() * 0.12)
    canvas.polygon(mix(colour, theme.NIGHT, 0.18), outline(hexes, 1.02))
    canvas.polygon(colour, outline(hexes, 0.965))
    for _ in range(rng.randrange(3)):
        canvas.disc(mix(colour, theme.NIGHT, 0.16), _somewhere(rng, 0.3), 0.025)


def _earth(canvas: Canvas, hexes: bool, rng: Random) -> None:
    _blob(canvas, _EARTH, hexes, 1.18)


def _rubble(canvas: Canvas, hexes: bool, rng: Random) -> None:
    for place in arc((0, 0), 0.27, turn := rng.uniform(0, 90), turn + 270, steps=3):
        place, radius = place + _somewhere(rng, 0.08), rng.uniform(0.055, 0.115)
        if rng.random() < 0.3:
            _tuft(canvas, (136, 138, 84), place, 0.2)
            continue
        corners = arc(place, radius, turn, turn + 288, steps=4)
        canvas.polygon(mix(_EARTH, theme.NIGHT, 0.4), [corner + Vector2(0.01, 0.035) for corner in corners])
        canvas.polygon(mix(_EARTH, (176, 168, 150), rng.uniform(0.3, 0.6)), corners)


def _bank(canvas: Canvas, hexes: bool, rng: Random) -> None:
    _blob(canvas, (104, 112, 96), hexes, 1.34)


def _water(canvas: Canvas, hexes: bool, rng: Random) -> None:
    _blob(canvas, _WATER, hexes, 1.2)
    if rng.random() < 0.75:
        start = _somewhere(rng, 0.2)
        waves = [*arc(start - Vector2(0.08, 0), 0.1, 145, 35), *arc(start + Vector2(0.08, 0), 0.1, 145, 35)]
        canvas.stroke(mix(_WATER, _PANE, 0.28), waves, 0.03)


def _shadow(canvas: Canvas, hexes: bool, rng: Random) -> None:
    canvas.polygon((8, 12, 16, 90), [corner + Vector2(0.09, 0.19) for corner in outline(hexes)])


def _wall(canvas: Canvas, hexes: bool, rng: Random) -> None:
    """A block seen a little from the south. Rows are drawn downwards, so the next wall hides this one's face."""
    top, rise = mix(_STONE, (104, 108, 118), rng.random() * 0.6), Vector2(0, -0.03)
    canvas.polygon(mix(_STONE, theme.NIGHT, 0.62), [corner + Vector2(0, 0.11) for corner in outline(hexes, 1.02)])
    canvas.polygon(mix(_STONE, theme.NIGHT, 0.32), [corner + rise for corner in outline(hexes, 1.02)])
    canvas.polygon(mix(top, theme.WHITE, 0.14), [corner + rise for corner in outline(hexes, 0.95)])
    canvas.polygon(top, [corner + rise * 0.3 for corner in outline(hexes, 0.91)])
    if rng.random() < 0.4:
        start = _somewhere(rng, 0.18) + rise
        crack = [start, start + Vector2(0.09, 0.05), start + Vector2(0.11, 0.15), start + Vector2(0.2, 0.19)]
        canvas.stroke(mix(top, theme.NIGHT, 0.25), crack, 0.03, 0.01)


def _glass(canvas: Canvas, hexes: bool, rng: Random) -> None:
    canvas.polygon((*_PANE, 210), outline(hexes, 0.96))
    canvas.polygon((*_PANE, 84), outline(hexes, 0.86))
    canvas.stroke((*theme.WHITE, 170), [(-0.24, 0.08), (0.08, -0.24)], 0.05)
    canvas.stroke((*theme.WHITE, 130), [(-0.06, 0.18), (0.18, -0.06)], 0.03)


def _sandbags(canvas: Canvas, hexes: bool, rng: Random) -> None:
    for x, y in ((-0.2, 0.18), (0.2, 0.18), (-0.2, 0.0), (0.2, 0.0), (0.0, -0.17)):
        ends = [Vector2(x - 0.09, y), Vector2(x + 0.09, y + rng.uniform(-0.02, 0.02))]
        canvas.stroke(mix(_SAND, theme.NIGHT, 0.65), [end + Vector2(0, 0.03) for end in ends], 0.25)
        canvas.stroke(mix(_SAND, _EARTH, rng.uniform(0, 0.35)), ends, 0.2)


def _smoke(canvas: Canvas, hexes: bool, rng: Random) -> None:
    for distance, radius, opacity in ((0.3, 0.33, 70), (0.18, 0.22, 112)):
        for place in arc((0, 0), distance, turn := rng.uniform(0, 72), turn + 288, steps=4):
            canvas.disc((*_SMOKE, opacity), place, radius * rng.uniform(0.8, 1.15))


_FLOOR_PAINTERS: dict[str, Painter] = {"grass": _grass, "stone": _flagstone, "sand": _sand}

# From the bottom up. The floor lies under everything.
_LAYERS: tuple[tuple[int, Painter], ...] = (
    (WATER, _bank),
    (DIFFICULT, _earth),
    (WATER, _water),
    (DIFFICULT, _rubble),
    (COVER, _sandbags),
    (WALL, _shadow),
    (GLASS, _glass),
    (WALL, _wall),
    (SMOKE, _smoke),
)
