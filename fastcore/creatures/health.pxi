# Hit points, body parts, and being in or out of the fight. `source` may always be NULL.
# Uses base: bits; model: chain, effects, events, features, passives, state, tables; space: geometry, occupancy;
#   creatures: conditions, downed, sleep.


cdef struct Harm:
    int amount
    int part  # Or NONE.
    int condition  # That dealt it, or NONE.
    bint nonlethal
    bint is_fatal  # If it fells, it kills, and nothing keeps its victim up.
    const Facts* facts  # Of the attack or the effect behind it, or NULL.


cdef void share_out(const Tables* tables, const Body* body, int32_t total, int32_t* pools) noexcept nogil:
    """Split `total` HP among the parts by largest remainder; earlier parts win ties."""
    cdef int32_t remainders[MAX_PARTS]
    cdef int32_t left = total
    cdef int64_t exact
    cdef int part, largest
    for part in range(body.part_count):
        exact = <int64_t>total * tables.parts[body.first_part + part].share
        pools[part] = <int32_t>(exact // WHOLE_SHARE)
        remainders[part] = exact % WHOLE_SHARE
        left -= pools[part]
    for _ in range(left):
        largest = 0
        for part in range(1, body.part_count):
            if remainders[part] > remainders[largest]:
                largest = part
        pools[largest] += 1
        remainders[largest] = -1


cdef inline Harm harm_of(int amount, int part, int condition, bint nonlethal) noexcept nogil:
    cdef Harm blow
    blow.amount, blow.part, blow.condition, blow.nonlethal = amount, part, condition, nonlethal
    blow.is_fatal = False
    blow.facts = NULL
    return blow


cdef inline int hp_left(const Creature* c) noexcept nogil:
    """The damage, of either sort, that would put it out of the fight."""
    return c.hp - c.nonlethal


cdef inline int life_of(const Battle* b, const Creature* c) noexcept nogil:
    """Likewise, with its temporary HP."""
    return hp_left(c) + extra_of(b, c).temporary_hp if rare(has(b, PASSIVES)) else hp_left(c)


cdef void log_change(Battle* b, const Creature* c, Tag what, int name, int before, int after) noexcept nogil:
    cdef Event* event
    if is_logged(b) and before != after:
        event = log_event(b.log, CHANGED, c.id)
        event.outcome, event.subject, event.amount, event.total = what, name, after - before, after


cdef void set_temporary_hp(Battle* b, Creature* c, int hp) noexcept nogil:
    log_change(b, c, OP_TEMPORARY_HP, NONE, extra_of(b, c).temporary_hp, hp)
    extra_of(b, c).temporary_hp = hp


cdef inline int cohort(const Battle* b, const Creature* c) noexcept nogil:
    return c.team * b.tables.kind_count + c.kind


cdef inline void count(Battle* b, const Creature* c, int change) noexcept nogil:
    if c.status == WAITING:
        b.state.waiting += change
    if is_object(c) or c.status > WAITING:
        return
    b.state.sides_left -= b.state.side_members[c.side] > 0
    b.state.side_members[c.side] += change
    b.state.sides_left += b.state.side_members[c.side] > 0
    if c.status == ACTIVE:
        b.state.standing[c.team] += change


cdef void count_in(Battle* b, Creature* c) noexcept nogil:
    """Add a creature that is in no derived count yet to those that its status calls for, and to the map."""
    count(b, c, 1)
    if c.status == ACTIVE:
        occupy(b, c)
    elif rare(has(b, DEATH_SAVES)):
        list_as_downed(b, c)


cdef void set_status(Battle* b, Creature* c, int status) noexcept nogil:
    """One that becomes ACTIVE must have room where it is."""
    count(b, c, -1)
    if c.status == ACTIVE:
        vacate(b, c)
    elif rare(is_downed(b, c)):
        unlist_as_downed(b, c)
    c.status = status
    count_in(b, c)
    if status == ACTIVE:
        b.state.order_is_stale = True
    else:
        c.acting, c.ordered, c.intent.verb = False, False, WAIT


cdef inline Status status_on_falling(const Battle* b, const Creature* c) noexcept nogil:
    if c.hp:
        return UNCONSCIOUS
    return DYING if has(b, DEATH_SAVES) and kind_of(b, c).death_saves and c.y else DEAD


cdef void fall(Battle* b, const Creature* source, Creature* c, int status) noexcept nogil:
    cdef Event* event
    cdef bint was_downed = is_downed(b, c)
    set_status(b, c, status)
    stir(b, c)
    if may_have(DEATH_SAVES) and status == DYING:
        extra_of(b, c).has_fallen, extra_of(b, c).successes, extra_of(b, c).failures = True, 0, 0
        c.nonlethal = 0
    if b.tally and not (was_downed or (status == REMOVED and extra_of(b, c).is_summoned)):
        b.tally.fell[cell_of(b.grid, place_of(c))] += 1
    if logs(b, FELL):
        event = log_event(b.log, FELL, c.id)
        event.target, event.outcome, event.x, event.y = source.id if source else NONE, status, c.x, c.y


cdef void succumb(Battle* b, const Moment* moment, int weapon, bint dies) noexcept nogil:
    """The moment's holder falls to the other, who had attacked with that slot."""
    cdef Moment deed
    fall(b, moment.other, writable(b, moment.holder), DEAD if dies else status_on_falling(b, moment.holder))
    announce(b, ON_FELL, moment)
    if moment.other and moment.other != moment.holder and not is_object(moment.holder):
        deed = reversed_moment(moment, moment.other)
        deed.facts.weapon = weapon
        announce(b, ON_KILL, &deed)


cdef void announce_harm(Battle* b, const Creature* source, Creature* c, Harm blow, int life) noexcept nogil:
    """One that may yet be kept up stays active, with no HP left, until that moment is settled."""
    cdef Moment moment = moment_for(c, source)
    cdef Link* link = NULL
    cdef int weapon = blow.facts.weapon if blow.facts else NONE
    if blow.facts:
        moment.facts = blow.facts[0]
    moment.facts.weapon = NONE
    note_damage(&moment.facts, blow.amount, life)
    if hp_left(c) <= 0 and awaits(b, c, ON_FALLING) and not blow.is_fatal:
        link = add_link(b, ON_FALLING, &moment)
    if link:
        link.subject, c.nonlethal = weapon, min(c.nonlethal, c.hp)
    cdef bint may_rally = link != NULL
    announce(b, ON_HURT, &moment)
    if hp_left(c) <= 0 and not may_rally:
        succumb(b, &moment, weapon, blow.is_fatal)
    else:
        stir(b, c)


cdef inline void harm(Battle* b, const Creature* source, Creature* c, Harm blow) noexcept nogil:
    """Deal damage that has been through resistance and Soak to an active creature.

    Ruling: nonlethal damage leaves the parts' pools alone, and so does whatever temporary HP take.
    """
    cdef int32_t* pools = pools_of(b, c)
    cdef int life = life_of(b, c), lost = max(0, min(blow.amount, life)), amount = blow.amount
    cdef int spare = life - hp_left(c)
    cdef Event* event
    amount -= min(amount, spare)
    if blow.nonlethal:
        c.nonlethal = min(c.nonlethal, <int>MAX_HP) + amount
    else:
        c.hp = max(0, c.hp - amount)
        if blow.part != NONE:
            pools[blow.part] = max(0, pools[blow.part] - amount)
    if lost:
        b.state.lively_round = b.state.round
    if b.tally:
        b.tally.taken[cohort(b, c)] += lost
        if source:
            b.tally.dealt[cohort(b, source)] += lost
        if blow.part != NONE:
            b.tally.struck[body_of(b, c).first_part + blow.part] += 1
    if is_logged(b):
        event = log_event(b.log, DAMAGED, source.id if source else NONE)
        event.target, event.amount, event.total, event.flag = c.id, blow.amount, c.hp, blow.nonlethal
        event.subject, event.part = blow.condition, blow.part
        event.against = pools[blow.part] if blow.part != NONE else 0
    if rare(is_asleep(c)) and lost and hp_left(c) > 0:
        set_asleep(b, c, False)
    if rare(has(b, PASSIVES)):
        set_temporary_hp(b, c, spare - min(blow.amount, spare))
        if lost:
            announce_harm(b, source, c, blow, life)
    elif hp_left(c) <= 0:
        fall(b, source, c, UNCONSCIOUS if c.hp else DEAD)


cdef void disable_parts(Battle* b, Creature* c, uint64_t parts) noexcept nogil:
    parts &= ~c.wounds
    c.wounds |= parts
    while parts and logs(b, WOUNDED):
        log_event(b.log, WOUNDED, c.id).part = pop_bit(&parts)
    update_conditions(b, c, False)


cdef void set_pool(Battle* b, Creature* c, int part, int hp) noexcept nogil:
    """Any HP at all ends the part's wound."""
    pools_of(b, c)[part] = hp
    if hp and c.wounds & bit(part):
        c.wounds &= ~bit(part)
        if logs(b, MENDED):
            log_event(b.log, MENDED, c.id).part = part
        update_conditions(b, c, False)


cdef void heal(Battle* b, const Creature* source, Creature* c, int amount) noexcept nogil:
    """Ruling: healing lifts as much nonlethal damage as it could lethal, and refills the parts, disabled ones first."""
    cdef int32_t full[MAX_PARTS]
    cdef int32_t* pools = pools_of(b, c)
    cdef uint64_t disabled = c.wounds
    cdef int part, given, first, before = hp_left(c)
    cdef Event* event
    amount = max(amount, 0)
    c.hp += max(0, min(amount, c.max_hp - c.hp))
    c.nonlethal = max(0, c.nonlethal - amount)
    if is_logged(b):
        event = log_event(b.log, HEALED, source.id if source else NONE)
        event.target, event.amount, event.total = c.id, hp_left(c) - before, c.hp
    stir(b, c)
    share_out(&b.tables, body_of(b, c), c.max_hp, full)
    for first in range(1, -1, -1):
        for part in range(body_of(b, c).part_count):
            given = full[part] - pools[part] if c.hp >= c.max_hp else min(amount, full[part] - pools[part])
            if <int>(disabled >> part & 1) == first and given > 0:
                set_pool(b, c, part, pools[part] + given)
                amount = max(0, amount - given)


cdef void set_max_hp(Battle* b, Creature* c, int hp) noexcept nogil:
    """It loses any HP above that, and so do its parts."""
    cdef int32_t full[MAX_PARTS]
    cdef int part
    c.max_hp, c.hp = hp, min(c.hp, hp)
    share_out(&b.tables, body_of(b, c), hp, full)
    for part in range(body_of(b, c).part_count):
        set_pool(b, c, part, min(pools_of(b, c)[part], full[part]))
    stir(b, c)
