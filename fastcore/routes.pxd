# Distance fields over the terrain alone: for each cell, what it costs to get from there to a goal. They live in the
# scratch memory, and each stays valid only until the next is asked for.
from libc.stdint cimport int32_t, uint8_t

from affray.fastcore.grid cimport Spot
from affray.fastcore.state cimport Battle, Creature
from affray.fastcore.tables cimport Zone


cdef enum:
    UNREACHED = 0x7F7F7F7F  # So that memset can write it.


cdef const int32_t* route_to(const Battle* b, const Creature* c, Spot goal) noexcept nogil
cdef const int32_t* route_to_zone(const Battle* b, const Creature* c, const Zone* zone) noexcept nogil
cdef const int32_t* route_to_front(const Battle* b, const Creature* c) noexcept nogil
cdef bint claim_front(const Battle* b, int wanted, int32_t** field) noexcept nogil


cdef inline uint8_t* trail_of(const Battle* b, const int32_t* route) noexcept nogil:
    """On a small map, a byte for each cell that is cleared when `route_to` makes the route; otherwise NULL."""
    return b.scratch.trails + (route - b.scratch.routes) if b.scratch.trails else NULL
