# Decisions that need no survey of the field, which saves most of the thinking. Each returns WAIT if it does not apply.
# Uses base: bits; model: features, outcomes, state, tables; space: geometry, neighbours, occupancy, openings;
#   creatures: derived, health, weapons; rules: options, verbs; ai: common, tactical/actions, tactical/attack_values,
#   tactical/called_shots, tactical/planning, tactical/positions, tactical/prospects, tactical/survey, tactical/worth.


cdef inline bint is_worth_repeating(
    const Battle* b, const Creature* c, const Creature* enemy, Action* action
) noexcept nogil:
    """The technique that it has just Pushed, while it can Push and the enemy is none the worse for its rider."""
    action[0] = action_of(USE, c.attacked - 1, enemy.id)
    if action.option >= min(kind_of(b, c).first_reaction, 254) or not can_push(b, c):
        return False
    cdef const Option* option = option_of(b, c, action.option)
    if option.promise == NONE or option.push_cost != 1 or option.promise > hp_left(enemy) * MEAN_SCALE:
        return False
    action.push = True
    return not (option.rider_promise and enemy.doses | enemy.dropped) and refusal(b, c, action) == LEGAL


cdef inline Action follow_through(const Battle* b, const Creature* c) noexcept nogil:
    """Keep to the enemy that it has just attacked. What was not worth more than its usual attack then is not now."""
    cdef const Creature* enemy = creature(b, c.target)
    cdef Survey survey
    cdef Choice choice
    if not is_enemy(c, enemy) or option_of(b, c, c.usual).last_resort or not is_in_usual_range(b, c, enemy):
        return simply(WAIT)
    if c.ap == 0:
        return simply(END_TURN if c.usual_reach else WAIT)
    if c.attacked == c.usual + 1 and usual_strike(b, c).delivery == DIRECT:
        return with_called_shot(b, c, action_of(USE, c.usual, enemy.id), enemy)
    if b.tables.profiles[c.kind].versatile:
        return simply(WAIT)
    if is_worth_repeating(b, c, enemy, &choice.action):
        return with_called_shot(b, c, choice.action, enemy)
    survey_one(b, c, enemy, &survey)
    choose_here(&survey, survey.candidates, 1, &choice)
    return action_for(&survey, &choice)


cdef Action open_fire(const Battle* b, const Creature* c) noexcept nogil:
    """A shooter that has come to where it meant to shoot from does so, unless the shot has become a poor one."""
    cdef const Creature* enemy = creature(b, c.target)
    cdef Survey survey
    cdef Choice choice
    if c.ap == 0 or not is_enemy(c, enemy) or option_of(b, c, c.usual).last_resort:
        return simply(WAIT)
    if not is_in_usual_range(b, c, enemy) or between(b, c, enemy) <= enemy.threat:
        return simply(WAIT)
    if cells_left(c) and between(b, c, enemy) > best_distance(c, usual_strike(b, c)):
        return simply(WAIT)
    survey_one(b, c, enemy, &survey)
    choose_here(&survey, survey.candidates, 1, &choice)
    return simply(WAIT) if is_poor(b, c, &choice, survey.candidates) else action_for(&survey, &choice)


cdef Action fight_on(const Battle* b, const Creature* c) noexcept nogil:
    """A melee fighter with enemies in reach has nowhere better to be, if it is under threat or has just come."""
    cdef Survey survey
    cdef Choice choice
    cdef Candidate* candidate
    cdef int64_t value, highest = 0
    cdef int index, best = 0
    if c.dropped or option_of(b, c, c.usual).last_resort:
        return simply(WAIT)
    survey_reach(b, c, &survey)
    if not (survey.threats or (survey.count and c.moved)):
        return simply(WAIT)
    for index in range(survey.count if survey.count > 1 else 0):
        candidate = &survey.candidates[index]
        value = attack_value(&survey.evaluator, option_of(b, c, c.usual), candidate, candidate.distance)
        value += value >> 3 if candidate.target.id == c.target else 0
        if value > highest:
            best, highest = index, value
    choose_here(&survey, &survey.candidates[best], 1, &choice)
    if is_poor(b, c, &choice, &survey.candidates[best]):
        return simply(WAIT)  # Another weapon might do better.
    return action_for(&survey, &choice)


cdef inline Action reload_at_once(const Battle* b, const Creature* c) noexcept nogil:
    """With nothing else to fight with and nobody upon it, there is nothing to weigh."""
    if kind_of(b, c).weapon_count > 2 or c.hand == NONE or b.tables.profiles[c.kind].versatile:
        return simply(WAIT)
    if not c.attacked and has_enemy_within(b, c, 2):
        return simply(WAIT)
    return if_legal(b, c, action_of(RELOAD, c.hand, NONE))


cdef inline bint is_driven(const Battle* b, const Creature* c) noexcept nogil:
    """Whether its team's goal may call it away from a fight in hand."""
    cdef const Team* team = &b.tables.teams[c.team]
    if team.survive or must_run(b, c):
        return True
    if not team.quarry_count or c.moved:
        return False
    cdef const Creature* enemy = creature(b, c.id if c.target == NONE else c.target)
    return not (is_enemy(c, enemy) and is_irreplaceable(b, enemy) and is_in_usual_range(b, c, enemy))


cdef bint is_limited(const Battle* b, const Creature* c) noexcept nogil:
    """Whether its usual attack may be refused for more than range."""
    cdef const Option* option = option_of(b, c, c.usual)
    cdef int index
    for index in range(option.strike_count):
        if strike_of(b, option, index).limit:
            return True
    return False


cdef inline Action act_from_habit(const Battle* b, const Creature* c) noexcept nogil:
    cdef const Profile* profile = &b.tables.profiles[c.kind]
    cdef Action action = simply(WAIT)
    if c.defending:  # That is the last thing that it does.
        return simply(END_TURN)
    if may_shift(b, c) and not (c.usual_reach and c.attacked):
        return action
    if c.ap == 0 and c.usual_reach and c.attacked and not (has(b, GOALS) and b.tables.teams[c.team].survive):
        if has_enemy_within(b, c, min(c.usual_reach + c.speed // CELL_FEET, <int>HORIZON)):
            return simply(END_TURN)  # Its next turn's move will do.
    if rare(has(b, PASSIVES)) and kind_of(b, c).limit_count and is_limited(b, c):
        return action
    if c.usual and c.ap and option_of(b, c, c.usual).last_resort:
        action = reload_at_once(b, c)
    if action.verb == WAIT and c.attacked and c.target != NONE:
        action = follow_through(b, c)
    elif action.verb == WAIT and c.moved and c.target != NONE and not (c.usual_reach or profile.versatile):
        action = open_fire(b, c)
    if action.verb != WAIT or not c.usual_reach:
        return action
    if c.usual_reach == 1 and not (profile.shoots or profile.versatile or c.moved) and is_hemmed_in(b, c):
        return simply(END_TURN)
    if profile.versatile or (has(b, GOALS) and is_driven(b, c)):
        return action
    return fight_on(b, c) if c.ap else action
