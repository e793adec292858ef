# The compiled loop.
#
# `tick` is the six systems in order, as esper runs them. `advance` gives the same results with less work when the
# active group is an AI's and no action is under way, since nothing can then come between the systems.
#
# Uses base: bits; model: chain, features, state; rules: verbs, watching; ai: controllers, tactical/charges; tick:
#   attacks, conditions, movement, tactics, turns, victory; loops: groups.


cdef inline void run_actions(Battle* b) noexcept nogil:
    """The systems between those of turns and of victory."""
    run_tactics(b)
    run_movement(b)
    run_attacks(b)
    run_conditions(b)


cdef inline void finish_tick(Battle* b) noexcept nogil:
    """All that follows the turn system."""
    run_actions(b)
    if not has_news(b):
        run_victory(b)


cdef void tick(Battle* b) noexcept nogil:
    run_turns(b)
    finish_tick(b)


cdef inline int64_t finish_lone_turn(Battle* b, Creature* c, int64_t most) noexcept nogil:
    """The rest of this tick and the ticks after it, while an AI's creature is a group by itself. Return how many.

    These are the same steps as `finish_tick` and `run_turns` take, without the loops and the systems that would find
    nothing to do. Those took about 400 instructions an action, a fifth of a small battle. It stops at `most`, since
    free actions can make a turn very long.
    """
    cdef int64_t ticks = 1
    cdef int ai = b.state.teams[c.team].ai
    cdef Charge kept
    kept.dashes = 0
    while True:
        c.intent = decide(b, c, ai, &kept)
        if system_of(c.intent.verb) == ATTACK_SYSTEM:
            attack_as_planned(b, c)
        elif system_of(c.intent.verb) == MOVEMENT_SYSTEM:
            move_as_intended(b, c)
        take_sight(b)
        if rare(b.state.underway.stage != IDLE):
            return ticks
        tend_conditions(b, c)
        take_sight(b)
        if rare(has_moments(b)) or has_news(b):
            return ticks
        if not c.acting or b.state.sides_left <= 1 or has(b, GOALS):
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
    if rare(has_moments(b)):
        return STILL_GOING
    for index in range(b.state.acting_count):
        c = creature(b, b.acting[index])
        if c.acting and c.intent.verb:
            return STILL_GOING
        waits |= c.acting
    return AWAITS_INTENT if waits else STILL_GOING


cdef inline bint is_short_tick(const Battle* b) noexcept nogil:
    if b.state.acting_count == 0 or b.state.underway.stage != IDLE or is_hosted(b, creature(b, b.acting[0])):
        return False
    return may_take(b, SHORT_TICK)


cdef Stop advance(Battle* b, int64_t work) noexcept nogil:
    """Tick until the battle stops, or about `work` creatures have had a tick.

    It also stops in the first tick that leaves anything in the log. The victory system is then the caller's to run,
    since subscribers hear of a last blow first.
    """
    cdef Stop stop = stop_of(b)
    while stop == STILL_GOING and work > 0:
        run_turns(b)
        work -= b.state.acting_count + 1
        if not is_short_tick(b):
            finish_tick(b)
            work *= not has(b, SEARCHING)  # A search can outlast any slice.
        elif b.state.acting_count == 1 and work > 0 and not creature(b, b.acting[0]).ordered:
            work -= finish_lone_turn(b, creature(b, b.acting[0]), work)
        else:
            finish_group_tick(b)
        stop = stop_of(b)
        if has_news(b):
            break
    return stop
