# Cover and flanking: what the places of two creatures, and of what is round them, make of an attack.
# Uses base: bits; model: conditions, effects, features, grid, passives, state; space: areas, geometry, lines,
#   neighbours, occupancy; creatures: derived.


cdef enum:
    LOW_COVER_BONUS = 2


cdef inline int cover_in(const Battle* b, int cell) noexcept nogil:
    cdef int low = LOW_COVER_BONUS * (b.grid.under[0][cell] >> LOW_COVER & 1)
    return max(low, kind_of(b, creature(b, occupant(b, cell))).cover) if b.cells[cell] & OBJECT_TAG else low


cdef bint passes_corner(const Battle* b, int cell, const Heading* heading, int direction) noexcept nogil:
    """Whether a line's first step from the cell leaves a wall on the side toward which the line bears."""
    cdef const int32_t* steps = &b.grid.steps[0]
    cdef int walls = SIGHT & EFFECT
    if direction & 1 and not is_hex(b.grid):
        return blocks(b, cell + steps[direction - 1], walls) or blocks(b, cell + steps[(direction + 1) & 7], walls)
    if heading.first_steps == 0 or heading.second_steps == 0:
        return False
    return blocks(b, cell + steps[heading.second if direction == heading.first else heading.first], walls)


cdef int cover_against(const Battle* b, Spot origin, Spot target) noexcept nogil:
    """Ruling: the line is between their nearest cells; and where it can be drawn two ways, the attacker chooses."""
    if not has(b, COVER) or distance(b.grid, origin, target) <= 1:
        return 0
    cdef Spot end = cell_in_sight(b, target, origin) if target.shape else target
    cdef Spot start = cell_in_sight(b, origin, end) if origin.shape else origin, near
    cdef Heading heading = heading_of(b.grid, start.x - end.x, start.y - end.y)
    cdef int way, error, direction, bonus, least = PLENTY, length = heading.first_steps + heading.second_steps
    cdef bint is_tied = 2 * heading.second_steps == length or target.shape
    for way in range(2 if is_tied else 1):
        near, error = end, length - way
        if is_tied and draw_line(b, cell_of(b.grid, end), &heading, error, SIGHT | EFFECT | 1 << BORDER) != CLEAR:
            continue
        direction = next_on_line(&heading, &error)
        while distance(b.grid, target, beside(b.grid, near, direction)) == 0:
            near, direction = beside(b.grid, near, direction), next_on_line(&heading, &error)
        bonus = cover_in(b, cell_of(b.grid, near) + b.grid.steps[direction])
        if b.tables.rules.corner_cover > bonus and passes_corner(b, cell_of(b.grid, near), &heading, direction):
            bonus = b.tables.rules.corner_cover
        least = min(least, bonus)
    return 0 if least == PLENTY else least


cdef inline bint crosses_both(int64_t x, int64_t y, int64_t other_x, int64_t other_y, int half) noexcept nogil:
    """Whether the line between two points meets the left and the right edge of a square that is centred on (0, 0)."""
    cdef int64_t run = other_x - x, rise = other_y - y, middle = y * run - x * rise
    if min(x, other_x) > -half or max(x, other_x) < half:
        return False
    return max(middle, -middle) + half * max(rise, -rise) <= half * max(run, -run)


cdef int sides_toward(const Grid* grid, Point way) noexcept nogil:
    """Of a hex, as the bits of their directions: one, or two if the way leads through a corner."""
    cdef int64_t most = -1
    cdef int direction, sides = 0
    for direction in range(6):
        if along(grid, way, direction) >= most:
            sides = (sides if along(grid, way, direction) == most else 0) | 1 << direction
            most = along(grid, way, direction)
    return sides


cdef bint are_opposite(const Grid* grid, Spot target, Spot one, Spot other) noexcept nogil:
    cdef Point a = way_to(grid, target, centre_of(grid, one)), b = way_to(grid, target, centre_of(grid, other))
    cdef int half = (grid.shapes[target.shape].high_y + 1) * TWELFTHS // 2
    if is_hex(grid):
        return sides_toward(grid, a) & sides_toward(grid, Point(-b.x, -b.y)) != 0
    return crosses_both(a.x, a.y, b.x, b.y, half) or crosses_both(a.y, a.x, b.y, b.x, half)


cdef inline bint threatens(const Battle* b, const Creature* c, const Creature* other) noexcept nogil:
    return between(b, c, other) <= c.threat and has_line(b, place_of(c), place_of(other))


cdef bint flanks(const Battle* b, const Creature* c, const Creature* target) noexcept nogil:
    cdef int32_t found[MAX_FOUND]
    cdef const Creature* other
    cdef int index
    if is_object(target) or c.side == target.side or c.y == 0 or target.y == 0 or not threatens(b, c, target):
        return False
    for index in range(enemies_within(b, place_of(target), target.side, b.state.longest_threat, found)):
        other = creature(b, found[index])
        if other.id != c.id and threatens(b, other, target):
            if are_opposite(b.grid, place_of(target), place_of(c), place_of(other)):
                return True
    return False


cdef inline bint is_caught_off_guard(const Battle* b, const Creature* c, const Creature* target) noexcept nogil:
    """By a melee attack."""
    if not has(b, FLANKING) or contains(&kind_of(b, target).immune_conditions, b.tables.rules.off_guard):
        return False
    return flanks(b, c, target)


cdef int off_guard_shift(const Battle* b, const Creature* c) noexcept nogil:
    """What being Off-Guard would add to its AC, beyond what it may add already."""
    cdef int condition = b.tables.rules.off_guard
    cdef const Condition* row = condition_of(b, condition)
    if not bears(b, c, condition):
        return stat_of(row, AC) + stat_of(row, AC_PER_VALUE) * row.usual.value
    return stat_of(row, AC_PER_VALUE) * max(row.usual.value - condition_value(b, c, condition), 0)


cdef inline void catch_in_area(const Battle* b, Moment* moment, const Creature* victim, Spot origin) noexcept nogil:
    """Make it the other party of an area that spreads from there."""
    moment.other, moment.facts.present = victim, moment.facts.present | AN_AREA
    moment.facts.cover = cover_against(b, origin, place_of(victim)) if rare(has(b, COVER)) else 0
