# All that happens as a creature's turn begins, and the turn of one that is dying.
# Uses base: bits; model: chain, events, features, passives, state; space: geometry, neighbours, trees; creatures:
#   derived; rules: dying, hazards, limits, reviews; tick: upkeep.


cdef inline void begin_turn(Battle* b, Creature* c) noexcept nogil:
    if rare(has(b, PASSIVES)):
        extra_of(b, c).uses = extra_of(b, c).granted = 0
        review_stance(b, c)
    c.acting, c.idle, c.moved, c.dashes, c.attacked, c.progress = True, not is_hosted(b, c), 0, 0, 0, FREE
    c.ap = full_action_points(b, c)
    c.rp = kind_of(b, c).reaction_points
    set_defending(c, False)
    if logs(b, TURN_BEGAN):
        log_event(b.log, TURN_BEGAN, c.id).amount = c.ap
    if rare(has(b, PASSIVES)):
        recharge(b, c)
        if has(b, HAZARDS):
            meet_hazards(b, c, place_of(c))
        announce_to(b, ON_TURN_START, c)
        announce_to_others(b, ON_OTHER_TURN_START, c)
    if has_any(b, FIELD_FEATURES):
        c.shifts = 0
    if rare(has(b, OVERWATCH)):
        grow_tree(b, c)


cdef void begin_dying_turn(Battle* b, Creature* c) noexcept nogil:
    cdef Moment moment = moment_for(c, NULL)
    announce(b, ON_DYING, &moment)
    add_link(b, DUE_DEATH_SAVE, &moment)


cdef void end_dying_turn(Battle* b, Creature* c) noexcept nogil:
    """One that its passives or its death save have raised joins the active group."""
    cdef int place = b.state.acting_count
    if c.status == DYING:
        roll_death_save(b, c)
    if c.status != ACTIVE or c.rank != b.state.turn_rank or is_listed(b.acting, place, c.id):
        return
    while place and b.acting[place - 1] > c.id:
        b.acting[place] = b.acting[place - 1]
        place -= 1
    b.acting[place], b.state.acting_count = c.id, b.state.acting_count + 1
    begin_turn(b, c)
