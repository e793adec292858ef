"""The kernels, and the classes by which Python reads and changes a battle."""


cdef enum:  # See model/features.pxi.
    ONLY_FEW = 0
    ONLY_CROWDS = 0
    ONLY_CORE = 0


include "fastcore/kernels.pxi"

include "fastcore/model/fields.pxi"
include "fastcore/model/digest.pxi"

include "fastcore/rules/estimates.pxi"

include "fastcore/bindings/values.pxi"
include "fastcore/bindings/terrain.pxi"
include "fastcore/bindings/rulebook.pxi"
include "fastcore/bindings/formulas.pxi"
include "fastcore/bindings/workspace.pxi"
include "fastcore/bindings/footholds.pxi"
include "fastcore/bindings/store.pxi"
include "fastcore/bindings/validation.pxi"
include "fastcore/bindings/snapshots.pxi"
include "fastcore/bindings/maps.pxi"
include "fastcore/bindings/arena.pxi"
include "fastcore/bindings/reader.pxi"
include "fastcore/bindings/queries.pxi"
include "fastcore/bindings/editor.pxi"
include "fastcore/bindings/refitting.pxi"
