# The resolver for splash weapons, grenades, aerosols and area techniques.
# Uses base: bits; model: chain, effects, events, features, grid, outcomes, state, tables; dice: rolling; space: areas,
#   geometry; creatures: health; rules: attack, attack_rolls, cover, damage, effects, formulas, hazards, saving_throws,
#   strikes.


cdef void log_landing(Battle* b, const Creature* c, const Blast* blast) noexcept nogil:
    cdef Event* event
    if is_logged(b):
        event = log_event(b.log, SCATTERED, c.id)
        event.x, event.y = blast.origin.x, blast.origin.y


cdef void log_area(Battle* b, const Creature* c, const Strike* strike, const Blast* blast) noexcept nogil:
    cdef int32_t cells[MAX_AREA]
    cdef Event* event
    cdef int index
    for index in range(covered_cells(b, c, blast, cells)):
        log_cell(b, c.id, cells[index])
    event = log_event(b.log, COVERED, c.id)
    event.subject, event.x, event.y = <int>(strike - b.tables.strikes), blast.origin.x, blast.origin.y


cdef int apply_area_effects(
    Battle* b, const Moment* moment, const Strike* strike, const Action* action, bint on_victim
) noexcept nogil:
    """Those on the moment's other party; or else those that go to others than the area catches."""
    cdef const Effect* effect
    cdef int row, inflicted = 0
    for row in range(strike.first_effect, strike.first_effect + strike.effect_count):
        effect = &b.tables.effects[row]
        if (effect.to == THE_TARGET or effect.to == THE_OTHER) == on_victim:
            inflicted += apply_effect(b, moment, moment.other, effect, action.speed)
    return inflicted


cdef void leave_hazards(Battle* b, const Attack* attack, const Strike* strike, const Blast* blast) noexcept nogil:
    """Ruling: an area leaves them whoever is in it or saves: round where it lands, or with no radius on its cells."""
    cdef int32_t cells[MAX_AREA]
    cdef Moment moment = moment_of(attack, strike)
    cdef const Effect* effect
    cdef const Operation* operation
    cdef int row, index
    for row in range(strike.first_effect, strike.first_effect + strike.effect_count):
        effect = &b.tables.effects[row]
        for index in range(effect.operation_count if effect.to == THE_TARGET or effect.to == THE_OTHER else 0):
            operation = operation_of(b, effect, index)
            if operation.tag != OP_HAZARD or not holds(b, &moment, effect.when):
                continue
            if operation.radius:
                lay_around(b, attack.attacker, operation, blast.origin)
            else:
                lay_hazard(b, attack.attacker, operation, cells, covered_cells(b, attack.attacker, blast, cells))


cdef Resolution hit_area(
    Battle* b, const Attack* attack, const Strike* strike, const Action* action, const Blast* blast, int dc, int spared
) noexcept nogil:
    """Roll the damage once, and deal it to each creature in the area but `spared`, in order of id.

    Ruling: with four degrees, an area's effects follow on anyone who does not escape it outright. Splash carries none.
    """
    cdef int32_t caught[MAX_AREA]
    cdef Creature* c = writable(b, attack.attacker)
    cdef Creature* victim
    cdef Blow blow
    cdef Resolution result
    cdef Moment moment
    cdef Degree degree
    cdef int index, taken, life, count = caught_in(b, c, blast, caught)
    result.hits = result.inflicted = 0
    if is_logged(b):
        log_area(b, c, strike, blast)
    if rare(has(b, HAZARDS)):
        leave_hazards(b, attack, strike, blast)
    if count == 0 or (count == 1 and caught[0] == spared):
        return result
    plan_area(b, attack, strike, &blow)
    roll_blow(b, c, &blow)
    for index in range(count):
        victim = creature(b, caught[index])
        if victim.id == spared or victim.status != ACTIVE:
            continue
        victim.assailed |= strike.melee
        moment = moment_of_hit(attack, strike)
        catch_in_area(b, &moment, victim, blast.origin)
        degree = FAILURE
        if strike.save != NO_SAVE:
            degree = make_save(b, &moment, victim, strike.save, dc, Stakes(NULL, NONE, NONE))
        blow.halves = halves_for(degree) >> (blow.count > 0 and evades(b, &moment, victim, strike.save))
        if blow.halves == 0 or victim.status != ACTIVE:
            continue
        result.hits += 1
        taken, life = 0, life_of(b, victim)
        if blow.count:
            aim_blow(b, &moment, victim, &blow)
            taken = damage_taken(b, victim, &blow)
            harm_by(b, attack, strike, victim, taken, NONE)
        if strike.effect_count and strike.delivery != SPLASH and not escapes_effects(b, degree):
            note_damage(&moment.facts, taken, life)
            result.inflicted += apply_area_effects(b, &moment, strike, action, True)
    return result


