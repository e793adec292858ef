# Which plans are worth weighing: staying, the stops on the way to each prospect, and backing off.
# Uses base: bits; model: features, grid, state, tables; space: geometry, neighbours, occupancy; creatures: derived;
#   paths: approach, destinations, skirting; ai: common, tactical/place_values, tactical/plans, tactical/positions,
#   tactical/prospects, tactical/retreat, tactical/stops, tactical/survey, tactical/worth.


cdef enum:
    IN_THE_ZONE = 16  # Cells that arriving counts for.


cdef inline bint has_enemy_at(const Battle* b, const Creature* c, Spot spot, int reach) noexcept nogil:
    cdef int32_t found[MAX_FOUND]
    return reach <= MAX_REACH and enemies_within(b, spot, c.side, reach, found) > 0


cdef inline void weigh_staying(Planner* planner, const Prospect* prospect) noexcept nogil:
    cdef Place here = place_here(planner.survey.evaluator.c)
    weigh_plan(planner, &here, prospect, value_from(planner, prospect, here.spot), magnitude(prospect.gap), False)


cdef inline int first_shot(Planner* planner, const Prospect* prospect, const Waypoint* stops, int count) noexcept nogil:
    """The first stop from which the attack can be made, or `count`."""
    cdef int index = 0
    while index < count and not value_from(planner, prospect, stops[index].spot):
        index += 1
    return index


cdef bint is_ahead_of_friends(Survey* survey, Spot spot) noexcept nogil:
    """Whether it has friends near by, and would be closer there to the nearest enemy than they are, or it is now."""
    cdef const Grid* grid = survey.evaluator.b.grid
    cdef Spot enemy = place_of(survey.nearest.target)
    cdef int friend, least = survey.nearest.distance
    for friend in range(count_friends(survey)):
        least = min(least, distance(grid, survey.friends[friend].spot, enemy))
    return survey.friend_count > 0 and distance(grid, spot, enemy) < least


