# What the tactical AI thinks that things are worth, worked out from the rules' data, in whole numbers.
#
# Everything is priced as damage. A point of damage to a creature is worth its `rate`: the harm that it does in a turn,
# over the HP that it has left. So the dangerous and the nearly beaten draw the fire, and a condition is worth the
# damage that it prevents or lets in. Damage is in MEAN_SCALE and chances are in CERTAIN.
#
# Uses model: features, state, tables; creatures: health; rules: attack.


cdef enum:
    CHANCE_BITS = 10
    CERTAIN = 1 << CHANCE_BITS
    RATE_BITS = 16


cdef struct Candidate:  # A creature as something to harm or to help.
    const Creature* target
    int distance
    int into_melee  # As in an Attack.
    int64_t rate
    int64_t life  # Damage that would fell it.
    int64_t value
    int option  # The one whose `value` against it, from here, is known already; or NONE.
    int way  # Its walking distance, or NONE until that is wanted.


cdef struct Evaluator:
    const Battle* b
    const Creature* c
    int64_t own_rate
    const Creature* enemy  # The nearest.
    int64_t enemy_rate


cdef enum:
    FRIENDLY_FIRE = 150  # Percent.
    DECISIVE = 4  # Times the stake in a creature that a goal names.
    MENACING = 2  # Times the stake in an enemy that is after such a friend.
    HITS_A_TURN = 2
    FORESIGHT = 8  # Quarters of a turn.
    ASIDE_BITS = 3  # A style's focus counts for so much more than other enemies.
    WORTH_BITS = 42  # Felling anything is worth about 38.


cdef inline int64_t turn_damage_of(const Battle* b, const Creature* c) noexcept nogil:
    return b.tables.profiles[c.kind].turn_damage


cdef inline int64_t ap_damage_of(const Battle* b, const Creature* c) noexcept nogil:
    return b.tables.profiles[c.kind].ap_damage


cdef inline bint walks_before_dashing(const Battle* b, const Creature* c) noexcept nogil:
    """Since it may come near enough to rush, or may see somebody new."""
    return b.tables.profiles[c.kind].rushes or (has(b, HIDING) and b.tables.rules.fog)


cdef inline bint is_irreplaceable(const Battle* b, const Creature* c) noexcept nogil:
    return has(b, GOALS) and is_named_by_goal(b, c)


cdef inline bint is_escorted(const Battle* b, const Creature* c) noexcept nogil:
    """Whether its team's goal is for it, and no other, to get to a zone."""
    return has(b, ZONES) and b.tables.teams[c.team].runner == c.id


cdef inline bint is_ward_of(const Battle* b, const Creature* c, const Creature* other) noexcept nogil:
    return other.side == c.side and other.status == ACTIVE and is_irreplaceable(b, other)


cdef inline int64_t stake_in(const Battle* b, const Creature* c, const Creature* target) noexcept nogil:
    """Its damage in a turn, unless it is an object or a goal names it. Then it matters to both sides, or to neither."""
    if is_irreplaceable(b, target):
        return min(max(turn_damage_of(b, target), turn_damage_of(b, c)) * DECISIVE, <int64_t>MOST_TURN_DAMAGE)
    if has(b, GOALS) and target.target != NONE and is_ward_of(b, c, creature(b, target.target)):
        return min(turn_damage_of(b, target) * MENACING, <int64_t>MOST_TURN_DAMAGE)
    return 0 if is_object(target) else turn_damage_of(b, target)


cdef inline int64_t rate_of(const Battle* b, const Creature* c, const Creature* target) noexcept nogil:
    cdef uint64_t stake = stake_in(b, c, target)
    if has(b, SEARCHING) and b.style != NULL and target.side != c.side and 0 < b.style.focus != target.id + 1:
        stake >>= ASIDE_BITS
    return (stake > 0) + (stake << RATE_BITS) // (<uint64_t>max(hp_left(target), 1) * MEAN_SCALE)


cdef inline void set_candidate(
    const Battle* b, const Creature* c, const Creature* target, int distance, Candidate* candidate
) noexcept nogil:
    candidate.target = target
    candidate.distance, candidate.into_melee = distance, UNKNOWN
    candidate.rate, candidate.life = rate_of(b, c, target), <int64_t>hp_left(target) * MEAN_SCALE
    candidate.option = candidate.way = NONE


cdef inline int64_t bounded(int64_t value) noexcept nogil:
    """Keeps sums over every effect of every strike, or every creature in an area, within 63 bits when scored."""
    cdef int64_t most = <int64_t>1 << WORTH_BITS
    return max(-most, min(value, most))
