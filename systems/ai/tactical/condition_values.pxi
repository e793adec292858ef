# What conditions are worth.
# Uses base: bits; model: chain, conditions, effects, features, passives, state, tables; space: geometry; creatures:
#   weapons; rules: formulas, standing; ai: tactical/called_shots, tactical/worth.


cdef struct Toll:  # Of a turn with a condition.
    int lost  # Percent of its bearer's damage.
    int64_t let_in  # Further damage to it.
    int64_t bonus  # Further damage by it.


cdef Toll toll_of_passives(const Battle* b, const Creature* c, const Creature* bearer, int condition) noexcept nogil:
    """Of those that a condition brings, in a fight with one like `c`. One with a `when` counts for half."""
    cdef Moment moment = moment_for(bearer, NULL)
    cdef const Passive* passive
    cdef const Effect* effect
    cdef const Operation* operation
    cdef Standing alone
    cdef Toll toll = Toll(0, 0, 0), own
    cdef int64_t mean
    cdef int index, row, step, exposes
    alone.moment, alone.count = moment, 1
    alone.holders[0] = bearer
    for index in range(kind_of(b, bearer).holding_count):
        if not contains(&holding_of(b, bearer, index).conditions, condition):
            continue
        passive = &b.tables.passives[holding_of(b, bearer, index).passive]
        alone.passives[0] = passive
        own.lost = -PER_POINT * number_of(b, &alone, 0, TO_HIT) - 33 * number_of(b, &alone, 0, ACTION_POINTS)
        own.lost -= PER_ADVANTAGE * (number_of(b, &alone, 0, ADVANTAGE) + number_of(b, &alone, 0, MELEE_ADVANTAGE))
        own.lost += 40 * (passive.quirks >> WITHOUT_EXTRA_ATTACKS & 1) * (kind_of(b, bearer).multiattack != NONE)
        exposes = PER_ADVANTAGE * number_of(b, &alone, 0, ADVANTAGE_AGAINST) - PER_POINT * number_of(b, &alone, 0, AC)
        exposes -= 25 * (passive.keys >> KEY_RESIST & 1) + 5 * number_of(b, &alone, 0, KEY_SAVE_ADVANTAGE)
        exposes += 60 * (passive.quirks >> CRITICAL_AGAINST & 1)
        own.let_in = turn_damage_of(b, c) * clamped(exposes, 100) // 100 + mean_at(b, &moment, passive.damage.dice)
        own.let_in -= <int64_t>number_of(b, &alone, 0, SOAK) * HITS_A_TURN * MEAN_SCALE
        own.bonus = HITS_A_TURN * (mean_extra(b, &moment, passive) + mean_at(b, &moment, passive.bonus.dice))
        for row in range(passive.first_effect, passive.first_effect + passive.effect_count):
            effect = &b.tables.effects[row]
            for step in range(effect.operation_count):
                operation = operation_of(b, effect, step)
                mean = mean_at(b, &moment, operation.damage.dice)
                if operation.tag == OP_DAMAGE and effect.to != THE_HOLDER:
                    own.bonus += mean
                elif operation.tag in (OP_DAMAGE, OP_HEAL, OP_TEMPORARY_HP):
                    own.let_in += mean if operation.tag == OP_DAMAGE else -mean
        step = 2 if passive.when else 1
        toll = Toll(toll.lost + own.lost // step, toll.let_in + own.let_in // step, toll.bonus + own.bonus // step)
    toll.bonus = max(toll.bonus, -<int64_t>MOST_TURN_DAMAGE)
    return toll


cdef int64_t burden(const Evaluator* a, const Candidate* candidate, int condition, int value) noexcept nogil:
    """What a turn with the condition costs the candidate's side. A boon's is negative."""
    cdef const Battle* b = a.b
    cdef const Creature* bearer = candidate.target
    cdef const Kind* kind = kind_of(b, bearer)
    cdef const Condition* row = &b.tables.conditions[condition]
    cdef const Weight* weight = &b.tables.weights[condition]
    cdef bint melee = bearer.usual_reach > 0
    cdef int lost = weight.hinders[melee and candidate.distance > bearer.threat]
    cdef int64_t bonus = 0
    if stat_of(row, ACTION_POINTS):
        lost -= 100 * stat_of(row, ACTION_POINTS) // max(kind.action_points, 1)
    if stat_of(row, AIDED) and melee and bearer.focused and not bearer.aided and bearer.side == a.c.side:
        if not a.enemy.prone and between(b, bearer, a.enemy) <= bearer.usual_reach:
            lost -= max(0, calling_gain(b, ANY_BAND, a.enemy) - calling_gain(b, kind.band, a.enemy))
    if weight.weakens[0] | weight.weakens[1] | row.bonus.dice | stat_of(row, BONUS_MIGHT):
        if contains(&usual_strike(b, bearer).boosts, condition):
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
    cdef Toll passives = Toll(0, 0, 0)
    if rare(has(b, PASSIVES)):
        passives = toll_of_passives(b, a.c, bearer, condition)
    lost, let_in, bonus = lost + passives.lost, let_in + passives.let_in, bonus + passives.bonus
    cdef int64_t prevented = (
        turn_damage_of(b, bearer) * max(-300, min(lost, 100)) // 100 - min(bonus, <int64_t>MOST_TURN_DAMAGE)
    )
    prevented *= a.enemy_rate if bearer.side == a.c.side else a.own_rate
    return bounded(prevented) + max(-candidate.life, min(let_in, candidate.life)) * candidate.rate
