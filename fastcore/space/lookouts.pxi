# Finding those of a side who see a creature, or whom it sees, at any distance.
#
# Among few, each is tried. In a crowd, a node of a quadtree is passed over if it has nobody with the Role, or its box
# lies out of range or in shadow.
#
# Uses base: bits; model: conditions, effects, features, grid, state, tables; space: geometry, lines, occupancy, sight,
#   trees.


cdef enum:
    NEAR_BOX = 3  # Cells, within which a box is not worth testing for shadow.


cdef struct Look:
    const Creature* c  # Or NULL, for a bare cell that lookouts might see, or for all skulkers.
    Spot spot
    Role role
    int side
    uint64_t wanted  # Its bit in a Node.
    int radius  # But each node has its own for sentries.
    int32_t* found
    int count
    int most
    int lowest  # For sentries: no id below this is wanted, nor any from `beyond` on.
    int beyond


cdef inline bint may_watch(const Battle* b, const Creature* c) noexcept nogil:
    """Whether it could pay to react to a move in range, and has a weapon ready for that."""
    cdef const Kind* kind = kind_of(b, c)
    cdef const Option* option
    cdef const Strike* strike
    cdef bint may_push = c.strain < b.tables.rules.strain_limit
    cdef int index
    if not (c.reacts and c.status == ACTIVE and c.rp >= b.tables.profiles[c.kind].cheapest_watch[may_push]):
        return False
    for index in range(kind.first_reaction, kind.option_count):
        option = option_of(b, c, index)
        if option.trigger == MOVES_IN_RANGE and not option.needs_ready & ~c.ready:
            strike = strike_of(b, option, 0)
            if kind.weapons[strike.weapon].capacity - gear_of(b, c, strike.weapon).fired >= strike.needs_loaded:
                return True
    return False


cdef inline bint has_role(const Battle* b, const Creature* c, Role role, int side) noexcept nogil:
    if c.status != ACTIVE or is_object(c):
        return False
    if role == SKULKER:
        return is_hidden_from(c, side)
    return c.side == side and (role == LOOKOUT or (is_asleep(c) if role == SLEEPER else may_watch(b, c)))


cdef inline bint notices(const Battle* b, const Creature* c, const Creature* other, Spot spot) noexcept nogil:
    """For its side. Ruling: one that is unseen is noticed only from a cell beside it."""
    return is_in_sight(b, place_of(c), 1 if other and has_flag(other, UNSEEN) else sight_of(b, c), spot)


cdef void try_sentry(const Battle* b, Look* look, const Creature* sentry) noexcept nogil:
    """The list stays in order of id, and a full one drops its last."""
    cdef int place = min(look.count, look.most - 1)
    if not look.lowest <= sentry.id < look.beyond:
        return
    if distance(b.grid, place_of(sentry), look.spot) > b.tables.profiles[sentry.kind].watch_range:
        return
    if sees(b, sentry, look.c, look.spot):
        while place and look.found[place - 1] > sentry.id:
            look.found[place] = look.found[place - 1]
            place -= 1
        look.found[place], look.count = sentry.id, min(look.count + 1, look.most)
        look.beyond = look.found[look.most - 1] if look.count == look.most else look.beyond


cdef inline bint is_satisfied(const Look* look) noexcept nogil:
    return look.count == look.most and look.role != SENTRY


cdef inline void try_looking(const Battle* b, Look* look, const Creature* other) noexcept nogil:
    cdef bint is_found = False
    if look.role == LOOKOUT:
        is_found = notices(b, other, look.c, look.spot)
    elif look.role == SKULKER:
        is_found = look.c == NULL or notices(b, look.c, other, place_of(other))
    elif look.role == SLEEPER:
        is_found = sees(b, other, look.c, look.spot)
    else:
        try_sentry(b, look, other)
    if is_found:
        look.found[look.count], look.count = other.id, look.count + 1


cdef inline int gap_to_box(const Battle* b, Spot spot, const Node* box) noexcept nogil:
    """Nothing in it is nearer."""
    cdef const Shape* shape = &b.grid.shapes[spot.shape]
    cdef int across = max(box.left - spot.x - shape.high_x, spot.x + shape.low_x - box.right)
    return max(across, box.top - spot.y - shape.high_y, spot.y - box.bottom)


