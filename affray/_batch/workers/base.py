"""What all workers have in common: the dealing of a job's battles among them."""

import pickle
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from functools import lru_cache
from typing import Self

from affray._batch.arguments import Progress
from affray._batch.jobs.base import Job, take_finished
from affray._batch.statistics.chunks import Chunk
from affray.systems.engine import StopFlag

LARGEST_CHUNK = 1 << 16  # Battles. It bounds memory, and keeps a chunk's squared margins within 64 bits.
GROWTH = 16  # A chunk is at most this many times the size of the one whose pace it is cut by.
POLL = 0.1  # Seconds. Windows does not deliver Ctrl-C to a thread that waits with no timeout.

Timed = tuple[Chunk | None, float]
Pending = Future[Timed]  # Or a Dask future, which has the same methods.
Submit = Callable[[int, int], Pending]  # Given a chunk's first battle and its count.


class Workers(ABC):
    """Workers that play one job at a time. As a context manager it lets them go at the end."""

    backlog = 3  # Chunks handed out for each worker, so that none waits while an earlier chunk is finished.
    longest_chunk = 0.1  # Seconds: long enough to hide a chunk's cost, which is 0.2 ms between threads.
    shortest_chunk = 0.002

    def __init__(self, count: int = 1) -> None:
        self.count = count
        self.progress: Progress | None = None
        self.done = 0  # Battles, of all jobs.
        self._stop_flag = StopFlag()
        self._queue: deque[Pending] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._abandon()
        finally:
            self._close()

    def play(self, job: Job, seed: int, first: int, stop: int) -> Iterator[Chunk]:
        """Yield battles [first, stop) in order. A chunk counts as done when the caller comes back for the next.

        The caller may stop early: the next `play`, or the end of the context, abandons the rest. Chunks are cut by
        the pace so far, and shrink toward the end so that all workers finish together. If a battle fails, those
        before it are yielded first.
        """
        self._abandon()
        submit, queue = self._submitter(job, seed), self._queue
        fewest = most = backlog = 1
        shares = 2 * self.count if self.count > 1 else 1
        while queue or first < stop:
            while first < stop and len(queue) < backlog * self.count:
                size = min(max(fewest, (stop - first) // shares), most)
                size = min(job.chunk_end(first + size), stop) - first
                queue.append(submit(first, size))
                first += size
            try:
                chunk, seconds = self._wait_for(queue[0])
            except Exception as error:
                if finished := take_finished(error):
                    yield finished
                raise
            queue.popleft()
            assert chunk is not None, "only abandoned chunks are halted"
            pace = chunk.count / max(seconds, 1e-6)
            most = max(1, min(int(pace * self.longest_chunk), GROWTH * chunk.count, LARGEST_CHUNK))
            fewest = max(1, int(pace * self.shortest_chunk))
            backlog = 1 if most == GROWTH * chunk.count else self.backlog  # While chunks grow, more would be too small.
            yield chunk
            self.done += chunk.count
            if self.progress:
                self.progress(self.done)

    @abstractmethod
    def _submitter(self, job: Job, seed: int) -> Submit:
        """The function that hands out the job's chunks."""

    def _wait_for(self, pending: Pending) -> Timed:
        while not pending.done():
            with suppress(TimeoutError):
                return pending.result(POLL)
        return pending.result()  # So a TimeoutError that the job itself raised is not taken for the wait's.

    def _abandon(self) -> None:
        self._stop_flag.requested = True
        self._stop_flag = StopFlag()
        while self._queue:
            self._queue.pop().cancel()

    def _close(self) -> None:  # noqa: B027
        """Let the workers go, if there are any but the caller."""


def play_timed(job: Job, seed: int, stop_flag: StopFlag, first: int, count: int) -> Timed:
    start = time.perf_counter()
    return job.play(seed, first, count, stop_flag), time.perf_counter() - start


@lru_cache(maxsize=4)
def unpickle_job(pickled: bytes) -> Job:
    """So another process compiles a job once, however many of its chunks it plays."""
    job: Job = pickle.loads(pickled)
    return job
