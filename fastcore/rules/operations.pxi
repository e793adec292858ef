# What each operation of an effect does. Saves, timing, events and the odds are the same for all: see effects.pxi.
# Uses base: bits; model: chain, conditions, effects, events, features, outcomes, passives, state, tables; space:
#   geometry, neighbours, occupancy; creatures: conditions, derived, doses, downed, health; rules: damage, dying,
#   formulas, hazards, limits, places, reviews, standing.


cdef enum:
    MOST_USES = 100  # Of options, in a turn. After that, no effect gives AP, and what is left of them is lost.
    MOST_GRANTED = 5000  # Feet, in a turn.
    FARTHEST_SHOVE = 200  # Cells.


cdef struct Verdict:  # How a save went, and what else an operation needs to know.
    Degree degree
    int dc
    int speed  # The SpeedMode that a maiming rider stops.
    int halves  # The multiplier of its damage.


cdef int weapon_to_drop(const Battle* b, const Creature* c) noexcept nogil:
    """A slot, or NONE. Ruling: the target's choice is its off hand."""
    cdef const Kind* kind = kind_of(b, c)
    cdef int held = c.ready & ~kind.always_ready
    if kind.off_hand != NONE and held >> kind.off_hand & 1:
        return kind.off_hand
    return c.hand if c.hand != NONE and held >> c.hand & 1 else NONE


cdef void disarm(Battle* b, Creature* c) noexcept nogil:
    cdef int slot = weapon_to_drop(b, c)
    cdef Gear* gear = gear_of(b, c, slot)
    cdef Event* event
    gear.x, gear.y = c.x, c.y
    c.dropped |= 1 << slot
    if c.hand == slot:
        c.hand = NONE
    refresh_weapons(b, c)
    if logs(b, DISARMED):
        event = log_event(b.log, DISARMED, c.id)
        event.subject, event.x, event.y = slot, c.x, c.y


cdef inline bint is_immediate(const Operation* operation) noexcept nogil:
    """Whether it is done as soon as the save is rolled. Any other is a rider, and waits for the end of an attack."""
    return operation.tag not in (OP_CONDITION, OP_DISARM, OP_CURE, OP_PUSH, OP_PULL, OP_TELEPORT, OP_ADVANCE)


cdef bint is_free_to_advance(const Battle* b, const Creature* c) noexcept nogil:
    """It can move, and has no enemy in its reach."""
    return c.status == ACTIVE and can_move(c) and not has_enemy_within(b, c, max(c.threat, 1))


cdef inline bint would_change(
    const Battle* b, const Moment* moment, const Creature* target, const Operation* operation
) noexcept nogil:
    """If no operation of an effect would, no save is rolled.

    Only a summons or a hazard comes where somebody fell. The dying can only be healed, stabilized or killed.
    """
    if may_have(HAZARDS) and operation.tag == OP_HAZARD:  # An area's own is left once, and not for each in it.
        return target.y != 0 and not (moment.facts.present & AN_AREA and target == moment.other)
    if may_have(PASSIVES) and operation.tag == OP_SUMMON:
        return b.state.summoned < b.tables.summon_room and target.y != 0
    if may_have(PASSIVES) and operation.tag == OP_STABILIZE:
        return target.status == DYING
    if target.status != ACTIVE and not (is_downed(b, target) and operation.tag in (OP_HEAL, OP_KILL)):
        return False
    if may_have(PASSIVES) and operation.tag in (OP_HEAL, OP_TEMPORARY_HP):
        return not has_quirk(b, target, NULL, WITHOUT_HEALING)
    if may_have(PASSIVES) and operation.tag == OP_ADVANCE:
        return is_free_to_advance(b, moment.holder)
    if operation.tag == OP_CONDITION:
        return not is_immune(b, moment, target, operation.amount)
    if operation.tag == OP_DISARM:
        return weapon_to_drop(b, target) != NONE
    if may_have(PASSIVES) and operation.tag == OP_CURE:
        return has_dose(b, target, operation.amount)
    return True


cdef void give_condition(
    Battle* b, const Moment* moment, Creature* target, const Operation* operation, Verdict verdict
) noexcept nogil:
    cdef Affliction dose = operation.critical if verdict.degree == CRITICAL_FAILURE else operation.usual
    cdef int condition = operation.worse if verdict.degree == CRITICAL_FAILURE else operation.amount
    if rare(condition != operation.amount) and is_immune(b, moment, target, condition):
        condition, dose = operation.amount, operation.usual
    if stat_of(condition_of(b, condition), STOPS_CHOSEN_SPEED):
        dose.value = 1 << verdict.speed
    dose.dc, dose.source = min(verdict.dc, 30_000) if dose.save else 0, moment.holder.id if dose.tie else 0
    afflict(b, target, condition, dose, verdict.degree == CRITICAL_FAILURE)
    if may_have(PASSIVES) and dose.tie:
        note_ties(b, target)
        stir(b, target)


cdef void change_turn(Battle* b, Creature* c, Tag tag, int amount) noexcept nogil:
    """Ruling: AP and movement can be given or taken only in a creature's own turn."""
    cdef Extra* extra = extra_of(b, c)
    cdef int before = c.ap if tag == OP_ACTION_POINTS else feet_left(c)
    if not c.acting or is_stunned(b, c):
        return
    if tag == OP_ACTION_POINTS:
        c.ap = max(0, min(c.ap + amount, 255 if extra.uses < MOST_USES else c.ap))
    else:
        amount = clamped(extra.granted + max(amount, -before), MOST_GRANTED) - extra.granted
        c.moved, extra.granted, c.progress = c.moved - amount, extra.granted + amount, FREE
    log_change(b, c, tag, NONE, before, c.ap if tag == OP_ACTION_POINTS else feet_left(c))


