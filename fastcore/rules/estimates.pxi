# Rules of thumb about rows of the tables. They decide no rule: the tactical AI weighs its choices by them.
# Uses base: bits; model: conditions, effects, tables; rules: damage, options.


cdef enum:  # In percent of the damage that a creature deals or takes.
    FOR_REACTIONS = 8
    FOR_SPEED_WHEN_FAR = 45  # All of it, for a melee fighter with no enemy in reach.
    FOR_SPEED = 6


cdef inline int64_t rough_damage(const Tables* tables, const Option* option) noexcept nogil:
    """Of one action against a middling defence, which three rolls in five beat."""
    cdef int64_t total = 0
    cdef int index
    for index in range(option.first_strike, option.first_strike + option.strike_count):
        total += mean_blow(tables, &tables.strikes[index]) * tables.strikes[index].rolls
    return total * 3 // 5


cdef inline bint is_last_resort(const Tables* tables, const Kind* kind, const Option* option) noexcept nogil:
    """The unarmed strike of a creature that does not list one."""
    cdef int last = kind.weapon_count - 1
    return option.strike_count and tables.strikes[option.first_strike].weapon == last > 0 and (
        not kind.weapons[last].threatens and tables.strikes[option.first_strike].provokes
    )


cdef inline bint reaches_far(const Strike* strike) noexcept nogil:
    return not strike.melee or strike.reach > 1 or strike.extra_reach


cdef inline void estimate_promise(const Tables* tables, Option* option) noexcept nogil:
    """A generous guess at a direct technique: its damage, and the 128ths of a target's turn that its riders deny.

    NONE stands for no guess. The AI looks no closer at one whose promise falls short of what it has already found.
    """
    option.promise, option.rider_promise = NONE, 0
    if option.plain or option.strike_count != 1 or tables.strikes[option.first_strike].delivery != DIRECT:
        return
    if tables.strikes[option.first_strike].is_ability:
        return
    cdef const Strike* strike = &tables.strikes[option.first_strike]
    cdef const Effect* effect
    cdef int64_t damage = rough_damage(tables, option) * (4 + max(strike.advantage, 0)) // 3
    cdef const Operation* operation
    cdef int index, step
    for index in range(strike.first_effect, strike.first_effect + strike.effect_count):
        effect = &tables.effects[index]
        for step in range(effect.first_operation, effect.first_operation + effect.operation_count):
            operation = &tables.operations[step]
            if operation.tag == OP_DAMAGE:
                damage += tables.dice[operation.damage.dice].mean
            elif operation.tag == OP_DISARM:
                option.rider_promise += 32
            elif operation.tag == OP_CONDITION:
                damage += tables.dice[tables.conditions[operation.amount].damage.dice].mean
                option.rider_promise += min(tables.weights[operation.amount].severity, 200) * (1 if effect.save else 2)
            else:
                return
    option.promise = <int>min(damage, <int64_t>MOST_TURN_DAMAGE)


cdef inline bint may_pay(const Option* option, int points, const Profile* profile) noexcept nogil:
    """Whether it could beat plain attacks for as many points, in a fight against an equal."""
    if option.promise == NONE or option.rush:
        return True
    return option.promise + (profile.turn_damage * option.rider_promise >> 8) >= profile.ap_damage * points


cdef inline void note_renewals(Tables* tables, const Option* option) noexcept nogil:
    """The boons that it can give without limit."""
    cdef const Effect* effect
    cdef const Operation* operation
    cdef int index, step
    for index in range(option.first_effect, option.first_effect + option.effect_count * (option.uses == 0)):
        effect = &tables.effects[index]
        for step in range(effect.first_operation, effect.first_operation + effect.operation_count):
            operation = &tables.operations[step]
            if operation.tag == OP_CONDITION and tables.weights[operation.amount].severity <= 1:
                include_condition(&tables.renewable_conditions, operation.amount)


cdef inline bint is_attack_ability(const Tables* tables, const Option* option) noexcept nogil:
    """One that is worth walking into range for."""
    if option.trigger != OWN_TURN or option.plain or option.strike_count == 0:
        return False
    cdef bint is_ability = tables.strikes[option.first_strike].is_ability or option.strike_count > 1
    return is_ability and rough_damage(tables, option) > 0


cdef inline bint has_far_effects(const Tables* tables, const Option* option) noexcept nogil:
    """Whether it may be worth using with no enemy in reach."""
    cdef const Effect* effect
    cdef int row, index
    for row in range(option.first_effect, option.first_effect + option.effect_count):
        effect = &tables.effects[row]
        for index in range(effect.first_operation, effect.first_operation + effect.operation_count):
            if effect.to >= ITS_ALLIES or tables.operations[index].tag == OP_SUMMON:
                return True
    return option.strike_count and tables.strikes[option.first_strike].is_ability


