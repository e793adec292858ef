"""What a step up in each stat is worth to a team."""

import time
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, Literal

import numpy as np

from affray._batch.arguments import Progress, Setup, battle_count, checked_options, one_of, team_name
from affray._batch.jobs import build_job
from affray._batch.origin import Origin
from affray._batch.statistics import intervals
from affray._batch.statistics.chunks import Chunk, Totals
from affray._batch.statistics.intervals import Estimate
from affray._batch.statistics.pairs import PairedSums, Scores
from affray._batch.statistics.summary import Simulation, StudyResult, side_of, summarise, to_plain
from affray._batch.studies.creature_stats import STEPS, TeamStats, number_at, raised
from affray._batch.workers import start_workers
from affray._compile import compile_scenario
from affray._policies.players import Players
from affray._scenario import ScenarioLike, as_scenario
from affray._seeds import resolve_seed
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number
from affray.spec import Scenario, ScenarioError
from affray.systems.engine import MARGIN_SCALE, Column

Measure = Literal["win_rate", "margin"]

BATTLES = 5_000
HELD_BATTLES = 1 << 18  # Those of each variant that are held at once. Their squared margins fit in 64 bits.
LOPSIDED = 0.05  # This near to 0 or 1, a win rate hardly moves, and the margin ranks the stats.


@dataclass(frozen=True, slots=True)
class Weight:
    """How the team's win rate and margin change when a stat is raised by a step."""

    stat: str
    step: int
    win_rate: Estimate
    margin: Estimate


@dataclass(frozen=True, slots=True)
class Difference:
    """What a step in the `first` stat is worth, less what one in the `second` is.

    The intervals are widened for the number of pairs: 95 times in 100, all those of one measure hold together.
    """

    first: str
    second: str
    win_rate: Estimate
    margin: Estimate
    is_clear: bool  # Whether the two are shown to differ, in the measure that ranks them.


@dataclass(frozen=True, slots=True)
class Weights(StudyResult):
    """The result of `weights`. `stats` is ranked by the size of the change in the measure `ranked_by`."""

    scenario: Scenario = field(repr=False)
    seed: int
    battles: int  # For each stat.
    team: str
    creatures: tuple[str, ...]  # Those whose stats were raised.
    ranked_by: Measure
    stats: tuple[Weight, ...]
    baseline: Simulation = field(repr=False)
    seconds: float = field(compare=False)
    _differences: tuple[Difference, ...] = field(repr=False)
    _origin: Origin = field(repr=False, compare=False)

    @property
    def differences(self) -> tuple[Difference, ...]:
        """One for each pair of `stats`, in their order, that says whether the two really differ."""
        return self._differences

    def to_dict(self) -> dict[str, Any]:
        """What the command's --json prints."""
        return StudyResult.to_dict(self) | {"differences": to_plain(self._differences)}


