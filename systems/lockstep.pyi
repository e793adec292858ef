import numpy as np
from numpy.typing import NDArray

from affray.fastcore.arena import Arena
from affray.fastcore.grid import Terrain
from affray.fastcore.tables import Rulebook
from affray.systems.batch import Halt
from affray.systems.repertoire import Repertoire

class Lockstep:
    stores: tuple[object, ...]
    teams: NDArray[np.int32]
    creatures: NDArray[np.int32]
    endings: NDArray[np.int32]
    winners: NDArray[np.int32]
    def __init__(
        self,
        rulebook: Rulebook,
        terrain: Terrain,
        repertoire: Repertoire,
        minds: list[int],
        count: int,
        shaping: float = 0,
    ) -> None: ...
    def begin(self, lanes: NDArray[np.int64], seed: int, numbers: NDArray[np.uint64]) -> None: ...
    def step(
        self,
        lanes: NDArray[np.int64],
        actions: NDArray[np.int64] | None,
        observations: NDArray[np.float32],
        masks: NDArray[np.uint8],
        rewards: NDArray[np.float32] | None = None,
        halt: Halt | None = None,
    ) -> int | None: ...
    def observation_of(self, index: int, team: int) -> NDArray[np.float32]: ...
    def copy_to(self, index: int, arena: Arena) -> None: ...
