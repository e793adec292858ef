"""One scenario, many times."""

import time
from collections.abc import Callable
from contextlib import closing

from affray._batch.chunks import Totals
from affray._batch.crews import Threads, count_workers
from affray._batch.jobs import CompiledJob, unattended
from affray._batch.summary import Simulation, summarise
from affray._numbers import whole_number
from affray._seeds import resolve_seed
from affray.spec import Scenario


def simulate(
    scenario: Scenario,
    battles: int = 10_000,
    *,
    seed: int | None = None,
    workers: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Play battles 0 to `battles` - 1 of a seed, and sum them up. Raises AffrayError."""
    battles = whole_number("battles", battles, 1, 2**53)
    job, totals = CompiledJob(unattended(scenario), resolve_seed(seed)), Totals()
    start = time.perf_counter()
    with Threads(count_workers(workers)) as crew, closing(crew.play(job, 0, battles)) as chunks:
        for chunk in chunks:
            totals.add(chunk.totals)
            if progress:
                progress(totals.battles)
        return summarise(job.scenario, job.seed, totals, time.perf_counter() - start)
