"""What each operator of a formula does to numbers, and to ranges of them. code.pxi does the same in the kernels."""

import operator
from collections.abc import Callable

MAX_TOTAL = 10_000_000

# How tightly each binds. A sum is no operator here, since it is taken whole: see `Dice`.
OR, AND, NOT, COMPARISON, SUM, PRODUCT, ATOM = range(7)
LEVELS = {"or": OR, "and": AND, "not": NOT, "*": PRODUCT, "/": PRODUCT, "min": ATOM, "max": ATOM}
LEVELS |= dict.fromkeys(("<", "<=", ">", ">=", "==", "!="), COMPARISON)


def saturate(value: int) -> int:
    return max(-MAX_TOTAL, min(MAX_TOTAL, value))


# The operands are saturated already. `not` has 0 for its second.
FUNCTIONS: dict[str, Callable[[int, int], int]] = {
    "*": lambda left, right: saturate(left * right),
    "/": lambda left, right: left // right if right else 0,
    "min": min,
    "max": max,
    "<": lambda left, right: int(left < right),
    "<=": lambda left, right: int(left <= right),
    ">": lambda left, right: int(left > right),
    ">=": lambda left, right: int(left >= right),
    "==": lambda left, right: int(left == right),
    "!=": lambda left, right: int(left != right),
    "and": lambda left, right: int(bool(left and right)),
    "or": lambda left, right: int(bool(left or right)),
    "not": lambda left, _: int(operator.not_(left)),
}


def bounds(symbol: str, left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int]:
    """The least and the greatest result over two ranges. Each is found at an end of a range, or beside 0."""
    marks = {*left, *right, -1, 0, 1}
    lefts, rights = ([mark for mark in marks if low <= mark <= high] for low, high in (left, right))
    results = [FUNCTIONS[symbol](first, second) for first in lefts for second in rights]
    return min(results), max(results)


def estimate(symbol: str, left: float, right: float) -> float:
    """A guess at the mean result, from the means of two operands of which one at least has dice."""
    if symbol == "/" and abs(right) >= 1:
        return left / right - (abs(right) - 1) / (2 * abs(right))  # Less what rounding down loses on average.
    if symbol == "*":
        return left * right
    if symbol in ("min", "max"):
        return min(left, right) if symbol == "min" else max(left, right)
    return FUNCTIONS[symbol](round(left), round(right))
