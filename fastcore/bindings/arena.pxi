# A battle's state as a whole, for Python.
#
# An action crosses as an order: (verb, option, target, cell or None, push, part, detail, facing, speed). A move
# may have its waypoints after those.
#
# Uses model: digest, events, features, grid, state, tables; space: geometry, hazards, occupancy, views; rules: moving,
#   setup; bindings: classes, maps, rulebook, snapshots, store, terrain, values, workspace.

from libc.stdlib cimport free
from libc.string cimport memcmp

from array import array

from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number


cdef class Snapshot(Store):
    def __cinit__(self, Arena arena not None):
        self.copy_state(arena, arena.battle.terrain)
        self.battle.grid, self.battle.terrain, self.battle.scratch = NULL, NULL, NULL
        self.ground, self.individuals = arena.terrain.given, arena.individuals

    @property
    def bytes_held(self):
        """Without the ground, the tables and the individuals, which others may share."""
        return self.size + CACHE_LINE + sizeof(Battle)


cdef class Arena(Store):
    def __init__(self, Rulebook rulebook not None, Terrain terrain not None, lexicon):
        """Make room for a battle, which `set_up` or a snapshot then fills."""
        if self.block != NULL:
            raise TypeError("an arena is made once")
        self.make_room(rulebook, terrain, 0, False)
        self.lexicon, self.individuals = lexicon, {}

    def __dealloc__(self):
        free(self.log.events)

    cdef int take_on(self, Arena other) except -1:
        self.copy_from(other)
        self.lexicon, self.individuals = other.lexicon, other.individuals
        self.seed, self.number = other.seed, other.number
        return 0

    cdef int generation_of(self, int id) except -1:
        return 0 if self.generations is None else self.generations.get(id, 0)

    cdef int interrupt(self, int id) except -1:
        """Abandon the action under way if it involves the creature."""
        raise NotImplementedError

    cdef Event* note(self, HostEvent event_type, int id) noexcept:
        """Count a host's change as a sign of life, and log it. The record is a dummy if it is not wanted."""
        self.battle.state.lively_round, self.battle.chain.host_has_changed = self.battle.state.round, True
        return log_event(&self.log, <EventType>event_type, id) if is_logged(&self.battle) else &self.log.spill

    cdef Spot spot_for(self, object cell) except *:
        cdef const Grid* grid = self.battle.grid
        try:
            x, y = cell
        except (TypeError, ValueError):
            raise AffrayError(f"a cell is a pair of whole numbers, (x, y), not {cell!r:.60}") from None
        if not (type(x) is int and type(y) is int):
            x, y = whole_number("x", x, 0, grid.width - 1), whole_number("y", y, 0, grid.height - 1)
        if not (0 <= x < grid.width and 0 <= y < grid.height):
            shown = (x, y) if max(abs(x), abs(y)) < 10**12 else "that cell"
            raise AffrayError(f"{shown} is off the {grid.width} by {grid.height} map")
        return from_user(grid, x, y, 0)

    cdef Action action_for(self, tuple order) except *:
        cdef Action action
        cdef Spot spot
        action.verb, action.option, action.target, cell, action.push = order[:5]
        action.part, action.detail, action.facing, action.speed = order[5:9]
        action.x = action.y = 0
        if action.verb >= MAX_VERBS:
            raise ValueError("the verb is unknown")
        if cell is not None:
            spot = self.spot_for(cell)
            action.x, action.y = spot.x, spot.y
        if action.verb == MOVE:
            via = order[9] if len(order) > 9 else ()
            if len(via) > MAX_WAYPOINTS:
                raise AffrayError(f"a move has at most {<int>MAX_WAYPOINTS} waypoints, not {len(via):,}")
            for index, cell in enumerate(via):
                self.battle.itineraries[0].cells[index] = cell_of(self.battle.grid, self.spot_for(cell))
            self.battle.itineraries[0].count, action.detail = len(via), len(via) > 0
        return action

    cdef tuple order_for(self, const Action* action):
        cdef tuple order = (
            action.verb, action.option, action.target, user_cell(self.battle.grid, action.x, action.y),
            action.push, action.part, action.detail, action.facing, action.speed,
        )
        if action.verb != MOVE or not action.detail:
            return order
        cdef const Itinerary* itinerary = itinerary_of(&self.battle, action)
        via = [cell_at(self.battle.grid, itinerary.cells[index]) for index in range(itinerary.count)]
        return (*order[:6], 0, *order[7:], tuple(via))

    def restore(self, Snapshot snapshot not None, lexicon):
        """Go back to a snapshot of this arena. The log and the script stay. Views of later creatures are void."""
        cdef const Grid* grid = self.battle.terrain
        cdef Terrain terrain = self.terrain
        cdef int id, count = self.battle.state.count
        if snapshot.ground != terrain.given:
            terrain = Terrain(grid.width, grid.height, grid.hex, snapshot.ground)
        if terrain.workspace is None:  # Made first, since nothing may fail once the state has changed.
            terrain.workspace = Workspace(terrain)
        self.copy_state(snapshot, grid)
        self.set_terrain(terrain, False)
        self.lexicon, self.individuals = lexicon, snapshot.individuals
        for id in range(self.battle.state.count, count):
            self.generations = self.generations or {}
            self.generations[id] = self.generation_of(id) + 1

    @property
    def logged(self):
        """How many records the log holds. Assigning a lower number drops the latest."""
        return self.log.count

    @logged.setter
    def logged(self, Py_ssize_t count):
        self.log.count = max(0, min(self.log.count, count))

    def number_of_name(self, str name):
        """Its place in `names`, for the log."""
        self.names = self.names or []
        if name not in self.names:
            self.names.append(name)
        return self.names.index(name)

    def reseed(self, uint64_t seed):
        reseed(&self.battle, seed)

    def extend(self, Rulebook rulebook not None, lexicon):
        """Move to tables that extend the present ones."""
        if not self.swap_tables(rulebook):
            self.resize(rulebook, self.battle.capacity)
            rebuild(&self.battle)
        self.lexicon = lexicon

    @property
    def bytes_held(self):
        return self.size

    @property
    def takes_shortcuts(self):
        return may_take(&self.battle, SHORT_TICK)

    @property
    def count(self):
        return self.battle.state.count

    @property
    def round(self):
        return self.battle.state.round

    @property
    def actions(self):
        return self.battle.state.actions

    @property
    def ending(self):
        return self.battle.state.ending

    @property
    def winner(self):
        return self.battle.state.winner

    @property
    def is_over(self):
        return self.battle.state.ending != ONGOING

    @property
    def digest(self):
        if self.battle.state.underway.stage == IDLE:
            return digest_of(&self.battle)
        from hashlib import blake2b

        underway = blake2b(repr(read_underway(self)).encode(), digest_size=8).digest()
        return digest_of(&self.battle) ^ int.from_bytes(underway)

    @property
    def standing(self):
        """By team."""
        return id_list(self.battle.state.standing, self.battle.tables.team_count)

    @property
    def asks(self):
        return self.battle.state.asks != 0

    @asks.setter
    def asks(self, bint asks):
        self.battle.state.asks = asks

    @property
    def question(self):
        """The reactor, its target and the Trigger bits of the question that waits, or None."""
        if not is_halted(&self.battle) or self.battle.state.ending != ONGOING:
            return None
        return (
            self.battle.state.question.provocation.reactor,
            self.battle.state.question.provocation.target,
            self.battle.state.question.provocation.triggers,
        )

    def ai(self, int team):
        if not 0 <= team < self.battle.tables.team_count:
            raise IndexError(team)
        return ai_of(&self.battle, team)

    def set_ai(self, int team, int ai):
        if not (0 <= team < self.battle.tables.team_count and is_ai(ai)):
            raise IndexError(team)
        cdef Battle* b = &self.battle
        cdef int index, before = b.state.teams[team].ai
        assign_ai(b, team, ai)
        note_searchers(b)
        for index in range(b.state.acting_count if max(before, b.state.teams[team].ai) >= HUMAN else 0):
            if b.creatures[b.acting[index]].team == team:
                b.creatures[b.acting[index]].idle = 0  # Ticks spent waiting for a human are no dawdling of an AI's.

    def acting(self):
        """Those whose turn has begun and not ended."""
        cdef const Battle* b = &self.battle
        return [b.acting[index] for index in range(b.state.acting_count) if b.creatures[b.acting[index]].acting]

    def groups(self):
        """The initiative, the team, the ids and whether it is their turn, for each group in the order of a round."""
        cdef const Battle* b = &self.battle
        cdef const Creature* c
        cdef int id, total
        groups = {}
        for id in range(b.state.count):
            c = &b.creatures[id]
            if c.status == ACTIVE and not c.is_object:
                total = extra_of(b, c).initiative
                groups.setdefault(c.rank, (total, c.team, [], c.rank == b.state.turn_rank))[2].append(id)
        return [groups[rank] for rank in sorted(groups)]

    def fill_columns(self, int32_t[:, ::1] columns not None):
        """Rows of x, y, team, kind, size, status, HP and greatest HP. A creature with no place is at (-1, -1)."""
        cdef const Battle* b = &self.battle
        cdef const Creature* c
        cdef int id
        if columns.shape[0] != 8 or columns.shape[1] != b.state.count:
            raise ValueError("the array has the wrong shape")
        for id in range(b.state.count):
            c = &b.creatures[id]
            columns[0, id], columns[1, id] = user_column(b.grid, c.x, c.y) if c.y else -1, user_row(c.y)
            columns[2, id], columns[3, id], columns[4, id] = c.team, c.kind, kind_of(b, c).size
            columns[5, id], columns[6, id], columns[7, id] = c.status, c.hp, c.max_hp

    def ground(self):
        return self.terrain.ground()

    def change_ground(self, bytes ground not None):
        """Return the id of a creature that the new ground would not bear, having changed nothing; or NONE."""
        cdef Battle* b = &self.battle
        cdef Terrain terrain = Terrain(b.grid.width, b.grid.height, b.grid.hex, ground)
        cdef int id = self.stranded_on(terrain)
        if id != NONE:
            return id
        cdef bytes before = (<char*>b.creatures)[:b.state.count * sizeof(Creature) if is_logged(b) else 0]
        self.set_terrain(terrain, False)
        b.state.lively_round = b.state.round
        rebuild(b)
        for id in range(b.state.count if is_logged(b) else 0):  # Speed, for one, depends on the ground.
            if memcmp(<const char*>before + id * sizeof(Creature), &b.creatures[id], sizeof(Creature)):
                self.note(TOUCHED, id)
        return NONE

    def stranded_on(self, Terrain terrain not None):
        """One that stands in water without a way out already is no reason to refuse a change elsewhere."""
        cdef const Battle* b = &self.battle
        cdef const Creature* c
        cdef int id, cell
        if terrain.grid.stride != b.grid.stride or terrain.grid.rows != b.grid.rows:
            raise ValueError("the terrain has another size")
        for id in range(b.state.count):
            c = &b.creatures[id]
            if c.status == ACTIVE:
                cell = cell_of(b.grid, place_of(c))
                if not entry_cost(&terrain.grid, c.shape, FLYING, cell):
                    return id
                if entry_cost(b.grid, c.shape, c.gait, cell) and not entry_cost(&terrain.grid, c.shape, c.gait, cell):
                    return id
        return NONE

    def occupant(self, cell):
        return occupant(&self.battle, cell_of(self.battle.grid, self.spot_for(cell)))

    def door_at(self, cell):
        """An open one, or NONE."""
        cdef const Battle* b = &self.battle
        cdef Spot spot = self.spot_for(cell)
        cdef int id
        for id in range(b.state.count if has(b, DOORS) else 0):
            if b.creatures[id].is_open and is_target(b, id) and distance(b.grid, place_of(&b.creatures[id]), spot) == 0:
                return id
        return NONE

    @property
    def hides(self):
        return self.battle.views > 0

    def sees(self, viewer, sight):
        """Each is an id or a cell."""
        return can_see(self, viewer, sight)

    def fill_visible(self, int side, uint8_t[:, ::1] cells not None):
        fill_visible(&self.battle, side, cells)

    def hazards(self):
        """As bits, by cell."""
        cdef const Battle* b = &self.battle
        cdef int cell, count = b.grid.cell_count if b.tables.hazard_count else 0
        return {cell_at(b.grid, cell): hazards_in(b, cell) for cell in range(count) if hazards_in(b, cell)}

    def hazards_at(self, cell):
        return hazards_in(&self.battle, cell_of(self.battle.grid, self.spot_for(cell)))

    def present_ground(self):
        return present_ground(&self.battle) if has(&self.battle, SHIFTING_GROUND) else self.terrain.given

    def layers(self):
        return read_layers(&self.battle)

    def set_layers(self, bytes data not None):
        write_layers(&self.battle, data)

    def checked_cell(self, cell):
        """The cell as a pair of ints. Raises AffrayError unless it is on the map."""
        cdef Spot spot = self.spot_for(cell)
        return user_cell(self.battle.grid, spot.x, spot.y)

    def keep_log(self, bint wanted, uint64_t types=~<uint64_t>0):
        """Of at least those types, as bits. If all are milestones, it keeps no others."""
        self.battle.log = &self.log if wanted else NULL
        self.log.count = self.log.count if wanted else 0
        self.log.skipped = 0 if types & ~milestones() else ~types

    def has_logged(self, uint64_t types):
        return holds_any(&self.log, types)

    def take_records(self):
        """Empty the log into tuples of type, outcome, flag, part, cell, actor, target, and the four numbers."""
        cdef const Event* e
        cdef Py_ssize_t index
        records = []
        for index in range(self.log.count):
            e = &self.log.events[index]
            cell = user_cell(self.battle.grid, e.x, e.y)
            records.append((
                e.event_type, e.outcome, e.flag, e.part, cell,
                e.actor, e.target, e.subject, e.amount, e.total, e.against
            ))
        self.log.count = 0
        if self.log.starved:
            self.log.starved = False
            raise MemoryError("there was no room for all the events")
        return records

    def begin_script(self, faces):
        cdef int[::1] held = array("i", [*faces, 0])
        self.faces = held
        self.script.faces, self.script.count = <int32_t*>&held[0], held.shape[0] - 1
        self.script.used, self.script.misfit = 0, False
        self.battle.script = &self.script

    def end_script(self):
        """Return how many dice were rolled, and whether a face did not fit its die."""
        self.battle.script = NULL
        return self.script.used, self.script.misfit
