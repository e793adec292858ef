# The steps of damage, for every source of it: plan the dice, roll them, multiply, and take off resistance and Soak.
#
# The odds and the tactical AI take the same plan through the same last steps, with distributions or means for dice.
#
# Uses base: bits; model: chain, conditions, dice, effects, events, features, passives, state, tables; dice: bursts,
#   code, rolling; creatures: health; rules: attack, formulas, standing.

from libc.string cimport memcpy, memset


cdef enum:  # Multipliers, in halves.
    HALF = 1
    FULL = 2
    DOUBLE = 4


cdef enum:
    MOST_PORTIONS = MAX_DAMAGE_TYPES + MAX_PORTIONS


cpdef enum:
    SECOND_ROLL = -2  # Of a critical hit.


cdef struct Portion:  # The damage of one type.
    int dice
    int bonus_dice
    int constant
    int type  # Or NONE, which nothing resists.
    int amount  # Once rolled: at least 0.
    int flat  # These two count only in a blow that is `guarded`: what passives take off it,
    int share  # and the halves of it that they let through.


cdef struct Addition:  # A formula that is added to a portion.
    int portion
    int dice
    int passive  # That it comes from; or NONE; or SECOND_ROLL.
    int32_t values[MAX_NAMES]


cdef struct Blow:  # One roll of damage.
    int count
    int rolls  # All of it is rolled this often, and the roll that harms its target most is kept.
    int halves  # Its multiplier, which a critical hit or a save may replace.
    bint meets_soak
    bint is_hit  # What conditions add to each hit is added to it.
    bint guarded  # The target's passives have a say: see `guard`.
    int soak  # If so, what they add to its Soak,
    int taken  # and to each hit.
    int addition_count
    Portion portions[MOST_PORTIONS]
    int amounts[MAX_DAMAGE_ROLLS][MOST_PORTIONS]  # Of each roll, if there are several.
    Addition additions[MOST_IN_FORCE]


cdef inline int halves_for(int degree) noexcept nogil:
    """Of an area's damage, for a save's Degree."""
    return DOUBLE >> degree


cdef int resisted_by(const Battle* b, const Creature* target, int type, int amount, int share, int flat) noexcept nogil:
    """By its kind, and by passives that let `share` halves through and take `flat` off. Of each, the best counts.

    Ruling: vulnerability doubles and resistance halves before flat resistance comes off.
    """
    cdef const Kind* kind = kind_of(b, target)
    if kind.ignores >> type & 1 or share == 0:
        return 0
    cdef int halved = kind.halves >> type & 1 | (share == HALF)
    return max(0, (amount << (kind.doubles >> type & 1) >> halved) - max(kind.resist[type], flat))


cdef inline bint is_guarded(const Battle* b, const Creature* target, int type) noexcept nogil:
    """Whether it resists, ignores or is vulnerable to a type of damage."""
    return (
        b.tables.profiles[target.kind].guarded and type != NONE and b.tables.profiles[target.kind].guarded >> type & 1
    )


cdef inline int resisted(const Battle* b, const Creature* target, int type, int amount, int halves) noexcept nogil:
    """What is left of one portion after its multiplier and the target's resistance."""
    amount = amount * halves >> 1
    return resisted_by(b, target, type, amount, FULL, 0) if is_guarded(b, target, type) else amount


cdef inline bint is_guarded_by_passives(const Blow* blow) noexcept nogil:
    return may_have(PASSIVES) and rare(blow.guarded)


cdef inline int portion_after(
    const Battle* b, const Creature* target, const Blow* blow, int index, int amount, int halves
) noexcept nogil:
    """Likewise, for one of a blow's."""
    cdef const Portion* portion = &blow.portions[index]
    if is_guarded_by_passives(blow) and portion.type != NONE:
        return resisted_by(b, target, portion.type, amount * halves >> 1, portion.share, portion.flat)
    return resisted(b, target, portion.type, amount, halves)


