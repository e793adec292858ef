# Walking downhill by a destination's guide, one step at a time, with no search.
# Uses base: bits, streams; model: features, grid, state, tables; space: geometry, occupancy, openings; paths:
#   destinations, search.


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
    tiebreak[0] = tiebreak[0] or tiebreak_of(b, c)  # A walk forks it when it is first wanted.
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


cdef inline int direction_to(const Grid* grid, Spot spot, Spot there) noexcept nogil:
    """On squares: diagonally, until the two are in line."""
    return grid.direction_of[sign(there.y - spot.y) + 1][sign(there.x - spot.x) + 1]


cdef inline int straight_step(const Grid* grid, int gait, const Destination* dest, Spot spot, int cell) noexcept nogil:
    """The step right at the destination, if `step_downhill` could find none better when it is vacant; else NONE."""
    cdef int direction = direction_to(grid, spot, dest.spot)
    if (spot.x == dest.spot.x and spot.y == dest.spot.y) or not step_cost(grid, 0, gait, cell, direction):
        return NONE
    if dest.field and dest.field[cell + grid.steps[direction]] != dest.field[cell] - entry_cost(grid, 0, gait, cell):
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


cdef int weigh_every_step(
    const Battle* b, const Creature* c, const Destination* dest, Spot spot, Stream* tiebreak
) noexcept nogil:
    """In place of `obvious_step`. A straight step to a vacant cell uses up no lots, not even between worse steps."""
    cdef Stream before = tiebreak[0]
    cdef int cell = cell_of(b.grid, spot), direction = step_downhill(b, c, dest, spot, cell, tiebreak)
    if direction != NONE and direction == straight_step(b.grid, c.gait, dest, spot, cell):
        if b.cells[cell + b.grid.steps[direction]] == 0:
            tiebreak[0] = before
    return direction


cdef inline int holding(const Battle* b, const Creature* c, Py_ssize_t cell) noexcept nogil:
    """Two bits that settle a cell's Obstruction, for one that `c` is not on."""
    return 2 * (b.cells[cell] != 0) + (side_of(b.cells[cell]) == c.side)


cdef int learn_step(
    const Battle* b, const Creature* c, const Destination* dest, Spot spot, Stream* tiebreak, int8_t* known
) noexcept nogil:
    """`step_downhill`, remembered in `known` unless that is NULL or a lot was drawn."""
    cdef Stream before = tiebreak[0] or tiebreak_of(b, c)
    cdef int direction = step_downhill(b, c, dest, spot, cell_of(b.grid, spot), tiebreak)
    if known and tiebreak[0] == before:
        known[0] = direction + 2
    return direction


cdef inline int cached_step(
    const Battle* b, const Creature* c, const Destination* dest, Spot spot, int cell, Stream* tiebreak
) noexcept nogil:
    """`step_downhill` on open ground. In a crowd its branches are as good as random, and so are dear.

    Every step downhill gains a cell along the axis of the wider gap. So the choice depends only on that heading, on
    which side the destination lies and how nearly on the diagonal, and on who is in the three cells ahead.
    """
    cdef const Grid* grid = b.grid
    cdef int dx = dest.spot.x - spot.x, dy = dest.spot.y - spot.y
    cdef bint upright = magnitude(dx) < magnitude(dy)
    cdef int heading = 2 * upright + 4 * (either(upright, dy, dx) < 0), aside = either(upright, dx, dy)
    cdef int slack = min(magnitude(magnitude(dx) - magnitude(dy)), 2)
    cdef Py_ssize_t ahead = cell + grid.steps[heading], across = grid.steps[2 - 2 * upright]
    cdef int key = 16 * holding(b, c, ahead - across) + 4 * holding(b, c, ahead) + holding(b, c, ahead + across)
    cdef int8_t* known = &b.scratch.steps[((heading >> 1) * 9 + 3 * (sign(aside) + 1) + slack) * 64 + key]
    cdef bint inland = min(spot.x - 1, spot.y - 1, grid.width - spot.x, grid.height - spot.y) > 0
    if rare((known[0] == 0) | (not inland)):
        return learn_step(b, c, dest, spot, tiebreak, known if inland else NULL)
    return known[0] - 2


cdef inline WalkEnd walk(
    const Battle* b, const Creature* c, const Destination* dest, int budget, Path* path, Landing* landing, bint open
) noexcept nogil:
    """`open`: the way stays on the map, where every step costs one and gains one, so the ground need not be read."""
    cdef const Grid* grid = b.grid
    cdef const uint32_t* cells = b.cells
    cdef Spot spot = place_of(c), landed = spot, there = dest.spot
    cdef int direction, steps = 0, spent = 0, length = 0, cost = 0, cell = cell_of(grid, spot)
    cdef bint single = dest.has_spot and not is_hex(grid) and are_single(spot, there)
    cdef bint simple = single and may_take(b, OBVIOUS_STEP)
    cdef int gap = distance(grid, spot, there)
    cdef int sure = min(budget, <int>MAX_PATH, gap - (dest.farthest if dest.target else 0))  # Steps that cannot end it.
    cdef bint vacant
    cdef Stream tiebreak = 0
    cdef WalkEnd end = BLOCKED
    while True:
        if steps >= sure or not open:
            if length == steps and has_arrived(b, dest, spot):
                end = ARRIVED
                break
            if (steps if open else spent) == budget or steps == MAX_PATH:
                end = SPENT
                break
            if open and steps == gap:
                break
        if rare(steps - length > THRONG_RANKS) and is_thronged(b, spot):
            break
        if open:
            direction = direction_to(grid, spot, there)
        else:
            direction = obvious_step(grid, c.gait, dest, spot, cell) if simple else NONE
        vacant = (open or direction != NONE) and cells[cell + grid.steps[direction]] == 0
        if not vacant:
            if open:
                direction = cached_step(b, c, dest, spot, cell, &tiebreak)
            elif single and not simple:
                direction = weigh_every_step(b, c, dest, spot, &tiebreak)
            else:
                direction = step_downhill(b, c, dest, spot, cell, &tiebreak)
            if direction == NONE:
                break
            vacant = obstruction(b, c, cell + grid.steps[direction]) == VACANT
        spot = beside(grid, spot, direction)
        cell += grid.steps[direction]
        if not open:
            spent += entry_cost(grid, shape_of(c), c.gait, cell)
            if spent > budget:
                end = SPENT
                break
        path.directions[steps] = direction
        steps += 1
        if vacant:
            length, cost, landed = steps, spent, spot
    path.length, landing.spot, landing.cost = length, landed, length if open else cost
    landing.halt, landing.halt_steps = spot, steps
    return end


cdef inline WalkEnd walk_downhill(
    const Battle* b, const Creature* c, const Destination* dest, int budget, Path* path, Landing* landing
) noexcept nogil:
    """Fill `path` as far as the last cell on the way where the creature may stop."""
    if is_on_open_ground(b, c) and dest.has_spot and dest.spot.shape == 0 and may_take(b, STEP_CACHE):
        if dest.target or 0 < dest.spot.x <= b.grid.width and 0 < dest.spot.y <= b.grid.height:
            return walk(b, c, dest, budget, path, landing, True)
    return walk(b, c, dest, budget, path, landing, False)
