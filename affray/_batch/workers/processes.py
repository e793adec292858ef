"""Worker processes, for jobs that run Python."""

import multiprocessing
import os
import pickle
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import connection
from typing import Any

from affray._batch.jobs.base import Job, unpack
from affray._batch.workers.base import Pending, Timed, Workers, timed_play
from affray.fastcore.errors import AffrayError
from affray.systems.batch import Halt

GRACE = 0.5  # Seconds that a dismissed worker has to notice, before it is ended wherever it is.

_DIED = "a worker process died; workers=1 plays the battles in this process, where the cause will show"
_dismissed = Halt()  # In a worker.


class Processes(Workers):
    """Fresh interpreters: a fork would inherit the caller's threads and esper worlds."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        context = multiprocessing.get_context("spawn")
        self._leash, self._grip = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(workers, context, _start_worker, (self._leash,))
        self._parcel: tuple[Job, bytes] | None = None

    def objection_to(self, code: object) -> str | None:
        """Start the workers, and say why they cannot load a callable of the user's, if so."""
        try:
            parcel = pickle.dumps(code)
            for trial in [self._pool.submit(_load, parcel) for _ in range(self.workers)]:
                trial.result()
        except BrokenProcessPool:
            return 'they did not start; a script needs `if __name__ == "__main__":` around the call'
        except (pickle.PickleError, AttributeError, ImportError, TypeError) as error:
            return f"it must be a function at the top level of a module ({error})"
        return None

    def submit(self, job: Job, first: int, count: int, halt: Halt) -> Pending:
        if self._parcel is None or self._parcel[0] is not job:
            self._parcel = job, pickle.dumps(job)
        try:
            return self._pool.submit(_play, self._parcel[1], first, count)
        except BrokenProcessPool as error:
            raise AffrayError(_DIED) from error

    def wait_for(self, pending: Pending) -> Timed:
        try:
            return super().wait_for(pending)
        except BrokenProcessPool as error:
            raise AffrayError(_DIED) from error

    def close(self) -> None:
        self._grip.close()
        self._pool.shutdown(cancel_futures=True)
        self._leash.close()


def _start_worker(leash: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer.
    threading.Thread(target=_follow, args=(leash,), daemon=True).start()


def _follow(leash: Any) -> None:
    """The pipe's far end closes when the parent is done, and also when it is killed."""
    connection.wait([leash])
    _dismissed.requested = True
    time.sleep(GRACE)
    os._exit(1)


def _load(parcel: bytes) -> None:
    pickle.loads(parcel)


def _play(parcel: bytes, first: int, count: int) -> Timed:
    return timed_play(unpack(parcel), first, count, _dismissed)
