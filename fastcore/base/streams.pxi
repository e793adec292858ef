# Random streams: SplitMix64 (Steele, Lea and Flood, 2014). Eight bytes of state, so every creature has its own.
# Uses base: bits.

from libc.stdint cimport uint32_t, uint64_t


ctypedef uint64_t Stream


cdef inline uint64_t scramble(uint64_t z) noexcept nogil:
    """The generator's output function: a bijection, and the hash behind digests."""
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL
    return z ^ (z >> 31)


cdef inline uint64_t next_bits(Stream* stream) noexcept nogil:
    stream[0] += 0x9E3779B97F4A7C15ULL
    return scramble(stream[0])


cdef inline Stream substream(uint64_t parent, uint64_t index) noexcept nogil:
    """The start of child stream `index`: the parent's output of that number, reached in one step."""
    return scramble(parent + (index + 1) * 0x9E3779B97F4A7C15ULL)


cdef inline uint32_t below(Stream* stream, uint32_t bound) noexcept nogil:
    """Exactly uniform in 0..bound-1, by Lemire's multiply and reject."""
    check(bound > 0)
    cdef uint64_t product = (next_bits(stream) >> 32) * bound
    if rare(<uint32_t>product < bound):
        while <uint32_t>product < <uint32_t>(0 - bound) % bound:
            product = (next_bits(stream) >> 32) * bound
    return <uint32_t>(product >> 32)


cdef inline bint wins_tie(Stream* stream, int* ties) noexcept nogil:
    """Count one more candidate as good as the best so far, and say whether it takes over. Each ends equally likely."""
    ties[0] += 1
    return ties[0] == 1 or below(stream, ties[0]) == 0
