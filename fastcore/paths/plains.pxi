# The walk of walking.pxi for single squares on a featureless map.
# Uses base: bits, streams; model: features, grid, state, workspace; space: geometry, occupancy; paths: destinations,
#   search.


cdef enum:  # What a cell ahead holds. Bit 0 says whether its tag has the walker's side, which a vacant one's may.
    TAKEN = 2
    TAKEN_BY_ALLY = 3


cdef inline int holding(const Battle* b, int side, Py_ssize_t cell) noexcept nogil:
    return TAKEN * (b.cells[cell] != 0) + (side_of(b.cells[cell]) == side)


cdef inline int fence_off(const Grid* grid, Py_ssize_t cell, Py_ssize_t rightward, int holdings) noexcept nogil:
    """Mark the cells that lie off the map as TAKEN."""
    cdef int place
    for place in range(3):
        if grid.ground[cell + (1 - place) * rightward] == BORDER:
            holdings = holdings & ~(3 << 2 * place) | TAKEN << 2 * place
    return holdings


cdef inline int rank_step(int held, int ahead, int aside) noexcept nogil:
    """Lower is better: the step's Obstruction, and then how far `aside` it leaves the destination."""
    if held == TAKEN or magnitude(aside) >= ahead:
        return 4 * BARRED
    return 4 * (PASSABLE if held == TAKEN_BY_ALLY else VACANT) + magnitude(aside)


cdef inline void work_out_veer(int holdings, int ahead, int aside, Veer* veer) noexcept nogil:
    cdef int left = rank_step(holdings >> 4, ahead, aside + 1), right = rank_step(holdings & 3, ahead, aside - 1)
    cdef int best = min(left, rank_step(holdings >> 2 & 3, ahead, aside), right)
    veer.turn, veer.company = (best == right) - (best == left), best // 4
    veer.known, veer.tied = True, best == left == right


cdef inline const Veer* choose_veer(
    const Battle* b, int side, Py_ssize_t cell, Py_ssize_t rightward, int ahead, int aside, bint by_edge
) noexcept nogil:
    """Among `cell` and the two beside it, for an end that lies `ahead` of the walker and `aside` to its right."""
    cdef int holdings = (
        16 * holding(b, side, cell - rightward) + 4 * holding(b, side, cell) + holding(b, side, cell + rightward)
    )
    if rare(by_edge):
        holdings = fence_off(b.grid, cell, rightward, holdings)
    cdef int lean = sign(aside), slack = min(ahead - magnitude(aside), 2)
    cdef Veer* veer = &b.scratch.veers[(3 * (lean + 1) + slack) * 64 + holdings]
    if rare(not veer.known):
        work_out_veer(holdings, magnitude(lean) + slack, lean, veer)
    return veer


cdef inline Spot short_of(const Grid* grid, Spot dest, int heading, int ahead, int aside) noexcept nogil:
    cdef int dx = grid.dx[heading], dy = grid.dy[heading]
    return spot_at(dest.x - ahead * dx + aside * dy, dest.y - ahead * dy - aside * dx, 0)


cdef inline WalkEnd cross_plain(
    const Battle* b, const Creature* c, const Destination* dest, int budget, Path* path, Landing* landing
) noexcept nogil:
    """The end lies `ahead` along `heading` and `aside` to its right; `landed_` marks the last vacant cell so far."""
    cdef const Grid* grid = b.grid
    cdef int dx = dest.spot.x - c.x, dy = dest.spot.y - c.y, start = max(magnitude(dx), magnitude(dy))
    cdef bint upright = magnitude(dx) < magnitude(dy)
    cdef int heading = 2 * upright + 4 * ((dy if upright else dx) < 0)
    cdef Py_ssize_t forward = grid.steps[heading], rightward = grid.steps[(heading + 2) & 7]
    cdef Py_ssize_t cell = cell_of(grid, place_of(c))
    cdef int ahead = start, aside = dy * grid.dx[heading] - dx * grid.dy[heading]
    cdef int landed_ahead = ahead, landed_aside = aside, end = start - min(budget, <int>MAX_PATH)
    cdef int turn, in_reach = dest.farthest if dest.target else 0, heed = max(end, in_reach)  # Farther off, it goes on.
    cdef bint by_edge = min(min(c.x, c.y), min(grid.width - c.x, grid.height - c.y)) <= budget
    cdef bint may_stray = by_edge and not dest.target  # A beacon's bearing can lie off the map.
    cdef const uint32_t* cells = b.cells
    cdef const Veer* veer
    cdef Stream tiebreak = 0
    cdef WalkEnd end_of_walk = BLOCKED
    while True:
        if ahead <= heed:
            if (ahead <= in_reach) & (ahead == landed_ahead):
                if has_arrived(b, dest, short_of(grid, dest.spot, heading, ahead, aside)):
                    end_of_walk = ARRIVED
                    break
            if ahead == end or ahead == 0:
                end_of_walk = SPENT if ahead == end else BLOCKED
                break
        cell, turn = cell + forward, sign(aside)
        if is_crowd(b) and landed_ahead - ahead > CROWD_RANKS:
            break
        if not (cells[cell + turn * rightward] | may_stray):
            landed_ahead, landed_aside = ahead - 1, aside - turn
        else:
            veer = choose_veer(b, c.side, cell, rightward, ahead, aside, by_edge)
            if veer.company == BARRED:
                break
            turn = veer.turn
            if rare(veer.tied):  # As in `step_downhill`, the direction with the higher number is the challenger.
                tiebreak = tiebreak or tiebreak_of(b, c)
                turn = 1 if (below(&tiebreak, 2) == 0) == (heading != 0) else -1
            landed_ahead = either(veer.company, landed_ahead, ahead - 1)
            landed_aside = either(veer.company, landed_aside, aside - turn)
        path.directions[start - ahead] = (heading + turn) & 7
        cell, ahead, aside = cell + turn * rightward, ahead - 1, aside - turn
    path.length = landing.cost = start - landed_ahead
    landing.spot = short_of(grid, dest.spot, heading, landed_ahead, landed_aside)
    return end_of_walk
