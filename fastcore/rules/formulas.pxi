# What the names in a formula stand for at a moment.
# Uses base: bits; model: conditions, dice, effects, features, passives, state, tables; dice: code, means, rolling;
#   space: geometry, neighbours, occupancy; creatures: counters; rules: cover.


cdef inline bint is_among(const Creature* holder, const Creature* c, int whom) noexcept nogil:
    """For ITS_ALLIES or a later Whom. Only EVERYONE has objects in it."""
    if c.id == holder.id:
        return False
    return whom == EVERYONE or (not is_object(c) and (c.side == holder.side) == (whom == ITS_ALLIES))


cdef int count_near(const Battle* b, const Creature* holder, const Creature* c, int cells, int whom) noexcept nogil:
    cdef int32_t found[MAX_FOUND]
    cdef int index, total = 0
    for index in range(everyone_within(b, place_of(c), cells, found)):
        total += found[index] != c.id and is_among(holder, creature(b, found[index]), whom)
    return total


cdef int fact_of_places(const Battle* b, const Moment* moment, int fact) noexcept nogil:
    """Cover, or flanking. Only an attacker's moment has a weapon."""
    cdef const Facts* facts = &moment.facts
    cdef const Creature* attacker = moment.other if facts.weapon == NONE else moment.bearer
    cdef const Creature* target = moment.bearer if facts.weapon == NONE else moment.other
    if facts.present & AN_AREA or not (facts.present & AN_ATTACK and moment.other and attacker.y and target.y):
        return facts.cover if fact == FACT_COVER else 0
    if fact == FACT_COVER:
        return cover_against(b, place_of(attacker), place_of(target))
    return facts.melee and flanks(b, attacker, target)


cdef bint has_at(const Battle* b, const Moment* moment, const Creature* c, int condition) noexcept nogil:
    """One that is flanked is Off-Guard to that attack."""
    cdef bint is_attacked = c == (moment.bearer if moment.facts.weapon == NONE else moment.other)
    if has(b, FLANKING) and condition == b.tables.rules.off_guard and is_attacked and not bears(b, c, condition):
        return fact_of_places(b, moment, FACT_FLANKING) and not contains(&kind_of(b, c).immune_conditions, condition)
    return bears(b, c, condition)


cdef bint is_tied_to(const Battle* b, const Creature* c, const Creature* source, int condition) noexcept nogil:
    """By a dose of that condition; or for NONE, by any that holds it in the source's reach."""
    cdef const Affliction* dose
    cdef int index
    for index in range(c.doses):
        dose = &doses_of(b, c)[index]
        if dose.tie and dose.source == source.id:
            if dose.tie == WHILE_IN_REACH if condition == NONE else dose.condition == condition:
                return True
    return False


cdef int count_held(const Battle* b, const Creature* c) noexcept nogil:
    cdef int32_t found[MAX_FOUND]
    cdef int index, total = 0
    for index in range(everyone_within(b, place_of(c), max(c.reach, c.threat), found) if extra_of(b, c).is_tied else 0):
        total += is_tied_to(b, creature(b, found[index]), c, NONE)
    return total


cdef inline uint64_t tags_of(const Battle* b, const Creature* c) noexcept nogil:
    """Its kind's, and its conditions'."""
    cdef uint64_t tags = kind_of(b, c).tags
    cdef int condition = NONE
    while (condition := next_borne(b, c, ANY_KEY, condition)) != NONE:
        tags |= condition_of(b, condition).tags
    return tags


cdef int fact_about(const Battle* b, const Moment* moment, const Name* name, const Creature* c) noexcept nogil:
    if name.fact <= FACT_PROFICIENCY:
        return kind_of(b, c).scores[name.fact]
    if name.fact == FACT_HP:
        return c.hp
    if name.fact == FACT_MAX_HP:
        return c.max_hp
    if name.fact == FACT_MOVED:
        return c.moved + extra_of(b, c).granted if c.acting else 0
    if name.fact == FACT_SIZE:
        return kind_of(b, c).size
    if name.fact == FACT_HAS:
        return tags_of(b, c) & name.tags != 0 or (name.condition != NONE and has_at(b, moment, c, name.condition))
    if name.fact == FACT_COUNTER:
        return stock_left(b, c, name.number)
    if name.fact == FACT_ACTING:
        return c.acting
    if name.fact == FACT_ACTED:
        return b.state.round > 1 or (b.state.round == 1 and c.rank <= b.state.turn_rank)
    if name.fact == FACT_HOLDING:
        return count_held(b, c)
    if name.fact == FACT_TIED:
        return name.condition != NONE and is_tied_to(b, c, moment.holder, name.condition)
    return count_near(b, moment.holder, c, name.number, ITS_ALLIES if name.fact == FACT_ALLIES_NEAR else ITS_ENEMIES)


