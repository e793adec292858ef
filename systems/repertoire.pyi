from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from affray.fastcore.actions import Order
from affray.fastcore.arena import Arena

class Mark(IntEnum):
    NOTHING = 0
    BEARING = 1
    ENEMY = 2
    ALLY = 3
    ONESELF = 4
    PART = 5
    ZONE = 6

class Repertoire:
    action_count: int
    feature_count: int
    def __init__(
        self,
        action_count: int,
        shared: Sequence[Sequence[int]],
        own: Sequence[tuple[int, Sequence[Sequence[int]]]],
        parts: Sequence[Sequence[int]],
        conditions: Sequence[int],
    ) -> None: ...

class Decision:
    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    def __init__(self, repertoire: Repertoire, arena: Arena, id: int) -> None: ...
    def order(self, number: int) -> Order | None: ...
