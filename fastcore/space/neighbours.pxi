# Finding the enemies near a place: among few by measuring to them all, and in a crowd from the bit boards.
# Uses base: bits, streams; model: features, grid, state, tables; space: bitboards, geometry, occupancy, views.

from libc.string cimport memset


cdef enum:
    MOST_NEAREST = 8


cdef inline uint64_t nearness(int gap, int id, Stream lots) noexcept nogil:
    """A key that sorts by distance, and then by a lot that does not depend on the order of asking. It ends in `id`."""
    return <uint64_t>gap << 48 | substream(lots, id) >> 40 << 24 | id


cdef uint64_t scan_foes(const Battle* b, Spot spot, int side, int radius, int16_t* gaps) noexcept nogil:
    """`foes_within` with no index."""
    cdef const Creature* other
    cdef uint64_t foes = 0
    cdef int id
    for id in range(b.state.count):
        other = creature(b, id)
        if other.side != side and is_target(b, id) and not is_object(other):
            gaps[id] = distance(b.grid, spot, place_of(other))
            foes |= <uint64_t>(gaps[id] <= radius) << id
    return foes


cdef inline uint64_t foes_within(const Battle* b, Spot spot, int side, int radius, int16_t* gaps) noexcept nogil:
    """In a battle of few: the enemies of `side` within `radius`, as bits. `gaps` gets FEW distances, by id."""
    cdef Bounds own
    if not may_take(b, SPATIAL_INDEX):
        return scan_foes(b, spot, side, radius, gaps)
    bounds_of(b.grid, spot, &own)
    radius = min(radius, <int>ANY_DISTANCE)
    return measure(&b.state.footprints, b.state.foes[side] & ~veiled_ids(b), &own, is_hex(b.grid), radius, gaps)


cdef uint64_t scan_row(const Battle* b, int side, int left, int y, int width) noexcept nogil:
    """The cells of a row that hold enemies of `side`, or for NONE any creature, as bits, with no index."""
    cdef uint64_t row = 0
    cdef int x, id
    for x in range(left, left + width):
        id = occupant(b, cell_of(b.grid, spot_at(x, y, 0))) if on_map(b.grid, x, y) else NONE
        if id != NONE and creature(b, id).side != side and not is_object(creature(b, id)):
            row |= bit(x - left)
    return row


cdef int scan_clearance(const Battle* b, Spot spot, int side, int limit) noexcept nogil:
    """`box_clearance` with no index."""
    cdef const Shape* shape = &b.grid.shapes[spot.shape]
    cdef int y, radius, width = shape.high_x - shape.low_x + 1
    limit = min(limit, <int>HORIZON)
    for radius in range(1, limit + 1):
        for y in range(spot.y - radius, spot.y + shape.high_y + radius + 1):
            if scan_row(b, side, spot.x + shape.low_x - radius, y, width + 2 * radius):
                return radius
    return limit + 1


cdef inline int least_gap(uint64_t foes, const int16_t* gaps, int least) noexcept nogil:
    while foes:
        least = min(least, <int>gaps[lowest_bit(foes)])
        foes &= foes - 1
    return least


cdef int wide_clearance(const Battle* b, Spot spot, int side, int limit) noexcept nogil:
    cdef const Shape* shape = &b.grid.shapes[spot.shape]
    limit = min(limit, <int>HORIZON)
    if not may_have_enemy_in(b, side, spot, limit):
        return limit + 1
    cdef Window window = open_window(b, side, spot.x + shape.low_x - HORIZON, spot.y)
    cdef uint64_t columns = (bit(shape.high_x - shape.low_x + 1) - 1) << (HORIZON + window.shift)
    cdef int row, radius, bottom = shape.high_y
    cdef uint64_t seen = enemy_bits(&window, 0)
    for row in range(1, bottom + 1):
        seen |= enemy_bits(&window, row)
    for radius in range(1, limit + 1):
        seen |= enemy_bits(&window, -radius) | enemy_bits(&window, bottom + radius)
        columns |= columns << 1 | columns >> 1
        if seen & columns:
            return radius
    return limit + 1


cdef inline int box_clearance(const Battle* b, Spot spot, int side, int limit) noexcept nogil:
    if not may_take(b, SPATIAL_INDEX):
        return scan_clearance(b, spot, side, limit)
    if is_in_vicinity(spot, limit):
        return min(least_box(vicinity_of(b, spot, side)), limit + 1)
    return wide_clearance(b, spot, side, limit)


cdef int clearance(const Battle* b, Spot spot, int side, int limit) noexcept nogil:
    """A distance that no enemy of `side` is nearer than; more than `limit` or HORIZON if none is within it."""
    cdef int16_t gaps[FEW]
    if not is_crowd(b):
        return least_gap(foes_within(b, spot, side, limit, gaps), gaps, limit + 1)
    return box_clearance(b, spot, side, limit)


cdef inline bint is_listed(const int32_t* found, int count, int id) noexcept nogil:
    cdef int index
    for index in range(count):
        if found[index] == id:
            return True
    return False


