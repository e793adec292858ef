# Footholds: of the regions that a zone has cells in, the one from which a creature can best get to the fight.
# Uses base: bits, streams; model: features, grid, state, tables, workspace; space: geometry, views; creatures: derived;
#   paths: regions.


cdef enum:
    ENEMIES_ASKED = 64


cdef struct Fight:  # The regions that lead to it, for one shape and gait. One at a time has its marks in the scratch.
    const Grid* grid
    uint64_t* marks  # By region: `serial`, with a bit for each Access that it gives.
    uint64_t serial
    uint64_t digest  # Of the marks.
    const int32_t* layer
    const int32_t* enclosures  # The regions of a small flier, which only walls and glass part.
    int shape


cdef Zone widened(const Grid* grid, Zone zone, int margin) noexcept nogil:
    cdef Zone wider
    wider.x, wider.y = max(0, zone.x - margin), max(0, zone.y - margin)
    wider.width = min(grid.width, zone.x + zone.width + margin) - wider.x
    wider.height = min(grid.height, zone.y + zone.height + margin) - wider.y
    return wider


cdef inline bint is_whole_map(const Grid* grid, Zone zone) noexcept nogil:
    return zone.width == grid.width and zone.height == grid.height


cdef inline bint zone_encloses(const Grid* grid, const Zone* zone, Spot spot) noexcept nogil:
    """For a spot whose anchor is in the zone."""
    cdef const Shape* shape = &grid.shapes[spot.shape]
    cdef int index
    for index in range(1, shape.count):
        if not zone_holds(grid, zone, spot.x + shape.dx[index], spot.y + shape.dy[index]):
            return False
    return True


cdef inline uint64_t zone_bits(Zone zone) noexcept nogil:
    return <uint64_t>zone.x << 48 | <uint64_t>zone.y << 32 | <uint64_t>zone.width << 16 | <uint64_t>zone.height


cdef inline uint64_t keyed(uint64_t key, uint64_t more) noexcept nogil:
    return scramble(scramble(key) + more)


cdef int find_memo(MemoKeys* memos, uint64_t key, bint* is_new) noexcept nogil:
    """The key's slot. A new key takes that of the oldest."""
    cdef uint64_t age
    is_new[0] = False
    for age in range(1, 1 + min(memos.added, <uint64_t>MEMOS)):
        if memos.keys[(memos.added - age) % MEMOS] == key:
            return (memos.added - age) % MEMOS
    is_new[0] = True
    memos.keys[memos.added % MEMOS] = key
    memos.added += 1
    return (memos.added - 1) % MEMOS


cdef Fight begin_fight(const Grid* grid, Scratch* scratch, int shape, int gait) noexcept nogil:
    scratch.epochs += 1
    return Fight(
        grid, scratch.marks, scratch.epochs << 8, 0, regions_for(grid, scratch, shape, gait).layer,
        regions_for(grid, scratch, 0, FLYING).layer, shape,
    )


cdef inline bint gives(const Fight* fight, int region, Access access) noexcept nogil:
    return fight.marks[region] >> 8 == fight.serial >> 8 and fight.marks[region] >> <int>access & 1


cdef inline void mark_region(Fight* fight, int region, Access access) noexcept nogil:
    if not gives(fight, region, access):
        fight.marks[region] = max(fight.marks[region], fight.serial) | bit(access)
        fight.digest += keyed(region, access)


cdef bint adjoins(const Grid* grid, Spot spot, const Zone* zone, int gait) noexcept nogil:
    """Whether a footprint is beside a cell of the zone that bears the gait, with no solid corner between."""
    cdef const Shape* shape = &grid.shapes[spot.shape]
    cdef Spot own, other
    cdef int index, direction
    for index in range(shape.count):
        own = spot_at(spot.x + shape.dx[index], spot.y + shape.dy[index], 0)
        for direction in range(direction_count(grid)):
            other = beside(grid, own, direction)
            if zone_holds(grid, zone, other.x, other.y) and step_cost(grid, 0, gait, cell_of(grid, own), direction):
                if distance(grid, spot, other):
                    return True
    return False


cdef void fight_in(Fight* fight, Zone zone, int gait) noexcept nogil:
    """Add a zone in which creatures of a gait may stand."""
    cdef const Grid* grid = fight.grid
    cdef Zone around = widened(grid, zone, grid.shapes[fight.shape].high_y + 1 + is_hex(grid))
    cdef Spot spot
    cdef int row, column, cell, region
    for row in range(around.y, around.y + around.height):
        for column in range(around.x, around.x + around.width):
            spot = from_user(grid, column, row, fight.shape)
            cell = cell_of(grid, spot)
            region = region_of(fight.layer, cell)
            if region and not gives(fight, region, WAY_THERE) and adjoins(grid, spot, &zone, gait):
                mark_region(fight, region, WAY_THERE)
            if zone_holds(grid, &zone, spot.x, spot.y) and entry_cost(grid, 0, gait, cell):
                mark_region(fight, region_of(fight.enclosures, cell), OPEN_AIR)


