# Saving throws.
# Uses model: events, features, outcomes, state, tables; dice: rolling.


cdef inline int rider_dc(int taken) noexcept nogil:
    return 10 + taken // 2


cdef inline Degree save_degree(int face, int bonus, int dc) noexcept nogil:
    cdef int margin = face + bonus - dc
    cdef int degree = (margin > -10) + (margin >= 0) + (margin >= 10) + (face == 20) - (face == 1)
    return <Degree>max(0, min(degree, 3))


cdef inline int save_bonus(const Battle* b, const Creature* c, int save) noexcept nogil:
    return kind_of(b, c).saves[save] + stat_total(b, c.conditions, SAVES)


cdef Degree roll_save(Battle* b, Creature* c, int save, int dc, const Effect* effect, int part) noexcept nogil:
    """Against an effect, or a wound to a part; with neither, against an area."""
    cdef int face = roll_die(b, &c.stream, 20), bonus = save_bonus(b, c, save)
    cdef Degree degree = save_degree(face, bonus, dc)
    cdef Event* event
    if is_logged(b):
        event = log_event(b.log, SAVED, c.id)
        event.subject, event.amount, event.total, event.against, event.outcome = save, face, face + bonus, dc, degree
        event.target, event.part = <int>(effect - b.tables.effects) if effect else NONE, part
    return degree
