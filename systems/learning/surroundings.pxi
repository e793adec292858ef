# What a policy also sees in a scenario with FIELD_FEATURES. Like the rest, it is relative to the creature.
# Uses base: streams; model: features, grid, outcomes, state, tables; space: geometry, hazards, lookouts, occupancy;
#   creatures: health; paths: bearings, harms; rules: cover, doors; learning: observations.

from libc.string cimport memset


cdef struct Standpoint:
    float asleep
    float harm
    float lead
    float lead_ahead
    float lead_right


cdef struct Neighbourhood:  # For each bearing.
    float harm
    float door
    float cover


cdef struct Angle:  # For each enemy in view.
    float cover
    float own_cover
    float flanked
    float asleep
    float overwatch


cdef struct Surroundings:
    Standpoint own
    Neighbourhood bearings[BEARINGS]
    Angle enemies[ENEMIES]


def surroundings_layout():
    """The names of the fields of Standpoint, Neighbourhood and Angle."""
    cdef Surroundings blank
    memset(&blank, 0, sizeof(blank))
    return list(<dict>blank.own), list(<dict>blank.bearings[0]), list(<dict>blank.enemies[0])


cdef inline float share_of_life(const Battle* b, const Creature* c, int cell) noexcept nogil:
    """That the hazards there would take."""
    if not entry_cost(b.grid, shape_of(c), FLYING, cell):
        return 0
    return min(1, <double>harm_from(b, c, hazards_under(b, c, cell)) / (<double>max(hp_left(c), 1) * MEAN_SCALE))


cdef int door_for(const Battle* b, const Creature* c, int verb) noexcept nogil:
    """One that it could open, or close, by lot; or NONE."""
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef Action action
    cdef int id, door = NONE, ties = 0
    for id in range(b.state.count if has(b, DOORS) else 0):
        action = action_of(verb, NONE, id)
        if is_object(creature(b, id)) and door_refusal(b, c, &action) == LEGAL and wins_tie(&tiebreak, &ties):
            door = id
    return door


cdef void observe_surroundings(const Battle* b, const View* view, Surroundings* seen) noexcept nogil:
    """`seen` must be all zero."""
    cdef const Creature* c = creature(b, view.actor)
    cdef const Creature* other
    cdef Spot spot, here = place_of(c)
    cdef int index, cell
    seen.own.asleep, seen.own.harm = c.asleep, share_of_life(b, c, cell_of(b.grid, here))
    if has(b, HIDING) and bearing_to_enemy(b, c, &spot) != NONE:
        seen.own.lead = 1
        locate(view, centre_of(b.grid, spot), &seen.own.lead_ahead, &seen.own.lead_right)
    for index in range(BEARINGS):
        if view.directions[index] != NONE:
            spot = beside(b.grid, here, view.directions[index])
            seen.bearings[index].harm = share_of_life(b, c, cell_of(b.grid, spot))
            while distance(b.grid, here, spot_at(spot.x, spot.y, 0)) == 0:
                spot = beside(b.grid, spot, view.directions[index])
            cell = cell_of(b.grid, spot)
            seen.bearings[index].door = b.cells[cell] != 0 and kind_of(b, creature(b, occupant(b, cell))).opens != 0
            seen.bearings[index].cover = squashed(cover_in(b, cell) if has(b, COVER) else 0, 2)
    for index in range(ENEMIES):
        if view.enemies[index] != NONE:
            other = creature(b, view.enemies[index])
            seen.enemies[index] = Angle(
                squashed(cover_against(b, here, place_of(other)), 2),
                squashed(cover_against(b, place_of(other), here), 2),
                is_caught_off_guard(b, c, other) != 0, other.asleep, may_watch(b, other) != 0,
            )