cdef void guard(const Battle* b, const Moment* cause, const Creature* target, Blow* blow) noexcept nogil:
    """Let the target's passives have their say in a blow that is planned. `tagged` sees all its types."""
    cdef Moment moment = reversed_moment(cause, target)
    cdef Standing standing
    cdef const Passive* passive
    cdef Portion* portion
    cdef int index, each
    for index in range(blow.count):
        portion = &blow.portions[index]
        add_tags(&moment.facts, 0 if portion.type == NONE else b.tables.rules.type_tags[portion.type])
    blow.guarded = gather(b, &moment, KEYS_TO_BE_HARMED, &standing) > 0
    blow.soak, blow.taken = total_in_force(b, &standing, SOAK), total_in_force(b, &standing, DAMAGE_TAKEN)
    for index in range(blow.count):
        portion = &blow.portions[index]
        portion.flat, portion.share = 0, FULL
        for each in range(0 if portion.type == NONE else standing.count):
            passive = standing.passives[each]
            portion.flat = max(portion.flat, passive.resist[portion.type])
            portion.share = min(portion.share, FULL - (passive.halves >> portion.type & 1))
            portion.share *= not passive.ignores >> portion.type & 1


cdef inline void aim_blow(const Battle* b, const Moment* cause, const Creature* target, Blow* blow) noexcept nogil:
    blow.guarded = False
    if may_count(b, target, KEYS_TO_BE_HARMED):
        guard(b, cause, target, blow)


cdef inline int soak_against(const Battle* b, const Creature* target, const Blow* blow) noexcept nogil:
    """What comes off the sum of the portions. It is negative if conditions add more than Soak takes."""
    cdef int soak = kind_of(b, target).soak + stat_total(b, target, SOAK)
    cdef int taken = stat_total(b, target, DAMAGE_TAKEN)
    if is_guarded_by_passives(blow):
        soak, taken = soak + blow.soak, taken + blow.taken
    return max(0, soak) * blow.meets_soak - taken * blow.is_hit


cdef inline int damage_after(const Battle* b, const Creature* target, const Blow* blow) noexcept nogil:
    """What a blow that has been rolled comes to."""
    cdef int index, total = 0
    for index in range(blow.count):
        total += portion_after(b, target, blow, index, blow.portions[index].amount, blow.halves)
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
    blow.guarded = blow.addition_count = 0


