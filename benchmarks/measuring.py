"""Trials, and the figures that come of them."""

import gc
import statistics
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import affray

Trial = Callable[[], float]
"""Does a piece of work once, and returns what it measured."""

RATIO = "×"


@dataclass(frozen=True)
class Skipped:
    """Stands in for a trial that this machine cannot run."""

    reason: str


@dataclass(frozen=True)
class Figure:
    """What one side made of one piece of work, in each repeat. It has no samples if it was `skipped`."""

    work: str
    side: str
    unit: str
    samples: tuple[float, ...]
    skipped: str = ""

    @property
    def median(self) -> float:
        return statistics.median(self.samples)


@dataclass(frozen=True)
class Bench:
    """How thoroughly to measure. A `quick` bench only shows that the benchmarks work."""

    quick: bool

    def size(self, full: int, quick: int) -> int:
        return quick if self.quick else full

    def contest(
        self,
        work: str,
        unit: str,
        sides: Mapping[str, Trial | Skipped],
        ratios: Sequence[tuple[str, str]] = (),
        *,
        repeats: int = 7,
        warm_up: bool = True,
    ) -> Iterator[Figure]:
        """Run the sides in turn, there and back, and take each ratio within a repeat, so that drift cancels."""
        trials = {side: trial for side, trial in sides.items() if not isinstance(trial, Skipped)}
        samples: dict[str, list[float]] = {side: [] for side in trials}
        for trial in trials.values() if warm_up and not self.quick else ():
            trial()
        for repeat in range(self.size(repeats, 2)):
            gc.collect()
            for side in reversed(trials) if repeat % 2 else trials:
                samples[side].append(trials[side]())
        for side, entrant in sides.items():
            reason = entrant.reason if isinstance(entrant, Skipped) else ""
            yield Figure(work, side, unit, tuple(samples.get(side, ())), reason)
        for over, under in ratios:
            if over in samples and under in samples:
                quotients = tuple(a / b for a, b in zip(samples[over], samples[under], strict=True))
                yield Figure(work, f"{over} ÷ {under}", RATIO, quotients)


def seconds(work: Callable[[], object], calls: int = 1) -> float:
    """The wall-clock time of one call, averaged over so many."""
    start = time.perf_counter()
    for _ in range(calls):
        work()
    return (time.perf_counter() - start) / calls


def rate(count: int, work: Callable[[], object], calls: int = 1) -> Trial:
    """A trial of `work`, which does `count` things in a call."""
    return lambda: count / seconds(work, calls)


def scenario(name: str, overrides: Mapping[str, object] | None = None) -> affray.Scenario:
    """One of the benchmarks' own. They use no stock creature or weapon, so that tuning those moves no figure."""
    return affray.load(Path(__file__).with_name("scenarios") / f"{name}.toml", overrides=overrides or {})
