"""Closing on a goal: downhill by a guide while that works, and by a local search when it is blocked."""

from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memcpy

from affray.fastcore.beacons cimport nearest_beacon
from affray.fastcore.gear cimport farthest
from affray.fastcore.grid cimport (
    BORDER,
    SWIMMING,
    Grid,
    Shape,
    Spot,
    beside,
    cell_of,
    distance,
    entry_cost,
    spot_at,
    spot_of,
    step_cost,
)
from affray.fastcore.lines cimport Heading, has_line, heading_of, next_on_line, sign
from affray.fastcore.occupancy cimport (
    BARRED,
    MAX_FOUND,
    OPENINGS_RADIUS,
    VACANT,
    crowding,
    enemies_within,
    nearest_openings,
    touches_zone,
)
from affray.fastcore.paths cimport Search, begin_search, cost_to, next_reached, straight_path, trace_path
from affray.fastcore.routes cimport UNREACHED, route_to, route_to_front, route_to_zone
from affray.fastcore.state cimport (
    FREE,
    MAX_PATH,
    SHORT,
    STUCK,
    between,
    creature,
    is_crowded,
    is_enemy,
    option_of,
    place_of,
    strike_of,
    whim_of,
)
from affray.fastcore.statistics cimport cells_left, pop_bit
from affray.fastcore.streams cimport Stream, below, wins_tie
from affray.fastcore.tables cimport NONE, Option, Strike, Zone
from affray.fastcore.workspace cimport SMALL_MAP


cdef enum:
    CROWD_SEARCH_COST = 3  # In a crowd, most who are blocked cannot get through, so they do not look far;
    CROWD_RANKS = 2  # nor push through more allies in a row than this.
    MOST_SEARCHED = 4096  # Cells.

cdef enum:  # Directions on squares, as bits.
    EASTWARD = 0b10000011
    SOUTHWARD = 0b00001110
    WESTWARD = 0b00111000
    NORTHWARD = 0b11100000

cdef enum Halt:
    ARRIVED
    SPENT
    BLOCKED

cdef struct Goal:
    const Creature* target  # Or NULL.
    const Zone* zone  # Or NULL.
    const int32_t* field  # The guide; NULL for the plain distance to `spot`.
    Spot spot  # The target's place, or the bearing of a beacon.
    bint has_spot
    int twice_x  # Where the anchor would be, doubled, with the two footprints centred on each other.
    int twice_y
    int nearest
    int farthest
    bint any_enemy  # Will do, if the way to the target is blocked.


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
            if step_cost(b.grid, c.shape, c.gait, cell_of(b.grid, spot), direction) != 1:
                break
            spot = beside(b.grid, spot, direction)
        else:
            return True
    return False


cdef const int32_t* guide_to(const Battle* b, const Creature* c, const Creature* target) noexcept nogil:
    if (b.grid.cell_count > SMALL_MAP or is_crowded(b)) and way_is_straight(b, c, target):
        return NULL
    cdef bint shared = is_crowded(b) and is_enemy(c, target) and not c.ordered
    cdef const int32_t* field = route_to_front(b, c) if shared else route_to(b, c, place_of(target))
    if field[cell_of(b.grid, place_of(c))] == UNREACHED:
        return NULL
    return field


cdef int walking_distance(const Battle* b, const Creature* c, const Creature* target) noexcept nogil:
    """For a battle of few. If no way leads there, it is more than for any that one does."""
    if b.grid.featureless or (b.grid.cell_count > SMALL_MAP and way_is_straight(b, c, target)):
        return between(b, c, target)
    cdef int cost = route_to(b, c, place_of(target))[cell_of(b.grid, place_of(c))]
    return (1 << 28) + between(b, c, target) if cost == UNREACHED else cost + (c.shape > 0)


cdef inline void set_range(const Battle* b, const Creature* c, const Action* action, Goal* goal) noexcept nogil:
    """From where every strike of the option lands."""
    if c.usual_reach and action.option in (NONE, c.usual) and not action.detail:
        goal.nearest, goal.farthest, goal.any_enemy = 1, c.usual_reach, not c.ordered
        return
    cdef const Option* option = option_of(b, c, c.usual if action.option == NONE else action.option)
    cdef const Strike* strike
    cdef int index
    goal.nearest, goal.farthest = 1, 1 << 30 if option.strike_count else max(option.range, 1)
    goal.any_enemy = option.strike_count and not c.ordered
    for index in range(option.strike_count):
        strike = strike_of(b, option, index)
        goal.nearest, goal.farthest = max(goal.nearest, strike.nearest), min(goal.farthest, farthest(c, strike))
        goal.any_enemy &= strike.melee
    if action.detail:
        goal.farthest = min(goal.farthest, max(action.detail, goal.nearest))
    goal.nearest = min(goal.nearest, goal.farthest)


