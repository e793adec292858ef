"""Small exact distributions, without NumPy and within a budget of work."""

from collections import defaultdict
from collections.abc import Callable
from math import comb

Chances = dict[int, float]


class OverBudgetError(Exception):
    """The work was not done, since it would cost too much."""


class Budget:
    """So many steps, each of about one multiplication."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OverBudgetError


def combine(function: Callable[[int, int], int], first: Chances, second: Chances, budget: Budget) -> Chances:
    """Of a function of two independent draws."""
    budget.spend(len(first) * len(second))
    result: Chances = defaultdict(float)
    for left, chance in first.items():
        for right, share in second.items():
            result[function(left, right)] += chance * share
    return result


def sum_of_ranks(die: Chances, count: int, ranks: range, budget: Budget) -> Chances:
    """Of the sum of those of `count` dice that have these ranks, where the lowest has rank 0.

    The faces are dealt out from the lowest up. `sums[n]` is for the cases in which n dice have been given a face.
    """
    sums: list[Chances] = [{0: 1.0}, *({} for _ in range(count))]
    for face, chance in sorted(die.items()):
        budget.spend(sum((len(each) + 1) * (count - placed) for placed, each in enumerate(sums)))
        for placed in reversed(range(count)):
            for more in range(1, count - placed + 1):
                weight = comb(count - placed, more) * chance**more
                gain = face * max(0, min(placed + more, ranks.stop) - max(placed, ranks.start))
                into = sums[placed + more]
                for total, share in sums[placed].items():
                    into[total + gain] = into.get(total + gain, 0.0) + share * weight
    return sums[count]


def mean_of_ranks(die: Chances, count: int, ranks: range) -> float:
    """The mean of `sum_of_ranks`: each rise from one face to the next counts for every kept die that reaches it."""
    ways = [comb(count, below) * max(0, ranks.stop - max(below, ranks.start)) for below in range(ranks.stop)]
    mean, previous, lower = 0.0, 0, 0.0
    for face, chance in sorted(die.items()):
        reach = max(0.0, 1 - lower)
        mean += (face - previous) * sum(n * lower**below * reach ** (count - below) for below, n in enumerate(ways))
        previous, lower = face, lower + chance
    return mean
