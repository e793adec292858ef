# Putting creatures on the map: at the start, and as they arrive in later rounds.
# Uses base: bits, streams; model: chain, events, features, grid, passives, state, tables, workspace; space: geometry,
#   lines, occupancy; creatures: derived, health; paths: regions; rules: footholds.

from libc.string cimport memset


cdef enum:
    TRIES = 24
    MANY = 64
    LARGE_ZONE = 4096  # Cells.
    MANY_ARRIVALS = 1024
    ARRIVALS_FOR_A_TRY = 32
    NEARBY = 8  # Cells.


cdef struct Berth:  # Where a creature may be put.
    Zone zone
    const int32_t* layer  # NULL for anywhere in the zone; otherwise only in `region`.
    int region


cdef struct Scan:  # A zone's cells row by row, from a random corner: order of id is order of action within a group.
    Berth berth
    int corner
    int column
    int row


cdef void log_arrival(Battle* b, const Creature* c) noexcept nogil:
    cdef Event* event = log_event(b.log, PLACED, c.id)
    event.x, event.y, event.flag = c.x, c.y, True


cdef void arrive(Battle* b, Creature* c, Spot spot) noexcept nogil:
    """Bring a creature that is not active into the fight, on a spot that has room for it."""
    if rare(has(b, PASSIVES)) and b.state.round and c.y == 0:
        announce_to(b, ON_BATTLE_START, c)
    if b.state.round:
        stir(b, c)
    c.x, c.y = spot.x, spot.y
    if c.gait != WALKING:  # Its Speed may depend on the ground.
        refresh(b, c)
    set_status(b, c, ACTIVE)
    b.state.lively_round = b.state.round
    if is_logged(b):
        log_arrival(b, c)


cdef bint arrive_near(Battle* b, Creature* c, Spot mark) noexcept nogil:
    """On the nearest spot that has room and is in line with the mark. Say whether there is one NEARBY."""
    cdef Stream lots = tiebreak_of(b, c)
    cdef Spot spot, best = mark
    cdef int x, y, gap, ties = 0, least = NEARBY
    for y in range(mark.y - NEARBY, mark.y + NEARBY + 1):
        for x in range(mark.x - NEARBY, mark.x + NEARBY + 1):
            spot = spot_at(x, y, shape_of(c))
            gap = distance(b.grid, mark, spot)
            if gap <= least and has_room(b, c, spot) and has_line(b, mark, spot):
                least, ties = gap, ties if gap == least else 0
                best = spot if wins_tie(&lots, &ties) else best
    if ties:
        arrive(b, c, best)
    return ties > 0


cdef inline bint fits_in(const Battle* b, const Creature* c, const Berth* berth, Spot spot) noexcept nogil:
    if shape_of(c) and not zone_encloses(b.grid, &berth.zone, spot):
        return False
    if not has_room(b, c, spot):
        return False
    return berth.layer == NULL or region_of(berth.layer, cell_of(b.grid, spot)) == berth.region


cdef inline bint next_fit(const Battle* b, const Creature* c, Scan* scan, Spot* spot) noexcept nogil:
    cdef const Zone* zone = &scan.berth.zone
    while scan.row < zone.height:
        spot[0] = from_user(
            b.grid,
            zone.x + (zone.width - 1 - scan.column if scan.corner & 1 else scan.column),
            zone.y + (zone.height - 1 - scan.row if scan.corner & 2 else scan.row),
            shape_of(c),
        )
        scan.column += 1
        if scan.column == zone.width:
            scan.column, scan.row = 0, scan.row + 1
        if fits_in(b, c, &scan.berth, spot[0]):
            return True
    return False


