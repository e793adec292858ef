"""A term of like dice, such as `4d6kh3` or `2d6ro<3`: its limits, its range and its exact mean."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb
from operator import add, mul

from affray.fastcore.dice.chances import Budget, Chances, combine, mean_of_ranks, sum_of_ranks
from affray.fastcore.errors import AffrayError

MAX_COUNT = 1000
MAX_COUNT_WITH_KEEP = 100
MAX_SIDES = 10_000
MAX_UNEVEN_SIDES_WITH_KEEP = 100  # The mean of such a term takes a step for each die and each total of one die.
MAX_EXPLOSIONS = 20  # Of one die. As in model/dice.pxd.

NO_FACES = range(0)


@dataclass(frozen=True, slots=True)
class Term:
    """Like dice, added (`sign` 1) or subtracted (-1). `keep` is 0 for all, n for the highest n, -n for the lowest.

    The `skip` highest are dropped before the highest are kept. A face in `rerolls` is rolled again: `once`, or until
    it is not. A face in `explodes` then adds another roll to its die.
    """

    count: int
    sides: int
    keep: int = 0
    sign: int = 1
    skip: int = 0
    rerolls: range = NO_FACES
    once: bool = False
    explodes: range = NO_FACES

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MAX_COUNT:
            raise AffrayError(f"the limit is 1 to {MAX_COUNT:,} dice in a term, not {self.count:,}")
        if not 1 <= self.sides <= MAX_SIDES:
            raise AffrayError(f"the limit is 1 to {MAX_SIDES:,} sides on a die, not {self.sides:,}")
        if self.keep and self.count > MAX_COUNT_WITH_KEEP:
            raise AffrayError(f"the limit is {MAX_COUNT_WITH_KEEP} dice in a term that keeps some, not {self.count:,}")
        if abs(self.keep) + self.skip > self.count or self.skip < 0 or (self.skip and self.keep <= 0):
            raise AffrayError(f"cannot keep {abs(self.keep):,} of {self.count - self.skip:,} dice")
        if self.sign not in (1, -1):
            raise AffrayError(f"a term's sign is 1 or -1, not {self.sign}")
        if self.is_even:
            return
        if any(run and (run.step != 1 or run[0] < 1 or run[-1] > self.sides) for run in (self.rerolls, self.explodes)):
            raise AffrayError(f"the faces that are rolled again must be a run within 1 to {self.sides:,}")
        if len(self.rerolls) == self.sides:
            raise AffrayError(f"every face of a d{self.sides} would be rerolled")
        if all(face in self.explodes for face in self._edges()):
            raise AffrayError(f"every face of a d{self.sides} would explode")
        if self.keep and self.sides > MAX_UNEVEN_SIDES_WITH_KEEP:
            limit = f"{MAX_UNEVEN_SIDES_WITH_KEEP} sides in a term that keeps some and rerolls or explodes"
            raise AffrayError(f"the limit is {limit}, not {self.sides:,}")

    @property
    def kept(self) -> int:
        """How many of the dice count towards the total."""
        return abs(self.keep) or self.count

    @property
    def ranks(self) -> range:
        """Which of the dice count, where the lowest is 0."""
        stop = self.count - self.skip if self.keep > 0 else self.kept
        return range(stop - self.kept, stop)

    @property
    def is_even(self) -> bool:
        """Whether each die is one roll."""
        return not (self.rerolls or self.explodes)

    @property
    def is_plain(self) -> bool:
        """Whether each die is one roll, and those that count are all, the highest or the lowest."""
        return self.is_even and not self.skip

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest and the highest total, with its sign."""
        low, high = (1, self.sides) if self.is_even else _bounds_of_die(self._edges(), self.explodes)
        return (self.kept * low, self.kept * high) if self.sign > 0 else (-self.kept * high, -self.kept * low)

    @property
    def mean(self) -> Fraction:
        return self.sign * _unsigned_mean(self)

    def chance_of(self, face: int) -> Fraction:
        """That a roll ends on this face, after any rerolls."""
        stands = face not in self.rerolls
        if self.once:
            return Fraction(stands * self.sides + len(self.rerolls), self.sides**2)
        return Fraction(stands, self.sides - len(self.rerolls))

    def roll_chances(self) -> Chances:
        """Of one roll, after any rerolls and before any explosion."""
        standing, rerolled = float(self.chance_of(0)), float(self.chance_of(self.rerolls.start))
        faces = {face: rerolled if face in self.rerolls else standing for face in range(1, self.sides + 1)}
        return {face: chance for face, chance in faces.items() if chance}

    def die_chances(self, budget: Budget) -> Chances:
        """Of one die, with its explosions."""
        budget.spend(self.sides)
        die = roll = self.roll_chances()
        exploding = {face: chance for face, chance in roll.items() if face in self.explodes}
        for _ in range(MAX_EXPLOSIONS if exploding else 0):
            die = defaultdict(float, combine(add, exploding, die, budget))
            for face in roll.keys() - exploding.keys():
                die[face] += roll[face]
        return die

    def chances(self, budget: Budget) -> Chances:
        total = die = self.die_chances(budget)
        if self.keep:
            total = sum_of_ranks(die, self.count, self.ranks, budget)
        else:
            for _ in range(self.count - 1):
                total = combine(add, total, die, budget)
        return total if self.sign > 0 else combine(mul, total, {-1: 1.0}, budget)

    def __str__(self) -> str:
        text = f"{'-' if self.sign < 0 else ''}{self.count}d{self.sides}"
        if self.rerolls:
            text += self._spelled("ro" if self.once else "r", self.rerolls)
        if self.explodes:
            mark = "!!" if self.keep else "!"
            text += mark if self.explodes[0] == self.sides else self._spelled(mark, self.explodes)
        if self.skip:
            return f"{text}dh{self.skip}dl{self.ranks.start}"
        return f"{text}k{'h' if self.keep > 0 else 'l'}{self.kept}" if self.keep else text

    def _spelled(self, mark: str, faces: range) -> str:
        if len(faces) > 1 and (faces[0] == 1 or faces[-1] == self.sides):
            return f"{mark}<{faces.stop}" if faces[0] == 1 else f"{mark}>{faces[0] - 1}"
        return "".join(f"{mark}{face}" for face in faces)

    def _edges(self) -> list[int]:
        """Faces that a roll can end on, among them the lowest and the highest that explode, and that do not."""
        ends = (1, self.sides + 1, self.rerolls.start, self.rerolls.stop, self.explodes.start, self.explodes.stop)
        faces = {face for end in ends for face in (end - 1, end) if 1 <= face <= self.sides}
        return [face for face in faces if self.once or face not in self.rerolls]


