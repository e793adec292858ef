# Battles by the thousand: the loop that plays them, and their results.
# Uses base: streams; model: digest, features, grid, state, tables, workspace; space: geometry; bindings: rulebook,
#   store, terrain; loops: dispatch; search: margins.


cpdef enum Column:  # Of a battle's row. Those from FALLEN on repeat for each team.
    WINNER
    ENDING
    ROUNDS
    ACTIONS
    DIGEST
    FALLEN
    HEALTH
    MARGIN
    LEFT_DEAD
    LEFT_DYING
    WENT_DOWN  # At any time, even if raised since.


cdef enum:
    TEAM_COLUMNS = 6
    SLICE = 4096  # Creature ticks between two looks at the stop flag.
    PADDING = 16  # Words around the counters, so that no other thread writes to their cache lines.


MARGIN_SCALE = MILLION
COLUMNS_PER_TEAM = TEAM_COLUMNS


cdef object numpy():
    """Imported late, since a single battle has no need of it."""
    import numpy
    return numpy


cdef class StopFlag:
    """Set from any thread, it stops the runners that watch it."""

    cdef public bint requested


cdef class BatchResults:
    """The rows and tallies of battles [first, first + count), entered in any order by one thread.

    `rows` is by column, then battle. `tallies` has the sums of state.pxd's Tally, and `survivors` by squad.
    """

    cdef readonly object rows
    cdef readonly uint64_t digest  # A sum of terms that depend on the battles' numbers, so results add up.
    cdef Rulebook rulebook
    cdef Terrain terrain
    cdef uint64_t first
    cdef Py_ssize_t count
    cdef int team_count
    cdef int64_t[:, ::1] table
    cdef dict counters
    cdef Tally tally
    cdef int64_t* survivors
    cdef int64_t* summoned  # By cohort, as in Tally: how many came, and how many of those did not fall. Or NULL.
    cdef int64_t[::1] places  # See `places_of_fallen`. It has room for all the creatures of the battles to come.
    cdef Py_ssize_t place_count

    def __cinit__(self, Rulebook rulebook not None, Terrain terrain not None, uint64_t first, Py_ssize_t count):
        cdef const Tables* tables = &rulebook.tables
        self.rulebook, self.terrain, self.first, self.count = rulebook, terrain, first, count
        self.team_count = tables.team_count
        self.table = self.rows = numpy().zeros((FALLEN + TEAM_COLUMNS * tables.team_count, count), numpy().int64)
        self.counters = {}
        self.tally.dealt = self.add_counters("dealt", tables.team_count * tables.kind_count)
        self.tally.taken = self.add_counters("taken", tables.team_count * tables.kind_count)
        self.tally.uses = self.add_counters("uses", tables.team_count * tables.option_count)
        if tables.holding_count:
            self.tally.triggers = self.add_counters("triggers", tables.team_count * tables.holding_count)
        if tables.summon_room:
            self.summoned = self.add_counters("summoned", 2 * tables.team_count * tables.kind_count)
        self.tally.struck = self.add_counters("struck", tables.part_count)
        self.tally.fell = self.add_counters("fell", terrain.grid.cell_count)
        self.survivors = self.add_counters("survivors", tables.squad_count)
        self.places = numpy().empty(count * tables.creature_count, numpy().int64)

    cdef int64_t* add_counters(self, str name, Py_ssize_t count) except NULL:
        block = numpy().zeros(count + 2 * PADDING, numpy().int64)
        cdef int64_t[::1] words = block
        self.counters[name] = block[PADDING : PADDING + count]
        return &words[PADDING]

    def tallies(self):
        """Flat arrays by name. `fell` is in the user's coordinates, row by row."""
        cdef int row, start, width = self.terrain.grid.width
        cells, rows = self.counters["fell"], []
        for row in range(self.terrain.grid.height):
            start = cell_of(&self.terrain.grid, from_user(&self.terrain.grid, 0, row, 0))
            rows.append(cells[start : start + width])
        return self.counters | {"fell": numpy().concatenate(rows)}

    def places_of_fallen(self):
        """For each creature that ended a battle fallen: (team * height + y) * width + x, in the user's coordinates.

        It is a list, since a map for each team could take gigabytes.
        """
        return numpy().asarray(self.places)[: self.place_count]

    def watch(self, Store store not None):
        """Tally what happens in a store from now on. It must be released before these results go."""
        if store.rulebook is not self.rulebook or store.terrain is not self.terrain:
            raise ValueError("the store has other tables or terrain")
        store.battle.tally = &self.tally

    def release(self, Store store not None):
        """Stop watching, and say whether all was tallied: a store drops its tally when it gains a kind."""
        watched = store.battle.tally == &self.tally
        store.battle.tally = NULL
        return watched

    def enter(self, Store store not None, uint64_t number):
        """Write the row of battle `number`, once, from a store that has finished it."""
        cdef const Battle* b = &store.battle
        if not self.first <= number < self.first + self.count:
            raise IndexError(number)
        if b.tables.team_count != self.team_count or b.state.count < self.rulebook.tables.creature_count:
            raise ValueError("the store has a battle of another scenario")
        if self.place_count + b.state.count > len(self.places):  # The host has spawned some.
            self.places = numpy().resize(self.places, 2 * (self.place_count + b.state.count))
        self.write(b, number - self.first)

    cdef void count_survivors(self, const Battle* b) noexcept nogil:
        cdef const Tables* tables = &self.rulebook.tables
        cdef int squad, _member, cohort, id = 0
        for squad in range(tables.squad_count):
            for _member in range(tables.squads[squad].count):
                self.survivors[squad] += b.creatures[id].status <= WAITING
                id += 1
        for id in range(tables.creature_count, b.state.count if self.summoned else 0):
            if b.extras[id].is_summoned and b.creatures[id].y and b.creatures[id].kind < tables.kind_count:
                cohort = 2 * (b.creatures[id].team * tables.kind_count + b.creatures[id].kind)
                self.summoned[cohort] += 1
                self.summoned[cohort + 1] += b.creatures[id].status not in (DEAD, UNCONSCIOUS, DYING)

    cdef void count_loss(self, const Battle* b, const Creature* c, Py_ssize_t index) noexcept nogil:
        cdef const Grid* grid = &self.terrain.grid
        cdef int64_t row
        cdef int own = TEAM_COLUMNS * c.team
        self.table[WENT_DOWN + own, index] += c.status > WAITING or (has(b, DEATH_SAVES) and extra_of(b, c).has_fallen)
        if c.status <= WAITING:
            return
        self.table[FALLEN + own, index] += 1
        self.table[LEFT_DEAD + own, index] += c.status == DEAD
        self.table[LEFT_DYING + own, index] += c.status == DYING
        if c.y:
            row = c.team * grid.height + user_row(c.y)
            self.places[self.place_count] = row * grid.width + user_column(grid, c.x, c.y)
            self.place_count += 1

    cdef void write_teams(self, const Battle* b, Py_ssize_t index) noexcept nogil:
        cdef int64_t margins[MAX_TEAMS]
        cdef const Creature* c
        cdef int id, team
        for id in range(b.state.count):
            c = &b.creatures[id]
            if can_be_lost(b, c):
                self.count_loss(b, c, index)
                self.table[HEALTH + TEAM_COLUMNS * c.team, index] += health_of(c)
        measure_margins(b, margins)
        for team in range(self.team_count):
            self.table[MARGIN + TEAM_COLUMNS * team, index] = margins[b.tables.teams[team].side]

    cdef void write(self, const Battle* b, Py_ssize_t index) noexcept nogil:
        cdef uint64_t digest = digest_of(b)
        self.table[<int>WINNER, index] = b.state.winner
        self.table[<int>ENDING, index] = b.state.ending
        self.table[<int>ROUNDS, index] = b.state.round
        self.table[<int>ACTIONS, index] = b.state.actions
        self.table[<int>DIGEST, index] = <int64_t>digest
        self.digest += substream(digest, self.first + index)
        self.write_teams(b, index)
        self.count_survivors(b)


