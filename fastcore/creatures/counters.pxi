# A creature's counters, and the limits on its weapons, techniques, abilities and passives.
# Uses base: bits; model: features, outcomes, passives, state, tables.


cdef inline const Stock* stock_of(const Battle* b, const Creature* c, int name) noexcept nogil:
    """NULL if it has no counter of that name."""
    cdef const Kind* kind = kind_of(b, c)
    cdef int index
    for index in range(kind.stock_count):
        if kind.stocks[index].name == name:
            return &kind.stocks[index]
    return NULL


cdef inline int stock_left(const Battle* b, const Creature* c, int name) noexcept nogil:
    cdef const Stock* stock = stock_of(b, c, name)
    return max(stock.full - counter_of(b, c, stock.counter).used, 0) if stock else 0


cdef inline bint is_this_turn(const Battle* b, const Counter* counter) noexcept nogil:
    return counter.last_round == b.state.round and counter.last_rank == b.state.turn_rank


cdef Refusal supply_refusal(const Battle* b, const Creature* c, int row) noexcept nogil:
    """The part of a limit that only using, recharging and the counters change."""
    cdef const Limit* limit = &b.tables.limits[row]
    cdef const Counter* counter = counter_of(b, c, limit.counter)
    cdef int index
    if limit.uses and counter.used >= limit.uses:
        return USED_UP
    if limit.recharge and counter.is_spent:
        return NOT_RECHARGED
    for index in range(limit.spend_count):
        if stock_left(b, c, limit.spends[index].name) < limit.spends[index].amount:
            return CANNOT_SPEND
    return LEGAL


cdef inline Refusal limit_refusal(const Battle* b, const Creature* c, int row) noexcept nogil:
    """All of a limit but its `when`."""
    if not (may_have(PASSIVES) and rare(row)):
        return LEGAL
    cdef const Limit* limit = &b.tables.limits[row]
    cdef const Counter* counter = counter_of(b, c, limit.counter)
    if limit.per_turn and is_this_turn(b, counter) and counter.in_turn >= limit.per_turn:
        return ONCE_A_TURN
    return supply_refusal(b, c, row)


cdef int uses_left(const Battle* b, const Creature* c, int row) noexcept nogil:
    """How often in a row the limit would allow a use, if nothing else happened."""
    cdef const Limit* limit = &b.tables.limits[row]
    cdef const Counter* counter = counter_of(b, c, limit.counter)
    cdef int index, most = 1 - counter.is_spent if limit.recharge else PLENTY
    if limit.uses:
        most = min(most, limit.uses - counter.used)
    if limit.per_turn:
        most = min(most, limit.per_turn - counter.in_turn * is_this_turn(b, counter))
    for index in range(limit.spend_count):
        most = min(most, stock_left(b, c, limit.spends[index].name) // limit.spends[index].amount)
    return most
