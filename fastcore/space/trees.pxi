# Finding those of a side who see a creature, or whom it sees, at any distance.
#
# Among few, each is tried. A crowd has a quadtree for each Role and side, whose boxes are passed over if they lie out of
# range or in shadow. A tree is planted when it is wanted, and sheds those who lose their Role as they are met.
#


cdef enum:
    LEAF_SIZE = 4  # The fewest, on average.


cdef struct Look:
    const Creature* c  # Or NULL, for a bare cell that lookouts might see.
    Spot spot
    Role role
    int side
    int radius
    int32_t* found
    int count
    int most


cdef inline bint may_watch(const Battle* b, const Creature* c) noexcept nogil:
    """Whether it could pay to react to a move in range."""
    cdef bint may_push = c.strain < b.tables.rules.strain_limit
    return c.reacts and c.status == ACTIVE and c.rp >= b.tables.profiles[c.kind].cheapest_watch[may_push]


cdef inline bint has_role(const Battle* b, const Creature* c, Role role, int side) noexcept nogil:
    if c.status != ACTIVE or is_object(c):
        return False
    if role == SKULKER:
        return is_hidden_from(c, side)
    return c.side == side and (role == LOOKOUT or (is_asleep(c) if role == SLEEPER else may_watch(b, c)))


cdef inline bint notices(const Battle* b, const Creature* c, const Creature* other, Spot spot) noexcept nogil:
    """For its side. Ruling: one that is unseen is noticed only from a cell beside it."""
    return is_in_sight(b, place_of(c), 1 if other and has_flag(other, UNSEEN) else sight_of(b, c), spot)


cdef inline void try_looking(const Battle* b, Look* look, const Creature* other) noexcept nogil:
    cdef bint is_found
    if look.role == LOOKOUT:
        is_found = notices(b, other, look.c, look.spot)
    elif look.role == SKULKER:
        is_found = notices(b, look.c, other, place_of(other))
    else:
        is_found = look.role == SLEEPER
        is_found |= distance(b.grid, place_of(other), look.spot) <= b.tables.profiles[other.kind].watch_range
        is_found = is_found and sees(b, other, look.c, look.spot)
    if is_found:
        look.found[look.count], look.count = other.id, look.count + 1


cdef inline void enclose(Node* box, int left, int top, int right, int bottom) noexcept nogil:
    box.left, box.top = min(box.left, left), min(box.top, top)
    box.right, box.bottom = max(box.right, right), max(box.bottom, bottom)


cdef inline Node empty_node() noexcept nogil:
    return Node(ANY_DISTANCE, ANY_DISTANCE, 0, 0, NONE)


cdef inline int nodes_above(int depth) noexcept nogil:
    return (1 << 2 * depth) // 3


cdef void plant(const Battle* b, Role role, int side) noexcept nogil:
    """Node n has the children 4n + 1 to 4n + 4."""
    cdef Forest* forest = &b.forests[<int>role]
    cdef int32_t* siblings = b.siblings + <size_t>role * b.capacity
    cdef Node whole = empty_node()
    cdef const Creature* c
    cdef const Shape* shape
    cdef Node* leaf
    cdef int id, index, level, column, row, count = 0, depth = 0
    for id in range(b.state.count):
        c = creature(b, id)
        if has_role(b, c, role, side):
            siblings[id], whole.first, count = whole.first, id, count + 1
            enclose(&whole, c.x, c.y, c.x, c.y)
    while LEAF_SIZE << 2 * depth + 2 <= count:
        depth += 1
    if role == SKULKER or forest.used + nodes_above(depth + 1) > b.capacity + MAX_TEAMS:  # Skulkers' trees overlap.
        forest.planted = forest.used = 0
    cdef Node* nodes = b.nodes + <size_t>role * (b.capacity + MAX_TEAMS) + forest.used
    forest.trees[side], forest.planted = Tree(forest.used, depth), forest.planted | bit(side)
    forest.used += nodes_above(depth + 1)
    for index in range(nodes_above(depth + 1)):
        nodes[index] = empty_node()
    cdef int64_t per_column = (<int64_t>1 << depth + 16) // max(whole.right - whole.left + 1, 1)
    cdef int64_t per_row = (<int64_t>1 << depth + 16) // max(whole.bottom - whole.top + 1, 1)
    while whole.first != NONE:
        c, index = creature(b, whole.first), 0
        column, row = (c.x - whole.left) * per_column >> 16, (c.y - whole.top) * per_row >> 16
        for level in range(depth - 1, -1, -1):
            index = 4 * index + 1 + (column >> level & 1) + 2 * (row >> level & 1)
        leaf = &nodes[index]
        shape = &b.grid.shapes[shape_of(c)]
        whole.first, siblings[c.id], leaf.first = siblings[c.id], leaf.first, c.id
        enclose(leaf, c.x + shape.low_x, c.y, c.x + shape.high_x, c.y + shape.high_y)
    for index in range(nodes_above(depth + 1) - 1, 0, -1):
        enclose(&nodes[index - 1 >> 2], nodes[index].left, nodes[index].top, nodes[index].right, nodes[index].bottom)