cdef int sprinkle(Battle* b, int first, int end, const Berth* berth, Stream* stream, int tries) noexcept nogil:
    """Try random cells. Like the next few, return the first id that is still waiting."""
    cdef Zone zone = berth.zone
    cdef Creature* c
    cdef Spot spot
    cdef int column, failures = 0
    while first < end and failures < tries:
        c = creature(b, first)
        column = zone.x + below(stream, zone.width)
        spot = from_user(b.grid, column, zone.y + below(stream, zone.height), shape_of(c))
        failures += 1
        if fits_in(b, c, berth, spot):
            arrive(b, c, spot)
            first, failures = first + 1, 0
    return first


cdef int sample(Battle* b, int first, int end, Scan scan) noexcept nogil:
    """Selection sampling, for single cells. Neighbours get near ids, which keeps an army's ticks in the cache."""
    cdef Scan counting = scan
    cdef Spot spot
    cdef int free = 0
    while next_fit(b, creature(b, first), &counting, &spot):
        free += 1
    while first < end and free and next_fit(b, creature(b, first), &scan, &spot):
        if <int>below(&b.state.stream, free) < end - first:
            arrive(b, creature(b, first), spot)
            first += 1
        free -= 1
    return first


cdef int pack(Battle* b, int first, int end, Scan scan, int32_t* passed) noexcept nogil:
    """Fill the cells in order, after those that are `passed`, and move that count on."""
    cdef Spot spot
    scan.row, scan.column = passed[0] // scan.berth.zone.width, passed[0] % scan.berth.zone.width
    while first < end and next_fit(b, creature(b, first), &scan, &spot):
        arrive(b, creature(b, first), spot)
        first += 1
    passed[0] = scan.row * scan.berth.zone.width + scan.column
    return first


cdef Spill* spill_from(const Battle* b, const Creature* c, Zone zone, int region) noexcept nogil:
    """What the creatures like it have found, since a cell was last left."""
    cdef uint64_t key = keyed(keyed(b.epoch, b.departures), <uint64_t>region << 16 | shape_of(c) << 8 | c.gait)
    cdef bint is_new
    cdef Spill* spill = &b.scratch.spills[find_memo(&b.scratch.spill_keys, keyed(key, zone_bits(zone)), &is_new)]
    if is_new or not may_take(b, PLACEMENT_CACHE):
        memset(spill, 0, sizeof(Spill))
    return spill


cdef int search_for_room(Battle* b, int first, int end, Berth berth, int tries) noexcept nogil:
    """Look through the zone, after some more random `tries`, and then through ever wider ones.

    The battle's stream moves on alike whether a zone is searched or is known to be full.
    """
    cdef const Creature* c = creature(b, first)
    cdef Zone whole = Zone(0, 0, b.grid.width, b.grid.height)
    cdef Spill* spill = spill_from(b, c, whole, berth.region)
    cdef Stream fork = scramble(~b.state.stream)
    cdef Scan scan
    cdef int widenings = 0, margin = 1
    if spill.full != PLENTY:
        spill = spill_from(b, c, berth.zone, berth.region)
    if spill.full == 0:
        first = sprinkle(b, first, end, &berth, &fork, tries)
    while first < end:
        scan = Scan(berth, below(&b.state.stream, 4), 0, 0)
        if widenings == spill.full:
            if widenings or shape_of(c):
                first = pack(b, first, end, scan, &spill.passed[scan.corner])
            else:
                first = sample(b, first, end, scan)
            if first == end:
                break
            memset(spill, 0, sizeof(Spill))
            spill.full = widenings + 1
        if is_whole_map(b.grid, berth.zone):
            spill_from(b, c, whole, berth.region).full = PLENTY
            break
        berth.zone = widened(b.grid, berth.zone, margin)
        margin += margin // 2 + (berth.zone.width > 12)
        widenings += 1
    return first


