# Starting a battle, adding a creature to one, and rebuilding what is derived.
# Uses base: bits, streams; model: chain, conditions, effects, events, features, grid, state, tables; dice: rolling;
#   space: geometry, hazards, occupancy, views; creatures: derived, doses, downed, health, sleep; rules: deployment,
#   initiative, reviews, watching.

from libc.string cimport memcpy, memset


cdef enum:  # The children of a battle's key. Those of a team's stream are its creatures', in order.
    DEPLOYMENT_STREAM = MAX_TEAMS
    LOT_STREAM
    LATECOMER_STREAMS


cdef inline void identify(const Battle* b, Creature* c, int id) noexcept nogil:
    c.id, c.side = id, b.tables.teams[c.team].side
    c.shape, c.is_object = kind_of(b, c).shape, kind_of(b, c).is_object


cdef void set_hit_points(Battle* b, Creature* c, int hp) noexcept nogil:
    """Ruling: a creature that starts hurt has its present HP shared among its parts."""
    c.hp = hp
    if hp == b.tables.dice[kind_of(b, c).hp].maximum and may_take(b, COPIED_SETUP):
        memcpy(pools_of(b, c), b.tables.profiles[c.kind].pools, body_of(b, c).part_count * sizeof(int32_t))
    else:
        share_out(&b.tables, body_of(b, c), hp, pools_of(b, c))


cdef void give_first_doses(Battle* b, Creature* c, const Conditions* own) noexcept nogil:
    """Ruling: its kind's conditions last, and an individual's own end as they usually do."""
    cdef Affliction dose
    cdef const Kind* kind = kind_of(b, c)
    cdef Conditions given = kind.conditions
    cdef int condition = NONE
    while own and (condition := next_in(b, own, condition)) != NONE:
        impose(b, c, condition, &given)
    while (condition := next_in(b, &given, condition)) != NONE:
        dose = condition_of(b, condition).usual
        if contains(&kind.conditions, condition):
            dose.rounds = dose.flat_dc = dose.flat_checks = dose.end_cost = dose.stand_takes_all = 0
        dose.condition = condition
        add_dose(b, c, dose)


cdef void init_creature(Battle* b, int id, int kind_index, int team, const Conditions* own, bint asleep) noexcept nogil:
    """All of a fresh creature that needs no dice. `own` may be NULL."""
    cdef Creature* c = creature(b, id)
    cdef const Kind* kind = &b.tables.kinds[kind_index]
    memset(c, 0, sizeof(Creature))
    c.kind, c.team, c.status = kind_index, team, WAITING
    c.reach, c.rp, c.holds = kind.reach, kind.reaction_points, b.tables.teams[team].holds
    c.target, c.intent = NONE, simply(WAIT)
    identify(b, c, id)
    give_first_doses(b, c, own)
    if rare(asleep) and not is_object(c):
        c.asleep, b.state.sleepers = True, b.state.sleepers | bit(c.side)
    refresh(b, c)
    if rare(has(b, HIDING)) and (b.tables.rules.fog or has_flag(c, UNSEEN)):
        c.hidden_from = other_sides(b, c)


cdef inline void roll_creature(Battle* b, Creature* c, uint64_t stream, int current_hp) noexcept nogil:
    """The rest: its stream, HP and initiative."""
    c.stream = stream
    cdef int rolled = roll_dice(b, &c.stream, kind_of(b, c).hp)
    c.max_hp = max(1, rolled, current_hp)
    set_hit_points(b, c, current_hp or c.max_hp)
    roll_initiative(b, c)
    count_in(b, c)


cdef void clear_slices(Battle* b, size_t first, size_t count) noexcept nogil:
    memset(b.extras + first, 0, count * sizeof(Extra))
    memset(b.gear + first * b.tables.most_weapons, 0, count * b.tables.most_weapons * sizeof(Gear))
    memset(b.counters + first * b.tables.most_counters, 0, count * b.tables.most_counters * sizeof(Counter))
    if rare(has(b, HIDING)):
        memset(b.sightings + first * b.views, 0, count * b.views * sizeof(Sighting))


cdef inline bint is_model_for(const Creature* model, const Squad* squad) noexcept nogil:
    if may_have(SLEEPERS) and model.asleep != squad.asleep:
        return False
    return model.kind == squad.kind and model.team == squad.team and not model.doses and is_empty(squad.conditions)


