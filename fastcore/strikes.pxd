# The resolver: one attack roll at one creature, and all that follows from it.
from affray.fastcore.bursts cimport lowest_hitting_face
from affray.fastcore.checks cimport rare
from affray.fastcore.dice cimport roll_with_advantage
from affray.fastcore.rolls cimport UNKNOWN, Roll, reassess
from affray.fastcore.state cimport Action, Battle, Creature, Riders, creature, is_logged, strike_of
from affray.fastcore.tables cimport Option, Strike


cpdef enum Outcome:
    MISS
    HIT
    CRITICAL_HIT

cdef struct Stance:  # Of an attacker toward a target, for all the rolls of one action.
    int distance
    int into_melee  # See rolls.reassess.


cdef void spend_rounds(Battle* b, Creature* c, const Strike* strike, int rounds) noexcept nogil
cdef void log_roll(
    Battle* b, const Creature* c, const Strike* strike, const Action* action, const Roll* roll, int face, int outcome
) noexcept nogil
cdef int aiming_numbers(const Battle* b, const Creature* target, int index) noexcept nogil
cdef void land_hit(
    Battle* b, Creature* c, const Strike* strike, int index, const Action* action, Outcome outcome, Riders* riders
) noexcept nogil
cdef void glance(Battle* b, Creature* c, const Strike* strike, Creature* target) noexcept nogil


cdef inline Stance stance_at(int distance) noexcept nogil:
    cdef Stance stance
    stance.distance, stance.into_melee = distance, UNKNOWN
    return stance


cdef inline Outcome roll_to_hit(
    Battle* b, Creature* c, const Strike* strike, const Action* action, const Roll* roll
) noexcept nogil:
    cdef int face = 0
    cdef Outcome outcome = HIT
    if not rare(roll.automatic):
        face = roll_with_advantage(b, &c.stream, 20, roll.advantage)
        outcome = <Outcome>(face >= lowest_hitting_face(roll.bonus, roll.against))
        if rare(b.tables.rules.critical_hits) and face == 20 and strike.weapon_damage:
            outcome = CRITICAL_HIT
    if is_logged(b):
        log_roll(b, c, strike, action, roll, face, outcome)
    return outcome


cdef inline bint strike_at(
    Battle* b, Creature* c, const Option* option, int index, const Action* action, Stance* stance, Riders* riders
) noexcept nogil:
    """Make one roll of the option's strike `index` at the action's target, which is active. Say whether it hit.

    The dice come in this order: to hit, rounds, the aiming square, damage, riders' saves, the wound's save.
    """
    cdef const Strike* strike = strike_of(b, option, index)
    cdef Creature* target = creature(b, action.target)
    cdef Roll roll = reassess(b, c, strike, target, stance.distance, &stance.into_melee)
    target.assailed |= strike.melee
    cdef Outcome outcome = roll_to_hit(b, c, strike, action, &roll)
    if outcome != MISS:
        land_hit(b, c, strike, index, action, outcome, riders)
    return outcome != MISS