cdef void fight_at(Fight* fight, Spot spot) noexcept nogil:
    """Add a footprint, which lies on the map."""
    cdef const Shape* shape = &fight.grid.shapes[spot.shape]
    cdef int index, x, y
    for index in range(shape.count):
        x, y = spot.x + shape.dx[index], spot.y + shape.dy[index]
        fight_in(fight, Zone(user_column(fight.grid, x, y), user_row(y), 1, 1), FLYING)


cdef Foothold best_foothold(const Fight* fight, Zone zone) noexcept nogil:
    """Ruling: of regions with equal access, the largest. So sides whose zones share several all take the same one."""
    cdef Foothold best = Foothold(0, SHUT_OFF, 0)
    cdef Spot spot
    cdef Access access
    cdef int row, column, region, enclosure
    cdef int64_t rank, highest = 0
    for row in range(zone.y, zone.y + zone.height):
        for column in range(zone.x, zone.x + zone.width):
            spot = from_user(fight.grid, column, row, fight.shape)
            region = region_of(fight.layer, cell_of(fight.grid, spot))
            if region == 0 or not zone_encloses(fight.grid, &zone, spot):
                continue
            if region != best.region:
                enclosure = region_of(fight.enclosures, region)
                access = OPEN_AIR if gives(fight, enclosure, OPEN_AIR) else SHUT_OFF
                access = WAY_THERE if gives(fight, region, WAY_THERE) else access
                rank = <int64_t>access << 56 | <int64_t>region_size(fight.enclosures, enclosure) << 28
                rank |= region_size(fight.layer, region)
                if rank > highest or (rank == highest and region < best.region):
                    best, highest = Foothold(region, access, 0), rank
            best.room += region == best.region
    return best


cdef void fight_the_living(const Battle* b, const Creature* c, Fight* fight) noexcept nogil:
    """Add its enemies; of a crowd, a sample, so that an arrival costs the same however many there are."""
    cdef int id = 0
    while id < b.state.count:
        if creature(b, id).side != c.side and is_target(b, id) and not is_object(creature(b, id)):
            fight_at(fight, place_of(creature(b, id)))
        id += (b.state.count - 1) // ENEMIES_ASKED + 1


cdef void fight_the_squads(const Battle* b, const Creature* c, Fight* fight) noexcept nogil:
    """Add the places in which the scenario puts its enemies."""
    cdef const Squad* squad
    cdef const Squad* last = NULL
    cdef const Kind* kind
    cdef int index, gait
    for index in range(b.tables.squad_count):
        squad = &b.tables.squads[index]
        kind = &b.tables.kinds[squad.kind]
        if kind.is_object or b.tables.teams[squad.team].side == c.side:
            continue
        if squad.fixed:
            fight_at(fight, from_user(b.grid, squad.zone.x, squad.zone.y, kind.shape))
        elif last == NULL or last.kind != squad.kind or zone_bits(last.zone) != zone_bits(squad.zone):
            gait = WALKING if not kind.speed[<int>SWIM] else WADING if kind.speed[<int>LAND] else SWIMMING
            fight_in(fight, squad.zone, FLYING if kind.speed[<int>FLY] else gait)
            last = squad


cdef Foothold find_foothold(const Battle* b, const Creature* c, Zone zone) noexcept nogil:
    """Ruling: the fight is where its enemies stand, and its team's goal. At the start, or while it finds no enemy on
    the map, their cells and zones in the scenario stand in for them.
    """
    cdef Fight fight = begin_fight(b.terrain, b.scratch, shape_of(c), c.gait)
    cdef int margin = 1
    cdef bint is_new
    if b.state.round or c.id >= b.tables.creature_count:
        fight_the_living(b, c, &fight)
    cdef uint64_t key = keyed(b.tables.strikes[0].serial, c.team << 16 | shape_of(c) << 8 | c.gait)
    key = keyed(keyed(key, zone_bits(zone)), fight.digest)
    cdef Foothold* foothold = &b.scratch.footholds[find_memo(&b.scratch.foothold_keys, key, &is_new)]
    if is_new or not may_take(b, PLACEMENT_CACHE):
        if fight.digest == 0:
            fight_the_squads(b, c, &fight)
        if b.tables.teams[c.team].reach.width:
            fight_in(&fight, b.tables.teams[c.team].reach, FLYING)
        foothold[0] = best_foothold(&fight, zone)
        while foothold.region == 0 and not is_whole_map(b.grid, zone):
            zone, margin = widened(b.grid, zone, margin), 2 * margin
            foothold[0] = best_foothold(&fight, zone)
        if fight.digest == 0:  # There is nobody to be cut off from.
            foothold.access = WAY_THERE
    return foothold[0]


cdef bint is_cut_off(const Battle* b, const Creature* c, Zone zone) noexcept nogil:
    """Whether no cell of its zone leads to the fight. One that stays where it is needs only open air."""
    if b.terrain.featureless or is_object(c):
        return False
    return find_foothold(b, c, zone).access < (WAY_THERE if can_move(c) and not c.holds else OPEN_AIR)
