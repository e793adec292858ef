# Walking downhill by a destination's guide, one step at a time, with no search.
# Uses base: bits, streams; model: features, grid, state, tables, workspace; space: geometry, occupancy, openings;
#   paths: destinations, search.


cdef enum:  # Directions on squares, as bits.
    EASTWARD = 0b10000011
    SOUTHWARD = 0b00001110
    WESTWARD = 0b00111000
    NORTHWARD = 0b11100000


cdef enum Heed:  # What a walker minds in choosing a step.
    GUIDE_ONLY
    TERRAIN
    EVERYTHING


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
    if dest.field:
        return ways_below(grid, dest.field + cell)
    cdef int direction, level = distance(grid, spot, dest.spot), downhill = 0
    if not is_hex(grid) and are_single(spot, dest.spot):
        return (
            ways_within(dest.spot.x - spot.x, level - 1, WESTWARD, EASTWARD)
            & ways_within(dest.spot.y - spot.y, level - 1, NORTHWARD, SOUTHWARD)
        )
    for direction in range(direction_count(grid)):
        downhill |= (distance(grid, beside(grid, spot, direction), dest.spot) < level) << direction
    return downhill


cdef inline int best_steps(
    const Battle* b, const Creature* c, const Destination* dest, Spot spot, int cell, Heed heed
) noexcept nogil:
    """The directions that gain most; of those, the vacant ones; and of those, the straightest. As bits."""
    cdef const Grid* grid = b.grid
    cdef long long score, best = 1LL << 62
    cdef int direction, neighbour, company = VACANT, chosen = 0
    cdef uint64_t downhill = ways_down(grid, dest, spot, cell)
    if heed >= TERRAIN:
        downhill &= ~<uint64_t>grid.corners[shape_of(c)][cell]
    while downhill:
        direction = pop_bit(&downhill)
        neighbour = cell + grid.steps[direction]
        if heed >= TERRAIN and not entry_cost(grid, shape_of(c), c.gait, neighbour):
            continue
        if heed == EVERYTHING:
            company = obstruction(b, c, neighbour)
        score = <long long>(dest.field[neighbour] if dest.field else 0) << 32 | slant(grid, dest, spot, direction)
        score |= <long long>(company & PASSABLE) << 31 | <long long>(company & BARRED) << 61 | company & BARRED
        chosen = chosen & -(score >= best) | (score <= best) << direction
        best = min(best, score)
    return chosen


cdef inline int straightest(
    const Battle* b, const Creature* c, const Destination* dest, Spot spot, int cell, uint64_t ways
) noexcept nogil:
    """Of those directions that the terrain allows."""
    cdef int direction, score, best = PLENTY, chosen = 0
    while ways:
        direction = pop_bit(&ways)
        if entry_cost(b.grid, 0, c.gait, cell + b.grid.steps[direction]):
            score = slant(b.grid, dest, spot, direction)
            chosen, best = chosen & -(score >= best) | (score <= best) << direction, min(best, score)
    return chosen


cdef int steps_downhill(const Battle* b, const Creature* c, const Destination* dest, Spot spot) noexcept nogil:
    """As `best_steps`. No step gains more than the cell costs, so if some do that, only those need be weighed."""
    cdef const Grid* grid = b.grid
    cdef int cell = cell_of(grid, spot), gain = entry_cost(grid, 0, c.gait, cell), chosen
    cdef uint64_t ways
    if shape_of(c) == 0 and gain and may_take(b, OBVIOUS_STEP):
        if dest.field:
            ways = ways_equal(grid, dest.field + cell, dest.field[cell] - gain, -1)
        else:
            ways = ways_down(grid, dest, spot, cell)
        ways &= ~(grid.corners[0][cell] | barred_ways(b, c, cell))
        chosen = straightest(b, c, dest, spot, cell, ways & vacant_ways(b, cell) or ways)
        if chosen:
            return chosen
    return best_steps(b, c, dest, spot, cell, EVERYTHING)


