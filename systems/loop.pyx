"""The compiled loop."""

from affray.fastcore.checks cimport rare
from affray.fastcore.state cimport IDLE, ONGOING, Creature, creature, is_halted, is_hosted
from affray.systems.attacks cimport run_attacks
from affray.systems.conditions cimport run_conditions
from affray.systems.movement cimport run_movement
from affray.systems.tactics cimport run_tactics
from affray.systems.turns cimport run_turns
from affray.systems.victory cimport run_victory


cdef void tick(Battle* b) noexcept nogil:
    run_turns(b)
    run_tactics(b)
    run_movement(b)
    run_attacks(b)
    run_conditions(b)
    run_victory(b)


cdef Stop stop_of(Battle* b) noexcept nogil:
    cdef const Creature* c
    cdef int index
    cdef bint waits = False
    if rare(is_halted(b)):
        return AWAITS_ANSWER if b.state.ending == ONGOING else FINISHED
    if b.state.acting_count == 0 or not is_hosted(b, creature(b, b.acting[0])) or b.state.underway.stage != IDLE:
        return STILL_GOING
    for index in range(b.state.acting_count):
        c = creature(b, b.acting[index])
        if c.acting and c.intent.verb:
            return STILL_GOING
        waits |= c.acting
    return AWAITS_INTENT if waits else STILL_GOING


cdef Stop advance(Battle* b, int64_t work) noexcept nogil:
    """Tick until the battle stops, or about `work` creatures have had a tick."""
    cdef Stop stop = stop_of(b)
    while stop == STILL_GOING and work > 0:
        tick(b)
        work -= b.state.acting_count + 1
        stop = stop_of(b)
    return stop
