# The resolver: one attack roll at one creature, and all that follows from it.
from affray.fastcore.rolls cimport Roll
from affray.fastcore.state cimport Action, Battle, Creature, Riders
from affray.fastcore.tables cimport Option, Strike


cpdef enum Outcome:
    MISS
    HIT
    CRITICAL_HIT


cdef void spend_rounds(Battle* b, Creature* c, const Strike* strike, int rounds) noexcept nogil
cdef void log_roll(
    Battle* b, const Creature* c, const Strike* strike, const Action* action, const Roll* roll, int face, int outcome
) noexcept nogil
cdef Outcome roll_to_hit(
    Battle* b, Creature* c, const Strike* strike, const Action* action, const Roll* roll
) noexcept nogil
cdef int aiming_numbers(const Battle* b, const Creature* target, int index) noexcept nogil
cdef bint strike_at(
    Battle* b, Creature* c, const Option* option, int index, const Action* action, int distance, Riders* riders
) noexcept nogil
cdef void glance(Battle* b, Creature* c, const Strike* strike, Creature* target) noexcept nogil
