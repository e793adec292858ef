from enum import IntEnum

class Happening(IntEnum):
    DIE = 0
    MODIFIER = 1
    PORTION = 2
    CELL = 3
    ROUND_BEGAN = 4
    TURN_BEGAN = 5
    TURN_ENDED = 6
    ACTED = 7
    REFUSED = 8
    STEPPED = 9
    PLACED = 10
    ROLLED = 11
    AIMED = 12
    BURST = 13
    SCATTERED = 14
    COVERED = 15
    DAMAGED = 16
    HEALED = 17
    SAVED = 18
    CHECKED = 19
    AFFLICTED = 20
    RECOVERED = 21
    WOUNDED = 22
    MENDED = 23
    DISARMED = 24
    FELL = 25
    ENDED = 26
