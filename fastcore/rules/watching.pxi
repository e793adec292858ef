# Keeping up who is hidden from each side, and waking those who see somebody.
#
# Ruling: a mover is watched at every step, and looks round itself where it stops. So `take_sight` follows each system.
# A creature's witness is tried before any other, and need not be while neither of the two has stirred.
#


cdef void set_hidden(Battle* b, Creature* c, int side, bint hidden, Spot spot) noexcept nogil:
    """For an active creature, which is on that spot."""
    cdef Sighting* sighting = sighting_of(b, c, side)
    cdef Event* event
    if not hidden:
        sighting.x, sighting.y, sighting.age = spot.x, spot.y, 0
    if hidden == is_hidden_from(c, side):
        return
    c.hidden_from ^= bit(side)
    if not is_crowd(b):
        b.state.unknown[side] ^= bit(c.id)
    mark_in_view(b, c, side, not hidden)
    if is_logged(b):
        event = log_event(b.log, LOST if hidden else SIGHTED, c.id)
        event.subject, event.x, event.y = side, sighting.x, sighting.y


cdef void seek_witness(Battle* b, Creature* c, int side, Spot spot) noexcept nogil:
    cdef Sighting* sighting = sighting_of(b, c, side)
    cdef int32_t id = sighting.witness - 1
    cdef bint is_seen = not (b.tables.rules.fog or has_flag(c, UNSEEN))
    if not is_seen and 0 <= id < b.state.count and has_role(b, creature(b, id), LOOKOUT, side):
        is_seen = notices(b, creature(b, id), c, spot)
    if not is_seen:
        is_seen = look_for(b, LOOKOUT, side, c, spot, &id, 1)
        sighting.witness = id + 1 if is_seen else 0
    set_hidden(b, c, side, not is_seen, spot)


cdef int wake_watchers(Battle* b, const Creature* c, Spot spot, int32_t* stirred, int count) noexcept nogil:
    """The sleepers who see it there, if it is awake or their enemy. They join any list of those who have `stirred`."""
    cdef int32_t few[FEW]
    cdef int32_t* found = b.seen if is_crowd(b) else few
    cdef int side, index
    for side in range(b.tables.side_count):
        if b.state.sleepers >> side & 1 and not (c.asleep and side == c.side):
            for index in range(look_for(b, SLEEPER, side, c, spot, found, b.state.count)):
                if stirred and not creature(b, found[index]).has_stirred:
                    stirred[count], count = found[index], count + 1
                set_asleep(b, creature(b, found[index]), False)
    return count


cdef void watch_step(Battle* b, Creature* c, Spot spot) noexcept nogil:
    """Just before it comes to that spot."""
    cdef uint64_t sides = other_sides(b, c)
    while sides:
        seek_witness(b, c, pop_bit(&sides), spot)
    if b.state.sleepers and not is_object(c):
        wake_watchers(b, c, spot, NULL, 0)


cdef inline uint64_t review_sightings(Battle* b, Creature* c) noexcept nogil:
    """Return the sides from which it is hidden, and whose movers are yet to look for it."""
    cdef uint64_t sides = other_sides(b, c) if c.has_stirred else other_sides(b, c) & ~c.hidden_from
    cdef int side, witness
    while sides:
        side = pop_bit(&sides)
        witness = sighting_of(b, c, side).witness - 1
        if c.has_stirred or not 0 <= witness < b.state.count or creature(b, witness).has_stirred:
            seek_witness(b, c, side, place_of(c))
    return 0 if c.has_stirred else c.hidden_from


cdef void find_skulkers(Battle* b, int side, const int32_t* stirred, int count) noexcept nogil:
    cdef int32_t few[FEW]
    cdef int32_t* found = b.seen if is_crowd(b) else few
    cdef const Creature* c
    cdef Creature* other
    cdef int index, each
    fell_tree(b, SKULKER, side)
    for index in range(count):
        c = creature(b, stirred[index])
        if c.side == side and has_role(b, c, LOOKOUT, side):
            for each in range(look_for(b, SKULKER, side, c, place_of(c), found, b.state.count)):
                other = creature(b, found[each])
                sighting_of(b, other, side).witness = c.id + 1
                set_hidden(b, other, side, False, place_of(other))


cdef void update_sight(Battle* b) noexcept nogil:
    cdef int32_t few[FEW]
    cdef int32_t* stirred = b.seen + b.capacity if is_crowd(b) else few
    cdef bint afresh = b.state.sight_is_stale == RESHAPED or not may_take(b, SIGHT_INDEX)
    cdef uint64_t skulking = 0
    cdef Creature* c
    cdef int id, count = 0
    b.state.sleepers = 0
    for id in range(b.state.count if has(b, SLEEPERS) else 0):
        c = creature(b, id)
        if c.asleep and c.status == ACTIVE:
            b.state.sleepers, afresh = b.state.sleepers | bit(c.side), afresh or c.has_stirred
    for id in range(b.state.count if afresh else 0):
        creature(b, id).has_stirred = True
    for id in range(b.state.count):
        c = creature(b, id)
        if c.has_stirred:
            stirred[count], count = id, count + 1
        if c.status == ACTIVE:
            skulking |= review_sightings(b, c)
    while skulking:
        find_skulkers(b, pop_bit(&skulking), stirred, count)
    while count:
        c, count = creature(b, stirred[count - 1]), count - 1
        c.has_stirred = False
        if b.state.sleepers and has_role(b, c, LOOKOUT, c.side):
            count = wake_watchers(b, c, place_of(c), stirred, count)
    b.state.sight_is_stale = FRESH


cdef inline void take_sight(Battle* b) noexcept nogil:
    if has_any(b, HIDING | SLEEPERS) and b.state.sight_is_stale:
        update_sight(b)
