# Effects: the one mechanism behind techniques' riders, weapons' on-hit effects and abilities.
# Uses base: bits; model: events, features, outcomes, state, tables; dice: rolling; creatures: conditions, derived,
#   health; rules: damage, saving_throws.

from libc.string cimport memset


cdef int weapon_to_drop(const Battle* b, const Creature* c) noexcept nogil:
    """A slot, or NONE. Ruling: the target's choice is its off hand."""
    cdef const Kind* kind = kind_of(b, c)
    cdef int held = c.ready & ~kind.always_ready
    if kind.off_hand != NONE and held >> kind.off_hand & 1:
        return kind.off_hand
    return c.hand if c.hand != NONE and held >> c.hand & 1 else NONE


cdef bint would_take_hold(const Battle* b, const Creature* target, const Effect* effect) noexcept nogil:
    if effect.condition != NONE and not kind_of(b, target).immune_conditions & bit(effect.condition):
        return True
    return effect.disarms and weapon_to_drop(b, target) != NONE


cdef inline bint effect_applies(
    const Battle* b, const Creature* target, const Effect* effect, int taken
) noexcept nogil:
    """Whether a hit that dealt `taken` calls for the effect's save at all."""
    if effect.immune >> kind_of(b, target).type & 1 or (effect.needs_damage and taken == 0):
        return False
    return effect.damage.dice or would_take_hold(b, target, effect)


cdef inline int effect_dc(const Effect* effect, int taken) noexcept nogil:
    return rider_dc(taken) if effect.dc == NONE else effect.dc


cdef bint disarm(Battle* b, Creature* c) noexcept nogil:
    cdef int slot = weapon_to_drop(b, c)
    if slot == NONE:
        return False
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
    return True


cdef Degree resist_effect(Battle* b, Creature* c, Creature* target, const Effect* effect, int taken) noexcept nogil:
    """Roll the save, if it has one, and deal the effect's own damage. The rest is the caller's to apply."""
    if target.status != ACTIVE or not effect_applies(b, target, effect, taken):
        return CRITICAL_SUCCESS
    cdef Degree degree = FAILURE
    if effect.save != NO_SAVE:
        degree = roll_save(b, target, effect.save, effect_dc(effect, taken))
    if effect.damage.dice and (degree <= FAILURE or effect.half_on_save):
        taken = suffer_dice(b, c, target, &effect.damage, FULL if degree <= FAILURE else HALF)
        harm(b, c, target, harm_of(taken, NONE, NONE, False))
    return degree


cdef bint inflict(
    Battle* b, Creature* target, const Effect* effect, bint critical, const Action* action
) noexcept nogil:
    cdef Affliction terms = effect.critical if critical else effect.usual
    cdef bint took_hold = False
    if effect.condition != NONE:
        if b.tables.conditions[effect.condition].stops_chosen_speed:
            terms.value = 1 << action.speed
        took_hold = afflict(b, target, effect.condition, terms, critical)
    return (effect.disarms and disarm(b, target)) or took_hold


cdef int apply_effects(
    Battle* b, Creature* c, Creature* target, int first, int count, int taken, const Action* action
) noexcept nogil:
    """Resolve effects at once, for an action with no rolls left to make. Return how many took hold."""
    cdef Degree degree
    cdef int index, inflicted = 0
    for index in range(first, first + count):
        degree = resist_effect(b, c, target, &b.tables.effects[index], taken)
        if degree <= FAILURE and target.status == ACTIVE:
            inflicted += inflict(b, target, &b.tables.effects[index], degree == CRITICAL_FAILURE, action)
    return inflicted


cdef int settle_riders(
    Battle* b, Creature* target, const Option* option, const Action* action, Riders* riders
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
                        b, target, &b.tables.effects[strike.first_effect + effect],
                        riders.fumbled[index] >> effect & 1, action,
                    )
        if riders.wounds:
            disable_parts(b, target, riders.wounds)
    memset(riders, 0, sizeof(Riders))
    return inflicted


cdef int use_ability(Battle* b, Creature* c, const Option* option, const Action* action) noexcept nogil:
    """Resolve a legal option that has no strikes. Return how many effects took hold."""
    cdef Creature* target = c if action.target == NONE else creature(b, action.target)
    if option.heal:
        heal(b, c, target, roll_dice(b, &c.stream, option.heal))
    return apply_effects(b, c, target, option.first_effect, option.effect_count, 0, action)
