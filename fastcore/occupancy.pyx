"""Occupancy and the spatial index."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from affray.fastcore.state cimport may_take
from affray.fastcore.features cimport SPATIAL_INDEX
from affray.fastcore.boards cimport (
    Vicinity,
    Window,
    cut_box,
    enemy_bits,
    flip_bits,
    is_in_vicinity,
    least_box,
    open_window,
    pop_cell,
    ring_cell,
    ring_of,
    to_side,
    vicinity_of,
)
from affray.fastcore.checks cimport bit, count_bits, rare
from affray.fastcore.grid cimport distance, spot_at
from affray.fastcore.premises cimport PLAIN
from affray.fastcore.state cimport ACTIVE, creature, has_large, has_zones, is_object, place_of, whim_of
from affray.fastcore.streams cimport Stream, below
from affray.fastcore.tables cimport NONE


cdef enum:
    LARGE_SHIFT = 31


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


cdef int nearest_enemies(const Battle* b, const Creature* c, int limit, int32_t* found, int* least) noexcept nogil:
    """List all the enemies at the `least` distance. In a crowd, look no farther than `limit` or HORIZON."""
    cdef int16_t gaps[FEW]
    cdef int gap, count = 0
    if not is_crowded(b):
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
    cdef Stream whim = whim_of(b, c)
    return found[below(&whim, count)]


cdef int draw_nearest_enemy(const Battle* b, const Creature* c, int limit, int* gap) noexcept nogil:
    """One of `nearest_enemies`, by lot; or NONE. Among single squares in a crowd, the others need not be listed."""
    cdef bint in_vicinity = is_crowded(b) and is_in_vicinity(place_of(c), limit) and may_take(b, SPATIAL_INDEX)
    if not in_vicinity or is_hex(b.grid) or has_large(b):
        return draw_from_nearest(b, c, limit, gap)
    cdef Vicinity seen = vicinity_of(b, place_of(c), c.side)
    cdef int radius = least_box(seen)
    if radius > limit:
        return NONE
    cdef uint64_t ring = ring_of(seen, radius)
    cdef Stream whim = whim_of(b, c)
    gap[0] = radius
    return occupant(b, cell_of(b.grid, ring_cell(place_of(c), ring, radius, below(&whim, count_bits(ring)))))
