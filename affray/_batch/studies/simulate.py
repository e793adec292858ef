"""One scenario, many times."""

import os
import time
from dataclasses import replace

from affray._batch.arguments import MOST_BATTLES, Options, Progress, Setup, battle_count, checked_options, fraction
from affray._batch.files.results_file import ResultsFile
from affray._batch.jobs import build_job
from affray._batch.jobs.base import Job
from affray._batch.origin import Origin
from affray._batch.statistics.chunks import Totals
from affray._batch.statistics.stopping import StoppingRule
from affray._batch.statistics.summary import Simulation, summarise
from affray._batch.workers import start_workers
from affray._batch.workers.base import Workers
from affray._policies.players import Players
from affray._scenario import ScenarioLike, as_scenario
from affray._spec.ais import STOCK_AIS
from affray._spec.model import FrozenDict
from affray.fastcore.errors import AffrayError

BATTLES = 10_000
SEARCH_SHARE = 100  # With `each_ai`, the search AI plays one battle in so many.
FEWEST_SEARCHED = 100


def simulate(
    scenario: ScenarioLike,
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
    each_ai: bool = False,
) -> Simulation:
    """Play battles 0, 1, 2, ... of a seed between AIs, and sum them up. No result depends on who played them.

    battles: how many; by default 10,000, or as many as `target_error` needs.
    seed: by default that of `out`, if it exists, or else one is drawn.
    target_error: stop once the half-width of each win rate's interval, and the draw rate's, is under this.
    out: a .csv or .parquet file, or a folder for Parquet parts, that gets a row for each battle. The battles that it
        already holds are not played again. If a build with another signature played them, it is only read.
        One that was begun before losses were counted is played again once, when it is first added to.
    workers: threads, or with a Bot or `setup` processes; by default one for each core.
    cluster: a Dask scheduler's address, or a `distributed.Client`, to play on instead.
    ai: by team, a stock AI's name, a Bot or a policy function, in place of the scenario's AI.
    setup: called with each Battle before it is run, to add Processors, say.
    progress: called now and then with the number of battles finished.
    each_ai: also play them under each stock AI, on every team that `ai` does not name, for the result's `by_ai`. The
        search AI is slow, and plays the first hundredth of them, but at least 100. `out` gets none of these.

    Raises AffrayError for a bad argument, a cluster that cannot be used, or an `out` that holds something else or
    cannot be written; and, naming the battle, if a Bot fails. Whatever a policy, `setup` or a Processor raises is
    passed on.
    """
    scenario = as_scenario(scenario)
    options, origin = checked_options(scenario, workers, cluster, ai, setup, progress)
    error = None if target_error is None else fraction("target_error", target_error)
    most = (MOST_BATTLES if error else BATTLES) if battles is None else battle_count(battles)
    job = build_job(scenario, options.players, setup)
    if each_ai and len(options.players) == len(scenario.teams):
        raise AffrayError("every team is given its AI, so there is none left for each stock AI to play")
    rule = StoppingRule(most, error, job.compiled)
    with (
        ResultsFile(out, [(scenario, {})], seed, rule, options.names) as results,
        start_workers(options, wants_rows=out is not None or error is not None, done=results.done) as pool,
    ):
        result = play_remaining(job, origin, pool, rule, results, 0)
        if not each_ai:
            return result
        return replace(result, by_ai=FrozenDict({ai: _under(ai, result, options, pool) for ai in STOCK_AIS}))


def battles_under(ai: str, battles: int) -> int:
    """How many of a simulation's battles `each_ai` has a stock AI play."""
    return min(battles, max(FEWEST_SEARCHED, battles // SEARCH_SHARE)) if ai == "search" else battles


def _under(ai: str, result: Simulation, options: Options, pool: Workers) -> Simulation:
    origin, battles = result._origin, battles_under(ai, result.battles)
    free = {team: ai for team in origin.scenario.teams if team not in options.players}
    if all(result.scenario.teams[team].ai == ai for team in free):
        pool.done += battles
        return result
    job, totals = build_job(origin.scenario, {**options.players, **free}, options.setup), Totals()
    start = time.perf_counter()
    for chunk in pool.play(job, result.seed, 0, battles):
        totals.add(chunk.totals)
    origin = replace(origin, ais={**origin.ais, **free})
    return summarise(job.scenario, job.compiled, origin, result.seed, totals, time.perf_counter() - start)


def play_remaining(
    job: Job, origin: Origin, pool: Workers, rule: StoppingRule, results: ResultsFile, variant: int
) -> Simulation:
    """Play the battles that one variant of `results` lacks, and sum up all that it then has."""
    if variant in results.uncounted:
        again = Totals()
        for chunk in pool.play(job, results.seed, 0, results.totals[variant].battles):
            again.add(chunk.totals)
        results.recount(variant, again)
    totals, stop = results.totals[variant], rule.battles
    resumed, start = totals.battles, time.perf_counter()
    while totals.battles < stop and not rule.is_met(totals):
        for chunk in pool.play(job, results.seed, totals.battles, stop):
            if (needed := rule.battles_needed(totals, chunk)) < chunk.count:
                stop = totals.battles + needed  # Tallies cannot be taken apart, so these are played again.
                break
            results.add(variant, job.compiled, chunk)
    seconds = time.perf_counter() - start
    return summarise(
        job.scenario, job.compiled, origin.warned(*results.warnings), results.seed, totals, seconds, resumed
    )
