# Which way the enemy lies, as the crow flies, for creatures that see none near by.
#
# It is a coarse map, with one entry for each tile of 4×4 cells, built at most once a round for a side.
#
# Uses base: bits; model: grid, state, tables; space: geometry; paths: leads, routes.


cdef enum:
    TILE_BITS = 2
    TILE = 1 << TILE_BITS
    REMOTEST = 1 << 30  # Of a tile with no enemy yet. No two places on a map are so far apart.


cdef struct Tile:  # About the nearest enemy. Places are doubled, so that the middle of a tile is whole.
    int32_t id
    int32_t dx  # From the middle of the tile.
    int32_t dy
    int32_t remoteness  # That distance, squared.


cdef inline int middle(int tile) noexcept nogil:
    return 2 * TILE * tile + TILE + 1


cdef inline void pass_on(bint hex, const Tile* other, int across, int down, Tile* tile) noexcept nogil:
    """Offer a tile its neighbour's enemy, which lies that many tiles `across` or `down` from it."""
    cdef int x = 2 * TILE * across, y = 2 * TILE * down
    cdef int remoteness = other.remoteness + x * (2 * other.dx + x) + y * (2 * other.dy + y)
    if hex:
        remoteness += x * other.dy + y * other.dx
    if rare(remoteness < tile.remoteness):
        tile.id, tile.dx, tile.dy, tile.remoteness = other.id, other.dx + x, other.dy + y, remoteness


cdef inline void pass_across_map(bint hex, Tile* tiles, int columns, int rows, int way) noexcept nogil:
    """Pass enemies down the map if `way` is 1, up if it is -1, and both ways along each row."""
    cdef Tile* line
    cdef Py_ssize_t step, column
    for step in range(rows):
        line = tiles + (step if way > 0 else rows - 1 - step) * columns
        for column in range(columns if step else 0):
            pass_on(hex, &line[column - way * columns], 0, -way, &line[column])
        for column in range(1, columns):
            pass_on(hex, &line[column - 1], -1, 0, &line[column])
        for column in range(columns - 2, -1, -1):
            pass_on(hex, &line[column + 1], 1, 0, &line[column])


cdef inline void enter_lead(const Grid* grid, int id, Spot lead, Tile* tiles, int columns) noexcept nogil:
    cdef int column = lead.x - 1 >> TILE_BITS, row = lead.y - 1 >> TILE_BITS
    cdef int dx = 2 * lead.x - middle(column), dy = 2 * lead.y - middle(row)
    if lead.shape:
        dx += grid.shapes[lead.shape].low_x + grid.shapes[lead.shape].high_x
        dy += grid.shapes[lead.shape].high_y
    cdef int remoteness = squared_length(is_hex(grid), dx, dy)
    cdef Tile* tile = &tiles[row * columns + column]
    cdef Tile discarded  # Writing to it saves a branch.
    tile = tile if remoteness < tile.remoteness else &discarded
    tile.id, tile.dx, tile.dy, tile.remoteness = id, dx, dy, remoteness


cdef void fill_tiles(const Battle* b, int side, Tile* tiles, int columns, int rows) noexcept nogil:
    cdef Spot lead
    cdef int index, id
    for index in range(columns * rows):
        tiles[index].id, tiles[index].dx, tiles[index].dy, tiles[index].remoteness = NONE, 0, 0, REMOTEST
    for index in range(count_leads(b)):
        id = find_lead(b, side, index, &lead)
        if id != NONE:
            enter_lead(b.grid, id, lead, tiles, columns)
    pass_across_map(is_hex(b.grid), tiles, columns, rows, 1)
    pass_across_map(is_hex(b.grid), tiles, columns, rows, -1)


cdef int bearing_to_enemy(const Battle* b, const Creature* c, Spot* bearing) noexcept nogil:
    """What `find_lead` gives for about the nearest lead; or NONE.

    `bearing` lies from the creature as that enemy did from its tile, so that ranks march abreast and do not bunch.
    """
    cdef const Grid* grid = b.grid
    cdef int columns = (grid.stride - 3 >> TILE_BITS) + 1, rows = (grid.rows - 3 >> TILE_BITS) + 1
    cdef int column = c.x - 1 >> TILE_BITS, row = c.y - 1 >> TILE_BITS
    cdef int32_t* memory
    check(columns * rows * sizeof(Tile) <= grid.cell_count * sizeof(int32_t))
    if rare(claim_front(b, ~c.side, &memory)):
        fill_tiles(b, c.side, <Tile*>memory, columns, rows)
    cdef const Tile* tile = &(<Tile*>memory)[row * columns + column]
    cdef bint near = max(magnitude(tile.dx), magnitude(tile.dy)) <= 2 * TILE
    cdef int dx = tile.dx + near * (middle(column) - 2 * c.x), dy = tile.dy + near * (middle(row) - 2 * c.y)
    bearing[0] = spot_at(c.x + dx // 2, c.y + dy // 2, 0)
    return tile.id
