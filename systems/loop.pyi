from enum import IntEnum

class Stop(IntEnum):
    STILL_GOING = 0
    FINISHED = 1
    AWAITS_INTENT = 2
    AWAITS_ANSWER = 3
