# The APPROACH action: downhill by a guide while that works, and by a local search when it is blocked.
#
# Its path is found when it is carried out, so that it never goes stale in a crowd.
#
# Uses base: bits, streams; model: features, grid, state, tables; space: geometry, lines, occupancy, openings; paths:
#   destinations, search, walking.

from libc.string cimport memcpy


cdef enum:
    THRONG_SEARCH_COST = 3  # In a throng, most who are blocked cannot get through, so they do not look far.
    SIDESTEP = 2  # Cells more than the distance, within which an AI first looks for a way round.
    MOST_SEARCHED = 4096  # Cells.
    ON_THE_WAY = 1 << 16  # A mark on a cell's cost.


cdef struct Way:  # Of an approach.
    Path* path  # It may be empty.
    Landing landing
    bint detour  # What Creature.detour becomes if it is taken.
    bint is_sketch  # It is only being weighed, and is not worth a search of all the map.


cdef inline bint seeks_line(const Destination* dest) noexcept nogil:
    """Whether it must find a place from which to shoot or to reach across, which may lie in any direction."""
    return dest.cut_off and dest.farthest > 1


cdef inline bint is_on_detour(const Creature* c, const Destination* dest) noexcept nogil:
    """An AI's creature forgets a detour when it turns to another target."""
    return c.detour and (c.ordered or c.target == (dest.target.id if dest.target else NONE))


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
    const Battle* b, const Creature* c, const Destination* dest, int budget, Way* way, Search search
) noexcept nogil:
    """Make the path lead toward the nearest place that will do, and set `detour` if it does not get there.

    Failing that, it leads to the lowest place within `budget`, or stays as it is if that is where we are. Whether it
    then leads anywhere, and the Progress, do not depend on how ties fall.
    """
    cdef Path* path = way.path
    cdef Landing* landing = &way.landing
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef Spot spot = place_of(c)
    cdef int cell = next_reached(b, c, &search), found = NONE, nearer = NONE, ties = 0, nearer_ties = 0
    cdef long long level, lowest = <long long>height(b.grid, dest, place_of(c), cell) << 8
    cdef bint lower_beyond = False
    cdef int soonest = least_cost_to_arrive(b, c, dest)
    while cell != NONE and search.head < MOST_SEARCHED and (found == NONE or cost_to(b, cell) == cost_to(b, found)):
        if obstruction(b, c, cell) == VACANT:
            level = <long long>height(b.grid, dest, spot, cell) << 8 | cost_to(b, cell)
            if cost_to(b, cell) >= soonest and will_do(b, c, dest, spot):
                if wins_tie(&tiebreak, &ties):
                    found = cell
            elif level <= lowest and cost_to(b, cell) > budget:
                lower_beyond |= cost_to(b, cell) <= budget + 2
            elif level <= lowest and cost_to(b, cell):
                lowest, nearer_ties = level, nearer_ties if level == lowest else 0
                if wins_tie(&tiebreak, &nearer_ties):
                    nearer = cell
        cell = reach_next(b, c, &search, &spot)
    if found != NONE:
        trace_path(b, c, found, path)
        way.detour = cut_to_budget(b, c, budget, path, landing)
        if path.length or not way.detour:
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


cdef Progress squeeze_through(
    const Battle* b, const Creature* c, const Destination* dest, int budget, Way* way
) noexcept nogil:
    """As `search_around`, for a throng, where nearly all would search in vain. It looks for an opening first."""
    cdef int32_t openings[(2 * OPENINGS_RADIUS + 1) * (2 * OPENINGS_RADIUS + 1)]
    cdef Stream tiebreak
    cdef Spot opening
    cdef Path straight
    cdef int count
    if dest.target == NULL or between(b, c, dest.target) > dest.farthest + OPENINGS_RADIUS:
        return STUCK
    if dest.any_enemy:
        count = nearest_openings(b, c, dest.farthest, openings)
        if count == 0:
            return STUCK
        tiebreak = tiebreak_of(b, c)
        opening = spot_of(b.grid, openings[below(&tiebreak, count)], 0) if shape_of(c) == 0 else place_of(c)
        if shape_of(c) == 0 and straight_path(b, c, opening, &straight):
            if (is_transparent(b) and not is_hex(b.grid)) or will_do(b, c, dest, opening):
                way.path.length = straight.length
                memcpy(way.path.directions, straight.directions, OPENINGS_RADIUS * 2)
                way.detour = cut_to_budget(b, c, budget, way.path, &way.landing)
                return FREE if way.path.length else SHORT if way.detour else STUCK
        if shape_of(c) == 0 and b.grid.featureless and not is_hex(b.grid):
            return STUCK  # Only enemies are in the way, and no cell beside them is free.
    return search_around(b, c, dest, budget, way, begin_search(b, c, THRONG_SEARCH_COST))


