# Effects: the one mechanism behind techniques' riders, weapons' on-hit effects, abilities and passives.
# Uses base: bits; model: chain, effects, events, features, outcomes, passives, state, tables; dice: rolling; space:
#   geometry, lines, neighbours, occupancy; creatures: counters, downed; rules: cover, damage, formulas, limits,
#   operations, saving_throws, standing.


cdef bint would_take_hold(
    const Battle* b, const Moment* moment, const Creature* target, const Effect* effect
) noexcept nogil:
    """Whether a failed save would leave the target with something more than a change of its numbers."""
    cdef const Operation* operation
    cdef int index
    for index in range(effect.operation_count):
        operation = operation_of(b, effect, index)
        if not is_immediate(operation) and would_change(b, moment, target, operation):
            return True
    return False


cdef inline int damage_in(const Moment* moment) noexcept nogil:
    return moment.facts.damage + moment.facts.overkill


cdef inline bint effect_reaches(
    const Battle* b, const Moment* moment, const Creature* target, const Effect* effect
) noexcept nogil:
    if effect.immune >> kind_of(b, target).type & 1 or (effect.needs_damage and damage_in(moment) == 0):
        return False
    return holds(b, moment, effect.when)


cdef inline bint effect_applies(
    const Battle* b, const Moment* moment, const Creature* target, const Effect* effect
) noexcept nogil:
    """Whether the moment calls for the effect's save at all."""
    if not effect_reaches(b, moment, target, effect):
        return False
    cdef int index
    for index in range(effect.operation_count):
        if would_change(b, moment, target, operation_of(b, effect, index)):
            return True
    return effect.saved_count > 0 and target.status == ACTIVE


cdef inline int effect_dc(const Battle* b, const Moment* moment, const Effect* effect) noexcept nogil:
    if may_have(PASSIVES) and effect.dc_formula:
        return max(1, min(evaluate(b, moment, effect.dc_formula), 1000))
    return rider_dc(damage_in(moment)) if effect.dc == NONE else effect.dc


cdef inline Moment moment_within(const Moment* moment, const Effect* effect) noexcept nogil:
    """For its save and its operations, to which only its own tags belong."""
    cdef Moment inner = moment[0]
    inner.facts.tags, inner.facts.present = effect.tags, inner.facts.present | SOME_TAGS
    return inner


cdef inline bint is_for_many(const Effect* effect) noexcept nogil:
    return may_have(PASSIVES) and effect.to >= ITS_ALLIES


cdef inline const Creature* recipient_of(
    const Moment* moment, const Creature* target, const Effect* effect
) noexcept nogil:
    """Of an effect that is for one creature; NULL if that is absent."""
    if not may_have(PASSIVES) or effect.to == THE_TARGET:
        return target
    return moment.holder if effect.to == THE_HOLDER else moment.other


cdef inline void turn_to(const Battle* b, Moment* moment, const Creature* c) noexcept nogil:
    """Make it the other party of an effect on many."""
    catch_in_area(b, moment, c, place_of(moment.holder))
    moment.facts.present, moment.facts.distance = moment.facts.present & ~AN_AREA, between(b, moment.holder, c)


cdef int nearest_recipient(
    const Battle* b, const Moment* moment, const Effect* effect, int32_t* found, int count
) noexcept nogil:
    """Of those that its holder sees and on whom it would do anything, by lot among equals. Return 1, or 0 for none."""
    cdef Moment each = moment[0]
    cdef uint64_t key, least = ~<uint64_t>0
    cdef int index
    for index in range(count):
        turn_to(b, &each, creature(b, found[index]))
        key = nearness(each.facts.distance, found[index], tiebreak_of(b, moment.holder))
        if key < least and not is_hidden_from(each.other, moment.holder.side):
            least = key if effect_applies(b, &each, each.other, effect) else least
    found[0] = least & ID_BITS
    return ~least != 0


cdef int list_recipients(const Battle* b, const Moment* moment, const Effect* effect, int32_t* found) noexcept nogil:
    """Of an effect that is for many, by id. It needs a line to each, as an area does."""
    cdef const Creature* holder = moment.holder
    cdef const Creature* c
    cdef int index, count = 0
    for index in range(everyone_within(b, place_of(holder), effect.within, found) if holder.y else 0):
        c = creature(b, found[index])
        if is_among(holder, c, effect.to) and has_line(b, place_of(holder), place_of(c)):
            found[count], count = c.id, count + 1
    return nearest_recipient(b, moment, effect, found, count) if effect.to == NEAREST_ENEMY else count


