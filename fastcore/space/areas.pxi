# Where an area attack is aimed, where it lands, and what it covers.
# Uses base: bits; model: grid, state, tables; space: geometry, lines, occupancy.


cdef struct Blast:  # An area in a place.
    const Area* area
    int outline
    int facing
    Spot origin


cdef struct Miss:  # How a grenade goes astray: 1d`sides` + `plus` cells in a random direction.
    int sides
    int plus
    bint from_thrower


cdef Spot cell_in_sight(const Battle* b, Spot of, Spot viewer) noexcept nogil:
    """The nearest cell of a footprint to which the viewer has a line; if there is none, the nearest."""
    cdef const Shape* shape = &b.grid.shapes[of.shape]
    cdef Spot cell, best = nearest_cell(b.grid, of, viewer)
    cdef int index, least = 1 << 30
    for index in range(0 if has_line(b, viewer, best) else shape.count):
        cell = spot_at(of.x + shape.dx[index], of.y + shape.dy[index], 0)
        if distance(b.grid, viewer, cell) < least and has_line(b, viewer, cell):
            least, best = distance(b.grid, viewer, cell), cell
    return best


cdef inline Spot aimed_cell(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    """An action that names neither a cell nor a target is aimed where its user stands."""
    if action.y:
        return spot_at(action.x, action.y, 0)
    if rare(action.target == NONE):
        return spot_at(c.x, c.y, 0)
    cdef Spot target = place_of(creature(b, action.target))
    return cell_in_sight(b, target, place_of(c)) if target.shape else target


cdef inline bint is_closed(const Battle* b, int cell) noexcept nogil:
    return is_solid(b.grid, cell) or holds_blocker(b, cell)


cdef Spot cell_before(const Battle* b, Spot blocker, Spot own) noexcept nogil:
    """Ruling: an area that is aimed at an object that blocks spreads from the cell before it, and so not behind it."""
    cdef Spot cell, best = own
    cdef int direction, remoteness, least = 1 << 30
    for direction in range(direction_count(b.grid)):
        cell = beside(b.grid, blocker, direction)
        remoteness = squared_length(is_hex(b.grid), cell.x - own.x, cell.y - own.y)
        if remoteness < least and not is_closed(b, cell_of(b.grid, cell)) and line_is_clear(b, own, cell, EFFECT):
            least, best = remoteness, cell
    return best


cdef Blast aim_blast(const Battle* b, const Creature* c, const Strike* strike, const Action* action) noexcept nogil:
    cdef Blast blast
    cdef Spot aim = aimed_cell(b, c, action)
    cdef Spot own = nearest_cell(b.grid, place_of(c), aim)
    blast.area = &b.tables.areas[strike.area]
    blast.outline = blast.area.outline
    blast.origin = own if blast.area.from_self and blast.outline != ARC else aim
    blast.facing = facing_toward(b.grid, own, aim) if action.facing == NONE else action.facing
    if blast.outline != ARC and holds_blocker(b, cell_of(b.grid, blast.origin)):
        blast.origin = cell_before(b, blast.origin, own)
    if strike.delivery == SPLASH and action.target == NONE and action.facing != NONE:
        blast.outline = BLOCK
    return blast


cdef inline int spread_to(
    const Battle* b, Spot source, Spot cell, bint if_held, int32_t* cells, int count
) noexcept nogil:
    """Append `cell` if the effect can spread to it from `source`, and return the new count."""
    cdef const Grid* grid = b.grid
    if not on_map(grid, cell.x, cell.y) or (if_held and not b.cells[cell_of(grid, cell)]):
        return count
    if is_solid(grid, cell_of(grid, cell)):
        return count
    if not (is_transparent(b) or cells_have_line(b, source, cell) or line_is_clear(b, source, cell, EFFECT)):
        return count
    cells[count] = cell_of(grid, cell)
    return count + 1


cdef inline int list_cells(
    const Battle* b, const Creature* c, const Blast* blast, bint if_held, int32_t* cells
) noexcept nogil:
    cdef const Grid* grid = b.grid
    cdef const Offset* offset
    cdef Spot cell, origin = blast.origin
    cdef int index, first, count = 0
    cdef size_t place, centre = cell_of(grid, origin)
    if blast.outline == ARC:
        count = spread_to(b, origin, origin, if_held, cells, count)
        for index in range(direction_count(grid)):
            cell = beside(grid, origin, index)
            if (is_hex(grid) or not index & 1) and distance(grid, place_of(c), cell) == 1:
                count = spread_to(b, nearest_cell(grid, place_of(c), cell), cell, if_held, cells, count)
    elif blast.outline == BLOCK:
        count = spread_to(b, origin, origin, if_held, cells, count)
        first = blast.facing if is_hex(grid) else blast.facing & ~1
        for index in range(first, first + (2 if is_hex(grid) else 3)):
            count = spread_to(b, origin, beside(grid, origin, index % direction_count(grid)), if_held, cells, count)
    else:
        for index in range(blast.area.count):
            offset = &b.tables.offsets[blast.area.first[blast.facing] + index]
            place = centre + offset.dy * grid.stride + offset.dx
            if not if_held or (place < <size_t>grid.cell_count and b.cells[place]):
                cell = spot_at(origin.x + offset.dx, origin.y + offset.dy, 0)
                count = spread_to(b, origin, cell, if_held, cells, count)
    return count


cdef int covered_cells(const Battle* b, const Creature* c, const Blast* blast, int32_t* cells) noexcept nogil:
    """List the area's cells in `cells`, which holds MAX_AREA."""
    return list_cells(b, c, blast, False, cells)


cdef int caught_in(const Battle* b, const Creature* c, const Blast* blast, int32_t* ids) noexcept nogil:
    """List the creatures and objects in the area, by id, in `ids`, which holds MAX_AREA."""
    cdef int index, id, place, later, count = 0
    for index in range(list_cells(b, c, blast, True, ids)):  # In place: `count` never passes `index`.
        id = occupant(b, ids[index])
        if id == c.id and blast.area.from_self:
            continue
        if rare(blast.area.spares_allies) and creature(b, id).side == c.side:
            continue
        place = count
        while place and ids[place - 1] > id:
            place -= 1
        if place == 0 or ids[place - 1] != id:
            for later in range(count, place, -1):
                ids[later] = ids[later - 1]
            ids[place] = id
            count += 1
    return count


cdef void scatter_splash(const Battle* b, const Creature* c, Blast* blast, int face) noexcept nogil:
    """`face` is of a d8, or a d6 on hexes: 1 is toward the thrower, and the rest follow clockwise."""
    cdef int toward = facing_toward(b.grid, blast.origin, nearest_cell(b.grid, place_of(c), blast.origin))
    cdef Spot landing = beside(b.grid, blast.origin, (toward + face - 1) % direction_count(b.grid))
    blast.outline = blast.area.outline
    if not is_closed(b, cell_of(b.grid, landing)):
        blast.origin = landing


cdef Miss grenade_miss(int total) noexcept nogil:
    cdef Miss miss
    miss.plus = -1 if total >= 500 else 0
    miss.sides = 3 if total >= 350 else 6 if 10 <= total < 100 else 4
    miss.from_thrower = total < 100
    return miss


cdef void scatter_grenade(
    const Battle* b, const Creature* c, Blast* blast, Miss miss, int direction_face, int distance_face
) noexcept nogil:
    """Ruling: a direction of 1 is east, and the rest follow clockwise. A grenade stops short of anything solid."""
    cdef int _
    if miss.from_thrower:
        blast.origin = nearest_cell(b.grid, place_of(c), blast.origin)
    for _ in range(distance_face + miss.plus):
        if not step_cost(b.grid, 0, FLYING, cell_of(b.grid, blast.origin), direction_face - 1):
            break
        if holds_blocker(b, cell_of(b.grid, blast.origin) + b.grid.steps[direction_face - 1]):
            break
        blast.origin = beside(b.grid, blast.origin, direction_face - 1)
