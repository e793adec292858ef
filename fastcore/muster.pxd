# Starting a battle, adding a creature to one, and rebuilding what is derived.
from libc.stdint cimport uint64_t

from affray.fastcore.state cimport Battle, Creature


cdef void muster(Battle* b, uint64_t seed, uint64_t number) noexcept nogil
cdef Creature* enlist(Battle* b, int kind, int team) noexcept nogil
cdef void set_hit_points(Battle* b, Creature* c, int hp) noexcept nogil
cdef void restore(Battle* b) noexcept nogil
cdef void reseed(Battle* b, uint64_t seed) noexcept nogil
