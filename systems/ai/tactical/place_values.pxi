# What it is worth to end a turn in a place: the enemy's reply, the reactions on the way there, and a goal's nearness.
#
# An enemy that could as well attack a friend counts for little, since the side would take that harm anyway. So the
# first to step into range pays for it, and those who follow do not.
#
# Uses base: bits; model: features, grid, state, tables; space: geometry, lines, neighbours, occupancy; creatures:
#   derived, health, weapons; rules: cover; ai: tactical/passive_values, tactical/survey, tactical/worth.

from libc.string cimport memset


cdef enum:  # In sixteenths.
    CAUTION = 14  # The weight of the reply, against this turn's attacks.
    SHARED_HARM = 12  # Of the attacks that an enemy could make on a friend, those that cost nothing to draw.
    LESSER_DANGERS = 8  # The weight of all enemies but the worst, some of which friends will keep busy.
    WHEN_DEFENDING = 13
    OUT_OF_LINE = 8  # Of a shooter's attacks, if it must first find a line.
    HURRY = 3  # Of a runner's whole worth, for each Speed that it gains on the zone.


cdef enum:
    WARY_ROUNDS = 4  # Of impatience, in which it only walks up.
    FADING_ROUNDS = 6  # Further ones, over which its fear of closing in fades to nothing.
    PER_COVER = 10  # Percent of a shooter's damage, for each point.
    FARTHEST_DANGER = 2000  # Cells, so that bounds fit their 16 bits.
    MOST_HARM = 4095  # Likewise, so that the sum of eight does.


cdef struct Dangers:  # What candidates could do in their next turns. Melee fighters are guessed to find a straight way.
    int count  # NONE until they are wanted.
    int caution
    int64_t here  # The reply to staying where it is.
    uint64_t shooters  # As bits.
    int shift  # Damage below is shifted down by this, so that all eight are worked out in one vector step.
    int16_t life  # Of the creature that is in danger.
    int16_t damage[MOST_NEAREST]  # For each AP.
    int16_t points[MOST_NEAREST]
    uint16_t per_cell[MOST_NEAREST]  # 32,768ths of the AP that it must Dash with.
    int16_t elsewhere[MOST_NEAREST]  # Damage that costs nothing to draw, since a friend would take it.
    Footprints zones  # Each one's footprint, widened to all that it could still attack once.
    Spot spots[MOST_NEAREST]
    int threats[MOST_NEAREST]


cdef struct Place:  # Somewhere to end the turn's movement, and what it takes to get there.
    Spot spot
    Action move  # WAIT for where it stands.
    int cells  # Of movement.
    int points  # For Dashes, or a Step.
    int64_t toll  # The damage of the reactions that it provokes.
    int to_goal  # Cells gained on its team's zone.


cdef struct Posture:  # How a creature would stand in a place.
    int slack  # Cells by which it can still back off afterwards.
    bint defends
    int impatience  # It wears away the fear of reactions, and of more harm than it draws by staying.
    int64_t daring  # Of that further harm, the worth that it will risk in any case.


cdef inline bint has_manner(const Battle* b, Manner manner) noexcept nogil:
    return has(b, SEARCHING) and b.style != NULL and b.style.manner == manner


cdef inline uint64_t dangers_at(
    const Battle* b, const Dangers* dangers, Spot spot, int slack, int16_t* gaps
) noexcept nogil:
    """Those that could attack it once it has backed `slack` cells off, as bits. `gaps` are from their zones."""
    cdef Bounds own
    bounds_of(b.grid, spot, &own)
    return measure(&dangers.zones, 0xFF, &own, is_hex(b.grid), -slack, gaps) & bit(dangers.count) - 1


cdef inline void list_harms(const Dangers* dangers, const int16_t* gaps, int16_t slack, int16_t* harms) noexcept nogil:
    """That each would do to a creature which is at those gaps, and then backs `slack` cells off."""
    cdef int16_t depth, attacks, harm
    cdef int index
    for index in range(MOST_NEAREST):
        depth = -gaps[index] - slack
        attacks = 1 + (<uint32_t><uint16_t>(2 * depth + 1) * dangers.per_cell[index] >> 16)
        attacks = dangers.points[index] if dangers.points[index] < attacks else attacks
        harm = attacks * dangers.damage[index]
        harm = dangers.life if dangers.life < harm else harm  # It can fall only once.
        harms[index] = harm & ~(depth >> 15)


