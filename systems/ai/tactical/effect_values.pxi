# What conditions and effects are worth.
# Uses base: bits; model: state, tables; space: geometry; creatures: doses, health, weapons; rules: damage, effects,
#   operations, saving_throws; ai: tactical/called_shots, tactical/chances, tactical/worth.


cdef int64_t burden(const Evaluator* a, const Candidate* candidate, int condition, int value) noexcept nogil:
    """What a turn with the condition costs the candidate's side. A boon's is negative."""
    cdef const Battle* b = a.b
    cdef const Creature* bearer = candidate.attack.target
    cdef const Kind* kind = kind_of(b, bearer)
    cdef const Condition* row = &b.tables.conditions[condition]
    cdef const Weight* weight = &b.tables.weights[condition]
    cdef bint melee = bearer.usual_reach > 0
    cdef int lost = weight.hinders[melee and candidate.attack.distance > bearer.threat]
    cdef int64_t bonus = 0
    if stat_of(row, ACTION_POINTS):
        lost -= 100 * stat_of(row, ACTION_POINTS) // max(kind.action_points, 1)
    if stat_of(row, AIDED) and melee and bearer.focused and not bearer.aided and bearer.side == a.c.side:
        if not a.enemy.prone and between(b, bearer, a.enemy) <= bearer.usual_reach:
            lost -= max(0, calling_gain(b, ANY_BAND, a.enemy) - calling_gain(b, kind.band, a.enemy))
    if weight.weakens[0] | weight.weakens[1] | row.bonus.dice | stat_of(row, BONUS_MIGHT):
        if usual_strike(b, bearer).boosts & bit(condition):
            lost += weight.weakens[melee]
            bonus = b.tables.dice[row.bonus.dice].mean + stat_of(row, BONUS_MIGHT) * kind.might * MEAN_SCALE
            bonus = max(0, bonus - b.tables.dice[usual_strike(b, bearer).bonus.dice].mean) * kind.action_points * 3 // 5
    cdef int armor = stat_of(row, AC_PER_VALUE) * value + max(0, stat_of(row, ARMOR) - kind.armor)
    armor -= stat_of(row, WITHOUT_DEXTERITY_TO_AC) * kind.dexterity_ac
    cdef int64_t let_in = (
        turn_damage_of(b, a.c) * max(-100, min(weight.exposes - PER_POINT * armor, 100)) // 100
        + b.tables.dice[row.damage.dice].mean
        + <int64_t>(stat_of(row, DAMAGE_TAKEN) - stat_of(row, SOAK)) * HITS_A_TURN * MEAN_SCALE
    )
    cdef int64_t prevented = (
        turn_damage_of(b, bearer) * max(-300, min(lost, 100)) // 100 - min(bonus, <int64_t>MOST_TURN_DAMAGE)
    )
    prevented *= a.enemy_rate if bearer.side == a.c.side else a.own_rate
    return bounded(prevented) + max(-candidate.life, min(let_in, candidate.life)) * candidate.rate


