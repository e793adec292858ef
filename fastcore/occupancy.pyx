"""Occupancy and the spatial index."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from affray.fastcore.checks cimport bit, load_bits, rare
from affray.fastcore.grid cimport SWIMMING, are_single, direction_count, distance, spot_at
from affray.fastcore.premises cimport PLAIN
from affray.fastcore.state cimport BOARD_MARGIN, MAX_REACH, has_zones, is_object, place_of


cdef extern from "vicinity.h" nogil:
    enum: VICINITY "AFFRAY_VICINITY"

    ctypedef struct Vicinity "affray_vicinity":
        pass

    Vicinity look_around "affray_look_around"(const uint8_t* corner, size_t height, int shift)
    Vicinity openings_among "affray_openings"(Vicinity enemies, Vicinity friends)
    int least_box "affray_least_box"(Vicinity seen)
    uint32_t cut_box "affray_cut_box"(Vicinity seen, int radius, uint8_t* halves)


cdef enum:
    LARGE_SHIFT = 31

cdef struct Window:  # 57 columns of the boards, for one side: what one unaligned load is sure to hold.
    const uint8_t* everyone
    size_t to_friends
    Py_ssize_t stride
    int shift


cdef inline uint8_t* board_byte(const Battle* b, Py_ssize_t x, Py_ssize_t y) noexcept nogil:
    """In the board of all creatures."""
    check(-BOARD_MARGIN <= x < b.grid.stride and 0 <= y < b.grid.rows)
    return b.boards + (y + BOARD_MARGIN) * b.board_stride + (x + BOARD_MARGIN >> 3)


cdef inline uint8_t* strip_byte(const Battle* b, int side, Py_ssize_t x, Py_ssize_t y) noexcept nogil:
    check(0 <= side < b.tables.side_count and -BOARD_MARGIN <= x < b.grid.stride and -BOARD_MARGIN <= y < b.grid.rows)
    return b.strips + <size_t>side * b.board_size + (x + BOARD_MARGIN >> 3) * b.board_rows + (y + BOARD_MARGIN)


cdef inline size_t to_side(const Battle* b, int side) noexcept nogil:
    """From the board of all creatures."""
    return <size_t>(1 + side) * b.board_size


cdef inline void flip_bits(Battle* b, int side, Py_ssize_t x, Py_ssize_t y) noexcept nogil:
    cdef uint8_t* in_board = board_byte(b, x, y)
    cdef uint8_t* in_strip = strip_byte(b, 0, x, y)
    cdef size_t size = b.board_size
    cdef int other, sides = b.tables.side_count
    cdef uint8_t column = 1 << (x & 7)
    in_board[0] ^= column
    in_board[(1 + side) * size] ^= column
    if sides == 2:
        in_strip[(1 - side) * size] ^= column
        return
    for other in range(sides):
        in_strip[other * size] ^= column * (other != side)


cdef inline bint is_in_vicinity(Spot spot, int radius) noexcept nogil:
    return 0 < radius <= VICINITY and are_single(spot, spot)


cdef inline Vicinity vicinity_of(const Battle* b, Spot spot, int side) noexcept nogil:
    cdef Py_ssize_t left = <Py_ssize_t>spot.x - VICINITY
    return look_around(strip_byte(b, side, left, spot.y) - VICINITY, b.board_rows, left & 7)


cdef inline Window open_window(const Battle* b, int side, int left, int y) noexcept nogil:
    """Its rows count from `y`, and reach BOARD_MARGIN beyond the map."""
    cdef Window window
    window.everyone = board_byte(b, left, y)
    window.to_friends, window.stride, window.shift = to_side(b, side), b.board_stride, left & 7
    return window


cdef inline uint64_t enemy_bits(const Window* window, int row) noexcept nogil:
    """Still to be shifted down by `window.shift`."""
    cdef const uint8_t* everyone = window.everyone + row * window.stride
    return load_bits(everyone) ^ load_bits(everyone + window.to_friends)


cdef bint touches_zone(const Grid* grid, const Zone* zone, Spot spot) noexcept nogil:
    cdef const Shape* shape = &grid.shapes[spot.shape]
    cdef int index
    for index in range(shape.count):
        if zone_holds(grid, zone, spot.x + shape.dx[index], spot.y + shape.dy[index]):
            return True
    return False


cdef inline void stamp(Battle* b, const Creature* c, bint present) noexcept nogil:
    cdef const Shape* shape = &b.grid.shapes[shape_of(c)]
    cdef int index, cell = cell_of(b.grid, place_of(c))
    cdef bint indexed = is_crowded(b) and not is_object(c)
    cdef uint32_t tag = 0
    if present:
        tag = (c.id + 1) | c.side << SIDE_SHIFT | is_object(c) * OBJECT_TAG | <uint32_t>(shape_of(c) > 0) << LARGE_SHIFT
    check(occupant(b, cell) == (-1 if present else c.id))
    b.cells[cell] = tag
    if indexed:
        flip_bits(b, c.side, c.x, c.y)
    if rare(shape_of(c)):
        for index in range(1, shape.count):
            check(occupant(b, cell + shape.offsets[index]) == (-1 if present else c.id))
            b.cells[cell + shape.offsets[index]] = tag
            if indexed:
                flip_bits(b, c.side, c.x + shape.dx[index], c.y + shape.dy[index])
    if rare(has_zones(b)) and not is_object(c):
        if touches_zone(b.grid, &b.tables.teams[c.team].reach, place_of(c)):
            b.state.in_zone[c.team] += 1 if present else -1


cdef inline void enrol(Battle* b, const Creature* c) noexcept nogil:
    cdef Bounds bounds
    cdef int axis
    if not is_crowded(b):
        bounds_of(b.grid, place_of(c), &bounds)
        for axis in range(3):
            b.state.roster.low[axis][c.id], b.state.roster.high[axis][c.id] = bounds.low[axis], bounds.high[axis]


cdef inline void flip_foe(Battle* b, const Creature* c) noexcept nogil:
    cdef int side
    if not (is_crowded(b) or is_object(c)):
        for side in range(b.tables.side_count):
            b.state.foes[side] ^= <uint32_t>(side != c.side) << c.id


cdef void occupy(Battle* b, Creature* c) noexcept nogil:
    stamp(b, c, True)
    enrol(b, c)
    flip_foe(b, c)


cdef void vacate(Battle* b, Creature* c) noexcept nogil:
    stamp(b, c, False)
    flip_foe(b, c)


cdef void relocate(Battle* b, Creature* c, Spot to) noexcept nogil:
    stamp(b, c, False)
    c.x, c.y = to.x, to.y
    stamp(b, c, True)
    enrol(b, c)


cdef void clear_occupancy(Battle* b) noexcept nogil:
    memset(b.cells, 0, b.grid.cell_count * sizeof(uint32_t))
    memset(b.state.in_zone, 0, sizeof(b.state.in_zone))
    memset(b.state.foes, 0, sizeof(b.state.foes))
    if is_crowded(b):
        memset(b.boards, 0, to_side(b, b.tables.side_count))
        memset(b.strips, 0, <size_t>b.tables.side_count * b.board_size)


cdef Crowding footprint_crowding(const Battle* b, const Creature* c, int cell) noexcept nogil:
    cdef const Shape* shape = &b.grid.shapes[shape_of(c)]
    cdef int index, worst = VACANT
    for index in range(shape.count):
        worst = max(worst, <int>cell_crowding(b, c, cell + shape.offsets[index]))
    return <Crowding>worst


cdef inline bint has_open_side(const Battle* b, const Creature* c) noexcept nogil:
    """Whether the boards alone show that a creature of one cell has room beside it."""
    cdef const Grid* grid = b.grid
    if not grid.featureless or is_hex(grid) or c.gait == SWIMMING or (not PLAIN and b.tables.has_objects):
        return False
    cdef const uint8_t* row = board_byte(b, c.x - 1, c.y)
    cdef uint64_t full = load_bits(row - b.board_stride) & load_bits(row) & load_bits(row + b.board_stride)
    return full >> ((c.x - 1) & 7) & 7 != 7 and 1 < c.x < grid.width and 1 < c.y < grid.height


cdef bint is_hemmed_in(const Battle* b, const Creature* c) noexcept nogil:
    """In a crowd: whether a creature of one cell has allies or obstacles on every side. It then just waits."""
    if shape_of(c) or has_open_side(b, c):
        return False
    cdef int direction, neighbour, cell = cell_of(b.grid, place_of(c))
    for direction in range(direction_count(b.grid)):
        neighbour = cell + b.grid.steps[direction]
        if b.cells[neighbour] == 0:
            if entry_cost(b.grid, 0, c.gait, neighbour):
                return False
        elif crowding(b, c, neighbour) == BARRED:
            return False
    return True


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
    if is_in_vicinity(spot, limit):
        return min(least_box(vicinity_of(b, spot, side)), limit + 1)
    return wide_clearance(b, spot, side, limit)


cdef int clearance(const Battle* b, Spot spot, int side, int limit) noexcept nogil:
    """A distance that no enemy of `side` is nearer than; more than `limit` or HORIZON if none is within it."""
    cdef int16_t gaps[FEW]
    if not is_crowded(b):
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
    if not PLAIN and tag >> LARGE_SHIFT and is_listed(found, count, id):
        return count
    found[count] = id
    return count + 1


cdef inline Spot pop_cell(Spot centre, uint8_t* halves, uint32_t* rest) noexcept nogil:
    """The next of what `cut_box` gave, row by row."""
    cdef int half = lowest_bit(rest[0])
    cdef uint32_t bits = halves[half], others = bits & bits - 1
    halves[half] = others
    rest[0] &= rest[0] - (others == 0)
    return spot_at(centre.x - VICINITY + 8 * (half & 1) + lowest_bit(bits), centre.y - VICINITY + (half >> 1), 0)


cdef inline int enemies_seen(const Battle* b, Spot spot, Vicinity seen, int radius, int32_t* found) noexcept nogil:
    cdef uint8_t halves[32]
    cdef uint32_t rest = cut_box(seen, radius, halves)
    cdef int count = 0
    while rest:
        count = list_enemy(b, spot, radius, pop_cell(spot, halves, &rest), found, count)
    return count


cdef int enemies_in_crowd(const Battle* b, Spot spot, int side, int radius, int32_t* found) noexcept nogil:
    """Row by row."""
    if is_in_vicinity(spot, radius):
        return enemies_seen(b, spot, vicinity_of(b, spot, side), radius, found)
    radius = min(radius, <int>HORIZON)
    cdef const Shape* shape = &b.grid.shapes[spot.shape]
    cdef int y, count = 0, left = spot.x + shape.low_x - radius
    cdef Window window = open_window(b, side, left, spot.y)
    cdef uint64_t row, columns = bit(shape.high_x - shape.low_x + 1 + 2 * radius) - 1
    for y in range(spot.y - radius, spot.y + shape.high_y + radius + 1):
        row = enemy_bits(&window, y - spot.y) >> window.shift & columns
        while row:
            count = list_enemy(b, spot, radius, spot_at(left + lowest_bit(row), y, 0), found, count)
            row &= row - 1
    return count


cdef int nearest_enemies(const Battle* b, const Creature* c, int limit, int32_t* found, int* least) noexcept nogil:
    """List all the enemies at the `least` distance. In a crowd, look no farther than `limit` or HORIZON."""
    cdef int16_t gaps[FEW]
    cdef Vicinity seen
    cdef int gap, count = 0
    if not is_crowded(b):
        least[0] = least_gap(foes_within(b, place_of(c), c.side, ANY_DISTANCE, gaps), gaps, ANY_DISTANCE)
        return list_bits(foes_within(b, place_of(c), c.side, least[0], gaps), found)
    if is_in_vicinity(place_of(c), limit) and not is_hex(b.grid):
        seen = vicinity_of(b, place_of(c), c.side)
        least[0] = least_box(seen)
        return enemies_seen(b, place_of(c), seen, least[0], found) if least[0] <= limit else 0

    limit = min(limit, <int>HORIZON)
    gap = box_clearance(b, place_of(c), c.side, limit)
    while gap <= limit and count == 0:  # Once on squares; on hexes the corners of the box lie farther out.
        count = enemies_in_crowd(b, place_of(c), c.side, gap, found)
        gap += 1
    least[0] = gap - 1
    return count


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


cdef int nearest_openings(const Battle* b, const Creature* c, int reach, int32_t* cells) noexcept nogil:
    """In a crowd, list the nearest cells that hold no creature and have an enemy within a box of `reach`.

    It looks OPENINGS_RADIUS from the anchor, a row at a time. Searching those cells took 40% of an army's battle.
    """
    cdef uint64_t enemies[2 * (OPENINGS_RADIUS + MAX_REACH) + 1]
    cdef uint64_t openings[2 * OPENINGS_RADIUS + 1]
    if reach == 1 and is_in_vicinity(place_of(c), OPENINGS_RADIUS + reach):
        return openings_seen(b, c, cells)
    reach = min(reach, <int>MAX_REACH)
    cdef int _, index, other, radius, count = 0, half = OPENINGS_RADIUS + reach
    cdef Window window = open_window(b, c.side, c.x - half, c.y)
    cdef uint64_t row, anywhere = 0, columns = bit(half + window.shift)
    for index in range(2 * half + 1):
        enemies[index] = enemy_bits(&window, index - half)
    for index in range(2 * OPENINGS_RADIUS + 1):
        row = enemies[index] | enemies[index + 1] | enemies[index + 2]
        row |= row << 1 | row >> 1
        if rare(reach > 1):
            for other in range(3, 2 * reach + 1):
                row |= enemies[index + other] | enemies[index + other] << 1 | enemies[index + other] >> 1
            for _ in range(1, reach):
                row |= row << 1 | row >> 1
        openings[index] = row & ~load_bits(window.everyone + (index - OPENINGS_RADIUS) * window.stride)
        anywhere |= openings[index]
    for radius in range(1, OPENINGS_RADIUS + 1):
        columns |= columns << 1 | columns >> 1
        for index in range(OPENINGS_RADIUS - radius, OPENINGS_RADIUS + radius + 1 if anywhere & columns else 0):
            row = openings[index] & columns
            while row:
                other = c.x - half - window.shift + lowest_bit(row)
                row &= row - 1
                if shape_of(c) or has_room(b, c, spot_at(other, c.y - OPENINGS_RADIUS + index, 0)):
                    cells[count] = (c.y - OPENINGS_RADIUS + index) * b.grid.stride + other
                    count += 1
        if count:
            break
    return count
