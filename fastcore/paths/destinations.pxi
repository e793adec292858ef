# Where an APPROACH is going, and what guides it there: the straight way, a route, the side's front, or a bearing.
# Uses model: features, grid, state, tables, workspace; space: geometry, lines, neighbours, occupancy; creatures:
#   weapons; paths: bearings, routes.


cdef enum:
    THRONG_RANKS = 2  # In a throng, nobody pushes through more allies in a row than this.
    NO_WAY = 1 << 20


cdef enum WalkEnd:  # Why a walk toward a destination ends.
    ARRIVED
    SPENT
    BLOCKED


cdef struct Destination:
    const Creature* target  # Or NULL.
    const Zone* zone  # Or NULL.
    const int32_t* field  # The guide; NULL for the plain distance to `spot`.
    uint8_t* trail  # Or NULL. For each cell of `field`: 2 more than its obvious step, or 0 until that is known.
    Spot spot  # The target's place, or a bearing.
    bint has_spot
    int twice_x  # Where the anchor would be, doubled, with the two footprints centred on each other.
    int twice_y
    int nearest
    int farthest
    bint any_enemy  # Will do, if the way to the target is blocked.
    bint cut_off  # No way over the ground leads to it.


cdef inline bint is_in_range(const Battle* b, const Destination* dest, Spot spot, Spot target) noexcept nogil:
    cdef int gap = distance(b.grid, spot, target)
    return gap <= dest.farthest and dest.nearest <= gap and has_line(b, spot, target)


cdef inline bint has_arrived(const Battle* b, const Destination* dest, Spot spot) noexcept nogil:
    if dest.target:
        return is_in_range(b, dest, spot, dest.spot)
    return dest.zone != NULL and touches_zone(b.grid, dest.zone, spot)


cdef inline int height(const Grid* grid, const Destination* dest, Spot spot, int cell) noexcept nogil:
    return dest.field[cell] if dest.field else distance(grid, spot, dest.spot)


cdef bint way_is_straight(const Battle* b, const Creature* c, const Creature* target) noexcept nogil:
    """Whether easy ground leads in a line to the target; or if either is large, to within a step of it.

    For a large creature difficult ground will do, since it would have far to go round it.
    """
    cdef const Grid* grid = b.terrain
    cdef Heading heading = heading_of(grid, target.x - c.x, target.y - c.y)
    cdef bint single = are_single(place_of(c), place_of(target))
    cdef int steps = between(b, c, target) - (not single), length = heading.first_steps + heading.second_steps
    cdef int _, end, error, direction, cell = cell_of(grid, place_of(c)), dearest = 2 if shape_of(c) else 1
    for end in range(2 if 0 < entry_cost(grid, shape_of(c), c.gait, cell) <= dearest else 0):
        cell, error = cell_of(grid, place_of(c)), length - end
        for _ in range(steps):
            direction = next_on_line(&heading, &error)
            if not 0 < step_cost(grid, shape_of(c), c.gait, cell, direction) <= dearest:
                break
            cell += grid.steps[direction]
        else:
            return steps > 0 or has_line(b, place_of(c), place_of(target))
    return False


cdef inline int walking_distance(const Battle* b, const Creature* c, const Creature* target, int limit) noexcept nogil:
    """In cells, if it is within `limit`; else NO_WAY.

    Between single cells it is measured from the target back, so that one route serves for all targets.
    """
    cdef Spot start = place_of(c), end = place_of(target)
    cdef bint single = are_single(start, end)
    if between(b, c, target) > limit:
        return NO_WAY
    if b.grid.featureless:
        return between(b, c, target)
    if not single or (b.grid.cell_count > SMALL_MAP and may_take(b, ROUTE_CACHE)):
        if way_is_straight(b, c, target):  # Between single cells, the route would say the same.
            return between(b, c, target)
    if single and entry_cost(b.grid, 0, c.gait, cell_of(b.grid, end)):
        start, end = end, start
    cdef const int32_t* field = route_between(b, c, start, end, limit - (shape_of(c) > 0))
    return field[cell_of(b.grid, start)] + (shape_of(c) > 0) if field else NO_WAY


