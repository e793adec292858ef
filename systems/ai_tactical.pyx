"""The tactical AI: take the action that is worth most for each AP, once in the right place with the right weapon."""

from libc.stdint cimport int64_t, uint64_t

from affray.fastcore.afflictions cimport expected_turns
from affray.fastcore.approach cimport is_hemmed_in
from affray.fastcore.areas cimport aimed_cell
from affray.fastcore.gear cimport farthest, usual_strike, weapon_of
from affray.fastcore.grid cimport FLYING, SWIMMING, Spot, beside, cell_of, nearest_cell
from affray.fastcore.legality cimport (
    LEGAL,
    aim_refusal,
    price_refusal,
    range_refusal,
    weapon_refusal,
)
from affray.fastcore.lines cimport facing_toward
from affray.fastcore.occupancy cimport occupant, touches_zone
from affray.fastcore.state cimport (
    ACTIVE,
    APPROACH,
    DEFEND,
    END_TURN,
    FREE,
    RELOAD,
    SHAKE_OFF,
    STUCK,
    USE,
    WAIT,
    action_of,
    affliction_of,
    between,
    creature,
    gear_of,
    is_crowded,
    kind_of,
    option_of,
    place_of,
    simply,
    strike_of,
    whim_of,
)
from affray.fastcore.statistics cimport cells_left, pop_bit
from affray.fastcore.streams cimport Stream, below
from affray.fastcore.tables cimport (
    AT_CELL,
    AT_SELF,
    BLOCK,
    CELL_FEET,
    DIRECT,
    FLY,
    LAND,
    NONE,
    SPLASH,
    SWIM,
    Affliction,
    Area,
    Option,
    Strike,
    Team,
)
from affray.systems.appraisal cimport (
    Appraiser,
    Mark,
    attack_value,
    best_part,
    blast_value,
    burden,
    mark_of,
    menace_of,
    support_value,
)
from affray.systems.instincts cimport close_in, get_up, if_legal, lash_out, may_advance
from affray.systems.positioning cimport get_ready, is_last_resort, keep_away
from affray.systems.survey cimport Survey, take_survey


cdef enum:  # In percent: what is left of an action's value once its scarce cost is allowed for.
    AFTER_STRAIN = 85
    AFTER_SUPPLIES = 75
    MOST_AIMS = 4

cdef struct Plan:
    int64_t value  # For each AP.
    Action action
    const Mark* mark  # Or NULL.

cdef struct Terms:  # The better way to pay for an option.
    bint push
    int percent  # Of its value that each AP gets; 0 if it cannot be paid for.


cdef inline Terms terms_for(const Battle* b, const Creature* c, const Option* option) noexcept nogil:
    cdef Terms terms
    terms.push, terms.percent = False, 0
    if price_refusal(b, c, option, False, c.ap) == LEGAL:
        terms.percent = 100 if option.cost == 1 else 100 // option.cost if option.cost else 400
    if option.push_cost != NONE and price_refusal(b, c, option, True, c.ap) == LEGAL:
        if AFTER_STRAIN // max(option.push_cost, 1) > terms.percent:
            terms.push, terms.percent = True, AFTER_STRAIN // max(option.push_cost, 1)
    if option.uses:
        terms.percent = (terms.percent * AFTER_SUPPLIES + 99) // 100
    return terms


cdef inline bint improves(Plan* plan, int64_t value, Terms terms, Action action, const Mark* mark) noexcept nogil:
    value = (value + 127 >> 7) * terms.percent * 164 >> 7  # A hundredth, without the division.
    if value <= plan.value:
        return False
    plan.value, plan.action = value, action
    plan.action.push = terms.push
    plan.mark = mark
    return True


