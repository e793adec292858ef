# What a creature's conditions, wounds and weapons make of its kind's numbers.
from libc.stdint cimport uint64_t

from affray.fastcore.checks cimport lowest_bit
from affray.fastcore.state cimport Battle, Creature, kind_of
from affray.fastcore.tables cimport CELL_FEET, Condition


cdef enum:
    DEFENSIVE_AC = 2


cdef void refresh(Battle* b, Creature* c) noexcept nogil
cdef void refresh_body(const Battle* b, Creature* c) noexcept nogil
cdef void refresh_weapons(Battle* b, Creature* c) noexcept nogil
cdef int condition_value(const Battle* b, const Creature* c, int condition) noexcept nogil
cdef int speed_by(const Battle* b, const Creature* c, int mode) noexcept nogil


cdef inline int pop_bit(uint64_t* bits) noexcept nogil:
    cdef int index = lowest_bit(bits[0])
    bits[0] &= bits[0] - 1
    return index


cdef inline const Condition* pop_condition(const Battle* b, uint64_t* conditions) noexcept nogil:
    return &b.tables.conditions[pop_bit(conditions)]


cdef inline int full_action_points(const Battle* b, const Creature* c) noexcept nogil:
    cdef int points = kind_of(b, c).action_points
    cdef uint64_t rest = c.conditions & b.tables.point_conditions
    while rest:
        points += pop_condition(b, &rest).action_points
    return max(0, min(points, 255))


cdef inline void set_defending(Creature* c, bint defending) noexcept nogil:
    c.ac += DEFENSIVE_AC * (defending - c.defending)
    c.touch_ac += DEFENSIVE_AC * (defending - c.defending)
    c.defending = defending


cdef inline int feet_left(const Creature* c) noexcept nogil:
    """Reckoned from what is spent, so that a change of Speed tells at once."""
    return max(0, c.speed * (1 + c.dashes) - c.moved)


cdef inline bint can_move(const Creature* c) noexcept nogil:
    return c.speed > 0 and not c.prone


cdef inline int cells_left(const Creature* c) noexcept nogil:
    return 0 if c.prone else feet_left(c) // CELL_FEET
