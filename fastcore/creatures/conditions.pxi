# Gaining and losing conditions.
# Uses base: bits; model: chain, effects, events, features, state; creatures: derived, doses.


cdef void adjust_turn(const Battle* b, Creature* c, uint64_t before) noexcept nogil:
    """A change of conditions gives or takes AP at once. Ruling: the end of a penalty gives back none that it took."""
    cdef uint64_t lost = those_with(b, before & ~c.conditions, ACTION_POINTS)
    cdef int change = stat_total(b, c.conditions & ~before, ACTION_POINTS)
    while lost:
        change -= max(0, stat_of(pop_condition(b, &lost), ACTION_POINTS))
    c.ap = 0 if is_stunned(b, c) else max(0, min(c.ap + change, max(c.ap, full_action_points(b, c))))


cdef void update_conditions(Battle* b, Creature* c, bint critical) noexcept nogil:
    """All that follows from a change to its doses or its wounds."""
    cdef uint64_t before = c.conditions
    cdef bint was_helpless = is_helpless(b, c)
    cdef Event* event
    cdef int condition
    refresh_body(b, c)
    cdef uint64_t changed = before ^ c.conditions
    if c.acting and has_flag(b, changed, ACTION_POINTS):
        adjust_turn(b, c, before)
    if is_helpless(b, c) != was_helpless:
        refresh_weapons(b, c)
    if changed:
        stir(b, c)
    while changed and is_logged(b):
        condition = pop_bit(&changed)
        event = log_event(b.log, RECOVERED if before >> condition & 1 else AFFLICTED, c.id)
        event.subject, event.flag = condition, critical


cdef bint afflict(Battle* b, Creature* c, int condition, Affliction dose, bint critical) noexcept nogil:
    """Give it a dose of the condition, unless it is immune.

    Ruling: a duration counts the ends of the bearer's turns, but not of one that is already under way.
    """
    if kind_of(b, c).immune_conditions & bit(condition):
        return False
    dose.condition = condition
    if c.acting:
        dose.rounds += dose.rounds > 0
        dose.stand_takes_all += dose.stand_takes_all > 0
    add_dose(b, c, dose)
    update_conditions(b, c, critical)
    return True


cdef void recover(Battle* b, Creature* c, uint64_t places) noexcept nogil:
    """End the doses at these places in its list. Another dose, or a wound, may still impose the same condition."""
    drop_doses(b, c, places)
    update_conditions(b, c, False)
