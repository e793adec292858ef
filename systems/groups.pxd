from affray.fastcore.state cimport Battle


cdef void finish_group_tick(Battle* b) noexcept nogil
cdef int keep_acting(Battle* b) noexcept nogil
