from affray.fastcore.state cimport Action, Battle, Provocation


cdef bint offer_reaction(Battle* b, const Provocation* provocation) noexcept nogil
cdef Action choose_reaction(const Battle* b, const Provocation* provocation, int mind) noexcept nogil  # Pure.
cdef void react(Battle* b, const Provocation* provocation, Action action) noexcept nogil  # A legal one.
cdef void abandon_action(Battle* b) noexcept nogil
