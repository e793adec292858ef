"""What a step up in each stat is worth to a team."""

import time
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from affray._batch.arguments import Progress, Setup, battle_count, checked_options, one_of, team_name
from affray._batch.jobs import build_job
from affray._batch.statistics import intervals
from affray._batch.statistics.chunks import Chunk, Integers, Totals
from affray._batch.statistics.intervals import Estimate
from affray._batch.statistics.summary import Simulation, StudyResult, side_of, summarise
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

BATTLES = 5_000
HELD_BATTLES = 1 << 18  # Battles of the baseline that are held at once.
LOPSIDED = 0.05  # This near to 0 or 1, a win rate hardly moves, and the margin ranks the stats.


@dataclass(frozen=True, slots=True)
class Weight:
    """How the team's win rate and margin change when a stat is raised by a step."""

    stat: str
    step: int
    win_rate: Estimate
    margin: Estimate


@dataclass(frozen=True, slots=True)
class Weights(StudyResult):
    """The result of `weights`. `stats` is ranked by the size of the change in the measure `ranked_by`."""

    scenario: Scenario = field(repr=False)
    seed: int
    battles: int  # For each stat.
    team: str
    creatures: tuple[str, ...]  # Those whose stats were raised.
    ranked_by: Literal["win_rate", "margin"]
    stats: tuple[Weight, ...]
    baseline: Simulation = field(repr=False)
    seconds: float = field(compare=False)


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
    options = checked_options(scenario, workers, cluster, ai, setup, progress)
    battles, seed = battle_count(battles), resolve_seed(seed)
    team = team_name(scenario, team)
    team_stats = TeamStats(scenario, team, creature)
    index = list(scenario.teams).index(team)
    changes = _usual_changes(team_stats) if stats is None else _chosen_changes(scenario, team_stats, stats)
    job, baseline = build_job(scenario, options.players, setup), Totals()
    side = side_of(job.compiled, index)

    def scores(chunks: Iterable[Chunk], totals: Totals | None = None) -> Integers:
        """The team's wins and margins, battle by battle."""
        parts = []
        for chunk in chunks:
            parts.append(np.stack([chunk.won_by(side), chunk.column(Column.MARGIN, index)]))
            if totals is not None:
                totals.add(chunk.totals)
        return np.hstack(parts)

    with start_workers(options, wants_rows=True) as pool:
        start, baseline_seconds = time.perf_counter(), 0.0
        for first in range(0, battles, HELD_BATTLES):
            stop, began = min(first + HELD_BATTLES, battles), time.perf_counter()
            before = scores(pool.play(job, seed, first, stop), baseline)
            baseline_seconds += time.perf_counter() - began
            for change in changes:
                after = scores(pool.play(build_job(change.scenario, options.players, setup), seed, first, stop))
                change.add(*(after - before))
        seconds = time.perf_counter() - start
    summary = summarise(scenario, job.compiled, seed, baseline, baseline_seconds)
    measure: Literal["win_rate", "margin"]
    measure = "win_rate" if LOPSIDED <= summary.teams[team].win_rate <= 1 - LOPSIDED else "margin"
    ranked = sorted((change.weight(battles) for change in changes), key=lambda each: -abs(getattr(each, measure).value))
    return Weights(scenario, seed, battles, team, tuple(team_stats.kinds), measure, tuple(ranked), summary, seconds)


@dataclass(slots=True)
class _RaisedStat:
    """A raised stat, and sums over its battles' differences from the baseline's."""

    stat: str
    step: int
    scenario: Scenario
    gains: int = 0
    losses: int = 0
    margin: int = 0
    squared_margin: int = 0

    def __post_init__(self) -> None:
        compile_scenario(self.scenario)  # So that a fault shows before any battle.

    def add(self, wins: Integers, margins: Integers) -> None:
        self.gains += int(np.count_nonzero(wins > 0))
        self.losses += int(np.count_nonzero(wins < 0))
        self.margin += int(margins.sum())
        self.squared_margin += int(margins @ margins)

    def weight(self, battles: int) -> Weight:
        margin = intervals.mean(self.margin, self.squared_margin, battles, MARGIN_SCALE)
        return Weight(self.stat, self.step, intervals.paired_difference(self.gains, self.losses, battles), margin)


def _usual_changes(team_stats: TeamStats) -> list[_RaisedStat]:
    changes = []
    for stat, step in STEPS.items():
        try:
            changes.append(_RaisedStat(stat, step, team_stats.with_raised(stat, step)))
        except ScenarioError as error:
            warnings.warn(f"{stat} is left out, since it cannot be raised: {error}", stacklevel=3)
    return changes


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
