"""The value of a path that brings a team to a wanted rate."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from affray._batch.arguments import (
    MOST_BATTLES,
    Progress,
    Setup,
    battle_count,
    checked_options,
    fraction,
    one_of,
    team_name,
)
from affray._batch.jobs import build_job
from affray._batch.origin import Origin
from affray._batch.statistics import intervals
from affray._batch.statistics.chunks import Totals
from affray._batch.statistics.intervals import Estimate
from affray._batch.statistics.summary import StudyResult, side_of
from affray._batch.studies.creature_stats import number_at, raised
from affray._batch.studies.search import Search, compare_to_target
from affray._batch.workers import start_workers
from affray._compile import compile_scenario
from affray._policies.players import Players
from affray._scenario import ScenarioLike, as_scenario
from affray._seeds import resolve_seed
from affray.fastcore.dice.notation import parse_dice
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number
from affray.spec import Scenario

Measure = Literal["win_rate", "no_losses"]

BATTLES = 5_000
SEARCH_SHARE = 4  # A value near the target gets this many times `battles`, so the search errs less than its check.
MEASURES = {"win_rate": "win rate", "no_losses": "chance of losing nobody"}


@dataclass(frozen=True, slots=True)
class Probe:
    """The rate that was measured at one value."""

    value: int | str
    rate: Estimate
    battles: int


@dataclass(frozen=True, slots=True)
class Balance(StudyResult):
    """The result of `balance`.

    `bracket` is the two neighbouring values that the search ended between, measured again on battles that it did not
    see, and `value` is the nearer of them to the target. `verified` says that those battles bear the search out.
    """

    scenario: Scenario = field(repr=False)
    seed: int
    path: str
    team: str
    measure: Measure
    target: float
    value: int | str
    rate: Estimate
    bracket: tuple[Probe, Probe]
    verified: bool
    probes: tuple[Probe, ...] = field(repr=False)  # The search's, by value.
    seconds: float = field(compare=False)
    _origin: Origin = field(repr=False, compare=False)


def balance(
    scenario: ScenarioLike,
    path: str,
    battles: int = BATTLES,
    *,
    team: str | None = None,
    target: float = 0.5,
    measure: Measure = "win_rate",
    within: Sequence[int] | None = None,
    seed: int | None = None,
    workers: int | None = None,
    cluster: object = None,
    ai: Players | None = None,
    setup: Setup | None = None,
    progress: Progress | None = None,
) -> Balance:
    """Search for the value at `path` that gives `team`, by default the first, a `target` rate.

    path: to a whole number, such as a count of units, or to dice, whose constant is then varied.
    battles: how many check each of the two values found. They are battles 0 onward, so `simulate` repeats them.
    measure: "win_rate", or "no_losses" for the chance that none of the team's creatures falls.
    within: the lowest and highest number to try. By default, the present one give or take 7 times its size, and at
        least 20, as far as the scenario allows.

    The other keyword arguments are those of `simulate`. Raises as it does, and AffrayError, naming the nearest rate,
    if no value in the range reaches the target.
    """
    scenario = as_scenario(scenario)
    options, origin = checked_options(scenario, workers, cluster, ai, setup, progress)
    battles, seed = battle_count(battles), resolve_seed(seed)
    name, target = team_name(scenario, team), fraction("target", target)
    measure = "win_rate" if one_of("measure", measure, list(MEASURES)) == "win_rate" else "no_losses"
    variable, index = _Variable(scenario, path, within), list(scenario.teams).index(name)

    def successes(number: int, first: int, stop: int) -> int:
        job, totals = build_job(variable.scenario_at(number), options.players, setup), Totals()
        for chunk in pool.play(job, seed, first, stop):
            totals.add(chunk.totals)
        return totals.wins(side_of(job.compiled, index)) if measure == "win_rate" else totals.sums[f"no losses {index}"]

    def searched(number: int, first: int, stop: int) -> int:
        return successes(number, MOST_BATTLES + first, MOST_BATTLES + stop)

    def probe(number: int, hits: int, trials: int) -> Probe:
        return Probe(variable.value_at(number), intervals.rate(hits, trials), trials)

    with start_workers(options, wants_rows=False) as pool:
        start = time.perf_counter()
        search = Search(searched, variable.is_valid, target, SEARCH_SHARE * battles)
        numbers = search.bracket(variable.start, variable.low, variable.high)
        probes = tuple(probe(number, *search.counts[number]) for number in sorted(search.counts))
        if numbers is None:
            nearest = probe(search.nearest(), successes(search.nearest(), 0, battles), battles)
            raise AffrayError(
                f"no value of {path} from {probes[0].value} to {probes[-1].value} gives {name} a {MEASURES[measure]} "
                f"of {100 * target:g}%. The nearest found is {nearest.rate.value:.1%}, at {nearest.value}. "
                "Try another path, or a wider range if the scenario allows one."
            )
        hits = [successes(number, 0, battles) for number in numbers]
        seconds = time.perf_counter() - start
    bracket = probe(numbers[0], hits[0], battles), probe(numbers[1], hits[1], battles)
    best = min(bracket, key=lambda each: abs(each.rate.value - target))
    verified = abs(sum(compare_to_target(each, battles, target) for each in hits)) < 2
    return Balance(
        scenario, seed, path, name, measure, target, best.value, best.rate, bracket, verified, probes, seconds, origin
    )


class _Variable:
    """What `balance` varies: the whole number at a path, or the constant of the dice there."""

    def __init__(self, scenario: Scenario, path: str, within: Sequence[int] | None) -> None:
        self._scenario, self._path = scenario, path
        self.scenario_at = cache(self._scenario_at)
        if within is not None:
            self.low, self.high = _read_range(within)
        self._present = self.low if within is not None and not self._is_set() else number_at(scenario, path)
        dice = None if isinstance(self._present, int) else parse_dice(self._present)
        self._origin = int(self._present) if dice is None else dice.constant
        if within is None:
            span = max(20, 7 * abs(self._origin if dice is None else round(dice.mean)))
            self.low, self.high = self._origin - span, self._origin + span
        self.start = min(max(self._origin, self.low), self.high)
        self.scenario_at(self.start)

    def value_at(self, number: int) -> int | str:
        value: int | str = raised(self._present, number - self._origin)
        return value

    def is_valid(self, number: int) -> bool:
        try:
            self.scenario_at(number)
        except AffrayError:
            return False
        return True

    def _scenario_at(self, number: int) -> Scenario:
        changed = self._scenario.with_changes({self._path: self.value_at(number)})
        compile_scenario(changed)
        return changed

    def _is_set(self) -> bool:
        try:
            return self._scenario.value_at(self._path) is not None
        except AffrayError:  # A mistake in the path shows when a value is put there.
            return False


def _read_range(within: object) -> tuple[int, int]:
    if not isinstance(within, tuple | list) or len(within) != 2:
        raise AffrayError(f"within must be the lowest and the highest number to try, not {within!r}")
    low = whole_number("the range's low end", within[0], -(10**9), 10**9 - 1)
    return low, whole_number("the range's high end", within[1], low + 1, 10**9)
