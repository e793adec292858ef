# What attacks are worth.
# Uses base: bits; model: chain, features, passives, state, tables, workspace; space: areas, geometry; creatures:
#   counters, weapons; rules: attack, attack_rolls, cover, damage, legality, moving, saving_throws, standing; ai:
#   tactical/chances, tactical/effect_values, tactical/passive_values, tactical/worth.


cdef void size_up(const Battle* b, const Attack* attack, const Strike* strike, Matchup* matchup) noexcept nogil:
    cdef RollShift shift = shift_of(b, attack, strike)
    matchup.to_hit, matchup.advantage, matchup.mean_hit = shift.to_hit, shift.advantage, mean_hit(b, attack, strike)


cdef inline const Matchup* matchup_of(const Battle* b, const Attack* attack, const Strike* strike) noexcept nogil:
    """Valid until the next is asked for. The key holds all that `size_up` reads; a strike implies its own kind."""
    cdef uint64_t telling = <uint64_t>attack.attacker.telling << 32 | attack.target.telling
    cdef uint64_t pair = strike.serial << 16 | attack.target.kind, lame = lame_limbs(attack.attacker, strike)
    cdef uint64_t key = (pair + 40009 * telling + 1299709 * lame) * 0x9E3779B97F4A7C15ULL
    cdef Matchup* known = &b.scratch.matchups[key >> 64 - MATCHUP_BITS]
    cdef uint64_t stale = known.pair ^ pair | known.lame_limbs ^ lame
    if rare(stale | known.telling ^ telling) or not may_take(b, MATCHUP_CACHE):
        known.pair, known.telling, known.lame_limbs = pair, telling, lame
        if (attack.attacker.telling | attack.target.telling) & TOO_MANY:
            known.pair = 0
        size_up(b, attack, strike, known)
    return known


cdef inline int64_t strike_damage(
    const Evaluator* a, Attack* attack, const Strike* strike, const Candidate* candidate, int64_t* riders
) noexcept nogil:
    """Its expected damage, in CERTAIN. What its effects are worth is added to `riders`."""
    cdef const Matchup* matchup = matchup_of(a.b, attack, strike)
    cdef Roll roll = roll_under(a.b, attack, strike, RollShift(matchup.to_hit, matchup.advantage))
    cdef int chance = CERTAIN if rare(roll.automatic or strike.delivery == GLANCE) else hit_chance(&roll)
    cdef int64_t hit = matchup.mean_hit
    if may_count(a.b, a.c, KEYS_TO_HARM) or may_count(a.b, attack.target, KEYS_TO_BE_HARMED):
        hit = mean_hit(a.b, attack, strike)  # It depends on more than a matchup's key.
    if may_have(PASSIVES) and rare(roll.critical):
        hit += hit >> 1
    if strike.effect_count:
        riders[0] += (
            (effects_value(a, attack, strike, candidate, hit) >> CHANCE_BITS) * min(chance * strike.rolls, <int>CERTAIN)
        )
    if rare(has(a.b, PASSIVES)):
        riders[0] += aftermath_gain(a, attack, strike, candidate, hit, chance)
    return min(hit, candidate.life) * (chance * strike.rolls)


cdef int64_t volley_damage(
    const Evaluator* a, Attack* attack, const Option* option, const Candidate* candidate, int64_t* riders
) noexcept nogil:
    cdef const Strike* strike
    cdef int64_t damage = 0
    cdef int index
    for index in range(option.strike_count):
        strike = strike_of(a.b, option, index)
        if strike.nearest <= attack.distance <= farthest(a.c, strike) and is_loaded(a.b, a.c, strike):
            if limit_refusal(a.b, a.c, strike.limit):
                continue
            if may_have(PASSIVES) and rare(strike.limit) and not suits_strike(a.b, attack, strike, strike.limit):
                continue
            damage += strike_damage(a, attack, strike, candidate, riders)
            if ends_action(a.b, attack, strike):
                break
    return damage


