# What must be looked at again when a creature has changed: its stance, and the doses that are tied to or by it.
#
# A stance holds the keys of standing passives that are read too often to be worked out each time, such as Speed.
#
# Uses base: bits; model: chain, effects, events, features, passives, state, tables; space: geometry, neighbours,
#   occupancy; creatures: conditions, derived, doses; rules: standing.

from libc.string cimport memset


cdef Stance stance_of(const Battle* b, const Creature* c) noexcept nogil:
    cdef Moment moment = moment_for(c, NULL)
    cdef Standing standing
    cdef Stance stance
    cdef const Passive* passive
    cdef int index, mode, percent = 100
    memset(&stance, 0, sizeof(Stance))
    for index in range(gather(b, &moment, KEYS_OF_STANCE, &standing)):
        passive = standing.passives[index]
        stance.flags |= passive.keys & STANCE_FLAGS
        if passive.keys >> KEY_SPEED & 1:
            percent = min(percent * max(number_of(b, &standing, index, KEY_SPEED), 0) // 100, <int>MOST_SPEED_PERCENT)
        for mode in range(3):
            if passive.max_speed[mode] != NONE and not 0 < stance.max_speed[mode] <= passive.max_speed[mode]:
                stance.max_speed[mode] = passive.max_speed[mode] + 1
    stance.speed_change = percent - 100
    stance.action_points = clamped(total_in_force(b, &standing, ACTION_POINTS), MOST_BONUS)
    return stance


cdef void review_stance(Battle* b, Creature* c) noexcept nogil:
    """AP come and go at once, as a condition's do."""
    if not ((b.tables.keys | b.tables.aura_keys) & KEYS_OF_STANCE and c.status == ACTIVE):
        return
    cdef Stance* stance = &extra_of(b, c).stance
    cdef int before = stance.action_points, speed = c.speed
    stance[0] = stance_of(b, c)
    refresh(b, c)
    cdef int change = stance.action_points - before
    if c.acting:  # The end of a penalty gives back none that it took.
        c.ap = max(0, min(c.ap + (change if change < 0 else max(stance.action_points, 0) - max(before, 0)), 255))
    if c.acting and is_stunned(b, c):
        c.ap = 0
    if is_logged(b) and (c.speed != speed or stance.action_points != before):
        log_event(b.log, <EventType>TOUCHED, c.id)


cdef void review_everyone(Battle* b) noexcept nogil:
    cdef int id
    for id in range(b.state.count if has(b, PASSIVES) and (b.tables.keys | b.tables.aura_keys) & KEYS_OF_STANCE else 0):
        review_stance(b, creature(b, id))


cdef inline bint is_broken(const Battle* b, const Creature* c, const Affliction* dose) noexcept nogil:
    cdef const Creature* source = creature(b, dose.source)
    if source.status != ACTIVE:
        return True
    return dose.tie == WHILE_IN_REACH and between(b, source, c) > max(source.reach, source.threat)


cdef void loosen(Battle* b, Creature* c) noexcept nogil:
    """End its doses whose ties have broken."""
    cdef Affliction* doses = doses_of(b, c)
    cdef bint ended = False
    cdef int index
    for index in range(c.doses):
        if doses[index].tie and is_broken(b, c, &doses[index]):
            doses[index].rounds, ended = OVER, True
    if ended:
        recover(b, c)


cdef inline void note_ties(Battle* b, const Creature* c) noexcept nogil:
    """Set `is_tied` at both ends of each."""
    cdef int index
    for index in range(c.doses):
        if doses_of(b, c)[index].tie:
            extra_of(b, c).is_tied = b.extras[doses_of(b, c)[index].source].is_tied = True


cdef void review(Battle* b, Creature* c) noexcept nogil:
    """And with it, those that its auras may reach."""
    cdef int32_t found[MAX_FOUND]
    cdef int index
    if extra_of(b, c).is_tied:
        extra_of(b, c).is_tied = False
        for index in range(b.state.count):
            if (index == c.id or b.extras[index].is_tied) and creature(b, index).status == ACTIVE:
                loosen(b, creature(b, index))
                note_ties(b, creature(b, index))
    review_stance(b, c)
    if b.tables.profiles[c.kind].aura_keys & KEYS_OF_STANCE and c.y:
        for index in range(everyone_within(b, place_of(c), b.tables.widest_aura, found)):
            review_stance(b, creature(b, found[index]))
