"""Who plays a job: threads, processes or a cluster."""

import os
import warnings

from affray._batch.arguments import Options
from affray._batch.workers.base import Workers
from affray._batch.workers.threads import CallingThread, Threads
from affray._policies.players import has_bots


def start_workers(options: Options, *, wants_rows: bool, done: int = 0) -> Workers:
    """Workers that report progress onward from `done` battles. Raises AffrayError.

    Unless `wants_rows`, their chunks may hold only totals.
    """
    workers = _choose(options, wants_rows)
    workers.progress, workers.done = options.progress, done
    return workers


def _choose(options: Options, wants_rows: bool) -> Workers:
    if options.cluster is not None:
        from affray._batch.workers.cluster import Cluster

        return Cluster(options.cluster, wants_rows)
    count, by_value = int(options.workers or _cores()), has_bots(options.players)
    if options.setup is None and not by_value:
        return Threads(count)
    if count > 1:
        from affray._batch.workers.processes import CodeNotLoadedError, Processes

        try:
            return Processes(count, (options.setup, options.players), by_value)
        except CodeNotLoadedError as error:
            code = "the bots" if by_value else "setup"
            warnings.warn(f"playing on one core, since worker processes cannot load {code}: {error}", stacklevel=4)
    return CallingThread()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
