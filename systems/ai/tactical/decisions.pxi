# The tactical AI: take the action that is worth most for each AP, once in the right place with the right weapon.
# Uses base: bits; model: features, grid, outcomes, state, tables; space: geometry, neighbours, occupancy, openings;
#   creatures: derived, health, weapons; rules: legality, options, verbs; ai: armament, common, tactical/attack_values,
#   tactical/effect_values, tactical/plans, tactical/positioning, tactical/retreat, tactical/survey, tactical/worth.


cdef inline Action with_called_shot(
    const Battle* b, const Creature* c, Action action, const Creature* target
) noexcept nogil:
    """Call the shot, and choose the speed to maim."""
    cdef const Option* option = option_of(b, c, action.option)
    if option.maims:
        action.speed = FLY if target.gait == FLYING else SWIM if target.gait == SWIMMING else LAND
    if b.tables.rules.wounds and c.focused and option.strike_count and not is_object(target):
        if strike_of(b, option, 0).delivery == DIRECT and not strike_of(b, option, 0).nonlethal:
            action.part = best_part(b, c, strike_of(b, option, 0), target)
            if option.strike_count > 1 and aim_refusal(b, c, option, &action) != LEGAL:
                action.part = NONE
    return action


cdef Action run_for_zone(const Battle* b, const Creature* c) noexcept nogil:
    cdef const Team* team = &b.tables.teams[c.team]
    if team.reach.width == 0 or (team.runner != NONE and team.runner != c.id):
        return simply(WAIT)
    return simply(WAIT) if touches_zone(b.grid, &team.reach, place_of(c)) else close_in(c, NONE, NONE, True)


cdef inline bint stays_put(const Battle* b, const Creature* c) noexcept nogil:
    """It has reached its team's zone, and waits there for the others."""
    cdef const Team* team = &b.tables.teams[c.team]
    return has(b, ZONES) and team.runner == NONE and touches_zone(b.grid, &team.reach, place_of(c))


cdef Action spare_time(const Survey* survey) noexcept nogil:
    """With AP left and nobody to attack."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef Action action = attack_anyone(b, c) if c.progress == STUCK and not survey.threats else simply(WAIT)
    if action.verb == USE and not (is_object(creature(b, action.target)) or survey.count == 0):
        action = simply(WAIT)
    if action.verb == WAIT and c.hand != NONE and gear_of(b, c, c.hand).fired:
        action = if_legal(b, c, action_of(RELOAD, c.hand, NONE))
    if action.verb == WAIT and survey.count and not c.defending:
        action = simply(WAIT if is_crowd(b) and survey.nearest.attack.distance > 3 else DEFEND)
    return action


cdef inline Action carry(const Survey* survey, const Plan* plan) noexcept nogil:
    if plan.candidate:
        return with_called_shot(survey.evaluator.b, survey.evaluator.c, plan.action, plan.candidate.attack.target)
    return plan.action


cdef inline bint is_settled(const Battle* b, const Creature* c, const Plan* plan) noexcept nogil:
    """Once it has attacked this turn it looks for nothing better, unless it is down to its fists."""
    if plan.value == 0 or plan.action.verb != USE:
        return plan.value != 0
    return c.attacked and not option_of(b, c, plan.action.option).last_resort


cdef Action engage(Survey* survey) noexcept nogil:
    """Move if that is free and gains something; then weigh what can be done from here against getting readier."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef bint rooted = stays_put(b, c)
    cdef Action action = simply(WAIT)
    cdef Prospect prospect
    cdef Plan plan
    if c.ap == 0 and c.attacked and (survey.threats or not c.usual_reach):
        return action if rooted else keep_away(survey)
    find_prospect(survey, &prospect)
    if prospect.score and survey.threats and not rooted:
        action = break_off(survey, &prospect)
    elif prospect.gap > 0 and cells_left(c) and c.progress == FREE and not b.tables.profiles[c.kind].versatile:
        action = action if rooted else get_ready(survey, &prospect, prospect.handy_value)
    if system_of(action.verb) == MOVEMENT_SYSTEM:
        return action

    if prospect.handy:
        plan_here(survey, prospect.handy, 1, &plan)
    else:
        plan_here(survey, survey.candidates, survey.count, &plan)
    if not is_settled(b, c, &plan):
        action = get_ready(survey, &prospect, plan.value)
        if action.verb != WAIT and not (rooted and system_of(action.verb) == MOVEMENT_SYSTEM):
            return action
    return carry(survey, &plan)


