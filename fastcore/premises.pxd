# Constants that are false everywhere but in the express loops: see systems/dispatch.pyx.
#
# Kernels ask `is_hex(grid)` and the like, which heed these. Reading the field instead is as right, only slower there.
cdef extern from "premises.h" nogil:
    const bint UNWATCHED "AFFRAY_UNWATCHED"  # No event log, and no scripted dice.
    const bint PLAIN "AFFRAY_PLAIN"  # Squares, creatures of one cell, no objects and no goals.
    const bint ONLY_FEW "AFFRAY_ONLY_FEW"
    const bint ONLY_CROWDS "AFFRAY_ONLY_CROWDS"
