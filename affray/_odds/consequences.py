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
from affray.fastcore.core import BURST_ROUNDS_DIE, Degree, Save
from affray.fastcore.dice.notation import Dice
from affray.systems.engine import WHOLE, Forecast, PlannedBlow, halves_after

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
        if not strike["flotto"]:
            return self.with_effects(strike, first)
        later = self.taken(self.forecast.strike_blow(index, self.id, False, critical))
        landed = Distribution.mix((1, first + later.repeat(more)) for more in range(BURST_ROUNDS_DIE - 1))
        return one_of([(1 - 1 / BURST_ROUNDS_DIE, self.with_effects(strike, landed))])._replace(hit=1.0)

    def glanced(self) -> Consequence:
        return Consequence(1.0, self.taken(self.forecast.strike_blow(0, self.id, True, False)), 0.0)

    def caught_in_area(self, strike: Row, dcs: Distribution, splash: bool = False) -> Consequence:
        """By an area that covers it."""
        multipliers: defaultdict[int, float] = defaultdict(float)
        for dc, chance in dcs.as_dict().items():
            for halves, share in self.multipliers(strike["save"], dc).items():
                multipliers[halves] += chance * share
        blows = ((chance, self.forecast.area_blow(self.id, halves)) for halves, chance in multipliers.items() if halves)
        taken = ((chance, self.taken(blow)) for chance, blow in blows if chance)
        return one_of(
            (chance, Consequence(1.0, each, 0.0) if splash else self.with_effects(strike, each))
            for chance, each in taken
        )

    def multipliers(self, save: int, dc: int) -> dict[int, float]:
        """The chance of each multiplier of an area's damage, in halves. At 0, it escapes the area's effects too."""
        if save == Save.NO_SAVE:
            return {WHOLE: 1.0}
        by_degree = self.forecast.save_faces(self.id, save, dc)
        return {halves_after(degree): faces / 20 for degree, faces in enumerate(by_degree)}

    def taken(self, blow: PlannedBlow) -> Distribution:
        total = ZERO
        for index, (dice, bonus, constant) in enumerate(blow.portions):
            amount = rolled(self.compiled.dice[dice]) + rolled(self.compiled.dice[bonus]) + constant
            total += at_least_0(amount).map(partial(blow.resisted, index))
        return best_of(at_least_0(total + -blow.soak), blow.rolls)

    def with_effects(self, source: Row, taken: Distribution) -> Consequence:
        """After the effects of a strike or an ability, whose saves may depend on the damage `taken`."""
        rows = range(source.get("first_effect", 0), source.get("first_effect", 0) + source.get("effect_count", 0))
        if not rows:
            return Consequence(1.0, taken, 0.0)
        alike: defaultdict[tuple[float | None, ...], dict[int, float]] = defaultdict(dict)
        for amount, chance in taken.as_dict().items():
            alike[tuple(self._failure(row, amount) for row in rows)][amount] = chance
        cases = []
        for failures, amounts in alike.items():
            effects = all_of([self._effect(row, failure) for row, failure in zip(rows, failures, strict=True)])
            share = sum(amounts.values())
            before = Distribution.from_dict({amount: chance / share for amount, chance in amounts.items()})
            cases.append((share, Consequence(1.0, before + effects.damage, effects.rider)))
        return one_of(cases)

    def _failure(self, row: int, taken: int) -> float | None:
        """The chance of failing an effect's save; None if it does not come into play."""
        dc, save = (
            self.forecast.effect_dc(row, self.id, taken),
            self.compiled.rows["effects"][row].get("save", Save.NO_SAVE),
        )
        if dc is None:
            return None
        return 1.0 if save == Save.NO_SAVE else sum(self.forecast.save_faces(self.id, save, dc)[: Degree.SUCCESS]) / 20

    def _effect(self, row: int, failure: float | None) -> Consequence:
        if failure is None:
            return UNSCATHED
        failed, saved = (sum(map(self.taken, self.forecast.effect_blows(row, self.id, s)), ZERO) for s in (False, True))
        damage = Distribution.mix([(failure, failed), (1 - failure, saved)]) if failed is not ZERO else ZERO
        return Consequence(1.0, damage, failure * self.forecast.takes_hold(row, self.id))
