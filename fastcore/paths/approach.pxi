# The APPROACH action: downhill by a guide while that works, and by a local search when it is blocked.
#
# Its path is found when it is carried out, so that it never goes stale in a crowd.
#
# Uses base: streams; model: features, grid, state, tables; space: geometry, lines, occupancy, openings; creatures:
#   derived; paths: destinations, search, walking.

from libc.string cimport memcpy


cdef enum:
    CROWD_SEARCH_COST = 3  # In a crowd, most who are blocked cannot get through, so they do not look far.
    MOST_SEARCHED = 4096  # Cells.
    ON_THE_WAY = 1 << 16  # A mark on a cell's cost.


cdef inline bint seeks_line(const Destination* dest) noexcept nogil:
    """Whether it must find a place from which to shoot or to reach across, which may lie in any direction."""
    return dest.cut_off and dest.farthest > 1


cdef bint cut_to_budget(const Battle* b, const Creature* c, int budget, Path* path, Landing* landing) noexcept nogil:
    """Shorten a path to the last cell within `budget` where the creature may stop, and say whether that cut it."""
    cdef int index, cell, cost = 0, length = 0
    cdef Spot spot = place_of(c)
    landing.spot, landing.cost = spot, 0
    for index in range(path.length):
        spot = beside(b.grid, spot, path.directions[index])
        cell = cell_of(b.grid, spot)
        cost += 1 if b.grid.featureless else entry_cost(b.grid, shape_of(c), c.gait, cell)
        if cost <= budget and obstruction(b, c, cell) == VACANT:
            length, landing.spot, landing.cost = index + 1, spot, cost
    path.length = length
    return cost > budget


cdef int stop_on_the_way(
    const Battle* b, const Creature* c, const Destination* dest, const Search* search, int whole, int budget
) noexcept nogil:
    """The farthest cell within `budget` where it may stop, on any cheapest way to a place that will do; or NONE.

    Those places cost `whole`. This marks the costs of the search, which is of no use after it.
    """
    cdef int32_t* costs = b.scratch.costs
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef int index, cell, cost, direction, earlier, stop = NONE, farthest_cost = 1, ties = 0
    cdef bint vacant
    for index in range(search.head - 1, 0, -1):
        cell = b.scratch.queue[index]
        if cell < 0:
            continue
        cost, vacant = costs[cell] & ~ON_THE_WAY, obstruction(b, c, cell) == VACANT
        if not costs[cell] & ON_THE_WAY:
            if not (cost == whole and vacant and will_do(b, c, dest, spot_of(b.grid, cell, shape_of(c)))):
                continue
        if vacant and farthest_cost <= cost <= budget and wins_tie(&tiebreak, &ties):
            stop, farthest_cost = cell, cost
        for direction in range(direction_count(b.grid)):
            earlier = cell - b.grid.steps[direction]
            if b.scratch.visits[earlier] == b.scratch.visit:
                if cost - costs[earlier] == step_cost(b.grid, shape_of(c), c.gait, earlier, direction) > 0:
                    costs[earlier] |= ON_THE_WAY
    return stop


