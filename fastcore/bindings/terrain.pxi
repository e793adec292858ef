# The owner of a map's terrain, and the footprints on it.
# Uses model: grid; space: geometry.

from cpython.bytearray cimport PyByteArray_AS_STRING

from zlib import crc32

# To each neighbour, clockwise from east.
SQUARE_STEPS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
HEX_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


# The first and last x of each row of a footprint.
_SQUARE_SHAPES = [[(0, side - 1)] * side for side in (1, 2, 3, 4, 6)]
_HEX_SHAPES = [
    [(0, 0)],
    [(0, 1), (0, 0)],
    [(0, 1), (-1, 1), (-1, 0)],
    [(0, 2), (-1, 2), (-1, 1), (-1, 0)],
    [(0, 2), (-1, 2), (-2, 2), (-2, 1), (-2, 0)],
]


_COSTS = (  # By Gait; the columns are open, wall, difficult, water, glass, smoke, low cover, border.
    (1, 0, 2, 0, 0, 1, 2, 0),
    (1, 0, 2, 1, 0, 1, 2, 0),
    (0, 0, 0, 1, 0, 0, 0, 0),
    (1, 0, 1, 1, 0, 1, 1, 0),
)


cdef void map_ground(Grid* grid, int shape) noexcept nogil:
    """Fill the shape's two layers, which start as zeros. They make a step cost two lookups, whatever the footprint."""
    cdef uint8_t* under = grid.under[shape]
    cdef uint8_t* corners = grid.corners[shape]
    cdef const uint8_t* single = grid.under[0]
    cdef int index, cell, offset, before, after, count = grid.cell_count
    cdef int solid = 1 << WALL | 1 << GLASS | 1 << BORDER
    if shape == 0:
        for cell in range(count):
            under[cell] = 1 << grid.ground[cell]
    for index in range(grid.shapes[shape].count if shape else 0):
        offset = grid.shapes[shape].offsets[index]  # To wrap round a row, or run off the end, it passes the border.
        for cell in range(max(0, -offset), min(count, count - offset)):
            under[cell] |= single[cell + offset]
    for index in range(1, 0 if grid.hex or grid.featureless else 8, 2):
        before, after = grid.steps[index - 1], grid.steps[(index + 1) & 7]
        for cell in range(grid.stride, count - grid.stride):
            corners[cell] |= ((under[cell + before] | under[cell + after]) & solid != 0) << index


cdef inline void pass_radius_on(const Grid* grid, int cell, int way) noexcept nogil:
    """From the four neighbours that a sweep of the cells in that `way` has passed."""
    cdef uint8_t* room = grid.open_radius
    cdef int behind = cell - way * grid.stride
    room[cell] = min(room[cell], 1 + min(room[cell - way], room[behind - 1], room[behind], room[behind + 1]))


cdef void measure_open_radius(Grid* grid) noexcept nogil:
    """Up to 255. On squares no line between two cells of the map meets the border, so there it does not count."""
    cdef int cell, first = grid.stride + 1, last = grid.cell_count - grid.stride - 2
    cdef int blockers = 1 << WALL | 1 << GLASS | 1 << SMOKE | grid.hex << BORDER
    for cell in range(grid.cell_count):
        grid.open_radius[cell] = 0 if blockers >> grid.ground[cell] & 1 else 255
    for cell in range(first, last + 1):
        pass_radius_on(grid, cell, 1)
    for cell in range(last, first - 1, -1):
        pass_radius_on(grid, cell, -1)


cdef int mixed_cost(tuple costs, int grounds) except -1:
    """A footprint pays for the worst ground beneath it."""
    cdef int ground, worst = 0
    for ground in range(GROUNDS):
        if grounds >> ground & 1:
            if costs[ground] == 0:
                return 0
            worst = max(worst, <int>costs[ground])
    return worst


