# The victory system.
# Uses base: bits; model: chain, events, features, state, tables; space: geometry; rules: initiative.


cdef enum:
    QUIET_ROUNDS = 10


cdef void end_battle(Battle* b, int ending, int winner) noexcept nogil:
    cdef Event* event
    b.state.ending, b.state.winner = ending, winner
    if logs(b, ENDED):
        event = log_event(b.log, ENDED, NONE)
        event.subject, event.outcome, event.amount = winner, ending, b.state.round


cdef inline bint round_is_over(Battle* b) noexcept nogil:
    cdef int index
    for index in range(b.state.acting_count):
        if creature(b, b.acting[index]).acting:
            return False
    return b.state.round > 0 and not has_next_group(b)


cdef bint has_reached(const Battle* b, int index) noexcept nogil:
    cdef const Team* team = &b.tables.teams[index]
    if team.runner == NONE or b.state.in_zone[index] == 0:
        return b.state.in_zone[index] >= max(team.reach_count, 1)
    cdef const Creature* runner = creature(b, team.runner)
    return runner.status == ACTIVE and touches_zone(b.grid, &team.reach, place_of(runner))


cdef bint has_defeated_quarry(const Battle* b, const Team* team) noexcept nogil:
    cdef int index
    for index in range(team.first_quarry, team.first_quarry + team.quarry_count):
        if creature(b, b.tables.quarries[index]).status <= WAITING:
            return False
    return True


cdef int goal_met(const Battle* b, int index, bint round_over) noexcept nogil:
    cdef const Team* team = &b.tables.teams[index]
    if team.quarry_count and has_defeated_quarry(b, team):
        return QUARRY_DEFEATED
    if team.reach.width and has_reached(b, index):
        return REACHED
    if team.survive and round_over and b.state.round >= team.survive and b.state.standing[index]:
        return SURVIVED
    return ONGOING


cdef void judge_goals(Battle* b, bint round_over) noexcept nogil:
    """Ruling: if two sides meet their goals in the same tick, it is a draw."""
    cdef int team, met, ending = ONGOING, winner = NONE
    for team in range(b.tables.team_count):
        met = goal_met(b, team, round_over)
        if met != ONGOING and ending == ONGOING:
            ending, winner = met, team
        elif met != ONGOING and winner != NONE and b.tables.teams[team].side != b.tables.teams[winner].side:
            winner = NONE
    if ending != ONGOING:
        end_battle(b, ending, winner)


cdef int last_team(const Battle* b) noexcept nogil:
    """The first team of the one side that is left, preferring one that has somebody on the map."""
    cdef int team, found = NONE
    for team in range(b.tables.team_count - 1, -1, -1):
        if b.state.side_members[b.tables.teams[team].side]:
            if found == NONE or b.state.standing[team] or not b.state.standing[found]:
                found = team
    return found


cdef bint is_stalemate(const Battle* b) noexcept nogil:
    """Ruling: AIs that have neither moved nor attacked for QUIET_ROUNDS, with nothing to wait for, never will."""
    cdef int team
    if b.tables.rules.goal_victory and b.tables.rules.max_rounds < PLENTY:  # It will end of itself.
        return False
    if b.state.round - max(b.state.lively_round, b.tables.last_arrival) < QUIET_ROUNDS:
        return False
    for team in range(b.tables.team_count):
        if b.state.standing[team] and (b.state.teams[team].ai >= RANDOM or b.tables.teams[team].survive):
            return False
    return True


cdef void run_victory(Battle* b) noexcept nogil:
    if is_halted(b) or b.state.underway.stage != IDLE or rare(has_moments(b)):
        return
    cdef bint round_over = round_is_over(b), judged = not b.tables.rules.host_victory
    if rare(has(b, GOALS)) and judged:
        judge_goals(b, round_over)
        if b.state.ending != ONGOING:
            return
    if rare(b.state.sides_left <= 1 - b.tables.rules.goal_victory) and judged:
        end_battle(b, LAST_STANDING if b.state.sides_left else NOBODY_STANDING, last_team(b))
    elif round_over and b.state.round >= b.tables.rules.max_rounds:
        end_battle(b, ROUND_LIMIT, NONE)
    elif round_over and judged and is_stalemate(b):
        end_battle(b, STALEMATE, NONE)


cdef int verdict_of(Battle* b) noexcept nogil:
    """The Ending that the victory system would give a battle that is going on. It is left going on."""
    if b.state.ending != ONGOING:
        return ONGOING
    cdef EventLog* log = b.log
    cdef int winner = b.state.winner
    b.log = NULL
    run_victory(b)
    cdef int verdict = b.state.ending
    b.log, b.state.ending, b.state.winner = log, ONGOING, winner
    return verdict


cdef inline bint is_decided(Battle* b) noexcept nogil:
    """Between ticks: whether the host's changes have settled a battle that has begun. They never make a stalemate."""
    return b.state.round > 0 and verdict_of(b) not in (ONGOING, STALEMATE)
