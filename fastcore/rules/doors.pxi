# Opening and closing doors.
# Uses model: events, features, grid, outcomes, state, tables; space: geometry, lines, occupancy, views.


cdef bint can_close(const Battle* b, const Creature* door) noexcept nogil:
    cdef const Shape* shape = &b.grid.shapes[shape_of(door)]
    cdef int index
    for index in range(shape.count):
        if b.cells[cell_of(b.grid, place_of(door)) + shape.offsets[index]]:
            return False
    return True


cdef void swing(Battle* b, const Creature* c, Creature* door) noexcept nogil:
    """`c` may be NULL."""
    cdef Event* event
    vacate(b, door)
    door.is_open = not door.is_open
    occupy(b, door)
    b.state.lively_round = b.state.round
    if logs(b, DOOR_MOVED):
        event = log_event(b.log, DOOR_MOVED, door.id)
        event.target, event.flag = c.id if c else NONE, door.is_open


cdef Refusal door_refusal(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    """Ruling: it takes a hand."""
    if not is_target(b, action.target):
        return NO_TARGET
    cdef const Creature* door = creature(b, action.target)
    if not kind_of(b, door).opens:
        return NOT_A_DOOR
    if door.is_open == (action.verb == OPEN_DOOR):
        return NO_NEED
    if not kind_of(b, c).has_hand:
        return NO_HAND
    if between(b, c, door) > 1:
        return TOO_FAR
    if door.is_open and not can_close(b, door):
        return NO_ROOM
    return LEGAL if has_line(b, place_of(c), place_of(door)) else NO_LINE


cdef void move_door(Battle* b, Creature* c, const Action* action) noexcept nogil:
    """It stays open if somebody unseen is in the way."""
    cdef Creature* door = creature(b, action.target)
    if not door.is_open or can_close(b, door):
        swing(b, c, door)
    c.detour = False
