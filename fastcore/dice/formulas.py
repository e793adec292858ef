"""A formula as a tree: its limits, range and mean, its standard spelling, and its steps for the kernels."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from operator import add, mul
from typing import NamedTuple, TypeAlias

from affray.fastcore.dice import operators
from affray.fastcore.dice.chances import Budget, Chances, OverBudgetError, combine
from affray.fastcore.dice.names import Name
from affray.fastcore.dice.operators import ATOM, COMPARISON, FUNCTIONS, LEVELS, MAX_TOTAL, PRODUCT, SUM, saturate
from affray.fastcore.dice.terms import Term
from affray.fastcore.errors import AffrayError
from affray.fastcore.records import record

# As in model/dice.pxd.
MAX_TERMS = 8
MAX_NAMES = 16
MAX_STEPS = 64

MEAN_BUDGET = 100_000  # Some tens of milliseconds.

# For a stack machine: a number, a name or dice to push, or the symbol of an operator.
Step: TypeAlias = int | Name | Term | str
Addend: TypeAlias = "Term | Named | Operation"


@record
class Named:
    """A name, added (`sign` 1) or subtracted (-1)."""

    name: Name
    sign: int = 1

    @property
    def bounds(self) -> tuple[int, int]:
        return _signed(self.sign, *self.name.bounds)


@record
class Operation:
    """The result of an operator, added (`sign` 1) or subtracted (-1). The `right` of `not` is 0."""

    symbol: str
    left: "Dice"
    right: "Dice"
    sign: int = 1

    @property
    def bounds(self) -> tuple[int, int]:
        return _signed(self.sign, *operators.bounds(self.symbol, self.left.bounds, self.right.bounds))

    def chances(self, budget: Budget) -> Chances:
        result = combine(FUNCTIONS[self.symbol], self.left.chances(budget), self.right.chances(budget), budget)
        return result if self.sign > 0 else combine(mul, result, {-1: 1.0}, budget)


@dataclass(frozen=True)
class Dice:
    """A sum of terms and a constant. Every instance is within the limits, so the kernels can trust it.

    The sum is taken whole and then saturated, so neither the order of its terms nor brackets among them matter.
    """

    terms: tuple[Addend, ...] = ()
    constant: int = 0

    def __post_init__(self) -> None:
        if not self.terms and abs(self.constant) > MAX_TOTAL:
            raise AffrayError(f"the limit on a number is {MAX_TOTAL:,} either side of zero, not {self.constant:,}")
        if abs(self.constant) > MAX_STEPS * MAX_TOTAL or len(self.steps) > MAX_STEPS:
            raise AffrayError(f"the limit is {MAX_STEPS} steps, where each number, name, term and operator is one")
        if len(self.rolls) > MAX_TERMS:
            raise AffrayError(f"the limit is {MAX_TERMS} terms with dice, not {len(self.rolls)}")
        if len(self.names) > MAX_NAMES:
            raise AffrayError(f"the limit is {MAX_NAMES} different names, not {len(self.names)}")

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """In postfix order. No term among them has a sign, and no number passes MAX_TOTAL."""
        steps: list[Step] = []
        for term in self.terms:
            last = ["+" if term.sign > 0 else "-"] if steps else [] if term.sign > 0 else ["negate"]
            steps += [*_steps_of(term), *last]
        for piece in _pieces(self.constant):
            steps += [piece, "+"] if steps else [piece]
        return tuple(steps) or (0,)

    @cached_property
    def rolls(self) -> tuple[Term, ...]:
        """All its terms of dice, however deep, without their signs and in the order in which they are rolled."""
        return tuple(step for step in self.steps if isinstance(step, Term))

    @cached_property
    def names(self) -> tuple[Name, ...]:
        """Each once, in the order of first use."""
        return tuple(dict.fromkeys(step for step in self.steps if isinstance(step, Name)))

    @property
    def has_dice(self) -> bool:
        return bool(self.rolls)

    @property
    def is_constant(self) -> bool:
        return not self.terms

    @cached_property
    def plain_terms(self) -> tuple[Term, ...] | None:
        """Its terms if they are all plain dice, and their sum never saturates. Such a sum needs no steps."""
        plain = tuple(term for term in self.terms if isinstance(term, Term) and term.is_plain)
        return plain if len(plain) == len(self.terms) and not self.saturates else None

    @property
    def adds_every_face(self) -> bool:
        """Whether its total is its constant plus every face that is rolled."""
        return not self.saturates and all(
            isinstance(term, Term) and term.sign > 0 and not (term.keep or term.rerolls) for term in self.terms
        )

    @property
    def saturates(self) -> bool:
        """Whether the sum can pass MAX_TOTAL."""
        return self.bounds != self._reach

    @cached_property
    def bounds(self) -> tuple[int, int]:
        low, high = self._reach
        return (saturate(low), saturate(high)) if self.terms else (low, high)

    @property
    def minimum(self) -> int:
        """No total is lower. It can be rolled, unless there are names, or an operand with gaps is tested or divides."""
        return self.bounds[0]

    @property
    def maximum(self) -> int:
        """No total is higher. It can be rolled whenever `minimum` can."""
        return self.bounds[1]

    @property
    def mean(self) -> float:
        """With each name as 1. Where it is not exact, each operator was applied to the means of its operands."""
        return self._mean[0]

    @property
    def mean_is_exact(self) -> bool:
        """Always so for sums and products that do not saturate; for the rest, if MEAN_BUDGET is enough."""
        return self._mean[1]

    def bound(self, values: Sequence[int]) -> "Dice":
        """With `values[i]` in place of `names[i]`, and all that is then constant worked out."""
        return self._with(dict(zip(self.names, values, strict=True))).settled()

    def chances(self, budget: Budget) -> Chances:
        """Raises OverBudgetError, or AffrayError if it has names."""
        total = {self.constant: 1.0}
        for term in self.terms:
            if isinstance(term, Named):
                raise AffrayError(f"{self} has no odds until {term.name} is known")
            total = combine(add, total, term.chances(budget), budget)
        return combine(lambda value, _: saturate(value), total, {0: 1.0}, budget) if self.saturates else total

    def __str__(self) -> str:
        return _spell(self)[0]

    @cached_property
    def _reach(self) -> tuple[int, int]:
        bounds = [term.bounds for term in self.terms]
        return self.constant + sum(low for low, _ in bounds), self.constant + sum(high for _, high in bounds)

    @cached_property
    def _mean(self) -> tuple[float, bool]:
        if self.names:
            return self.bound([1] * len(self.names))._mean
        mean, exact = _mean_of(self, Budget(MEAN_BUDGET))
        return float(mean), exact

    def _with(self, values: Mapping[Name, int]) -> "Sum":
        total = Sum((), self.constant)
        for term in self.terms:
            if isinstance(term, Named):
                total = total.plus(Sum((), saturate(values[term.name])), term.sign)
            elif isinstance(term, Operation):
                total = total.plus(operate(term.symbol, term.left._with(values), term.right._with(values)), term.sign)
            else:
                total = total.plus(Sum((term,)))
        return total


class Sum(NamedTuple):
    """A sum that may yet be added to, and so is not saturated."""

    terms: tuple[Addend, ...] = ()
    constant: int = 0

    def plus(self, other: "Sum", sign: int = 1) -> "Sum":
        terms = other.terms if sign > 0 else tuple(replace(term, sign=-term.sign) for term in other.terms)
        return Sum(self.terms + terms, self.constant + sign * other.constant)

    def settled(self) -> Dice:
        return Dice(self.terms, self.constant if self.terms else saturate(self.constant))


def operate(symbol: str, first: Sum, second: Sum) -> Sum:
    """An operator's result, worked out as far as it can be without losing a die or a name."""
    left, right = first.settled(), second.settled()
    if left.is_constant and right.is_constant:
        return Sum((), FUNCTIONS[symbol](left.constant, right.constant))
    if symbol in ("*", "/") and second in (Sum((), 1), Sum((), -1)) and not left.saturates:
        return Sum().plus(first, second.constant)
    if symbol == "*" and first in (Sum((), 1), Sum((), -1)) and not right.saturates:
        return Sum().plus(second, first.constant)
    return Sum((Operation(symbol, left, right),))


