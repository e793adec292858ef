"""The workers of a Dask cluster. Dask plays a lost worker's chunks again elsewhere, and they come out the same."""

import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from math import inf
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from affray._batch.jobs.base import Job
from affray._batch.workers.base import Pending, Submit, Timed, Workers
from affray._extras import require
from affray._version import SIGNATURE, __version__
from affray.fastcore.errors import AffrayError

CONNECT_SECONDS = 10.0  # To wait for the scheduler, and for its first worker.
RECOUNT_SECONDS = 2.0  # Between two counts of the workers.
POLL_SECONDS = 0.005

# A worker needs this signature to play the same battles, and this version to read the pickled jobs.
_BUILD = f"affray {__version__} (signature {SIGNATURE})"
_PURPOSE = "running on a cluster"
_LOST = "the connection to the Dask scheduler was lost"


class Cluster(Workers):
    """The workers of a scheduler's address; or of a Client or a Dask cluster, which stays the caller's to close."""

    longest_chunk = 1.0  # A task costs the scheduler some milliseconds.
    shortest_chunk = 0.05

    def __init__(self, cluster: object, wants_rows: bool) -> None:
        super().__init__()
        self._distributed = require("distributed", "cluster", _PURPOSE)
        self._wants_rows = wants_rows
        self._summons: Any = None
        self._owns_client = not isinstance(cluster, self._distributed.Client)
        self._client: Any = self._connect(cluster) if self._owns_client else cluster
        self._build_there, self._play_there = _remote_functions(_BUILD)
        try:
            self._inspect()
        except BaseException:
            self._close()
            raise

    def _connect(self, address: object) -> Any:
        is_address = isinstance(address, str) and address.strip()
        if not is_address and not isinstance(address, self._distributed.deploy.Cluster):
            wanted = "a scheduler's address or a distributed.Client, or a Dask cluster"
            raise AffrayError(f"cluster must be {wanted}, not {address!r}")
        try:
            return self._distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise AffrayError(f"no Dask scheduler answers at {address}: {error}") from error

    def _inspect(self) -> None:
        if self._client.status != "running":
            raise AffrayError(f"the Dask client is {self._client.status}")
        if not self._client.nthreads():
            self._await_a_worker()
        for worker, build in self._client.run(self._build_there, on_error="ignore").items():
            if build != _BUILD:
                raise AffrayError(_mismatch(f"the worker at {worker}", build))
        self._count_workers()

    def _await_a_worker(self) -> None:
        """An adaptive cluster starts one only for a task, and keeps it while the task's result is held."""
        self._summons = self._client.submit(self._build_there, pure=False)
        deadline = time.monotonic() + CONNECT_SECONDS
        while not self._summons.done():
            time.sleep(POLL_SECONDS)
            self._demand_connection()
            if time.monotonic() > deadline:
                if not (self._client.nthreads() or getattr(self._client.cluster, "plan", None)):
                    raise AffrayError("the cluster has no workers; start one with `dask worker ADDRESS`")
                warnings.warn("the cluster's first worker has yet to start; waiting for it", stacklevel=1)
                deadline = inf

    def _count_workers(self) -> None:
        threads = sum(self._client.nthreads().values())
        if not threads:
            warnings.warn("the cluster has lost all its workers; waiting for another", stacklevel=1)
        self.count, self._counted = max(1, threads), time.monotonic()

    def _demand_connection(self) -> None:
        if self._client.status != "running":
            raise AffrayError(_LOST)

    def _submitter(self, job: Job, seed: int) -> Submit:
        pickled = cloudpickle.dumps(job)

        def submit(first: int, count: int) -> Pending:
            self._demand_connection()
            arguments = pickled, seed, first, count, self._wants_rows
            pending: Pending = self._client.submit(self._play_there, *arguments, pure=False, priority=-first)
            return pending

        return submit

    def _wait_for(self, pending: Pending) -> Timed:
        """It polls, since a Dask future's `result` can fail if its timeout falls just as the result arrives."""
        try:
            while not pending.done():
                time.sleep(POLL_SECONDS)
                self._demand_connection()
                if time.monotonic() - self._counted > RECOUNT_SECONDS:
                    self._count_workers()
            answer: Timed | str = pending.result()
        except self._distributed.KilledWorker as error:
            raise AffrayError(f"worker after worker died while playing the same battles: {error}") from error
        except (CancelledError, self._distributed.comm.CommClosedError) as error:
            raise AffrayError(_LOST) from error
        if not isinstance(answer, tuple):
            raise AffrayError(_mismatch("a worker that joined the cluster", answer))
        return answer

    def _close(self) -> None:
        if self._summons:
            self._summons.release()
        if self._owns_client:
            self._client.close()


def _remote_functions(wanted: str) -> tuple[Callable[[], str], Callable[..., object]]:
    """Nested functions are pickled whole, so these load on a scheduler or a worker with any affray, or none."""

    def build() -> str:
        try:
            import affray._version as there
        except ImportError:
            return "no affray"
        signature = getattr(there, "SIGNATURE", None)
        return f"affray {there.__version__}" + (f" (signature {signature})" if signature else "")

    def affray_battles(pickled: bytes, seed: int, first: int, count: int, wants_rows: bool) -> object:
        if build() != wanted:
            return build()
        from affray._batch.workers.base import play_timed, unpickle_job
        from affray.systems.engine import StopFlag

        chunk, seconds = play_timed(unpickle_job(pickled), seed, StopFlag(), first, count)
        if chunk and not wants_rows:  # They outweigh its totals a thousand times.
            chunk.rows = chunk.rows[:, :0].copy()
        return chunk, seconds

    return build, affray_battles


def _mismatch(worker: str, build: str) -> str:
    return f"{worker} has {build}, and this is {_BUILD}; install the same build on every worker"