cdef int fill(Battle* b, int first, int end, Berth berth) noexcept nogil:
    cdef int id, waiting, count = end - first, cells = berth.zone.width * berth.zone.height
    cdef int arrivals = b.tables.squad_count + b.state.count - b.tables.creature_count
    cdef bint is_large = shape_of(creature(b, first))
    if not is_large and count >= MANY and count * MANY >= cells:
        return search_for_room(b, first, end, berth, 0)
    waiting = sprinkle(b, first, end, &berth, &b.state.stream, TRIES)
    if waiting == end:
        return end
    if is_large:  # Scattered footprints waste room that close ranks would not.
        for id in range(first, waiting):
            set_status(b, creature(b, id), WAITING)
            creature(b, id).x = creature(b, id).y = 0
        return search_for_room(b, first, end, berth, 0)
    # Where many come one by one, more tries keep the last of them from each looking through a large zone.
    cdef bint is_one_of_many = count == 1 and arrivals > MANY_ARRIVALS and cells > LARGE_ZONE
    return search_for_room(b, waiting, end, berth, arrivals // ARRIVALS_FOR_A_TRY if is_one_of_many else 0)


cdef int fill_foothold(Battle* b, int first, int end, Zone zone) noexcept nogil:
    """Ruling: those that have a way to the fight take no other region. Any others do when their own is full."""
    cdef const Creature* c = creature(b, first)
    cdef const Regions* regions
    cdef Foothold foothold = Foothold(0, SHUT_OFF, 0)
    if not (b.terrain.featureless or is_object(c)):
        regions = regions_for(b.terrain, b.scratch, shape_of(c), c.gait)
        if regions.count > 1:
            if zone.width == zone.height == 1:
                foothold.region = region_of(regions.layer, cell_of(b.grid, from_user(b.grid, zone.x, zone.y, 0)))
            if foothold.region == 0:
                foothold = find_foothold(b, c, zone)
            first = fill(b, first, end, Berth(zone, regions.layer, foothold.region))
    return first if first == end or foothold.access == WAY_THERE else fill(b, first, end, Berth(zone, NULL, 0))


cdef int deploy_in(Battle* b, int first, int count, Zone zone) noexcept nogil:
    """Place waiting creatures of one kind, with ids from `first`, at random in a zone. Return how many found no room.

    Ruling: those that do not fit spill over into the cells around it; if there is no room there either, they wait.
    """
    cdef EventLog* log = b.log
    b.log = NULL  # A place may be taken back.
    cdef int id, waiting = fill_foothold(b, first, first + count, zone)
    b.log = log
    for id in range(first, waiting if is_logged(b) else first):
        log_arrival(b, creature(b, id))
    return first + count - waiting


cdef inline bint is_alike_and_waiting(const Creature* c, const Creature* model) noexcept nogil:
    """The host may have removed or changed some of a squad that has yet to arrive."""
    return c.status == WAITING and shape_of(c) == model.shape and c.gait == model.gait


cdef void deploy_squad(Battle* b, const Squad* squad, int first) noexcept nogil:
    cdef int run, end = first + squad.count
    cdef Zone zone = squad.zone
    cdef Spot spot
    while first < end:
        run = 0
        while first + run < end and is_alike_and_waiting(creature(b, first + run), creature(b, first)):
            run += 1
        if run and squad.fixed:
            spot = from_user(b.grid, zone.x, zone.y, creature(b, first).shape)
            if has_room(b, creature(b, first), spot):
                arrive(b, creature(b, first), spot)
                return
            zone.width = zone.height = 1
        if run:
            deploy_in(b, first, run, zone)
        first += max(run, 1)


cdef void deploy_due(Battle* b) noexcept nogil:
    """Place all who are due by this round: those with a cell of their own first, then the largest."""
    cdef const Squad* squad
    cdef int index, first, shape
    for shape in range(SHAPES, -1, -1):
        first = 0
        for index in range(b.tables.squad_count if b.state.waiting else 0):
            squad = &b.tables.squads[index]
            if squad.arrives <= max(b.state.round, 1):
                if shape == (SHAPES if squad.fixed else b.tables.kinds[squad.kind].shape):
                    deploy_squad(b, squad, first)
            first += squad.count
