# What a policy sees. All of it is relative to the creature that is to act, so no team or compass direction is special.
# Uses base: bits, streams; model: conditions, features, grid, state, tables; space: geometry, lines, views; creatures:
#   derived, health, weapons.

from libc.math cimport fabsf
from libc.string cimport memcpy, memset


cdef enum:
    ENEMIES = 6
    ALLIES = 4
    BEARINGS = 8  # Ahead, and on round by the creature's right. Hexes have none straight to the right or left.


cdef struct Axes:  # Of a creature. Each is the weights of x and y, in a sum that its scale turns into cells.
    Point origin
    Point ahead
    Point right
    float ahead_scale
    float right_scale
    double row_height


cdef struct View:
    int32_t actor
    int32_t enemies[ENEMIES]  # Ids, the nearest first; then NONE.
    int32_t enemy_count
    int32_t gaps[ENEMIES]  # The distance to each.
    int32_t allies[ALLIES]
    int32_t ally_gaps[ALLIES]
    int32_t directions[BEARINGS]  # The grid's, or NONE.
    int32_t hand  # 1 if its right is clockwise, or -1.
    Axes axes


cdef struct SideHealth:  # Of a side, and of all its enemies together. Those still to arrive count; no hidden one does.
    float health
    float enemy_health
    int32_t members
    int32_t enemies


cdef struct CreatureFeatures:  # An observation is a Situation, then these for the actor and for each of its View.
    float present
    float ahead
    float right
    float distance
    float in_line
    float health
    float hp
    float ac
    float damage
    float size
    float speed
    float reach
    float range
    float prone
    float conditions
    float wanted


cdef struct Situation:
    float ap
    float rp
    float movement
    float strain
    float defending
    float loaded
    float wounds
    float time
    float time_to_survive
    float zone
    float zone_ahead
    float zone_right
    float side_health
    float enemy_health
    float side_count
    float enemy_count
    float ground[BEARINGS]


cdef struct Observation:
    Situation situation
    CreatureFeatures own
    CreatureFeatures enemies[ENEMIES]
    CreatureFeatures allies[ALLIES]


cdef enum:
    FIGURE_SIZE = 16  # Floats in CreatureFeatures.
    LARGEST_SIZE = 8
    WEIGHT = 100000000  # Bearings are compared in whole numbers, since they decide what an action does.
    DIAGONAL_WEIGHT = 70710678


cdef CreatureFeatures HALVES = CreatureFeatures(  # What each is squashed by; 0 for one that is left as it is.
    present=0, ahead=6, right=6, distance=6, in_line=0, health=0, hp=30, ac=15, damage=20 * MEAN_SCALE, size=0,
    speed=6 * CELL_FEET, reach=6, range=6, prone=0, conditions=1, wanted=0,
)
cdef float divisor_slopes[FIGURE_SIZE]
cdef float divisor_bases[FIGURE_SIZE]


cdef void choose_divisors() noexcept:
    cdef const float* halves = <const float*>&HALVES
    cdef int index
    for index in range(<int>FIGURE_SIZE):
        divisor_slopes[index], divisor_bases[index] = halves[index] != 0, halves[index] or 1


choose_divisors()


def layout():
    """The numbers of enemies and allies in view, and the names of the fields of Situation and of CreatureFeatures."""
    cdef Observation blank
    memset(&blank, 0, sizeof(blank))
    return ENEMIES, ALLIES, list(<dict>blank.situation), list(<dict>blank.own)


cdef inline float squashed(float value, float half) noexcept nogil:
    """Any number brought within -1 and 1, with `half` at 0.5."""
    return value / (fabsf(value) + half)


