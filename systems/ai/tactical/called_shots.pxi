# Which part to aim for.
# Uses model: conditions, grid, outcomes, state, tables; creatures: health, weapons; rules: attack_rolls, legality.


cdef int best_part(const Battle* b, int band, const Creature* target) noexcept nogil:
    """The best part that a wound could still disable to some purpose before the target falls, or NONE."""
    cdef const Exposure* exposure = exposure_of(b, target, band)
    cdef const int32_t* pools = pools_of(b, target)
    cdef const Strike* theirs = usual_strike(b, target)
    cdef uint64_t limbs = theirs.limbs * (not theirs.any_limb)
    cdef uint64_t telling = (exposure.crippling | limbs * (limbs & target.wounds == 0)) & ~target.wounds
    cdef int place, index, wound, life = hp_left(target)
    for place in range(exposure.ranked_count):
        index, wound = exposure.ranked[place], exposure.ranked_wounds[place]
        if (telling >> index) & (pools[index] < life):
            if not (bears(b, target, wound) or contains(&kind_of(b, target).immune_conditions, wound)):
                return index
    return NONE


cdef int calling_gain(const Battle* b, int band, const Creature* target) noexcept nogil:
    """What aiming for the best part adds to the worth of damage, in percent: its wound, over the life that is left."""
    cdef int index = best_part(b, band, target)
    if index == NONE or not b.tables.rules.wounds:
        return 0
    cdef int64_t pool = max(pools_of(b, target)[index], hp_left(target) // 8, 1)
    cdef int severity = b.tables.weights[b.tables.parts[body_of(b, target).first_part + index].wound].severity
    return <int>min(severity * (hp_left(target) - pool) // pool, 100)


cdef inline Action with_called_shot(
    const Battle* b, const Creature* c, Action action, const Creature* target
) noexcept nogil:
    """Call the shot, and choose the speed to maim."""
    cdef const Option* option = option_of(b, c, action.option)
    if option.maims:
        action.speed = FLY if target.gait == FLYING else SWIM if target.gait == SWIMMING else LAND
    if b.tables.rules.wounds and c.focused and option.strike_count and not is_object(target):
        if strike_of(b, option, 0).delivery == DIRECT and not strike_of(b, option, 0).nonlethal:
            action.part = best_part(b, band_against(b, c, strike_of(b, option, 0), target), target)
            if option.strike_count > 1 and aim_refusal(b, c, option, &action) != LEGAL:
                action.part = NONE
    return action
