# The attack system: attack actions, techniques and abilities, the handling of weapons, and Defensive Action.
# Uses base: bits; model: chain, features, outcomes, state, tables; space: geometry; creatures: derived, weapons; rules:
#   attack, attack_rolls, effects, legality, options, strikes, targets, verbs, watching; ai: controllers; tick: moments,
#   movement, reactions, spending.


cdef bint awaits_reaction(
    Battle* b, const Creature* reactor, const Creature* target, int trigger, int slot
) noexcept nogil:
    cdef Provocation offer
    offer.reactor, offer.target, offer.triggers, offer.weapon = reactor.id, target.id, 1 << trigger, slot
    offer.distance, offer.closest = between(b, reactor, target), 0
    return offer_reaction(b, &offer)


cdef inline void settle(Battle* b, const Option* option) noexcept nogil:
    cdef Underway* underway = &b.state.underway
    if underway.riders.any:
        underway.inflicted += settle_riders(
            b, creature(b, underway.actor), creature(b, underway.action.target), option, &underway.action,
            &underway.riders,
        )


cdef bint can_go_on(Battle* b, Attack* attack, const Option* option, const Strike* strike) noexcept nogil:
    """Whether the next roll of the strike can be made.

    Ruling: rolls left when the target falls go to the nearest enemy that they can reach, uncalled.
    """
    cdef Underway* underway = &b.state.underway
    cdef const Creature* c = attack.attacker
    cdef int victim
    if is_stunned(b, c) or underway.roll == 0 and weapon_refusal(b, c, strike) != LEGAL:
        return False
    if strike.spends_each_roll and rounds_loaded(b, c, strike.weapon) < strike.spends_each_roll:
        return False
    if attack.target.status == ACTIVE:
        return range_refusal(b, attack, strike) == LEGAL
    victim = nearest_target(b, c, strike)
    if victim != NONE:
        settle(b, option)
        underway.action.target, underway.action.part, underway.action.detail = victim, NONE, 0
        attack[0] = attack_on(b, c, creature(b, victim))
    return victim != NONE


cdef inline void end_attack(Battle* b, const Option* option) noexcept nogil:
    settle(b, option)
    b.state.underway.stage = IDLE
    b.state.question.asked = b.state.question.answered = False
    awaits_moments(b)


cdef void continue_attack(Battle* b, Creature* c, bint checked) noexcept nogil:
    """Make the remaining rolls of the attack under way. `checked`: the next is known to be legal."""
    cdef Underway* underway = &b.state.underway
    cdef const Option* option = option_of(b, c, underway.action.option)
    cdef const Strike* strike
    cdef Attack attack = attack_on(b, c, creature(b, underway.action.target))
    if rare(underway.stage == PROVOKING):
        if awaits_reaction(b, attack.target, c, PROVOKED, 0):
            return
        underway.stage, checked = ROLLING, False
    while not awaits_moments(b):
        if underway.strike >= option.strike_count or c.status != ACTIVE:
            end_attack(b, option)
            return
        strike = strike_of(b, option, underway.strike)
        if underway.stage == ROLLING:
            if not may_take(b, UNINTERRUPTED_ROLLS):
                checked, attack = False, attack_on(b, c, attack.target)
            if not (checked or can_go_on(b, &attack, option, strike)):
                underway.strike, underway.roll = underway.strike + 1, 0
                continue
            spend_rounds(b, c, strike, underway.roll == 0)
            if strike_at(b, &attack, option, underway.strike, &underway.action, &underway.riders):
                underway.hits += 1
            elif b.tables.profiles[c.kind].triggers >> OWN_MISS & 1:
                underway.stage = MISSED
        checked = attack.target.status == ACTIVE and not strike.spends_each_roll
        if underway.stage == MISSED:
            if awaits_moments(b) or awaits_reaction(b, c, attack.target, OWN_MISS, strike.weapon):
                return
            underway.stage, attack.into_melee, checked = ROLLING, UNKNOWN, False
        underway.roll += 1
        if ends_action(b, &attack, strike):
            underway.strike, underway.roll = option.strike_count, 0
        elif underway.roll >= strike.rolls:
            underway.strike, underway.roll, checked = underway.strike + 1, 0, False


