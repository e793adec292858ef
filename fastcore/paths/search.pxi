# Ways for one creature through the terrain and the creatures around it: local searches and straight paths.
# Uses base: bits, streams; model: features, grid, state, tables, workspace; space: geometry, hazards, lines, occupancy;
#   paths: harms.

from libc.string cimport memcpy, memset


cdef struct Search:  # Cells in order of their cost from a creature. One runs at a time, in the scratch memory.
    int head
    int tail
    int limit
    Spot toward  # Cells are passed over if their cost and their distance from this come to more than `bound`.
    int bound  # Or 0.
    uint32_t shuns  # Hazards that it keeps out of.


cdef struct Landing:  # Where a path ends.
    Spot spot
    int cost  # In cells.
    Spot halt  # Of a walk: as far as it got, which may be among allies.
    int halt_steps  # The path's directions hold these too.


cdef inline int cost_to(const Battle* b, int cell) noexcept nogil:
    """For a cell that the present search has reached."""
    return b.scratch.costs[cell]


cdef Search begin_search(const Battle* b, const Creature* c, int limit) noexcept nogil:
    cdef Scratch* scratch = b.scratch
    cdef int start = cell_of(b.grid, place_of(c))
    cdef Search search
    scratch.visit += 1
    if scratch.visit == 0:
        memset(scratch.visits, 0, b.grid.cell_count * sizeof(uint32_t))
        scratch.visit = 1
    scratch.queue[0], scratch.costs[start], scratch.visits[start] = start, 0, scratch.visit
    search.head, search.tail, search.limit = 0, 1, min(limit, <int>MAX_PATH)
    search.toward, search.bound, search.shuns = place_of(c), 0, 0
    return search


cdef inline int reach_next(const Battle* b, const Creature* c, Search* search, Spot* spot) noexcept nogil:
    """The next cell that the anchor can pass through, starting with its own, or NONE. `spot` is set to the same.

    Steps cost 1 or 2, so a plain queue serves: a dear cell goes in inverted, and round once more before it counts.
    """
    cdef const Grid* grid = b.grid
    cdef Scratch* scratch = b.scratch
    cdef int32_t* queue = scratch.queue
    cdef int32_t* costs = scratch.costs
    cdef uint32_t* visits = scratch.visits
    cdef uint32_t visit = scratch.visit
    cdef uint64_t ways
    cdef int cell, neighbour, cost, so_far
    while search.head < search.tail:
        cell = queue[search.head]
        search.head += 1
        if cell < 0:
            queue[search.tail] = ~cell
            search.tail += 1
            continue
        so_far, spot[0] = costs[cell], spot_of(grid, cell, shape_of(c))
        if search.bound and so_far + distance(grid, spot[0], search.toward) > search.bound:
            continue
        if so_far >= search.limit:
            return cell
        ways = ways_equal(grid, <const int32_t*>visits + cell, visit, -1) | grid.corners[shape_of(c)][cell]
        ways = all_ways(grid) & ~(ways if shape_of(c) else ways | barred_ways(b, c, cell))
        while ways:
            neighbour = cell + grid.steps[pop_bit(&ways)]
            cost = entry_cost(grid, shape_of(c), c.gait, neighbour)
            if 0 < cost <= search.limit - so_far and not (shape_of(c) and obstruction(b, c, neighbour) == BARRED):
                if may_have(HAZARDS) and rare(search.shuns) and hazards_under(b, c, neighbour) & search.shuns:
                    continue
                check(search.tail < 2 * grid.cell_count)
                visits[neighbour], costs[neighbour] = visit, so_far + cost
                queue[search.tail] = neighbour if cost == 1 else ~neighbour
                search.tail += 1
        return cell
    return NONE


cdef int next_reached(const Battle* b, const Creature* c, Search* search) noexcept nogil:
    cdef Spot spot
    return reach_next(b, c, search, &spot)


cdef inline int step_back(const Battle* b, const Creature* c, Spot here, int cell, Stream* tiebreak) noexcept nogil:
    """The last step of a cheapest path to a cell that the present search has reached; of several, the straightest."""
    cdef const Grid* grid = b.grid
    cdef const Scratch* scratch = b.scratch
    cdef int direction, earlier, dx, dy, detour, least = 1 << 30, ties = 0, chosen = 0
    cdef int wanted = scratch.costs[cell] - entry_cost(grid, shape_of(c), c.gait, cell)
    for direction in range(direction_count(grid)):
        earlier = cell - grid.steps[direction]
        if scratch.visits[earlier] != scratch.visit or scratch.costs[earlier] != wanted:
            continue
        dx, dy = here.x - grid.dx[direction] - c.x, here.y - grid.dy[direction] - c.y
        detour = squared_length(is_hex(grid), dx, dy)
        if detour <= least and step_cost(grid, shape_of(c), c.gait, earlier, direction):
            least, ties = detour, ties if detour == least else 0
            if wins_tie(tiebreak, &ties):
                chosen = direction
    check(ties > 0)
    return chosen


cdef void trace_path(const Battle* b, const Creature* c, int cell, Path* path) noexcept nogil:
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef Spot here = spot_of(b.grid, cell, 0)
    cdef int direction, index = MAX_PATH
    while cost_to(b, cell):
        check(index > 0)
        direction, index = step_back(b, c, here, cell, &tiebreak), index - 1
        path.directions[index] = direction
        cell -= b.grid.steps[direction]
        here.x -= b.grid.dx[direction]
        here.y -= b.grid.dy[direction]
    path.length = MAX_PATH - index
    for direction in range(path.length):
        path.directions[direction] = path.directions[index + direction]