cdef inline void estimate_kind(Tables* tables, const Kind* kind, Profile* profile) noexcept nogil:
    cdef Option* option
    cdef int64_t best = 0
    cdef int index, points
    for index in range(kind.option_count):
        option = &tables.options[kind.first_option + index]
        option.last_resort = is_last_resort(tables, kind, option)
        option.ap_damage = <int>min(rough_damage(tables, option) // max(option.cost, 1), <int64_t>MOST_TURN_DAMAGE)
        estimate_promise(tables, option)
        profile.has_free_options |= option.trigger == OWN_TURN and is_free(option, False)
        note_renewals(tables, option)
        if option.trigger == OWN_TURN and option.plain:
            best = max(best, <int64_t>option.ap_damage)
            profile.shoots |= reaches_far(&tables.strikes[option.first_strike])
            if index < 64:
                profile.mainstays[2 if option.last_resort else 1 if option.aim == AT_CELL else 0] |= bit(index)
        elif is_attack_ability(tables, option) and index < 64:
            if not (option.uses or option.limit):
                best = max(best, <int64_t>option.ap_damage)
            profile.mainstays[1 if option.aim == AT_CELL else 0] |= bit(index)
            profile.versatile = True
        profile.versatile |= option.trigger == OWN_TURN and has_far_effects(tables, option)
        if option.strike_count and not tables.strikes[option.first_strike].melee:
            profile.range = max(profile.range, tables.strikes[option.first_strike].farthest)
        profile.rushes |= option.rush
        if option.aim == AT_ALLY or (option.aim == AT_CELL and not tables.strikes[option.first_strike].melee):
            profile.versatile = True
        if option.plain and option.trigger == OWN_TURN and index == profile.plain_count:
            profile.plain_count += 1
    profile.ap_damage = max(1, best)
    profile.turn_damage = max(MEAN_SCALE, min(best * kind.action_points, <int64_t>MOST_TURN_DAMAGE))
    for index in range(min(kind.option_count, 64)):
        option = &tables.options[kind.first_option + index]
        if option.trigger == OWN_TURN and not option.last_resort:
            profile.menu[0] |= <uint64_t>may_pay(option, option.cost, profile) << index
            points = lowest_price(option)
            profile.menu[1] |= <uint64_t>may_pay(option, points, profile) << index


cdef inline void estimate_condition(const Condition* row, Weight* weight) noexcept nogil:
    weight.weakens[0] = -PER_POINT * stat_of(row, TO_HIT) - PER_ADVANTAGE * stat_of(row, ADVANTAGE)
    weight.weakens[1] = weight.weakens[0] - PER_ADVANTAGE * stat_of(row, MELEE_ADVANTAGE)
    cdef int slowed = 100 - row.speed_percent
    if stat_of(row, IMMOBILE) or stat_of(row, STOPS_CHOSEN_SPEED) or row.max_speed[<int>LAND] != NONE:
        slowed = 100
    weight.hinders[0] = slowed * FOR_SPEED // 100 + FOR_REACTIONS * stat_of(row, WITHOUT_REACTIONS)
    weight.hinders[1] = slowed * FOR_SPEED_WHEN_FAR // 100
    weight.exposes = PER_ADVANTAGE * (stat_of(row, ADVANTAGE_AGAINST) + stat_of(row, MELEE_ADVANTAGE_AGAINST))
    weight.exposes -= PER_POINT * stat_of(row, AC)
    weight.severity = max(
        1,
        weight.weakens[1] + weight.hinders[0] + weight.exposes - 33 * stat_of(row, ACTION_POINTS)
        + PER_POINT * (stat_of(row, WITHOUT_DEXTERITY_TO_AC) + stat_of(row, DAMAGE_TAKEN))
        + PER_POINT * 4 * (row.damage.dice != 0),
    )


cdef inline int part_promise(const Tables* tables, const Body* body, int index) noexcept nogil:
    """What its wound is worth, over the life that is left once the part's own is gone."""
    cdef const Part* part = &tables.parts[body.first_part + index]
    return 0 if part.wound == NONE else min(tables.weights[part.wound].severity, 1 << 16) * (WHOLE_SHARE - part.share)


cdef inline void rank_parts(
    const Tables* tables, const Body* body, uint64_t exposed, Exposure* exposure
) noexcept nogil:
    cdef const Part* part
    cdef int index, place, promise
    for index in range(body.part_count):
        promise = part_promise(tables, body, index)
        if promise and exposed >> index & 1:
            place = exposure.ranked_count
            while place and part_promise(tables, body, exposure.ranked[place - 1]) < promise:
                exposure.ranked[place] = exposure.ranked[place - 1]
                place -= 1
            exposure.ranked[place] = index
            exposure.ranked_count += 1
    for place in range(exposure.ranked_count):
        part = &tables.parts[body.first_part + exposure.ranked[place]]
        exposure.ranked_wounds[place] = part.wound
        exposure.crippling |= <uint64_t>(not part.wound_is_local) << exposure.ranked[place]