cdef inline int gap_to_box(const Battle* b, Spot spot, const Node* box) noexcept nogil:
    """Nothing in it is nearer."""
    cdef const Shape* shape = &b.grid.shapes[spot.shape]
    cdef int across = max(box.left - spot.x - shape.high_x, spot.x + shape.low_x - box.right)
    return max(across, box.top - spot.y - shape.high_y, spot.y - box.bottom)


cdef inline bint is_worth_a_look(const Battle* b, const Look* look, const Node* box) noexcept nogil:
    cdef const Shape* shape = &b.grid.shapes[look.spot.shape]
    cdef int index
    if box.left > box.right or gap_to_box(b, look.spot, box) > look.radius:
        return False
    for index in range(0 if is_transparent(b) else shape.count):
        if may_see_into(b, spot_at(look.spot.x + shape.dx[index], look.spot.y + shape.dy[index], 0), box):
            return True
    return is_transparent(b)


cdef void look_into(const Battle* b, Look* look, Node* nodes, int index, int depth) noexcept nogil:
    """The nearest quarter first."""
    cdef int32_t* link = &nodes[index].first
    cdef const Node* child
    cdef int quarter, nearest = 0, children = 4 * index + 1
    if look.count == look.most or not is_worth_a_look(b, look, &nodes[index]):
        return
    if depth == 0:
        while link[0] != NONE and look.count < look.most:
            if has_role(b, creature(b, link[0]), look.role, look.side):
                try_looking(b, look, creature(b, link[0]))
                link = &b.siblings[<size_t>look.role * b.capacity + link[0]]
            else:
                link[0] = b.siblings[<size_t>look.role * b.capacity + link[0]]
        if nodes[index].first == NONE:
            nodes[index] = empty_node()
        return
    for quarter in range(1, 4):
        if gap_to_box(b, look.spot, &nodes[children + quarter]) < gap_to_box(b, look.spot, &nodes[children + nearest]):
            nearest = quarter
    nodes[index] = empty_node()
    for quarter in range(4):
        look_into(b, look, nodes, children + (quarter ^ nearest), depth - 1)
        child = &nodes[children + (quarter ^ nearest)]
        enclose(&nodes[index], child.left, child.top, child.right, child.bottom)


cdef int look_for(
    const Battle* b, Role role, int side, const Creature* c, Spot spot, int32_t* found, int most
) noexcept nogil:
    """List up to `most` with a Role, in no set order, who see a creature on a spot; or skulkers whom it notices."""
    cdef Look look = Look(c, spot, role, side, b.tables.longest_sight, found, 0, most)
    cdef int id
    if not (is_crowd(b) and may_take(b, SIGHT_INDEX)):
        for id in range(b.state.count):
            if look.count < most and has_role(b, creature(b, id), role, side):
                try_looking(b, &look, creature(b, id))
        return look.count
    if role == SKULKER or role == SENTRY:
        look.radius = sight_of(b, c) if role == SKULKER else b.tables.longest_watch
    if role == LOOKOUT and c and has_flag(c, UNSEEN) or role == SKULKER and not b.tables.rules.fog:
        look.radius = 1
    if not b.forests[<int>role].planted >> side & 1:
        plant(b, role, side)
    cdef Tree tree = b.forests[<int>role].trees[side]
    look_into(b, &look, b.nodes + <size_t>role * (b.capacity + MAX_TEAMS) + tree.root, 0, tree.depth)
    return look.count
