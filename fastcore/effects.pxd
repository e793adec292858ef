# Effects: the one mechanism behind techniques' riders, weapons' on-hit effects and abilities.
from affray.fastcore.rolls cimport Degree, rider_dc
from affray.fastcore.state cimport Action, Battle, Creature, Riders, kind_of
from affray.fastcore.tables cimport NONE, Effect, Option


cdef Degree resist_effect(Battle* b, Creature* c, Creature* target, const Effect* effect, int taken) noexcept nogil
cdef int apply_effects(
    Battle* b, Creature* c, Creature* target, int first, int count, int taken, const Action* action
) noexcept nogil
cdef int settle_riders(
    Battle* b, Creature* target, const Option* option, const Action* action, Riders* riders
) noexcept nogil
cdef int use_ability(Battle* b, Creature* c, const Option* option, const Action* action) noexcept nogil
cdef int weapon_to_drop(const Battle* b, const Creature* c) noexcept nogil
cdef bint would_take_hold(const Battle* b, const Creature* target, const Effect* effect) noexcept nogil


cdef inline bint effect_applies(
    const Battle* b, const Creature* target, const Effect* effect, int taken
) noexcept nogil:
    """Whether a hit that dealt `taken` calls for the effect's save at all."""
    if effect.immune >> kind_of(b, target).type & 1 or (effect.needs_damage and taken == 0):
        return False
    return effect.damage.dice or would_take_hold(b, target, effect)


cdef inline int effect_dc(const Effect* effect, int taken) noexcept nogil:
    return rider_dc(taken) if effect.dc == NONE else effect.dc
