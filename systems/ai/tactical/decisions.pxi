# The tactical AI: take the next step of the best plan for the turn; and once in place, the best action for each AP.
# Uses base: bits; model: features, state, tables; space: geometry, neighbours; creatures: derived, weapons; paths:
#   destinations; rules: options; ai: armament, common, tactical/actions, tactical/attack_values, tactical/called_shots,
#   tactical/charges, tactical/effect_values, tactical/habits, tactical/passive_values, tactical/place_values,
#   tactical/planning, tactical/plans, tactical/positions, tactical/prospects, tactical/rescues, tactical/retreat,
#   tactical/survey, tactical/worth.


cdef Action spare_time(const Survey* survey, const Planner* planner) noexcept nogil:
    """With AP left and nobody worth attacking."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef Action action = simply(WAIT)
    if planner.stuck and has(b, OBJECTS) and not survey.threats:
        action = approach_for(survey, &planner.prospects.best) if planner.count else last_approach(b, c)
        action = clear_the_way(b, c, simply(APPROACH) if must_run(b, c) else action)
    if action.verb == WAIT and c.hand != NONE and gear_of(b, c, c.hand).fired:
        action = if_legal(b, c, action_of(RELOAD, c.hand, NONE))
    return simply(DEFEND) if action.verb == WAIT and survey.count and not c.defending else action


cdef inline Action first_step(const Battle* b, const Creature* c, const Plan* plan) noexcept nogil:
    """Toward the plan's place, and then toward having its weapon ready; or WAIT.

    Most Dash first, and then move once.
    """
    cdef const Place* place = &plan.place
    cdef const Option* option = option_of(b, c, plan.prospect.option)
    if place.move.verb == WAIT:
        return make_ready(b, c, option) if plan.prospect.readying or option.needs_ready & ~c.ready else place.move
    if place.points == 0 or place.move.verb == STEP:
        return place.move
    if walks_before_dashing(b, c) and place.move.verb == APPROACH and cells_left(c) and c.progress == FREE:
        return place.move
    return simply(DASH)


cdef Action follow_plan(Survey* survey, const Planner* planner, const Plan* plan) noexcept nogil:
    """Its first step, unless an AP buys more here and now, as an area or an ability may."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Profile* profile = &b.tables.profiles[c.kind]
    cdef Action step = first_step(b, c, plan)
    cdef bint moves = plan.place.move.verb != WAIT
    cdef Choice choice
    if moves and not (c.ap and (profile.versatile or (profile.rushes and step.verb == DASH))):
        return step
    if not moves and plan.prospect.gap | plan.prospect.readying == 0:
        choose_here(survey, plan.prospect.candidate, 1, &choice)
    else:
        choose_here(survey, survey.candidates, survey.count, &choice)
    if step.verb == WAIT:
        return action_for(survey, &choice)
    if moves and (plan.place.to_goal or (choice.candidate and not option_of(b, c, choice.action.option).rush)):
        return step
    cdef int64_t bar = plan.prospect.value * (3 if step.verb == DASH else 5 if moves else 3)
    bar += plan.prospect.value * (not moves and plan.prospect.readying == 0)
    if planner.stuck and has(b, OBJECTS) and not choice.value and plan.prospect.gap > 0:
        return simply(WAIT)
    return action_for(survey, &choice) if 4 * choice.value > bar else step