cdef int lay_out_shape(Shape* shape, list rows, int stride) except -1:
    cells = [(x, y) for y, (first, last) in enumerate(rows) for x in range(first, last + 1)]
    for index, (x, y) in enumerate(cells):
        shape.dx[index], shape.dy[index], shape.offsets[index] = x, y, y * stride + x
        shape.low_x, shape.high_x = min(shape.low_x, x), max(shape.high_x, x)
        shape.high_y, shape.high_sum = y, max(shape.high_sum, x + y)
    shape.count = len(cells)
    return 0


cdef class Terrain:
    """A map that never changes. `ground` holds a Ground for each of the user's cells, row by row."""

    def __cinit__(self, int width, int height, bint hex, bytes ground not None):
        if not (0 < width <= 4096 and 0 < height <= 4096 and len(ground) == width * height):
            raise ValueError("the ground does not match the map's size")
        if ground.translate(None, bytes(range(BORDER))):
            raise ValueError("unknown ground")
        cdef Grid* grid = &self.grid
        cdef int row, start, index, place, pattern
        grid.width, grid.height, grid.hex = width, height, hex
        grid.stride = width + row_shift(grid, 0) + 1
        grid.rows = height + 2
        grid.cell_count = grid.stride * grid.rows
        grid.per_stride = (<uint64_t>1 << 40) // grid.stride + 1
        self.given, self.cells = ground, bytearray([<int>BORDER]) * grid.cell_count
        for row in range(height):
            start = cell_of(grid, from_user(grid, 0, row, 0))
            self.cells[start:start + width] = ground[row * width:(row + 1) * width]
        grid.ground = <uint8_t*>PyByteArray_AS_STRING(self.cells)
        grid.digest = crc32(ground)
        grid.featureless = not ground.translate(None, bytes([<int>OPEN, <int>SMOKE]))
        grid.transparent = not ground.translate(None, bytes([<int>OPEN, <int>DIFFICULT, <int>WATER, <int>LOW_COVER]))
        grid.has_no_water, grid.has_glass = <int>WATER not in ground, <int>GLASS in ground
        grid.has_low_cover = <int>LOW_COVER in ground

        steps = HEX_STEPS if hex else SQUARE_STEPS
        grid.directions = len(steps)
        for index, (dx, dy) in enumerate(steps):
            grid.dx[index], grid.dy[index], grid.steps[index] = dx, dy, dy * grid.stride + dx
            grid.direction_of[dy + 1][dx + 1] = index
            place = 4 * (dy + 1) + dx + 1
            for pattern in range(PATTERNS):
                grid.ways_of[pattern] |= (pattern >> place & 1) << index
        for row in range(GAITS):
            for index in range(1 << GROUNDS):
                grid.costs[row][index] = mixed_cost(_COSTS[row], index)
        self.layers = bytearray(2 * SHAPES * <size_t>grid.cell_count)
        for index, rows in enumerate(_HEX_SHAPES if hex else _SQUARE_SHAPES):
            lay_out_shape(&grid.shapes[index], rows, grid.stride)
            grid.under[index] = <uint8_t*>PyByteArray_AS_STRING(self.layers) + 2 * index * <size_t>grid.cell_count
            grid.corners[index] = grid.under[index] + grid.cell_count
            map_ground(grid, index)
        if not grid.transparent:
            self.rooms = bytearray(grid.cell_count)
            grid.open_radius = <uint8_t*>PyByteArray_AS_STRING(self.rooms)
            measure_open_radius(grid)

    def ground(self):
        """What the constructor was given."""
        return self.given

    def footprint(self, int x, int y, int shape):
        """The user's cells under a shape anchored at the user's (x, y); some may be off the map."""
        if not (0 <= shape < SHAPES and 0 <= x < self.grid.width and 0 <= y < self.grid.height):
            raise ValueError("no such shape or cell")
        cdef Spot anchor = from_user(&self.grid, x, y, shape)
        cdef const Shape* outline = &self.grid.shapes[shape]
        cdef int index
        cells = []
        for index in range(outline.count):
            x, y = anchor.x + outline.dx[index], anchor.y + outline.dy[index]
            cells.append((user_column(&self.grid, x, y), user_row(y)))
        return cells
