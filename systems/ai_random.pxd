from affray.fastcore.state cimport Action, Battle, Creature


cdef Action random_action(const Battle* b, const Creature* c) noexcept nogil
