# Sets of conditions, and what those that a creature bears add up to.
# Uses base: bits; model: effects, features, passives, state, tables.


cdef inline int words_in_use() noexcept nogil:
    return CONDITION_WORDS if may_have(MANY_CONDITIONS) else 1


cdef inline int word_of(int condition) noexcept nogil:
    check(0 <= condition < 64 * words_in_use())
    return condition >> 6 if may_have(MANY_CONDITIONS) else 0


cdef inline bint contains(const Conditions* conditions, int condition) noexcept nogil:
    return conditions.words[word_of(condition)] >> (condition & 63) & 1


cdef inline void include_condition(Conditions* conditions, int condition) noexcept nogil:
    conditions.words[word_of(condition)] |= bit(condition & 63)


cdef inline Conditions no_conditions() noexcept nogil:
    cdef Conditions none
    cdef int word
    for word in range(CONDITION_WORDS):
        none.words[word] = 0
    return none


cdef inline Conditions differences(const Conditions* one, const Conditions* other) noexcept nogil:
    """Those that are in only one of the two."""
    cdef Conditions found = no_conditions()
    cdef int word
    for word in range(words_in_use()):
        found.words[word] = one.words[word] ^ other.words[word]
    return found


cdef inline bint is_empty(Conditions conditions) noexcept nogil:
    cdef uint64_t any = 0
    cdef int word
    for word in range(words_in_use()):
        any |= conditions.words[word]
    return any == 0


cdef inline int next_in(const Battle* b, const Conditions* conditions, int previous) noexcept nogil:
    """In the table's order. NONE comes before the first, and after the last."""
    cdef int index = previous + 1
    cdef uint64_t rest
    while index < (MAX_CONDITIONS if has(b, MANY_CONDITIONS) else 64):
        rest = conditions.words[word_of(index)] >> (index & 63)
        if rest:
            return index + lowest_bit(rest)
        index = (index | 63) + 1 if may_have(MANY_CONDITIONS) else 64
    return NONE


cdef inline const Condition* condition_of(const Battle* b, int condition) noexcept nogil:
    check(0 <= condition < b.tables.condition_count)
    return &b.tables.conditions[condition]


cdef inline int stat_of(const Condition* condition, Stat stat) noexcept nogil:
    return condition.stats[<int>stat]


cdef inline const Conditions* conditions_of(const Battle* b, const Creature* c) noexcept nogil:
    return &extra_of(b, c).conditions


cdef inline bint bears(const Battle* b, const Creature* c, int condition) noexcept nogil:
    return c.keys and contains(conditions_of(b, c), condition)


cdef inline bint bears_any(const Battle* b, const Creature* c, const Conditions* conditions) noexcept nogil:
    cdef int condition = NONE
    while (condition := next_borne(b, c, ANY_KEY, condition)) != NONE:
        if contains(conditions, condition):
            return True
    return False


cdef inline int next_borne(const Battle* b, const Creature* c, uint32_t keys, int previous) noexcept nogil:
    """Like `next_in`, among the conditions that it bears which have any of these keys."""
    if not c.keys & keys:
        return NONE
    while (previous := next_in(b, conditions_of(b, c), previous)) != NONE:
        if condition_of(b, previous).keys & keys:
            break
    return previous


cdef inline int count_conditions(const Battle* b, const Creature* c) noexcept nogil:
    cdef int condition = NONE, count = 0
    while (condition := next_borne(b, c, ANY_KEY, condition)) != NONE:
        count += 1
    return count


cdef inline bint has_flag(const Creature* c, Stat stat) noexcept nogil:
    return c.keys >> stat & 1


cdef int sum_stat(const Battle* b, const Creature* c, Stat stat) noexcept nogil:
    cdef int condition = NONE, total = 0
    while (condition := next_in(b, conditions_of(b, c), condition)) != NONE:
        total += stat_of(condition_of(b, condition), stat)
    return total


cdef inline int stat_total(const Battle* b, const Creature* c, Stat stat) noexcept nogil:
    return sum_stat(b, c, stat) if has_flag(c, stat) else 0


cdef int best_armor(const Battle* b, const Creature* c) noexcept nogil:
    """Its kind's, or a condition's."""
    cdef int condition = NONE, armor = kind_of(b, c).armor
    while (condition := next_borne(b, c, 1 << ARMOR, condition)) != NONE:
        armor = max(armor, stat_of(condition_of(b, condition), ARMOR))
    return armor


cdef void summarise_conditions(const Battle* b, Creature* c) noexcept nogil:
    """Work out its `keys` and `telling`."""
    cdef int condition = NONE
    c.keys = c.telling = 0
    while (condition := next_in(b, conditions_of(b, c), condition)) != NONE:
        c.keys |= condition_of(b, condition).keys
        if condition_of(b, condition).keys & (KEYS_OF_ROLL | KEYS_OF_BLOW):
            c.telling = TOO_MANY if c.telling >> 2 * CONDITION_BITS else c.telling << CONDITION_BITS | condition + 1
