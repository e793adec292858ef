# The one list of a battle's state. Saves, the digest and the range checks on loading all follow from it.
#
# A field's name is its name in a save, so it never changes, though the field may move to another record. An older save
# that lacks a field gets its default, and a field at its default adds nothing to the digest. So a new field leaves both
# old saves and the signature as they were. What is derived is not listed: `rebuild` works it out.
#
# Uses base: bits; model: effects, state, tables.


cdef enum:
    ANY = -1000  # As a limit: that of the field's type.
    REQUIRED  # As a default: there is none, so a save must hold it.
    SETTING  # As a default: 0. It says who plays, and is not in the digest.
    MOST_FIELDS = 64  # In one record.


cdef struct Declaration:
    const char* name
    size_t offset
    int size
    bint has_sign
    int64_t low
    int64_t high
    int64_t default


cdef struct Visit:  # To each field of one record in turn: to write down its Declaration, or to add it to a sum.
    Declaration* declarations  # NULL to sum.
    char* record
    const uint64_t* factors  # For each field.
    uint64_t total  # Of each field's difference from its default, times its factor.
    int count


ctypedef fused Integer:
    int8_t
    uint8_t
    int16_t
    uint16_t
    int32_t
    uint32_t
    int64_t
    uint64_t


cdef inline void field(
    Visit* v, const char* name, Integer* value, int64_t low, int64_t high, int64_t default
) noexcept nogil:
    """A pair of names that end in x and y is a cell, which a save holds in the user's coordinates."""
    cdef uint64_t mask = ~<uint64_t>0 >> 64 - 8 * sizeof(Integer), usual = 0 if default == REQUIRED else default
    if v.declarations:
        check(v.count < MOST_FIELDS)
        v.declarations[v.count] = Declaration(
            name, <char*>value - v.record, sizeof(Integer), <Integer>(-1) < 1, low, high, default
        )
    elif default != SETTING:
        v.total += ((<uint64_t>value[0] & mask) - (usual & mask)) * v.factors[v.count]
    v.count += 1


cdef inline void visit_battle(Visit* v, State* state) noexcept nogil:
    field(v, "key", &state.key, ANY, ANY, REQUIRED)
    field(v, "lot", &state.lot, ANY, ANY, REQUIRED)
    field(v, "stream", &state.stream, ANY, ANY, REQUIRED)
    field(v, "actions", &state.actions, 0, 1LL << 60, 0)
    field(v, "round", &state.round, 0, PLENTY, REQUIRED)
    field(v, "turn_rank", &state.turn_rank, NONE, RANKS - 1, NONE)
    field(v, "lively_round", &state.lively_round, 0, PLENTY, 0)
    field(v, "melee_round", &state.melee_round, 0, PLENTY, 0)
    field(v, "summoned", &state.summoned, 0, MAX_CREATURES, 0)
    field(v, "winner", &state.winner, NONE, MAX_TEAMS - 1, NONE)
    field(v, "ending", &state.ending, 0, HOST_DECIDED, 0)
    field(v, "longest_threat", &state.longest_threat, 0, MAX_REACH, 0)
    field(v, "asks", &state.asks, 0, 1, SETTING)


cdef inline void visit_team(Visit* v, TeamState* team) noexcept nogil:
    field(v, "side_initiative", &team.initiative, LOWEST_INITIATIVE, HIGHEST_INITIATIVE, 0)
    field(v, "minds", &team.ai, 0, HUMAN, SETTING)
    field(v, "playouts", &team.playouts, 0, MOST_PLAYOUTS, SETTING)
    field(v, "style_focus", &team.style.focus, 0, MAX_CREATURES, 0)
    field(v, "style_favourite", &team.style.favourite, 0, PLENTY, 0)
    field(v, "style_manner", &team.style.manner, 0, MANNERS - 1, 0)
    field(v, "styled_round", &team.styled_round, 0, PLENTY, 0)
    field(v, "styled_rank", &team.styled_rank, 0, RANKS - 1, 0)
    field(v, "search_age", &team.search_age, 0, COLD, 0)
    field(v, "search_column_1", &team.search_goals[0][0], 0, ANY, 0)
    field(v, "search_row_1", &team.search_goals[0][1], 0, ANY, 0)
    field(v, "search_column_2", &team.search_goals[1][0], 0, ANY, 0)
    field(v, "search_row_2", &team.search_goals[1][1], 0, ANY, 0)
    field(v, "search_column_3", &team.search_goals[2][0], 0, ANY, 0)
    field(v, "search_row_3", &team.search_goals[2][1], 0, ANY, 0)
    field(v, "search_column_4", &team.search_goals[3][0], 0, ANY, 0)
    field(v, "search_row_4", &team.search_goals[3][1], 0, ANY, 0)


cdef inline void visit_move(Visit* v, State* state) noexcept nogil:
    field(v, "step", &state.underway.step, 0, MAX_PATH, 0)
    field(v, "reactor", &state.underway.reactor, 0, MAX_CREATURES, 0)


