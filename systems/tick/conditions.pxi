# The condition system: shaking conditions off, and ending turns.
# Uses base: bits; model: chain, features, outcomes, passives, state; rules: verbs, watching; tick: moments, spending,
#   upkeep.


cdef void do_if_legal(Battle* b, Creature* c) noexcept nogil:
    cdef Refusal why = refusal(b, c, &c.intent)
    if why == LEGAL:
        do_deed(b, c, &c.intent)
    else:
        report_refusal(b, c, &c.intent, why)
    clear_intent(c)


cdef void announce_end_of_turn(Battle* b, Creature* c) noexcept nogil:
    """Its passives go off while the turn lasts, and before anything wears off."""
    cdef Moment moment = moment_for(c, NULL)
    clear_intent(c)
    announce(b, ON_TURN_END, &moment)
    if not (b.chain.count and add_link(b, DUE_END_OF_TURN, &moment) != NULL):
        end_turn(b, c)


cdef inline void tend_conditions(Battle* b, Creature* c) noexcept nogil:
    if rare(row_of(c.intent.verb).deed != NULL) and system_of(c.intent.verb) == CONDITION_SYSTEM:
        do_if_legal(b, c)
    if (c.intent.verb == END_TURN or has_idled(b, c)) and c.acting:
        if rare(has(b, PASSIVES)):
            announce_end_of_turn(b, c)
        else:
            end_turn(b, c)
    awaits_moments(b)


cdef void run_conditions(Battle* b) noexcept nogil:
    cdef int index
    for index in range(0 if is_halted(b) else b.state.acting_count):
        if b.state.underway.stage == IDLE:
            tend_conditions(b, creature(b, b.acting[index]))
    take_sight(b)