cdef inline void weigh_stops(
    Planner* planner, const Prospect* prospect, Action approach, const Way* way, bint arrives
) noexcept nogil:
    """Those are the last before each Dash, and the first from which it can attack; and the last that is safe, if it
    could not attack without a Dash. The farthest come first, since they seldom leave the others a chance.
    """
    cdef const Evaluator* a = &planner.survey.evaluator
    cdef const Creature* c = a.c
    cdef Waypoint stops[MAX_PATH]
    cdef int index, count = list_stops(planner.survey, way.path, way.landing.spot, stops), gap = magnitude(prospect.gap)
    cdef int whole = way.landing.cost if arrives and approach.target != NONE else max(gap, way.landing.cost)
    cdef bint last, to_zone = approach.option == NONE, is_best = prospect == &planner.prospects.best
    cdef bint melee = is_melee(a.b, c, prospect), flees = a.b.tables.teams[c.team].survive
    cdef bint closes_in = not to_zone and (melee or not value_from(planner, prospect, place_of(c)))
    cdef int first = first_shot(planner, prospect, stops, count) if closes_in and not melee else count, wary = NONE
    cdef int64_t value
    cdef Place place
    planner.barred |= stops[count - 1].toll > 0
    if is_best and whole > cells_left(c) and (melee or to_zone or first < count) and not c.dashes:
        wary = last_safe_stop(a, dangers_of(planner.survey, &planner.dangers), stops, first)
    for index in range(count - 1, -1, -1):
        last = index + 1 == count or stops[index + 1].points > stops[index].points
        if not (last or index == first or index == wary):
            continue
        if to_zone and stops[index].points and is_escorted(a.b, c) and not (arrives and index + 1 == count):
            if is_ahead_of_friends(planner.survey, stops[index].spot):
                continue
        place.spot, place.cells = stops[index].spot, stops[index].cells
        place.points, place.toll = stops[index].points, stops[index].toll
        place.move = approach if last and (place.points or c.progress == FREE) else action_at(MOVE, NONE, place.spot)
        place.to_goal = place.cells + IN_THE_ZONE * (arrives and index + 1 == count) if to_zone else 0
        if rare(has(a.b, HAZARDS)) and place.move.verb == MOVE:  # That takes a cheapest path.
            trace_move(planner.survey, &place)
        value = value_from(planner, prospect, place.spot) if last or index == first else 0
        if index + 1 == count and arrives and melee and not to_zone:
            value = value or prospect.value * has_enemy_at(a.b, c, place.spot, prospect.ideal)
            if value and is_best and c.ap > prospect.readying + place.points:
                if not (place.toll or planner.count or flees or (place.points and caution_of(planner.survey))):
                    if commit_to(planner, &place, prospect):  # No place is worth giving up a whole turn's attacks for.
                        return
                    continue
        if may_have(COVER) and c.shifts and not value:  # It has chosen its place, and leaves it only to attack.
            continue
        weigh_plan(
            planner, &place, prospect, value, 0 if to_zone else max(<int64_t>gap * (whole - place.cells) // whole, 0),
            closes_in and not flees,
        )


cdef inline bint has_walked_up(Planner* planner) noexcept nogil:
    """Into danger, and unhindered. A plan Dashes before it moves, so it has already decided against a charge."""
    cdef const Creature* c = planner.survey.evaluator.c
    if not c.moved or c.attacked or c.progress != FREE or walks_before_dashing(planner.survey.evaluator.b, c):
        return False
    return dangers_of(planner.survey, &planner.dangers).here > 0


cdef void weigh_way(Planner* planner, const Prospect* prospect, Action approach) noexcept nogil:
    """Trace an approach as far as all its AP would take it, and weigh the places on it at which it might stop."""
    cdef const Creature* c = planner.survey.evaluator.c
    cdef int dashes = 0 if has_walked_up(planner) else min(c.ap, 255 - c.dashes)
    cdef int budget = min((feet_left(c) + dashes * c.speed) // CELL_FEET, <int>MAX_PATH)
    cdef Path path
    cdef Way way
    way.path = &path
    way.is_sketch = True
    if budget == 0:
        return
    cdef Progress progress = plan_approach(planner.survey.evaluator.b, c, &approach, budget, &way)
    cdef bint is_open = progress == FREE and not way.detour
    planner.stuck |= path.length == 0 and progress != SHORT and prospect == &planner.prospects.best
    planner.barred |= not is_open
    if path.length:
        weigh_stops(planner, prospect, approach, &way, is_open and way.landing.cost + 1 < budget)


cdef Action approach_for(const Survey* survey, const Prospect* prospect) noexcept nogil:
    cdef Action approach = action_of(APPROACH, prospect.option, prospect.candidate.target.id)
    if near_way(survey, prospect.candidate) == NO_WAY:
        approach.target = NONE
    if not is_melee(survey.evaluator.b, survey.evaluator.c, prospect):
        approach.detail = min(prospect.ideal, 255)
    return approach


cdef void weigh_retreat(Planner* planner, const Prospect* prospect, int verb, int dashes) noexcept nogil:
    cdef const Battle* b = planner.survey.evaluator.b
    cdef const Creature* c = planner.survey.evaluator.c
    cdef const Dangers* dangers = dangers_of(planner.survey, &planner.dangers)
    cdef const Creature* target = prospect.candidate.target
    cdef int steps = 1 if verb == STEP else (feet_left(c) + dashes * c.speed) // CELL_FEET
    cdef int limit = max(prospect.ideal, prospect.candidate.distance + 1) + steps * (c.ap == 0)
    cdef Place place = place_here(c)
    if b.tables.teams[c.team].survive:
        limit = NO_WAY
    if not find_retreat(planner.survey, dangers, steps, prospect, limit, &place):
        return
    place.move, place.points = action_at(verb, NONE, place.spot), 1 if verb == STEP else dashes
    if verb == STEP:
        place.cells = 0
    elif has_any(b, OVERWATCH | HAZARDS):
        trace_move(planner.survey, &place)
    else:
        place.toll = toll_for_leaving(planner.survey, &place)
    cdef int gap = max(distance(b.grid, place.spot, place_of(target)) - prospect.ideal, 0)
    weigh_plan(planner, &place, prospect, value_from(planner, prospect, place.spot), gap, False)


cdef void weigh_prospect(Planner* planner, const Prospect* prospect, bint mobile) noexcept nogil:
    cdef const Survey* survey = planner.survey
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef bint flees = b.tables.teams[c.team].survive
    if mobile and prospect.gap > (0 if c.ap else c.speed // CELL_FEET):  # Else its next turn's move will do.
        if c.dashes or prospect.gap <= cells_left(c) or not has_walked_up(planner):
            weigh_way(planner, prospect, approach_for(survey, prospect))
    if is_done(planner):
        return
    weigh_staying(planner, prospect)
    if not mobile:
        return
    if prospect != &planner.prospects.best and prospect.option == planner.prospects.best.option:
        return
    if flees or not is_melee(b, c, prospect):
        if survey.threats and c.ap > 1:
            weigh_retreat(planner, prospect, STEP, 0)
        if cells_left(c) and (prospect.gap < 0 or survey.threats or ((flees or not c.ap) and is_within_charge(survey))):
            weigh_retreat(planner, prospect, MOVE, 0)
        if flees and c.ap:
            weigh_retreat(planner, prospect, MOVE, 1)


cdef inline bint is_worth_tracing(const Planner* planner, const Prospect* second) noexcept nogil:
    """The way to a second prospect that it could attack in this turn, if that to the best is barred or dear, or takes
    a Dash that this one may not. If it is stuck, any will do.
    """
    cdef const Prospect* best = &planner.prospects.best
    cdef const Creature* c = planner.survey.evaluator.c
    cdef int cells = cells_left(c)
    if second.gap <= 0 or planner.stuck:
        return True
    if second.gap > (feet_left(c) + (c.ap - second.readying - 1) * c.speed) // CELL_FEET:
        return False
    return planner.barred or second.option != best.option or second.gap < best.gap > cells


cdef inline bint is_out_of_reach(const Battle* b, const Creature* c) noexcept nogil:
    """Whether its team is too few to fill its zone. With FIELD_FEATURES it then fights."""
    cdef int wanted = b.tables.teams[c.team].reach_count
    return has_any(b, FIELD_FEATURES) and b.state.standing[c.team] < wanted and b.state.round >= b.tables.last_arrival


cdef inline bint must_run(const Battle* b, const Creature* c) noexcept nogil:
    """Whether its team's goal is for it to get to a zone, and it is not there yet."""
    cdef const Team* team = &b.tables.teams[c.team]
    if not (has(b, ZONES) and team.reach.width and team.runner in (NONE, c.id)) or is_out_of_reach(b, c):
        return False
    return not touches_zone(b.grid, &team.reach, place_of(c))


cdef inline bint stays_put(const Battle* b, const Creature* c) noexcept nogil:
    """It has reached its team's zone, and waits there for the others."""
    cdef const Team* team = &b.tables.teams[c.team]
    if not has(b, ZONES) or is_out_of_reach(b, c):
        return False
    return team.runner == NONE and touches_zone(b.grid, &team.reach, place_of(c))


cdef void plan_turn(Survey* survey, int wanted, Planner* planner) noexcept nogil:
    """Find the `wanted` best plans, for a survey with candidates. With no prospect at all, there are none."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef Prospects* prospects = &planner.prospects
    cdef bint mobile = may_advance(c) and not stays_put(b, c), runs = mobile and must_run(b, c)
    cdef Place here = place_here(c)
    planner.survey = survey
    planner.wanted, planner.count = wanted, 0
    planner.stuck, planner.barred, planner.settled = c.progress == STUCK, False, False
    find_prospects(survey, prospects)
    if prospects.best.score == 0:
        return
    planner.unit = (lasting_value(b, c, &prospects.best, prospects.best.value) >> 8) + 1
    if prospects.best.gap == 0 and not (runs or b.tables.teams[c.team].survive):
        if is_melee(b, c, &prospects.best) or (c.ap and not survey.threats):
            if mobile and may_shift(b, c):
                weigh_staying(planner, &prospects.best)
                weigh_positions(planner, &prospects.best)
                return
            if commit_to(planner, &here, &prospects.best):  # It can do its best from here, and back off afterwards.
                return
    if runs:
        weigh_way(planner, &prospects.best, simply(APPROACH))
        weigh_plan(planner, &here, &prospects.best, value_from(planner, &prospects.best, here.spot), 0, False)
        if not planner.stuck:
            return
    weigh_prospect(planner, &prospects.best, mobile)
    if is_done(planner):
        return
    if mobile and may_shift(b, c):
        weigh_positions(planner, &prospects.best)
    if prospects.nearest.score and not is_same(&prospects.nearest, &prospects.best):
        if planner.barred or prospects.nearest.gap <= cells_left(c):
            weigh_prospect(planner, &prospects.nearest, mobile and is_worth_tracing(planner, &prospects.nearest))
    if prospects.handy.score and not is_same(&prospects.handy, &prospects.best):
        if not (prospects.nearest.score and is_same(&prospects.handy, &prospects.nearest)):
            weigh_staying(planner, &prospects.handy)


cdef int list_plans(const Battle* b, const Creature* c, int wanted, Survey* survey, Planner* planner) noexcept nogil:
    """Up to MOST_PLANS, in `planner.plans`, for a search to try. `follow_plan` gives the first action of each."""
    take_survey(b, c, survey)
    planner.count, planner.dangers.count = 0, NONE
    if survey.count:
        plan_turn(survey, wanted, planner)
    return planner.count