cdef bint may_be_in_sight(const Battle* b, Spot spot, const Node* box) noexcept nogil:
    cdef const Shape* shape = &b.grid.shapes[spot.shape]
    cdef int index, clear = NEAR_BOX
    if b.grid.open_radius and not has_screens(b):
        clear = max(clear, b.grid.open_radius[cell_of(b.grid, spot)])
    if is_transparent(b) or gap_to_box(b, spot, box) <= clear:
        return True
    for index in range(shape.count):
        if may_see_into(b, spot_at(spot.x + shape.dx[index], spot.y + shape.dy[index], 0), box):
            return True
    return False


cdef void look_into_leaf(const Battle* b, Look* look, Node* leaf) noexcept nogil:
    cdef Node found = empty_node()
    cdef const Creature* c
    cdef int next = leaf.first
    while next:
        c = creature(b, next - 1)
        if has_role(b, c, look.role, look.side):
            try_looking(b, look, c)
            if is_satisfied(look):
                return
        take_in(b, &found, c, c.hidden_from | bit(LOOKOUT) | c.asleep * bit(SLEEPER) | may_watch(b, c) * bit(SENTRY))
        next = extra_of(b, c).sibling
    found.first = leaf.first
    leaf[0] = found


cdef void look_into(const Battle* b, Look* look, Node* nodes, int index, int depth) noexcept nogil:
    """The nearest quarter first, or for sentries that with the least id. It trims the nodes that it passes."""
    cdef Node* children = nodes + 4 * index + 1
    cdef int quarter, gap, radius, nearest = 0, least = PLENTY, promising = 0
    if look.role == SENTRY and nodes[index].least >= look.beyond:
        return
    for quarter in range(4 if depth else 0):
        gap = gap_to_box(b, look.spot, &children[quarter])
        radius = children[quarter].range if look.role == SENTRY else look.radius
        if children[quarter].roles & look.wanted and gap <= radius:
            gap = children[quarter].least if look.role == SENTRY else gap
            promising, nearest, least = promising | 1 << quarter, quarter if gap < least else nearest, min(gap, least)
    if (depth == 0 or promising & promising - 1) and (look.c or look.role != SKULKER):
        if not may_be_in_sight(b, look.spot, &nodes[index]):
            return
    if depth == 0:
        look_into_leaf(b, look, &nodes[index])
        return
    nodes[index] = empty_node()
    for quarter in range(4):
        if promising >> (quarter ^ nearest) & 1 and not is_satisfied(look):
            look_into(b, look, nodes, 4 * index + 1 + (quarter ^ nearest), depth - 1)
        enclose(&nodes[index], &children[quarter ^ nearest])


cdef void look_among(const Battle* b, Look* look) noexcept nogil:
    cdef int id, owner
    if not (is_crowd(b) and may_take(b, SIGHT_INDEX)):
        for id in range(b.state.count):
            if not is_satisfied(look) and has_role(b, creature(b, id), look.role, look.side):
                try_looking(b, look, creature(b, id))
        return
    for owner in range(b.tables.side_count):
        if (owner == look.side) != (look.role == SKULKER) and tree_of(b, owner).roles & look.wanted:
            look_into(b, look, tree_of(b, owner), 0, b.tree_depth)


cdef int look_for(
    const Battle* b, Role role, int side, const Creature* c, Spot spot, int32_t* found, int most
) noexcept nogil:
    """List up to `most` with a Role, in no set order, who see a creature on a spot; or skulkers whom it notices."""
    cdef uint64_t wanted = bit(side if role == SKULKER else role)
    cdef Look look = Look(c, spot, role, side, wanted, b.tables.longest_sight, found, 0, most, 0, PLENTY)
    if role == SKULKER:
        look.radius = ANY_DISTANCE - 1 if c == NULL else sight_of(b, c) if b.tables.rules.fog else 1
    elif role == LOOKOUT and c and has_flag(c, UNSEEN):
        look.radius = 1
    look_among(b, &look)
    return look.count


cdef int next_sentries(
    const Battle* b, const Creature* c, Spot spot, int lowest, int32_t* found, int most
) noexcept nogil:
    """List by id the first few from `lowest` on, of its enemies who might react to its being on a spot."""
    cdef Look look = Look(c, spot, SENTRY, 0, bit(SENTRY), 0, found, 0, most, lowest, PLENTY)
    cdef int side
    for side in range(b.tables.side_count):
        if side != c.side:
            look.side = side
            look_among(b, &look)
    return look.count
