# Planning an approach of any sort, by what its side knows and round the hazards that would harm it.
# Uses base: bits, streams; model: features, grid, state, tables; space: geometry, hazards, occupancy, views; paths:
#   approach, destinations, harms, journeys, routes, search, walking.


cdef enum:
    FORESEEN = 20  # Cells of the way, at least, that are checked for hazards.


cdef struct Crossing:  # Of the first hazards on a way.
    uint32_t hazards
    int cost  # To get past them, or to the end of the way.
    int level  # The guide's height there; NONE if the way ends in them.


cdef Crossing find_crossing(
    const Battle* b, const Creature* c, const Destination* dest, const Path* path, uint32_t shuns
) noexcept nogil:
    cdef Crossing crossing = Crossing(0, 0, NONE)
    cdef Spot spot = place_of(c)
    cdef uint32_t here
    cdef int index, cell, start = height(b.grid, dest, spot, cell_of(b.grid, spot))
    for index in range(path.length):
        spot = beside(b.grid, spot, path.directions[index])
        cell = cell_of(b.grid, spot)
        here = hazards_under(b, c, cell) & shuns
        crossing.hazards |= here
        crossing.cost += entry_cost(b.grid, shape_of(c), c.gait, cell)
        if crossing.hazards and not here:
            crossing.level = min(height(b.grid, dest, spot, cell), start - 1)  # Higher cells may be UNREACHED.
            break
    return crossing


cdef bint find_safe_way(
    const Battle* b, const Creature* c, const Destination* dest, Crossing crossing, uint32_t shuns, Path* path
) noexcept nogil:
    """To a place that will do, or is as far on as the other side of the crossing."""
    cdef Search search = begin_search(b, c, crossing.cost + worthy_detour(b, c, crossing.hazards))
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef Spot spot
    cdef int cell, found = NONE, ties = 0
    search.shuns = shuns
    while (cell := reach_next(b, c, &search, &spot)) != NONE and search.head < MOST_SEARCHED:
        if found != NONE and cost_to(b, cell) > cost_to(b, found):
            break
        if obstruction(b, c, cell) == VACANT:
            if (cost_to(b, cell) and height(b.grid, dest, spot, cell) <= crossing.level) or will_do(b, c, dest, spot):
                found = cell if wins_tie(&tiebreak, &ties) else found
    if found != NONE:
        trace_path(b, c, found, path)
    return found != NONE


cdef void stop_short(const Battle* b, const Creature* c, uint32_t shuns, Way* way) noexcept nogil:
    while hazards_along(b, c, way.path) & shuns:
        way.path.length -= 1
    cut_to_budget(b, c, ANY_COST, way.path, &way.landing)


cdef inline bint starts_in_harm(const Battle* b, const Creature* c, uint32_t shuns, const Path* path) noexcept nogil:
    """Whether it has no harmless place on the path to stop at."""
    cdef Path safe = path[0]
    cdef Way way
    way.path = &safe
    stop_short(b, c, shuns, &way)
    return safe.length == 0


cdef bint plan_leg(
    const Battle* b, const Creature* c, const Action* action, int budget, Way* way, Progress* progress
) noexcept nogil:
    """Say whether it ends just past a hazard, with more to go.

    An AI's creature stops short of one that would fell it, or that it could cross with a fresh move and cannot now.
    """
    cdef uint32_t shuns = hazards_to_shun(b, c)
    cdef Destination dest
    cdef Path ahead
    cdef Landing landing
    progress[0] = find_approach(b, c, action, budget, way)
    set_destination(b, c, action, &dest)
    cdef Crossing crossing = find_crossing(b, c, &dest, way.path, shuns)
    if crossing.level == NONE and progress[0] != STUCK and not (way.detour or will_do(b, c, &dest, way.landing.spot)):
        walk_downhill(b, c, &dest, budget + FORESEEN, &ahead, &landing)
        if hazards_along(b, c, &ahead) & shuns:
            crossing = find_crossing(b, c, &dest, &ahead, shuns)
    if not crossing.hazards:
        return False
    if find_safe_way(b, c, &dest, crossing, shuns, &ahead):
        way.path[0], way.detour = ahead, False
        progress[0] = FREE
        if cut_to_budget(b, c, budget, way.path, &way.landing):
            progress[0] = FREE if way.path.length else SHORT
            return False
        return not will_do(b, c, &dest, way.landing.spot)
    if c.ordered:
        return False
    if worthy_detour(b, c, crossing.hazards) == MAX_PATH:
        stop_short(b, c, shuns, way)
        progress[0] = progress[0] if way.path.length else STUCK
    elif crossing.level != NONE and crossing.cost > budget and (c.moved or not starts_in_harm(b, c, shuns, way.path)):
        stop_short(b, c, shuns, way)
        progress[0] = progress[0] if way.path.length else SHORT
    return False


cdef Progress skirt_hazards(
    const Battle* b, const Creature* c, const Action* action, int budget, Way* way
) noexcept nogil:
    cdef Creature there = c[0]
    cdef Path rest
    cdef Way leg = way[0]
    cdef Progress progress = FREE
    cdef bint goes_on = True
    leg.path, budget = &rest, min(budget, <int>MAX_PATH)
    way.path.length = 0
    while goes_on and budget:
        goes_on = plan_leg(b, &there, action, budget, &leg, &progress)
        extend_path(way.path, &rest)
        leg.landing = landing_of(b, &there, &rest)
        budget -= leg.landing.cost
        there.x, there.y, way.detour = leg.landing.spot.x, leg.landing.spot.y, leg.detour
    if there.x == c.x and there.y == c.y and way.path.length:  # The way round led back.
        way.path.length, progress = 0, STUCK
    way.landing = landing_of(b, c, way.path)
    return FREE if progress == SHORT and way.path.length else progress


cdef inline Progress plan_approach(
    const Battle* b, const Creature* c, const Action* action, int budget, Way* way
) noexcept nogil:
    """Fill in a Way whose `path` and `is_sketch` are set."""
    cdef int viewer = look_as(b, c.side)
    cdef Progress progress
    if rare(action.y) and action.target == NONE:
        progress = approach_cell(b, c, action, budget, way)
    elif rare(has(b, HAZARDS)) and budget:
        progress = skirt_hazards(b, c, action, budget, way)
    else:
        progress = find_approach(b, c, action, budget, way)
    look_as(b, viewer)
    return progress
