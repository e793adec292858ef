"""Battles that the user's own code takes part in."""

import threading
from collections.abc import Callable

from affray._batch.jobs.base import Job
from affray._batch.statistics.chunks import Chunk
from affray._battle.battle import Battle
from affray._compile import compile_scenario
from affray.spec import Scenario
from affray.systems.batch import Halt, Ledger

_esper = threading.RLock()  # Its current world is global, and a Dask worker may have several threads.


class _Halted(BaseException):
    """Not an Exception, which a Processor might catch."""


class SetupJob(Job):
    """Each battle is a Battle, handed to `setup` and then run."""

    def __init__(self, scenario: Scenario, seed: int, setup: Callable[[Battle], object]) -> None:
        self.scenario, self.seed, self._setup = scenario, seed, setup

    def play(self, first: int, count: int, halt: Halt) -> Chunk | None:
        def heed(_: Battle) -> None:
            if halt.requested:
                raise _Halted

        compiled = compile_scenario(self.scenario)
        ledger = Ledger(compiled.rulebook, compiled.terrain, first, count)
        try:
            with _esper:
                untallied = sum(not self._fight(number, ledger, heed) for number in range(first, first + count))
        except _Halted:
            return None
        chunk = Chunk.of(ledger, first)
        chunk.totals.sums["untallied"] = untallied
        return chunk

    def _fight(self, number: int, ledger: Ledger, heed: Callable[[Battle], None]) -> bool:
        """Enter one battle in the ledger, and say whether all of it was tallied."""
        with Battle(self.scenario, self.seed, battle=number) as battle:
            ledger.watch(battle._engine)
            try:
                self._setup(battle)
                battle.run(heed)
            except Exception as error:
                error.add_note(f"This was in battle {number} of seed {self.seed}.")
                raise
            finally:
                is_whole = ledger.release(battle._engine)
            ledger.enter(battle._engine, number)
        return is_whole
