"""The icon on a token, chosen from what a creature is and what it holds, so that any scenario has art."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from affray.demo.art.canvas import Canvas, arc
from affray.demo.art.text import Point
from affray.demo.art.theme import Colour
from affray.events import Figure


class Shape(NamedTuple):
    """A stroke, or with no width a polygon. A hole has the colour of the token."""

    points: Sequence[Point]
    width: float = 0
    hole: bool = False


def _mirrored(*half: tuple[float, float]) -> list[Point]:
    return [*half, *((-x, y) for x, y in reversed(half))]


_HAFT = Shape([(-0.76, 0.7), (0.36, -0.64)], 0.17)
_ICONS: dict[str, list[Shape]] = {
    "sword": [
        Shape([(0.85, -0.85), (0.76, -0.44), (-0.2, 0.48), (-0.48, 0.2), (0.44, -0.76)]),
        Shape([(-0.66, 0.04), (-0.04, 0.66)], 0.18),
        Shape([(-0.35, 0.35), (-0.7, 0.7)], 0.2),
    ],
    "axe": [_HAFT, Shape([(0.06, -0.3), (0.22, -0.48), (0.52, -0.3), *arc((0.2, -0.3), 0.76, -12, 96, 8), (0.22, 0)])],
    "hammer": [_HAFT, Shape([(0.12, -0.94), (0.92, -0.24), (0.5, 0.22), (-0.3, -0.48)])],
    "spear": [
        Shape([(-0.78, 0.78), (0.3, -0.3)], 0.16),
        Shape([(0.88, -0.88), (0.6, -0.1), (0.18, -0.18), (0.1, -0.6)]),
    ],
    "bow": [
        Shape(arc((-0.35, 0.35), 0.95, -108, 18), 0.18),
        Shape([(-0.64, -0.55), (0.55, 0.64)], 0.07),
        Shape([(-0.55, 0.55), (0.6, -0.6)], 0.12),
        Shape([(0.84, -0.84), (0.72, -0.36), (0.36, -0.72)]),
    ],
    "pistol": [
        Shape([(-0.7, -0.52), (0.9, -0.52), (0.9, -0.12), (-0.16, -0.12), (-0.36, 0.7), (-0.84, 0.7), (-0.62, -0.12)]),
        Shape(arc((-0.14, -0.1), 0.36, 0, 105), 0.1),
    ],
    "rifle": [
        Shape([(-0.3, 0.1), (0.92, -0.5)], 0.14),
        Shape([(-0.3, 0.14), (0.4, -0.2)], 0.32),
        Shape([(-0.25, -0.02), (-0.98, 0.34), (-0.76, 0.76), (-0.2, 0.22)]),
        Shape([(0.08, 0.05), (0.3, 0.44)], 0.22),
    ],
    "flask": [
        Shape([(0, 0.28)], 1.2),
        Shape([(0, -0.7), (0, 0)], 0.36),
        Shape([(-0.26, -0.76), (0.26, -0.76)], 0.17),
        Shape(arc((0, 0.28), 0.36, 10, 80), 0.11, hole=True),
    ],
    "spark": [Shape(_mirrored((0, -1), (0.22, -0.22), (0.95, 0), (0.22, 0.22), (0, 1))), Shape([(0.6, -0.6)], 0.24)],
    "claws": [Shape([(x + 0.34, -0.8), (x + 0.14, 0.05), (x - 0.34, 0.8), (x - 0.16, -0.1)]) for x in (-0.5, 0, 0.5)],
    "fist": [
        Shape([(-0.2, 0.3), (0.25, 0.3)], 0.85),
        *(Shape([(x, -0.5), (x, 0.2)], 0.29) for x in (-0.48, -0.14, 0.2, 0.54)),
        Shape([(-0.62, 0.02), (0.1, 0.02), (0.1, 0.26)], 0.09, hole=True),
    ],
    "paw": [
        Shape([(-0.26, 0.5), (0, 0.24), (0.26, 0.5), (-0.26, 0.5)], 0.52),
        *(Shape([(x, y), (x * 1.06, y - 0.12)], 0.36) for x, y in _mirrored((0.66, -0.04), (0.25, -0.48))),
    ],
    "wings": [
        Shape(
            _mirrored(
                (0.14, -0.46), (0.2, -0.14), (0.55, -0.62), (1, 0.1), (0.66, 0), (0.5, 0.36), (0.28, 0.2), (0, 0.7)
            )
        )
    ],
    "horns": [
        Shape(
            _mirrored((0, -0.4), (0.3, -0.46), (0.68, -0.95), (0.56, -0.3), (0.78, -0.02), (0.34, 0.34), (0.2, 0.92))
        ),
        *(Shape([(x, -0.12), (x / 3, 0.14), (x * 0.8, 0.1)], hole=True) for x in (-0.46, 0.46)),
    ],
    "snake": [
        Shape([*arc((0, -0.38), 0.38, -40, -270), *arc((0, 0.38), 0.38, -90, 165)], 0.25),
        Shape([(0.3, -0.6), (0.48, -0.5)], 0.42),
    ],
    "skull": [
        Shape([(0, -0.16)], 1.4),
        Shape([(-0.38, 0.3), (0.38, 0.3), (0.36, 0.82), (-0.36, 0.82)]),
        *(Shape([(x, -0.08)], 0.4, hole=True) for x in (-0.3, 0.3)),
        *(Shape([(x, 0.56), (x, 0.84)], 0.08, hole=True) for x in (-0.13, 0.13)),
    ],
    "crate": [Shape([(-0.6, -0.6), (0.6, -0.6), (0.6, 0.6), (-0.6, 0.6), (-0.6, -0.6), (0.6, 0.6)], 0.18)],
}

_CREATURES = {"skull": "skelet|zombie|ghoul|ghost|lich|wight|wraith|mummy|vampire", "wings": "wasp|hornet"}
_WEAPONS = {
    "bow": "bow",
    "flask": "flask|grenade$|canister|dynamite|bomb",
    "spark": "bolt|_ray|shock|fireball|wand",
    "pistol": "pistol|revolver",
    "axe": "axe|halberd",
    "hammer": "hammer|mace|maul|club|flail|staff",
    "spear": "spear|pike|javelin|lance|trident",
    "claws": "claw|bite|talon|pincer",
    "fist": "unarmed|gauntlet|slam|touch|boulder",
}
_KINDS = {"strike": "sword", "fling": "bow", "shoot": "rifle"}


def draw_icon(canvas: Canvas, name: str, scale: float, ink: Colour, ground: Colour) -> None:
    for shape in _ICONS.get(name, ()):
        points = [(x * scale, y * scale) for x, y in shape.points]
        if shape.width:
            canvas.stroke(ground if shape.hole else ink, points, shape.width * scale)
        else:
            canvas.polygon(ground if shape.hole else ink, points)


def emblem_of(figure: Figure) -> str:
    """The icon that its entry chooses, if any."""
    return chosen if (chosen := str(figure.meta.get("emblem"))) in _ICONS else ""


def icon_for(figure: Figure) -> str:
    if chosen := emblem_of(figure):
        return chosen
    if not figure.parts:  # It is out of sight.
        return ""
    for icon, words in _CREATURES.items():
        if re.search(words, figure.kind.lower()):
            return icon
    zones = [part.zone for part in figure.parts]
    if "wing" in zones:
        return "horns" if zones.count("leg") > 2 else "wings"
    if "arm" not in zones:
        return "paw" if "leg" in zones else "snake"
    weapon = next((weapon for weapon in figure.weapons if weapon.in_hand), None)
    weapon = weapon or next((weapon for weapon in figure.weapons if weapon.ready), None)
    return weapon_icon(weapon.name, weapon.kind) if weapon else "fist"


@lru_cache(maxsize=256)
def weapon_icon(name: str, kind: str) -> str:
    return next((icon for icon, words in _WEAPONS.items() if re.search(words, name.lower())), _KINDS[kind])
