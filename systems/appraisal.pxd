# What the tactical AI thinks that things are worth, worked out from the rules' data, in whole numbers.
#
# Everything is priced as damage. A point of damage to a creature is worth its `rate`: the harm that it does in a turn,
# over the HP that it has left. So the dangerous and the nearly beaten draw the fire, and a condition is worth the
# damage that it prevents or lets in. Damage is in MEAN_SCALE and chances are in CERTAIN.
from libc.stdint cimport int64_t, uint64_t

from affray.fastcore.health cimport vigour
from affray.fastcore.rolls cimport UNKNOWN
from affray.fastcore.state cimport Action, Battle, Creature, has_goals, is_object
from affray.fastcore.tables cimport MEAN_SCALE, NONE, Option, Strike


cdef enum:
    CHANCE_BITS = 10
    CERTAIN = 1 << CHANCE_BITS
    RATE_BITS = 16

cdef struct Mark:  # A creature as something to harm or to help.
    const Creature* creature
    int64_t rate
    int64_t life  # Damage that would fell it.
    int distance
    int into_melee  # See rolls.reassess.
    int option  # One whose `value` against it, from here, is known already; or NONE.
    int64_t value

cdef struct Appraiser:
    const Battle* b
    const Creature* c
    int64_t own_rate
    int64_t enemy_rate  # Of the nearest enemy.


cdef int64_t stake_in(const Battle* b, const Creature* c, const Creature* target) noexcept nogil
cdef int64_t attack_value(const Appraiser* a, const Option* option, Mark* mark, int distance) noexcept nogil
cdef int64_t blast_value(
    const Appraiser* a, const Option* option, const Action* action, bint* harms_friends
) noexcept nogil
cdef int64_t burden(const Appraiser* a, const Mark* mark, int condition, int value) noexcept nogil
cdef int64_t support_value(const Appraiser* a, const Option* option, const Mark* mark, int quarters_now) noexcept nogil
cdef int best_part(const Battle* b, const Creature* c, const Strike* strike, const Creature* target) noexcept nogil


cdef inline int64_t menace_of(const Battle* b, const Creature* c) noexcept nogil:
    return b.tables.profiles[c.kind].menace


cdef inline int64_t blow_of(const Battle* b, const Creature* c) noexcept nogil:
    return b.tables.profiles[c.kind].blow


cdef inline int64_t rate_of(const Battle* b, const Creature* c, const Creature* target) noexcept nogil:
    cdef uint64_t stake = stake_in(b, c, target) if has_goals(b) or is_object(target) else menace_of(b, target)
    return (stake > 0) + (stake << RATE_BITS) // (<uint64_t>max(vigour(target), 1) * MEAN_SCALE)


cdef inline void set_mark(
    const Battle* b, const Creature* c, const Creature* target, int distance, Mark* mark
) noexcept nogil:
    mark.creature = target
    mark.rate, mark.life = rate_of(b, c, target), <int64_t>vigour(target) * MEAN_SCALE
    mark.distance, mark.into_melee, mark.option = distance, UNKNOWN, NONE


cdef inline bint is_outmatched(const Appraiser* a, const Mark* mark) noexcept nogil:
    """Whether the mark would win a duel with most of its HP to spare."""
    return menace_of(a.b, mark.creature) * vigour(mark.creature) > 4 * menace_of(a.b, a.c) * vigour(a.c)