cdef inline int list_enemy(const Battle* b, Spot spot, int radius, Spot cell, int32_t* found, int count) noexcept nogil:
    """Append the enemy on a cell of the box of `radius`, if it is that near and new. Return the new count."""
    if is_hex(b.grid) and distance(b.grid, spot, cell) > radius:
        return count
    cdef uint32_t tag = b.cells[cell_of(b.grid, cell)]
    cdef int id = <int>(tag & ID_BITS) - 1
    if may_have(LARGE_CREATURES) and tag >> LARGE_SHIFT and is_listed(found, count, id):
        return count
    found[count] = id
    return count + 1


cdef inline int enemies_seen(const Battle* b, Spot spot, Vicinity seen, int radius, int32_t* found) noexcept nogil:
    cdef uint8_t halves[32]
    cdef uint32_t rest = cut_box(seen, radius, halves)
    cdef int count = 0
    while rest:
        count = list_enemy(b, spot, radius, pop_cell(spot, halves, &rest), found, count)
    return count


cdef int enemies_in_crowd(const Battle* b, Spot spot, int side, int radius, int32_t* found) noexcept nogil:
    """Row by row."""
    if is_in_vicinity(spot, radius) and may_take(b, SPATIAL_INDEX):
        return enemies_seen(b, spot, vicinity_of(b, spot, side), radius, found)
    radius = min(radius, <int>HORIZON)
    cdef const Shape* shape = &b.grid.shapes[spot.shape]
    cdef int y, count = 0, left = spot.x + shape.low_x - radius
    cdef Window window = open_window(b, side, left, spot.y)
    cdef int width = shape.high_x - shape.low_x + 1 + 2 * radius
    cdef uint64_t row
    for y in range(max(spot.y - radius, 1), min(spot.y + shape.high_y + radius + 1, b.grid.rows)):
        if may_take(b, SPATIAL_INDEX):
            row = enemy_bits(&window, y - spot.y) >> window.shift & bit(width) - 1
        else:
            row = scan_row(b, side, left, y, width)
        while row:
            count = list_enemy(b, spot, radius, spot_at(left + lowest_bit(row), y, 0), found, count)
            row &= row - 1
    return count


cdef inline int enemies_within(const Battle* b, Spot spot, int side, int radius, int32_t* found) noexcept nogil:
    """List the enemies of `side` within `radius` of `spot`, each once, in `found`, which holds MAX_FOUND."""
    cdef int16_t gaps[FEW]
    if is_crowd(b):
        return enemies_in_crowd(b, spot, side, radius, found)
    return list_bits(foes_within(b, spot, side, radius, gaps), found)


cdef inline bint has_enemy_within(const Battle* b, const Creature* c, int radius) noexcept nogil:
    """For a radius up to HORIZON."""
    cdef int32_t found[MAX_FOUND]
    if clearance(b, place_of(c), c.side, radius) > radius:
        return False
    return not (is_hex(b.grid) and is_crowd(b)) or enemies_in_crowd(b, place_of(c), c.side, radius, found) > 0


cdef inline void sort_ids(int32_t* ids, int count) noexcept nogil:
    cdef int index, place, id
    for index in range(1, count):
        place, id = index, ids[index]
        while place and ids[place - 1] > id:
            ids[place] = ids[place - 1]
            place -= 1
        ids[place] = id


cdef int everyone_within(const Battle* b, Spot spot, int radius, int32_t* found) noexcept nogil:
    """List by id the active creatures and objects within a radius of up to HORIZON. `found` holds MAX_FOUND."""
    cdef int16_t gaps[FEW]
    cdef const Shape* shape = &b.grid.shapes[spot.shape]
    cdef const Creature* other
    cdef Bounds own
    cdef uint64_t near
    cdef int x, y, id, count = 0
    if not is_crowd(b) and may_take(b, SPATIAL_INDEX):
        bounds_of(b.grid, spot, &own)
        near = ~<uint64_t>0 >> FEW - b.state.count & ~veiled_ids(b)
        near = measure(&b.state.footprints, near, &own, is_hex(b.grid), radius, gaps)
        while near:
            found[count] = pop_bit(&near)
            count += creature(b, found[count]).status == ACTIVE and not is_open(creature(b, found[count]))
        return count
    for y in range(max(spot.y - radius, 0), min(spot.y + shape.high_y + radius + 1, b.grid.rows)):
        for x in range(max(spot.x + shape.low_x - radius, 0), min(spot.x + shape.high_x + radius + 1, b.grid.stride)):
            id = occupant(b, y * b.grid.stride + x)
            other = creature(b, max(id, 0))
            if id != NONE and distance(b.grid, spot, place_of(other)) <= radius:
                if not (shape_of(other) and is_listed(found, count, id)):
                    found[count], count = id, count + 1
    sort_ids(found, count)
    return count


