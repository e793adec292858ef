# All that the kernels take on trust, checked of a state that comes from outside.
#
# These checks join fields to each other and to the tables. Each field is already known to be in its own range.
#
# Uses model: chain, features, grid, passives, state, tables; space: geometry; rules: initiative, moving, verbs.

from libc.string cimport memset

from affray.fastcore.errors import AffrayError


cdef int demand(bint holds, str fault) except -1:
    if not holds:
        raise AffrayError(fault)
    return 0


cdef inline bint has_only(uint64_t bits, int count) noexcept nogil:
    return count >= 64 or bits >> count == 0


cdef inline bint has_waypoints(const Creature* c) noexcept nogil:
    return c.intent.verb == MOVE and c.intent.detail


cdef inline bint is_id(const Battle* b, int id) noexcept nogil:
    return 0 <= id < b.state.count


cdef inline bint is_place_or_none(const Battle* b, int x, int y, int shape) noexcept nogil:
    return lies_on_map(b.terrain, spot_at(x, y, shape)) if y else x == 0


cdef bint is_falling(const Battle* b, const Creature* c) noexcept nogil:
    cdef int index
    for index in range(b.chain.head, b.chain.count):
        if b.chain.links[index].on == ON_FALLING and b.chain.links[index].holder == c.id:
            return True
    return False


cdef int validate_health(const Battle* b, const Creature* c) except -1:
    cdef int index
    demand(c.hp <= c.max_hp, "hit points are out of range")
    demand(c.status > WAITING or c.nonlethal < c.hp or is_falling(b, c), "a creature fights on without hit points")
    if c.status == DYING:
        demand(has(b, DEATH_SAVES) and c.hp == 0 and c.y and not kind_of(b, c).is_object, "one is dying that cannot be")
    demand(has_only(c.wounds, body_of(b, c).part_count), "a wound is to no part")
    demand(c.doses <= b.tables.condition_count, "a creature has too many doses")
    for index in range(c.doses):
        demand(doses_of(b, c)[index].condition < b.tables.condition_count, "a condition is unknown")
        demand(is_id(b, doses_of(b, c)[index].source), "a condition's source is unknown")


cdef int validate_supplies(const Battle* b, const Creature* c) except -1:
    cdef const Kind* kind = kind_of(b, c)
    cdef const Gear* gear
    cdef int index
    demand(c.hand < kind.weapon_count and has_only(c.dropped, kind.weapon_count), "a weapon is unknown")
    for index in range(kind.weapon_count):
        gear = gear_of(b, c, index)
        demand(gear.fired <= kind.weapons[index].capacity, "the rounds loaded are out of range")
        demand(gear.drawn <= max(kind.weapons[index].spare, 0), "the spare rounds are out of range")
        if c.dropped >> index & 1:
            demand(on_map(b.grid, gear.x, gear.y), "a weapon lies off the map")


cdef int validate_place(Battle* b, const Creature* c) except -1:
    cdef int index, anchor, cell, shape = kind_of(b, c).shape
    cdef const Shape* outline = &b.grid.shapes[shape]
    cdef const Sighting* sighting
    demand(is_place_or_none(b, c.x, c.y, shape), "a creature is off the map")
    demand(is_place_or_none(b, c.round_x, c.round_y, shape), "a creature began the round off the map")
    demand(kind_of(b, c).opens or not c.is_open, "something is open that is no door")
    demand(not (c.asleep and kind_of(b, c).is_object), "an object is asleep")
    for index in range(b.views):
        sighting = sighting_of(b, c, index)
        demand(is_place_or_none(b, sighting.x, sighting.y, 0), "a creature was seen off the map")
        demand(is_place_or_none(b, sighting.lead_x, sighting.lead_y, 0), "a creature was seen off the map")
    if c.status == ACTIVE:
        anchor = cell_of(b.grid, spot_at(c.x, c.y, shape))
        demand(entry_cost(b.terrain, shape, FLYING, anchor), "a creature is inside something solid")
        for index in range(0 if c.is_open else outline.count):
            cell = anchor + outline.offsets[index]
            demand(b.cells[cell] == 0, "two creatures overlap")
            b.cells[cell] = 1


