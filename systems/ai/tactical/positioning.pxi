# Where a creature wants to be, and with which weapon. Each function returns WAIT if it is content.
# Uses model: features, state, tables; space: geometry, lines; creatures: derived, weapons; paths: destinations, routes;
#   ai: armament, common, tactical/attack_values, tactical/survey, tactical/worth.

from libc.string cimport memset


cdef struct Prospect:  # A plain attack on a candidate, and what it takes to get to make it.
    int64_t score  # 0 if there is none.
    int64_t value  # Of one such attack, for each AP.
    int64_t outlook  # A little less than the score without the odds; much less if a melee spoils those.
    Candidate* candidate
    int option
    int gap  # Cells to cover first; negative if it is too close.
    int dashes
    Candidate* handy  # The best candidate that it can attack as it stands, or NULL.
    int64_t handy_value


cdef inline int best_distance(const Creature* c, const Strike* strike) noexcept nogil:
    """The farthest from which the strike takes no penalty for range."""
    cdef int limit = farthest(c, strike)
    return min(limit, max(strike.increment // CELL_FEET, strike.nearest, 1)) if strike.increment else limit


cdef inline int cells_to_go(
    const Survey* survey, const Candidate* candidate, int ideal, bint in_sight, bint melee
) noexcept nogil:
    """To get within `ideal` of the candidate. A corner is guessed to be a third of the way."""
    cdef const Battle* b = survey.evaluator.b
    cdef int way = candidate.attack.distance
    if not (in_sight and b.grid.has_no_water or b.grid.featureless):
        if not is_crowd(b):
            way = min(walking_distance(b, survey.evaluator.c, candidate.attack.target), 1 << 20)
        elif route_to_front(b, survey.evaluator.c)[cell_of(b.grid, place_of(survey.evaluator.c))] == UNREACHED:
            way = 1 << 20
        if way == 1 << 20 and not melee:
            way = candidate.attack.distance
    return max(way - ideal, 1 if in_sight else (way + 2) // 3)


cdef inline void weigh_prospects(Survey* survey, int index, int readying, Prospect* best) noexcept nogil:
    """Score the option on each candidate by the attacks that the AP of this turn and the next would leave room for."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Option* option = option_of(b, c, index)
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef int ideal = best_distance(c, strike), stride = max(c.speed // CELL_FEET, 1), cells = cells_left(c)
    cdef int number, gap, fought_at, dashes, points, most_points = c.ap + kind_of(b, c).action_points - readying
    cdef int64_t value, score
    cdef bint in_sight, mobile = may_advance(c)
    cdef Candidate* candidate
    if index == c.usual and c.usual_reach:
        ideal = c.usual_reach
    cdef int horizon = 1 << 30 if has(b, GOALS) else max(survey.nearest.attack.distance, ideal) + 2 * stride
    if strike.melee and survey.nearest.attack.distance <= ideal and not has(b, GOALS):
        if has_line(b, place_of(c), place_of(survey.nearest.attack.target)):  # Leaving a fight in hand will not pay.
            horizon = ideal if survey.threats else ideal + cells
    for number in range(survey.count):
        candidate = &survey.candidates[number]
        if candidate.attack.distance > horizon:
            continue
        if index == best.option and most_points * candidate.rate < best.outlook:
            continue  # No difference in the odds is likely to make up for that.
        in_sight = has_line(b, place_of(c), place_of(candidate.attack.target))
        gap, dashes, fought_at = 0, 0, min(candidate.attack.distance, ideal)
        points = most_points
        if candidate.attack.distance < strike.nearest:
            gap, fought_at, points = -1, strike.nearest, points - 1
        elif in_sight and candidate.attack.distance <= (farthest(c, strike) if survey.threats or not mobile else ideal):
            fought_at = candidate.attack.distance
        elif mobile and (in_sight or not best.handy_value):
            gap = cells_to_go(survey, candidate, ideal, in_sight, strike.melee)
            dashes = (gap - cells + stride - 1) // stride if gap > cells else 0
            points -= survey.threats + dashes - (dashes > c.ap)
        else:
            continue
        if gap and not mobile:
            continue
        if index == best.option and points * candidate.rate < best.outlook:
            continue
        value = attack_value(&survey.evaluator, option, candidate, fought_at)
        if gap | readying == 0 and option.strike_count == 1:
            candidate.option, candidate.value = index, value
        if option.cost > 1:
            value //= option.cost
        if gap | readying == 0 and value > best.handy_value:
            best.handy, best.handy_value = candidate, value
        score = value * 4 * points if points > 0 else value * 4 // (2 - points)
        if not strike.melee and strike.needs_loaded and weapon_of(b, c, strike.weapon).spare == 0:
            score >>= 1  # It will run out.
        if candidate.attack.target.id == c.target:
            score += score >> 3
        if score > best.score:
            best.score, best.value, best.option, best.gap, best.dashes = score, value, index, gap, dashes
            best.candidate = candidate
            best.outlook = points * candidate.rate * (6 + min(candidate.attack.into_melee, 0)) // 7


cdef void find_prospect(Survey* survey, Prospect* best) noexcept nogil:
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Profile* profile = &b.tables.profiles[c.kind]
    cdef const Option* option
    cdef int chores, index = 0
    memset(best, 0, sizeof(Prospect))
    while index < (profile.armed_count if best.score else profile.plain_count):
        option = option_of(b, c, index)
        if option.aim == AT_ENEMY and not (option.last_resort and best.score):
            chores = points_to_ready(b, c, option)
            if chores != NONE:
                weigh_prospects(survey, index, chores, best)
        index += 1


cdef bint dash_pays(const Survey* survey, const Prospect* prospect, int64_t value_here) noexcept nogil:
    """Not if there is a fair attack from here; and not to end its turn just where a melee enemy gets the first blow."""
    cdef const Creature* c = survey.evaluator.c
    cdef const Creature* enemy = prospect.candidate.attack.target
    if 2 * prospect.value <= 3 * value_here or c.ap == 0:
        return False
    if prospect.dashes < c.ap:
        return True
    if not (enemy.threat and may_advance(enemy)) or c.moved == 0:
        return True
    return prospect.gap - c.speed // CELL_FEET > 2 * (enemy.speed // CELL_FEET)


cdef inline bint can_wait(const Survey* survey, const Prospect* prospect) noexcept nogil:
    """A team that need only survive lets a melee enemy come to it, unless that one is near and no match for it."""
    cdef const Team* team = &survey.evaluator.b.tables.teams[survey.evaluator.c.team]
    if not (team.survive and prospect.candidate.attack.target.threat):
        return False
    return prospect.dashes > 0 or is_outmatched(&survey.evaluator, prospect.candidate)


cdef Action get_ready(const Survey* survey, const Prospect* prospect, int64_t value_here) noexcept nogil:
    """The next step toward the prospect. `value_here` is the most that an AP buys as things stand."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    if prospect.score == 0:
        return simply(WAIT) if value_here else close_in(c, survey.nearest.attack.target.id, c.usual, True)
    cdef const Option* option = option_of(b, c, prospect.option)
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef Action action = simply(WAIT)
    if value_here >= 2 * prospect.value:
        return action
    if prospect.gap and not (prospect.gap > 0 and can_wait(survey, prospect)):
        action = close_in(
            c, prospect.candidate.attack.target.id, prospect.option, dash_pays(survey, prospect, value_here)
        )
        action.detail = min(best_distance(c, strike), 255) if action.verb == APPROACH and not strike.melee else 0
    if action.verb != WAIT or (value_here and 4 * prospect.value <= 5 * value_here):
        return action
    return make_ready(b, c, option)