cdef inline void visit_attack(Visit* v, State* state) noexcept nogil:
    field(v, "strike", &state.underway.strike, 0, MAX_STRIKES, 0)
    field(v, "roll", &state.underway.roll, 0, 255, 0)
    field(v, "hits", &state.underway.hits, 0, PLENTY, 0)
    field(v, "inflicted", &state.underway.inflicted, 0, PLENTY, 0)
    field(v, "wounds", &state.underway.riders.wounds, ANY, ANY, 0)
    field(v, "damage", &state.underway.riders.damage, 0, MAX_HP, 0)


cdef inline void visit_creature(Visit* v, Creature* c) noexcept nogil:
    field(v, "creatures.stream", &c.stream, ANY, ANY, REQUIRED)
    field(v, "creatures.kind", &c.kind, ANY, ANY, REQUIRED)
    field(v, "creatures.team", &c.team, ANY, ANY, REQUIRED)
    field(v, "creatures.status", &c.status, 0, DYING, REQUIRED)
    field(v, "creatures.x", &c.x, ANY, ANY, REQUIRED)
    field(v, "creatures.y", &c.y, ANY, ANY, REQUIRED)
    field(v, "creatures.anchor_x", &c.round_x, ANY, ANY, 0)
    field(v, "creatures.anchor_y", &c.round_y, ANY, ANY, 0)
    field(v, "creatures.reach", &c.reach, 1, MAX_REACH - 1, REQUIRED)
    field(v, "creatures.holds", &c.holds, 0, 1, 0)
    field(v, "creatures.hp", &c.hp, 0, MAX_HP, REQUIRED)
    field(v, "creatures.max_hp", &c.max_hp, 1, MAX_HP, REQUIRED)
    field(v, "creatures.nonlethal", &c.nonlethal, 0, PLENTY + MAX_HP, 0)
    field(v, "creatures.wounds", &c.wounds, ANY, ANY, 0)
    field(v, "creatures.ap", &c.ap, ANY, ANY, 0)
    field(v, "creatures.rp", &c.rp, ANY, ANY, 0)
    field(v, "creatures.strain", &c.strain, ANY, ANY, 0)
    field(v, "creatures.hand", &c.hand, NONE, ANY, 0)
    field(v, "creatures.dropped", &c.dropped, ANY, ANY, 0)
    field(v, "creatures.defending", &c.defending, 0, 1, 0)
    field(v, "creatures.assailed", &c.assailed, 0, 1, 0)
    field(v, "creatures.acting", &c.acting, 0, 1, 0)
    field(v, "creatures.ordered", &c.ordered, 0, 1, 0)
    field(v, "creatures.idle", &c.idle, ANY, ANY, 0)
    field(v, "creatures.moved", &c.moved, -(1 << 20), 1 << 20, 0)
    field(v, "creatures.dashes", &c.dashes, ANY, ANY, 0)
    field(v, "creatures.progress", &c.progress, 0, STUCK, 0)
    field(v, "creatures.detour", &c.detour, 0, 1, 0)
    field(v, "creatures.target", &c.target, NONE, ANY, NONE)
    field(v, "creatures.attacked", &c.attacked, ANY, ANY, 0)
    field(v, "creatures.is_open", &c.is_open, 0, 1, 0)
    field(v, "creatures.asleep", &c.asleep, 0, 1, 0)
    field(v, "creatures.shifts", &c.shifts, ANY, ANY, 0)
    field(v, "creatures.hidden_from", &c.hidden_from, ANY, ANY, 0)


cdef inline void visit_intent(Visit* v, Creature* c) noexcept nogil:
    field(v, "intents.verb", &c.intent.verb, 0, MAX_VERBS - 1, 0)
    field(v, "intents.option", &c.intent.option, ANY, ANY, NONE)
    field(v, "intents.target", &c.intent.target, ANY, ANY, NONE)
    field(v, "intents.x", &c.intent.x, ANY, ANY, 0)
    field(v, "intents.y", &c.intent.y, ANY, ANY, 0)
    field(v, "intents.push", &c.intent.push, ANY, ANY, 0)
    field(v, "intents.part", &c.intent.part, ANY, ANY, NONE)
    field(v, "intents.detail", &c.intent.detail, ANY, ANY, 0)
    field(v, "intents.facing", &c.intent.facing, ANY, ANY, NONE)
    field(v, "intents.speed", &c.intent.speed, 0, SWIM, 0)


