# What an option costs, and resolving one that nothing can interrupt: on a creature's own turn and as a reaction alike.
# Uses base: bits; model: state, tables; rules: attack, blasts, strikes.


cdef inline int price_of(const Option* option, bint push) noexcept nogil:
    """In AP, or in RP for a reaction."""
    return option.push_cost if push else option.cost


cdef inline int lowest_price(const Option* option) noexcept nogil:
    """For a creature that can Push."""
    return option.cost if option.push_cost == NONE else min(option.cost, option.push_cost)


cdef inline bint is_free(const Option* option, bint push) noexcept nogil:
    """Whether using it spends nothing at all."""
    return not (option.cost or option.uses or option.taxing or push)


cdef inline bint can_push(const Battle* b, const Creature* c) noexcept nogil:
    return c.strain < b.tables.rules.strain_limit


cdef inline Resolution resolve_at_once(
    Battle* b, Attack* attack, const Option* option, const Action* action
) noexcept nogil:
    """For a legal option that has been paid for and has one strike, which is rolled once at most."""
    cdef const Strike* strike = strike_of(b, option, 0)
    if rare(strike.delivery == GLANCE):
        glance(b, attack, strike)
        return Resolution(1, 0)
    spend_rounds(b, writable(b, attack.attacker), strike, True)
    if rare(strike.delivery != DIRECT):
        return resolve_blast(b, writable(b, attack.attacker), option, action)
    return strike_once(b, attack, option, action)
