"""Finding where a noisy rate crosses a target, over whole numbers."""

from collections.abc import Callable, Iterator
from math import sqrt

SIGMAS = 3.0  # Wider than a 95% interval, since a search looks many times and each wrong turn is final.
FIRST_LOOK = 128

Trial = Callable[[int, int, int], int]
"""The successes at a place in trials [first, stop). Equal trials at two places share their luck."""


def side_of_target(successes: int, trials: int, target: float) -> int:
    """-1 if the rate is clearly under the target, 1 if it is clearly over, and otherwise 0."""
    excess = successes - target * trials
    return 0 if abs(excess) <= SIGMAS * sqrt(target * (1 - target) * trials) + 0.5 else 1 if excess > 0 else -1


class Search:
    """It steps out from a start, twice as far each time, until it passes the target, and then bisects.

    A place gets trials until its rate is clearly off the target, or until it has had `budget`. So only the last few
    places are dear. The rate may rise or fall, but is taken to cross the target once.
    """

    def __init__(self, trial: Trial, is_valid: Callable[[int], bool], target: float, budget: int) -> None:
        self.counts: dict[int, tuple[int, int]] = {}  # Successes and trials, by place.
        self._trial, self._is_valid, self._target, self._budget = trial, is_valid, target, budget

    def bracket(self, start: int, low: int, high: int) -> tuple[int, int] | None:
        """Two neighbours in [low, high] with the target between their rates, or None if it is not reached there."""
        self._measure(start)
        fronts = [(start, self._walk(start, end)) for end in (high, low)]
        while fronts:
            # Each way is tried once, and then the one that has come nearer is followed.
            fronts.sort(key=lambda front: (front[0] != start, self._miss(front[0]), abs(front[0] - start)))
            last, walk = fronts.pop(0)
            if (place := next(walk, None)) is not None:
                self._measure(place)
                if self._is_over(place) != self._is_over(last):
                    return self._bisect(min(last, place), max(last, place))
                fronts.append((place, walk))
        return self._graze(low, high)

    def nearest(self) -> int:
        return min(self.counts, key=self._miss)

    def _walk(self, start: int, end: int) -> Iterator[int]:
        """Places ever farther from `start`, up to `end` or to the last valid one before it."""
        last, stride = start, 1
        while last != end:
            place = min(start + stride, end) if end > start else max(start - stride, end)
            if not self._is_valid(place):
                place = end = self._last_valid(last, place)
            if place != last:
                yield place
            last, stride = place, 2 * stride

    def _last_valid(self, valid: int, invalid: int) -> int:
        while abs(valid - invalid) > 1:
            middle = (valid + invalid) // 2
            valid, invalid = (middle, invalid) if self._is_valid(middle) else (valid, middle)
        return valid

    def _bisect(self, low: int, high: int) -> tuple[int, int]:
        while high - low > 1:
            middle = (low + high) // 2
            self._measure(middle)
            low, high = (middle, high) if self._is_over(middle) == self._is_over(low) else (low, middle)
        return low, high

    def _graze(self, low: int, high: int) -> tuple[int, int] | None:
        """No place was past the target, but one may be on it, as far as the budget can tell."""
        place = self.nearest()
        if side_of_target(*self.counts[place], self._target):
            return None
        beside = next((each for each in (place + 1, place - 1) if low <= each <= high and self._is_valid(each)), place)
        return min(place, beside), max(place, beside)

    def _measure(self, place: int) -> None:
        successes, trials = self.counts.get(place, (0, 0))
        while trials < self._budget and not (trials and side_of_target(successes, trials, self._target)):
            stop = min(max(FIRST_LOOK, 2 * trials), self._budget)
            successes, trials = successes + self._trial(place, trials, stop), stop
        self.counts[place] = successes, trials

    def _is_over(self, place: int) -> bool:
        successes, trials = self.counts[place]
        return successes >= self._target * trials

    def _miss(self, place: int) -> float:
        successes, trials = self.counts[place]
        return abs(successes / trials - self._target)
