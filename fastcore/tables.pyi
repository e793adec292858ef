from enum import IntEnum
from typing import Any

class Mind(IntEnum):
    TACTICAL = 0
    BRUTE = 1
    RANDOM = 2
    HUMAN = 3
    POLICY = 4

class SpeedMode(IntEnum):
    LAND = 0
    FLY = 1
    SWIM = 2

class Save(IntEnum):
    NO_SAVE = 0
    FORTITUDE = 1
    REFLEX = 2
    WILL = 3

class Delivery(IntEnum):
    DIRECT = 0
    SPLASH = 1
    GRENADE = 2
    AEROSOL = 3
    SWEEP = 4
    GLANCE = 5

class Aim(IntEnum):
    AT_ENEMY = 0
    AT_CELL = 1
    AT_ALLY = 2
    AT_SELF = 3

class Trigger(IntEnum):
    OWN_TURN = 0
    PROVOKED = 1
    MOVES_IN_REACH = 2
    OWN_MISS = 3

class Outline(IntEnum):
    PATTERN = 0
    ARC = 1
    BLOCK = 2

class Rulebook:
    def __init__(self, rows: dict[str, Any]) -> None: ...
