# Arrays of the dice that the lanes cannot roll, made one result at a time from one stream.
# Uses base: streams; model: dice; dice: bursts, code, terms.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int16_t, int32_t
from libc.string cimport memset


cdef enum:
    ROLLS_BETWEEN_SIGNALS = 1 << 18


cdef struct BulkBurst:
    int lowest_hit
    int soak


cdef int read_code(dict fields, Dice* dice) except -1:
    """From the `rolling_fields` of a formula with code and no names."""
    memset(dice, 0, sizeof(Dice))
    if len(fields["terms"]) > MAX_TERMS or len(fields["code"]) > MAX_CODE:
        raise ValueError("a formula that is past the limits")
    dice.term_count, dice.code_length = fields["term_count"], fields["code_length"]
    for index, term in enumerate(fields["terms"]):
        dice.terms[index] = {**term, "mean": 0}
    for index, word in enumerate(fields["code"]):
        dice.code[index] = word
    return 0


cdef int draw_total(Stream* stream, const Dice* dice) noexcept nogil:
    cdef int32_t totals[MAX_TERMS]
    cdef int index
    for index in range(dice.term_count):
        totals[index] = roll_term(draw_face, NULL, stream, &dice.terms[index])
    return result_of(dice, totals, totals)


cdef int draw_burst(Stream* stream, const Dice* dice, const BulkBurst* burst) noexcept nogil:
    cdef int _, rounds = 0, total = 0
    for _ in range(FLOTTO_ROLLS):
        if 1 + <int>below(stream, 20) >= burst.lowest_hit:
            rounds += below(stream, FLOTTO_ROUNDS_DIE)
    for _ in range(rounds):
        total += max(0, draw_total(stream, dice) - burst.soak)
    return total


cdef int fill_singly(
    void* out, Py_ssize_t count, bint wide, Stream stream, dict fields, const BulkBurst* burst
) except -1:
    """Write `count` totals, or bursts: int32_t if `wide`, else int16_t."""
    cdef Dice dice
    read_code(fields, &dice)
    cdef Py_ssize_t index, stop, start = 0, rolls = 1
    cdef int total
    for index in range(dice.term_count):
        rolls += dice.terms[index].count * (1 + MAX_EXPLOSIONS * (dice.terms[index].explosion_count > 0))
    if burst:
        rolls *= FLOTTO_ROLLS * FLOTTO_ROUNDS_DIE
    while start < count:
        stop = min(count, start + 1 + ROLLS_BETWEEN_SIGNALS // rolls)
        with nogil:
            for index in range(start, stop):
                total = draw_burst(&stream, &dice, burst) if burst else draw_total(&stream, &dice)
                if wide:
                    (<int32_t*>out)[index] = total
                else:
                    (<int16_t*>out)[index] = <int16_t>total
        start = stop
        PyErr_CheckSignals()
    return 0
