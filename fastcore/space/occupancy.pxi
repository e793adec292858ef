# Who stands where.
#
# `cells` holds a tag for each cell: 0 if vacant, else the occupant's id + 1, its side, and two flags. A crowd also has
# the index of bitboards.pxi, and a battle of few `State.footprints` and `State.foes`. All follow from the positions
# alone, with no trace of how they came about, so a loaded battle answers queries as the saved one would.
#
# Uses base: bits; model: features, grid, state, tables; space: bitboards, geometry, trees, views.

from libc.string cimport memset


cdef extern from "model/footprints.h" nogil:
    ctypedef struct Bounds "affray_bounds":
        int16_t low[3]
        int16_t high[3]

    uint64_t measure "affray_measure"(
        const Footprints* footprints, uint64_t among, const Bounds* own, bint hex, int16_t radius, int16_t* gaps
    )


cdef enum:
    ANY_DISTANCE = 32767
    ID_BITS = (1 << 24) - 1
    SIDE_SHIFT = 24
    OBJECT_TAG = 1 << 30
    HORIZON = 25  # Lists of enemies go no farther: the widest footprint and this on either side fit 57 bits.
    MAX_FOUND = 4096


cdef enum Obstruction:
    VACANT = 0
    PASSABLE = 1  # Allies.
    BARRED = 2  # Enemies or objects.


cdef enum:
    LARGE_SHIFT = 31


cdef inline void bounds_of(const Grid* grid, Spot spot, Bounds* bounds) noexcept nogil:
    cdef const Shape* shape = &grid.shapes[spot.shape]
    bounds.low[0] = bounds.high[0] = spot.x
    bounds.low[1] = bounds.high[1] = spot.y
    bounds.low[2] = bounds.high[2] = spot.x + spot.y
    if may_have(LARGE_CREATURES):
        bounds.low[0] += shape.low_x
        bounds.high[0] += shape.high_x
        bounds.high[1] += shape.high_y
        bounds.high[2] += shape.high_sum


cdef inline int occupant(const Battle* b, int cell) noexcept nogil:
    """An id, or NONE."""
    check(0 <= cell < b.grid.cell_count)
    return <int>(b.cells[cell] & ID_BITS) - 1


cdef inline int side_of(uint32_t tag) noexcept nogil:
    """With the flag of an object, which is thus on nobody's side."""
    return tag >> SIDE_SHIFT & 127 if may_have(LARGE_CREATURES) else tag >> SIDE_SHIFT


cdef inline Obstruction cell_obstruction(const Battle* b, const Creature* c, int cell) noexcept nogil:
    check(0 <= cell < b.grid.cell_count)
    cdef uint32_t tag = b.cells[cell]
    cdef bint taken = (tag != 0) & (<int>(tag & ID_BITS) != c.id + 1)
    return <Obstruction>(taken << (side_of(tag) != c.side))


cdef inline uint32_t tag_of(const Creature* c) noexcept nogil:
    return (c.id + 1) | c.side << SIDE_SHIFT | is_object(c) * OBJECT_TAG | <uint32_t>(shape_of(c) > 0) << LARGE_SHIFT


cdef Obstruction footprint_obstruction(const Battle* b, const Creature* c, int cell) noexcept nogil:
    cdef const Shape* shape = &b.grid.shapes[shape_of(c)]
    cdef const uint32_t* cells = b.cells + cell
    cdef uint32_t one, other, own = tag_of(c), strange = 0  # The bits in which any tag differs from its own.
    cdef int index
    for index in range(0, shape.count, 2):  # A shape's unused offsets are 0.
        one, other = cells[shape.offsets[index]], cells[shape.offsets[index + 1]]
        strange |= (one ^ own) & -(one != 0) | (other ^ own) & -(other != 0)
    return <Obstruction>((strange & ID_BITS != 0) << (side_of(strange) != 0))


cdef inline uint64_t vacant_ways(const Battle* b, int cell) noexcept nogil:
    """The directions in which the next cell holds nobody, as bits."""
    return ways_equal(b.grid, <const int32_t*>b.cells + cell, 0, -1)


cdef inline uint64_t barred_ways(const Battle* b, const Creature* c, int cell) noexcept nogil:
    """Likewise, those in which it holds an enemy or an object."""
    cdef uint64_t allied = ways_equal(b.grid, <const int32_t*>b.cells + cell, c.side << SIDE_SHIFT, 127 << SIDE_SHIFT)
    return all_ways(b.grid) ^ (allied | vacant_ways(b, cell))


cdef inline Obstruction obstruction(const Battle* b, const Creature* c, int cell) noexcept nogil:
    """Who else is under `c` with its anchor on `cell`, which the terrain must allow."""
    return cell_obstruction(b, c, cell) if shape_of(c) == 0 else footprint_obstruction(b, c, cell)


