# Asking any of the AIs for an action or a reaction. Asking changes nothing.
# Uses base: streams; model: outcomes, state, tables; rules: choices, verbs; ai: brute, random, tactical/decisions.


cdef enum:
    MOST_WEIGHED = 64


cdef inline Action decide(const Battle* b, const Creature* c, int ai) noexcept nogil:
    if ai == BRUTE:
        return brute_action(b, c)
    return random_action(b, c) if ai == RANDOM else tactical_action(b, c)


cdef Action choose_action(const Battle* b, const Creature* c, int ai) noexcept nogil:
    """A legal action for the host to order. An AI learns that an approach leads nowhere by trying it, as here."""
    cdef Creature* trial = creature(b, c.id)
    cdef int _, progress = c.progress, ordered = c.ordered
    cdef Action action
    cdef Refusal why = LEGAL
    trial.ordered = True
    for _ in range(3):
        action = decide(b, c, ai)
        why = refusal(b, c, &action)
        if why == LEGAL or action.verb != APPROACH:
            break
        trial.progress = SHORT if why == NO_MOVEMENT_LEFT else STUCK
    trial.progress, trial.ordered = progress, ordered
    return action if why == LEGAL else simply(END_TURN)


cdef Action choose_reaction(const Battle* b, const Provocation* provocation, int ai) noexcept nogil:
    """A USE, or WAIT to let the chance pass."""
    cdef const Creature* c = creature(b, provocation.reactor)
    cdef Action actions[MOST_WEIGHED]
    cdef Choices choices = choices_in(actions, MOST_WEIGHED)
    cdef Stream tiebreak
    list_reactions(b, provocation, &choices)
    cdef int index, count = min(choices.count, <int>MOST_WEIGHED)
    if ai == BRUTE or count == 0:
        for index in range(count):
            if option_of(b, c, actions[index].option).plain:
                return actions[index]
        return simply(WAIT)
    if ai == RANDOM:
        tiebreak = tiebreak_of(b, c) + creature(b, provocation.target).stream
        index = below(&tiebreak, count + 1)
        return actions[index] if index < count else simply(WAIT)
    return tactical_reaction(b, provocation, actions, count)
