"""The brute AI: go to the nearest enemy, and hit it with what is in hand."""

from libc.stdint cimport int32_t

from affray.fastcore.approach cimport is_hemmed_in, walking_distance
from affray.fastcore.checks cimport rare
from affray.fastcore.gear cimport farthest, is_loaded, plain_strike, usual_attack
from affray.fastcore.legality cimport LEGAL, range_refusal
from affray.fastcore.occupancy cimport MAX_FOUND, nearest_enemies
from affray.fastcore.state cimport (
    END_TURN,
    USE,
    WAIT,
    action_of,
    between,
    creature,
    is_crowded,
    is_enemy,
    option_of,
    place_of,
    simply,
    strike_of,
    whim_of,
)
from affray.fastcore.statistics cimport cells_left
from affray.fastcore.streams cimport Stream, below, wins_tie
from affray.fastcore.tables cimport NONE, Option
from affray.systems.instincts cimport close_in, distant_enemy, get_up, lash_out, may_advance, rearm


cdef inline bint is_in_range(const Battle* b, const Creature* c, const Option* option, int target) noexcept nogil:
    cdef int index
    for index in range(option.strike_count):
        if range_refusal(b, c, strike_of(b, option, index), place_of(creature(b, target))) != LEGAL:
            return False
    return True


cdef int nearest_on_foot(const Battle* b, const Creature* c, Stream* whim) noexcept nogil:
    cdef int id, cost, ties = 0, least = 1 << 30, nearest = NONE
    for id in range(b.state.count):
        if is_enemy(c, creature(b, id)):
            cost = walking_distance(b, c, creature(b, id))
            if cost <= least:
                least, ties = cost, ties if cost == least else 0
                if wins_tie(whim, &ties):
                    nearest = id
    return nearest


cdef inline int pick_enemy(const Battle* b, const Creature* c, const Option* option) noexcept nogil:
    """Of several equally near, it keeps to the one that it had."""
    cdef int32_t found[MAX_FOUND]
    cdef int index, count = nearest_enemies(b, c, found)
    if count == 0:
        return distant_enemy(b, c, farthest(c, strike_of(b, option, 0))) if is_crowded(b) else NONE
    cdef Stream whim = whim_of(b, c)
    cdef int target = found[below(&whim, count) if count > 1 else 0]
    for index in range(count):
        if found[index] == c.target:
            target = c.target
    if b.grid.featureless or is_crowded(b) or is_in_range(b, c, option, target):
        return target
    return nearest_on_foot(b, c, &whim)


cdef Action brute_action(const Battle* b, const Creature* c) noexcept nogil:
    cdef Action action
    if rare(c.prone):
        action = get_up(b, c)
        if action.verb != WAIT:
            return action
    if c.ap == 0 and cells_left(c) == 0:
        return simply(END_TURN)
    if rare(c.dropped or c.hand == NONE or not is_loaded(b, c, plain_strike(b, c, c.hand))):
        action = rearm(b, c)
        if action.verb != WAIT:
            return action

    cdef int attack = usual_attack(b, c), target = c.target
    cdef const Option* option = option_of(b, c, attack)
    if target == NONE or not is_enemy(c, creature(b, target)) or between(b, c, creature(b, target)) > 1:
        if is_crowded(b) and farthest(c, strike_of(b, option, 0)) == 1 and is_hemmed_in(b, c):
            return simply(END_TURN)
        target = pick_enemy(b, c, option)
    elif not (b.grid.transparent or is_in_range(b, c, option, target)):
        target = pick_enemy(b, c, option)
    if target != NONE and is_in_range(b, c, option, target):
        return action_of(USE, attack, target) if c.ap >= option.cost else simply(END_TURN)

    if target != NONE or is_crowded(b):
        action = close_in(c, target, attack, True)
        if action.verb != WAIT:
            return action
    action = simply(WAIT) if may_advance(c) else lash_out(b, c)
    return simply(END_TURN) if action.verb == WAIT else action
