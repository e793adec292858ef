# The places where a side expects its enemies in this round. Fronts and bearings lead to them.
# Uses base: bits; model: features, grid, state, tables; space: geometry, views.


cdef inline bint find_goal(const Battle* b, int side, int index, Spot* goal) noexcept nogil:
    """One of the cells that it is searching toward, if it has that many."""
    cdef const int16_t* cell = b.state.teams[side].search_goals[index]
    goal[0] = from_user(b.grid, cell[0] - 1, cell[1] - 1, 0)
    return cell[1] != 0


cdef inline int count_leads(const Battle* b) noexcept nogil:
    return b.state.count + SEARCH_GOALS if has(b, HIDING) else b.state.order_count


cdef inline int find_lead(const Battle* b, int side, int index, Spot* lead) noexcept nogil:
    """Whom it expects there, or NONE if that index has no lead. For a goal of its search, that is past all ids."""
    cdef const Creature* other
    cdef const Sighting* sighting
    if not rare(has(b, HIDING)):
        if index + 12 < b.state.order_count:
            prefetch(&b.creatures[b.order[index + 12]].side)
            prefetch(&b.creatures[b.order[index + 12]].round_y)
        other = creature(b, b.order[index])
        lead[0] = spot_at(other.round_x, other.round_y, shape_of(other))
        return other.id if other.side != side and other.round_y else NONE
    if index >= b.state.count:
        return MAX_CREATURES if find_goal(b, side, index - b.state.count, lead) else NONE
    other = creature(b, index)
    if not other_sides(b, other) >> side & 1 or side >= b.views:
        return NONE
    sighting = sighting_of(b, other, side)
    lead[0] = spot_at(sighting.lead_x, sighting.lead_y, shape_of(other))
    if sighting.lead_y and not lies_on_map(b.grid, lead[0]):  # It has grown since.
        lead.shape = 0
    return index if sighting.lead_y else NONE
