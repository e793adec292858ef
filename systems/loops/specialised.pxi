# The ways into a specialised loop: the same kernels, from which the compiler drops the branches that cannot be taken.
# Uses model: state; rules: setup; loops: loop.


cdef void begin(Battle* b, uint64_t seed, uint64_t number) noexcept nogil:
    set_up(b, seed, number)


cdef Stop proceed(Battle* b, int64_t work) noexcept nogil:
    return advance(b, work)