cdef inline int64_t operation_value(
    const Evaluator* a, const Operation* operation, const Candidate* candidate, int64_t dealt
) noexcept nogil:
    """Of doing it to an enemy, after a hit that `dealt` damage."""
    cdef const Battle* b = a.b
    cdef const Creature* target = candidate.attack.target
    cdef int64_t lasting, value = 0, action = bounded(ap_damage_of(b, target) * a.own_rate)
    cdef int quarters
    if operation.tag == OP_DAMAGE:
        value = b.tables.dice[operation.damage.dice].mean // MEAN_SCALE
        value = resisted(b, target, operation.damage.type, <int>value, FULL)
        return min(value * MEAN_SCALE, candidate.life - dealt) * candidate.rate
    if operation.tag == OP_CONDITION and not target.conditions & bit(operation.amount):
        lasting = burden(a, candidate, operation.amount, operation.usual.value)
        quarters = min(4 * expected_turns(&operation.usual), <int>FORESIGHT)
        quarters = <int>min(quarters, 1 + 3 * (candidate.life - dealt) // turn_damage_of(b, a.c))
        value = lasting // 4 * (1 if has_flag(b, bit(operation.amount), PRONE) else quarters)
        if operation.usual.end_cost:  # It can buy its way out.
            value = min(value, action * operation.usual.end_cost + lasting // 4)
    return action if operation.tag == OP_DISARM else value


cdef inline int64_t effect_value(
    const Evaluator* a, const Effect* effect, const Candidate* candidate, int64_t dealt
) noexcept nogil:
    """Of a hit's effect, by the chance that its save is failed. `dealt` is the damage of that hit."""
    cdef const Battle* b = a.b
    cdef const Creature* target = candidate.attack.target
    cdef const Operation* operation
    cdef int index, fails = CERTAIN, taken = <int>min((dealt + MEAN_SCALE - 1) // MEAN_SCALE, 1 << 30)
    cdef int64_t each, value = 0, immediate = 0
    if dealt >= candidate.life or not effect_applies(b, target, effect, taken):
        return 0
    if effect.save != NO_SAVE:
        fails = below_chance(save_bonus(b, target, effect.save), effect_dc(effect, taken))
    for index in range(effect.operation_count):
        operation = operation_of(b, effect, index)
        if would_change(b, target, operation):
            each = operation_value(a, operation, candidate, dealt)
            value, immediate = value + each, immediate + each * is_immediate(operation)
    value = (value >> CHANCE_BITS) * fails
    return value + (immediate >> CHANCE_BITS) * (CERTAIN - fails) // 2 if effect.half_on_save else value


cdef int64_t effects_value(
    const Evaluator* a, const Strike* strike, const Candidate* candidate, int64_t dealt
) noexcept nogil:
    cdef int64_t value = 0
    cdef int index
    for index in range(strike.first_effect, strike.first_effect + strike.effect_count):
        value += effect_value(a, &a.b.tables.effects[index], candidate, dealt)
    return value


cdef inline int64_t help_value(
    const Evaluator* a, const Operation* operation, const Candidate* candidate, int quarters_now
) noexcept nogil:
    """Of doing it to a friend. `quarters_now`: how much of this turn a boon would still serve for."""
    cdef const Creature* friend = candidate.attack.target
    cdef int64_t mean = a.b.tables.dice[operation.damage.dice].mean
    cdef int64_t missing = <int64_t>(friend.max_hp - hp_left(friend)) * MEAN_SCALE
    cdef int quarters
    if operation.tag == OP_HEAL and (4 * missing >= 3 * mean or missing > candidate.life):
        return min(mean, missing, 2 * candidate.life) * candidate.rate
    if operation.tag == OP_CONDITION and not friend.conditions & bit(operation.amount):
        quarters = min(3 * expected_turns(&operation.usual), <int>FORESIGHT)
        if candidate.attack.distance <= a.enemy.threat:  # It may not live so long.
            quarters = <int>min(quarters, 4 * candidate.life // turn_damage_of(a.b, a.enemy))
        return -(burden(a, candidate, operation.amount, operation.usual.value) // 4 * (quarters + quarters_now))
    return 0


cdef int64_t support_value(
    const Evaluator* a, const Option* option, const Candidate* candidate, int quarters_now
) noexcept nogil:
    """Of an ability on a friend."""
    cdef const Effect* effect
    cdef int64_t value = 0
    cdef int row, index
    for row in range(option.first_effect, option.first_effect + option.effect_count):
        effect = &a.b.tables.effects[row]
        for index in range(effect.operation_count if effect_applies(a.b, candidate.attack.target, effect, 0) else 0):
            if would_change(a.b, candidate.attack.target, operation_of(a.b, effect, index)):
                value += help_value(a, operation_of(a.b, effect, index), candidate, quarters_now)
    return value
