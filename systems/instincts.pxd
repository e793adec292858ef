# What the brute and the tactical AI do alike. Each function returns WAIT if it has nothing to offer.
from affray.fastcore.legality cimport LEGAL, refusal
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
    simply,
)
from affray.fastcore.statistics cimport can_move, cells_left


cdef Action get_up(const Battle* b, const Creature* c) noexcept nogil
cdef Action rearm(const Battle* b, const Creature* c) noexcept nogil
cdef Action lash_out(const Battle* b, const Creature* c) noexcept nogil
cdef int distant_enemy(const Battle* b, const Creature* c, int limit) noexcept nogil


cdef inline Action if_legal(const Battle* b, const Creature* c, Action action) noexcept nogil:
    return action if refusal(b, c, &action) == LEGAL else simply(WAIT)


cdef inline bint may_advance(const Creature* c) noexcept nogil:
    return can_move(c) and not c.holds and c.progress != STUCK


cdef inline Action close_in(const Creature* c, int target, int option, bint may_dash) noexcept nogil:
    if not may_advance(c):
        return simply(WAIT)
    if c.progress == FREE and cells_left(c):
        return action_of(APPROACH, option, target)
    return simply(DASH if may_dash and c.ap else WAIT)
