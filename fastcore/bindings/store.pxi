# The owner of a battle's memory.
# Uses model: chain, effects, features, fields, grid, state, tables; space: trees; creatures: downed; bindings:
#   rulebook, terrain, workspace.

from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy

import os

from affray.fastcore.errors import AffrayError


cdef extern from "bindings/pages.h" nogil:
    void ask_for_huge_pages "affray_ask_for_huge_pages"(void* block, size_t size)


cdef enum:
    CACHE_LINE = 64


cdef struct Slice:  # Of the block: the same number of one sort of record for each creature.
    void* field  # The pointer in Battle that says where it starts.
    size_t size  # Of a record.
    size_t width  # Records for each creature.


cdef Slice slice_of(Battle* b, int home) noexcept nogil:
    if home == IN_EXTRA:
        return Slice(&b.extras, sizeof(Extra), 1)
    if home == IN_POOL:
        return Slice(&b.pools, sizeof(int32_t), b.tables.most_parts)
    if home == IN_GEAR:
        return Slice(&b.gear, sizeof(Gear), b.tables.most_weapons)
    if home == IN_COUNTER:
        return Slice(&b.counters, sizeof(Counter), b.tables.most_counters)
    if home == IN_SIGHTING:
        return Slice(&b.sightings, sizeof(Sighting), b.views)
    if home == IN_AFFLICTION:
        return Slice(&b.afflictions, sizeof(Affliction), b.tables.condition_count)
    return Slice(&b.creatures, sizeof(Creature), 1)


cdef inline char* start_of(Slice slice) noexcept nogil:
    cdef char* start
    memcpy(&start, slice.field, sizeof(start))
    return start


cdef inline void* take(size_t* cursor, size_t count, size_t size) noexcept nogil:
    cdef size_t start = cursor[0]
    cursor[0] += (count * size + 7) & ~<size_t>7
    return <void*>start


cdef size_t lay_out(Battle* b, size_t start) noexcept nogil:
    """Point the slices at a block that begins at `start`, and return its size."""
    cdef size_t cursor = start, capacity = b.capacity
    cdef Slice slice
    cdef void* place
    cdef int home
    cdef size_t cells = b.terrain.cell_count, watchers = capacity if b.features & SIGHT_FEATURES else 0
    b.views = b.tables.side_count - (b.tables.rules.scenery != NONE) if b.tables.features & HIDING else 0
    b.grid, b.viewer = b.terrain, 0
    b.board_stride = (b.grid.stride + 2 * BOARD_MARGIN >> 3) + 8
    b.board_rows = b.grid.rows + 2 * BOARD_MARGIN
    b.board_size = b.board_stride * b.board_rows
    for home in range(IN_CREATURE, HOMES):
        if home != IN_INTENT:
            slice = slice_of(b, home)
            place = take(&cursor, capacity * slice.width, slice.size)
            memcpy(slice.field, &place, sizeof(place))
    b.order = <int32_t*>take(&cursor, capacity, sizeof(int32_t))
    # A group's tick reads a little past the end of `acting`, and of each list in `agenda`, and must find ids or zeros.
    b.acting = <int32_t*>take(&cursor, capacity, sizeof(int32_t))
    b.agenda = <int32_t*>take(&cursor, 3 * capacity + 2 * LOOK_AHEAD, sizeof(int32_t))
    b.cells = <uint32_t*>take(&cursor, b.grid.cell_count, sizeof(uint32_t))
    b.boards = <uint8_t*>take(&cursor, b.tables.side_count + 1 if capacity > FEW else 0, b.board_size)
    b.strips = <uint8_t*>take(&cursor, b.tables.side_count if capacity > FEW else 0, b.board_size)
    b.view_size = cursor - <size_t>b.cells
    take(&cursor, b.views, b.view_size)
    b.layers = <uint32_t*>take(&cursor, count_layers(b) * cells, sizeof(uint32_t))
    b.itineraries = <Itinerary*>take(&cursor, 2, sizeof(Itinerary))
    b.stirred = <int32_t*>take(&cursor, watchers, sizeof(int32_t))
    b.seen = <int32_t*>take(&cursor, watchers, sizeof(int32_t))
    b.tree_depth = tree_depth_for(capacity)
    b.nodes = <Node*>take(&cursor, b.tables.side_count * (watchers > FEW), nodes_above(b.tree_depth + 1) * sizeof(Node))
    b.downed = <int32_t*>take(&cursor, count_plots(b), sizeof(int32_t))
    b.own_grid = <Grid*>take(&cursor, b.features & SHIFTING_GROUND != 0, sizeof(Grid) + SHAPES * cells)
    return cursor - start


