"""Dice notation, such as `2d6+1d4+3` or `4d6kh3`: its parser, its limits and its exact mean."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb

from affray.fastcore.errors import AffrayError

MAX_CHARACTERS = 200
MAX_TERMS = 8
MAX_COUNT = 1000
MAX_COUNT_WITH_KEEP = 100
MAX_SIDES = 10_000
MAX_TOTAL = 10_000_000

# One character for one, so that a place in a message is a place in what was typed.
_LOOKALIKES = str.maketrans("−–—‐‑‒－＋％DKHLｄＤ", "-------+%dkhldd")
_SIGNS = re.compile(r"[-+\s]*")
_NUMBER = re.compile(r"\d+")
_DICE = re.compile(r"(?P<count>\d+)?\s*d\s*(?P<sides>\d+|%)?")
_SELECTION = re.compile(r"\s*(?P<which>k[hl]?|d[hl])\s*(?P<number>\d+)?")


@dataclass(frozen=True, slots=True)
class Term:
    """Like dice, added (`sign` 1) or subtracted (-1). `keep` is 0 for all, n for the highest n, -n for the lowest."""

    count: int
    sides: int
    keep: int = 0
    sign: int = 1

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MAX_COUNT:
            raise AffrayError(f"the limit is 1 to {MAX_COUNT:,} dice in a term, not {self.count:,}")
        if not 1 <= self.sides <= MAX_SIDES:
            raise AffrayError(f"the limit is 1 to {MAX_SIDES:,} sides on a die, not {self.sides:,}")
        if self.keep and self.count > MAX_COUNT_WITH_KEEP:
            raise AffrayError(f"the limit is {MAX_COUNT_WITH_KEEP} dice in a term that keeps some, not {self.count:,}")
        if abs(self.keep) > self.count:
            raise AffrayError(f"cannot keep {abs(self.keep):,} of {self.count:,} dice")
        if self.sign not in (1, -1):
            raise AffrayError(f"a term's sign is 1 or -1, not {self.sign}")

    @property
    def kept(self) -> int:
        """How many of the dice count towards the total."""
        return abs(self.keep) or self.count

    @property
    def minimum(self) -> int:
        return min(self.sign * self.kept, self.sign * self.kept * self.sides)

    @property
    def maximum(self) -> int:
        return max(self.sign * self.kept, self.sign * self.kept * self.sides)

    def __str__(self) -> str:
        selection = f"k{'h' if self.keep > 0 else 'l'}{self.kept}" if self.keep else ""
        return f"{'-' if self.sign < 0 else ''}{self.count}d{self.sides}{selection}"


@dataclass(frozen=True, slots=True)
class Dice:
    """A sum of dice and a constant. Every instance is within the limits, so the kernels can trust it."""

    terms: tuple[Term, ...] = ()
    constant: int = 0

    def __post_init__(self) -> None:
        if len(self.terms) > MAX_TERMS:
            raise AffrayError(f"the limit is {MAX_TERMS} terms with dice, not {len(self.terms)}")
        for total in (self.minimum, self.maximum):
            if abs(total) > MAX_TOTAL:
                raise AffrayError(f"the limit on a total is {MAX_TOTAL:,} either side of zero, not {total:,}")

    @property
    def minimum(self) -> int:
        """The lowest possible total."""
        return self.constant + sum(term.minimum for term in self.terms)

    @property
    def maximum(self) -> int:
        """The highest possible total."""
        return self.constant + sum(term.maximum for term in self.terms)

    @property
    def mean(self) -> float:
        """The exact mean, rounded once."""
        return float(self.constant + sum(map(_mean, self.terms)))

    def __str__(self) -> str:
        parts = [str(term) for term in self.terms]
        if self.constant or not parts:
            parts.append(str(self.constant))
        return "+".join(parts).replace("+-", "-")


def parse_dice(text: str | int) -> Dice:
    """Read dice notation, or take a whole number as a constant.

    Raises AffrayError, naming the limit that was passed or the place that cannot be read.
    """
    if isinstance(text, bool) or not isinstance(text, str | int):
        raise AffrayError(f"dice are text such as '2d6+3', or a whole number, not {type(text).__name__}")
    if isinstance(text, int):
        if abs(text) > MAX_TOTAL:
            raise AffrayError(f"the limit on a total is {MAX_TOTAL:,} either side of zero")
        return Dice((), text)
    if len(text) > MAX_CHARACTERS:
        raise AffrayError(f"bad dice {text[:20]!r}...: the limit is {MAX_CHARACTERS} characters, not {len(text):,}")
    try:
        return _read_sum(text.translate(_LOOKALIKES).rstrip())
    except AffrayError as error:
        raise AffrayError(f"bad dice {text!r}: {error}") from None


def _read_sum(text: str) -> Dice:
    if not text:
        raise AffrayError("it is empty; write something like 2d6+3")
    terms = []
    constant = place = 0
    while place < len(text):
        signs = match.group() if (match := _SIGNS.match(text, place)) else ""
        if place and not signs.strip():
            raise _expected("+ or -", text, place + len(signs))
        place += len(signs)
        sign = -1 if signs.count("-") % 2 else 1
        if dice := _DICE.match(text, place):
            term, place = _read_term(text, dice, sign)
            terms.append(term)
        elif number := _NUMBER.match(text, place):
            constant += sign * int(number.group())
            place = number.end()
        else:
            raise _expected("a number, or dice such as 2d6,", text, place)
    return Dice(tuple(terms), constant)


def _read_term(text: str, dice: re.Match[str], sign: int) -> tuple[Term, int]:
    """The term that starts with `dice`, and the place after it."""
    if dice["sides"] is None:
        raise _expected("the number of sides", text, dice.end())
    count = int(dice["count"] or 1)
    sides = 100 if dice["sides"] == "%" else int(dice["sides"])
    selection = _SELECTION.match(text, dice.end())
    if selection is None:
        return Term(count, sides, 0, sign), dice.end()
    which, number = selection["which"], int(selection["number"] or 1)
    kept = number if which.startswith("k") else count - number
    if not 1 <= kept <= count:
        raise AffrayError(f"cannot {'keep' if which.startswith('k') else 'drop'} {number:,} of {count:,} dice")
    keep = 0 if kept == count else -kept if which in ("kl", "dh") else kept
    return Term(count, sides, keep, sign), selection.end()


def _expected(what: str, text: str, place: int) -> AffrayError:
    where = f"at character {place + 1}" if place < len(text) else "at the end"
    return AffrayError(f"expected {what} {where}")


@lru_cache(maxsize=256)
def _mean(term: Term) -> Fraction:
    if not term.keep:
        return Fraction(term.sign * term.count * (term.sides + 1), 2)
    highest = _mean_of_highest(term.count, term.sides, term.kept)
    return term.sign * (highest if term.keep > 0 else term.kept * (term.sides + 1) - highest)


def _mean_of_highest(count: int, sides: int, kept: int) -> Fraction:
    """The sum, over each face, of the expected number of kept dice that reach it.

    That number is a polynomial in the chance of reaching the face. So the sum needs only the sums of the faces' powers,
    which Pascal's identity gives at a cost that does not grow with the sides.
    """
    differences = [min(kept, reaching) for reaching in range(count + 1)]
    power_sums: list[int] = []
    mean = Fraction(0)
    for power in range(count + 1):
        lower = sum(comb(power + 1, each) * total for each, total in enumerate(power_sums))
        power_sums.append(((sides + 1) ** (power + 1) - 1 - lower) // (power + 1))
        mean += Fraction(comb(count, power) * differences[0] * power_sums[power], sides**power)
        differences = [differences[each + 1] - differences[each] for each in range(len(differences) - 1)]
    return mean
