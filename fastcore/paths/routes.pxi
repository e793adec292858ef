# Distance fields over the terrain alone: for each cell, what it costs to get from there to a destination. They live in
# the scratch memory, and each stays valid only until the next is asked for.
#
# Uses base: bits; model: features, grid, state, tables, workspace; space: geometry.

from libc.string cimport memset


cdef enum:
    UNREACHED = 0x7F7F7F7F  # So that memset can write it.


cdef struct Flood:
    const Grid* grid
    int32_t* field
    int32_t* queue
    int tail
    int shape
    int gait


cdef inline uint8_t* trail_of(const Battle* b, const int32_t* route) noexcept nogil:
    """On a small map, a byte for each cell that is cleared when `route_to` makes the route; otherwise NULL."""
    return b.scratch.trails + (route - b.scratch.routes) if b.scratch.trails else NULL


cdef Flood begin_flood(const Battle* b, int32_t* field, int shape, int gait) noexcept nogil:
    cdef Flood flood
    flood.grid, flood.field, flood.queue, flood.tail = b.grid, field, b.scratch.queue, 0
    flood.shape, flood.gait = shape, gait
    memset(field, UNREACHED & 0xFF, b.grid.cell_count * sizeof(int32_t))
    return flood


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
    cdef Spot spot
    cdef int x, y
    if flood.shape == 0:
        for x in range(theirs.count):
            seed(flood, cell_of(grid, dest) + theirs.offsets[x])
        return
    for y in range(dest.y - own.high_y - 1, dest.y + theirs.high_y + 2):
        for x in range(dest.x + theirs.low_x - own.high_x - 1, dest.x + theirs.high_x - own.low_x + 2):
            spot = spot_at(x, y, flood.shape)
            if on_map(grid, x, y) and distance(grid, spot, dest) <= 1:
                if entry_cost(grid, flood.shape, flood.gait, cell_of(grid, spot)):
                    seed(flood, cell_of(grid, spot))


cdef void spread(Flood* flood) noexcept nogil:
    """As a local search does, but through creatures and with no limit."""
    cdef const Grid* grid = flood.grid
    cdef int32_t* field = flood.field
    cdef int32_t* queue = flood.queue
    cdef const uint8_t* under = grid.under[flood.shape]
    cdef const uint8_t* corners = grid.corners[flood.shape]
    cdef const uint8_t* costs = grid.costs[flood.gait]
    cdef int32_t steps[8]
    cdef int cell, neighbour, direction, cost, head = 0, tail = flood.tail
    for direction in range(8):  # On hexes the last two stay put, which finds nothing new.
        steps[direction] = grid.steps[direction]
    while head < tail:
        cell = queue[head]
        head += 1
        if cell < 0:
            queue[tail] = ~cell
            tail += 1
            continue
        for direction in range(8):
            neighbour = cell + steps[direction]
            check(0 <= neighbour < grid.cell_count)
            if field[neighbour] == UNREACHED:
                cost = costs[under[neighbour]]
                if cost and not corners[cell] >> direction & 1:
                    field[neighbour] = field[cell] + cost
                    queue[tail] = neighbour if cost == 1 else ~neighbour
                    tail += 1


cdef inline int traveller(int dest, int shape, int gait) noexcept nogil:
    return (dest * SHAPES + shape) * GAITS + gait


cdef inline bint claim_route(const Battle* b, uint64_t dest, int variant, int32_t** field) noexcept nogil:
    """Point `field` at the slot for this key, and say whether it must be filled."""
    cdef Scratch* scratch = b.scratch
    cdef uint64_t key = (dest << 8 | variant) + 1
    cdef size_t slot = (dest + variant * 1237) & (scratch.route_slots - 1)
    field[0] = scratch.routes + slot * b.grid.cell_count
    if scratch.route_keys[slot] == key:
        return not may_take(b, ROUTE_CACHE)
    scratch.route_keys[slot] = key
    return True


cdef const int32_t* route_to(const Battle* b, const Creature* c, Spot dest) noexcept nogil:
    cdef int32_t* field
    cdef Flood flood
    if claim_route(b, cell_of(b.grid, dest), traveller(dest.shape, shape_of(c), c.gait), &field):
        flood = begin_flood(b, field, shape_of(c), c.gait)
        seed_around(&flood, dest)
        spread(&flood)
        if trail_of(b, field):
            memset(trail_of(b, field), 0, b.grid.cell_count)
    return field


cdef const int32_t* route_to_zone(const Battle* b, const Creature* c, const Zone* zone) noexcept nogil:
    cdef uint64_t key = <uint64_t>zone.width << 39 | <uint64_t>zone.height << 26 | zone.y << 13 | zone.x
    cdef const Shape* shape = &b.grid.shapes[shape_of(c)]
    cdef int32_t* field
    cdef Flood flood
    cdef Spot cell
    cdef int column, row, index, x, y
    if claim_route(b, key, traveller(SHAPES, shape_of(c), c.gait), &field):
        flood = begin_flood(b, field, shape_of(c), c.gait)
        for row in range(zone.y, zone.y + zone.height):
            for column in range(zone.x, zone.x + zone.width):
                cell = from_user(b.grid, column, row, 0)
                for index in range(shape.count):
                    x, y = cell.x - shape.dx[index], cell.y - shape.dy[index]
                    if on_map(b.grid, x, y) and entry_cost(b.grid, shape_of(c), c.gait, y * b.grid.stride + x):
                        seed(&flood, y * b.grid.stride + x)
        spread(&flood)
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


cdef const int32_t* route_to_front(const Battle* b, const Creature* c) noexcept nogil:
    """To the nearest place where an enemy began this round.

    One field serves a whole side for a round. Building it from the anchors, which are state, and not from where the
    enemies are when it is first wanted, is what keeps it out of saves and clones.
    """
    cdef int32_t* field
    if not claim_front(b, traveller(c.side, shape_of(c), c.gait), &field):
        return field
    cdef Flood flood = begin_flood(b, field, shape_of(c), c.gait)
    cdef int index
    cdef const Creature* other
    for index in range(b.state.order_count):
        if index + 8 < b.state.order_count:
            prefetch(&b.creatures[b.order[index + 8]].side)
            prefetch(&b.creatures[b.order[index + 8]].round_y)
        other = creature(b, b.order[index])
        if other.side != c.side and other.round_y:
            seed_around(&flood, spot_at(other.round_x, other.round_y, shape_of(other)))
    spread(&flood)
    return flood.field
