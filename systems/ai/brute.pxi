# The brute AI: go to the nearest enemy, and hit it with what is in hand.
# Uses base: bits, streams; model: features, state, tables; space: geometry, lines, neighbours, openings; creatures:
#   derived, weapons; paths: destinations; ai: common.


cdef inline Action strike_or_rest(const Creature* c, int target) noexcept nogil:
    cdef bint able = c.ap >= c.usual_cost
    return action_of(either(able, USE, END_TURN), either(able, c.usual, NONE), either(able, target, NONE))


cdef int nearest_on_foot(const Battle* b, const Creature* c) noexcept nogil:
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef int id, cost, ties = 0, least = 1 << 30, nearest = NONE
    for id in range(b.state.count):
        if is_enemy(c, creature(b, id)):
            cost = walking_distance(b, c, creature(b, id))
            if cost <= least:
                least, ties = cost, ties if cost == least else 0
                if wins_tie(&tiebreak, &ties):
                    nearest = id
    return nearest


cdef inline int pick_enemy(const Battle* b, const Creature* c, int limit, bint* in_range) noexcept nogil:
    """Of several equally near, it keeps to the one that it had."""
    cdef int gap = 0, target = draw_nearest_enemy(b, c, limit, &gap)
    if target == NONE:
        target = distant_enemy(b, c) if is_crowd(b) and not c.usual_reach else NONE
        in_range[0] = target != NONE
        return target
    if c.target != NONE and is_enemy(c, creature(b, c.target)) and between(b, c, creature(b, c.target)) == gap:
        target = c.target
    if c.usual_reach and b.grid.transparent:  # In a crowd, reading the target would wait for memory.
        in_range[0] = gap <= c.usual_reach
    else:
        in_range[0] = is_in_usual_range(b, c, creature(b, target))
    if not (b.grid.featureless or is_crowd(b) or in_range[0]):
        target = nearest_on_foot(b, c)
        in_range[0] = is_in_usual_range(b, c, creature(b, target))
    return target


cdef Action seek_enemy(const Battle* b, const Creature* c) noexcept nogil:
    cdef Action action
    cdef int target, cells = cells_left(c)
    cdef bint in_range
    if c.progress != STUCK:
        if is_crowd(b) and c.usual_reach and cells == 0 and c.moved:
            if clearance(b, place_of(c), c.side, c.usual_reach) > c.usual_reach:
                return simply(DASH if may_advance(c) else END_TURN)  # It need not know yet which enemy is nearest.
        target = pick_enemy(b, c, lookout(b, c, cells), &in_range)
        if in_range:
            return strike_or_rest(c, target)
        if is_crowd(b) and c.usual_reach == 1 and not c.moved and is_hemmed_in(b, c):
            return simply(END_TURN)
        if may_advance(c) and (target != NONE or is_crowd(b)):
            action = advance_on(c, cells, target, c.usual, True)
            return simply(END_TURN) if action.verb == WAIT else action
    action = attack_anyone(b, c)
    return simply(END_TURN) if action.verb == WAIT else action


cdef inline Action fight(const Battle* b, const Creature* c) noexcept nogil:
    cdef const Creature* enemy
    if c.target != NONE and c.usual_reach:
        enemy = creature(b, c.target)
        if is_enemy(c, enemy) and are_adjacent(b, c, enemy) and has_line(b, place_of(c), place_of(enemy)):
            return strike_or_rest(c, c.target)
    return simply(END_TURN) if c.ap == 0 and cells_left(c) == 0 else seek_enemy(b, c)


cdef inline bint is_spent(const Battle* b, const Creature* c) noexcept nogil:
    return not is_loaded(b, c, plain_strike(b, c, c.hand))


cdef Action recover_and_fight(const Battle* b, const Creature* c) noexcept nogil:
    cdef Action action = get_up(b, c) if c.prone else simply(WAIT)
    if action.verb == WAIT and c.ap and (c.dropped or c.hand == NONE or is_spent(b, c)):
        action = rearm(b, c)
    return fight(b, c) if action.verb == WAIT else action


cdef inline Action brute_action(const Battle* b, const Creature* c) noexcept nogil:
    if rare(c.prone | c.dropped | c.hand | c.usual):  # All zero: on its feet, with its first weapon in hand and loaded.
        return recover_and_fight(b, c)
    return fight(b, c)
