"""The distribution of each team's losses, in a few columns whatever the team's size."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

from affray._batch.report.blocks import Table
from affray._batch.report.numbers import share, span
from affray._batch.statistics.losses import Losses, Toll
from affray._batch.statistics.summary import Simulation

WENT_DOWN, FALL, DIE, DYING = "go down", "fall", "die", "are left dying"
MOST_COLUMNS = 7
MOST_WIDE_COLUMNS = 5
SMALL_TEAM = 10  # It has a column for each number of creatures.


class Histogram(NamedTuple):
    labels: list[str]  # Numbers of creatures, or runs of them.
    shares: dict[str, list[float]]  # Of the battles: by fate, then label.


def losses_by_team(result: Simulation) -> dict[str, Losses]:
    return {name: team.losses for name, team in result.teams.items() if team.losses}


def tolls_of(losses: Losses) -> dict[str, Toll]:
    """By fate, but for those that would say nothing."""
    raised = {WENT_DOWN: losses.went_down} if losses.went_down != losses.fallen else {}
    return raised | {FALL: losses.fallen, DIE: losses.dead} | ({DYING: losses.dying} if losses.dying.mean else {})


def histogram(losses: Losses, most: int) -> Histogram:
    tolls = tolls_of(losses)
    runs = _runs(sorted({lost for toll in tolls.values() for lost in toll.counts}), losses.fielded, most)
    labels = [f"{run[0]:,}" if len(run) == 1 else f"{run[0]:,}–{run[-1]:,}" for run in runs]
    return Histogram(labels, {fate: _shares(toll.counts, runs) for fate, toll in tolls.items()})


def distributions(result: Simulation) -> Iterator[Table]:
    for name, losses in losses_by_team(result).items():
        labels, shares = histogram(losses, MOST_COLUMNS if losses.fielded < 1000 else MOST_WIDE_COLUMNS)
        rows = [
            (fate, *(share(each) if each else "-" for each in shares[fate]), f"{toll.mean:,.{2 * (toll.mean < 100)}f}")
            for fate, toll in tolls_of(losses).items()
        ]
        yield Table((f"of {losses.fielded:,} in {name}", *labels, "mean"), rows, "<>")


def risks(result: Simulation) -> Table:
    """The chances that a game master asks about, with their intervals."""
    rows = []
    for name, losses in losses_by_team(result).items():
        chances = losses.went_down.at_least_one, losses.dead.at_least_one, losses.all_fall
        rows.append((name, *(f"{share(each.value)} ({span(each.low, each.high, 1)})" for each in chances)))
    return Table(("team", "anyone goes down", "anyone dies", "all fall"), rows, "<>")


def _runs(seen: list[int], fielded: int, most: int) -> list[range]:
    """They cover the numbers seen, in at most `most` unless the team is small. None and all have runs of their own."""
    if (top := max(fielded, seen[-1])) <= SMALL_TEAM:
        return [range(lost, lost + 1) for lost in range(top + 1)]
    ends = [range(lost, lost + 1) for lost in dict.fromkeys((0, fielded)) if lost in (seen[0], seen[-1])]
    inner = [lost for lost in seen if not any(lost in end for end in ends)]
    if not inner:
        return ends
    low, high = inner[0], inner[-1]
    steps = (digit * 10**power for power in count() for digit in (1, 2, 3, 5))
    step = next(step for step in steps if high // step - low // step < most - len(ends))
    starts = range(low - low % step, high + 1, step)
    runs = [range(max(start, low), min(start + step, high + 1)) for start in starts]
    return sorted([*ends, *runs], key=lambda run: run.start)


def _shares(counts: Mapping[int, int], runs: list[range]) -> list[float]:
    battles = [0] * len(runs)
    for lost, number in counts.items():
        battles[bisect_right(runs, lost, key=lambda run: run.start) - 1] += number
    return [each / sum(battles) for each in battles]