cdef void change_max_hp(Battle* b, Creature* c, int amount) noexcept nogil:
    """Ruling: that alone fells nobody."""
    cdef int before = c.max_hp, life = hp_left(c)
    set_max_hp(b, c, max(1, min(c.max_hp + amount, <int>MAX_HP)))
    c.nonlethal = min(c.nonlethal, c.hp - (life > 0))
    log_change(b, c, OP_MAX_HP, NONE, before, c.max_hp)


cdef void blink(Battle* b, const Moment* moment, Creature* c, int cells) noexcept nogil:
    """Toward what its own ability was aimed at; otherwise away from the other party."""
    cdef const Creature* feared = moment.other if c == moment.holder else moment.holder
    if moment.facts.y and c == moment.holder:
        teleport(b, c, cells, spot_at(moment.facts.x, moment.facts.y, 0), True)
    elif feared:
        teleport(b, c, cells, place_of(feared), False)


cdef void put_off(Battle* b, const Moment* moment, const Creature* target, const Operation* operation) noexcept nogil:
    """A summons or a free attack, until the rest of the moment is settled."""
    cdef Moment errand = moment_for(moment.holder, target)
    errand.facts.x = moment.facts.x if moment.facts.y else target.x
    errand.facts.y = moment.facts.y or target.y
    if operation.tag == OP_SUMMON:
        errand.facts.damage = max(roll_formula(b, moment, operation.damage.dice), 0)
        errand.facts.overkill = operation.usual.rounds
    cdef Link* link = add_link(b, DUE_SUMMONS if operation.tag == OP_SUMMON else DUE_ATTACK, &errand)
    if link:
        link.subject = operation.amount


cdef void restore(Battle* b, const Creature* source, Creature* c, int amount) noexcept nogil:
    heal(b, source, c, amount)
    if rare(is_downed(b, c)) and c.hp:
        return_to_fight(b, c)


cdef void inflict_damage(
    Battle* b, const Moment* moment, Creature* target, const Operation* operation, int halves
) noexcept nogil:
    cdef Creature* holder = writable(b, moment.holder)
    cdef int taken = harm_from_within(b, moment, target, &operation.damage, halves, NONE)
    if may_have(PASSIVES) and operation.drains and taken and target.status == ACTIVE:
        change_max_hp(b, target, -taken)
    if may_have(DEATH_SAVES) and operation.stabilizes and target.status == DYING:
        fall(b, NULL, target, UNCONSCIOUS)
    if may_have(PASSIVES) and operation.leeches and taken and holder.status == ACTIVE:
        if not has_quirk(b, holder, NULL, WITHOUT_HEALING):
            heal(b, moment.source, holder, taken)


cdef void slay(Battle* b, const Moment* moment, Creature* target) noexcept nogil:
    cdef Harm blow = harm_of(target.hp + extra_of(b, target).temporary_hp, NONE, NONE, False)
    blow.is_fatal = True
    if target.status == ACTIVE and life_of(b, target) > 0:
        harm(b, moment.source, target, blow)
    else:
        target.hp = 0
        fall(b, moment.source if moment.source != target else NULL, target, DEAD)


cdef void operate_further(Battle* b, const Moment* moment, Creature* target, const Operation* operation) noexcept nogil:
    """The operations that only a battle with PASSIVES has."""
    cdef Tag tag = <Tag>operation.tag
    if tag == OP_SUMMON or tag == OP_ATTACK:
        put_off(b, moment, target, operation)
        return
    if tag == OP_HAZARD:
        lay_around(b, moment.source, operation, place_of(target))
        return
    if tag == OP_KILL:
        slay(b, moment, target)
        return
    cdef int amount = roll_formula(b, moment, operation.damage.dice), cells = max(amount, 0) // CELL_FEET
    if tag == OP_MAX_HP:
        change_max_hp(b, target, amount)
    elif tag == OP_TEMPORARY_HP:
        set_temporary_hp(b, target, max(extra_of(b, target).temporary_hp, amount))
    elif tag == OP_ACTION_POINTS or tag == OP_MOVEMENT:
        change_turn(b, target, tag, amount)
    elif tag == OP_COUNTERS:
        change_stock(b, target, operation.amount, amount)
    elif tag == OP_CURE:
        cure(b, target, operation.amount)
    elif tag == OP_PUSH or tag == OP_PULL:
        shove(b, moment.holder, target, min(cells, <int>FARTHEST_SHOVE) * (1 if tag == OP_PUSH else -1))
    elif tag == OP_ADVANCE:
        shove(b, target, writable(b, moment.holder), -min(cells, <int>FARTHEST_SHOVE))
    elif tag == OP_TELEPORT:
        blink(b, moment, target, min(cells, <int>HORIZON))
    elif tag == OP_STABILIZE:
        fall(b, NULL, target, UNCONSCIOUS)
    elif tag == OP_SUCCEED:
        b.chain.succeeded = True


cdef void operate(
    Battle* b, const Moment* moment, Creature* target, const Operation* operation, Verdict verdict
) noexcept nogil:
    """Do it to a target that it would change."""
    if operation.tag == OP_HEAL:
        restore(b, moment.source, target, roll_formula(b, moment, operation.damage.dice))
    elif operation.tag == OP_DAMAGE:
        inflict_damage(b, moment, target, operation, verdict.halves)
    elif operation.tag == OP_CONDITION:
        give_condition(b, moment, target, operation, verdict)
    elif operation.tag == OP_DISARM:
        disarm(b, target)
    elif may_have(PASSIVES):
        operate_further(b, moment, target, operation)
