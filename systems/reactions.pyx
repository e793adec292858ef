"""Reactions, which interrupt a move or an attack, and may have to wait for a human's answer."""

from libc.string cimport memset

from affray.fastcore.blasts cimport resolve_blast
from affray.fastcore.choices cimport Choices, choices_in, list_reactions
from affray.fastcore.effects cimport settle_riders, use_ability
from affray.fastcore.legality cimport LEGAL, reaction_refusal
from affray.fastcore.state cimport (
    IDLE,
    USE,
    WAIT,
    Creature,
    Question,
    Riders,
    creature,
    option_of,
    simply,
    strike_of,
    whim_of,
)
from affray.fastcore.streams cimport Stream, below
from affray.fastcore.strikes cimport Stance, glance, spend_rounds, stance_at, strike_at
from affray.fastcore.tables cimport BRUTE, DIRECT, GLANCE, HUMAN, RANDOM, Option, Strike
from affray.systems.ai_tactical cimport tactical_reaction
from affray.systems.spending cimport spend_on_option


cdef enum:
    MOST_WEIGHED = 64


cdef Action choose_reaction(const Battle* b, const Provocation* provocation, int mind) noexcept nogil:
    """A USE, or WAIT to let the chance pass."""
    cdef const Creature* c = creature(b, provocation.reactor)
    cdef Action actions[MOST_WEIGHED]
    cdef Choices choices = choices_in(actions, MOST_WEIGHED)
    cdef Stream whim
    list_reactions(b, provocation, &choices)
    cdef int index, count = min(choices.count, <int>MOST_WEIGHED)
    if mind == BRUTE or count == 0:
        for index in range(count):
            if option_of(b, c, actions[index].option).plain:
                return actions[index]
        return simply(WAIT)
    if mind == RANDOM:
        whim = whim_of(b, c) + creature(b, provocation.target).stream
        index = below(&whim, count + 1)
        return actions[index] if index < count else simply(WAIT)
    return tactical_reaction(b, provocation, actions, count)


cdef void react(Battle* b, const Provocation* provocation, Action action) noexcept nogil:
    """Ruling: a reaction is one roll at most, and provokes no other."""
    cdef Creature* c = creature(b, provocation.reactor)
    cdef Creature* target = creature(b, provocation.target)
    cdef const Option* option = option_of(b, c, action.option)
    cdef Stance stance = stance_at(provocation.distance)
    cdef Riders riders
    action.target, action.x, action.y = target.id if option.strike_count else c.id, 0, 0
    spend_on_option(b, c, &action)
    if option.strike_count == 0:
        use_ability(b, c, option, &action)
        return
    cdef const Strike* strike = strike_of(b, option, 0)
    if strike.delivery == GLANCE:
        glance(b, c, strike, target)
        return
    if strike.spends + strike.spends_each_roll:
        spend_rounds(b, c, strike, strike.spends + strike.spends_each_roll)
    if strike.delivery == DIRECT:
        memset(&riders, 0, sizeof(Riders))
        strike_at(b, c, option, 0, &action, &stance, &riders)
        if riders.any:
            settle_riders(b, target, option, &action, &riders)
    else:
        resolve_blast(b, c, option, &action)


cdef bint offer_reaction(Battle* b, const Provocation* provocation) noexcept nogil:
    """Let the reactor react, or say that it must be asked first.

    The caller then returns with its place kept in `underway`, and makes the same offer when the tick is resumed.
    """
    cdef Question* question = &b.state.question
    cdef int mind = b.state.teams[creature(b, provocation.reactor).team].mind
    cdef Choices choices = choices_in(NULL, 0)
    cdef Action action
    if question.answered and question.provocation.reactor == provocation.reactor:
        action = question.answer
        question.asked = question.answered = False
        if action.verb != USE or reaction_refusal(b, provocation, &action) != LEGAL:
            return False
    elif mind == HUMAN and b.state.asks:
        list_reactions(b, provocation, &choices)
        if choices.count:
            question.asked, question.answered, question.provocation = True, False, provocation[0]
        return choices.count > 0
    else:
        action = choose_reaction(b, provocation, mind)
    if action.verb == USE:
        react(b, provocation, action)
    return False


cdef void abandon_action(Battle* b) noexcept nogil:
    """End the action under way where it stands, with any question that it raised."""
    b.state.underway.stage = IDLE
    b.state.question.asked = b.state.question.answered = False
    if b.state.underway.riders.any:
        memset(&b.state.underway.riders, 0, sizeof(Riders))
