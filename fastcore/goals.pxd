# Where an APPROACH is going, and what guides it there.
from libc.stdint cimport int32_t, uint8_t

from affray.fastcore.gear cimport farthest
from affray.fastcore.grid cimport Grid, Spot, distance
from affray.fastcore.lines cimport has_line
from affray.fastcore.occupancy cimport touches_zone
from affray.fastcore.state cimport Action, Battle, Creature, place_of
from affray.fastcore.tables cimport Zone


cdef enum:
    CROWD_RANKS = 2  # In a crowd, nobody pushes through more allies in a row than this.

cdef enum Halt:  # Why a walk toward a goal ends.
    ARRIVED
    SPENT
    BLOCKED

cdef struct Goal:
    const Creature* target  # Or NULL.
    const Zone* zone  # Or NULL.
    const int32_t* field  # The guide; NULL for the plain distance to `spot`.
    uint8_t* trail  # Or NULL. For each cell of `field`: 2 more than its obvious step, or 0 until that is known.
    Spot spot  # The target's place, or the bearing of a beacon.
    bint has_spot
    int twice_x  # Where the anchor would be, doubled, with the two footprints centred on each other.
    int twice_y
    int nearest
    int farthest
    bint any_enemy  # Will do, if the way to the target is blocked.


cdef void set_goal(const Battle* b, const Creature* c, const Action* action, Goal* goal) noexcept nogil
cdef bint will_do(const Battle* b, const Creature* c, const Goal* goal, Spot spot) noexcept nogil
cdef int walking_distance(const Battle* b, const Creature* c, const Creature* target) noexcept nogil


cdef inline bint is_in_range(const Battle* b, const Goal* goal, Spot spot, const Creature* target) noexcept nogil:
    cdef int gap = distance(b.grid, spot, place_of(target))
    return goal.nearest <= gap <= goal.farthest and has_line(b, spot, place_of(target))


cdef inline bint has_arrived(const Battle* b, const Goal* goal, Spot spot) noexcept nogil:
    if goal.target:
        return is_in_range(b, goal, spot, goal.target)
    return goal.zone != NULL and touches_zone(b.grid, goal.zone, spot)


cdef inline int height(const Grid* grid, const Goal* goal, Spot spot, int cell) noexcept nogil:
    return goal.field[cell] if goal.field else distance(grid, spot, goal.spot)
