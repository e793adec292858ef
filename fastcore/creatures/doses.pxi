# A creature's doses. Each keeps its own value and its own way of ending, and the worst that remains counts.
# Uses base: bits; model: effects, features, state, tables.


cdef enum:
    FOREVER = 1 << 15


cdef int expected_turns(const Affliction* dose) noexcept nogil:
    """How long it lasts if its bearer spends nothing on it."""
    cdef int _, turns = FOREVER
    if may_have(PASSIVES) and rare(dose.save):
        turns = 2
    elif dose.flat_checks and dose.flat_dc <= 20:
        turns = 16
        for _ in range(dose.flat_checks):
            turns = min(turns * 20 // (21 - max(dose.flat_dc, 1)), 16 * FOREVER)
        turns //= 16
    return min(turns, dose.rounds) if dose.rounds else turns


cdef inline int worse_value(const Battle* b, int condition, int one, int other) noexcept nogil:
    return one | other if has_flag(b, bit(condition), STOPS_CHOSEN_SPEED) else max(one, other)


cdef inline bint is_no_sooner(int limit, int other) noexcept nogil:
    """Of two limits, where 0 is none."""
    return limit == 0 or limit >= other > 0


cdef bint outdoes(const Battle* b, const Affliction* dose, const Affliction* other) noexcept nogil:
    """Whether it is of the same condition, no weaker, and no easier to be rid of in any way."""
    if dose.condition != other.condition or worse_value(b, dose.condition, dose.value, other.value) != dose.value:
        return False
    if not (is_no_sooner(dose.rounds, other.rounds) and is_no_sooner(dose.flat_checks, other.flat_checks)):
        return False
    if dose.flat_checks and dose.flat_dc < other.flat_dc:
        return False
    if (dose.save and (dose.save != other.save or dose.dc < other.dc)) or dose.escape_dc < other.escape_dc:
        return False
    if dose.tie and (dose.tie > other.tie or dose.source != other.source):
        return False
    if has_flag(b, bit(dose.condition), PRONE):
        return dose.end_cost >= other.end_cost and dose.stand_takes_all >= other.stand_takes_all
    return is_no_sooner(dose.end_cost, other.end_cost)


cdef void drop_doses(Battle* b, Creature* c, uint64_t places) noexcept nogil:
    """Those at these places in its list, as bits. It also works out `afflicted`."""
    cdef Affliction* doses = doses_of(b, c)
    cdef int index, kept = 0
    c.afflicted = 0
    for index in range(dose_count(b, c)):
        if not places >> index & 1:
            doses[kept] = doses[index]
            c.afflicted |= bit(doses[kept].condition)
            kept += 1
    extra_of(b, c).doses = kept


cdef uint64_t places_of(const Battle* b, const Creature* c, uint64_t conditions) noexcept nogil:
    """In its list, of the doses of these conditions, as bits."""
    cdef uint64_t places = 0
    cdef int index
    for index in range(dose_count(b, c) if c.afflicted & conditions else 0):
        places |= (conditions >> doses_of(b, c)[index].condition & 1) << index
    return places


cdef uint64_t briefest_spare(const Battle* b, const Creature* c, int coming) noexcept nogil:
    """The place, as a bit, of the briefest dose whose condition has another, or is the one `coming`."""
    cdef const Affliction* doses = doses_of(b, c)
    cdef int index, briefest = NONE
    for index in range(dose_count(b, c)):
        if doses[index].condition == coming or places_of(b, c, bit(doses[index].condition)) != bit(index):
            if briefest == NONE or expected_turns(&doses[index]) < expected_turns(&doses[briefest]):
                briefest = index
    return 0 if briefest == NONE else bit(briefest)


cdef void add_dose(Battle* b, Creature* c, Affliction dose) noexcept nogil:
    """Of two doses of which one outdoes the other, only that one is kept. A full list gives up a spare one."""
    cdef Affliction* doses = doses_of(b, c)
    cdef uint64_t outdone = 0
    cdef int index
    for index in range(dose_count(b, c)):
        if outdoes(b, &doses[index], &dose):
            return
        outdone |= <uint64_t>outdoes(b, &dose, &doses[index]) << index
    if not outdone and dose_count(b, c) == b.tables.condition_count:
        outdone = briefest_spare(b, c, dose.condition)
    drop_doses(b, c, outdone)
    check(dose_count(b, c) < b.tables.condition_count)
    doses[dose_count(b, c)] = dose
    extra_of(b, c).doses += 1
    c.afflicted |= bit(dose.condition)


cdef const Affliction* worst_dose(const Battle* b, const Creature* c, int condition, bint for_points) noexcept nogil:
    """The strongest, and of those the longest; `for_points`, among those that AP can end. NULL if there is none."""
    cdef const Affliction* worst = NULL
    cdef const Affliction* dose
    cdef uint64_t rest = places_of(b, c, bit(condition))
    while rest:
        dose = &doses_of(b, c)[pop_bit(&rest)]
        if for_points and dose.end_cost == 0:
            continue
        if worst == NULL or dose.value > worst.value:
            worst = dose
        elif dose.value == worst.value and for_points and dose.end_cost > worst.end_cost:
            worst = dose
        elif dose.value == worst.value and not for_points and expected_turns(dose) > expected_turns(worst):
            worst = dose
    return worst
