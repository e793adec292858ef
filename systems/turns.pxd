from affray.fastcore.state cimport Battle


cdef void run_turns(Battle* b) noexcept nogil
