# Lines of sight and of effect. Terrain and some objects block them, and creatures never do.
# Uses base: bits; model: features, grid, state, workspace; space: geometry, occupancy.


cdef enum:  # What blocks a line, as Ground bits and one more.
    BLOCKING_OBJECT = 1 << GROUNDS  # And the Grounds that hazards add.
    EFFECT = 1 << WALL | 1 << GLASS | BLOCKING_OBJECT
    SIGHT = 1 << WALL | 1 << SMOKE | BLOCKING_OBJECT


cdef enum LineEnd:
    CLEAR
    GRAZED  # Stopped where the line from the other end may run through other cells.
    STOPPED


cdef struct Heading:  # A displacement as steps in two neighbouring directions.
    int first
    int first_steps
    int second
    int second_steps


cdef inline int next_on_line(const Heading* heading, int* error) noexcept nogil:
    """Bresenham's step, on either grid. Start `error` at the line's length, or one less to draw it backward."""
    cdef int length = heading.first_steps + heading.second_steps
    cdef bint turns = error[0] + 2 * heading.second_steps >= 2 * length
    error[0] += 2 * (heading.second_steps - turns * length)
    return either(turns, heading.second, heading.first)


cdef Heading heading_of(const Grid* grid, int dx, int dy) noexcept nogil:
    """`second` is the direction in which both x and y change, where there is one."""
    cdef Heading heading
    cdef int across = max(dx, -dx), down = max(dy, -dy)
    if is_hex(grid) and sign(dx) * sign(dy) >= 0:
        heading.first, heading.first_steps = grid.direction_of[1][1 + sign(dx)], across
        heading.second, heading.second_steps = grid.direction_of[1 + sign(dy)][1], down
        return heading
    heading.first = grid.direction_of[1][1 + sign(dx)] if across >= down else grid.direction_of[1 + sign(dy)][1]
    heading.second, heading.second_steps = grid.direction_of[1 + sign(dy)][1 + sign(dx)], min(across, down)
    heading.first_steps = max(across, down) - heading.second_steps
    return heading


cdef inline bint holds_blocker(const Battle* b, int cell) noexcept nogil:
    return has(b, BLOCKERS) and b.cells[cell] & OBJECT_TAG and kind_of(b, creature(b, occupant(b, cell))).blocks


cdef inline bint has_screens(const Battle* b) noexcept nogil:
    """Whether anything but the terrain may block a line."""
    return b.features & possible_features() & (BLOCKERS | SHIFTING_GROUND)


cdef inline bint is_screened(const Battle* b, int cell, int blockers) noexcept nogil:
    return holds_blocker(b, cell) or (has(b, SHIFTING_GROUND) and b.grid.under[0][cell] & blockers)


cdef inline bint is_transparent(const Battle* b) noexcept nogil:
    """Whether nothing at all can block a line."""
    return b.grid.transparent and not has_screens(b)


cdef inline bint blocks(const Battle* b, int cell, int blockers) noexcept nogil:
    check(0 <= cell < b.grid.cell_count)
    return blockers >> b.grid.ground[cell] & 1 or (blockers & BLOCKING_OBJECT and is_screened(b, cell, blockers))


cdef inline int leap(const Grid* grid, const Heading* heading, int steps, int* error) noexcept nogil:
    """The offset of that many of `next_on_line`'s steps together."""
    cdef unsigned twice_length = 2 * (heading.first_steps + heading.second_steps)
    cdef unsigned total = error[0] + 2 * heading.second_steps * steps
    cdef int turns = total // twice_length
    error[0] = total % twice_length
    return (steps - turns) * grid.steps[heading.first] + turns * grid.steps[heading.second]


cdef LineEnd draw_line(const Battle* b, int cell, const Heading* heading, int error, int blockers) noexcept nogil:
    """Ruling: a line may pass one blocking corner, but not slip diagonally between two."""
    cdef const Grid* grid = b.grid
    cdef int direction, clear, steps_left = heading.first_steps + heading.second_steps
    cdef bint leaps = grid.open_radius != NULL and may_take(b, LINE_CACHE)
    leaps &= not (has_screens(b) and blockers & BLOCKING_OBJECT)
    while steps_left:
        clear = grid.open_radius[cell] - 1 if leaps else 0
        if clear >= steps_left:
            break
        if clear > 1:
            cell += leap(grid, heading, clear, &error)
            steps_left -= clear
            continue
        direction = next_on_line(heading, &error)
        if direction & 1 and not is_hex(grid) and blocks(b, cell + grid.steps[direction - 1], blockers & EFFECT):
            if blocks(b, cell + grid.steps[(direction + 1) & 7], blockers & EFFECT):
                return GRAZED
        cell += grid.steps[direction]
        steps_left -= 1
        if steps_left and blocks(b, cell, blockers):
            return STOPPED if error else GRAZED
    return CLEAR


