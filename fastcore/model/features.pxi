# Asking what a battle holds.
#
# Each module sets ONLY_FEW, ONLY_CROWDS and ONLY_CORE before it includes this. With any it is a specialised loop,
# which knows many of these answers when it is compiled.
#
# Uses base: bits; model: effects, events, state.


cdef enum:
    SPECIALISED = ONLY_FEW | ONLY_CROWDS | ONLY_CORE


cdef inline int possible_features() noexcept nogil:
    """Those that a battle which this module plays can have."""
    return <int>VARIED_LOOP if ONLY_CORE else <int>PLAIN_LOOP if SPECIALISED else -1


cdef inline bint may_have(Feature feature) noexcept nogil:
    return possible_features() & feature


cdef inline bint has(const Battle* b, Feature feature) noexcept nogil:
    return may_have(feature) and b.features & feature


cdef inline bint has_any(const Battle* b, uint32_t features) noexcept nogil:
    return rare(b.features & possible_features() & features)


cdef inline bint may_take(const Battle* b, Shortcut shortcut) noexcept nogil:
    return not rare(b.features & possible_features() & ~shortcut)


cdef inline bint is_crowd(const Battle* b) noexcept nogil:
    return ONLY_CROWDS or (not ONLY_FEW and b.state.count > FEW)


cdef inline bint is_logged(const Battle* b) noexcept nogil:
    """Whether every record is wanted."""
    return not SPECIALISED and rare(b.log != NULL) and not b.log.skipped


cdef inline bint logs(const Battle* b, EventType milestone) noexcept nogil:
    """In place of `is_logged`, for the records that a brief log may keep. Every loop can write those."""
    return rare(b.log != NULL) and not b.log.skipped >> milestone & 1


cdef inline bint has_news(const Battle* b) noexcept nogil:
    """Whether the log holds anything."""
    return rare(b.log != NULL) and b.log.count


cdef inline bint is_watched(const Battle* b) noexcept nogil:
    """Whether each die must be logged, or taken from a script."""
    return not SPECIALISED and <size_t>b.log | <size_t>b.script and (b.script != NULL or is_logged(b))


cdef inline uint32_t features_of_rules(uint32_t stats, uint32_t tags) noexcept nogil:
    """Of tables that use these Stats and Tags. Give one a Feature of its own here, for shortcuts to opt into."""
    cdef bint other = stats & ~(CORE_STATS | 1 << UNSEEN) or tags & ~(CORE_TAGS | PASSIVE_TAGS)
    return (OTHER_RULES if other else 0) | (PASSIVES if tags & PASSIVE_TAGS else 0) | HIDING * (stats >> UNSEEN & 1)
