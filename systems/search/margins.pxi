# By how much each side is ahead.
# Uses model: features, state, tables; creatures: health.


cdef enum:
    MILLION = 1000000


cdef inline int64_t share(int64_t part, int64_t whole) noexcept nogil:
    return <int64_t>(<double>part * MILLION / whole) if whole else 0


cdef inline bint can_be_lost(const Battle* b, const Creature* c) noexcept nogil:
    """Objects and summoned creatures are no loss."""
    return not (c.is_object or (has(b, PASSIVES) and b.extras[c.id].is_summoned))


cdef inline int health_of(const Creature* c) noexcept nogil:
    return max(0, hp_left(c)) if c.status <= WAITING else 0


cdef inline void measure_margins(const Battle* b, int64_t* margins) noexcept nogil:
    """By side, in millionths: the share of its HP that is left, less the share of its enemies'."""
    cdef int64_t left[MAX_TEAMS]
    cdef int64_t full[MAX_TEAMS]
    cdef int64_t all_left = 0, all_full = 0
    cdef const Creature* c
    cdef int id, side
    for side in range(b.tables.side_count):
        left[side] = full[side] = 0
    for id in range(b.state.count):
        c = &b.creatures[id]
        if can_be_lost(b, c):
            left[c.side], full[c.side] = left[c.side] + health_of(c), full[c.side] + c.max_hp
            all_left, all_full = all_left + health_of(c), all_full + c.max_hp
    for side in range(b.tables.side_count):
        margins[side] = share(left[side], full[side]) - share(all_left - left[side], all_full - full[side])
