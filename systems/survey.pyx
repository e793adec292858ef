"""Choosing which enemies to think about."""

from libc.stdint cimport int32_t, uint64_t

from affray.fastcore.gear cimport usual_strike
from affray.fastcore.lines cimport has_line
from affray.fastcore.occupancy cimport HORIZON, MAX_FOUND, clearance, enemies_within
from affray.fastcore.state cimport ACTIVE, between, creature, is_crowded, place_of, whim_of
from affray.fastcore.streams cimport Stream, next_bits
from affray.fastcore.tables cimport NONE, Team
from affray.systems.appraisal cimport Mark, rate_of, set_mark
from affray.systems.instincts cimport distant_enemy, lookout


cdef int find_enemies(const Battle* b, const Creature* c, int32_t* found) noexcept nogil:
    if not is_crowded(b):
        return enemies_within(b, place_of(c), c.side, 1 << 30, found)
    cdef int limit = min(lookout(b, c) + 1, <int>HORIZON)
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
    survey.appraiser.b = b
    survey.appraiser.c = c
    survey.appraiser.own_rate, survey.appraiser.enemy_rate = rate_of(b, c, c), 0
    survey.count = survey.threats = 0


cdef inline void add_mark(Survey* survey, const Creature* enemy, int distance) noexcept nogil:
    cdef const Battle* b = survey.appraiser.b
    cdef Mark* mark = &survey.marks[survey.count]
    set_mark(b, survey.appraiser.c, enemy, distance, mark)
    survey.appraiser.enemy_rate += mark.rate
    survey.count += 1
    if distance <= enemy.threat:
        survey.threats += has_line(b, place_of(enemy), place_of(survey.appraiser.c))


cdef void add_quarry(const Battle* b, const Creature* c, Survey* survey) noexcept nogil:
    """However far it is, the first creature that the team must still defeat."""
    cdef const Team* team = &b.tables.teams[c.team]
    cdef const Creature* quarry
    cdef int index, mark
    for index in range(team.first_quarry, team.first_quarry + team.quarry_count):
        quarry = creature(b, b.tables.quarries[index])
        if quarry.status == ACTIVE and quarry.side != c.side:
            for mark in range(survey.count):
                if survey.marks[mark].creature == quarry:
                    return
            add_mark(survey, quarry, between(b, c, quarry))
            return


cdef void take_survey(const Battle* b, const Creature* c, Survey* survey) noexcept nogil:
    cdef int32_t found[MAX_FOUND]
    cdef uint64_t keys[MOST_MARKS + 1]  # Distance, then a lot, then the id.
    cdef uint64_t key
    cdef Stream whim = whim_of(b, c)
    cdef int index, place, count = 0, most = CROWD_MARKS if is_crowded(b) else MOST_MARKS
    for index in range(find_enemies(b, c, found)):
        key = <uint64_t>between(b, c, creature(b, found[index])) << 48 | next_bits(&whim) >> 40 << 24 | found[index]
        place = count
        while place and keys[place - 1] > key:
            keys[place] = keys[place - 1]
            place -= 1
        keys[place] = key
        count += count < most

    begin_survey(b, c, survey)
    for index in range(count):
        add_mark(survey, creature(b, keys[index] & 0xFFFFFF), keys[index] >> 48)
    if b.tables.has_goals:
        add_quarry(b, c, survey)
    if survey.count > 1:
        survey.appraiser.enemy_rate //= survey.count


cdef void survey_one(const Battle* b, const Creature* c, const Creature* enemy, Survey* survey) noexcept nogil:
    begin_survey(b, c, survey)
    add_mark(survey, enemy, between(b, c, enemy))
