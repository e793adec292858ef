# Settling the chain of moments: each in the order in which it came, and for each its holder's passives in their order.
#
# It is a loop over a queue, so a chain of any length takes no stack. It can stop for a human's answer, or for one of
# the host's rules, and is taken up again where it stopped.
#
# Uses base: bits; model: chain, features, outcomes, passives, state, tables; space: geometry; creatures: derived,
#   health; rules: attack, effects, legality, options, reviews, setup, standing, watching; tick: beginnings, upkeep.


cdef enum Answer:
    DECLINED
    ACCEPTED
    UNANSWERED


cdef Answer offer_passive(Battle* b, const Link* link, int index) noexcept nogil:
    """Roll its chance; and if it has a cost, ask a human. An AI always pays."""
    cdef Question* question = &b.state.question
    cdef Creature* c = creature(b, link.holder)
    cdef const Holding* holding = holding_of(b, c, index)
    cdef bint is_about_it = question.asked and question.provocation.triggers == 1 << AT_MOMENT
    if is_about_it and not question.answered:
        return UNANSWERED
    if is_about_it:
        question.asked = question.answered = False
        return ACCEPTED if question.answer.verb == USE else DECLINED
    if not comes_up(b, c, &b.tables.passives[holding.passive]):
        return DECLINED
    if holding.option == NONE or b.state.teams[c.team].ai != HUMAN or not b.state.asks or question.asked:
        return ACCEPTED
    question.asked, question.answered = True, False
    question.provocation = Provocation(c.id, c.id if link.other == NONE else link.other, 0, 0, 1 << AT_MOMENT, index)
    return UNANSWERED


cdef inline void drop_question(Battle* b) noexcept nogil:
    """One about a passive that the host's changes have made moot."""
    if b.state.question.provocation.triggers == 1 << AT_MOMENT:
        b.state.question.asked = b.state.question.answered = False


cdef bint awaits_passives(Battle* b, int index) noexcept nogil:
    """Let the rules answer a link, from its `next` on. Say whether somebody must be waited for."""
    cdef Moment moment = moment_at(b, index)
    cdef const Holding* holding
    cdef Answer answer
    cdef int number, on = b.chain.links[index].on, count = kind_of(b, moment.holder).holding_count
    for number in range(b.chain.links[index].next, count):
        holding = holding_of(b, moment.holder, number)
        if on == ON_FALLING and (moment.holder.status != ACTIVE or hp_left(moment.holder) > 0):
            break
        answer = DECLINED
        if is_set_off(b, &moment, holding, on) and can_afford(b, moment.holder, holding):
            if not is_own_doing(b, index, holding.passive):
                answer = offer_passive(b, &b.chain.links[index], number)
        if answer == UNANSWERED:
            b.chain.links[index].next, b.chain.parent = number, NONE
            return True
        drop_question(b)
        if answer == ACCEPTED:
            go_off(b, index, holding)
    drop_question(b)
    if b.chain.hooks >> on & 1 and b.chain.links[index].next != ALL_TRIED and not is_own_doing(b, index, ~on):
        b.chain.links[index].next, b.chain.awaits_host = ALL_TRIED, True
        begin_rule(b, index, ~on)
    return b.chain.awaits_host


cdef void attack_freely(Battle* b, int index) noexcept nogil:
    """Ruling: like a reaction it is one roll, and needs no weapon drawn. It is lost if the target is out of reach."""
    cdef Moment moment = moment_at(b, index)
    cdef Creature* c = writable(b, moment.holder)
    cdef const Kind* kind = kind_of(b, c)
    cdef int entry = b.chain.links[index].subject, slot = 0, rule = ~(DUE_ATTACK + entry)
    while slot < kind.weapon_count and kind.weapons[slot].entry != entry:
        slot += 1
    if slot == kind.weapon_count or c.status != ACTIVE or is_object(c) or is_stunned(b, c):
        return
    cdef const Option* option = option_of(b, c, kind.weapons[slot].attack)
    cdef Action action = action_of(USE, kind.weapons[slot].attack, moment.other.id)
    if moment.other == c or is_own_doing(b, index, rule) or aim_refusal(b, c, option, &action) != LEGAL:
        return
    cdef Attack attack = attack_on(b, c, moment.other)
    begin_rule(b, index, rule)
    resolve_at_once(b, &attack, option, &action)


cdef void run_errand(Battle* b, int index) noexcept nogil:
    cdef Link link = b.chain.links[index]
    cdef Creature* c = creature(b, link.holder)
    cdef Moment moment = moment_at(b, index)
    if link.on == ON_FALLING and c.status == ACTIVE and hp_left(c) <= 0:
        succumb(b, &moment, link.subject, False)
    elif link.on == DUE_REVIEW:
        review(b, c)
    elif link.on == DUE_END_OF_TURN and c.acting:
        end_turn(b, c)
    elif link.on == DUE_SUMMONS:
        summon(b, c, link.subject, link.facts.damage, link.facts.overkill, spot_at(link.facts.x, link.facts.y, 0))
    elif link.on == DUE_ATTACK:
        attack_freely(b, index)
    elif link.on == DUE_HAZARDS:
        suffer_hazards(b, index)
    elif link.on == DUE_DEATH_SAVE and has(b, DEATH_SAVES):
        end_dying_turn(b, c)


cdef bint settle_moments(Battle* b) noexcept nogil:
    """Say whether it had to stop. If no action is under way, the stage is then SETTLING."""
    cdef Chain* chain = &b.chain
    cdef int index
    while chain.head < chain.count:
        index = chain.head
        if chain.awaits_host or (not ERRANDS >> chain.links[index].on & 1 and awaits_passives(b, index)):
            b.state.underway.stage = b.state.underway.stage or SETTLING
            return True
        chain.parent, chain.rule = chain.links[index].parent, chain.links[index].rule
        run_errand(b, index)
        chain.head += 1
    for index in range(chain.count):
        b.extras[chain.links[index].holder].has_fired = False
    clear_chain(chain)
    if b.state.underway.stage == SETTLING:
        b.state.underway.stage = IDLE
    return False


cdef inline bint awaits_moments(Battle* b) noexcept nogil:
    """Settle any that have come, and say whether that has to wait."""
    return rare(has_moments(b)) and settle_moments(b)


cdef void settle_changes(Battle* b) noexcept nogil:
    """After the host has had its say, which may have touched anything."""
    if b.chain.host_has_changed:
        b.chain.host_has_changed = False
        review_everyone(b)
    settle_moments(b)
    take_sight(b)