cdef inline void aim_at(const Battle* b, const Creature* c, Spot spot, Goal* goal) noexcept nogil:
    cdef const Shape* own = &b.grid.shapes[c.shape]
    cdef const Shape* theirs = &b.grid.shapes[spot.shape]
    goal.spot, goal.has_spot, goal.twice_x, goal.twice_y = spot, True, 2 * spot.x, 2 * spot.y
    if c.shape != spot.shape:
        goal.twice_x += theirs.low_x + theirs.high_x - own.low_x - own.high_x
        goal.twice_y += theirs.high_y - own.high_y


cdef inline void set_goal(const Battle* b, const Creature* c, const Action* action, Goal* goal) noexcept nogil:
    cdef Spot bearing
    goal.target = NULL
    goal.field = NULL
    goal.spot, goal.has_spot, goal.twice_x, goal.twice_y = place_of(c), False, 0, 0
    goal.zone = NULL
    set_range(b, c, action, goal)
    if action.target != NONE:
        goal.target = creature(b, action.target)
        if not b.grid.featureless:
            goal.field = guide_to(b, c, goal.target)
        aim_at(b, c, place_of(goal.target), goal)
        goal.any_enemy &= is_enemy(c, goal.target)
    elif b.tables.teams[c.team].reach.width and action.option == NONE:
        goal.zone = &b.tables.teams[c.team].reach
        goal.any_enemy = False
        goal.field = route_to_zone(b, c, goal.zone)
    else:
        if not b.grid.featureless:
            goal.field = route_to_front(b, c)
        if b.grid.featureless or goal.field[cell_of(b.grid, place_of(c))] == UNREACHED:
            goal.field = NULL
            if nearest_beacon(b, c, &bearing) == NONE:
                bearing = place_of(c)
            aim_at(b, c, spot_at(bearing.x, bearing.y, c.shape), goal)


cdef inline bint is_in_range(const Battle* b, const Goal* goal, Spot spot, const Creature* target) noexcept nogil:
    cdef int gap = distance(b.grid, spot, place_of(target))
    return goal.nearest <= gap <= goal.farthest and has_line(b, spot, place_of(target))


cdef inline bint has_arrived(const Battle* b, const Goal* goal, Spot spot) noexcept nogil:
    if goal.target:
        return is_in_range(b, goal, spot, goal.target)
    return goal.zone != NULL and touches_zone(b.grid, goal.zone, spot)


cdef bint will_do(const Battle* b, const Creature* c, const Goal* goal, Spot spot) noexcept nogil:
    cdef int32_t found[MAX_FOUND]
    cdef int index
    if not goal.any_enemy:
        return has_arrived(b, goal, spot)
    for index in range(enemies_within(b, spot, c.side, goal.farthest, found)):
        if is_in_range(b, goal, spot, creature(b, found[index])):
            return True
    return False


cdef inline int height(const Grid* grid, const Goal* goal, Spot spot, int cell) noexcept nogil:
    return goal.field[cell] if goal.field else distance(grid, spot, goal.spot)


cdef inline int slant(const Grid* grid, const Goal* goal, Spot spot, int direction) noexcept nogil:
    """Of steps that gain as much, the one with the least of this looks straightest."""
    if not goal.has_spot:
        return direction & 1 and not grid.hex
    cdef int dx = goal.twice_x - 2 * (spot.x + grid.dx[direction])
    cdef int dy = goal.twice_y - 2 * (spot.y + grid.dy[direction])
    return dx * dx + dy * dy + (dx * dy if grid.hex else 0)


cdef inline int ways_within(int offset, int limit, int back, int forth) noexcept nogil:
    """Along one axis of squares: the directions that leave `offset` within `limit`, as bits."""
    return (
        back * (-limit <= offset + 1 <= limit) | forth * (-limit <= offset - 1 <= limit)
        | (0xFF ^ back ^ forth) * (-limit <= offset <= limit)
    )


cdef inline int ways_down(const Grid* grid, const Goal* goal, Spot spot, int cell) noexcept nogil:
    """The directions that lead downhill, as bits."""
    cdef int direction, level, downhill = 0
    if goal.field:
        level = goal.field[cell]
        for direction in range(8):
            downhill |= (goal.field[cell + grid.steps[direction]] < level) << direction
        return downhill
    level = distance(grid, spot, goal.spot)
    if not (grid.hex or spot.shape | goal.spot.shape):
        return (
            ways_within(goal.spot.x - spot.x, level - 1, WESTWARD, EASTWARD)
            & ways_within(goal.spot.y - spot.y, level - 1, NORTHWARD, SOUTHWARD)
        )
    for direction in range(grid.directions):
        downhill |= (distance(grid, beside(grid, spot, direction), goal.spot) < level) << direction
    return downhill


