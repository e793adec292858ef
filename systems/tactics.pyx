"""The tactics system: each AI's creature in the active group gets an intent."""

from affray.fastcore.legality cimport LEGAL, NO_MOVEMENT_LEFT, Refusal, refusal
from affray.fastcore.state cimport APPROACH, END_TURN, IDLE, SHORT, STUCK, creature, is_halted, simply
from affray.fastcore.tables cimport HUMAN


cdef Action choose_action(const Battle* b, const Creature* c, int mind) noexcept nogil:
    """A legal action for the host to order. An AI learns that an approach leads nowhere by trying it, as here."""
    cdef Creature* trial = creature(b, c.id)
    cdef int _, progress = c.progress, ordered = c.ordered
    cdef Action action
    cdef Refusal why = LEGAL
    trial.ordered = True
    for _ in range(3):
        action = decide(b, c, mind)
        why = refusal(b, c, &action)
        if why == LEGAL or action.verb != APPROACH:
            break
        trial.progress = SHORT if why == NO_MOVEMENT_LEFT else STUCK
    trial.progress, trial.ordered = progress, ordered
    return action if why == LEGAL else simply(END_TURN)


cdef void run_tactics(Battle* b) noexcept nogil:
    cdef Creature* c
    cdef int index
    if is_halted(b) or b.state.underway.stage != IDLE:
        return
    for index in range(b.state.acting_count):
        c = creature(b, b.acting[index])
        if b.state.teams[c.team].mind < HUMAN and c.acting and not c.ordered:
            c.intent = decide(b, c, b.state.teams[c.team].mind)
