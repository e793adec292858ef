# Ways for one creature through the terrain and the creatures around it: local searches and straight paths.
# Uses base: bits, streams; model: grid, state, tables, workspace; space: geometry, lines, occupancy.

from libc.string cimport memset


cdef struct Search:  # Cells in order of their cost from a creature. One runs at a time, in the scratch memory.
    int head
    int tail
    int limit


cdef struct Landing:  # Where a path ends.
    Spot spot
    int cost  # In cells.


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
    return search


cdef int next_reached(const Battle* b, const Creature* c, Search* search) noexcept nogil:
    """The next cell that the anchor can pass through, starting with its own, or NONE.

    Steps cost 1 or 2, so a plain queue serves: a dear cell goes in inverted, and round once more before it counts.
    """
    cdef const Grid* grid = b.grid
    cdef Scratch* scratch = b.scratch
    cdef int cell, neighbour, direction, cost
    while search.head < search.tail:
        cell = scratch.queue[search.head]
        search.head += 1
        if cell < 0:
            scratch.queue[search.tail] = ~cell
            search.tail += 1
            continue
        if scratch.costs[cell] >= search.limit:
            return cell
        for direction in range(direction_count(grid)):
            neighbour = cell + grid.steps[direction]
            if scratch.visits[neighbour] == scratch.visit:
                continue
            cost = step_cost(grid, shape_of(c), c.gait, cell, direction)
            if cost and scratch.costs[cell] + cost <= search.limit and obstruction(b, c, neighbour) != BARRED:
                check(search.tail < 2 * grid.cell_count)
                scratch.visits[neighbour], scratch.costs[neighbour] = scratch.visit, scratch.costs[cell] + cost
                scratch.queue[search.tail] = neighbour if cost == 1 else ~neighbour
                search.tail += 1
        return cell
    return NONE


cdef void trace_path(const Battle* b, const Creature* c, int cell, Path* path) noexcept nogil:
    """A cheapest path to a cell that the present search has reached; of several, the straightest."""
    cdef const Grid* grid = b.grid
    cdef const Scratch* scratch = b.scratch
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef Spot here = spot_of(grid, cell, 0)
    cdef int direction, earlier, wanted, dx, dy, detour, least, ties, chosen = 0
    cdef int index = MAX_PATH
    while scratch.costs[cell]:
        wanted = scratch.costs[cell] - entry_cost(grid, shape_of(c), c.gait, cell)
        least, ties = 1 << 30, 0
        for direction in range(direction_count(grid)):
            earlier = cell - grid.steps[direction]
            if scratch.visits[earlier] != scratch.visit or scratch.costs[earlier] != wanted:
                continue
            dx, dy = here.x - grid.dx[direction] - c.x, here.y - grid.dy[direction] - c.y
            detour = squared_length(is_hex(grid), dx, dy)
            if detour <= least and step_cost(grid, shape_of(c), c.gait, earlier, direction):
                least, ties = detour, ties if detour == least else 0
                if wins_tie(&tiebreak, &ties):
                    chosen = direction
        check(ties > 0 and index > 0)
        index -= 1
        path.directions[index] = chosen
        cell -= grid.steps[chosen]
        here.x -= grid.dx[chosen]
        here.y -= grid.dy[chosen]
    path.length = MAX_PATH - index
    for direction in range(path.length):
        path.directions[direction] = path.directions[index + direction]


cdef Landing landing_of(const Battle* b, const Creature* c, const Path* path) noexcept nogil:
    cdef Spot spot = place_of(c)
    cdef Landing landing
    cdef int index, cost = 0
    for index in range(path.length):
        spot = beside(b.grid, spot, path.directions[index])
        cost += entry_cost(b.grid, shape_of(c), c.gait, cell_of(b.grid, spot))
    landing.spot, landing.cost = spot, cost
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


cdef bint find_path(const Battle* b, const Creature* c, Spot to, int budget, Path* path) noexcept nogil:
    """A cheapest path that costs at most `budget` and ends with the anchor on `to`."""
    cdef Spot start = place_of(c)
    start.shape = to.shape = 0
    if not has_room(b, c, to) or distance(b.grid, start, to) > budget:
        return False
    if straight_path(b, c, to, path):
        return True
    cdef Search search = begin_search(b, c, budget)
    cdef int cell = 0, dest = cell_of(b.grid, to)
    while cell != NONE and cell != dest:
        cell = next_reached(b, c, &search)
    if cell == dest:
        trace_path(b, c, dest, path)
    return cell == dest


cdef inline int rush_reach(const Creature* c) noexcept nogil:
    """The farthest target that a rush could end beside, if the creature can move."""
    return c.speed // CELL_FEET + 1


cdef bint find_rush(const Battle* b, const Creature* c, const Creature* target, Path* path) noexcept nogil:
    """A cheapest path, within the creature's Speed, that ends beside `target`; empty if it is there already."""
    cdef int budget = 0 if c.prone or c.immobile else rush_reach(c) - 1
    if between(b, c, target) > budget + 1:
        return False
    cdef Search search = begin_search(b, c, budget)
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef Spot spot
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
