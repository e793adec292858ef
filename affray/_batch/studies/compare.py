"""Two AIs against each other, with sides swapped."""

import os
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real

from affray._batch.arguments import Options, Progress, Setup, battle_count, fraction, recorded_names
from affray._batch.files.match_file import MatchFile
from affray._batch.jobs.match_job import MatchJob
from affray._batch.statistics import matches
from affray._batch.statistics.intervals import Estimate
from affray._batch.statistics.matches import Standing
from affray._batch.statistics.sequential import SequentialRule, SequentialTest
from affray._batch.statistics.stopping import Rule, StoppingRule
from affray._batch.statistics.summary import StudyResult
from affray._batch.workers import start_workers
from affray._batch.workers.base import Workers
from affray._policies.players import AI, checked_ai, name_of
from affray._scenario import ScenarioLike, as_scenario
from affray._spec.model import FrozenDict
from affray._spec.names import quote
from affray.fastcore.errors import AffrayError
from affray.spec import Scenario

MOST_ELO = 1000  # Of a hypothesis.


@dataclass(frozen=True, slots=True)
class Comparison(StudyResult):
    """The result of `compare`, from the first AI's point of view. Intervals are 95% ones."""

    scenario: Scenario = field(repr=False)
    seed: int
    battles: int  # Each was played twice.
    first: str
    second: str
    wins: int
    draws: int
    losses: int
    score: Estimate  # A win counts 1 and a draw a half, so equals score 0.5 however uneven the sides are.
    better: str | None  # "first" or "second", if the interval leaves out 0.5.
    sides: Mapping[str, Standing]  # By the first team of the side that the first AI played.
    seconds: float = field(compare=False)
    elo: Estimate  # The score, as a lead in Elo points.
    pairs: tuple[int, ...]  # The battles in whose two games it took 0, ½, 1, 1½ and 2 points.
    sprt: SequentialTest | None


def compare(
    scenario: ScenarioLike,
    first: AI,
    second: AI,
    battles: int = 10_000,
    *,
    seed: int | None = None,
    workers: int | None = None,
    cluster: object = None,
    progress: Progress | None = None,
    sprt: Sequence[float] | None = None,
    alpha: float = 0.05,
    beta: float = 0.05,
    out: str | os.PathLike[str] | None = None,
    setup: Setup | None = None,
) -> Comparison:
    """Play each of `battles` battles twice from the same start, with each AI on each side, and score the first AI.

    An AI is a stock one's name, a Bot or a policy function, and plays all the teams of its side.

    sprt: `(elo0, elo1)`, to stop as soon as a sequential test tells which of these the first AI's lead is; `battles`
        is then the most to play. `alpha` is its chance of wrongly accepting `elo1`, and `beta` of wrongly `elo0`.

    The other arguments are as in `simulate`; `progress` counts to twice `battles`. Raises as `simulate` does, and
    AffrayError unless the scenario has exactly two sides.
    """
    scenario = as_scenario(scenario)
    players, battles = {"first": checked_ai(first), "second": checked_ai(second)}, battle_count(battles)
    test = None if sprt is None else _sequential_rule(battles, sprt, alpha, beta)
    options = match_options(workers, cluster, progress, setup, players)
    job = MatchJob(scenario, players["first"], players["second"], setup)
    rule = test or StoppingRule(battles, None, job.compiled)
    names = {role: name_of(ai) for role, ai in players.items()}
    with (
        MatchFile(out, [(scenario, {**names, "scenario": scenario.name})], seed, rule, options.names) as results,
        start_workers(options, wants_rows=out is not None or test is not None, done=results.done) as pool,
    ):
        found = play_match(job, pool, rule, results, 0, names["first"], names["second"])
    return replace(found, sprt=test.test(results.totals[0])) if test else found


def match_options(
    workers: int | None, cluster: object, progress: Progress | None, setup: Setup | None, players: Mapping[str, AI]
) -> Options:
    """Workers count pairs, and `progress` is told of games."""
    options = Options(workers, cluster, progress, setup, players, recorded_names(setup, players))
    return options if progress is None else replace(options, progress=lambda pairs: progress(2 * pairs))


def play_match(
    job: MatchJob, pool: Workers, rule: Rule, results: MatchFile, match: int, first: str, second: str
) -> Comparison:
    """Play the pairs that one match of `results` lacks, and sum up all that it then has."""
    totals, seed, start = results.totals[match], results.seed_of(match), time.perf_counter()
    for chunk in () if rule.is_met(totals) else pool.play(job, seed, totals.battles, rule.battles):
        if (needed := rule.battles_needed(totals, chunk)) < chunk.count:
            chunk = matches.chunk_of_pairs(chunk.first, chunk.rows[:, :needed])
        results.add(match, job.compiled, chunk)
        if totals.battles < rule.battles and rule.is_met(totals):
            break
    pairs = matches.pairs_of(totals)
    both = matches.standing_of(pairs)
    return Comparison(
        scenario=job.scenario,
        seed=seed,
        battles=totals.battles,
        first=first,
        second=second,
        wins=both.wins,
        draws=both.draws,
        losses=both.losses,
        score=both.score,
        better="first" if both.score.low > 0.5 else "second" if both.score.high < 0.5 else None,
        sides=FrozenDict({name: matches.side_standing(pairs, side) for side, name in enumerate(job.leaders)}),
        seconds=time.perf_counter() - start,
        elo=matches.elo_of(both.score, 2 * totals.battles),
        pairs=tuple(matches.pentanomial(pairs).tolist()),
        sprt=None,
    )


def _sequential_rule(battles: int, sprt: object, alpha: object, beta: object) -> SequentialRule:
    elos = [float(each) for each in sprt if isinstance(each, Real)] if isinstance(sprt, Sequence) else []
    if not (isinstance(sprt, Sequence) and len(sprt) == len(elos) == 2 and -MOST_ELO <= elos[0] < elos[1] <= MOST_ELO):
        raise AffrayError(
            f"sprt takes two leads in Elo, from {-MOST_ELO:,} to {MOST_ELO:,} and the lower first, such as 0 and 20; "
            f"not {quote(sprt)}"
        )
    errors = fraction("alpha", alpha), fraction("beta", beta)
    if sum(errors) >= 1:
        raise AffrayError("alpha and beta are the chances of a wrong answer, and must add up to less than 1")
    return SequentialRule(battles, elos[0], elos[1], *errors)
