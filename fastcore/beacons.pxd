# Which way the enemy lies, as the crow flies, for creatures in a crowd that see none near by.
from affray.fastcore.grid cimport Spot
from affray.fastcore.state cimport Battle, Creature


cdef int nearest_beacon(const Battle* b, const Creature* c, Spot* bearing) noexcept nogil
