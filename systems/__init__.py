"""The six systems of a tick, as esper Processors over compiled bodies.

A battle's world holds one of each. They run from the highest `priority` down, and each receives `process(battle)`. Add
your own between any two with `esper.add_processor(mine, TacticsProcessor.priority - 1)`, or remove one and add another.
"""

from affray.systems._processors import (
    AttackProcessor,
    ConditionProcessor,
    MovementProcessor,
    TacticsProcessor,
    TurnProcessor,
    VictoryProcessor,
)

__all__ = [
    "AttackProcessor",
    "ConditionProcessor",
    "MovementProcessor",
    "TacticsProcessor",
    "TurnProcessor",
    "VictoryProcessor",
]


def __dir__() -> list[str]:
    return __all__
