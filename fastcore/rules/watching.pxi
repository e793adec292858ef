# Keeping up who is hidden from each side, and waking those who see somebody.
#
# Ruling: a mover is watched at every step, and looks round itself where it stops. So `take_sight` follows each system.
# Each who is seen has a witness. So only those who stirred, and those whose witnesses did, need to be looked for again.
#
# Uses base: bits; model: conditions, effects, events, features, grid, state, tables; space: geometry, lookouts,
#   occupancy, trees, views; creatures: sleep.


cdef void set_hidden(Battle* b, Creature* c, int side, bint hidden, Spot spot) noexcept nogil:
    """For an active creature, which is on that spot."""
    cdef Sighting* sighting = sighting_of(b, c, side)
    cdef Event* event
    if not hidden:
        sighting.x, sighting.y, sighting.age = spot.x, spot.y, 0
    if hidden == is_hidden_from(c, side):
        return
    c.hidden_from ^= bit(side)
    b.state.unknown_count[side] += 1 if hidden else -1
    if not is_crowd(b):
        b.state.unknown[side] ^= bit(c.id)
    mark_in_view(b, c, side, not hidden)
    grow_tree(b, c)
    if is_logged(b):
        event = log_event(b.log, LOST if hidden else SIGHTED, c.id)
        event.subject, event.x, event.y = side, sighting.x, sighting.y


cdef void set_witness(Battle* b, Sighting* sighting, int id) noexcept nogil:
    """`id` may be NONE."""
    cdef int own = sighting - b.sightings + 1
    if sighting.witness == id + 1:
        return
    if sighting.next:
        b.sightings[sighting.next - 1].previous = sighting.previous
    if sighting.previous:
        b.sightings[sighting.previous - 1].next = sighting.next
    elif sighting.witness:
        b.extras[sighting.witness - 1].first_sighting = sighting.next
    sighting.witness, sighting.previous, sighting.next = id + 1, 0, 0
    if id != NONE:
        sighting.next = b.extras[id].first_sighting
        b.extras[id].first_sighting = own
        if sighting.next:
            b.sightings[sighting.next - 1].previous = own