cdef void attach_ground(Battle* b) noexcept nogil:
    """After a change of the block or of the terrain. The layers of `under` follow `own_grid` in the block."""
    cdef Py_ssize_t shape
    b.grid = b.terrain
    b.features &= ~COVER
    b.features |= COVER * (b.tables.rules.cover > 0 or (b.tables.rules.cover == NONE and b.terrain.has_low_cover))
    if b.features & SHIFTING_GROUND:
        b.own_grid[0] = b.terrain[0]
        b.own_grid.featureless = False
        for shape in range(SHAPES):
            b.own_grid.under[shape] = <uint8_t*>(b.own_grid + 1) + shape * b.terrain.cell_count
        b.grid = b.own_grid


cdef void copy_slice(Slice new, Slice old, size_t count) noexcept nogil:
    cdef size_t row, size = min(new.width, old.width) * new.size
    for row in range(count):
        memcpy(start_of(new) + row * new.width * new.size, start_of(old) + row * old.width * old.size, size)


cdef inline void drop_unfit_tally(Battle* new, const Battle* old) noexcept nogil:
    """A tally is laid out for one set of tables."""
    if new.tables.kinds != old.tables.kinds or new.tables.kind_count != old.tables.kind_count:
        new.tally = NULL


cdef inline void copy_chain(Chain* copy, const Chain* own) noexcept nogil:
    """`copy` is another store's, bit for bit. Move its links to this store's own memory, and keep this one's host."""
    if copy.count:
        memcpy(own.links, copy.links, copy.count * sizeof(Link))
    copy.links, copy.capacity, copy.listeners, copy.listed_epoch = own.links, own.capacity, own.listeners, 0
    copy.hooks, copy.consult, copy.host = own.hooks, own.consult, own.host
    copy.consulting = copy.rescuing = copy.awaits_host = False


cdef size_t size_of_block(const Battle* b) noexcept nogil:
    cdef Battle model = b[0]
    return lay_out(&model, 0)


cdef void copy_battle(Battle* copy, const Battle* b, void* block) noexcept nogil:
    """Into a block of `size_of_block`. The copy keeps its own chain, which has room. It has no log or tally."""
    cdef Chain own = copy.chain
    copy[0] = b[0]
    copy_chain(&copy.chain, &own)
    copy.log = NULL
    copy.script = NULL
    copy.tally = NULL
    memcpy(block, b.creatures, lay_out(copy, <size_t>block))
    attach_ground(copy)
    renew_epoch(copy)


cdef bint has_same_layout(const Tables* new, const Tables* old) noexcept nogil:
    return (
        new.most_parts == old.most_parts and new.most_weapons == old.most_weapons
        and new.most_counters == old.most_counters and new.condition_count == old.condition_count
    )


