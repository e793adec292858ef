# The map: square or hex cells, footprints and terrain.
#
# Kernels use their own coordinates, in which the map has a border one cell thick and hexes are axial. So on both grids
# a neighbour is a fixed offset away, and no step from a cell of the map leaves the array. A cell is y * stride + x.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t


cdef enum:
    SHAPES = 5
    MAX_FOOTPRINT = 36
    GROUNDS = 8
    GAITS = 4
    PATTERNS = 0x758


cpdef enum Ground:
    OPEN
    WALL
    DIFFICULT
    WATER
    GLASS
    SMOKE
    LOW_COVER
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
    bint has_low_cover
    bint has_glass
    bint has_no_water  # There is no water, so what can be seen can be walked to straight.
    int32_t directions  # Clockwise from east. On squares the odd ones are diagonal.
    int32_t steps[8]
    int8_t dx[8]
    int8_t dy[8]
    int8_t direction_of[3][3]  # By dy + 1 and dx + 1.
    uint64_t per_stride  # 2 ** 40 over `stride`, rounded up: a cell's row takes no division.
    uint8_t* under[SHAPES]  # For a shape anchored on each cell: the Grounds beneath it, as bits.
    uint8_t* corners[SHAPES]  # Likewise: the directions in which a step would cut a solid corner, as bits.
    uint8_t* open_radius  # Unless `transparent`: from each cell, the least box with anything that can block a line.
    uint8_t costs[GAITS][1 << GROUNDS]  # To enter, in cells, by `under`; 0 where it cannot be.
    Shape shapes[SHAPES]
    uint8_t ways_of[PATTERNS]  # For each pattern of space/around.h: its directions, as bits.
