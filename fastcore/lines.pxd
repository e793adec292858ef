# Lines of sight and of effect. Creatures never block one.
from affray.fastcore.state cimport may_take
from affray.fastcore.features cimport LINE_CACHE
from affray.fastcore.checks cimport either, rare
from affray.fastcore.grid cimport GLASS, SMOKE, WALL, Grid, Spot, are_single, cell_of
from affray.fastcore.state cimport Battle


cdef enum:  # What blocks a line, as Ground bits.
    EFFECT = 1 << WALL | 1 << GLASS
    SIGHT = 1 << WALL | 1 << SMOKE

cdef struct Heading:  # A displacement as steps in two neighbouring directions.
    int first
    int first_steps
    int second
    int second_steps


cdef Heading heading_of(const Grid* grid, int dx, int dy) noexcept nogil
cdef int facing_toward(const Grid* grid, Spot start, Spot end) noexcept nogil
cdef bint line_is_clear(const Battle* b, Spot start, Spot end, int blockers) noexcept nogil
cdef bint any_line_is_clear(const Battle* b, Spot one, Spot other) noexcept nogil


cdef inline int sign(int value) noexcept nogil:
    return (value > 0) - (value < 0)


cdef inline int next_on_line(const Heading* heading, int* error) noexcept nogil:
    """Bresenham's step, on either grid. Start `error` at the line's length, or one less to draw it backward."""
    cdef int length = heading.first_steps + heading.second_steps
    cdef bint turns = error[0] + 2 * heading.second_steps >= 2 * length
    error[0] += 2 * (heading.second_steps - turns * length)
    return either(turns, heading.second, heading.first)


cdef inline bint has_line(const Battle* b, Spot one, Spot other) noexcept nogil:
    """Whether some cell of one footprint has both sight of, and a line of effect to, some cell of the other."""
    if b.grid.transparent:
        return True
    cdef int known = 0
    if b.scratch.lines != NULL and are_single(one, other) and may_take(b, LINE_CACHE):
        known = b.scratch.lines[cell_of(b.grid, one) * b.grid.cell_count + cell_of(b.grid, other)]
    return any_line_is_clear(b, one, other) if rare(known == 0) else known == 2
