"""Worker processes, for jobs that run Python."""

import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import connection
from typing import Any

from affray._batch.arguments import Setup
from affray._batch.jobs.base import Job
from affray._batch.statistics.chunks import Chunk
from affray._batch.workers.base import Submit, Timed, Workers, play_timed, unpickle_job
from affray.fastcore.errors import AffrayError
from affray.systems.engine import StopFlag

GRACE = 0.5  # Seconds that a dismissed worker has to notice, before it is ended wherever it is.

_dismissed = StopFlag()  # In a worker.


class SetupNotLoadedError(Exception):
    """Worker processes cannot load the user's `setup`. The message says why."""


class Processes(Workers):
    """Fresh interpreters: a fork would inherit the caller's threads and esper worlds. Raises SetupNotLoadedError."""

    def __init__(self, count: int, setup: Setup) -> None:
        super().__init__(count)
        context = multiprocessing.get_context("spawn")
        self._workers_end, self._parents_end = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(count, context, _start_worker, (self._workers_end,))
        try:
            self._start(setup)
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

    def _start(self, setup: Setup) -> None:
        try:
            pickled = pickle.dumps(setup)
            for loading in [self._pool.submit(_load, pickled) for _ in range(self.count)]:
                loading.result()
        except BrokenProcessPool as error:
            why = 'they did not start; a script needs `if __name__ == "__main__":` around the call'
            raise SetupNotLoadedError(why) from error
        except (pickle.PickleError, AttributeError, ImportError, TypeError) as error:
            raise SetupNotLoadedError(f"it must be a function at the top level of a module ({error})") from error

    def _submitter(self, job: Job, seed: int) -> Submit:
        return partial(self._pool.submit, partial(_play, pickle.dumps(job), seed))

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