cdef void forget_witnesses(Battle* b) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(<Py_ssize_t>b.state.count * b.views):
        b.sightings[index].witness = b.sightings[index].previous = b.sightings[index].next = 0
        b.extras[index // b.views].first_sighting = 0


cdef inline bint can_witness(const Battle* b, int id, int side, const Creature* c, Spot spot) noexcept nogil:
    return id != NONE and has_role(b, creature(b, id), LOOKOUT, side) and notices(b, creature(b, id), c, spot)


cdef int borrow_witness(const Battle* b, const Creature* c, int side, Spot spot) noexcept nogil:
    """That of a neighbour, which in a crowd usually spares a search; or NONE."""
    cdef int direction, id, tried = sighting_of(b, c, side).witness - 1
    for direction in range(direction_count(b.grid) if is_crowd(b) else 0):
        id = occupant(b, cell_of(b.grid, beside(b.grid, spot, direction)))
        id = NONE if id == NONE else sighting_of(b, creature(b, id), side).witness - 1
        if id != NONE and id != tried:
            if can_witness(b, id, side, c, spot):
                return id
            tried = id
    return NONE


cdef void seek_witness(Battle* b, Creature* c, int side, Spot spot) noexcept nogil:
    cdef Sighting* sighting = sighting_of(b, c, side)
    cdef int32_t id = sighting.witness - 1
    cdef bint needs_one = b.tables.rules.fog or has_flag(c, UNSEEN)
    if not can_witness(b, id, side, c, spot):
        id = borrow_witness(b, c, side, spot) if needs_one else NONE
        if needs_one and id == NONE:
            look_for(b, LOOKOUT, side, c, spot, &id, 1)
        set_witness(b, sighting, id)
    set_hidden(b, c, side, needs_one and id == NONE, spot)


cdef void wake_watchers(Battle* b, const Creature* c, Spot spot) noexcept nogil:
    """The sleepers who see it there, if it is awake or their enemy."""
    cdef uint64_t sides = 0 if is_object(c) else b.state.sleepers & ~(c.asleep * bit(c.side))
    cdef int index
    while sides:
        for index in range(look_for(b, SLEEPER, pop_bit(&sides), c, spot, b.seen, b.state.count)):
            set_asleep(b, creature(b, b.seen[index]), False)


cdef inline void seek_witnesses(Battle* b, Creature* c, Spot spot) noexcept nogil:
    cdef uint64_t sides = other_sides(b, c)
    while sides:
        seek_witness(b, c, pop_bit(&sides), spot)


cdef void watch_step(Battle* b, Creature* c, Spot spot) noexcept nogil:
    """Just before it comes to that spot."""
    seek_witnesses(b, c, spot)
    wake_watchers(b, c, spot)
    list_as_stirred(b, c)


cdef void review_witness(Battle* b, const Creature* c) noexcept nogil:
    """Look again for those that it was the witness of."""
    cdef Creature* other
    cdef int index, next = extra_of(b, c).first_sighting
    while next:
        index = next - 1
        next = b.sightings[index].next
        other = creature(b, index // b.views)
        if other.status == ACTIVE:
            seek_witness(b, other, index % b.views, place_of(other))
        else:
            set_witness(b, &b.sightings[index], NONE)


cdef void find_skulkers(Battle* b, int side) noexcept nogil:
    """Those that have come into the sight of its creatures who stirred. Whichever are the fewer do the looking."""
    cdef const Creature* c
    cdef Creature* other
    cdef int index, each
    if b.state.unknown_count[side] < b.state.stirred_count:
        for each in range(look_for(b, SKULKER, side, NULL, spot_at(0, 0, 0), b.seen, b.state.count)):
            seek_witness(b, creature(b, b.seen[each]), side, place_of(creature(b, b.seen[each])))
        return
    for index in range(b.state.stirred_count):
        c = creature(b, b.stirred[index])
        if has_role(b, c, LOOKOUT, side):
            for each in range(look_for(b, SKULKER, side, c, place_of(c), b.seen, b.state.count)):
                other = creature(b, b.seen[each])
                set_witness(b, sighting_of(b, other, side), c.id)
                set_hidden(b, other, side, False, place_of(other))


cdef void stir_everyone(Battle* b) noexcept nogil:
    cdef Creature* c
    cdef int id
    b.state.stirred_count, b.state.sleepers = b.state.count, 0
    for id in range(b.state.count):
        c = creature(b, id)
        b.stirred[id], c.has_stirred = id, True
        b.state.sleepers |= c.asleep * bit(c.side)


cdef void update_sight(Battle* b) noexcept nogil:
    """A sleeper that has been moved may see anybody, so then all are looked at afresh."""
    cdef bint afresh = b.state.sight_is_stale == RESHAPED or not may_take(b, SIGHT_INDEX)
    cdef uint64_t lookers = 0
    cdef Creature* c
    cdef int index
    for index in range(b.state.stirred_count if b.state.sleepers else 0):
        c = creature(b, b.stirred[index])
        afresh = afresh or has_role(b, c, SLEEPER, c.side)
    if afresh:
        stir_everyone(b)
    for index in range(b.state.stirred_count if has(b, HIDING) else 0):
        c = creature(b, b.stirred[index])
        if c.status == ACTIVE:
            seek_witnesses(b, c, place_of(c))
        if not afresh:
            review_witness(b, c)
            lookers |= has_role(b, c, LOOKOUT, c.side) * bit(c.side)
    while lookers:
        index = pop_bit(&lookers)
        if b.state.unknown_count[index]:
            find_skulkers(b, index)
    while b.state.stirred_count:  # Those who wake join the list.
        b.state.stirred_count -= 1
        c = creature(b, b.stirred[b.state.stirred_count])
        c.has_stirred = False
        if b.state.sleepers and c.status == ACTIVE:
            wake_watchers(b, c, place_of(c))
    b.state.sight_is_stale = FRESH


cdef inline void take_sight(Battle* b) noexcept nogil:
    if has_any(b, HIDING | SLEEPERS) and b.state.sight_is_stale:
        update_sight(b)
