"""The brute AI: go to the nearest enemy, and hit it with what is in hand."""

from affray.fastcore.gear cimport is_loaded, plain_strike
from affray.fastcore.goals cimport walking_distance
from affray.fastcore.occupancy cimport clearance, draw_nearest_enemy
from affray.fastcore.openings cimport is_hemmed_in
from affray.fastcore.state cimport (
    DASH,
    END_TURN,
    STUCK,
    WAIT,
    between,
    creature,
    is_crowded,
    is_enemy,
    place_of,
    simply,
    whim_of,
)
from affray.fastcore.statistics cimport cells_left
from affray.fastcore.streams cimport Stream, wins_tie
from affray.fastcore.tables cimport NONE
from affray.systems.instincts cimport (
    advance_on,
    distant_enemy,
    get_up,
    is_in_usual_range,
    lash_out,
    lookout,
    may_advance,
    rearm,
)


cdef int nearest_on_foot(const Battle* b, const Creature* c) noexcept nogil:
    cdef Stream whim = whim_of(b, c)
    cdef int id, cost, ties = 0, least = 1 << 30, nearest = NONE
    for id in range(b.state.count):
        if is_enemy(c, creature(b, id)):
            cost = walking_distance(b, c, creature(b, id))
            if cost <= least:
                least, ties = cost, ties if cost == least else 0
                if wins_tie(&whim, &ties):
                    nearest = id
    return nearest


cdef inline int pick_enemy(const Battle* b, const Creature* c, int limit, bint* in_range) noexcept nogil:
    """Of several equally near, it keeps to the one that it had."""
    cdef int gap = 0, target = draw_nearest_enemy(b, c, limit, &gap)
    if target == NONE:
        target = distant_enemy(b, c) if is_crowded(b) and not c.usual_reach else NONE
        in_range[0] = target != NONE
        return target
    if c.target != NONE and is_enemy(c, creature(b, c.target)) and between(b, c, creature(b, c.target)) == gap:
        target = c.target
    if c.usual_reach and b.grid.transparent:  # In a crowd, reading the target would wait for memory.
        in_range[0] = gap <= c.usual_reach
    else:
        in_range[0] = is_in_usual_range(b, c, creature(b, target))
    if not (b.grid.featureless or is_crowded(b) or in_range[0]):
        target = nearest_on_foot(b, c)
        in_range[0] = is_in_usual_range(b, c, creature(b, target))
    return target


cdef inline bint is_spent(const Battle* b, const Creature* c) noexcept nogil:
    return not is_loaded(b, c, plain_strike(b, c, c.hand))


cdef Action seek_enemy(const Battle* b, const Creature* c) noexcept nogil:
    cdef Action action
    cdef int target, cells = cells_left(c)
    cdef bint in_range
    if c.progress != STUCK:
        if is_crowded(b) and c.usual_reach and cells == 0 and c.moved:
            if clearance(b, place_of(c), c.side, c.usual_reach) > c.usual_reach:
                return simply(DASH if may_advance(c) else END_TURN)  # It need not know yet which enemy is nearest.
        target = pick_enemy(b, c, lookout(b, c, cells), &in_range)
        if in_range:
            return strike_or_rest(c, target)
        if is_crowded(b) and c.usual_reach == 1 and not c.moved and is_hemmed_in(b, c):
            return simply(END_TURN)
        if may_advance(c) and (target != NONE or is_crowded(b)):
            action = advance_on(c, cells, target, c.usual, True)
            return simply(END_TURN) if action.verb == WAIT else action
    action = lash_out(b, c)
    return simply(END_TURN) if action.verb == WAIT else action


cdef Action recover_and_fight(const Battle* b, const Creature* c) noexcept nogil:
    cdef Action action = get_up(b, c) if c.prone else simply(WAIT)
    if action.verb == WAIT and c.ap and (c.dropped or c.hand == NONE or is_spent(b, c)):
        action = rearm(b, c)
    return fight(b, c) if action.verb == WAIT else action
