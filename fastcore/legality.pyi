from enum import IntEnum

class Refusal(IntEnum):
    LEGAL = 0
    MALFORMED = 1
    NOT_ITS_TURN = 2
    NO_POINTS = 3
    CANNOT_PUSH = 4
    TOO_STRAINED = 5
    USED_UP = 6
    ONCE_A_ROUND = 7
    NO_FOCUS = 8
    NOT_IN_HAND = 9
    NOT_LOADED = 10
    NO_TARGET = 11
    WRONG_SIDE = 12
    TOO_FAR = 13
    TOO_CLOSE = 14
    NO_LINE = 15
    PART_OUT_OF_REACH = 16
    IS_PRONE = 17
    CANNOT_MOVE = 18
    NO_MOVEMENT_LEFT = 19
    NO_ROOM = 20
    NO_PATH = 21
    NO_NEED = 22
    NO_SPARE_ROUNDS = 23
    IS_DROPPED = 24
    CANNOT_BE_SHAKEN_OFF = 25
    NOT_TRIGGERED = 26
