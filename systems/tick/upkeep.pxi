# All that happens as a creature's turn ends.
# Uses base: bits; model: chain, conditions, effects, events, features, outcomes, passives, state, tables; dice:
#   rolling; creatures: conditions, doses, health; rules: damage, saving_throws, standing; tick: spending.

from libc.stdlib cimport realloc


cdef void bleed(Battle* b, Creature* c) noexcept nogil:
    cdef Conditions borne = conditions_of(b, c)[0]
    cdef const Damage* damage
    cdef Moment moment = moment_for(c, NULL)
    cdef int condition = NONE
    moment.source = NULL
    while c.status == ACTIVE and (condition := next_in(b, &borne, condition)) != NONE:
        damage = &condition_of(b, condition).damage
        if not damage.dice:
            continue
        if resisted(b, c, damage.type, b.tables.dice[damage.dice].maximum, FULL) > 0:
            b.state.lively_round = b.state.round
        harm_from_within(b, &moment, c, damage, FULL, condition)


cdef void suffer_passives(Battle* b, Creature* c) noexcept nogil:
    """The `damage` of those in force on it."""
    cdef Moment moment = moment_for(c, NULL)
    cdef Standing standing
    cdef Event* event
    cdef int index
    for index in range(gather(b, &moment, 1 << KEY_DAMAGE, &standing)):
        moment = seen_by(&standing, standing.holders[index])
        moment.source = standing.holders[index]
        if c.status == ACTIVE:
            if is_logged(b):
                event = log_event(b.log, TRIGGERED, moment.holder.id)
                event.subject = <int>(standing.passives[index] - b.tables.passives)
                event.target = NONE if moment.holder == c else c.id
            harm_from_within(b, &moment, c, &standing.passives[index].damage, FULL, NONE)


cdef bint passes_flat_check(Battle* b, Creature* c, const Affliction* dose) noexcept nogil:
    cdef int face = roll_with_advantage(b, &c.stream, 20, 1 - dose.flat_checks)
    cdef Event* event
    if is_logged(b):
        event = log_event(b.log, CHECKED, c.id)
        event.subject, event.amount = dose.condition, face
        event.against, event.flag = dose.flat_dc, face >= dose.flat_dc
    return face >= dose.flat_dc


cdef bint saves_again(Battle* b, Creature* c, const Affliction* dose) noexcept nogil:
    """Ruling: no passive answers a failure, which changes nothing."""
    cdef Moment moment = moment_for(c, NULL)
    moment.source = NULL
    add_tags(&moment.facts, b.tables.conditions[dose.condition].tags)
    return roll_save(b, &moment, c, dose.save, dose.dc, Stakes(NULL, NONE, dose.condition)) >= SUCCESS


cdef void wear_off(Battle* b, Creature* c, int condition) noexcept nogil:
    """Waiting for a dose to end is no stalemate, unless it is a boon that may be renewed for ever."""
    cdef Affliction* dose
    cdef int place = 0
    cdef bint ends, any_ends = False
    while (dose := next_dose(b, c, condition, &place)) != NULL:
        if dose.rounds | dose.flat_checks | dose.save and not contains(&b.tables.renewable_conditions, condition):
            b.state.lively_round = b.state.round
        ends = dose.rounds == 1 or (dose.flat_checks and passes_flat_check(b, c, dose))
        ends = ends or (may_have(PASSIVES) and dose.save and saves_again(b, c, dose))
        dose.rounds = OVER if ends else dose.rounds - (dose.rounds > 0)
        dose.stand_takes_all -= dose.stand_takes_all > 0
        any_ends |= ends
    if any_ends:
        recover(b, c)


cdef void suffer_conditions(Battle* b, Creature* c) noexcept nogil:
    """Their damage, and then their chances to end."""
    cdef Conditions dosed = dosed_conditions(b, c)
    cdef int condition = NONE
    if c.keys >> KEY_DAMAGE & 1:
        bleed(b, c)
    while c.status == ACTIVE and (condition := next_in(b, &dosed, condition)) != NONE:
        wear_off(b, c, condition)


cdef int list_listeners(Battle* b) noexcept nogil:
    """Those that may wait for the start or the end of another's turn, in `chain.listeners`."""
    cdef Chain* chain = &b.chain
    cdef int32_t* room
    cdef int id
    if chain.listed_epoch != b.epoch or chain.listed_count != b.state.count:
        room = <int32_t*>realloc(chain.listeners, <size_t>b.state.count * sizeof(int32_t))
        if room == NULL:
            chain.starved = True
            return 0
        chain.listeners, chain.listener_count, chain.listed_epoch, chain.listed_count = room, 0, b.epoch, b.state.count
        for id in range(b.state.count):
            room[chain.listener_count] = id
            chain.listener_count += (b.tables.profiles[creature(b, id).kind].moments | chain.hooks) & OTHERS_TURNS != 0
    return chain.listener_count


cdef void announce_to_others(Battle* b, int on, const Creature* c) noexcept nogil:
    cdef Moment moment
    cdef int index
    for index in range(list_listeners(b) if (b.tables.moments | b.chain.hooks) >> on & 1 else 0):
        moment = moment_for(creature(b, b.chain.listeners[index]), c)
        if moment.holder != c and moment.holder.status == ACTIVE:
            announce(b, on, &moment)


cdef void after_turn(Battle* b, Creature* c) noexcept nogil:
    cdef Extra* extra = extra_of(b, c)
    if extra.rounds_left == 1 and c.status == ACTIVE:
        fall(b, NULL, c, REMOVED)
    extra.rounds_left -= extra.rounds_left > 0
    announce_to_others(b, ON_OTHER_TURN_END, c)


cdef void end_turn(Battle* b, Creature* c) noexcept nogil:
    c.acting = c.assailed = False
    clear_intent(c)
    if may_count(b, c, 1 << KEY_DAMAGE):
        suffer_passives(b, c)
    if c.doses | c.keys & 1 << KEY_DAMAGE:
        suffer_conditions(b, c)
    if logs(b, TURN_ENDED):
        log_event(b.log, TURN_ENDED, c.id)
    if rare(has(b, PASSIVES)):
        after_turn(b, c)
