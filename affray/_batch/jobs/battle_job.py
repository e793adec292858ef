"""Battles in which Python takes part: bots, or the user's `setup` and the Processors that it adds."""

import threading
from collections.abc import Callable

from affray._batch.arguments import Setup
from affray._batch.jobs.base import Job, keep_finished
from affray._batch.statistics.chunks import Chunk
from affray._battle.battle import Battle
from affray._policies.players import Players
from affray._policies.seating import seat
from affray.spec import Scenario
from affray.systems.engine import BatchResults, StopFlag

_esper = threading.RLock()  # Its current world is global, and a Dask worker may have several threads.


class _Halted(BaseException):
    """Not an Exception, which a Processor might catch."""


class BattleJob(Job):
    """Each battle is a Battle, which is given its players, handed to `setup` and then run."""

    def __init__(self, scenario: Scenario, players: Players, setup: Setup | None) -> None:
        super().__init__(scenario, players, setup)
        self._players, self._setup = {team: ai for team, ai in players.items() if not isinstance(ai, str)}, setup

    def play(self, seed: int, first: int, count: int, stop_flag: StopFlag) -> Chunk | None:
        def check_halt(_: Battle) -> None:
            if stop_flag.requested:
                raise _Halted

        # Tallies cannot be taken apart. So that a bot which fails costs no finished battle, each has its own.
        size = 1 if self._players else count
        finished: list[Chunk] = []
        try:
            with _esper:
                for start in range(first, first + count, size):
                    finished.append(self._fight_all(seed, range(start, start + size), check_halt))
        except _Halted:
            return None
        except Exception as error:
            keep_finished(error, Chunk.joined(finished) if finished else None)
            raise
        return Chunk.joined(finished)

    def _fight_all(self, seed: int, numbers: range, check_halt: Callable[[Battle], None]) -> Chunk:
        results = BatchResults(self.compiled.rulebook, self.compiled.terrain, numbers.start, len(numbers))
        untallied = sum(not self._fight(seed, number, results, check_halt) for number in numbers)
        chunk = Chunk.of(results, numbers.start)
        chunk.totals.sums["untallied"] = untallied
        return chunk

    def _fight(self, seed: int, number: int, results: BatchResults, check_halt: Callable[[Battle], None]) -> bool:
        """Enter one battle in the results, and say whether all of it was tallied."""
        with Battle(self.scenario, seed, battle=number) as battle:
            results.watch(battle._engine)
            try:
                seat(battle, self._players)
                if self._setup is not None:
                    self._setup(battle)
                battle.run(check_halt)
            except Exception as error:
                if (place := f"in battle {number} of seed {seed}") not in str(error):
                    error.add_note(f"This was {place}.")
                raise
            finally:
                is_whole = results.release(battle._engine)
            results.enter(battle._engine, number)
        return is_whole
