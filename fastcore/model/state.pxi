# Finding a creature's records and rows, and simple questions about the state.
# Uses base: bits, streams; model: effects, features, grid, tables.


cdef inline Creature* creature(const Battle* b, int id) noexcept nogil:
    check(0 <= id < b.state.count)
    return &b.creatures[id]


cdef inline Creature* writable(Battle* b, const Creature* c) noexcept nogil:
    """Whoever may change a battle may change its creatures."""
    return <Creature*>c


cdef inline const Kind* kind_of(const Battle* b, const Creature* c) noexcept nogil:
    return &b.tables.kinds[c.kind]


cdef inline const Body* body_of(const Battle* b, const Creature* c) noexcept nogil:
    return &b.tables.bodies[kind_of(b, c).body]


cdef inline const Option* option_of(const Battle* b, const Creature* c, int option) noexcept nogil:
    check(0 <= option < kind_of(b, c).option_count)
    return <const Option*>kind_of(b, c).options + option


cdef inline const Strike* strike_of(const Battle* b, const Option* option, int strike) noexcept nogil:
    check(0 <= strike < option.strike_count)
    return <const Strike*>option.strikes + strike


cdef inline Extra* extra_of(const Battle* b, const Creature* c) noexcept nogil:
    return &b.extras[c.id]


cdef inline int32_t* pools_of(const Battle* b, const Creature* c) noexcept nogil:
    return &b.pools[<size_t>c.id * b.tables.most_parts]


cdef inline Gear* gear_of(const Battle* b, const Creature* c, int weapon) noexcept nogil:
    check(0 <= weapon < kind_of(b, c).weapon_count)
    return &b.gear[<size_t>c.id * b.tables.most_weapons + weapon]


cdef inline Counter* counter_of(const Battle* b, const Creature* c, int counter) noexcept nogil:
    check(0 <= counter < kind_of(b, c).counter_count)
    return &b.counters[<size_t>c.id * b.tables.most_counters + counter]


cdef inline Affliction* doses_of(const Battle* b, const Creature* c) noexcept nogil:
    return &b.afflictions[<size_t>c.id * b.tables.condition_count]


cdef inline Sighting* sighting_of(const Battle* b, const Creature* c, int side) noexcept nogil:
    check(0 <= side < b.views)
    return &b.sightings[<size_t>c.id * b.views + side]


cdef inline int count_layers(const Battle* b) noexcept nogil:
    return b.tables.hazard_count + (b.views > 0)


cdef inline int shape_of(const Creature* c) noexcept nogil:
    return c.shape if may_have(LARGE_CREATURES) else 0


cdef inline bint is_object(const Creature* c) noexcept nogil:
    return may_have(OBJECTS) and c.is_object


cdef inline bint is_open(const Creature* c) noexcept nogil:
    return may_have(DOORS) and c.is_open


cdef inline bint is_asleep(const Creature* c) noexcept nogil:
    return may_have(SLEEPERS) and c.asleep


cdef inline bint is_hidden_from(const Creature* c, int side) noexcept nogil:
    return may_have(HIDING) and <uint64_t>c.hidden_from >> side & 1


cdef inline bint is_enemy(const Creature* c, const Creature* other) noexcept nogil:
    """Whether `c` knows `other` to be in the fight against it. Objects are nobody's enemies."""
    return (other.side != c.side) & (other.status == ACTIVE) & (not (is_object(other) | is_hidden_from(other, c.side)))


cdef inline bint is_hosted(const Battle* b, const Creature* c) noexcept nogil:
    return b.state.teams[c.team].ai >= HUMAN


cdef inline int ai_of(const Battle* b, int team) noexcept nogil:
    """Its number."""
    return b.state.teams[team].ai | b.state.teams[team].playouts << AI_BITS


cdef inline bint is_ai(int number) noexcept nogil:
    return 0 <= number <= POLICY or (0 < number >> AI_BITS <= MOST_PLAYOUTS and number % (1 << AI_BITS) == TACTICAL)


cdef inline void note_searchers(Battle* b) noexcept nogil:
    cdef int team
    b.features &= ~SEARCHING
    for team in range(b.tables.team_count):
        b.features |= SEARCHING * (b.state.teams[team].playouts > 0)


cdef inline void assign_ai(Battle* b, int team, int number) noexcept nogil:
    """Follow this with `note_searchers`."""
    b.state.teams[team].ai, b.state.teams[team].playouts = number % (1 << AI_BITS), number >> AI_BITS


cdef inline bint is_halted(const Battle* b) noexcept nogil:
    """Whether the battle is over or waits for an answer. No system does anything then."""
    return b.state.ending != ONGOING or b.state.question.asked > b.state.question.answered


cdef inline bint is_asked(const Battle* b, int id) noexcept nogil:
    return b.state.question.asked > b.state.question.answered and b.state.question.provocation.reactor == id


cdef inline Stream tiebreak_of(const Battle* b, const Creature* c) noexcept nogil:
    """A stream for breaking ties, forked from the creature's own without advancing it.

    So planning changes nothing: a preview shows what will happen, and a tie never shifts the dice that follow.
    A Dash leaves it as it was, so that the way for which a creature Dashed is the way that it takes.
    """
    cdef uint64_t moment = <uint64_t>b.state.round << 40 ^ <uint64_t><uint32_t>c.moved << 9 ^ c.ap + c.dashes
    return scramble(~c.stream + moment)


cdef inline const Operation* operation_of(const Battle* b, const Effect* effect, int index) noexcept nogil:
    check(0 <= index < effect.operation_count)
    return &b.tables.operations[effect.first_operation + index]


cdef inline Action simply(int verb) noexcept nogil:
    return action_of(verb, NONE, NONE)


cdef inline Action action_at(int verb, int option, Spot cell) noexcept nogil:
    cdef Action action = action_of(verb, option, NONE)
    action.x, action.y = cell.x, cell.y
    return action


cdef inline void renew_epoch(Battle* b) noexcept nogil:
    """Disown the distance fields cached for the state that was here before."""
    b.scratch.epochs += 1
    b.epoch = b.scratch.epochs


cdef inline bint is_named_by_goal(const Battle* b, const Creature* c) noexcept nogil:
    """Whether some team must defeat it, or get it to a zone."""
    cdef const Team* team
    cdef int index, quarry
    cdef bint may_be = b.tables.named >> (c.id & 63) & 1
    if b.state.count <= 64:
        return may_be
    for index in range(b.tables.team_count if may_be else 0):
        team = &b.tables.teams[index]
        if team.reach.width and team.runner == c.id:
            return True
        for quarry in range(team.first_quarry, team.first_quarry + team.quarry_count):
            if b.tables.quarries[quarry] == c.id:
                return True
    return False
