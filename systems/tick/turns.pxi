# The turn system: when the active group is done, begin the next group's turns, and the next round if need be.
# Uses base: bits; model: chain, events, features, passives, state, tables; rules: deployment, hazards, initiative,
#   searching, watching; tick: beginnings, moments, spending.


cdef void begin_round(Battle* b) noexcept nogil:
    cdef Creature* c
    cdef int index, active, kept = 0
    b.state.round += 1
    b.state.turn_rank, b.state.next_in_order = NONE, 0
    if logs(b, ROUND_BEGAN):
        log_event(b.log, ROUND_BEGAN, NONE).amount = b.state.round
    if rare(has(b, HAZARDS)):
        end_hazards(b, True)
    for index in range(b.state.count if rare(has(b, PASSIVES)) and b.state.round == 1 else 0):
        if creature(b, index).status == ACTIVE:
            announce_to(b, ON_BATTLE_START, creature(b, index))
    if b.state.waiting:
        deploy_due(b)
    has_next_group(b)  # Sorts in those that arrived.
    for index in range(b.state.order_count):
        if index + LOOK_AHEAD < b.state.order_count:
            prefetch_creature(&b.creatures[b.order[index + LOOK_AHEAD]])
        c = creature(b, b.order[index])
        active = c.status == ACTIVE
        c.round_x, c.round_y = c.x * active, c.y * active
        b.order[kept] = b.order[index]
        kept += has_turns(c)
    b.state.order_count, b.state.next_in_order = kept, 0
    if rare(has(b, HIDING)):
        take_sight(b)
        plan_searches(b)


cdef void begin_group(Battle* b) noexcept nogil:
    cdef int index = b.state.next_in_order, count = 0
    cdef Creature* c
    b.state.turn_rank = creature(b, b.order[index]).rank
    if rare(has(b, HAZARDS)):
        end_hazards(b, False)
    while index < b.state.order_count and creature(b, b.order[index]).rank == b.state.turn_rank:
        if index + LOOK_AHEAD < b.state.order_count:
            prefetch_creature(&b.creatures[b.order[index + LOOK_AHEAD]])
        c = creature(b, b.order[index])
        index += 1
        if c.status == ACTIVE:
            begin_turn(b, c)
            b.acting[count] = c.id
            count += 1
        elif rare(has_turns(c)):
            begin_dying_turn(b, c)
    b.state.next_in_order, b.state.acting_count = index, count


cdef inline int count_ticks(Battle* b) noexcept nogil:
    """Begin another tick for the active group, and drop those whose turns are over. Return how many are left."""
    cdef int32_t* acting = b.acting
    cdef Creature* c
    cdef Py_ssize_t index, kept = 0
    cdef bint counted = b.state.acting_count and not is_hosted(b, creature(b, acting[0]))  # A group is of one team.
    for index in range(b.state.acting_count):
        c = creature(b, acting[index])
        if rare(has_idled(b, c)) and c.acting:  # Only if the condition system was taken out.
            c.acting = False
            clear_intent(c)
        acting[kept] = acting[index]
        kept += c.acting
        c.idle += c.acting & counted
    b.state.acting_count = kept
    return kept


cdef void settle_for_group(Battle* b) noexcept nogil:
    """And drop from the active group those whose turns that has ended."""
    cdef int index, kept = 0
    settle_moments(b)
    for index in range(b.state.acting_count):
        b.acting[kept] = b.acting[index]
        kept += creature(b, b.acting[index]).acting
    b.state.acting_count = kept


cdef inline void advance_turns(Battle* b) noexcept nogil:
    """A tick that takes up a chain again is the rest of the one that it had stopped."""
    if is_halted(b):
        return
    if rare(has_moments(b)):
        settle_for_group(b)
        return
    if b.state.underway.stage != IDLE or count_ticks(b):
        return
    if b.state.round == 0 or not has_next_group(b):
        begin_round(b)
        if awaits_moments(b):
            return
    if has_next_group(b):
        begin_group(b)
        if rare(has_moments(b)):
            settle_for_group(b)


cdef void run_turns(Battle* b) noexcept nogil:
    take_sight(b)
    advance_turns(b)
    take_sight(b)