cdef inline void add_portion(
    const Battle* b, const Creature* target, const Damage* damage, int constant, Blow* blow
) noexcept nogil:
    """`target` is NULL if the type is not to be chosen for it."""
    cdef Portion* portion = &blow.portions[blow.count]
    blow.count += 1
    portion.dice, portion.bonus_dice, portion.constant, portion.type = damage.dice, 0, constant, damage.type
    if rare(damage.alternatives) and target:
        portion.type = kindest_type(b, target, damage, b.tables.dice[damage.dice].mean // MEAN_SCALE + constant)


cdef inline int portion_for(const Battle* b, const Damage* damage, Blow* blow) noexcept nogil:
    """The one of that type, which may be new; for the weapon's own type, the first."""
    cdef Damage none = Damage(0, damage.type, 0)
    cdef int index
    for index in range(blow.count):
        if damage.type == NONE or damage.type == blow.portions[index].type:
            return index
    add_portion(b, NULL, &none, 0, blow)
    return blow.count - 1


cdef void add_formula(
    const Battle* b, const Moment* moment, const Damage* damage, int passive, Blow* blow
) noexcept nogil:
    if damage.dice == 0 or blow.addition_count == MOST_IN_FORCE:
        return
    cdef Addition* addition = &blow.additions[blow.addition_count]
    blow.addition_count += 1
    addition.portion, addition.dice, addition.passive = portion_for(b, damage, blow), damage.dice, passive
    read_names(b, moment, &b.tables.dice[damage.dice], addition.values)


cdef void add_bonus(const Battle* b, const Attack* attack, const Strike* strike, Blow* blow) noexcept nogil:
    """Add the one instance of bonus damage that has the highest mean, and all the extra damage."""
    cdef const Creature* c = attack.attacker
    cdef const Damage* best = &strike.bonus
    cdef const Condition* condition
    cdef const Passive* passive
    cdef Standing standing
    cdef Moment moment
    cdef int index = NONE, each, might, chosen = NONE, constant = 0, count = 0
    cdef int64_t mean, highest = b.tables.dice[best.dice].mean
    while strike.weapon_damage and (index := next_borne(b, c, KEYS_OF_BONUS, index)) != NONE:
        condition = condition_of(b, index)
        might = stat_of(condition, BONUS_MIGHT) * kind_of(b, c).might
        mean = b.tables.dice[condition.bonus.dice].mean + might * MEAN_SCALE
        if mean > highest and contains(&strike.boosts, index):
            best, constant, highest = &condition.bonus, might, mean
    if may_count(b, c, KEYS_TO_HARM) and strike.weapon_damage:
        moment = moment_of_hit(attack, strike)
        count = gather(b, &moment, KEYS_TO_HARM, &standing)
    for index in range(count):
        passive, moment = standing.passives[index], seen_by(&standing, standing.holders[index])
        for each in range(MAX_EXTRAS):
            add_formula(b, &moment, &passive.extra[each], <int>(passive - b.tables.passives), blow)
        might = max(number_of(b, &standing, index, BONUS_MIGHT), 0) * kind_of(b, c).might
        mean = mean_at(b, &moment, passive.bonus.dice) + might * MEAN_SCALE
        if mean > highest:
            best, constant, highest, chosen = &passive.bonus, might, mean, index
    if best.dice == 0 and constant == 0:
        return
    index = portion_for(b, best, blow)
    blow.portions[index].constant += constant
    if chosen == NONE:
        blow.portions[index].bonus_dice = best.dice
    else:
        moment = seen_by(&standing, standing.holders[chosen])
        add_formula(b, &moment, best, <int>(standing.passives[chosen] - b.tables.passives), blow)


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
    cdef Moment moment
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
        if first and (strike.bonus.dice or attack.attacker.keys & KEYS_OF_BONUS or has(b, PASSIVES)):
            add_bonus(b, attack, strike, blow)
            blow.portions[0].constant += attack.more_damage
    if attack.target and may_count(b, attack.target, KEYS_TO_BE_HARMED):
        moment = moment_of_hit(attack, strike)
        guard(b, &moment, attack.target, blow)


cdef void roll_again(const Battle* b, Blow* blow, int portion, int row, const int32_t* values) noexcept nogil:
    """Add a formula's dice once more, without what it adds to them. `values` is NULL if it has no names."""
    cdef const Dice* dice = &b.tables.dice[row]
    cdef int32_t blanks[MAX_TERMS]
    if dice.term_count == 0 or blow.addition_count == MOST_IN_FORCE:
        return
    cdef Addition* addition = &blow.additions[blow.addition_count]
    blow.addition_count += 1
    addition.portion, addition.dice, addition.passive = portion, row, SECOND_ROLL
    if values:
        memcpy(addition.values, values, sizeof(addition.values))
    memset(blanks, 0, sizeof(blanks))
    cdef int added = result_of(dice, values, blanks) if dice.code_length else dice.constant
    blow.portions[portion].constant -= clamped(added, MOST_AMOUNT)


cdef void make_critical(const Battle* b, Blow* blow) noexcept nogil:
    cdef int index, additions = blow.addition_count
    if not (has(b, VARIANT_ROLLS) and b.tables.rules.critical_dice):
        blow.halves = DOUBLE
        return
    for index in range(blow.count):
        roll_again(b, blow, index, blow.portions[index].dice, NULL)
        roll_again(b, blow, index, blow.portions[index].bonus_dice, NULL)
    for index in range(additions):
        roll_again(b, blow, blow.additions[index].portion, blow.additions[index].dice, blow.additions[index].values)


cdef void plan_area(const Battle* b, const Attack* attack, const Strike* strike, Blow* blow) noexcept nogil:
    """What an attack on a cell deals to all in its area."""
    if strike.delivery != SPLASH:
        plan_strike(b, attack, strike, True, blow)
        return
    begin_blow(blow, True)
    if strike.splash.dice:
        add_portion(b, NULL, &strike.splash, 0, blow)


cdef inline void plan_inner(
    const Battle* b, const Moment* moment, const Creature* target, const Damage* damage, int halves, Blow* blow
) noexcept nogil:
    """Damage that works from within, as bleeding and venom do: it meets resistance, but not Soak."""
    begin_blow(blow, False)
    blow.halves = halves
    if may_have(PASSIVES) and b.tables.dice[damage.dice].name_count:
        add_formula(b, moment, damage, NONE, blow)
    else:
        add_portion(b, NULL, damage, 0, blow)
    aim_blow(b, moment, target, blow)


cdef int roll_additions(Battle* b, Creature* c, const Blow* blow, int portion) noexcept nogil:
    cdef const Addition* addition
    cdef Event* event
    cdef int index, rolled, total = 0
    for index in range(blow.addition_count):
        addition = &blow.additions[index]
        if addition.portion == portion:
            rolled = clamped(compute(b, &c.stream, &b.tables.dice[addition.dice], addition.values), MOST_AMOUNT)
            total += rolled
            if is_logged(b):
                event = log_event(b.log, EXTRA, c.id)
                event.subject, event.target, event.amount = addition.dice, addition.passive, rolled
    return total


cdef inline void roll_portions(Battle* b, Creature* c, Blow* blow) noexcept nogil:
    cdef Portion* portion
    cdef int index, rolled
    for index in range(blow.count):
        portion = &blow.portions[index]
        rolled = roll_dice(b, &c.stream, portion.dice)
        if portion.bonus_dice:
            rolled += roll_dice(b, &c.stream, portion.bonus_dice)
        if may_have(PASSIVES) and rare(blow.addition_count):
            rolled += roll_additions(b, c, blow, index)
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
        event.amount = portion_after(b, target, blow, index, portion.amount, blow.halves)


cdef inline int damage_taken(Battle* b, const Creature* target, Blow* blow) noexcept nogil:
    """`damage_after` its best roll, told to the log. The caller passes it to `harm`."""
    if rare(blow.rolls > 1):
        keep_best_roll(b, target, blow)
    if is_logged(b):
        log_portions(b, target, blow)
    return damage_after(b, target, blow)


cdef int harm_from_within(
    Battle* b, const Moment* moment, Creature* target, const Damage* damage, int halves, int condition
) noexcept nogil:
    """With the holder's dice. `condition` is the one that deals it, or NONE. Return what the target took."""
    cdef Blow blow
    cdef Facts facts = no_facts()
    plan_inner(b, moment, target, damage, halves, &blow)
    roll_blow(b, writable(b, moment.holder), &blow)
    cdef Harm dealt = harm_of(damage_taken(b, target, &blow), NONE, condition, False)
    add_tags(&facts, moment.facts.tags | b.tables.rules.type_tags[damage.type])
    facts.weapon, dealt.facts = moment.facts.weapon, &facts
    harm(b, moment.source, target, dealt)
    return dealt.amount


cdef int64_t effects_damage(const Tables* tables, int first, int count) noexcept nogil:
    """That they would deal to others than their holder."""
    cdef const Effect* effect
    cdef int64_t total = 0
    cdef int row, index
    for row in range(first, first + count):
        effect = &tables.effects[row]
        for index in range(effect.first_operation, effect.first_operation + effect.operation_count):
            if tables.operations[index].tag == OP_DAMAGE and effect.to != THE_HOLDER:
                total += tables.dice[tables.operations[index].damage.dice].mean
    return total


cdef inline int64_t mean_blow(const Tables* tables, const Strike* strike) noexcept nogil:
    """Of one hit, on no defences."""
    cdef int64_t blow = strike.damage_modifier * MEAN_SCALE + tables.dice[strike.bonus.dice].mean
    cdef int portion
    for portion in range(strike.portion_count):
        blow += tables.dice[strike.damage[portion].dice].mean
    if strike.flotto:
        blow = blow * (FLOTTO_ROUNDS_DIE - 1) // 2
    if strike.is_ability:
        blow += effects_damage(tables, strike.first_effect, strike.effect_count)
    return max(blow, 0)
