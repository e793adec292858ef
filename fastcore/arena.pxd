from libc.stdint cimport int32_t, uint64_t

from affray.fastcore.events cimport Event, EventLog
from affray.fastcore.grid cimport Grid, Spot, user_column, user_row
from affray.fastcore.state cimport Action, Script
from affray.fastcore.store cimport Store


cpdef enum Intervention:  # What the host did, in the same log as the kernels' Happenings.
    TOUCHED = 128  # actor: something about it changed
    RELOCATED  # actor; x, y


cdef class Arena(Store):
    # A store that Python can hold. Cells and actions cross this boundary in the user's coordinates.
    cdef public object lexicon  # The names behind the rulebook's indices.
    cdef public dict individuals  # Of spawned creatures, by id. Clones share it, so it is replaced and never changed.
    cdef public uint64_t seed
    cdef public uint64_t number
    cdef EventLog log
    cdef Script script
    cdef object faces  # Owns the script's memory.

    cdef int take_on(self, Arena other) except -1
    cdef int interrupt(self, int id) except -1
    cdef Event* note(self, Intervention intervention, int id) noexcept
    cdef Spot spot_for(self, object cell) except *
    cdef Action action_for(self, tuple order) except *
    cdef tuple order_for(self, const Action* action)


cdef inline object user_cell(const Grid* grid, int x, int y):
    """None for the kernels' (0, 0)."""
    return (user_column(grid, x, y), user_row(y)) if y else None


cdef inline list id_list(const int32_t* ids, int count):
    return [ids[index] for index in range(count)]
