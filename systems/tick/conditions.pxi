# The condition system: shaking conditions off, and all that happens at the end of a turn.
# Uses base: bits; model: events, features, outcomes, state, tables; dice: rolling; creatures: conditions, health;
#   rules: damage, verbs; tick: spending.


cdef void bleed(Battle* b, Creature* c) noexcept nogil:
    cdef uint64_t rest = c.conditions & b.tables.bleeding_conditions
    cdef const Damage* damage
    cdef int condition
    while rest and c.status == ACTIVE:
        condition = pop_bit(&rest)
        damage = &b.tables.conditions[condition].damage
        harm(b, NULL, c, harm_of(roll_inner(b, c, c, damage, FULL), NONE, condition, False))


cdef bint passes_flat_check(Battle* b, Creature* c, int condition, const Affliction* terms) noexcept nogil:
    cdef int face = roll_with_advantage(b, &c.stream, 20, 1 - terms.flat_checks)
    cdef Event* event
    if is_logged(b):
        event = log_event(b.log, CHECKED, c.id)
        event.subject, event.amount, event.against, event.flag = condition, face, terms.flat_dc, face >= terms.flat_dc
    return face >= terms.flat_dc


cdef void wear_off(Battle* b, Creature* c) noexcept nogil:
    cdef uint64_t rest = c.afflicted
    cdef Affliction* terms
    cdef int condition
    while rest:
        condition = pop_bit(&rest)
        terms = affliction_of(b, c, condition)
        if terms.rounds == 1 or (terms.flat_checks and passes_flat_check(b, c, condition, terms)):
            recover(b, c, condition)
        elif terms.rounds:
            terms.rounds -= 1
        if terms.stand_takes_all:
            terms.stand_takes_all -= 1


cdef void end_turn(Battle* b, Creature* c) noexcept nogil:
    c.acting = c.assailed = False
    clear_intent(c)
    if c.afflicted | c.conditions & b.tables.bleeding_conditions:
        bleed(b, c)
        if c.status == ACTIVE:
            wear_off(b, c)
    if is_logged(b):
        log_event(b.log, TURN_ENDED, c.id)


cdef void do_if_legal(Battle* b, Creature* c) noexcept nogil:
    cdef Refusal why = refusal(b, c, &c.intent)
    if why == LEGAL:
        do_deed(b, c, &c.intent)
    else:
        report_refusal(b, c, &c.intent, why)
    clear_intent(c)


cdef inline void tend_conditions(Battle* b, Creature* c) noexcept nogil:
    if rare(row_of(c.intent.verb).deed != NULL) and system_of(c.intent.verb) == CONDITION_SYSTEM:
        do_if_legal(b, c)
    if (c.intent.verb == END_TURN or has_idled(b, c)) and c.acting:
        end_turn(b, c)


cdef void run_conditions(Battle* b) noexcept nogil:
    cdef int index
    if not is_halted(b) and b.state.underway.stage == IDLE:
        for index in range(b.state.acting_count):
            tend_conditions(b, creature(b, b.acting[index]))
