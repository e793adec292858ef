# The random AI: any legal action, each as likely as the next. A move to a random cell counts as one of them.
# Uses base: streams; model: features, outcomes, state, tables; space: geometry, neighbours, occupancy, views;
#   creatures: derived; rules: choices, verbs.


cdef enum:
    MOST_CHOICES = 1024
    MOST_TARGETS = 32
    MOVES_TRIED = 4


cdef int list_targets(const Battle* b, const Creature* c, int32_t* targets, Stream* tiebreak) noexcept nogil:
    """Everybody; or in a crowd, itself and some of the nearest enemies."""
    cdef int id, count = 0
    if not is_crowd(b):
        for id in range(b.state.count):
            targets[count] = id
            count += is_target(b, id)
        return count
    count = enemies_within(b, place_of(c), c.side, clearance(b, place_of(c), c.side, HORIZON) + 1, targets)
    while count > MOST_TARGETS:
        count -= 1
        id = below(tiebreak, count + 1)
        targets[id] = targets[count]
    targets[count] = c.id
    return count + 1


cdef bint find_move(const Battle* b, const Creature* c, Stream* tiebreak, Action* move) noexcept nogil:
    cdef int _, x, reach = min(cells_left(c), <int>HORIZON)
    for _ in range(MOVES_TRIED if reach else 0):
        x = c.x - reach + <int>below(tiebreak, 2 * reach + 1)
        move[0] = action_at(MOVE, NONE, spot_at(x, c.y - reach + <int>below(tiebreak, 2 * reach + 1), 0))
        if refusal(b, c, move) == LEGAL:
            return True
    return False


cdef Action vary_action(const Battle* b, const Creature* c, Action action, Stream* tiebreak) noexcept nogil:
    """Half the time, try it with a called shot or a facing of its own."""
    cdef Action fancier = action
    if action.verb != USE or below(tiebreak, 2):
        return action
    fancier.speed = below(tiebreak, SWIM + 1)
    if below(tiebreak, 2):
        fancier.part = below(tiebreak, body_of(b, creature(b, action.target)).part_count)
    else:
        fancier.facing = below(tiebreak, direction_count(b.grid))
    return fancier if refusal(b, c, &fancier) == LEGAL else action


cdef Action random_action(const Battle* b, const Creature* c) noexcept nogil:
    cdef int32_t targets[MAX_FOUND]
    cdef Action actions[MOST_CHOICES + 1]
    cdef Choices choices = choices_in(actions, MOST_CHOICES)
    cdef Stream tiebreak = substream(tiebreak_of(b, c), c.dashes)
    list_actions(b, c, targets, list_targets(b, c, targets, &tiebreak), &choices)
    cdef int count = min(choices.count, <int>MOST_CHOICES)
    count += find_move(b, c, &tiebreak, &actions[count])
    if count == 0:
        return simply(END_TURN)
    cdef Action action = actions[below(&tiebreak, count)]
    return vary_action(b, c, action, &tiebreak)