cdef inline void extend_path(Path* path, const Path* rest) noexcept nogil:
    check(path.length + rest.length <= MAX_PATH)
    memcpy(&path.directions[path.length], rest.directions, rest.length)
    path.length += rest.length


cdef Landing landing_of(const Battle* b, const Creature* c, const Path* path) noexcept nogil:
    cdef Spot spot = place_of(c)
    cdef Landing landing
    cdef int index, cost = 0
    for index in range(path.length):
        spot = beside(b.grid, spot, path.directions[index])
        cost += entry_cost(b.grid, shape_of(c), c.gait, cell_of(b.grid, spot))
    landing.spot, landing.cost, landing.halt, landing.halt_steps = spot, cost, spot, path.length
    return landing


cdef bint follow_line(const Battle* b, const Creature* c, const Heading* heading, int error, Path* path) noexcept nogil:
    cdef int index, direction, cell = cell_of(b.grid, place_of(c))
    for index in range(path.length):
        direction = next_on_line(heading, &error)
        if not is_on_open_ground(b, c) and step_cost(b.grid, shape_of(c), c.gait, cell, direction) != 1:
            return False
        cell += b.grid.steps[direction]
        if obstruction(b, c, cell) == BARRED:
            return False
        path.directions[index] = direction
    return True


cdef bint straight_path(const Battle* b, const Creature* c, Spot to, Path* path) noexcept nogil:
    """A line over easy ground with no enemy on it. No path can be cheaper."""
    cdef Heading heading = heading_of(b.grid, to.x - c.x, to.y - c.y)
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef int end = next_bits(&tiebreak) >> 63
    path.length = heading.first_steps + heading.second_steps
    if path.length > MAX_PATH:
        return False
    return follow_line(b, c, &heading, path.length - end, path) or (
        follow_line(b, c, &heading, path.length - 1 + end, path)
    )


cdef bint search_to(const Battle* b, const Creature* c, Spot to, int budget, uint32_t shuns, Path* path) noexcept nogil:
    cdef Search search = begin_search(b, c, budget)
    cdef int cell = 0, dest = cell_of(b.grid, to)
    search.toward, search.bound, search.shuns = spot_at(to.x, to.y, shape_of(c)), budget, shuns
    while cell != NONE and cell != dest:
        cell = next_reached(b, c, &search)
    if cell == dest:
        trace_path(b, c, dest, path)
    return cell == dest


cdef inline bint find_way_to(const Battle* b, const Creature* c, Spot to, int budget, Path* path) noexcept nogil:
    """A cheapest path that costs at most `budget` and brings the anchor to a cell; of those, a harmless one."""
    cdef Spot start = place_of(c)
    start.shape = to.shape = 0
    if distance(b.grid, start, to) > budget:
        return False
    if not (straight_path(b, c, to, path) or search_to(b, c, to, budget, 0, path)):
        return False
    if rare(has(b, HAZARDS)) and hazards_along(b, c, path) & hazards_to_shun(b, c):
        search_to(b, c, to, landing_of(b, c, path).cost, hazards_to_shun(b, c), path)
    return True


cdef bint find_path(const Battle* b, const Creature* c, Spot to, int budget, Path* path) noexcept nogil:
    """Likewise, to a cell where it can stop."""
    return has_room(b, c, to) and find_way_to(b, c, to, budget, path)


cdef inline int rush_reach(const Creature* c) noexcept nogil:
    """The farthest target that a rush could end beside, if the creature can move."""
    return c.speed // CELL_FEET + 1


cdef bint rush_straight(const Battle* b, const Creature* c, const Creature* target, Path* path) noexcept nogil:
    """Along a line over easy ground, if that will serve."""
    cdef Heading heading = heading_of(b.grid, target.x - c.x, target.y - c.y)
    path.length = between(b, c, target) - 1
    if path.length >= MAX_PATH or not follow_line(b, c, &heading, heading.first_steps + heading.second_steps, path):
        return False
    cdef Spot end = landing_of(b, c, path).spot
    if distance(b.grid, end, place_of(target)) != 1 or obstruction(b, c, cell_of(b.grid, end)) != VACANT:
        return False
    return has_line(b, end, place_of(target))


cdef bint find_rush(const Battle* b, const Creature* c, const Creature* target, Path* path) noexcept nogil:
    """A cheapest path, within the creature's Speed, that ends beside `target`; empty if it is there already."""
    cdef int budget = 0 if c.prone or c.immobile else rush_reach(c) - 1
    if between(b, c, target) > budget + 1:
        return False
    if rush_straight(b, c, target, path):
        return True
    cdef Search search = begin_search(b, c, budget)
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef Spot spot
    search.toward, search.bound = place_of(target), budget + 1
    cdef int best = NONE, ties = 0, cell = next_reached(b, c, &search)
    while cell != NONE and (best == NONE or cost_to(b, cell) == cost_to(b, best)):
        spot = spot_of(b.grid, cell, shape_of(c))
        if distance(b.grid, spot, place_of(target)) == 1 and obstruction(b, c, cell) == VACANT:
            if has_line(b, spot, place_of(target)) and wins_tie(&tiebreak, &ties):
                best = cell
        cell = next_reached(b, c, &search)
    if best != NONE:
        trace_path(b, c, best, path)
    return best != NONE
