# The APPROACH action: a move whose path is found when it is carried out, so that it never goes stale in a crowd.
from affray.fastcore.paths cimport Landing
from affray.fastcore.state cimport Action, Battle, Creature, Path, Progress


cdef Progress plan_approach(
    const Battle* b, const Creature* c, const Action* action, Path* path, Landing* landing, bint* detour
) noexcept nogil
