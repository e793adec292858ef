# Whether an option may be used, on a creature's turn or as a reaction; and if not, why.
# Uses base: bits; model: chain, effects, features, grid, outcomes, passives, state, tables; space: areas, geometry,
#   lines, occupancy, sight, views; creatures: counters, derived, weapons; paths: search; rules: attack, attack_rolls,
#   effects, limits, moving, operations, options, standing.


cdef enum:
    FOR_THE_DYING = 1 << OP_HEAL | 1 << OP_STABILIZE


cdef bint suits_strike(const Battle* b, const Attack* attack, const Strike* strike, int limit) noexcept nogil:
    cdef Moment moment = moment_of(attack, strike)
    return passes_test(b, &moment, limit)


cdef bint suits_option(const Battle* b, const Creature* c, const Option* option, const Action* action) noexcept nogil:
    """Whether its `when` holds, for an action that is otherwise legal."""
    cdef Moment moment = moment_for(c, creature(b, action.target) if is_target(b, action.target) else NULL)
    cdef Attack attack
    if option.strike_count == 0:
        moment.other = moment.other if moment.other else c
        return passes_test(b, &moment, option.limit)
    attack = attack_on(b, c, moment.other) if moment.other else attack_on_cell(b, c, aimed_cell(b, c, action))
    return suits_strike(b, &attack, strike_of(b, option, 0), option.limit)


cdef inline Refusal range_refusal(const Battle* b, const Attack* attack, const Strike* strike) noexcept nogil:
    if attack.distance > farthest(attack.attacker, strike):
        return TOO_FAR
    if attack.distance < max(strike.nearest, 1):
        return TOO_CLOSE
    if may_have(PASSIVES) and rare(strike.limit) and not suits_strike(b, attack, strike, strike.limit):
        return TEST_FAILS
    if rare(has(b, SHORT_SIGHT)) and not are_single(origin_of(attack), aim_of(attack)):
        if not is_in_sight(b, origin_of(attack), sight_of(b, attack.attacker), aim_of(attack)):
            return NO_LINE
    return LEGAL if has_line(b, origin_of(attack), aim_of(attack)) else NO_LINE


cdef inline Refusal weapon_refusal(const Battle* b, const Creature* c, const Strike* strike) noexcept nogil:
    if c.dropped >> strike.weapon & 1:
        return IS_DROPPED
    return limit_refusal(b, c, strike.limit) if is_loaded(b, c, strike) else NOT_LOADED


cdef inline Refusal price_refusal(
    const Battle* b, const Creature* c, const Option* option, bint push, int points
) noexcept nogil:
    """All that does not depend on the aim, but for ammunition."""
    cdef const Counter* counter
    if option.needs_ready & ~c.ready:
        return IS_DROPPED if option.needs_ready & c.dropped else NOT_IN_HAND
    if push and option.push_cost == NONE:
        return CANNOT_PUSH
    if push and not can_push(b, c):
        return TOO_STRAINED
    if points < price_of(option, push):
        return NO_POINTS
    if rare(points == 0) and option.trigger == OWN_TURN and is_stunned(b, c):
        return CANNOT_ACT
    if may_have(PASSIVES) and rare(price_of(option, push) == 0) and option.trigger == OWN_TURN:
        if has_quirk(b, c, NULL, WITHOUT_FREE_ACTIONS):
            return NO_FREE_ACTIONS
    if option.concentrate and not c.focused:
        return NO_FOCUS
    if option.uses or option.taxing:
        counter = counter_of(b, c, option.counter)
        if option.uses and counter.used >= option.uses:
            return USED_UP
        if option.taxing and counter.used and counter.last_round == b.state.round:
            return ONCE_A_ROUND
    if rare(has(b, PASSIVES)) and option.trigger == OWN_TURN and extra_of(b, c).uses >= MOST_USES:
        return ONCE_A_TURN
    return limit_refusal(b, c, option.limit)


