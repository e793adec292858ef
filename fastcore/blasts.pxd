from affray.fastcore.state cimport Action, Battle, Creature
from affray.fastcore.tables cimport Option


cdef struct Toll:
    int hits  # See Underway.
    int inflicted


cdef Toll resolve_blast(Battle* b, Creature* c, const Option* option, const Action* action) noexcept nogil
