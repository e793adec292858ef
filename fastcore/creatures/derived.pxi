# What a creature's conditions, wounds and weapons make of its kind's numbers.
# Uses base: bits; model: conditions, effects, features, grid, passives, state, tables; space: geometry, trees;
#   creatures: counters, doses, weapons.


cdef enum:
    DEFENSIVE_AC = 2
    KEYS_OF_SPEED = 1 << KEY_SPEED | 1 << STOPS_CHOSEN_SPEED | 1 << IMMOBILE


cdef inline int more_points(const Battle* b, const Creature* c) noexcept nogil:
    """The AP that its conditions and its stance add to each turn."""
    cdef int points = stat_total(b, c, ACTION_POINTS)
    return points + extra_of(b, c).stance.action_points if rare(has(b, PASSIVES)) else points


cdef inline bint is_under(const Battle* b, const Creature* c, Stat flag) noexcept nogil:
    """Whether a condition or its stance has that flag."""
    return has_flag(c, flag) or (rare(has(b, PASSIVES)) and extra_of(b, c).stance.flags >> flag & 1)


cdef inline int full_action_points(const Battle* b, const Creature* c) noexcept nogil:
    return max(0, min(kind_of(b, c).action_points + more_points(b, c), 255))


cdef inline bint is_stunned(const Battle* b, const Creature* c) noexcept nogil:
    """Whether its conditions take all its AP. It can then take no action, even one that is free."""
    if not rare(has_flag(c, ACTION_POINTS) or has(b, PASSIVES)):
        return False
    return more_points(b, c) < 0 and full_action_points(b, c) == 0


cdef inline bint is_helpless(const Battle* b, const Creature* c) noexcept nogil:
    """Whether it can neither act nor react. It then threatens nobody."""
    return is_asleep(c) or not (c.reacts and kind_of(b, c).reaction_points) and full_action_points(b, c) == 0


cdef inline void set_defending(Creature* c, bint defending) noexcept nogil:
    c.ac += DEFENSIVE_AC * (defending - c.defending)
    c.touch_ac += DEFENSIVE_AC * (defending - c.defending)
    c.defending = defending


cdef inline int feet_left(const Creature* c) noexcept nogil:
    """Reckoned from what is spent, so that a change of Speed tells at once."""
    return max(0, c.speed * (1 + c.dashes) - c.moved)


cdef inline bint can_move(const Creature* c) noexcept nogil:
    return c.speed > 0 and not c.prone


cdef inline int cells_left(const Creature* c) noexcept nogil:
    return 0 if c.prone else feet_left(c) // CELL_FEET


cdef inline void impose(const Battle* b, const Creature* c, int condition, Conditions* conditions) noexcept nogil:
    """Add it, unless it is NONE or the creature is immune."""
    if condition != NONE and not contains(&kind_of(b, c).immune_conditions, condition):
        include_condition(conditions, condition)


cdef void add_wounds(const Battle* b, const Creature* c, Conditions* conditions) noexcept nogil:
    cdef const Body* body = body_of(b, c)
    cdef const Part* part
    cdef uint64_t rest = c.wounds
    while rest:
        part = &b.tables.parts[body.first_part + pop_bit(&rest)]
        if not part.wound_is_local:
            impose(b, c, part.wound, conditions)
    if body.legs and c.wounds & body.legs == body.legs:
        impose(b, c, body.all_legs, conditions)


cdef int condition_value(const Battle* b, const Creature* c, int condition) noexcept nogil:
    """The worst among its doses. A wound imposes the usual one."""
    cdef Conditions imposed = no_conditions()
    cdef const Affliction* dose
    cdef int value = 0, place = 0
    if c.wounds:
        add_wounds(b, c, &imposed)
        value = condition_of(b, condition).usual.value * contains(&imposed, condition)
    while (dose := next_dose(b, c, condition, &place)) != NULL:
        value = worse_value(b, condition, value, dose.value)
    return value


