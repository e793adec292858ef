# The tactics system: each AI's creature in the active group gets an intent.
# Uses model: features, state, tables; ai: controllers, styles.


ctypedef void (*Stylist)(Battle* b, int team) noexcept nogil

cdef Stylist style_turn  # It stands above the loop, and so the module that has it sets this.


cdef inline bint is_ais_to_decide(const Battle* b, const Creature* c) noexcept nogil:
    return b.state.teams[c.team].ai < HUMAN and c.acting and not c.ordered


cdef inline bint lacks_style(const Battle* b, int team) noexcept nogil:
    return has(b, SEARCHING) and b.state.teams[team].playouts and not is_styled(b, team)


cdef int team_to_style(const Battle* b) noexcept nogil:
    """That for which `run_tactics` would search now, or NONE."""
    cdef const Creature* c
    cdef int index
    for index in range(0 if is_halted(b) or b.state.underway.stage != IDLE else b.state.acting_count):
        c = creature(b, b.acting[index])
        if is_ais_to_decide(b, c) and lacks_style(b, c.team):
            return c.team
    return NONE


cdef void run_tactics(Battle* b) noexcept nogil:
    cdef Creature* c
    cdef int index
    if is_halted(b) or b.state.underway.stage != IDLE:
        return
    for index in range(b.state.acting_count):
        c = creature(b, b.acting[index])
        if is_ais_to_decide(b, c):
            if lacks_style(b, c.team):
                style_turn(b, c.team)
            c.intent = decide(b, c, b.state.teams[c.team].ai, NULL)
