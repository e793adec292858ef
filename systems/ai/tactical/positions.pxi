# Better places near by: behind cover, past the target's cover, on its flank, or out of a hazard.
# Uses base: bits, streams; model: features, grid, state, tables; space: geometry, hazards, lines, occupancy, openings;
#   creatures: derived; paths: harms, search; rules: cover; ai: common, tactical/place_values, tactical/plans,
#   tactical/prospects, tactical/stops.


cdef enum:
    FARTHEST_SHIFT = 8  # Cells.
    POSITION_FEATURES = COVER | FLANKING | HAZARDS


cdef inline bint may_shift(const Battle* b, const Creature* c) noexcept nogil:
    """Once before its attacks and once after them, and not in a throng."""
    if not has_any(b, POSITION_FEATURES) or (c.attacked and c.ap) or c.shifts > (c.attacked > 0):
        return False
    return may_advance(c) and cells_left(c) and not is_thronged(b, place_of(c))


cdef bint is_sheltered(const Battle* b, const Dangers* dangers, Spot spot) noexcept nogil:
    cdef int index
    for index in range(dangers.count):
        if dangers.shooters >> index & 1 and cover_against(b, dangers.spots[index], spot):
            return True
    return False


cdef int list_positions(Planner* planner, const Prospect* prospect, int32_t* cells) noexcept nogil:
    """In a random order, since of equal plans the first wins."""
    cdef const Battle* b = planner.survey.evaluator.b
    cdef const Creature* c = planner.survey.evaluator.c
    cdef const Creature* target = prospect.candidate.target
    cdef const Dangers* dangers = dangers_of(planner.survey, &planner.dangers)
    cdef Search search = begin_search(b, c, min(cells_left(c), <int>FARTHEST_SHIFT))
    cdef Stream lots = tiebreak_of(b, c)
    cdef Creature there = c[0]
    cdef Spot spot
    cdef int place, count = 0, cell = next_reached(b, c, &search)
    cdef int cover = cover_against(b, place_of(c), place_of(target)) if c.ap else 0
    cdef int64_t harm = harm_from(b, c, hazards_under(b, c, cell))
    cdef bint is_better, circles = has(b, FLANKING) and c.ap and is_melee(b, c, prospect)
    while (cell := reach_next(b, c, &search, &spot)) != NONE:
        if obstruction(b, c, cell) != VACANT:
            continue
        there.x, there.y = spot.x, spot.y
        is_better = harm and harm_from(b, c, hazards_under(b, c, cell)) < harm
        is_better = is_better or (circles and is_caught_off_guard(b, &there, target))
        is_better = is_better or (cover and cover_against(b, spot, place_of(target)) < cover)
        if is_better or (has(b, COVER) and is_sheltered(b, dangers, spot)):
            place, cells[count] = below(&lots, count + 1), cell
            cells[count], cells[place], count = cells[place], cell, count + 1
    return count


cdef void weigh_positions(Planner* planner, const Prospect* prospect) noexcept nogil:
    """A melee fighter gives up no ground for cover, and nobody a shot that it has."""
    cdef const Battle* b = planner.survey.evaluator.b
    cdef const Creature* c = planner.survey.evaluator.c
    cdef Spot target = place_of(prospect.candidate.target)
    cdef int32_t cells[(2 * FARTHEST_SHIFT + 1) * (2 * FARTHEST_SHIFT + 1)]
    cdef Place place = place_here(c)
    cdef bint in_harm = harm_from(b, c, hazards_under(b, c, cell_of(b.grid, place.spot))) > 0
    cdef bint has_shot = value_from(planner, prospect, place.spot) > 0, melee = is_melee(b, c, prospect)
    cdef int index, gap, gained, away = prospect.candidate.distance
    cdef int64_t value
    for index in range(list_positions(planner, prospect, cells)):
        place.spot = spot_of(b.grid, cells[index], shape_of(c))
        value, gained = value_from(planner, prospect, place.spot), away - distance(b.grid, place.spot, target)
        if not (value or in_harm):
            if (has_shot and (c.ap or melee)) or (melee and gained <= 0):
                continue
        if not has_line(b, place.spot, target):  # Nearer as the crow flies may be no nearer on foot.
            gained = min(gained, 0)
        gap = max(away - gained - prospect.ideal, 0) if value else max(magnitude(prospect.gap) - gained, 1)
        place.move = action_at(MOVE, NONE, place.spot)
        if trace_move(planner.survey, &place):
            weigh_plan(planner, &place, prospect, value, gap, not has_shot and gained > 0)
