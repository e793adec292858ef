# What each operation of an effect does. Saves, timing, events and the odds are the same for all: see effects.pxi.
# Uses base: bits; model: events, features, outcomes, state, tables; dice: rolling; creatures: conditions, derived,
#   health; rules: damage.


cdef int weapon_to_drop(const Battle* b, const Creature* c) noexcept nogil:
    """A slot, or NONE. Ruling: the target's choice is its off hand."""
    cdef const Kind* kind = kind_of(b, c)
    cdef int held = c.ready & ~kind.always_ready
    if kind.off_hand != NONE and held >> kind.off_hand & 1:
        return kind.off_hand
    return c.hand if c.hand != NONE and held >> c.hand & 1 else NONE


cdef void disarm(Battle* b, Creature* c) noexcept nogil:
    cdef int slot = weapon_to_drop(b, c)
    cdef Gear* gear = gear_of(b, c, slot)
    cdef Event* event
    gear.x, gear.y = c.x, c.y
    c.dropped |= 1 << slot
    if c.hand == slot:
        c.hand = NONE
    refresh_weapons(b, c)
    if is_logged(b):
        event = log_event(b.log, DISARMED, c.id)
        event.subject, event.x, event.y = slot, c.x, c.y


cdef inline bint is_immediate(const Operation* operation) noexcept nogil:
    """Whether it is done as soon as the save is rolled. Any other is a rider, and waits for the end of an attack."""
    return operation.tag in (OP_DAMAGE, OP_HEAL)


cdef inline bint would_change(const Battle* b, const Creature* target, const Operation* operation) noexcept nogil:
    """If no operation of an effect would, no save is rolled."""
    if operation.tag == OP_CONDITION:
        return not kind_of(b, target).immune_conditions & bit(operation.amount)
    if operation.tag == OP_DISARM:
        return weapon_to_drop(b, target) != NONE
    return True


cdef void operate(
    Battle* b, Creature* c, Creature* target, const Operation* operation, Degree degree, const Action* action
) noexcept nogil:
    """Do it to an active target that it would change, after a save of that `degree`. If immediate, `action` is NULL."""
    cdef Affliction terms
    cdef int amount
    if operation.tag == OP_HEAL:
        heal(b, c, target, roll_dice(b, &c.stream, operation.damage.dice))
    elif operation.tag == OP_DAMAGE:
        amount = roll_inner(b, c, target, &operation.damage, FULL if degree <= FAILURE else HALF)
        harm(b, c, target, harm_of(amount, NONE, NONE, False))
    elif operation.tag == OP_CONDITION:
        terms = operation.critical if degree == CRITICAL_FAILURE else operation.usual
        if has_flag(b, bit(operation.amount), STOPS_CHOSEN_SPEED):
            terms.value = 1 << action.speed
        afflict(b, target, operation.amount, terms, degree == CRITICAL_FAILURE)
    elif operation.tag == OP_DISARM:
        disarm(b, target)
