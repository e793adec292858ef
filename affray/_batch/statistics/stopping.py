"""The rule that ends a batch once its intervals are narrow enough."""

from collections.abc import Sequence

import numpy as np

from affray._batch.statistics.chunks import DRAW, Chunk, Totals
from affray._batch.statistics.intervals import wilson_half_width
from affray._batch.statistics.summary import side_of
from affray._compile import Compiled


class Precision:
    """Met at the first battle after which the half-width of each win rate, and of the draw rate, is under `error`.

    That depends on the battles' results alone, so every way of cutting them into chunks finds the same one.
    """

    def __init__(self, compiled: Compiled, error: float) -> None:
        self._error = error
        self._outcomes: Sequence[list[int]] = [[DRAW], *(side_of(compiled, t) for t in range(len(compiled.teams)))]

    def is_met(self, totals: Totals) -> bool:
        return totals.battles > 0 and self._widest(totals) < self._error

    def battles_needed(self, before: Totals, chunk: Chunk) -> int:
        """How many of the chunk that follows `before` the batch needs."""
        # A half-width shrinks no faster than the battles grow, so most chunks need no closer look.
        if before.battles and self._widest(before) * before.battles / (before.battles + chunk.count) >= self._error:
            return chunk.count
        trials = np.arange(before.battles + 1, before.battles + chunk.count + 1)
        met = np.ones(chunk.count, np.bool_)
        for winners in self._outcomes:
            met &= wilson_half_width(before.wins(winners) + np.cumsum(chunk.won_by(winners)), trials) < self._error
        return int(met.argmax()) + 1 if met.any() else chunk.count

    def _widest(self, totals: Totals) -> float:
        return max(float(wilson_half_width(totals.wins(winners), totals.battles)) for winners in self._outcomes)
