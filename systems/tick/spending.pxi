# What the systems that carry out intents have in common.
# Uses base: bits; model: events, features, state, tables; rules: limits, operations, options, verbs; ai: common.


cdef inline void prefetch_creature(const Creature* c) noexcept nogil:
    prefetch(&c.stream)
    prefetch(&c.intent)


cdef inline void clear_intent(Creature* c) noexcept nogil:
    c.intent.verb, c.ordered = WAIT, False


cdef inline bint has_idled(const Battle* b, const Creature* c) noexcept nogil:
    return c.idle >= PATIENCE and not is_hosted(b, c)


cdef void log_action(Battle* b, const Creature* c, EventType what, const Action* action, int amount) noexcept nogil:
    cdef Event* event = log_event(b.log, what, c.id)
    event.outcome, event.subject, event.target, event.part = action.verb, action.option, action.target, action.part
    event.amount, event.flag, event.x, event.y = amount, action.push, action.x, action.y
    event.total, event.against = action.speed << 8 | action.detail, action.facing


cdef inline void spend(Battle* b, Creature* c, const Action* action, int points) noexcept nogil:
    """Pay the AP of a legal action, and count it if it costs any."""
    c.ap -= points
    if points:
        c.idle = 0
        b.state.actions += 1
    if is_logged(b):
        log_action(b, c, ACTED, action, points)


cdef inline void do_deed(Battle* b, Creature* c, const Action* action) noexcept nogil:
    """Carry out a legal action whose verb has a deed."""
    spend(b, c, action, points_for(b, c, action))
    row_of(action.verb).deed(b, c, action)


cdef inline void spend_on_option(Battle* b, Creature* c, const Action* action) noexcept nogil:
    """Pay for a legal USE: AP or RP, Strain, and one of its uses."""
    cdef const Option* option = option_of(b, c, action.option)
    cdef int points = price_of(option, action.push)
    cdef Counter* counter
    if option.trigger == OWN_TURN:
        c.ap -= points
        if not is_free(option, action.push):
            c.idle = 0
        elif is_hosted(b, c):  # An AI's ticks are counted anyway. This is for `choose_action`.
            c.idle = min(c.idle + 1, <int>PATIENCE)
    else:
        c.rp -= points
    c.strain += action.push != 0
    b.state.actions += 1
    if option.uses or option.taxing:
        counter = counter_of(b, c, option.counter)
        counter.used, counter.last_round = counter.used + 1, b.state.round
    if b.tally:
        b.tally.uses[c.team * b.tables.option_count + (option - b.tables.options)] += 1
    if is_logged(b):
        log_action(b, c, ACTED, action, points)
    if rare(has(b, PASSIVES)):
        if option.limit:
            pay_limit(b, c, option.limit)
        if option.trigger == OWN_TURN:
            extra_of(b, c).uses = min(extra_of(b, c).uses + 1, <int>MOST_USES)
            c.ap *= extra_of(b, c).uses < MOST_USES


cdef void report_refusal(Battle* b, const Creature* c, const Action* action, int why) noexcept nogil:
    """Only the host's intents are reported. An AI's may go stale in the ordinary course of a tick."""
    if is_logged(b) and c.ordered:
        log_action(b, c, REFUSED, action, why)
