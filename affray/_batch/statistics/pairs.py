"""Two variants of a scenario, compared battle by battle on the same dice."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Scores(NamedTuple):
    """A team's, by battle. The types are small, since those of every variant are held at once."""

    wins: NDArray[np.bool_]
    margins: NDArray[np.int32]


@dataclass(slots=True)
class PairedSums:
    """Sums over the differences between one variant's battles and another's."""

    gains: int = 0  # Battles that only the one won.
    losses: int = 0
    margin: int = 0
    squared_margin: int = 0

    def add(self, one: Scores, other: Scores) -> None:
        margins = one.margins.astype(np.int64) - other.margins
        self.gains += int(np.count_nonzero(one.wins > other.wins))
        self.losses += int(np.count_nonzero(one.wins < other.wins))
        self.margin += int(margins.sum())
        self.squared_margin += int(margins @ margins)

    def swapped(self) -> "PairedSums":
        return PairedSums(self.losses, self.gains, -self.margin, self.squared_margin)
