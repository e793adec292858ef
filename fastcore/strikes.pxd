# The resolver: one attack roll at one creature, and all that follows from it.
from affray.fastcore.rolls cimport UNKNOWN, Roll
from affray.fastcore.state cimport Action, Battle, Creature, Riders
from affray.fastcore.tables cimport Option, Strike


cpdef enum Outcome:
    MISS
    HIT
    CRITICAL_HIT

cdef struct Stance:  # Of an attacker toward a target, for all the rolls of one action.
    int distance
    int into_melee  # See rolls.reassess.


cdef void spend_rounds(Battle* b, Creature* c, const Strike* strike, int rounds) noexcept nogil
cdef void log_roll(
    Battle* b, const Creature* c, const Strike* strike, const Action* action, const Roll* roll, int face, int outcome
) noexcept nogil
cdef Outcome roll_to_hit(
    Battle* b, Creature* c, const Strike* strike, const Action* action, const Roll* roll
) noexcept nogil
cdef int aiming_numbers(const Battle* b, const Creature* target, int index) noexcept nogil
cdef bint strike_at(
    Battle* b, Creature* c, const Option* option, int index, const Action* action, Stance* stance, Riders* riders
) noexcept nogil
cdef void glance(Battle* b, Creature* c, const Strike* strike, Creature* target) noexcept nogil


cdef inline Stance stance_at(int distance) noexcept nogil:
    cdef Stance stance
    stance.distance, stance.into_melee = distance, UNKNOWN
    return stance
