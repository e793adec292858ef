# The resolver: one attack roll at one creature, and all that follows from it.
# Uses base: bits, streams; model: chain, conditions, effects, events, features, outcomes, passives, state, tables;
#   dice: bursts, rolling; creatures: derived, health, weapons; rules: attack, attack_rolls, damage, effects, limits,
#   saving_throws, standing.

from libc.string cimport memset


cdef enum:
    MOST_DAMAGE = 1 << 30


cdef struct Resolution:  # Of an action; see Underway.
    int hits
    int inflicted


cdef void log_passives(Battle* b, const Attack* attack, const Strike* strike) noexcept nogil:
    cdef Moment moment = moment_of(attack, strike)
    cdef Standing standing
    cdef Event* event
    cdef int index
    for index in range(gather(b, &moment, KEYS_TO_HIT, &standing)):
        if number_of(b, &standing, index, TO_HIT):
            event = log_event(b.log, SHIFT, attack.attacker.id)
            event.subject = <int>(standing.passives[index] - b.tables.passives)
            event.amount = number_of(b, &standing, index, TO_HIT)


cdef void log_roll(
    Battle* b, const Attack* attack, const Strike* strike, const Action* action, const Roll* roll, int face, int outcome
) noexcept nogil:
    """`face` is 0 for a hit that needed no roll."""
    cdef const Creature* c = attack.attacker
    cdef Event* event
    cdef Conditions conditions = conditions_to_hit(b, c, strike)
    cdef int modifier, condition = NONE
    for modifier in range(<int>CONDITIONS):
        if roll.modifiers[modifier]:
            event = log_event(b.log, MODIFIER, c.id)
            event.subject, event.amount = modifier, roll.modifiers[modifier]
    while (condition := next_in(b, &conditions, condition)) != NONE:
        event = log_event(b.log, MODIFIER, c.id)
        event.subject, event.target = CONDITIONS, condition
        event.amount = stat_of(condition_of(b, condition), TO_HIT)
    if may_count(b, c, 1 << TO_HIT):
        log_passives(b, attack, strike)
    for modifier in range(2):
        if roll.flanked if modifier else roll.cover:
            event = log_event(b.log, DEFENCE, c.id)
            event.subject, event.amount = modifier, roll.flanked if modifier else roll.cover
    event = log_event(b.log, ROLLED, c.id)
    event.target, event.x, event.y, event.subject = action.target, action.x, action.y, <int>(strike - b.tables.strikes)
    event.amount, event.total = face, total_of(strike, roll, face)
    event.against, event.part, event.outcome = roll.against, roll.advantage, outcome
    event.flag = strike.delivery == SWEEP


cdef bint is_averted(Battle* b, const Attack* attack, const Strike* strike, int margin) noexcept nogil:
    """Let the target's passives answer a roll that would hit. One that they have felled is missed too."""
    cdef Moment moment = moment_of_hit(attack, strike), theirs = reversed_moment(&moment, attack.target)
    theirs.facts.margin, theirs.facts.present = min(margin, 30_000), theirs.facts.present | A_MARGIN
    return is_rescued(b, &theirs, ON_WOULD_BE_HIT) or attack.target.status != ACTIVE


cdef inline Outcome roll_to_hit(
    Battle* b, const Attack* attack, const Strike* strike, const Action* action, const Roll* roll
) noexcept nogil:
    cdef Creature* c = writable(b, attack.attacker)
    cdef int face = 0
    cdef Outcome outcome = HIT
    if not rare(roll.automatic):
        face = roll_with_advantage(b, &c.stream, 20, roll.advantage)
        outcome = <Outcome>(face >= lowest_hitting_face(roll.bonus, roll.against))
        if rare(b.tables.rules.critical_hits) and face == 20 and strike.weapon_damage:
            outcome = CRITICAL_HIT
    if may_have(PASSIVES) and rare(roll.critical) and outcome == HIT:
        outcome = CRITICAL_HIT
    if is_logged(b) and not strike.is_ability:
        log_roll(b, attack, strike, action, roll, face, outcome)
    if may_have(PASSIVES) and outcome and attack.target and rare(awaits(b, attack.target, ON_WOULD_BE_HIT)):
        if 0 < face < 20 and is_averted(b, attack, strike, face + roll.bonus - roll.against):
            return MISS
    return outcome


cdef int aiming_numbers(const Battle* b, const Creature* target, int index) noexcept nogil:
    """The d10 faces that find a part in the target's present posture, as bits."""
    cdef const Part* part = &b.tables.parts[body_of(b, target).first_part + index]
    return part.raised_numbers if is_under(b, target, RAISED_ARMS) else part.numbers


