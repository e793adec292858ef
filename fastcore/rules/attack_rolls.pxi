# The modifiers of an attack roll, for the resolver, the AI and the odds alike.
# Uses base: bits; model: chain, conditions, effects, features, outcomes, passives, state, tables; space: geometry,
#   lines, neighbours, occupancy; creatures: derived, weapons; rules: advantage, attack, cover, standing.


cdef enum:
    SPLASH_CELL_AC = 5
    GRENADE_DIE = 1000
    GRENADE_DEFENCE = 542


cdef struct RollShift:  # What conditions do to a roll.
    int to_hit
    int advantage  # A tally, with the strike's own.


cdef struct Roll:
    int bonus  # Strike.to_hit and `modifiers` together, and what passives and the host's rules add.
    int against
    int advantage
    int tally  # From which `advantage` comes.
    bint automatic  # It hits with no roll.
    bint critical  # If it hits.
    int modifiers[4]  # By Modifier.
    int cover  # These two are within `against`.
    int flanked


cdef enum:
    MOST_ADVANTAGE = 32


cdef struct Melee:  # Of those, other than a shooter, who fight its target hand to hand.
    int nearest
    int largest  # A size, or NONE.


cdef inline bint provokes(
    const Battle* b, const Creature* c, const Option* option, const Creature* target
) noexcept nogil:
    cdef int index
    for index in range(option.strike_count):
        if rare(strike_of(b, option, index).provokes):
            return target.armed and threatens(b, target, c)
    return False


