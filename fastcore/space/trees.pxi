# A quadtree of each side of a crowd, for sight at any distance; and the list of those whose sight is to be taken again.
#
# Node n has the children 4n + 1 to 4n + 4, and the leaves part the map evenly. A node's box and roles grow at once, and
# shrink when a look passes through.
#
# Uses base: bits; model: features, grid, state.


cdef inline int nodes_above(int depth) noexcept nogil:
    return (1 << 2 * depth) // 3


cdef inline int tree_depth_for(int capacity) noexcept nogil:
    cdef int depth = 0
    while 8 << 2 * depth <= capacity:
        depth += 1
    return depth


cdef inline Node* tree_of(const Battle* b, int side) noexcept nogil:
    return b.nodes + <size_t>side * nodes_above(b.tree_depth + 1)


cdef inline Node empty_node() noexcept nogil:
    return Node(0, 32767, 32767, 0, 0, PLENTY, 0, 0)


cdef inline void enclose(Node* node, const Node* other) noexcept nogil:
    node.left, node.top = min(node.left, other.left), min(node.top, other.top)
    node.right, node.bottom = max(node.right, other.right), max(node.bottom, other.bottom)
    node.roles |= other.roles
    node.least, node.range = min(node.least, other.least), max(node.range, other.range)


cdef inline void take_in(const Battle* b, Node* node, const Creature* c, uint64_t roles) noexcept nogil:
    cdef const Shape* shape = &b.grid.shapes[shape_of(c)]
    cdef Node own = Node(roles, c.x + shape.low_x, c.y, c.x + shape.high_x, c.y + shape.high_y, PLENTY, 0, 0)
    if roles >> SENTRY & 1:
        own.least, own.range = c.id, b.tables.profiles[c.kind].watch_range
    enclose(node, &own)


cdef inline int leaf_of(const Battle* b, const Creature* c) noexcept nogil:
    cdef int level, index = 0
    cdef int column = (c.x << b.tree_depth) // b.grid.stride, row = (c.y << b.tree_depth) // b.grid.rows
    for level in range(b.tree_depth - 1, -1, -1):
        index = 4 * index + 1 + (column >> level & 1) + 2 * (row >> level & 1)
    return index


cdef void grow_tree(Battle* b, const Creature* c) noexcept nogil:
    """To hold it, with any Role that it may be about to have."""
    if not is_crowd(b) or c.status != ACTIVE or is_object(c):
        return
    cdef Node* nodes = tree_of(b, c.side)
    cdef uint64_t roles = c.hidden_from | bit(LOOKOUT) | c.asleep * bit(SLEEPER)
    cdef int index = leaf_of(b, c)
    roles |= (b.tables.profiles[c.kind].watch_range > 0) * bit(SENTRY)
    while index >= 0:
        take_in(b, &nodes[index], c, roles)
        index = index - 1 >> 2


cdef void list_in_leaf(Battle* b, const Creature* c, bint present) noexcept nogil:
    cdef int32_t* link = &tree_of(b, c.side)[leaf_of(b, c)].first
    if present:
        extra_of(b, c).sibling, link[0] = link[0], c.id + 1
        return
    while link[0] != c.id + 1:
        check(link[0] > 0)
        link = &b.extras[link[0] - 1].sibling
    link[0] = extra_of(b, c).sibling


cdef void clear_trees(Battle* b) noexcept nogil:
    cdef Py_ssize_t index
    b.state.stirred_count, b.state.sight_is_stale = 0, RESHAPED
    for index in range(<Py_ssize_t>b.tables.side_count * nodes_above(b.tree_depth + 1) if is_crowd(b) else 0):
        b.nodes[index] = empty_node()


cdef inline void list_as_stirred(Battle* b, Creature* c) noexcept nogil:
    if c.has_stirred or not has_any(b, HIDING | SLEEPERS):
        return
    b.state.sight_is_stale = max(b.state.sight_is_stale, <int>STIRRED)
    if b.state.stirred_count == b.capacity:
        b.state.sight_is_stale = RESHAPED
    else:
        b.stirred[b.state.stirred_count], c.has_stirred = c.id, True
        b.state.stirred_count += 1


cdef inline void stir_sight(Battle* b, Creature* c) noexcept nogil:
    """Something about it has changed on which sight or overwatch may depend."""
    if has_any(b, SIGHT_FEATURES):
        list_as_stirred(b, c)
        grow_tree(b, c)
