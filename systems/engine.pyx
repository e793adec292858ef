"""The general loop, and the classes by which Python runs battles."""


cdef enum:  # See fastcore/model/features.pxi.
    ONLY_FEW = 0
    ONLY_CROWDS = 0
    ONLY_CORE = 0


include "systems/kernels.pxi"

include "systems/loops/dispatch.pxi"

include "systems/search/margins.pxi"
include "systems/search/playouts.pxi"
include "systems/search/search.pxi"
include "systems/search/pondering.pxi"
include "systems/search/candidates.pxi"

include "systems/runners/engine.pxi"
include "systems/runners/batch.pxi"
include "systems/runners/duel.pxi"
include "systems/runners/forecast.pxi"

include "systems/learning/observations.pxi"
include "systems/learning/surroundings.pxi"
include "systems/learning/ripples.pxi"
include "systems/learning/verdicts.pxi"
include "systems/learning/action_space.pxi"
include "systems/learning/lockstep.pxi"
