# What the brute and the tactical AI do alike. Each function returns WAIT if it has nothing to offer.
from affray.fastcore.gear cimport farthest, usual_strike
from affray.fastcore.legality cimport LEGAL, range_refusal, refusal, weapon_refusal
from affray.fastcore.lines cimport has_line
from affray.fastcore.state cimport (
    APPROACH,
    DASH,
    FREE,
    STUCK,
    WAIT,
    Action,
    Battle,
    Creature,
    action_of,
    between,
    option_of,
    place_of,
    simply,
    strike_of,
)
from affray.fastcore.statistics cimport can_move, cells_left
from affray.fastcore.tables cimport Option, Strike


cdef Action get_up(const Battle* b, const Creature* c) noexcept nogil
cdef Action rearm(const Battle* b, const Creature* c) noexcept nogil
cdef Action lash_out(const Battle* b, const Creature* c) noexcept nogil
cdef int distant_enemy(const Battle* b, const Creature* c) noexcept nogil


cdef inline Action if_legal(const Battle* b, const Creature* c, Action action) noexcept nogil:
    return action if refusal(b, c, &action) == LEGAL else simply(WAIT)


cdef inline int lookout(const Battle* b, const Creature* c, int cells) noexcept nogil:
    """In a crowd, how far it looks for an enemy before it trusts the side's route: as far as it could strike
    after moving `cells`.
    """
    return (c.usual_reach or farthest(c, usual_strike(b, c))) + cells


cdef inline bint is_in_usual_range(const Battle* b, const Creature* c, const Creature* target) noexcept nogil:
    """Whether every strike of its usual attack can be made."""
    if c.usual_reach:
        return between(b, c, target) <= c.usual_reach and has_line(b, place_of(c), place_of(target))
    cdef const Option* option = option_of(b, c, c.usual)
    cdef const Strike* strike
    cdef int index
    cdef bint any = False
    for index in range(option.strike_count):
        strike = strike_of(b, option, index)
        if weapon_refusal(b, c, strike) == LEGAL:
            if range_refusal(b, c, strike, place_of(target)) != LEGAL:
                return False
            any = True
    return any


cdef inline bint may_advance(const Creature* c) noexcept nogil:
    return can_move(c) and not c.holds and c.progress != STUCK


cdef inline Action advance_on(const Creature* c, int cells, int target, int option, bint may_dash) noexcept nogil:
    """For a creature that may advance, with that many cells left."""
    if c.progress == FREE and cells:
        return action_of(APPROACH, option, target)
    return simply(DASH if may_dash and c.ap else WAIT)


cdef inline Action close_in(const Creature* c, int target, int option, bint may_dash) noexcept nogil:
    return advance_on(c, cells_left(c), target, option, may_dash) if may_advance(c) else simply(WAIT)
