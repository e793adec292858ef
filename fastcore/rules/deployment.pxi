# Putting creatures on the map: at the start, and as they arrive in later rounds.
# Uses base: streams; model: events, features, grid, state, tables; space: geometry, occupancy; creatures: derived,
#   health.


cdef enum:
    TRIES = 24
    MANY = 64


cdef struct Scan:  # A zone's cells row by row, from a random corner: order of id is order of action within a group.
    Zone zone
    int corner
    int column
    int row


cdef void log_arrival(Battle* b, const Creature* c) noexcept nogil:
    cdef Event* event = log_event(b.log, PLACED, c.id)
    event.x, event.y, event.flag = c.x, c.y, True


cdef void arrive(Battle* b, Creature* c, Spot spot) noexcept nogil:
    """Bring a creature that is not active into the fight, on a spot that has room for it."""
    c.x, c.y = spot.x, spot.y
    if c.gait != WALKING:  # Its Speed may depend on the ground.
        refresh(b, c)
    set_status(b, c, ACTIVE)
    b.state.lively_round = b.state.round
    if is_logged(b):
        log_arrival(b, c)


cdef bint fits_in(const Battle* b, const Creature* c, const Zone* zone, Spot spot) noexcept nogil:
    cdef const Shape* shape = &b.grid.shapes[shape_of(c)]
    cdef int index
    for index in range(1, shape.count):
        if not zone_holds(b.grid, zone, spot.x + shape.dx[index], spot.y + shape.dy[index]):
            return False
    return has_room(b, c, spot)


cdef Scan begin_scan(Battle* b, Zone zone) noexcept nogil:
    cdef Scan scan
    scan.zone, scan.corner, scan.column, scan.row = zone, below(&b.state.stream, 4), 0, 0
    return scan


cdef inline bint next_fit(const Battle* b, const Creature* c, Scan* scan, Spot* spot) noexcept nogil:
    cdef const Zone* zone = &scan.zone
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
        if fits_in(b, c, zone, spot[0]):
            return True
    return False


cdef int sprinkle(Battle* b, int first, int end, Zone zone) noexcept nogil:
    """Try random cells. Like the next two, return the first id that is still waiting."""
    cdef Creature* c
    cdef Spot spot
    cdef int column, failures = 0
    while first < end and failures < TRIES:
        c = creature(b, first)
        column = zone.x + below(&b.state.stream, zone.width)
        spot = from_user(b.grid, column, zone.y + below(&b.state.stream, zone.height), shape_of(c))
        failures += 1
        if fits_in(b, c, &zone, spot):
            arrive(b, c, spot)
            first, failures = first + 1, 0
    return first


cdef int sample(Battle* b, int first, int end, Zone zone) noexcept nogil:
    """Selection sampling, for single cells. Neighbours get near ids, which keeps an army's ticks in the cache."""
    cdef Scan scan = begin_scan(b, zone)
    cdef Scan counting = scan
    cdef Spot spot
    cdef int free = 0
    while next_fit(b, creature(b, first), &counting, &spot):
        free += 1
    while first < end and next_fit(b, creature(b, first), &scan, &spot):
        if <int>below(&b.state.stream, free) < end - first:
            arrive(b, creature(b, first), spot)
            first += 1
        free -= 1
    return first


cdef int pack(Battle* b, int first, int end, Zone zone) noexcept nogil:
    cdef Scan scan = begin_scan(b, zone)
    cdef Spot spot
    while first < end and next_fit(b, creature(b, first), &scan, &spot):
        arrive(b, creature(b, first), spot)
        first += 1
    return first


cdef Zone widened(const Grid* grid, Zone zone, int margin) noexcept nogil:
    cdef Zone wider
    wider.x, wider.y = max(0, zone.x - margin), max(0, zone.y - margin)
    wider.width = min(grid.width, zone.x + zone.width + margin) - wider.x
    wider.height = min(grid.height, zone.y + zone.height + margin) - wider.y
    return wider


cdef int deploy_in(Battle* b, int first, int count, Zone zone) noexcept nogil:
    """Place waiting creatures of one kind, with ids from `first`, at random in a zone. Return how many found no room.

    Ruling: those that do not fit spill over into the cells around it; if the map is full, they wait.
    """
    cdef int id, end = first + count, margin = 1, waiting
    cdef Creature* c = creature(b, first)
    cdef EventLog* log = b.log
    b.log = NULL  # A place may be taken back.
    if shape_of(c) == 0 and count >= MANY and count * MANY >= zone.width * zone.height:
        waiting = sample(b, first, end, zone)
    else:
        waiting = sprinkle(b, first, end, zone)
        if waiting < end and shape_of(c):  # Scattered footprints waste room that close ranks would not.
            for id in range(first, waiting):
                set_status(b, creature(b, id), WAITING)
                creature(b, id).x = creature(b, id).y = 0
            waiting = first
        if waiting < end:
            waiting = pack(b, waiting, end, zone) if shape_of(c) else sample(b, waiting, end, zone)
    while waiting < end and (zone.width < b.grid.width or zone.height < b.grid.height):
        zone = widened(b.grid, zone, margin)
        margin += margin // 2 + (zone.width > 12)
        waiting = pack(b, waiting, end, zone)
    b.log = log
    for id in range(first, waiting if log else first):
        log_arrival(b, creature(b, id))
    return end - waiting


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
