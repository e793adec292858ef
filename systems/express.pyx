"""The entrances of an express loop. setup.py fuses this with every kernel behind it, once for each set of premises."""

from affray.fastcore.muster cimport muster
from affray.systems.loop cimport advance


cdef void begin(Battle* b, uint64_t seed, uint64_t number) noexcept nogil:
    muster(b, seed, number)


cdef int proceed(Battle* b, int64_t work) noexcept nogil:
    return advance(b, work)