cdef inline void set_range(const Battle* b, const Creature* c, const Action* action, Destination* dest) noexcept nogil:
    """From where every strike of the option lands."""
    if c.usual_reach and action.option in (NONE, c.usual) and not action.detail:
        dest.nearest, dest.farthest, dest.any_enemy = 1, c.usual_reach, not c.ordered
        return
    cdef const Option* option = option_of(b, c, c.usual if action.option == NONE else action.option)
    cdef const Strike* strike
    cdef int index
    dest.nearest, dest.farthest = 1, 1 << 30 if option.strike_count else max(option.range, 1)
    dest.any_enemy = option.strike_count and not c.ordered
    for index in range(option.strike_count):
        strike = strike_of(b, option, index)
        dest.nearest, dest.farthest = max(dest.nearest, strike.nearest), min(dest.farthest, farthest(c, strike))
        dest.any_enemy &= strike.melee
    if action.detail:
        dest.farthest = min(dest.farthest, max(action.detail, dest.nearest))
    dest.nearest = min(dest.nearest, dest.farthest)


cdef inline void aim_at(const Battle* b, const Creature* c, Spot spot, Destination* dest) noexcept nogil:
    cdef const Shape* own = &b.grid.shapes[shape_of(c)]
    cdef const Shape* theirs = &b.grid.shapes[spot.shape]
    dest.spot, dest.has_spot, dest.twice_x, dest.twice_y = spot, True, 2 * spot.x, 2 * spot.y
    if shape_of(c) != spot.shape:
        dest.twice_x += theirs.low_x + theirs.high_x - own.low_x - own.high_x
        dest.twice_y += theirs.high_y - own.high_y


cdef void set_destination(const Battle* b, const Creature* c, const Action* action, Destination* dest) noexcept nogil:
    cdef Spot bearing
    dest.target = NULL
    dest.field = NULL
    dest.spot, dest.has_spot, dest.twice_x, dest.twice_y = place_of(c), False, 0, 0
    dest.cut_off = False
    dest.zone = NULL
    dest.trail = NULL
    set_range(b, c, action, dest)
    if action.target != NONE:
        dest.target = creature(b, action.target)
        if not (b.grid.featureless or (not c.ordered and way_is_straight(b, c, dest.target))):
            dest.field = route_between(b, c, place_of(c), place_of(dest.target), ANY_COST)
            dest.cut_off = dest.field == NULL
            dest.trail = trail_of(b, dest.field) if dest.field else NULL
        aim_at(b, c, place_of(dest.target), dest)
        dest.any_enemy = (dest.any_enemy or (dest.cut_off and not c.ordered)) and is_enemy(c, dest.target)
    elif b.tables.teams[c.team].reach.width and action.option == NONE:
        dest.zone = &b.tables.teams[c.team].reach
        dest.any_enemy = False
        dest.field = route_to_zone(b, c, dest.zone)
    else:
        if not b.grid.featureless:
            dest.field = route_to_front(b, c)
        if b.grid.featureless or dest.field[cell_of(b.grid, place_of(c))] == UNREACHED:
            dest.cut_off = dest.field != NULL
            dest.any_enemy |= dest.cut_off and not c.ordered
            dest.field = NULL
            if bearing_to_enemy(b, c, &bearing) == NONE:
                bearing = place_of(c)
            aim_at(b, c, spot_at(bearing.x, bearing.y, shape_of(c)), dest)


cdef bint reaches_any_enemy(const Battle* b, const Creature* c, const Destination* dest, Spot spot) noexcept nogil:
    cdef int32_t found[MAX_FOUND]
    cdef int index
    for index in range(enemies_within(b, spot, c.side, dest.farthest, found)):
        if is_in_range(b, dest, spot, place_of(creature(b, found[index]))):
            return True
    return False


cdef inline bint will_do(const Battle* b, const Creature* c, const Destination* dest, Spot spot) noexcept nogil:
    if not dest.any_enemy:
        return has_arrived(b, dest, spot)
    if dest.farthest == 1 and spot.shape == 0 and not barred_ways(b, c, cell_of(b.grid, spot)):
        return False
    return has_arrived(b, dest, spot) or reaches_any_enemy(b, c, dest, spot)


cdef inline int least_cost_to_arrive(const Battle* b, const Creature* c, const Destination* dest) noexcept nogil:
    """No place that costs less will do."""
    if not dest.any_enemy or is_crowd(b):
        return 0
    return clearance(b, place_of(c), c.side, HORIZON) - dest.farthest
