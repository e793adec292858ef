# The three steps of damage: roll it, multiply it, and take off resistance and Soak.
from libc.stdint cimport uint32_t, uint64_t

from affray.fastcore.checks cimport rare
from affray.fastcore.dice cimport roll_dice
from affray.fastcore.state cimport Battle, Creature, is_logged, kind_of
from affray.fastcore.statistics cimport pop_condition
from affray.fastcore.tables cimport MAX_PORTIONS, MEAN_SCALE, Condition, Damage, Strike


cdef enum:  # Multipliers, in halves.
    HALF = 1
    FULL = 2
    DOUBLE = 4

cdef struct Portion:  # The damage of one type.
    int dice
    int bonus_dice
    int constant
    int type
    int amount  # Once rolled: at least 0.

cdef struct Blow:  # One roll of damage.
    int count
    int first_rolls  # The first portion's `dice` are rolled this often, and the best kept.
    Portion portions[MAX_PORTIONS + 1]


cdef void add_bonus(const Battle* b, const Creature* c, const Strike* strike, Blow* blow) noexcept nogil
cdef int kindest_type(const Battle* b, const Creature* target, const Damage* damage, int mean) noexcept nogil
cdef int resisted_by_kind(const Battle* b, const Creature* target, int type, int amount) noexcept nogil
cdef void log_portions(Battle* b, const Creature* target, const Blow* blow, int halves) noexcept nogil
cdef int suffer_dice(Battle* b, Creature* roller, Creature* target, const Damage* damage, int halves) noexcept nogil


cdef inline int halves_for(int degree) noexcept nogil:
    """Of an area's damage, for a save's Degree."""
    return DOUBLE >> degree


cdef inline bint is_plain_blow(
    const Battle* b, const Creature* c, const Strike* strike, const Creature* target
) noexcept nogil:
    """One roll of one lot of dice, with nothing to add and nothing but Soak to take off."""
    return strike.one_portion and not (
        (c.conditions | target.conditions) & b.tables.damage_conditions or b.tables.profiles[target.kind].guarded
    )


cdef inline void add_portion(
    const Battle* b, const Creature* target, const Damage* damage, int constant, Blow* blow
) noexcept nogil:
    cdef Portion* portion = &blow.portions[blow.count]
    blow.count += 1
    portion.dice, portion.bonus_dice, portion.constant, portion.type = damage.dice, 0, constant, damage.type
    if rare(damage.alternatives) and target:
        portion.type = kindest_type(b, target, damage, b.tables.dice[damage.dice].mean // MEAN_SCALE + constant)


cdef inline void plan_plain_blow(const Battle* b, const Damage* damage, int constant, Blow* blow) noexcept nogil:
    blow.count, blow.first_rolls = 0, 1
    add_portion(b, NULL, damage, constant, blow)


cdef inline void plan_blow(
    const Battle* b, const Creature* c, const Strike* strike, const Creature* target, bint with_bonus, Blow* blow
) noexcept nogil:
    """The dice of step 1, for a strike that has any. `target` may be NULL."""
    cdef int index
    blow.count, blow.first_rolls = 0, strike.damage_rolls
    add_portion(b, target, &strike.damage[0], strike.damage_modifier, blow)
    for index in range(1, strike.portion_count):
        add_portion(b, target, &strike.damage[index], 0, blow)
    if with_bonus and (strike.bonus.dice or c.conditions & b.tables.damage_conditions):
        add_bonus(b, c, strike, blow)


cdef inline void roll_blow(Battle* b, Creature* c, Blow* blow) noexcept nogil:
    cdef Portion* portion
    cdef int index, _, rolled, again
    for index in range(blow.count):
        portion = &blow.portions[index]
        rolled = roll_dice(b, &c.stream, portion.dice)
        if rare(blow.first_rolls > 1) and index == 0:
            for _ in range(1, blow.first_rolls):
                again = roll_dice(b, &c.stream, portion.dice)
                rolled = max(rolled, again)
        if portion.bonus_dice:
            rolled += roll_dice(b, &c.stream, portion.bonus_dice)
        portion.amount = max(0, rolled + portion.constant)


cdef inline int resisted(const Battle* b, const Creature* target, int type, int amount, int halves) noexcept nogil:
    """What is left of one portion after step 2 and the target's resistance."""
    amount = amount * halves >> 1
    if b.tables.profiles[target.kind].guarded & <uint32_t>1 << type:
        return resisted_by_kind(b, target, type, amount)
    return amount


cdef inline int soak_against(const Battle* b, const Creature* target, bint opens_wounds) noexcept nogil:
    """What comes off the sum of the portions. `opens_wounds`: once for each hit, conditions may add to it instead."""
    cdef int soak = kind_of(b, target).soak
    cdef uint64_t rest = target.conditions & b.tables.damage_conditions
    cdef const Condition* condition
    cdef int extra = 0
    while rest:
        condition = pop_condition(b, &rest)
        soak += condition.soak
        extra += condition.damage_taken
    return max(soak, 0) - extra * opens_wounds


cdef inline int damage_taken(
    Battle* b, const Creature* target, const Blow* blow, int halves, bint opens_wounds
) noexcept nogil:
    cdef int index, total = 0
    for index in range(blow.count):
        total += resisted(b, target, blow.portions[index].type, blow.portions[index].amount, halves)
    if is_logged(b):
        log_portions(b, target, blow, halves)
    return max(0, total - soak_against(b, target, opens_wounds))