cdef class Runner(Store):
    """One thread's store, in which it plays battle after battle without the GIL."""

    cdef Scratch scratch  # The workspace's, moved here: two small Workspace objects can share a cache line.

    def __init__(self, Rulebook rulebook not None, Terrain terrain not None):
        self.make_room(rulebook, terrain, 0, True)
        self.scratch = self.workspace.scratch
        self.battle.scratch = &self.scratch

    def successor(self, Rulebook rulebook not None):
        """A runner for other tables on this terrain. It takes over the warm workspace, so this one plays no more."""
        cdef Runner heir = Runner.__new__(Runner)
        self.demand_workspace()
        heir.make_room(rulebook, self.terrain, 0, False)
        heir.workspace, heir.scratch = self.workspace, self.scratch
        heir.battle.scratch = &heir.scratch
        self.workspace = None
        return heir

    cdef int demand_workspace(self) except -1:
        if self.workspace is None:
            raise ValueError("the runner has a successor")
        return 0

    def play(self, uint64_t seed, uint64_t first, Py_ssize_t count, StopFlag stop_flag not None):
        """The results of battles [first, first + count) of a seed, or None if halted. Every team needs a stock AI."""
        self.demand_workspace()
        cdef BatchResults results = BatchResults(self.rulebook, self.terrain, first, count)
        cdef Battle* b = &self.battle
        cdef Stop stop = FINISHED
        cdef Py_ssize_t index
        b.tally = &results.tally
        with nogil:
            for index in range(count):
                stop = STILL_GOING
                if not stop_flag.requested:
                    set_up_quickly(b, seed, first + index)
                while stop == STILL_GOING and not stop_flag.requested:
                    stop = advance_quickly(b, SLICE)
                if stop != FINISHED:
                    break
                results.write(b, index)
        b.tally = NULL
        if b.chain.starved:
            raise MemoryError
        if stop != FINISHED and stop != STILL_GOING:
            raise ValueError("a battle of a batch waits for its host")
        return results if stop == FINISHED else None