cdef int validate_turn(const Battle* b, const Creature* c) except -1:
    demand(c.target == NONE or is_id(b, c.target), "a target is unknown")
    if c.acting:
        demand(c.status == ACTIVE and not kind_of(b, c).is_object and b.state.round > 0, "one acts that cannot")
        demand(rank_of(b, c) == b.state.turn_rank, "a creature acts out of turn")


cdef int validate_action(const Battle* b, const Creature* c, const Action* action) except -1:
    """In range, which is not to say legal."""
    cdef const Body* body
    demand(action.verb == WAIT or row_of(action.verb).judge != NULL, "a verb is unknown")
    demand(action.push <= 1 and action.speed <= SWIM, "an action is malformed")
    demand(NONE <= action.facing < 8 and is_place_or_none(b, action.x, action.y, 0), "an action's aim is malformed")
    demand(action.target == NONE or is_id(b, action.target), "an action's target is unknown")
    demand(has_known_subject(b, c, action), "an action's option is unknown")
    demand(row_of(action.verb).subject >= AN_OPTION or action.option == NONE, "an action's option is unknown")
    if action.verb == APPROACH and not c.ordered:
        demand(is_approach_option(b, c, action.option), "an action's option is unknown")
        demand(action.target != c.id, "a creature approaches itself")
    if action.part != NONE:
        demand(action.target != NONE, "a shot is called at nobody")
        body = body_of(b, &b.creatures[action.target])
        demand(0 <= action.part < body.part_count, "a called part is unknown")
        if action.verb != APPROACH:
            demand(action.detail <= b.tables.parts[body.first_part + action.part].detail_count, "a detail is unknown")
    return 0


cdef int validate_move(const Battle* b, const Creature* c) except -1:
    cdef const Underway* underway = &b.state.underway
    cdef Spot spot = spot_at(underway.start_x, underway.start_y, kind_of(b, c).shape)
    cdef int index
    demand(underway.step <= underway.path.length, "a move is past its end")
    demand(underway.reactor <= b.state.count, "a reactor is unknown")
    for index in range(underway.path.length + 1):
        demand(lies_on_map(b.terrain, spot), "a path leaves the map")
        if index < underway.path.length:
            demand(underway.path.directions[index] < b.grid.directions, "a direction is unknown")
            spot = beside(b.grid, spot, underway.path.directions[index])


cdef int validate_attack(const Battle* b, const Creature* c) except -1:
    cdef const Underway* underway = &b.state.underway
    cdef const Action* action = &underway.action
    demand(action.verb == USE and action.target not in (NONE, c.id), "an attack is on nobody")
    validate_action(b, c, action)
    cdef const Option* option = option_of(b, c, action.option)
    cdef const Creature* target = &b.creatures[action.target]
    cdef int index
    for index in range(MAX_STRIKES):
        demand(
            has_only(underway.riders.failed[index], strike_of(b, option, index).effect_count)
            if index < option.strike_count else underway.riders.failed[index] == 0,
            "a rider is unknown",
        )
    demand(underway.strike <= option.strike_count > 0 and target.y != 0, "an attack is past its end")
    demand(strike_of(b, option, 0).delivery == DIRECT, "an attack that cannot pause has paused")
    if underway.strike < option.strike_count:
        demand(underway.roll < strike_of(b, option, underway.strike).rolls, "an attack is past its last roll")
    demand(has_only(underway.riders.wounds, body_of(b, target).part_count), "a wound is to no part")


