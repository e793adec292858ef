# The classes that own a battle's memory, which the systems' module builds on.
# Uses model: events, grid, state, tables, workspace; bindings: rulebook, store, terrain, workspace.

from libc.stdint cimport uint64_t


cdef class Terrain:
    cdef Grid grid
    cdef bytes given  # The ground that it was made from.
    cdef bytearray cells
    cdef bytearray layers
    cdef bytearray rooms
    cdef object workspace  # Shared by the battles that run under the GIL; made on first use.


cdef class Rulebook:
    cdef Tables tables
    cdef readonly dict blocks  # A bytearray for each table, by name. Later rulebooks may share them.
    cdef dict counts  # Of each table's rows.
    cdef bint is_extended  # A later rulebook has the spare room in the blocks.

    cdef bint share_blocks(self, Rulebook earlier) except -1
    cdef int allocate(self, Rulebook earlier) except -1
    cdef int copy_rows(self, dict rows, dict first) except -1
    cdef void derive_from_scenario(self) noexcept
    cdef int derive_from_effects(self, int first) except -1
    cdef void derive_from_kinds(self, const Tables* earlier) noexcept
    cdef void link(self, int first_strike, int first_kind) noexcept


cdef class Workspace:
    cdef Scratch scratch


cdef class Store:
    # The memory of one battle. Subclasses add what Python may do with it; a new one is empty until `make_room` or
    # `copy_from`. Every method here may move the block, so no pointer into it survives a call.
    cdef Battle battle
    cdef Rulebook rulebook
    cdef Terrain terrain
    cdef Workspace workspace
    cdef void* block
    cdef size_t size

    cdef int make_room(self, Rulebook rulebook, Terrain terrain, int capacity, bint private) except -1
    cdef int copy_from(self, Store other) except -1
    cdef int copy_state(self, Store other, const Grid* grid) except -1
    cdef bint swap_tables(self, Rulebook rulebook) noexcept
    cdef int resize(self, Rulebook rulebook, int capacity) except -1
    cdef int set_terrain(self, Terrain terrain, bint private) except -1
    cdef int allocate(self, bint zeroed) except -1
    cdef int demand_rest(self) except -1


cdef class Arena(Store):
    # A store that Python can hold. Cells and actions cross this boundary in the user's coordinates.
    cdef public object lexicon  # The names behind the rulebook's indices.
    cdef public dict individuals  # Of spawned creatures, by id. Clones share it, so it is replaced and never changed.
    cdef public object user_state  # The host's own data, or None. Clones and snapshots leave it to the caller.
    cdef readonly list names  # Under which the host's rules have shifted a roll; or None.
    cdef public uint64_t seed
    cdef public uint64_t number
    cdef dict generations  # By id: how many creatures of that id have been undone. Absent for none.
    cdef EventLog log
    cdef Script script
    cdef object faces  # Owns the script's memory.

    cdef int take_on(self, Arena other) except -1
    cdef int generation_of(self, int id) except -1
    cdef int interrupt(self, int id) except -1
    cdef Event* note(self, HostEvent event_type, int id) noexcept
    cdef Spot spot_for(self, object cell) except *
    cdef Action action_for(self, tuple order) except *
    cdef tuple order_for(self, const Action* action)


cdef class Snapshot(Store):
    # An arena's state, to go back to. It cannot be played, since it has neither a terrain nor a workspace.
    cdef readonly bytes ground
    cdef readonly dict individuals
