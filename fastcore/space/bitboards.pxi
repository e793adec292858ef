# The spatial index of a crowd: one bit for each cell, in two layouts.
#
# `Battle.boards` goes row by row, for wide queries: first a board of all creatures, then one for each side.
# `Battle.strips` has a board of each side's enemies, with its bytes column by column, so that three loads read all the
# vicinity of a cell. Objects are on neither.
#
# Uses base: bits; model: grid, state; space: geometry.


cdef extern from "space/vicinity.h" nogil:
    enum: VICINITY "AFFRAY_VICINITY"

    ctypedef struct Vicinity "affray_vicinity":
        pass

    Vicinity look_around "affray_look_around"(const uint8_t* corner, size_t height, int shift)
    Vicinity openings_among "affray_openings"(Vicinity enemies, Vicinity friends)
    int least_box "affray_least_box"(Vicinity seen)
    uint32_t cut_box "affray_cut_box"(Vicinity seen, int radius, uint8_t* halves)


cdef enum:
    WINDOW = 57  # Columns: what one unaligned load is sure to hold.


cdef struct Window:  # Of the boards, for one side.
    const uint8_t* everyone
    size_t to_friends
    Py_ssize_t stride
    int shift


cdef inline uint8_t* board_byte(const Battle* b, Py_ssize_t x, Py_ssize_t y) noexcept nogil:
    """In the board of all creatures."""
    check(-BOARD_MARGIN <= x < b.grid.stride and 0 <= y < b.grid.rows)
    return b.boards + (y + BOARD_MARGIN) * b.board_stride + (x + BOARD_MARGIN >> 3)


cdef inline uint8_t* strip_byte(const Battle* b, int side, Py_ssize_t x, Py_ssize_t y) noexcept nogil:
    check(0 <= side < b.tables.side_count and -BOARD_MARGIN <= x < b.grid.stride and -BOARD_MARGIN <= y < b.grid.rows)
    return b.strips + <size_t>side * b.board_size + (x + BOARD_MARGIN >> 3) * b.board_rows + (y + BOARD_MARGIN)


cdef inline size_t to_side(const Battle* b, int side) noexcept nogil:
    """From the board of all creatures."""
    return <size_t>(1 + side) * b.board_size


cdef inline void flip_bits(Battle* b, int side, Py_ssize_t x, Py_ssize_t y) noexcept nogil:
    cdef uint8_t* in_board = board_byte(b, x, y)
    cdef uint8_t* in_strip = strip_byte(b, 0, x, y)
    cdef size_t size = b.board_size
    cdef int other, sides = b.tables.side_count
    cdef uint8_t column = 1 << (x & 7)
    in_board[0] ^= column
    in_board[(1 + side) * size] ^= column
    if sides == 2:
        in_strip[(1 - side) * size] ^= column
        return
    for other in range(sides):
        in_strip[other * size] ^= column * (other != side)


cdef inline Window open_window(const Battle* b, int side, int left, int y) noexcept nogil:
    """Its rows count from `y`, and reach BOARD_MARGIN beyond the map."""
    cdef Window window
    window.everyone = board_byte(b, left, y)
    window.to_friends, window.stride, window.shift = to_side(b, side), b.board_stride, left & 7
    return window


cdef inline uint64_t enemy_bits(const Window* window, int row) noexcept nogil:
    """Still to be shifted down by `window.shift`."""
    cdef const uint8_t* everyone = window.everyone + row * window.stride
    return load_bits(everyone) ^ load_bits(everyone + window.to_friends)


cdef inline bint may_have_enemy_in(const Battle* b, int side, Spot spot, int radius) noexcept nogil:
    """False only if the box round a footprint holds none. It reads eight rows at a time, and a little too far."""
    cdef const Shape* shape = &b.grid.shapes[spot.shape]
    cdef int left = spot.x + shape.low_x - radius, right = spot.x + shape.high_x + radius
    cdef const uint8_t* strip = strip_byte(b, side, left, spot.y - radius)
    cdef const uint8_t* rows
    cdef int _
    cdef uint64_t seen = 0
    for _ in range((left + BOARD_MARGIN) >> 3, (right + BOARD_MARGIN >> 3) + 1):
        rows = strip + shape.high_y + 2 * radius - 7
        while rows > strip:
            seen, rows = seen | load_bits(rows), rows - 8
        if seen | load_bits(strip):
            return True
        strip += b.board_rows
    return False


cdef inline bint is_in_vicinity(Spot spot, int radius) noexcept nogil:
    return 0 < radius <= VICINITY and are_single(spot, spot)


cdef inline Vicinity vicinity_of(const Battle* b, Spot spot, int side) noexcept nogil:
    cdef Py_ssize_t left = <Py_ssize_t>spot.x - VICINITY
    return look_around(strip_byte(b, side, left, spot.y) - VICINITY, b.board_rows, left & 7)


cdef inline Spot pop_cell(Spot centre, uint8_t* halves, uint32_t* rest) noexcept nogil:
    """The next of what `cut_box` gave, row by row."""
    cdef int half = lowest_bit(rest[0])
    cdef uint32_t bits = halves[half], others = bits & bits - 1
    halves[half] = others
    rest[0] &= rest[0] - (others == 0)
    return spot_at(centre.x - VICINITY + 8 * (half & 1) + lowest_bit(bits), centre.y - VICINITY + (half >> 1), 0)


cdef inline uint64_t ring_of(Vicinity seen, int radius) noexcept nogil:
    """The enemies on the rim of a box with none inside: 16 bits of its top row, 32 of its sides, 16 of its bottom."""
    cdef uint8_t halves[32]
    cdef int top = 2 * (VICINITY - radius), bottom = 2 * (VICINITY + radius)
    cdef uint64_t sides = cut_box(seen, radius, halves) & (bit(bottom) - bit(top + 2))
    return halves[top] | halves[top + 1] << 8 | sides << 16 | <uint64_t>(halves[bottom] | halves[bottom + 1] << 8) << 48


cdef inline Spot ring_cell(Spot centre, uint64_t ring, int radius, int number) noexcept nogil:
    """Of the ring's enemies, counted row by row. Few rings hold more than four, so those take no branch."""
    cdef int _, index
    ring &= ring - (number > 0)
    ring &= ring - (number > 1)
    ring &= ring - (number > 2)
    for _ in range(3, number):
        ring &= ring - 1
    index = lowest_bit(ring)
    cdef int across = either(<unsigned>(index - 16) < 32, radius * (2 * (index & 1) - 1), (index & 15) - VICINITY)
    return spot_at(centre.x + across, centre.y + max(-radius, min((index >> 1) - 8 - VICINITY, radius)), 0)
