# Asking any of the AIs for an action or a reaction. Asking changes nothing.
# Uses base: bits, streams; model: features, grid, outcomes, state, tables; space: geometry, views; creatures: derived;
#   paths: approach, search, skirting; rules: choices, legality, verbs; ai: armament, brute, common, random, styles,
#   tactical/charges, tactical/decisions, tactical/passive_values.


cdef enum:
    MOST_WEIGHED = 64


cdef Action within_limits(const Battle* b, const Creature* c, Action action) noexcept nogil:
    """An AI takes its usual attack on trust, which a limit on its use or on its sight may not bear out."""
    if use_refusal(b, c, &action) != LEGAL:
        action = attack_anyone(b, c, False)
    return simply(END_TURN) if action.verb == WAIT else action


cdef inline Action decide(const Battle* b, const Creature* c, int ai, Charge* kept) noexcept nogil:
    """`kept` is NULL, or is passed to each decision of a turn in which nothing else happens."""
    cdef Action action
    if rare(is_asleep(c)):
        return simply(END_TURN)
    cdef int viewer = look_as(b, c.side)
    if ai == BRUTE:
        action = brute_action(b, c)
        if rare(has(b, HAZARDS)) and action.verb == END_TURN:
            action = step_clear(b, c)
    elif rare(is_styled(b, c.team)) and ai == TACTICAL and b.state.teams[c.team].playouts:
        action = styled_action(b, c)
    else:
        action = random_action(b, c) if ai == RANDOM else tactical_action(b, c, kept)
    if has_any(b, PASSIVES | SHORT_SIGHT) and action.verb == USE:
        action = within_limits(b, c, action)
    look_as(b, viewer)
    return action


cdef Action as_order(const Battle* b, const Creature* c, Action approach, Spot end) noexcept nogil:
    """An AI's approach may end beside another enemy, or short of a throng, where the host's would not."""
    cdef Path path
    if order_refusal(b, c, &approach, &path) == LEGAL:
        if cell_of(b.grid, landing_of(b, c, &path).spot) == cell_of(b.grid, end):
            return approach
    return action_at(MOVE, NONE, end)


cdef Action choose_action(const Battle* b, const Creature* c, int ai) noexcept nogil:
    """A legal order by which the host can do just what the AI would. An approach is tried, as the AI would try it."""
    cdef Creature* trial = creature(b, c.id)
    cdef Creature before = c[0]
    cdef Action action = simply(END_TURN)
    cdef Path path
    cdef Way way
    cdef int _
    way.path = &path
    way.is_sketch = False
    trial.ordered, trial.idle = False, c.idle + is_hosted(b, c)
    for _ in range(3 if c.idle <= PATIENCE else 0):
        action = decide(b, c, ai, NULL)
        if action.verb != APPROACH:
            break
        trial.progress = plan_approach(b, c, &action, cells_left(c), &way) or STUCK
        trial.detour, trial.target = way.detour, action.target
        if path.length:
            break
        action = simply(END_TURN)
    trial[0] = before
    if action.verb == APPROACH:
        action = as_order(b, c, action, way.landing.spot)
    return action if order_refusal(b, c, &action, NULL) == LEGAL else simply(END_TURN)


cdef inline bint is_overwatch(const Battle* b, const Creature* c, int option) noexcept nogil:
    return may_have(OVERWATCH) and option_of(b, c, option).trigger == MOVES_IN_RANGE


cdef Action choose_reaction(const Battle* b, const Provocation* provocation, int ai) noexcept nogil:
    """A USE, or WAIT to let the chance pass."""
    cdef const Creature* c = creature(b, provocation.reactor)
    cdef Action actions[MOST_WEIGHED]
    cdef Choices choices = choices_in(actions, MOST_WEIGHED)
    cdef Stream tiebreak
    list_reactions(b, provocation, &choices)
    cdef int index, count = min(choices.count, <int>MOST_WEIGHED)
    if count and provocation.triggers == 1 << AT_MOMENT:
        return actions[0]
    if ai == BRUTE or count == 0:
        for index in range(count):
            if option_of(b, c, actions[index].option).plain or is_overwatch(b, c, actions[index].option):
                return actions[index]
        return simply(WAIT)
    if ai == RANDOM:
        tiebreak = tiebreak_of(b, c) + creature(b, provocation.target).stream
        index = below(&tiebreak, count + 1)
        return actions[index] if index < count else simply(WAIT)
    cdef int viewer = look_as(b, c.side)
    cdef Action action = tactical_reaction(b, provocation, actions, count)
    look_as(b, viewer)
    return action
