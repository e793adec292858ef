# Gaining and losing conditions.
from affray.fastcore.state cimport Battle, Creature
from affray.fastcore.tables cimport Affliction


cdef bint afflict(Battle* b, Creature* c, int condition, Affliction terms, bint critical) noexcept nogil
cdef void recover(Battle* b, Creature* c, int condition) noexcept nogil
cdef int expected_turns(const Affliction* terms) noexcept nogil
