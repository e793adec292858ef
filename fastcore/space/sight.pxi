# Sight: whether one creature sees a place, and all the cells that it sees.
#
# Within a wedge between two neighbouring directions, a line depends on its slope alone: its cell in row k is the
# nearest to k times the slope. So a cell that blocks shades a range of slopes, and one sweep outward finds exactly the
# cells to which `line_is_clear` holds. A line on the edge of a shadow is clear, since it may be drawn from either end.
#
# Uses model: grid, state; space: geometry, lines, occupancy.


cdef struct Slope:
    int rise
    int run


cdef struct Sweep:  # Of one wedge. The cell j of row k lies k - j steps in one direction and j in the other.
    const Battle* b
    int origin
    int first  # These two are directions.
    int second
    int last_row
    uint32_t* marks  # By cell; or NULL, to ask only whether any line gets past the last row.
    uint32_t mark


cdef inline int sight_of(const Battle* b, const Creature* c) noexcept nogil:
    return kind_of(b, c).sight or ANY_DISTANCE


cdef inline bint cell_sees(const Battle* b, Spot start, Spot end) noexcept nogil:
    if b.grid.has_glass:
        return line_is_clear(b, start, end, SIGHT)
    return is_transparent(b) or cells_have_line(b, start, end)


cdef bint is_in_sight(const Battle* b, Spot viewer, int limit, Spot spot) noexcept nogil:
    """Whether some cell of one footprint has a line of sight to some cell of the other, no longer than `limit`."""
    if distance(b.grid, viewer, spot) > limit:
        return False
    if are_single(viewer, spot):
        return cell_sees(b, viewer, spot)
    cdef const Shape* own = &b.grid.shapes[viewer.shape]
    cdef const Shape* theirs = &b.grid.shapes[spot.shape]
    cdef Spot start, end
    cdef int i, j
    for i in range(own.count):
        for j in range(theirs.count):
            start = spot_at(viewer.x + own.dx[i], viewer.y + own.dy[i], 0)
            end = spot_at(spot.x + theirs.dx[j], spot.y + theirs.dy[j], 0)
            if distance(b.grid, start, end) <= limit and cell_sees(b, start, end):
                return True
    return False


cdef inline bint sees(const Battle* b, const Creature* c, const Creature* other, Spot spot) noexcept nogil:
    """The other, were it on that spot."""
    return not is_hidden_from(other, c.side) and is_in_sight(b, place_of(c), sight_of(b, c), spot)


cdef inline Sweep begin_sweep(const Battle* b, Spot origin, int wedge, int last_row) noexcept nogil:
    cdef int following = (wedge + 1) % direction_count(b.grid)
    cdef bint turned = wedge & 1 and not is_hex(b.grid)  # On squares the second direction is the diagonal one.
    return Sweep(
        b, cell_of(b.grid, origin), following if turned else wedge, wedge if turned else following, last_row, NULL, 0
    )


cdef inline int next_shade(const Battle* b, int start, int across, int j, int last) noexcept nogil:
    """The first cell of a row from `j` on that blocks sight; or one past `last`."""
    cdef const uint8_t* radius = b.grid.open_radius
    cdef bint leaps = radius != NULL and not has_screens(b) and b.grid.ground[start + last * across] != BORDER
    while j <= last and not blocks(b, start + j * across, SIGHT | 1 << BORDER):
        j += max(radius[start + j * across], 1) if leaps else 1
    return min(j, last + 1)


cdef inline int open_rows(const Grid* grid, int start, int across, int j, int last) noexcept nogil:
    """How many rows, from this one on, surely have nothing in the way of the lines through some cells of it."""
    cdef int radius, span, clear = 255
    while j <= last and clear:
        radius = grid.open_radius[start + j * across]
        span = min(radius >> 1, last - j)
        clear, j = min(clear, radius - span), j + span + 1
    return clear


