# Whom to attack with which weapon: a first sifting, by distances alone, before any way is traced.
# Uses base: bits; model: conditions, features, state, tables; space: geometry, lines, neighbours, occupancy; creatures:
#   derived, weapons; paths: destinations, routes; rules: moving; ai: armament, common, tactical/attack_values,
#   tactical/survey, tactical/worth.


cdef enum:
    LONGEST_DETOUR = 16  # Cells more than the distance. A longer way is left to the front.
    CUT_OFF = 240  # Cells added to the distance where no way leads at all.


cdef struct Prospect:  # A plain attack on a candidate, and what it takes to get to make it.
    int64_t score  # 0 if there is none.
    int64_t value  # For each AP, from the distance `fought_at`.
    Candidate* candidate
    int option
    int readying  # AP.
    int ideal  # The farthest from which it is at its best.
    int fought_at
    int gap  # Cells to cover first; negative if it is too close.


cdef struct Prospects:
    Prospect best
    Prospect nearest  # The best on the nearest candidate.
    Prospect handy  # The best that it can make as it stands.


cdef inline bint is_melee(const Battle* b, const Creature* c, const Prospect* prospect) noexcept nogil:
    return strike_of(b, option_of(b, c, prospect.option), 0).melee


cdef inline bint is_same(const Prospect* one, const Prospect* other) noexcept nogil:
    return one.candidate == other.candidate and one.option == other.option


