# Where hazards lie, and what they make of the ground.
#
# A hazard's layer holds for each cell 0, LASTING, or when it ends: the rounds that are still to begin, and below them
# one more than the rank of the group before whose turn it does.
#
# Uses base: bits; model: effects, features, grid, state, tables; space: geometry.

from libc.string cimport memcpy, memset


cdef enum:
    RANK_BITS = 16
    LASTING = 0x7FFFFFFF


cdef inline uint32_t* hazard_layer(const Battle* b, int hazard) noexcept nogil:
    check(0 <= hazard < b.tables.hazard_count)
    return b.layers + <size_t>hazard * b.grid.cell_count


cdef inline uint32_t hazards_in(const Battle* b, int cell) noexcept nogil:
    """As bits, like all sets of hazards."""
    cdef uint32_t found = 0
    cdef int hazard
    check(0 <= cell < b.grid.cell_count)
    for hazard in range(b.tables.hazard_count):
        found |= <uint32_t>(hazard_layer(b, hazard)[cell] != 0) << hazard
    return found


cdef uint32_t hazards_under(const Battle* b, const Creature* c, int cell) noexcept nogil:
    """Those that it would meet with its anchor there."""
    cdef const Shape* shape = &b.grid.shapes[shape_of(c)]
    cdef uint32_t found = 0
    cdef int index
    for index in range(shape.count):
        found |= hazards_in(b, cell + shape.offsets[index])
    for index in range(b.tables.hazard_count if found and c.gait == FLYING else 0):
        found &= ~(<uint32_t>b.tables.hazards[index].spares_fliers << index)
    return found


cdef inline uint32_t hazards_met(const Battle* b, const Creature* c) noexcept nogil:
    """In this turn, whoever's it is."""
    cdef const Extra* extra = extra_of(b, c)
    return extra.hazards_met if extra.met_round == b.state.round and extra.met_rank == b.state.turn_rank else 0


cdef void reshape_ground(Battle* b, int cell) noexcept nogil:
    """After a hazard with a Ground has come to a cell, or gone. Ruling: it adds to the land, and leaves water alone."""
    cdef const Shape* outline
    cdef uint64_t rest = hazards_in(b, cell) if b.terrain.ground[cell] != WATER else 0
    cdef int shape, index, part, anchor, grounds = 0
    while rest:
        grounds |= 1 << b.tables.hazards[pop_bit(&rest)].ground & ~(1 << OPEN)
    grounds |= b.terrain.under[0][cell]
    if (grounds ^ b.grid.under[0][cell]) >> SMOKE & 1:
        b.state.sight_is_stale = RESHAPED
    b.grid.under[0][cell] = grounds
    for shape in range(1, SHAPES if has(b, LARGE_CREATURES) else 1):
        outline = &b.grid.shapes[shape]
        for index in range(outline.count):
            anchor = cell - outline.offsets[index]
            if anchor >= 0 and not b.terrain.under[shape][anchor] >> BORDER & 1:
                b.grid.under[shape][anchor] = 0
                for part in range(outline.count):
                    b.grid.under[shape][anchor] |= b.grid.under[0][anchor + outline.offsets[part]]


cdef void derive_from_hazards(Battle* b) noexcept nogil:
    cdef int shape, hazard, cell
    b.state.next_expiry = LASTING
    for shape in range(SHAPES if has(b, SHIFTING_GROUND) else 0):
        memcpy(b.grid.under[shape], b.terrain.under[shape], b.grid.cell_count)
    for hazard in range(b.tables.hazard_count):
        for cell in range(b.grid.cell_count):
            if hazard_layer(b, hazard)[cell]:
                b.state.next_expiry = min(b.state.next_expiry, hazard_layer(b, hazard)[cell])
                if b.tables.hazards[hazard].ground != OPEN:
                    reshape_ground(b, cell)


cdef void set_up_layers(Battle* b) noexcept nogil:
    cdef const Hazard* row
    cdef const Offset* given
    cdef int hazard, index
    memset(b.layers, 0, <size_t>count_layers(b) * b.grid.cell_count * sizeof(uint32_t))
    for hazard in range(b.tables.hazard_count):
        row = &b.tables.hazards[hazard]
        for index in range(row.first_cell, row.first_cell + row.cell_count):
            given = &b.tables.offsets[index]
            hazard_layer(b, hazard)[cell_of(b.grid, from_user(b.grid, given.dx, given.dy, 0))] = LASTING
    derive_from_hazards(b)