def _signed(sign: int, low: int, high: int) -> tuple[int, int]:
    return (low, high) if sign > 0 else (-high, -low)


def _pieces(constant: int) -> Iterator[int]:
    """Numbers within the limit that add up to it; none for 0."""
    while constant:
        yield saturate(constant)
        constant -= saturate(constant)


def _steps_of(term: Addend) -> tuple[Step, ...]:
    if isinstance(term, Operation):
        return (*term.left.steps, *(() if term.symbol == "not" else term.right.steps), term.symbol)
    return (term.name if isinstance(term, Named) else term if term.sign > 0 else replace(term, sign=1),)


def _mean_of(dice: Dice, budget: Budget) -> tuple[Fraction | float, bool]:
    """Of dice without names, and whether it is exact."""
    if dice.saturates and (known := _worked_out(dice, budget)) is not None:
        return known, True
    mean: Fraction | float = Fraction(dice.constant)
    exact = not dice.saturates
    for term in dice.terms:
        if isinstance(term, Term):
            mean += term.mean
        elif isinstance(term, Operation):
            part, is_exact = _mean_of_operation(term, budget)
            mean, exact = mean + part, exact and is_exact
    return min(max(mean, dice.minimum), dice.maximum), exact


def _mean_of_operation(term: Operation, budget: Budget) -> tuple[Fraction | float, bool]:
    low, high = term.bounds
    factors = term.symbol == "*" and max(-low, high) < MAX_TOTAL  # Independent, so their means multiply.
    if not factors and (known := _worked_out(term, budget)) is not None:
        return known, True
    (left, left_is_exact), (right, right_is_exact) = _mean_of(term.left, budget), _mean_of(term.right, budget)
    if factors:
        return term.sign * left * right, left_is_exact and right_is_exact
    return min(max(term.sign * operators.estimate(term.symbol, float(left), float(right)), low), high), low == high


