# Hit points, body parts, and being in or out of the fight.
from libc.stdint cimport uint64_t

from affray.fastcore.state cimport Battle, Creature


cdef struct Harm:
    int amount
    int part  # Or NONE.
    int condition  # That dealt it, or NONE.
    bint nonlethal


cdef void harm(Battle* b, const Creature* source, Creature* c, Harm blow) noexcept nogil
cdef void heal(Battle* b, const Creature* source, Creature* c, int amount) noexcept nogil
cdef void set_pool(Battle* b, Creature* c, int part, int hp) noexcept nogil
cdef void disable_parts(Battle* b, Creature* c, uint64_t parts) noexcept nogil
cdef void set_status(Battle* b, Creature* c, int status) noexcept nogil
cdef void fall(Battle* b, const Creature* source, Creature* c, int status) noexcept nogil
cdef void count_in(Battle* b, Creature* c) noexcept nogil


cdef inline Harm harm_of(int amount, int part, int condition, bint nonlethal) noexcept nogil:
    cdef Harm blow
    blow.amount, blow.part, blow.condition, blow.nonlethal = amount, part, condition, nonlethal
    return blow


cdef inline int vigour(const Creature* c) noexcept nogil:
    """The damage, of either sort, that would put it out of the fight."""
    return c.hp - c.nonlethal