cdef int nearest_enemies(const Battle* b, const Creature* c, int limit, int32_t* found, int* least) noexcept nogil:
    """List all the enemies at the `least` distance, if that is within `limit` and HORIZON."""
    cdef int16_t gaps[FEW]
    cdef uint64_t foes
    cdef int gap, count = 0
    limit = min(limit, <int>HORIZON)
    if not is_crowd(b):
        foes = foes_within(b, place_of(c), c.side, limit, gaps)
        least[0] = gap = least_gap(foes, gaps, limit)
        while foes:
            found[count] = pop_bit(&foes)
            count += gaps[found[count]] == gap
        return count

    gap = box_clearance(b, place_of(c), c.side, limit)
    while gap <= limit and count == 0:  # Once on squares; on hexes the corners of the box lie farther out.
        count = enemies_in_crowd(b, place_of(c), c.side, gap, found)
        gap += 1
    least[0] = gap - 1
    return count


cdef inline int keep_nearest(int32_t* found, const uint8_t* gaps, int count, Stream lots) noexcept nogil:
    """Of more than MOST_NEAREST, with their gaps, in the same order. Those that tie for the last places draw lots."""
    cdef uint64_t keys[MOST_NEAREST + 1]
    cdef uint16_t rings[HORIZON + 1]
    cdef uint64_t key
    cdef int index, place, last = 0, kept = 0, tied = 0, places = MOST_NEAREST
    memset(rings, 0, sizeof(rings))
    for index in range(count):
        check(gaps[index] <= HORIZON)
        rings[gaps[index]] += 1
    while rings[last] < places:
        places, last = places - rings[last], last + 1
    for index in range(count if rings[last] > places else 0):
        if gaps[index] == last:
            key, place = nearness(last, found[index], lots), min(tied, places)
            while place and keys[place - 1] > key:
                keys[place] = keys[place - 1]
                place -= 1
            keys[place], tied = key, tied + 1
    for index in range(count):
        found[kept] = found[index]
        if tied and gaps[index] == last:
            kept += nearness(last, found[index], lots) <= keys[places - 1]
        else:
            kept += gaps[index] <= last
    return MOST_NEAREST


cdef int nearest_in_crowd(const Battle* b, Spot spot, int side, int limit, Stream lots, int32_t* found) noexcept nogil:
    cdef uint8_t gaps[MAX_FOUND]
    cdef int index, count = 0, radius = limit
    if b.state.order_count > FEW:  # Otherwise it is quickest to list them all.
        radius = max(box_clearance(b, spot, side, limit), 1)
    cdef int first = radius
    while radius <= limit:
        count = enemies_in_crowd(b, spot, side, radius, found)
        if count >= MOST_NEAREST or radius == limit:
            break
        radius = min(radius + 1 + (2 * count < MOST_NEAREST) + (radius >> 1) * (radius > first + 1), limit)
    for index in range(count if count > MOST_NEAREST else 0):
        gaps[index] = distance(b.grid, spot, place_of(creature(b, found[index])))
    count = keep_nearest(found, gaps, count, lots) if count > MOST_NEAREST else count
    sort_ids(found, count)
    return count


cdef int nearest_few(const Battle* b, Spot spot, int side, int limit, Stream lots, int32_t* found) noexcept nogil:
    """List by id the MOST_NEAREST enemies of `side` within `limit` and HORIZON. `found` holds MAX_FOUND."""
    cdef int16_t by_id[FEW]
    cdef uint8_t gaps[FEW]
    limit = min(limit, <int>HORIZON)
    if is_crowd(b):
        return nearest_in_crowd(b, spot, side, limit, lots, found)
    cdef int index, count = list_bits(foes_within(b, spot, side, limit, by_id), found)
    if count <= MOST_NEAREST:
        return count
    for index in range(count):
        gaps[index] = max(by_id[found[index]], 0)  # Less where the footprints overlap.
    return keep_nearest(found, gaps, count, lots)


cdef int draw_from_nearest(const Battle* b, const Creature* c, int limit, int* gap) noexcept nogil:
    """The lot is among their anchors row by row, whatever the order in which they were found."""
    cdef int32_t found[MAX_FOUND]
    cdef int index, count = nearest_enemies(b, c, limit, found, gap)
    if count <= 1:
        return found[0] if count else NONE
    cdef Stream tiebreak = tiebreak_of(b, c)
    for index in range(count):
        found[index] = cell_of(b.grid, place_of(creature(b, found[index])))
    sort_ids(found, count)
    return occupant(b, found[below(&tiebreak, count)])


cdef int draw_nearest_enemy(const Battle* b, const Creature* c, int limit, int* gap) noexcept nogil:
    """One of `nearest_enemies`, by lot; or NONE. Among single squares in a crowd, the others need not be listed."""
    cdef bint in_vicinity = is_crowd(b) and is_in_vicinity(place_of(c), limit) and may_take(b, SPATIAL_INDEX)
    if not in_vicinity or is_hex(b.grid) or has(b, LARGE_CREATURES):
        return draw_from_nearest(b, c, limit, gap)
    cdef Vicinity seen = vicinity_of(b, place_of(c), c.side)
    cdef int radius = least_box(seen)
    if radius > limit:
        return NONE
    cdef uint64_t ring = ring_of(seen, radius)
    cdef Stream tiebreak = tiebreak_of(b, c)
    gap[0] = radius
    return occupant(b, cell_of(b.grid, ring_cell(place_of(c), ring, radius, below(&tiebreak, count_bits(ring)))))