cdef inline void visit_extra(Visit* v, Extra* extra) noexcept nogil:
    field(v, "creatures.initiative", &extra.initiative, LOWEST_INITIATIVE, HIGHEST_INITIATIVE, REQUIRED)
    field(v, "creatures.temporary_hp", &extra.temporary_hp, 0, MAX_HP, 0)
    field(v, "creatures.is_summoned", &extra.is_summoned, 0, 1, 0)
    field(v, "creatures.rounds_left", &extra.rounds_left, 0, 30_000, 0)
    field(v, "creatures.uses", &extra.uses, ANY, ANY, 0)
    field(v, "creatures.granted", &extra.granted, ANY, ANY, 0)
    field(v, "creatures.speed_change", &extra.stance.speed_change, -100, 900, 0)
    field(v, "creatures.land_cap", &extra.stance.max_speed[<int>LAND], 0, ANY, 0)
    field(v, "creatures.fly_cap", &extra.stance.max_speed[<int>FLY], 0, ANY, 0)
    field(v, "creatures.swim_cap", &extra.stance.max_speed[<int>SWIM], 0, ANY, 0)
    field(v, "creatures.more_points", &extra.stance.action_points, ANY, ANY, 0)
    field(v, "creatures.stance", &extra.stance.flags, 0, ANY, 0)
    field(v, "creatures.hazards_met", &extra.hazards_met, ANY, ANY, 0)
    field(v, "creatures.met_round", &extra.met_round, ANY, ANY, 0)
    field(v, "creatures.met_rank", &extra.met_rank, ANY, ANY, 0)
    field(v, "creatures.has_fallen", &extra.has_fallen, 0, 1, 0)
    field(v, "creatures.death_successes", &extra.successes, 0, 3, 0)
    field(v, "creatures.death_failures", &extra.failures, 0, 3, 0)


cdef inline void visit_pool(Visit* v, int32_t* pool) noexcept nogil:
    field(v, "pools", pool, 0, MAX_HP, REQUIRED)


cdef inline void visit_gear(Visit* v, Gear* gear) noexcept nogil:
    field(v, "gear.fired", &gear.fired, 0, ANY, 0)
    field(v, "gear.drawn", &gear.drawn, 0, ANY, 0)
    field(v, "gear.x", &gear.x, ANY, ANY, 0)
    field(v, "gear.y", &gear.y, ANY, ANY, 0)


cdef inline void visit_counter(Visit* v, Counter* counter) noexcept nogil:
    field(v, "counters.used", &counter.used, -MOST_AMOUNT, PLENTY, 0)
    field(v, "counters.last_round", &counter.last_round, ANY, ANY, 0)
    field(v, "counters.last_rank", &counter.last_rank, ANY, ANY, 0)
    field(v, "counters.in_turn", &counter.in_turn, ANY, ANY, 0)
    field(v, "counters.is_spent", &counter.is_spent, 0, 1, 0)


cdef inline void visit_sighting(Visit* v, Sighting* sighting) noexcept nogil:
    field(v, "sightings.x", &sighting.x, ANY, ANY, 0)
    field(v, "sightings.y", &sighting.y, ANY, ANY, 0)
    field(v, "sightings.lead_x", &sighting.lead_x, ANY, ANY, 0)
    field(v, "sightings.lead_y", &sighting.lead_y, ANY, ANY, 0)
    field(v, "sightings.age", &sighting.age, 0, COLD, 0)


cdef inline void visit_affliction(Visit* v, Affliction* affliction) noexcept nogil:
    field(v, "afflictions.rounds", &affliction.rounds, 0, 30_001, 0)
    field(v, "afflictions.value", &affliction.value, 0, 100, 0)
    field(v, "afflictions.flat_dc", &affliction.flat_dc, 0, 20, 0)
    field(v, "afflictions.flat_checks", &affliction.flat_checks, 0, 8, 0)
    field(v, "afflictions.end_cost", &affliction.end_cost, ANY, ANY, 0)
    field(v, "afflictions.stand_takes_all", &affliction.stand_takes_all, ANY, ANY, 0)
    field(v, "afflictions.save", &affliction.save, 0, SAVE_COUNT - 1, 0)
    field(v, "afflictions.dc", &affliction.dc, 0, ANY, 0)
    field(v, "afflictions.escape_dc", &affliction.escape_dc, 0, ANY, 0)
    field(v, "afflictions.tie", &affliction.tie, 0, WHILE_IN_REACH, 0)
    field(v, "afflictions.source", &affliction.source, 0, MAX_CREATURES, 0)


cdef inline void visit(Visit* v, int home) noexcept nogil:
    if home == IN_BATTLE:
        visit_battle(v, <State*>v.record)
    elif home == IN_TEAM:
        visit_team(v, <TeamState*>v.record)
    elif home == IN_MOVE:
        visit_move(v, <State*>v.record)
    elif home == IN_ATTACK:
        visit_attack(v, <State*>v.record)
    elif home == IN_CREATURE:
        visit_creature(v, <Creature*>v.record)
    elif home == IN_INTENT:
        visit_intent(v, <Creature*>v.record)
    elif home == IN_EXTRA:
        visit_extra(v, <Extra*>v.record)
    elif home == IN_POOL:
        visit_pool(v, <int32_t*>v.record)
    elif home == IN_GEAR:
        visit_gear(v, <Gear*>v.record)
    elif home == IN_COUNTER:
        visit_counter(v, <Counter*>v.record)
    elif home == IN_SIGHTING:
        visit_sighting(v, <Sighting*>v.record)
    elif home == IN_AFFLICTION:
        visit_affliction(v, <Affliction*>v.record)


cdef int declare(int home, Declaration* declarations) noexcept nogil:
    """List a record's fields, and return how many."""
    cdef State room  # For any record: only the addresses of its fields are taken.
    cdef Visit v = Visit(declarations, <char*>&room, NULL, 0, 0)
    visit(&v, home)
    return v.count
