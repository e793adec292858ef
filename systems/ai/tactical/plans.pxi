# Plans for the rest of a turn: a place to go to, and a prospect to pursue from there.
#
# A plan is worth this turn's attacks, some of the next turn's, and its place. No plan is stored: each decision makes
# them afresh, so the AI is the same player whoever carried out its last action.
#
# Uses model: features, grid, state, tables; space: geometry, lines; creatures: derived, health, weapons; ai: common,
#   tactical/attack_values, tactical/place_values, tactical/prospects, tactical/retreat, tactical/survey,
#   tactical/worth.


cdef enum:
    MOST_PLANS = 4


cdef enum:  # In sixteenths.
    NEXT_TURN = 8  # The weight of the next turn's attacks.
    SURPLUS = 4  # Of attacks past those that fell the target, which must find another.
    BACKING_OFF = 12  # Of the movement that a shooter has left, what it counts on to get away.


cdef enum:  # In a planner's `unit`, for each cell.
    PER_CELL_TO_GO = 4
    DARING = 40  # Walked toward the enemy, for each round of impatience.


cdef struct Plan:
    int64_t value
    Place place
    Prospect prospect


cdef struct Planner:
    Survey* survey
    Prospects prospects
    Dangers dangers
    int64_t unit  # A 256th of what an AP usually buys.
    bint stuck  # The way to its best prospect is barred.
    bint barred  # That way leads to no place to attack from, or past reactions.
    bint settled  # The first plan is good enough, and stays first.
    int wanted  # At most MOST_PLANS.
    int count
    Plan plans[MOST_PLANS + 1]  # The best first.


cdef inline Place place_here(const Creature* c) noexcept nogil:
    cdef Place place
    place.spot, place.move = place_of(c), simply(WAIT)
    place.cells = place.points = place.toll = place.to_goal = 0
    return place


cdef inline void keep_plan(
    Planner* planner, int64_t value, const Place* place, const Prospect* prospect
) noexcept nogil:
    """Unless it has the same already, as when two ways share a stop."""
    cdef const Plan* kept
    cdef int index
    for index in range(planner.count if planner.wanted > 1 else 0):
        kept = &planner.plans[index]
        if is_same(&kept.prospect, prospect) and kept.place.points == place.points:
            if kept.place.spot.x == place.spot.x and kept.place.spot.y == place.spot.y:
                return
    index = planner.count
    while index > planner.settled and planner.plans[index - 1].value < value:
        planner.plans[index] = planner.plans[index - 1]
        index -= 1
    if index < planner.wanted:
        planner.plans[index].value, planner.plans[index].place = value, place[0]
        planner.plans[index].prospect = prospect[0]
    planner.count = min(planner.count + 1, planner.wanted)


cdef int64_t value_in_place(
    const Evaluator* a, const Option* option, const Candidate* candidate, Spot spot
) noexcept nogil:
    cdef Creature there = a.c[0]
    cdef Evaluator moved = a[0]
    cdef Candidate supposed = candidate[0]
    there.x, there.y = spot.x, spot.y
    moved.c = &there
    supposed.distance = between(a.b, &there, candidate.target)
    return attack_value(&moved, option, &supposed, supposed.distance)


cdef inline int64_t value_from(Planner* planner, const Prospect* prospect, Spot spot) noexcept nogil:
    """Of the prospect's attack from there, for each AP; 0 if it cannot be made."""
    cdef const Evaluator* a = &planner.survey.evaluator
    cdef const Option* option = option_of(a.b, a.c, prospect.option)
    cdef const Strike* strike = strike_of(a.b, option, 0)
    cdef Spot there = place_of(prospect.candidate.target)
    cdef int away = distance(a.b.grid, spot, there)
    if not strike.nearest <= away <= (prospect.ideal if strike.melee else farthest(a.c, strike)):
        return 0
    if not has_line(a.b, spot, there):
        return 0
    if has_any(a.b, COVER | FLANKING):
        return steady_value(a.b, a.c, option, bounded(value_in_place(a, option, prospect.candidate, spot)))
    if strike.melee or away == prospect.fought_at:
        return prospect.value
    return steady_value(a.b, a.c, option, bounded(attack_value(a, option, prospect.candidate, away)))


