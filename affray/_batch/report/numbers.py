"""Figures, as a report words them."""

from collections.abc import Sequence
from math import ceil, floor

from affray._batch.statistics.intervals import Estimate


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def span(low: float, high: float, places: int = 2) -> str:
    return f"{100 * low:.{places}f}–{high:.{places}%}"


def share(part: float) -> str:
    """It is rounded to neither none nor all."""
    return "<0.1%" if 0 < part < 0.0005 else ">99.9%" if 0.9995 <= part < 1 else f"{part:.1%}"


def rough_chance(chance: Estimate) -> str:
    """In whole percents. What never or always happened is given by the bound of its interval."""
    if chance.value < 0.005:
        return f"under {ceil(100 * chance.high)}%"
    return f"over {floor(100 * chance.low)}%" if chance.value >= 0.995 else f"{chance.value:.0%}"


def give_or_take(estimate: Estimate) -> str:
    """The longer arm of a rate's interval, in percentage points."""
    arm = 100 * max(estimate.high - estimate.value, estimate.value - estimate.low)
    amount = f"{arm:.0f}" if arm >= 0.95 else f"{max(arm, 0.1):.1f}"
    return f"give or take {amount} point{'s' * (amount != '1')}"


def listed(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)
