"""The modifiers that take more than a line, and saves."""

from libc.stdint cimport int16_t, int32_t

from affray.fastcore.checks cimport bit
from affray.fastcore.dice cimport roll_die
from affray.fastcore.events cimport SAVED, Event, record
from affray.fastcore.occupancy cimport MAX_FOUND, enemies_in_crowd, foes_within
from affray.fastcore.state cimport FEW, body_of, creature, is_crowded, is_logged
from affray.fastcore.statistics cimport pop_bit, pop_condition
from affray.fastcore.tables cimport NONE, Condition, Part


cdef enum:
    MOST_ADVANTAGE = 32

cdef struct Melee:  # Of those, other than a shooter, who fight its target hand to hand.
    int nearest
    int largest  # A size, or NONE.


cdef inline void join_melee(
    const Battle* b, const Creature* target, const Creature* other, int gap, Melee* melee
) noexcept nogil:
    if gap <= max(other.threat, target.threat) and has_line(b, place_of(other), place_of(target)):
        melee.nearest, melee.largest = min(melee.nearest, gap), max(melee.largest, <int>kind_of(b, other).size)


cdef inline Melee melee_around(const Battle* b, const Creature* shooter, const Creature* target) noexcept nogil:
    cdef int32_t found[MAX_FOUND]
    cdef int16_t gaps[FEW]
    cdef uint64_t foes
    cdef int index, radius = b.state.longest_threat
    cdef Melee melee
    melee.nearest, melee.largest = 1 << 30, NONE
    if is_crowded(b):
        for index in range(enemies_in_crowd(b, place_of(target), target.side, radius, found)):
            if found[index] != shooter.id:
                join_melee(b, target, creature(b, found[index]), between(b, creature(b, found[index]), target), &melee)
        return melee
    foes = foes_within(b, place_of(target), target.side, radius, gaps) & ~bit(shooter.id)
    while foes:
        index = pop_bit(&foes)
        join_melee(b, target, creature(b, index), gaps[index], &melee)
    return melee


cdef int into_melee_penalty(const Battle* b, const Creature* shooter, const Creature* target) noexcept nogil:
    if target.immobile and not target.assailed:
        return 0
    cdef Melee melee = melee_around(b, shooter, target)
    if melee.largest == NONE:
        return 0
    return min(0, -4 + max(0, kind_of(b, target).size - melee.largest) + melee.nearest * (melee.nearest > 1))


cdef uint64_t conditions_on(const Battle* b, const Creature* c, const Strike* strike) noexcept nogil:
    """The attacker's conditions, with those of any disabled limb that delivers the strike."""
    cdef uint64_t conditions = c.conditions, limbs = c.wounds & strike.limbs
    cdef const Part* part
    while limbs:
        part = &b.tables.parts[body_of(b, c).first_part + pop_bit(&limbs)]
        if part.wound != NONE:
            conditions |= bit(part.wound) & ~kind_of(b, c).immune_conditions
    return conditions


cdef Sway weigh_conditions(
    const Battle* b, const Creature* c, const Strike* strike, const Creature* target
) noexcept nogil:
    cdef const Condition* condition
    cdef uint64_t rest = conditions_on(b, c, strike) & strike.boosts & b.tables.roll_conditions
    cdef Sway sway
    sway.to_hit, sway.advantage = 0, strike.advantage
    while rest:
        condition = pop_condition(b, &rest)
        sway.to_hit += condition.to_hit
        sway.advantage += condition.advantage + condition.melee_advantage * strike.melee
    rest = target.conditions & b.tables.roll_conditions if target else 0
    while rest:
        condition = pop_condition(b, &rest)
        sway.advantage += condition.advantage_against + condition.melee_advantage_against * strike.melee
    sway.advantage = max(-MOST_ADVANTAGE, min(sway.advantage, <int>MOST_ADVANTAGE))
    return sway


cdef int save_bonus(const Battle* b, const Creature* c, int save) noexcept nogil:
    cdef int bonus = kind_of(b, c).saves[save]
    cdef uint64_t rest = c.conditions & b.tables.save_conditions
    while rest:
        bonus += pop_condition(b, &rest).saves
    return bonus


cdef Degree roll_save(Battle* b, Creature* c, int save, int dc) noexcept nogil:
    cdef int face = roll_die(b, &c.stream, 20), bonus = save_bonus(b, c, save)
    cdef Degree degree = save_degree(face, bonus, dc)
    cdef Event* event
    if is_logged(b):
        event = record(b.log, SAVED, c.id)
        event.subject, event.amount, event.total, event.against, event.outcome = save, face, face + bonus, dc, degree
    return degree
