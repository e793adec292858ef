# The few creatures that are weighed in one decision. They are the same whatever the size of the battle.
# Uses base: streams; model: features, grid, state, tables; space: geometry, lines, neighbours, occupancy, views; ai:
#   common, tactical/worth.


cdef enum:
    MOST_CANDIDATES = MOST_NEAREST + 1  # With a quarry. At most 16: `put_best_first` keeps a place in four bits.


cdef struct Friend:
    const Creature* creature
    Spot spot


cdef struct Survey:
    Evaluator evaluator
    int count
    int threats  # Candidates that threaten the creature.
    Candidate candidates[MOST_CANDIDATES]
    Candidate* nearest
    int friend_count  # NONE until they are wanted.
    Friend friends[MOST_NEAREST]  # The nearest, without itself.
    bint is_last  # Nothing else is left to do in this turn.


cdef inline void begin_survey(const Battle* b, const Creature* c, Survey* survey) noexcept nogil:
    survey.evaluator.b = b
    survey.evaluator.c = c
    survey.evaluator.own_rate, survey.friend_count = rate_of(b, c, c), NONE
    survey.count = survey.threats = survey.is_last = 0


cdef inline void set_nearest(Survey* survey, Candidate* nearest) noexcept nogil:
    survey.nearest = nearest
    survey.evaluator.enemy = nearest.target
    survey.evaluator.enemy_rate = nearest.rate


cdef inline void add_candidate(Survey* survey, const Creature* enemy) noexcept nogil:
    cdef const Battle* b = survey.evaluator.b
    cdef int distance = between(b, survey.evaluator.c, enemy)
    set_candidate(b, survey.evaluator.c, enemy, distance, &survey.candidates[survey.count])
    survey.count += 1
    if distance <= enemy.threat:
        survey.threats += has_line(b, place_of(enemy), place_of(survey.evaluator.c))


cdef void add_quarry(const Battle* b, const Creature* c, Survey* survey) noexcept nogil:
    """However far it is, the first creature that the team must still defeat."""
    cdef const Team* team = &b.tables.teams[c.team]
    cdef const Creature* quarry
    cdef int index, candidate
    for index in range(team.first_quarry, team.first_quarry + team.quarry_count):
        quarry = creature(b, b.tables.quarries[index])
        if is_target(b, quarry.id) and quarry.side != c.side:
            for candidate in range(survey.count):
                if survey.candidates[candidate].target == quarry:
                    return
            add_candidate(survey, quarry)
            return


cdef inline void put_best_first(Survey* survey) noexcept nogil:
    """The one with the highest rate, and then the nearest. Once those have been weighed, most others need not be.

    Each is found as the least of keys that end in the candidate's place, which takes no branch.
    """
    cdef int64_t best = 0, nearest = 1 << 30
    cdef int index
    for index in range(survey.count):
        best = min(best, index - 16 * (survey.candidates[index].rate + 1))
        nearest = min(nearest, index + 16 * survey.candidates[index].distance)
    best, nearest = best & 15, nearest & 15
    survey.candidates[0], survey.candidates[best] = survey.candidates[best], survey.candidates[0]
    nearest ^= best * ((nearest == best) | (nearest == 0))  # It follows the swap.
    if nearest > 1:
        survey.candidates[1], survey.candidates[nearest] = survey.candidates[nearest], survey.candidates[1]
    set_nearest(survey, &survey.candidates[nearest > 0])


cdef void take_survey(const Battle* b, const Creature* c, Survey* survey) noexcept nogil:
    cdef int32_t found[MAX_FOUND]
    cdef int _, count = enemies_in_mind(b, c, max(b.tables.profiles[c.kind].range, HORIZON + 1), found)
    cdef int index = (tiebreak_of(b, c) >> 32) * count >> 32  # Of equals the first wins, so the list starts anywhere.
    begin_survey(b, c, survey)
    for _ in range(count):
        add_candidate(survey, creature(b, found[index]))
        index = 0 if index + 1 == count else index + 1
    if has(b, GOALS):
        add_quarry(b, c, survey)
    if survey.count:
        put_best_first(survey)


cdef void survey_reach(const Battle* b, const Creature* c, Survey* survey) noexcept nogil:
    """Only those that its usual attack, which is simple melee, can reach."""
    cdef int32_t found[MAX_FOUND]
    cdef Stream lots = tiebreak_of(b, c)
    cdef int _, count = nearest_few(b, place_of(c), c.side, c.usual_reach, lots, found)
    cdef int index = (lots >> 32) * count >> 32
    begin_survey(b, c, survey)
    for _ in range(count):
        if has_line(b, place_of(c), place_of(creature(b, found[index]))):
            add_candidate(survey, creature(b, found[index]))
        index = 0 if index + 1 == count else index + 1
    if survey.count:
        put_best_first(survey)


cdef void survey_one(const Battle* b, const Creature* c, const Creature* enemy, Survey* survey) noexcept nogil:
    begin_survey(b, c, survey)
    add_candidate(survey, enemy)
    set_nearest(survey, survey.candidates)


cdef int count_friends(Survey* survey) noexcept nogil:
    """List them, if that is still to do. They are found among the enemies of its nearest enemy."""
    cdef const Battle* b = survey.evaluator.b
    cdef const Creature* c = survey.evaluator.c
    cdef int32_t found[MAX_FOUND]
    cdef int index, rival = survey.evaluator.enemy.side
    if survey.friend_count == NONE:
        survey.friend_count = 0
        for index in range(nearest_few(b, place_of(c), rival, HORIZON, tiebreak_of(b, c), found)):
            survey.friends[survey.friend_count].creature = creature(b, found[index])
            survey.friends[survey.friend_count].spot = place_of(creature(b, found[index]))
            survey.friend_count += found[index] != c.id and creature(b, found[index]).side == c.side
    return survey.friend_count
