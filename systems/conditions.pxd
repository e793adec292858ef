from affray.fastcore.state cimport Battle


cdef void run_conditions(Battle* b) noexcept nogil
