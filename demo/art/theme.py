"""The colours."""

from collections.abc import Mapping
from colorsys import hsv_to_rgb
from functools import lru_cache
from itertools import count
from zlib import crc32

Colour = tuple[int, int, int]

NIGHT = (16, 19, 25)
PANEL = (25, 30, 39)
RAISED = (39, 46, 59)
EDGE = (62, 72, 90)
FAINT = (104, 115, 133)
MUTED = (158, 168, 184)
INK = (236, 238, 241)
WHITE = (255, 255, 255)
BLACK = (0, 0, 0)

GOLD = (246, 208, 112)
HEALTH = (124, 208, 156)
HARM = (244, 104, 92)
HURT = (240, 178, 164)
FIRE = (255, 168, 72)
MAGIC = (196, 160, 248)
STRIDE = (168, 220, 255)
SHIELD = (110, 170, 255)

# Okabe and Ito's palette, which stays distinct under each common colour blindness. Tokens differ in shape too.
_TEAM_COLOURS = {
    "blue": (86, 180, 233),
    "orange": (230, 159, 0),
    "purple": (204, 121, 167),
    "yellow": (240, 228, 66),
    "green": (0, 178, 130),
    "red": (226, 100, 20),
    "navy": (30, 124, 190),
}
_COLOURS = tuple(_TEAM_COLOURS.values())

SCENERY_STYLE = -1


@lru_cache(maxsize=16)
def team_styles(teams: tuple[str, ...]) -> Mapping[str | None, int]:
    """Each team's style, and scenery's: the number of its colour and shape. A team named for a colour wears it."""
    named = {team: list(_TEAM_COLOURS).index(team.lower()) for team in teams if team.lower() in _TEAM_COLOURS}
    spare = (number for number in count() if number not in named.values())
    return {None: SCENERY_STYLE} | {team: named[team] if team in named else next(spare) for team in teams}


def team_colour(style: int) -> Colour:
    return (158, 140, 116) if style == SCENERY_STYLE else _COLOURS[style % len(_COLOURS)]


def hazard_colour(name: str) -> Colour:
    """The same for a name in every battle: from violet through red to yellow, which the ground never is."""
    hue = (270 + crc32(name.encode(errors="replace")) % 150) / 360
    red, green, blue = (round(255 * share) for share in hsv_to_rgb(hue % 1, 0.62, 1.0))
    return red, green, blue


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def health_colour(share: float) -> Colour:
    return HEALTH if share > 0.6 else GOLD if share > 0.3 else HARM
