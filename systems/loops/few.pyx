"""The loop, specialised for up to FEW creatures and no features."""


cdef enum:  # See fastcore/model/features.pxi.
    ONLY_FEW = 1
    ONLY_CROWDS = 0
    ONLY_CORE = 0


include "systems/kernels.pxi"
include "systems/loops/specialised.pxi"
