# The actions that roll no dice and provoke nobody: when each may be taken, what it costs, and what it does.
# Uses model: conditions, effects, events, features, grid, outcomes, passives, state, tables; dice: rolling; space:
#   geometry, lines, occupancy, views; creatures: conditions, derived, doses, weapons; rules: moving, places.


cdef struct StandCost:  # What it takes to get up.
    int feet
    int points


cdef Refusal move_refusal(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    cdef Path path
    return path_refusal(b, c, action, &path)


cdef void take_careful_step(Battle* b, Creature* c, const Action* action) noexcept nogil:
    cdef Spot spot = spot_at(action.x, action.y, shape_of(c))
    if not has(b, HIDING) or has_room(b, c, spot):
        enter_cell(b, c, spot, STEPPED)
        come_to_rest(b, c)


cdef inline Refusal dash_refusal(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    return CANNOT_MOVE if c.speed == 0 or c.dashes == 255 else LEGAL


cdef inline void dash(Battle* b, Creature* c, const Action* action) noexcept nogil:
    c.dashes += 1


cdef inline bint floors(const Battle* b, int condition) noexcept nogil:
    return stat_of(condition_of(b, condition), PRONE)


cdef bint is_floored_by_wounds(const Battle* b, const Creature* c) noexcept nogil:
    cdef int condition = NONE
    while (condition := next_borne(b, c, 1 << PRONE, condition)) != NONE:
        if not has_dose(b, c, condition):
            return True
    return False


cdef StandCost cost_of_standing(const Battle* b, const Creature* c) noexcept nogil:
    cdef StandCost cost = StandCost(c.speed // 2, 0)
    cdef const Affliction* terms
    cdef int place
    for place in range(c.doses):
        terms = &doses_of(b, c)[place]
        if floors(b, terms.condition):
            cost.points = max(cost.points, terms.end_cost)
            cost.feet = c.speed if terms.stand_takes_all else cost.feet
    return cost


cdef int points_to_stand(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    return cost_of_standing(b, c).points


cdef Refusal stand_refusal(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    if not c.prone:
        return NO_NEED
    if is_floored_by_wounds(b, c) or speed_by(b, c, LAND) == 0:
        return CANNOT_MOVE
    return LEGAL if feet_left(c) >= cost_of_standing(b, c).feet else NO_MOVEMENT_LEFT


cdef void stand_up(Battle* b, Creature* c, const Action* action) noexcept nogil:
    cdef int place, feet = cost_of_standing(b, c).feet
    c.moved += feet
    if feet:  # Otherwise it could fall and rise for ever.
        c.idle = 0
    for place in range(c.doses):
        if floors(b, doses_of(b, c)[place].condition):
            doses_of(b, c)[place].rounds = OVER
    recover(b, c)


cdef int points_to_reload(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    return weapon_of(b, c, action.option).reload_cost


cdef Refusal reload_refusal(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    if c.dropped >> action.option & 1:
        return IS_DROPPED
    if gear_of(b, c, action.option).fired == 0:
        return NO_NEED
    if rounds_to_reload(b, c, action.option) == 0:
        return NO_SPARE_ROUNDS
    if is_stunned(b, c) and points_to_reload(b, c, action) == 0:
        return CANNOT_ACT
    return LEGAL if c.ready >> action.option & 1 else NOT_IN_HAND


cdef void reload(Battle* b, Creature* c, const Action* action) noexcept nogil:
    cdef Gear* gear = gear_of(b, c, action.option)
    cdef int rounds = rounds_to_reload(b, c, action.option)
    gear.fired -= rounds
    if weapon_of(b, c, action.option).spare != NONE:
        gear.drawn += rounds
    refresh_weapons(b, c)


cdef int points_to_draw(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    return b.tables.rules.draw_cost


cdef Refusal draw_refusal(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    if b.tables.rules.draw_cost == 0 and is_stunned(b, c):
        return CANNOT_ACT
    return IS_DROPPED if c.dropped >> action.option & 1 else NO_NEED if c.ready >> action.option & 1 else LEGAL


cdef void draw(Battle* b, Creature* c, const Action* action) noexcept nogil:
    """Ruling: a weapon that is drawn or picked up goes to the main hand, and what was there is put away."""
    c.hand = action.option
    refresh_weapons(b, c)


cdef inline bint lies_at_hand(const Battle* b, const Creature* c, int slot) noexcept nogil:
    """Of a dropped weapon. Ruling: a creature picks up only its own, from its own cells or one beside them."""
    return distance(b.grid, place_of(c), spot_at(gear_of(b, c, slot).x, gear_of(b, c, slot).y, 0)) <= 1


cdef Refusal pick_up_refusal(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    return NO_NEED if not c.dropped >> action.option & 1 else LEGAL if lies_at_hand(b, c, action.option) else TOO_FAR


cdef void pick_up(Battle* b, Creature* c, const Action* action) noexcept nogil:
    c.dropped &= ~(1 << action.option)
    if action.option != kind_of(b, c).off_hand or c.hand == NONE:
        c.hand = action.option
    refresh_weapons(b, c)


cdef Refusal defend_refusal(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    return NO_NEED if c.defending else LEGAL


cdef void defend(Battle* b, Creature* c, const Action* action) noexcept nogil:
    set_defending(c, True)


cdef inline bint is_aid(const Creature* c, const Action* action) noexcept nogil:
    """Whether it is another's condition that it shakes off."""
    return may_have(PASSIVES) and action.target != NONE and action.target != c.id


cdef Refusal aid_refusal(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    if not is_target(b, action.target):
        return NO_TARGET
    cdef const Creature* friend = creature(b, action.target)
    if friend.side != c.side:
        return WRONG_SIDE
    if not has_dose(b, friend, action.option):
        return NO_NEED
    if condition_of(b, action.option).aid_cost == 0:
        return CANNOT_BE_SHAKEN_OFF
    return TOO_FAR if between(b, c, friend) > 1 else LEGAL if has_line(b, place_of(c), place_of(friend)) else NO_LINE


cdef int points_to_shake_off(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    if is_aid(c, action):
        return condition_of(b, action.option).aid_cost
    cdef const Affliction* dose = worst_dose(b, c, action.option, True)
    return dose.end_cost if dose else 0


cdef Refusal shake_off_refusal(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    if is_aid(c, action):
        return aid_refusal(b, c, action)
    if not bears(b, c, action.option):
        return NO_NEED
    if floors(b, action.option) or points_to_shake_off(b, c, action) == 0:
        return CANNOT_BE_SHAKEN_OFF
    return LEGAL


cdef inline int escape_bonus(const Battle* b, const Creature* c) noexcept nogil:
    """Ruling: the better of Strength and Dexterity, and proficiency."""
    cdef const int16_t* scores = &kind_of(b, c).scores[0]
    return max(scores[<int>FACT_STRENGTH], scores[<int>FACT_DEXTERITY]) + scores[<int>FACT_PROFICIENCY]


cdef bint escapes(Battle* b, Creature* c, const Affliction* dose) noexcept nogil:
    cdef int face = roll_die(b, &c.stream, 20), total = face + escape_bonus(b, c)
    cdef Event* event
    if is_logged(b):
        event = log_event(b.log, STRUGGLED, c.id)
        event.subject, event.amount, event.total, event.against = dose.condition, face, total, dose.escape_dc
        event.flag = total >= dose.escape_dc
    return total >= dose.escape_dc


cdef void shake_off(Battle* b, Creature* c, const Action* action) noexcept nogil:
    """Ruling: it pays to end the worst dose that AP can, and so ends every other that costs no more."""
    cdef Affliction* dose
    cdef int place = 0, paid = points_to_shake_off(b, c, action)
    if is_aid(c, action):
        cure(b, creature(b, action.target), action.option)
        return
    while (dose := next_dose(b, c, action.option, &place)) != NULL:
        if 0 < dose.end_cost <= paid and not (dose.escape_dc and not escapes(b, c, dose)):
            dose.rounds = OVER
    recover(b, c)
