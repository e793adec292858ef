"""Finding where a noisy rate crosses a target, over whole numbers."""

from collections.abc import Callable, Iterator
from math import sqrt

SIGMAS = 3.0  # Wider than a 95% interval, since a search looks many times and each wrong turn is final.
FIRST_LOOK = 128

CountSuccesses = Callable[[int, int, int], int]
"""The successes at a number in trials [first, stop). Equal trials at two numbers share their luck."""


def compare_to_target(successes: int, trials: int, target: float) -> int:
    """-1 if the rate is clearly under the target, 1 if it is clearly over, and otherwise 0."""
    excess = successes - target * trials
    return 0 if abs(excess) <= SIGMAS * sqrt(target * (1 - target) * trials) + 0.5 else 1 if excess > 0 else -1


class Search:
    """It steps out from a start, twice as far each time, until it passes the target, and then bisects.

    A number gets trials until its rate is clearly off the target, or until it has had `budget`. So only the last few
    numbers are dear. The rate may rise or fall, but is taken to cross the target once.
    """

    def __init__(
        self, count_successes: CountSuccesses, is_valid: Callable[[int], bool], target: float, budget: int
    ) -> None:
        self.counts: dict[int, tuple[int, int]] = {}  # Successes and trials, by number.
        self._count_successes, self._is_valid, self._target, self._budget = count_successes, is_valid, target, budget

    def bracket(self, start: int, low: int, high: int) -> tuple[int, int] | None:
        """Two neighbours in [low, high] with the target between their rates, or None if it is not reached there."""
        self._measure(start)
        fronts = [(start, self._walk(start, end)) for end in (high, low)]
        while fronts:
            # Each way is tried once, and then the one that has come nearer is followed.
            fronts.sort(key=lambda front: (front[0] != start, self._miss(front[0]), abs(front[0] - start)))
            last, walk = fronts.pop(0)
            if (number := next(walk, None)) is not None:
                self._measure(number)
                if self._is_over(number) != self._is_over(last):
                    return self._close_in(min(last, number), max(last, number))
                fronts.append((number, walk))
        return self._at_target(low, high)

    def nearest(self) -> int:
        return min(self.counts, key=self._miss)

    def _walk(self, start: int, end: int) -> Iterator[int]:
        """Numbers ever farther from `start`, up to `end` or to the last valid one before it."""
        last, stride = start, 1
        while last != end:
            number = min(start + stride, end) if end > start else max(start - stride, end)
            if not self._is_valid(number):
                number = end = _last_true(self._is_valid, last, number)
            if number != last:
                yield number
            last, stride = number, 2 * stride

    def _close_in(self, low: int, high: int) -> tuple[int, int]:
        def is_like_low(number: int) -> bool:
            self._measure(number)
            return self._is_over(number) == self._is_over(low)

        last = _last_true(is_like_low, low, high)
        return last, last + 1

    def _at_target(self, low: int, high: int) -> tuple[int, int] | None:
        """No number was past the target, but one may be on it, as far as the budget can tell."""
        number = self.nearest()
        if compare_to_target(*self.counts[number], self._target):
            return None
        neighbours = (each for each in (number + 1, number - 1) if low <= each <= high and self._is_valid(each))
        beside = next(neighbours, number)
        return min(number, beside), max(number, beside)

    def _measure(self, number: int) -> None:
        successes, trials = self.counts.get(number, (0, 0))
        while trials < self._budget and not (trials and compare_to_target(successes, trials, self._target)):
            stop = min(max(FIRST_LOOK, 2 * trials), self._budget)
            successes, trials = successes + self._count_successes(number, trials, stop), stop
        self.counts[number] = successes, trials

    def _is_over(self, number: int) -> bool:
        successes, trials = self.counts[number]
        return successes >= self._target * trials

    def _miss(self, number: int) -> float:
        successes, trials = self.counts[number]
        return abs(successes / trials - self._target)


def _last_true(test: Callable[[int], bool], true: int, false: int) -> int:
    """Bisect between a number that passes a test and one that fails it, which may lie on either side."""
    while abs(true - false) > 1:
        middle = (true + false) // 2
        true, false = (middle, false) if test(middle) else (true, middle)
    return true
