# Distance fields over the terrain alone: for each cell, what it costs to get from there to a destination. They live in
# the scratch memory, and each stays valid only until the next is asked for.
#
# Uses base: bits; model: features, grid, state, tables, workspace; space: geometry; paths: leads.

from libc.string cimport memset


cdef extern from "paths/fields.h" nogil:
    void keep_least "affray_keep_least"(int32_t* field, const int32_t* other, int count)


cdef enum:
    UNREACHED = 0x7F7F7F7F  # So that memset can write it.
    ANY_COST = 1 << 28
    SHORT_ROUTE = 16  # On a large map, routes this short share a few slots, which stay in the processor's cache.
    SHORT_SLOTS = 8
    ROUTE_MARGIN = 8  # Cells: the widest footprint, and a step.


cdef struct Flood:
    const Grid* grid
    int32_t* field
    int32_t* queue
    int tail
    int shape
    int gait


cdef inline uint8_t* trail_of(const Battle* b, const int32_t* route) noexcept nogil:
    """On a small map, a byte for each cell that is cleared when the route is filled; otherwise NULL."""
    return b.scratch.trails + (route - b.scratch.routes) if b.scratch.trails else NULL


cdef Flood begin_flood(const Battle* b, int32_t* field, int shape, int gait) noexcept nogil:
    """In a field that has been cleared."""
    cdef Flood flood
    flood.grid, flood.field, flood.queue, flood.tail = b.terrain, field, b.scratch.queue, 0
    flood.shape, flood.gait = shape, gait
    return flood


cdef inline void clear_cells(int32_t* first, size_t count) noexcept nogil:
    memset(first, UNREACHED & 0xFF, count * sizeof(int32_t))


cdef inline void seed(Flood* flood, int cell) noexcept nogil:
    if flood.field[cell]:
        flood.field[cell] = 0
        flood.queue[flood.tail] = cell
        flood.tail += 1


cdef void seed_around(Flood* flood, Spot dest) noexcept nogil:
    """The destination's own cells; or for a large traveller, which might not fit there, every place beside them."""
    cdef const Grid* grid = flood.grid
    cdef const Shape* theirs = &grid.shapes[dest.shape]
    cdef const Shape* own = &grid.shapes[flood.shape]
    cdef int x, y, cell
    if flood.shape == 0:
        for x in range(theirs.count):
            seed(flood, cell_of(grid, dest) + theirs.offsets[x])
        return
    cdef int left = max(dest.x + theirs.low_x - own.high_x - 1, 0)
    cdef int right = min(dest.x + theirs.high_x - own.low_x + 2, grid.stride)
    for y in range(max(dest.y - own.high_y - 1, 0), min(dest.y + theirs.high_y + 2, grid.rows)):
        for x in range(left, right):
            cell = y * grid.stride + x
            if flood.field[cell] and entry_cost(grid, flood.shape, flood.gait, cell):
                if not is_hex(grid) or distance(grid, spot_at(x, y, flood.shape), dest) <= 1:
                    seed(flood, cell)


cdef bint spread(Flood flood, int limit) noexcept nogil:
    """As a local search does, but through creatures. Say whether it got everywhere that it can within `limit`."""
    cdef const Grid* grid = flood.grid
    cdef const uint8_t* corners = grid.corners[flood.shape]
    cdef uint64_t ways
    cdef int cell, level, neighbour, cost, head = 0
    while head < flood.tail:
        cell = flood.queue[head]
        head += 1
        if cell < 0:
            flood.queue[flood.tail] = ~cell
            flood.tail += 1
            continue
        level = flood.field[cell]
        if level >= limit:
            return False
        ways = ways_equal(grid, flood.field + cell, UNREACHED, -1) & ~corners[cell]
        while ways:
            neighbour = cell + grid.steps[pop_bit(&ways)]
            cost = entry_cost(grid, flood.shape, flood.gait, neighbour)
            if cost:
                flood.field[neighbour] = level + cost
                flood.queue[flood.tail] = neighbour ^ 1 - cost
                flood.tail += 1
    return True