cdef inline int64_t lasting_value(
    const Battle* b, const Creature* c, const Prospect* prospect, int64_t value
) noexcept nogil:
    """For each AP of a later turn. One that is nearly beaten is worth much now, but it falls only once."""
    cdef const Creature* target = prospect.candidate.target
    cdef int64_t rate = prospect.candidate.rate * hp_left(target) // max(target.max_hp, 1) + 1
    return min(value, bounded(ap_damage_of(b, c) * rate))


cdef inline int64_t attacks_value(
    const Planner* planner, const Place* place, const Prospect* prospect, int64_t value, int gap
) noexcept nogil:
    """Of a plan's attacks in this turn and the next."""
    cdef const Battle* b = planner.survey.evaluator.b
    cdef const Creature* c = planner.survey.evaluator.c
    cdef const Team* team = &b.tables.teams[c.team]
    cdef int points = c.ap - place.points - prospect.readying, stride = max(c.speed // CELL_FEET, 1)
    cdef int64_t stake = prospect.candidate.life * prospect.candidate.rate, now = value * max(points, 0)
    if now > stake:
        now = stake + ((now - stake) * SURPLUS >> 4)
    if team.survive and not team.reach.width:
        return now
    cdef int64_t later = lasting_value(b, c, prospect, value or prospect.value)
    later *= kind_of(b, c).action_points + min(points, 0)
    later -= planner.unit * (PER_CELL_TO_GO * gap + (0 if value or gap <= stride else 256 * (gap - stride) // stride))
    return now + (later * NEXT_TURN >> 4)


cdef void weigh_plan(
    Planner* planner, const Place* place, const Prospect* prospect, int64_t value, int gap, bint closes_in
) noexcept nogil:
    """`value` is that of an attack from the place, and `gap` the cells from there to where it would be at its best.

    A plan `closes_in` if it leads toward an attack that cannot be made from here.
    """
    cdef const Evaluator* a = &planner.survey.evaluator
    cdef const Creature* c = a.c
    cdef int64_t gain = attacks_value(planner, place, prospect, value, gap)
    gain -= (planner.unit * place.cells >> 2) + planner.unit * place.points  # Of equal plans, the least fuss wins.
    if planner.count == planner.wanted and gain + progress_value(a, place) <= planner.plans[planner.count - 1].value:
        return
    cdef const Dangers* dangers = dangers_of(planner.survey, &planner.dangers)
    cdef bint has_points = c.ap > place.points + prospect.readying
    cdef Posture posture = Posture(0, has_points and not value, 0, 0)
    if closes_in or place.to_goal:
        posture.impatience = impatience(a.b, a.c, dangers)
    if closes_in and not (place.points or value):
        posture.daring = planner.unit * max(0, min(prospect.gap - gap, <int>MAX_PATH)) * DARING * posture.impatience
    if value and has_points and not is_melee(a.b, c, prospect):
        if may_advance(c) and margin_at(a.b.grid, dangers, place.spot) > 0:
            posture.slack = max(cells_left(c) - place.cells, 0) * BACKING_OFF >> 4
    keep_plan(planner, gain + place_value(a, dangers, place, posture), place, prospect)


cdef inline bint commit_to(Planner* planner, const Place* place, const Prospect* prospect) noexcept nogil:
    """Take a plan without weighing it. Say whether that is all that was wanted."""
    keep_plan(planner, 0, place, prospect)
    planner.settled = True
    return planner.wanted == 1


cdef inline bint is_done(const Planner* planner) noexcept nogil:
    return planner.settled and planner.wanted == 1