cdef void set_up(Battle* b, uint64_t seed, uint64_t number) noexcept nogil:
    """Set up battle `number` of `seed`, in place of whatever the store held.

    A creature's stream depends on its team and its place in it, so a change to one team leaves the other's dice alone.
    """
    cdef State* state = &b.state
    cdef int32_t added[MAX_TEAMS]
    cdef const Squad* squad
    cdef Creature* c
    cdef Creature model  # The latest that was initialised: copying it is far quicker than initialising its like.
    cdef Extra extra
    cdef int index, member, id = 0
    memset(&model, 0, sizeof(Creature))
    memset(&extra, 0, sizeof(Extra))
    check(b.tables.creature_count <= b.capacity)
    memset(state, 0, sizeof(State))
    memset(added, 0, sizeof(added))
    renew_epoch(b)
    clear_chain(&b.chain)
    state.key = substream(scramble(seed), number)
    state.stream, state.lot = substream(state.key, DEPLOYMENT_STREAM), substream(state.key, LOT_STREAM)
    state.count, state.turn_rank, state.winner = b.tables.creature_count, NONE, NONE
    for index in range(b.tables.team_count):
        assign_ai(b, index, b.tables.teams[index].ai)
    if may_have(SEARCHING):
        note_searchers(b)
    clear_occupancy(b)
    clear_slices(b, 0, state.count)
    if rare(has(b, DEATH_SAVES)):
        forget_downed(b)
    if has_any(b, HAZARDS | HIDING):
        set_up_layers(b)
    if b.tables.rules.side_initiative:
        roll_side_initiative(b)
    for index in range(b.tables.squad_count):
        squad = &b.tables.squads[index]
        for member in range(squad.count):
            c = creature(b, id)
            if id and is_model_for(&model, squad) and may_take(b, COPIED_SETUP):
                c[0], b.extras[id] = model, extra
                c.id = id
            else:
                init_creature(b, id, squad.kind, squad.team, &squad.conditions, squad.asleep)
                model, extra = c[0], b.extras[id]
            c.holds = squad.holds
            roll_creature(
                b, c, substream(substream(state.key, squad.team), added[squad.team] + member), squad.current_hp
            )
            id += 1
        added[squad.team] += squad.count
    deploy_due(b)
    sort_order(b)
    review_everyone(b)
    take_sight(b)


cdef bint bears_passives(const Battle* b, int id) noexcept nogil:
    """Whether the host has left it with what only a battle with PASSIVES looks at."""
    cdef const Affliction* doses = &b.afflictions[<size_t>id * b.tables.condition_count]
    cdef int index
    for index in range(b.creatures[id].doses):
        if doses[index].tie or doses[index].save:
            return True
    return b.extras[id].temporary_hp or b.extras[id].rounds_left or b.extras[id].granted


cdef void rebuild(Battle* b) noexcept nogil:
    """Rebuild everything derived from the rest, which must be sound: in range, and with no overlaps."""
    cdef State* state = &b.state
    cdef Creature* c
    cdef int id
    renew_epoch(b)
    derive_from_hazards(b)
    memset(state.side_members, 0, sizeof(state.side_members))
    memset(state.standing, 0, sizeof(state.standing))
    state.waiting = state.sides_left = state.acting_count = 0
    b.features |= PASSIVES * (b.chain.count > 0)
    note_searchers(b)
    for id in range(state.count):
        b.features |= PASSIVES * bears_passives(b, id)
    clear_occupancy(b)
    forget_witnesses(b)
    if has(b, DEATH_SAVES):
        forget_downed(b)
    for id in range(state.count):
        c = creature(b, id)
        identify(b, c, id)
        c.hidden_from &= other_sides(b, c)
        state.sleepers |= <uint64_t>c.asleep << c.side
        note_ties(b, c)
        c.rank = 0 if is_object(c) else rank_of(b, c)
        refresh(b, c)
        count_in(b, c)
        if c.acting:
            b.acting[state.acting_count] = id
            state.acting_count += 1
    sort_order(b)


cdef Creature* add_creature(Battle* b, int kind, int team) noexcept nogil:
    """Add a fresh creature, for which the store has room. It waits until `deployment` places it."""
    cdef int other, id = b.state.count
    check(id < b.capacity)
    b.state.count += 1
    clear_slices(b, id, 1)
    init_creature(b, id, kind, team, NULL, b.tables.teams[team].asleep)
    roll_creature(b, creature(b, id), substream(substream(b.state.key, LATECOMER_STREAMS), id), 0)
    if id == FEW:  # The spatial index starts here.
        clear_occupancy(b)
        for other in range(id):
            if creature(b, other).status == ACTIVE:
                occupy(b, creature(b, other))
    return creature(b, id)


cdef void summon(Battle* b, const Creature* c, int kind, int count, int rounds, Spot near) noexcept nogil:
    """On its team, in the free cells nearest to a place. One for which there is no room does not come.

    Ruling: scenery, which has no team, can summon only objects.
    """
    cdef Zone zone = Zone(user_column(b.grid, near.x, near.y), user_row(near.y), 1, 1)
    cdef EventLog* log = b.log
    cdef Creature* new
    cdef int _
    if c.team == b.tables.rules.scenery and not b.tables.kinds[kind].is_object:
        return
    for _ in range(min(count, b.tables.summon_room - b.state.summoned, b.capacity - b.state.count)):
        b.log = NULL
        new = add_creature(b, kind, c.team)
        if new.asleep:
            set_asleep(b, new, False)
        b.state.summoned += 1
        extra_of(b, new).is_summoned, extra_of(b, new).rounds_left, new.holds = True, rounds, False
        if not arrive_near(b, new, near) and deploy_in(b, new.id, 1, zone):
            set_status(b, new, REMOVED)
        b.log = log
        if is_logged(b):
            log_event(b.log, SUMMONED, new.id).target = c.id
        if new.status != ACTIVE:
            break


cdef void reseed(Battle* b, uint64_t seed) noexcept nogil:
    """Replace every stream, so that the dice to come are unrelated to those that were coming."""
    cdef int id
    b.state.key = substream(scramble(~seed), 0)
    b.state.stream = substream(b.state.key, DEPLOYMENT_STREAM)
    for id in range(b.state.count):
        b.creatures[id].stream = substream(substream(b.state.key, LATECOMER_STREAMS), id)
