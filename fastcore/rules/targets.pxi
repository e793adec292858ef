# Finding the nearest enemy that a strike can be made at, in a battle of any size.
# Uses base: bits, streams; model: features, grid, outcomes, state, tables; space: bitboards, geometry, neighbours,
#   occupancy, views; creatures: weapons; rules: attack, legality.


cdef enum:
    FIRST_LOOK = 8  # Cells. Each further look in a crowd is twice as far.


cdef struct EnemyScan:  # Through those within any distance, in no set order. Some may come twice, or from farther.
    Spot centre
    int side
    int radius
    int next  # An id; or if it reads the boards, the next window's first column.
    bint reads_boards
    int left
    int right
    int y
    int bottom
    uint64_t row  # What is left of the window before `next`.


cdef inline void scan_enemies(const Battle* b, Spot centre, int side, int radius, EnemyScan* scan) noexcept nogil:
    cdef const Shape* shape = &b.grid.shapes[centre.shape]
    scan.centre, scan.side, scan.radius, scan.row = centre, side, radius, 0
    scan.left = max(centre.x + shape.low_x - radius, 0)
    scan.right = min(centre.x + shape.high_x + radius, b.grid.stride - 1)
    scan.y, scan.bottom = max(centre.y - radius, 0), min(centre.y + shape.high_y + radius, b.grid.rows - 1)
    scan.reads_boards = is_crowd(b) and may_take(b, SPATIAL_INDEX)
    scan.reads_boards &= (scan.bottom - scan.y + 1) * ((scan.right - scan.left) // WINDOW + 1) < b.state.count
    scan.next = scan.left if scan.reads_boards else 0


cdef inline int next_enemy(const Battle* b, EnemyScan* scan) noexcept nogil:
    """An id, or NONE when there are no more."""
    cdef const Creature* other
    cdef Window window
    while not scan.reads_boards and scan.next < b.state.count:
        other = creature(b, scan.next)
        scan.next += 1
        if other.side != scan.side and is_target(b, other.id) and not is_object(other):
            return other.id
    while scan.row == 0:
        if scan.next > scan.right:
            scan.next, scan.y = scan.left, scan.y + 1
        if scan.y > scan.bottom or not scan.reads_boards:
            return NONE
        window = open_window(b, scan.side, scan.next, scan.y)
        scan.row = enemy_bits(&window, 0) >> window.shift & bit(min(scan.right - scan.next + 1, <int>WINDOW)) - 1
        scan.next += WINDOW
    return occupant(b, scan.y * b.grid.stride + scan.next - WINDOW + pop_bit(&scan.row))


cdef int nearest_target(const Battle* b, const Creature* c, const Strike* strike) noexcept nogil:
    """By lot among equals; or NONE."""
    cdef Stream lots = tiebreak_of(b, c)
    cdef int id, target = NONE, limit = min(farthest(c, strike), b.grid.stride + b.grid.rows)
    cdef int ruled_out = 0, radius = min(limit, <int>FIRST_LOOK) if is_crowd(b) else limit
    cdef uint64_t key, least = ~<uint64_t>0
    cdef Attack attack
    cdef EnemyScan scan
    cdef int viewer = look_as(b, c.side)
    while target == NONE and ruled_out < limit:
        scan_enemies(b, place_of(c), c.side, radius, &scan)
        id = next_enemy(b, &scan)
        while id != NONE:
            attack = attack_on(b, c, creature(b, id))
            key = nearness(attack.distance, id, lots)
            if ruled_out < attack.distance <= radius and key < least and range_refusal(b, &attack, strike) == LEGAL:
                least, target = key, id
            id = next_enemy(b, &scan)
        ruled_out, radius = radius, min(2 * radius, limit)
    look_as(b, viewer)
    return target
