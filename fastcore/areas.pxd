# Where an area attack is aimed, where it lands, and what it covers.
from libc.stdint cimport int32_t

from affray.fastcore.grid cimport Spot, spot_at
from affray.fastcore.state cimport Action, Battle, Creature, creature, place_of
from affray.fastcore.tables cimport Area, Strike


cdef struct Blast:  # An area in a place.
    const Area* area
    int outline
    int facing
    Spot origin

cdef struct Miss:  # How a grenade goes astray: 1d`sides` + `plus` cells in a random direction.
    int sides
    int plus
    bint from_thrower


cdef Spot cell_in_sight(const Battle* b, Spot of, Spot viewer) noexcept nogil
cdef Blast aim_blast(const Battle* b, const Creature* c, const Strike* strike, const Action* action) noexcept nogil
cdef int covered_cells(const Battle* b, const Creature* c, const Blast* blast, int32_t* cells) noexcept nogil
cdef int caught_in(const Battle* b, const Creature* c, const Blast* blast, int32_t* ids) noexcept nogil
cdef void scatter_splash(const Battle* b, const Creature* c, Blast* blast, int face) noexcept nogil
cdef Miss grenade_miss(int total) noexcept nogil
cdef void scatter_grenade(
    const Battle* b, const Creature* c, Blast* blast, Miss miss, int direction_face, int distance_face
) noexcept nogil


cdef inline Spot aimed_cell(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    """The action names a cell or a target."""
    if action.y:
        return spot_at(action.x, action.y, 0)
    cdef Spot target = place_of(creature(b, action.target))
    return cell_in_sight(b, target, place_of(c)) if target.shape else target
