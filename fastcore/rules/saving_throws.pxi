# Saving throws.
# Uses base: bits; model: chain, conditions, effects, events, features, outcomes, passives, state, tables; dice:
#   rolling; rules: advantage, standing.


cdef enum:
    MOST_SAVE_ADVANTAGE = 8


cdef struct SaveTerms:
    int bonus
    int advantage


cdef struct Stakes:  # Of a save, for the log. With none of these, it is against an area.
    const Effect* effect  # Or NULL.
    int part  # That a wound threatens, or NONE.
    int condition  # That it may end, or NONE.


cdef inline int rider_dc(int taken) noexcept nogil:
    return 10 + taken // 2


cdef inline bint has_two_degrees(const Battle* b) noexcept nogil:
    return rare(has(b, VARIANT_ROLLS)) and b.tables.rules.two_degrees


cdef inline Degree save_degree(const Battle* b, int face, int bonus, int dc) noexcept nogil:
    cdef int margin = face + bonus - dc
    if has_two_degrees(b):
        return SUCCESS if margin >= 0 else FAILURE
    cdef int degree = (margin > -10) + (margin >= 0) + (margin >= 10) + (face == 20) - (face == 1)
    return <Degree>max(0, min(degree, 3))


cdef inline Moment moment_of_save(const Battle* b, const Moment* cause, const Creature* c, int save) noexcept nogil:
    cdef Moment moment = reversed_moment(cause, c)
    add_tags(&moment.facts, b.tables.rules.save_tags[save])
    return moment


cdef void add_to_save(
    const Battle* b, const Moment* cause, const Creature* c, int save, SaveTerms* terms
) noexcept nogil:
    cdef Moment moment = moment_of_save(b, cause, c, save)
    cdef Standing standing
    gather(b, &moment, KEYS_TO_SAVE, &standing)
    terms.bonus += total_in_force(b, &standing, SAVES)
    terms.advantage = clamped(levels_of(b, tally_in_force(b, &standing, KEY_SAVE_ADVANTAGE, 0)), MOST_SAVE_ADVANTAGE)


cdef inline SaveTerms save_terms(const Battle* b, const Moment* cause, const Creature* c, int save) noexcept nogil:
    """`cause` is the moment as whoever calls for the save sees it."""
    cdef SaveTerms terms = SaveTerms(kind_of(b, c).saves[save] + stat_total(b, c, SAVES), 0)
    if rare(has(b, COVER)) and save in (REFLEX, DEXTERITY_SAVE) and cause.other == c:
        terms.bonus += cause.facts.cover
    if may_count(b, c, KEYS_TO_SAVE):
        add_to_save(b, cause, c, save, &terms)
    return terms


cdef Degree roll_save(Battle* b, const Moment* cause, Creature* c, int save, int dc, Stakes stakes) noexcept nogil:
    """The roll alone: `make_save` also lets passives answer a failure."""
    cdef SaveTerms terms = save_terms(b, cause, c, save)
    cdef int face = roll_with_advantage(b, &c.stream, 20, terms.advantage)
    cdef Degree degree = save_degree(b, face, terms.bonus, dc)
    cdef Event* event
    if may_have(PASSIVES) and stakes.effect != NULL and stakes.effect.margin > 0 and degree <= FAILURE:
        degree = CRITICAL_FAILURE if dc - face - terms.bonus >= stakes.effect.margin else FAILURE
    if is_logged(b):
        event = log_event(b.log, SAVED, c.id)
        event.subject, event.amount, event.total, event.against = save, face, face + terms.bonus, dc
        event.target = <int>(stakes.effect - b.tables.effects) if stakes.effect else NONE
        event.outcome, event.part = degree, stakes.part
        event.flag = magnitude(terms.advantage)
        if stakes.condition != NONE:
            event.target = NONE - 1 - stakes.condition
    return degree


cdef inline const Passive* evasion_of(const Battle* b, const Moment* cause, const Creature* c, int save) noexcept nogil:
    """That which halves once more the damage that a save may halve; or NULL."""
    cdef Moment moment
    if save == NO_SAVE or not may_have_quirk(b, c, EVASION):
        return NULL
    moment = moment_of_save(b, cause, c, save)
    return find_quirk(b, &moment, EVASION)


cdef inline bint evades(Battle* b, const Moment* cause, const Creature* c, int save) noexcept nogil:
    """Likewise, told to the log."""
    cdef const Passive* passive = evasion_of(b, cause, c, save)
    cdef Event* event
    if passive and is_logged(b):
        event = log_event(b.log, TRIGGERED, c.id)
        event.subject, event.target, event.flag = <int>(passive - b.tables.passives), NONE, True
    return passive != NULL


cdef inline bint escapes_effects(const Battle* b, Degree degree) noexcept nogil:
    """Those of an area, after its save."""
    return degree >= (SUCCESS if has_two_degrees(b) else CRITICAL_SUCCESS)
