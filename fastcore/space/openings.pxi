# Room to move in a throng: a place so full of creatures that nobody looks far for a way through.
# Uses base: bits; model: features, grid, state, tables; space: bitboards, geometry, neighbours, occupancy.


cdef enum:
    OPENINGS_RADIUS = 5
    THRONG = 10  # Creatures within two cells. One that is larger than a cell counts twice.


cdef bint is_thronged(const Battle* b, Spot spot) noexcept nogil:
    cdef const Grid* grid = b.grid
    cdef const uint8_t* row
    cdef const uint32_t* tags
    cdef uint64_t box = 0
    cdef int x, y, count = 0, left = max(spot.x - 2, 1), top = max(spot.y - 2, 1)
    if is_crowd(b) and not has(b, LARGE_CREATURES) and may_take(b, SPATIAL_INDEX):
        row = board_byte(b, spot.x - 2, spot.y)
        for y in range(-2, 3):
            box = box << 5 | load_bits(row + y * b.board_stride) >> (spot.x - 2 & 7) & 31
        return count_bits(box) >= THRONG
    for y in range(top, min(spot.y + 3, grid.rows) if 2 * b.state.count >= THRONG else 0):
        tags = &b.cells[y * grid.stride]
        for x in range(left, min(spot.x + 3, grid.stride)):
            if not tags[x] >> LARGE_SHIFT:
                count += 0 < tags[x] < OBJECT_TAG
            elif not tags[x] & OBJECT_TAG and (x == left or tags[x] != tags[x - 1]):
                count += 2 * (y == top or tags[x] != tags[x - grid.stride])
        if count >= THRONG:
            return True
    return False


cdef inline bint has_open_side(const Battle* b, const Creature* c) noexcept nogil:
    """Whether the boards alone show that a creature of one cell has room beside it."""
    cdef const Grid* grid = b.grid
    if not (is_crowd(b) and is_on_open_ground(b, c)) or has(b, OBJECTS):
        return False
    cdef const uint8_t* row = board_byte(b, c.x - 1, c.y)
    cdef uint64_t full = load_bits(row - b.board_stride) & load_bits(row) & load_bits(row + b.board_stride)
    return full >> ((c.x - 1) & 7) & 7 != 7 and 1 < c.x < grid.width and 1 < c.y < grid.height


cdef bint is_hemmed_in(const Battle* b, const Creature* c) noexcept nogil:
    """Whether a creature of one cell is in a throng, with allies or obstacles on every side. It then just waits."""
    if shape_of(c) or has_open_side(b, c):
        return False
    cdef int direction, neighbour, cell = cell_of(b.grid, place_of(c))
    for direction in range(direction_count(b.grid)):
        neighbour = cell + b.grid.steps[direction]
        if b.cells[neighbour] == 0:
            if entry_cost(b.grid, 0, c.gait, neighbour):
                return False
        elif obstruction(b, c, neighbour) == BARRED:
            return False
    return is_thronged(b, place_of(c))


cdef inline int openings_seen(const Battle* b, const Creature* c, int32_t* cells) noexcept nogil:
    cdef Spot spot, here = place_of(c)
    cdef int rival = (c.side + 1) % b.tables.side_count  # Its enemies include all of `c`'s friends.
    cdef Vicinity seen = openings_among(vicinity_of(b, here, c.side), vicinity_of(b, here, rival))
    cdef uint8_t halves[32]
    cdef uint32_t rest
    cdef int count = 0, radius = least_box(seen)
    while count == 0 and radius <= OPENINGS_RADIUS:
        rest = cut_box(seen, radius, halves)
        while rest:
            spot = pop_cell(here, halves, &rest)
            if has_room(b, c, spot):
                cells[count] = cell_of(b.grid, spot)
                count += 1
        radius += 1
    return count


cdef inline uint64_t row_of_cells(const Battle* b, int side, int left, int y, int width, bint indexed) noexcept nogil:
    """As `scan_row`; but if it is `indexed`, more columns may follow."""
    if not indexed:
        return scan_row(b, side, left, y, width)
    cdef const uint8_t* everyone = board_byte(b, left, 0) + y * b.board_stride
    return (load_bits(everyone) ^ (0 if side == NONE else load_bits(everyone + to_side(b, side)))) >> (left & 7)


cdef int nearest_openings(const Battle* b, const Creature* c, int reach, int32_t* cells) noexcept nogil:
    """List the nearest cells that hold no creature and have an enemy within a box of `reach`.

    It looks OPENINGS_RADIUS from the anchor, a row at a time. Searching those cells took 40% of an army's battle.
    """
    cdef uint64_t enemies[2 * (OPENINGS_RADIUS + MAX_REACH) + 1]
    cdef uint64_t openings[2 * OPENINGS_RADIUS + 1]
    cdef bint indexed = is_crowd(b) and may_take(b, SPATIAL_INDEX)
    if indexed and reach == 1 and is_in_vicinity(place_of(c), OPENINGS_RADIUS + reach):
        return openings_seen(b, c, cells)
    reach = min(reach, <int>MAX_REACH)
    cdef int _, index, other, radius, count = 0, half = OPENINGS_RADIUS + reach, left = c.x - half
    cdef uint64_t row, anywhere = 0, columns = bit(half)
    for index in range(2 * half + 1):
        enemies[index] = row_of_cells(b, c.side, left, c.y + index - half, 2 * half + 1, indexed)
    for index in range(2 * OPENINGS_RADIUS + 1):
        row = enemies[index] | enemies[index + 1] | enemies[index + 2]
        row |= row << 1 | row >> 1
        if rare(reach > 1):
            for other in range(3, 2 * reach + 1):
                row |= enemies[index + other] | enemies[index + other] << 1 | enemies[index + other] >> 1
            for _ in range(1, reach):
                row |= row << 1 | row >> 1
        openings[index] = row & ~row_of_cells(b, NONE, left, c.y + index - OPENINGS_RADIUS, 2 * half + 1, indexed)
        anywhere |= openings[index]
    for radius in range(1, OPENINGS_RADIUS + 1):
        columns |= columns << 1 | columns >> 1
        for index in range(OPENINGS_RADIUS - radius, OPENINGS_RADIUS + radius + 1 if anywhere & columns else 0):
            row = openings[index] & columns
            while row:
                other = left + lowest_bit(row)
                row &= row - 1
                if shape_of(c) or has_room(b, c, spot_at(other, c.y - OPENINGS_RADIUS + index, 0)):
                    cells[count] = (c.y - OPENINGS_RADIUS + index) * b.grid.stride + other
                    count += 1
        if count:
            break
    return count
