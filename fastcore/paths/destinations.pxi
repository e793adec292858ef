# Where an APPROACH is going, and what guides it there: the straight way, a route, the side's front, or a bearing.
# Uses model: features, grid, state, tables, workspace; space: geometry, lines, neighbours, occupancy; creatures:
#   weapons; paths: bearings, routes.


cdef enum:
    CROWD_RANKS = 2  # In a crowd, nobody pushes through more allies in a row than this.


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
    """Whether easy ground leads in a line to within a step of the target."""
    cdef Heading heading = heading_of(b.grid, target.x - c.x, target.y - c.y)
    cdef int length = heading.first_steps + heading.second_steps
    cdef int end, error, direction
    cdef Spot spot
    for end in range(2):
        spot, error = place_of(c), length - end
        while distance(b.grid, spot, place_of(target)) > 1:
            direction = next_on_line(&heading, &error)
            if step_cost(b.grid, shape_of(c), c.gait, cell_of(b.grid, spot), direction) != 1:
                break
            spot = beside(b.grid, spot, direction)
        else:
            return True
    return False


cdef void find_guide(const Battle* b, const Creature* c, Destination* dest) noexcept nogil:
    if (b.grid.cell_count > SMALL_MAP or is_crowd(b)) and way_is_straight(b, c, dest.target):
        return
    cdef bint shared = is_crowd(b) and is_enemy(c, dest.target) and not c.ordered
    cdef const int32_t* field = route_to_front(b, c) if shared else route_to(b, c, place_of(dest.target))
    dest.cut_off = field[cell_of(b.grid, place_of(c))] == UNREACHED
    if not dest.cut_off:
        dest.field = field
        dest.trail = NULL if is_crowd(b) else trail_of(b, field)


cdef int walking_distance(const Battle* b, const Creature* c, const Creature* target) noexcept nogil:
    """For a battle of few. If no way leads there, it is more than for any that one does."""
    if b.grid.featureless or (b.grid.cell_count > SMALL_MAP and way_is_straight(b, c, target)):
        return between(b, c, target)
    cdef int cost = route_to(b, c, place_of(target))[cell_of(b.grid, place_of(c))]
    return (1 << 28) + between(b, c, target) if cost == UNREACHED else cost + (shape_of(c) > 0)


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
        if not b.grid.featureless:
            find_guide(b, c, dest)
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


cdef bint will_do(const Battle* b, const Creature* c, const Destination* dest, Spot spot) noexcept nogil:
    cdef int32_t found[MAX_FOUND]
    cdef int index
    if has_arrived(b, dest, spot):
        return True
    for index in range(enemies_within(b, spot, c.side, dest.farthest, found) if dest.any_enemy else 0):
        if is_in_range(b, dest, spot, place_of(creature(b, found[index]))):
            return True
    return False
