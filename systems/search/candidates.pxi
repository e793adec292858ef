# The actions that the tactical AI thinks best of, for a bot to choose among.
# Uses model: state, tables; space: views; bindings: classes; ai: tactical/actions, tactical/place_values,
#   tactical/planning, tactical/plans, tactical/survey.


cdef list candidate_orders(Arena arena, const Creature* c):
    """For a creature whose turn it is: uses from where it stands, and moves; each the best first. Some may repeat."""
    cdef const Battle* b = &arena.battle
    cdef Survey survey
    cdef Planner planner
    cdef Choice choice
    cdef Action step
    cdef const Place* place
    cdef int index, number, viewer = look_as(b, c.side)
    uses, moves = [], []
    try:
        for index in range(list_plans(b, c, MOST_PLANS, &survey, &planner)):
            place = &planner.plans[index].place
            step = simply(DASH) if place.points and place.move.verb != STEP else place.move
            step = action_at(MOVE, NONE, place.spot) if step.verb == APPROACH else step
            moves += [arena.order_for(&step)] if step.verb != WAIT else []
        for index in range(kind_of(b, c).option_count if survey.count else 0):
            for number in range(survey.count if option_of(b, c, index).aim == AT_ENEMY else 1):
                choice.value = 0
                weigh_option(&survey, index, &survey.candidates[number], 1, &choice)
                if choice.value:
                    step = action_for(&survey, &choice)
                    uses.append((-choice.value, len(uses), arena.order_for(&step)))
    finally:
        look_as(b, viewer)
    return [[order for _, _, order in sorted(uses)], moves]
