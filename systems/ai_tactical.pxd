from affray.fastcore.state cimport Action, Battle, Creature, Provocation


cdef Action tactical_action(const Battle* b, const Creature* c) noexcept nogil
cdef Action tactical_reaction(
    const Battle* b, const Provocation* provocation, const Action* actions, int count
) noexcept nogil