cdef inline int draw_step(const Battle* b, const Creature* c, int step, uint64_t ways) noexcept nogil:
    """One of the directions, for the step of that number. The lot does not depend on how earlier steps were found."""
    cdef Stream lots
    cdef int _
    if ways & ways - 1:
        lots = tiebreak_of(b, c) + step
        for _ in range(<int>below(&lots, count_bits(ways))):
            ways &= ways - 1
    return lowest_bit(ways)


cdef inline int direction_to(const Grid* grid, Spot spot, Spot there) noexcept nogil:
    """On squares: diagonally, until the two are in line."""
    return grid.direction_of[sign(there.y - spot.y) + 1][sign(there.x - spot.x) + 1]


cdef inline int straight_step(const Grid* grid, int gait, const Destination* dest, Spot spot, int cell) noexcept nogil:
    """The step right at the destination, if `best_steps` could find none better when it is vacant; else NONE."""
    cdef int direction = direction_to(grid, spot, dest.spot)
    if (spot.x == dest.spot.x and spot.y == dest.spot.y) or not step_cost(grid, 0, gait, cell, direction):
        return NONE
    if dest.field and dest.field[cell + grid.steps[direction]] != dest.field[cell] - entry_cost(grid, 0, gait, cell):
        return NONE
    return direction


cdef int learn_step(const Battle* b, const Creature* c, const Destination* dest, Spot spot) noexcept nogil:
    """2 more than the one best step where nobody is in the way, or than NONE. With no field, on any ground."""
    cdef int ways = best_steps(b, c, dest, spot, cell_of(b.grid, spot), TERRAIN if dest.field else GUIDE_ONLY)
    return 2 + (lowest_bit(ways) if count_bits(ways) == 1 else NONE)


cdef inline uint8_t* known_step(
    const Battle* b, const Creature* c, const Destination* dest, Spot spot, int cell
) noexcept nogil:
    """Where what `learn_step` gives is kept, with 0 until it is known; or NULL."""
    cdef unsigned x = dest.spot.x - spot.x + HEADING_SPAN // 2, y = dest.spot.y - spot.y + HEADING_SPAN // 2
    if dest.trail:
        return dest.trail + cell
    if dest.field or x | y >= HEADING_SPAN:
        return NULL
    return b.scratch.headings + ((shape_of(c) * SHAPES + dest.spot.shape) * HEADING_SPAN + y) * HEADING_SPAN + x


cdef inline int obvious_step(
    const Battle* b, const Creature* c, const Destination* dest, Spot spot, int cell
) noexcept nogil:
    """A step that is the one best if it is vacant, or NONE."""
    cdef const Grid* grid = b.grid
    cdef uint8_t* known = known_step(b, c, dest, spot, cell)
    if known == NULL:
        if is_hex(grid) or not are_single(spot, dest.spot):
            return NONE
        return straight_step(grid, c.gait, dest, spot, cell)
    if rare(known[0] == 0):
        known[0] = learn_step(b, c, dest, spot)
    cdef int direction = known[0] - 2
    return direction if direction == NONE or step_cost(grid, shape_of(c), c.gait, cell, direction) else NONE


cdef inline int same_course(
    const Grid* grid, const Creature* c, const int32_t* field, int cell, int direction
) noexcept nogil:
    """With no spot to head for, a walker keeps on along a row or a column while no step gains more. Else NONE."""
    if direction & 1 and not is_hex(grid) or not step_cost(grid, shape_of(c), c.gait, cell, direction):
        return NONE
    cdef int gain = field[cell] - field[cell + grid.steps[direction]]
    return direction if gain == entry_cost(grid, shape_of(c), c.gait, cell) else NONE


cdef inline int holding(const Battle* b, const Creature* c, Py_ssize_t cell) noexcept nogil:
    """Two bits that settle a cell's Obstruction, for one that `c` is not on."""
    return 2 * (b.cells[cell] != 0) + (side_of(b.cells[cell]) == c.side)


