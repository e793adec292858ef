# The modifiers of an attack roll, for the resolver, the AI and the odds alike; and saves.
from libc.stdint cimport uint64_t

from affray.fastcore.state cimport may_take
from affray.fastcore.features cimport UNMODIFIED_ROLL
from affray.fastcore.checks cimport either, rare
from affray.fastcore.lines cimport has_line
from affray.fastcore.state cimport Battle, Creature, between, is_object, kind_of, place_of
from affray.fastcore.tables cimport ANY_BAND, CELL_FEET, GRENADE, Strike


cdef enum:
    SPLASH_CELL_AC = 5
    GRENADE_DIE = 1000
    GRENADE_SCALE = 50  # A point of d20 modifier is worth this on the d1000.
    GRENADE_DEFENCE = 542
    UNKNOWN = 1  # No penalty is positive.

cpdef enum Modifier:  # Those that depend on the state of the battle. The rest are in Strike.to_hit.
    RANGE
    INTO_MELEE
    THREATENED
    CONDITIONS

cpdef enum Degree:
    CRITICAL_FAILURE
    FAILURE
    SUCCESS
    CRITICAL_SUCCESS

cdef struct Sway:  # What conditions do to a roll.
    int to_hit
    int advantage  # With the strike's own.

cdef struct Roll:
    int bonus  # Strike.to_hit and `modifiers` together.
    int against
    int advantage
    bint automatic  # It hits with no roll.
    int modifiers[4]  # By Modifier.


cdef int into_melee_penalty(const Battle* b, const Creature* shooter, const Creature* target) noexcept nogil
cdef uint64_t conditions_on(const Battle* b, const Creature* c, const Strike* strike) noexcept nogil
cdef Sway weigh_conditions(
    const Battle* b, const Creature* c, const Strike* strike, const Creature* target
) noexcept nogil
cdef int save_bonus(const Battle* b, const Creature* c, int save) noexcept nogil
cdef Degree roll_save(Battle* b, Creature* c, int save, int dc) noexcept nogil


cdef inline bint threatens(const Battle* b, const Creature* c, const Creature* other) noexcept nogil:
    return between(b, c, other) <= c.threat and has_line(b, place_of(c), place_of(other))


cdef inline int range_penalty(const Strike* strike, int distance) noexcept nogil:
    if distance * CELL_FEET <= strike.increment or strike.increment == 0:
        return 0
    return -2 * ((distance * CELL_FEET - 1) // strike.increment)


cdef inline Roll assess(
    const Battle* b, const Creature* c, const Strike* strike, const Creature* target, int distance
) noexcept nogil:
    """`target` is NULL for a roll at a cell or over an area, which takes nothing from who stands there."""
    cdef int into_melee = UNKNOWN
    return reassess(b, c, strike, target, distance, &into_melee)


cdef inline Roll reassess(
    const Battle* b, const Creature* c, const Strike* strike, const Creature* target, int distance, int* into_melee
) noexcept nogil:
    """As `assess`, for many strikes at one target: the dear `into_melee` is found once, while it is UNKNOWN."""
    return roll_under(b, c, strike, target, distance, into_melee, sway_of(b, c, strike, target))


cdef inline Sway sway_of(
    const Battle* b, const Creature* c, const Strike* strike, const Creature* target
) noexcept nogil:
    cdef Sway sway
    cdef uint64_t conditions = c.conditions | (target.conditions if target else 0)
    if conditions & b.tables.roll_conditions | c.wounds & strike.limbs or not may_take(b, UNMODIFIED_ROLL):
        return weigh_conditions(b, c, strike, target)
    sway.to_hit, sway.advantage = 0, strike.advantage
    return sway


cdef inline Roll roll_under(
    const Battle* b, const Creature* c, const Strike* strike, const Creature* target, int distance, int* into_melee,
    Sway sway,
) noexcept nogil:
    cdef Roll roll
    roll.advantage, roll.automatic = sway.advantage, False
    roll.modifiers[<int>RANGE] = roll.modifiers[<int>INTO_MELEE] = roll.modifiers[<int>THREATENED] = 0
    roll.modifiers[<int>CONDITIONS] = sway.to_hit
    if target:
        roll.against = target.touch_ac if strike.touch else target.ac
    else:
        roll.against = GRENADE_DEFENCE if strike.delivery == GRENADE else SPLASH_CELL_AC
    if not strike.melee:
        roll.modifiers[<int>RANGE] = range_penalty(strike, distance)
        if target and not is_object(target):
            if into_melee[0] == UNKNOWN:
                into_melee[0] = into_melee_penalty(b, c, target)
            roll.modifiers[<int>INTO_MELEE] = into_melee[0]
            roll.modifiers[<int>THREATENED] = -4 if distance <= target.threat else 0
    roll.bonus = (
        strike.to_hit + roll.modifiers[<int>RANGE] + roll.modifiers[<int>INTO_MELEE]
        + roll.modifiers[<int>THREATENED] + roll.modifiers[<int>CONDITIONS]
    )
    if rare(target != NULL and is_object(target)) and not b.tables.rules.roll_for_objects:
        roll.automatic = roll.bonus >= strike.to_hit and roll.advantage >= 0
    return roll


cdef inline int band_against(
    const Battle* b, const Creature* c, const Strike* strike, const Creature* target
) noexcept nogil:
    """The row of Body.exposed that limits this strike's parts."""
    return either(strike.melee > (c.aided | target.prone), kind_of(b, c).band, ANY_BAND)


cdef inline int rider_dc(int taken) noexcept nogil:
    return 10 + taken // 2


cdef inline Degree save_degree(int face, int bonus, int dc) noexcept nogil:
    cdef int margin = face + bonus - dc
    cdef int degree = (margin > -10) + (margin >= 0) + (margin >= 10) + (face == 20) - (face == 1)
    return <Degree>max(0, min(degree, 3))
