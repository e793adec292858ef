# The condition system: shaking conditions off, and all that happens at the end of a turn.
# Uses base: bits; model: events, features, outcomes, state, tables; dice: rolling; creatures: conditions, doses,
#   health; rules: damage, verbs; tick: spending.


cdef void bleed(Battle* b, Creature* c) noexcept nogil:
    cdef uint64_t rest = c.conditions & b.tables.bleeding_conditions
    cdef const Damage* damage
    cdef int condition
    while rest and c.status == ACTIVE:
        condition = pop_bit(&rest)
        damage = &b.tables.conditions[condition].damage
        if resisted(b, c, damage.type, b.tables.dice[damage.dice].maximum, FULL) > 0:
            b.state.lively_round = b.state.round
        harm(b, NULL, c, harm_of(roll_inner(b, c, c, damage, FULL), NONE, condition, False))


cdef bint passes_flat_check(Battle* b, Creature* c, const Affliction* dose) noexcept nogil:
    cdef int face = roll_with_advantage(b, &c.stream, 20, 1 - dose.flat_checks)
    cdef Event* event
    if is_logged(b):
        event = log_event(b.log, CHECKED, c.id)
        event.subject, event.amount = dose.condition, face
        event.against, event.flag = dose.flat_dc, face >= dose.flat_dc
    return face >= dose.flat_dc


cdef void wear_off(Battle* b, Creature* c, int condition) noexcept nogil:
    """Waiting for a dose to end is no stalemate, unless it is a boon that may be renewed for ever."""
    cdef uint64_t ended = 0, rest = places_of(b, c, bit(condition))
    cdef Affliction* dose
    cdef int place
    while rest:
        place = pop_bit(&rest)
        dose = &doses_of(b, c)[place]
        if dose.rounds | dose.flat_checks and not b.tables.renewable_conditions & bit(condition):
            b.state.lively_round = b.state.round
        if dose.rounds == 1 or (dose.flat_checks and passes_flat_check(b, c, dose)):
            ended |= bit(place)
        dose.rounds -= dose.rounds > 0
        dose.stand_takes_all -= dose.stand_takes_all > 0
    if ended:
        recover(b, c, ended)


cdef void end_turn(Battle* b, Creature* c) noexcept nogil:
    cdef uint64_t rest = c.afflicted
    c.acting = c.assailed = False
    clear_intent(c)
    if c.afflicted | c.conditions & b.tables.bleeding_conditions:
        bleed(b, c)
        while rest and c.status == ACTIVE:
            wear_off(b, c, pop_bit(&rest))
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
