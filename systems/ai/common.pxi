# What the brute and the tactical AI do alike. Each function returns WAIT if it has nothing to offer.
# Uses model: grid, outcomes, state, tables; space: geometry, lines, neighbours, occupancy; creatures: derived; paths:
#   bearings; rules: attack, legality, verbs.


cdef enum:
    PATIENCE = 2  # Ticks that an AI's creature may let pass without spending anything.
    CLOSE_BY = 8  # Cells, within which it finds its own way round things to an enemy.
    LONG_WAY_ROUND = 6  # Cells more than the distance, past which it leaves even that to the front.


cdef inline Action if_legal(const Battle* b, const Creature* c, Action action) noexcept nogil:
    return action if refusal(b, c, &action) == LEGAL else simply(WAIT)


cdef inline bint is_in_usual_range(const Battle* b, const Creature* c, const Creature* target) noexcept nogil:
    """Whether every strike of its usual attack can be made."""
    if c.usual_reach:
        return between(b, c, target) <= c.usual_reach and has_line(b, place_of(c), place_of(target))
    cdef const Option* option = option_of(b, c, c.usual)
    cdef const Strike* strike
    cdef int index
    cdef Attack attack = attack_on(b, c, target)
    cdef bint any = False
    for index in range(option.strike_count):
        strike = strike_of(b, option, index)
        if weapon_refusal(b, c, strike) == LEGAL:
            if range_refusal(b, &attack, strike) != LEGAL:
                return False
            any = True
    return any


cdef inline bint may_advance(const Creature* c) noexcept nogil:
    return can_move(c) and not c.holds and c.progress != STUCK


cdef inline Action advance_on(const Creature* c, int cells, int target, int option, bint may_dash) noexcept nogil:
    """For a creature that may advance, with that many cells left."""
    if c.progress == FREE and cells:
        return action_of(APPROACH, option, target)
    return simply(DASH if may_dash and c.ap else WAIT)


cdef inline Action close_in(const Creature* c, int target, int option, bint may_dash) noexcept nogil:
    return advance_on(c, cells_left(c), target, option, may_dash) if may_advance(c) else simply(WAIT)


cdef Action get_up(const Battle* b, const Creature* c) noexcept nogil:
    return if_legal(b, c, simply(STAND))


cdef int enemies_afar(const Battle* b, const Creature* c, int limit, int32_t* found) noexcept nogil:
    """For one with no enemy inside HORIZON: list the few round where its bearing leads, if that may be in `limit`."""
    cdef Spot bearing
    cdef int id = bearing_to_enemy(b, c, &bearing) if limit > HORIZON else NONE
    if id == NONE or id >= b.state.count or is_hidden_from(creature(b, id), c.side):
        return 0
    if distance(b.grid, place_of(c), bearing) > limit + HORIZON:
        return 0
    return nearest_few(b, spot_at(creature(b, id).x, creature(b, id).y, 0), c.side, HORIZON, tiebreak_of(b, c), found)


cdef inline int enemies_in_mind(const Battle* b, const Creature* c, int limit, int32_t* found) noexcept nogil:
    """List the few nearest within `limit`."""
    return nearest_few(b, place_of(c), c.side, limit, tiebreak_of(b, c), found) or enemies_afar(b, c, limit, found)