def _worked_out(node: Dice | Operation, budget: Budget) -> float | None:
    try:
        return sum(value * chance for value, chance in node.chances(budget).items())
    except OverBudgetError:
        return None


def _spell(dice: Dice) -> tuple[str, int]:
    """The text, and how tightly it binds."""
    if not dice.terms:
        return str(dice.constant), ATOM
    first = dice.terms[0]
    spellings = [_spell_term(term) for term in dice.terms]
    if len(dice.terms) == 1 and not dice.constant and first.sign > 0:
        return spellings[0]
    parts = [
        ("+" if term.sign > 0 else "-") + (text if level > SUM else f"({text})")
        for term, (text, level) in zip(dice.terms, spellings, strict=True)
    ]
    plain = dice.plain_terms is not None
    numbers = [f"{piece:+}" for piece in ([dice.constant] if plain else _pieces(dice.constant)) if piece]
    if first.sign < 0 and spellings[0][1] == PRODUCT:  # A leading minus would belong to the first factor.
        return "".join((numbers or ["0"]) + parts).removeprefix("+"), SUM
    leads = first.sign < 0 < dice.constant and not isinstance(first, Term)
    text = "".join(numbers + parts if leads else parts + numbers).removeprefix("+")
    return text, SUM if len(parts) + len(numbers) > 1 else ATOM


def _spell_term(term: Addend) -> tuple[str, int]:
    """Without its sign."""
    if not isinstance(term, Operation):
        return str(term.name if isinstance(term, Named) else term).removeprefix("-"), ATOM
    symbol, level = term.symbol, LEVELS[term.symbol]
    (left, left_level), (right, right_level) = _spell(term.left), _spell(term.right)
    if level == ATOM:
        runs_on = left_level == ATOM and left.startswith(symbol)
        return f"{left[:-1]}, {right})" if runs_on else f"{symbol}({left}, {right})", ATOM
    left = f"({left})" if left_level < level + (level == COMPARISON) else left
    right = f"({right})" if right_level <= level else right
    if symbol == "not":
        return f"not {left}", level
    return f"{left}{symbol}{right}" if level == PRODUCT else f"{left} {symbol} {right}", level
