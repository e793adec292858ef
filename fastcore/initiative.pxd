# The order of a round: `Battle.order`, sorted by rank and then by id.
from affray.fastcore.state cimport ACTIVE, Battle, Creature, creature


cdef enum:
    HIGHEST_INITIATIVE = 120
    LOWEST_INITIATIVE = -99


cdef void roll_initiative(Battle* b, Creature* c) noexcept nogil
cdef void roll_side_initiative(Battle* b) noexcept nogil
cdef int rank_of(const Battle* b, const Creature* c) noexcept nogil
cdef void sort_order(Battle* b) noexcept nogil


cdef inline bint has_next_group(Battle* b) noexcept nogil:
    """Move `next_in_order` on to the next creature that can take a turn this round, if there is one."""
    if b.state.order_is_stale:
        sort_order(b)
    while b.state.next_in_order < b.state.order_count:
        if creature(b, b.order[b.state.next_in_order]).status == ACTIVE:
            return True
        b.state.next_in_order += 1
    return False
