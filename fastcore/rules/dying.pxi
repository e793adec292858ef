# Death saves, and getting up again.
# Uses model: conditions, events, features, state, tables; dice: rolling; space: geometry, occupancy; creatures:
#   conditions, downed, health; rules: deployment, reviews.


cdef enum:
    DEATH_SAVE_DC = 10
    DECIDING_SAVES = 3


cdef void return_to_fight(Battle* b, Creature* c) noexcept nogil:
    """One that has fallen, and has HP again. It is where it fell, or as near as it can be.

    Ruling: one that was dying comes to Prone.
    """
    cdef bint was_downed = is_downed(b, c)
    set_status(b, c, WAITING)
    if was_downed:
        afflict(b, c, b.tables.rules.prone, condition_of(b, b.tables.rules.prone).usual, False)
        note_ties(b, c)
    if c.y and (has_room(b, c, place_of(c)) or not (was_downed and arrive_near(b, c, spot_at(c.x, c.y, 0)))):
        deploy_in(b, c.id, 1, Zone(user_column(b.grid, c.x, c.y), user_row(c.y), 1, 1))


cdef void roll_death_save(Battle* b, Creature* c) noexcept nogil:
    """A 1 is two failures, and a 20 gives it a hit point."""
    cdef Extra* extra = extra_of(b, c)
    cdef Event* event
    cdef int face = roll_die(b, &c.stream, 20)
    extra.successes = min(extra.successes + (face >= DEATH_SAVE_DC), <int>DECIDING_SAVES)
    extra.failures = min(extra.failures + (face < DEATH_SAVE_DC) + (face == 1), <int>DECIDING_SAVES)
    b.state.lively_round = b.state.round
    if is_logged(b):
        event = log_event(b.log, DEATH_SAVED, c.id)
        event.amount, event.total, event.against = face, extra.successes, extra.failures
    if face == 20:
        heal(b, NULL, c, 1)
        return_to_fight(b, c)
    elif extra.failures == DECIDING_SAVES:
        fall(b, NULL, c, DEAD)
    elif extra.successes == DECIDING_SAVES:
        fall(b, NULL, c, UNCONSCIOUS)
