# Moving a creature to another kind or another team, with its state kept. Every check comes before the first write.
# Uses base: bits; model: chain, events, features, state, tables; space: geometry; creatures: conditions, derived,
#   health; rules: initiative, setup, verbs, watching; bindings: editor.

from libc.string cimport memset

from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number


cdef int check_origins(list origins, int count, int old_count) except -1:
    if len(origins) != count or not all([type(each) is int and NONE <= each < old_count for each in origins]):
        raise ValueError("the origins do not fit the kinds")
    return 0


cdef int demand_rest(Editor editor) except -1:
    cdef const State* state = &editor.b.state
    cdef const Provocation* offer = &state.question.provocation
    cdef bint is_party = state.question.asked and editor.id in (offer.reactor, offer.target)
    editor.arena.demand_rest()
    if state.underway.stage in (PROVOKING, ROLLING, MISSED):
        is_party |= editor.id == state.underway.action.target
    if is_party or (state.underway.stage not in (IDLE, SETTLING) and editor.id == state.underway.actor):
        raise AffrayError("that creature is party to an action that is under way; let the action finish first")
    return 0


cdef void drop_intent(Creature* c) noexcept:
    c.intent, c.ordered = simply(WAIT), False


cdef int carry_supplies(Battle* b, Creature* c, const Kind* new, list slots, list counters) except -1:
    """Call it while the creature has its old kind."""
    cdef Gear* gear = &b.gear[<size_t>c.id * b.tables.most_weapons]
    cdef Counter* tallies = &b.counters[<size_t>c.id * b.tables.most_counters]
    cdef int index, origin, dropped = 0
    old_gear = [gear[index] for index in range(kind_of(b, c).weapon_count)]
    old_tallies = [tallies[index] for index in range(kind_of(b, c).counter_count)]
    memset(gear, 0, b.tables.most_weapons * sizeof(Gear))
    memset(tallies, 0, b.tables.most_counters * sizeof(Counter))
    for index, origin in enumerate(slots):
        if origin != NONE:
            gear[index] = old_gear[origin]
            gear[index].fired = min(gear[index].fired, new.weapons[index].capacity)
            gear[index].drawn = min(gear[index].drawn, max(new.weapons[index].spare, 0))
            dropped |= (c.dropped >> origin & 1) << index
    for index, origin in enumerate(counters):
        if origin != NONE:
            tallies[index] = old_tallies[origin]
    c.dropped = dropped & ~new.always_ready
    return 0


cdef int carry_health(Battle* b, Creature* c, const Kind* new, list parts, int max_hp) except -1:
    """Likewise. It keeps its status: what it has lost stays lost, as far as that leaves it as it was."""
    cdef int32_t lost[MAX_PARTS]
    cdef int32_t full[MAX_PARTS]
    cdef int32_t* pools = pools_of(b, c)
    cdef uint64_t wounds = 0
    cdef int index, origin
    cdef bint was_fit = hp_left(c) > 0
    share_out(&b.tables, body_of(b, c), c.max_hp, lost)
    for index in range(body_of(b, c).part_count):
        lost[index] -= pools[index]
    c.hp, c.max_hp = max(1, c.hp + max_hp - c.max_hp) if c.hp else 0, max_hp
    if c.hp:
        c.nonlethal = min(c.nonlethal, c.hp - 1) if was_fit else max(c.nonlethal, c.hp)
    memset(pools, 0, b.tables.most_parts * sizeof(int32_t))
    share_out(&b.tables, &b.tables.bodies[new.body], c.hp, pools)
    share_out(&b.tables, &b.tables.bodies[new.body], max_hp, full)
    for index, origin in enumerate(parts):
        if origin != NONE and c.wounds >> origin & 1:
            pools[index], wounds = 0, wounds | bit(index)
        elif origin != NONE:
            pools[index] = max(0, min(full[index] - lost[origin], <int>MAX_HP))
    c.wounds = wounds
    return 0


