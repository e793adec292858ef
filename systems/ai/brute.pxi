# The brute AI: go to the nearest enemy, and hit it with what is in hand.
# Uses base: bits, streams; model: features, state, tables; space: geometry, lines, neighbours, openings; creatures:
#   derived, weapons; paths: destinations; rules: attack; ai: armament, common.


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
    if c.usual_reach and is_transparent(b):  # In a crowd, reading the target would wait for memory.
        in_range[0] = gap <= c.usual_reach
    else:
        in_range[0] = is_in_usual_range(b, c, creature(b, target))
    if not (b.grid.featureless or is_crowd(b) or in_range[0]):
        target = nearest_on_foot(b, c)
        in_range[0] = is_in_usual_range(b, c, creature(b, target))
    return target


cdef Action make_do(const Battle* b, const Creature* c) noexcept nogil:
    """When it can get no nearer. With no target for any weapon, it takes up one with which to look for a line."""
    cdef Action action = attack_anyone(b, c)
    if action.verb == WAIT and c.progress == STUCK and b.tables.profiles[c.kind].shoots:
        action = draw_longer(b, c)
    return simply(END_TURN) if action.verb == WAIT else action


cdef Action shoot(const Battle* b, const Creature* c, int target) noexcept nogil:
    """With its usual attack, which is in range. If that would catch a friend, it finds another target or weapon."""
    cdef Attack attack = attack_on(b, c, creature(b, target))
    cdef const Option* option
    cdef int slot
    if not would_catch_friend(b, &attack, usual_strike(b, c)):
        return strike_or_rest(c, target)
    cdef Action action = bring_to_bear(b, c, False)
    for slot in range(kind_of(b, c).weapon_count):
        option = option_of(b, c, weapon_of(b, c, slot).attack)
        if action.verb == WAIT and plain_strike(b, c, slot).area == NONE and points_to_ready(b, c, option) != NONE:
            action = make_ready(b, c, option)
            if action.verb == WAIT:
                action = close_in(c, target, weapon_of(b, c, slot).attack, True)
    return simply(END_TURN) if action.verb == WAIT else action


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
            return strike_or_rest(c, target) if c.usual_reach else shoot(b, c, target)
        if is_crowd(b) and c.usual_reach == 1 and not c.moved and is_hemmed_in(b, c):
            return make_do(b, c) if b.tables.profiles[c.kind].shoots else simply(END_TURN)
        action = simply(WAIT) if c.usual_reach or not c.ap else try_option(b, c, c.usual, False)
        if action.verb != WAIT:
            return action
        if may_advance(c) and (target != NONE or is_crowd(b)):
            action = advance_on(c, cells, target, c.usual, True)
            return simply(END_TURN) if action.verb == WAIT else action
    if c.usual_reach and not (b.tables.profiles[c.kind].shoots or has(b, OBJECTS)):
        if clearance(b, place_of(c), c.side, c.reach) > c.reach:
            return simply(END_TURN)
    return make_do(b, c)


cdef inline Action fight(const Battle* b, const Creature* c) noexcept nogil:
    cdef const Creature* enemy
    if c.target != NONE and c.usual_reach:
        enemy = creature(b, c.target)
        if is_enemy(c, enemy) and are_adjacent(b, c, enemy) and has_line(b, place_of(c), place_of(enemy)):
            return strike_or_rest(c, c.target)
    return simply(END_TURN) if c.ap == 0 and cells_left(c) == 0 else seek_enemy(b, c)


cdef Action rearm(const Battle* b, const Creature* c) noexcept nogil:
    """Reload, or pick up what it dropped; go back to an earlier weapon that has a target; or replace one that is spent.

    It keeps a weapon that it cannot afford to reload in this turn, and attacks meanwhile with what else is ready.
    """
    cdef const Kind* kind = kind_of(b, c)
    cdef const Option* held = option_of(b, c, kind.weapons[max(c.hand, 0)].attack)
    cdef bint usable = c.hand != NONE and points_to_ready(b, c, held) != NONE
    cdef Action action = make_ready(b, c, held) if usable else simply(WAIT)
    cdef int slot
    for slot in range(kind.weapon_count):
        if action.verb == WAIT and c.dropped >> slot & 1:
            action = if_legal(b, c, action_of(PICK_UP, slot, NONE))
    for slot in range(c.hand if usable and c.usual != kind.multiattack else 0):
        if action.verb == WAIT:
            action = try_option(b, c, kind.weapons[slot].attack, False)
    if usable and action.verb == WAIT and not is_loaded(b, c, strike_of(b, held, 0)):
        action = try_option(b, c, c.usual, False)
        return simply(END_TURN) if action.verb == WAIT else action
    for slot in range(0 if usable or action.verb != WAIT else kind.weapon_count):
        if points_to_ready(b, c, option_of(b, c, kind.weapons[slot].attack)) != NONE:
            return make_ready(b, c, option_of(b, c, kind.weapons[slot].attack))
    return action


cdef Action recover_and_fight(const Battle* b, const Creature* c) noexcept nogil:
    cdef Action action = get_up(b, c) if c.prone else simply(WAIT)
    if action.verb == WAIT:
        action = rearm(b, c)
    return fight(b, c) if action.verb == WAIT else action


cdef inline Action brute_action(const Battle* b, const Creature* c) noexcept nogil:
    if rare(c.prone | c.dropped | c.hand | c.usual):  # All zero: on its feet, with its first weapon in hand and loaded.
        return recover_and_fight(b, c)
    return fight(b, c)
