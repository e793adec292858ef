# Bit tricks, compiler hints, and the bounds checks of a checked build.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t


cdef extern from "base/checks.h" nogil:
    const bint BOUNDS_CHECKED "AFFRAY_CHECKED"
    void check "affray_check"(bint holds)  # Aborts in a checked build; compiles to nothing otherwise.
    bint rare "affray_rare"(bint condition)
    void prefetch "affray_prefetch"(const void* address)
    int lowest_bit "affray_lowest_bit"(uint64_t bits)  # bits != 0
    uint64_t load_bits "affray_load_bits"(const uint8_t* bytes)
    int magnitude "abs"(int value)  # Cython's own `abs` checks for overflow, under the GIL.


cdef inline uint64_t bit(int index) noexcept nogil:
    check(0 <= index < 64)
    return <uint64_t>1 << index


cdef inline int count_bits(uint64_t bits) noexcept nogil:
    """Not every x86-64 processor has the instruction."""
    bits -= bits >> 1 & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL)
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56


cdef inline int either(int condition, int if_true, int if_false) noexcept nogil:
    """With no branch, for a condition of 0 or 1 that is as good as random."""
    return if_false ^ ((if_false ^ if_true) & -condition)


cdef inline int pop_bit(uint64_t* bits) noexcept nogil:
    cdef int index = lowest_bit(bits[0])
    bits[0] &= bits[0] - 1
    return index


cdef inline int sign(int value) noexcept nogil:
    return (value > 0) - (value < 0)


cdef inline int list_bits(uint64_t bits, int32_t* found) noexcept nogil:
    cdef int count = 0
    while bits:
        found[count] = lowest_bit(bits)
        bits &= bits - 1
        count += 1
    return count


cdef inline int clamped(int number, int most) noexcept nogil:
    """To within `most` either side of 0."""
    return max(-most, min(number, most))