cdef bint is_in_queue(const Battle* b, const Creature* c, Spot halt) noexcept nogil:
    """Whether an ally that is no larger, at or beside the place where its walk halted, found no way in this round."""
    cdef const Creature* ally
    cdef int direction, id, cell = cell_of(b.grid, halt)
    for direction in range(-1, direction_count(b.grid)):
        id = occupant(b, cell + b.grid.steps[direction] if direction >= 0 else cell)
        ally = creature(b, max(id, 0))
        if id != NONE and id != c.id and ally.side == c.side and ally.progress == STUCK and ally.rank <= c.rank:
            if shape_of(ally) <= shape_of(c) and ally.gait == c.gait and not is_object(ally):
                return True
    return False


cdef inline bint step_aside(
    const Battle* b, const Creature* c, const Destination* dest, int budget, Way* way, int steps
) noexcept nogil:
    """End a walk that halted among allies, after so many of its steps, with one to a free place that will do."""
    cdef Path* path = way.path
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef int length = path.length, direction, chosen = NONE, ties = 0
    path.length = steps
    cdef Landing turn = landing_of(b, c, path)
    cdef int cell = cell_of(b.grid, turn.spot)
    for direction in range(direction_count(b.grid) if turn.cost < budget and steps < MAX_PATH else 0):
        if step_cost(b.grid, shape_of(c), c.gait, cell, direction) == 1:
            if obstruction(b, c, cell + b.grid.steps[direction]) == VACANT:
                if will_do(b, c, dest, beside(b.grid, turn.spot, direction)) and wins_tie(&tiebreak, &ties):
                    chosen = direction
    if chosen == NONE:
        path.length = length
        return False
    path.directions[steps], path.length = chosen, steps + 1
    way.landing.spot, way.landing.cost = beside(b.grid, turn.spot, chosen), turn.cost + 1
    return True


cdef bint slip_past(const Battle* b, const Creature* c, const Destination* dest, int budget, Way* way) noexcept nogil:
    """Most walks are blocked by an ally in the very last place, and need no search."""
    cdef int steps
    for steps in range(max(way.landing.halt_steps - 1, way.path.length), way.landing.halt_steps + 1):
        if step_aside(b, c, dest, budget, way, steps):
            return True
    return False


cdef Progress sidestep(
    const Battle* b, const Creature* c, const Destination* dest, int budget, Way* way
) noexcept nogil:
    """Carry the path on from where it ends, round what is in the way, if that takes few more steps."""
    cdef Creature there = c[0]
    cdef Path rest
    cdef Way onward
    there.x, there.y = way.landing.spot.x, way.landing.spot.y
    cdef Search search = begin_search(b, &there, MAX_PATH - way.path.length)
    search.toward, search.bound = dest.spot, between(b, &there, dest.target) + SIDESTEP
    rest.length, onward.detour = 0, False
    onward.path = &rest
    cdef Progress progress = search_around(b, &there, dest, budget - way.landing.cost, &onward, search)
    if rest.length:
        extend_path(way.path, &rest)
        way.landing.spot, way.landing.cost = onward.landing.spot, way.landing.cost + onward.landing.cost
    way.detour = onward.detour
    return FREE if progress == SHORT and way.path.length else progress


