# The brute AI: go to the nearest enemy, and hit it with what is in hand.
# Uses base: bits; model: features, state, tables; space: geometry, lines, neighbours, occupancy, openings; creatures:
#   derived, weapons; paths: destinations; rules: attack; ai: armament, common.


cdef inline Action strike_or_rest(const Creature* c, int target) noexcept nogil:
    cdef bint able = c.ap >= c.usual_cost
    return action_of(either(able, USE, END_TURN), either(able, c.usual, NONE), either(able, target, NONE))


cdef inline int pick_enemy(const Battle* b, const Creature* c, int limit, bint* in_range) noexcept nogil:
    """The nearest within `limit`; else the one that it was after, or its nearest successor; else NONE, the front.

    Of several equally near, it keeps to the one that it had.
    """
    cdef int gap = 0, target = draw_nearest_enemy(b, c, limit, &gap)
    cdef const Creature* former = creature(b, max(c.target, 0))
    if c.target != NONE and is_enemy(c, former):
        if between(b, c, former) == gap or (target == NONE and between(b, c, former) <= HORIZON):
            target, gap = c.target, between(b, c, former)
    elif c.target != NONE and target == NONE and limit < HORIZON:
        target = draw_nearest_enemy(b, c, HORIZON, &gap)
    if target == NONE:
        in_range[0] = False
    elif c.usual_reach and is_transparent(b):  # In a crowd, reading the target would wait for memory.
        in_range[0] = gap <= c.usual_reach
    else:
        in_range[0] = is_in_usual_range(b, c, creature(b, target))
    return target


cdef inline Action go_for(const Battle* b, const Creature* c, int cells, int target) noexcept nogil:
    """If the way to it is long, another may be nearer on foot, and the front leads to that one."""
    cdef Action action = advance_on(c, cells, target, c.usual, True)
    cdef const Creature* enemy = creature(b, max(target, 0))
    if action.verb == APPROACH and target != NONE and not b.grid.featureless:
        if between(b, c, enemy) > CLOSE_BY:
            action.target = target if way_is_straight(b, c, enemy) else NONE
        elif walking_distance(b, c, enemy, between(b, c, enemy) + LONG_WAY_ROUND) == NO_WAY:
            action.target = NONE
    return simply(END_TURN) if action.verb == WAIT else action


cdef Action make_do(const Battle* b, const Creature* c) noexcept nogil:
    """When it can get no nearer. With no target for any weapon, it takes up one with which to look for a line."""
    cdef Action action = attack_anyone(b, c, c.progress == STUCK)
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


cdef Action seek_target(const Battle* b, const Creature* c) noexcept nogil:
    """For a usual attack that is not simple melee."""
    cdef const Creature* former = creature(b, max(c.target, 0))
    cdef int limit = farthest(c, usual_strike(b, c)) + cells_left(c)
    cdef bint in_range
    if c.attacked and c.target != NONE and is_enemy(c, former) and is_in_usual_range(b, c, former):
        return shoot(b, c, c.target)
    cdef int target = pick_enemy(b, c, limit, &in_range)
    if in_range:
        return shoot(b, c, target)
    cdef bint has_looked = c.dashes and feet_left(c) >= c.speed and may_advance(c)  # Just before it Dashed.
    cdef Action action = try_option(b, c, c.usual, False) if c.ap and not has_looked else simply(WAIT)
    if action.verb != WAIT:
        return action
    if c.attacked and not c.ap:
        return simply(END_TURN)
    return go_for(b, c, cells_left(c), target) if may_advance(c) else make_do(b, c)


cdef Action seek_enemy(const Battle* b, const Creature* c) noexcept nogil:
    cdef int target, cells = cells_left(c)
    cdef bint in_range, shoots = b.tables.profiles[c.kind].shoots
    if not c.usual_reach:
        return seek_target(b, c)
    if c.progress != STUCK:
        if cells == 0 and c.moved and may_advance(c):  # It need not know yet which enemy is nearest.
            if not has_enemy_within(b, c, c.usual_reach):
                return simply(DASH)
        target = pick_enemy(b, c, c.usual_reach + cells, &in_range)
        if in_range:
            return strike_or_rest(c, target)
        if may_advance(c) and not (c.usual_reach == 1 and not c.moved and is_hemmed_in(b, c)):
            return go_for(b, c, cells, target)
    if shoots or has(b, OBJECTS) or has_enemy_within(b, c, c.usual_reach):
        return make_do(b, c)
    return simply(END_TURN)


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
