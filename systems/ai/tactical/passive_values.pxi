# What triggered passives are worth: those that an attack would set off, and those that threaten a place.
#
# Standing passives need no price of their own, since they are in the resolver's modifiers.
#
# Uses base: bits; model: chain, effects, features, grid, passives, state, tables; space: geometry, hazards, lines,
#   neighbours, occupancy; creatures: derived, health; paths: harms, search; rules: attack, effects, formulas, standing;
#   ai: common, tactical/effect_values, tactical/worth.


cdef enum:
    ATTACK_MOMENTS = (2 << ON_KILL) - (1 << ON_HIT)


cdef inline int64_t gain_at(const Evaluator* a, const Moment* moment, int on) noexcept nogil:
    """To the evaluator's side, from the passives of the moment's holder."""
    return sum_gains(a, moment, on) if a.b.tables.profiles[moment.holder.kind].moments >> on & 1 else 0


cdef int64_t sum_gains(const Evaluator* a, const Moment* moment, int on) noexcept nogil:
    cdef const Battle* b = a.b
    cdef const Holding* holding
    cdef const Passive* passive
    cdef int64_t gain = 0
    cdef int index, row
    for index in range(kind_of(b, moment.holder).holding_count):
        holding = holding_of(b, moment.holder, index)
        passive = &b.tables.passives[holding.passive]
        if passive.on == on and is_set_off(b, moment, holding, on) and can_afford(b, moment.holder, holding):
            for row in range(passive.first_effect, passive.first_effect + passive.effect_count):
                gain += gain_from(a, moment, moment.holder, &b.tables.effects[row]) // 100 * passive.chance
    return bounded(gain)


cdef int64_t aftermath_gain(
    const Evaluator* a, const Attack* attack, const Strike* strike, const Candidate* candidate, int64_t hit, int chance
) noexcept nogil:
    """Of all that a strike's rolls would set off, with that chance for each to deal that mean damage."""
    cdef const Creature* target = candidate.target
    cdef uint32_t moments = a.b.tables.profiles[a.c.kind].moments | a.b.tables.profiles[target.kind].moments
    if not (moments & ATTACK_MOMENTS or strike.effect_count):
        return 0
    cdef Moment own = supposed_hit(attack, strike, candidate, hit), theirs = reversed_moment(&own, target)
    cdef int64_t on_miss = 0, on_fall = 0, on_hit = side_effects_gain(a, &own, strike)
    cdef int64_t share = min(hit * strike.rolls * CERTAIN // max(candidate.life, 1), <int64_t>CERTAIN)
    if not strike.is_ability:
        on_hit += gain_at(a, &own, ON_HIT) + gain_at(a, &theirs, ON_WAS_HIT)
        on_miss = gain_at(a, &own, ON_MISS) + gain_at(a, &theirs, ON_WAS_MISSED)
    if hit:
        on_hit += gain_at(a, &theirs, ON_HURT)
        on_fall = (gain_at(a, &own, ON_KILL) + gain_at(a, &theirs, ON_FELL) >> CHANCE_BITS) * share
    on_hit = (on_hit >> CHANCE_BITS) * chance + (on_miss >> CHANCE_BITS) * (CERTAIN - chance)
    return bounded(on_hit * strike.rolls + (on_fall >> CHANCE_BITS) * chance)


cdef int64_t peril_from(const Battle* b, const Creature* c, const Creature* holder, int gap) noexcept nogil:
    """The damage that its passives may do to `c` by the next turn. A fall is taken to come one time in three."""
    cdef Moment moment = moment_for(holder, c)
    cdef const Holding* holding
    cdef const Passive* passive
    cdef const Effect* effect
    cdef int64_t mean, peril = 0
    cdef int index, row, step
    for index in range(kind_of(b, holder).holding_count):
        holding = holding_of(b, holder, index)
        passive = &b.tables.passives[holding.passive]
        if not is_held(b, holding, &moment):
            continue
        if gap <= passive.aura and is_among(holder, c, passive.to):
            peril += mean_at(b, &moment, passive.damage.dice)
        for row in range(passive.first_effect, passive.first_effect + passive.effect_count):
            effect = &b.tables.effects[row]
            if PERILOUS_MOMENTS >> passive.on & 1 and is_for_many(effect) and gap <= effect.within:
                for step in range(effect.operation_count if is_among(holder, c, effect.to) else 0):
                    if operation_of(b, effect, step).tag == OP_DAMAGE:
                        mean = mean_at(b, &moment, operation_of(b, effect, step).damage.dice)
                        peril += mean // 3 if passive.on == ON_FELL else mean
    return max(peril, 0)


cdef inline int peril_radius(const Battle* b) noexcept nogil:
    """0 if no place is in any."""
    if not rare(has(b, PASSIVES)):
        return 0
    return max(b.tables.widest_burst, b.tables.widest_aura * (b.tables.aura_keys >> KEY_DAMAGE & 1))


cdef inline bint has_perils(const Battle* b) noexcept nogil:
    return peril_radius(b) or has(b, HAZARDS)


cdef int64_t peril_at(const Battle* b, const Creature* c, Spot spot) noexcept nogil:
    """The damage that it risks from hazards and others' passives by ending its turn there."""
    cdef int32_t found[MAX_FOUND]
    cdef const Creature* holder
    cdef const Profile* profile
    cdef int64_t peril = harm_from(b, c, hazards_under(b, c, cell_of(b.grid, spot)))
    cdef int index
    for index in range(everyone_within(b, spot, peril_radius(b), found) if peril_radius(b) else 0):
        holder = creature(b, found[index])
        profile = &b.tables.profiles[holder.kind]
        if profile.moments & PERILOUS_MOMENTS or profile.aura_keys >> KEY_DAMAGE & 1:
            if has_line(b, place_of(holder), spot):
                peril += peril_from(b, c, holder, distance(b.grid, place_of(holder), spot))
    return min(peril, <int64_t>hp_left(c) * MEAN_SCALE)


cdef Action step_clear(const Battle* b, const Creature* c) noexcept nogil:
    """With nothing else left to do, and no enemy upon it: to the nearest place in the least peril. Or END_TURN.

    Even one that holds its ground will leave a hazard.
    """
    cdef bint in_harm = has(b, HAZARDS) and harm_from(b, c, hazards_under(b, c, cell_of(b.grid, place_of(c)))) > 0
    cdef bint may_go = can_move(c) if in_harm else may_advance(c)
    cdef int64_t peril, least = peril_at(b, c, place_of(c)) if may_go and cells_left(c) else 0
    cdef Action action = simply(END_TURN)
    if least == 0 or has_enemy_within(b, c, max(b.state.longest_threat, 1)):
        return action
    cdef Search search = begin_search(b, c, min(cells_left(c), HORIZON if has(b, HAZARDS) else peril_radius(b) + 2))
    search.shuns = hazards_to_shun(b, c)
    cdef int cell = next_reached(b, c, &search)
    while cell != NONE and least:
        if obstruction(b, c, cell) == VACANT:
            peril = peril_at(b, c, spot_of(b.grid, cell, shape_of(c)))
            if peril < least:
                least, action = peril, action_at(MOVE, NONE, spot_of(b.grid, cell, 0))
        cell = next_reached(b, c, &search)
    return action
