"""The rule that ends a simulation: at a number of battles, or once its intervals are narrow enough."""

from typing import Protocol

import numpy as np

from affray._batch.statistics.chunks import DRAW, Chunk, Totals
from affray._batch.statistics.intervals import wilson_half_width
from affray._batch.statistics.summary import side_of
from affray._compile import Compiled


class Rule(Protocol):
    battles: int  # The most.

    def is_met(self, totals: Totals) -> bool: ...

    def battles_needed(self, before: Totals, chunk: Chunk) -> int: ...


class StoppingRule:
    """Met after `battles`, or sooner if each win rate and the draw rate then have a half-width under `error`.

    That depends on the battles' results alone, so every way of cutting them into chunks stops at the same one.
    """

    def __init__(self, battles: int, error: float | None, compiled: Compiled) -> None:
        self.battles, self._error = battles, error
        self._outcomes = [[DRAW], *(side_of(compiled, team) for team in range(len(compiled.teams)))]

    def is_met(self, totals: Totals) -> bool:
        if self._error and totals.battles and self._widest(totals) < self._error:
            return True
        return totals.battles >= self.battles

    def battles_needed(self, before: Totals, chunk: Chunk) -> int:
        """How many of the chunk that follows `before` the simulation needs."""
        if not self._error:
            return chunk.count
        if self.is_met(before):
            return 0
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
