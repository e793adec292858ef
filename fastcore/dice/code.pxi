# Running a formula's code, as operators.py defines it.
# Uses base: bits; model: dice.

from libc.stdint cimport int32_t, int64_t


cdef inline int64_t saturated(int64_t value, int64_t unit) noexcept nogil:
    return max(-MAX_TOTAL * unit, min(MAX_TOTAL * unit, value))


cdef inline int64_t floor_quotient(int64_t left, int64_t right) noexcept nogil:
    """Both fit 32 bits, in which a division is quicker."""
    if right == 0:
        return 0
    return <int32_t>left // <int32_t>right - (<int32_t>left % <int32_t>right != 0 and (left < 0) != (right < 0))


cdef inline int64_t mean_quotient(int64_t left, int64_t right, int64_t unit) noexcept nogil:
    """Less what rounding down loses on average."""
    cdef int64_t size = max(right, -right)
    return left * unit // right - unit * (size - unit) // (2 * size) if size >= unit else 0


cdef inline int64_t apply_operator(int opcode, bint rolled, int64_t left, int64_t right, int64_t unit) noexcept nogil:
    if opcode == CODE_MULTIPLY:
        return saturated(left * right // unit, unit)
    elif opcode == CODE_DIVIDE:
        return mean_quotient(left, right, unit) if unit > 1 and rolled else floor_quotient(left, right) * unit
    elif opcode == CODE_MIN:
        return min(left, right)
    elif opcode == CODE_MAX:
        return max(left, right)
    elif opcode == CODE_LESS:
        return unit * (left < right)
    elif opcode == CODE_AT_MOST:
        return unit * (left <= right)
    elif opcode == CODE_MORE:
        return unit * (left > right)
    elif opcode == CODE_AT_LEAST:
        return unit * (left >= right)
    elif opcode == CODE_EQUAL:
        return unit * (left == right)
    elif opcode == CODE_UNEQUAL:
        return unit * (left != right)
    elif opcode == CODE_AND:
        return unit * (left != 0 and right != 0)
    return unit * (left != 0 or right != 0)


cdef inline int64_t run_code(
    const Dice* dice, const int32_t* values, const int32_t* totals, int64_t unit
) noexcept nogil:
    """The result and the terms' `totals` are in parts of which `unit` make 1. Each caller has a constant for it."""
    cdef int64_t stack[MAX_STACK]
    cdef int64_t top = 0
    cdef int index, opcode, operand, depth = 0
    for index in range(dice.code_length):
        opcode, operand = dice.code[index] & ((1 << OPCODE_BITS) - 1), dice.code[index] >> OPCODE_BITS
        if opcode <= CODE_TERM:
            check(depth < MAX_STACK)
            stack[depth] = top
            depth += 1
            if opcode == CODE_NAME:
                top = saturated(values[operand], 1) * unit
            else:
                top = operand * unit if opcode == CODE_NUMBER else totals[operand]
        elif opcode <= CODE_NOT:
            top = -top if opcode == CODE_NEGATE else unit * (top == 0)
        else:
            check(depth > 1)
            depth -= 1
            if opcode <= CODE_SUBTRACT:
                top = stack[depth] + top if opcode == CODE_ADD else stack[depth] - top
            else:
                top = apply_operator(opcode, operand, saturated(stack[depth], unit), saturated(top, unit), unit)
    return saturated(top, unit)


cdef int result_of(const Dice* dice, const int32_t* values, const int32_t* totals) noexcept nogil:
    """Of a row with code, given the values of its names and what its terms rolled."""
    return <int>run_code(dice, values, totals, 1)


cdef inline int value_of(const Dice* dice, const int32_t* values) noexcept nogil:
    """Of a row that rolls nothing."""
    check(dice.term_count == 0)
    if dice.code_length == 1 and dice.name_count:  # A bare name, as many a `when` is.
        return <int>saturated(values[0], 1)
    return result_of(dice, values, values) if dice.code_length else dice.constant
