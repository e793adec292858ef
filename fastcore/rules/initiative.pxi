# The order of a round: `Battle.order`, sorted by rank and then by id.
# Uses base: bits, streams; model: features, state, tables; dice: rolling.

from libc.string cimport memset


cdef enum:
    NOBODY = -1000


cdef inline bint has_turns(const Creature* c) noexcept nogil:
    return c.status == ACTIVE or (may_have(DEATH_SAVES) and c.status == DYING)


cdef inline bint is_ordered(const Creature* c) noexcept nogil:
    """Those that fell this round keep their place, since their anchors still count."""
    return (has_turns(c) or c.round_y) and not is_object(c)


cdef int sort_few(Battle* b) noexcept nogil:
    cdef int id, place, count = 0
    for id in range(b.state.count):
        if is_ordered(&b.creatures[id]):
            place = count
            while place and b.creatures[b.order[place - 1]].rank > b.creatures[id].rank:
                b.order[place] = b.order[place - 1]
                place -= 1
            b.order[place] = id
            count += 1
    return count


cdef int sort_crowd(Battle* b) noexcept nogil:
    cdef int32_t starts[RANKS + 1]
    cdef int id, rank
    memset(starts, 0, sizeof(starts))
    for id in range(b.state.count):
        starts[b.creatures[id].rank + 1] += is_ordered(&b.creatures[id])
    for rank in range(RANKS):
        starts[rank + 1] += starts[rank]
    for id in range(b.state.count):
        if is_ordered(&b.creatures[id]):
            b.order[starts[b.creatures[id].rank]] = id
            starts[b.creatures[id].rank] += 1
    return starts[<int>RANKS]


cdef void sort_order(Battle* b) noexcept nogil:
    cdef int index = 0
    b.state.order_count = sort_crowd(b) if is_crowd(b) and b.state.count > 2 * FEW else sort_few(b)
    while index < b.state.order_count and b.creatures[b.order[index]].rank <= b.state.turn_rank:
        index += 1
    b.state.next_in_order, b.state.order_is_stale = index, False


cdef inline bint has_next_group(Battle* b) noexcept nogil:
    """Move `next_in_order` on to the next creature that can take a turn this round, if there is one."""
    if b.state.order_is_stale:
        sort_order(b)
    while b.state.next_in_order < b.state.order_count:
        if has_turns(creature(b, b.order[b.state.next_in_order])):
            return True
        b.state.next_in_order += 1
    return False


cdef void roll_side_initiative(Battle* b) noexcept nogil:
    """Ruling: a side rolls d20 + the best Dexterity among its creatures."""
    cdef const Squad* squad
    cdef const Kind* kind
    cdef int team, index, best
    for team in range(b.tables.team_count):
        best = NOBODY
        for index in range(b.tables.squad_count):
            squad = &b.tables.squads[index]
            kind = &b.tables.kinds[squad.kind]
            if squad.team == team and squad.count and not kind.is_object:
                best = max(best, kind.dexterity)
        b.state.teams[team].initiative = roll_die(b, &b.state.stream, 20) + (0 if best == NOBODY else best)


cdef int rank_of(const Battle* b, const Creature* c) noexcept nogil:
    """Teams that tie on a total are ordered by lots that are drawn afresh for each total in each battle."""
    check(LOWEST_INITIATIVE <= extra_of(b, c).initiative <= HIGHEST_INITIATIVE)
    cdef int team, rank = (HIGHEST_INITIATIVE - extra_of(b, c).initiative) * MAX_TEAMS
    cdef uint64_t own = substream(b.state.lot, rank + c.team)
    cdef int first = rank
    for team in range(b.tables.team_count):
        rank += substream(b.state.lot, first + team) < own
    return rank


cdef void roll_initiative(Battle* b, Creature* c) noexcept nogil:
    if is_object(c):
        return
    if b.tables.rules.side_initiative:
        extra_of(b, c).initiative = b.state.teams[c.team].initiative
    else:
        extra_of(b, c).initiative = roll_die(b, &c.stream, 20) + kind_of(b, c).dexterity
    c.rank = rank_of(b, c)
