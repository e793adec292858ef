# Gaining and losing conditions.
# Uses base: bits; model: events, features, state, tables; creatures: derived.


cdef enum:
    FOREVER = 1 << 15


cdef int expected_turns(const Affliction* terms) noexcept nogil:
    """How long it lasts if its bearer spends nothing on it."""
    cdef int _, turns = FOREVER
    if terms.flat_checks and terms.flat_dc <= 20:
        turns = 16
        for _ in range(terms.flat_checks):
            turns = min(turns * 20 // (21 - max(terms.flat_dc, 1)), 16 * FOREVER)
        turns //= 16
    return min(turns, terms.rounds) if terms.rounds else turns


cdef Affliction worse_of(const Battle* b, int condition, Affliction old, Affliction new) noexcept nogil:
    """Ruling: the worse state is the one that should last longer, with the higher value and the higher costs."""
    cdef Affliction worse = new if expected_turns(&new) >= expected_turns(&old) else old
    if has_flag(b, bit(condition), STOPS_CHOSEN_SPEED):
        worse.value = old.value | new.value
    else:
        worse.value = max(old.value, new.value)
    if worse.end_cost or has_flag(b, bit(condition), PRONE):
        worse.end_cost = max(old.end_cost, new.end_cost)
    worse.stand_takes_all = max(old.stand_takes_all, new.stand_takes_all)
    return worse


cdef bint afflict(Battle* b, Creature* c, int condition, Affliction terms, bint critical) noexcept nogil:
    """Give it the condition, unless it is immune.

    Ruling: a duration counts the ends of the bearer's turns, but not of one that is already under way.
    """
    cdef Event* event
    if kind_of(b, c).immune_conditions & bit(condition):
        return False
    if c.acting:
        terms.rounds += terms.rounds > 0
        terms.stand_takes_all += terms.stand_takes_all > 0
    if c.afflicted & bit(condition):
        terms = worse_of(b, condition, affliction_of(b, c, condition)[0], terms)
    affliction_of(b, c, condition)[0] = terms
    c.afflicted |= bit(condition)
    refresh_body(b, c)
    if is_logged(b):
        event = log_event(b.log, AFFLICTED, c.id)
        event.subject, event.flag = condition, critical
    return True


cdef void recover(Battle* b, Creature* c, int condition) noexcept nogil:
    """End a condition that it is afflicted with. A wound may still impose the same one."""
    c.afflicted &= ~bit(condition)
    refresh_body(b, c)
    if is_logged(b):
        log_event(b.log, RECOVERED, c.id).subject = condition
