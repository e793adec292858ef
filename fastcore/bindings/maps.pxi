# What is seen, and what lies on the map, cell by cell in the user's order.
# Uses model: conditions, effects, features, grid, state; space: geometry, hazards, lookouts, occupancy, sight;
#   bindings: classes.

from libc.string cimport memcpy, memset

from affray.fastcore.errors import AffrayError


cdef enum:
    MOST_SWEEPS = 32


cdef inline int row_start(const Grid* grid, int row) noexcept nogil:
    return cell_of(grid, from_user(grid, 0, row, 0))


cdef int checked_id(const Battle* b, int id) except -1:
    if not 0 <= id < b.state.count:
        raise IndexError(id)
    return id


cdef bint can_see(Arena arena, viewer, sight) except -1:
    """Only a creature that is in the fight sees; one that has fallen can be seen, and so can any cell."""
    cdef const Battle* b = &arena.battle
    cdef const Creature* c = creature(b, checked_id(b, viewer)) if isinstance(viewer, int) else NULL
    cdef const Creature* other = creature(b, checked_id(b, sight)) if isinstance(sight, int) else NULL
    cdef Spot start = place_of(c) if c else arena.spot_for(viewer)
    cdef Spot end = place_of(other) if other else arena.spot_for(sight)
    if (c and c.status != ACTIVE) or (other and (other.y == 0 or other.status in (WAITING, REMOVED))):
        return False
    if c and other and is_hidden_from(other, c.side) and (has_flag(other, UNSEEN) or other.status != ACTIVE):
        return False
    if c == NULL and other and has_flag(other, UNSEEN):
        return is_in_sight(b, start, 1, end)
    return is_in_sight(b, start, sight_of(b, c) if c else ANY_DISTANCE, end)


cdef bint is_walled_in(const Grid* grid, int cell) noexcept nogil:
    """Whether no line can end on it."""
    cdef int direction, solid = 1 << WALL | 1 << BORDER
    for direction in range(direction_count(grid) if grid.ground[cell] == WALL else 0):
        if not solid >> grid.ground[cell + grid.steps[direction]] & 1:
            return False
    return solid >> grid.ground[cell] & 1


cdef void mark_visible(const Battle* b, int side, uint32_t* marks) noexcept nogil:
    """An army's sweeps end once nothing is left to see; or if it has trees, once they have covered the map many times
    over. Each cell that is left then looks for a witness.
    """
    cdef const Grid* grid = b.grid
    cdef int32_t witness
    cdef int id, cell = 0
    cdef int64_t sight, budget = MOST_SWEEPS * <int64_t>grid.cell_count
    for id in range(b.state.count):
        if cell == grid.cell_count or budget < 0:
            break
        if has_role(b, creature(b, id), LOOKOUT, side):
            mark_sight(b, creature(b, id), marks, 1)
            sight = 2 * sight_of(b, creature(b, id)) + 1
            budget -= min(sight * sight, grid.cell_count) if is_crowd(b) and has_any(b, SIGHT_FEATURES) else 0
            while cell < grid.cell_count and (marks[cell] or is_walled_in(grid, cell)):
                cell += 1
    for cell in range(cell, grid.cell_count if budget < 0 else 0):
        if not (marks[cell] or is_walled_in(grid, cell)):
            marks[cell] = look_for(b, LOOKOUT, side, NULL, spot_of(grid, cell, 0), &witness, 1)


cdef int fill_visible(const Battle* b, int side, uint8_t[:, ::1] cells) except -1:
    cdef const Grid* grid = b.grid
    cdef uint32_t* marks = <uint32_t*>b.scratch.costs
    cdef const uint32_t* row
    cdef uint8_t* out
    cdef int x, y
    if (cells.shape[0], cells.shape[1]) != (grid.height, grid.width) or not 0 <= side < b.tables.side_count:
        raise ValueError("the array has the wrong shape, or the side is unknown")
    memset(marks, 0, grid.cell_count * sizeof(uint32_t))
    mark_visible(b, side, marks)
    for y in range(grid.height):
        row, out = marks + row_start(grid, y), &cells[y, 0]
        for x in range(grid.width):
            out[x] = row[x]
    return 0


cdef bytes present_ground(const Battle* b):
    """Where hazards add to a cell, smoke shows first, and then low cover."""
    cdef const Grid* grid = b.grid
    cdef bytearray ground = bytearray(grid.width * grid.height)
    cdef int x, y, cell, grounds, shown
    for y in range(grid.height):
        for x in range(grid.width):
            cell = row_start(grid, y) + x
            grounds, shown = grid.under[0][cell], grid.ground[cell]
            if grounds != b.terrain.under[0][cell] and not is_solid(b.terrain, cell):
                shown = SMOKE if grounds >> SMOKE & 1 else LOW_COVER if grounds >> LOW_COVER & 1 else DIFFICULT
            ground[y * grid.width + x] = shown
    return bytes(ground)


cdef bytes read_layers(const Battle* b):
    cdef const Grid* grid = b.grid
    cdef int layer, y
    return b"".join([
        (<char*>(b.layers + <size_t>layer * grid.cell_count + row_start(grid, y)))[:grid.width * sizeof(uint32_t)]
        for layer in range(count_layers(b)) for y in range(grid.height)
    ])


cdef int write_layers(Battle* b, bytes data) except -1:
    cdef const Grid* grid = b.grid
    cdef size_t row, size = grid.width * sizeof(uint32_t), rows = <size_t>count_layers(b) * grid.height
    cdef uint32_t* start
    cdef int x
    if <size_t>len(data) != rows * size:
        raise ValueError("the layers do not fit the map")
    for row in range(rows):
        start = b.layers + row // grid.height * grid.cell_count + row_start(grid, row % grid.height)
        memcpy(start, <const char*>data + row * size, size)
        for x in range(grid.width if row < <size_t>b.tables.hazard_count * grid.height else 0):
            if start[x] > LASTING:
                raise AffrayError("a hazard's end is out of range")
    return 0
