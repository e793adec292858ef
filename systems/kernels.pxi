# The rules, the AIs and the loop, as source for a module to include.

from affray.fastcore.core cimport *

include "fastcore/kernels.pxi"

include "systems/ai/common.pxi"
include "systems/ai/armament.pxi"
include "systems/ai/brute.pxi"
include "systems/ai/random.pxi"
include "systems/ai/tactical/worth.pxi"
include "systems/ai/tactical/chances.pxi"
include "systems/ai/tactical/called_shots.pxi"
include "systems/ai/tactical/effect_values.pxi"
include "systems/ai/tactical/attack_values.pxi"
include "systems/ai/tactical/survey.pxi"
include "systems/ai/tactical/place_values.pxi"
include "systems/ai/tactical/actions.pxi"
include "systems/ai/tactical/prospects.pxi"
include "systems/ai/tactical/retreat.pxi"
include "systems/ai/tactical/stops.pxi"
include "systems/ai/tactical/plans.pxi"
include "systems/ai/tactical/planning.pxi"
include "systems/ai/tactical/charges.pxi"
include "systems/ai/tactical/habits.pxi"
include "systems/ai/tactical/decisions.pxi"
include "systems/ai/controllers.pxi"

include "systems/tick/spending.pxi"
include "systems/tick/reactions.pxi"
include "systems/tick/turns.pxi"
include "systems/tick/tactics.pxi"
include "systems/tick/movement.pxi"
include "systems/tick/attacks.pxi"
include "systems/tick/conditions.pxi"
include "systems/tick/victory.pxi"

include "systems/loops/groups.pxi"
include "systems/loops/loop.pxi"