cdef inline bint is_on_open_ground(const Battle* b, const Creature* c) noexcept nogil:
    """Whether every cell of the map costs it one step, so that the terrain need not be read."""
    return (
        b.grid.featureless and not is_hex(b.grid) and shape_of(c) == 0 and c.gait != SWIMMING
        and may_take(b, OPEN_GROUND)
    )


cdef inline bint has_room(const Battle* b, const Creature* c, Spot spot) noexcept nogil:
    """Whether `c` could stand there. Any coordinates will do."""
    cdef bint inside
    if is_on_open_ground(b, c):
        inside = 0 < spot.x <= b.grid.width and 0 < spot.y <= b.grid.height
        return inside and obstruction(b, c, cell_of(b.grid, spot)) == VACANT
    if not on_map(b.grid, spot.x, spot.y):
        return False
    cdef int cell = cell_of(b.grid, spot)
    return entry_cost(b.grid, shape_of(c), c.gait, cell) != 0 and obstruction(b, c, cell) == VACANT


cdef inline void mark_cells(Battle* b, const Creature* c, bint present) noexcept nogil:
    """In the index that the kernels go by just now."""
    cdef const Shape* shape = &b.grid.shapes[shape_of(c)]
    cdef int index, cell = cell_of(b.grid, place_of(c))
    cdef bint indexed = is_crowd(b) and not is_object(c)
    cdef uint32_t tag = tag_of(c) if present else 0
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


cdef void mark_in_view(Battle* b, const Creature* c, int side, bint present) noexcept nogil:
    cdef int viewer = switch_view(b, side)
    mark_cells(b, c, present)
    switch_view(b, viewer)


cdef void show_to_sides(Battle* b, const Creature* c, bint present) noexcept nogil:
    cdef int side
    check(b.viewer == 0)
    for side in range(b.views):
        if not is_hidden_from(c, side):
            mark_in_view(b, c, side, present)
        else:
            b.state.unknown_count[side] += 1 if present else -1
    list_as_stirred(b, writable(b, c))
    if is_crowd(b) and not is_object(c):
        list_in_leaf(b, c, present)
    if present:
        grow_tree(b, c)
    if kind_of(b, c).blocks:
        b.state.sight_is_stale = RESHAPED


cdef inline void stamp(Battle* b, const Creature* c, bint present) noexcept nogil:
    if rare(is_open(c)):
        return
    mark_cells(b, c, present)
    b.departures += not present
    if has_any(b, SIGHT_FEATURES):
        show_to_sides(b, c, present)
    if rare(has(b, ZONES)) and not is_object(c):
        if touches_zone(b.grid, &b.tables.teams[c.team].reach, place_of(c)):
            b.state.in_zone[c.team] += 1 if present else -1


cdef inline void note_footprint(Battle* b, const Creature* c) noexcept nogil:
    cdef Bounds bounds
    cdef int axis
    if not is_crowd(b):
        bounds_of(b.grid, place_of(c), &bounds)
        for axis in range(3):
            b.state.footprints.low[axis][c.id] = bounds.low[axis]
            b.state.footprints.high[axis][c.id] = bounds.high[axis]


cdef inline void flip_foe(Battle* b, const Creature* c) noexcept nogil:
    cdef int side
    if not (is_crowd(b) or is_object(c)):
        for side in range(b.tables.side_count):
            b.state.foes[side] ^= <uint64_t>(side != c.side) << c.id
            if rare(is_hidden_from(c, side)):
                b.state.unknown[side] ^= bit(c.id)


cdef void occupy(Battle* b, Creature* c) noexcept nogil:
    stamp(b, c, True)
    note_footprint(b, c)
    flip_foe(b, c)


cdef void vacate(Battle* b, Creature* c) noexcept nogil:
    stamp(b, c, False)
    flip_foe(b, c)


cdef inline void relocate(Battle* b, Creature* c, Spot to) noexcept nogil:
    stamp(b, c, False)
    c.x, c.y = to.x, to.y
    stamp(b, c, True)
    note_footprint(b, c)


cdef void clear_index(Battle* b) noexcept nogil:
    memset(b.cells, 0, b.grid.cell_count * sizeof(uint32_t))
    if is_crowd(b):
        memset(b.boards, 0, to_side(b, b.tables.side_count))
        memset(b.strips, 0, <size_t>b.tables.side_count * b.board_size)


cdef void clear_occupancy(Battle* b) noexcept nogil:
    cdef int side
    clear_index(b)
    memset(b.state.in_zone, 0, sizeof(b.state.in_zone))
    memset(b.state.foes, 0, sizeof(b.state.foes))
    for side in range(b.views if may_have(HIDING) else 0):
        switch_view(b, side)
        clear_index(b)
        switch_view(b, NONE)
        b.state.unknown[side] = b.state.unknown_count[side] = 0
    if has_any(b, SIGHT_FEATURES):
        clear_trees(b)
