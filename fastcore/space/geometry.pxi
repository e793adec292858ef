# Cells, footprints, distances and the cost of a step, on both grids.
# Uses base: bits; model: features, grid, state, tables.


cdef extern from "space/around.h" nogil:
    int compare_around "affray_compare_around"(
        const int32_t* here, Py_ssize_t stride, int32_t mask, int32_t value, bint below
    )


cdef inline bint is_hex(const Grid* grid) noexcept nogil:
    return may_have(HEXES) and grid.hex


cdef inline int direction_count(const Grid* grid) noexcept nogil:
    return grid.directions if may_have(HEXES) else 8


cdef inline bint are_single(Spot one, Spot other) noexcept nogil:
    """Whether both footprints are of one cell."""
    return not may_have(LARGE_CREATURES) or one.shape | other.shape == 0


cdef inline Spot spot_at(int x, int y, int shape) noexcept nogil:
    cdef Spot spot
    spot.x, spot.y, spot.shape = x, y, shape
    return spot


cdef inline int cell_of(const Grid* grid, Spot spot) noexcept nogil:
    check(0 <= spot.x < grid.stride and 0 <= spot.y < grid.rows)
    return spot.y * grid.stride + spot.x


cdef inline Spot spot_of(const Grid* grid, int cell, int shape) noexcept nogil:
    cdef int y = cell * grid.per_stride >> 40
    return spot_at(cell - y * grid.stride, y, shape)


cdef inline Spot beside(const Grid* grid, Spot spot, int direction) noexcept nogil:
    check(0 <= direction < grid.directions)
    return spot_at(spot.x + grid.dx[direction], spot.y + grid.dy[direction], spot.shape)


cdef inline uint64_t ways_equal(const Grid* grid, const int32_t* here, int32_t value, int32_t mask) noexcept nogil:
    """From a cell of the map in some layer: the directions in which those bits of it have that value, as bits."""
    return grid.ways_of[compare_around(here, grid.stride, mask, value, False)]


cdef inline uint64_t ways_below(const Grid* grid, const int32_t* here) noexcept nogil:
    """Likewise, those in which it is lower."""
    return grid.ways_of[compare_around(here, grid.stride, -1, here[0], True)]


cdef inline uint64_t all_ways(const Grid* grid) noexcept nogil:
    return bit(direction_count(grid)) - 1


cdef inline int row_shift(const Grid* grid, int row) noexcept nogil:
    """The kernels' x of the user's column 0 in the user's `row`."""
    return 1 + ((grid.height - 1) >> 1) - (row >> 1) if is_hex(grid) else 1


cdef inline Spot from_user(const Grid* grid, int column, int row, int shape) noexcept nogil:
    return spot_at(column + row_shift(grid, row), row + 1, shape)


cdef inline int user_column(const Grid* grid, int x, int y) noexcept nogil:
    return x - row_shift(grid, y - 1)


cdef inline int user_row(int y) noexcept nogil:
    return y - 1


cdef inline bint on_map(const Grid* grid, int x, int y) noexcept nogil:
    return 0 <= x < grid.stride and 0 <= y < grid.rows and grid.ground[y * grid.stride + x] != BORDER


cdef inline bint lies_on_map(const Grid* grid, Spot spot) noexcept nogil:
    """The whole footprint, whatever the terrain."""
    return on_map(grid, spot.x, spot.y) and not grid.under[spot.shape][cell_of(grid, spot)] >> BORDER & 1


cdef inline bint is_solid(const Grid* grid, int cell) noexcept nogil:
    check(0 <= cell < grid.cell_count)
    return grid.costs[<int>FLYING][grid.under[0][cell]] == 0


cdef inline int distance(const Grid* grid, Spot a, Spot b) noexcept nogil:
    """Between the nearest cells. Footprints are convex, so it is the widest gap along an axis of the grid."""
    cdef int dx = b.x - a.x, dy = b.y - a.y
    cdef int gap
    if are_single(a, b):
        gap = max(magnitude(dx), magnitude(dy))
        return max(gap, magnitude(dx + dy)) if is_hex(grid) else gap
    cdef const Shape* first = &grid.shapes[a.shape]
    cdef const Shape* second = &grid.shapes[b.shape]
    gap = max(dx + second.low_x - first.high_x, first.low_x - dx - second.high_x, 0)
    gap = max(gap, dy - first.high_y, -dy - second.high_y)
    return max(gap, dx + dy - first.high_sum, -dx - dy - second.high_sum) if is_hex(grid) else gap


