"""What a hit or an area may do to one creature."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from math import prod
from typing import NamedTuple

import numpy as np

from affray._compile import Compiled
from affray._compile.rows import Row
from affray._distribution import Distribution
from affray._spec import limits
from affray.fastcore.core import BURST_ROUNDS_DIE
from affray.fastcore.dice.notation import Dice
from affray.systems.engine import Forecast, PlannedBlow

ZERO = Distribution.constant(0)


class Consequence(NamedTuple):
    hit: float
    damage: Distribution
    rider: float


UNSCATHED = Consequence(0.0, ZERO, 0.0)


def one_of(cases: Iterable[tuple[float, Consequence]]) -> Consequence:
    """Cases that exclude each other, with their chances. Whatever chance they leave over, nothing happens."""
    given = [(chance, consequence) for chance, consequence in cases if chance > 0]
    if (left_over := 1 - sum(chance for chance, _ in given)) > 1e-14:
        given.append((left_over, UNSCATHED))
    return Consequence(
        min(1.0, sum(chance * consequence.hit for chance, consequence in given)),
        Distribution.mix((chance, consequence.damage) for chance, consequence in given),
        min(1.0, sum(chance * consequence.rider for chance, consequence in given)),
    )


def all_of(consequences: Sequence[Consequence]) -> Consequence:
    """Independent consequences, one after another."""
    return Consequence(
        1 - prod(1 - consequence.hit for consequence in consequences),
        sum((consequence.damage for consequence in consequences), ZERO),
        1 - prod(1 - consequence.rider for consequence in consequences),
    )


def best_of(rolls: Distribution, count: int) -> Distribution:
    if count == 1:
        return rolls
    return Distribution(rolls.minimum, np.diff(np.cumsum(rolls.chances) ** count, prepend=0))


@lru_cache(maxsize=64)
def die(sides: int, advantage: int = 0) -> Distribution:
    best = best_of(Distribution(1, np.full(sides, 1 / sides)), 1 + abs(advantage))
    return best if advantage >= 0 else -best + (sides + 1)


@lru_cache(maxsize=64)
def rolled(dice: Dice) -> Distribution:
    return Distribution.of(dice)


def chance_to_fell(damage: Distribution, hp_left: Distribution) -> float:
    """Rolled hit points are at least 1."""
    at_least = np.append(np.cumsum(damage.chances[::-1])[::-1], 0)
    places = np.clip(np.maximum(hp_left.values, 1) - damage.minimum, 0, len(damage.chances))
    return min(1.0, float((hp_left.chances * at_least[places]).sum()))


def at_least_0(amounts: Distribution) -> Distribution:
    return amounts if amounts.minimum >= 0 else amounts.map(partial(max, 0))


class Victim:
    """One creature, as the object of a prospective action. It follows the resolvers in fastcore/rules."""

    def __init__(self, compiled: Compiled, forecast: Forecast, id: int) -> None:
        self.compiled, self.forecast, self.id = compiled, forecast, id

    def struck(self, index: int, strike: Row, critical: bool) -> Consequence:
        """By one successful roll."""
        first = self.taken(self.forecast.strike_blow(index, self.id, True, critical))
        if not strike.get("flotto"):
            return self.with_effects(strike, first, index, critical)
        later = self.taken(self.forecast.strike_blow(index, self.id, False, critical))
        landed = Distribution.mix((1, first + later.repeat(more)) for more in range(BURST_ROUNDS_DIE - 1))
        return one_of([(1 - 1 / BURST_ROUNDS_DIE, self.with_effects(strike, landed, index, critical))])._replace(
            hit=1.0
        )

    def glanced(self) -> Consequence:
        return Consequence(1.0, self.taken(self.forecast.strike_blow(0, self.id, True, False)), 0.0)

    def caught_in_area(self, strike: Row, dcs: Distribution, splash: bool = False) -> Consequence:
        """By an area that covers it."""
        ways: defaultdict[tuple[int, bool], float] = defaultdict(float)
        for dc, chance in dcs.as_dict().items():
            for share, halves, is_affected in self.forecast.area_save(self.id, dc):
                ways[halves, is_affected and not splash] += chance * share
        cases = []
        for (halves, is_affected), chance in ways.items():
            if halves and chance:
                taken = self.taken(self.forecast.area_blow(self.id, halves))
                cases.append((chance, self.with_effects(strike, taken) if is_affected else Consequence(1.0, taken, 0)))
        return one_of(cases)

    def chance_to_escape(self, dc: int) -> float:
        """An area that covers it."""
        return sum(chance for chance, halves, _ in self.forecast.area_save(self.id, dc) if not halves)

    def taken(self, blow: PlannedBlow) -> Distribution:
        total = ZERO
        for index, (dice, bonus, constant) in enumerate(blow.portions):
            amount = rolled(self.compiled.dice[dice]) + rolled(self.compiled.dice[bonus]) + constant
            amount = sum(
                (self._formula(row, values) for portion, row, values in blow.additions if portion == index), amount
            )
            total += at_least_0(amount).map(partial(blow.resisted, index))
        return best_of(at_least_0(total + -blow.soak), blow.rolls)

    def _formula(self, row: int, values: Sequence[int]) -> Distribution:
        amounts = rolled(self.compiled.dice[row].bound(values))
        if max(amounts.maximum, -amounts.minimum) <= limits.DAMAGE:
            return amounts
        return amounts.map(lambda amount: max(-limits.DAMAGE, min(amount, limits.DAMAGE)))

    def with_effects(self, source: Row, taken: Distribution, index: int = 0, critical: bool = False) -> Consequence:
        """After the effects of a strike or an ability, which may depend on the damage `taken`."""
        if not source.get("effect_count"):
            return Consequence(1.0, taken, 0.0)
        alike: defaultdict[tuple[_Outlook, ...], dict[int, float]] = defaultdict(dict)
        for amount, chance in taken.as_dict().items():
            alike[self._outlooks(_effects_of(source), index, amount, critical)][amount] = chance
        cases = []
        for outlooks, amounts in alike.items():
            effects, share = all_of(list(map(self._effect, outlooks))), sum(amounts.values())
            before = Distribution.from_dict({amount: chance / share for amount, chance in amounts.items()})
            cases.append((share, Consequence(1.0, before + effects.damage, effects.rider)))
        return one_of(cases)

    def healing(self, source: Row) -> Distribution:
        """That an ability's effects would give it."""
        total = ZERO
        for outlook in self._outlooks(_effects_of(source), 0, 0, False):
            healed = sum((at_least_0(self._formula(*each)) for each in outlook.healing), ZERO)
            total += Distribution.mix([(outlook.failure, healed), (1 - outlook.failure, ZERO)])
        return total

    def _outlooks(self, rows: range, index: int, taken: int, critical: bool) -> tuple["_Outlook", ...]:
        """Of those effects that come into play."""
        outlooks = []
        for row in rows:
            if found := self.forecast.effect_on(row, self.id, index, taken, critical):
                failure, failed, saved, healing, has_rider = found
                effect = self.compiled.rows["effects"][row]
                first = effect.get("first_saved", 0)
                on_save = self._outlooks(range(first, first + effect.get("saved_count", 0)), index, taken, critical)
                healed = tuple((dice, tuple(values)) for dice, values in healing)
                outlooks.append(_Outlook(failure, tuple(failed), tuple(saved), healed, has_rider, on_save))
        return tuple(outlooks)

    def _effect(self, outlook: "_Outlook") -> Consequence:
        failed, saved = (sum(map(self.taken, blows), ZERO) for blows in (outlook.failed, outlook.saved))
        after = all_of(list(map(self._effect, outlook.on_save)))
        damage = ZERO
        if failed is not ZERO or outlook.on_save:
            damage = Distribution.mix([(outlook.failure, failed), (1 - outlook.failure, saved + after.damage)])
        return Consequence(1.0, damage, outlook.failure * outlook.has_rider + (1 - outlook.failure) * after.rider)


class _Outlook(NamedTuple):
    """What one effect may do. Those that are equal come to the same."""

    failure: float  # The chance that its save is failed.
    failed: tuple[PlannedBlow, ...]
    saved: tuple[PlannedBlow, ...]
    healing: tuple[tuple[int, tuple[int, ...]], ...]  # Formulas, with the values of their names.
    has_rider: bool
    on_save: tuple["_Outlook", ...]


def _effects_of(source: Row) -> range:
    return range(source.get("first_effect", 0), source.get("first_effect", 0) + source.get("effect_count", 0))
