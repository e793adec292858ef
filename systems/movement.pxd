from affray.fastcore.legality cimport LEGAL, dash_refusal
from affray.fastcore.state cimport APPROACH, DASH, FREE, Action, Battle, Creature, Path
from affray.systems.spending cimport clear_intent, spend


cdef void run_movement(Battle* b) noexcept nogil
cdef void approach_as_ai(Battle* b, Creature* c, const Action* action) noexcept nogil
cdef void move_if_legal(Battle* b, Creature* c, const Action* action) noexcept nogil
cdef void rush_along(Battle* b, Creature* c, const Path* path) noexcept nogil


cdef inline void move_as_intended(Battle* b, Creature* c) noexcept nogil:
    cdef Action action = c.intent
    if action.verb == APPROACH and not c.ordered:
        clear_intent(c)
        approach_as_ai(b, c, &action)
    elif action.verb == DASH and dash_refusal(c) == LEGAL:
        clear_intent(c)
        spend(b, c, &action, 1)
        c.dashes, c.progress = c.dashes + 1, FREE
    else:
        move_if_legal(b, c, &action)
