# Sleepers.
# Uses base: bits; model: events, features, state; creatures: derived.


cdef void set_asleep(Battle* b, Creature* c, bint asleep) noexcept nogil:
    if logs(b, WOKE) and c.asleep and not asleep:
        log_event(b.log, WOKE, c.id)
    c.asleep = asleep
    b.state.sleepers |= c.asleep * bit(c.side)
    refresh(b, c)
