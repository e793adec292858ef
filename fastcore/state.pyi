from enum import IntEnum

class Status(IntEnum):
    ACTIVE = 0
    WAITING = 1
    DEAD = 2
    UNCONSCIOUS = 3
    REMOVED = 4

class Verb(IntEnum):
    WAIT = 0
    END_TURN = 1
    MOVE = 2
    APPROACH = 3
    STEP = 4
    DASH = 5
    STAND = 6
    USE = 7
    RELOAD = 8
    DRAW = 9
    PICK_UP = 10
    DEFEND = 11
    SHAKE_OFF = 12

class Progress(IntEnum):
    FREE = 0
    SHORT = 1
    STUCK = 2

class Ending(IntEnum):
    ONGOING = 0
    LAST_STANDING = 1
    NOBODY_STANDING = 2
    ROUND_LIMIT = 3
    STALEMATE = 4
    SURVIVED = 5
    REACHED = 6
    QUARRY_DEFEATED = 7
    HOST_DECIDED = 8

class Stage(IntEnum):
    IDLE = 0
    LEAVING = 1
    ENTERING = 2
    PROVOKING = 3
    ROLLING = 4
    MISSED = 5