cdef Point centre_of_zone(const Grid* grid, const Zone* zone) noexcept nogil:
    cdef Point centre = Point(0, 0)
    cdef Spot spot
    cdef int corner
    for corner in range(4):
        spot = from_user(grid, zone.x + (corner & 1) * (zone.width - 1), zone.y + (corner >> 1) * (zone.height - 1), 0)
        centre.x += spot.x * (TWELFTHS // 4)
        centre.y += spot.y * (TWELFTHS // 4)
    return centre


cdef inline bint is_diagonal(const Grid* grid, int direction) noexcept nogil:
    return direction & 1 and not grid.hex


cdef Axes axes_of(const Grid* grid, Spot spot, int forward, int hand) noexcept nogil:
    cdef float scale = (0.5 ** 0.5 if is_diagonal(grid, forward) else 1.0) / TWELFTHS
    cdef Point ahead = Point(along(grid, Point(1, 0), forward), along(grid, Point(0, 1), forward))
    cdef Point right = Point(-hand * grid.dy[forward], hand * grid.dx[forward])
    if grid.hex:
        return Axes(centre_of(grid, spot), ahead, right, scale / 4, scale, 0.75 ** 0.5)
    return Axes(centre_of(grid, spot), ahead, right, scale, scale, 1)


cdef inline void measure_from(const Axes* axes, Point there, float* ahead, float* right) noexcept nogil:
    """In cells."""
    cdef int64_t x = there.x - axes.origin.x, y = there.y - axes.origin.y
    ahead[0] = (x * axes.ahead.x + y * axes.ahead.y) * axes.ahead_scale
    right[0] = (x * axes.right.x + y * axes.right.y) * axes.right_scale * axes.row_height


cdef inline void locate(const View* view, Point there, float* ahead, float* right) noexcept nogil:
    measure_from(&view.axes, there, ahead, right)
    ahead[0], right[0] = squashed(ahead[0], HALVES.ahead), squashed(right[0], HALVES.right)


cdef inline void rank_in(int id, uint64_t key, int32_t* ids, uint64_t* keys, int length) noexcept nogil:
    """Keep the ids of the `length` lowest keys, in order."""
    cdef int place = length - 1
    if key >= keys[place]:
        return
    while place and key < keys[place - 1]:
        ids[place], keys[place] = ids[place - 1], keys[place - 1]
        place -= 1
    ids[place], keys[place] = id, key


cdef void find_nearest(const Battle* b, const Creature* c, View* view) noexcept nogil:
    """Of two as near, the one with fewer HP comes first; then lots are drawn."""
    cdef uint64_t enemy_keys[ENEMIES]
    cdef uint64_t ally_keys[ALLIES]
    cdef uint64_t key
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef const Creature* other
    cdef int id
    memset(enemy_keys, 255, sizeof(enemy_keys))
    memset(ally_keys, 255, sizeof(ally_keys))
    memset(view.enemies, NONE, sizeof(view.enemies))
    memset(view.allies, NONE, sizeof(view.allies))
    view.enemy_count = 0
    for id in range(b.state.count):
        other = creature(b, id)
        if other.status != ACTIVE or other.is_object or id == c.id or is_hidden_from(other, c.side):
            continue
        key = <uint64_t>between(b, c, other) << 50 | <uint64_t><uint32_t>other.hp << 18 | substream(tiebreak, id) >> 46
        if other.side == c.side:
            rank_in(id, key, view.allies, ally_keys, ALLIES)
        else:
            rank_in(id, key, view.enemies, enemy_keys, ENEMIES)
            view.enemy_count += view.enemy_count < ENEMIES
    for id in range(ENEMIES):
        view.gaps[id] = enemy_keys[id] >> 50
    for id in range(ALLIES):
        view.ally_gaps[id] = ally_keys[id] >> 50


cdef int facing_for(const Battle* b, const Creature* c, int enemy) noexcept nogil:
    cdef const Creature* faced = c if enemy == NONE else creature(b, enemy)
    cdef Point way = way_to(b.grid, place_of(c), centre_of(b.grid, place_of(faced)))
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef int64_t score, best = -1
    cdef int direction, ties = 0, chosen = 0
    for direction in range(b.grid.directions):
        score = along(b.grid, way, direction) * (DIAGONAL_WEIGHT if is_diagonal(b.grid, direction) else WEIGHT)
        if score >= best:
            best, ties = score, ties if score == best else 0
            if wins_tie(&tiebreak, &ties):
                chosen = direction
    return chosen


cdef void take_view(const Battle* b, const Creature* c, View* view) noexcept nogil:
    """It faces its nearest enemy. Which hand is its right is drawn once a battle, so mirror images play alike."""
    cdef int bearing, direction, count = b.grid.directions
    view.actor, view.hand = c.id, 1 if substream(~b.state.lot, c.id) & 1 else -1
    find_nearest(b, c, view)
    direction = facing_for(b, c, view.enemies[0])
    view.axes = axes_of(b.grid, place_of(c), direction, view.hand)
    for bearing in range(BEARINGS):
        view.directions[bearing] = NONE
        if not (b.grid.hex and bearing & 3 == 2):
            view.directions[bearing] = direction
            direction += view.hand
            direction = count - 1 if direction < 0 else 0 if direction == count else direction


cdef SideHealth side_health_of(const Battle* b, int side) noexcept nogil:
    cdef int64_t left[2]
    cdef int64_t full[2]
    cdef int32_t counts[2]
    cdef const Creature* c
    cdef int id, theirs
    left[0] = left[1] = full[0] = full[1] = counts[0] = counts[1] = 0
    for id in range(b.state.count):
        c = creature(b, id)
        if not (c.is_object or is_veiled(b, c)):
            theirs = c.side != side
            full[theirs] += c.max_hp
            if c.status <= WAITING:
                left[theirs] += max(0, hp_left(c))
                counts[theirs] += 1
    return SideHealth(<double>left[0] / max(full[0], 1), <double>left[1] / max(full[1], 1), counts[0], counts[1])


cdef inline void describe(const Battle* b, const View* view, int id, int gap, CreatureFeatures* figure) noexcept nogil:
    """Not yet squashed."""
    cdef const Creature* c = creature(b, view.actor)
    cdef const Creature* other = creature(b, id)
    measure_from(&view.axes, centre_of(b.grid, place_of(other)), &figure.ahead, &figure.right)
    figure.present, figure.distance = 1, gap
    figure.hp, figure.ac, figure.speed, figure.reach = max(0, hp_left(other)), other.ac, other.speed, other.threat
    figure.health = <double>max(0, hp_left(other)) / max(other.max_hp, other.hp, 1)
    figure.damage = b.tables.profiles[other.kind].turn_damage
    figure.size = <float>kind_of(b, other).size / LARGEST_SIZE
    figure.range = farthest(other, usual_strike(b, other))
    figure.prone, figure.conditions = other.prone != 0, count_conditions(b, other)
    figure.in_line = id == c.id or has_line(b, place_of(c), place_of(other))
    figure.wanted = has(b, GOALS) and is_named_by_goal(b, other)


cdef inline void squash(CreatureFeatures* figure) noexcept nogil:
    """As `squashed`, but with no branch, so that the compiler divides four at a time."""
    cdef float values[FIGURE_SIZE]  # A copy, which it can tell from the tables.
    cdef int index
    memcpy(values, figure, sizeof(values))
    for index in range(<int>FIGURE_SIZE):
        values[index] /= fabsf(values[index]) * divisor_slopes[index] + divisor_bases[index]
    memcpy(figure, values, sizeof(values))


cdef void describe_goals(const Battle* b, const View* view, Situation* seen) noexcept nogil:
    """Its own team's goals, or else another's, which are negative if they are an enemy's."""
    cdef const Creature* c = creature(b, view.actor)
    cdef const Team* team
    cdef int index, sign
    for index in range(b.tables.team_count):
        team = &b.tables.teams[(c.team + index) % b.tables.team_count]
        sign = 1 if team.side == c.side else -1
        if team.survive and not seen.time_to_survive:
            seen.time_to_survive = sign * squashed(max(1, team.survive + 1 - b.state.round), 5)
        if team.reach.width and not seen.zone:
            seen.zone = sign
            locate(view, centre_of_zone(b.grid, &team.reach), &seen.zone_ahead, &seen.zone_right)


cdef void describe_situation(const Battle* b, const View* view, Situation* seen) noexcept nogil:
    cdef const Creature* c = creature(b, view.actor)
    cdef SideHealth strength = side_health_of(b, c.side)
    cdef int bearing, cost, capacity = 0 if c.hand == NONE else weapon_of(b, c, c.hand).capacity
    seen.ap, seen.rp, seen.movement = squashed(c.ap, 3), squashed(c.rp, 2), squashed(feet_left(c), 6 * CELL_FEET)
    seen.strain, seen.wounds = squashed(c.strain, 3), squashed(count_bits(c.wounds), 1)
    seen.defending = c.defending != 0
    seen.loaded = <float>rounds_loaded(b, c, c.hand) / capacity if capacity else 1
    seen.time = min(1, <float>b.state.round / b.tables.rules.max_rounds)
    seen.side_health, seen.enemy_health = strength.health, strength.enemy_health
    seen.side_count, seen.enemy_count = squashed(strength.members, 4), squashed(strength.enemies, 4)
    for bearing in range(BEARINGS):
        if view.directions[bearing] != NONE:
            cost = step_cost(b.grid, c.shape, c.gait, cell_of(b.grid, place_of(c)), view.directions[bearing])
            seen.ground[bearing] = 1.0 / cost if cost else 0
    if has(b, GOALS):
        describe_goals(b, view, seen)


cdef void observe(const Battle* b, const View* view, Observation* seen) noexcept nogil:
    """`seen` must be all zero."""
    cdef int index
    describe_situation(b, view, &seen.situation)
    describe(b, view, view.actor, 0, &seen.own)
    for index in range(view.enemy_count):
        describe(b, view, view.enemies[index], view.gaps[index], &seen.enemies[index])
    for index in range(ALLIES):
        if view.allies[index] != NONE:
            describe(b, view, view.allies[index], view.ally_gaps[index], &seen.allies[index])
    squash(&seen.own)
    for index in range(view.enemy_count):
        squash(&seen.enemies[index])
    for index in range(ALLIES):
        squash(&seen.allies[index])
