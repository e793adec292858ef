# Which of the enemies in view a creature can get within range of, on a small map.
#
# It reaches the same cells at the same costs as a Search does, but a whole row at a time, and for all those enemies at
# once. So it tells whether there is a way, and not which.
#
# Uses base: bits; model: features, grid, state, workspace; space: geometry, occupancy; paths: destinations; learning:
#   observations.

from libc.string cimport memset


cdef struct Board:  # A bit for each anchor.
    uint64_t rows[MOST_ROWS]


cdef struct Ripple:
    Board ring  # The places that have the present cost.
    Board beside  # Those next to the ring before it.


cdef struct Arrivals:  # The slots of enemies, as bits.
    uint32_t reached
    uint32_t by_a_stop  # Some cheapest way there has a vacant place within the budget.


cdef inline bint can_ripple(const Battle* b) noexcept nogil:
    """On such a map, no Search is cut short by MOST_SEARCHED."""
    return may_take(b, SHARED_SEARCH) and b.scratch.ground_rows != NULL


cdef const GroundRow* ground_for(const Battle* b, const Creature* c) noexcept nogil:
    cdef const Grid* grid = b.terrain
    cdef GroundRow* rows = b.scratch.ground_rows + (shape_of(c) * GAITS + c.gait) * grid.rows
    cdef Spot spot
    cdef int cell, direction
    for cell in range(0 if b.scratch.has_ground_rows[shape_of(c)][c.gait] else grid.cell_count):
        spot = spot_of(grid, cell, 0)
        rows[spot.y].easy |= bit(spot.x) * (entry_cost(grid, shape_of(c), c.gait, cell) == 1)
        rows[spot.y].difficult |= bit(spot.x) * (entry_cost(grid, shape_of(c), c.gait, cell) == 2)
        for direction in range(direction_count(grid)):
            if not grid.corners[shape_of(c)][cell] >> direction & 1:
                rows[spot.y].ways[grid.dy[direction] + 1][grid.dx[direction] + 1] |= bit(spot.x)
    b.scratch.has_ground_rows[shape_of(c)][c.gait] = True
    return rows


cdef inline void strike_out(const Battle* b, const Creature* c, const Creature* other, Board* board) noexcept nogil:
    """The places in which `c` would overlap the other."""
    cdef const Shape* own = &b.grid.shapes[shape_of(c)]
    cdef const Shape* theirs = &b.grid.shapes[shape_of(other)]
    cdef int i, j, x, y
    for i in range(own.count):
        for j in range(theirs.count):
            x, y = other.x + theirs.dx[j] - own.dx[i], other.y + theirs.dy[j] - own.dy[i]
            if 0 <= x < b.grid.stride and y >= 0:
                board.rows[y] &= ~bit(x)


cdef void find_room(const Battle* b, const Creature* c, Board* passable, Board* vacant) noexcept nogil:
    cdef const Creature* other
    cdef int id, cell
    memset(passable, 255, b.grid.rows * sizeof(uint64_t))
    memset(vacant, 255, b.grid.rows * sizeof(uint64_t))
    for id in range(b.state.count):
        other = creature(b, id)
        cell = cell_of(b.grid, place_of(other))
        if id != c.id and occupant(b, cell) == id:
            strike_out(b, c, other, vacant)
            if cell_obstruction(b, c, cell) == BARRED:
                strike_out(b, c, other, passable)


cdef inline uint64_t step_to_row(const GroundRow* row, int dy, uint64_t places) noexcept nogil:
    cdef const uint64_t* ways = &row.ways[dy + 1][0]
    return (places & ways[0]) >> 1 | places & ways[1] | (places & ways[2]) << 1


cdef bint widen(Ripple* ripple, const GroundRow* ground, const Board* allowed, int top, int bottom) noexcept nogil:
    """To the next cost, in those rows. Say whether it has anywhere left to go."""
    cdef uint64_t near, ring, from_above = 0, alive = 0
    cdef int y
    for y in range(top, bottom):
        ring = ripple.ring.rows[y]
        near = from_above | step_to_row(&ground[y], 0, ring) | step_to_row(&ground[y + 1], -1, ripple.ring.rows[y + 1])
        from_above = step_to_row(&ground[y], 1, ring)
        ripple.ring.rows[y] = (near & ground[y].easy | ripple.beside.rows[y] & ground[y].difficult) & allowed.rows[y]
        ripple.beside.rows[y] = near
        alive |= near | ripple.ring.rows[y]
    return alive != 0


cdef bint has_place_in_range(
    const Battle* b, const Creature* c, const Destination* dest, Spot target, const Board* places, const Board* vacant
) noexcept nogil:
    cdef const Shape* own = &b.grid.shapes[shape_of(c)]
    cdef const Shape* theirs = &b.grid.shapes[target.shape]
    cdef int y, left = max(target.x + theirs.low_x - own.high_x - dest.farthest, 0)
    cdef int right = min(target.x + theirs.high_x - own.low_x + dest.farthest, b.grid.stride - 1)
    cdef int bottom = min(target.y + theirs.high_y + dest.farthest + 1, b.grid.rows)
    cdef uint64_t row, columns = (bit(right) - bit(left)) | bit(right)
    for y in range(max(target.y - own.high_y - dest.farthest, 0), bottom):
        row = places.rows[y] & vacant.rows[y] & columns
        while row:
            if is_in_range(b, dest, spot_at(pop_bit(&row), y, shape_of(c)), target):
                return True
    return False


cdef inline void clear_ripple(const Battle* b, Ripple* ripple) noexcept nogil:
    memset(&ripple.ring, 0, b.grid.rows * sizeof(uint64_t))
    memset(&ripple.beside, 0, b.grid.rows * sizeof(uint64_t))


cdef Arrivals seek_enemies(
    const Battle* b, const Creature* c, const View* view, uint32_t slots, const Destination* dest, int limit, int budget
) noexcept nogil:
    """For ways that cost at most `limit`, to a vacant place that is within the range of `dest` of each."""
    cdef const GroundRow* ground = ground_for(b, c)
    cdef Arrivals arrivals = Arrivals(0, 0)
    cdef Board unreached, vacant
    cdef Ripple every, stopped  # The second follows only the ways that have had a stop.
    cdef Spot target
    cdef int y, slot, cost = 0, top = c.y, bottom = c.y + 1
    find_room(b, c, &unreached, &vacant)
    clear_ripple(b, &every)
    clear_ripple(b, &stopped)
    every.ring.rows[c.y] = bit(c.x)
    while True:
        for slot in range(view.enemy_count):
            if cost + dest.farthest < view.gaps[slot]:
                break
            target = place_of(creature(b, view.enemies[slot]))
            if (slots ^ arrivals.reached) >> slot & 1 and has_place_in_range(b, c, dest, target, &every.ring, &vacant):
                arrivals.reached |= bit(slot)
                arrivals.by_a_stop |= has_place_in_range(b, c, dest, target, &stopped.ring, &vacant) << slot
        if arrivals.reached == slots or cost == min(limit, <int>MAX_PATH):
            return arrivals
        cost, top, bottom = cost + 1, max(top - 1, 1), min(bottom + 1, b.grid.rows - 1)
        for y in range(top, bottom):
            unreached.rows[y] &= ~every.ring.rows[y]
        if not widen(&every, ground, &unreached, top, bottom):
            return arrivals
        if budget:
            widen(&stopped, ground, &every.ring, top, bottom)
        for y in range(top, bottom if cost <= budget else top):
            stopped.ring.rows[y] |= every.ring.rows[y] & vacant.rows[y]
