from libc.stdint cimport int32_t

from affray.fastcore.state cimport Battle, Creature


cdef enum:
    OPENINGS_RADIUS = 5


cdef bint is_hemmed_in(const Battle* b, const Creature* c) noexcept nogil
cdef int nearest_openings(const Battle* b, const Creature* c, int reach, int32_t* cells) noexcept nogil
