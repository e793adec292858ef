# What effects are worth.
# Uses base: bits; model: chain, conditions, effects, features, state, tables; space: geometry, hazards, occupancy;
#   creatures: counters, derived, doses, health; paths: harms; rules: attack, damage, effects, formulas, operations,
#   simple_actions; ai: tactical/chances, tactical/condition_values, tactical/worth.


cdef inline int64_t healing_value(int64_t mean, const Candidate* candidate) noexcept nogil:
    cdef int64_t missing = <int64_t>(candidate.target.max_hp - hp_left(candidate.target)) * MEAN_SCALE
    return max(0, min(mean, missing, 2 * candidate.life)) * candidate.rate


cdef int64_t summons_value(const Evaluator* a, const Moment* moment, const Operation* operation) noexcept nogil:
    """To the holder's side: the harm that they will do, and a share of that which they will draw."""
    cdef const Battle* b = a.b
    cdef int64_t count = min(mean_at(b, moment, operation.damage.dice) // MEAN_SCALE, b.tables.summon_room, 64)
    cdef int quarters = min(4 * operation.usual.rounds, <int>FORESIGHT) if operation.usual.rounds else FORESIGHT
    cdef int64_t rate = a.enemy_rate if moment.holder.side == a.c.side else a.own_rate
    return bounded(b.tables.profiles[operation.amount].turn_damage * rate) // 4 * (quarters + 2) * max(count, 0)


cdef int64_t further_value(
    const Evaluator* a, const Moment* moment, const Operation* operation, const Candidate* candidate
) noexcept nogil:
    """As `operation_value`, for the operations that only a battle with PASSIVES has."""
    cdef const Battle* b = a.b
    cdef const Creature* c = candidate.target
    cdef int64_t mean = mean_at(b, moment, operation.damage.dice), cells = mean // (MEAN_SCALE * CELL_FEET)
    cdef int64_t action = bounded(ap_damage_of(b, c) * (a.enemy_rate if c.side == a.c.side else a.own_rate))
    cdef int tag = operation.tag, stride = max(c.speed // CELL_FEET, 1)
    cdef bint is_friend = c.side == moment.holder.side
    if tag == OP_SUMMON:
        return bounded(summons_value(a, moment, operation)) * (-1 if is_friend else 1)
    if tag == OP_HAZARD:  # It will meet it once, as its turn begins.
        if hazards_under(b, c, cell_of(b.grid, place_of(c))) >> operation.amount & 1:
            return 0
        return min(harm_from(b, c, bit(operation.amount)), candidate.life) * candidate.rate
    if tag == OP_KILL:
        return candidate.life * candidate.rate
    if tag == OP_ATTACK:
        return min(ap_damage_of(b, moment.holder), candidate.life) * candidate.rate
    if tag == OP_TEMPORARY_HP:
        return -max(0, min(mean - <int64_t>extra_of(b, c).temporary_hp * MEAN_SCALE, candidate.life)) * candidate.rate
    if tag == OP_MAX_HP:
        return min(max(<int64_t>(c.hp - c.max_hp) * MEAN_SCALE - mean, 0), candidate.life) * candidate.rate
    if tag == OP_ACTION_POINTS:
        return -action * clamped(mean, 8 * MEAN_SCALE) // MEAN_SCALE * c.acting
    if tag == OP_CURE:
        return -2 * bounded(burden(a, candidate, operation.amount, condition_value(b, c, operation.amount)))
    if tag == OP_COUNTERS:  # Each is taken to buy a quarter of an action, and no more is wanted than it began with.
        if stock_of(b, c, operation.amount) and counter_of(b, c, stock_of(b, c, operation.amount).counter).used > 0:
            return -action * clamped(mean, 4 * MEAN_SCALE) // (4 * MEAN_SCALE)
        return 0
    if tag == OP_PUSH and not is_friend:  # A melee fighter must walk back.
        return action * min(cells, 2 * stride) // (4 * stride) * (c.usual_reach > 0)
    if tag == OP_PULL and not is_friend:
        return action // 4 * (moment.holder.usual_reach > 0 and c.usual_reach == 0 and between(b, moment.holder, c) > 1)
    if tag == OP_MOVEMENT or (tag == OP_TELEPORT and moment.facts.y and c == moment.holder):  # It saves a Dash.
        if c.acting and c.usual_reach and between(b, c, a.enemy) > c.usual_reach + cells_left(c):
            return -action * clamped(cells, 2 * stride) // stride
    return 0


cdef inline int64_t operation_value(
    const Evaluator* a, const Moment* moment, const Operation* operation, const Candidate* candidate, int64_t dealt
) noexcept nogil:
    """What it costs the candidate's side, after a hit that `dealt` damage."""
    cdef const Battle* b = a.b
    cdef const Creature* target = candidate.target
    cdef int64_t lasting, value = 0, action = bounded(ap_damage_of(b, target) * a.own_rate)
    cdef int quarters
    cdef Blow blow
    if operation.tag == OP_DAMAGE and rare(has(b, PASSIVES)):
        plan_inner(b, moment, target, &operation.damage, FULL, &blow)
        return min(mean_taken(b, target, &blow), candidate.life - dealt) * candidate.rate
    if operation.tag == OP_DAMAGE:
        value = b.tables.dice[operation.damage.dice].mean // MEAN_SCALE
        value = resisted(b, target, operation.damage.type, <int>value, FULL)
        return min(value * MEAN_SCALE, candidate.life - dealt) * candidate.rate
    if operation.tag == OP_CONDITION and not bears(b, target, operation.amount):
        lasting = burden(a, candidate, operation.amount, operation.usual.value)
        quarters = min(4 * expected_turns(&operation.usual), <int>FORESIGHT)
        quarters = <int>min(quarters, 1 + 3 * (candidate.life - dealt) // turn_damage_of(b, a.c))
        value = lasting // 4 * (1 if floors(b, operation.amount) else quarters)
        if operation.usual.end_cost:  # It can buy its way out.
            value = min(value, action * operation.usual.end_cost + lasting // 4)
    elif operation.tag == OP_HEAL:
        value = -healing_value(mean_at(b, moment, operation.damage.dice), candidate)
    elif may_have(PASSIVES) and operation.tag > OP_DISARM:
        value = further_value(a, moment, operation, candidate)
    return action if operation.tag == OP_DISARM else value


cdef inline int64_t effect_value(
    const Evaluator* a, const Moment* moment, const Effect* effect, const Candidate* candidate, int64_t dealt
) noexcept nogil:
    """Likewise for an effect, by the chance that its save is failed."""
    cdef const Battle* b = a.b
    cdef const Creature* target = candidate.target
    cdef const Operation* operation
    cdef int index, fails = CERTAIN
    cdef int64_t each, value = 0, halved = 0
    if not effect_reaches(b, moment, target, effect):
        return 0
    cdef Moment inner = moment_within(moment, effect)
    for index in range(effect.operation_count):
        operation = operation_of(b, effect, index)
        if would_change(b, &inner, target, operation) and (dealt < candidate.life or operation.tag == OP_SUMMON):
            each = operation_value(a, &inner, operation, candidate, dealt)
            value, halved = value + each, halved + each * (operation.tag == OP_DAMAGE) * effect.half_on_save
    for index in range(effect.first_saved, effect.first_saved + effect.saved_count if may_have(PASSIVES) else 0):
        if b.tables.effects[index].to == THE_TARGET:
            halved += 2 * saved_value(a, moment, &b.tables.effects[index], candidate, dealt)
    if effect.save != NO_SAVE and value | halved:
        fails = below_chance(rough_save(b, &inner, target, effect.save), effect_dc(b, moment, effect))
    return (value >> CHANCE_BITS) * fails + (halved >> CHANCE_BITS) * (CERTAIN - fails) // 2


cdef int64_t saved_value(
    const Evaluator* a, const Moment* moment, const Effect* effect, const Candidate* candidate, int64_t dealt
) noexcept nogil:
    """The same, in a form that can call itself."""
    return bounded(effect_value(a, moment, effect, candidate, dealt))


cdef int64_t gain_on(const Evaluator* a, const Moment* moment, const Effect* effect, const Creature* c) noexcept nogil:
    """To the evaluator's side."""
    cdef Candidate candidate
    set_candidate(a.b, a.c, c, between(a.b, a.enemy if c.side == a.c.side else a.c, c), &candidate)
    return saved_value(a, moment, effect, &candidate, 0) * (-1 if c.side == a.c.side else 1)


cdef int64_t gain_from(
    const Evaluator* a, const Moment* moment, const Creature* target, const Effect* effect
) noexcept nogil:
    """Likewise, on all that it goes to."""
    cdef int32_t found[MAX_FOUND]
    cdef Moment each = moment[0]
    cdef int64_t gain = 0
    cdef int index
    if not is_for_many(effect):
        target = recipient_of(moment, target, effect)
        return gain_on(a, moment, effect, target) if target else 0
    for index in range(list_recipients(a.b, moment, effect, found)):
        turn_to(a.b, &each, creature(a.b, found[index]))
        gain += gain_on(a, &each, effect, each.other)
    return bounded(gain)


cdef inline bint is_on_target(const Effect* effect) noexcept nogil:
    return not may_have(PASSIVES) or effect.to == THE_TARGET or effect.to == THE_OTHER


cdef inline Moment supposed_hit(
    const Attack* attack, const Strike* strike, const Candidate* candidate, int64_t dealt
) noexcept nogil:
    cdef Moment moment = moment_of_hit(attack, strike)
    moment.other = candidate.target
    note_damage(&moment.facts, <int>min((dealt + MEAN_SCALE - 1) // MEAN_SCALE, 1 << 29), hp_left(moment.other))
    return moment


cdef int64_t effects_value(
    const Evaluator* a, const Attack* attack, const Strike* strike, const Candidate* candidate, int64_t dealt
) noexcept nogil:
    """What a strike's effects on the candidate cost its side."""
    cdef Moment moment = supposed_hit(attack, strike, candidate, dealt)
    cdef int64_t value = 0
    cdef int index
    for index in range(strike.first_effect, strike.first_effect + strike.effect_count):
        if is_on_target(&a.b.tables.effects[index]):
            value += effect_value(a, &moment, &a.b.tables.effects[index], candidate, dealt)
    return value


cdef int64_t side_effects_gain(const Evaluator* a, const Moment* moment, const Strike* strike) noexcept nogil:
    """From a strike's effects on others than those that it strikes."""
    cdef int64_t gain = 0
    cdef int index
    for index in range(strike.first_effect, strike.first_effect + strike.effect_count):
        if not is_on_target(&a.b.tables.effects[index]):
            gain += gain_from(a, moment, NULL, &a.b.tables.effects[index])
    return gain


cdef inline int64_t help_value(
    const Evaluator* a, const Moment* moment, const Operation* operation, const Candidate* candidate, int quarters_now
) noexcept nogil:
    """Of spending an action to do it to a friend. `quarters_now`: how much of this turn a boon would still serve."""
    cdef const Creature* friend = candidate.target
    cdef int64_t mean, missing = <int64_t>(friend.max_hp - hp_left(friend)) * MEAN_SCALE
    cdef int quarters
    if operation.tag == OP_HEAL:
        mean = mean_at(a.b, moment, operation.damage.dice)
        return healing_value(mean, candidate) if 4 * missing >= 3 * mean or missing > candidate.life else 0
    if operation.tag == OP_CONDITION and not bears(a.b, friend, operation.amount):
        quarters = min(3 * expected_turns(&operation.usual), <int>FORESIGHT)
        if candidate.distance <= a.enemy.threat:  # It may not live so long.
            quarters = <int>min(quarters, 4 * candidate.life // turn_damage_of(a.b, a.enemy))
        return -(burden(a, candidate, operation.amount, operation.usual.value) // 4 * (quarters + quarters_now))
    return -operation_value(a, moment, operation, candidate, 0) if rare(has(a.b, PASSIVES)) else 0


cdef int64_t support_value(
    const Evaluator* a, const Option* option, const Candidate* candidate, int quarters_now
) noexcept nogil:
    """Of an ability on a friend."""
    cdef const Creature* friend = candidate.target
    cdef const Effect* effect
    cdef Moment moment = moment_for(a.c, friend)
    cdef int64_t value = 0
    cdef int row, index
    for row in range(option.first_effect, option.first_effect + option.effect_count):
        effect = &a.b.tables.effects[row]
        if not (is_on_target(effect) or recipient_of(&moment, friend, effect) == friend and not is_for_many(effect)):
            value += gain_from(a, &moment, friend, effect)
            continue
        for index in range(effect.operation_count if effect_applies(a.b, &moment, friend, effect) else 0):
            if would_change(a.b, &moment, friend, operation_of(a.b, effect, index)):
                value += help_value(a, &moment, operation_of(a.b, effect, index), candidate, quarters_now)
    return bounded(value)
