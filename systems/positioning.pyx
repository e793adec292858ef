"""The tactical AI's movement and choice of weapon."""

from libc.string cimport memset

from affray.fastcore.approach cimport walking_distance
from affray.fastcore.gear cimport farthest, is_loaded, rounds_to_reload, usual_strike, weapon_of
from affray.fastcore.grid cimport Spot, beside, cell_of, distance, spot_at, step_cost
from affray.fastcore.lines cimport has_line
from affray.fastcore.occupancy cimport VACANT, crowding
from affray.fastcore.state cimport (
    APPROACH,
    DRAW,
    MOVE,
    PICK_UP,
    RELOAD,
    STEP,
    WAIT,
    action_at,
    action_of,
    gear_of,
    is_crowded,
    option_of,
    place_of,
    simply,
    strike_of,
    whim_of,
)
from affray.fastcore.statistics cimport cells_left
from affray.fastcore.streams cimport Stream, wins_tie
from affray.fastcore.tables cimport AT_ENEMY, CELL_FEET, NONE, Strike
from affray.systems.appraisal cimport Mark, attack_value, menace_of
from affray.systems.instincts cimport close_in, if_legal, may_advance


cdef enum:
    FARTHEST_RETREAT = 12

cdef struct Prospect:  # A plain attack on a mark, and what it takes to get to make it.
    int64_t score
    int64_t value  # Of one such attack.
    const Mark* mark
    int option
    int gap  # Cells to cover first; negative if it is too close.
    int dashes


