# The data of a battle and the classes that own it: all that the compiled modules share.

include "fastcore/model/dice.pxd"
include "fastcore/model/effects.pxd"
include "fastcore/model/passives.pxd"
include "fastcore/model/tables.pxd"
include "fastcore/model/features.pxd"
include "fastcore/model/grid.pxd"
include "fastcore/model/events.pxd"
include "fastcore/model/workspace.pxd"
include "fastcore/model/state.pxd"
include "fastcore/model/fields.pxd"
include "fastcore/model/outcomes.pxd"

include "fastcore/bindings/classes.pxd"

cdef uint64_t digest_of(const Battle* b) noexcept nogil
cdef size_t size_of_block(const Battle* b) noexcept nogil
cdef void copy_battle(Battle* copy, const Battle* b, void* block) noexcept nogil
