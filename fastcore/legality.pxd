# Whether an action may be taken, and if not, why. Any values at all in an Action are safe to ask about.
from affray.fastcore.gear cimport farthest, is_loaded
from affray.fastcore.grid cimport Spot, distance
from affray.fastcore.lines cimport has_line
from affray.fastcore.state cimport Action, Battle, Counter, Creature, Path, Provocation, counter_of, place_of
from affray.fastcore.tables cimport NONE, Option, Strike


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


cdef struct Standing:  # What it takes to get up.
    int feet
    int points


cdef Refusal refusal(const Battle* b, const Creature* c, const Action* action) noexcept nogil
cdef Refusal path_refusal(const Battle* b, const Creature* c, const Action* action, Path* path) noexcept nogil
cdef Refusal aim_refusal(const Battle* b, const Creature* c, const Option* option, const Action* action) noexcept nogil
cdef Refusal reaction_refusal(const Battle* b, const Provocation* provocation, const Action* action) noexcept nogil
cdef Standing cost_of_standing(const Battle* b, const Creature* c) noexcept nogil
cdef int points_for(const Battle* b, const Creature* c, const Action* action) noexcept nogil


cdef inline Refusal dash_refusal(const Creature* c) noexcept nogil:
    return CANNOT_MOVE if c.speed == 0 or c.dashes == 255 else LEGAL if c.ap else NO_POINTS


cdef inline Refusal range_refusal(const Battle* b, const Creature* c, const Strike* strike, Spot aim) noexcept nogil:
    return gap_refusal(b, c, strike, aim, distance(b.grid, place_of(c), aim))


cdef inline Refusal gap_refusal(
    const Battle* b, const Creature* c, const Strike* strike, Spot aim, int gap
) noexcept nogil:
    """As `range_refusal`, when the distance is known."""
    if gap > farthest(c, strike):
        return TOO_FAR
    if gap < max(strike.nearest, 1):
        return TOO_CLOSE
    return LEGAL if has_line(b, place_of(c), aim) else NO_LINE


cdef inline Refusal weapon_refusal(const Battle* b, const Creature* c, const Strike* strike) noexcept nogil:
    if c.dropped >> strike.weapon & 1:
        return IS_DROPPED
    return LEGAL if is_loaded(b, c, strike) else NOT_LOADED


cdef inline Refusal price_refusal(
    const Battle* b, const Creature* c, const Option* option, bint push, int points
) noexcept nogil:
    """All that does not depend on the aim, but for ammunition."""
    cdef const Counter* counter
    if option.needs_ready & ~c.ready:
        return IS_DROPPED if option.needs_ready & c.dropped else NOT_IN_HAND
    if push and option.push_cost == NONE:
        return CANNOT_PUSH
    if push and c.strain >= b.tables.rules.strain_limit:
        return TOO_STRAINED
    if points < (option.push_cost if push else option.cost):
        return NO_POINTS
    if option.concentrate and not c.focused:
        return NO_FOCUS
    if option.uses or option.taxing:
        counter = counter_of(b, c, option.counter)
        if option.uses and counter.used >= option.uses:
            return USED_UP
        if option.taxing and counter.used and counter.last_round == b.state.round:
            return ONCE_A_ROUND
    return LEGAL