cdef void share_dangers(Survey* survey, Dangers* dangers) noexcept nogil:
    """Find the harm that each could do to the friend that is nearest to it."""
    cdef const Battle* b = survey.evaluator.b
    cdef int16_t gaps[FEW]
    cdef int16_t least[MOST_NEAREST]
    cdef int16_t harms[MOST_NEAREST]
    cdef uint64_t shooters = dangers.shooters
    cdef int index, friend, friends = count_friends(survey)
    for index in range(MOST_NEAREST):
        least[index] = 1
    for friend in range(friends):
        dangers_at(b, dangers, survey.friends[friend].spot, 0, gaps)
        for index in range(MOST_NEAREST):
            least[index] = least[index] if least[index] < gaps[index] else gaps[index]
    list_harms(dangers, least, 0, harms)
    for index in range(MOST_NEAREST):
        dangers.elsewhere[index] = harms[index] * SHARED_HARM >> 4
    while shooters:
        index, friend = pop_bit(&shooters), 0
        while friend < friends and not has_line(b, dangers.spots[index], survey.friends[friend].spot):
            friend += 1
        dangers.elsewhere[index] = dangers.elsewhere[index] * (OUT_OF_LINE if friend == friends else 16) >> 4


cdef inline int charging_points(const Battle* b, const Creature* c, const Creature* enemy) noexcept nogil:
    """The AP that `c` credits it with. A shooter that can outrun it minds even its coming up with none left."""
    cdef int points = full_action_points(b, enemy)
    return points + 1 if not c.usual_reach and c.speed > enemy.speed * points > 0 else points


cdef inline int64_t add_danger(
    const Battle* b, const Creature* c, const Creature* enemy, int nearest, Dangers* dangers, int64_t* damage
) noexcept nogil:
    """If it could attack a creature that came as near as that. Return the most harm that it could do."""
    cdef const Strike* strike = usual_strike(b, enemy)
    cdef int axis, stride = 0 if enemy.holds else <unsigned>enemy.speed // CELL_FEET
    cdef int index = dangers.count, points = charging_points(b, c, enemy)
    cdef int reach = min(farthest(enemy, strike) + stride * points, <int>FARTHEST_DANGER)
    cdef Bounds bounds
    if nearest > reach:
        return 0
    dangers.spots[index], dangers.threats[index] = place_of(enemy), enemy.threat
    dangers.shooters |= (not strike.melee) << index
    dangers.per_cell[index] = 32768U // stride if stride else 0
    dangers.points[index] = points if stride else 1  # One that cannot move makes all its attacks or none.
    damage[index] = ap_damage_of(b, enemy) * (1 if stride else points)
    bounds_of(b.grid, place_of(enemy), &bounds)
    for axis in range(3):
        dangers.zones.low[axis][index] = bounds.low[axis] - reach
        dangers.zones.high[axis][index] = bounds.high[axis] + reach
    dangers.count += 1
    return ap_damage_of(b, enemy) * points


cdef inline bint must_join_in(const Battle* b, const Creature* c) noexcept nogil:
    """With one AP it can never Dash and strike, so it might watch a whole melee. It still does in the first release's
    battles, which have no passives and keep their course.
    """
    if not (has(b, PASSIVES) and c.usual_reach and kind_of(b, c).action_points == 1):
        return False
    return b.state.melee_round > 0 and b.state.round - b.state.melee_round <= 1 and not is_irreplaceable(b, c)


cdef inline int impatience(const Battle* b, const Creature* c, const Dangers* dangers) noexcept nogil:
    """The whole rounds since anybody made a melee attack, and one more if it can be harmed where it waits."""
    if has_manner(b, WARY):
        return 0
    if must_join_in(b, c):
        return WARY_ROUNDS + FADING_ROUNDS
    return min(max(b.state.round - b.state.melee_round - 1, 0) + (dangers.here > 0), WARY_ROUNDS + FADING_ROUNDS)


cdef inline int behind_cover(int harm, int cover) noexcept nogil:
    """What it comes to. Some attacks still hit."""
    return harm * max(100 - PER_COVER * cover, 25) // 100


cdef int64_t reply_at(const Evaluator* a, const Dangers* dangers, Spot spot, int slack) noexcept nogil:
    """The damage that it draws by ending there. `slack`: the cells by which it can still back off afterwards."""
    cdef int16_t gaps[FEW]
    cdef int16_t harms[MOST_NEAREST]
    cdef int16_t harm, worst = 0, total = 0
    cdef uint64_t shooters = dangers_at(a.b, dangers, spot, slack, gaps) & dangers.shooters
    cdef int index
    list_harms(dangers, gaps, min(slack, <int>FARTHEST_DANGER), harms)
    while shooters:
        index = pop_bit(&shooters)
        if not has_line(a.b, dangers.spots[index], spot):
            harms[index] = harms[index] * OUT_OF_LINE >> 4
        elif rare(has(a.b, COVER)):
            harms[index] = behind_cover(harms[index], cover_against(a.b, dangers.spots[index], spot))
    for index in range(MOST_NEAREST):
        harm = harms[index] - dangers.elsewhere[index]
        harm = harm if harm > 0 else 0
        worst, total = harm if harm > worst else worst, total + harm
    return <int64_t>(worst + ((total - worst) * LESSER_DANGERS >> 4)) << dangers.shift


