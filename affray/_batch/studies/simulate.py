"""One scenario, many times."""

import os
import time
from contextlib import closing

from affray._batch.arguments import battle_count, fraction
from affray._batch.files.results_file import ResultsFile
from affray._batch.jobs.base import Job, admit
from affray._batch.options import MOST_BATTLES, Options, Progress, Setup
from affray._batch.statistics.stopping import Precision
from affray._batch.statistics.summary import Simulation, summarise
from affray._batch.workers.base import Workers
from affray._compile import compile_scenario
from affray._policies.players import Players
from affray.spec import Scenario

BATTLES = 10_000


def simulate(
    scenario: Scenario,
    battles: int | None = None,
    *,
    seed: int | None = None,
    target_error: float | None = None,
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    cluster: object = None,
    ai: Players | None = None,
    setup: Setup | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play battles 0, 1, 2, ... of a seed between AIs, and sum them up. No result depends on who played them.

    battles: how many; by default 10,000, or as many as `target_error` needs.
    seed: by default that of `out`, if it exists, or else one is drawn.
    target_error: stop once the half-width of each win rate's interval, and the draw rate's, is under this.
    out: a .csv or .parquet file, or a folder for Parquet parts, that gets a row for each battle. The battles that it
        already holds are not played again.
    workers: threads, or with `setup` processes; by default one for each core.
    cluster: a Dask scheduler's address, or a `distributed.Client`, to play on instead.
    ai: by team, a stock AI's name or a policy function, in place of the scenario's AI.
    setup: called with each Battle before it is run, to add Processors, say.
    progress: called now and then with the number of battles finished.

    Raises AffrayError for a bad argument, a cluster that cannot be used, or an `out` that holds something else or
    cannot be written. Whatever a policy, `setup` or a Processor raises is passed on.
    """
    admit(scenario, ai, refereed=setup is not None)
    options = Options(workers, cluster, setup, progress, ai)
    precision = None
    if target_error is not None:
        precision = Precision(compile_scenario(scenario), fraction("target_error", target_error))
    stop = (MOST_BATTLES if precision else BATTLES) if battles is None else battle_count(battles)
    with (
        ResultsFile(out, [(scenario, {})], seed, stop, options.users_code()) as journal,
        options.crew(wants_rows=out is not None or precision is not None) as crew,
    ):
        return play_out(crew, options.job(scenario, journal.seed), journal, 0, stop, progress, precision)


def play_out(
    crew: Workers,
    job: Job,
    journal: ResultsFile,
    run: int,
    stop: int,
    progress: Progress | None,
    precision: Precision | None = None,
) -> Simulation:
    """Bring one of the journal's runs up to `stop` battles, or to the precision."""
    totals = journal.totals[run]
    resumed, start = totals.battles, time.perf_counter()
    while totals.battles < stop and not (precision and precision.is_met(totals)):
        with closing(crew.play(job, totals.battles, stop)) as chunks:
            for chunk in chunks:
                if precision and (needed := precision.battles_needed(totals, chunk)) < chunk.count:
                    stop = totals.battles + needed  # Tallies cannot be taken apart, so these are played again.
                    break
                journal.add(run, chunk)
                if progress:
                    progress(journal.battles)
                if precision and precision.is_met(totals):
                    break
    return summarise(job.scenario, job.seed, totals, time.perf_counter() - start, resumed)