cdef inline int best_distance(const Creature* c, const Strike* strike) noexcept nogil:
    """The farthest from which the strike takes no penalty for range."""
    cdef int limit = farthest(c, strike)
    return min(limit, max(strike.increment // CELL_FEET, strike.nearest, 1)) if strike.increment else limit


cdef int points_to_ready(const Battle* b, const Creature* c, const Option* option) noexcept nogil:
    """The AP to get the option's weapon in hand and loaded, or NONE if it cannot be."""
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef int slot = strike.weapon, points = 0
    if option.needs_ready & ~c.ready:
        if option.strike_count > 1 and option.needs_ready & ~c.ready != 1 << slot:
            return NONE
        points = 1
    if c.dropped >> slot & 1:
        if distance(b.grid, place_of(c), spot_at(gear_of(b, c, slot).x, gear_of(b, c, slot).y, 0)) > 1:
            return NONE
        points = 1
    if is_loaded(b, c, strike):
        return points
    if weapon_of(b, c, slot).capacity - gear_of(b, c, slot).fired + rounds_to_reload(b, c, slot) < strike.needs_loaded:
        return NONE
    return points + weapon_of(b, c, slot).reload_cost


cdef void weigh_prospect(Survey* survey, int index, Mark* mark, int chores, Prospect* best) noexcept nogil:
    """Score it by the attacks that the AP of this turn and the next would leave room for."""
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef const Option* option = option_of(b, c, index)
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef int ideal = best_distance(c, strike), stride = max(c.speed // CELL_FEET, 1)
    cdef int gap = mark.distance - ideal, fought_at = min(mark.distance, ideal), dashes = 0, way
    cdef bint in_sight = has_line(b, place_of(c), place_of(mark.creature)), mobile = may_advance(c)
    if mark.distance < strike.nearest:
        gap, fought_at, chores = -1, strike.nearest, chores + 1
    elif gap <= 0 and in_sight:
        gap = 0
    elif in_sight and mark.distance <= farthest(c, strike) and (survey.threats or not mobile):
        gap, fought_at = 0, mark.distance
    else:
        way = mark.distance if is_crowded(b) else min(walking_distance(b, c, mark.creature), 1 << 20)
        gap = max(way - ideal, 1 if in_sight else (way + 2) // 3)
        dashes = max(0, gap - cells_left(c) + stride - 1) // stride
        chores += survey.threats + dashes - (dashes > c.ap)
    if gap and not mobile:
        return
    cdef int points = c.ap + kind_of(b, c).action_points - chores
    cdef int64_t value = attack_value(&survey.appraiser, option, mark, fought_at) // max(option.cost, 1)
    cdef int64_t score = value * 4 * points if points > 0 else value * 4 // (2 - points)
    if not strike.melee and strike.needs_loaded and weapon_of(b, c, strike.weapon).spare == 0:
        score //= 2  # It will run out.
    if mark.creature.id == c.target:
        score += score // 8
    if score > best.score:
        best.score, best.value, best.option, best.gap, best.dashes = score, value, index, gap, dashes
        best.mark = mark


cdef Prospect best_prospect(Survey* survey) noexcept nogil:
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef const Option* option
    cdef Prospect best
    cdef int index, mark, chores
    memset(&best, 0, sizeof(Prospect))
    for index in range(kind_of(b, c).turn_option_count):
        option = option_of(b, c, index)
        if not option.plain or option.aim != AT_ENEMY or (best.score and is_last_resort(b, c, option)):
            continue
        chores = points_to_ready(b, c, option)
        if chores != NONE:
            for mark in range(survey.count):
                weigh_prospect(survey, index, &survey.marks[mark], chores, &best)
    return best


cdef int margin_at(const Survey* survey, Spot spot) noexcept nogil:
    """How far outside the reach of the nearest melee fighter a spot lies; 0 or less is within it."""
    cdef const Creature* enemy
    cdef int index, margin = 1 << 20
    for index in range(survey.count):
        enemy = survey.marks[index].creature
        if enemy.threat:
            margin = min(margin, distance(survey.appraiser.b.grid, spot, place_of(enemy)) - enemy.threat)
    return margin


cdef Action withdraw(const Survey* survey, int verb, int steps, const Creature* target, int limit) noexcept nogil:
    """Go straight, to where it is safest and can still attack `target` from within `limit`."""
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef Stream whim = whim_of(b, c)
    cdef Action action = simply(WAIT)
    cdef Spot spot, further
    cdef int _, direction, cell, margin, ties = 0, widest = max(margin_at(survey, place_of(c)), 0) + 1
    for direction in range(b.grid.directions):
        spot = place_of(c)
        for _ in range(steps):
            further, cell = beside(b.grid, spot, direction), cell_of(b.grid, spot)
            if step_cost(b.grid, c.shape, c.gait, cell, direction) != 1:
                break
            if crowding(b, c, cell + b.grid.steps[direction]) != VACANT:
                break
            if distance(b.grid, further, place_of(target)) > limit:
                break
            spot = further
        margin = margin_at(survey, spot)
        if margin >= widest and has_line(b, spot, place_of(target)):
            widest, ties = margin, ties if margin == widest else 0
            if wins_tie(&whim, &ties):
                action = action_at(verb, NONE, spot)
    return action


cdef bint fears_reactions(const Survey* survey, int64_t value) noexcept nogil:
    """Whether walking away would cost more in Reaction Attacks than the attack, worth `value`, that a Step forgoes."""
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* enemy
    cdef int64_t harm = 0
    cdef int index
    for index in range(survey.count):
        enemy = survey.marks[index].creature
        if survey.marks[index].distance <= enemy.threat and enemy.reacts and enemy.rp >= 2:
            harm += menace_of(b, enemy) // max(kind_of(b, enemy).action_points, 1)
    return harm * survey.appraiser.own_rate > value


cdef Action break_off(const Survey* survey, const Prospect* prospect) noexcept nogil:
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef const Strike* strike = strike_of(b, option_of(b, c, prospect.option), 0)
    cdef int limit = max(best_distance(c, strike), prospect.mark.distance + 1)
    cdef Action action = simply(WAIT)
    if c.ap >= 2 and (cells_left(c) == 0 or fears_reactions(survey, prospect.value)):
        action = withdraw(survey, STEP, 1, prospect.mark.creature, limit)
    if action.verb == WAIT:
        action = withdraw(survey, MOVE, min(cells_left(c), <int>FARTHEST_RETREAT), prospect.mark.creature, limit)
    return action


cdef bint dash_pays(const Survey* survey, const Prospect* prospect, int64_t value_here) noexcept nogil:
    """Not if there is a fair attack from here; and not to end its turn just where a melee enemy gets the first blow."""
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef const Creature* enemy = prospect.mark.creature
    if 2 * prospect.value <= 3 * value_here or c.ap == 0:
        return False
    if prospect.dashes < c.ap:
        return True
    if b.tables.teams[c.team].survive:
        return False
    if not (enemy.threat and may_advance(enemy)) or c.moved == 0:
        return True
    return prospect.gap - c.speed // CELL_FEET > 2 * (enemy.speed // CELL_FEET)


cdef Action get_ready(Survey* survey, int64_t value_here) noexcept nogil:
    """The next step toward its best prospect. `value_here` is the most that an AP buys as things stand."""
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef Prospect prospect = best_prospect(survey)
    if prospect.score == 0:
        return simply(WAIT) if value_here else close_in(c, survey.marks[0].creature.id, c.usual, True)
    cdef const Option* option = option_of(b, c, prospect.option)
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef Action action = simply(WAIT)
    if value_here >= 2 * prospect.value:
        return action

    if survey.threats and not strike.melee and may_advance(c) and c.ap:
        if prospect.gap < 0 or (prospect.mark.distance <= prospect.mark.creature.threat and not c.attacked):
            action = break_off(survey, &prospect)
    if action.verb == WAIT and prospect.gap:
        if not (b.tables.teams[c.team].survive and prospect.dashes >= max(c.ap, 1) and prospect.mark.creature.threat):
            action = close_in(c, prospect.mark.creature.id, prospect.option, dash_pays(survey, &prospect, value_here))
            action.detail = min(best_distance(c, strike), 255) if action.verb == APPROACH and not strike.melee else 0
    if action.verb != WAIT or (value_here and 4 * prospect.value <= 5 * value_here):
        return action
    if c.dropped >> strike.weapon & 1:
        return if_legal(b, c, action_of(PICK_UP, strike.weapon, NONE))
    if option.needs_ready & ~c.ready:
        return if_legal(b, c, action_of(DRAW, strike.weapon, NONE))
    return action if is_loaded(b, c, strike) else if_legal(b, c, action_of(RELOAD, strike.weapon, NONE))


cdef Action keep_away(const Survey* survey) noexcept nogil:
    """Having shot, spend the turn's movement on making a melee fighter Dash. It never runs without shooting."""
    cdef const Battle* b = survey.appraiser.b
    cdef const Creature* c = survey.appraiser.c
    cdef const Strike* strike = usual_strike(b, c)
    cdef int steps = min(cells_left(c), <int>FARTHEST_RETREAT)
    if strike.melee or not (c.attacked and steps and may_advance(c)) or survey.threats:
        return simply(WAIT)
    if margin_at(survey, place_of(c)) > survey.marks[0].creature.speed // CELL_FEET + steps:
        return simply(WAIT)
    return withdraw(survey, MOVE, steps, survey.marks[0].creature, best_distance(c, strike) + steps)
