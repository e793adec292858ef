# The movement system: moves, Steps, Dashes and standing up, and the reactions that moves provoke.
# Uses base: bits; model: events, features, grid, outcomes, state, tables; space: geometry, lines, lookouts, neighbours,
#   occupancy, views; creatures: derived; paths: approach, search, skirting; rules: moving, places, verbs, watching;
#   tick: moments, reactions, spending.


cdef enum:
    FAR = 1 << 30
    SENTRY_BATCH = 8  # They are found a few at a time, since the first may well fell the mover.


cdef Spot spot_on_path(const Battle* b, const Creature* c, int steps) noexcept nogil:
    cdef const Underway* underway = &b.state.underway
    cdef Spot spot = spot_at(underway.start_x, underway.start_y, shape_of(c))
    cdef int index
    for index in range(steps):
        spot = beside(b.grid, spot, underway.path.directions[index])
    return spot


cdef inline int gap_in_sight(const Battle* b, const Creature* enemy, Spot spot, int limit) noexcept nogil:
    cdef int gap = distance(b.grid, place_of(enemy), spot)
    return gap if gap <= limit and has_line(b, place_of(enemy), spot) else FAR


cdef int closest_so_far(const Battle* b, const Creature* c, const Creature* enemy, int limit) noexcept nogil:
    cdef const Underway* underway = &b.state.underway
    cdef Spot spot = spot_on_path(b, c, 0)
    cdef int index, closest = FAR
    for index in range(underway.step):
        closest = min(closest, gap_in_sight(b, enemy, spot, limit))
        spot = beside(b.grid, spot, underway.path.directions[index])
    return closest


cdef Provocation provocation_of(const Battle* b, const Creature* c, const Creature* enemy, Spot here) noexcept nogil:
    """What the mover, at `here` on its path, offers this enemy at the present stage of the step."""
    cdef const Underway* underway = &b.state.underway
    cdef Provocation offer
    cdef const Profile* profile = &b.tables.profiles[enemy.kind]
    cdef int limit = max(enemy.threat, profile.watch_range) if may_have(OVERWATCH) else enemy.threat
    cdef Spot onward
    offer.reactor, offer.target, offer.weapon, offer.triggers = enemy.id, c.id, 0, 0
    offer.distance, offer.closest = gap_in_sight(b, enemy, here, limit), FAR
    if offer.distance == FAR or is_hidden_from(c, enemy.side):
        return offer
    if underway.stage == ENTERING or underway.step == 0:
        offer.triggers = (offer.distance <= enemy.threat) << MOVES_IN_REACH | 1 << MOVES_IN_RANGE
        if profile.triggers & offer.triggers:
            offer.closest = closest_so_far(b, c, enemy, limit)
    if underway.stage == LEAVING and offer.distance <= enemy.threat and not slips_away(b, c, enemy):
        onward = beside(b.grid, here, underway.path.directions[underway.step])
        offer.triggers |= (gap_in_sight(b, enemy, onward, enemy.threat) == FAR) << PROVOKED
    offer.triggers &= profile.triggers
    return offer


cdef inline bint awaits_reactor(Battle* b, Creature* c, Spot here, const Creature* enemy) noexcept nogil:
    cdef Underway* underway = &b.state.underway
    if enemy.id < underway.reactor or c.status != ACTIVE:
        return False
    underway.reactor = enemy.id
    cdef Provocation offer = provocation_of(b, c, enemy, here)
    if offer.triggers and offer_reaction(b, &offer):
        return True
    if has_any(b, PASSIVES | OVERWATCH):
        underway.reactor = max(underway.reactor, enemy.id + 1)
    return awaits_moments(b)


cdef bint awaits_sentries(Battle* b, Creature* c, Spot here, int beyond) noexcept nogil:
    """Those with lower ids than that."""
    cdef int32_t found[SENTRY_BATCH]
    cdef int index, count = SENTRY_BATCH
    while count == SENTRY_BATCH and c.status == ACTIVE:
        count = next_sentries(b, c, here, b.state.underway.reactor, found, SENTRY_BATCH)
        for index in range(count):
            if found[index] >= beyond:
                return False
            if awaits_reactor(b, c, here, creature(b, found[index])):
                return True
    return False


