# Finding a place farther from the melee fighters, for a plan to weigh.
# Uses base: bits, streams; model: grid, state, tables; space: geometry, lines, neighbours, occupancy, views; ai:
#   tactical/place_values, tactical/prospects, tactical/survey.


cdef enum:
    FARTHEST_RETREAT = 12


cdef inline int margin_at(const Grid* grid, const Dangers* dangers, Spot spot) noexcept nogil:
    """How far outside the reach of the nearest melee fighter a spot lies; 0 or less is within it."""
    cdef int index, margin = 1 << 20
    for index in range(dangers.count):
        if dangers.threats[index]:
            margin = min(margin, distance(grid, spot, dangers.spots[index]) - dangers.threats[index])
    return margin


cdef inline int room_at(const Grid* grid, const Dangers* dangers, const Prospect* prospect, Spot spot) noexcept nogil:
    """Its margin; or its distance from a target that is too close for the weapon, if that is less."""
    cdef int margin = margin_at(grid, dangers, spot)
    return min(margin, distance(grid, spot, place_of(prospect.candidate.target))) if prospect.gap < 0 else margin


cdef inline bint leads_toward(const Grid* grid, int direction, int dx, int dy, int leeway) noexcept nogil:
    """Square across counts as toward, unless there is `leeway`."""
    cdef int x = grid.dx[direction], y = grid.dy[direction]
    return 2 * (x * dx + y * dy) + (x * dy + y * dx if is_hex(grid) else 0) >= min(leeway, 1)


cdef inline uint64_t ways_away(const Survey* survey, const Creature* target) noexcept nogil:
    """The directions whose first step is over easy ground and does not lead toward the target, as bits."""
    cdef const Grid* grid = survey.evaluator.b.grid
    cdef const Creature* c = survey.evaluator.c
    cdef int direction, cell = cell_of(grid, place_of(c)), ways = 0
    cdef bint easy
    for direction in range(direction_count(grid)):
        easy = entry_cost(grid, shape_of(c), c.gait, cell + grid.steps[direction]) == 1
        ways |= (easy > leads_toward(grid, direction, target.x - c.x, target.y - c.y, survey.threats)) << direction
    return ways


cdef bint find_retreat(
    const Survey* survey, const Dangers* dangers, int steps, const Prospect* prospect, int limit, Place* place
) noexcept nogil:
    """Straight to where it is safest, with its target in line and within `limit`. Set the spot and the cells."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Creature* target = prospect.candidate.target
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef Spot spot, further
    cdef int direction, cell, taken, margin, ties = 0
    cdef int widest = max(room_at(b.grid, dangers, prospect, place_of(c)), 0) + 1
    cdef uint64_t ways = ways_away(survey, target)
    while ways:
        direction, spot, taken = pop_bit(&ways), place_of(c), 0
        while taken < min(steps, <int>FARTHEST_RETREAT):
            further, cell = beside(b.grid, spot, direction), cell_of(b.grid, spot)
            if step_cost(b.grid, shape_of(c), c.gait, cell, direction) != 1:
                break
            if obstruction(b, c, cell + b.grid.steps[direction]) != VACANT:
                break
            if distance(b.grid, further, place_of(target)) > limit:
                break
            spot, taken = further, taken + 1
        margin = room_at(b.grid, dangers, prospect, spot) if taken else 0
        if margin >= widest and has_line(b, spot, place_of(target)):
            widest, ties = margin, ties if margin == widest else 0
            if wins_tie(&tiebreak, &ties):
                place.spot, place.cells = spot, taken
    return ties > 0


cdef bint is_within_charge(const Survey* survey) noexcept nogil:
    """Whether a melee fighter that is not busy with another could get to it in one turn with an AP left."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* enemy
    cdef int index, reach
    cdef bint is_busy
    for index in range(survey.count):
        enemy = survey.candidates[index].target
        is_busy = enemy.attacked and enemy.target != survey.evaluator.c.id and is_target(b, enemy.target)
        if enemy.threat == 0 or is_busy:
            continue
        reach = enemy.speed // CELL_FEET * charging_points(b, survey.evaluator.c, enemy)
        if survey.candidates[index].distance <= enemy.threat + reach:
            return True
    return False


cdef bint draws_a_charge(const Battle* b, const Dangers* dangers, Spot spot) noexcept nogil:
    """Whether a melee fighter would do better to come to that spot than to go for one of its friends."""
    cdef int16_t gaps[FEW]
    cdef int16_t harms[MOST_NEAREST]
    cdef uint64_t near = dangers_at(b, dangers, spot, 0, gaps)
    cdef int index
    list_harms(dangers, gaps, 0, harms)
    while near:
        index = pop_bit(&near)
        if dangers.threats[index] and harms[index] > dangers.elsewhere[index]:
            return True
    return False
