# The tactics system: each AI's creature in the active group gets an intent.
# Uses model: features, state, tables; ai: controllers, styles.


ctypedef void (*Stylist)(Battle* b, int team) noexcept nogil

cdef Stylist style_turn  # It stands above the loop, and so the module that has it sets this.


cdef void run_tactics(Battle* b) noexcept nogil:
    cdef Creature* c
    cdef int index
    if is_halted(b) or b.state.underway.stage != IDLE:
        return
    for index in range(b.state.acting_count):
        c = creature(b, b.acting[index])
        if b.state.teams[c.team].ai < HUMAN and c.acting and not c.ordered:
            if has(b, SEARCHING) and b.state.teams[c.team].playouts and not is_styled(b, c.team):
                style_turn(b, c.team)
            c.intent = decide(b, c, b.state.teams[c.team].ai, NULL)
