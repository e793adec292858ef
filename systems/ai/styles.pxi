# Other ways than its own for the tactical AI to play a turn. The search AI tries each, and chooses one.
#
# A style names an enemy to go for, an option to use, or a manner:
#   BOLD         It does not fear the enemy's reply.
#   WARY         It fears that three times as much, and is not impatient.
#   STEADFAST    It does not move.
#   BRUTISH      It plays as the brute does.
#   GUARDED      Its last AP goes on Defensive Action.
#   EVASIVE      It backs off first, and acts from there.
#   SKIRMISHING  It backs off last.
#   CLOSING      It walks toward its target before it shoots.
#   DEADLY       It aims for the first part of the body, which is the head of most.
#
# Uses model: features, outcomes, state, tables; space: geometry, views; creatures: derived; paths: destinations; rules:
#   legality, options, verbs; ai: armament, brute, common, tactical/actions, tactical/decisions, tactical/place_values,
#   tactical/plans, tactical/prospects, tactical/retreat, tactical/survey.


cdef inline bint is_styled(const Battle* b, int team) noexcept nogil:
    """Whether a style has been chosen for the team, in the present turn."""
    cdef const TeamState* state = &b.state.teams[team]
    return has(b, SEARCHING) and state.styled_round == b.state.round and state.styled_rank == b.state.turn_rank


cdef Action back_off(const Battle* b, const Creature* c) noexcept nogil:
    """As far from the melee fighters as its movement goes; or WAIT."""
    cdef Survey survey
    cdef Dangers dangers
    cdef Prospect prospect
    cdef Place place = place_here(c)
    take_survey(b, c, &survey)
    if not (survey.count and cells_left(c) and may_advance(c)):
        return simply(WAIT)
    list_dangers(&survey, &dangers)
    prospect.candidate, prospect.gap = survey.nearest, 0
    if not find_retreat(&survey, &dangers, cells_left(c), &prospect, NO_WAY, &place):
        return simply(WAIT)
    return if_legal(b, c, action_at(MOVE, NONE, place.spot))


cdef Action stand_fast(const Battle* b, const Creature* c) noexcept nogil:
    cdef bint holds = c.holds
    writable(<Battle*>b, c).holds = True
    cdef Action action = tactical_action(b, c, NULL)
    writable(<Battle*>b, c).holds = holds
    return action


cdef Action use_favourite(const Battle* b, const Creature* c, int index) noexcept nogil:
    """Where it is worth most. If it seems worth nothing, it is still tried as the turn's first use. Or WAIT."""
    cdef const Option* option = option_of(b, c, index)
    cdef Survey survey
    cdef Choice choice
    take_survey(b, c, &survey)
    if survey.count == 0 or option.trigger != OWN_TURN:
        return simply(WAIT)
    if option.needs_ready & ~c.ready and option.strike_count and not is_out_of_range(&survey, option):
        return make_ready(b, c, option) if points_to_ready(b, c, option) != NONE else simply(WAIT)
    choice.value, choice.action = 0, simply(WAIT)
    choice.candidate = NULL
    cdef Payment payment = payment_for(b, c, option)
    if price_refusal(b, c, option, payment.push, c.ap) != LEGAL or (c.idle >= PATIENCE and is_free(option, False)):
        return simply(WAIT)
    weigh_aims(&survey, index, payment, survey.candidates, survey.count, &choice)
    if choice.value or c.attacked or c.ap < full_action_points(b, c) or extra_of(b, c).uses:
        return action_for(&survey, &choice)
    choice.action = action_of(USE, index, survey.nearest.target.id if option.strike_count else c.id)
    choice.action.push = payment.push
    return if_legal(b, c, choice.action)


cdef Action walk_closer(const Battle* b, const Creature* c, Action shot) noexcept nogil:
    """To the target of a ranged attack; or WAIT."""
    cdef const Option* option = option_of(b, c, shot.option)
    if shot.target == NONE or option.strike_count == 0 or strike_of(b, option, 0).melee:
        return simply(WAIT)
    if not (may_advance(c) and c.progress == FREE and cells_left(c)):
        return simply(WAIT)
    cdef Action approach = action_of(APPROACH, shot.option, shot.target)
    approach.detail = 1
    return approach if distance(b.grid, place_of(c), place_of(creature(b, shot.target))) > 1 else simply(WAIT)


cdef Action in_manner(const Battle* b, const Creature* c, int manner) noexcept nogil:
    cdef Action other = back_off(b, c) if manner == EVASIVE and not c.moved else simply(WAIT)
    if other.verb != WAIT:
        return other
    if manner == BRUTISH:
        return brute_action(b, c)
    cdef Action action = stand_fast(b, c) if manner in (STEADFAST, EVASIVE) else tactical_action(b, c, NULL)
    if manner == GUARDED and c.ap == 1 and action.verb in (USE, DASH):
        other = simply(DEFEND)
    elif manner == SKIRMISHING and action.verb in (END_TURN, DEFEND):
        other = back_off(b, c)
    elif manner == CLOSING and action.verb == USE:
        other = walk_closer(b, c, action)
    elif manner == DEADLY and action.verb == USE and b.tables.rules.wounds:
        other = action
        other.part = other.detail = 0
    return action if other.verb == WAIT or refusal(b, c, &other) != LEGAL else other


cdef Action styled_action(const Battle* b, const Creature* c) noexcept nogil:
    cdef Style style = b.state.teams[c.team].style
    cdef int favourite = style.favourite - 1 - kind_of(b, c).first_option
    style.focus *= is_target(b, style.focus - 1)
    (<Battle*>b).style = &style
    cdef Action other, action = in_manner(b, c, style.manner)
    if 0 <= favourite < kind_of(b, c).option_count and not c.prone:
        if action.verb in (USE, DEFEND, DASH, END_TURN) or option_of(b, c, favourite).strike_count == 0:
            other = use_favourite(b, c, favourite)
            action = action if other.verb == WAIT else other
    (<Battle*>b).style = NULL
    return action
