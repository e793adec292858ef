# How shooters stay out of melee. Each function returns WAIT if it is content.
# Uses base: bits, streams; model: grid, state, tables; space: geometry, lines, occupancy; creatures: derived, weapons;
#   rules: attack; ai: common, tactical/positioning, tactical/survey, tactical/worth.


cdef enum:
    FARTHEST_RETREAT = 12


cdef struct Dangers:  # The candidates that threaten any cell at all.
    int count
    const Creature* enemies[MOST_CANDIDATES + 1]


cdef inline void list_dangers(const Survey* survey, Dangers* dangers) noexcept nogil:
    cdef int index, count = 0
    for index in range(survey.count):
        dangers.enemies[count] = survey.candidates[index].attack.target
        count += survey.candidates[index].attack.target.threat > 0
    dangers.count = count


cdef inline int margin_at(const Grid* grid, const Dangers* dangers, Spot spot) noexcept nogil:
    """How far outside the reach of the nearest melee fighter a spot lies; 0 or less is within it."""
    cdef int index, margin = 1 << 20
    for index in range(dangers.count):
        margin = min(margin, distance(grid, spot, place_of(dangers.enemies[index])) - dangers.enemies[index].threat)
    return margin


cdef inline bint leads_toward(const Grid* grid, int direction, int dx, int dy, int leeway) noexcept nogil:
    """Square across counts as toward, unless there is `leeway`."""
    cdef int x = grid.dx[direction], y = grid.dy[direction]
    return 2 * (x * dx + y * dy) + (x * dy + y * dx if is_hex(grid) else 0) >= min(leeway, 1)


cdef inline uint64_t ways_away(const Survey* survey, const Creature* target) noexcept nogil:
    """The directions whose first step is over easy ground and does not lead toward the target, as bits."""
    cdef const Grid* grid = survey.evaluator.b.grid
    cdef const Creature* c = survey.evaluator.c
    cdef int direction, cell = cell_of(grid, place_of(c)), ways = 0
    cdef bint easy
    for direction in range(direction_count(grid)):
        easy = entry_cost(grid, shape_of(c), c.gait, cell + grid.steps[direction]) == 1
        ways |= (easy > leads_toward(grid, direction, target.x - c.x, target.y - c.y, survey.threats)) << direction
    return ways


cdef Action withdraw(const Survey* survey, int verb, int steps, const Creature* target, int limit) noexcept nogil:
    """Go straight, to where it is safest and can still attack `target` from within `limit`."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef Action action = simply(WAIT)
    cdef Spot spot, further
    cdef Dangers dangers
    list_dangers(survey, &dangers)
    cdef int _, direction, cell, margin, ties = 0, widest = max(margin_at(b.grid, &dangers, place_of(c)), 0) + 1
    cdef uint64_t ways = ways_away(survey, target)
    while ways:
        direction = pop_bit(&ways)
        spot = place_of(c)
        for _ in range(steps):
            further, cell = beside(b.grid, spot, direction), cell_of(b.grid, spot)
            if step_cost(b.grid, shape_of(c), c.gait, cell, direction) != 1:
                break
            if obstruction(b, c, cell + b.grid.steps[direction]) != VACANT:
                break
            if distance(b.grid, further, place_of(target)) > limit:
                break
            spot = further
        margin = margin_at(b.grid, &dangers, spot) if spot.x != c.x or spot.y != c.y else 0
        if margin >= widest and has_line(b, spot, place_of(target)):
            widest, ties = margin, ties if margin == widest else 0
            if wins_tie(&tiebreak, &ties):
                action = action_at(verb, NONE, spot)
    return action


cdef bint fears_reactions(const Survey* survey, int64_t value) noexcept nogil:
    """Whether walking away would cost more in Reaction Attacks than the attack, worth `value`, that a Step forgoes."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* enemy
    cdef int64_t harm = 0
    cdef int index
    for index in range(survey.count):
        enemy = survey.candidates[index].attack.target
        if survey.candidates[index].attack.distance <= enemy.threat and enemy.reacts:
            harm += ap_damage_of(b, enemy) * (enemy.rp >= b.tables.profiles[enemy.kind].reaction_attack_cost)
    return harm * survey.evaluator.own_rate > value


cdef Action break_off(const Survey* survey, const Prospect* prospect) noexcept nogil:
    """Get out of reach of an enemy that it wants to shoot."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Strike* strike = strike_of(b, option_of(b, c, prospect.option), 0)
    cdef int limit = max(best_distance(c, strike), prospect.candidate.attack.distance + 1)
    cdef Action action = simply(WAIT)
    if strike.melee or not (may_advance(c) and c.ap):
        return action
    cdef const Attack* attack = &prospect.candidate.attack
    if prospect.gap >= 0 and (c.attacked or attack.distance > attack.target.threat):
        return action
    if c.ap >= 2 and (cells_left(c) == 0 or fears_reactions(survey, prospect.value)):
        action = withdraw(survey, STEP, 1, attack.target, limit)
    if action.verb == WAIT:
        action = withdraw(
            survey, MOVE, min(cells_left(c), <int>FARTHEST_RETREAT), attack.target, limit
        )
    return action


cdef bint is_within_charge(const Survey* survey, int more_strides) noexcept nogil:
    """Whether a melee fighter could get to it in one turn with an AP left, or with one stride more."""
    cdef const Creature* enemy
    cdef int index, reach
    cdef bint within = False
    for index in range(survey.count):
        enemy = survey.candidates[index].attack.target
        reach = enemy.speed // CELL_FEET * (max(kind_of(survey.evaluator.b, enemy).action_points, 2) + more_strides)
        within |= (enemy.threat > 0) & (survey.candidates[index].attack.distance <= enemy.threat + reach)
    return within


cdef Action keep_away(const Survey* survey) noexcept nogil:
    """Having shot, spend the turn's movement on making a melee fighter Dash. It never runs without shooting."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Strike* strike = usual_strike(b, c)
    cdef int steps = min(cells_left(c), <int>FARTHEST_RETREAT)
    if strike.melee or not (c.attacked and steps and may_advance(c)) or survey.threats:
        return simply(WAIT)
    if not is_within_charge(survey, 0):
        return simply(WAIT)
    return withdraw(survey, MOVE, steps, survey.nearest.attack.target, best_distance(c, strike) + steps)


cdef Action flee(const Survey* survey) noexcept nogil:
    """A team that need only survive keeps out of the way of a melee enemy that outmatches it."""
    cdef const Creature* c = survey.evaluator.c
    if survey.threats or not (may_advance(c) and is_outmatched(&survey.evaluator, survey.nearest)):
        return simply(WAIT)
    if not is_within_charge(survey, 1):
        return simply(WAIT)
    cdef int steps = max(1, min(cells_left(c), <int>FARTHEST_RETREAT))
    cdef Action action = withdraw(survey, MOVE, steps, survey.nearest.attack.target, 1 << 20)
    return action if action.verb == WAIT or cells_left(c) else simply(DASH if c.ap else WAIT)
