# Asking what a battle holds. A specialised loop knows the answers when it is compiled.
# Uses base: bits; model: state.


cdef enum:
    SPECIALISED = ONLY_FEW | ONLY_CROWDS


cdef inline bint has(const Battle* b, Feature feature) noexcept nogil:
    return not SPECIALISED and b.features & feature


cdef inline bint may_take(const Battle* b, Shortcut shortcut) noexcept nogil:
    return SPECIALISED or not rare(b.features & ~shortcut)


cdef inline bint has_large(const Battle* b) noexcept nogil:
    return has(b, LARGE_CREATURES)


cdef inline bint has_objects(const Battle* b) noexcept nogil:
    return has(b, OBJECTS)


cdef inline bint has_goals(const Battle* b) noexcept nogil:
    return has(b, GOALS)


cdef inline bint has_zones(const Battle* b) noexcept nogil:
    return has(b, ZONES)


cdef inline bint is_crowd(const Battle* b) noexcept nogil:
    return ONLY_CROWDS or (not ONLY_FEW and b.state.count > FEW)


cdef inline bint is_logged(const Battle* b) noexcept nogil:
    return not SPECIALISED and rare(b.log != NULL)


cdef inline bint is_watched(const Battle* b) noexcept nogil:
    """Whether each die must be logged, or taken from a script."""
    return not SPECIALISED and <size_t>b.log | <size_t>b.script


cdef inline uint32_t features_of_rules(uint32_t stats, uint32_t tags) noexcept nogil:
    """Of tables that use these Stats and Tags. Give one a Feature of its own here, for shortcuts to opt into."""
    return OTHER_RULES if stats & ~CORE_STATS or tags & ~CORE_TAGS else 0
