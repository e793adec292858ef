# Lists of the legal actions.
# Uses model: conditions, effects, features, outcomes, state, tables; space: geometry; creatures: doses; rules:
#   legality, verbs.


cdef struct Choices:
    Action* actions
    int capacity
    int count  # It runs on past `capacity`, so that the caller can ask again with enough room.


cdef inline Choices choices_in(Action* actions, int capacity) noexcept nogil:
    cdef Choices choices
    choices.actions, choices.capacity, choices.count = actions, capacity, 0
    return choices


cdef inline void add_choice(Choices* choices, Action action) noexcept nogil:
    if choices.count < choices.capacity:
        choices.actions[choices.count] = action
    choices.count += 1


cdef inline void add_use(Choices* choices, const Option* option, Action action) noexcept nogil:
    cdef int speed
    for speed in range(SWIM + 1 if option.maims else 1):
        action.speed = speed
        add_choice(choices, action)


cdef void list_uses(
    const Battle* b, const Creature* c, int index, const int32_t* targets, int target_count, Choices* choices
) noexcept nogil:
    cdef const Option* option = option_of(b, c, index)
    cdef bint in_full = price_refusal(b, c, option, False, c.ap) == LEGAL
    cdef bint pushed = price_refusal(b, c, option, True, c.ap) == LEGAL
    cdef Action action = action_of(USE, index, c.id)
    cdef int target, push
    if not (in_full or pushed):
        return
    for target in range(1 if option.aim == AT_SELF else target_count):
        if option.aim != AT_SELF:
            action.target = targets[target]
        if option.aim == AT_CELL and not is_enemy(c, creature(b, action.target)):
            continue
        if aim_refusal(b, c, option, &action) == LEGAL:
            for push in range(not in_full, 1 + pushed):
                action.push = push
                add_use(choices, option, action)


cdef void list_verbs(
    const Battle* b, const Creature* c, Subject subject, Action action, Choices* choices
) noexcept nogil:
    """`action`, with each verb that has a deed and takes that sort of subject."""
    cdef const uint8_t* verb = verbs.listed
    while verb[0] != WAIT:
        action.verb = verb[0]
        if row_of(action.verb).subject == subject and refusal(b, c, &action) == LEGAL:
            add_choice(choices, action)
        verb += 1


cdef void list_actions(
    const Battle* b, const Creature* c, const int32_t* targets, int target_count, Choices* choices
) noexcept nogil:
    """All but the moves of more than a step. Areas are aimed at enemies, and no shot is called."""
    cdef const Kind* kind = kind_of(b, c)
    cdef Conditions dosed = dosed_conditions(b, c)
    cdef int index, condition = NONE
    if not c.acting:
        return
    for index in range(0 if is_asleep(c) else kind.option_count):
        if option_of(b, c, index).trigger == OWN_TURN:
            list_uses(b, c, index, targets, target_count, choices)
    for index in range(direction_count(b.grid)):
        list_verbs(b, c, A_CELL, action_at(WAIT, NONE, beside(b.grid, place_of(c), index)), choices)
    for index in range(kind.weapon_count):
        list_verbs(b, c, A_WEAPON, action_of(WAIT, index, NONE), choices)
    while (condition := next_in(b, &dosed, condition)) != NONE:
        list_verbs(b, c, A_CONDITION, action_of(WAIT, condition, NONE), choices)
    for index in range(target_count if has(b, PASSIVES) and b.tables.has_aid else 0):
        dosed = dosed_conditions(b, creature(b, targets[index]))
        while targets[index] != c.id and (condition := next_in(b, &dosed, condition)) != NONE:
            list_verbs(b, c, A_CONDITION, action_of(WAIT, condition, targets[index]), choices)
    for index in range(target_count if has(b, DOORS) else 0):
        if kind_of(b, creature(b, targets[index])).opens:
            list_verbs(b, c, A_DOOR, action_of(WAIT, NONE, targets[index]), choices)
    list_verbs(b, c, NO_SUBJECT, simply(WAIT), choices)
    add_choice(choices, simply(END_TURN))


cdef void list_reactions(const Battle* b, const Provocation* provocation, Choices* choices) noexcept nogil:
    cdef const Creature* c = creature(b, provocation.reactor)
    cdef const Kind* kind = kind_of(b, c)
    cdef const Option* option
    cdef Action action
    cdef int index, push
    for index in range(kind.first_reaction, kind.option_count):
        option = option_of(b, c, index)
        action = action_of(USE, index, provocation.target)
        for push in range(1 + (option.push_cost != NONE) if provocation.triggers >> option.trigger & 1 else 0):
            action.push = push
            if reaction_refusal(b, provocation, &action) == LEGAL:
                add_use(choices, option, action)
