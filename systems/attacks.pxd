from affray.fastcore.state cimport Action, Battle, Creature


cdef void run_attacks(Battle* b) noexcept nogil
cdef void attack_as_planned(Battle* b, Creature* c) noexcept nogil
cdef void attack_in_group(Battle* b, Creature* c) noexcept nogil
cdef void use_option(Battle* b, Creature* c, const Action* action) noexcept nogil  # A legal USE; see Underway.hits.
