# The steps of damage, for every source of it: plan the dice, roll them, multiply, and take off resistance and Soak.
#
# The odds and the tactical AI take the same plan through the same last steps, with distributions or means for dice.
#
# Uses base: bits; model: events, features, state, tables; dice: rolling; rules: attack.


cdef enum:  # Multipliers, in halves.
    HALF = 1
    FULL = 2
    DOUBLE = 4


cdef struct Portion:  # The damage of one type.
    int dice
    int bonus_dice
    int constant
    int type  # Or NONE, which nothing resists.
    int amount  # Once rolled: at least 0.


cdef struct Blow:  # One roll of damage.
    int count
    int rolls  # All of it is rolled this often, and the roll that harms its target most is kept.
    int halves  # Its multiplier, which a critical hit or a save may replace.
    bint meets_soak
    bint is_hit  # What conditions add to each hit is added to it.
    Portion portions[MAX_PORTIONS + 1]
    int amounts[MAX_DAMAGE_ROLLS][MAX_PORTIONS + 1]  # Of each roll, if there are several.


cdef inline int halves_for(int degree) noexcept nogil:
    """Of an area's damage, for a save's Degree."""
    return DOUBLE >> degree


cdef int resisted_by_kind(const Battle* b, const Creature* target, int type, int amount) noexcept nogil:
    """Ruling: vulnerability doubles and resistance halves before flat resistance comes off."""
    cdef const Kind* kind = kind_of(b, target)
    if kind.ignores >> type & 1:
        return 0
    return max(0, (amount << (kind.doubles >> type & 1) >> (kind.halves >> type & 1)) - kind.resist[type])


cdef inline bint is_guarded(const Battle* b, const Creature* target, int type) noexcept nogil:
    """Whether it resists, ignores or is vulnerable to a type of damage."""
    return (
        b.tables.profiles[target.kind].guarded and type != NONE and b.tables.profiles[target.kind].guarded >> type & 1
    )


cdef inline int resisted(const Battle* b, const Creature* target, int type, int amount, int halves) noexcept nogil:
    """What is left of one portion after its multiplier and the target's resistance."""
    amount = amount * halves >> 1
    return resisted_by_kind(b, target, type, amount) if is_guarded(b, target, type) else amount


cdef inline int soak_against(const Battle* b, const Creature* target, const Blow* blow) noexcept nogil:
    """What comes off the sum of the portions. It is negative if conditions add more than Soak takes."""
    cdef int soak = max(0, kind_of(b, target).soak + stat_total(b, target.conditions, SOAK))
    return soak * blow.meets_soak - stat_total(b, target.conditions, DAMAGE_TAKEN) * blow.is_hit


cdef inline int damage_after(const Battle* b, const Creature* target, const Blow* blow) noexcept nogil:
    """What a blow that has been rolled comes to."""
    cdef int index, total = 0
    for index in range(blow.count):
        total += resisted(b, target, blow.portions[index].type, blow.portions[index].amount, blow.halves)
    return max(0, total - soak_against(b, target, blow))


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


cdef inline void begin_blow(Blow* blow, bint meets_soak) noexcept nogil:
    blow.count, blow.rolls, blow.halves, blow.meets_soak, blow.is_hit = 0, 1, FULL, meets_soak, False