cdef inline int squared_length(bint hex, int dx, int dy) noexcept nogil:
    """As the crow flies."""
    return dx * dx + dy * dy + (dx * dy if hex else 0)


cdef inline int entry_cost(const Grid* grid, int shape, int gait, int cell) noexcept nogil:
    """Cells of movement to put the anchor on `cell`, or 0 if the terrain forbids it."""
    check(0 <= cell < grid.cell_count)
    return grid.costs[gait][grid.under[shape][cell]]


cdef inline int step_cost(const Grid* grid, int shape, int gait, int cell, int direction) noexcept nogil:
    """As `entry_cost`, for a step from `cell`, which may not cut a solid corner."""
    if grid.corners[shape][cell] >> direction & 1:
        return 0
    return entry_cost(grid, shape, gait, cell + grid.steps[direction])


cdef Spot nearest_cell(const Grid* grid, Spot of, Spot to) noexcept nogil:
    """The cell of one footprint that is nearest to another; of several, the one most nearly opposite its middle."""
    if of.shape == 0:
        return of
    cdef const Shape* shape = &grid.shapes[of.shape]
    cdef const Shape* other = &grid.shapes[to.shape]
    cdef Spot cell, best = of
    cdef int index, dx, dy
    cdef long long score, least = -1
    for index in range(shape.count):
        cell = spot_at(of.x + shape.dx[index], of.y + shape.dy[index], 0)
        dx = 2 * (cell.x - to.x) - other.low_x - other.high_x
        dy = 2 * (cell.y - to.y) - other.high_y
        score = (<long long>distance(grid, cell, to) << 32) + squared_length(is_hex(grid), dx, dy)
        if least < 0 or score < least:
            least, best = score, cell
    return best


cdef inline Spot place_of(const Creature* c) noexcept nogil:
    return spot_at(c.x, c.y, shape_of(c))


cdef inline int between(const Battle* b, const Creature* one, const Creature* other) noexcept nogil:
    return distance(b.grid, place_of(one), place_of(other))


cdef inline bint are_adjacent(const Battle* b, const Creature* one, const Creature* other) noexcept nogil:
    """Of two different creatures in the fight."""
    if not (may_have(HEXES) or may_have(LARGE_CREATURES)):
        return max(<unsigned>(other.x - one.x + 1), <unsigned>(other.y - one.y + 1)) <= 2
    return between(b, one, other) == 1


cdef inline bint zone_holds(const Grid* grid, const Zone* zone, int x, int y) noexcept nogil:
    return 0 <= user_column(grid, x, y) - zone.x < zone.width and 0 <= user_row(y) - zone.y < zone.height


cdef bint touches_zone(const Grid* grid, const Zone* zone, Spot spot) noexcept nogil:
    cdef const Shape* shape = &grid.shapes[spot.shape]
    cdef int index
    for index in range(shape.count):
        if zone_holds(grid, zone, spot.x + shape.dx[index], spot.y + shape.dy[index]):
            return True
    return False


cdef enum:
    TWELFTHS = 12  # Of a cell. The centre of every footprint and zone is a whole number of them.


cdef struct Point:  # In TWELFTHS.
    int64_t x
    int64_t y


cdef inline Point centre_of(const Grid* grid, Spot spot) noexcept nogil:
    cdef const Shape* shape = &grid.shapes[spot.shape]
    cdef int index, x = 0, y = 0
    if spot.shape:
        for index in range(shape.count):
            x, y = x + shape.dx[index], y + shape.dy[index]
        x, y = TWELFTHS * x // shape.count, TWELFTHS * y // shape.count
    return Point(TWELFTHS * spot.x + x, TWELFTHS * spot.y + y)


cdef inline Point way_to(const Grid* grid, Spot spot, Point there) noexcept nogil:
    cdef Point here = centre_of(grid, spot)
    return Point(there.x - here.x, there.y - here.y)


cdef inline int64_t along(const Grid* grid, Point way, int direction) noexcept nogil:
    """The dot product with a step; on hexes, four times that."""
    cdef int dx = grid.dx[direction], dy = grid.dy[direction]
    return (2 * way.x + way.y) * (2 * dx + dy) + 3 * way.y * dy if grid.hex else way.x * dx + way.y * dy