cdef bint awaits_reactions(Battle* b, Creature* c, Spot here) noexcept nogil:
    """Let the enemies in reach or on overwatch react, in order of id. Say whether one of them must be asked."""
    cdef Underway* underway = &b.state.underway
    cdef int32_t found[MAX_FOUND]
    cdef int index, count = enemies_within(b, here, c.side, b.state.longest_threat, found)
    cdef bint on_watch = has(b, OVERWATCH) and (underway.stage == ENTERING or underway.step == 0)
    if is_crowd(b):
        sort_ids(found, count)
    for index in range(count):
        if may_react(b, creature(b, found[index])):
            if on_watch and awaits_sentries(b, c, here, found[index]):
                return True
            if awaits_reactor(b, c, here, creature(b, found[index])):
                return True
    if on_watch and awaits_sentries(b, c, here, PLENTY):
        return True
    underway.reactor = 0
    return False


cdef bint take_step(Battle* b, Creature* c, Spot* here) noexcept nogil:
    """Unless a reaction has stopped or slowed it, or something is in the way. Meeting one unseen costs the step."""
    cdef int direction = b.state.underway.path.directions[b.state.underway.step]
    cdef int cost = step_cost(b.grid, shape_of(c), c.gait, cell_of(b.grid, here[0]), direction)
    cdef Spot there = beside(b.grid, here[0], direction)
    if cost == 0 or cost > cells_left(c):
        return False
    if obstruction(b, c, cell_of(b.grid, there)) == BARRED:
        c.moved += cost * CELL_FEET * (has(b, HIDING) != 0)
        return False
    here[0] = there
    c.moved += cost * CELL_FEET
    b.state.underway.step += 1
    enter_cell(b, c, there, STEPPED)
    return True


cdef void continue_move(Battle* b, int quiet_steps) noexcept nogil:
    """Walk the path under way, step by step. No enemy is in reach for the first `quiet_steps`."""
    cdef Underway* underway = &b.state.underway
    cdef Creature* c = creature(b, underway.actor)
    cdef Spot here = spot_on_path(b, c, underway.step)
    cdef bint braced = b.tables.triggers >> MOVES_IN_REACH & 1 or has(b, OVERWATCH)
    while c.status == ACTIVE and underway.path.length:  # It has none left once it has been displaced.
        if underway.stage == ENTERING:
            if rare(has(b, HAZARDS)) and awaits_moments(b):
                return
            if braced and underway.step >= quiet_steps and awaits_reactions(b, c, here):
                return
            underway.stage = LEAVING
        if underway.step >= underway.path.length:
            break
        if underway.step >= quiet_steps and awaits_reactions(b, c, here):
            return
        if c.status != ACTIVE or underway.path.length == 0 or not take_step(b, c, &here):
            break
        underway.stage = ENTERING
    abandon_action(b)
    if c.status == ACTIVE:
        come_to_rest(b, c)
    if is_logged(b) and underway.path.length and (here.x != c.x or here.y != c.y):
        log_place(b, c, PLACED, place_of(c))
    awaits_moments(b)


cdef inline int count_quiet_steps(const Battle* b, const Creature* c, const Path* path) noexcept nogil:
    """How many cells of the path, counting the one that it starts from, surely provoke nobody."""
    cdef int threat = b.state.longest_threat, quiet = path.length + 1
    cdef int braced = b.tables.triggers >> MOVES_IN_REACH & 1  # Otherwise the last cell provokes nothing.
    if is_crowd(b):
        quiet = clearance(b, place_of(c), c.side, path.length + threat + braced - 1) - threat
        return quiet + (quiet == path.length and not braced)
    cdef int16_t gaps[FEW]
    cdef uint64_t foes = foes_within(b, place_of(c), c.side, path.length + threat + braced - 1, gaps)
    cdef const Creature* enemy
    cdef Spot spot
    cdef int step
    while foes:
        enemy = creature(b, pop_bit(&foes))
        braced = b.tables.profiles[enemy.kind].triggers >> MOVES_IN_REACH & 1
        if not may_react(b, enemy) or gaps[enemy.id] - enemy.threat >= min(quiet, path.length + braced):
            continue
        spot = place_of(c)
        for step in range(min(quiet, path.length + braced)):
            if distance(b.grid, place_of(enemy), spot) <= enemy.threat:
                quiet = step
                break
            if step < path.length:
                spot = beside(b.grid, spot, path.directions[step])
    return quiet