cdef Refusal part_refusal(
    const Battle* b, const Creature* c, const Strike* strike, const Creature* target, const Action* action
) noexcept nogil:
    cdef const Body* body = body_of(b, target)
    if not 0 <= action.part < body.part_count:
        return MALFORMED
    if action.detail > b.tables.parts[body.first_part + action.part].detail_count:
        return MALFORMED
    if not c.focused:
        return NO_FOCUS
    cdef int band = band_against(b, c, strike, target)
    return LEGAL if is_exposed(b, target, band, action.part, action.detail) else PART_OUT_OF_REACH


cdef Refusal cell_refusal(
    const Battle* b, const Creature* c, const Strike* strike, const Action* action
) noexcept nogil:
    """An area that names only a creature is in range whenever the creature is, as any other attack would be."""
    if action.part != NONE:
        return PART_OUT_OF_REACH
    if action.y == 0 and action.target == NONE and strike.is_ability and b.tables.areas[strike.area].from_self:
        return NO_TARGET if b.tables.areas[strike.area].turns else weapon_refusal(b, c, strike)
    if action.y == 0 and not is_target(b, action.target):
        return NO_TARGET
    cdef Spot aim = spot_at(action.x, action.y, 0) if action.y else place_of(creature(b, action.target))
    if not on_map(b.grid, aim.x, aim.y) or is_solid(b.grid, cell_of(b.grid, aim)):
        return NO_LINE
    cdef Attack attack = attack_on_cell(b, c, aim) if action.y else attack_on(b, c, creature(b, action.target))
    return weapon_refusal(b, c, strike) or range_refusal(b, &attack, strike)


cdef Refusal ability_refusal(
    const Battle* b, const Creature* c, const Option* option, const Action* action
) noexcept nogil:
    if action.part != NONE:
        return PART_OUT_OF_REACH
    if action.target == NONE or action.target == c.id:
        return LEGAL
    if not (is_target(b, action.target) or (option.tags & FOR_THE_DYING and is_patient(b, c, action.target))):
        return NO_TARGET
    cdef const Creature* target = creature(b, action.target)
    if option.aim == AT_SELF or target.side != c.side:
        return WRONG_SIDE
    if between(b, c, target) > option.range:
        return TOO_FAR
    return LEGAL if has_line(b, place_of(c), place_of(target)) else NO_LINE


cdef Refusal rush_refusal(const Battle* b, const Creature* c, const Creature* target) noexcept nogil:
    cdef Path path
    return LEGAL if find_rush(b, c, target, &path) else footing_refusal(c) or TOO_FAR


cdef inline Refusal target_refusal(
    const Battle* b, const Creature* c, const Option* option, const Action* action
) noexcept nogil:
    """Ruling: a multiattack is legal if any one of its strikes is."""
    if not (NONE <= action.facing < direction_count(b.grid) and action.speed <= SWIM and NONE <= action.target):
        return MALFORMED
    if option.aim == AT_ALLY or option.aim == AT_SELF:
        return ability_refusal(b, c, option, action)
    cdef const Strike* strike = strike_of(b, option, 0)
    if option.aim == AT_CELL or (strike.delivery == SPLASH and action.target == NONE):
        return cell_refusal(b, c, strike, action) if action.target < b.state.count else NO_TARGET
    if not is_target(b, action.target):
        return NO_TARGET
    cdef const Creature* target = creature(b, action.target)
    cdef Attack attack = attack_on(b, c, target)
    cdef Refusal why = LEGAL
    cdef int index
    if target.side == c.side and not is_object(target):
        return WRONG_SIDE
    if action.y and strike.delivery != DIRECT:
        if not on_map(b.grid, action.x, action.y) or occupant(b, action.y * b.grid.stride + action.x) != target.id:
            return NO_TARGET
    for index in range(option.strike_count):
        strike = strike_of(b, option, index)
        why = weapon_refusal(b, c, strike)
        if why == LEGAL:
            why = rush_refusal(b, c, target) if option.rush else range_refusal(b, &attack, strike)
        if why == LEGAL and action.part != NONE:
            why = part_refusal(b, c, strike, target, action)
        if why == LEGAL:
            break
    return why