cdef Progress find_way_round(
    const Battle* b, const Creature* c, const Destination* dest, int budget, Way* way, bint thronged
) noexcept nogil:
    """After a walk that was blocked, or in place of one.

    The host's creature looks everywhere. An AI's looks near by first, and no farther if it is waiting in a queue.
    """
    cdef Spot halt = way.landing.halt
    cdef Progress progress = STUCK
    cdef bint glances = way.is_sketch and not is_on_detour(c, dest)
    cdef int limit = min(budget, way.landing.cost + 3 * SIDESTEP) if glances and dest.zone else MAX_PATH
    if not (c.ordered or seeks_line(dest) or dest.zone):
        if thronged:
            return squeeze_through(b, c, dest, budget, way)
        if glances and is_in_queue(b, c, halt):
            return STUCK
        if dest.target and between(b, c, dest.target) <= way.landing.cost + OPENINGS_RADIUS + dest.farthest:
            progress = FREE if slip_past(b, c, dest, budget, way) else sidestep(b, c, dest, budget, way)
        if progress != STUCK or glances or (not is_on_detour(c, dest) and is_in_queue(b, c, halt)):
            return progress
    return search_around(b, c, dest, budget, way, begin_search(b, c, limit))


cdef Progress resume_detour(
    const Battle* b, const Creature* c, const Destination* dest, int budget, Way* way
) noexcept nogil:
    way.landing = landing_of(b, c, way.path)
    if has_arrived(b, dest, place_of(c)):
        return STUCK
    return find_way_round(b, c, dest, budget, way, is_thronged(b, place_of(c)))


cdef int object_ahead(
    const Battle* b, const Creature* c, const Destination* dest, Spot spot, bint must_open
) noexcept nogil:
    """One that bars a step downhill, by lot; or NONE."""
    cdef const Shape* shape = &b.grid.shapes[shape_of(c)]
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef int direction, index, id, found = NONE, ties = 0, cell = cell_of(b.grid, spot)
    cdef uint64_t ways = ways_down(b.grid, dest, spot, cell)
    while ways:
        direction = pop_bit(&ways)
        for index in range(shape.count if step_cost(b.grid, shape_of(c), c.gait, cell, direction) else 0):
            id = occupant(b, cell + b.grid.steps[direction] + shape.offsets[index])
            if id != NONE and is_object(creature(b, id)) and (kind_of(b, creature(b, id)).opens or not must_open):
                found = id if wins_tie(&tiebreak, &ties) else found
    return found


cdef Progress after_halting(
    const Battle* b, const Creature* c, const Destination* dest, int budget, Way* way, bint spent
) noexcept nogil:
    """For a walk that was blocked, or was `spent` before it came to a free cell."""
    cdef Spot halt = way.landing.halt
    cdef bint thronged = is_thronged(b, halt)
    if not c.ordered:
        if spent and not thronged:
            return SHORT
        if dest.target == NULL and height(b.grid, dest, halt, cell_of(b.grid, halt)) <= 1:
            return FREE if way.path.length else STUCK  # The enemy has gone from where it began the round.
        if rare(has(b, DOORS)) and kind_of(b, c).has_hand and object_ahead(b, c, dest, halt, True) != NONE:
            return STUCK  # It will open that.
    return find_way_round(b, c, dest, budget, way, thronged)


cdef Progress find_approach(
    const Battle* b, const Creature* c, const Action* action, int budget, Way* way
) noexcept nogil:
    """To a creature, a zone or the enemy, heedless of hazards."""
    cdef Destination dest
    cdef Progress progress
    cdef Path* path = way.path
    set_destination(b, c, action, &dest)
    path.length, way.detour = 0, False
    if rare(is_on_detour(c, &dest) or seeks_line(&dest)):
        progress = resume_detour(b, c, &dest, budget, way)
        if progress == FREE or way.detour:
            return progress
    cdef WalkEnd end = walk_downhill(b, c, &dest, budget, path, &way.landing)
    if end == ARRIVED or (end == SPENT and path.length):
        return FREE
    if end == SPENT and budget < 2 and not c.ordered:
        return SHORT
    return after_halting(b, c, &dest, budget, way, end == SPENT)
