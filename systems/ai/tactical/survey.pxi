# The few enemies that are weighed in one decision.
# Uses base: bits, streams; model: features, state, tables; space: geometry, lines, neighbours, occupancy; creatures:
#   derived, weapons; ai: common, tactical/worth.


cdef enum:
    MOST_CANDIDATES = 8  # With the spare, at most 16: `put_best_first` keeps a candidate's place in four bits.
    CROWD_CANDIDATES = 4


cdef struct Survey:
    Evaluator evaluator
    int count
    int threats  # Candidates that threaten the creature.
    Candidate candidates[MOST_CANDIDATES + 1]  # The spare one is for a quarry.
    Candidate* nearest
    bint is_last  # Nothing else is left to do in this turn.


cdef int enemies_near(const Battle* b, const Creature* c, int32_t* found) noexcept nogil:
    """In a crowd: the nearest, and those a cell farther."""
    cdef int limit = min(lookout(b, c, cells_left(c)) + 1, <int>HORIZON)
    cdef int count = 0, radius = clearance(b, place_of(c), c.side, limit)
    cdef int nearest = usual_strike(b, c).nearest
    while count == 0 and radius <= limit:
        count = enemies_within(b, place_of(c), c.side, max(radius + (radius > c.threat), nearest), found)
        radius += 2
    if count == 0 and not c.usual_reach:
        found[0] = distant_enemy(b, c)
        count = found[0] != NONE
    return count


cdef inline void begin_survey(const Battle* b, const Creature* c, Survey* survey) noexcept nogil:
    survey.evaluator.b = b
    survey.evaluator.c = c
    survey.evaluator.own_rate, survey.evaluator.enemy_rate = rate_of(b, c, c), 0
    survey.count = survey.threats = survey.is_last = 0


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
        if quarry.status == ACTIVE and quarry.side != c.side:
            for candidate in range(survey.count):
                if survey.candidates[candidate].attack.target == quarry:
                    return
            add_candidate(survey, quarry)
            return


cdef int keep_nearest(const Battle* b, const Creature* c, int32_t* found, int count, int most) noexcept nogil:
    cdef uint64_t keys[MOST_CANDIDATES + 1]  # Distance, then a lot, then the id.
    cdef uint64_t key
    cdef Stream tiebreak = tiebreak_of(b, c)
    cdef int index, place
    for index in range(count):
        key = <uint64_t>between(b, c, creature(b, found[index])) << 48 | next_bits(&tiebreak) >> 40 << 24 | found[index]
        place = min(index, most)
        while place and keys[place - 1] > key:
            keys[place] = keys[place - 1]
            place -= 1
        keys[place] = key
    for index in range(most):
        found[index] = keys[index] & 0xFFFFFF
    return most


cdef inline void put_best_first(Survey* survey) noexcept nogil:
    """Once the candidate with the highest rate has been weighed, most of the others need not be. Find the nearest too.

    Each is found as the least of keys that end in the candidate's place, which takes no branch.
    """
    cdef int64_t best = 0, nearest = 1 << 30
    cdef int index
    for index in range(survey.count):
        best = min(best, index - 16 * (survey.candidates[index].rate + 1))
        nearest = min(nearest, index + 16 * survey.candidates[index].attack.distance)
    best, nearest = best & 15, nearest & 15
    survey.candidates[0], survey.candidates[best] = survey.candidates[best], survey.candidates[0]
    nearest ^= best * ((nearest == best) | (nearest == 0))  # It follows the swap.
    survey.nearest = &survey.candidates[nearest]


cdef void take_survey(const Battle* b, const Creature* c, Survey* survey) noexcept nogil:
    cdef int32_t found[MAX_FOUND]
    cdef int _, index, most = CROWD_CANDIDATES if is_crowd(b) else MOST_CANDIDATES
    cdef int count = enemies_near(b, c, found) if is_crowd(b) else list_bits(b.state.foes[c.side], found)
    if count > most:
        count = keep_nearest(b, c, found, count, most)
    begin_survey(b, c, survey)
    index = (tiebreak_of(b, c) >> 32) * count >> 32  # Of equal candidates the first wins, so the list starts anywhere.
    for _ in range(count):
        add_candidate(survey, creature(b, found[index]))
        index = 0 if index + 1 == count else index + 1
    if has(b, GOALS):
        add_quarry(b, c, survey)
    if survey.count:
        put_best_first(survey)
        survey.evaluator.enemy_rate = survey.nearest.rate


cdef void survey_one(const Battle* b, const Creature* c, const Creature* enemy, Survey* survey) noexcept nogil:
    begin_survey(b, c, survey)
    add_candidate(survey, enemy)
    survey.nearest = survey.candidates
    survey.evaluator.enemy_rate = survey.nearest.rate
