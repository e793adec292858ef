# The tactics system: each AI's creature in the active group gets an intent.
# Uses model: state, tables; ai: controllers.


cdef void run_tactics(Battle* b) noexcept nogil:
    cdef Creature* c
    cdef int index
    if is_halted(b) or b.state.underway.stage != IDLE:
        return
    for index in range(b.state.acting_count):
        c = creature(b, b.acting[index])
        if b.state.teams[c.team].ai < HUMAN and c.acting and not c.ordered:
            c.intent = decide(b, c, b.state.teams[c.team].ai, NULL)