cdef bint aim_by_square(Battle* b, Creature* c, const Creature* target, const Action* action) noexcept nogil:
    cdef int numbers = aiming_numbers(b, target, action.part)
    cdef Event* event
    cdef bint found = numbers >> (roll_die(b, &c.stream, 10) - 1) & 1
    if found and action.detail:
        found = numbers >> (roll_die(b, &c.stream, 10) - 1) & 1
    if is_logged(b):
        event = log_event(b.log, AIMED, c.id)
        event.target, event.part, event.flag = target.id, action.part, found
    return found


cdef inline int part_struck(
    Battle* b, Creature* c, const Strike* strike, const Creature* target, const Action* action
) noexcept nogil:
    cdef int band = band_against(b, c, strike, target)
    if action.part != NONE and c.focused and is_exposed(b, target, band, action.part, 0):
        if not b.tables.rules.aiming_square or aim_by_square(b, c, target, action):
            return action.part
    cdef const Exposure* exposure = exposure_of(b, target, band)
    return exposure.parts[below(&c.stream, exposure.total)]


cdef int burst_rounds(Battle* b, Creature* c, const Creature* target) noexcept nogil:
    cdef int rounds = roll_die(b, &c.stream, FLOTTO_ROUNDS_DIE) - 1
    cdef Event* event
    if is_logged(b):
        event = log_event(b.log, BURST, c.id)
        event.target, event.amount = target.id, rounds
    return rounds


cdef void save_against_wound(Battle* b, const Moment* moment, int part, Riders* riders) noexcept nogil:
    cdef Creature* target = writable(b, moment.other)
    if not (target.wounds | riders.wounds) & bit(part) and not is_object(target):
        if make_save(b, moment, target, FORTITUDE, rider_dc(damage_in(moment)), Stakes(NULL, part, NONE)) <= FAILURE:
            riders.wounds |= bit(part)
            riders.any = True


cdef void save_against_riders(
    Battle* b, const Moment* moment, const Strike* strike, int index, Riders* riders
) noexcept nogil:
    """Ruling: an effect on many does not wait for the end of the action."""
    cdef const Effect* effect
    cdef Degree degree
    cdef int number
    cdef uint32_t before = riders.failed[index], failed = 0
    for number in range(strike.effect_count):
        effect = &b.tables.effects[strike.first_effect + number]
        if is_for_many(effect):
            affect_many(b, moment, effect, LAND)
            continue
        degree = resist_effect(b, moment, writable(b, recipient_of(moment, moment.other, effect)), effect)
        failed |= <uint32_t>(degree <= FAILURE) << number
        riders.fumbled[index] |= <uint32_t>(degree == CRITICAL_FAILURE) << number
    if failed:
        riders.any, riders.failed[index] = True, before | failed
        riders.damage = max(riders.damage, min(damage_in(moment), <int>MAX_HP)) if has(b, PASSIVES) else 0


cdef int settle_riders(
    Battle* b, Creature* c, Creature* target, const Option* option, const Action* action, Riders* riders
) noexcept nogil:
    """End an attack action's dealings with one target, and clear `riders`. Return how many effects took hold.

    Ruling: like wounds, riders wait for this moment, so that no roll of an action changes the odds of the next. Their
    formulas see the damage of the hardest hit that earned any.
    """
    cdef Attack attack = attack_on(b, c, target)
    cdef const Strike* strike
    cdef const Effect* effect
    cdef Moment moment
    cdef uint64_t rest
    cdef int index, number, inflicted = 0
    for index in range(option.strike_count):
        strike, rest = strike_of(b, option, index), riders.failed[index]
        while rest:
            number, moment = pop_bit(&rest), moment_of(&attack, strike)
            effect = &b.tables.effects[strike.first_effect + number]
            note_damage(&moment.facts, riders.damage, riders.damage)
            inflicted += inflict(
                b, &moment, writable(b, recipient_of(&moment, target, effect)), effect,
                CRITICAL_FAILURE if riders.fumbled[index] >> number & 1 else FAILURE, action.speed,
            )
    if riders.wounds and target.status == ACTIVE:
        disable_parts(b, target, riders.wounds)
    memset(riders, 0, sizeof(Riders))
    return inflicted


cdef int roll_rounds(
    Battle* b, const Attack* attack, const Strike* strike, int rounds, bint critical
) noexcept nogil:
    cdef Blow blow
    cdef long long total = 0
    cdef int round
    for round in range(rounds):
        plan_strike(b, attack, strike, round == 0, &blow)
        if critical:
            make_critical(b, &blow)
        roll_blow(b, writable(b, attack.attacker), &blow)
        total += damage_taken(b, attack.target, &blow)
    return <int>min(total, <long long>MOST_DAMAGE)


