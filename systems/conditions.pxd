from affray.fastcore.state cimport END_TURN, SHAKE_OFF, Battle, Creature
from affray.systems.spending cimport has_dawdled


cdef void run_conditions(Battle* b) noexcept nogil
cdef void shake_off(Battle* b, Creature* c) noexcept nogil
cdef void end_turn(Battle* b, Creature* c) noexcept nogil


cdef inline void tend_conditions(Battle* b, Creature* c) noexcept nogil:
    if c.intent.verb == SHAKE_OFF:
        shake_off(b, c)
    if (c.intent.verb == END_TURN or has_dawdled(b, c)) and c.acting:
        end_turn(b, c)
