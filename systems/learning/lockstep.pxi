# Many battles side by side, each run from one decision of a policy's to the next.
# Uses base: bits; model: state, tables; bindings: classes, rulebook, store, terrain; loops: dispatch, groups; runners:
#   batch; learning: action_space, observations.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset


cdef enum:
    LOCKSTEP_SLICE = 256  # Creature ticks.
    SLICES = 2048  # Between two looks at signals.


cdef struct Lane:
    Battle* battle
    DecisionPoint point
    int32_t chosen  # The number of an action that is yet to be ordered, or NONE.
    bint begun
    float margins[MAX_TEAMS]  # By team, when it was last rewarded.


cdef inline void prefetch_bytes(const void* start, const void* end) noexcept nogil:
    cdef const char* line = <const char*>start
    while line < <const char*>end:
        prefetch(line)
        line += 64


cdef inline void prefetch_state(const Lane* lane) noexcept nogil:
    """The lanes together outgrow the processor's cache, so each is asked for while those before it are played."""
    cdef const Battle* b = lane.battle
    prefetch_bytes(b, &b.state.unknown_count[1])
    prefetch(&b.state.teams[0])
    prefetch_bytes(&b.state.question, &b.state.underway.riders)
    prefetch_bytes(&b.chain, b + 1)


cdef inline void prefetch_creatures(const Lane* lane) noexcept nogil:
    prefetch_bytes(lane.battle.creatures, lane.battle.creatures + min(lane.battle.state.count, <int>FEW))


cdef inline void prefetch_surroundings(const Lane* lane) noexcept nogil:
    cdef const Battle* b = lane.battle
    cdef const Creature* c = &b.creatures[lane.point.view.actor]
    prefetch_move(b, c)
    prefetch(&b.extras[lane.point.view.actor])
    prefetch(b.acting)