cdef inline void begin_move(Battle* b, Creature* c, const Action* action, Landing landing) noexcept nogil:
    """Take a Move action along `underway.path`, which is not empty."""
    cdef Underway* underway = &b.state.underway
    cdef int quiet_steps = count_quiet_steps(b, c, &underway.path) if may_take(b, QUIET_STEPS) else 0
    c.idle = 0
    b.state.actions += 1
    if is_logged(b):
        log_action(b, c, ACTED, action, 0)
    if quiet_steps > underway.path.length and may_take(b, UNINTERRUPTED_MOVE):
        follow_path(b, c, &underway.path, landing.spot)
        c.moved += CELL_FEET * landing.cost
        awaits_moments(b)
        return
    b.state.lively_round = b.state.round
    underway.stage, underway.actor, underway.action = LEAVING, c.id, action[0]
    underway.step, underway.reactor, underway.start_x, underway.start_y = 0, 0, c.x, c.y
    continue_move(b, quiet_steps)


cdef void approach_as_ai(Battle* b, Creature* c, const Action* action) noexcept nogil:
    """An approach that gets nowhere costs nothing, not even patience, and tells the AI why."""
    cdef Way way
    way.path = &b.state.underway.path
    way.is_sketch = False
    cdef int before = c.progress
    cdef const Creature* target = creature(b, either(action.target == NONE, c.id, action.target))
    if not can_move(c) or (target.status != ACTIVE and not is_patient(b, c, target.id)):
        return
    c.progress = plan_approach(b, c, action, cells_left(c), &way)
    c.detour, c.target = way.detour, action.target
    if way.path.length:
        begin_move(b, c, action, way.landing)
        return
    c.progress = c.progress or STUCK  # If it is FREE, it is as well placed as it can be.
    c.idle -= c.idle > 0 and c.progress > before


cdef void move_if_legal(Battle* b, Creature* c, const Action* action) noexcept nogil:
    cdef Path* path = &b.state.underway.path
    cdef bint has_deed = row_of(action.verb).deed != NULL
    cdef Refusal why = refusal(b, c, action) if has_deed else path_refusal(b, c, action, path)
    if why != LEGAL:
        report_refusal(b, c, action, why)
    clear_intent(c)
    if why != LEGAL:
        return
    c.progress = FREE
    if action.verb == APPROACH:
        c.target = action.target
    elif has_any(b, FIELD_FEATURES) and is_move(action.verb):
        c.shifts = min(c.shifts + 1, 255)
    if has_deed:
        do_deed(b, c, action)
        awaits_moments(b)
    else:
        begin_move(b, c, action, landing_of(b, c, path))


cdef inline void move_as_intended(Battle* b, Creature* c) noexcept nogil:
    cdef Action action = c.intent
    if action.verb == APPROACH and not c.ordered:
        clear_intent(c)
        approach_as_ai(b, c, &action)
    else:
        move_if_legal(b, c, &action)


cdef void rush_at(Battle* b, Creature* c, const Creature* target) noexcept nogil:
    """Ruling: a rush has a Speed of its own, and leaves the turn's movement alone."""
    cdef Path* path = &b.state.underway.path
    cdef int viewer = look_as(b, c.side)
    cdef bint has_way = find_rush(b, c, target, path)
    look_as(b, viewer)
    if has_way:
        follow_path(b, c, path, landing_of(b, c, path).spot)


cdef void run_movement(Battle* b) noexcept nogil:
    cdef Creature* c
    cdef int index
    if is_halted(b):
        return
    if rare(b.state.underway.stage in (LEAVING, ENTERING)):
        continue_move(b, 0)
    for index in range(b.state.acting_count):
        c = creature(b, b.acting[index])
        if system_of(c.intent.verb) == MOVEMENT_SYSTEM and c.acting and b.state.underway.stage == IDLE:
            move_as_intended(b, c)
    take_sight(b)
