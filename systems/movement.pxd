from affray.fastcore.state cimport Battle


cdef void run_movement(Battle* b) noexcept nogil
