# Standing passives: which are in force on a creature at a moment, and what their numbers come to.
# Uses base: bits; model: chain, conditions, effects, features, passives, state, tables; space: geometry, neighbours,
#   occupancy; rules: advantage, formulas.


cdef enum:
    MOST_BONUS = 100
    MOST_SPEED_PERCENT = 1000


cdef struct Standing:  # Passives in force. Each counts once, however many give it.
    Moment moment  # As their bearer sees it.
    int count
    uint32_t keys  # Of all of them.
    uint64_t settled  # As `aura_bit`s: auras among them that no other holder could give more strongly.
    const Passive* passives[MOST_IN_FORCE]
    const Creature* holders[MOST_IN_FORCE]


cdef inline const Holding* holding_of(const Battle* b, const Creature* c, int index) noexcept nogil:
    check(0 <= index < kind_of(b, c).holding_count)
    return &b.tables.holdings[kind_of(b, c).first_holding + index]


cdef inline bint is_held(const Battle* b, const Holding* holding, const Moment* moment) noexcept nogil:
    """Whether the moment's holder has the passive just now."""
    if holding.is_borne and not bears_any(b, moment.holder, &holding.conditions):
        return False
    return holding.weapon == NONE or holding.weapon == moment.facts.weapon


cdef inline bint may_count(const Battle* b, const Creature* c, uint32_t keys) noexcept nogil:
    """Whether any passive with one of these keys could be in force on it."""
    return rare(has(b, PASSIVES)) and (b.tables.profiles[c.kind].keys | b.tables.aura_keys) & keys


cdef inline uint64_t aura_bit(int passive) noexcept nogil:
    """The last bit stands for all the rest, and is never settled."""
    return bit(min(passive, 63))


cdef inline Moment seen_by(const Standing* standing, const Creature* holder) noexcept nogil:
    cdef Moment moment = standing.moment
    moment.holder = holder
    return moment


cdef inline int number_of(const Battle* b, const Standing* standing, int index, int key) noexcept nogil:
    """What one of them gives for a key, within that key's limits."""
    cdef int row = standing.passives[index].stats[key]
    if row == 0:
        return 0
    cdef Moment moment = seen_by(standing, standing.holders[index])
    cdef int most = MOST_SPEED_PERCENT if key == KEY_SPEED else MOST_BONUS
    return clamped(evaluate(b, &moment, row), MOST_AMOUNT if key in (SOAK, DAMAGE_TAKEN) else most)


cdef inline int total_in_force(const Battle* b, const Standing* standing, int key) noexcept nogil:
    cdef int index, total = 0
    for index in range(standing.count if standing.keys >> key & 1 else 0):
        total += number_of(b, standing, index, key)
    return total


cdef int64_t mean_extra(const Battle* b, const Moment* moment, const Passive* passive) noexcept nogil:
    cdef int64_t total = 0
    cdef int index
    for index in range(MAX_EXTRAS):
        total += mean_at(b, moment, passive.extra[index].dice)
    return total


cdef int64_t strength_of(const Battle* b, const Standing* standing, int index, uint32_t keys) noexcept nogil:
    """By which the best of several auras of one name is chosen."""
    cdef const Passive* passive = standing.passives[index]
    cdef Moment moment = seen_by(standing, standing.holders[index])
    cdef uint64_t rest = passive.keys & keys
    cdef int64_t total = mean_extra(b, &moment, passive) + mean_at(b, &moment, passive.bonus.dice)
    cdef int key
    total += mean_at(b, &moment, passive.damage.dice)
    while rest:
        key = pop_bit(&rest)
        total += MEAN_SCALE * magnitude(number_of(b, standing, index, key) - 100 * (key == KEY_SPEED))
    return total


cdef inline void admit(
    const Battle* b, Standing* standing, const Passive* passive, const Creature* holder, uint32_t keys
) noexcept nogil:
    cdef int index, last = standing.count
    if last == MOST_IN_FORCE:
        return
    standing.passives[last], standing.holders[last] = passive, holder
    for index in range(last):
        if standing.passives[index] == passive:
            if passive.varies and strength_of(b, standing, last, keys) > strength_of(b, standing, index, keys):
                standing.holders[index] = holder
            return
    standing.count, standing.keys = last + 1, standing.keys | passive.keys
    if not passive.varies:
        standing.settled |= aura_bit(<int>(passive - b.tables.passives)) & ~bit(63)


cdef void gather_from(const Battle* b, Standing* standing, const Creature* holder, uint32_t keys) noexcept nogil:
    cdef const Creature* bearer = standing.moment.bearer
    cdef Moment moment = seen_by(standing, holder)
    cdef const Holding* holding
    cdef const Passive* passive
    cdef int index
    for index in range(kind_of(b, holder).holding_count):
        holding = holding_of(b, holder, index)
        passive = &b.tables.passives[holding.passive]
        if not passive.keys & keys or (passive.aura == NONE) != (holder == bearer) or not is_held(b, holding, &moment):
            continue
        if holder != bearer and (not is_among(holder, bearer, passive.to) or between(b, holder, bearer) > passive.aura):
            continue
        if keys & (KEYS_TO_HIT | KEYS_TO_HARM) and passive.filter & ~moment.facts.tags:
            continue
        if holds(b, &moment, passive.when):
            admit(b, standing, passive, holder, keys)


