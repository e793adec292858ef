# The best use of the next AP without moving: attacks, techniques, areas, abilities and shaking off.
# Uses base: bits, streams; model: conditions, effects, features, grid, outcomes, state, tables; space: areas, geometry,
#   lines, neighbours, occupancy; creatures: derived, doses, weapons; paths: destinations, search; rules: attack,
#   damage, legality, options, simple_actions; ai: common, tactical/attack_values, tactical/called_shots,
#   tactical/condition_values, tactical/effect_values, tactical/survey, tactical/worth.


cdef struct Choice:
    int64_t value  # For each AP; 0 if nothing is worth doing.
    Action action
    const Candidate* candidate  # That it strikes directly, or NULL.


cdef enum:  # Of FULL_VALUE: what is left of an action's value once its scarce cost is allowed for.
    FULL_VALUE = 128
    AFTER_STRAIN = 108
    AFTER_SUPPLIES = 96


cdef enum:
    WORTH_FROM_AFAR = 1 << OP_HEAL | 1 << OP_CURE | 1 << OP_SUMMON  # Tags of abilities that need no fight at hand.


cdef struct Payment:  # The better way to pay for an option.
    bint push
    int share  # Of FULL_VALUE: how much of its value each AP gets.


cdef inline int for_each_point(int share, int points) noexcept nogil:
    return share if points == 1 else share >> 1 if points == 2 else max(share // points, 1) if points else 4 * share


cdef inline bint is_scarce(const Battle* b, int limit) noexcept nogil:
    return may_have(PASSIVES) and limit and b.tables.limits[limit].spend_count | b.tables.limits[limit].uses


cdef inline Payment payment_for(const Battle* b, const Creature* c, const Option* option) noexcept nogil:
    """It Pushes whenever it can. Whether it can pay at all is still to be seen."""
    cdef Payment payment
    cdef int share = AFTER_SUPPLIES if option.uses or is_scarce(b, option.limit) else FULL_VALUE
    payment.push = NONE != option.push_cost < option.cost and can_push(b, c)
    if payment.push:
        payment.share = for_each_point(share * AFTER_STRAIN >> 7, max(option.push_cost, 1))
    else:
        payment.share = for_each_point(share, option.cost)
    return payment


cdef inline bint improves(
    Choice* best, int64_t value, Payment payment, Action action, const Candidate* candidate
) noexcept nogil:
    value = (value + FULL_VALUE - 1 >> 7) * payment.share
    if value <= best.value:
        return False
    best.value, best.action = value, action
    best.action.push = payment.push
    best.candidate = candidate
    return True


cdef inline bint is_outclassed(
    const Survey* survey, const Option* option, const Candidate* candidate, Payment payment, const Choice* best
) noexcept nogil:
    """Whether a direct technique would fall short of the choice even with luck on its side."""
    if option.promise == NONE or kind_of(survey.evaluator.b, candidate.target).doubles:
        return False
    cdef int64_t hindrance = turn_damage_of(survey.evaluator.b, candidate.target) * survey.evaluator.own_rate
    cdef int64_t most = <int64_t>1 << 52  # More than any choice is worth, and far enough below overflow.
    cdef int64_t promise = option.promise * candidate.rate + (min(hindrance, most) >> 7) * option.rider_promise
    return (min(promise, most) >> 7) * payment.share < best.value


cdef inline void weigh_strikes(
    Survey* survey, int index, Payment payment, Candidate* candidates, int count, Choice* best
) noexcept nogil:
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Option* option = option_of(b, c, index)
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef bint simple = option.strike_count == 1 and not (option.rush or option.limit or strike.limit), harms_friends
    cdef int number, limit = farthest(c, strike) if simple else rush_reach(c) if option.rush else 1 << 30
    cdef int64_t value
    cdef Action action
    cdef Candidate* candidate
    cdef Attack attack
    cdef Choice trial
    for number in range(count):
        candidate = &candidates[number]
        if candidate.distance > limit or (option.rush and walking_distance(b, c, candidate.target, limit) == NO_WAY):
            continue
        if count > 1 and is_outclassed(survey, option, candidate, payment, best):
            continue
        if simple and candidate.option != index:
            attack = attack_at(c, candidate.target, candidate.distance)
            if range_refusal(b, &attack, strike) != LEGAL:
                continue
        action = action_of(USE, index, candidate.target.id)
        if candidate.option == index:
            value = candidate.value
        else:
            value = attack_value(&survey.evaluator, option, candidate, 1 if option.rush else candidate.distance)
        if strike.delivery == SPLASH:
            value += blast_value(&survey.evaluator, option, &action, &harms_friends)
        if simple:
            improves(best, value, payment, action, candidate)
            continue
        trial = best[0]
        if improves(&trial, value, payment, action, candidate) and aim_refusal(b, c, option, &action) == LEGAL:
            best[0] = trial


cdef inline bint has_company(const Battle* b, Spot spot) noexcept nogil:
    """Whether anything stands beside the cell."""
    cdef int direction
    for direction in range(direction_count(b.grid)):
        if b.cells[cell_of(b.grid, spot) + b.grid.steps[direction]]:
            return True
    return False


cdef int64_t promise_round(const Survey* survey, const Strike* strike, const Creature* enemy) noexcept nogil:
    """What an area or a splash at or beside the enemy would be worth if it dealt each candidate near by its mean."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Candidate* other
    cdef int64_t most = 0, mean = b.tables.dice[strike.splash.dice].mean
    cdef int index, across = 2 * b.tables.areas[strike.area].radius
    if strike.delivery != SPLASH:
        mean = mean_blow(&b.tables, strike)
    for index in range(survey.count):
        other = &survey.candidates[index]
        if between(b, enemy, other.target) <= across:
            most += min(mean << (kind_of(b, other.target).doubles != 0), other.life) * other.rate
    return most


cdef void weigh_area(Survey* survey, int index, Payment payment, Choice* best) noexcept nogil:
    """Try it on each candidate: each way that a block can lie, and farther off while friends would be caught."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Option* option = option_of(b, c, index)
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef const Area* area = &b.tables.areas[strike.area]
    cdef int32_t found[MAX_FOUND]
    if area.outline == ARC and best.value and enemies_within(b, place_of(c), c.side, 1, found) < 2:
        return
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef Action action
    cdef Spot aim
    cdef bint harms_friends
    cdef int _, number, turn, away, spin = below(&tiebreak, direction_count(b.grid))
    cdef int stride = 1 if is_hex(b.grid) else 2
    cdef bint is_bounded = survey.count < MOST_NEAREST and not (strike.effect_count or has(b, PASSIVES))
    for number in range(survey.count):
        action = action_of(USE, index, survey.candidates[number].target.id)
        if survey.candidates[number].distance > farthest(c, strike):
            continue
        if is_bounded and best.value:
            if (promise_round(survey, strike, survey.candidates[number].target) >> 7) * payment.share <= best.value:
                continue
        if aim_refusal(b, c, option, &action) != LEGAL:
            continue
        aim = aimed_cell(b, c, &action)
        if area.outline == BLOCK:
            for turn in range(direction_count(b.grid) // stride if has_company(b, aim) else 1):
                action.facing = (spin + turn * stride) % direction_count(b.grid)
                improves(best, blast_value(&survey.evaluator, option, &action, &harms_friends), payment, action, NULL)
            continue
        away = facing_toward(b.grid, nearest_cell(b.grid, place_of(c), aim), aim)
        for _ in range(1 if area.from_self or strike.melee else 1 + min(area.radius, 6)):
            improves(best, blast_value(&survey.evaluator, option, &action, &harms_friends), payment, action, NULL)
            aim = beside(b.grid, aim, away)
            action.x, action.y, action.target = aim.x, aim.y, NONE
            if not harms_friends or aim.y == 0 or aim_refusal(b, c, option, &action) != LEGAL:
                break


cdef void weigh_the_ground(Survey* survey, int index, Payment payment, Choice* best) noexcept nogil:
    """A splash weapon at the cells round each candidate, where all its splash together could beat the best so far."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Option* option = option_of(b, c, index)
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef const Creature* enemy
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef int number, way, ways = direction_count(b.grid), spin = below(&tiebreak, ways)
    cdef bint harms_friends
    cdef Action action
    cdef Spot cell
    for number in range(survey.count):
        enemy = survey.candidates[number].target
        if (promise_round(survey, strike, enemy) >> 7) * payment.share <= best.value:
            continue
        cell = nearest_cell(b.grid, place_of(enemy), place_of(c))
        for way in range(ways + 1):
            action = action_at(USE, index, beside(b.grid, cell, (spin + way) % ways) if way else cell)
            if action.y and aim_refusal(b, c, option, &action) == LEGAL:
                improves(best, blast_value(&survey.evaluator, option, &action, &harms_friends), payment, action, NULL)


cdef void weigh_help(Survey* survey, int index, Payment payment, const Creature* friend, Choice* best) noexcept nogil:
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Option* option = option_of(b, c, index)
    cdef int nearest = survey.nearest.distance, quarters = 0
    cdef int reach = c.usual_reach or farthest(c, usual_strike(b, c))
    if not option.tags & WORTH_FROM_AFAR and nearest > reach + 2 * (c.speed // CELL_FEET):
        return
    if friend == c and nearest <= reach + cells_left(c):
        quarters = (
            4 * (c.ap - price_of(option, payment.push)) // max(kind_of(b, c).action_points, 1)
        )
    cdef Candidate candidate
    set_candidate(b, c, friend, nearest, &candidate)
    cdef int64_t value = support_value(&survey.evaluator, option, &candidate, quarters)
    cdef Action action = action_of(USE, index, friend.id)
    if value <= 0:
        return
    if aim_refusal(b, c, option, &action) == LEGAL:
        improves(best, value, payment, action, NULL)
    elif may_advance(c) and c.progress == FREE and not survey.threats and friend != c and not option.limit:
        if cells_left(c) and walking_distance(b, c, friend, option.range + cells_left(c)) != NO_WAY:
            payment.push = False
            improves(best, value, payment, action_of(APPROACH, index, friend.id), NULL)


cdef void weigh_ability(Survey* survey, int index, Payment payment, Choice* best) noexcept nogil:
    cdef int friend
    weigh_help(survey, index, payment, survey.evaluator.c, best)
    if option_of(survey.evaluator.b, survey.evaluator.c, index).aim == AT_ALLY:
        for friend in range(count_friends(survey)):
            weigh_help(survey, index, payment, survey.friends[friend].creature, best)


cdef void weigh_shaking_off(Survey* survey, Choice* best) noexcept nogil:
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef Candidate candidate
    cdef const Affliction* affliction
    cdef Payment payment
    cdef Conditions costed = no_conditions()
    cdef int place, condition = NONE
    for place in range(c.doses):
        if doses_of(b, c)[place].end_cost and not floors(b, doses_of(b, c)[place].condition):
            include_condition(&costed, doses_of(b, c)[place].condition)
    while (condition := next_in(b, &costed, condition)) != NONE:
        affliction = worst_dose(b, c, condition, True)
        if if_legal(b, c, action_of(SHAKE_OFF, condition, NONE)).verb != WAIT:
            set_candidate(b, c, c, survey.nearest.distance, &candidate)
            payment.push = False
            payment.share = for_each_point(FULL_VALUE * min(expected_turns(affliction), 2), affliction.end_cost)
            improves(
                best, burden(&survey.evaluator, &candidate, condition, affliction.value), payment,
                action_of(SHAKE_OFF, condition, NONE), NULL,
            )


cdef inline bint is_out_of_range(const Survey* survey, const Option* option) noexcept nogil:
    if option.strike_count != 1 or option.rush:
        return False
    return survey.nearest.distance > farthest(survey.evaluator.c, strike_of(survey.evaluator.b, option, 0))


cdef void weigh_aims(
    Survey* survey, int index, Payment payment, Candidate* candidates, int count, Choice* best
) noexcept nogil:
    """Of an option that it can pay for."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Option* option = option_of(b, c, index)
    if option.strike_count == 0:
        weigh_ability(survey, index, payment, best)
        return
    cdef const Strike* strike = strike_of(b, option, 0)
    if option.strike_count == 1 and weapon_refusal(b, c, strike) != LEGAL:
        return
    if strike.needs_loaded and weapon_of(b, c, strike.weapon).spare == 0 or is_scarce(b, strike.limit):
        payment.share = (payment.share * AFTER_SUPPLIES + FULL_VALUE - 1) // FULL_VALUE
    if option.aim == AT_CELL:
        weigh_area(survey, index, payment, best)
    else:
        weigh_strikes(survey, index, payment, candidates, count, best)
    if rare(strike.delivery == SPLASH):
        weigh_the_ground(survey, index, payment, best)


cdef inline void weigh_option(Survey* survey, int index, Candidate* candidates, int count, Choice* best) noexcept nogil:
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Option* option = option_of(b, c, index)
    if option.trigger != OWN_TURN or option.needs_ready & ~c.ready or is_out_of_range(survey, option):
        return
    cdef Payment payment = payment_for(b, c, option)
    if c.idle >= PATIENCE and is_free(option, payment.push) and not survey.is_last:  # It would end the turn.
        return
    if price_refusal(b, c, option, payment.push, c.ap) != LEGAL:
        return
    if count == 1 and is_outclassed(survey, option, candidates, payment, best):
        return
    weigh_aims(survey, index, payment, candidates, count, best)


cdef void weigh_the_rest(Survey* survey, uint64_t menu, Candidate* candidates, int count, Choice* best) noexcept nogil:
    cdef int index
    for index in range(kind_of(survey.evaluator.b, survey.evaluator.c).option_count):
        if index >= 64 or not menu >> index & 1:
            weigh_option(survey, index, candidates, count, best)


cdef inline bint is_poor(const Battle* b, const Creature* c, const Choice* best, const Candidate* enemy) noexcept nogil:
    """Whether it is worth under a third of what an AP usually buys against that enemy."""
    return 3 * best.value < min(ap_damage_of(b, c), enemy.life) * enemy.rate


cdef void choose_here(Survey* survey, Candidate* candidates, int count, Choice* best) noexcept nogil:
    """Direct attacks are weighed on these `candidates` alone.

    Options off the kind's menu get a look only when the best on it is doing badly, as against heavy Soak.
    """
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef uint64_t menu = b.tables.profiles[c.kind].menu[can_push(b, c)]
    cdef uint64_t rest = menu
    best.value, best.action = 0, simply(WAIT)
    best.candidate = NULL
    while rest:
        weigh_option(survey, pop_bit(&rest), candidates, count, best)
    if best.candidate:
        if is_poor(b, c, best, best.candidate) or kind_of(b, c).option_count > 64:
            weigh_the_rest(survey, menu, candidates, count, best)
    elif best.value == 0 and survey.nearest.distance <= max(c.reach, farthest(c, usual_strike(b, c))):
        weigh_the_rest(survey, menu, candidates, count, best)
    if c.doses:
        weigh_shaking_off(survey, best)


cdef inline Action action_for(const Survey* survey, const Choice* choice) noexcept nogil:
    if choice.candidate:
        return with_called_shot(survey.evaluator.b, survey.evaluator.c, choice.action, choice.candidate.target)
    return choice.action