cdef inline void add_portion(
    const Battle* b, const Creature* target, const Damage* damage, int constant, Blow* blow
) noexcept nogil:
    """`target` is NULL if the type is not to be chosen for it."""
    cdef Portion* portion = &blow.portions[blow.count]
    blow.count += 1
    portion.dice, portion.bonus_dice, portion.constant, portion.type = damage.dice, 0, constant, damage.type
    if rare(damage.alternatives) and target:
        portion.type = kindest_type(b, target, damage, b.tables.dice[damage.dice].mean // MEAN_SCALE + constant)


cdef void add_bonus(const Battle* b, const Creature* c, const Strike* strike, Blow* blow) noexcept nogil:
    """Add the one instance of bonus damage that has the highest mean."""
    cdef const Damage* best = &strike.bonus
    cdef const Condition* condition
    cdef uint64_t rest = c.conditions & strike.boosts & b.tables.bonus_conditions if strike.weapon_damage else 0
    cdef int index, might, mean, constant = 0, highest = b.tables.dice[best.dice].mean
    while rest:
        condition = pop_condition(b, &rest)
        might = stat_of(condition, BONUS_MIGHT) * kind_of(b, c).might
        mean = b.tables.dice[condition.bonus.dice].mean + might * MEAN_SCALE
        if mean > highest:
            best, constant, highest = &condition.bonus, might, mean
    if best.dice == 0 and constant == 0:
        return
    for index in range(blow.count):
        if best.type == NONE or best.type == blow.portions[index].type:
            blow.portions[index].bonus_dice = best.dice
            blow.portions[index].constant += constant
            return
    add_portion(b, NULL, best, constant, blow)


cdef inline void plan_main_portion(
    const Battle* b, const Attack* attack, const Strike* strike, bint first, Blow* blow
) noexcept nogil:
    begin_blow(blow, True)
    blow.is_hit = first and attack.target != NULL
    add_portion(b, attack.target, &strike.damage[0], strike.damage_modifier, blow)


cdef void plan_strike(
    const Battle* b, const Attack* attack, const Strike* strike, bint first, Blow* blow
) noexcept nogil:
    """A strike's own damage. Of a burst's rounds, only the `first` has bonus damage and counts as a hit.

    Ruling: a glancing blow is no hit.
    """
    cdef int index
    begin_blow(blow, True)
    if strike.portion_count and strike.delivery == GLANCE:
        blow.halves = HALF
        add_portion(b, NULL, &strike.damage[0], strike.damage_modifier, blow)
    elif strike.portion_count:
        plan_main_portion(b, attack, strike, first, blow)
        blow.rolls = strike.damage_rolls
        for index in range(1, strike.portion_count):
            add_portion(b, attack.target, &strike.damage[index], 0, blow)
        if first and (strike.bonus.dice or attack.attacker.conditions & b.tables.bonus_conditions):
            add_bonus(b, attack.attacker, strike, blow)


cdef void plan_area(const Battle* b, const Attack* attack, const Strike* strike, Blow* blow) noexcept nogil:
    """What an attack on a cell deals to all in its area."""
    if strike.delivery != SPLASH:
        plan_strike(b, attack, strike, True, blow)
        return
    begin_blow(blow, True)
    if strike.splash.dice:
        add_portion(b, NULL, &strike.splash, 0, blow)


cdef inline void plan_inner(const Battle* b, const Damage* damage, int halves, Blow* blow) noexcept nogil:
    """Damage that works from within, as bleeding and venom do: it meets resistance, but not Soak."""
    begin_blow(blow, False)
    blow.halves = halves
    add_portion(b, NULL, damage, 0, blow)


cdef inline void roll_portions(Battle* b, Creature* c, Blow* blow) noexcept nogil:
    cdef Portion* portion
    cdef int index, rolled
    for index in range(blow.count):
        portion = &blow.portions[index]
        rolled = roll_dice(b, &c.stream, portion.dice)
        if portion.bonus_dice:
            rolled += roll_dice(b, &c.stream, portion.bonus_dice)
        portion.amount = max(0, rolled + portion.constant)


cdef void roll_blow(Battle* b, Creature* c, Blow* blow) noexcept nogil:
    cdef int roll, index
    check(blow.rolls <= MAX_DAMAGE_ROLLS)
    for roll in range(blow.rolls):
        roll_portions(b, c, blow)
        for index in range(blow.count if blow.rolls > 1 else 0):
            blow.amounts[roll][index] = blow.portions[index].amount


cdef inline void choose_roll(Blow* blow, int roll) noexcept nogil:
    cdef int index
    for index in range(blow.count):
        blow.portions[index].amount = blow.amounts[roll][index]


cdef void keep_best_roll(const Battle* b, const Creature* target, Blow* blow) noexcept nogil:
    cdef int roll, best = 0, most = NONE
    for roll in range(blow.rolls):
        choose_roll(blow, roll)
        if damage_after(b, target, blow) > most:
            best, most = roll, damage_after(b, target, blow)
    choose_roll(blow, best)


cdef void log_portions(Battle* b, const Creature* target, const Blow* blow) noexcept nogil:
    cdef const Portion* portion
    cdef Event* event
    cdef int index
    for index in range(blow.count):
        portion = &blow.portions[index]
        event = log_event(b.log, PORTION, target.id)
        event.subject, event.total = portion.type, portion.amount * blow.halves >> 1
        event.amount = resisted(b, target, portion.type, portion.amount, blow.halves)


cdef inline int damage_taken(Battle* b, const Creature* target, Blow* blow) noexcept nogil:
    """`damage_after` its best roll, told to the log. The caller passes it to `harm`."""
    if rare(blow.rolls > 1):
        keep_best_roll(b, target, blow)
    if is_logged(b):
        log_portions(b, target, blow)
    return damage_after(b, target, blow)


cdef int roll_inner(Battle* b, Creature* roller, Creature* target, const Damage* damage, int halves) noexcept nogil:
    cdef Blow blow
    plan_inner(b, damage, halves, &blow)
    roll_blow(b, roller, &blow)
    return damage_taken(b, target, &blow)