cdef int validate_question(const Battle* b) except -1:
    cdef const Provocation* offer = &b.state.question.provocation
    demand(is_id(b, offer.reactor) and is_id(b, offer.target), "a creature is unknown")
    cdef const Creature* reactor = &b.creatures[offer.reactor]
    demand(reactor.status == ACTIVE and not kind_of(b, reactor).is_object, "one is asked that cannot react")
    if offer.triggers == 1 << AT_MOMENT:
        demand(b.chain.count > 0, "a question is about no moment")
    else:
        demand(b.state.underway.stage in (LEAVING, ENTERING, PROVOKING, MISSED), "an action's stage is unknown")
        demand(offer.target != offer.reactor and b.creatures[offer.target].y != 0, "a reaction is to nobody")
        demand(has_only(offer.triggers & ~(1 << MOVES_IN_RANGE), OWN_MISS + 1), "a trigger is unknown")
    demand(0 <= offer.distance <= 1 << 15 and 0 <= offer.closest <= PLENTY, "a distance is out of range")
    demand(b.state.question.answer.verb in (WAIT, USE), "an answer is no reaction")
    return validate_action(b, reactor, &b.state.question.answer)


cdef int validate_underway(const Battle* b) except -1:
    """An action outlives a tick only for the sake of a question, or of moments that wait for the host."""
    cdef const Underway* underway = &b.state.underway
    demand(underway.stage <= SETTLING and is_id(b, underway.actor), "an action's stage is unknown")
    if b.state.question.asked:
        validate_question(b)
    if underway.stage == SETTLING:
        return demand(b.chain.count > 0, "an action has paused for nothing")
    cdef const Creature* actor = &b.creatures[underway.actor]
    demand(actor.y != 0 and (actor.acting or b.chain.count > 0), "an action is under way out of turn")
    demand(b.state.ending == ONGOING, "an action is under way out of turn")
    return validate_move(b, actor) if underway.stage <= ENTERING else validate_attack(b, actor)


cdef int validate_chain(Battle* b) except -1:
    """It also works out what follows from the links."""
    cdef const Link* link
    cdef int index
    for index in range(b.chain.count):
        link = &b.chain.links[index]
        demand(is_id(b, link.holder) and (link.other == NONE or is_id(b, link.other)), "a creature is unknown")
        demand(STANDING < link.on <= ON_DYING and link.on != ON_ATTACK_ROLL, "a moment is unknown")
        demand(NONE <= link.parent < index and link.next >= 0, "the moments are out of order")
        demand(0 <= link.facts.damage <= PLENTY and 0 <= link.facts.overkill < PLENTY, "damage is out of range")
        demand(0 <= link.facts.distance <= 1 << 15, "a distance is out of range")
        demand(is_place_or_none(b, link.facts.x, link.facts.y, 0), "a moment is off the map")
        if link.on == DUE_SUMMONS:
            demand(0 <= link.subject < b.tables.kind_count and link.facts.y != 0, "a summons is malformed")
            demand(link.facts.overkill <= 30_000, "a summons is malformed")
        demand(link.on != DUE_ATTACK or link.other != NONE, "an attack is on nobody")
        b.extras[link.holder].has_fired = True
        b.chain.caused += link.parent != NONE and not is_chore(link.on)
    return 0


cdef int validate(Battle* b) except -1:
    cdef Creature* c
    cdef const int16_t* goal
    cdef int id
    demand(b.state.lively_round <= b.state.round, "the round is out of range")
    demand(b.state.winner < b.tables.team_count, "the winner is unknown")
    demand(0 <= b.chain.head <= b.chain.count, "the moments are out of range")
    validate_chain(b)
    for id in range(b.tables.team_count * SEARCH_GOALS):
        goal = b.state.teams[id // SEARCH_GOALS].search_goals[id % SEARCH_GOALS]
        demand(goal[1] == 0 or (0 < goal[0] <= b.grid.width and goal[1] <= b.grid.height), "a search leaves the map")
    memset(b.cells, 0, b.grid.cell_count * sizeof(b.cells[0]))
    for id in range(b.state.count):
        c = &b.creatures[id]
        c.id = id
        demand(c.kind < b.tables.kind_count and c.team < b.tables.team_count, "a kind or a team is unknown")
    for id in range(b.state.count):
        c = &b.creatures[id]
        validate_health(b, c)
        validate_supplies(b, c)
        validate_place(b, c)
        validate_turn(b, c)
        if c.intent.verb == WAIT:
            c.intent = simply(WAIT)
        validate_action(b, c, &c.intent)
    if b.state.underway.stage != IDLE or b.state.question.asked:
        validate_underway(b)
    return 0
