# Bringing a weapon to bear, as the brute does, and the tactical AI when it has no better plan.
# Each function returns WAIT if it has nothing to offer.
#
# Uses base: bits, streams; model: features, grid, outcomes, state, tables; space: areas, bitboards, geometry,
#   neighbours, occupancy, views; creatures: counters, derived, weapons; paths: approach, destinations; rules: attack,
#   legality, simple_actions; ai: common.


cdef bint is_out_of_uses(const Battle* b, const Creature* c, const Option* option) noexcept nogil:
    cdef int index
    if limit_refusal(b, c, option.limit) or (option.uses and counter_of(b, c, option.counter).used >= option.uses):
        return True
    for index in range(option.strike_count):
        if limit_refusal(b, c, strike_of(b, option, index).limit) == LEGAL:
            return False
    return True


cdef inline int points_to_ready(const Battle* b, const Creature* c, const Option* option) noexcept nogil:
    """The AP to get the option's weapon in hand and loaded, or NONE if it cannot be."""
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef int slot = strike.weapon, points = 0
    if rare(has(b, PASSIVES)) and is_out_of_uses(b, c, option):
        return NONE
    if option.needs_ready & ~c.ready:
        if option.strike_count > 1 and option.needs_ready & ~c.ready != 1 << slot:
            return NONE
        points = b.tables.rules.draw_cost
    if c.dropped >> slot & 1:
        if not lies_at_hand(b, c, slot):
            return NONE
        points = 1
    if is_loaded(b, c, strike):
        return points
    if rounds_loaded(b, c, slot) + rounds_to_reload(b, c, slot) < strike.needs_loaded:
        return NONE
    if weapon_of(b, c, slot).reload_cost > max(c.ap, full_action_points(b, c)):
        return NONE
    return points + weapon_of(b, c, slot).reload_cost


cdef Action make_ready(const Battle* b, const Creature* c, const Option* option) noexcept nogil:
    """The next step toward having the option's weapon in hand and loaded."""
    cdef const Strike* strike = strike_of(b, option, 0)
    if c.dropped >> strike.weapon & 1:
        return if_legal(b, c, action_of(PICK_UP, strike.weapon, NONE))
    if option.needs_ready & ~c.ready:
        return if_legal(b, c, action_of(DRAW, strike.weapon, NONE))
    return simply(WAIT) if is_loaded(b, c, strike) else if_legal(b, c, action_of(RELOAD, strike.weapon, NONE))


cdef bint would_catch_friend(const Battle* b, const Attack* attack, const Strike* strike) noexcept nogil:
    """Or the attacker itself, if the strike's area lands where it is aimed."""
    if strike.area == NONE:
        return False
    cdef int32_t caught[MAX_AREA]
    cdef Action action = action_of(USE, NONE, attack.target.id)
    cdef Blast blast = aim_blast(b, attack.attacker, strike, &action)
    cdef int index
    for index in range(caught_in(b, attack.attacker, &blast, caught)):
        if creature(b, caught[index]).side == attack.attacker.side:
            return True
    return False


cdef inline bint is_safe_target(const Battle* b, const Creature* c, const Strike* strike, int id) noexcept nogil:
    cdef Attack attack = attack_on(b, c, creature(b, id))
    return range_refusal(b, &attack, strike) == LEGAL and not would_catch_friend(b, &attack, strike)


cdef int safe_target(const Battle* b, const Creature* c, const Strike* strike) noexcept nogil:
    """An enemy at which it can make the strike and catch no friend; or NONE.

    That is the one that it has just attacked, or else the nearest of those in its mind.
    """
    if c.attacked and c.target != NONE and is_enemy(c, creature(b, c.target)):
        if is_safe_target(b, c, strike, c.target):
            return c.target
    cdef int32_t found[MAX_FOUND]
    cdef int gap, target = draw_nearest_enemy(b, c, farthest(c, strike), &gap)
    if target != NONE and is_safe_target(b, c, strike, target):
        return target
    cdef Stream lots = tiebreak_of(b, c)
    cdef uint64_t key, least = ~<uint64_t>0
    cdef int index, limit = farthest(c, strike)
    for index in range(enemies_afar(b, c, limit, found) if target == NONE else enemies_in_mind(b, c, limit, found)):
        gap = between(b, c, creature(b, found[index]))
        if gap <= min(limit, <int>(least >> 48)) and found[index] != target:
            key = nearness(gap, found[index], lots)
            least = key if key < least and is_safe_target(b, c, strike, found[index]) else least
    return <int>(least & ID_BITS) if ~least else NONE


