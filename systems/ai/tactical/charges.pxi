# Going on with the plan for which a creature has begun to Dash.
#
# That plan is not stored. It is the one that the creature would make if it had its Dashes back, which is the one that
# it did make, unless something else has happened since.
#
# Uses model: state; creatures: derived; ai: tactical/planning, tactical/plans, tactical/survey, tactical/worth.


cdef struct Charge:
    int dashes  # In all. 0 if there is none.
    Action move  # That follows them.


cdef inline int unspent_dashes(const Battle* b, const Creature* c) noexcept nogil:
    """None are counted for one that walks first, since it thinks again after each."""
    return 0 if walks_before_dashing(b, c) else min(<int>c.dashes, feet_left(c) // max(c.speed, 1))


cdef Charge recall_charge(const Battle* b, const Creature* c, int dashes) noexcept nogil:
    cdef Creature before = c[0]
    cdef Survey survey
    cdef Planner planner
    before.ap, before.dashes = min(c.ap + dashes, 255), c.dashes - dashes
    if list_plans(b, &before, 1, &survey, &planner) == 0:
        return Charge(0, simply(WAIT))
    return Charge(planner.plans[0].place.points, planner.plans[0].place.move)


cdef Action dash_on(const Battle* b, const Creature* c, Charge* kept) noexcept nogil:
    """The next Dash of the plan, or its move; or WAIT. `kept`, unless NULL, spares making the plan again."""
    cdef int dashes = unspent_dashes(b, c)
    cdef Charge charge = Charge(0, simply(WAIT))
    if dashes:
        charge = kept[0] if kept != NULL and kept.dashes else recall_charge(b, c, dashes)
    if kept:
        kept[0] = Charge(charge.dashes if charge.dashes > dashes else 0, charge.move)
    if dashes == 0 or charge.dashes < dashes or charge.move.verb == STEP:
        return simply(WAIT)
    return charge.move if charge.dashes == dashes else simply(DASH)
