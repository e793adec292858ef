# A creature's doses. Each keeps its own value and its own way of ending, and the worst that remains counts.
# Uses base: bits; model: conditions, effects, features, state.


cdef enum:
    FOREVER = 1 << 15
    OVER = -1  # As a dose's `rounds`, until `drop_ended` takes it out.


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
    return one | other if stat_of(condition_of(b, condition), STOPS_CHOSEN_SPEED) else max(one, other)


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
    if stat_of(condition_of(b, dose.condition), PRONE):
        return dose.end_cost >= other.end_cost and dose.stand_takes_all >= other.stand_takes_all
    return is_no_sooner(dose.end_cost, other.end_cost)


cdef inline Affliction* next_dose(const Battle* b, const Creature* c, int condition, int* place) noexcept nogil:
    """Of that condition, from that place in its list on; or NULL. It moves `place` past the one that it finds."""
    cdef Affliction* doses = doses_of(b, c)
    while place[0] < c.doses:
        place[0] += 1
        if doses[place[0] - 1].condition == condition:
            return &doses[place[0] - 1]
    return NULL


cdef inline bint has_dose(const Battle* b, const Creature* c, int condition) noexcept nogil:
    cdef int place = 0
    return next_dose(b, c, condition, &place) != NULL


cdef inline Conditions dosed_conditions(const Battle* b, const Creature* c) noexcept nogil:
    """Those of which it has a dose."""
    cdef Conditions dosed = no_conditions()
    cdef int place
    for place in range(c.doses):
        include_condition(&dosed, doses_of(b, c)[place].condition)
    return dosed


cdef void drop_ended(Battle* b, Creature* c) noexcept nogil:
    cdef Affliction* doses = doses_of(b, c)
    cdef int place, kept = 0
    for place in range(c.doses):
        doses[kept] = doses[place]
        kept += doses[place].rounds != OVER
    c.doses = kept


cdef void end_briefest_spare(Battle* b, Creature* c, int coming) noexcept nogil:
    """Of the doses whose condition has another, or is the one `coming`."""
    cdef Affliction* doses = doses_of(b, c)
    cdef Affliction* briefest = NULL
    cdef Conditions seen = no_conditions(), spare = no_conditions()
    cdef int place
    include_condition(&spare, coming)
    for place in range(c.doses):
        include_condition(&spare if contains(&seen, doses[place].condition) else &seen, doses[place].condition)
    for place in range(c.doses):
        if contains(&spare, doses[place].condition):
            if briefest == NULL or expected_turns(&doses[place]) < expected_turns(briefest):
                briefest = &doses[place]
    briefest.rounds = OVER


cdef void add_dose(Battle* b, Creature* c, Affliction dose) noexcept nogil:
    """Of two doses of which one outdoes the other, only that one is kept. A full list gives up a spare one."""
    cdef Affliction* doses = doses_of(b, c)
    cdef int place
    for place in range(c.doses):
        if outdoes(b, &doses[place], &dose):
            return
    for place in range(c.doses):
        if outdoes(b, &dose, &doses[place]):
            doses[place].rounds = OVER
    drop_ended(b, c)
    if c.doses == b.tables.condition_count:
        end_briefest_spare(b, c, dose.condition)
        drop_ended(b, c)
    check(c.doses < b.tables.condition_count)
    doses[c.doses] = dose
    c.doses += 1


cdef const Affliction* worst_dose(const Battle* b, const Creature* c, int condition, bint for_points) noexcept nogil:
    """The strongest, and of those the longest; `for_points`, among those that AP can end. NULL if there is none."""
    cdef const Affliction* worst = NULL
    cdef const Affliction* dose
    cdef int place = 0
    while (dose := next_dose(b, c, condition, &place)) != NULL:
        if for_points and dose.end_cost == 0:
            continue
        if worst == NULL or dose.value > worst.value:
            worst = dose
        elif dose.value == worst.value and for_points and dose.end_cost > worst.end_cost:
            worst = dose
        elif dose.value == worst.value and not for_points and expected_turns(dose) > expected_turns(worst):
            worst = dose
    return worst
