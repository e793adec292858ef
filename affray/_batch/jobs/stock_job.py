"""Battles between stock AIs, which never leave compiled code."""

from affray._batch.jobs.base import Job
from affray._batch.statistics.chunks import Chunk
from affray.systems.engine import Runner, StopFlag


class StockJob(Job):
    def play(self, seed: int, first: int, count: int, stop_flag: StopFlag) -> Chunk | None:
        if not hasattr(self._per_thread, "runner"):
            self._per_thread.runner = Runner(self.compiled.rulebook, self.compiled.terrain)
        results = self._per_thread.runner.play(seed, first, count, stop_flag)
        return results and Chunk.of(results, first)
