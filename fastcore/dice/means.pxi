# What a formula is likely to give, for the AIs.
# Uses model: dice, tables; dice: code.

from libc.stdint cimport int32_t, int64_t


cdef int64_t mean_of(const Dice* dice, const int32_t* values) noexcept nogil:
    """In MEAN_SCALE. With both names and dice it is an estimate, for which each term counts as its mean."""
    cdef int32_t means[MAX_TERMS]
    cdef int index
    if not dice.code_length or (dice.term_count and not dice.terms[0].mean):  # It has no names.
        return dice.mean
    if not dice.term_count:
        return <int64_t>value_of(dice, values) * MEAN_SCALE
    for index in range(dice.term_count):
        means[index] = dice.terms[index].mean
    return run_code(dice, values, means, MEAN_SCALE)
