# The owner of a thread's scratch memory.
# Uses model: grid, workspace; bindings: terrain.

from libc.stdlib cimport calloc, free, malloc


cdef enum:
    ROUTE_BUDGET = 1 << 23  # Cells in all cached routes together.


cdef void* zeroed(size_t count, size_t size) except NULL:
    """Pages that are never touched cost nothing, and most of these never are."""
    cdef void* block = calloc(count, size)
    if block == NULL:
        raise MemoryError
    return block


cdef class Workspace:
    def __cinit__(self, Terrain terrain not None):
        cdef Scratch* scratch = &self.scratch
        cdef size_t cells = terrain.grid.cell_count
        cdef int shape, gait
        scratch.route_slots = 2
        while scratch.route_slots < 8 * cells and 2 * scratch.route_slots * cells <= ROUTE_BUDGET:
            scratch.route_slots *= 2
        scratch.queue = <int32_t*>zeroed(2 * cells, sizeof(int32_t))
        scratch.costs = <int32_t*>zeroed(cells, sizeof(int32_t))
        scratch.visits = <uint32_t*>zeroed(cells, sizeof(uint32_t))
        scratch.routes = <int32_t*>zeroed(scratch.route_slots * cells, sizeof(int32_t))
        scratch.route_keys = <RouteKey*>zeroed(scratch.route_slots, sizeof(RouteKey))
        scratch.fronts = <int32_t*>zeroed(FRONTS * cells, sizeof(int32_t))
        scratch.headings = <uint8_t*>zeroed(SHAPES * SHAPES, HEADING_SPAN * HEADING_SPAN)
        scratch.matchups = <Matchup*>zeroed(1 << MATCHUP_BITS, sizeof(Matchup))
        if cells <= SMALL_MAP:
            scratch.trails = <uint8_t*>zeroed(scratch.route_slots, cells)
            scratch.lines = <uint8_t*>zeroed(cells, cells)
        else:
            scratch.recent_lines = <uint64_t*>zeroed(RECENT_LINES, sizeof(uint64_t))
        if cells <= SMALL_MAP and max(terrain.grid.stride, terrain.grid.rows) <= MOST_ROWS:
            scratch.ground_rows = <GroundRow*>zeroed(SHAPES * GAITS * terrain.grid.rows, sizeof(GroundRow))
        if not terrain.grid.featureless:
            scratch.marks = <uint64_t*>zeroed(cells, sizeof(uint64_t))
            for shape in range(SHAPES):
                for gait in range(GAITS - 1):
                    scratch.regions[shape][gait].layer = <int32_t*>malloc(cells * sizeof(int32_t))
                    if scratch.regions[shape][gait].layer == NULL:
                        raise MemoryError

    def __dealloc__(self):
        cdef int shape, gait
        free(self.scratch.queue)
        free(self.scratch.costs)
        free(self.scratch.visits)
        free(self.scratch.routes)
        free(self.scratch.route_keys)
        free(self.scratch.fronts)
        free(self.scratch.lines)
        free(self.scratch.recent_lines)
        free(self.scratch.trails)
        free(self.scratch.headings)
        free(self.scratch.matchups)
        free(self.scratch.marks)
        free(self.scratch.ground_rows)
        for shape in range(SHAPES):
            for gait in range(GAITS - 1):
                free(self.scratch.regions[shape][gait].layer)
