# Formulas apart from any battle.
# Uses model: dice; dice: code, means.

from libc.string cimport memset


def work_out_formula(dict row not None, values):
    """For a row of the dice table and its names' values: its value, or None if it has dice; and `mean_of` it."""
    cdef Dice dice
    cdef int32_t known[MAX_NAMES]
    memset(&dice, 0, sizeof(Dice))
    dice = _filled(dice, row)
    given = list(values)
    known = given + [0] * (MAX_NAMES - len(given))
    return None if dice.term_count else value_of(&dice, known), mean_of(&dice, known)
