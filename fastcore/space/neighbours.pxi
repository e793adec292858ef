# Finding the enemies near a place: among few by measuring to them all, and in a crowd from the bit boards.
# Uses base: bits, streams; model: features, grid, state, tables; space: bitboards, geometry, occupancy.


cdef uint32_t scan_foes(const Battle* b, Spot spot, int side, int radius, int16_t* gaps) noexcept nogil:
    """`foes_within` with no index."""
    cdef const Creature* other
    cdef uint32_t foes = 0
    cdef int id
    for id in range(b.state.count):
        other = creature(b, id)
        if other.side != side and other.status == ACTIVE and not is_object(other):
            gaps[id] = distance(b.grid, spot, place_of(other))
            foes |= <uint32_t>(gaps[id] <= radius) << id
    return foes


cdef inline uint32_t foes_within(const Battle* b, Spot spot, int side, int radius, int16_t* gaps) noexcept nogil:
    """In a battle of few: the enemies of `side` within `radius`, as bits. `gaps` gets FEW distances, by id."""
    cdef Bounds own
    if not may_take(b, SPATIAL_INDEX):
        return scan_foes(b, spot, side, radius, gaps)
    bounds_of(b.grid, spot, &own)
    return b.state.foes[side] & measure(
        &b.state.footprints, b.state.count, &own, is_hex(b.grid), min(radius, <int>ANY_DISTANCE), gaps
    )


cdef uint64_t scan_row(const Battle* b, int side, int left, int y, int width) noexcept nogil:
    """The cells of a row that hold enemies of `side`, as bits, with no index."""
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


cdef inline int least_gap(uint32_t foes, const int16_t* gaps, int least) noexcept nogil:
    while foes:
        least = min(least, <int>gaps[lowest_bit(foes)])
        foes &= foes - 1
    return least


cdef int wide_clearance(const Battle* b, Spot spot, int side, int limit) noexcept nogil:
    cdef const Shape* shape = &b.grid.shapes[spot.shape]
    cdef Window window = open_window(b, side, spot.x + shape.low_x - HORIZON, spot.y)
    cdef uint64_t columns = (bit(shape.high_x - shape.low_x + 1) - 1) << (HORIZON + window.shift)
    cdef int row, radius, bottom = shape.high_y
    cdef uint64_t seen = enemy_bits(&window, 0)
    for row in range(1, bottom + 1):
        seen |= enemy_bits(&window, row)
    limit = min(limit, <int>HORIZON)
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
    for y in range(spot.y - radius, spot.y + shape.high_y + radius + 1):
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


cdef int nearest_enemies(const Battle* b, const Creature* c, int limit, int32_t* found, int* least) noexcept nogil:
    """List all the enemies at the `least` distance. In a crowd, look no farther than `limit` or HORIZON."""
    cdef int16_t gaps[FEW]
    cdef int gap, count = 0
    if not is_crowd(b):
        least[0] = least_gap(foes_within(b, place_of(c), c.side, ANY_DISTANCE, gaps), gaps, ANY_DISTANCE)
        return list_bits(foes_within(b, place_of(c), c.side, least[0], gaps), found)

    limit = min(limit, <int>HORIZON)
    gap = box_clearance(b, place_of(c), c.side, limit)
    while gap <= limit and count == 0:  # Once on squares; on hexes the corners of the box lie farther out.
        count = enemies_in_crowd(b, place_of(c), c.side, gap, found)
        gap += 1
    least[0] = gap - 1
    return count


cdef int draw_from_nearest(const Battle* b, const Creature* c, int limit, int* gap) noexcept nogil:
    cdef int32_t found[MAX_FOUND]
    cdef int count = nearest_enemies(b, c, limit, found, gap)
    if count <= 1:
        return found[0] if count else NONE
    cdef Stream tiebreak = tiebreak_of(b, c)
    return found[below(&tiebreak, count)]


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


cdef struct EnemyScan:  # Through those within any distance, in no set order. Some may come twice, or from farther.
    Spot centre
    int side
    int radius
    int next  # An id; or if it reads the boards, the next window's first column.
    bint reads_boards
    int left
    int right
    int y
    int bottom
    uint64_t row  # What is left of the window before `next`.


cdef inline void scan_enemies(const Battle* b, Spot centre, int side, int radius, EnemyScan* scan) noexcept nogil:
    cdef const Shape* shape = &b.grid.shapes[centre.shape]
    scan.centre, scan.side, scan.radius, scan.row = centre, side, radius, 0
    scan.left = max(centre.x + shape.low_x - radius, 0)
    scan.right = min(centre.x + shape.high_x + radius, b.grid.stride - 1)
    scan.y, scan.bottom = max(centre.y - radius, 0), min(centre.y + shape.high_y + radius, b.grid.rows - 1)
    scan.reads_boards = is_crowd(b) and may_take(b, SPATIAL_INDEX)
    scan.reads_boards &= (scan.bottom - scan.y + 1) * ((scan.right - scan.left) // WINDOW + 1) < b.state.count
    scan.next = scan.left if scan.reads_boards else 0


cdef inline int next_enemy(const Battle* b, EnemyScan* scan) noexcept nogil:
    """An id, or NONE when there are no more."""
    cdef const Creature* other
    cdef Window window
    while not scan.reads_boards and scan.next < b.state.count:
        other = creature(b, scan.next)
        scan.next += 1
        if other.side != scan.side and other.status == ACTIVE and not is_object(other):
            return other.id
    while scan.row == 0:
        if scan.next > scan.right:
            scan.next, scan.y = scan.left, scan.y + 1
        if scan.y > scan.bottom or not scan.reads_boards:
            return NONE
        window = open_window(b, scan.side, scan.next, scan.y)
        scan.row = enemy_bits(&window, 0) >> window.shift & bit(min(scan.right - scan.next + 1, <int>WINDOW)) - 1
        scan.next += WINDOW
    return occupant(b, scan.y * b.grid.stride + scan.next - WINDOW + pop_bit(&scan.row))
