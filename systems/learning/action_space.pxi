# A scenario's numbered actions, the masks that say which are legal, and one decision among them.
# Uses model: conditions, effects, features, outcomes, state, tables; space: geometry, views; rules: verbs; bindings:
#   classes; runners: batch; learning: observations, surroundings, verdicts.

cimport cython
from libc.string cimport memset


cpdef enum Aimed:  # What an entry is aimed at.
    NOTHING
    BEARING
    ENEMY
    ALLY
    ONESELF
    PART  # Of the nearest enemy.
    ZONE
    LEAD  # Where its side expects an enemy.
    DOOR


cdef enum Sort:  # Of entries that a mask judges together.
    SUNDRY
    AIMLESS
    SHAKINGS_OFF
    MOVES
    STEPS
    APPROACHES
    ATTACKS
    CALLED_SHOTS


cdef struct Entry:
    int32_t number
    int32_t verb
    int32_t option  # For USE, NONE is the usual attack.
    int32_t push
    int32_t aimed
    int32_t slot  # Which bearing, enemy, ally or name of a part.
    int32_t sort
    int32_t alike  # How many entries of its run, from this one on, are judged together.


cdef struct DecisionPoint:  # The latest decision in one battle. All zero when fresh.
    View view
    int32_t round
    int32_t ap
    int32_t moved
    int32_t free_actions  # Taken this turn, for no AP and no movement.


cdef enum:
    MOST_FREE_ACTIONS = 16  # In a turn. AP and movement bound the rest, so every turn ends.


cdef inline int shared_features() noexcept nogil:
    return sizeof(Observation) // sizeof(float)


cdef const Creature* next_to_act(const Battle* b) noexcept nogil:
    """A group's creatures play their whole turns one after another. NULL if none is left."""
    cdef int index
    for index in range(b.state.acting_count):
        if creature(b, b.acting[index]).acting:
            return creature(b, b.acting[index])
    return NULL


cdef void reach_decision(const Battle* b, const Creature* c, DecisionPoint* point) noexcept nogil:
    if point.view.actor != c.id or point.round != b.state.round:
        point.free_actions = 0
    elif c.ap >= point.ap and c.moved <= point.moved:
        point.free_actions += 1
    point.round, point.ap, point.moved = b.state.round, c.ap, c.moved
    take_view(b, c, &point.view)


cdef Sort sort_of(const Entry* entry) noexcept nogil:
    if entry.verb == USE and entry.aimed in (ENEMY, PART):
        return ATTACKS if entry.aimed == ENEMY else CALLED_SHOTS
    if entry.verb in (MOVE, STEP) and entry.aimed == BEARING:
        return MOVES if entry.verb == MOVE else STEPS
    if entry.verb == APPROACH and entry.aimed == ENEMY and entry.option == NONE:
        return APPROACHES
    if entry.aimed == NOTHING:
        return SHAKINGS_OFF if entry.verb == SHAKE_OFF else AIMLESS
    return SUNDRY


cdef bint are_alike(const Entry* one, const Entry* other) noexcept nogil:
    if sort_of(one) != sort_of(other):
        return False
    return sort_of(one) not in (ATTACKS, CALLED_SHOTS) or (one.option == other.option and one.push == other.push)


cdef inline Action action_in(const Creature* c, const Entry* entry) noexcept nogil:
    """Not yet aimed."""
    cdef bint is_usual = entry.verb == USE and entry.option == NONE
    cdef Action action = action_of(entry.verb, c.usual if is_usual else entry.option, NONE)
    action.push = entry.push
    return action


