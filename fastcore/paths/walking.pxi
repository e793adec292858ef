# Walking downhill by a destination's guide, one step at a time, with no search.
# Uses base: bits, streams; model: features, grid, state, tables; space: geometry, occupancy; paths: destinations,
#   search.


cdef enum:  # Directions on squares, as bits.
    EASTWARD = 0b10000011
    SOUTHWARD = 0b00001110
    WESTWARD = 0b00111000
    NORTHWARD = 0b11100000


cdef inline int slant(const Grid* grid, const Destination* dest, Spot spot, int direction) noexcept nogil:
    """Of steps that gain as much, the one with the least of this looks straightest."""
    if not dest.has_spot:
        return direction & 1 and not is_hex(grid)
    cdef int dx = dest.twice_x - 2 * (spot.x + grid.dx[direction])
    cdef int dy = dest.twice_y - 2 * (spot.y + grid.dy[direction])
    return squared_length(is_hex(grid), dx, dy)


cdef inline int ways_within(int offset, int limit, int back, int forth) noexcept nogil:
    """Along one axis of squares: the directions that leave `offset` within `limit`, as bits."""
    return (
        back * (-limit <= offset + 1 <= limit) | forth * (-limit <= offset - 1 <= limit)
        | (0xFF ^ back ^ forth) * (-limit <= offset <= limit)
    )


cdef inline int ways_down(const Grid* grid, const Destination* dest, Spot spot, int cell) noexcept nogil:
    """The directions that lead downhill, as bits."""
    cdef int direction, level, downhill = 0
    if dest.field:
        level = dest.field[cell]
        for direction in range(8):
            downhill |= (dest.field[cell + grid.steps[direction]] < level) << direction
        return downhill
    level = distance(grid, spot, dest.spot)
    if not is_hex(grid) and are_single(spot, dest.spot):
        return (
            ways_within(dest.spot.x - spot.x, level - 1, WESTWARD, EASTWARD)
            & ways_within(dest.spot.y - spot.y, level - 1, NORTHWARD, SOUTHWARD)
        )
    for direction in range(direction_count(grid)):
        downhill |= (distance(grid, beside(grid, spot, direction), dest.spot) < level) << direction
    return downhill


cdef inline long long score_step(
    const Grid* grid, const Destination* dest, Spot spot, int neighbour, int direction
) noexcept nogil:
    """Lower is better. Bit 31 is left for the company on the way."""
    return <long long>(dest.field[neighbour] if dest.field else 0) << 32 | slant(grid, dest, spot, direction)


cdef inline int step_downhill(
    const Battle* b, const Creature* c, const Destination* dest, Spot spot, int cell, Stream* tiebreak
) noexcept nogil:
    """The direction that gains most; of those, one that is vacant, then the straightest. NONE if none gains."""
    cdef const Grid* grid = b.grid
    cdef long long score, best = 1LL << 62
    cdef int direction, neighbour, company, ties = 0, chosen = NONE
    cdef uint64_t downhill = ways_down(grid, dest, spot, cell) & ~grid.corners[shape_of(c)][cell]
    while downhill:
        direction = pop_bit(&downhill)
        neighbour = cell + grid.steps[direction]
        if not entry_cost(grid, shape_of(c), c.gait, neighbour):
            continue
        company = obstruction(b, c, neighbour)
        score = score_step(grid, dest, spot, neighbour, direction) | <long long>company << 31
        if company != BARRED and score <= best:
            best, ties = score, ties if score == best else 0
            if wins_tie(tiebreak, &ties):
                chosen = direction
    return chosen


cdef inline int straight_step(const Grid* grid, int gait, const Destination* dest, Spot spot, int cell) noexcept nogil:
    """The step right at the destination, if `step_downhill` could find none better when it is vacant; else NONE."""
    cdef int dx = sign(dest.spot.x - spot.x), dy = sign(dest.spot.y - spot.y)
    cdef int neighbour = cell + dy * grid.stride + dx, direction = grid.direction_of[dy + 1][dx + 1]
    if neighbour == cell or not step_cost(grid, 0, gait, cell, direction):
        return NONE
    if dest.field and dest.field[neighbour] != dest.field[cell] - entry_cost(grid, 0, gait, cell):
        return NONE
    return direction


cdef inline int untied_step(const Grid* grid, int gait, const Destination* dest, Spot spot, int cell) noexcept nogil:
    """What `step_downhill` chooses whenever it is vacant; or NONE if it might draw a lot, even between worse steps."""
    cdef long long scores[8]
    cdef long long best = 1LL << 62
    cdef int direction, other, count = 0, chosen = NONE
    cdef uint64_t downhill = ways_down(grid, dest, spot, cell)
    while downhill:
        direction = pop_bit(&downhill)
        if step_cost(grid, 0, gait, cell, direction):
            scores[count] = score_step(grid, dest, spot, cell + grid.steps[direction], direction)
            for other in range(count):
                if scores[other] == scores[count]:
                    return NONE
            if scores[count] < best:
                best, chosen = scores[count], direction
            count += 1
    return chosen


cdef inline int obvious_step(const Grid* grid, int gait, const Destination* dest, Spot spot, int cell) noexcept nogil:
    """For single squares: a step to take without more thought if it is vacant, or NONE."""
    if dest.trail == NULL:
        return straight_step(grid, gait, dest, spot, cell)
    cdef int direction
    if rare(dest.trail[cell] == 0):
        direction = straight_step(grid, gait, dest, spot, cell)
        dest.trail[cell] = 2 + (untied_step(grid, gait, dest, spot, cell) if direction == NONE else direction)
    return dest.trail[cell] - 2


cdef inline WalkEnd walk_downhill(
    const Battle* b, const Creature* c, const Destination* dest, int budget, Path* path, Landing* landing
) noexcept nogil:
    """Fill `path` as far as the last cell on the way where the creature may stop."""
    cdef const Grid* grid = b.grid
    cdef Spot spot = place_of(c)
    cdef int direction, steps = 0, spent = 0, company = VACANT
    cdef bint simple = dest.has_spot and not is_hex(grid) and are_single(spot, dest.spot) and may_take(b, OBVIOUS_STEP)
    cdef int cell = cell_of(grid, spot)
    cdef Stream tiebreak = 0
    while True:
        if company == VACANT:
            path.length, landing.spot, landing.cost = steps, spot, spent
            if has_arrived(b, dest, spot):
                return ARRIVED
        if spent == budget or steps == MAX_PATH:
            return SPENT
        if steps - path.length > CROWD_RANKS and is_crowd(b):
            return BLOCKED
        direction, company = obvious_step(grid, c.gait, dest, spot, cell) if simple else NONE, VACANT
        if direction == NONE or b.cells[cell + grid.steps[direction]]:
            tiebreak = tiebreak or tiebreak_of(b, c)
            direction = step_downhill(b, c, dest, spot, cell, &tiebreak)
            if direction == NONE:
                return BLOCKED
            company = obstruction(b, c, cell + grid.steps[direction])
        spot = beside(grid, spot, direction)
        cell += grid.steps[direction]
        spent += entry_cost(grid, shape_of(c), c.gait, cell)
        if spent > budget:
            return SPENT
        path.directions[steps] = direction
        steps += 1
