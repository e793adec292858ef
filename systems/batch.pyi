from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from affray.fastcore.grid import Terrain
from affray.fastcore.tables import Rulebook

MARGIN_SCALE: int
COLUMNS_PER_TEAM: int

class Column(IntEnum):
    WINNER = 0
    ENDING = 1
    ROUNDS = 2
    ACTIONS = 3
    DIGEST = 4
    FALLEN = 5
    HEALTH = 6
    MARGIN = 7

class Halt:
    requested: bool

class Ledger:
    rows: NDArray[np.int64]
    digest: int
    def __init__(self, rulebook: Rulebook, terrain: Terrain, first: int, count: int) -> None: ...
    def tallies(self) -> dict[str, NDArray[np.int64]]: ...
    def watch(self, store: object) -> None: ...
    def release(self, store: object) -> bool: ...
    def enter(self, store: object, number: int) -> None: ...

class Runner:
    def __init__(self, rulebook: Rulebook, terrain: Terrain) -> None: ...
    def play(self, seed: int, first: int, count: int, halt: Halt) -> Ledger | None: ...
