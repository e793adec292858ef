"""The less common parts of damage."""

from affray.fastcore.events cimport PORTION, Event, record
from affray.fastcore.statistics cimport pop_bit
from affray.fastcore.tables cimport NONE, Kind


cdef void add_bonus(const Battle* b, const Creature* c, const Strike* strike, Blow* blow) noexcept nogil:
    """Add the one instance of bonus damage that has the highest mean."""
    cdef const Damage* best = &strike.bonus
    cdef const Condition* condition
    cdef uint64_t rest = c.conditions & strike.boosts if strike.weapon_damage else 0
    cdef int index, might, mean, constant = 0, highest = b.tables.dice[best.dice].mean
    while rest:
        condition = pop_condition(b, &rest)
        might = condition.bonus_might * kind_of(b, c).might
        mean = b.tables.dice[condition.bonus.dice].mean + might * MEAN_SCALE
        if mean > highest and condition.bonus.dice | condition.bonus_might:
            best, constant, highest = &condition.bonus, might, mean
    if best.dice == 0 and constant == 0:
        return
    for index in range(blow.count):
        if best.type == NONE or best.type == blow.portions[index].type:
            blow.portions[index].bonus_dice = best.dice
            blow.portions[index].constant += constant
            return
    add_portion(b, NULL, best, constant, blow)


cdef int resisted_by_kind(const Battle* b, const Creature* target, int type, int amount) noexcept nogil:
    """Ruling: vulnerability doubles and resistance halves before flat resistance comes off."""
    cdef const Kind* kind = kind_of(b, target)
    if kind.ignores >> type & 1:
        return 0
    return max(0, (amount << (kind.doubles >> type & 1) >> (kind.halves >> type & 1)) - kind.resist[type])


cdef int kindest_type(const Battle* b, const Creature* target, const Damage* damage, int mean) noexcept nogil:
    """Ruling: a weapon with a choice of damage types deals the one that its mean damage gets through best."""
    cdef uint64_t rest = damage.alternatives
    cdef int other, best = damage.type
    mean = max(mean, 2)
    while rest:
        other = pop_bit(&rest)
        if resisted(b, target, other, mean, FULL) > resisted(b, target, best, mean, FULL):
            best = other
    return best


cdef void log_portions(Battle* b, const Creature* target, const Blow* blow, int halves) noexcept nogil:
    cdef const Portion* portion
    cdef Event* event
    cdef int index
    for index in range(blow.count):
        portion = &blow.portions[index]
        event = record(b.log, PORTION, target.id)
        event.subject, event.total = portion.type, portion.amount * halves >> 1
        event.amount = resisted(b, target, portion.type, portion.amount, halves)


cdef int suffer_dice(Battle* b, Creature* roller, Creature* target, const Damage* damage, int halves) noexcept nogil:
    """Roll damage that works from within, as bleeding and venom do: it meets resistance, but not Soak."""
    cdef Blow blow
    plan_plain_blow(b, damage, 0, &blow)
    roll_blow(b, roller, &blow)
    if is_logged(b):
        log_portions(b, target, &blow, halves)
    return resisted(b, target, blow.portions[0].type, blow.portions[0].amount, halves)
