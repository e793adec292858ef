from array import array
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from affray.fastcore.dice.notation import Dice

_Out: TypeAlias = NDArray[np.int16 | np.int32] | array[int]

HAS_AVX2: bool
MOST_FLOTTO_ROUNDS: int

def expand_seed(seed: int) -> list[int]: ...
def fill_rolls(out: _Out, words: Sequence[int], dice: Dice, *, portable: bool = False) -> None: ...
def fill_flotto(
    out: _Out, words: Sequence[int], damage: Dice, bonus: int, ac: int, soak: int, *, portable: bool = False
) -> None: ...