cdef Action press_on(const Battle* b, const Creature* c, const Creature* enemy) noexcept nogil:
    """Toward an enemy that it set out for in this turn, while no other is near enough to matter."""
    cdef Survey survey
    if clearance(b, place_of(c), c.side, b.state.longest_threat + 1) <= b.state.longest_threat + 1:
        return simply(WAIT)
    survey_one(b, c, enemy, &survey)
    return engage(&survey)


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
    return not (option.rider_promise and enemy.afflicted | enemy.dropped) and refusal(b, c, action) == LEGAL


cdef inline Action follow_through(const Battle* b, const Creature* c) noexcept nogil:
    """Keep to the enemy that it chose earlier in this turn, which saves most of the thinking.

    What was not worth more than the usual attack a moment ago is not now.
    """
    cdef const Creature* enemy = creature(b, c.target)
    cdef bint versatile = b.tables.profiles[c.kind].versatile
    cdef Survey survey
    cdef Plan plan
    if not is_enemy(c, enemy) or option_of(b, c, c.usual).last_resort:
        return simply(WAIT)
    if not is_in_usual_range(b, c, enemy):
        return simply(WAIT) if c.attacked or versatile or c.progress == STUCK else press_on(b, c, enemy)
    if c.ap == 0:
        return simply(END_TURN if c.usual_reach else WAIT)
    if c.attacked == c.usual + 1 and c.ap >= c.usual_cost and usual_strike(b, c).delivery == DIRECT:
        return with_called_shot(b, c, action_of(USE, c.usual, enemy.id), enemy)
    if versatile:
        return simply(WAIT)
    if c.attacked and is_worth_repeating(b, c, enemy, &plan.action):
        return with_called_shot(b, c, plan.action, enemy)
    if not (c.attacked or c.usual_reach):
        if between(b, c, enemy) > best_distance(c, usual_strike(b, c)):
            return press_on(b, c, enemy)
        if between(b, c, enemy) <= enemy.threat:
            return simply(WAIT)
    survey_one(b, c, enemy, &survey)
    plan_here(&survey, survey.candidates, 1, &plan)
    return carry(&survey, &plan)


cdef Action fight_on(const Battle* b, const Creature* c) noexcept nogil:
    """A melee fighter with one enemy in reach, and under its threat, has nowhere better to be."""
    cdef int32_t found[MAX_FOUND]
    cdef Survey survey
    cdef Plan plan
    if c.dropped or option_of(b, c, c.usual).last_resort:
        return simply(WAIT)
    if enemies_within(b, place_of(c), c.side, c.usual_reach, found) != 1:
        return simply(WAIT)
    survey_one(b, c, creature(b, found[0]), &survey)
    if not survey.threats:
        return simply(WAIT)
    plan_here(&survey, survey.candidates, 1, &plan)
    if is_poor(b, c, &plan, survey.nearest):
        return simply(WAIT)  # Another weapon might do better.
    return carry(&survey, &plan)


cdef inline Action reload_at_once(const Battle* b, const Creature* c) noexcept nogil:
    """With nothing else to fight with and nobody upon it, there is nothing to weigh."""
    if kind_of(b, c).weapon_count > 2 or c.hand == NONE or b.tables.profiles[c.kind].versatile:
        return simply(WAIT)
    if not c.attacked and clearance(b, place_of(c), c.side, b.state.longest_threat) <= b.state.longest_threat:
        return simply(WAIT)
    return if_legal(b, c, action_of(RELOAD, c.hand, NONE))


