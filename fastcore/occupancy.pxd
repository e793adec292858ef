# Who stands where, and who is near.
#
# `cells` holds a tag for each cell: 0 if vacant, else the occupant's id + 1, its side, and two flags. A crowd also has
# the index of boards.pxd, and a battle of few `State.roster` and `State.foes`. All follow from the positions alone,
# with no trace of how they came about, so a loaded battle answers queries as the saved one would.
from libc.stdint cimport int16_t, int32_t, uint32_t

from affray.fastcore.state cimport may_take
from affray.fastcore.features cimport OPEN_GROUND, SPATIAL_INDEX
from affray.fastcore.checks cimport check, lowest_bit
from affray.fastcore.grid cimport (
    SWIMMING,
    Grid,
    Shape,
    Spot,
    cell_of,
    entry_cost,
    is_hex,
    on_map,
    user_column,
    user_row,
)
from affray.fastcore.premises cimport PLAIN
from affray.fastcore.state cimport FEW, Battle, Creature, Roster, is_crowded, shape_of
from affray.fastcore.tables cimport Zone


cdef extern from "roster.h" nogil:
    ctypedef struct Bounds "affray_bounds":
        int16_t low[3]
        int16_t high[3]

    uint32_t measure "affray_measure"(
        const Roster* roster, int count, const Bounds* own, bint hex, int16_t radius, int16_t* gaps
    )


cdef enum:
    ANY_DISTANCE = 32767
    ID_BITS = (1 << 24) - 1
    SIDE_SHIFT = 24
    OBJECT_TAG = 1 << 30
    HORIZON = 25  # In a crowd, queries see no farther: the widest footprint and this on either side fit 57 bits.
    MAX_FOUND = 4096

cdef enum Crowding:
    VACANT = 0
    PASSABLE = 1  # Allies.
    BARRED = 2  # Enemies or objects.


cdef void occupy(Battle* b, Creature* c) noexcept nogil
cdef void vacate(Battle* b, Creature* c) noexcept nogil
cdef void relocate(Battle* b, Creature* c, Spot to) noexcept nogil
cdef void clear_occupancy(Battle* b) noexcept nogil
cdef Crowding footprint_crowding(const Battle* b, const Creature* c, int cell) noexcept nogil
cdef uint32_t scan_foes(const Battle* b, Spot spot, int side, int radius, int16_t* gaps) noexcept nogil
cdef int clearance(const Battle* b, Spot spot, int side, int limit) noexcept nogil
cdef int enemies_in_crowd(const Battle* b, Spot spot, int side, int radius, int32_t* found) noexcept nogil
cdef int nearest_enemies(const Battle* b, const Creature* c, int limit, int32_t* found, int* least) noexcept nogil
cdef int draw_nearest_enemy(const Battle* b, const Creature* c, int limit, int* gap) noexcept nogil
cdef bint touches_zone(const Grid* grid, const Zone* zone, Spot spot) noexcept nogil


cdef inline void bounds_of(const Grid* grid, Spot spot, Bounds* bounds) noexcept nogil:
    cdef const Shape* shape = &grid.shapes[spot.shape]
    bounds.low[0] = bounds.high[0] = spot.x
    bounds.low[1] = bounds.high[1] = spot.y
    bounds.low[2] = bounds.high[2] = spot.x + spot.y
    if not PLAIN:
        bounds.low[0] += shape.low_x
        bounds.high[0] += shape.high_x
        bounds.high[1] += shape.high_y
        bounds.high[2] += shape.high_sum


cdef inline uint32_t foes_within(const Battle* b, Spot spot, int side, int radius, int16_t* gaps) noexcept nogil:
    """In a battle of few: the enemies of `side` within `radius`, as bits. `gaps` gets FEW distances, by id."""
    cdef Bounds own
    if not may_take(b, SPATIAL_INDEX):
        return scan_foes(b, spot, side, radius, gaps)
    bounds_of(b.grid, spot, &own)
    return b.state.foes[side] & measure(
        &b.state.roster, b.state.count, &own, is_hex(b.grid), min(radius, <int>ANY_DISTANCE), gaps
    )


cdef inline int list_bits(uint32_t bits, int32_t* found) noexcept nogil:
    cdef int count = 0
    while bits:
        found[count] = lowest_bit(bits)
        bits &= bits - 1
        count += 1
    return count


cdef inline int enemies_within(const Battle* b, Spot spot, int side, int radius, int32_t* found) noexcept nogil:
    """List the enemies of `side` within `radius` of `spot`, each once, in `found`, which holds MAX_FOUND."""
    cdef int16_t gaps[FEW]
    if is_crowded(b):
        return enemies_in_crowd(b, spot, side, radius, found)
    return list_bits(foes_within(b, spot, side, radius, gaps), found)


cdef inline int occupant(const Battle* b, int cell) noexcept nogil:
    """An id, or NONE."""
    check(0 <= cell < b.grid.cell_count)
    return <int>(b.cells[cell] & ID_BITS) - 1


cdef inline int side_of(uint32_t tag) noexcept nogil:
    """With the flag of an object, which is thus on nobody's side."""
    return tag >> SIDE_SHIFT if PLAIN else tag >> SIDE_SHIFT & 127


cdef inline Crowding cell_crowding(const Battle* b, const Creature* c, int cell) noexcept nogil:
    check(0 <= cell < b.grid.cell_count)
    cdef uint32_t tag = b.cells[cell]
    cdef bint taken = (tag != 0) & (<int>(tag & ID_BITS) != c.id + 1)
    return <Crowding>(taken << (side_of(tag) != c.side))


cdef inline Crowding crowding(const Battle* b, const Creature* c, int cell) noexcept nogil:
    """Who else is under `c` with its anchor on `cell`, which the terrain must allow."""
    return cell_crowding(b, c, cell) if shape_of(c) == 0 else footprint_crowding(b, c, cell)


cdef inline bint is_on_plain(const Battle* b, const Creature* c) noexcept nogil:
    """Whether every cell of the map costs it one step, so that the terrain need not be read."""
    return (
        b.grid.featureless and not is_hex(b.grid) and shape_of(c) == 0 and c.gait != SWIMMING
        and may_take(b, OPEN_GROUND)
    )


cdef inline bint has_room(const Battle* b, const Creature* c, Spot spot) noexcept nogil:
    """Whether `c` could stand there. Any coordinates will do."""
    cdef bint inside
    if is_on_plain(b, c):
        inside = 0 < spot.x <= b.grid.width and 0 < spot.y <= b.grid.height
        return inside and crowding(b, c, cell_of(b.grid, spot)) == VACANT
    if not on_map(b.grid, spot.x, spot.y):
        return False
    cdef int cell = cell_of(b.grid, spot)
    return entry_cost(b.grid, shape_of(c), c.gait, cell) != 0 and crowding(b, c, cell) == VACANT


cdef inline bint zone_holds(const Grid* grid, const Zone* zone, int x, int y) noexcept nogil:
    return 0 <= user_column(grid, x, y) - zone.x < zone.width and 0 <= user_row(y) - zone.y < zone.height