cdef Resolution throw_splash(
    Battle* b, Attack* attack, const Option* option, const Action* action, Blast* blast
) noexcept nogil:
    cdef Creature* c = writable(b, attack.attacker)
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef Resolution result
    cdef Attack direct
    cdef Roll roll
    if action.target == NONE:
        roll = assess(b, attack, strike)
        result = Resolution(roll_to_hit(b, attack, strike, action, &roll), 0)
    else:
        direct = attack_on(b, c, creature(b, action.target))
        result = strike_once(b, &direct, option, action)
    if not (result.hits or (has(b, VARIANT_ROLLS) and b.tables.rules.steady_splash)):
        scatter_splash(b, c, blast, roll_die(b, &c.stream, direction_count(b.grid)))
        log_landing(b, c, blast)
    hit_area(b, attack, strike, action, blast, strike.dc, action.target if result.hits else NONE)
    return result


cdef bint throw_grenade(
    Battle* b, Attack* attack, const Strike* strike, const Action* action, Blast* blast
) noexcept nogil:
    cdef Creature* c = writable(b, attack.attacker)
    cdef Roll roll = assess(b, attack, strike)
    cdef int face = roll_with_advantage(b, &c.stream, GRENADE_DIE, roll.advantage)
    cdef int total = total_of(strike, &roll, face)
    if is_logged(b):
        log_roll(b, attack, strike, action, &roll, face, total >= roll.against)
    if total >= roll.against:
        return True
    cdef Miss miss = grenade_miss(total)
    face = roll_die(b, &c.stream, direction_count(b.grid))
    scatter_grenade(b, c, blast, miss, face, roll_die(b, &c.stream, miss.sides))
    log_landing(b, c, blast)
    return False


cdef int roll_sweep_dc(Battle* b, Attack* attack, const Strike* strike, const Action* action) noexcept nogil:
    cdef Creature* c = writable(b, attack.attacker)
    cdef Roll roll = assess(b, attack, strike)
    cdef int face = roll_with_advantage(b, &c.stream, 20, roll.advantage)
    if is_logged(b):
        log_roll(b, attack, strike, action, &roll, face, HIT)
    return total_of(strike, &roll, face)


cdef Resolution resolve_blast(Battle* b, Creature* c, const Option* option, const Action* action) noexcept nogil:
    """Resolve a legal action whose one strike has an area."""
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef Blast blast = aim_blast(b, c, strike, action)
    cdef Spot aim = aimed_cell(b, c, action)
    cdef Action aimed = action[0]
    cdef Attack attack = attack_on_cell(b, c, aim)
    cdef int dc = strike.dc
    cdef bint on_target = True
    aimed.x, aimed.y = aim.x, aim.y
    if strike.delivery == SPLASH:
        return throw_splash(b, &attack, option, &aimed, &blast)
    aimed.target = NONE
    if strike.delivery == GRENADE:
        on_target = throw_grenade(b, &attack, strike, &aimed, &blast)
    elif strike.delivery == SWEEP:
        dc = roll_sweep_dc(b, &attack, strike, &aimed)
    cdef Resolution result = hit_area(b, &attack, strike, &aimed, &blast, dc, NONE)
    cdef Moment moment
    if rare(has(b, PASSIVES)):
        moment = moment_of(&attack, strike)
        result.inflicted += apply_area_effects(b, &moment, strike, action, False)
    if strike.delivery == GRENADE:
        result.hits = on_target
    return result
