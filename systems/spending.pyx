"""The records of actions taken and refused."""

from affray.fastcore.events cimport ACTED, REFUSED, Event, record
from affray.fastcore.state cimport APPROACH, MOVE, STEP


cdef void log_action(Battle* b, const Creature* c, const Action* action, int points) noexcept nogil:
    cdef Event* event = record(b.log, ACTED, c.id)
    event.outcome, event.subject, event.target, event.part = action.verb, action.option, action.target, action.part
    event.amount, event.flag, event.x, event.y = points, action.push, action.x, action.y
    if action.verb in (MOVE, APPROACH, STEP):
        event.x, event.y = c.x, c.y


cdef void report_refusal(Battle* b, const Creature* c, const Action* action, int why) noexcept nogil:
    """Only the host's intents are reported. An AI's may go stale in the ordinary course of a tick."""
    cdef Event* event
    if is_logged(b) and c.ordered:
        event = record(b.log, REFUSED, c.id)
        event.outcome, event.subject, event.target, event.amount = action.verb, action.option, action.target, why
