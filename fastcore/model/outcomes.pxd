# What a roll, a save or an order can come to.


cpdef enum Modifier:  # Those that depend on the state of the battle. The rest are in Strike.to_hit.
    RANGE
    INTO_MELEE
    THREATENED
    CONDITIONS


cpdef enum Degree:
    CRITICAL_FAILURE
    FAILURE
    SUCCESS
    CRITICAL_SUCCESS


cpdef enum Outcome:
    MISS
    HIT
    CRITICAL_HIT


cpdef enum Refusal:
    LEGAL
    MALFORMED  # A field is out of range.
    NOT_ITS_TURN
    NO_POINTS  # AP, or RP.
    CANNOT_PUSH
    TOO_STRAINED
    USED_UP
    ONCE_A_ROUND
    NO_FOCUS
    NOT_IN_HAND
    NOT_LOADED
    NO_TARGET  # None named, or it is out of the fight.
    WRONG_SIDE
    TOO_FAR
    TOO_CLOSE
    NO_LINE
    PART_OUT_OF_REACH
    IS_PRONE
    CANNOT_MOVE
    NO_MOVEMENT_LEFT
    NO_ROOM
    NO_PATH
    NO_NEED  # Not prone, already defending, full, in hand, not dropped, or without the condition.
    NO_SPARE_ROUNDS
    IS_DROPPED
    CANNOT_BE_SHAKEN_OFF
    NOT_TRIGGERED  # A reaction at the wrong time.
    CANNOT_ACT  # Conditions leave it no AP, and so no free action either.
    ONCE_A_TURN  # Or as often as its limit allows.
    NOT_RECHARGED
    CANNOT_SPEND  # A counter is too low.
    TEST_FAILS  # Its `when` does not hold.
    IS_ASLEEP
    NO_HAND
    NOT_A_DOOR
    NO_FREE_ACTIONS
