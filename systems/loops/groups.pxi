# The short tick for a group of an AI's creatures, which in an army are hundreds, scattered in memory.
# Uses base: bits; model: chain, features, state; rules: verbs, watching; ai: common, controllers; tick: attacks,
#   conditions, movement, spending, victory.


cdef inline const Creature* look_ahead(const Battle* b, const int32_t* id) noexcept nogil:
    """A creature that comes soon. The memory of one that comes later still is asked for meanwhile.

    With 200,000 creatures, this and the two functions below save a fifth of the time. Past the end of `acting`, or
    of a list in `agenda`, lie zeros and older ids, which do no harm here.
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


cdef inline void decide_for_group(Battle* b, int32_t** ends, int ai) noexcept nogil:
    """List the ids that each system has work for. Who does what is as good as random, so this takes no branches."""
    cdef const int32_t* id = b.acting
    cdef const int32_t* end = id + b.state.acting_count
    cdef Creature* c
    cdef int list
    while id < end:
        prefetch(&b.creatures[max(look_ahead(b, id).target, 0)])
        c = creature(b, id[0])
        if not rare(c.ordered):
            c.intent = decide(b, c, ai, NULL)
        list = system_of(c.intent.verb)
        ends[list][0] = c.id
        ends[list] += 1
        if rare((c.idle >= PATIENCE) & (list != CONDITION_SYSTEM)):  # Its turn ends unless it gets to spend something.
            ends[<int>CONDITION_SYSTEM][0] = c.id
            ends[<int>CONDITION_SYSTEM] += 1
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
    """All that follows the turn system, with each other system given only those that it has work for."""
    cdef int32_t* starts[SYSTEMS]
    cdef int32_t* ends[SYSTEMS]
    cdef Py_ssize_t index
    for index in range(<int>SYSTEMS):
        starts[index] = ends[index] = b.agenda + index * b.capacity
    decide_for_group(b, ends, b.state.teams[creature(b, b.acting[0]).team].ai)
    move_group(b, starts[<int>MOVEMENT_SYSTEM], ends[<int>MOVEMENT_SYSTEM])
    take_sight(b)
    attack_with_group(b, starts[<int>ATTACK_SYSTEM], ends[<int>ATTACK_SYSTEM])
    take_sight(b)
    if b.state.underway.stage != IDLE:
        return
    for index in range(ends[<int>CONDITION_SYSTEM] - starts[<int>CONDITION_SYSTEM]):
        if not rare(has_moments(b)):
            tend_conditions(b, creature(b, starts[<int>CONDITION_SYSTEM][index]))
    take_sight(b)
    if not has_news(b):
        run_victory(b)