cdef inline int fact_of(const Battle* b, const Moment* moment, const Name* name) noexcept nogil:
    """0 if the moment lacks it."""
    cdef const Facts* facts = &moment.facts
    cdef const Creature* c
    if name.fact < FACT_DAMAGE:
        c = moment.holder if name.party == SELF else moment.other if name.party == OTHER else moment.bearer
        return fact_about(b, moment, name, c) if c else 0
    if name.fact == FACT_DAMAGE:
        return facts.damage
    if name.fact == FACT_OVERKILL:
        return facts.overkill
    if name.fact == FACT_TAGGED:
        return facts.tags & name.tags != 0
    if name.fact == FACT_DISTANCE:
        if moment.other and not facts.present & AN_ATTACK:
            return CELL_FEET * between(b, moment.bearer, moment.other)
        return CELL_FEET * facts.distance
    if name.fact == FACT_ROUND:
        return b.state.round
    if name.fact == FACT_ADVANTAGE:
        return facts.advantage
    if name.fact == FACT_MARGIN:
        return facts.margin
    if name.fact == FACT_CRITICAL:
        return facts.critical
    if name.fact > FACT_CRITICAL:
        return fact_of_places(b, moment, name.fact)
    return facts.present & AN_ATTACK != 0 and facts.melee == (name.fact == FACT_MELEE)


cdef inline void read_names(const Battle* b, const Moment* moment, const Dice* formula, int32_t* values) noexcept nogil:
    cdef int index
    for index in range(formula.name_count):
        values[index] = fact_of(b, moment, &b.tables.names[formula.first_name + index])


cdef int evaluate_names(const Battle* b, const Moment* moment, const Dice* formula) noexcept nogil:
    cdef int32_t values[MAX_NAMES]
    read_names(b, moment, formula, values)
    return value_of(formula, values)


cdef inline int evaluate(const Battle* b, const Moment* moment, int row) noexcept nogil:
    """A formula with no dice."""
    cdef const Dice* formula = &b.tables.dice[row]
    return evaluate_names(b, moment, formula) if formula.name_count else formula.minimum


cdef inline bint holds(const Battle* b, const Moment* moment, int row) noexcept nogil:
    """A `when`, which is false if it needs what the moment lacks."""
    if not (may_have(PASSIVES) and row):
        return True
    if b.tables.dice[row].needs & ~(moment.facts.present | AN_OTHER * (moment.other != NULL)):
        return False
    return evaluate(b, moment, row) != 0


cdef inline int roll_formula(Battle* b, const Moment* moment, int row) noexcept nogil:
    """With its holder's dice."""
    cdef const Dice* formula = &b.tables.dice[row]
    cdef int32_t values[MAX_NAMES]
    if not (may_have(PASSIVES) and formula.name_count):
        return roll_dice(b, &writable(b, moment.holder).stream, row)
    read_names(b, moment, formula, values)
    return clamped(compute(b, &writable(b, moment.holder).stream, formula, values), MOST_AMOUNT)


cdef inline int64_t mean_at(const Battle* b, const Moment* moment, int row) noexcept nogil:
    """In MEAN_SCALE."""
    cdef const Dice* formula = &b.tables.dice[row]
    cdef int32_t values[MAX_NAMES]
    cdef int64_t most = MOST_AMOUNT * MEAN_SCALE
    if not (may_have(PASSIVES) and formula.name_count):
        return formula.mean
    read_names(b, moment, formula, values)
    return max(-most, min(mean_of(formula, values), most))
