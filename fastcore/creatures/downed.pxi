# Finding those who lie dying or stable, and whom healing would raise. They hold no cell, so the index lacks them.
#
# Each plot of the map has a list of them. `Battle.downed` and `Extra.next_downed` hold one more than an id, and the
# last of a list has NONE.
#
# Uses model: features, state, tables; space: geometry, occupancy.

from libc.string cimport memset


cdef enum:
    PLOT_BITS = 3  # A plot is 8 by 8 cells.
    WIDEST_FOOTPRINT = 6


cdef inline int plots_in_a_row(const Battle* b) noexcept nogil:
    return (b.terrain.stride >> PLOT_BITS) + 1


cdef inline int count_plots(const Battle* b) noexcept nogil:
    return plots_in_a_row(b) * ((b.terrain.rows >> PLOT_BITS) + 1) if has(b, DEATH_SAVES) else 0


cdef inline bint is_downed(const Battle* b, const Creature* c) noexcept nogil:
    return has(b, DEATH_SAVES) and extra_of(b, c).next_downed != 0


cdef inline int32_t* plot_of(const Battle* b, const Creature* c) noexcept nogil:
    return &b.downed[(c.y >> PLOT_BITS) * plots_in_a_row(b) + (c.x >> PLOT_BITS)]


cdef void list_as_downed(Battle* b, const Creature* c) noexcept nogil:
    """If it is."""
    if c.y and (c.status == DYING or (c.status == UNCONSCIOUS and c.hp == 0)):
        extra_of(b, c).next_downed = plot_of(b, c)[0] or NONE
        plot_of(b, c)[0] = c.id + 1


cdef void unlist_as_downed(Battle* b, const Creature* c) noexcept nogil:
    cdef int32_t* link = plot_of(b, c)
    while link[0] != c.id + 1:
        link = &b.extras[link[0] - 1].next_downed
    link[0], extra_of(b, c).next_downed = extra_of(b, c).next_downed, 0


cdef void forget_downed(Battle* b) noexcept nogil:
    cdef int id
    memset(b.downed, 0, count_plots(b) * sizeof(int32_t))
    for id in range(b.state.count):
        b.extras[id].next_downed = 0


cdef int nearest_downed(const Battle* b, const Creature* c, int radius) noexcept nogil:
    """Of its side, within so many cells: the dying before the stable, and of equals the least id. Or NONE."""
    cdef const Creature* other
    cdef uint64_t key, least = ~<uint64_t>0
    cdef int column, row, link, gap, span = radius + WIDEST_FOOTPRINT, columns = plots_in_a_row(b)
    for row in range(max(c.y - span, 0) >> PLOT_BITS, (min(c.y + span, b.terrain.rows) >> PLOT_BITS) + 1):
        for column in range(max(c.x - span, 0) >> PLOT_BITS, min((c.x + span >> PLOT_BITS) + 1, columns)):
            link = b.downed[row * columns + column]
            while link > 0:
                other = creature(b, link - 1)
                link, gap = extra_of(b, other).next_downed, max(between(b, c, other), 0)
                key = <uint64_t>(other.status != DYING) << 48 | <uint64_t>gap << 24 | other.id
                if other.side == c.side and gap <= radius:
                    least = min(least, key)
    return <int>(least & ID_BITS) if ~least else NONE
