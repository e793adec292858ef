# Where the tactical AI wants to be, and with which weapon. Each function returns WAIT if it is content.
from libc.stdint cimport int64_t

from affray.fastcore.gear cimport farthest
from affray.fastcore.state cimport Action, Creature
from affray.fastcore.tables cimport CELL_FEET, Strike
from affray.systems.appraisal cimport Mark
from affray.systems.survey cimport Survey


cdef struct Prospect:  # A plain attack on a mark, and what it takes to get to make it.
    int64_t score  # 0 if there is none.
    int64_t value  # Of one such attack, for each AP.
    int64_t outlook  # A little less than the score without the odds; much less if a melee spoils those.
    Mark* mark
    int option
    int gap  # Cells to cover first; negative if it is too close.
    int dashes
    Mark* handy  # The best mark that it can attack as it stands, or NULL.
    int64_t handy_value


cdef void find_prospect(Survey* survey, Prospect* best) noexcept nogil
cdef Action get_ready(const Survey* survey, const Prospect* prospect, int64_t value_here) noexcept nogil


cdef inline int best_distance(const Creature* c, const Strike* strike) noexcept nogil:
    """The farthest from which the strike takes no penalty for range."""
    cdef int limit = farthest(c, strike)
    return min(limit, max(strike.increment // CELL_FEET, strike.nearest, 1)) if strike.increment else limit
