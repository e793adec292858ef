# What the brute and the tactical AI do alike. Each function returns WAIT if it has nothing to offer.
# Uses base: streams; model: features, grid, outcomes, state, tables; space: geometry, lines, neighbours, occupancy;
#   creatures: derived, weapons; paths: bearings; rules: attack, legality, verbs.


cdef inline Action if_legal(const Battle* b, const Creature* c, Action action) noexcept nogil:
    return action if refusal(b, c, &action) == LEGAL else simply(WAIT)


cdef inline int lookout(const Battle* b, const Creature* c, int cells) noexcept nogil:
    """In a crowd, how far it looks for an enemy before it trusts the side's route: as far as it could strike
    after moving `cells`.
    """
    return (c.usual_reach or farthest(c, usual_strike(b, c))) + cells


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


cdef Action rearm(const Battle* b, const Creature* c) noexcept nogil:
    """For a creature whose hand is empty or whose weapon is: reload, pick up, or turn to the next that it carries."""
    cdef const Kind* kind = kind_of(b, c)
    cdef Action action = simply(WAIT)
    cdef int slot
    if c.hand != NONE and not is_loaded(b, c, plain_strike(b, c, c.hand)):
        action = if_legal(b, c, action_of(RELOAD, c.hand, NONE))
    for slot in range(kind.weapon_count):
        if action.verb == WAIT and c.dropped >> slot & 1:
            action = if_legal(b, c, action_of(PICK_UP, slot, NONE))
    if action.verb != WAIT or (c.hand != NONE and is_loaded(b, c, plain_strike(b, c, c.hand))):
        return action
    for slot in range(kind.weapon_count):
        if is_loaded(b, c, plain_strike(b, c, slot)) and not c.dropped >> slot & 1:
            return if_legal(b, c, action_of(DRAW, slot, NONE))
    return action


cdef Action attack_somehow(const Battle* b, const Creature* c, int target) noexcept nogil:
    cdef const Kind* kind = kind_of(b, c)
    cdef Action action = if_legal(b, c, action_of(USE, c.usual, target))
    cdef int slot
    for slot in range(kind.weapon_count):
        if action.verb == WAIT and c.ready >> slot & 1:
            action = if_legal(b, c, action_of(USE, kind.weapons[slot].attack, target))
    return action


cdef Action break_through(const Battle* b, const Creature* c) noexcept nogil:
    """Attack an object beside it that is not its own side's: perhaps that is what bars the way."""
    cdef const Shape* shape = &b.grid.shapes[shape_of(c)]
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef Action action
    cdef Spot cell
    cdef int index, direction, id, first = below(&tiebreak, direction_count(b.grid))
    for index in range(shape.count):
        cell = spot_at(c.x + shape.dx[index], c.y + shape.dy[index], 0)
        for direction in range(first, first + direction_count(b.grid)):
            id = occupant(b, cell_of(b.grid, beside(b.grid, cell, direction % direction_count(b.grid))))
            if id != NONE and is_object(creature(b, id)) and creature(b, id).side != c.side:
                action = attack_somehow(b, c, id)
                if action.verb != WAIT:
                    return action
    return simply(WAIT)


cdef Action attack_anyone(const Battle* b, const Creature* c) noexcept nogil:
    """For a creature that cannot get at the enemy that it wants: a plain attack on any that it can."""
    cdef int32_t found[MAX_FOUND]
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef Action action
    cdef int slot, index, first, longest = 0
    if c.ap == 0:
        return simply(WAIT)
    for slot in range(kind_of(b, c).weapon_count):
        if c.ready >> slot & 1:
            longest = max(longest, farthest(c, plain_strike(b, c, slot)))
    cdef int count = enemies_within(b, place_of(c), c.side, longest, found)
    first = below(&tiebreak, count) if count else 0
    for index in range(min(count, 16)):
        action = attack_somehow(b, c, found[(first + index) % count])
        if action.verb != WAIT:
            return action
    return break_through(b, c) if c.progress == STUCK and has(b, OBJECTS) else simply(WAIT)


cdef int distant_enemy(const Battle* b, const Creature* c) noexcept nogil:
    """In a crowd, an enemy beyond HORIZON that it can shoot, or NONE: one near where its bearing leads."""
    cdef int limit = farthest(c, usual_strike(b, c))
    if limit <= HORIZON:
        return NONE
    if c.attacked and c.target != NONE and is_enemy(c, creature(b, c.target)):
        if is_in_usual_range(b, c, creature(b, c.target)):
            return c.target
    cdef int32_t found[MAX_FOUND]
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef Spot bearing
    cdef int count, id = bearing_to_enemy(b, c, &bearing)
    if id == NONE or distance(b.grid, place_of(c), bearing) > limit + HORIZON:
        return NONE
    cdef Spot there = spot_at(creature(b, id).x, creature(b, id).y, 0)
    count = enemies_within(b, there, c.side, clearance(b, there, c.side, HORIZON) + 1, found)
    id = found[below(&tiebreak, count)] if count else NONE
    return id if id != NONE and is_in_usual_range(b, c, creature(b, id)) else NONE