cdef int obstacle_for(const Battle* b, const Creature* c, const Strike* strike) noexcept nogil:
    """An object beside it that may bar the way. For NULL, a door that it can open; else one that the strike can be
    made at, and that is not its own side's.
    """
    cdef const Shape* shape = &b.grid.shapes[shape_of(c)]
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef Spot cell
    cdef int index, direction, id, first = below(&tiebreak, direction_count(b.grid))
    for index in range(shape.count):
        cell = spot_at(c.x + shape.dx[index], c.y + shape.dy[index], 0)
        for direction in range(first, first + direction_count(b.grid)):
            id = occupant(b, cell_of(b.grid, beside(b.grid, cell, direction % direction_count(b.grid))))
            if id == NONE or not is_object(creature(b, id)):
                continue
            if strike == NULL:
                if if_legal(b, c, action_of(OPEN_DOOR, NONE, id)).verb != WAIT:
                    return id
            elif creature(b, id).side != c.side and is_safe_target(b, c, strike, id):
                return id
    return NONE


cdef Action try_option(const Battle* b, const Creature* c, int index, bint on_obstacle) noexcept nogil:
    """If a plain attack has a target from here: make it, or get ready to."""
    cdef const Option* option = option_of(b, c, index)
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef int chores = points_to_ready(b, c, option), target
    if chores == NONE:
        return simply(WAIT)
    target = obstacle_for(b, c, strike) if on_obstacle else safe_target(b, c, strike)
    if target == NONE:
        return simply(WAIT)
    cdef Action action = make_ready(b, c, option)
    return if_legal(b, c, action_of(USE, index, target)) if action.verb == WAIT else action


cdef Action bring_to_bear(const Battle* b, const Creature* c, bint on_obstacle) noexcept nogil:
    """The first weapon that has a target from here: of those that are ready, then the others, then its bare hands."""
    cdef const Option* option
    cdef Action action = simply(WAIT)
    if c.ap == 0:
        return action
    cdef int index, rank, gap = 1 if on_obstacle else clearance(b, place_of(c), c.side, VICINITY)
    cdef bint has_usual = not option_of(b, c, c.usual).last_resort
    if has_usual and farthest(c, usual_strike(b, c)) >= gap:
        action = try_option(b, c, c.usual, on_obstacle)
    for rank in range(3):
        for index in range(b.tables.profiles[c.kind].plain_count):
            option = option_of(b, c, index)
            if action.verb != WAIT:
                return action
            if farthest(c, strike_of(b, option, 0)) >= gap and not (has_usual and index == c.usual):
                if rank == (2 if option.last_resort else 1 if points_to_ready(b, c, option) else 0):
                    action = try_option(b, c, index, on_obstacle)
    return action


cdef Action draw_longer(const Battle* b, const Creature* c) noexcept nogil:
    """The weapon with the longest range, if that is more than the usual attack has. No area counts."""
    cdef const Option* option
    cdef const Option* longest = option_of(b, c, c.usual)
    cdef int slot, points, reach = farthest(c, usual_strike(b, c)) * (usual_strike(b, c).area == NONE)
    for slot in range(kind_of(b, c).weapon_count):
        option = option_of(b, c, weapon_of(b, c, slot).attack)
        if farthest(c, plain_strike(b, c, slot)) > reach and plain_strike(b, c, slot).area == NONE:
            points = points_to_ready(b, c, option)
            if points > 0 or (points == 0 and option.needs_ready & ~c.ready):
                longest, reach = option, farthest(c, plain_strike(b, c, slot))
    return make_ready(b, c, longest)


cdef inline Action last_approach(const Battle* b, const Creature* c) noexcept nogil:
    return action_of(APPROACH, c.usual, c.target if c.target != NONE and is_target(b, c.target) else NONE)


cdef Action clear_the_way(const Battle* b, const Creature* c, Action approach) noexcept nogil:
    """Open a door, or else break something beside it. With FIELD_FEATURES there are other reasons to be stuck, so it
    does that only if an object bars the approach, or nothing has happened for a round.
    """
    cdef Destination dest
    cdef int door
    if not has_any(b, FIELD_FEATURES):
        return bring_to_bear(b, c, True)
    set_destination(b, c, &approach, &dest)
    door = object_ahead(b, c, &dest, place_of(c), True)
    if door != NONE and if_legal(b, c, action_of(OPEN_DOOR, NONE, door)).verb != WAIT:
        return action_of(OPEN_DOOR, NONE, door)
    if object_ahead(b, c, &dest, place_of(c), False) == NONE and b.state.round - b.state.lively_round < 2:
        return simply(WAIT)
    door = obstacle_for(b, c, NULL) if has(b, DOORS) else NONE
    return bring_to_bear(b, c, True) if door == NONE else action_of(OPEN_DOOR, NONE, door)


cdef Action attack_anyone(const Battle* b, const Creature* c, bint stuck) noexcept nogil:
    """For a creature that cannot get at the enemy that it wants. If it is `stuck`, an obstacle will do."""
    cdef Action action = bring_to_bear(b, c, False)
    if action.verb == WAIT and stuck and has(b, OBJECTS):
        return clear_the_way(b, c, last_approach(b, c))
    return action
