"""A distribution drawn in text."""

from collections.abc import Mapping
from itertools import accumulate

from affray._cli.terminal import print_table

_ROWS = 24
_BAR = 40
_TAIL = 0.0005  # Where there are too many values for the rows, this much at each end joins the outermost row.


def print_histogram(chances: Mapping[int, float], heading: str) -> None:
    """Print the chance of each value or run of values, and of at least that much."""
    values = sorted(chances)
    first, last = values[0], values[-1]
    if len(values) > _ROWS:
        reached = list(zip(values, accumulate(chances[value] for value in values), strict=True))
        first = next(value for value, total in reached if total >= _TAIL)
        last = next((value for value, total in reached if total >= 1 - _TAIL), last)
    step = 1 if len(values) <= _ROWS else (last - first) // _ROWS + 1
    runs: dict[int, list[int]] = {}
    for value in values:
        runs.setdefault((min(max(value, first), last) - first) // step, []).append(value)
    shares = [sum(chances[value] for value in run) for run in runs.values()]
    rows = [(heading, "chance", "at least", "")]
    for index, (run, share) in enumerate(zip(runs.values(), shares, strict=True)):
        label = str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}"
        rows.append((label, percent(share), percent(sum(shares[index:])), "█" * round(_BAR * share / max(shares))))
    print_table(rows, ">>><")


def percent(chance: float) -> str:
    return "<0.01%" if 0 < chance < 0.00005 else f"{chance:.2%}"