cdef void gather_auras(const Battle* b, Standing* standing, uint32_t keys) noexcept nogil:
    cdef const Creature* bearer = standing.moment.bearer
    cdef int32_t found[MAX_FOUND]
    cdef const Creature* holder
    cdef const Profile* profile
    cdef int index
    for index in range(everyone_within(b, place_of(bearer), b.tables.widest_aura, found)):
        holder = creature(b, found[index])
        profile = &b.tables.profiles[holder.kind]
        if profile.auras[holder.side != bearer.side] & ~standing.settled and profile.aura_keys & keys:
            if holder != bearer:
                gather_from(b, standing, holder, keys)


cdef int gather(const Battle* b, const Moment* moment, uint32_t keys, Standing* standing) noexcept nogil:
    """Those on the moment's holder that have any of the keys: its own, and then auras by their holders' ids."""
    standing.moment, standing.count, standing.keys, standing.settled = moment[0], 0, 0, 0
    if b.tables.profiles[moment.holder.kind].keys & keys:
        gather_from(b, standing, moment.holder, keys)
    if b.tables.aura_keys & keys and moment.holder.status == ACTIVE:
        gather_auras(b, standing, keys)
    return standing.count


cdef const Passive* find_quirk(const Battle* b, const Moment* moment, Quirk quirk) noexcept nogil:
    """The first in force on the moment's holder that has it; or NULL."""
    cdef Standing standing
    cdef int index
    for index in range(gather(b, moment, 1 << KEY_QUIRKS, &standing)):
        if standing.passives[index].quirks >> quirk & 1:
            return standing.passives[index]
    return NULL


cdef inline bint may_have_quirk(const Battle* b, const Creature* c, Quirk quirk) noexcept nogil:
    return rare(has(b, PASSIVES)) and (b.tables.profiles[c.kind].quirks | b.tables.aura_quirks) >> quirk & 1


cdef inline bint has_quirk_at(const Battle* b, const Moment* moment, Quirk quirk) noexcept nogil:
    return may_have_quirk(b, moment.holder, quirk) and find_quirk(b, moment, quirk) != NULL


cdef inline bint has_quirk(const Battle* b, const Creature* c, const Creature* other, Quirk quirk) noexcept nogil:
    """At a moment that has nothing but the other party, which may be NULL."""
    cdef Moment moment
    if not may_have_quirk(b, c, quirk):
        return False
    moment = moment_for(c, other)
    return find_quirk(b, &moment, quirk) != NULL


cdef inline int tally_in_force(const Battle* b, const Standing* standing, int key, int tally) noexcept nogil:
    """Add their Advantage to a tally."""
    cdef int index
    for index in range(standing.count if standing.keys >> key & 1 else 0):
        tally = with_levels(b, tally, number_of(b, standing, index, key))
    return tally


cdef int armor_class_shift(const Battle* b, const Standing* standing, bint touch) noexcept nogil:
    """What they add to their bearer's AC."""
    cdef const Creature* c = standing.moment.bearer
    cdef int index, worn = best_armor(b, c), armor = 0, shift = total_in_force(b, standing, AC)
    for index in range(0 if touch else standing.count):
        armor = max(armor, number_of(b, standing, index, ARMOR) - worn)
    if total_in_force(b, standing, WITHOUT_DEXTERITY_TO_AC) and not has_flag(c, WITHOUT_DEXTERITY_TO_AC):
        shift -= kind_of(b, c).dexterity_ac
    return shift + armor


cdef int usual_armor_class(const Battle* b, const Creature* c, bint touch) noexcept nogil:
    """With the passives that hold against any attack."""
    cdef Moment moment = moment_for(c, NULL)
    cdef Standing standing
    cdef int ac = c.touch_ac if touch else c.ac
    if may_count(b, c, KEYS_OF_AC) and gather(b, &moment, KEYS_OF_AC, &standing):
        ac += armor_class_shift(b, &standing, touch)
    return ac


cdef inline bint is_immune(const Battle* b, const Moment* moment, const Creature* c, int condition) noexcept nogil:
    """To a condition that the moment's holder would give it."""
    if contains(&kind_of(b, c).immune_conditions, condition):
        return True
    return may_count(b, c, 1 << KEY_IMMUNE) and is_made_immune(b, moment, c, condition)


cdef bint is_made_immune(const Battle* b, const Moment* moment, const Creature* c, int condition) noexcept nogil:
    cdef Moment theirs = reversed_moment(moment, c)
    cdef Standing standing
    cdef int index
    for index in range(gather(b, &theirs, 1 << KEY_IMMUNE, &standing)):
        if contains(&standing.passives[index].immune_conditions, condition):
            return True
    return False