cdef bint sweep(const Sweep* s, int row, Slope low, Slope high) noexcept nogil:
    """Follow the lines between two slopes from a row on. It reads only cells beside those that a line has crossed."""
    cdef const Battle* b = s.b
    cdef int along = b.grid.steps[s.first], across = b.grid.steps[s.second] - along
    cdef int j, least, most, start, clear, walls = SIGHT & EFFECT
    cdef Slope edge
    while row <= s.last_row and low.rise * high.run < high.rise * low.run:
        start = s.origin + row * along
        least = (2 * low.rise * row + low.run) // (2 * low.run)
        most = (2 * high.rise * row + high.run - 1) // (2 * high.run)
        if not is_hex(b.grid) and most and 2 * high.rise * (row - 1) <= (2 * most - 1) * high.run:
            if blocks(b, start - along + most * across, walls) and blocks(b, start + (most - 1) * across, walls):
                high = Slope(2 * most - 1, 2 * row)  # No line slips between two corners.
                continue
        if s.marks:
            for j in range(least + (least * low.run < low.rise * row), most + (most * high.run <= high.rise * row)):
                s.marks[start + j * across] |= s.mark
        elif b.grid.open_radius and not has_screens(b):
            clear = open_rows(b.grid, start, across, least, most)
            if clear > 0:
                row += clear
                continue
        j = next_shade(b, start, across, least, most)
        while j <= most:
            edge = Slope(2 * j - 1, 2 * row)
            if low.rise * edge.run < edge.rise * low.run and sweep(s, row + 1, low, edge):
                return True
            while j < most and blocks(b, start + (j + 1) * across, SIGHT | 1 << BORDER):
                j += 1
            low = Slope(2 * j + 1, 2 * row)
            j = next_shade(b, start, across, j + 1, most)
        row += 1
    return s.marks == NULL and low.rise * high.run < high.rise * low.run


cdef void mark_sight(const Battle* b, const Creature* c, uint32_t* marks, uint32_t mark) noexcept nogil:
    """Add a mark to each cell that it sees. Some cells of the border get one too."""
    cdef const Shape* shape = &b.grid.shapes[shape_of(c)]
    cdef Sweep s
    cdef int index, wedge
    for index in range(shape.count):
        for wedge in range(direction_count(b.grid)):
            s = begin_sweep(b, spot_at(c.x + shape.dx[index], c.y + shape.dy[index], 0), wedge, sight_of(b, c))
            s.marks, s.mark = marks, mark
            marks[s.origin] |= mark
            sweep(&s, 1, Slope(0, 1), Slope(1, 1))


cdef inline int least_over(const Node* box, Spot origin, int per_x, int per_y) noexcept nogil:
    """Of a linear measure of the way from the origin to a cell of the box."""
    cdef int x = box.left if per_x > 0 else box.right, y = box.top if per_y > 0 else box.bottom
    return per_x * (x - origin.x) + per_y * (y - origin.y)


cdef bint may_see_into(const Battle* b, Spot origin, const Node* box) noexcept nogil:
    """False only if the cell has no line of sight to any in the box."""
    cdef const Grid* grid = b.grid
    cdef Sweep s
    cdef Slope low, high
    cdef int wedge, turn, j_x, j_y, k_x, k_y, least, most, near, far
    if box.left - 1 <= origin.x <= box.right + 1 and box.top - 1 <= origin.y <= box.bottom + 1:
        return True
    for wedge in range(direction_count(grid)):
        s = begin_sweep(b, origin, wedge, 0)
        turn = grid.dx[s.first] * grid.dy[s.second] - grid.dy[s.first] * grid.dx[s.second]
        j_x, j_y = -turn * grid.dy[s.first], turn * grid.dx[s.first]
        k_x, k_y = j_x + turn * grid.dy[s.second], j_y - turn * grid.dx[s.second]
        least, most = max(least_over(box, origin, j_x, j_y), 0), -least_over(box, origin, -j_x, -j_y)
        near, far = max(least_over(box, origin, k_x, k_y), least, 1), -least_over(box, origin, -k_x, -k_y)
        if least <= most and near <= far:
            low, high = Slope(max(2 * least - 1, 0), 2 * far), Slope(min(2 * most + 1, 2 * near), 2 * near)
            s.last_row = near - 1
            if sweep(&s, 1, low, high):
                return True
    return False
