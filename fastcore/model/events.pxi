# The event log.
# Uses base: bits; model: tables.

from libc.stdlib cimport realloc
from libc.string cimport memset


cdef inline uint64_t milestones() noexcept nogil:
    """The types of record that come seldom and need no other to explain them, as bits. Each is guarded by `logs`."""
    return (
        bit(ROUND_BEGAN) | bit(TURN_BEGAN) | bit(TURN_ENDED) | bit(AFFLICTED) | bit(RECOVERED) | bit(WOUNDED)
        | bit(MENDED) | bit(DISARMED) | bit(FELL) | bit(ENDED) | bit(DOOR_MOVED) | bit(WOKE)
    )


cdef bint holds_any(const EventLog* log, uint64_t types) noexcept nogil:
    """Whether it has a record of one of those types, or may have lost one."""
    cdef Py_ssize_t index
    for index in range(log.count):
        if types >> log.events[index].event_type & 1:
            return True
    return log.starved


cdef Event* log_event(EventLog* log, EventType event_type, int actor) noexcept nogil:
    """Append a record for the caller to fill in; the pointer is good until the next one.

    This is the one place where a kernel allocates. One blast can hit thousands, so no room reserved ahead would be
    both small and enough; and battles that run for speed keep no log.
    """
    cdef Event* event = &log.spill
    cdef Event* grown
    if log.count == log.capacity:
        grown = <Event*>realloc(log.events, (2 * log.capacity + 256) * sizeof(Event))
        if grown == NULL:
            log.starved = True
        else:
            log.events, log.capacity = grown, 2 * log.capacity + 256
    if log.count < log.capacity:
        event = &log.events[log.count]
        log.count += 1
    memset(event, 0, sizeof(Event))
    event.event_type, event.actor = event_type, actor
    event.target = event.subject = event.part = NONE
    return event
