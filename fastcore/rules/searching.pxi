# Where each side will look for its enemies in this round, when some may be hidden.
#
# Its leads are those that it sees, and the places where it last saw the others, until it has been there. With no lead
# it heads for cells that it has not yet seen: first across the map, and then for a few at random.
#
# Uses base: bits, streams; model: grid, state, tables; space: geometry, lookouts, neighbours, occupancy, sight, views;
#   paths: leads, regions.


cdef enum:
    SCOUTS = 8  # Of a side's creatures, so many note what they see.
    GOAL_TRIES = 48
    SEARCH_STREAMS = 1 << 20  # Children of the battle's key, by round.


cdef inline int search_patience(const Grid* grid) noexcept nogil:
    """The rounds after which a place that has not been reached is given up."""
    return 6 + (grid.width + grid.height) // 8


cdef bint has_been_there(const Battle* b, int side, Spot spot) noexcept nogil:
    cdef int32_t found[MAX_FOUND]
    cdef int index
    for index in range(everyone_within(b, spot, 1, found)):
        if has_role(b, creature(b, found[index]), LOOKOUT, side):
            return True
    return False


cdef bint follow_leads(Battle* b, int side) noexcept nogil:
    """Say whether it must search. Without fog, it knows whether anybody is hidden."""
    cdef const Creature* c
    cdef Sighting* sighting
    cdef Spot lost
    cdef bint is_cold, has_lead = False, has_cause = b.tables.rules.fog
    cdef int id
    for id in range(b.state.count):
        c = creature(b, id)
        if not other_sides(b, c) >> side & 1:
            continue
        sighting = sighting_of(b, c, side)
        sighting.lead_x, sighting.lead_y = c.round_x, c.round_y
        if is_hidden_from(c, side):
            has_cause = True
            if sighting.y and sighting.age < COLD:
                lost = spot_at(sighting.x, sighting.y, 0)
                is_cold = sighting.age >= search_patience(b.grid) or has_been_there(b, side, lost)
                sighting.age = COLD if is_cold else sighting.age + 1
            sighting.lead_x, sighting.lead_y = sighting.x * (sighting.age < COLD), sighting.y * (sighting.age < COLD)
        has_lead |= sighting.lead_y != 0
    return has_cause and not has_lead


cdef inline uint32_t* searched_layer(const Battle* b) noexcept nogil:
    return b.layers + <size_t>b.tables.hazard_count * b.grid.cell_count


cdef int send_scouts(Battle* b, int side, Stream* lots, int32_t* scouts) noexcept nogil:
    """List some of the side's creatures that are awake, by lot."""
    cdef int id, place, count = 0
    for id in range(b.state.count):
        if has_role(b, creature(b, id), LOOKOUT, side) and not creature(b, id).asleep:
            place = count if count < SCOUTS else below(lots, count + 1)
            if place < SCOUTS:
                scouts[place] = id
            count += 1
    return min(count, <int>SCOUTS)


cdef bint is_worth_searching(const Battle* b, const Creature* c, int cell) noexcept nogil:
    """Whether its side has not seen the cell, and it could get there."""
    cdef const int32_t* layer
    if searched_layer(b)[cell] >> c.side & 1 or not entry_cost(b.terrain, shape_of(c), c.gait, cell):
        return False
    if b.terrain.featureless:
        return True
    layer = regions_for(b.terrain, b.scratch, shape_of(c), c.gait).layer
    return region_of(layer, cell) == region_of(layer, cell_of(b.grid, place_of(c)))


cdef int draw_goal(const Battle* b, const Creature* c, bint across, Stream* lots) noexcept nogil:
    """A cell, or NONE. One `across` the map is about opposite the creature."""
    cdef Spot opposite = spot_at(b.grid.stride - 1 - c.x, b.grid.rows - 1 - c.y, 0)
    cdef int _, cell, goal = NONE, ties = 0, least = PLENTY
    for _ in range(GOAL_TRIES):
        cell = below(lots, b.grid.cell_count)
        if is_worth_searching(b, c, cell) and distance(b.grid, opposite, spot_of(b.grid, cell, 0)) < least:
            goal, least = cell, across * distance(b.grid, opposite, spot_of(b.grid, cell, 0))
    for cell in range(b.grid.cell_count if goal == NONE else 0):
        if is_worth_searching(b, c, cell) and wins_tie(lots, &ties):
            goal = cell
    return goal


cdef void set_goals(Battle* b, int side) noexcept nogil:
    cdef TeamState* plan = &b.state.teams[side]
    cdef Stream lots = substream(substream(b.state.key, SEARCH_STREAMS + b.state.round), side)
    cdef int32_t scouts[SCOUTS]
    cdef int32_t witness
    cdef const Creature* scout
    cdef Spot goal
    cdef int index, cell, kept = 0, count = send_scouts(b, side, &lots, scouts)
    cdef bint is_first = plan.search_age == 0, gives_up = plan.search_age > 2 * search_patience(b.grid)
    if count == 0:
        return
    for index in range(count):
        mark_sight(b, creature(b, scouts[index]), searched_layer(b), bit(side))
    for index in range(SEARCH_GOALS):
        if find_goal(b, side, index, &goal):
            if gives_up or look_for(b, LOOKOUT, side, NULL, goal, &witness, 1):
                plan.search_goals[index][0] = plan.search_goals[index][1] = 0
                searched_layer(b)[cell_of(b.grid, goal)] |= bit(side)
            else:
                kept |= 1 << index
    plan.search_age = 1 if gives_up or not kept else plan.search_age + 1
    for index in range(0 if kept == 1 else 1 if is_first else <int>SEARCH_GOALS):
        if kept >> index & 1:
            continue
        scout = creature(b, scouts[below(&lots, count)])
        cell = draw_goal(b, scout, is_first, &lots)
        if cell == NONE and not kept:  # It has looked everywhere, and begins again.
            for cell in range(b.grid.cell_count):
                searched_layer(b)[cell] &= ~bit(side)
            cell = draw_goal(b, scout, is_first, &lots)
        if cell != NONE:
            goal, kept = spot_of(b.grid, cell, 0), kept | 1 << index
            plan.search_goals[index][0], plan.search_goals[index][1] = user_column(b.grid, goal.x, goal.y) + 1, goal.y


cdef void plan_searches(Battle* b) noexcept nogil:
    """As a round begins."""
    cdef int side, index
    for side in range(b.views):
        if follow_leads(b, side):
            set_goals(b, side)
        else:
            for index in range(SEARCH_GOALS):
                b.state.teams[side].search_goals[index][0] = b.state.teams[side].search_goals[index][1] = 0