cdef int step_downhill(
    const Battle* b, const Creature* c, const Goal* goal, Spot spot, int cell, Stream* whim
) noexcept nogil:
    """The direction that gains most; of those, one that is vacant, then the straightest. NONE if none gains."""
    cdef const Grid* grid = b.grid
    cdef long long score, best = 1LL << 62
    cdef int direction, neighbour, company, ties = 0, chosen = NONE
    cdef uint64_t downhill = ways_down(grid, goal, spot, cell) & ~grid.corners[c.shape][cell]
    while downhill:
        direction = pop_bit(&downhill)
        neighbour = cell + grid.steps[direction]
        if not entry_cost(grid, c.shape, c.gait, neighbour):
            continue
        company = crowding(b, c, neighbour)
        score = <long long>(goal.field[neighbour] if goal.field else 0) << 32
        score |= <long long>company << 31 | slant(grid, goal, spot, direction)
        if company != BARRED and score <= best:
            best, ties = score, ties if score == best else 0
            if wins_tie(whim, &ties):
                chosen = direction
    return chosen


cdef inline int step_straight(const Battle* b, const Creature* c, const Goal* goal, Spot spot, int cell) noexcept nogil:
    """The step right at the goal, if `step_downhill` could find none better; else NONE. For single squares."""
    cdef const Grid* grid = b.grid
    cdef int dx = sign(goal.spot.x - spot.x), dy = sign(goal.spot.y - spot.y)
    cdef int neighbour = cell + dy * grid.stride + dx, direction = grid.direction_of[dy + 1][dx + 1]
    if b.cells[neighbour] or neighbour == cell or not step_cost(grid, 0, c.gait, cell, direction):
        return NONE
    if goal.field and goal.field[neighbour] != goal.field[cell] - entry_cost(grid, 0, c.gait, cell):
        return NONE
    return direction


cdef inline int stride_straight(const Battle* b, const Goal* goal, int budget, Spot* spot, Path* path) noexcept nogil:
    """The first steps that `step_straight` would take on an open map, which need fewer checks."""
    cdef int dx = goal.spot.x - spot.x, dy = goal.spot.y - spot.y
    cdef int x, y, steps = 0, cell = cell_of(b.grid, spot[0])
    budget = min(budget, max(dx, -dx, dy, -dy) - (goal.farthest if goal.target else 0), <int>MAX_PATH)
    while steps < budget:
        x, y = sign(dx), sign(dy)
        cell += y * b.grid.stride + x
        if b.cells[cell] or b.grid.ground[cell] == BORDER:
            break
        path.directions[steps] = b.grid.direction_of[y + 1][x + 1]
        dx, dy, steps = dx - x, dy - y, steps + 1
    spot.x, spot.y = goal.spot.x - dx, goal.spot.y - dy
    return steps


cdef inline Halt walk_downhill(
    const Battle* b, const Creature* c, const Goal* goal, int budget, Path* path
) noexcept nogil:
    """Fill `path` as far as the last cell on the way where the creature may stop."""
    cdef const Grid* grid = b.grid
    cdef Spot spot = place_of(c)
    cdef int direction, steps = 0, company = VACANT
    cdef bint simple = goal.has_spot and not (grid.hex or c.shape | goal.spot.shape)
    if simple and grid.featureless and c.gait != SWIMMING:
        steps = stride_straight(b, goal, budget, &spot, path)
        budget -= steps
    cdef int cell = cell_of(grid, spot)
    cdef Stream whim = 0
    while True:
        if company == VACANT:
            path.length = steps
            if has_arrived(b, goal, spot):
                return ARRIVED
        if budget == 0 or steps == MAX_PATH:
            return SPENT
        if steps - path.length > CROWD_RANKS and is_crowded(b):
            return BLOCKED
        direction, company = step_straight(b, c, goal, spot, cell) if simple else NONE, VACANT
        if direction == NONE:
            whim = whim or whim_of(b, c)
            direction = step_downhill(b, c, goal, spot, cell, &whim)
            if direction == NONE:
                return BLOCKED
            company = crowding(b, c, cell + grid.steps[direction])
        spot = beside(grid, spot, direction)
        cell += grid.steps[direction]
        budget -= entry_cost(grid, c.shape, c.gait, cell)
        if budget < 0:
            return SPENT
        path.directions[steps] = direction
        steps += 1


cdef bint cut_to_budget(const Battle* b, const Creature* c, int budget, Path* path) noexcept nogil:
    """Shorten a path to the last cell within `budget` where the creature may stop, and say whether that cut it."""
    cdef int index, length = 0, cell = cell_of(b.grid, place_of(c))
    for index in range(path.length):
        cell += b.grid.steps[path.directions[index]]
        budget -= entry_cost(b.grid, c.shape, c.gait, cell)
        if budget >= 0 and crowding(b, c, cell) == VACANT:
            length = index + 1
    path.length = length
    return budget < 0


