from affray.fastcore.state cimport Battle, Creature, Path


cdef void run_movement(Battle* b) noexcept nogil
cdef void move_as_intended(Battle* b, Creature* c) noexcept nogil
cdef void rush_along(Battle* b, Creature* c, const Path* path) noexcept nogil