cdef bint line_is_clear(const Battle* b, Spot start, Spot end, int blockers) noexcept nogil:
    """Between two cells, drawn from either end. The ends themselves never block."""
    cdef Heading heading = heading_of(b.grid, end.x - start.x, end.y - start.y)
    cdef int cell = cell_of(b.grid, start), length = heading.first_steps + heading.second_steps
    blockers |= 1 << BORDER  # On hexes a line along the edge could otherwise go round the end of a wall.
    cdef LineEnd forth = draw_line(b, cell, &heading, length, blockers)
    return (draw_line(b, cell, &heading, length - 1, blockers) if forth == GRAZED else forth) == CLEAR


cdef inline bint terrain_has_line(const Battle* b, Spot start, Spot end) noexcept nogil:
    """Whatever objects and hazards lie between the two cells."""
    cdef uint64_t first = cell_of(b.grid, start), second = cell_of(b.grid, end)
    cdef uint8_t* known
    if b.scratch.lines:
        known = &b.scratch.lines[first * b.grid.cell_count + second]
        if known[0] == 0:
            known[0] = 1 + line_is_clear(b, start, end, (SIGHT | EFFECT) & ~BLOCKING_OBJECT)
            b.scratch.lines[second * b.grid.cell_count + first] = known[0]
        return known[0] == 2
    if b.grid.transparent or distance(b.grid, start, end) < b.grid.open_radius[first]:
        return True
    cdef uint64_t pair = first << 32 | second
    cdef uint64_t* recent = &b.scratch.recent_lines[(first * 1021 + second) % RECENT_LINES]
    if recent[0] >> 1 != pair:
        recent[0] = pair << 1 | line_is_clear(b, start, end, (SIGHT | EFFECT) & ~BLOCKING_OBJECT)
    return recent[0] & 1


cdef inline bint cells_have_line(const Battle* b, Spot start, Spot end) noexcept nogil:
    if not may_take(b, LINE_CACHE):
        return line_is_clear(b, start, end, SIGHT | EFFECT)
    return terrain_has_line(b, start, end) and (not has_screens(b) or line_is_clear(b, start, end, SIGHT | EFFECT))


cdef bint any_line_is_clear(const Battle* b, Spot one, Spot other) noexcept nogil:
    if are_single(one, other):
        return cells_have_line(b, one, other)
    cdef const Shape* first = &b.grid.shapes[one.shape]
    cdef const Shape* second = &b.grid.shapes[other.shape]
    cdef int i, j
    for i in range(first.count):
        for j in range(second.count):
            if cells_have_line(
                b,
                spot_at(one.x + first.dx[i], one.y + first.dy[i], 0),
                spot_at(other.x + second.dx[j], other.y + second.dy[j], 0),
            ):
                return True
    return False


cdef bint find_line(const Battle* b, int one, int other, int shape, int other_shape) noexcept nogil:
    """Between footprints on those cells, which take fewer registers than spots do."""
    return any_line_is_clear(b, spot_of(b.grid, one, shape), spot_of(b.grid, other, other_shape))


cdef inline bint has_line(const Battle* b, Spot one, Spot other) noexcept nogil:
    """Whether some cell of one footprint has both sight of, and a line of effect to, some cell of the other."""
    if is_transparent(b):
        return True
    cdef int known = 0, first = cell_of(b.grid, one), second = cell_of(b.grid, other)
    if not has_screens(b) and may_take(b, LINE_CACHE):
        if b.scratch.lines:
            known = b.scratch.lines[first * b.grid.cell_count + second]
        elif max(magnitude(other.x - one.x), magnitude(other.y - one.y)) < b.grid.open_radius[first]:
            return True
    if known == 2 or (known and are_single(one, other)):
        return known == 2
    return find_line(b, first, second, one.shape, other.shape)


cdef int facing_toward(const Grid* grid, Spot start, Spot end) noexcept nogil:
    cdef Heading heading = heading_of(grid, end.x - start.x, end.y - start.y)
    return heading.first if heading.first_steps > heading.second_steps else heading.second