cdef Refusal aim_refusal(const Battle* b, const Creature* c, const Option* option, const Action* action) noexcept nogil:
    """All that `price_refusal` leaves out."""
    cdef Refusal why = target_refusal(b, c, option, action)
    if may_have(PASSIVES) and rare(option.limit) and why == LEGAL and not suits_option(b, c, option, action):
        return TEST_FAILS
    return why


cdef inline bint is_simple_attack(const Option* option) noexcept nogil:
    """Whether `aim_refusal` asks only `weapon_refusal`, and `rush_refusal` or `range_refusal`, about an enemy."""
    return option.aim == AT_ENEMY and option.strike_count == 1 and not option.limit


cdef inline int longest_range(const Battle* b, const Creature* c, const Option* option) noexcept nogil:
    """`aim_refusal` allows no target that is farther off."""
    cdef int index, longest = option.range if option.aim == AT_ALLY else rush_reach(c) if option.rush else 0
    for index in range(option.strike_count):
        longest = max(longest, farthest(c, strike_of(b, option, index)))
    return longest


cdef inline Refusal option_refusal(const Battle* b, const Creature* c, const Option* option, bint push) noexcept nogil:
    """For one of the creature's options, on its own turn, whatever the aim."""
    return price_refusal(b, c, option, push, c.ap) if option.trigger == OWN_TURN else NOT_TRIGGERED


cdef Refusal use_refusal(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    cdef const Option* option = option_of(b, c, action.option)
    return option_refusal(b, c, option, action.push) or aim_refusal(b, c, option, action)


cdef Refusal reaction_refusal(const Battle* b, const Provocation* provocation, const Action* action) noexcept nogil:
    """For a USE in answer to the provocation, whose target and distance it takes: a mover may be among allies."""
    cdef const Creature* c = creature(b, provocation.reactor)
    cdef const Creature* target = creature(b, provocation.target)
    if action.verb != USE or not 0 <= action.option < kind_of(b, c).option_count:
        return MALFORMED
    if action.speed > SWIM or not NONE <= action.facing < direction_count(b.grid):
        return MALFORMED
    cdef const Option* option = option_of(b, c, action.option)
    if option.trigger == OWN_TURN or not provocation.triggers >> option.trigger & 1:
        return NOT_TRIGGERED
    if may_have(PASSIVES) and option.trigger == AT_MOMENT:
        if option.holding != provocation.weapon or not can_afford(b, c, holding_of(b, c, option.holding)):
            return NOT_TRIGGERED
        return CANNOT_PUSH if action.push else PART_OUT_OF_REACH if action.part != NONE else LEGAL
    if not (c.reacts and c.status == ACTIVE and target.status == ACTIVE):
        return NOT_TRIGGERED
    cdef Refusal why = price_refusal(b, c, option, action.push, c.rp)
    if why or option.strike_count == 0:
        return why
    cdef const Strike* strike = strike_of(b, option, 0)
    if option.trigger == OWN_MISS and strike.weapon != provocation.weapon:
        return NOT_TRIGGERED
    if option.trigger in (MOVES_IN_REACH, MOVES_IN_RANGE) and provocation.closest <= farthest(c, strike):
        return NOT_TRIGGERED
    if not strike.nearest <= provocation.distance <= farthest(c, strike):
        return TOO_FAR
    cdef Attack attack = attack_at(c, target, provocation.distance)
    if rare(has(b, PASSIVES)):
        if not (suits_strike(b, &attack, strike, strike.limit) and suits_strike(b, &attack, strike, option.limit)):
            return TEST_FAILS
    why = weapon_refusal(b, c, strike)
    return why if why or action.part == NONE else part_refusal(b, c, strike, target, action)
