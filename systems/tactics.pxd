from affray.fastcore.state cimport Action, Battle, Creature
from affray.fastcore.tables cimport BRUTE, RANDOM
from affray.systems.ai_brute cimport brute_action
from affray.systems.ai_random cimport random_action
from affray.systems.ai_tactical cimport tactical_action


cdef void run_tactics(Battle* b) noexcept nogil
cdef Action choose_action(const Battle* b, const Creature* c, int mind) noexcept nogil  # Changes nothing.


cdef inline Action decide(const Battle* b, const Creature* c, int mind) noexcept nogil:
    if mind == BRUTE:
        return brute_action(b, c)
    return random_action(b, c) if mind == RANDOM else tactical_action(b, c)