cdef void use_option(Battle* b, Creature* c, const Action* action) noexcept nogil:
    """Carry out a legal USE on the creature's own turn. Underway.hits and Underway.inflicted say what came of it."""
    cdef Underway* underway = &b.state.underway
    cdef const Option* option = option_of(b, c, action.option)
    cdef Resolution result
    cdef Attack attack
    spend_on_option(b, c, action)
    underway.hits = underway.inflicted = 0
    if option.strike_count == 0:
        underway.inflicted = use_ability(b, c, option, action)
        return
    c.target, c.detour, c.progress = action.target, False, FREE
    c.attacked = min(action.option + 1, 255)
    b.state.lively_round = b.state.round
    if strike_of(b, option, 0).melee:
        b.state.melee_round = b.state.round
    if rare(option.rush) and action.target != NONE:
        rush_at(b, c, creature(b, action.target))
    if option.one_quiet_roll and may_take(b, UNINTERRUPTED_ROLLS) or strike_of(b, option, 0).delivery != DIRECT:
        attack = attack_by(b, c, action)
        result = resolve_at_once(b, &attack, option, action)
        underway.hits, underway.inflicted = result.hits, result.inflicted
        return
    underway.actor, underway.action, underway.strike, underway.roll = c.id, action[0], 0, 0
    underway.stage = PROVOKING if provokes(b, c, option, creature(b, action.target)) else ROLLING
    continue_attack(b, c, option.strike_count == 1)


cdef inline void carry_out(Battle* b, Creature* c, Action action) noexcept nogil:
    """`action` is a copy, since a creature that falls meanwhile loses its intent."""
    if action.verb == USE:
        use_option(b, c, &action)
    else:
        do_deed(b, c, &action)
    clear_intent(c)
    if rare(has_moments(b)) and b.state.underway.stage == IDLE:
        settle_moments(b)


cdef inline void attack_as_planned(Battle* b, Creature* c) noexcept nogil:
    """Carry out an intent that an AI formed with the battle just as it is now. AIs intend nothing illegal."""
    if BOUNDS_CHECKED:
        check(refusal(b, c, &c.intent) == LEGAL)
    carry_out(b, c, c.intent)


cdef void attack_if_legal(Battle* b, Creature* c) noexcept nogil:
    cdef Action action = c.intent
    cdef Refusal why = refusal(b, c, &action)
    if rare(why != LEGAL):
        report_refusal(b, c, &action, why)
        if not c.ordered:  # Someone earlier in the group has felled its target: it thinks again.
            action = decide(b, c, b.state.teams[c.team].ai, NULL)
            if system_of(action.verb) == ATTACK_SYSTEM:
                why = refusal(b, c, &action)
    if why == LEGAL:
        carry_out(b, c, action)
    else:
        clear_intent(c)


cdef void attack_in_group(Battle* b, Creature* c) noexcept nogil:
    """Carry out an intent from earlier in this tick, when only the stock systems have touched the battle since.

    The rest of the group can spoil an AI's usual blow only by felling its target, or by a reaction that it provokes.
    """
    if has_any(b, PASSIVES | FIELD_FEATURES):
        attack_if_legal(b, c)
    elif c.ordered or c.dropped or c.intent.verb != USE or c.intent.option != c.usual or not c.usual_reach:
        attack_if_legal(b, c)
    elif c.intent.part == NONE and c.ap and creature(b, c.intent.target).status == ACTIVE:
        attack_as_planned(b, c)
    else:
        attack_if_legal(b, c)


cdef void run_attacks(Battle* b) noexcept nogil:
    cdef Creature* c
    cdef int index
    if is_halted(b):
        return
    if rare(PROVOKING <= b.state.underway.stage <= MISSED):
        continue_attack(b, creature(b, b.state.underway.actor), False)
    for index in range(b.state.acting_count):
        c = creature(b, b.acting[index])
        if system_of(c.intent.verb) == ATTACK_SYSTEM and c.acting and b.state.underway.stage == IDLE:
            attack_if_legal(b, c)
    take_sight(b)
