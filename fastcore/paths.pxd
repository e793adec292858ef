# Ways for one creature through the terrain and the creatures around it.
from affray.fastcore.grid cimport Spot
from affray.fastcore.state cimport Battle, Creature, Path


cdef struct Search:  # Cells in order of their cost from a creature. One runs at a time, in the scratch memory.
    int head
    int tail
    int limit

cdef struct Landing:  # Where a path ends.
    Spot spot
    int cost  # In cells.


cdef Search begin_search(const Battle* b, const Creature* c, int limit) noexcept nogil
cdef int next_reached(const Battle* b, const Creature* c, Search* search) noexcept nogil
cdef void trace_path(const Battle* b, const Creature* c, int cell, Path* path) noexcept nogil
cdef Landing landing_of(const Battle* b, const Creature* c, const Path* path) noexcept nogil
cdef bint straight_path(const Battle* b, const Creature* c, Spot to, Path* path) noexcept nogil
cdef bint find_path(const Battle* b, const Creature* c, Spot to, int budget, Path* path) noexcept nogil
cdef bint find_rush(const Battle* b, const Creature* c, const Creature* target, Path* path) noexcept nogil


cdef inline int cost_to(const Battle* b, int cell) noexcept nogil:
    """For a cell that the present search has reached."""
    return b.scratch.costs[cell]