cdef int speed_by(const Battle* b, const Creature* c, int mode) noexcept nogil:
    """In feet. Percentages apply before limits."""
    cdef int index = NONE, limit = 1000, feet = kind_of(b, c).speed[mode]
    cdef const Condition* condition
    cdef const Stance* stance = &extra_of(b, c).stance
    if rare(has(b, PASSIVES)):
        feet = 0 if c.immobile else feet * (100 + stance.speed_change) // 100
        limit = min(limit, stance.max_speed[mode] - 1) if stance.max_speed[mode] else limit
    while feet and (index := next_borne(b, c, KEYS_OF_SPEED, index)) != NONE:
        condition = condition_of(b, index)
        if c.immobile or (stat_of(condition, STOPS_CHOSEN_SPEED) and condition_value(b, c, index) >> mode & 1):
            return 0
        feet = min(feet * condition.speed_percent // 100, 1 << 15)
        if condition.max_speed[mode] != NONE:
            limit = min(limit, condition.max_speed[mode])
    return min(feet, limit)


cdef void refresh_ac(const Battle* b, Creature* c) noexcept nogil:
    cdef const Kind* kind = kind_of(b, c)
    cdef int index = NONE, armor = best_armor(b, c) if has_flag(c, ARMOR) else kind.armor
    cdef int unshielded = 0 if kind.shield == 0 or has_free_hand(b, c) else kind.shield
    cdef int shift = stat_total(b, c, AC) - kind.dexterity_ac * has_flag(c, WITHOUT_DEXTERITY_TO_AC)
    while (index := next_borne(b, c, 1 << AC_PER_VALUE, index)) != NONE:
        shift += stat_of(condition_of(b, index), AC_PER_VALUE) * condition_value(b, c, index)
    shift = max(-10000, min(shift, 10000)) + DEFENSIVE_AC * c.defending
    c.ac, c.touch_ac = kind.ac + shift + armor - kind.armor - unshielded, kind.touch_ac + shift


cdef void refresh_conditions(const Battle* b, Creature* c) noexcept nogil:
    extra_of(b, c).conditions = dosed_conditions(b, c)
    if c.wounds:
        add_wounds(b, c, &extra_of(b, c).conditions)
    summarise_conditions(b, c)
    c.reacts = not (is_object(c) or is_asleep(c) or is_under(b, c, WITHOUT_REACTIONS))
    c.focused = not is_under(b, c, WITHOUT_FOCUS)
    c.prone, c.immobile, c.aided = has_flag(c, PRONE), is_under(b, c, IMMOBILE), is_under(b, c, AIDED)
    refresh_ac(b, c)


cdef void refresh_speed(const Battle* b, Creature* c) noexcept nogil:
    """Ruling: a creature flies if that is no slower than walking; otherwise its Speed is that of the ground it is on.

    Flight ignores difficult ground, and is an aid to reaching body parts.
    """
    cdef int land = speed_by(b, c, LAND), fly = 0, swim = 0
    if kind_of(b, c).speed[<int>FLY] | kind_of(b, c).speed[<int>SWIM]:
        fly, swim = speed_by(b, c, FLY), speed_by(b, c, SWIM)
    c.aided |= fly > 0
    if fly and fly >= land:
        c.speed, c.gait = fly, FLYING
    elif fly or swim:
        c.speed = max(fly, swim) if b.grid.ground[cell_of(b.grid, place_of(c))] == WATER else land
        c.gait = WADING if land else SWIMMING
    else:
        c.speed, c.gait = land, WALKING


cdef inline bint is_at_hand(const Battle* b, const Creature* c, int slot) noexcept nogil:
    cdef const Strike* strike = plain_strike(b, c, slot)
    return is_loaded(b, c, strike) and not (may_have(PASSIVES) and strike.limit and supply_refusal(b, c, strike.limit))


cdef int usual_attack(const Battle* b, const Creature* c) noexcept nogil:
    """Its multiattack, or the plain attack of the first loaded weapon at hand."""
    cdef const Kind* kind = kind_of(b, c)
    cdef int slot
    if kind.multiattack != NONE and not c.dropped:
        return kind.multiattack
    if c.hand != NONE and is_at_hand(b, c, c.hand):
        return kind.weapons[c.hand].attack
    for slot in range(kind.weapon_count):
        if c.ready >> slot & 1 and is_at_hand(b, c, slot):
            return kind.weapons[slot].attack
    return kind.weapons[kind.weapon_count - 1].attack


cdef void refresh_usual(const Battle* b, Creature* c) noexcept nogil:
    c.usual = usual_attack(b, c)
    cdef const Option* option = option_of(b, c, c.usual)
    cdef const Strike* strike
    cdef int index
    c.usual_cost, c.usual_reach = option.cost, 255
    for index in range(option.strike_count):
        strike = strike_of(b, option, index)
        if strike.melee and strike.delivery == DIRECT and is_loaded(b, c, strike):
            c.usual_reach = min(c.usual_reach, farthest(c, strike))
        else:
            c.usual_reach = 0


cdef void refresh_weapons(Battle* b, Creature* c) noexcept nogil:
    """Call after a change to its reach, hands or ammunition."""
    cdef const Kind* kind = kind_of(b, c)
    cdef const Strike* strike
    cdef uint64_t rest = ready_weapons(b, c)
    cdef int slot
    c.ready, c.threat, c.armed = rest, 0, False
    while rest and not is_object(c):
        slot = pop_bit(&rest)
        if kind.weapons[slot].threatens:
            strike = plain_strike(b, c, slot)
            if is_loaded(b, c, strike):
                c.threat = max(c.threat, farthest(c, strike))
                c.armed |= kind.weapons[slot].arms
    b.state.longest_threat = max(b.state.longest_threat, c.threat)
    if rare(is_helpless(b, c)):
        c.threat, c.armed = 0, False
    if kind.shield:
        refresh_ac(b, c)
    refresh_usual(b, c)
    stir_sight(b, c)


cdef void refresh_body(const Battle* b, Creature* c) noexcept nogil:
    """Call after a change to the ground beneath it. For its conditions or wounds, call `update_conditions`."""
    refresh_conditions(b, c)
    refresh_speed(b, c)


cdef void refresh(Battle* b, Creature* c) noexcept nogil:
    refresh_body(b, c)
    refresh_weapons(b, c)
