"""How many battles fit side by side."""

from affray._compile import Compiled
from affray.rl._encoding import numbering_of

_STATE_BYTES = 4096
_CREATURE_BYTES = 1024
_CELL_BYTES = 8


def lanes_within(budget: int, compiled: Compiled) -> int:
    """At least 1. It decides how battles are batched, so it is reckoned from the scenario and not from C's layout."""
    numbering, ground = numbering_of(compiled), compiled.scenario.map
    rows = 4 * len(numbering.features) + len(numbering.actions)
    cells = (ground.width + 2) * (ground.height + 2)
    return max(1, budget // (_STATE_BYTES + rows + _CREATURE_BYTES * compiled.creature_count + _CELL_BYTES * cells))
