# Putting together the sources of Advantage on one roll. A tally starts at 0.
#
# Where levels add up, a tally is their sum. Where they cancel, it has a bit for any that is good and one for any bad.
#
# Uses base: bits; model: features, state.


cdef inline bint advantage_cancels(const Battle* b) noexcept nogil:
    return rare(has(b, VARIANT_ROLLS)) and b.tables.rules.advantage_cancels


cdef inline int with_levels(const Battle* b, int tally, int levels) noexcept nogil:
    return tally | (levels > 0) | (levels < 0) << 1 if advantage_cancels(b) else tally + levels


cdef inline int levels_of(const Battle* b, int tally) noexcept nogil:
    return (tally & 1) - (tally >> 1) if advantage_cancels(b) else tally
