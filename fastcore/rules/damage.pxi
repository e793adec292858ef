# The three steps of damage: roll it, multiply it, and take off resistance and Soak.
# Uses base: bits; model: events, features, state, tables; dice: rolling.


cdef enum:  # Multipliers, in halves.
    HALF = 1
    FULL = 2
    DOUBLE = 4


cdef struct Portion:  # The damage of one type.
    int dice
    int bonus_dice
    int constant
    int type
    int amount  # Once rolled: at least 0.


cdef struct Blow:  # One roll of damage.
    int count
    int first_rolls  # The first portion's `dice` are rolled this often, and the best kept.
    Portion portions[MAX_PORTIONS + 1]


cdef inline int halves_for(int degree) noexcept nogil:
    """Of an area's damage, for a save's Degree."""
    return DOUBLE >> degree


cdef inline bint is_simple_blow(
    const Battle* b, const Creature* c, const Strike* strike, const Creature* target
) noexcept nogil:
    """One roll of one lot of dice, with nothing to add and nothing but Soak to take off."""
    return strike.one_portion and not (
        (c.conditions | target.conditions) & b.tables.damage_conditions or b.tables.profiles[target.kind].guarded
    )


cdef int resisted_by_kind(const Battle* b, const Creature* target, int type, int amount) noexcept nogil:
    """Ruling: vulnerability doubles and resistance halves before flat resistance comes off."""
    cdef const Kind* kind = kind_of(b, target)
    if kind.ignores >> type & 1:
        return 0
    return max(0, (amount << (kind.doubles >> type & 1) >> (kind.halves >> type & 1)) - kind.resist[type])


cdef inline int resisted(const Battle* b, const Creature* target, int type, int amount, int halves) noexcept nogil:
    """What is left of one portion after step 2 and the target's resistance."""
    amount = amount * halves >> 1
    if b.tables.profiles[target.kind].guarded & <uint32_t>1 << type:
        return resisted_by_kind(b, target, type, amount)
    return amount


cdef int kindest_type(const Battle* b, const Creature* target, const Damage* damage, int mean) noexcept nogil:
    """Ruling: a weapon with a choice of damage types deals the one that its mean damage gets through best."""
    cdef uint64_t rest = damage.alternatives
    cdef int other, best = damage.type
    mean = max(mean, 2)
    while rest:
        other = pop_bit(&rest)
        if resisted(b, target, other, mean, FULL) > resisted(b, target, best, mean, FULL):
            best = other
    return best


cdef inline void add_portion(
    const Battle* b, const Creature* target, const Damage* damage, int constant, Blow* blow
) noexcept nogil:
    cdef Portion* portion = &blow.portions[blow.count]
    blow.count += 1
    portion.dice, portion.bonus_dice, portion.constant, portion.type = damage.dice, 0, constant, damage.type
    if rare(damage.alternatives) and target:
        portion.type = kindest_type(b, target, damage, b.tables.dice[damage.dice].mean // MEAN_SCALE + constant)


cdef inline void plan_plain_blow(const Battle* b, const Damage* damage, int constant, Blow* blow) noexcept nogil:
    blow.count, blow.first_rolls = 0, 1
    add_portion(b, NULL, damage, constant, blow)


cdef void add_bonus(const Battle* b, const Creature* c, const Strike* strike, Blow* blow) noexcept nogil:
    """Add the one instance of bonus damage that has the highest mean."""
    cdef const Damage* best = &strike.bonus
    cdef const Condition* condition
    cdef uint64_t rest = c.conditions & strike.boosts if strike.weapon_damage else 0
    cdef int index, might, mean, constant = 0, highest = b.tables.dice[best.dice].mean
    while rest:
        condition = pop_condition(b, &rest)
        might = condition.bonus_might * kind_of(b, c).might
        mean = b.tables.dice[condition.bonus.dice].mean + might * MEAN_SCALE
        if mean > highest and condition.bonus.dice | condition.bonus_might:
            best, constant, highest = &condition.bonus, might, mean
    if best.dice == 0 and constant == 0:
        return
    for index in range(blow.count):
        if best.type == NONE or best.type == blow.portions[index].type:
            blow.portions[index].bonus_dice = best.dice
            blow.portions[index].constant += constant
            return
    add_portion(b, NULL, best, constant, blow)


cdef inline void plan_blow(
    const Battle* b, const Creature* c, const Strike* strike, const Creature* target, bint with_bonus, Blow* blow
) noexcept nogil:
    """The dice of step 1, for a strike that has any. `target` may be NULL."""
    cdef int index
    blow.count, blow.first_rolls = 0, strike.damage_rolls
    add_portion(b, target, &strike.damage[0], strike.damage_modifier, blow)
    for index in range(1, strike.portion_count):
        add_portion(b, target, &strike.damage[index], 0, blow)
    if with_bonus and (strike.bonus.dice or c.conditions & b.tables.damage_conditions):
        add_bonus(b, c, strike, blow)


cdef inline void roll_blow(Battle* b, Creature* c, Blow* blow) noexcept nogil:
    cdef Portion* portion
    cdef int index, _, rolled, again
    for index in range(blow.count):
        portion = &blow.portions[index]
        rolled = roll_dice(b, &c.stream, portion.dice)
        if rare(blow.first_rolls > 1) and index == 0:
            for _ in range(1, blow.first_rolls):
                again = roll_dice(b, &c.stream, portion.dice)
                rolled = max(rolled, again)
        if portion.bonus_dice:
            rolled += roll_dice(b, &c.stream, portion.bonus_dice)
        portion.amount = max(0, rolled + portion.constant)


cdef inline int soak_against(const Battle* b, const Creature* target, bint opens_wounds) noexcept nogil:
    """What comes off the sum of the portions. `opens_wounds`: once for each hit, conditions may add to it instead."""
    cdef int soak = kind_of(b, target).soak
    cdef uint64_t rest = target.conditions & b.tables.damage_conditions
    cdef const Condition* condition
    cdef int extra = 0
    while rest:
        condition = pop_condition(b, &rest)
        soak += condition.soak
        extra += condition.damage_taken
    return max(soak, 0) - extra * opens_wounds


cdef void log_portions(Battle* b, const Creature* target, const Blow* blow, int halves) noexcept nogil:
    cdef const Portion* portion
    cdef Event* event
    cdef int index
    for index in range(blow.count):
        portion = &blow.portions[index]
        event = log_event(b.log, PORTION, target.id)
        event.subject, event.total = portion.type, portion.amount * halves >> 1
        event.amount = resisted(b, target, portion.type, portion.amount, halves)


cdef inline int damage_taken(
    Battle* b, const Creature* target, const Blow* blow, int halves, bint opens_wounds
) noexcept nogil:
    cdef int index, total = 0
    for index in range(blow.count):
        total += resisted(b, target, blow.portions[index].type, blow.portions[index].amount, halves)
    if is_logged(b):
        log_portions(b, target, blow, halves)
    return max(0, total - soak_against(b, target, opens_wounds))


cdef int suffer_dice(Battle* b, Creature* roller, Creature* target, const Damage* damage, int halves) noexcept nogil:
    """Roll damage that works from within, as bleeding and venom do: it meets resistance, but not Soak."""
    cdef Blow blow
    plan_plain_blow(b, damage, 0, &blow)
    roll_blow(b, roller, &blow)
    if is_logged(b):
        log_portions(b, target, &blow, halves)
    return resisted(b, target, blow.portions[0].type, blow.portions[0].amount, halves)
