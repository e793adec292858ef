"""Battles in which the user's `setup`, and the Processors that it adds, take part."""

import threading
from collections.abc import Callable

from affray._batch.arguments import Setup
from affray._batch.jobs.base import Job
from affray._batch.statistics.chunks import Chunk
from affray._battle.battle import Battle
from affray.spec import Scenario
from affray.systems.engine import BatchResults, StopFlag

_esper = threading.RLock()  # Its current world is global, and a Dask worker may have several threads.


class _Halted(BaseException):
    """Not an Exception, which a Processor might catch."""


class SetupJob(Job):
    """Each battle is a Battle, handed to `setup` and then run."""

    def __init__(self, scenario: Scenario, setup: Setup) -> None:
        super().__init__(scenario, setup)
        self._setup = setup

    def play(self, seed: int, first: int, count: int, stop_flag: StopFlag) -> Chunk | None:
        def check_halt(_: Battle) -> None:
            if stop_flag.requested:
                raise _Halted

        results = BatchResults(self.compiled.rulebook, self.compiled.terrain, first, count)
        numbers = range(first, first + count)
        try:
            with _esper:
                untallied = sum(not self._fight(seed, number, results, check_halt) for number in numbers)
        except _Halted:
            return None
        chunk = Chunk.of(results, first)
        chunk.totals.sums["untallied"] = untallied
        return chunk

    def _fight(self, seed: int, number: int, results: BatchResults, check_halt: Callable[[Battle], None]) -> bool:
        """Enter one battle in the results, and say whether all of it was tallied."""
        with Battle(self.scenario, seed, battle=number) as battle:
            results.watch(battle._engine)
            try:
                self._setup(battle)
                battle.run(check_halt)
            except Exception as error:
                error.add_note(f"This was in battle {number} of seed {seed}.")
                raise
            finally:
                is_whole = results.release(battle._engine)
            results.enter(battle._engine, number)
        return is_whole
