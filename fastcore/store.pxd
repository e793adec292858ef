from affray.fastcore.grid cimport Terrain
from affray.fastcore.state cimport Battle
from affray.fastcore.tables cimport Rulebook
from affray.fastcore.workspace cimport Workspace


cdef class Store:
    # The memory of one battle. Subclasses add what Python may do with it; a new one is empty until `furnish` or
    # `copy_from`. Every method here may move the block, so no pointer into it survives a call.
    cdef Battle battle
    cdef Rulebook rulebook
    cdef Terrain terrain
    cdef Workspace workspace
    cdef void* block
    cdef size_t size

    cdef int furnish(self, Rulebook rulebook, Terrain terrain, int capacity, bint private) except -1
    cdef int copy_from(self, Store other) except -1
    cdef int refit(self, Rulebook rulebook, int capacity) except -1
    cdef int set_terrain(self, Terrain terrain, bint private) except -1
    cdef int allocate(self, bint zeroed) except -1


cdef inline void renew_epoch(Battle* b) noexcept nogil:
    """Disown the distance fields cached for the state that was here before."""
    b.scratch.epochs += 1
    b.epoch = b.scratch.epochs