cdef bint is_set_off(const Battle* b, const Moment* moment, const Holding* holding, int on) noexcept nogil:
    """Whether a passive answers the moment, leaving aside its chance, its cost and what led to the moment."""
    cdef const Passive* passive = &b.tables.passives[holding.passive]
    if passive.on != on or not is_held(b, holding, moment) or passive.filter & ~moment.facts.tags:
        return False
    return limit_refusal(b, moment.holder, holding.limit) == LEGAL and holds(b, moment, passive.when)


cdef inline bint can_afford(const Battle* b, const Creature* c, const Holding* holding) noexcept nogil:
    return holding.option == NONE or (c.reacts and c.status == ACTIVE and c.rp >= option_of(b, c, holding.option).cost)


cdef bint comes_up(Battle* b, Creature* c, const Passive* passive) noexcept nogil:
    """Roll its chance."""
    cdef Event* event
    if passive.chance >= 100:
        return True
    cdef int face = roll_die(b, &c.stream, 100)
    if is_logged(b):
        event = log_event(b.log, CHANCED, c.id)
        event.subject, event.amount, event.against = <int>(passive - b.tables.passives), face, passive.chance
    return face <= passive.chance


cdef void go_off(Battle* b, int link, const Holding* holding) noexcept nogil:
    """Pay for a passive that answers a link of the chain, and resolve its effects."""
    cdef const Passive* passive = &b.tables.passives[holding.passive]
    cdef Moment moment = moment_at(b, link)
    cdef Creature* c = writable(b, moment.holder)
    cdef int cost = 0 if holding.option == NONE else option_of(b, c, holding.option).cost
    cdef Event* event
    begin_rule(b, link, holding.passive)
    c.rp -= cost
    if b.tally:
        b.tally.triggers[c.team * b.tables.holding_count + (holding - b.tables.holdings)] += 1
    if is_logged(b):
        event = log_event(b.log, TRIGGERED, c.id)
        event.subject, event.target, event.amount = holding.passive, b.chain.links[link].other, cost
        event.flag = b.chain.rescuing
    if holding.limit:
        pay_limit(b, c, holding.limit)
    apply_effects(b, &moment, c, passive.first_effect, passive.effect_count, LAND)


cdef bint is_rescued(Battle* b, const Moment* moment, int on) noexcept nogil:
    """Let its holder's passives, and then the host's rules, answer a failed save or a roll that would hit.

    They cannot wait, so nobody is asked. Ruling: a save that they call for themselves is final.
    """
    cdef Chain* chain = &b.chain
    cdef Creature* c = writable(b, moment.holder)
    cdef const Holding* holding
    cdef Adjustment change = Adjustment(0, 0, 0, 0, False)
    if chain.rescuing or add_link(b, on, moment) == NULL:
        return False
    cdef int index, link = chain.count - 1, parent = chain.parent, rule = chain.rule
    chain.links[link].next, chain.rescuing, chain.succeeded = ALL_TRIED, True, False
    for index in range(kind_of(b, c).holding_count):
        holding = holding_of(b, c, index)
        if not chain.succeeded and is_set_off(b, moment, holding, on) and can_afford(b, c, holding):
            if not is_own_doing(b, link, holding.passive) and comes_up(b, c, &b.tables.passives[holding.passive]):
                go_off(b, link, holding)
    chain.parent, chain.rule, chain.rescuing = parent, rule, False
    if chain.hooks >> on & 1 and not chain.succeeded:
        chain.consult(chain.host, on, moment, &change)
    if is_logged(b) and (chain.succeeded or change.succeeds):
        log_event(b.log, RESCUED, c.id).flag = on == ON_WOULD_BE_HIT
    return chain.succeeded or change.succeeds


cdef inline Degree make_save(
    Battle* b, const Moment* cause, Creature* c, int save, int dc, Stakes stakes
) noexcept nogil:
    """A passive that answers a failure may also fell the creature, or move it."""
    cdef Degree degree = roll_save(b, cause, c, save, dc, stakes)
    cdef Moment moment
    if rare(awaits(b, c, ON_SAVE_FAILED)) and degree <= FAILURE:
        moment = moment_of_save(b, cause, c, save)
        if is_rescued(b, &moment, ON_SAVE_FAILED):
            return SUCCESS
    return degree


