"""Workers, and the dealing of a job's battles among them."""

import time
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol, Self

from affray._batch.jobs.base import Job
from affray._batch.statistics.chunks import Chunk
from affray.systems.batch import Halt

LARGEST_CHUNK = 1 << 16  # Battles. It bounds memory, and keeps a chunk's squared margins within 64 bits.
GROWTH = 16  # A chunk is at most this many times the size of the one whose pace it is cut by.
POLL = 0.1  # Seconds. Windows does not deliver Ctrl-C to a thread that waits with no timeout.

Timed = tuple[Chunk | None, float]


class Pending(Protocol):
    def result(self, timeout: float | None = None) -> Timed: ...
    def done(self) -> bool: ...
    def cancel(self) -> object: ...


def timed_play(job: Job, first: int, count: int, halt: Halt) -> Timed:
    start = time.perf_counter()
    return job.play(first, count, halt), time.perf_counter() - start


class Workers:
    """Workers that play chunks. As a context manager it lets them go at the end."""

    workers = 1
    backlog = 3  # Chunks handed out for each worker, so that none waits while an earlier chunk is finished.
    longest_chunk = 0.1  # Seconds: long enough to hide a chunk's cost, which is 0.2 ms between threads.
    shortest_chunk = 0.002

    def submit(self, job: Job, first: int, count: int, halt: Halt) -> Pending:
        raise NotImplementedError

    def close(self) -> None:
        """Let the workers go."""

    def wait_for(self, pending: Pending) -> Timed:
        while not pending.done():
            with suppress(TimeoutError):
                return pending.result(POLL)
        return pending.result()  # So a TimeoutError that the job itself raised is not taken for the wait's.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def play(self, job: Job, first: int, stop: int) -> Generator[Chunk, None, None]:
        """Yield battles [first, stop) in order. Closing the iterator abandons the rest.

        Chunks are cut by the pace so far, and shrink toward the end so that all workers finish together.
        """
        halt = Halt()
        queue: deque[Pending] = deque()
        fewest = most = 1
        try:
            while queue or first < stop:
                while first < stop and len(queue) < self.backlog * self.workers:
                    count = min(max(fewest, (stop - first) // (2 * self.workers)), most)
                    count = min(job.chunk_end(first + count), stop) - first
                    queue.append(self.submit(job, first, count, halt))
                    first += count
                chunk, seconds = self.wait_for(queue[0])
                queue.popleft()
                assert chunk is not None, "only this iterator's end halts its chunks"
                pace = chunk.count / max(seconds, 1e-6)
                most = max(1, min(int(pace * self.longest_chunk), GROWTH * chunk.count, LARGEST_CHUNK))
                fewest = max(1, int(pace * self.shortest_chunk))
                yield chunk
        finally:
            halt.requested = True
            for pending in queue:
                pending.cancel()


class Threads(Workers):
    """Threads of this process, for jobs that release the GIL."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._pool = ThreadPoolExecutor(workers, "affray")

    def submit(self, job: Job, first: int, count: int, halt: Halt) -> Pending:
        return self._pool.submit(timed_play, job, first, count, halt)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


class CallingThread(Workers):
    """The calling thread alone, for jobs that use esper, whose current world is global."""

    backlog = 1

    def submit(self, job: Job, first: int, count: int, halt: Halt) -> Pending:
        played: Future[Timed] = Future()
        played.set_result(timed_play(job, first, count, halt))
        return played
