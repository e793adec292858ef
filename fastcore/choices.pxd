# Lists of the legal actions.
from libc.stdint cimport int32_t

from affray.fastcore.state cimport Action, Battle, Creature, Provocation


cdef struct Choices:
    Action* actions
    int capacity
    int count  # It runs on past `capacity`, so that the caller can ask again with enough room.


cdef void list_actions(
    const Battle* b, const Creature* c, const int32_t* targets, int target_count, Choices* choices
) noexcept nogil
cdef void list_reactions(const Battle* b, const Provocation* provocation, Choices* choices) noexcept nogil


cdef inline Choices choices_in(Action* actions, int capacity) noexcept nogil:
    cdef Choices choices
    choices.actions, choices.capacity, choices.count = actions, capacity, 0
    return choices