cdef inline int traveller(int dest, int shape, int gait) noexcept nogil:
    return (dest * SHAPES + shape) * GAITS + gait


cdef inline RouteKey* slot_for(const Battle* b, uint64_t dest, int variant, int limit, int32_t** field) noexcept nogil:
    cdef Scratch* scratch = b.scratch
    cdef size_t slot = (dest + variant * 1237) & (scratch.route_slots - 1)
    if limit <= SHORT_ROUTE and b.grid.cell_count > SMALL_MAP:
        slot &= SHORT_SLOTS - 1
    field[0] = scratch.routes + slot * b.grid.cell_count
    return &scratch.route_keys[slot]


cdef inline bint holds_route(
    const Battle* b, const RouteKey* slot, uint64_t dest, int variant, int limit
) noexcept nogil:
    return slot.key == (dest << 8 | variant) + 1 and slot.limit >= limit and may_take(b, ROUTE_CACHE)


cdef void claim_route(const Grid* grid, RouteKey* slot, int32_t* field, uint64_t dest, int variant) noexcept nogil:
    """Clear the field, for a route with no limit."""
    cdef int y
    if slot.key == 0 or slot.right - slot.left == grid.stride:
        clear_cells(field, grid.cell_count)
    else:
        for y in range(slot.top, slot.bottom):
            clear_cells(field + y * grid.stride + slot.left, slot.right - slot.left)
    slot[0] = RouteKey((dest << 8 | variant) + 1, ANY_COST, 0, 0, grid.stride, grid.rows)


cdef void fill_route(
    const Battle* b, const Creature* c, Spot dest, int limit, RouteKey* slot, int32_t* field
) noexcept nogil:
    cdef const Grid* grid = b.grid
    cdef Flood flood = begin_flood(b, field, shape_of(c), c.gait)
    seed_around(&flood, dest)
    slot.limit = ANY_COST if spread(flood, limit) else limit
    limit += ROUTE_MARGIN
    slot.left, slot.right = max(dest.x - limit, 0), min(dest.x + limit + 1, grid.stride)
    slot.top, slot.bottom = max(dest.y - limit, 0), min(dest.y + limit + 1, grid.rows)
    if trail_of(b, field):
        memset(trail_of(b, field), 0, grid.cell_count)


cdef const int32_t* route_between(
    const Battle* b, const Creature* c, Spot source, Spot dest, int limit
) noexcept nogil:
    """NULL if its way from `source` costs more than `limit`. Cells that cost more than that one may be left UNREACHED.

    So on a large map a route costs as much as the ground that it covers, and not as much as the map. The same
    goes for large creatures, whose routes are too many to stay cached.
    """
    cdef int32_t* field
    cdef RouteKey* slot
    cdef int start = cell_of(b.grid, source), end = cell_of(b.grid, dest)
    cdef int variant = traveller(dest.shape, shape_of(c), c.gait), wanted = ANY_COST
    if (b.grid.cell_count > SMALL_MAP or shape_of(c) or dest.shape) and may_take(b, ROUTE_CACHE):
        wanted = min(distance(b.grid, source, dest) + 1, limit)
    while True:
        slot = slot_for(b, end, variant, wanted, &field)
        if not holds_route(b, slot, end, variant, wanted):
            claim_route(b.grid, slot, field, end, variant)
            fill_route(b, c, dest, wanted, slot, field)
        if field[start] <= slot.limit or slot.limit >= limit:
            return field if field[start] <= limit else NULL
        wanted = min(field[start], 2 * slot.limit + 2, limit)