cdef class Store:
    def __dealloc__(self):
        free(self.block)
        free(self.battle.chain.links)
        free(self.battle.chain.listeners)

    cdef int demand_rest(self) except -1:
        """Before any change."""
        if self.battle.chain.consulting:
            raise AffrayError(
                "a rule for attack_roll, save_failed or would_be_hit runs within a roll, and must change nothing"
            )
        return 0

    cdef int allocate(self, bint zeroed) except -1:
        """Give `battle` a new block. The caller frees the old one, which a failure leaves in `block`."""
        cdef size_t size = lay_out(&self.battle, 0)
        cdef void* block = calloc(size + CACHE_LINE, 1) if zeroed else malloc(size + CACHE_LINE)
        if block == NULL:
            raise MemoryError
        ask_for_huge_pages(block, size)
        self.block, self.size = block, size
        lay_out(&self.battle, (<size_t>block + CACHE_LINE - 1) & ~<size_t>(CACHE_LINE - 1))
        return 0

    cdef int make_room(self, Rulebook rulebook, Terrain terrain, int capacity, bint private) except -1:
        """Make room in a new store for the rulebook's squads, or for `capacity` creatures if that is more.

        A store that will run without the GIL needs a `private` workspace.
        """
        self.battle.features = NO_SHORTCUTS if os.environ.get("AFFRAY_NO_SHORTCUTS") == "1" else 0
        self.set_terrain(terrain, private)
        return self.resize(rulebook, max(capacity, rulebook.tables.creature_count))

    cdef int set_terrain(self, Terrain terrain, bint private) except -1:
        """Change to a terrain of the same size and grid."""
        self.demand_rest()
        if not private and terrain.workspace is None:
            terrain.workspace = Workspace(terrain)
        self.workspace = Workspace(terrain) if private else terrain.workspace
        self.terrain = terrain
        self.battle.terrain = &terrain.grid
        attach_ground(&self.battle)
        self.battle.scratch = &self.workspace.scratch
        renew_epoch(&self.battle)
        return 0

    cdef int resize(self, Rulebook rulebook, int capacity) except -1:
        """Move to a block for `capacity` creatures, under tables that extend the present ones.

        What is derived does not come along: follow this with `rebuild`.
        """
        if not self.battle.state.count <= capacity <= MAX_CREATURES:
            raise ValueError("the capacity is out of range")
        self.demand_rest()
        cdef int present = max(self.battle.state.count, rulebook.tables.creature_count)
        capacity = max(capacity, min(present + rulebook.tables.summon_room, <int>MAX_CREATURES))
        cdef Battle old = self.battle
        cdef Battle* new = &self.battle
        cdef void* old_block = self.block
        cdef int home
        new.tables, new.capacity = rulebook.tables, capacity
        new.features = old.features & (NO_SHORTCUTS | SLEEPERS) | HEXES * new.grid.hex | new.tables.features
        new.features |= PASSIVES * (new.chain.hooks != 0)
        try:
            self.allocate(True)
        except MemoryError:
            self.battle = old
            raise
        self.rulebook = rulebook
        drop_unfit_tally(new, &old)
        for home in range(IN_CREATURE, HOMES):
            if home != IN_INTENT:
                copy_slice(slice_of(new, home), slice_of(&old, home), old.state.count)
        if old_block != NULL:
            memcpy(new.layers, old.layers, <size_t>count_layers(&old) * new.terrain.cell_count * sizeof(uint32_t))
            memcpy(new.itineraries, old.itineraries, 2 * sizeof(Itinerary))
        attach_ground(new)
        free(old_block)
        return 0

    cdef bint swap_tables(self, Rulebook rulebook) noexcept:
        """Change to tables that extend the present ones, if the block and all that is derived can stay. Say whether."""
        cdef Battle* b = &self.battle
        if b.chain.consulting or rulebook.tables.summon_room != b.tables.summon_room:
            return False
        if rulebook.tables.features != b.tables.features or not has_same_layout(&rulebook.tables, &b.tables):
            return False
        b.tables, b.tally, self.rulebook = rulebook.tables, NULL, rulebook
        return True

    cdef int copy_from(self, Store other) except -1:
        """Take on another store's state, tables, terrain and workspace; keep this one's log, script and tally."""
        if other is not self:
            self.copy_state(other, other.battle.terrain)
            self.terrain, self.workspace = other.terrain, other.workspace
            renew_epoch(&self.battle)
        return 0

    cdef int copy_state(self, Store other, const Grid* grid) except -1:
        """The state and the tables alone, laid out for a grid. The caller sees to the terrain and the workspace."""
        self.demand_rest()
        if not make_room_in(&self.battle.chain, other.battle.chain.count):
            raise MemoryError
        cdef Battle old = self.battle
        cdef void* old_block = self.block
        self.battle = other.battle
        copy_chain(&self.battle.chain, &old.chain)
        self.battle.features |= PASSIVES * (old.chain.hooks != 0)
        self.battle.terrain = grid
        self.battle.log, self.battle.script, self.battle.tally = old.log, old.script, old.tally
        if old_block != NULL and self.size == other.size:
            lay_out(&self.battle, <size_t>old.creatures)
        else:
            try:
                self.allocate(False)
            except MemoryError:
                self.battle = old
                raise
            free(old_block)
        drop_unfit_tally(&self.battle, &old)
        memcpy(self.battle.creatures, other.battle.creatures, other.size)
        attach_ground(&self.battle)
        self.rulebook = other.rulebook
        return 0


cdef int admit_sleepers(Store store) except -1:
    """Give it that feature, and the room that goes with it. Follow this with `rebuild`."""
    store.battle.features |= SLEEPERS
    try:
        return store.resize(store.rulebook, store.battle.capacity)
    except (AffrayError, MemoryError):
        store.battle.features &= ~SLEEPERS
        raise
