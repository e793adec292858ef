from affray.fastcore.state cimport Battle


cdef void run_victory(Battle* b) noexcept nogil
cdef void end_battle(Battle* b, int ending, int winner) noexcept nogil