cdef const int32_t* route_to_zone(const Battle* b, const Creature* c, const Zone* zone) noexcept nogil:
    cdef uint64_t key = <uint64_t>zone.width << 39 | <uint64_t>zone.height << 26 | zone.y << 13 | zone.x
    cdef const Shape* shape = &b.grid.shapes[shape_of(c)]
    cdef int32_t* field
    cdef Flood flood
    cdef Spot cell
    cdef int column, row, index, x, y
    cdef int variant = traveller(SHAPES, shape_of(c), c.gait)
    cdef RouteKey* slot = slot_for(b, key, variant, ANY_COST, &field)
    if not holds_route(b, slot, key, variant, ANY_COST):
        claim_route(b.grid, slot, field, key, variant)
        flood = begin_flood(b, field, shape_of(c), c.gait)
        for row in range(zone.y, zone.y + zone.height):
            for column in range(zone.x, zone.x + zone.width):
                cell = from_user(b.grid, column, row, 0)
                for index in range(shape.count):
                    x, y = cell.x - shape.dx[index], cell.y - shape.dy[index]
                    if on_map(b.grid, x, y) and entry_cost(b.grid, shape_of(c), c.gait, y * b.grid.stride + x):
                        seed(&flood, y * b.grid.stride + x)
        spread(flood, ANY_COST)
    return field


cdef bint claim_front(const Battle* b, int wanted, int32_t** field) noexcept nogil:
    """Point `field` at memory that is kept for this round under the key `wanted`, and say whether it must be filled."""
    cdef Scratch* scratch = b.scratch
    cdef FrontKey* key
    cdef int index, slot = -1
    for index in range(FRONTS):
        key = &scratch.front_keys[index]
        if key.epoch == b.epoch and key.round == b.state.round:
            if key.traveller == wanted:
                field[0] = scratch.fronts + <size_t>index * b.grid.cell_count
                return not may_take(b, ROUTE_CACHE)
        elif slot < 0:
            slot = index
    if slot < 0:
        slot = scratch.next_front = (scratch.next_front + 1) % FRONTS
    key = &scratch.front_keys[slot]
    key.epoch, key.round, key.traveller = b.epoch, b.state.round, wanted
    field[0] = scratch.fronts + <size_t>slot * b.grid.cell_count
    return True


cdef bint merge_routes(const Battle* b, const Creature* c, int32_t* front) noexcept nogil:
    """Make a single creature's front from the routes to each cell of it, if at most one of those is not cached."""
    cdef const Shape* shape
    cdef RouteKey* slot
    cdef int32_t* field
    cdef Spot lead
    cdef int index, part, cell, filled = 0, variant = traveller(0, 0, c.gait)
    clear_cells(front, b.grid.cell_count)
    for index in range(count_leads(b)):
        if find_lead(b, c.side, index, &lead) == NONE:
            continue
        shape = &b.grid.shapes[lead.shape]
        for part in range(shape.count):
            cell = cell_of(b.grid, lead) + shape.offsets[part]
            slot = slot_for(b, cell, variant, ANY_COST, &field)
            if not holds_route(b, slot, cell, variant, ANY_COST):
                if filled:
                    return False
                claim_route(b.grid, slot, field, cell, variant)
                fill_route(b, c, spot_of(b.grid, cell, 0), ANY_COST, slot, field)
                filled += 1
            keep_least(front, field, b.grid.cell_count)
    return True


cdef const int32_t* route_to_front(const Battle* b, const Creature* c) noexcept nogil:
    """To the nearest of its side's leads.

    One field serves a whole side for a round. Building it from the anchors, which are state, and not from where the
    enemies are when it is first wanted, is what keeps it out of saves and clones.
    """
    cdef int32_t* field
    if not claim_front(b, traveller(c.side, shape_of(c), c.gait), &field):
        return field
    if shape_of(c) == 0 and b.grid.cell_count <= SMALL_MAP and not is_crowd(b) and may_take(b, ROUTE_CACHE):
        if merge_routes(b, c, field):
            return field
    cdef Flood flood = begin_flood(b, field, shape_of(c), c.gait)
    cdef int index
    cdef Spot lead
    clear_cells(field, b.grid.cell_count)
    for index in range(count_leads(b)):
        if find_lead(b, c.side, index, &lead) != NONE:
            seed_around(&flood, lead)
    spread(flood, ANY_COST)
    return flood.field
