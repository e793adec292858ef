# The best use of the next AP without moving: attacks, techniques, areas, abilities and shaking off.
# Uses base: bits, streams; model: features, grid, outcomes, state, tables; space: areas, geometry, lines, neighbours,
#   occupancy; creatures: conditions, derived, weapons; rules: legality; ai: common, tactical/attack_values,
#   tactical/effect_values, tactical/survey, tactical/worth.


cdef struct Plan:
    int64_t value  # For each AP; 0 if nothing is worth doing.
    Action action
    const Mark* mark  # That it strikes directly, or NULL.


cdef enum:  # Of FULL_VALUE: what is left of an action's value once its scarce cost is allowed for.
    FULL_VALUE = 128
    AFTER_STRAIN = 108
    AFTER_SUPPLIES = 96


cdef struct Terms:  # The better way to pay for an option.
    bint push
    int share  # Of FULL_VALUE: how much of its value each AP gets.


cdef inline int for_each_point(int share, int points) noexcept nogil:
    return share if points == 1 else share >> 1 if points == 2 else max(share // points, 1) if points else 4 * share


cdef inline Terms terms_for(const Battle* b, const Creature* c, const Option* option) noexcept nogil:
    """It Pushes whenever it can. Whether it can pay at all is still to be seen."""
    cdef Terms terms
    cdef int share = AFTER_SUPPLIES if option.uses else FULL_VALUE
    terms.push = NONE != option.push_cost < option.cost and c.strain < b.tables.rules.strain_limit
    if terms.push:
        terms.share = for_each_point(share * AFTER_STRAIN >> 7, max(option.push_cost, 1))
    else:
        terms.share = for_each_point(share, option.cost)
    return terms


cdef inline bint improves(Plan* plan, int64_t value, Terms terms, Action action, const Mark* mark) noexcept nogil:
    value = (value + FULL_VALUE - 1 >> 7) * terms.share
    if value <= plan.value:
        return False
    plan.value, plan.action = value, action
    plan.action.push = terms.push
    plan.mark = mark
    return True


cdef inline void weigh_strikes(
    Survey* survey, int index, Terms terms, Mark* marks, int count, Plan* plan
) noexcept nogil:
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef const Option* option = option_of(b, c, index)
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef bint simple = option.strike_count == 1 and not option.rush, harms_friends
    cdef int number, limit = farthest(c, strike) if simple else 1 << 30
    cdef int64_t value
    cdef Action action
    cdef Mark* mark
    cdef Plan trial
    for number in range(count):
        mark = &marks[number]
        if mark.distance > limit or (option.rush and mark.distance > 1 + c.speed // CELL_FEET):
            continue
        if simple and mark.option != index:
            if gap_refusal(b, c, strike, place_of(mark.creature), mark.distance) != LEGAL:
                continue
        action = action_of(USE, index, mark.creature.id)
        if mark.option == index:
            value = mark.value
        else:
            value = attack_value(&survey.appraiser, option, mark, 1 if option.rush else mark.distance)
        if strike.delivery == SPLASH:
            value += blast_value(&survey.appraiser, option, &action, &harms_friends)
        if simple:
            improves(plan, value, terms, action, mark)
            continue
        trial = plan[0]
        if improves(&trial, value, terms, action, mark) and aim_refusal(b, c, option, &action) == LEGAL:
            plan[0] = trial


cdef void weigh_area(Survey* survey, int index, Terms terms, Plan* plan) noexcept nogil:
    """Try it on the nearest marks: each way that a block can lie, and farther off while friends would be caught."""
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef const Option* option = option_of(b, c, index)
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef const Area* area = &b.tables.areas[strike.area]
    cdef int32_t found[MAX_FOUND]
    if area.outline == ARC and plan.value and enemies_within(b, place_of(c), c.side, 1, found) < 2:
        return
    cdef Stream whim = whim_of(b, c)
    cdef Action action
    cdef Spot aim
    cdef bint harms_friends
    cdef int _, number, turn, away, spin = below(&whim, direction_count(b.grid)), stride = 1 if is_hex(b.grid) else 2
    for number in range(survey.count):
        action = action_of(USE, index, survey.marks[number].creature.id)
        if survey.marks[number].distance > farthest(c, strike) or aim_refusal(b, c, option, &action) != LEGAL:
            continue
        if area.outline == BLOCK:
            for turn in range(direction_count(b.grid) // stride):
                action.facing = (spin + turn * stride) % direction_count(b.grid)
                improves(plan, blast_value(&survey.appraiser, option, &action, &harms_friends), terms, action, NULL)
            continue
        aim = aimed_cell(b, c, &action)
        away = facing_toward(b.grid, nearest_cell(b.grid, place_of(c), aim), aim)
        for _ in range(1 if area.from_self or strike.melee else 1 + min(area.radius, 6)):
            improves(plan, blast_value(&survey.appraiser, option, &action, &harms_friends), terms, action, NULL)
            aim = beside(b.grid, aim, away)
            action.x, action.y, action.target = aim.x, aim.y, NONE
            if not harms_friends or aim.y == 0 or aim_refusal(b, c, option, &action) != LEGAL:
                break


cdef void weigh_help(Survey* survey, int index, Terms terms, const Creature* friend, Plan* plan) noexcept nogil:
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef const Option* option = option_of(b, c, index)
    cdef int nearest = survey.nearest.distance, quarters = 0
    cdef int reach = c.usual_reach or farthest(c, usual_strike(b, c))
    if option.heal == 0 and nearest > reach + 2 * (c.speed // CELL_FEET):
        return
    if friend == c and nearest <= reach + cells_left(c):
        quarters = 4 * (c.ap - (option.push_cost if terms.push else option.cost)) // max(kind_of(b, c).action_points, 1)
    cdef Mark mark
    set_mark(b, c, friend, nearest, &mark)
    cdef int64_t value = support_value(&survey.appraiser, option, &mark, quarters)
    cdef Action action = action_of(USE, index, friend.id)
    if value <= 0:
        return
    if aim_refusal(b, c, option, &action) == LEGAL:
        improves(plan, value, terms, action, NULL)
    elif may_advance(c) and c.progress == FREE and not survey.threats:
        if cells_left(c) and between(b, c, friend) <= option.range + cells_left(c):
            terms.push = False
            improves(plan, value, terms, action_of(APPROACH, index, friend.id), NULL)


cdef void weigh_ability(Survey* survey, int index, Terms terms, Plan* plan) noexcept nogil:
    """On itself, and on any friend; in a crowd, on those beside it."""
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef const Creature* other
    cdef int number, id
    weigh_help(survey, index, terms, c, plan)
    if option_of(b, c, index).aim == AT_SELF:
        return
    for number in range(direction_count(b.grid) if is_crowded(b) else b.state.count):
        id = occupant(b, cell_of(b.grid, beside(b.grid, place_of(c), number))) if is_crowded(b) else number
        if id != NONE and id != c.id:
            other = creature(b, id)
            if other.side == c.side and other.status == ACTIVE and not is_object(other):
                weigh_help(survey, index, terms, other, plan)


cdef void weigh_shaking_off(Survey* survey, Plan* plan) noexcept nogil:
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef Mark mark
    cdef const Affliction* affliction
    cdef uint64_t rest = c.afflicted
    cdef Terms terms
    cdef int condition
    while rest:
        condition = pop_bit(&rest)
        affliction = affliction_of(b, c, condition)
        if 0 < affliction.end_cost <= c.ap and not b.tables.conditions[condition].prone:
            set_mark(b, c, c, survey.nearest.distance, &mark)
            terms.push = False
            terms.share = for_each_point(FULL_VALUE * min(expected_turns(affliction), 2), affliction.end_cost)
            improves(
                plan, burden(&survey.appraiser, &mark, condition, affliction.value), terms,
                action_of(SHAKE_OFF, condition, NONE), NULL,
            )


cdef inline bint is_outclassed(
    const Survey* survey, const Option* option, const Mark* mark, Terms terms, const Plan* plan
) noexcept nogil:
    """Whether a direct technique would fall short of the plan even with luck on its side."""
    cdef int64_t hindrance = menace_of(survey.appraiser.b, mark.creature) * survey.appraiser.own_rate
    cdef int64_t promise = option.promise * mark.rate + (hindrance >> 7) * option.rider_promise
    return (promise >> 7) * terms.share < plan.value


cdef inline bint is_out_of_range(const Survey* survey, const Option* option) noexcept nogil:
    if option.strike_count != 1 or option.rush:
        return False
    return survey.nearest.distance > farthest(survey.appraiser.c, strike_of(survey.appraiser.b, option, 0))


cdef void weigh_option(Survey* survey, int index, Mark* marks, int count, Plan* plan) noexcept nogil:
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef const Option* option = option_of(b, c, index)
    if is_out_of_range(survey, option):
        return
    cdef Terms terms = terms_for(b, c, option)
    if price_refusal(b, c, option, terms.push, c.ap) != LEGAL:
        return
    if option.promise != NONE and count == 1 and is_outclassed(survey, option, marks, terms, plan):
        return
    if option.strike_count == 0:
        weigh_ability(survey, index, terms, plan)
        return
    cdef const Strike* strike = strike_of(b, option, 0)
    if option.strike_count == 1 and weapon_refusal(b, c, strike) != LEGAL:
        return
    if strike.needs_loaded and weapon_of(b, c, strike.weapon).spare == 0:
        terms.share = (terms.share * AFTER_SUPPLIES + FULL_VALUE - 1) // FULL_VALUE
    if option.aim == AT_CELL:
        weigh_area(survey, index, terms, plan)
    else:
        weigh_strikes(survey, index, terms, marks, count, plan)


cdef void weigh_the_rest(Survey* survey, uint64_t menu, Mark* marks, int count, Plan* plan) noexcept nogil:
    cdef int index
    for index in range(kind_of(survey.appraiser.b, survey.appraiser.c).turn_option_count):
        if index >= 64 or not menu >> index & 1:
            weigh_option(survey, index, marks, count, plan)


cdef void plan_here(Survey* survey, Mark* marks, int count, Plan* plan) noexcept nogil:
    """Direct attacks are weighed on these `marks` alone.

    Options off the kind's menu get a look only when the best on it is doing badly, as against heavy Soak.
    """
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef uint64_t menu = b.tables.profiles[c.kind].menu[c.strain < b.tables.rules.strain_limit]
    cdef uint64_t rest = menu
    plan.value, plan.action = 0, simply(WAIT)
    plan.mark = NULL
    while rest:
        weigh_option(survey, pop_bit(&rest), marks, count, plan)
    if plan.mark:
        if 3 * plan.value < min(blow_of(b, c), plan.mark.life) * plan.mark.rate or kind_of(b, c).turn_option_count > 64:
            weigh_the_rest(survey, menu, marks, count, plan)
    elif plan.value == 0 and survey.nearest.distance <= max(c.reach, farthest(c, usual_strike(b, c))):
        weigh_the_rest(survey, menu, marks, count, plan)
    if c.afflicted:
        weigh_shaking_off(survey, plan)
