# The map: square or hex cells, footprints and terrain.
#
# Kernels use their own coordinates, in which the map has a border one cell thick and hexes are axial. So on both grids
# a neighbour is a fixed offset away, and no step from a cell of the map leaves the array. A cell is y * stride + x.
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t

from affray.fastcore.checks cimport check, magnitude
from affray.fastcore.premises cimport PLAIN


cdef enum:
    SHAPES = 5
    MAX_FOOTPRINT = 36
    GROUNDS = 7
    GAITS = 4

cpdef enum Ground:
    OPEN
    WALL
    DIFFICULT
    WATER
    GLASS
    SMOKE
    BORDER

cdef enum Gait:
    WALKING
    WADING  # Land and water.
    SWIMMING  # Water alone.
    FLYING


cdef struct Shape:  # A footprint, from its anchor: the leftmost cell of its top row.
    int8_t low_x
    int8_t high_x
    int8_t high_y
    int8_t high_sum  # Of x + y; the least is 0.
    int32_t count
    int8_t dx[MAX_FOOTPRINT]
    int8_t dy[MAX_FOOTPRINT]
    int32_t offsets[MAX_FOOTPRINT]

cdef struct Spot:  # A footprint in a place.
    int32_t x
    int32_t y
    int64_t shape  # Wide, since GCC passes 12 bytes by way of the stack, which stalls the load.

cdef struct Grid:
    uint8_t* ground
    uint64_t digest  # Of the ground.
    int32_t stride
    int32_t rows
    int32_t cell_count  # stride * rows
    int32_t width  # The user's.
    int32_t height
    bint hex
    bint featureless  # Nothing but open ground and smoke: the straight way is the best.
    bint transparent  # Nothing blocks a line.
    bint plain_sight  # There is no water, so what can be seen can be walked to straight.
    int32_t directions  # Clockwise from east. On squares the odd ones are diagonal.
    int32_t steps[8]
    int8_t dx[8]
    int8_t dy[8]
    int8_t direction_of[3][3]  # By dy + 1 and dx + 1.
    uint8_t* under[SHAPES]  # For a shape anchored on each cell: the Grounds beneath it, as bits.
    uint8_t* corners[SHAPES]  # Likewise: the directions in which a step would cut a solid corner, as bits.
    uint8_t* elbow_room  # Unless `transparent`: from each cell, the least box with anything that can block a line.
    uint8_t costs[GAITS][1 << GROUNDS]  # To enter, in cells, by `under`; 0 where it cannot be.
    Shape shapes[SHAPES]


cdef class Terrain:
    cdef Grid grid
    cdef bytearray cells
    cdef bytearray layers
    cdef bytearray rooms
    cdef object workspace  # Shared by the battles that run under the GIL; made on first use.


cdef Spot nearest_cell(const Grid* grid, Spot of, Spot to) noexcept nogil


cdef inline bint is_hex(const Grid* grid) noexcept nogil:
    return not PLAIN and grid.hex


cdef inline int direction_count(const Grid* grid) noexcept nogil:
    return 8 if PLAIN else grid.directions


cdef inline bint are_single(Spot one, Spot other) noexcept nogil:
    """Whether both footprints are of one cell."""
    return PLAIN or one.shape | other.shape == 0


cdef inline Spot spot_at(int x, int y, int shape) noexcept nogil:
    cdef Spot spot
    spot.x, spot.y, spot.shape = x, y, shape
    return spot


cdef inline int cell_of(const Grid* grid, Spot spot) noexcept nogil:
    check(0 <= spot.x < grid.stride and 0 <= spot.y < grid.rows)
    return spot.y * grid.stride + spot.x


cdef inline Spot spot_of(const Grid* grid, int cell, int shape) noexcept nogil:
    return spot_at(cell % grid.stride, cell // grid.stride, shape)


cdef inline Spot beside(const Grid* grid, Spot spot, int direction) noexcept nogil:
    check(0 <= direction < grid.directions)
    return spot_at(spot.x + grid.dx[direction], spot.y + grid.dy[direction], spot.shape)


cdef inline int row_shift(const Grid* grid, int row) noexcept nogil:
    """The kernels' x of the user's column 0 in the user's `row`."""
    return 1 + ((grid.height - 1) >> 1) - (row >> 1) if is_hex(grid) else 1


cdef inline Spot from_user(const Grid* grid, int column, int row, int shape) noexcept nogil:
    return spot_at(column + row_shift(grid, row), row + 1, shape)


cdef inline int user_column(const Grid* grid, int x, int y) noexcept nogil:
    return x - row_shift(grid, y - 1)


cdef inline int user_row(int y) noexcept nogil:
    return y - 1


cdef inline bint on_map(const Grid* grid, int x, int y) noexcept nogil:
    return 0 <= x < grid.stride and 0 <= y < grid.rows and grid.ground[y * grid.stride + x] != BORDER


cdef inline bint lies_on_map(const Grid* grid, Spot spot) noexcept nogil:
    """The whole footprint, whatever the terrain."""
    return on_map(grid, spot.x, spot.y) and not grid.under[spot.shape][cell_of(grid, spot)] >> BORDER & 1


cdef inline bint is_solid(const Grid* grid, int cell) noexcept nogil:
    check(0 <= cell < grid.cell_count)
    return grid.costs[<int>FLYING][grid.under[0][cell]] == 0


cdef inline int distance(const Grid* grid, Spot a, Spot b) noexcept nogil:
    """Between the nearest cells. Footprints are convex, so it is the widest gap along an axis of the grid."""
    cdef int dx = b.x - a.x, dy = b.y - a.y
    cdef int gap
    if are_single(a, b):
        gap = max(magnitude(dx), magnitude(dy))
        return max(gap, magnitude(dx + dy)) if is_hex(grid) else gap
    cdef const Shape* first = &grid.shapes[a.shape]
    cdef const Shape* second = &grid.shapes[b.shape]
    gap = max(dx + second.low_x - first.high_x, first.low_x - dx - second.high_x, 0)
    gap = max(gap, dy - first.high_y, -dy - second.high_y)
    return max(gap, dx + dy - first.high_sum, -dx - dy - second.high_sum) if is_hex(grid) else gap


cdef inline int entry_cost(const Grid* grid, int shape, int gait, int cell) noexcept nogil:
    """Cells of movement to put the anchor on `cell`, or 0 if the terrain forbids it."""
    check(0 <= cell < grid.cell_count)
    return grid.costs[gait][grid.under[shape][cell]]


cdef inline int step_cost(const Grid* grid, int shape, int gait, int cell, int direction) noexcept nogil:
    """As `entry_cost`, for a step from `cell`, which may not cut a solid corner."""
    if grid.corners[shape][cell] >> direction & 1:
        return 0
    return entry_cost(grid, shape, gait, cell + grid.steps[direction])
