# The kernels' numbers, cells and random streams, as Python sees them.
# Uses base: streams; model: grid, state; dice: bursts; space: geometry; rules: verbs.

BURST_ROLLS = FLOTTO_ROLLS
BURST_ROUNDS_DIE = FLOTTO_ROUNDS_DIE
BURST_AMMUNITION = FLOTTO_AMMUNITION


cdef inline object user_cell(const Grid* grid, int x, int y):
    """None for the kernels' (0, 0)."""
    return (user_column(grid, x, y), user_row(y)) if y else None


cdef inline object cell_at(const Grid* grid, int cell):
    cdef Spot spot = spot_of(grid, cell, 0)
    return user_cell(grid, spot.x, spot.y)


cdef inline list id_list(const int32_t* ids, int count):
    return [ids[index] for index in range(count)]


def draw_bits(Stream stream, Py_ssize_t count):
    """The first 64-bit outputs of a stream."""
    return [next_bits(&stream) for _ in range(count)]


def draw_below(Stream stream, uint32_t bound, Py_ssize_t count):
    """The first numbers in 0..bound-1 of a stream."""
    if bound == 0:
        raise ValueError("no number is below 0")
    return [below(&stream, bound) for _ in range(count)]


def child_stream(Stream parent, uint64_t index):
    return substream(parent, index)


def subject_of(int verb):
    if not 0 <= verb < MAX_VERBS:
        raise IndexError(verb)
    return <int>row_of(verb).subject
