from enum import IntEnum

class Outcome(IntEnum):
    MISS = 0
    HIT = 1
    CRITICAL_HIT = 2