cdef int64_t attack_value(const Evaluator* a, const Option* option, Candidate* candidate, int distance) noexcept nogil:
    """Of the option's strikes at one creature, were it `distance` away.

    A reaction that it would provoke comes off, and so does what passives would make of it; but an attack that does
    damage is always better than nothing.
    """
    cdef int64_t damage, riders = 0
    cdef Attack attack = attack_at(a.c, candidate.target, distance)
    attack.into_melee = candidate.into_melee
    if option.strike_count == 1:
        damage = strike_damage(a, &attack, strike_of(a.b, option, 0), candidate, &riders)
    else:
        damage = volley_damage(a, &attack, option, candidate, &riders)
    candidate.into_melee = attack.into_melee
    cdef int64_t value = min((damage + CERTAIN - 1) >> CHANCE_BITS, candidate.life) * candidate.rate
    value = max(value + riders, value + 7 >> 3) if rare(has(a.b, PASSIVES)) else value + riders
    if rare(strike_of(a.b, option, 0).provokes) and provokes(a.b, a.c, option, attack.target):
        if may_react(a.b, attack.target):
            return max(value - bounded(ap_damage_of(a.b, attack.target) * a.own_rate), value + 7 >> 3)
    return value


cdef int64_t blast_value(
    const Evaluator* a, const Option* option, const Action* action, bint* harms_friends
) noexcept nogil:
    """Of an area, aimed as the action says. For a splash weapon: of the splash alone."""
    cdef const Battle* b = a.b
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef Blast blast = aim_blast(b, a.c, strike, action)
    cdef Attack attack = attack_on_cell(b, a.c, aimed_cell(b, a.c, action))
    cdef Roll roll = roll_under(b, &attack, strike, shift_of(b, &attack, strike))
    cdef Moment fallen, moment = moment_of_hit(&attack, strike)
    cdef int32_t caught[MAX_AREA]
    cdef Candidate candidate
    cdef Blow blow
    cdef int64_t dealt, value, burst, gain = 0, loss = 0
    cdef int index, share, affected, bonus, lands = CERTAIN
    cdef int dc = roll.bonus + 11 + 3 * roll.advantage if strike.delivery == SWEEP else strike.dc
    plan_area(b, &attack, strike, &blow)
    for index in range(caught_in(b, a.c, &blast, caught)):
        if strike.delivery == SPLASH and caught[index] == action.target:
            continue
        set_candidate(b, a.c, creature(b, caught[index]), between(b, a.c, creature(b, caught[index])), &candidate)
        catch_in_area(b, &moment, candidate.target, blast.origin)
        share = affected = CERTAIN
        if strike.save != NO_SAVE:
            bonus = rough_save(b, &moment, moment.other, strike.save)
            share = mean_halves(b, bonus, dc) // 2 >> (evasion_of(b, &moment, moment.other, strike.save) != NULL)
            affected = below_chance(bonus, dc) if has_two_degrees(b) else CERTAIN
        aim_blow(b, &moment, moment.other, &blow)
        dealt = min(mean_taken(b, moment.other, &blow) * share >> CHANCE_BITS, candidate.life)
        value = dealt * candidate.rate
        if strike.effect_count and strike.delivery != SPLASH:
            burst = effects_value(a, &attack, strike, &candidate, dealt)
            value += burst if affected == CERTAIN else (burst >> CHANCE_BITS) * affected
        value = bounded(value)
        if rare(has(b, PASSIVES)) and is_object(moment.other) and dealt:
            fallen = reversed_moment(&moment, moment.other)
            burst = gain_at(a, &fallen, ON_FELL) // 16 * (16 * dealt // max(candidate.life, 1))
            gain, loss = gain + (max(burst, 0) >> 4), loss + (max(-burst, 0) >> 4)
        if candidate.target.side == a.c.side:
            loss += value >> 4
        else:
            gain += value >> 4
    if strike.delivery == GRENADE:  # A third of the misses still do some good.
        lands = max(0, min(GRENADE_DIE + 1 + GRENADE_SCALE * roll.bonus - roll.against, <int>GRENADE_DIE))
        lands = (CERTAIN + 2 * lands * CERTAIN // GRENADE_DIE) // 3
    elif strike.delivery == SPLASH and action.target == NONE:
        lands = (CERTAIN + 2 * hit_chance(&roll)) // 3
    if rare(has(b, PASSIVES)):
        moment.other = NULL
        gain += side_effects_gain(a, &moment, strike) >> 4
    harms_friends[0] = loss > 0
    return (gain >> CHANCE_BITS - 4) * lands - loss * 16 // 100 * FRIENDLY_FIRE
