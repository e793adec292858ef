"""The compiled loop."""

from affray.fastcore.checks cimport rare
from affray.fastcore.state cimport DEFEND, IDLE, MOVE, ONGOING, STAND, USE, Creature, creature, is_halted, is_hosted
from affray.systems.attacks cimport attack_as_planned, run_attacks, run_planned_attacks
from affray.systems.conditions cimport run_conditions, tend_conditions
from affray.systems.movement cimport move_as_intended, run_movement
from affray.systems.tactics cimport decide, run_tactics
from affray.systems.turns cimport run_turns
from affray.systems.victory cimport run_victory


cdef inline void finish_tick(Battle* b) noexcept nogil:
    """All that follows the turn system."""
    cdef bint resumed = b.state.underway.stage != IDLE  # Then the host may have changed anything since the plans.
    run_tactics(b)
    run_movement(b)
    if resumed:
        run_attacks(b)
    else:
        run_planned_attacks(b)
    run_conditions(b)
    run_victory(b)


cdef void tick(Battle* b) noexcept nogil:
    run_turns(b)
    finish_tick(b)


cdef inline bint is_lone_ai(const Battle* b) noexcept nogil:
    if b.state.acting_count != 1 or b.state.underway.stage != IDLE:
        return False
    return not (is_hosted(b, creature(b, b.acting[0])) or creature(b, b.acting[0]).ordered)


cdef inline int finish_lone_turn(Battle* b, Creature* c) noexcept nogil:
    """The rest of this tick and the ticks after it, while an AI's creature is a group by itself. Return how many.

    These are the same steps as `finish_tick` and `run_turns` take, without the loops and the systems that would find
    nothing to do. That is a third of the cost of a small battle.
    """
    cdef int ticks = 1, mind = b.state.minds[c.team]
    while True:
        c.intent = decide(b, c, mind)
        if USE <= c.intent.verb <= DEFEND:
            attack_as_planned(b, c)
        elif MOVE <= c.intent.verb <= STAND:
            move_as_intended(b, c)
        if rare(b.state.underway.stage != IDLE):
            return ticks
        tend_conditions(b, c)
        if not c.acting or b.state.sides_left <= 1 or b.tables.has_goals:
            run_victory(b)
            if not c.acting or b.state.ending != ONGOING:
                return ticks
        c.idle += 1
        ticks += 1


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
        run_turns(b)
        if work > 1 and is_lone_ai(b):
            work -= finish_lone_turn(b, creature(b, b.acting[0]))
        else:
            finish_tick(b)
            work -= b.state.acting_count + 1
        stop = stop_of(b)
    return stop