cdef Degree resist_effect(Battle* b, const Moment* moment, Creature* target, const Effect* effect) noexcept nogil:
    """Roll the save, if it has one, and do the immediate operations. The caller has `inflict` do the rest."""
    if not effect_applies(b, moment, target, effect):
        return CRITICAL_SUCCESS
    cdef Moment inner = moment_within(moment, effect)
    cdef Verdict verdict = Verdict(FAILURE, 0, LAND, FULL)
    cdef const Operation* operation
    cdef int index
    if effect.save != NO_SAVE and (target.status == ACTIVE or is_downed(b, target)):
        verdict.dc = effect_dc(b, moment, effect)
        verdict.degree = make_save(b, &inner, target, effect.save, verdict.dc, Stakes(effect, NONE, NONE))
        verdict.halves = FULL if verdict.degree <= FAILURE else HALF * effect.half_on_save
        verdict.halves >>= effect.half_on_save > 0 and evades(b, &inner, target, effect.save)
    for index in range(effect.operation_count):
        operation = operation_of(b, effect, index)
        if verdict.degree <= FAILURE or (verdict.halves and operation.tag == OP_DAMAGE):
            if is_immediate(operation) and would_change(b, &inner, target, operation):
                operate(b, &inner, target, operation, verdict)
    if may_have(PASSIVES) and effect.saved_count and verdict.degree > FAILURE:
        apply_effects(b, moment, target, effect.first_saved, effect.saved_count, LAND)
    return verdict.degree


cdef bint inflict(
    Battle* b, const Moment* moment, Creature* target, const Effect* effect, Degree degree, int speed
) noexcept nogil:
    """Do the operations that follow a failed save and are not immediate. Say whether any took hold."""
    cdef Moment inner = moment_within(moment, effect)
    cdef Verdict verdict = Verdict(degree, effect_dc(b, moment, effect), speed, FULL)
    cdef const Operation* operation
    cdef bint took_hold = False
    cdef int index
    for index in range(effect.operation_count):
        operation = operation_of(b, effect, index)
        if not is_immediate(operation) and would_change(b, &inner, target, operation):
            operate(b, &inner, target, operation, verdict)
            took_hold = True
    if took_hold and is_logged(b):
        log_event(b.log, AFFECTED, target.id)
    return took_hold


cdef inline bint affect(
    Battle* b, const Moment* moment, const Creature* c, const Effect* effect, int speed
) noexcept nogil:
    cdef Degree degree = resist_effect(b, moment, writable(b, c), effect)
    return degree <= FAILURE and inflict(b, moment, writable(b, c), effect, degree, speed)


cdef int affect_many(Battle* b, const Moment* moment, const Effect* effect, int speed) noexcept nogil:
    """Each in its turn is the moment's other party."""
    cdef int32_t found[MAX_FOUND]
    cdef Moment each = moment[0]
    cdef int index, inflicted = 0
    for index in range(list_recipients(b, moment, effect, found)):
        turn_to(b, &each, creature(b, found[index]))
        inflicted += affect(b, &each, each.other, effect, speed)
    return inflicted


cdef inline int apply_effect(
    Battle* b, const Moment* moment, const Creature* target, const Effect* effect, int speed
) noexcept nogil:
    """Resolve it at once, and return on how many it took hold."""
    if is_for_many(effect):
        return affect_many(b, moment, effect, speed)
    target = recipient_of(moment, target, effect)
    return target != NULL and affect(b, moment, target, effect, speed)


cdef int apply_effects(
    Battle* b, const Moment* moment, const Creature* target, int first, int count, int speed
) noexcept nogil:
    cdef int index, inflicted = 0
    for index in range(first, first + count):
        inflicted += apply_effect(b, moment, target, &b.tables.effects[index], speed)
    return inflicted


cdef void suffer_hazards(Battle* b, int link) noexcept nogil:
    """Ruling: they have no source, and use their victim's dice."""
    cdef Moment moment = moment_at(b, link)
    cdef uint64_t rest = <uint32_t>b.chain.links[link].subject & bit(b.tables.hazard_count) - 1
    cdef const Hazard* hazard
    moment.source = NULL
    while rest and moment.holder.status == ACTIVE:
        hazard = &b.tables.hazards[pop_bit(&rest)]
        if is_logged(b) and hazard.effect_count:
            log_event(b.log, HAZARD_MET, moment.holder.id).subject = <int>(hazard - b.tables.hazards)
        apply_effects(b, &moment, moment.holder, hazard.first_effect, hazard.effect_count, LAND)


cdef int use_ability(Battle* b, Creature* c, const Option* option, const Action* action) noexcept nogil:
    """Resolve a legal option that has no strikes. Return how many effects took hold."""
    cdef Creature* target = c if action.target == NONE else creature(b, action.target)
    cdef Moment moment = moment_for(c, target)
    return apply_effects(b, &moment, target, option.first_effect, option.effect_count, action.speed)
