# The interface of each express loop. Its battles must meet the premises that setup.py builds it with.
from libc.stdint cimport int64_t, uint64_t

from affray.fastcore.state cimport Battle


cdef void begin(Battle* b, uint64_t seed, uint64_t number) noexcept nogil  # As muster.muster.
cdef int proceed(Battle* b, int64_t work) noexcept nogil  # As loop.advance; returns a Stop.
