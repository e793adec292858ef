# Dice and formulas, as rows of the tables.

from libc.stdint cimport int8_t, int16_t, int32_t


cdef enum:
    MAX_TERMS = 8


cdef struct Term:
    int32_t sides
    int16_t count
    int8_t keep  # 0: all; n: the highest n; -n: the lowest n. With a keep, count <= 100.
    int8_t sign


cdef struct Dice:  # Row 0 is always the constant 0, and stands for "no dice".
    int32_t constant
    int32_t minimum
    int32_t maximum
    int32_t mean  # In MEAN_SCALE.
    int32_t term_count
    int32_t first_name  # In Tables.names.
    int32_t name_count
    int32_t needs  # What its names need of a moment, as Need bits.
    Term terms[MAX_TERMS]
