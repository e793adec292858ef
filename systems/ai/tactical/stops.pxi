# The places on a path where a creature may stop, and what each costs it in Dashes and in reactions.
# Uses base: bits; model: features, grid, state, tables; space: geometry, hazards, lines, lookouts, occupancy;
#   creatures: derived; paths: harms, search; rules: moving; ai: tactical/place_values, tactical/survey, tactical/worth.


cdef struct Waypoint:  # See Place.
    Spot spot
    int cells
    int points
    int64_t toll


cdef inline uint64_t reactors_at(const Survey* survey, uint64_t among, Spot spot, int* margin) noexcept nogil:
    """Those of the candidates, as bits, that threaten a spot. `margin` is the least by which any falls short."""
    cdef const Creature* enemy
    cdef uint64_t found = 0
    cdef int index, gap
    margin[0] = 1 << 30
    while among:
        index = pop_bit(&among)
        enemy = survey.candidates[index].target
        gap = distance(survey.evaluator.b.grid, place_of(enemy), spot) - enemy.threat
        found, margin[0] = found | <uint64_t>(gap <= 0) << index, min(margin[0], gap)
    return found


cdef inline uint64_t reactors_on(const Survey* survey, int steps, Spot end) noexcept nogil:
    """The candidates that could react to a move of so many steps that ends there, as bits."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* enemy
    cdef uint64_t found = 0
    cdef int index, near, beyond, braced
    for index in range(survey.count):
        enemy = survey.candidates[index].target
        near = max(survey.candidates[index].distance - enemy.threat, 0)
        beyond = distance(b.grid, place_of(enemy), end) - enemy.threat
        braced = b.tables.profiles[enemy.kind].triggers >> MOVES_IN_REACH & 1
        if near + max(beyond, 1 - braced) <= steps and enemy.threat and may_react(b, enemy):
            found |= bit(index)
    return found


cdef inline uint64_t charge_toll(const Survey* survey, uint64_t among, int trigger, int64_t* toll) noexcept nogil:
    """Add the reactions of those that have the trigger, and return them."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* enemy
    cdef uint64_t reacted = 0
    cdef int index
    while among:
        index = pop_bit(&among)
        enemy = survey.candidates[index].target
        if trigger == PROVOKED and slips_away(b, survey.evaluator.c, enemy):
            continue
        if b.tables.profiles[enemy.kind].triggers >> trigger & 1:
            toll[0] += ap_damage_of(b, enemy)
            reacted |= bit(index)
    return reacted


cdef int64_t toll_of_cell(const Survey* survey, Spot spot, uint64_t* sentries, uint32_t* met) noexcept nogil:
    """Of the candidates on overwatch and the hazards that it is yet to meet, and which it then has."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Creature* enemy
    cdef uint32_t hazards = hazards_under(b, c, cell_of(b.grid, spot))
    cdef int64_t toll = harm_from(b, c, hazards & ~met[0])
    cdef uint64_t rest = sentries[0]
    cdef int index, limit
    met[0] |= hazards
    while rest:
        index = pop_bit(&rest)
        enemy = survey.candidates[index].target
        limit = b.tables.profiles[enemy.kind].watch_range
        if not may_watch(b, enemy):
            sentries[0] ^= bit(index)
        elif distance(b.grid, place_of(enemy), spot) <= limit and has_line(b, place_of(enemy), spot):
            toll, sentries[0] = toll + ap_damage_of(b, enemy), sentries[0] ^ bit(index)
    return toll


cdef int list_stops(const Survey* survey, const Path* path, Spot end, Waypoint* stops) noexcept nogil:
    """The places on a path where the creature may stop, and what it pays to get to each."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef Spot spot = place_of(c)
    cdef int margin
    cdef uint64_t before, watchful = reactors_on(survey, path.length, end)
    cdef uint64_t near = reactors_at(survey, watchful, spot, &margin)
    cdef int index, cell = cell_of(b.grid, spot), count = 0, cells = 0, points = 0, feet = feet_left(c)
    cdef int64_t toll = 0
    cdef uint64_t sentries = bit(survey.count) - 1 if has(b, OVERWATCH) else 0
    cdef uint32_t met = hazards_met(b, c) if has(b, HAZARDS) else 0
    for index in range(path.length):
        spot, cell = beside(b.grid, spot, path.directions[index]), cell + b.grid.steps[path.directions[index]]
        cells += entry_cost(b.grid, shape_of(c), c.gait, cell)
        margin -= 1
        if margin <= 0:
            before, near = near, reactors_at(survey, watchful, spot, &margin)
            watchful &= ~charge_toll(survey, before & ~near & watchful, PROVOKED, &toll)
            watchful &= ~charge_toll(survey, (near | before) & watchful, MOVES_IN_REACH, &toll)
        if has_any(b, OVERWATCH | HAZARDS):
            toll += toll_of_cell(survey, spot, &sentries, &met)
        while cells * CELL_FEET > feet:
            points, feet = points + 1, feet + c.speed
        if index + 1 == path.length or obstruction(b, c, cell) == VACANT:
            stops[count].spot, stops[count].cells = spot, cells
            stops[count].points, stops[count].toll = points, toll
            count += 1
    return count


cdef bint trace_move(const Survey* survey, Place* place) noexcept nogil:
    """Set the cells and the toll of a MOVE to the place, after its Dashes. Say whether there is a way."""
    cdef const Creature* c = survey.evaluator.c
    cdef Waypoint stops[MAX_PATH]
    cdef Path path
    if not find_path(survey.evaluator.b, c, place.spot, (feet_left(c) + place.points * c.speed) // CELL_FEET, &path):
        return False
    cdef int count = list_stops(survey, &path, place.spot, stops)
    if count:
        place.cells, place.toll = stops[count - 1].cells, stops[count - 1].toll
    return count > 0


cdef int64_t toll_for_leaving(const Survey* survey, const Place* place) noexcept nogil:
    """Of those that threaten it now, on a straight move to the place."""
    cdef int64_t toll = 0
    cdef int margin
    cdef uint64_t watchful = reactors_on(survey, place.cells, place.spot) if survey.threats else 0
    charge_toll(survey, reactors_at(survey, watchful, place_of(survey.evaluator.c), &margin), PROVOKED, &toll)
    return toll


cdef int last_safe_stop(const Evaluator* a, const Dangers* dangers, const Waypoint* stops, int count) noexcept nogil:
    """Of those that need no Dash, the farthest that draws no more harm than it does by staying; or NONE."""
    cdef int middle, safe = NONE, unsafe = 0
    while unsafe < count and not stops[unsafe].points:
        unsafe += 1
    if unsafe == 0 or dangers.count == 0:
        return NONE
    middle = unsafe - 1
    while unsafe - safe > 1:
        if reply_at(a, dangers, stops[middle].spot, 0) <= dangers.here:
            safe = middle
        else:
            unsafe = middle
        middle = safe + unsafe >> 1
    return safe
