# Gaining and losing conditions.
# Uses base: bits; model: chain, conditions, effects, events, features, state, tables; space: trees; creatures: derived,
#   doses.


cdef void adjust_turn(const Battle* b, Creature* c, const Conditions* changed) noexcept nogil:
    """A change of conditions gives or takes AP at once. Ruling: the end of a penalty gives back none that it took."""
    cdef int condition = NONE, points, change = 0
    cdef bint tells = False
    while (condition := next_in(b, changed, condition)) != NONE:
        points = stat_of(condition_of(b, condition), ACTION_POINTS)
        change += points if bears(b, c, condition) else -max(0, points)
        tells |= points != 0
    if tells:
        c.ap = 0 if is_stunned(b, c) else max(0, min(c.ap + change, max(c.ap, full_action_points(b, c))))


cdef void update_conditions(Battle* b, Creature* c, bint critical) noexcept nogil:
    """All that follows from a change to its doses or its wounds."""
    cdef Conditions before = conditions_of(b, c)[0]
    cdef bint was_helpless = is_helpless(b, c)
    cdef Event* event
    cdef EventType change
    cdef int condition = NONE
    refresh_body(b, c)
    cdef Conditions changed = differences(&before, conditions_of(b, c))
    if c.acting:
        adjust_turn(b, c, &changed)
    if is_helpless(b, c) != was_helpless:
        refresh_weapons(b, c)
    if not is_empty(changed):
        stir(b, c)
        stir_sight(b, c)
    while rare(b.log != NULL) and (condition := next_in(b, &changed, condition)) != NONE:
        change = RECOVERED if contains(&before, condition) else AFFLICTED
        if logs(b, change):
            event = log_event(b.log, change, c.id)
            event.subject, event.flag = condition, critical


cdef bint afflict(Battle* b, Creature* c, int condition, Affliction dose, bint critical) noexcept nogil:
    """Give it a dose of the condition, unless it is immune.

    Ruling: a duration counts the ends of the bearer's turns, but not of one that is already under way.
    """
    if contains(&kind_of(b, c).immune_conditions, condition):
        return False
    dose.condition = condition
    if c.acting:
        dose.rounds += dose.rounds > 0
        dose.stand_takes_all += dose.stand_takes_all > 0
    add_dose(b, c, dose)
    update_conditions(b, c, critical)
    return True


cdef void recover(Battle* b, Creature* c) noexcept nogil:
    """Be rid of the doses that are OVER. Another dose, or a wound, may still impose the same condition."""
    drop_ended(b, c)
    update_conditions(b, c, False)


cdef void cure(Battle* b, Creature* c, int condition) noexcept nogil:
    cdef Affliction* dose
    cdef int place = 0
    while (dose := next_dose(b, c, condition, &place)) != NULL:
        dose.rounds = OVER
    recover(b, c)
