# Reactions, which interrupt a move or an attack, and may have to wait for a human's answer.
# Uses model: outcomes, state, tables; rules: attack, choices, effects, legality, options; ai: controllers; tick:
#   spending.

from libc.string cimport memset


cdef void react(Battle* b, const Provocation* provocation, Action action) noexcept nogil:
    """Take a legal reaction. Ruling: it is one roll at most, and provokes no other."""
    cdef Creature* c = creature(b, provocation.reactor)
    cdef const Option* option = option_of(b, c, action.option)
    cdef Attack attack = attack_at(c, creature(b, provocation.target), provocation.distance)
    action.target, action.x, action.y = provocation.target if option.strike_count else c.id, 0, 0
    spend_on_option(b, c, &action)
    if option.strike_count:
        resolve_at_once(b, &attack, option, &action)
    else:
        use_ability(b, c, option, &action)


cdef bint offer_reaction(Battle* b, const Provocation* provocation) noexcept nogil:
    """Let the reactor react, or say that it must be asked first.

    The caller then returns with its place kept in `underway`, and makes the same offer when the tick is resumed.
    """
    cdef Question* question = &b.state.question
    cdef int ai = b.state.teams[creature(b, provocation.reactor).team].ai
    cdef Choices choices = choices_in(NULL, 0)
    cdef Action action
    if question.answered and question.provocation.reactor == provocation.reactor:
        action = question.answer
        question.asked = question.answered = False
        if action.verb != USE or reaction_refusal(b, provocation, &action) != LEGAL:
            return False
    elif ai == HUMAN and b.state.asks:
        list_reactions(b, provocation, &choices)
        if choices.count:
            question.asked, question.answered, question.provocation = True, False, provocation[0]
        return choices.count > 0
    else:
        action = choose_reaction(b, provocation, ai)
    if action.verb == USE:
        react(b, provocation, action)
    return False


cdef void abandon_action(Battle* b) noexcept nogil:
    """End the action under way where it stands, with any question that it raised."""
    b.state.underway.stage = IDLE
    b.state.question.asked = b.state.question.answered = False
    if b.state.underway.riders.any:
        memset(&b.state.underway.riders, 0, sizeof(Riders))
