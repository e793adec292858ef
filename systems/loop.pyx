"""The compiled loop.

`tick` is the six systems in order, as esper runs them. `advance` gives the same results with less work when the active
group is an AI's and no action is under way, since nothing can then come between the systems.
"""

from libc.stdint cimport int32_t, uint32_t

from affray.fastcore.checks cimport check, prefetch, rare
from affray.fastcore.state cimport (
    DEFEND,
    IDLE,
    LOOK_AHEAD,
    MOVE,
    ONGOING,
    STAND,
    USE,
    Creature,
    creature,
    has_goals,
    is_halted,
    is_hosted,
)
from affray.systems.attacks cimport attack_as_planned, attack_in_group, run_attacks
from affray.systems.conditions cimport run_conditions, tend_conditions
from affray.systems.movement cimport move_as_intended, run_movement
from affray.systems.spending cimport PATIENCE, prefetch_creature
from affray.systems.tactics cimport decide, run_tactics
from affray.systems.turns cimport run_turns
from affray.systems.victory cimport run_victory


cdef enum:  # The lists of a group's agenda: the ids of those that each system has work for, in order.
    MOVERS
    ATTACKERS
    ENDERS
    LISTS


cdef inline void finish_tick(Battle* b) noexcept nogil:
    """All that follows the turn system."""
    run_tactics(b)
    run_movement(b)
    run_attacks(b)
    run_conditions(b)
    run_victory(b)


cdef void tick(Battle* b) noexcept nogil:
    run_turns(b)
    finish_tick(b)


cdef inline const Creature* look_ahead(const Battle* b, const int32_t* id) noexcept nogil:
    """A creature that comes soon. The memory of one that comes later still is asked for meanwhile.

    Past the end of `acting`, or of a list in `agenda`, lie zeros and older ids, which do no harm here.
    """
    check(0 <= id[LOOK_AHEAD] < b.capacity and 0 <= id[2 * LOOK_AHEAD] < b.capacity)
    prefetch_creature(&b.creatures[id[2 * LOOK_AHEAD]])
    return &b.creatures[id[LOOK_AHEAD]]


cdef inline void prefetch_move(const Battle* b, const Creature* c) noexcept nogil:
    cdef const uint32_t* cell = &b.cells[c.y * b.grid.stride + c.x]
    prefetch(cell - b.grid.stride)
    prefetch(cell)
    prefetch(cell + b.grid.stride)
    prefetch(&b.creatures[max(c.intent.target, 0)])


cdef inline void prefetch_attack(const Battle* b, const Creature* c) noexcept nogil:
    cdef size_t target = max(c.intent.target, 0)
    prefetch(&b.creatures[target])
    prefetch(&b.pools[target * b.tables.most_parts])


cdef inline int list_for(int verb) noexcept nogil:
    """Two bits for each verb, so that it takes no branch. WAIT, which needs nothing, may as well be tended to."""
    cdef unsigned attacks = (1 << 2 * (DEFEND + 1)) - (1 << 2 * USE), moves = (1 << 2 * (STAND + 1)) - (1 << 2 * MOVE)
    cdef unsigned lists = 0x55555555 & attacks | 0xAAAAAAAAU & ~(attacks | moves)
    return lists >> 2 * verb & 3


cdef inline void decide_for_group(Battle* b, int32_t** ends, int mind) noexcept nogil:
    """Who does what is as good as random, so it is sorted out here once."""
    cdef const int32_t* id = b.acting
    cdef const int32_t* end = id + b.state.acting_count
    cdef Creature* c
    cdef int list
    while id < end:
        prefetch(&b.creatures[max(look_ahead(b, id).target, 0)])
        c = creature(b, id[0])
        if not rare(c.ordered):
            c.intent = decide(b, c, mind)
        list = list_for(c.intent.verb)
        ends[list][0] = c.id
        ends[list] += 1
        if rare(c.idle >= PATIENCE + 256 * (list == ENDERS)):
            ends[<int>ENDERS][0] = c.id
            ends[<int>ENDERS] += 1
        id += 1


cdef void move_group(Battle* b, const int32_t* id, const int32_t* end) noexcept nogil:
    cdef Creature* c
    while id < end and b.state.underway.stage == IDLE:
        prefetch_move(b, look_ahead(b, id))
        c = creature(b, id[0])
        if c.acting:
            move_as_intended(b, c)
        id += 1