cdef Progress search_around(
    const Battle* b, const Creature* c, const Destination* dest, int budget, Path* path, Landing* landing, bint* detour
) noexcept nogil:
    """Make `path` lead toward the nearest place that will do, and set `detour` if it does not get there.

    Failing that, it leads to the lowest place within `budget`, or stays as it is if that is where we are. Whether it
    then leads anywhere, and the Progress, do not depend on how ties fall.
    """
    cdef bint is_brief = is_crowd(b) and not (c.ordered or seeks_line(dest))
    cdef Search search = begin_search(b, c, CROWD_SEARCH_COST if is_brief else MAX_PATH)
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef Spot spot
    cdef int cell = next_reached(b, c, &search), found = NONE, nearer = NONE, ties = 0, nearer_ties = 0
    cdef long long level, lowest = <long long>height(b.grid, dest, place_of(c), cell) << 8
    cdef bint lower_beyond = False
    while cell != NONE and search.head < MOST_SEARCHED and (found == NONE or cost_to(b, cell) == cost_to(b, found)):
        if obstruction(b, c, cell) == VACANT:
            spot = spot_of(b.grid, cell, shape_of(c))
            level = <long long>height(b.grid, dest, spot, cell) << 8 | cost_to(b, cell)
            if will_do(b, c, dest, spot):
                if wins_tie(&tiebreak, &ties):
                    found = cell
            elif level <= lowest and cost_to(b, cell) > budget:
                lower_beyond |= cost_to(b, cell) <= budget + 2
            elif level <= lowest and cost_to(b, cell):
                lowest, nearer_ties = level, nearer_ties if level == lowest else 0
                if wins_tie(&tiebreak, &nearer_ties):
                    nearer = cell
        cell = next_reached(b, c, &search)
    if found != NONE:
        trace_path(b, c, found, path)
        detour[0] = cut_to_budget(b, c, budget, path, landing)
        if path.length or not detour[0]:
            return FREE
        cell = stop_on_the_way(b, c, dest, &search, cost_to(b, found), budget)
        nearer = cell if cell != NONE or not c.ordered else nearer
        if nearer != NONE:
            find_path(b, c, spot_of(b.grid, nearer, shape_of(c)), budget, path)
    elif nearer != NONE:
        trace_path(b, c, nearer, path)
    if nearer != NONE:
        landing[0] = landing_of(b, c, path)
    if found != NONE:
        return FREE if path.length else SHORT
    return SHORT if lower_beyond and c.ordered and not path.length else STUCK


cdef Progress find_way_round(
    const Battle* b, const Creature* c, const Destination* dest, int budget, Path* path, Landing* landing, bint* detour
) noexcept nogil:
    """As `search_around`. But in a crowd, where nearly all would search in vain, the boards are asked first."""
    cdef int32_t openings[(2 * OPENINGS_RADIUS + 1) * (2 * OPENINGS_RADIUS + 1)]
    cdef Stream tiebreak
    cdef Spot opening
    cdef Path straight
    cdef int count
    if is_crowd(b) and dest.zone == NULL and not (c.ordered or seeks_line(dest)):
        if dest.target == NULL or between(b, c, dest.target) > dest.farthest + OPENINGS_RADIUS:
            return STUCK
        if dest.any_enemy:
            count = nearest_openings(b, c, dest.farthest, openings)
            if count == 0:
                return STUCK
            tiebreak = tiebreak_of(b, c)
            opening = spot_of(b.grid, openings[below(&tiebreak, count)], 0)
            if shape_of(c) == 0 and straight_path(b, c, opening, &straight):
                if (is_transparent(b) and not is_hex(b.grid)) or will_do(b, c, dest, opening):
                    path.length = straight.length
                    memcpy(path.directions, straight.directions, OPENINGS_RADIUS * 2)
                    detour[0] = cut_to_budget(b, c, budget, path, landing)
                    return FREE if path.length else SHORT if detour[0] else STUCK
            if shape_of(c) == 0 and b.grid.featureless and not is_hex(b.grid):
                return STUCK  # Only enemies are in the way, and no cell beside them is free.
    return search_around(b, c, dest, budget, path, landing, detour)


cdef Progress plan_approach(
    const Battle* b, const Creature* c, const Action* action, Path* path, Landing* landing, bint* detour
) noexcept nogil:
    """The path may be empty. `detour` is what Creature.detour becomes if it is taken."""
    cdef Destination dest
    cdef WalkEnd end_of_walk
    cdef int budget = cells_left(c)
    set_destination(b, c, action, &dest)
    path.length, detour[0] = 0, False
    cdef Progress progress
    if (c.detour or seeks_line(&dest)) and not has_arrived(b, &dest, place_of(c)):
        progress = find_way_round(b, c, &dest, budget, path, landing, detour)
        if progress == FREE or detour[0]:
            return progress if path.length or detour[0] else STUCK
    end_of_walk = walk_downhill(b, c, &dest, budget, path, landing)
    if end_of_walk == ARRIVED or (end_of_walk == SPENT and path.length):
        return FREE
    if end_of_walk == SPENT and (budget < 2 or not is_crowd(b)) and not c.ordered:
        return SHORT
    return find_way_round(b, c, &dest, budget, path, landing, detour)
