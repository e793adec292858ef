# Leaving hazards, meeting them, and their end.
# Uses model: chain, effects, events, features, grid, passives, state, tables; space: areas, geometry, hazards,
#   occupancy.


cdef void log_cell(Battle* b, int actor, int cell) noexcept nogil:
    cdef Event* event = log_event(b.log, CELL, actor)
    event.x, event.y = cell % b.grid.stride, cell // b.grid.stride


cdef void lay_hazard(
    Battle* b, const Creature* source, const Operation* operation, const int32_t* cells, int count
) noexcept nogil:
    """Ruling: it ends at this point of a later round. Where it lies already, the later end counts."""
    cdef uint32_t* layer = hazard_layer(b, operation.amount)
    cdef uint32_t end = LASTING
    cdef int index, actor = source.id if source else NONE
    if operation.usual.rounds:
        end = operation.usual.rounds << RANK_BITS | b.state.turn_rank + 1
    b.state.next_expiry = min(b.state.next_expiry, end)
    for index in range(count):
        layer[cells[index]] = max(layer[cells[index]], end)
        if b.tables.hazards[operation.amount].ground != OPEN:
            reshape_ground(b, cells[index])
        if is_logged(b):
            log_cell(b, actor, cells[index])
    if is_logged(b) and count:
        log_event(b.log, HAZARD_LAID, actor).subject = operation.amount


cdef int cells_around(const Battle* b, Spot spot, int radius, int32_t* cells) noexcept nogil:
    """List those to which an area would spread from a footprint, in `cells`, which holds MAX_AREA."""
    cdef const Shape* shape = &b.grid.shapes[spot.shape]
    cdef Spot cell
    cdef int x, y, count = 0
    radius = min(radius, <int>HORIZON)
    for y in range(spot.y - radius, spot.y + shape.high_y + radius + 1):
        for x in range(spot.x + shape.low_x - radius, spot.x + shape.high_x + radius + 1):
            cell = spot_at(x, y, 0)
            if distance(b.grid, spot, cell) <= radius:
                count = spread_to(b, nearest_cell(b.grid, spot, cell), cell, False, cells, count)
    return count


cdef void lay_around(Battle* b, const Creature* source, const Operation* operation, Spot spot) noexcept nogil:
    cdef int32_t cells[MAX_AREA]
    lay_hazard(b, source, operation, cells, cells_around(b, spot, operation.radius, cells))


cdef void end_hazards(Battle* b, bint new_round) noexcept nogil:
    """As a round or a group's turn begins."""
    cdef uint32_t* layer
    cdef uint32_t now = (1 << RANK_BITS) - 1 if new_round else b.state.turn_rank + 1
    cdef int hazard, cell, ended
    if b.state.next_expiry > (<uint32_t>LASTING - 1 if new_round else now):
        return
    b.state.next_expiry = LASTING
    for hazard in range(b.tables.hazard_count):
        layer, ended = hazard_layer(b, hazard), 0
        for cell in range(b.grid.cell_count):
            if layer[cell] == 0 or layer[cell] == LASTING:
                continue
            layer[cell] = 0 if layer[cell] <= now else layer[cell] - (new_round << RANK_BITS)
            if layer[cell]:
                b.state.next_expiry = min(b.state.next_expiry, layer[cell])
                continue
            if b.tables.hazards[hazard].ground != OPEN:
                reshape_ground(b, cell)
            if is_logged(b):
                log_cell(b, NONE, cell)
            ended += 1
        if is_logged(b) and ended:
            log_event(b.log, HAZARD_ENDED, NONE).subject = hazard


cdef void meet_hazards(Battle* b, Creature* c, Spot spot) noexcept nogil:
    """Those on a spot that it has not met in this turn. Their effects wait in the chain."""
    cdef Extra* extra = extra_of(b, c)
    cdef uint32_t met = hazards_met(b, c), new = hazards_under(b, c, cell_of(b.grid, spot)) & ~met
    cdef Moment moment = moment_for(c, NULL)
    cdef Link* link = add_link(b, DUE_HAZARDS, &moment) if new else NULL
    if link:
        link.subject = new
        extra.hazards_met, extra.met_round, extra.met_rank = met | new, b.state.round, b.state.turn_rank
