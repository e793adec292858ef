# What conditions and effects are worth.
# Uses base: bits; model: state, tables; creatures: conditions, health, weapons; rules: damage, effects, saving_throws;
#   ai: tactical/chances, tactical/worth.


cdef int64_t burden(const Evaluator* a, const Candidate* candidate, int condition, int value) noexcept nogil:
    """What a turn with the condition costs the candidate's side. A boon's is negative."""
    cdef const Battle* b = a.b
    cdef const Creature* bearer = candidate.creature
    cdef const Kind* kind = kind_of(b, bearer)
    cdef const Condition* row = &b.tables.conditions[condition]
    cdef const Weight* weight = &b.tables.weights[condition]
    cdef bint melee = bearer.usual_reach > 0
    cdef int lost = weight.hinders[melee and candidate.distance > bearer.threat]
    cdef int64_t bonus = 0
    if row.action_points:
        lost -= 100 * row.action_points // max(kind.action_points, 1)
    if weight.weakens[0] | weight.weakens[1] | row.bonus.dice | row.bonus_might:
        if usual_strike(b, bearer).boosts & bit(condition):
            lost += weight.weakens[melee]
            bonus = b.tables.dice[row.bonus.dice].mean + row.bonus_might * kind.might * MEAN_SCALE
            bonus = max(0, bonus - b.tables.dice[usual_strike(b, bearer).bonus.dice].mean) * kind.action_points * 3 // 5
    cdef int armor = row.ac_per_value * value + max(0, row.armor - kind.armor) - row.no_dexterity * kind.dexterity_ac
    cdef int64_t let_in = (
        turn_damage_of(b, a.c) * max(-100, min(weight.exposes - PER_POINT * armor, 100)) // 100
        + b.tables.dice[row.damage.dice].mean + <int64_t>(row.damage_taken - row.soak) * HITS_A_TURN * MEAN_SCALE
    )
    cdef int64_t prevented = (
        turn_damage_of(b, bearer) * max(-300, min(lost, 100)) // 100 - min(bonus, <int64_t>MOST_TURN_DAMAGE)
    )
    prevented *= a.enemy_rate if bearer.side == a.c.side else a.own_rate
    return bounded(prevented) + max(-candidate.life, min(let_in, candidate.life)) * candidate.rate


cdef inline int64_t effect_value(
    const Evaluator* a, const Effect* effect, const Candidate* candidate, int64_t dealt
) noexcept nogil:
    """Of a hit's effect, by the chance that its save is failed. `dealt` is the damage of that hit."""
    cdef const Battle* b = a.b
    cdef const Creature* target = candidate.creature
    cdef int taken = <int>min((dealt + MEAN_SCALE - 1) // MEAN_SCALE, 1 << 30)
    if dealt >= candidate.life or not effect_applies(b, target, effect, taken):
        return 0
    cdef int fails = CERTAIN, quarters
    if effect.save != NO_SAVE:
        fails = below_chance(save_bonus(b, target, effect.save), effect_dc(effect, taken))
    cdef const Kind* kind = kind_of(b, target)
    cdef int64_t lasting, value = 0, action = bounded(ap_damage_of(b, target) * a.own_rate)
    if effect.condition != NONE and not (target.conditions | kind.immune_conditions) & bit(effect.condition):
        lasting = burden(a, candidate, effect.condition, effect.usual.value)
        quarters = min(4 * expected_turns(&effect.usual), <int>FORESIGHT)
        quarters = <int>min(quarters, 1 + 3 * (candidate.life - dealt) // turn_damage_of(b, a.c))
        value = lasting // 4 * (1 if b.tables.conditions[effect.condition].prone else quarters)
        if effect.usual.end_cost:  # It can buy its way out.
            value = min(value, action * effect.usual.end_cost + lasting // 4)
    if effect.disarms and weapon_to_drop(b, target) != NONE:
        value += action
    cdef int64_t venom = 0
    if effect.damage.dice:
        venom = resisted(b, target, effect.damage.type, b.tables.dice[effect.damage.dice].mean // MEAN_SCALE, FULL)
        venom = min(venom * MEAN_SCALE, candidate.life - dealt) * candidate.rate
    value = ((value + venom) >> CHANCE_BITS) * fails
    return value + (venom >> CHANCE_BITS) * (CERTAIN - fails) // 2 if effect.half_on_save else value


cdef int64_t effects_value(
    const Evaluator* a, const Strike* strike, const Candidate* candidate, int64_t dealt
) noexcept nogil:
    cdef int64_t value = 0
    cdef int index
    for index in range(strike.first_effect, strike.first_effect + strike.effect_count):
        value += effect_value(a, &a.b.tables.effects[index], candidate, dealt)
    return value


cdef int64_t support_value(
    const Evaluator* a, const Option* option, const Candidate* candidate, int quarters_now
) noexcept nogil:
    """Of an ability on a friend. `quarters_now`: how much of this turn a boon would still serve for."""
    cdef const Creature* friend = candidate.creature
    cdef const Effect* effect
    cdef int64_t value = 0, mean = a.b.tables.dice[option.heal].mean
    cdef int64_t missing = <int64_t>(friend.max_hp - hp_left(friend)) * MEAN_SCALE
    cdef int index, quarters
    if option.heal and (4 * missing >= 3 * mean or missing > candidate.life):
        value = min(mean, missing, 2 * candidate.life) * candidate.rate
    for index in range(option.first_effect, option.first_effect + option.effect_count):
        effect = &a.b.tables.effects[index]
        if effect.condition == NONE or not effect_applies(a.b, friend, effect, 0):
            continue
        if not friend.conditions & bit(effect.condition):
            quarters = min(3 * expected_turns(&effect.usual), <int>FORESIGHT) + quarters_now
            value -= burden(a, candidate, effect.condition, effect.usual.value) // 4 * quarters
    return value