cdef void weigh_strikes(Survey* survey, int index, Terms terms, Plan* plan) noexcept nogil:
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
    for number in range(survey.count):
        mark = &survey.marks[number]
        if mark.distance > limit or (option.rush and mark.distance > 1 + c.speed // CELL_FEET):
            continue
        if simple and range_refusal(b, c, strike, place_of(mark.creature)) != LEGAL:
            continue
        action = action_of(USE, index, mark.creature.id)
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
    cdef Stream whim = whim_of(b, c)
    cdef Action action
    cdef Spot aim
    cdef bint harms_friends
    cdef int _, number, turn, away, spin = below(&whim, b.grid.directions), stride = 1 if b.grid.hex else 2
    for number in range(min(survey.count, <int>MOST_AIMS)):
        action = action_of(USE, index, survey.marks[number].creature.id)
        if survey.marks[number].distance > farthest(c, strike) or aim_refusal(b, c, option, &action) != LEGAL:
            continue
        if area.outline == BLOCK:
            for turn in range(b.grid.directions // stride):
                action.facing = (spin + turn * stride) % b.grid.directions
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
    cdef int nearest = survey.marks[0].distance, quarters = 0
    cdef int reach = farthest(c, usual_strike(b, c))
    if option.heal == 0 and nearest > reach + 2 * (c.speed // CELL_FEET):
        return
    if friend == c and nearest <= reach + cells_left(c):
        quarters = 4 * (c.ap - (option.push_cost if terms.push else option.cost)) // max(kind_of(b, c).action_points, 1)
    cdef Mark mark = mark_of(b, c, friend, nearest)
    cdef int64_t value = support_value(&survey.appraiser, option, &mark, quarters)
    cdef Action action = action_of(USE, index, friend.id)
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
    for number in range(b.grid.directions if is_crowded(b) else b.state.count):
        id = occupant(b, cell_of(b.grid, beside(b.grid, place_of(c), number))) if is_crowded(b) else number
        if id != NONE and id != c.id:
            other = creature(b, id)
            if other.side == c.side and other.status == ACTIVE and not other.is_object:
                weigh_help(survey, index, terms, other, plan)


cdef void weigh_shaking_off(Survey* survey, Plan* plan) noexcept nogil:
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef Mark mark = mark_of(b, c, c, survey.marks[0].distance)
    cdef const Affliction* affliction
    cdef uint64_t rest = c.afflicted
    cdef Terms terms
    cdef int condition
    while rest:
        condition = pop_bit(&rest)
        affliction = affliction_of(b, c, condition)
        if 0 < affliction.end_cost <= c.ap and not b.tables.conditions[condition].prone:
            terms.push, terms.percent = False, 100 * min(expected_turns(affliction), 2) // affliction.end_cost
            improves(
                plan, burden(&survey.appraiser, &mark, condition, affliction.value), terms,
                action_of(SHAKE_OFF, condition, NONE), NULL,
            )


cdef Plan best_here(Survey* survey) noexcept nogil:
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef const Option* option
    cdef const Strike* strike
    cdef Terms terms
    cdef Plan plan
    cdef int index
    plan.value, plan.action = 0, simply(WAIT)
    plan.mark = NULL
    for index in range(kind_of(b, c).turn_option_count):
        option = option_of(b, c, index)
        if plan.value and is_last_resort(b, c, option):
            continue
        terms = terms_for(b, c, option)
        if terms.percent == 0:
            continue
        if option.strike_count == 0:
            weigh_ability(survey, index, terms, &plan)
            continue
        strike = strike_of(b, option, 0)
        if option.strike_count == 1 and weapon_refusal(b, c, strike) != LEGAL:
            continue
        if strike.needs_loaded and weapon_of(b, c, strike.weapon).spare == 0:
            terms.percent = (terms.percent * AFTER_SUPPLIES + 99) // 100
        if option.aim == AT_CELL:
            weigh_area(survey, index, terms, &plan)
        else:
            weigh_strikes(survey, index, terms, &plan)
    if c.afflicted:
        weigh_shaking_off(survey, &plan)
    return plan


cdef Action with_finesse(const Appraiser* appraiser, Action action, const Mark* mark) noexcept nogil:
    """Call the shot, and choose the speed to maim."""
    cdef const Battle* b = appraiser.b
    cdef const Option* option = option_of(b, appraiser.c, action.option)
    cdef const Creature* target = mark.creature
    action.speed = FLY if target.gait == FLYING else SWIM if target.gait == SWIMMING else LAND
    if b.tables.rules.wounds and appraiser.c.focused and option.strike_count and not target.is_object:
        if strike_of(b, option, 0).delivery == DIRECT and not strike_of(b, option, 0).nonlethal:
            action.part = best_part(appraiser, option, mark)
            if option.strike_count > 1 and aim_refusal(b, appraiser.c, option, &action) != LEGAL:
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
    return b.tables.has_zones and team.runner == NONE and touches_zone(b.grid, &team.reach, place_of(c))


cdef Action spare_time(const Survey* survey) noexcept nogil:
    """With AP left and nobody to attack."""
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef Action action = lash_out(b, c) if c.progress == STUCK and not survey.threats else simply(WAIT)
    if action.verb == USE and not creature(b, action.target).is_object:
        action = simply(WAIT)
    if action.verb == WAIT and c.hand != NONE and gear_of(b, c, c.hand).fired:
        action = if_legal(b, c, action_of(RELOAD, c.hand, NONE))
    if action.verb == WAIT and survey.count and not c.defending:
        action = simply(WAIT if is_crowded(b) and survey.marks[0].distance > 3 else DEFEND)
    return action


cdef Action engage(Survey* survey) noexcept nogil:
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef Plan plan = best_here(survey)
    cdef Action action
    cdef bint committed = plan.value and (c.attacked or plan.action.verb != USE)
    if c.ap == 0 and not plan.value and c.attacked:
        if survey.threats or not usual_strike(b, c).melee:
            return simply(WAIT) if stays_put(b, c) else keep_away(survey)
    if not committed:
        action = get_ready(survey, plan.value)
        if action.verb != WAIT and not (action.verb < USE and stays_put(b, c)):
            return action
    if plan.mark:
        return with_finesse(&survey.appraiser, plan.action, plan.mark)
    return plan.action


cdef Action tactical_action(const Battle* b, const Creature* c) noexcept nogil:
    cdef Survey survey
    cdef Action action = get_up(b, c) if c.prone else simply(WAIT)
    if action.verb == WAIT and b.tables.has_zones:
        action = run_for_zone(b, c)
    if action.verb != WAIT:
        return action
    if c.ap == 0 and (cells_left(c) == 0 or not may_advance(c)):
        return simply(END_TURN)
    if is_crowded(b) and c.threat == 1 and kind_of(b, c).weapon_count <= 2 and is_hemmed_in(b, c):
        return simply(END_TURN)

    take_survey(b, c, &survey)
    if survey.count:
        action = engage(&survey)
    elif is_crowded(b) and not (b.tables.teams[c.team].survive or stays_put(b, c)):
        action = close_in(c, NONE, c.usual, True)
    if action.verb == WAIT and c.ap:
        action = spare_time(&survey)
    return simply(END_TURN) if action.verb == WAIT else action


cdef Action tactical_reaction(
    const Battle* b, const Provocation* provocation, const Action* actions, int count
) noexcept nogil:
    """The best of the legal reactions. Strain is kept for those worth most of an attack."""
    cdef const Creature* c = creature(b, provocation.reactor)
    cdef Mark mark = mark_of(b, c, creature(b, provocation.target), provocation.distance)
    cdef Mark own = mark_of(b, c, c, provocation.distance)
    cdef const Option* option
    cdef Appraiser appraiser
    cdef Action best = simply(WAIT), aimed
    cdef int64_t value, highest = 0
    cdef int64_t strain = min(menace_of(b, c) // max(kind_of(b, c).action_points, 1), mark.life) * mark.rate * 3 // 4
    cdef bint harms_friends
    cdef int index
    appraiser.b = b
    appraiser.c = c
    appraiser.own_rate, appraiser.enemy_rate = own.rate, mark.rate
    for index in range(count):
        option = option_of(b, c, actions[index].option)
        if option.strike_count == 0:
            value = support_value(&appraiser, option, &own, 0)
        elif option.aim == AT_CELL:
            aimed = actions[index]
            value = blast_value(&appraiser, option, &aimed, &harms_friends)
        else:
            value = attack_value(&appraiser, option, &mark, provocation.distance)
        value -= strain * actions[index].push
        if value > highest:
            best, highest = actions[index], value
    return best if best.verb == WAIT else with_finesse(&appraiser, best, &mark)
