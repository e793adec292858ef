# Judging many like actions at once, for a mask. Each answer is the one that `order_refusal` would give.
# Uses base: bits; model: grid, outcomes, state, tables; space: geometry, occupancy; creatures: derived; paths:
#   destinations, regions, search, walking; rules: attack, legality, moving, verbs; learning: observations, ripples.


cdef struct Verdicts:  # For a creature that is acting, awake and `ordered`, while the kernels go by its side's view.
    const Battle* b
    const Creature* c
    const View* view
    uint32_t moves  # The bearings in which it may, as bits.
    uint32_t steps
    uint32_t free_ways  # The grid's directions in which it can move with one step, as bits.
    bint is_hemmed  # The terrain allows a step that is not among those.
    int64_t rushes  # The slots of the enemies that it could rush, as bits; or NONE until that is wanted.


cdef void judge_bearings(Verdicts* verdicts) noexcept nogil:
    """Only a move round a corner needs a path to be sought."""
    cdef const Battle* b = verdicts.b
    cdef const Creature* c = verdicts.c
    cdef Action action = simply(STEP)
    cdef Spot here = place_of(c)
    cdef int bearing, direction, cost, budget = cells_left(c)
    cdef bint is_free, can_pay = c.ap >= points_for(b, c, &action)
    for bearing in range(0 if footing_refusal(c) else BEARINGS):
        direction = verdicts.view.directions[bearing]
        if direction == NONE:
            continue
        cost = step_cost(b.grid, here.shape, c.gait, cell_of(b.grid, here), direction)
        if cost:
            is_free = obstruction(b, c, cell_of(b.grid, here) + b.grid.steps[direction]) == VACANT
            verdicts.free_ways |= (is_free & (cost <= budget)) << direction
            verdicts.moves |= (is_free & (cost <= budget)) << bearing
            verdicts.is_hemmed |= not (is_free & (cost <= budget))
            verdicts.steps |= (is_free & can_pay) << bearing
        elif budget > 1 and has_room(b, c, beside(b.grid, here, direction)):
            action = action_at(MOVE, NONE, beside(b.grid, here, direction))
            verdicts.moves |= (refusal(b, c, &action) == LEGAL) << bearing


cdef inline bint is_lower(const Battle* b, const Creature* c, const Destination* dest, int cell) noexcept nogil:
    cdef int level = height(b.grid, dest, place_of(c), cell_of(b.grid, place_of(c)))
    return height(b.grid, dest, spot_of(b.grid, cell, shape_of(c)), cell) < level


cdef bint can_stop_lower(
    const Battle* b, const Creature* c, const Destination* dest, int budget, int* stop
) noexcept nogil:
    """`stop` is a place to try first. It becomes the one that was found; or any other; or NONE if there is none."""
    if is_lower(b, c, dest, stop[0]):
        return True
    cdef Search search = begin_search(b, c, budget)
    cdef int cell = next_reached(b, c, &search)
    stop[0] = NONE
    while (cell := next_reached(b, c, &search)) != NONE:
        if obstruction(b, c, cell) == VACANT:
            stop[0] = cell
            if is_lower(b, c, dest, cell):
                return True
    return False


cdef inline bint has_route_to(const Battle* b, const Creature* c, const Creature* target) noexcept nogil:
    """True only if one leads downhill from where it stands. It need not be read, or made, to tell."""
    if b.grid.featureless or shape_of(c):
        return False
    cdef const int32_t* layer = regions_for(b.grid, b.scratch, 0, c.gait).layer
    cdef int region = region_of(layer, cell_of(b.grid, place_of(c)))
    return region and region == region_of(layer, cell_of(b.grid, place_of(target)))