@cython.final
cdef class Lockstep:
    """Lanes that each hold a battle, and share a workspace: one thread uses them at a time.

    `teams`, `creatures`, `endings` and `winners` say by lane where the last `step` left it. Once its battle is over the
    creature is NONE, the team is the last that acted, and the one legal action is 0, which does nothing.
    """

    cdef readonly tuple stores
    cdef readonly object teams
    cdef readonly object creatures
    cdef readonly object endings
    cdef readonly object winners
    cdef int32_t[:, ::1] table  # Those four.
    cdef uint8_t[:, ::1] masks  # The latest of each lane, where no policy can change it.
    cdef ActionSpace action_space
    cdef Lane* lanes
    cdef Py_ssize_t count
    cdef int32_t ais[MAX_TEAMS]
    cdef int team_count  # Without the scenery.
    cdef int first_team  # Of those that a policy plays.
    cdef double shaping

    def __cinit__(
        self, Rulebook rulebook not None, Terrain terrain not None, ActionSpace action_space not None,
        list ais not None, Py_ssize_t count, double shaping=0,
    ):
        cdef Store store, first = Store()
        cdef Py_ssize_t index
        if count < 1 or len(ais) > rulebook.tables.team_count or not all([is_ai(ai) for ai in ais]):
            raise ValueError("the count or the AIs are out of range")
        self.action_space, self.count, self.shaping = action_space, count, shaping
        self.team_count, self.first_team = len(ais), ais.index(POLICY)
        for index in range(self.team_count):
            self.ais[index] = ais[index]
        self.table = table = numpy().zeros((4, count), numpy().int32)
        self.teams, self.creatures, self.endings, self.winners = table
        self.masks = numpy().zeros((count, action_space.action_count), numpy().uint8)
        self.lanes = <Lane*>calloc(count, sizeof(Lane))
        if self.lanes == NULL:
            raise MemoryError
        first.make_room(rulebook, terrain, 0, True)
        self.stores = (first, *[Store() for _ in range(count - 1)])
        for index, store in enumerate(self.stores):
            store.copy_from(first)
            self.lanes[index].battle = &store.battle

    def __dealloc__(self):
        free(self.lanes)

    cdef int check_lanes(self, const int64_t[::1] lanes, bint begun) except -1:
        cdef Py_ssize_t row
        cdef int64_t last = -1
        for row in range(lanes.shape[0]):
            if not last < lanes[row] < self.count or (begun and not self.lanes[lanes[row]].begun):
                raise ValueError("lanes must rise, and hold battles")
            last = lanes[row]
        return 0

    def begin(self, const int64_t[::1] lanes not None, uint64_t seed, const uint64_t[::1] numbers not None):
        """Set up a battle in each of the lanes. A `step` with no actions must follow."""
        cdef Py_ssize_t row
        cdef Lane* lane
        cdef int team
        self.check_lanes(lanes, False)
        if numbers.shape[0] != lanes.shape[0]:
            raise ValueError("each lane needs a number")
        with nogil:
            for row in range(lanes.shape[0]):
                lane = &self.lanes[lanes[row]]
                lane.battle.tally, lane.begun, lane.chosen = NULL, True, NONE
                set_up_quickly(lane.battle, seed, numbers[row])
                memset(&lane.point, 0, sizeof(DecisionPoint))
                memset(&self.masks[lanes[row], 0], 0, self.masks.shape[1])
                self.table[0, lanes[row]] = self.first_team
                for team in range(self.team_count):
                    assign_ai(lane.battle, team, self.ais[team])
                    lane.margins[team] = self.margin_of(lane.battle, team)
                note_searchers(lane.battle)

    def step(
        self, const int64_t[::1] lanes not None, const int64_t[::1] actions, float[:, ::1] observations not None,
        uint8_t[:, ::1] masks not None, float[:, ::1] rewards=None, stop_flag=None,
    ):
        """Take an action in each of the lanes, run each on to its next decision, and fill the arrays, a row for each.

        Return None; or the row of the first illegal action, with nothing changed. If a signal or `stop_flag` interrupts
        it, the lanes must begin again.
        """
        cdef Py_ssize_t row = 0, rows = lanes.shape[0]
        cdef int _slice
        cdef Lane* lane
        cdef const Lane* following
        cdef bint rewarded = rewards is not None
        self.check_lanes(lanes, True)
        if (
            (observations.shape[0], observations.shape[1]) != (rows, self.action_space.feature_count)
            or (masks.shape[0], masks.shape[1]) != (rows, self.action_space.action_count)
            or (rewarded and (rewards.shape[0], rewards.shape[1]) != (rows, self.team_count))
            or (actions is not None and actions.shape[0] != rows)
        ):
            raise ValueError("an array has the wrong shape")
        if actions is not None:
            with nogil:
                row = self.take_actions(lanes, actions)
            if row < rows:
                return row
        row = 0
        while row < rows and not (stop_flag is not None and stop_flag.requested):
            with nogil:
                for _slice in range(SLICES):
                    lane = &self.lanes[lanes[row]]
                    following = &self.lanes[lanes[min(row + 1, rows - 1)]]
                    prefetch_state(&self.lanes[lanes[min(row + 2, rows - 1)]])
                    self.give_order(lane)
                    if advance_quickly(lane.battle, LOCKSTEP_SLICE) != STILL_GOING:
                        prefetch_creatures(following)
                        self.report(lanes[row], &observations[row, 0], &masks[row, 0])
                        prefetch_surroundings(following)
                        if rewarded:
                            self.reward(lane, &rewards[row, 0])
                        row += 1
                        if row == rows:
                            break
            PyErr_CheckSignals()
        return None

    cdef Py_ssize_t take_actions(self, const int64_t[::1] lanes, const int64_t[::1] actions) noexcept nogil:
        """All of them, or none. Return the row of the first that is illegal, or the number of rows."""
        cdef Py_ssize_t row
        for row in range(lanes.shape[0]):
            if not (0 <= actions[row] < self.masks.shape[1] and self.masks[lanes[row], actions[row]]):
                return row
        for row in range(lanes.shape[0]):
            self.lanes[lanes[row]].chosen = actions[row]
        return lanes.shape[0]

    cdef void give_order(self, Lane* lane) noexcept nogil:
        cdef Creature* c
        if lane.chosen != NONE and lane.battle.state.ending == ONGOING:
            c = creature(lane.battle, lane.point.view.actor)
            c.ordered = self.action_space.choose(lane.battle, &lane.point.view, lane.chosen, &c.intent)
        lane.chosen = NONE

    cdef void report(self, Py_ssize_t index, float* features, uint8_t* mask) noexcept nogil:
        cdef Lane* lane = &self.lanes[index]
        cdef const Battle* b = lane.battle
        cdef const Creature* c
        self.table[2, index], self.table[3, index] = b.state.ending, b.state.winner
        if b.state.ending == ONGOING:
            c = next_to_act(b)
            self.table[0, index], self.table[1, index] = c.team, c.id
            reach_decision(b, c, &lane.point)
            self.action_space.fill_features(b, &lane.point, features)
            self.action_space.fill_mask(b, &lane.point, mask)
        else:
            self.table[1, index] = NONE
            self.look_on(lane, self.table[0, index], features)
            memset(mask, 0, self.action_space.action_count)
            mask[0] = True
        memcpy(&self.masks[index, 0], mask, self.masks.shape[1])

    cdef void look_on(self, const Lane* lane, int team, float* features) noexcept nogil:
        """What a team sees when it is not to act: by the eyes of the last actor, or else of its first that stands."""
        cdef const Battle* b = lane.battle
        cdef const Creature* c
        cdef DecisionPoint point
        cdef int id
        for id in range(-1, b.state.count):
            c = creature(b, lane.point.view.actor if id < 0 else id) if b.state.count else NULL
            if c and c.team == team and c.status == ACTIVE:
                take_view(b, c, &point.view)
                self.action_space.fill_features(b, &point, features)
                return
        memset(features, 0, self.action_space.feature_count * sizeof(float))

    cdef float margin_of(self, const Battle* b, int team) noexcept nogil:
        if self.shaping == 0:
            return 0
        cdef SideHealth strength = side_health_of(b, b.tables.teams[team].side)
        return strength.health - strength.enemy_health

    cdef void reward(self, Lane* lane, float* rewards) noexcept nogil:
        cdef const Battle* b = lane.battle
        cdef float margin
        cdef int team
        for team in range(self.team_count):
            margin = self.margin_of(b, team)
            rewards[team], lane.margins[team] = self.shaping * (margin - lane.margins[team]), margin
            if b.state.ending != ONGOING and b.state.winner != NONE:
                rewards[team] += 1 if b.tables.teams[b.state.winner].side == b.tables.teams[team].side else -1

    cdef Lane* lane_at(self, Py_ssize_t index) except NULL:
        if not (0 <= index < self.count and self.lanes[index].begun):
            raise IndexError(index)
        return &self.lanes[index]

    def observation_of(self, Py_ssize_t index, int team):
        observation = numpy().empty(self.action_space.feature_count, numpy().float32)
        cdef float[::1] features = observation
        self.look_on(self.lane_at(index), team, &features[0])
        return observation

    def copy_to(self, Py_ssize_t index, Arena arena not None):
        """Give an arena a lane's battle, with humans in the policies' places."""
        cdef int team
        self.lane_at(index)
        arena.copy_from(self.stores[index])
        arena.set_terrain(arena.terrain, False)
        for team in range(self.team_count):
            assign_ai(&arena.battle, team, HUMAN if self.ais[team] == POLICY else self.ais[team])
