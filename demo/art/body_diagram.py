"""A diagram of any body plan, laid out from the zones of its parts."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pygame import Surface, Vector2

from affray.demo.art import theme
from affray.demo.art.canvas import Canvas
from affray.demo.art.theme import Colour

BodyPlan = tuple[tuple[str, str], ...]
"""Each part's name and zone."""


class Limb(NamedTuple):
    """A part as a tapering stroke, in a square from -1 to 1."""

    name: str
    spine: tuple[Vector2, ...]
    width: float
    end_width: float

    @property
    def middle(self) -> Vector2:
        return (self.spine[len(self.spine) // 2] + self.spine[(len(self.spine) - 1) // 2]) / 2

    def covers(self, point: Vector2) -> bool:
        samples = [start.lerp(end, step / 8) for start, end in pairwise(self.spine) for step in range(9)]
        taper = (self.end_width - self.width) / (len(samples) - 1)
        return any(point.distance_to(each) <= (self.width + taper * n) / 2 for n, each in enumerate(samples))


@lru_cache(maxsize=64)
def lay_out(plan: BodyPlan) -> tuple[Limb, ...]:
    """The limbs, hindmost first. A body with arms, or with two legs, faces the viewer; a beast is seen from above."""
    wings, tails, legs, arms, torsos, heads = (
        [name for name, zone in plan if zone == wanted] for wanted in ("wing", "tail", "leg", "arm", "torso", "head")
    )
    upright = bool(arms) or len(legs) == 2
    girth = 0.9 if len(torsos) == len(plan) else 0.52 if legs or arms else 0.42
    hips = 0.04 if upright else 0.24
    limbs = [
        *_pairs(wings, [(0.2, -0.42), (0.56, -0.7), (0.88, -0.66)], 0.42, 0.14, Vector2(0, 0.3)),
        *_tails(tails, upright),
        *_pairs(arms, [(0.33, -0.38), (0.55, -0.16), (0.72, 0.1)], 0.25, 0.2, Vector2(0, 0.38)),
    ]
    if upright:
        limbs += _pairs(legs, [(0.15, 0.26), (0.21, 0.55), (0.24, 0.86)], 0.29, 0.22, Vector2(0.28, 0))
    else:
        limbs += _pairs(legs, [(0.28, -0.28), (0.52, -0.22), (0.72, -0.06)], 0.28, 0.2, Vector2(0, 0.56))
    neck, step = Vector2(0, -0.28), Vector2(0, hips + 0.28) / max(1, len(torsos))
    if len(torsos) == 1:
        limbs.append(Limb(torsos[0], (neck, neck + step), girth, girth * 0.9))
    else:
        limbs += _slices(torsos, -0.54, hips + 0.26, girth)
    for index, name in enumerate(heads):
        width = min(0.42, 1.8 / len(heads))
        centre = Vector2((index - (len(heads) - 1) / 2) * width, -0.76)
        limbs.append(Limb(name, (centre, centre + Vector2(0, 0.02)), width, width))
    return tuple(limbs)


def part_at(plan: BodyPlan, point: Vector2) -> str | None:
    return next((limb.name for limb in reversed(lay_out(plan)) if limb.covers(point)), None)


@lru_cache(maxsize=32)
def diagram(plan: BodyPlan, colours: tuple[Colour, ...], lit: str | None, pixels: int) -> Surface:
    """The body with a colour for each part, in the plan's order, and a bright rim on the `lit` one."""
    fills = {name: colour for (name, _), colour in zip(plan, colours, strict=True)}
    canvas = Canvas(pixels, fringe=theme.PANEL)
    for name, spine, width, end_width in lay_out(plan):
        canvas.stroke(theme.WHITE if name == lit else theme.PANEL, spine, width + 0.055, end_width + 0.055)
        canvas.stroke(fills[name], spine, width, end_width)
    return canvas.finished()


def _pairs(
    names: Sequence[str], spine: Sequence[tuple[float, float]], width: float, end_width: float, spread: Vector2
) -> Iterator[Limb]:
    """Limbs on both sides, each side's sharing `spread`. The creature's right is the viewer's left."""
    sides: dict[int, list[str]] = {1: [], -1: []}
    for name in names:
        emptier = min(sides, key=lambda side: len(sides[side]))
        sides[1 if "left" in name.lower() else -1 if "right" in name.lower() else emptier].append(name)
    for side, ours in sides.items():
        gaps = max(1, len(ours) - 1)
        thinning = min(1.0, spread.length() / gaps / width * 1.2)
        for index, name in enumerate(ours):
            points = (Vector2(point) + spread * index / gaps for point in spine)
            yield Limb(name, tuple(Vector2(x * side, y) for x, y in points), width * thinning, end_width * thinning)


def _tails(names: Sequence[str], upright: bool) -> Iterator[Limb]:
    curl = [(0.1, 0.2), (0.4, 0.42), (0.64, 0.58), (0.82, 0.54), (0.92, 0.4)]
    trail = [(0, 0.4), (0, 0.56), (0.05, 0.72), (0.2, 0.87), (0.44, 0.9)]
    for index, name in enumerate(names):
        root, *rest = map(Vector2, curl if upright else trail)
        turn = index * min(50, 150 / len(names))
        yield Limb(name, (root, *(root + (point - root).rotate(turn) for point in rest)), 0.34 / len(names) ** 0.5, 0.1)


def _slices(names: Sequence[str], top: float, bottom: float, girth: float) -> Iterator[Limb]:
    for index, name in enumerate(names):
        height = min((bottom - top) / len(names), girth)
        y, half = top + height * (index + 0.5), (girth - height) / 2
        yield Limb(name, (Vector2(-half, y), Vector2(half, y)), height, height)
