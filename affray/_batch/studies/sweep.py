"""One scenario over a range of values."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice, product
from math import prod
from typing import Any

from affray._batch.arguments import Progress, Setup, battle_count, checked_options
from affray._batch.files.columns import Constant, LongNumber
from affray._batch.files.results_file import ResultsFile
from affray._batch.jobs import build_job
from affray._batch.origin import Origin
from affray._batch.statistics.stopping import StoppingRule
from affray._batch.statistics.summary import Simulation, StudyResult
from affray._batch.studies.simulate import play_remaining
from affray._batch.workers import start_workers
from affray._compile import compile_scenario
from affray._policies.players import Players, checked_players
from affray._scenario import ScenarioLike, as_scenario
from affray._scenario.checks import demand_round_limit
from affray._scenario.key_paths import parse_path
from affray._spec.model import FrozenDict, to_json_data
from affray._spec.names import quote
from affray.fastcore.errors import AffrayError
from affray.spec import Scenario, ScenarioError

BATTLES = 2_000
MOST_POINTS = 2_500


@dataclass(frozen=True, slots=True)
class Point:
    """One combination of a sweep's values, and what came of it."""

    values: Mapping[str, Any]
    simulation: Simulation


@dataclass(frozen=True, slots=True)
class Sweep(StudyResult):
    """The result of `sweep`. In `points` the last path varies fastest."""

    scenario: Scenario = field(repr=False)
    seed: int
    battles: int  # At each point.
    axes: Mapping[str, tuple[Any, ...]]
    points: tuple[Point, ...] = field(repr=False)
    seconds: float = field(compare=False)
    _origin: Origin = field(repr=False, compare=False)


def sweep(
    scenario: ScenarioLike,
    axes: Mapping[str, Iterable[Any]],
    battles: int = BATTLES,
    *,
    seed: int | None = None,
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    cluster: object = None,
    ai: Players | None = None,
    setup: Setup | None = None,
    progress: Progress | None = None,
) -> Sweep:
    """Simulate each combination of the values of one or two paths, such as {"creatures.ogre.hp": range(40, 90, 10)}.

    Every point plays the same `battles` of the same seed, so neighbours differ by the change more than by luck. The
    keyword arguments are those of `simulate`; `out` gets a column for each path.

    Raises as `simulate` does, and ScenarioError, before any battle, if a value does not suit its path.
    """
    scenario = as_scenario(scenario)
    options, origin = checked_options(scenario, workers, cluster, ai, setup, progress)
    battles, values = battle_count(battles), _read_axes(axes)
    settings = [FrozenDict(zip(values, each, strict=True)) for each in product(*values.values())]
    variants = [scenario.with_changes(setting) for setting in settings]
    for variant in variants:
        demand_round_limit(variant, "a batch")
    if len({tuple(team.name for team in compile_scenario(variant).teams) for variant in variants}) > 1:
        raise AffrayError("every point of a sweep must have the same teams")
    cells = [dict(zip(values, each, strict=True)) for each in product(*map(_cells, values.values()))]
    players, rule = checked_players(variants[0], ai), StoppingRule(battles, None, compile_scenario(variants[0]))
    with (
        ResultsFile(out, list(zip(variants, cells, strict=True)), seed, rule, options.names) as results,
        start_workers(options, wants_rows=out is not None, done=results.done) as pool,
    ):
        runs = [
            play_remaining(build_job(each, players, setup), replace(origin, scenario=each), pool, rule, results, index)
            for index, each in enumerate(variants)
        ]
    origin = origin.warned(*(each for run in runs for each in (*run._origin.scenario.warnings, *run._origin.warnings)))
    points = tuple(map(Point, settings, runs))
    return Sweep(scenario, results.seed, battles, values, points, sum(run.seconds for run in runs), origin)


def label_of(value: Any) -> str:
    """A value as it would be typed after --set PATH=."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _cells(values: tuple[Any, ...]) -> list[Constant]:
    """A column has one type: whole numbers if they all are, or else text."""
    if not all(type(value) is int for value in values):
        return list(map(label_of, values))
    return list(values if all(-(2**63) <= value < 2**63 for value in values) else map(LongNumber, values))


def _read_axes(axes: object) -> Mapping[str, tuple[Any, ...]]:
    if not isinstance(axes, Mapping) or not 1 <= len(axes) <= 2:
        raise AffrayError('a sweep takes one or two paths with their values, such as {"creatures.ogre.hp": [40, 60]}')
    read = {}
    for path, values in axes.items():
        is_list = isinstance(values, Iterable) and getattr(values, "ndim", None) != 0
        if isinstance(values, str | bytes | Mapping) or not is_list:
            raise AffrayError(f"the values of {path} must be a list or a range, not {quote(values)}")
        try:
            read[path] = tuple(to_json_data(value) for value in islice(values, MOST_POINTS + 1))
        except ScenarioError as error:
            raise ScenarioError(each._under(*parse_path(path)) for each in error.problems) from None
        if not read[path]:
            raise AffrayError(f"{path} has no values to sweep over")
    if prod(map(len, read.values())) > MOST_POINTS:
        raise AffrayError(f"a sweep has at most {MOST_POINTS:,} points; take longer steps")
    return FrozenDict(read)
