# Writing to the event log.
# Uses model: tables.

from libc.stdlib cimport realloc
from libc.string cimport memset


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
