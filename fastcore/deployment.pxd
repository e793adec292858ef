# Putting creatures on the map.
from affray.fastcore.grid cimport Spot
from affray.fastcore.state cimport Battle, Creature
from affray.fastcore.tables cimport Zone


cdef void arrive(Battle* b, Creature* c, Spot spot) noexcept nogil
cdef int deploy_in(Battle* b, int first, int count, Zone zone) noexcept nogil
cdef void deploy_due(Battle* b) noexcept nogil