cdef uint32_t legal_approaches(const Verdicts* verdicts) noexcept nogil:
    """The slots of the enemies, as bits.

    Unless it has arrived, such an order gets somewhere just if the creature can stop at a place that is lower by the
    guide, or that lies on a cheapest way there. See `search_around`.
    """
    cdef const Battle* b = verdicts.b
    cdef const Creature* c = verdicts.c
    cdef Action action = simply(APPROACH)
    cdef Destination dest
    cdef uint32_t legal = 0, unsettled = 0
    cdef const Creature* target
    cdef int slot, gap, budget = 0 if footing_refusal(c) else cells_left(c)
    cdef int stop = cell_of(b.grid, place_of(c)) if budget else NONE
    set_range(b, c, &action, &dest)
    for slot in range(verdicts.view.enemy_count):
        if stop == NONE:
            break
        action.target = verdicts.view.enemies[slot]
        target, gap = creature(b, action.target), verdicts.view.gaps[slot]
        if gap <= dest.farthest and is_in_range(b, &dest, place_of(c), place_of(target)):
            continue
        if not verdicts.is_hemmed and gap > 1 and has_route_to(b, c, target):
            legal |= bit(slot)
            continue
        set_destination(b, c, &action, &dest)
        if ways_down(b.grid, &dest, place_of(c), cell_of(b.grid, place_of(c))) & verdicts.free_ways:
            legal |= bit(slot)
        elif not can_ripple(b):
            legal |= (refusal(b, c, &action) == LEGAL) << slot
        elif (budget > 1 or not verdicts.free_ways) and can_stop_lower(b, c, &dest, budget, &stop):
            legal |= bit(slot)
        elif stop != NONE:
            unsettled |= bit(slot)
    if unsettled:
        legal |= seek_enemies(b, c, verdicts.view, unsettled, &dest, MAX_PATH, budget).by_a_stop
    return legal


cdef uint32_t legal_rushes(const Battle* b, const Creature* c, const View* view) noexcept nogil:
    """`rush_refusal` for each enemy. Return the slots that it allows, as bits."""
    cdef const Creature* target
    cdef Destination dest
    cdef uint32_t legal = 0, unsettled = 0
    cdef Path path
    cdef int slot
    for slot in range(view.enemy_count):
        target = creature(b, view.enemies[slot])
        if not can_ripple(b) or c.prone or c.immobile:
            legal |= (rush_refusal(b, c, target) == LEGAL) << slot
        elif view.gaps[slot] <= rush_reach(c) and rush_straight(b, c, target, &path):
            legal |= bit(slot)
        elif view.gaps[slot] <= rush_reach(c):
            unsettled |= bit(slot)
    if unsettled:
        dest.nearest = dest.farthest = 1
        legal |= seek_enemies(b, c, view, unsettled, &dest, rush_reach(c) - 1, 0).reached
    return legal


cdef uint32_t targets_among(Verdicts* verdicts, const Option* option, Action use, int count) noexcept nogil:
    """`aim_refusal` for so many of the nearest enemies. Return the slots that it allows, as bits."""
    cdef const Battle* b = verdicts.b
    cdef const Creature* c = verdicts.c
    cdef const View* view = verdicts.view
    cdef Attack attack
    cdef uint32_t legal = 0
    cdef int slot
    if not is_simple_attack(option):
        for slot in range(count):
            use.target = view.enemies[slot]
            legal |= (aim_refusal(b, c, option, &use) == LEGAL) << slot
    elif weapon_refusal(b, c, strike_of(b, option, 0)) != LEGAL:
        return 0
    elif option.rush:
        if verdicts.rushes == NONE:
            verdicts.rushes = legal_rushes(b, c, view)
        return verdicts.rushes & bit(count) - 1
    else:
        for slot in range(count):
            attack = attack_at(c, creature(b, view.enemies[slot]), view.gaps[slot])
            legal |= (range_refusal(b, &attack, strike_of(b, option, 0)) == LEGAL) << slot
    return legal


cdef inline uint32_t legal_targets(Verdicts* verdicts, Action use, int most) noexcept nogil:
    """Of a USE, among at `most` so many of the nearest enemies: their slots, as bits."""
    cdef const Battle* b = verdicts.b
    cdef const Creature* c = verdicts.c
    if not 0 <= use.option < kind_of(b, c).option_count:
        return 0
    cdef const Option* option = option_of(b, c, use.option)
    cdef int count = 0, longest = longest_range(b, c, option)
    while count < most and verdicts.view.gaps[count] <= longest:
        count += 1
    if count == 0 or option_refusal(b, c, option, use.push) != LEGAL:
        return 0
    return targets_among(verdicts, option, use, count)


cdef inline bint may_call_shot(const Battle* b, const Creature* c, const Action* use) noexcept nogil:
    """For a USE that would be legal without its `part`."""
    cdef const Option* option = option_of(b, c, use.option)
    if not is_simple_attack(option):
        return aim_refusal(b, c, option, use) == LEGAL
    return part_refusal(b, c, strike_of(b, option, 0), creature(b, use.target), use) == LEGAL
