"""Occupancy and the spatial index."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from affray.fastcore.checks cimport bit, lowest_bit, rare
from affray.fastcore.grid cimport Shape, distance, spot_at
from affray.fastcore.state cimport is_crowded, is_enemy, place_of, ACTIVE


cdef enum:
    MARGIN = 64  # Bits before a board's column 0, so that a window may hang over the edge.
    LARGE_SHIFT = 31


cdef inline uint64_t* board_row(const Battle* b, int board, int y) noexcept nogil:
    check(0 <= board <= b.tables.side_count and 0 <= y < b.grid.rows)
    return &b.boards[(<size_t>board * b.grid.rows + y) * b.board_stride]


cdef inline void flip_bits(Battle* b, int side, int x, int y) noexcept nogil:
    board_row(b, 0, y)[(x + MARGIN) >> 6] ^= bit(x & 63)
    board_row(b, 1 + side, y)[(x + MARGIN) >> 6] ^= bit(x & 63)


cdef inline uint64_t enemy_window(const Battle* b, int side, int left, int y) noexcept nogil:
    """The cells of row `y`, from column `left`, that hold enemies of `side`."""
    if not 0 <= y < b.grid.rows:
        return 0
    cdef int word = (left + MARGIN) >> 6, shift = left & 63
    check(0 <= word < b.board_stride - 1)
    cdef const uint64_t* everyone = board_row(b, 0, y) + word
    cdef const uint64_t* friends = board_row(b, 1 + side, y) + word
    return (everyone[0] ^ friends[0]) >> shift | (everyone[1] ^ friends[1]) << 1 << (63 - shift)


cdef bint touches_zone(const Grid* grid, const Zone* zone, Spot spot) noexcept nogil:
    cdef const Shape* shape = &grid.shapes[spot.shape]
    cdef int index
    for index in range(shape.count):
        if zone_holds(grid, zone, spot.x + shape.dx[index], spot.y + shape.dy[index]):
            return True
    return False


cdef inline void stamp(Battle* b, const Creature* c, bint present) noexcept nogil:
    cdef const Shape* shape = &b.grid.shapes[c.shape]
    cdef int index, cell = cell_of(b.grid, place_of(c))
    cdef uint32_t tag = 0
    if present:
        tag = (c.id + 1) | c.side << SIDE_SHIFT | c.is_object * OBJECT_TAG | <uint32_t>(c.shape > 0) << LARGE_SHIFT
    for index in range(shape.count):
        check(occupant(b, cell + shape.offsets[index]) == (-1 if present else c.id))
        b.cells[cell + shape.offsets[index]] = tag
    if c.is_object:
        return
    if is_crowded(b):
        for index in range(shape.count):
            flip_bits(b, c.side, c.x + shape.dx[index], c.y + shape.dy[index])
    if rare(b.tables.has_zones) and touches_zone(b.grid, &b.tables.teams[c.team].reach, place_of(c)):
        b.state.in_zone[c.team] += 1 if present else -1


cdef void occupy(Battle* b, Creature* c) noexcept nogil:
    stamp(b, c, True)


cdef void vacate(Battle* b, Creature* c) noexcept nogil:
    stamp(b, c, False)


cdef void relocate(Battle* b, Creature* c, Spot to) noexcept nogil:
    stamp(b, c, False)
    c.x, c.y = to.x, to.y
    stamp(b, c, True)


cdef void clear_occupancy(Battle* b) noexcept nogil:
    memset(b.cells, 0, b.grid.cell_count * sizeof(uint32_t))
    memset(b.state.in_zone, 0, sizeof(b.state.in_zone))
    if is_crowded(b):
        memset(b.boards, 0, <size_t>(b.tables.side_count + 1) * b.grid.rows * b.board_stride * sizeof(uint64_t))


cdef Crowding footprint_crowding(const Battle* b, const Creature* c, int cell) noexcept nogil:
    cdef const Shape* shape = &b.grid.shapes[c.shape]
    cdef int index, worst = VACANT
    for index in range(shape.count):
        worst = max(worst, <int>cell_crowding(b, c, cell + shape.offsets[index]))
    return <Crowding>worst


cdef inline bint opposes(const Creature* other, int side) noexcept nogil:
    return (other.side != side) & (other.status == ACTIVE) & (other.is_object == 0)


cdef int clearance(const Battle* b, Spot spot, int side, int limit) noexcept nogil:
    """A distance that no enemy of `side` is nearer than; more than `limit` or HORIZON if none is within it."""
    cdef int id, radius, least = limit + 1
    if not is_crowded(b):
        for id in range(b.state.count):
            radius = distance(b.grid, spot, place_of(&b.creatures[id]))
            least = min(least, radius if opposes(&b.creatures[id], side) else least)
        return least

    cdef const Shape* shape = &b.grid.shapes[spot.shape]
    cdef int y, left = spot.x + shape.low_x - HORIZON
    cdef uint64_t seen = 0, columns = (bit(shape.high_x - shape.low_x + 1) - 1) << HORIZON
    for y in range(spot.y, spot.y + shape.high_y + 1):
        seen |= enemy_window(b, side, left, y)
    limit = min(limit, <int>HORIZON)
    for radius in range(1, limit + 1):
        seen |= enemy_window(b, side, left, spot.y - radius)
        seen |= enemy_window(b, side, left, spot.y + shape.high_y + radius)
        columns |= columns << 1 | columns >> 1
        if seen & columns:
            return radius
    return limit + 1


cdef inline bint is_listed(const int32_t* found, int count, int id) noexcept nogil:
    cdef int index
    for index in range(count):
        if found[index] == id:
            return True
    return False


cdef int enemies_within(const Battle* b, Spot spot, int side, int radius, int32_t* found) noexcept nogil:
    """List the enemies of `side` within `radius` of `spot`, each once, in `found`, which holds MAX_FOUND."""
    cdef int id, count = 0
    if not is_crowded(b):
        for id in range(b.state.count):
            found[count] = id
            count += opposes(&b.creatures[id], side) & (distance(b.grid, spot, place_of(&b.creatures[id])) <= radius)
        return count

    radius = min(radius, <int>HORIZON)
    cdef const Shape* shape = &b.grid.shapes[spot.shape]
    cdef int x, y, left = spot.x + shape.low_x - radius
    cdef uint64_t row, columns = bit(shape.high_x - shape.low_x + 1 + 2 * radius) - 1
    cdef uint32_t tag
    for y in range(spot.y - radius, spot.y + shape.high_y + radius + 1):
        row = enemy_window(b, side, left, y) & columns
        while row:
            x = left + lowest_bit(row)
            row &= row - 1
            if b.grid.hex and distance(b.grid, spot, spot_at(x, y, 0)) > radius:
                continue
            tag = b.cells[y * b.grid.stride + x]
            id = <int>(tag & ID_BITS) - 1
            if not (tag >> LARGE_SHIFT and is_listed(found, count, id)):
                found[count] = id
                count += 1
    return count


cdef int nearest_enemies(const Battle* b, const Creature* c, int32_t* found) noexcept nogil:
    """List all the enemies at the least distance. In a crowd there are none beyond HORIZON."""
    cdef int id, gap, least = 1 << 30, count = 0
    if not is_crowded(b):
        for id in range(b.state.count):
            if is_enemy(c, &b.creatures[id]):
                gap = distance(b.grid, place_of(c), place_of(&b.creatures[id]))
                count = 0 if gap < least else count
                least = min(least, gap)
                found[count] = id
                count += gap == least
        return count

    gap = clearance(b, place_of(c), c.side, HORIZON)
    while gap <= HORIZON and count == 0:  # Once on squares; on hexes the corners of the box lie farther out.
        count = enemies_within(b, place_of(c), c.side, gap, found)
        gap += 1
    return count