cdef Action go_without_plan(Survey* survey) noexcept nogil:
    """With no enemy in mind, or none that it can hope to harm."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef Choice choice
    if must_run(b, c) and may_advance(c):
        return close_in(c, NONE, NONE, True)
    if survey.count:
        choose_here(survey, survey.candidates, survey.count, &choice)
        if choice.value or survey.threats:
            return action_for(survey, &choice)
    if rare(has(b, HIDING)) and (c.shifts or c.attacked):  # It may just have stepped out of sight.
        return simply(WAIT)
    if b.tables.teams[c.team].survive or stays_put(b, c) or has_enemy_within(b, c, 1):
        return simply(WAIT)
    return close_in(c, NONE, c.usual, True)


cdef inline Action after_shooting(Survey* survey, Planner* planner) noexcept nogil:
    """With no AP left, and an enemy about its best range off, it only backs away from a charge. Otherwise WAIT."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    if survey.count == 0 or survey.threats or must_run(b, c) or stays_put(b, c):
        return simply(WAIT)
    if survey.nearest.distance > best_distance(c, usual_strike(b, c)) + c.speed // CELL_FEET:
        return simply(WAIT)
    if not is_within_charge(survey):
        return simply(END_TURN)
    cdef const Dangers* dangers = dangers_of(survey, &planner.dangers)
    if not draws_a_charge(b, dangers, place_of(c)):
        return simply(END_TURN)
    cdef Prospect prospect
    cdef Place place = place_here(c)
    prospect.candidate, prospect.gap = survey.nearest, 0
    if not find_retreat(survey, dangers, cells_left(c), &prospect, NO_WAY, &place):
        return simply(END_TURN)
    if reply_at(&survey.evaluator, dangers, place.spot, 0) >= dangers.here:
        return simply(END_TURN)
    return action_at(MOVE, NONE, place.spot)


cdef inline Action next_action(const Battle* b, const Creature* c, Charge* kept) noexcept nogil:
    cdef Survey survey
    cdef Planner planner
    cdef Action action = dash_on(b, c, kept) if c.dashes else simply(WAIT)
    if rare(c.prone) and action.verb == WAIT:
        action = get_up(b, c)
    if action.verb == WAIT and rare(has(b, PASSIVES)) and c.ap:
        action = rescue(b, c)
    if action.verb == WAIT and not (must_run(b, c) and may_advance(c) and cells_left(c)):
        action = act_from_habit(b, c)
    if action.verb != WAIT:
        return action
    if c.ap == 0 and (cells_left(c) == 0 or not may_advance(c)):
        return simply(END_TURN)
    take_survey(b, c, &survey)
    planner.count, planner.stuck, planner.dangers.count = 0, c.progress == STUCK, NONE
    if c.ap == 0 and c.attacked and not (c.usual_reach or has_any(b, POSITION_FEATURES | OVERWATCH)):
        action = after_shooting(&survey, &planner)
        if action.verb != WAIT:
            return action
    if survey.count:
        plan_turn(&survey, 1, &planner)
    action = follow_plan(&survey, &planner, planner.plans) if planner.count else go_without_plan(&survey)
    if action.verb == DASH and kept != NULL and planner.count and unspent_dashes(b, c) == 0:
        kept[0] = Charge(planner.plans[0].place.points, planner.plans[0].place.move)
    if action.verb == WAIT and planner.stuck and planner.count and may_advance(c) and not survey.threats:
        if c.progress == FREE and cells_left(c) and not c.attacked:  # A sketch looked only near by for a way round.
            action = simply(APPROACH) if must_run(b, c) else approach_for(&survey, &planner.prospects.best)
    if action.verb == WAIT and c.ap:
        action = spare_time(&survey, &planner)
    return simply(END_TURN) if action.verb == WAIT else action


cdef Action last_action(const Battle* b, const Creature* c) noexcept nogil:
    """Something free, in place of ending its turn."""
    cdef Survey survey
    cdef Choice choice
    cdef int index
    take_survey(b, c, &survey)
    survey.is_last, choice.value, choice.action = True, 0, simply(END_TURN)
    choice.candidate = NULL
    for index in range(kind_of(b, c).option_count if survey.count else 0):
        if is_free(option_of(b, c, index), False):
            weigh_option(&survey, index, survey.candidates, survey.count, &choice)
    return action_for(&survey, &choice)


cdef Action tactical_action(const Battle* b, const Creature* c, Charge* kept) noexcept nogil:
    cdef Action action = next_action(b, c, kept)
    if rare(b.tables.profiles[c.kind].has_free_options) and action.verb == END_TURN:
        action = last_action(b, c)
    return step_clear(b, c) if has_perils(b) and action.verb == END_TURN and not stays_put(b, c) else action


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
    evaluator.enemy = candidate.target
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
    return best if best.verb == WAIT else with_called_shot(b, c, best, candidate.target)
