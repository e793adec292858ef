# Bringing a friend back into the fight, which comes before any attack. Each function returns WAIT if it cannot.
# Uses model: conditions, effects, features, outcomes, passives, state, tables; space: geometry, neighbours, occupancy;
#   creatures: derived, downed; paths: destinations; rules: legality, standing, verbs; ai: common, tactical/worth.


cdef inline int rescue_radius(const Creature* c, int range) noexcept nogil:
    """As far as this turn's move, a Dash and the next turn's move would let it help."""
    return min(range + cells_left(c) + 2 * (c.speed // CELL_FEET), 2 * <int>HORIZON)


cdef Action go_to_help(const Battle* b, const Creature* c, Action help, int range) noexcept nogil:
    """The help itself; or if the friend is too far, and no enemy is beside it, a step on the way.

    It Dashes if that leaves the AP to help in this turn, or if the next turn's move would not get it there.
    """
    cdef const Creature* friend = creature(b, help.target)
    cdef Action approach = action_of(APPROACH, help.option if help.verb == USE else NONE, friend.id)
    cdef Refusal why = refusal(b, c, &help)
    if why == LEGAL:
        return help
    if why not in (TOO_FAR, NO_LINE) or not may_advance(c) or has_enemy_within(b, c, 1):
        return simply(WAIT)
    cdef int way = walking_distance(b, c, friend, rescue_radius(c, range))
    if way == NO_WAY:
        return simply(WAIT)
    approach.detail = help.verb != USE
    if cells_left(c) and c.progress == FREE:
        return approach
    cdef bint is_far = way > range + c.speed // CELL_FEET
    return simply(DASH if is_far or c.ap > points_for(b, c, &help) else WAIT)


cdef Action raise_friend(const Battle* b, const Creature* c) noexcept nogil:
    """The nearest that is dying or stable, by the first of its abilities that can heal it."""
    cdef const Option* option
    cdef Action action = simply(WAIT)
    cdef int index, patient
    for index in range(kind_of(b, c).first_reaction):
        option = option_of(b, c, index)
        if action.verb != WAIT or option.aim != AT_ALLY or not option.tags >> OP_HEAL & 1:
            continue
        if price_refusal(b, c, option, False, c.ap) == LEGAL:
            patient = nearest_downed(b, c, rescue_radius(c, option.range))
            if patient != NONE and not has_quirk(b, creature(b, patient), NULL, WITHOUT_HEALING):
                action = go_to_help(b, c, action_of(USE, index, patient), option.range)
    return action


cdef Action rouse_friend(const Battle* b, const Creature* c) noexcept nogil:
    """One that a condition keeps from acting, and that is at least half as dangerous as itself."""
    cdef int32_t found[MAX_FOUND]
    cdef const Creature* friend
    cdef Action action = simply(WAIT)
    cdef int index, place, condition
    for index in range(everyone_within(b, place_of(c), min(1 + cells_left(c), <int>CLOSE_BY), found)):
        friend = creature(b, found[index])
        if friend.side != c.side or not is_stunned(b, friend) or 2 * turn_damage_of(b, friend) < turn_damage_of(b, c):
            continue
        for place in range(friend.doses):
            condition = doses_of(b, friend)[place].condition
            if action.verb == WAIT and stat_of(condition_of(b, condition), ACTION_POINTS) < 0:
                if condition_of(b, condition).aid_cost <= c.ap:
                    action = go_to_help(b, c, action_of(SHAKE_OFF, condition, friend.id), 1)
    return action


cdef Action rescue(const Battle* b, const Creature* c) noexcept nogil:
    cdef Action action = simply(WAIT)
    if has(b, DEATH_SAVES) and b.tables.profiles[c.kind].versatile:
        action = raise_friend(b, c)
    return rouse_friend(b, c) if action.verb == WAIT and b.tables.has_aid else action