cdef bint search_around(
    const Battle* b, const Creature* c, const Goal* goal, int budget, Path* path, bint* detour
) noexcept nogil:
    """Make `path` lead toward the nearest place that will do, and say whether there is one.

    If there is none, it leads to the lowest place within `budget`, or stays as it is if that is where we are.
    """
    cdef Search search = begin_search(b, c, CROWD_SEARCH_COST if is_crowded(b) else MAX_PATH)
    cdef Stream whim = whim_of(b, c)
    cdef Spot spot
    cdef int cell = next_reached(b, c, &search), found = NONE, nearer = NONE, ties = 0, nearer_ties = 0
    cdef long long level, lowest = <long long>height(b.grid, goal, place_of(c), cell) << 8
    while cell != NONE and search.head < MOST_SEARCHED and (found == NONE or cost_to(b, cell) == cost_to(b, found)):
        if crowding(b, c, cell) == VACANT:
            spot = spot_of(b.grid, cell, c.shape)
            if will_do(b, c, goal, spot):
                if wins_tie(&whim, &ties):
                    found = cell
            elif 0 < cost_to(b, cell) <= budget:
                level = <long long>height(b.grid, goal, spot, cell) << 8 | cost_to(b, cell)
                if level <= lowest:
                    lowest, nearer_ties = level, nearer_ties if level == lowest else 0
                    if wins_tie(&whim, &nearer_ties):
                        nearer = cell
        cell = next_reached(b, c, &search)
    if found != NONE:
        trace_path(b, c, found, path)
        detour[0] = cut_to_budget(b, c, budget, path)
    elif nearer != NONE:
        trace_path(b, c, nearer, path)
    return found != NONE


cdef bint find_way_round(
    const Battle* b, const Creature* c, const Goal* goal, int budget, Path* path, bint* detour
) noexcept nogil:
    """As `search_around`. But in a crowd, where nearly all would search in vain, the boards are asked first."""
    cdef int32_t openings[(2 * OPENINGS_RADIUS + 1) * (2 * OPENINGS_RADIUS + 1)]
    cdef Stream whim
    cdef Spot opening
    cdef Path straight
    cdef int count
    if is_crowded(b) and goal.zone == NULL and not c.ordered:
        if goal.target == NULL or between(b, c, goal.target) > goal.farthest + OPENINGS_RADIUS:
            return False
        if goal.any_enemy:
            count = nearest_openings(b, c, goal.farthest, openings)
            if count == 0:
                return False
            whim = whim_of(b, c)
            opening = spot_of(b.grid, openings[below(&whim, count)], 0)
            if c.shape == 0 and straight_path(b, c, opening, &straight):
                if (b.grid.transparent and not b.grid.hex) or will_do(b, c, goal, opening):
                    path.length = straight.length
                    memcpy(path.directions, straight.directions, OPENINGS_RADIUS * 2)
                    detour[0] = cut_to_budget(b, c, budget, path)
                    return True
            if c.shape == 0 and b.grid.featureless and not b.grid.hex:
                return False  # Only enemies are in the way, and no cell beside them is free.
    return search_around(b, c, goal, budget, path, detour)


cdef Progress plan_approach(
    const Battle* b, const Creature* c, const Action* action, Path* path, bint* detour
) noexcept nogil:
    """The path may be empty. `detour` is what Creature.detour becomes if it is taken."""
    cdef Goal goal
    cdef Halt halt
    cdef int budget = cells_left(c)
    set_goal(b, c, action, &goal)
    path.length, detour[0] = 0, False
    if not (c.detour and not has_arrived(b, &goal, place_of(c)) and find_way_round(b, c, &goal, budget, path, detour)):
        halt = walk_downhill(b, c, &goal, budget, path)
        if halt == ARRIVED or (halt == SPENT and path.length):
            return FREE
        if halt == SPENT and (budget < 2 or not is_crowded(b)):
            return SHORT
        if not find_way_round(b, c, &goal, budget, path, detour):
            return STUCK
    if path.length:
        return FREE
    return SHORT if detour[0] else STUCK


cdef bint is_hemmed_in(const Battle* b, const Creature* c) noexcept nogil:
    """Whether a creature of one cell has allies or obstacles on every side. In a crowd it then just waits."""
    cdef int direction, neighbour, cell = cell_of(b.grid, place_of(c))
    if c.shape:
        return False
    for direction in range(b.grid.directions):
        neighbour = cell + b.grid.steps[direction]
        if b.cells[neighbour] == 0:
            if entry_cost(b.grid, 0, c.gait, neighbour):
                return False
        elif crowding(b, c, neighbour) == BARRED:
            return False
    return True
