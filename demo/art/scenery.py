"""Objects, drawn as things and not as tokens."""

import re
from collections.abc import Callable
from functools import lru_cache

from pygame import Surface, Vector2

from affray.demo.art import theme
from affray.demo.art.canvas import Canvas, arc
from affray.demo.art.theme import Colour, mix

_WOOD: Colour = (160, 116, 72)
_IRON: Colour = (66, 70, 80)
_DANGER: Colour = (200, 66, 52)
_NAMES = {"door": "door|gate|hatch", "barrel": "barrel|drum|keg|cask", "barricade": "barricade|fence|palisade|barrier"}


def thing_named(kind: str) -> str:
    return next((thing for thing, words in _NAMES.items() if re.search(words, kind.lower())), "crate")


@lru_cache(maxsize=64)
def thing(name: str, width: int, bursts: bool = False) -> Surface:
    """One that `bursts` is red."""
    colour = _DANGER if bursts else _WOOD
    canvas = Canvas(width, fringe=mix(colour, theme.NIGHT, 0.8))
    _PAINTERS[name](canvas, colour)
    return canvas.finished()


def _box(half_width: float, half_height: float) -> list[tuple[float, float]]:
    return [
        (-half_width, -half_height),
        (half_width, -half_height),
        (half_width, half_height),
        (-half_width, half_height),
    ]


def _barrel(canvas: Canvas, colour: Colour) -> None:
    def staves(scale: float) -> list[Vector2]:
        side = [Vector2(0.5 + 0.16 * (1 - (y / 4) ** 2), 0.2 * y) for y in range(-4, 5)]
        return [point * scale for point in (*side, *(-point for point in side))]

    canvas.polygon(mix(colour, theme.NIGHT, 0.8), staves(1.12))
    canvas.polygon(colour, staves(1))
    for x in (-0.24, 0.24):
        canvas.stroke(mix(colour, theme.NIGHT, 0.3), [(x * 0.8, -0.76), (x, 0), (x * 0.8, 0.76)], 0.05)
    for y in (-0.42, 0.42):
        canvas.stroke(_IRON, [(-0.58, y), (0, y + 0.06), (0.58, y)], 0.16)


def _barricade(canvas: Canvas, colour: Colour) -> None:
    beams = [[(x - lean, -0.66), (x + lean, 0.66)] for x in (-0.46, 0.46) for lean in (-0.34, 0.34)]
    for beam in (*beams, [(-0.84, 0.0), (0.84, 0.0)]):
        canvas.stroke(mix(colour, theme.NIGHT, 0.8), beam, 0.3)
        canvas.stroke(mix(colour, theme.WHITE, 0.25), beam, 0.19)


def _crate(canvas: Canvas, colour: Colour) -> None:
    canvas.polygon(mix(colour, theme.NIGHT, 0.8), _box(0.82, 0.82))
    canvas.polygon(mix(colour, theme.NIGHT, 0.35), _box(0.74, 0.74))
    frame = _box(0.64, 0.64)
    canvas.stroke(colour, [*frame, frame[0], frame[2]], 0.2)


def _door(canvas: Canvas, colour: Colour) -> None:
    canvas.polygon(mix(colour, theme.NIGHT, 0.8), _box(0.96, 0.96))
    canvas.polygon(colour, [*arc((0, -0.14), 0.7, 180, 360), (0.7, 0.9), (-0.7, 0.9)])
    for x in (-0.24, 0.24):
        canvas.stroke(mix(colour, theme.NIGHT, 0.4), [(x, -0.76), (x, 0.88)], 0.05)
    for y in (-0.3, 0.56):
        canvas.stroke(_IRON, [(-0.64, y), (0.1, y)], 0.14)
    canvas.disc(theme.GOLD, (0.46, 0.16), 0.1)


def _open_door(canvas: Canvas, colour: Colour) -> None:
    """A leaf swung aside, as on a floor plan."""
    hinge = Vector2(-0.72, 0.72)
    canvas.stroke((*colour, 170), arc(hinge, 1.44, -90, 0, 12), 0.07)
    canvas.stroke(mix(colour, theme.NIGHT, 0.85), [hinge, (-0.72, -0.72)], 0.36)
    canvas.stroke(colour, [hinge, (-0.72, -0.72)], 0.24)


_PAINTERS: dict[str, Callable[[Canvas, Colour], None]] = {
    "barrel": _barrel,
    "barricade": _barricade,
    "crate": _crate,
    "door": _door,
    "open_door": _open_door,
}
