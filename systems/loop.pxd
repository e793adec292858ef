# The compiled loop: the six systems in their order, for battles that need no esper world.
from libc.stdint cimport int64_t

from affray.fastcore.state cimport Battle


cpdef enum Stop:
    STILL_GOING  # The work allowed ran out.
    FINISHED
    AWAITS_INTENT  # The active group is the host's, and none of it has an intent.
    AWAITS_ANSWER  # State.question.


cdef void tick(Battle* b) noexcept nogil
cdef Stop stop_of(Battle* b) noexcept nogil
cdef Stop advance(Battle* b, int64_t work) noexcept nogil