cdef inline int cached_steps(
    const Battle* b, const Creature* c, const Destination* dest, Spot spot, int cell
) noexcept nogil:
    """`steps_downhill` on open ground. In a crowd its branches are as good as random, and so are dear.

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
    cdef uint8_t* known = &b.scratch.steps[((heading >> 1) * 9 + 3 * (sign(aside) + 1) + slack) * 64 + key]
    cdef bint inland = min(spot.x - 1, spot.y - 1, grid.width - spot.x, grid.height - spot.y) > 0
    if rare(not inland):
        return steps_downhill(b, c, dest, spot)
    if rare(known[0] == 0):
        known[0] = 1 + steps_downhill(b, c, dest, spot)
    return known[0] - 1


cdef struct Stride:  # How far a walk has got.
    Spot spot
    int steps
    int spent


cdef void stride_on(
    const Battle* b, const Creature* c, const Destination* dest, int most, int budget, Path* path, Stride* stride
) noexcept nogil:
    """Take obvious steps that are known already to vacant cells, up to `most` in all, for a creature of one cell."""
    cdef const Grid* grid = b.grid
    cdef const uint8_t* known = known_step(b, c, dest, stride.spot, cell_of(grid, stride.spot))
    cdef int direction, cost, cell = cell_of(grid, stride.spot), steps = stride.steps, left = budget - stride.spent
    cdef int gait = c.gait
    while known and steps < most and known[0] >= 2:
        direction = known[0] - 2
        cost = step_cost(grid, 0, gait, cell, direction)
        if not 0 < cost <= left or b.cells[cell + grid.steps[direction]]:
            break
        cell, left = cell + grid.steps[direction], left - cost
        known += grid.steps[direction] if dest.trail else -grid.dy[direction] * HEADING_SPAN - grid.dx[direction]
        path.directions[steps], steps = direction, steps + 1
    stride[0] = Stride(spot_of(grid, cell, 0), steps, budget - left)


cdef inline WalkEnd walk(
    const Battle* b, const Creature* c, const Destination* dest, int budget, Path* path, Landing* landing, bint open
) noexcept nogil:
    """`open`: the way stays on the map, where every step costs one and gains one, so the ground need not be read."""
    cdef const Grid* grid = b.grid
    cdef const uint32_t* cells = b.cells
    cdef Spot spot = place_of(c), landed = spot, there = dest.spot
    cdef int direction = NONE, steps = 0, spent = 0, length = 0, cost = 0, cell = cell_of(grid, spot)
    cdef int gap = distance(grid, spot, there), ways
    cdef int short = gap - dest.farthest if dest.target else 0 if dest.zone else MAX_PATH  # Steps that cannot arrive.
    cdef int sure = min(budget, <int>MAX_PATH, gap, short)  # On open ground, steps that cannot end it.
    cdef bint vacant
    cdef WalkEnd end = BLOCKED
    cdef Stride stride
    while True:
        if not open and dest.target and shape_of(c) == 0 and steps == length < short - 1 and may_take(b, OBVIOUS_STEP):
            stride = Stride(spot, steps, spent)
            stride_on(b, c, dest, min(short, <int>MAX_PATH), budget, path, &stride)
            spot = landed = stride.spot
            steps = length = stride.steps
            spent = cost = stride.spent
            cell = cell_of(grid, spot)
        if steps >= sure or not open:
            if steps >= short and length == steps and has_arrived(b, dest, spot):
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
        elif dest.has_spot:
            direction = obvious_step(b, c, dest, spot, cell) if may_take(b, OBVIOUS_STEP) else NONE
        elif steps:
            direction = same_course(grid, c, dest.field, cell, direction)
        if open or shape_of(c) == 0:
            vacant = (open or direction != NONE) and cells[cell + grid.steps[direction]] == 0
        else:
            vacant = direction != NONE and footprint_obstruction(b, c, cell + grid.steps[direction]) == VACANT
        if not vacant:
            ways = cached_steps(b, c, dest, spot, cell) if open else steps_downhill(b, c, dest, spot)
            if ways == 0:
                break
            direction = draw_step(b, c, steps, ways)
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
