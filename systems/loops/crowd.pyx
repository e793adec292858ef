"""The loop, specialised for more than FEW creatures and no features."""


cdef enum:  # See fastcore/model/features.pxi.
    ONLY_FEW = 0
    ONLY_CROWDS = 1
    ONLY_CORE = 0


include "systems/kernels.pxi"
include "systems/loops/specialised.pxi"
