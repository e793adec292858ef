# Coming to another cell: by one's own steps, pushed or pulled, or in one leap.
# Uses base: bits, streams; model: chain, events, features, grid, state; space: geometry, lines, occupancy; creatures:
#   derived; rules: hazards, watching.


cdef void log_place(Battle* b, const Creature* c, EventType event_type, Spot spot) noexcept nogil:
    cdef Event* event = log_event(b.log, event_type, c.id)
    event.x, event.y = spot.x, spot.y


cdef inline void enter_cell(Battle* b, Creature* c, Spot spot, EventType how) noexcept nogil:
    """The one way in which a creature on the map comes to another cell. `come_to_rest` follows the last.

    Ruling: a mover among allies still holds the last cell that was free, and ends there if it is stopped.
    """
    if has_any(b, HIDING | SLEEPERS):
        watch_step(b, c, spot)
    if is_logged(b):
        log_place(b, c, how, spot)
    if rare(has(b, HAZARDS)) and how != <EventType>RELOCATED:
        meet_hazards(b, c, spot)
    if obstruction(b, c, cell_of(b.grid, spot)) == VACANT:
        relocate(b, c, spot)


cdef inline void come_to_rest(Battle* b, Creature* c) noexcept nogil:
    b.state.lively_round = b.state.round
    if c.gait != WALKING:  # Its Speed may depend on the ground.
        refresh_body(b, c)
    stir(b, c)


cdef void displace(Battle* b, Creature* c, Spot spot) noexcept nogil:
    """To a place that has room for it, against its will or by no path. That ends any move that it was making."""
    cdef Underway* underway = &b.state.underway
    if spot.x == c.x and spot.y == c.y:
        return
    enter_cell(b, c, spot, PLACED)
    come_to_rest(b, c)
    if underway.stage in (LEAVING, ENTERING) and underway.actor == c.id:
        underway.path.length, underway.step, underway.reactor = 0, 0, b.state.count
        underway.stage, underway.start_x, underway.start_y = ENTERING, c.x, c.y


cdef void shove(Battle* b, const Creature* source, Creature* c, int cells) noexcept nogil:
    """Straight away from the source, or for fewer than 0 cells toward it, until something is in the way."""
    cdef Spot spot = place_of(c), start = nearest_cell(b.grid, place_of(source), spot)
    cdef Spot end = nearest_cell(b.grid, spot, start)
    cdef Heading heading = heading_of(b.grid, (end.x - start.x) * sign(cells), (end.y - start.y) * sign(cells))
    cdef int _, direction, cell = cell_of(b.grid, spot), error = heading.first_steps + heading.second_steps
    for _ in range(magnitude(cells) if error and source != c else 0):
        direction = next_on_line(&heading, &error)
        if cells < 0 and distance(b.grid, spot, place_of(source)) <= 1:
            break
        if not step_cost(b.grid, shape_of(c), c.gait, cell, direction):
            break
        if obstruction(b, c, cell + b.grid.steps[direction]) != VACANT:
            break
        spot, cell = beside(b.grid, spot, direction), cell + b.grid.steps[direction]
        if has(b, HAZARDS):
            meet_hazards(b, c, spot)
    displace(b, c, spot)


cdef void teleport(Battle* b, Creature* c, int cells, Spot mark, bint toward) noexcept nogil:
    """To the place within so many cells that is nearest to the mark, or farthest from it. It needs no line."""
    cdef Stream lots = tiebreak_of(b, c)
    cdef Spot spot, best = place_of(c), start = spot_at(c.x, c.y, 0)
    cdef int x, y, score, ties = 1, way = 1 if toward else -1, least = way * distance(b.grid, best, mark) * 256
    for y in range(c.y - cells, c.y + cells + 1):
        for x in range(c.x - cells, c.x + cells + 1):
            spot = spot_at(x, y, shape_of(c))
            if distance(b.grid, start, spot_at(x, y, 0)) <= cells and has_room(b, c, spot):
                score = way * distance(b.grid, spot, mark) * 256 + distance(b.grid, start, spot_at(x, y, 0))
                if score <= least:
                    least, ties = score, ties if score == least else 0
                    best = spot if wins_tie(&lots, &ties) else best
    displace(b, c, best)
