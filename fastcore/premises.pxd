# Constants that are false everywhere but in the express loops: see systems/dispatch.pyx.
#
# Kernels ask `is_hex(grid)` and the like, which heed these. Reading the field instead is as right, only slower there.
cdef extern from "premises.h" nogil:
    const bint PLAIN "AFFRAY_PLAIN"  # Squares and creatures of one cell; no objects, goals, log or scripted dice.
    const bint ONLY_FEW "AFFRAY_ONLY_FEW"
    const bint ONLY_CROWDS "AFFRAY_ONLY_CROWDS"
