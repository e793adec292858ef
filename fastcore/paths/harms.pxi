# What hazards would do to a creature, by which ways are chosen.
# Uses base: bits; model: conditions, effects, state, tables; space: geometry, hazards; creatures: health.


cdef enum:
    HINDERED = 8  # A harmful condition counts as losing one part in so many of its HP.


cdef int64_t harm_from(const Battle* b, const Creature* c, uint64_t hazards) noexcept nogil:
    """Roughly, in MEAN_SCALE."""
    cdef const Kind* kind = kind_of(b, c)
    cdef const Hazard* hazard
    cdef const Effect* effect
    cdef const Operation* operation
    cdef int64_t each, total = 0
    cdef int row, index, type
    while hazards:
        hazard = &b.tables.hazards[pop_bit(&hazards)]
        for row in range(hazard.first_effect, hazard.first_effect + hazard.effect_count):
            effect = &b.tables.effects[row]
            for index in range(0 if effect.immune >> kind.type & 1 else effect.operation_count):
                operation, each = operation_of(b, effect, index), 0
                if operation.tag == OP_DAMAGE and not kind.ignores >> operation.damage.type & 1:
                    type, each = operation.damage.type, max(b.tables.dice[operation.damage.dice].mean, 0)
                    each = each << (kind.doubles >> type & 1) >> (kind.halves >> type & 1)
                    each = max(each - kind.resist[type] * MEAN_SCALE, 0)
                elif operation.tag == OP_CONDITION and b.tables.weights[operation.amount].severity > 1:
                    if not contains(&kind.immune_conditions, operation.amount):
                        each = <int64_t>hp_left(c) * MEAN_SCALE // HINDERED
                total += each - (each >> 2) * (effect.save != NO_SAVE)
    return total


cdef uint32_t hazards_to_shun(const Battle* b, const Creature* c) noexcept nogil:
    """Those that would harm it, but for any that it stands in: it must be free to walk out."""
    cdef uint32_t harmful = 0
    cdef int hazard
    for hazard in range(b.tables.hazard_count):
        harmful |= <uint32_t>(harm_from(b, c, bit(hazard)) > 0) << hazard
    return harmful & ~hazards_under(b, c, cell_of(b.grid, place_of(c)))


cdef uint32_t hazards_along(const Battle* b, const Creature* c, const Path* path) noexcept nogil:
    cdef uint32_t found = 0
    cdef int index, cell = cell_of(b.grid, place_of(c))
    for index in range(path.length):
        cell += b.grid.steps[path.directions[index]]
        found |= hazards_under(b, c, cell)
    return found


cdef int worthy_detour(const Battle* b, const Creature* c, uint32_t hazards) noexcept nogil:
    """The further cells that it would walk to keep out of them: a move, and more as they take more of its HP."""
    cdef int64_t stride = max(c.speed // CELL_FEET, 4), life = <int64_t>max(hp_left(c), 1) * MEAN_SCALE
    cdef int64_t harm = harm_from(b, c, hazards)
    return MAX_PATH if harm >= life else min(stride + 6 * stride * harm // life, <int64_t>MAX_PATH - 1)
