"""A coarse map of the nearest enemy: one entry for each tile of 4×4 cells, built at most once a round for a side."""

from libc.stdint cimport int32_t, int64_t

from affray.fastcore.checks cimport check, prefetch, rare
from affray.fastcore.grid cimport Grid, is_hex, spot_at
from affray.fastcore.routes cimport claim_front
from affray.fastcore.state cimport creature, shape_of
from affray.fastcore.tables cimport NONE


cdef enum:
    TILE_BITS = 2
    TILE = 1 << TILE_BITS
    NOWHERE = -(1 << 20)  # Farther than REMOTEST from any tile.
    REMOTEST = 0x7FFFFFFF

cdef struct Beacon:  # Places are doubled, so that the middle of a tile is whole.
    int32_t id
    int32_t x
    int32_t y
    int32_t remoteness  # From the middle of the tile, squared.


cdef inline int middle(int tile) noexcept nogil:
    return 2 * TILE * tile + TILE + 1


cdef inline void offer(bint hex, Beacon* tile, int column, int row, const Beacon* other) noexcept nogil:
    cdef int64_t dx = other.x - middle(column), dy = other.y - middle(row)
    cdef int64_t remoteness = dx * dx + dy * dy + (dx * dy if hex else 0)
    if rare(remoteness < tile.remoteness):
        tile.id, tile.x, tile.y, tile.remoteness = other.id, other.x, other.y, remoteness


cdef void sweep(bint hex, Beacon* tiles, int columns, int rows, int way) noexcept nogil:
    """Pass beacons down the map if `way` is 1, up if it is -1, and both ways along each row."""
    cdef Beacon* line
    cdef int step, row, column
    for step in range(rows):
        row = step if way > 0 else rows - 1 - step
        line = tiles + row * columns
        for column in range(columns if step else 0):
            offer(hex, &line[column], column, row, &line[column - way * columns])
        for column in range(1, columns):
            offer(hex, &line[column], column, row, &line[column - 1])
        for column in range(columns - 2, -1, -1):
            offer(hex, &line[column], column, row, &line[column + 1])


cdef void light_beacons(const Battle* b, int side, Beacon* tiles, int columns, int rows) noexcept nogil:
    cdef const Creature* other
    cdef Beacon beacon
    cdef int index, column, row
    for index in range(columns * rows):
        tiles[index].id, tiles[index].x, tiles[index].y, tiles[index].remoteness = NONE, NOWHERE, 0, REMOTEST
    for index in range(b.state.order_count):
        if index + 8 < b.state.order_count:
            prefetch(&b.creatures[b.order[index + 8]].side)
            prefetch(&b.creatures[b.order[index + 8]].anchor_y)
        other = creature(b, b.order[index])
        if other.side != side and other.anchor_y:
            beacon.id = other.id
            beacon.x = 2 * other.anchor_x + b.grid.shapes[shape_of(other)].low_x + b.grid.shapes[shape_of(other)].high_x
            beacon.y = 2 * other.anchor_y + b.grid.shapes[shape_of(other)].high_y
            column, row = other.anchor_x - 1 >> TILE_BITS, other.anchor_y - 1 >> TILE_BITS
            offer(is_hex(b.grid), &tiles[row * columns + column], column, row, &beacon)
    sweep(is_hex(b.grid), tiles, columns, rows, 1)
    sweep(is_hex(b.grid), tiles, columns, rows, -1)


cdef int nearest_beacon(const Battle* b, const Creature* c, Spot* bearing) noexcept nogil:
    """An enemy that was about the nearest when the round began, and may have fallen since; or NONE.

    `bearing` lies from the creature as that enemy did from its tile, so that ranks march abreast and do not bunch.
    """
    cdef const Grid* grid = b.grid
    cdef int columns = (grid.stride - 3 >> TILE_BITS) + 1, rows = (grid.rows - 3 >> TILE_BITS) + 1
    cdef int column = c.x - 1 >> TILE_BITS, row = c.y - 1 >> TILE_BITS
    cdef int32_t* memory
    check(columns * rows * sizeof(Beacon) <= grid.cell_count * sizeof(int32_t))
    if claim_front(b, ~c.side, &memory):
        light_beacons(b, c.side, <Beacon*>memory, columns, rows)
    cdef const Beacon* beacon = &(<Beacon*>memory)[row * columns + column]
    cdef int dx = beacon.x - middle(column), dy = beacon.y - middle(row)
    if max(dx, -dx, dy, -dy) <= 2 * TILE:
        dx, dy = beacon.x - 2 * c.x, beacon.y - 2 * c.y
    bearing[0] = spot_at(c.x + dx // 2, c.y + dy // 2, 0)
    return beacon.id
