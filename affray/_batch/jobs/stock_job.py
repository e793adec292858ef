"""Battles between stock AIs, which never leave compiled code."""

from affray._batch.jobs.base import Job
from affray._batch.jobs.runners import Runners
from affray._batch.statistics.chunks import Chunk
from affray.spec import Scenario
from affray.systems.engine import StopFlag


class StockJob(Job):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self._runners = Runners(self.compiled)

    def play(self, seed: int, first: int, count: int, stop_flag: StopFlag) -> Chunk | None:
        with self._runners.borrowed() as runner:
            results = runner.play(seed, first, count, stop_flag)
        return None if results is None else Chunk.of(results, first)
