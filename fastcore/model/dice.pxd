# Dice and formulas, as rows of the tables.

from libc.stdint cimport int8_t, int16_t, int32_t


cdef enum:
    MAX_TERMS = 8
    MAX_NAMES = 16
    MAX_CODE = 64
    MAX_STACK = 32  # Half of MAX_CODE, since every number after the first needs an operator too.
    MAX_EXPLOSIONS = 20  # Of one die.
    MAX_TOTAL = 10000000  # Arithmetic saturates here, either side of zero.
    OPCODE_BITS = 5


cdef enum Opcode:  # For a stack machine. An operator's operand is 1 if dice went into its result.
    CODE_NUMBER  # Pushes its operand.
    CODE_NAME  # Pushes the value of the name with that index.
    CODE_TERM  # Pushes the total of the term with that index.
    CODE_NEGATE
    CODE_NOT
    CODE_ADD  # A sum is saturated only where something else uses it.
    CODE_SUBTRACT
    CODE_MULTIPLY
    CODE_DIVIDE
    CODE_MIN
    CODE_MAX
    CODE_LESS
    CODE_AT_MOST
    CODE_MORE
    CODE_AT_LEAST
    CODE_EQUAL
    CODE_UNEQUAL
    CODE_AND
    CODE_OR


cdef struct Term:
    int32_t sides
    int16_t count
    int8_t keep  # 0: all; otherwise so many, whatever its sign. With a keep, count <= 100.
    int8_t sign  # 1 in a row with code.
    int16_t first_rank  # Of those kept, where the lowest die has rank 0.
    int16_t once  # Whether a reroll stands, whatever it shows.
    int16_t first_reroll  # The faces that are rolled again: never all of them.
    int16_t reroll_count
    int16_t first_explosion  # The faces that add another roll.
    int16_t explosion_count
    int32_t mean  # In MEAN_SCALE, and saturated. Only in a row with names.


cdef struct Dice:  # Row 0 is always the constant 0, and stands for "no dice".
    int32_t constant  # Added to the terms; 0 in a row with code.
    int32_t minimum
    int32_t maximum
    int32_t mean  # In MEAN_SCALE, with each name as 1.
    int16_t is_simple  # It has no code, and one term, which keeps all its dice.
    int16_t code_length  # 0 for a constant, or a sum of dice that are each rolled once.
    int32_t term_count  # 0 exactly if it rolls nothing.
    int32_t first_name  # In Tables.names.
    int32_t name_count
    int32_t needs  # What its names need of a moment, as Need bits.
    Term terms[MAX_TERMS]
    int32_t code[MAX_CODE]  # Each is an operand, shifted left by OPCODE_BITS, and an Opcode.
