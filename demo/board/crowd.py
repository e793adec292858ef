"""Any number of creatures, drawn from a battle's columns."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from affray import Battle, Columns
from affray.demo.art import theme
from affray.demo.art.tokens import HEALTH_BAR_DROP, fallen_mark, health_bar
from affray.demo.board.board import Board
from affray.demo.board.terrain import DETAILED

_ACTIVE, _DEAD, _UNCONSCIOUS, _DYING = map(Columns.STATUSES.index, ("active", "dead", "unconscious", "dying"))
_SHADES = (0.0, 0.28, -0.18, 0.5, -0.32)  # Kinds of one team are a little lighter or darker than each other.
_FALLEN = len(_SHADES)
_STRUCK = _FALLEN + 1
_HEALTH_BAR_LEVELS = 10

Ids = NDArray[np.intp]
Pixels = NDArray[np.float32]


def draw_crowd(board: Board, battle: Battle, now: Columns, struck: NDArray[np.bool_] | None = None) -> None:
    """Draw tokens close up, and dots from afar. Those `struck` flash."""
    camera, grid = board.camera, board.camera.grid
    middles = np.array([grid.middle((0, 0), size) for size in Columns.SIZES], np.float32) * np.float32(camera.scale)
    x = (
        (now.x + grid.hexes * (now.y & 1) / 2).astype(np.float32) * camera.scale
        + camera.origin.x
        + middles[now.size, 0]
    )
    y = now.y.astype(np.float32) * (grid.pitch * camera.scale) + camera.origin.y + middles[now.size, 1]
    view = camera.view.inflate(6 * camera.scale, 6 * camera.scale)
    seen = (x >= view.left) & (x < view.right) & (y >= view.top) & (y < view.bottom) & (now.x >= 0)
    fallen = np.flatnonzero(seen & ((now.status == _DEAD) | (now.status == _UNCONSCIOUS) | (now.status == _DYING)))
    standing = np.flatnonzero(seen & (now.status == _ACTIVE))
    if camera.scale >= DETAILED:
        _draw_tokens(board, battle, now, fallen, standing, x, y)
        return
    shades = now.kind % len(_SHADES)
    if struck is not None:
        shades[struck] = _STRUCK
    shades[fallen] = _FALLEN
    colours = _palette(board, _styles(battle))[now.team, shades]
    _draw_dots(board, x[fallen], y[fallen], colours[fallen], max(1, round(camera.scale * 0.5)))
    sizes = now.size[standing]
    for size in np.flatnonzero(np.bincount(sizes)):
        ids = standing[sizes == size]
        width = max(1.0, grid.token_width(Columns.SIZES[size])) * camera.scale
        _draw_dots(board, x[ids], y[ids], colours[ids], max(1, int(width) - (width >= 4)))


def _styles(battle: Battle) -> list[int]:
    """By team. Scenery's is the last, where its team of -1 finds it."""
    teams = tuple(team.name for team in battle.teams)
    return [theme.team_styles(teams)[team] for team in (*teams, None)]


def _palette(board: Board, styles: list[int]) -> NDArray[np.uint32]:
    """Pixel values by team and shade."""
    rows = []
    for colour in map(theme.team_colour, styles):
        shades = [theme.mix(colour, theme.WHITE if shade > 0 else theme.BLACK, abs(shade)) for shade in _SHADES]
        rows.append(
            [board.surface.map_rgb(each) for each in (*shades, theme.mix(colour, theme.NIGHT, 0.62), theme.WHITE)]
        )
    return np.array(rows).astype(np.uint32)


def _draw_dots(board: Board, x: Pixels, y: Pixels, colours: NDArray[np.uint32], width: int) -> None:
    view = board.camera.view
    left, top = (x - width / 2 + 0.5).astype(np.intp), (y - width / 2 + 0.5).astype(np.intp)
    whole = (left >= view.left) & (left + width <= view.right) & (top >= view.top) & (top + width <= view.bottom)
    across, down = np.nonzero(np.hypot(*np.indices((width, width)) - (width - 1) / 2) <= width / 2 + 0.1)
    pixels, pitch = np.asarray(board.surface.get_buffer()).view(np.uint32), board.surface.get_pitch() // 4
    corners, colours = (top * pitch + left)[whole], colours[whole]
    for offset in down * pitch + across:  # Several times as fast as indexing rows and columns.
        pixels[offset:][corners] = colours


def _draw_tokens(board: Board, battle: Battle, now: Columns, fallen: Ids, standing: Ids, x: Pixels, y: Pixels) -> None:
    styles = _styles(battle)
    widths = [board.width_of(size) for size in Columns.SIZES]
    for ids in (fallen, standing):
        sorts = now.kind[ids] * len(styles) + now.team[ids]
        for sort in np.unique(sorts):
            alike = ids[sorts == sort]
            style, width = styles[now.team[alike[0]]], widths[now.size[alike[0]]]
            if ids is fallen:
                image = fallen_mark(style, width)
            else:  # They all carry the icon of the first of their kind, which spares asking each what it holds.
                first = battle.creature(int(np.argmax(now.kind == now.kind[alike[0]])))
                figure = replace(first.figure(), is_open=False)
                image = board.looks.picture(figure, style, width)
                if first.entry.opens:
                    are_open = np.array([battle.creature(id).is_open for id in alike.tolist()])
                    opened = board.looks.picture(replace(figure, is_open=True), style, width)
                    _stamp_all(board, opened, x[alike[are_open]], y[alike[are_open]])
                    alike = alike[~are_open]
            _stamp_all(board, image, x[alike], y[alike])
    hurt = standing[now.hp[standing] < now.max_hp[standing]]
    levels = np.ceil(now.hp[hurt] / now.max_hp[hurt] * _HEALTH_BAR_LEVELS).astype(int)
    for size, level in set(zip(now.size[hurt].tolist(), levels.tolist(), strict=True)):
        alike = hurt[(now.size[hurt] == size) & (levels == level)]
        _stamp_all(
            board,
            health_bar(widths[size], level / _HEALTH_BAR_LEVELS),
            x[alike],
            y[alike] + widths[size] * HEALTH_BAR_DROP,
        )


def _stamp_all(board: Board, image: Surface, x: Pixels, y: Pixels) -> None:
    lefts, tops = (x - image.get_width() / 2).round().tolist(), (y - image.get_height() / 2).round().tolist()
    board.surface.blits([(image, place) for place in zip(lefts, tops, strict=True)], False)
