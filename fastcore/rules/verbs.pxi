# The verbs, as rows. Routing, prices, legality, lists of legal actions and the checks on loading all read these.
# Uses base: bits; model: outcomes, state, tables; space: views; rules: moving, options.


cdef enum System:  # That carries out a verb. In a tick they run in this order.
    MOVEMENT_SYSTEM
    ATTACK_SYSTEM
    CONDITION_SYSTEM
    SYSTEMS


ctypedef Refusal (*Judge)(const Battle* b, const Creature* c, const Action* action) noexcept nogil
ctypedef int (*Price)(const Battle* b, const Creature* c, const Action* action) noexcept nogil
ctypedef void (*Deed)(Battle* b, Creature* c, const Action* action) noexcept nogil


cdef struct VerbRow:
    System system
    Subject subject
    Judge judge  # All that can forbid it but whose turn it is, a subject out of range and its price. NULL: no verb.
    Price price  # In AP.
    Deed deed  # What it does once paid for. NULL if its system has a way of its own, as it must to be interrupted.


cdef struct Verbs:
    VerbRow rows[MAX_VERBS]
    uint8_t listed[MAX_VERBS]  # Those with a deed, in the order in which legal actions list them; then WAIT.


cdef Verbs verbs


cdef Refusal always_legal(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    return LEGAL


cdef int no_points(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    return 0


cdef int one_point(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    return 1


cdef int points_to_use(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    return price_of(option_of(b, c, action.option), action.push)


cdef void define(Verb verb, System system, Subject subject, Judge judge, Price price, Deed deed) noexcept:
    cdef int place = 0
    verbs.rows[<int>verb] = VerbRow(system, subject, judge, price, deed)
    while verbs.listed[place] != WAIT:
        place += 1
    verbs.listed[place] = verb if deed else WAIT


define(WAIT, CONDITION_SYSTEM, NO_SUBJECT, NULL, no_points, NULL)
define(END_TURN, CONDITION_SYSTEM, NO_SUBJECT, always_legal, no_points, NULL)
define(MOVE, MOVEMENT_SYSTEM, A_CELL, move_refusal, no_points, NULL)
define(APPROACH, MOVEMENT_SYSTEM, AN_OPTION, move_refusal, no_points, NULL)
define(USE, ATTACK_SYSTEM, AN_OPTION, use_refusal, points_to_use, NULL)
define(STEP, MOVEMENT_SYSTEM, A_CELL, move_refusal, one_point, take_careful_step)
define(RELOAD, ATTACK_SYSTEM, A_WEAPON, reload_refusal, points_to_reload, reload)
define(DRAW, ATTACK_SYSTEM, A_WEAPON, draw_refusal, points_to_draw, draw)
define(PICK_UP, ATTACK_SYSTEM, A_WEAPON, pick_up_refusal, one_point, pick_up)
define(SHAKE_OFF, CONDITION_SYSTEM, A_CONDITION, shake_off_refusal, points_to_shake_off, shake_off)
define(STAND, MOVEMENT_SYSTEM, NO_SUBJECT, stand_refusal, points_to_stand, stand_up)
define(DASH, MOVEMENT_SYSTEM, NO_SUBJECT, dash_refusal, one_point, dash)
define(DEFEND, ATTACK_SYSTEM, NO_SUBJECT, defend_refusal, one_point, defend)
define(OPEN_DOOR, MOVEMENT_SYSTEM, A_DOOR, door_refusal, one_point, move_door)
define(CLOSE_DOOR, MOVEMENT_SYSTEM, A_DOOR, door_refusal, one_point, move_door)


cdef inline const VerbRow* row_of(int verb) noexcept nogil:
    check(0 <= verb < MAX_VERBS)
    return &verbs.rows[verb]


cdef inline System system_of(int verb) noexcept nogil:
    return row_of(verb).system


cdef inline bint has_known_subject(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    cdef Subject subject = row_of(action.verb).subject
    if subject == AN_OPTION:
        return (NONE if action.verb == APPROACH else 0) <= action.option < kind_of(b, c).option_count
    if subject == A_WEAPON:
        return 0 <= action.option < kind_of(b, c).weapon_count
    return subject != A_CONDITION or 0 <= action.option < b.tables.condition_count


cdef inline int points_for(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    """The AP, or RP, of an action whose subject is known."""
    return row_of(action.verb).price(b, c, action)


cdef Refusal refusal(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    """Why an action may not be taken, or LEGAL. Beside a verb below MAX_VERBS, any values at all are safe."""
    cdef Judge judge = row_of(action.verb).judge
    if not c.acting:
        return NOT_ITS_TURN
    if judge == NULL or not has_known_subject(b, c, action):
        return MALFORMED
    if rare(is_asleep(c)) and action.verb != END_TURN:
        return IS_ASLEEP
    cdef int viewer = look_as(b, c.side)
    cdef Refusal why = judge(b, c, action)
    look_as(b, viewer)
    return why or (LEGAL if c.ap >= points_for(b, c, action) else NO_POINTS)


cdef Refusal order_refusal(const Battle* b, const Creature* c, const Action* action, Path* path) noexcept nogil:
    """As the host's order: an AI's approach may end beside another enemy than its target, but the host's may not.

    `path` is NULL, or for a move gets the way that it would go.
    """
    cdef int ordered = c.ordered
    creature(b, c.id).ordered = True
    cdef Refusal why = path_refusal(b, c, action, path) if path else refusal(b, c, action)
    creature(b, c.id).ordered = ordered
    return why


cdef inline bint is_move(int verb) noexcept nogil:
    """Whether it takes a creature along a path."""
    return verb in (MOVE, APPROACH, STEP)
