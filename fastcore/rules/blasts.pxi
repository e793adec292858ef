# The resolver for splash weapons, grenades, aerosols and area techniques.
# Uses model: events, features, grid, outcomes, state, tables; dice: rolling; space: areas, geometry; creatures: health;
#   rules: attack_rolls, damage, effects, saving_throws, strikes.

from libc.string cimport memset


cdef struct BlastResult:
    int hits  # See Underway.
    int inflicted


cdef void log_landing(Battle* b, const Creature* c, const Blast* blast) noexcept nogil:
    cdef Event* event
    if is_logged(b):
        event = log_event(b.log, SCATTERED, c.id)
        event.x, event.y = blast.origin.x, blast.origin.y


cdef void log_cover(Battle* b, const Creature* c, const Strike* strike, const Blast* blast) noexcept nogil:
    cdef int32_t cells[MAX_AREA]
    cdef Event* event
    cdef Spot cell
    cdef int index
    for index in range(covered_cells(b, c, blast, cells)):
        cell = spot_of(b.grid, cells[index], 0)
        event = log_event(b.log, CELL, c.id)
        event.x, event.y = cell.x, cell.y
    event = log_event(b.log, COVERED, c.id)
    event.subject, event.x, event.y = <int>(strike - b.tables.strikes), blast.origin.x, blast.origin.y


cdef BlastResult hit_area(
    Battle* b, Creature* c, const Strike* strike, const Action* action, const Blast* blast, int dc, int spared
) noexcept nogil:
    """Roll the damage once, and deal it to each creature in the area but `spared`, in order of id.

    Ruling: an area's effects follow on anyone who does not escape it outright; splash carries none.
    """
    cdef int32_t caught[MAX_AREA]
    cdef Creature* victim
    cdef Blow blow
    cdef BlastResult result
    cdef int index, halves, taken, count = caught_in(b, c, blast, caught)
    cdef bint splash = strike.delivery == SPLASH
    result.hits = result.inflicted = blow.count = 0
    if is_logged(b):
        log_cover(b, c, strike, blast)
    if count == 0 or (count == 1 and caught[0] == spared):
        return result
    if splash and strike.splash.dice:
        plan_plain_blow(b, &strike.splash, 0, &blow)
    elif strike.portion_count and not splash:
        plan_blow(b, c, strike, NULL, True, &blow)
    roll_blow(b, c, &blow)
    for index in range(count):
        victim = creature(b, caught[index])
        if victim.id == spared:
            continue
        victim.assailed |= strike.melee
        halves = FULL if strike.save == NO_SAVE else halves_for(roll_save(b, victim, strike.save, dc))
        if halves == 0:
            continue
        result.hits += 1
        taken = 0
        if blow.count:
            taken = damage_taken(b, victim, &blow, halves, False)
            harm(b, c, victim, harm_of(taken, NONE, NONE, strike.nonlethal))
        if victim.status == ACTIVE and not splash:
            result.inflicted += apply_effects(b, c, victim, strike.first_effect, strike.effect_count, taken, action)
    return result


cdef BlastResult throw_splash(
    Battle* b, Creature* c, const Option* option, const Action* action, Blast* blast, int gap
) noexcept nogil:
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef Creature* target
    cdef Riders riders
    cdef Stance stance
    cdef Roll roll
    cdef BlastResult result
    result.inflicted = 0
    if action.target == NONE:
        roll = assess(b, c, strike, NULL, gap)
        result.hits = roll_to_hit(b, c, strike, action, &roll)
    else:
        target = creature(b, action.target)
        memset(&riders, 0, sizeof(Riders))
        stance = stance_at(between(b, c, target))
        result.hits = strike_at(b, c, option, 0, action, &stance, &riders)
        result.inflicted = settle_riders(b, target, option, action, &riders)
    if not result.hits:
        scatter_splash(b, c, blast, roll_die(b, &c.stream, direction_count(b.grid)))
        log_landing(b, c, blast)
    hit_area(b, c, strike, action, blast, strike.dc, action.target if result.hits else NONE)
    return result


cdef bint throw_grenade(
    Battle* b, Creature* c, const Strike* strike, const Action* action, Blast* blast, int gap
) noexcept nogil:
    cdef Roll roll = assess(b, c, strike, NULL, gap)
    cdef int face = roll_with_advantage(b, &c.stream, GRENADE_DIE, roll.advantage)
    cdef int total = face + GRENADE_SCALE * roll.bonus
    if is_logged(b):
        log_roll(b, c, strike, action, &roll, face, total >= roll.against)
    if total >= roll.against:
        return True
    cdef Miss miss = grenade_miss(total)
    face = roll_die(b, &c.stream, direction_count(b.grid))
    scatter_grenade(b, c, blast, miss, face, roll_die(b, &c.stream, miss.sides))
    log_landing(b, c, blast)
    return False


cdef int roll_sweep_dc(Battle* b, Creature* c, const Strike* strike, const Action* action, int gap) noexcept nogil:
    cdef Roll roll = assess(b, c, strike, NULL, gap)
    cdef int face = roll_with_advantage(b, &c.stream, 20, roll.advantage)
    if is_logged(b):
        log_roll(b, c, strike, action, &roll, face, HIT)
    return face + roll.bonus


cdef BlastResult resolve_blast(Battle* b, Creature* c, const Option* option, const Action* action) noexcept nogil:
    """Resolve a legal action whose one strike has an area."""
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef Blast blast = aim_blast(b, c, strike, action)
    cdef Spot aim = aimed_cell(b, c, action)
    cdef Action aimed = action[0]
    cdef int gap = distance(b.grid, place_of(c), aim), dc = strike.dc
    cdef bint on_target = True
    aimed.x, aimed.y = aim.x, aim.y
    if strike.delivery == SPLASH:
        return throw_splash(b, c, option, &aimed, &blast, gap)
    aimed.target = NONE
    if strike.delivery == GRENADE:
        on_target = throw_grenade(b, c, strike, &aimed, &blast, gap)
    elif strike.delivery == SWEEP:
        dc = roll_sweep_dc(b, c, strike, &aimed, gap)
    cdef BlastResult result = hit_area(b, c, strike, &aimed, &blast, dc, NONE)
    if strike.delivery == GRENADE:
        result.hits = on_target
    return result
