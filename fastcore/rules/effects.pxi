# Effects: the one mechanism behind techniques' riders, weapons' on-hit effects and abilities.
# Uses model: events, features, outcomes, state, tables; creatures: health; rules: operations, saving_throws.

from libc.string cimport memset


cdef bint would_take_hold(const Battle* b, const Creature* target, const Effect* effect) noexcept nogil:
    """Whether a failed save would leave the target with something more than a change of HP."""
    cdef const Operation* operation
    cdef int index
    for index in range(effect.operation_count):
        operation = operation_of(b, effect, index)
        if not is_immediate(operation) and would_change(b, target, operation):
            return True
    return False


cdef inline bint effect_applies(
    const Battle* b, const Creature* target, const Effect* effect, int taken
) noexcept nogil:
    """Whether a hit that dealt `taken` calls for the effect's save at all."""
    if effect.immune >> kind_of(b, target).type & 1 or (effect.needs_damage and taken == 0):
        return False
    cdef int index
    for index in range(effect.operation_count):
        if would_change(b, target, operation_of(b, effect, index)):
            return True
    return False


cdef inline int effect_dc(const Effect* effect, int taken) noexcept nogil:
    return rider_dc(taken) if effect.dc == NONE else effect.dc


cdef Degree resist_effect(Battle* b, Creature* c, Creature* target, const Effect* effect, int taken) noexcept nogil:
    """Roll the save, if it has one, and do the immediate operations. The caller has `inflict` do the rest."""
    if target.status != ACTIVE or not effect_applies(b, target, effect, taken):
        return CRITICAL_SUCCESS
    cdef Degree degree = FAILURE
    cdef int index
    if effect.save != NO_SAVE:
        degree = roll_save(b, target, effect.save, effect_dc(effect, taken), effect, NONE)
    for index in range(effect.operation_count if degree <= FAILURE or effect.half_on_save else 0):
        if is_immediate(operation_of(b, effect, index)) and target.status == ACTIVE:
            operate(b, c, target, operation_of(b, effect, index), degree, NULL)
    return degree


cdef bint inflict(
    Battle* b, Creature* c, Creature* target, const Effect* effect, Degree degree, const Action* action
) noexcept nogil:
    """Do the operations that follow a failed save and are not immediate. Say whether any took hold."""
    cdef const Operation* operation
    cdef bint took_hold = False
    cdef int index
    for index in range(effect.operation_count):
        operation = operation_of(b, effect, index)
        if not is_immediate(operation) and target.status == ACTIVE and would_change(b, target, operation):
            operate(b, c, target, operation, degree, action)
            took_hold = True
    if took_hold and is_logged(b):
        log_event(b.log, AFFECTED, target.id)
    return took_hold


cdef int apply_effects(
    Battle* b, Creature* c, Creature* target, int first, int count, int taken, const Action* action
) noexcept nogil:
    """Resolve effects at once, for an action with no rolls left to make. Return how many took hold."""
    cdef Degree degree
    cdef int index, inflicted = 0
    for index in range(first, first + count):
        degree = resist_effect(b, c, target, &b.tables.effects[index], taken)
        if degree <= FAILURE:
            inflicted += inflict(b, c, target, &b.tables.effects[index], degree, action)
    return inflicted


cdef int settle_riders(
    Battle* b, Creature* c, Creature* target, const Option* option, const Action* action, Riders* riders
) noexcept nogil:
    """End an attack action's dealings with one target, and clear `riders`. Return how many effects took hold.

    Ruling: like wounds, riders wait for this moment, so that no roll of an action changes the odds of the next.
    """
    cdef const Strike* strike
    cdef int index, effect, inflicted = 0
    if target.status == ACTIVE:
        for index in range(option.strike_count):
            strike = strike_of(b, option, index)
            for effect in range(strike.effect_count):
                if riders.failed[index] >> effect & 1:
                    inflicted += inflict(
                        b, c, target, &b.tables.effects[strike.first_effect + effect],
                        CRITICAL_FAILURE if riders.fumbled[index] >> effect & 1 else FAILURE, action,
                    )
        if riders.wounds:
            disable_parts(b, target, riders.wounds)
    memset(riders, 0, sizeof(Riders))
    return inflicted


cdef int use_ability(Battle* b, Creature* c, const Option* option, const Action* action) noexcept nogil:
    """Resolve a legal option that has no strikes. Return how many effects took hold."""
    cdef Creature* target = c if action.target == NONE else creature(b, action.target)
    return apply_effects(b, c, target, option.first_effect, option.effect_count, 0, action)
