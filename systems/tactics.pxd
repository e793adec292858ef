from affray.fastcore.state cimport Action, Battle, Creature


cdef void run_tactics(Battle* b) noexcept nogil

# Neither of these changes anything.
cdef Action decide(const Battle* b, const Creature* c, int mind) noexcept nogil
cdef Action choose_action(const Battle* b, const Creature* c, int mind) noexcept nogil
