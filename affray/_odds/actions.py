"""The odds of a whole action, for each way of delivering it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod
from typing import TYPE_CHECKING

from affray._compile import Compiled
from affray._distribution import Distribution
from affray._odds.answers import AttackRoll, Odds, Sample
from affray._odds.consequences import UNSCATHED, ZERO, Consequence, Victim, all_of, chance_to_fell, die, one_of
from affray._spec.model import FrozenDict
from affray.fastcore.core import NONE, Delivery, Modifier
from affray.systems.engine import GRENADE_FACES, Forecast

if TYPE_CHECKING:
    from affray.systems.engine import _Roll

HpLeft = Callable[[int], Distribution]
"""The damage that would put a creature, by id, out of the fight."""

Landings = Iterable[tuple[float, Mapping[int, int]]]
"""Each place where an area may land: its chance, and by id the cover of each creature that it catches."""


def odds_of(compiled: Compiled, forecast: Forecast, hp_left: HpLeft | None = None) -> Odds:
    """The odds of a legal action. Raises AffrayError if its dice are too many to work out."""
    return _Reckoning(compiled, forecast, hp_left or (lambda id: Distribution.constant(forecast.hp_left(id)))).odds()


def sample_of(forecast: Forecast, watched: int, trials: int, seed: int) -> Sample:
    hit, rider, damage, healing = (total / trials for total in forecast.sample(watched, trials, seed))
    return Sample(trials=trials, seed=seed, hit=hit, mean_damage=damage, rider=rider, mean_healing=healing)


def _summed(modifiers: Iterable[tuple[str, int]]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for name, amount in modifiers:
        totals[name] = totals.get(name, 0) + amount
    return totals


class _Reckoning:
    def __init__(self, compiled: Compiled, forecast: Forecast, hp_left: HpLeft) -> None:
        self.compiled, self.forecast, self.hp_left = compiled, forecast, hp_left
        kind = compiled.kinds[forecast.kind(forecast.actor)]
        self.words = str(kind.options[forecast.option_number])
        self.option = compiled.rows["options"][kind.first_option + forecast.option_number]
        first = self.option["first_strike"]
        self.strikes = compiled.rows["strikes"][first : first + self.option["strike_count"]]
        self.target = forecast.target

    def odds(self) -> Odds:
        if not self.strikes:
            return self.ability()
        return {
            Delivery.DIRECT: self.direct,
            Delivery.SPLASH: self.splash,
            Delivery.GRENADE: self.grenade,
            Delivery.AEROSOL: self.aerosol,
            Delivery.SWEEP: self.sweep,
            Delivery.GLANCE: self.glance,
        }[self.strikes[0]["delivery"]]()

    def victim(self, id: int) -> Victim:
        return Victim(self.compiled, self.forecast, id)

    def answer(self, id: int, consequence: Consequence) -> Odds:
        kill = chance_to_fell(consequence.damage, self.hp_left(id)) if consequence.damage.maximum > 0 else 0.0
        damage = FrozenDict(consequence.damage.as_dict())
        left_out = tuple(
            dict.fromkeys(
                self.compiled.passives[row] for row in self.forecast.set_off(self.forecast.actor if id == NONE else id)
            )
        )
        return Odds(
            action=self.words, hit=consequence.hit, damage=damage, rider=consequence.rider, kill=kill, left_out=left_out
        )

    def named(self, index: int, count: int, roll: "_Roll", hit: float, sets_dc: bool = False) -> AttackRoll:
        names = self.compiled.strikes[self.option["first_strike"] + index]
        passing = ((each.name.lower(), roll["modifiers"][each]) for each in Modifier if roll["modifiers"][each])
        shifts = [
            (self.compiled.passives[n] if n >= 0 else self.forecast.names[~n], amount) for n, amount in roll["shifts"]
        ]
        held, conditions = self.forecast.conditions_to_hit(index), self.compiled.scenario.conditions.items()
        defences = {"cover": roll["cover"], "flanking": roll["flanked"]}
        return AttackRoll(
            weapon=names.weapon,
            count=count,
            hit=hit,
            modifiers=FrozenDict(_summed([*names.modifiers, *passing, *shifts])),
            advantage=roll["advantage"],
            ac=None if sets_dc else roll["against"],
            conditions=FrozenDict((name, each.to_hit) for n, (name, each) in enumerate(conditions) if n in held),
            ac_modifiers=FrozenDict((name, amount) for name, amount in defences.items() if amount),
        )

    def ability(self) -> Odds:
        victim = self.victim(self.target)
        restored = victim.healing(self.option).map(partial(self.forecast.restored, self.target))
        odds = self.answer(self.target, victim.with_effects(self.option, ZERO))
        return replace(odds, healing=FrozenDict(restored.as_dict()))

    # Rolls at a creature

    def hit_chance(self, roll: "_Roll") -> float:
        return die(20, roll["advantage"]).at_least(Forecast.lowest_hitting_face(roll))

    def direct(self) -> Odds:
        """Riders take hold only when the action ends, so its rolls are independent."""
        made = self.forecast.attack_rolls()
        consequences = [
            consequence for index, count, roll in made for consequence in [one_of(self.hits(index, roll))] * count
        ]
        rolled = (each for each in made if not self.strikes[each[0]].get("is_ability"))
        rolls = tuple(self.named(index, count, roll, self.hit_chance(roll)) for index, count, roll in rolled)
        return self.with_parts(
            replace(self.answer(self.target, all_of(consequences)), rolls=rolls), [m[0] for m in made]
        )

    def glance(self) -> Odds:
        return self.answer(self.target, self.victim(self.target).glanced())

    def hits(self, index: int, roll: "_Roll") -> list[tuple[float, Consequence]]:
        """The ways in which one roll can succeed."""
        strike = self.strikes[index]
        can_crit = self.compiled.scenario.rules.critical_hits and strike.get("weapon_damage") and not roll["automatic"]
        natural = die(20, roll["advantage"]).chance(20) if can_crit else 0.0
        critical = self.hit_chance(roll) if roll["critical"] else natural
        ways = ((self.hit_chance(roll) - critical, False), (critical, True))
        victim = self.victim(self.target)
        return [(chance, victim.struck(index, strike, doubled)) for chance, doubled in ways if chance > 0]

    def with_parts(self, odds: Odds, strikes: list[int]) -> Odds:
        kind = self.compiled.kinds[self.forecast.kind(self.target)]
        masks = [self.forecast.exposed(index) for index in strikes]
        parts = tuple(part.name for n, part in enumerate(kind.parts) if any(mask >> n & 1 for mask in masks))
        rows = self.compiled.rows["parts"]
        shares = {n: rows[kind.first_part + n]["share"] for n in range(len(kind.parts)) if masks[0] >> n & 1}
        called, faces, d10s = self.forecast.called_shot()
        found = (faces.bit_count() / 10) ** d10s if called in shares else 0.0
        chances = {n: (1 - found) * share / sum(shares.values()) + found * (n == called) for n, share in shares.items()}
        named = FrozenDict((kind.parts[n].name, chance) for n, chance in chances.items() if chance)
        return replace(odds, parts=parts, part_chances=named)

    # Areas

    def with_cover(self, caught: list[int]) -> dict[int, int]:
        """For the ids that the forecast has just given."""
        covers = self.forecast.covers
        return {id: covers.get(id, 0) for id in caught}

    def behind(self, id: int, cover: int) -> Victim:
        """A victim with that much cover, until the next call."""
        self.forecast.cover = cover
        return self.victim(id)

    def exposures(
        self, landings: Landings, dcs: Distribution | None = None, splash: bool = False
    ) -> defaultdict[int, list[tuple[float, Consequence]]]:
        """For each creature that may be caught, and each cover that it may have: the chance, and the consequence."""
        caught: defaultdict[tuple[int, int], float] = defaultdict(float)
        for chance, covers in landings:
            for id, cover in covers.items() if chance > 0 else ():
                caught[id, cover] += chance
        dcs = dcs or Distribution.constant(self.strikes[0]["dc"])
        cases: defaultdict[int, list[tuple[float, Consequence]]] = defaultdict(list)
        for (id, cover), chance in caught.items():
            cases[id].append((chance, self.behind(id, cover).caught_in_area(self.strikes[0], dcs, splash)))
        self.forecast.cover = 0
        return cases

    def area_answer(self, cases: Mapping[int, list[tuple[float, Consequence]]], hit: float, *rolls: AttackRoll) -> Odds:
        creatures = FrozenDict((id, self.answer(id, one_of(cases[id]))) for id in sorted(cases))
        own = creatures.get(self.target) or self.answer(self.target, UNSCATHED)
        return replace(own, hit=hit, rolls=rolls, creatures=creatures)

    def splash(self) -> Odds:
        forecast = self.forecast
        roll = forecast.roll_at_cell() if forecast.at_cell else forecast.attack_rolls()[0][2]
        hit, spared = self.hit_chance(roll), NONE if forecast.at_cell else self.target
        faces = range(1, forecast.directions + 1)
        strays = [((1 - hit) / len(faces), self.with_cover(forecast.caught_by_stray_splash(face))) for face in faces]
        splashed = self.with_cover([id for id in forecast.caught() if id != spared])
        cases = self.exposures([(hit, splashed), *strays], splash=True)
        if forecast.at_cell:
            return self.area_answer(cases, hit, self.named(0, 1, roll, hit))
        cases[self.target] += self.hits(0, roll)
        return self.with_parts(self.area_answer(cases, hit, self.named(0, 1, roll, hit)), [0])

    def grenade(self) -> Odds:
        forecast = self.forecast
        roll = forecast.roll_at_cell()
        faces = die(GRENADE_FACES, roll["advantage"])
        ways: defaultdict[tuple[int, int, bool] | None, float] = defaultdict(float)
        for way, chance in zip(
            forecast.grenade_misses(roll)[faces.minimum - 1 :], faces.chances.tolist(), strict=False
        ):
            ways[way] += chance
        landings = [(ways[None], self.with_cover(forecast.caught()))]
        for way in filter(None, ways):
            scatters = list(product(range(1, forecast.directions + 1), range(1, way[0] + 1)))
            strays = [self.with_cover(forecast.caught_by_stray_grenade(way, *dice)) for dice in scatters]
            landings += [(ways[way] / len(strays), covers) for covers in strays]
        hit = min(1.0, ways[None])
        return self.area_answer(self.exposures(landings), hit, self.named(0, 1, roll, hit))

    def aerosol(self) -> Odds:
        return self.unavoidable(Distribution.constant(self.strikes[0]["dc"]))

    def sweep(self) -> Odds:
        roll = self.forecast.roll_at_cell()
        return self.unavoidable(die(20, roll["advantage"]) + roll["bonus"], self.named(0, 1, roll, 1.0, sets_dc=True))

    def unavoidable(self, dcs: Distribution, *rolls: AttackRoll) -> Odds:
        """An area that lands where it is aimed. It misses only if everyone escapes, against the one DC."""
        caught = self.with_cover(self.forecast.caught())
        escaped = sum(
            chance * prod(self.behind(id, cover).chance_to_escape(dc) for id, cover in caught.items())
            for dc, chance in dcs.as_dict().items()
        )
        return self.area_answer(self.exposures([(1.0, caught)], dcs), max(0.0, 1 - escaped) if caught else 0.0, *rolls)
