# Announcing moments. Each waits as a link of the battle's chain until tick/moments.pxi settles it.
#
# A link knows which rule set it off, so that no rule answers its own doing. Only what a rule has set off counts toward
# the cap on a chain, so a battle of any size can tell everybody that it has begun.
#
# Uses base: bits; model: features, passives, state, tables.

from libc.stdlib cimport realloc
from libc.string cimport memset


cdef enum:
    LONGEST_CHAIN = 1000  # Links that rules have set off; and LINKS_EACH more for each creature.
    LINKS_EACH = 16
    ALL_TRIED = 30_000  # As a link's `next`.


cdef inline Facts no_facts() noexcept nogil:
    cdef Facts facts
    memset(&facts, 0, sizeof(Facts))
    facts.weapon = NONE
    return facts


cdef inline Moment moment_for(const Creature* holder, const Creature* other) noexcept nogil:
    cdef Moment moment
    moment.holder = moment.bearer = moment.source = holder
    moment.other = other
    moment.facts = no_facts()
    return moment


cdef inline Moment reversed_moment(const Moment* moment, const Creature* holder) noexcept nogil:
    """As the one at the other end of it sees it."""
    cdef Moment theirs = moment_for(holder, moment.source if moment.source != holder else NULL)
    theirs.facts = moment.facts
    theirs.facts.weapon = NONE
    return theirs


cdef inline void add_tags(Facts* facts, uint64_t tags) noexcept nogil:
    facts.tags, facts.present = facts.tags | tags, facts.present | SOME_TAGS


cdef inline void note_damage(Facts* facts, int taken, int life) noexcept nogil:
    """`life` is the damage that would have felled it."""
    facts.damage, facts.present = min(taken, max(life, 0)), facts.present | SOME_DAMAGE
    facts.overkill = taken - facts.damage


cdef inline bint has_moments(const Battle* b) noexcept nogil:
    return has(b, PASSIVES) and b.chain.count > 0


cdef inline bint awaits(const Battle* b, const Creature* c, int on) noexcept nogil:
    """Whether any rule might answer that moment of the creature's."""
    return has(b, PASSIVES) and (b.tables.profiles[c.kind].moments | b.chain.hooks) >> on & 1


cdef inline bint is_chain_full(const Battle* b) noexcept nogil:
    return b.chain.caused >= LONGEST_CHAIN + LINKS_EACH * b.state.count


cdef bint make_room_in(Chain* chain, int count) noexcept nogil:
    cdef Link* links
    if count > chain.capacity:
        links = <Link*>realloc(chain.links, (<size_t>count * 2 + 14) * sizeof(Link)) if count < 1 << 29 else NULL
        if links == NULL:
            chain.starved = True
            return False
        chain.links, chain.capacity = links, count * 2 + 14
    return True


cdef inline bint is_chore(int on) noexcept nogil:
    return on in (DUE_REVIEW, DUE_END_OF_TURN, DUE_DEATH_SAVE)


cdef Link* add_link(Battle* b, int on, const Moment* moment) noexcept nogil:
    """It is valid until the next is added; NULL if the chain is full. The kernels' own chores are never refused."""
    cdef Chain* chain = &b.chain
    cdef bint is_caused = chain.count and chain.parent != NONE
    cdef bint counts = is_caused and not is_chore(on)
    if (counts and is_chain_full(b)) or not make_room_in(chain, chain.count + 1):
        return NULL
    cdef Link* link = &chain.links[chain.count]
    if not is_caused:
        chain.parent, chain.rule = NONE, 0
    link[0] = Link(
        moment.facts, moment.holder.id, moment.other.id if moment.other else NONE, chain.parent, chain.rule, 0, 0, on
    )
    chain.count, chain.caused = chain.count + 1, chain.caused + counts
    return link


cdef inline bint announce(Battle* b, int on, const Moment* moment) noexcept nogil:
    """Say whether anything will come of it."""
    return awaits(b, moment.holder, on) and add_link(b, on, moment) != NULL


cdef inline void announce_to(Battle* b, int on, const Creature* c) noexcept nogil:
    cdef Moment moment
    if rare(awaits(b, c, on)):
        moment = moment_for(c, NULL)
        add_link(b, on, &moment)


cdef inline void stir(Battle* b, const Creature* c) noexcept nogil:
    """Something about it has changed on which a stance or a tie may depend."""
    cdef Moment moment
    if rare(has(b, PASSIVES)):
        if (b.tables.keys | b.tables.aura_keys) & KEYS_OF_STANCE or extra_of(b, c).is_tied:
            moment = moment_for(c, NULL)
            add_link(b, DUE_REVIEW, &moment)


cdef bint is_own_doing(const Battle* b, int index, int rule) noexcept nogil:
    """Whether that rule of a link's holder has led to the link, however indirectly."""
    cdef const Link* links = b.chain.links
    cdef int holder = links[index].holder
    while b.extras[holder].has_fired and links[index].parent != NONE:
        if links[index].rule == rule and links[links[index].parent].holder == holder:
            return True
        index = links[index].parent
    return False


cdef inline void begin_rule(Battle* b, int index, int rule) noexcept nogil:
    """What comes from now on is the doing of that rule of a link's holder."""
    b.chain.parent, b.chain.rule = index, rule
    b.extras[b.chain.links[index].holder].has_fired = True


cdef inline Moment moment_at(const Battle* b, int index) noexcept nogil:
    cdef const Link* link = &b.chain.links[index]
    cdef Moment moment = moment_for(creature(b, link.holder), creature(b, link.other) if link.other != NONE else NULL)
    moment.facts = link.facts
    return moment


cdef inline void clear_chain(Chain* chain) noexcept nogil:
    chain.count = chain.head = chain.caused = chain.awaits_host = 0