def weights(
    scenario: ScenarioLike,
    battles: int = BATTLES,
    *,
    team: str | None = None,
    creature: str | None = None,
    stats: Mapping[str, int | None] | Iterable[str] | None = None,
    seed: int | None = None,
    workers: int | None = None,
    cluster: object = None,
    ai: Players | None = None,
    setup: Setup | None = None,
    progress: Progress | None = None,
) -> Weights:
    """Raise each stat in turn, and compare each battle with the same battle of the scenario as it is.

    team: whose stats and whose results; by default the first. Other teams keep their stats, even if they field the
        same kinds of creature.
    creature: raise the stats of this kind alone, and not of all the team's.
    stats: names, or a mapping of names to steps; by default all of hp, attack, damage, ac, soak, strength, dexterity,
        fortitude, reflex, will, action_points, reaction_points (each by 1) and speed (by 5 feet). A path to a number
        or to dice, such as "teams.militia.units.archer", is raised as it stands, whoever gains by it.

    The other keyword arguments are those of `simulate`. Raises as it does.
    """
    scenario = as_scenario(scenario)
    options, origin = checked_options(scenario, workers, cluster, ai, setup, progress)
    battles, seed = battle_count(battles), resolve_seed(seed)
    team = team_name(scenario, team)
    team_stats = TeamStats(scenario, team, creature)
    index = list(scenario.teams).index(team)
    changes, left_out = (
        _usual_changes(team_stats) if stats is None else (_chosen_changes(scenario, team_stats, stats), [])
    )
    for warning in left_out:
        warnings.warn(warning, stacklevel=2)
    job, baseline = build_job(scenario, options.players, setup), Totals()
    side = side_of(job.compiled, index)

    def scores(chunks: Iterable[Chunk], totals: Totals | None = None) -> Scores:
        wins, margins = [], []
        for chunk in chunks:
            wins.append(chunk.won_by(side))
            margins.append(chunk.column(Column.MARGIN, index).astype(np.int32))
            if totals is not None:
                totals.add(chunk.totals)
        return Scores(np.concatenate(wins), np.concatenate(margins))

    against_baseline = [PairedSums() for _ in changes]
    between = {pair: PairedSums() for pair in combinations(range(len(changes)), 2)}
    with start_workers(options, wants_rows=True) as pool:
        start, baseline_seconds = time.perf_counter(), 0.0
        for first in range(0, battles, HELD_BATTLES):
            stop, began = min(first + HELD_BATTLES, battles), time.perf_counter()
            before = scores(pool.play(job, seed, first, stop), baseline)
            baseline_seconds += time.perf_counter() - began
            jobs = (build_job(change.scenario, options.players, setup) for change in changes)
            after = [scores(pool.play(each, seed, first, stop)) for each in jobs]
            for sums, each in zip(against_baseline, after, strict=True):
                sums.add(each, before)
            for (one, other), sums in between.items():
                sums.add(after[one], after[other])
        seconds = time.perf_counter() - start
    summary = summarise(scenario, job.compiled, origin.warned(*left_out), seed, baseline, baseline_seconds)
    measure: Measure = "win_rate" if LOPSIDED <= summary.teams[team].win_rate <= 1 - LOPSIDED else "margin"
    found = [_weight(change, sums, battles) for change, sums in zip(changes, against_baseline, strict=True)]
    ranks = sorted(range(len(found)), key=lambda each: -abs(getattr(found[each], measure).value))
    between |= {(other, one): sums.swapped() for (one, other), sums in between.items()}
    pairs = [(found[one].stat, found[other].stat, between[one, other]) for one, other in combinations(ranks, 2)]
    return Weights(
        scenario=scenario,
        seed=seed,
        battles=battles,
        team=team,
        creatures=tuple(team_stats.kinds),
        ranked_by=measure,
        stats=tuple(found[each] for each in ranks),
        baseline=summary,
        seconds=seconds,
        _differences=tuple(_difference(*pair, battles, len(pairs), measure) for pair in pairs),
        _origin=summary._origin,
    )


@dataclass(frozen=True, slots=True)
class _RaisedStat:
    stat: str
    step: int
    scenario: Scenario

    def __post_init__(self) -> None:
        compile_scenario(self.scenario)  # So that a fault shows before any battle.


def _weight(change: _RaisedStat, sums: PairedSums, battles: int) -> Weight:
    margin = intervals.mean(sums.margin, sums.squared_margin, battles, MARGIN_SCALE)
    return Weight(change.stat, change.step, intervals.paired_difference(sums.gains, sums.losses, battles), margin)


def _difference(first: str, second: str, sums: PairedSums, battles: int, pairs: int, measure: Measure) -> Difference:
    z = intervals.joint_z(pairs)
    win_rate = intervals.paired_difference(sums.gains, sums.losses, battles, z)
    value, low, high = intervals.guarded_mean(sums.margin, sums.squared_margin, battles, MARGIN_SCALE, z)
    margin = Estimate(value, max(-2.0, low), min(2.0, high))
    return Difference(
        first, second, win_rate, margin, intervals.is_clear(win_rate if measure == "win_rate" else margin)
    )


def _usual_changes(team_stats: TeamStats) -> tuple[list[_RaisedStat], list[str]]:
    """Those that can be made, and a warning for each of the others."""
    changes, left_out = [], []
    for stat, step in STEPS.items():
        try:
            changes.append(_RaisedStat(stat, step, team_stats.with_raised(stat, step)))
        except ScenarioError as error:
            left_out.append(f"{stat} is left out, since it cannot be raised: {error}")
    return changes, left_out


def _chosen_changes(scenario: Scenario, team_stats: TeamStats, stats: object) -> list[_RaisedStat]:
    if not isinstance(stats, Iterable):
        raise AffrayError(f"stats must be names, or a mapping of names to steps, not {type(stats).__name__}")
    steps = stats if isinstance(stats, Mapping) else dict.fromkeys([stats] if isinstance(stats, str) else stats)
    if not steps:
        raise AffrayError("there are no stats to weigh")
    changes = []
    for given, wanted in steps.items():
        is_path = isinstance(given, str) and "." in given
        stat = given if is_path else one_of("stat", given, list(STEPS))
        step = STEPS.get(stat, 1) if wanted is None else whole_number(f"the step of {stat}", wanted, -(10**6), 10**6)
        if is_path:
            changed = scenario.with_changes({stat: raised(number_at(scenario, stat), step)})
        else:
            changed = team_stats.with_raised(stat, step)
        changes.append(_RaisedStat(stat, step, changed))
    return changes