def _bounds_of_die(faces: list[int], explodes: range) -> tuple[int, int]:
    last = [face for face in faces if face not in explodes]
    totals = [*last]
    for face in set(faces) - set(last):
        totals += [face * MAX_EXPLOSIONS + min(faces), face * MAX_EXPLOSIONS + max(faces)]
    return min(totals), max(totals)


@lru_cache(maxsize=256)
def _unsigned_mean(term: Term) -> Fraction:
    if not term.keep:
        return term.count * _mean_of_die(term)
    if not term.is_even:
        die = term.die_chances(Budget(MAX_EXPLOSIONS**2 * term.sides**2))
        return Fraction(mean_of_ranks(die, term.count, term.ranks))
    if term.keep < 0:
        return term.kept * (term.sides + 1) - _mean_of_highest(term.count, term.sides, term.kept)
    skipped = _mean_of_highest(term.count, term.sides, term.skip) if term.skip else 0
    return _mean_of_highest(term.count, term.sides, term.kept + term.skip) - skipped


def _mean_of_die(term: Term) -> Fraction:
    """The mean of a roll, times the mean number of rolls."""
    if term.is_even:
        return Fraction(term.sides + 1, 2)
    rerolls, explodes = term.rerolls, term.explodes
    standing = term.chance_of(0)
    loss = standing - term.chance_of(rerolls.start)
    roll = standing * comb(term.sides + 1, 2) - loss * sum(rerolls)
    both = range(max(rerolls.start, explodes.start), min(rerolls.stop, explodes.stop))
    again = standing * len(explodes) - loss * len(both)
    return roll * (1 - again ** (MAX_EXPLOSIONS + 1)) / (1 - again)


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
