# Who attacks whom from where. The resolver, the odds and the AIs all ask the rules about one of these, so a rule that
# depends on the two parties or on their places reads it here, and then holds for all three.
#
# Uses base: bits; model: chain, grid, passives, state, tables; space: areas, geometry.


cdef enum:
    UNKNOWN = 1  # No penalty is positive.


cdef struct Attack:
    const Creature* attacker
    const Creature* target  # NULL for an attack on a cell or over an area, which takes nothing from who stands there.
    int16_t x  # The attacker's anchor.
    int16_t y
    int16_t aim_x  # The target's anchor, or the cell.
    int16_t aim_y
    int distance  # Between those; but a reaction's is to where a mover has got to, and an AI may suppose another.
    int into_melee  # The penalty for shooting at the target, which is dear to find; UNKNOWN until it is wanted.
    int more_damage  # That the host's rules add.
    int advantage  # These two, once they are known.
    bint critical


cdef inline Attack attack_at(const Creature* c, const Creature* target, int gap) noexcept nogil:
    cdef Attack attack
    attack.attacker = c
    attack.target = target
    attack.x, attack.y, attack.aim_x, attack.aim_y = c.x, c.y, target.x, target.y
    attack.distance, attack.into_melee = gap, UNKNOWN
    attack.more_damage = attack.advantage = attack.critical = 0
    return attack


cdef inline Attack attack_on(const Battle* b, const Creature* c, const Creature* target) noexcept nogil:
    return attack_at(c, target, between(b, c, target))


cdef inline Attack attack_on_cell(const Battle* b, const Creature* c, Spot cell) noexcept nogil:
    cdef Attack attack = attack_at(c, c, distance(b.grid, place_of(c), cell))
    attack.target = NULL
    attack.aim_x, attack.aim_y = cell.x, cell.y
    return attack


cdef inline Attack attack_by(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    """On the action's target; or if it has none, on its cell."""
    if rare(action.target == NONE):
        return attack_on_cell(b, c, aimed_cell(b, c, action))
    return attack_on(b, c, creature(b, action.target))


cdef inline Spot origin_of(const Attack* attack) noexcept nogil:
    return spot_at(attack.x, attack.y, shape_of(attack.attacker))


cdef inline Spot aim_of(const Attack* attack) noexcept nogil:
    return spot_at(attack.aim_x, attack.aim_y, shape_of(attack.target) if attack.target else 0)


cdef inline Moment moment_of(const Attack* attack, const Strike* strike) noexcept nogil:
    """As the attacker sees it, before its outcome is known."""
    cdef Moment moment = moment_for(attack.attacker, attack.target)
    moment.facts.tags, moment.facts.distance, moment.facts.melee = strike.tags, attack.distance, strike.melee
    moment.facts.present = SOME_TAGS
    if strike.is_ability:
        moment.facts.x, moment.facts.y = attack.aim_x, attack.aim_y
    else:
        moment.facts.weapon, moment.facts.present = strike.weapon, SOME_TAGS | AN_ATTACK
    return moment


cdef inline Moment moment_of_hit(const Attack* attack, const Strike* strike) noexcept nogil:
    cdef Moment moment = moment_of(attack, strike)
    moment.facts.critical, moment.facts.present = attack.critical, moment.facts.present | AN_OUTCOME
    moment.facts.advantage = attack.advantage
    return moment
