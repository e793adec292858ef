from affray.fastcore.state cimport Action, Battle, Creature


cdef void run_tactics(Battle* b) noexcept nogil
cdef Action choose_action(const Battle* b, const Creature* c, int mind) noexcept nogil  # Changes nothing.