@cython.final
cdef class ActionSpace:
    """It never changes, so threads share it. A kind that it does not know has only the actions that all share."""

    cdef readonly int action_count
    cdef readonly int feature_count
    cdef bint sees_surroundings
    cdef int kind_count
    cdef int part_count
    cdef int condition_count
    cdef int32_t[:, ::1] entries  # Those that every creature has, then each kind's own; by rising number.
    cdef const int32_t[::1] ends  # Of each of those runs.
    cdef const int32_t[:, ::1] parts  # By kind and name: the part, or NONE.
    cdef const int32_t[::1] conditions  # In the order of their features.
    cdef const int32_t[::1] kinds  # The place of each kind's feature.

    def __cinit__(self, int action_count, shared, own, parts, conditions, bint sees_surroundings=False):
        """`shared` lists entries; `own` has for each kind its feature's place and its entries, and `parts` its row."""
        runs = [shared, *[entries for _, entries in own]]
        rows = [(*entry, SUNDRY, 1) for run in runs for entry in run]
        self.entries = table = numpy().array(rows, numpy().int32).reshape(-1, sizeof(Entry) // sizeof(int32_t))
        self.ends = numpy().cumsum([len(run) for run in runs], dtype=numpy().int32)
        self.kinds = numpy().array([place for place, _ in own], numpy().int32)
        self.conditions = numpy().array(conditions, numpy().int32)
        self.parts = numpy().array(parts, numpy().int32).reshape(len(own), len(parts[0]) if own else 0)
        self.kind_count, self.part_count, self.condition_count = len(own), self.parts.shape[1], len(conditions)
        self.action_count = action_count
        self.feature_count = shared_features() + self.condition_count + self.kind_count
        self.sees_surroundings = sees_surroundings
        self.feature_count += sees_surroundings * sizeof(Surroundings) // sizeof(float)
        slots = numpy().array([1, BEARINGS, ENEMIES, ALLIES, 1, self.part_count, 1, 1, 1])[table[:, 4]]
        for values, ends in (
            (table[:, 0], action_count), (table[:, 1], MAX_VERBS), (table[:, 4], DOOR + 1), (table[:, 5], slots),
            (numpy().asarray(self.kinds), self.kind_count), (numpy().asarray(self.conditions), MAX_CONDITIONS),
        ):
            if not (action_count > 0 and ((0 <= values) & (values < ends)).all()):
                raise ValueError("an action space's index is out of range")
        self.group_entries()

    cdef void group_entries(self) noexcept:
        cdef Entry* entry
        cdef int index, run
        for run in range(self.ends.shape[0]):
            for index in reversed(range(self.ends[run - 1] if run else 0, self.ends[run])):
                entry = self.entry(index)
                entry.sort = sort_of(entry)
                if index + 1 < self.ends[run] and are_alike(entry, entry + 1):
                    entry.alike += entry[1].alike

    cdef inline Entry* entry(self, int index) noexcept nogil:
        return <Entry*>&self.entries[0, 0] + index

    cdef inline int part_for(self, const Creature* target, const Entry* entry) noexcept nogil:
        return self.parts[target.kind, entry.slot] if target.kind < self.kind_count else NONE

    cdef bint aim(self, const Battle* b, const View* view, const Entry* entry, Action* action) noexcept nogil:
        """Make an entry's action, unless there is nothing to aim it at."""
        cdef int slot, viewer
        cdef const Creature* c = creature(b, view.actor)
        action[0] = action_in(c, entry)
        if entry.aimed == BEARING:
            if view.directions[entry.slot] == NONE:
                return False
            action[0] = action_at(entry.verb, NONE, beside(b.grid, place_of(c), view.directions[entry.slot]))
        elif entry.aimed == ZONE:
            if not b.tables.teams[c.team].reach.width:
                return False
        elif entry.aimed == LEAD:
            action.option = c.usual
        elif entry.aimed == DOOR:
            viewer = look_as(b, c.side)
            action.target = door_for(b, c, entry.verb)
            look_as(b, viewer)
        elif entry.aimed == ONESELF:
            action.target = c.id
        elif entry.aimed != NOTHING:
            slot = 0 if entry.aimed == PART else entry.slot
            action.target = view.allies[slot] if entry.aimed == ALLY else view.enemies[slot]
            if action.target == NONE:
                return False
            action.detail = entry.verb == APPROACH and entry.aimed == ALLY
        if entry.aimed == PART:
            action.part = self.part_for(creature(b, action.target), entry)
            return action.part != NONE
        return True

    cdef bint is_offered(self, const Battle* b, const DecisionPoint* point, const Entry* entry) noexcept nogil:
        cdef Action action
        if point.free_actions >= MOST_FREE_ACTIONS and entry.verb != END_TURN:
            return False
        if not self.aim(b, &point.view, entry, &action):
            return False
        return order_refusal(b, creature(b, point.view.actor), &action, NULL) == LEGAL

    cdef bint choose(self, const Battle* b, const View* view, int number, Action* action) noexcept nogil:
        """Make the action of a number, and say whether there is one. There is for each that the mask allows."""
        cdef int middle, kind = creature(b, view.actor).kind, low = 0, high = self.ends[0]
        if number >= high and kind < self.kind_count:
            low, high = self.ends[kind], self.ends[kind + 1]
        while low < high:
            middle = (low + high) >> 1
            if self.entry(middle).number == number:
                return self.aim(b, view, self.entry(middle), action)
            if self.entry(middle).number < number:
                low = middle + 1
            else:
                high = middle
        return False

    cdef void fill_mask(self, const Battle* b, const DecisionPoint* point, uint8_t* mask) noexcept nogil:
        cdef Creature* c = creature(b, point.view.actor)
        cdef Verdicts verdicts = Verdicts(b, c, &point.view, 0, 0, 0, False, NONE)
        cdef int ordered = c.ordered, viewer = look_as(b, c.side)
        memset(mask, 0, self.action_count)
        c.ordered = True
        judge_bearings(&verdicts)
        self.offer_run(&verdicts, point, self.entry(0), self.entry(self.ends[0]), mask)
        if c.kind < self.kind_count:
            self.offer_run(&verdicts, point, self.entry(self.ends[c.kind]), self.entry(self.ends[c.kind + 1]), mask)
        c.ordered = ordered
        look_as(b, viewer)

    cdef void offer_run(
        self, Verdicts* verdicts, const DecisionPoint* point, const Entry* entry, const Entry* end, uint8_t* mask
    ) noexcept nogil:
        cdef bint is_hindered = is_asleep(verdicts.c) or point.free_actions >= MOST_FREE_ACTIONS
        cdef bint shares = may_take(verdicts.b, SHARED_VERDICTS) and not is_hindered
        while entry < end:
            self.offer_alike(verdicts, point, entry, <Sort>entry.sort if shares else SUNDRY, mask)
            entry += entry.alike

    cdef inline void offer_alike(
        self, Verdicts* verdicts, const DecisionPoint* point, const Entry* entries, Sort sort, uint8_t* mask
    ) noexcept nogil:
        cdef const Battle* b = verdicts.b
        cdef const Creature* c = verdicts.c
        cdef Action action
        cdef uint32_t slots = 0
        cdef int index
        if sort == ATTACKS:
            slots = legal_targets(verdicts, action_in(c, entries), point.view.enemy_count)
        elif sort == MOVES or sort == STEPS:
            slots = verdicts.moves if sort == MOVES else verdicts.steps
        elif sort == APPROACHES and may_take(b, SHARED_SEARCH):
            slots = legal_approaches(verdicts)
        elif sort == CALLED_SHOTS:
            self.offer_called_shots(verdicts, entries, mask)
        elif sort == AIMLESS or sort == SHAKINGS_OFF:
            for index in range(entries.alike if sort == AIMLESS or c.keys else 0):
                action = action_in(c, &entries[index])
                if sort == AIMLESS or (has_known_subject(b, c, &action) and bears(b, c, action.option)):
                    mask[entries[index].number] = refusal(b, c, &action) == LEGAL
        else:
            for index in range(entries.alike):
                mask[entries[index].number] = self.is_offered(b, point, &entries[index])
        for index in range(entries.alike if slots else 0):
            mask[entries[index].number] = slots >> entries[index].slot & 1

    cdef void offer_called_shots(self, Verdicts* verdicts, const Entry* entries, uint8_t* mask) noexcept nogil:
        cdef Action use = action_in(verdicts.c, entries)
        cdef int index
        use.target = verdicts.view.enemies[0]
        for index in range(entries.alike if legal_targets(verdicts, use, min(verdicts.view.enemy_count, 1)) else 0):
            use.part = self.part_for(creature(verdicts.b, use.target), &entries[index])
            mask[entries[index].number] = use.part != NONE and may_call_shot(verdicts.b, verdicts.c, &use)

    cdef void fill_features(self, const Battle* b, const DecisionPoint* point, float* features) noexcept nogil:
        cdef const Creature* c = creature(b, point.view.actor)
        cdef int index
        memset(features, 0, self.feature_count * sizeof(float))
        cdef int viewer = look_as(b, c.side)
        observe(b, &point.view, <Observation*>features)
        if self.sees_surroundings:
            index = shared_features() + self.condition_count + self.kind_count
            observe_surroundings(b, &point.view, <Surroundings*>(features + index))
        look_as(b, viewer)
        for index in range(self.condition_count if c.keys else 0):
            features[shared_features() + index] = bears(b, c, self.conditions[index])
        if c.kind < self.kind_count:
            features[shared_features() + self.condition_count + self.kinds[c.kind]] = 1


cdef class Decision:
    """What a creature of a Battle sees and may do, as arrays of one row. It keeps a copy of the battle."""

    cdef readonly object observations
    cdef readonly object masks
    cdef ActionSpace action_space
    cdef Arena arena
    cdef DecisionPoint point
    cdef bytes offered  # The mask, where a policy cannot change it.

    def __cinit__(self, ActionSpace action_space not None, Arena arena not None, int id):
        if not (0 <= id < arena.battle.state.count and creature(&arena.battle, id).acting):
            raise IndexError(id)
        self.action_space, self.arena = action_space, Arena.__new__(Arena)
        self.arena.take_on(arena)
        self.observations = numpy().empty((1, action_space.feature_count), numpy().float32)
        self.masks = numpy().empty((1, action_space.action_count), numpy().bool_)
        cdef float[:, ::1] features = self.observations
        cdef uint8_t[:, ::1] mask = self.masks.view(numpy().uint8)
        cdef const Battle* b = &self.arena.battle
        reach_decision(b, creature(b, id), &self.point)
        action_space.fill_features(b, &self.point, &features[0, 0])
        action_space.fill_mask(b, &self.point, &mask[0, 0])
        self.offered = self.masks.tobytes()

    def order(self, long long number):
        """The order that a number stands for, or None if it is not legal."""
        cdef Action action
        if not (0 <= number < len(self.offered) and self.offered[number]):
            return None
        self.action_space.choose(&self.arena.battle, &self.point.view, number, &action)
        return self.arena.order_for(&action)
