# Chances and mean damage. They use the resolver's own modifiers, with means in place of dice.
# Uses base: bits; model: dice, effects, features, passives, state, tables; dice: bursts, means; rules: attack,
#   attack_rolls, damage, saving_throws; ai: tactical/worth.


cdef int16_t hit_chances[2 * MOST_ADVANTAGE + 1][21]  # By the levels of Advantage, and the lowest face that hits.


cdef void list_hit_chances() noexcept:
    cdef int face, levels, hits, misses, all_hit, all_miss
    for face in range(1, 21):
        all_hit = hits = (21 - face) * CERTAIN // 20
        all_miss = misses = CERTAIN - hits
        for levels in range(MOST_ADVANTAGE + 1):
            hit_chances[MOST_ADVANTAGE + levels][face] = CERTAIN - all_miss
            hit_chances[MOST_ADVANTAGE - levels][face] = max(all_hit, 1)
            all_hit, all_miss = all_hit * hits >> CHANCE_BITS, all_miss * misses >> CHANCE_BITS


list_hit_chances()


cdef inline int hit_chance(const Roll* roll) noexcept nogil:
    cdef int levels = clamped(roll.advantage, MOST_ADVANTAGE)
    return hit_chances[MOST_ADVANTAGE + levels][lowest_hitting_face(roll.bonus, roll.against)]


cdef inline int below_chance(int bonus, int dc) noexcept nogil:
    """That d20 + bonus falls short of the DC."""
    return max(0, min(dc - bonus - 1, 20)) * CERTAIN // 20


cdef inline int rough_save(const Battle* b, const Moment* cause, const Creature* c, int save) noexcept nogil:
    """Its bonus, with Advantage as so many points."""
    cdef SaveTerms terms = save_terms(b, cause, c, save)
    return terms.bonus + 4 * terms.advantage


cdef inline int mean_halves(const Battle* b, int bonus, int dc) noexcept nogil:
    """The multiplier of an area's damage over all the degrees, in halves of CERTAIN."""
    if has_two_degrees(b):
        return CERTAIN + below_chance(bonus, dc)
    return below_chance(bonus, dc + 10) + below_chance(bonus, dc) + 2 * below_chance(bonus, dc - 9)


cdef inline int64_t mean_taken(const Battle* b, const Creature* target, const Blow* blow) noexcept nogil:
    """Where Soak bites into the spread of the dice, they are taken to be uniform."""
    cdef const Portion* portion
    cdef const Dice* dice
    cdef int64_t part, most, mean = 0, spread = 0
    cdef bint is_warded
    cdef int index, each, halves = blow.halves
    for index in range(blow.count):
        portion = &blow.portions[index]
        dice = &b.tables.dice[portion.dice]
        part = dice.mean + b.tables.dice[portion.bonus_dice].mean + portion.constant * MEAN_SCALE
        for each in range(blow.addition_count if may_have(PASSIVES) else 0):
            if blow.additions[each].portion == index:
                part += mean_of(&b.tables.dice[blow.additions[each].dice], blow.additions[each].values)
        part = min(part, <int64_t>MOST_PORTIONS * MOST_AMOUNT * MEAN_SCALE)
        most = <int64_t>dice.maximum * MEAN_SCALE - dice.mean
        if blow.rolls > 1:
            part += most // 3
        part = max(part, min(part + most, <int64_t>MEAN_SCALE), 0) * halves >> 1
        is_warded = is_guarded_by_passives(blow) and (portion.flat > 0 or portion.share < FULL)
        if is_guarded(b, target, portion.type) or is_warded:
            part = <int64_t>portion_after(b, target, blow, index, part // MEAN_SCALE + 1, FULL) * MEAN_SCALE
            if part == 0:
                part = portion_after(b, target, blow, index, dice.maximum + max(portion.constant, 0), halves) > 0
                most = 0
        mean += part
        spread += most * halves >> 1
    cdef int64_t soak = <int64_t>soak_against(b, target, blow) * MEAN_SCALE
    if soak <= max(mean - spread, 0):
        return mean - soak
    most = max(mean + spread - soak, 0)
    return most * (most + MEAN_SCALE) // (4 * spread + 2 * MEAN_SCALE)


cdef int64_t mean_hit(const Battle* b, const Attack* attack, const Strike* strike) noexcept nogil:
    cdef const Creature* target = attack.target
    cdef Blow blow
    plan_strike(b, attack, strike, True, &blow)
    if blow.count == 0:
        return 0
    cdef const Dice* dice = &b.tables.dice[blow.portions[0].dice]
    cdef int64_t mean = blow.portions[0].constant - soak_against(b, target, &blow)
    cdef uint32_t conditions = (attack.attacker.keys | target.keys) & KEYS_OF_BLOW
    if may_have(PASSIVES) and (blow.guarded or blow.addition_count):
        conditions |= 1
    if strike.one_portion and not (conditions or b.tables.profiles[target.kind].guarded) and dice.minimum + mean >= 0:
        mean = mean * MEAN_SCALE + dice.mean  # No roll is cut off at 0, so this is exact.
    else:
        mean = mean_taken(b, target, &blow)
    return mean * (FLOTTO_ROUNDS_DIE - 1) // 2 if strike.flotto else mean
