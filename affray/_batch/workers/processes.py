"""Worker processes, for jobs that run Python."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from multiprocessing import connection
from types import ModuleType
from typing import Any, TypeVar

import cloudpickle  # type: ignore[import-untyped]

from affray._batch.jobs.base import Job
from affray._batch.statistics.chunks import Chunk
from affray._batch.workers.base import Submit, Timed, Workers, play_timed, unpickle_job
from affray.fastcore.errors import AffrayError
from affray.systems.engine import StopFlag

GRACE = 0.5  # Seconds that a dismissed worker has to notice, before it is ended wherever it is.
MOST_PROCESSES = 61 if sys.platform == "win32" else sys.maxsize  # On Windows a pool can wait for no more.

T = TypeVar("T")

_dismissed = StopFlag()  # In a worker.


class CodeNotLoadedError(Exception):
    """Worker processes cannot load the user's functions. The message says why."""


class Processes(Workers):
    """Fresh interpreters: a fork would inherit the caller's threads and esper worlds.

    `code` holds the user's functions. They are sent by name, unless `by_value`: then lambdas and closures can go too,
    and the workers do not run the caller's script. Raises CodeNotLoadedError.
    """

    def __init__(self, count: int, code: object, by_value: bool) -> None:
        super().__init__(min(count, MOST_PROCESSES))
        self._by_value = by_value
        self._dumps: Callable[[object], bytes] = cloudpickle.dumps if by_value else pickle.dumps
        context = multiprocessing.get_context("spawn")
        self._workers_end, self._parents_end = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(self.count, context, _start_worker, (self._workers_end,))
        try:
            self._start(code)
        except BaseException:
            self._close()
            raise

    def play(self, job: Job, seed: int, first: int, stop: int) -> Iterator[Chunk]:
        try:
            yield from super().play(job, seed, first, stop)
        except BrokenProcessPool as error:
            raise AffrayError(
                "a worker process died; workers=1 plays the battles in this process, where the cause will show"
            ) from error

    def _start(self, code: object) -> None:
        with self._explaining():
            pickled = self._dumps(code)
        first = self._submit(_load, pickled)  # In a worker that is running a script with no guard, this must raise.
        with self._explaining():
            for loading in [first, *(self._submit(_load, pickled) for _ in range(self.count - 1))]:
                loading.result()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except BrokenProcessPool as error:
            guard = '; a script needs `if __name__ == "__main__":` around the call' * (not self._by_value)
            raise CodeNotLoadedError(f"they did not start{guard}") from error
        except Exception as error:  # An object may raise anything when it is pickled.
            why = "one cannot be pickled" if self._by_value else "it must be a function at the top level of a module"
            raise CodeNotLoadedError(f"{why} ({error})") from error

    def _submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        """The pool may start a worker now, and that first runs whatever script `__main__` is."""
        main = sys.modules["__main__"]
        try:
            if self._by_value:
                sys.modules["__main__"] = ModuleType("__main__")
            return self._pool.submit(function, *arguments)
        finally:
            sys.modules["__main__"] = main

    def _submitter(self, job: Job, seed: int) -> Submit:
        return partial(self._submit, _play, self._dumps(job), seed)

    def _close(self) -> None:
        self._parents_end.close()
        self._pool.shutdown(cancel_futures=True)
        self._workers_end.close()


def _start_worker(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer.
    threading.Thread(target=_exit_with_parent, args=(pipe,), daemon=True).start()


def _exit_with_parent(pipe: Any) -> None:
    """The pipe's far end closes when the parent is done, and also when it is killed."""
    connection.wait([pipe])
    _dismissed.requested = True
    time.sleep(GRACE)
    os._exit(1)


def _load(pickled: bytes) -> None:
    pickle.loads(pickled)


def _play(pickled: bytes, seed: int, first: int, count: int) -> Timed:
    return play_timed(unpickle_job(pickled), seed, _dismissed, first, count)
