from libc.stdint cimport int64_t

from affray.fastcore.state cimport Battle


cdef int64_t finish_group_turns(Battle* b, int64_t most) noexcept nogil