cdef inline int caution_of(const Survey* survey) noexcept nogil:
    cdef const Battle* b = survey.evaluator.b
    if has_manner(b, BOLD) or has_manner(b, WARY):
        return 3 * CAUTION * has_manner(b, WARY)
    if b.tables.teams[survey.evaluator.c.team].survive or is_escorted(b, survey.evaluator.c):
        return 2 * CAUTION
    if has(b, GOALS) and b.tables.teams[survey.evaluator.enemy.team].survive:
        return 0  # The clock is against it.
    return CAUTION


cdef void list_dangers(Survey* survey, Dangers* dangers) noexcept nogil:
    """Of the candidates, those that could attack it somewhere that it could get to."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef const Candidate* candidate
    cdef int64_t damage[MOST_NEAREST]
    cdef int64_t most = 0
    cdef int index, cells = (feet_left(c) + c.ap * c.speed) // CELL_FEET + 1
    dangers.count, dangers.caution, dangers.shooters, dangers.shift, dangers.here = 0, caution_of(survey), 0, 0, 0
    for index in range(MOST_NEAREST):
        dangers.damage[index] = dangers.points[index] = dangers.per_cell[index] = dangers.elsewhere[index] = 0
    for index in range(3):
        memset(dangers.zones.low[index], 0, MOST_NEAREST * sizeof(int16_t))
        memset(dangers.zones.high[index], 0, MOST_NEAREST * sizeof(int16_t))
    for index in range(survey.count if dangers.caution else 0):
        candidate = &survey.candidates[index]
        if dangers.count < MOST_NEAREST:
            most = max(most, add_danger(b, c, candidate.target, candidate.distance - cells, dangers, damage))
    while most >> dangers.shift > MOST_HARM:
        dangers.shift += 1
    dangers.life = min(<int64_t>hp_left(c) * MEAN_SCALE >> dangers.shift, <int64_t>MOST_HARM) or 1
    for index in range(dangers.count):
        dangers.damage[index] = min(damage[index] >> dangers.shift, <int64_t>MOST_HARM)
    if dangers.count:
        if not is_irreplaceable(b, c):
            share_dangers(survey, dangers)
        dangers.here = reply_at(&survey.evaluator, dangers, place_of(c), 0)


cdef inline const Dangers* dangers_of(Survey* survey, Dangers* dangers) noexcept nogil:
    if dangers.count == NONE:
        list_dangers(survey, dangers)
    return dangers


cdef inline int64_t progress_value(const Evaluator* a, const Place* place) noexcept nogil:
    """The most that the place can be worth, were it safe."""
    cdef int64_t life = <int64_t>hp_left(a.c) * MEAN_SCALE
    cdef int hurry
    if not place.to_goal:
        return 0
    hurry = HURRY if is_irreplaceable(a.b, a.c) else 32
    return (life * a.own_rate >> 4) * hurry * place.to_goal // max(a.c.speed // CELL_FEET, 1)


cdef inline int64_t place_value(
    const Evaluator* a, const Dangers* dangers, const Place* place, Posture posture
) noexcept nogil:
    cdef int64_t life = <int64_t>hp_left(a.c) * MEAN_SCALE, reply = dangers.here
    if posture.slack or place.move.verb != WAIT:
        reply = reply_at(a, dangers, place.spot, posture.slack) if dangers.count else 0
    cdef int64_t usual = min(reply, dangers.here)
    cdef int64_t weight = dangers.caution * (WHEN_DEFENDING if posture.defends else 16)
    cdef int64_t cost = (min(usual, life) * weight >> 8) * a.own_rate
    cdef int64_t venture = ((min(reply, life) - min(usual, life)) * weight >> 8) * a.own_rate
    cdef int64_t toll = (min(place.toll, life) * max(dangers.caution, 16) >> 4) * a.own_rate
    cdef int64_t risk = max(0, venture - posture.daring) + toll
    if posture.impatience > WARY_ROUNDS:
        risk = risk // FADING_ROUNDS * (WARY_ROUNDS + FADING_ROUNDS - posture.impatience)
    if has_perils(a.b):
        risk += peril_at(a.b, a.c, place.spot) * a.own_rate // (1 + posture.impatience)
    return progress_value(a, place) - cost - risk
