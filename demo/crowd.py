"""Any number of creatures, drawn from a battle's columns."""

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from affray import Battle, Columns
from affray.demo import theme
from affray.demo.emblems import emblem_for
from affray.demo.field import Field
from affray.demo.terrain import DETAILED
from affray.demo.tokens import METER_DROP, meter, remains, token

_ACTIVE, _DEAD, _UNCONSCIOUS = (Columns.STATUSES.index(name) for name in ("active", "dead", "unconscious"))
_SHADES = (0.0, 0.28, -0.18, 0.5, -0.32)  # Kinds of one team are a little lighter or darker than each other.
_FALLEN = len(_SHADES)
_STRUCK = _FALLEN + 1
_METER_LEVELS = 10

Ids = NDArray[np.intp]
Pixels = NDArray[np.float32]


def draw_crowd(field: Field, battle: Battle, now: Columns, struck: NDArray[np.bool_] | None = None) -> None:
    """Draw tokens close up, and dots from afar. Those `struck` flash."""
    camera, grid = field.camera, field.camera.grid
    middles = np.array([grid.middle((0, 0), size) for size in Columns.SIZES], np.float32) * np.float32(camera.scale)
    x = (
        (now.x + grid.hexes * (now.y & 1) / 2).astype(np.float32) * camera.scale
        + camera.origin.x
        + middles[now.size, 0]
    )
    y = now.y.astype(np.float32) * (grid.pitch * camera.scale) + camera.origin.y + middles[now.size, 1]
    view = camera.view.inflate(6 * camera.scale, 6 * camera.scale)
    seen = (x >= view.left) & (x < view.right) & (y >= view.top) & (y < view.bottom) & (now.x >= 0)
    fallen = np.flatnonzero(seen & ((now.status == _DEAD) | (now.status == _UNCONSCIOUS)))
    standing = np.flatnonzero(seen & (now.status == _ACTIVE))
    if camera.scale >= DETAILED:
        _draw_tokens(field, battle, now, fallen, standing, x, y)
        return
    shades = now.kind % len(_SHADES)
    if struck is not None:
        shades[struck] = _STRUCK
    shades[fallen] = _FALLEN
    colours = _palette(field, _liveries(battle))[now.team, shades]
    _draw_dots(field, x[fallen], y[fallen], colours[fallen], max(1, round(camera.scale * 0.5)))
    sizes = now.size[standing]
    for size in np.flatnonzero(np.bincount(sizes)):
        ids = standing[sizes == size]
        width = max(1.0, grid.token_width(Columns.SIZES[size])) * camera.scale
        _draw_dots(field, x[ids], y[ids], colours[ids], max(1, int(width) - (width >= 4)))


def _liveries(battle: Battle) -> list[int]:
    """By team. Scenery's is the last, where its team of -1 finds it."""
    teams = tuple(team.name for team in battle.teams)
    return [theme.liveries(teams)[team] for team in (*teams, None)]


def _palette(field: Field, liveries: list[int]) -> NDArray[np.uint32]:
    """Pixel values by team and shade."""
    rows = []
    for colour in map(theme.livery_colour, liveries):
        shades = [theme.mix(colour, theme.WHITE if shade > 0 else theme.BLACK, abs(shade)) for shade in _SHADES]
        rows.append(
            [field.surface.map_rgb(each) for each in (*shades, theme.mix(colour, theme.NIGHT, 0.62), theme.WHITE)]
        )
    return np.array(rows).astype(np.uint32)


def _draw_dots(field: Field, x: Pixels, y: Pixels, colours: NDArray[np.uint32], width: int) -> None:
    view = field.camera.view
    left, top = (x - width / 2 + 0.5).astype(np.intp), (y - width / 2 + 0.5).astype(np.intp)
    whole = (left >= view.left) & (left + width <= view.right) & (top >= view.top) & (top + width <= view.bottom)
    across, down = np.nonzero(np.hypot(*np.indices((width, width)) - (width - 1) / 2) <= width / 2 + 0.1)
    pixels, pitch = np.asarray(field.surface.get_buffer()).view(np.uint32), field.surface.get_pitch() // 4
    corners, colours = (top * pitch + left)[whole], colours[whole]
    for offset in down * pitch + across:  # Several times as fast as indexing rows and columns.
        pixels[offset:][corners] = colours


def _draw_tokens(field: Field, battle: Battle, now: Columns, fallen: Ids, standing: Ids, x: Pixels, y: Pixels) -> None:
    liveries = _liveries(battle)
    widths = [field.width_of(size) for size in Columns.SIZES]
    for ids in (fallen, standing):
        sorts = now.kind[ids] * len(liveries) + now.team[ids]
        for sort in np.unique(sorts):
            alike = ids[sorts == sort]
            livery, width = liveries[now.team[alike[0]]], widths[now.size[alike[0]]]
            if ids is fallen:
                image = remains(livery, width)
            else:  # They all carry the emblem of the first of their kind, which spares asking each what it holds.
                first = battle.creature(int(np.argmax(now.kind == now.kind[alike[0]])))
                image = token(emblem_for(first.figure()), livery, width)
            _stamp_all(field, image, x[alike], y[alike])
    hurt = standing[now.hp[standing] < now.max_hp[standing]]
    levels = np.ceil(now.hp[hurt] / now.max_hp[hurt] * _METER_LEVELS).astype(int)
    for size, level in set(zip(now.size[hurt].tolist(), levels.tolist(), strict=True)):
        alike = hurt[(now.size[hurt] == size) & (levels == level)]
        _stamp_all(field, meter(widths[size], level / _METER_LEVELS), x[alike], y[alike] + widths[size] * METER_DROP)


def _stamp_all(field: Field, image: Surface, x: Pixels, y: Pixels) -> None:
    lefts, tops = (x - image.get_width() / 2).round().tolist(), (y - image.get_height() / 2).round().tolist()
    field.surface.blits([(image, place) for place in zip(lefts, tops, strict=True)], False)