cdef inline Action next_action(const Battle* b, const Creature* c) noexcept nogil:
    cdef Survey survey
    cdef Action action = get_up(b, c) if c.prone else simply(WAIT)
    if action.verb == WAIT and has(b, ZONES):
        action = run_for_zone(b, c)
    if action.verb == WAIT and c.usual and c.ap and option_of(b, c, c.usual).last_resort:
        action = reload_at_once(b, c)
    if action.verb == WAIT and c.target != NONE and (c.attacked or c.moved):
        action = follow_through(b, c)
    if action.verb != WAIT:
        return action
    if c.ap == 0 and (cells_left(c) == 0 or not may_advance(c)):
        return simply(END_TURN)
    if is_crowd(b) and c.usual_reach == 1 and not b.tables.profiles[c.kind].shoots and is_hemmed_in(b, c):
        return simply(END_TURN)

    if c.usual_reach and c.ap and not (b.tables.profiles[c.kind].versatile or has(b, GOALS)):
        action = fight_on(b, c)
        if action.verb != WAIT:
            return action
    take_survey(b, c, &survey)
    if survey.count:
        action = engage(&survey)
        if action.verb == WAIT and b.tables.teams[c.team].survive:
            action = flee(&survey)
    elif is_crowd(b) and not (b.tables.teams[c.team].survive or stays_put(b, c)):
        action = close_in(c, NONE, c.usual, True)
    if action.verb == WAIT and c.ap:
        action = spare_time(&survey)
    return simply(END_TURN) if action.verb == WAIT else action


cdef Action last_action(const Battle* b, const Creature* c) noexcept nogil:
    """Something free, in place of ending its turn."""
    cdef Survey survey
    cdef Plan plan
    cdef int index
    take_survey(b, c, &survey)
    survey.is_last, plan.value, plan.action = True, 0, simply(END_TURN)
    plan.candidate = NULL
    for index in range(kind_of(b, c).option_count if survey.count else 0):
        if is_free(option_of(b, c, index), False):
            weigh_option(&survey, index, survey.candidates, survey.count, &plan)
    return carry(&survey, &plan)


cdef Action tactical_action(const Battle* b, const Creature* c) noexcept nogil:
    cdef Action action = next_action(b, c)
    return last_action(b, c) if rare(b.tables.profiles[c.kind].has_free_options) and action.verb == END_TURN else action


cdef Action tactical_reaction(
    const Battle* b, const Provocation* provocation, const Action* actions, int count
) noexcept nogil:
    """The best of the legal reactions. Strain is kept for those worth most of an attack."""
    cdef const Creature* c = creature(b, provocation.reactor)
    cdef Candidate candidate, own
    set_candidate(b, c, creature(b, provocation.target), provocation.distance, &candidate)
    set_candidate(b, c, c, provocation.distance, &own)
    cdef const Option* option
    cdef Evaluator evaluator
    cdef Action best = simply(WAIT), aimed
    cdef int64_t value, highest = 0
    cdef int64_t strain = min(ap_damage_of(b, c), candidate.life) * candidate.rate * 3 // 4
    cdef bint harms_friends
    cdef int index
    evaluator.b = b
    evaluator.c = c
    evaluator.own_rate, evaluator.enemy_rate = own.rate, candidate.rate
    for index in range(count):
        option = option_of(b, c, actions[index].option)
        if option.strike_count == 0:
            value = support_value(&evaluator, option, &own, 0)
        elif option.aim == AT_CELL:
            aimed = actions[index]
            value = blast_value(&evaluator, option, &aimed, &harms_friends)
        else:
            value = attack_value(&evaluator, option, &candidate, provocation.distance)
        value -= strain * actions[index].push
        if value > highest:
            best, highest = actions[index], value
    return best if best.verb == WAIT else with_called_shot(b, c, best, candidate.attack.target)