cdef void attack_with_group(Battle* b, const int32_t* id, const int32_t* end) noexcept nogil:
    cdef Creature* c
    while id < end and b.state.underway.stage == IDLE:
        prefetch_attack(b, look_ahead(b, id))
        c = creature(b, id[0])
        if c.acting:
            attack_in_group(b, c)
        id += 1


cdef void finish_group_tick(Battle* b) noexcept nogil:
    """As `finish_tick`, with each system given only those that it has work for."""
    cdef int32_t* starts[LISTS]
    cdef int32_t* ends[LISTS]
    cdef Py_ssize_t index
    for index in range(LISTS):
        starts[index] = ends[index] = b.agenda + index * b.capacity
    decide_for_group(b, ends, b.state.minds[creature(b, b.acting[0]).team])
    move_group(b, starts[<int>MOVERS], ends[<int>MOVERS])
    attack_with_group(b, starts[<int>ATTACKERS], ends[<int>ATTACKERS])
    for index in range(ends[<int>ENDERS] - starts[<int>ENDERS] if b.state.underway.stage == IDLE else 0):
        tend_conditions(b, creature(b, starts[<int>ENDERS][index]))
    run_victory(b)


cdef inline int keep_acting(Battle* b) noexcept nogil:
    """Begin the group's next tick, as `run_turns` would, and return how many are still in it. None has dawdled."""
    cdef int32_t* acting = b.acting
    cdef Creature* c
    cdef Py_ssize_t index, kept = 0
    for index in range(b.state.acting_count):
        c = creature(b, acting[index])
        acting[kept] = acting[index]
        kept += c.acting
        c.idle += 1
    b.state.acting_count = kept
    return kept


cdef inline int64_t finish_group_turns(Battle* b, int64_t most) noexcept nogil:
    """The rest of this tick, and more of the group's until about `most` creatures have had one. Return how many did."""
    cdef int64_t work = 0
    finish_group_tick(b)
    while work < most and b.state.underway.stage == IDLE and b.state.ending == ONGOING and keep_acting(b):
        work += b.state.acting_count + 1
        finish_group_tick(b)
    return work


cdef inline int64_t finish_lone_turn(Battle* b, Creature* c, int64_t most) noexcept nogil:
    """The rest of this tick and the ticks after it, while an AI's creature is a group by itself. Return how many.

    These are the same steps as `finish_tick` and `run_turns` take, without the loops and the systems that would find
    nothing to do. Those took about 400 instructions an action, a fifth of a small battle. It stops at `most`, since
    free actions can make a turn very long.
    """
    cdef int64_t ticks = 1
    cdef int mind = b.state.minds[c.team]
    while True:
        c.intent = decide(b, c, mind)
        if USE <= c.intent.verb <= DEFEND:
            attack_as_planned(b, c)
        elif MOVE <= c.intent.verb <= STAND:
            move_as_intended(b, c)
        if rare(b.state.underway.stage != IDLE):
            return ticks
        tend_conditions(b, c)
        if not c.acting or b.state.sides_left <= 1 or has_goals(b):
            run_victory(b)
            if not c.acting or b.state.ending != ONGOING:
                return ticks
        if rare(ticks >= most):
            return ticks
        c.idle += 1
        ticks += 1


cdef Stop stop_of(Battle* b) noexcept nogil:
    cdef const Creature* c
    cdef int index
    cdef bint waits = False
    if rare(is_halted(b)):
        return AWAITS_ANSWER if b.state.ending == ONGOING else FINISHED
    if b.state.acting_count == 0 or not is_hosted(b, creature(b, b.acting[0])) or b.state.underway.stage != IDLE:
        return STILL_GOING
    for index in range(b.state.acting_count):
        c = creature(b, b.acting[index])
        if c.acting and c.intent.verb:
            return STILL_GOING
        waits |= c.acting
    return AWAITS_INTENT if waits else STILL_GOING


cdef Stop advance(Battle* b, int64_t work) noexcept nogil:
    """Tick until the battle stops, or about `work` creatures have had a tick."""
    cdef Stop stop = stop_of(b)
    while stop == STILL_GOING and work > 0:
        run_turns(b)
        work -= b.state.acting_count + 1
        if b.state.acting_count == 0 or b.state.underway.stage != IDLE or is_hosted(b, creature(b, b.acting[0])):
            finish_tick(b)
        elif b.state.acting_count == 1 and work > 0 and not creature(b, b.acting[0]).ordered:
            work -= finish_lone_turn(b, creature(b, b.acting[0]), work)
        else:
            work -= finish_group_turns(b, work)
        stop = stop_of(b)
    return stop