cdef inline int roll_damage(
    Battle* b, const Attack* attack, const Strike* strike, int rounds, bint critical
) noexcept nogil:
    """Most hits are one round of one portion. Told so, the compiler drops the steps' loops."""
    cdef Blow blow
    if not strike.one_portion or attack.attacker.keys & KEYS_OF_BONUS or rounds > 1 or critical:
        return roll_rounds(b, attack, strike, rounds, critical)
    if is_logged(b) or not may_take(b, ONE_PORTION):
        return roll_rounds(b, attack, strike, rounds, critical)
    plan_main_portion(b, attack, strike, True, &blow)
    roll_portions(b, writable(b, attack.attacker), &blow)
    return damage_after(b, attack.target, &blow)


cdef inline void harm_by(
    Battle* b, const Attack* attack, const Strike* strike, Creature* c, int taken, int part
) noexcept nogil:
    cdef Harm blow = harm_of(taken, part, NONE, strike.nonlethal)
    cdef Moment moment
    if rare(has(b, PASSIVES)):
        moment = moment_of_hit(attack, strike)
        blow.facts = &moment.facts
    harm(b, attack.attacker, c, blow)


cdef void announce_roll(Battle* b, const Moment* moment, bint hit) noexcept nogil:
    cdef Moment theirs = reversed_moment(moment, moment.other)
    announce(b, ON_HIT if hit else ON_MISS, moment)
    announce(b, ON_WAS_HIT if hit else ON_WAS_MISSED, &theirs)


cdef inline void land_hit(
    Battle* b, const Attack* attack, const Strike* strike, int index, const Action* action, Riders* riders
) noexcept nogil:
    cdef Creature* c = writable(b, attack.attacker)
    cdef Creature* target = writable(b, attack.target)
    cdef int rounds = burst_rounds(b, c, target) if strike.flotto else 1
    cdef int part = NONE, taken = 0, life = life_of(b, target)
    cdef Moment moment
    if rounds and strike.portion_count:
        part = part_struck(b, c, strike, target, action)
        taken = roll_damage(b, attack, strike, rounds, attack.critical)
        harm_by(b, attack, strike, target, taken, part)
    cdef bint may_wound = b.tables.rules.wounds and taken and not strike.nonlethal and pools_of(b, target)[part] == 0
    if not (may_wound or strike.effect_count or has(b, PASSIVES)):
        return
    moment = moment_of_hit(attack, strike)
    note_damage(&moment.facts, taken, life)
    if rare(has(b, PASSIVES)) and not strike.is_ability:
        announce_roll(b, &moment, True)
    if rounds and strike.effect_count:
        save_against_riders(b, &moment, strike, index, riders)
    if may_wound and pools_of(b, target)[part] == 0 and target.status == ACTIVE:
        save_against_wound(b, &moment, part, riders)


cdef inline bint strike_at(
    Battle* b, Attack* attack, const Option* option, int index, const Action* action, Riders* riders
) noexcept nogil:
    """Make one roll of the option's strike `index` at the attack's target, which is active. Say whether it hit.

    The dice come in this order: to hit, rounds, the aiming square, damage, riders' saves, the wound's save.
    """
    cdef const Strike* strike = strike_of(b, option, index)
    cdef Roll roll = assess(b, attack, strike)
    cdef Moment moment
    writable(b, attack.target).assailed |= strike.melee
    attack.into_melee = UNKNOWN if strike.melee else attack.into_melee  # It depends on that.
    cdef Outcome outcome = roll_to_hit(b, attack, strike, action, &roll)
    attack.critical = outcome == CRITICAL_HIT
    if outcome != MISS:
        land_hit(b, attack, strike, index, action, riders)
    elif rare(has(b, PASSIVES)):
        moment = moment_of_hit(attack, strike)
        announce_roll(b, &moment, False)
    return outcome != MISS


cdef inline Resolution strike_once(
    Battle* b, Attack* attack, const Option* option, const Action* action
) noexcept nogil:
    """An action's only roll, and its riders."""
    cdef Riders riders
    memset(&riders, 0, sizeof(Riders))
    cdef bint hit = strike_at(b, attack, option, 0, action, &riders)
    if not riders.any:
        return Resolution(hit, 0)
    cdef Creature* c = writable(b, attack.attacker)
    return Resolution(hit, settle_riders(b, c, writable(b, attack.target), option, action, &riders))


cdef inline void spend_rounds(Battle* b, Creature* c, const Strike* strike, bint first_roll) noexcept nogil:
    cdef int rounds = strike.spends_each_roll + strike.spends * first_roll
    if may_have(PASSIVES) and rare(strike.limit) and first_roll:
        pay_limit(b, c, strike.limit)
    if rounds:
        gear_of(b, c, strike.weapon).fired += rounds
        if not is_loaded(b, c, plain_strike(b, c, strike.weapon)):
            refresh_weapons(b, c)


cdef void glance(Battle* b, const Attack* attack, const Strike* strike) noexcept nogil:
    """It needs no roll to hit, strikes no part and opens no wound."""
    cdef int taken
    if strike.portion_count:
        taken = roll_rounds(b, attack, strike, 1, False)
        harm_by(b, attack, strike, writable(b, attack.target), taken, NONE)
