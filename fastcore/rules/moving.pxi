# Whether a creature may move, and what happens as it does.
# Uses base: bits; model: events, features, grid, outcomes, passives, state, tables; space: geometry, lines, occupancy,
#   views; creatures: derived, downed; paths: approach, journeys, search, skirting; rules: options, places, standing.


cdef inline Refusal footing_refusal(const Creature* c) noexcept nogil:
    return IS_PRONE if c.prone else CANNOT_MOVE if c.speed == 0 else LEGAL


cdef inline bint may_react(const Battle* b, const Creature* enemy) noexcept nogil:
    """To a move."""
    if not (enemy.reacts and enemy.threat and enemy.status == ACTIVE):
        return False
    return enemy.rp >= b.tables.profiles[enemy.kind].cheapest_reaction[can_push(b, enemy)]


cdef inline bint slips_away(const Battle* b, const Creature* c, const Creature* enemy) noexcept nogil:
    """Whether it can leave the enemy's reach without provoking it."""
    return has_quirk(b, c, enemy, WITHOUT_PROVOKES)


cdef inline bint is_patient(const Battle* b, const Creature* c, int id) noexcept nogil:
    """Whether it is a friend that is out of the fight, and that healing would raise."""
    return 0 <= id < b.state.count and is_downed(b, creature(b, id)) and creature(b, id).side == c.side


cdef inline bint is_approach_option(const Battle* b, const Creature* c, int option) noexcept nogil:
    return option == NONE or (0 <= option < kind_of(b, c).option_count and option_of(b, c, option).trigger == OWN_TURN)


cdef Refusal approach_refusal(const Battle* b, const Creature* c, const Action* action, Path* path) noexcept nogil:
    cdef Way way
    way.path = path
    way.is_sketch = False
    if not is_approach_option(b, c, action.option):
        return MALFORMED
    if action.target != NONE and (action.target == c.id or not is_target(b, action.target)):
        if not is_patient(b, c, action.target):
            return NO_TARGET
    cdef int progress = plan_approach(b, c, action, cells_left(c), &way)
    return LEGAL if path.length else NO_MOVEMENT_LEFT if progress == SHORT else NO_PATH if progress else NO_NEED


cdef inline Itinerary* itinerary_of(const Battle* b, const Action* move) noexcept nogil:
    return &b.itineraries[move.detail > 1]


cdef inline Refusal way_refusal(const Battle* b, const Creature* c, const Action* action, Path* path) noexcept nogil:
    cdef Spot here = spot_at(c.x, c.y, 0), there = spot_at(action.x, action.y, 0)
    if footing_refusal(c):
        return footing_refusal(c)
    if action.verb != STEP and cells_left(c) == 0:
        return NO_MOVEMENT_LEFT
    if action.verb == APPROACH:
        return approach_refusal(b, c, action, path)
    if not has_room(b, c, there):
        return NO_ROOM
    if rare(action.detail) and action.verb == MOVE:
        return LEGAL if find_path_by(b, c, itinerary_of(b, action), there, cells_left(c), path) else NO_PATH
    if distance(b.grid, here, there) == 0:
        return NO_NEED
    if distance(b.grid, here, there) > (1 if action.verb == STEP else cells_left(c)):
        return TOO_FAR
    if action.verb == MOVE:
        return LEGAL if find_path(b, c, there, cells_left(c), path) else NO_PATH
    path.length, path.directions[0] = 1, facing_toward(b.grid, here, there)
    return LEGAL if step_cost(b.grid, shape_of(c), c.gait, cell_of(b.grid, here), path.directions[0]) else NO_PATH


cdef Refusal path_refusal(const Battle* b, const Creature* c, const Action* action, Path* path) noexcept nogil:
    """For a MOVE, an APPROACH or a STEP, leaving its cost in AP aside. If it is legal, `path` is the way it goes."""
    cdef int viewer = look_as(b, c.side)
    cdef Refusal why = IS_ASLEEP if rare(is_asleep(c)) else way_refusal(b, c, action, path)
    look_as(b, viewer)
    return why


cdef inline void follow_path(Battle* b, Creature* c, const Path* path, Spot end) noexcept nogil:
    """Go along a whole path that provokes nobody, to its `end`; or until it meets somebody unseen."""
    cdef Spot spot = place_of(c)
    cdef int index
    if may_take(b, UNINTERRUPTED_MOVE) and not is_logged(b):
        relocate(b, c, end)
    else:
        for index in range(path.length):
            spot = beside(b.grid, spot, path.directions[index])
            if rare(has(b, HIDING)) and obstruction(b, c, cell_of(b.grid, spot)) == BARRED:
                if is_logged(b):
                    log_place(b, c, PLACED, place_of(c))
                break
            enter_cell(b, c, spot, STEPPED)
    come_to_rest(b, c)
