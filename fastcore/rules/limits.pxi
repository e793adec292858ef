# Paying for a use that is limited, changing counters, and recharging.
# Uses model: chain, effects, events, features, passives, state, tables; dice: rolling; creatures: counters, derived,
#   health; rules: formulas.


cdef enum:
    RECHARGE_DIE = 6


cdef inline bint passes_test(const Battle* b, const Moment* moment, int row) noexcept nogil:
    """The `when` of a limit."""
    return holds(b, moment, b.tables.limits[row].when)


cdef void change_stock(Battle* b, Creature* c, int name, int change) noexcept nogil:
    cdef const Stock* stock = stock_of(b, c, name)
    cdef int before = stock_left(b, c, name), after = max(0, min(before + change, <int>MOST_AMOUNT))
    if stock:
        counter_of(b, c, stock.counter).used = stock.full - after
        log_change(b, c, OP_COUNTERS, name, before, after)
        refresh_usual(b, c)
        stir(b, c)


cdef void pay_limit(Battle* b, Creature* c, int row) noexcept nogil:
    cdef const Limit* limit = &b.tables.limits[row]
    cdef Counter* counter = counter_of(b, c, limit.counter)
    cdef int index
    counter.in_turn = min(counter.in_turn + 1, 255) if is_this_turn(b, counter) else 1
    counter.last_round, counter.last_rank = b.state.round, b.state.turn_rank
    counter.used, counter.is_spent = counter.used + (limit.uses > 0), counter.is_spent or limit.recharge > 0
    for index in range(limit.spend_count):
        change_stock(b, c, limit.spends[index].name, -limit.spends[index].amount)
    refresh_usual(b, c)


cdef bint is_first_to_recharge(const Battle* b, const Kind* kind, int row) noexcept nogil:
    """Of the limits that share its counter, which has one roll between them."""
    cdef int other
    for other in range(kind.first_limit, row):
        if b.tables.limits[other].recharge and b.tables.limits[other].counter == b.tables.limits[row].counter:
            return False
    return True


cdef void recharge(Battle* b, Creature* c) noexcept nogil:
    cdef const Kind* kind = kind_of(b, c)
    cdef const Limit* limit
    cdef Event* event
    cdef int row, face
    for row in range(kind.first_limit, kind.first_limit + kind.limit_count):
        limit = &b.tables.limits[row]
        if limit.recharge and counter_of(b, c, limit.counter).is_spent and is_first_to_recharge(b, kind, row):
            face = roll_die(b, &c.stream, RECHARGE_DIE)
            counter_of(b, c, limit.counter).is_spent = face < limit.recharge
            refresh_usual(b, c)
            if is_logged(b):
                event = log_event(b.log, RECHARGED, c.id)
                event.subject, event.amount, event.against = limit.counter, face, limit.recharge
                event.flag = face >= limit.recharge