cdef inline int best_distance(const Creature* c, const Strike* strike) noexcept nogil:
    """The farthest from which the strike takes no penalty for range."""
    cdef int limit = farthest(c, strike)
    return min(limit, max(strike.increment // CELL_FEET, strike.nearest, 1)) if strike.increment else limit


cdef inline int route_horizon(const Survey* survey) noexcept nogil:
    """Within which a candidate has a route of its own. Among many, the front does as well and costs far less."""
    return CLOSE_BY if survey.count >= MOST_NEAREST else HORIZON


cdef int find_near_way(const Survey* survey, const Candidate* candidate) noexcept nogil:
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Creature* enemy = candidate.target
    cdef int away = candidate.distance
    if is_irreplaceable(b, enemy):
        return walking_distance(b, c, enemy, NO_WAY - 1)
    cdef int horizon = route_horizon(survey)
    if away <= horizon:
        return walking_distance(b, c, enemy, away + (LONGEST_DETOUR if horizon == HORIZON else LONG_WAY_ROUND))
    return away if away <= HORIZON and way_is_straight(b, c, enemy) else NO_WAY


cdef inline int near_way(const Survey* survey, Candidate* candidate) noexcept nogil:
    """The walking distance to a candidate in a straight line, or by a route of its own; else NO_WAY."""
    if survey.evaluator.b.grid.featureless:
        return candidate.distance
    if candidate.way == NONE:
        candidate.way = find_near_way(survey, candidate)
    return candidate.way


cdef int cells_to_go(
    const Survey* survey, Candidate* candidate, int ideal, bint in_sight, bint melee
) noexcept nogil:
    """To get within `ideal` of the candidate. A corner is guessed to be a third of the way."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef int front, detour, way = candidate.distance
    if not in_sight or (melee and not b.grid.has_no_water):
        if way > route_horizon(survey) and not is_irreplaceable(b, candidate.target):
            way = max(way, near_way(survey, survey.nearest)) if in_sight else NO_WAY  # It is no quicker to get to.
        else:
            way = near_way(survey, candidate)
    if way == NO_WAY:
        front, way = route_to_front(b, c)[cell_of(b.grid, place_of(c))], candidate.distance
        if melee:
            detour = LONGEST_DETOUR if way <= route_horizon(survey) else 0
            way = way + CUT_OFF if front == UNREACHED else max(front, way + detour)
    return max(way - ideal, 1 if in_sight else (way + 2) // 3)


cdef inline int64_t steady_value(
    const Battle* b, const Creature* c, const Option* option, int64_t value
) noexcept nogil:
    """Of an attack, for each AP that it takes to keep it up."""
    cdef const Strike* strike = strike_of(b, option, 0)
    if not strike.needs_loaded or strike.melee:
        return value
    cdef const Weapon* weapon = weapon_of(b, c, strike.weapon)
    cdef int shots = max(weapon.capacity // max(strike.spends + strike.spends_each_roll * strike.rolls, 1), 1)
    return value + 1 >> 1 if weapon.spare == 0 else value - value * weapon.reload_cost // (shots + weapon.reload_cost)


cdef inline int64_t score_of(const Creature* c, const Prospect* prospect, int points) noexcept nogil:
    """With so many AP to attack with. It leans to the target that it has."""
    cdef int64_t score = prospect.value * 4
    score = score * points if points > 0 else (score + 1 - points) // (2 - points)
    return score + (score >> 3) * (prospect.candidate.target.id == c.target)


cdef inline bint is_braced(const Battle* b, const Creature* enemy) noexcept nogil:
    """Whether it would react to one that came into its reach."""
    return b.tables.profiles[enemy.kind].triggers >> MOVES_IN_REACH & 1 and may_react(b, enemy)


cdef inline bint is_no_better(const Battle* b, const Candidate* candidate, const Candidate* other) noexcept nogil:
    """Whether it is just like the other, but no nearer and no weaker."""
    cdef const Creature* one = candidate.target
    cdef const Creature* twin = other.target
    if one.kind != twin.kind or one.keys != twin.keys or one.ac < twin.ac or one.rp < twin.rp:
        return False
    if one.keys and not is_empty(differences(conditions_of(b, one), conditions_of(b, twin))):
        return False
    return candidate.rate <= other.rate and candidate.distance >= other.distance


cdef inline bint is_shielded(const Candidate* candidate) noexcept nogil:
    """Whether a shot at it, once weighed, is the worse for a melee."""
    return candidate.into_melee < 0 or candidate.distance <= candidate.target.threat


cdef inline void weigh_prospects(Survey* survey, int index, int readying, Prospects* found) noexcept nogil:
    """Score the option by the attacks that the AP of this turn and the next would leave room for.

    If another has found a target already, this one is tried on that and on the nearest alone.
    """
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Option* option = option_of(b, c, index)
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef int stride = max(c.speed // CELL_FEET, 1), cells = cells_left(c)
    cdef int number, away, dashes, points, hoped, most_points = c.ap + kind_of(b, c).action_points - readying
    cdef int64_t value, least, bar, highest = 0
    cdef int64_t outlook = 0  # A little less than its best score without the odds; much less if a melee spoils those.
    cdef bint in_sight, mobile = may_advance(c)
    cdef Candidate* candidate
    cdef const Candidate* plain = NULL  # The best so far that no wall or melee made worse.
    cdef Prospect p
    p.option, p.readying = index, readying
    p.ideal = c.usual_reach if index == c.usual and c.usual_reach else best_distance(c, strike)
    cdef int horizon = 1 << 30 if has(b, GOALS) else max(survey.nearest.distance, p.ideal) + 2 * stride
    if strike.melee and survey.nearest.distance <= p.ideal and not has(b, GOALS):
        if has_line(b, place_of(c), place_of(survey.nearest.target)):  # Leaving a fight in hand will not pay.
            horizon = p.ideal if survey.threats else p.ideal + cells
    cdef const Candidate* chosen = found.best.candidate if found.best.score else NULL
    for number in range(survey.count):
        p.candidate = candidate = &survey.candidates[number]
        if chosen and candidate != chosen and candidate != survey.nearest:
            continue
        away = candidate.distance
        least = outlook if candidate != survey.nearest else 0
        points = most_points - (survey.threats + (away - p.ideal > cells) if strike.melee and away > p.ideal else 0)
        if away > horizon or (least and points * candidate.rate < least):
            continue  # No difference in the odds is likely to make up for that.
        if plain and candidate != survey.nearest and candidate.target.id != c.target:
            if is_no_better(b, candidate, plain):
                continue
        in_sight = has_line(b, place_of(c), place_of(candidate.target))
        p.gap, p.fought_at, hoped, points = 0, min(away, p.ideal), points, most_points
        if away < strike.nearest:
            p.gap, p.fought_at, points = -1, strike.nearest, points - 1
        elif in_sight and away <= (farthest(c, strike) if survey.threats or not mobile else p.ideal):
            p.fought_at, hoped = away, most_points
        elif in_sight and not strike.melee and away <= farthest(c, strike):
            p.gap, p.fought_at = away - p.ideal, max(away - cells, p.ideal)
        elif in_sight or not found.handy.score:
            p.gap = NO_WAY
        else:
            continue
        if p.gap and not mobile:
            continue
        value = attack_value(&survey.evaluator, option, candidate, p.fought_at)
        if p.gap | readying == 0 and option.strike_count == 1:
            candidate.option, candidate.value = index, value
        p.value = steady_value(b, c, option, bounded(value))
        if p.gap == NO_WAY:
            bar = found.nearest.score if candidate == survey.nearest else found.best.score
            if score_of(c, &p, hoped) <= bar:
                continue  # Even by a straight way.
            p.gap = cells_to_go(survey, candidate, p.ideal, in_sight, strike.melee)
            dashes = (p.gap - cells + stride - 1) // stride if p.gap > cells else 0
            points -= survey.threats + dashes - (dashes > c.ap)
            if strike.melee and is_braced(b, candidate.target):
                points -= 1
        p.score = score_of(c, &p, points)
        if p.gap | readying == 0 and p.value > found.handy.value:
            found.handy = p
        if candidate == survey.nearest and p.score > found.nearest.score:
            found.nearest = p
        if p.score > highest:
            highest, outlook = p.score, points * candidate.rate * (6 + min(candidate.into_melee, 0)) // 7
        if in_sight and 0 <= p.gap <= max(away - p.ideal, 0) and not is_shielded(candidate):
            if plain == NULL or p.score == highest or candidate == survey.nearest:
                plain = candidate
        if p.score > found.best.score:
            found.best = p


cdef inline bint is_sidearm(const Survey* survey, const Option* option, const Prospect* best) noexcept nogil:
    """Whether it hits no harder than an attack that is ready and does well, and could not be made any sooner."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Option* main = option_of(b, c, best.option)
    if option.ap_damage > main.ap_damage or best.readying or not option.plain:
        return False
    if 2 * best.value < min(ap_damage_of(b, c), best.candidate.life) * best.candidate.rate:
        return False
    if survey.threats and not is_melee(b, c, best):
        return False
    return best.gap == 0 or farthest(c, strike_of(b, option, 0)) <= best.ideal


cdef void find_prospects(Survey* survey, Prospects* found) noexcept nogil:
    """Among its attacks on a creature; failing those, on an area; failing those, its last resorts."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef uint64_t rest, usual = bit(c.usual) if c.usual < 64 else 0
    cdef int rank, index, readying
    found.best.score = found.nearest.score = found.handy.score = found.handy.value = 0
    for rank in range(3):
        rest = 0 if found.best.score else b.tables.profiles[c.kind].mainstays[rank]
        while rest:
            index = lowest_bit(rest & usual or rest)
            rest ^= bit(index)
            if found.best.score and is_sidearm(survey, option_of(b, c, index), &found.best):
                continue
            readying = points_to_ready(b, c, option_of(b, c, index))
            if readying != NONE:
                weigh_prospects(survey, index, readying, found)
