"""The loop, specialised for any number of creatures and the core features."""


cdef enum:  # See fastcore/model/features.pxi.
    ONLY_FEW = 0
    ONLY_CROWDS = 0
    ONLY_CORE = 1


include "systems/kernels.pxi"
include "systems/loops/specialised.pxi"
