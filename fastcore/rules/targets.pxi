# Finding the nearest enemy that a strike can be made at, in a battle of any size.
# Uses base: streams; model: features, outcomes, state, tables; space: geometry, neighbours; creatures: weapons; rules:
#   attack, legality.


ctypedef bint (*Qualm)(const Battle* b, const Attack* attack, const Strike* strike) noexcept nogil


cdef enum:
    FIRST_LOOK = 8  # Cells. Each further look in a crowd is twice as far.


cdef int nearest_target(const Battle* b, const Creature* c, const Strike* strike, Qualm qualm) noexcept nogil:
    """By lot among equals; or NONE. `qualm` is NULL, or rules some out."""
    cdef Stream lots = tiebreak_of(b, c)
    cdef int id, target = NONE, limit = min(farthest(c, strike), b.grid.stride + b.grid.rows)
    cdef int ruled_out = 0, radius = min(limit, <int>FIRST_LOOK) if is_crowd(b) else limit
    cdef uint64_t key, least = ~<uint64_t>0
    cdef Attack attack
    cdef EnemyScan scan
    while target == NONE and ruled_out < limit:
        scan_enemies(b, place_of(c), c.side, radius, &scan)
        id = next_enemy(b, &scan)
        while id != NONE:
            attack = attack_on(b, c, creature(b, id))
            key = <uint64_t>attack.distance << 48 | substream(lots, id) >> 40 << 24 | id
            if ruled_out < attack.distance <= radius and key < least and range_refusal(b, &attack, strike) == LEGAL:
                if qualm == NULL or not qualm(b, &attack, strike):
                    least, target = key, id
            id = next_enemy(b, &scan)
        ruled_out, radius = radius, min(2 * radius, limit)
    return target
