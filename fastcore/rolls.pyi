from enum import IntEnum

class Modifier(IntEnum):
    RANGE = 0
    INTO_MELEE = 1
    THREATENED = 2
    CONDITIONS = 3

class Degree(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3
