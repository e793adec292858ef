# Weapons: what is in hand, how far it reaches, and its ammunition.
# Uses base: bits; model: state, tables.


cdef inline const Weapon* weapon_of(const Battle* b, const Creature* c, int slot) noexcept nogil:
    return &kind_of(b, c).weapons[slot]


cdef inline const Strike* plain_strike(const Battle* b, const Creature* c, int slot) noexcept nogil:
    return strike_of(b, option_of(b, c, weapon_of(b, c, slot).attack), 0)


cdef inline int rounds_loaded(const Battle* b, const Creature* c, int slot) noexcept nogil:
    return weapon_of(b, c, slot).capacity - gear_of(b, c, slot).fired


cdef inline bint is_loaded(const Battle* b, const Creature* c, const Strike* strike) noexcept nogil:
    return strike.needs_loaded == 0 or rounds_loaded(b, c, strike.weapon) >= strike.needs_loaded


cdef inline int rounds_to_reload(const Battle* b, const Creature* c, int slot) noexcept nogil:
    cdef const Weapon* weapon = weapon_of(b, c, slot)
    if weapon.capacity == 0:
        return 0
    cdef int missing = gear_of(b, c, slot).fired
    return missing if weapon.spare == NONE else min(missing, weapon.spare - gear_of(b, c, slot).drawn)


cdef inline int farthest(const Creature* c, const Strike* strike) noexcept nogil:
    """The strike's reach, or its greatest range."""
    if not strike.melee:
        return strike.farthest
    cdef int reach = (strike.reach or c.reach) + strike.extra_reach
    return min(reach, strike.farthest) if strike.farthest else reach


cdef inline const Strike* usual_strike(const Battle* b, const Creature* c) noexcept nogil:
    return strike_of(b, option_of(b, c, c.usual), 0)


cdef inline uint64_t ready_weapons(const Battle* b, const Creature* c) noexcept nogil:
    """Their slots, as bits."""
    cdef const Kind* kind = kind_of(b, c)
    cdef uint64_t ready = kind.always_ready
    if c.hand != NONE:
        ready |= bit(c.hand)
    if kind.off_hand != NONE and (c.hand == NONE or not kind.weapons[c.hand].two_handed):
        ready |= bit(kind.off_hand)
    return ready & ~<uint64_t>c.dropped


cdef bint has_free_hand(const Battle* b, const Creature* c) noexcept nogil:
    """A first weapon that is also the off-hand one is a pair."""
    cdef const Kind* kind = kind_of(b, c)
    cdef uint64_t held = ready_weapons(b, c) & ~<uint64_t>kind.always_ready
    cdef int slot, full = 0
    while held:
        slot = pop_bit(&held)
        full += 2 if kind.weapons[slot].two_handed or (slot == 0 and kind.off_hand == 0 and c.hand == 0) else 1
    return full < kind.hands


cdef inline uint64_t lame_limbs(const Creature* c, const Strike* strike) noexcept nogil:
    """The disabled parts that the strike cannot do without, as bits."""
    cdef uint64_t lame = c.wounds & strike.limbs
    return 0 if rare(lame != 0) and strike.any_limb and lame != strike.limbs else lame
