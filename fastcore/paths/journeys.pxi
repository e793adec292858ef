# The way to a cell however far off, and a move by waypoints.
# Uses base: streams; model: grid, state, tables; space: geometry, hazards, occupancy; paths: approach, harms, routes,
#   search.


cdef struct Journey:  # Its steps lie in the scratch's queue, the last first, until the next search.
    int length
    int cost
    bint arrives
    uint32_t hazards


cdef Journey seek_cell(const Battle* b, const Creature* c, Spot goal, int within, uint32_t shuns) noexcept nogil:
    """If it cannot get `within` so many cells, then as far as it can along the way that the terrain would allow."""
    cdef const int32_t* field = route_between(b, c, place_of(c), goal, ANY_COST)
    cdef Search search = begin_search(b, c, 0)
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef Journey journey = Journey(0, 0, False, 0)
    cdef Spot spot
    cdef int cell, gap, direction, end = NONE, ties = 0
    cdef int64_t level, lowest = <int64_t>1 << 62
    search.limit, search.shuns = ANY_COST, shuns
    while (cell := reach_next(b, c, &search, &spot)) != NONE:
        if journey.arrives and cost_to(b, cell) > cost_to(b, end):
            break
        gap = distance(b.grid, spot if within else spot_at(spot.x, spot.y, 0), goal)
        level = <int64_t>(0 if gap <= within else 1 + field[cell] if field else gap) << 30 | cost_to(b, cell)
        if level <= lowest and obstruction(b, c, cell) == VACANT:
            lowest, ties, journey.arrives = level, ties if level == lowest else 0, gap <= within
            end = cell if wins_tie(&tiebreak, &ties) else end
    journey.cost, spot = cost_to(b, end), spot_of(b.grid, end, 0)
    while cost_to(b, end):
        journey.hazards |= hazards_under(b, c, end)
        direction = step_back(b, c, spot, end, &tiebreak)
        b.scratch.queue[journey.length], journey.length = direction, journey.length + 1
        end -= b.grid.steps[direction]
        spot = spot_of(b.grid, end, 0)
    return journey


cdef Journey plan_journey(const Battle* b, const Creature* c, Spot goal, int within) noexcept nogil:
    """Round any harm, if that way is not much longer."""
    cdef Journey safe, direct = seek_cell(b, c, goal, within, 0)
    cdef uint32_t shuns = hazards_to_shun(b, c)
    if not direct.hazards & shuns:
        return direct
    safe = seek_cell(b, c, goal, within, shuns)
    if safe.arrives and safe.cost <= direct.cost + worthy_detour(b, c, direct.hazards & shuns):
        return safe
    return seek_cell(b, c, goal, within, 0)


cdef Progress approach_cell(
    const Battle* b, const Creature* c, const Action* action, int budget, Way* way
) noexcept nogil:
    cdef Journey journey = plan_journey(b, c, spot_at(action.x, action.y, 0), action.detail)
    cdef int index
    way.path.length, way.detour = min(journey.length, <int>MAX_PATH), False
    for index in range(way.path.length):
        way.path.directions[index] = b.scratch.queue[journey.length - 1 - index]
    cut_to_budget(b, c, budget, way.path, &way.landing)
    return FREE if way.path.length else SHORT if journey.length else FREE if journey.arrives else STUCK


cdef bint find_path_by(
    const Battle* b, const Creature* c, const Itinerary* itinerary, Spot to, int budget, Path* path
) noexcept nogil:
    """As `find_path`, through the waypoints in order. An ally may stand on one."""
    cdef Creature there = c[0]
    cdef Path leg
    cdef Spot waypoint
    cdef int index
    path.length, budget = 0, min(budget, <int>MAX_PATH)
    for index in range(itinerary.count + 1):
        waypoint = spot_of(b.grid, itinerary.cells[index], 0) if index < itinerary.count else to
        if not find_way_to(b, &there, waypoint, budget, &leg):
            return False
        budget -= landing_of(b, &there, &leg).cost
        extend_path(path, &leg)
        there.x, there.y = waypoint.x, waypoint.y
    return path.length > 0
