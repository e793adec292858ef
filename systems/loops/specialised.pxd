# The interface of a specialised loop.
# Uses model: state.

from libc.stdint cimport int64_t, uint64_t

from affray.fastcore.core cimport Battle, Stop


cdef void begin(Battle* b, uint64_t seed, uint64_t number) noexcept nogil
cdef Stop proceed(Battle* b, int64_t work) noexcept nogil