def refit(Editor editor not None, int kind, list slots, list counters, list parts, int hand, int attacked, max_hp):
    """Give a creature any other kind. The lists say which old weapon, counter and part each new one is, or NONE."""
    cdef Battle* b = editor.b
    cdef Creature* c = editor.at()
    cdef const Kind* new = &b.tables.kinds[index_below(kind, b.tables.kind_count)]
    cdef const Kind* old = kind_of(b, c)
    cdef int id, greatest = whole_number("the greatest hit points", max_hp, 1, MAX_HP)
    check_origins(slots, new.weapon_count, old.weapon_count)
    check_origins(counters, new.counter_count, old.counter_count)
    check_origins(parts, b.tables.bodies[new.body].part_count, body_of(b, c).part_count)
    if new.is_object != old.is_object or not (NONE <= hand < new.weapon_count and 0 <= attacked <= 255):
        raise ValueError("the creature cannot be of that kind")
    if c.is_open and not new.opens:
        raise AffrayError("an open door must be closed before it can cease to be one")
    demand_rest(editor)
    editor.demand_room_as(c, new.shape)

    carry_supplies(b, c, new, slots, counters)
    carry_health(b, c, new, parts, greatest)
    c.kind, c.attacked = kind, attacked
    c.hand = NONE if hand == NONE or c.dropped >> hand & 1 else hand
    if new.size != old.size or new.reach != old.reach:
        c.reach = new.reach
    if not c.ordered or row_of(c.intent.verb).subject in (AN_OPTION, A_WEAPON):
        drop_intent(c)
    for id in range(b.state.count if new.body != old.body else 0):
        if b.creatures[id].intent.target == c.id and b.creatures[id].intent.part != NONE:
            drop_intent(&b.creatures[id])
    update_conditions(b, c, False)
    refresh_weapons(b, c)
    if new.shape != old.shape:
        c.round_x = c.round_y = 0
        rebuild(b)
    renew_epoch(b)
    b.state.sight_is_stale = RESHAPED
    stir(b, c)
    editor.touch()


def change_team(Editor editor not None, int team):
    """Its turn ends, if that is under way.

    Ruling: where sides roll initiative it takes its new team's. Otherwise it keeps its own, unless the tie between
    teams would give it two turns in this round, or none: then its total moves by 1.
    """
    cdef Battle* b = editor.b
    cdef Creature* c = editor.at()
    cdef Extra* extra = extra_of(b, c)
    cdef bint has_come_up = c.rank <= b.state.turn_rank
    cdef int id
    if index_below(team, b.tables.team_count) == c.team:
        return
    demand_rest(editor)
    if is_hidden_from(c, b.tables.teams[team].side) and c.status == ACTIVE:
        set_hidden(b, c, b.tables.teams[team].side, False, place_of(c))
    if c.side < b.views and c.status == ACTIVE and not is_object(c):
        set_hidden(b, c, c.side, False, place_of(c))
    if c.acting and logs(b, TURN_ENDED):
        log_event(b.log, TURN_ENDED, c.id)
    c.team, c.holds, c.acting, c.target = team, b.tables.teams[team].holds, False, NONE
    drop_intent(c)
    if not is_object(c):
        if b.tables.rules.side_initiative:
            extra.initiative = b.state.teams[team].initiative
        elif has_come_up != (rank_of(b, c) <= b.state.turn_rank):
            extra.initiative += 1 if has_come_up else -1
            extra.initiative = max(<int>LOWEST_INITIATIVE, min(extra.initiative, <int>HIGHEST_INITIATIVE))
    for id in range(b.state.count):
        if b.creatures[id].target == c.id:
            b.creatures[id].target = NONE
        if b.creatures[id].intent.target == c.id and not b.creatures[id].ordered:
            drop_intent(&b.creatures[id])
    rebuild(b)
    editor.touch()