cdef inline int range_penalty(const Strike* strike, int distance) noexcept nogil:
    if distance * CELL_FEET <= strike.increment or strike.increment == 0:
        return 0
    return -2 * ((distance * CELL_FEET - 1) // strike.increment)


cdef inline Conditions conditions_on(const Battle* b, const Creature* c, const Strike* strike) noexcept nogil:
    """The attacker's conditions, with those of any disabled limb that delivers the strike."""
    cdef Conditions conditions = conditions_of(b, c)[0]
    cdef uint64_t limbs = lame_limbs(c, strike)
    while limbs:
        impose(b, c, b.tables.parts[body_of(b, c).first_part + pop_bit(&limbs)].wound, &conditions)
    return conditions


cdef Conditions conditions_to_hit(const Battle* b, const Creature* c, const Strike* strike) noexcept nogil:
    """Those that make up the modifier CONDITIONS."""
    cdef Conditions own = conditions_on(b, c, strike), found = no_conditions()
    cdef int index = NONE
    while (index := next_in(b, &own, index)) != NONE:
        if stat_of(condition_of(b, index), TO_HIT) and contains(&strike.boosts, index):
            include_condition(&found, index)
    return found


cdef RollShift weigh_conditions(const Battle* b, const Attack* attack, const Strike* strike) noexcept nogil:
    cdef Conditions own
    cdef const Condition* row
    cdef int index = NONE, to_hit = 0, advantage = with_levels(b, 0, strike.advantage)
    if attack.attacker.keys & KEYS_TO_HIT | attack.attacker.wounds & strike.limbs:
        own = conditions_on(b, attack.attacker, strike)
        while (index := next_in(b, &own, index)) != NONE:
            if contains(&strike.boosts, index):
                row = condition_of(b, index)
                to_hit += stat_of(row, TO_HIT)
                advantage = with_levels(b, advantage, stat_of(row, ADVANTAGE))
                advantage = with_levels(b, advantage, stat_of(row, MELEE_ADVANTAGE) * strike.melee)
    while attack.target and (index := next_borne(b, attack.target, KEYS_OF_ROLL & ~KEYS_TO_HIT, index)) != NONE:
        row = condition_of(b, index)
        advantage = with_levels(b, advantage, stat_of(row, ADVANTAGE_AGAINST))
        advantage = with_levels(b, advantage, stat_of(row, MELEE_ADVANTAGE_AGAINST) * strike.melee)
    return RollShift(to_hit, clamped(advantage, MOST_ADVANTAGE))


cdef inline RollShift shift_of(const Battle* b, const Attack* attack, const Strike* strike) noexcept nogil:
    cdef const Creature* c = attack.attacker
    cdef uint32_t keys = c.keys | (attack.target.keys if attack.target else 0)
    if keys & KEYS_OF_ROLL | c.wounds & strike.limbs or not may_take(b, UNMODIFIED_ROLL):
        return weigh_conditions(b, attack, strike)
    return RollShift(0, with_levels(b, 0, strike.advantage))


cdef inline bint is_out_of_melee(const Creature* c) noexcept nogil:
    return c.immobile and not c.assailed


cdef inline void join_melee(
    const Battle* b, const Creature* target, const Creature* other, int gap, Melee* melee
) noexcept nogil:
    if gap > max(other.threat, target.threat) or is_out_of_melee(other):
        return
    if has_line(b, place_of(other), place_of(target)):
        melee.nearest, melee.largest = min(melee.nearest, gap), max(melee.largest, <int>kind_of(b, other).size)


cdef inline bint is_thickest(const Battle* b, const Creature* target, const Melee* melee) noexcept nogil:
    """Whether no one who joined it could make a shot any harder."""
    return melee.nearest <= 1 and melee.largest >= kind_of(b, target).size


cdef void join_crowd(
    const Battle* b, const Creature* shooter, const Creature* target, int radius, Melee* melee
) noexcept nogil:
    cdef int32_t found[MAX_FOUND]
    cdef int index
    for index in range(enemies_in_crowd(b, place_of(target), target.side, radius, found)):
        if found[index] != shooter.id and not is_thickest(b, target, melee):
            join_melee(b, target, creature(b, found[index]), between(b, creature(b, found[index]), target), melee)


cdef inline Melee melee_around(const Battle* b, const Creature* shooter, const Creature* target) noexcept nogil:
    cdef int16_t gaps[FEW]
    cdef uint64_t foes
    cdef int index, radius = b.state.longest_threat
    cdef Melee melee
    melee.nearest, melee.largest = 1 << 30, NONE
    if is_crowd(b):
        join_crowd(b, shooter, target, 1, &melee)
        if radius > 1 and not is_thickest(b, target, &melee):
            join_crowd(b, shooter, target, radius, &melee)
        return melee
    foes = foes_within(b, place_of(target), target.side, radius, gaps) & ~bit(shooter.id)
    while foes and not is_thickest(b, target, &melee):
        index = pop_bit(&foes)
        join_melee(b, target, creature(b, index), gaps[index], &melee)
    return melee


cdef int into_melee_penalty(const Battle* b, const Creature* shooter, const Creature* target) noexcept nogil:
    if is_out_of_melee(target) or (has(b, VARIANT_ROLLS) and b.tables.rules.free_into_melee):
        return 0
    cdef Melee melee = melee_around(b, shooter, target)
    if melee.largest == NONE:
        return 0
    return min(0, -4 + max(0, kind_of(b, target).size - melee.largest) + melee.nearest * (melee.nearest > 1))


cdef void weigh_passives(const Battle* b, const Attack* attack, const Strike* strike, Roll* roll) noexcept nogil:
    cdef Moment theirs, moment = moment_of(attack, strike)
    cdef Standing standing
    cdef uint32_t keys = -1 if strike.melee else ~(1 << MELEE_ADVANTAGE | 1 << MELEE_ADVANTAGE_AGAINST)
    if strike.is_ability:
        roll.automatic = True
        return
    if may_count(b, attack.attacker, keys & KEYS_TO_HIT) and gather(b, &moment, keys & KEYS_TO_HIT, &standing):
        roll.bonus += total_in_force(b, &standing, TO_HIT)
        roll.tally = tally_in_force(b, &standing, ADVANTAGE, roll.tally)
        roll.tally = tally_in_force(b, &standing, MELEE_ADVANTAGE, roll.tally) if strike.melee else roll.tally
    if attack.target and may_count(b, attack.target, keys & KEYS_TO_BE_HIT):
        theirs = reversed_moment(&moment, attack.target)
        if gather(b, &theirs, keys & KEYS_TO_BE_HIT, &standing):
            roll.against += armor_class_shift(b, &standing, strike.touch)
            roll.tally = tally_in_force(b, &standing, ADVANTAGE_AGAINST, roll.tally)
            if strike.melee:
                roll.tally = tally_in_force(b, &standing, MELEE_ADVANTAGE_AGAINST, roll.tally)
    roll.tally = clamped(roll.tally, MOST_ADVANTAGE)
    if attack.target and strike.weapon_damage:
        theirs = reversed_moment(&moment, attack.target)
        roll.critical = has_quirk_at(b, &moment, CRITICAL) or has_quirk_at(b, &theirs, CRITICAL_AGAINST)


cdef bint is_crowded(const Battle* b, const Attack* attack) noexcept nogil:
    """Whether an enemy that can act is beside the attacker."""
    cdef int32_t found[MAX_FOUND]
    cdef const Creature* enemy = attack.target
    cdef int index
    if attack.distance <= 1 and enemy and not (is_object(enemy) or is_helpless(b, enemy)):
        return True
    for index in range(enemies_within(b, origin_of(attack), attack.attacker.side, 1, found)):
        enemy = creature(b, found[index])
        if not is_helpless(b, enemy) and has_line(b, place_of(enemy), origin_of(attack)):
            return True
    return False


cdef void vary_shot(const Battle* b, const Attack* attack, Roll* roll) noexcept nogil:
    """Put Disadvantage in the place of the penalties for which the rules say so."""
    if b.tables.rules.long_range_disadvantage and roll.modifiers[<int>RANGE]:
        roll.modifiers[<int>RANGE], roll.tally = 0, with_levels(b, roll.tally, -1)
    if b.tables.rules.point_blank_disadvantage:
        roll.modifiers[<int>THREATENED], roll.tally = 0, with_levels(b, roll.tally, -is_crowded(b, attack))


cdef void weigh_places(const Battle* b, const Attack* attack, const Strike* strike, Roll* roll) noexcept nogil:
    roll.cover = cover_against(b, origin_of(attack), aim_of(attack)) if attack.distance > 1 else 0
    if strike.melee and is_caught_off_guard(b, attack.attacker, attack.target):
        roll.flanked = off_guard_shift(b, attack.target)
    roll.against += roll.cover + roll.flanked


cdef void consult_host(const Battle* b, Attack* attack, const Strike* strike, Roll* roll) noexcept nogil:
    cdef Moment moment = moment_of(attack, strike)
    cdef Adjustment change = Adjustment(0, 0, 0, 0, False)
    b.chain.consult(b.chain.host, ON_ATTACK_ROLL, &moment, &change)
    roll.bonus, roll.against = roll.bonus + change.to_hit, roll.against + change.ac
    roll.tally = clamped(with_levels(b, roll.tally, change.advantage), MOST_ADVANTAGE)
    roll.advantage = attack.advantage = levels_of(b, roll.tally)
    attack.more_damage = change.damage


cdef inline Roll roll_under(const Battle* b, Attack* attack, const Strike* strike, RollShift shift) noexcept nogil:
    cdef const Creature* target = attack.target
    cdef Roll roll
    roll.tally, roll.automatic, roll.critical, roll.cover, roll.flanked = shift.advantage, False, False, 0, 0
    roll.modifiers[<int>RANGE] = roll.modifiers[<int>INTO_MELEE] = roll.modifiers[<int>THREATENED] = 0
    roll.modifiers[<int>CONDITIONS] = shift.to_hit
    if target:
        roll.against = target.touch_ac if strike.touch else target.ac
    else:
        roll.against = GRENADE_DEFENCE if strike.delivery == GRENADE else SPLASH_CELL_AC
    if not strike.melee:
        roll.modifiers[<int>RANGE] = range_penalty(strike, attack.distance)
        if target and not is_object(target):
            if attack.into_melee == UNKNOWN:
                attack.into_melee = into_melee_penalty(b, attack.attacker, target)
            roll.modifiers[<int>INTO_MELEE] = attack.into_melee
            roll.modifiers[<int>THREATENED] = -4 if attack.distance <= target.threat else 0
        if rare(has(b, VARIANT_ROLLS)) and not strike.is_ability:
            vary_shot(b, attack, &roll)
    roll.bonus = (
        strike.to_hit + roll.modifiers[<int>RANGE] + roll.modifiers[<int>INTO_MELEE]
        + roll.modifiers[<int>THREATENED] + roll.modifiers[<int>CONDITIONS]
    )
    if has_any(b, COVER | FLANKING) and target:
        weigh_places(b, attack, strike, &roll)
    if rare(has(b, PASSIVES)):
        weigh_passives(b, attack, strike, &roll)
    roll.advantage = attack.advantage = levels_of(b, roll.tally)
    if rare(target != NULL and is_object(target)) and not b.tables.rules.roll_for_objects:
        roll.automatic |= roll.bonus >= strike.to_hit and roll.advantage >= 0
    return roll


cdef inline Roll assess(const Battle* b, Attack* attack, const Strike* strike) noexcept nogil:
    """All that decides a roll to hit, but the die."""
    cdef Roll roll = roll_under(b, attack, strike, shift_of(b, attack, strike))
    if rare(has(b, PASSIVES)) and b.chain.hooks >> ON_ATTACK_ROLL & 1 and not strike.is_ability:
        consult_host(b, attack, strike, &roll)
    return roll


cdef inline bint ends_action(const Battle* b, const Attack* attack, const Strike* strike) noexcept nogil:
    """Whether the attacker can make no further roll after one of this strike."""
    return has_quirk(b, attack.attacker, attack.target, WITHOUT_EXTRA_ATTACKS) and not strike.is_ability


cdef inline int band_against(
    const Battle* b, const Creature* c, const Strike* strike, const Creature* target
) noexcept nogil:
    """The row of Body.exposed that limits this strike's parts."""
    return either(strike.melee > (c.aided | target.prone), kind_of(b, c).band, ANY_BAND)


cdef inline bint is_exposed(const Battle* b, const Creature* target, int band, int index, int detail) noexcept nogil:
    """Whether a part that the target has, or a detail of it from 1, can be struck."""
    cdef const Body* body = body_of(b, target)
    if detail and band != ANY_BAND and b.tables.parts[body.first_part + index].details_barred[band] >> (detail - 1) & 1:
        return False
    return body.exposed[band] >> index & 1


cdef inline const Exposure* exposure_of(const Battle* b, const Creature* target, int band) noexcept nogil:
    return &b.tables.exposures[kind_of(b, target).body * (BANDS + 1) + band]


cdef inline int total_of(const Strike* strike, const Roll* roll, int face) noexcept nogil:
    return face + roll.bonus * (GRENADE_SCALE if strike.delivery == GRENADE else 1)
