# The rules, as source for a module to include. Each file uses only those above it, which its "Uses" line names.

include "fastcore/base/bits.pxi"
include "fastcore/base/streams.pxi"

include "fastcore/model/features.pxi"
include "fastcore/model/state.pxi"
include "fastcore/model/events.pxi"

include "fastcore/dice/rolling.pxi"
include "fastcore/dice/bursts.pxi"

include "fastcore/space/geometry.pxi"
include "fastcore/space/lines.pxi"
include "fastcore/space/bitboards.pxi"
include "fastcore/space/occupancy.pxi"
include "fastcore/space/neighbours.pxi"
include "fastcore/space/openings.pxi"
include "fastcore/space/areas.pxi"

include "fastcore/creatures/weapons.pxi"
include "fastcore/creatures/derived.pxi"
include "fastcore/creatures/health.pxi"
include "fastcore/creatures/conditions.pxi"

include "fastcore/paths/search.pxi"
include "fastcore/paths/routes.pxi"
include "fastcore/paths/bearings.pxi"
include "fastcore/paths/destinations.pxi"
include "fastcore/paths/plains.pxi"
include "fastcore/paths/walking.pxi"
include "fastcore/paths/approach.pxi"

include "fastcore/rules/saving_throws.pxi"
include "fastcore/rules/attack_rolls.pxi"
include "fastcore/rules/damage.pxi"
include "fastcore/rules/effects.pxi"
include "fastcore/rules/strikes.pxi"
include "fastcore/rules/blasts.pxi"
include "fastcore/rules/legality.pxi"
include "fastcore/rules/choices.pxi"
include "fastcore/rules/initiative.pxi"
include "fastcore/rules/deployment.pxi"
include "fastcore/rules/setup.pxi"
