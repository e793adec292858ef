"""One action between two fresh creatures, alone in the open."""

from dataclasses import replace
from typing import NamedTuple

from affray import spec
from affray._compile import Compiled, KindNames, OptionKey
from affray._distribution import Distribution
from affray._odds.actions import odds_of, sample_of
from affray._odds.answers import Odds
from affray._odds.consequences import rolled
from affray._scenario import ScenarioLike, as_scenario, resolve
from affray._scenario.units import individuals
from affray._seeds import resolve_seed
from affray._spec.model import EMPTY, FrozenDict
from affray._spec.names import find, fold, quote
from affray._spec.values import NAME
from affray.fastcore.core import CELL_FEET, NONE, Aim, Refusal, Verb
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number
from affray.systems.engine import LONGEST_DUEL, Forecast, stage_duel

MAX_TRIALS = 10**12

_ATTACKER, _TARGET = 0, 1


def odds(
    scenario: ScenarioLike,
    attacker: str,
    target: str,
    *,
    weapon: str | None = None,
    technique: str | None = None,
    ability: str | None = None,
    off_hand: str | None = None,
    split: int = 1,
    lethal: bool | None = None,
    thrown: bool | None = None,
    distance: int = CELL_FEET,
    part: str | None = None,
    sample: int | None = None,
    seed: int | None = None,
) -> Odds:
    """The exact odds of one action between two fresh creatures, alone in the open and `distance` feet apart.

    `attacker` and `target` are kinds of creature, of the scenario or the stock, or the names of individuals. The map,
    the teams, reactions and the cost in AP play no part, and the weapon is in hand and loaded. In `Odds.creatures`
    the attacker's id is 0 and the target's is 1.

    With no `weapon`, it is the first that allows the `technique`; or the multiattack, or else the weapon in hand.
    `off_hand` names the second of two weapons, `split` divides proficiency among that many rolls, and `part` calls
    the shot. A weapon that can be thrown is, when the target is out of reach, unless `thrown` says otherwise. An
    `ability` is used on the target as an ally, or on the attacker if it allows no other.

    `sample` also resolves the action that many times as a battle would, with dice from `seed`.

    Raises AffrayError for an unknown name, or an action that is not legal.
    """
    scenario = as_scenario(scenario)
    feet = whole_number("distance", distance, 1, LONGEST_DUEL * CELL_FEET)
    trials = None if sample is None else whole_number("sample", sample, 1, MAX_TRIALS)
    for name, flag in (("lethal", lethal), ("thrown", thrown)):
        if flag not in (None, True, False):
            raise AffrayError(f"{name} must be True, False or None, not {quote(flag)}")
    weapon, technique, ability, off_hand = (
        None if name is None else NAME.read(name) for name in (weapon, technique, ability, off_hand)
    )
    key = OptionKey(weapon, technique, ability, off_hand, whole_number("split", split, 1, 1000), lethal, bool(thrown))
    duel = _duel_between(scenario, NAME.read(attacker), NAME.read(target))
    gap = -(-feet // CELL_FEET)
    option = duel.option_for(key)
    if thrown is None:
        option = duel.thrown_if_need_be(option, gap)
    return duel.odds(option, gap, part, trials, resolve_seed(seed))


class _Stage(NamedTuple):
    forecast: Forecast
    refusal: Refusal


class Duel:
    """Two kinds of a resolved scenario, compiled to face each other. Distances are in cells. Raises AffrayError."""

    def __init__(self, resolved: spec.Scenario, attacker: str, target: str) -> None:
        teams = FrozenDict(a=spec.Team(units={attacker: 0}), b=spec.Team(units={target: 0}))
        hazards = FrozenDict((name, each._with(cells=())) for name, each in resolved.hazards.items())
        field, rules = spec.Map._unchecked(), resolved.rules._with(fog=False)
        self.compiled = Compiled.of(resolved._with(teams=teams, objects=EMPTY, map=field, hazards=hazards, rules=rules))
        self.kinds = (0, int(target != attacker))  # Any that they can summon come after.
        self.attacker: KindNames = self.compiled.kinds[0]
        self.target: KindNames = self.compiled.kinds[self.kinds[_TARGET]]

    def option_for(self, key: OptionKey) -> int:
        """The attacker's option, with a weapon chosen if the key needs one and names none."""
        attacker = self.attacker
        if attacker.creature.type == "object":
            raise AffrayError(f"{quote(attacker.name)} is an object, which never acts")
        if key.ability and key != OptionKey(ability=key.ability):
            raise AffrayError("an ability is used on its own, with no weapon or technique")
        if key == OptionKey() and OptionKey(multiattack=True) in attacker.option_numbers:
            key = OptionKey(multiattack=True)
        elif key.weapon is None and key.ability is None:
            allowing = (
                each.weapon for each in attacker.options if fold(each.technique or "") == fold(key.technique or "")
            )
            key = key._replace(weapon=next(allowing, attacker.weapons[0]))
        return self.compiled.find_option(0, key)

    def thrown_if_need_be(self, option: int, gap: int) -> int:
        thrown = self.attacker.option_numbers.get(self.attacker.options[option]._replace(thrown=True), option)
        return thrown if thrown != option and self._stage(option, gap).refusal == Refusal.TOO_FAR else option

    def odds(self, option: int, gap: int, part: str | None = None, trials: int | None = None, seed: int = 0) -> Odds:
        forecast, refusal = self._stage(option, gap, part)
        if refusal:
            action = f"{quote(self.attacker.name)} cannot use {quote(str(self.attacker.options[option]))}"
            raise AffrayError(f"{action} at {gap * CELL_FEET} ft: {self._explained(forecast, refusal, part)}")
        exact = odds_of(self.compiled, forecast, self._hit_points)
        return replace(exact, sampled=sample_of(forecast, forecast.target, trials, seed)) if trials else exact

    def _hit_points(self, id: int) -> Distribution:
        return rolled(self.compiled.dice[self.compiled.rows["kinds"][self.kinds[id]]["hp"]])

    def _stage(self, option: int, gap: int, part: str | None = None) -> _Stage:
        compiled, key = self.compiled, self.attacker.options[option]
        aim = compiled.rows["options"][option]["aim"]
        hand = self.attacker.weapons.index(key.weapon) if key.weapon else 0
        hexes = compiled.scenario.rules.grid == "hex"
        arena = stage_duel(compiled.rulebook, hexes, *self.kinds, gap, aim == Aim.AT_ALLY, hand)
        called, detail = (NONE, 0) if part is None else compiled.find_part(self.kinds[_TARGET], part)
        target = _ATTACKER if aim == Aim.AT_SELF else _TARGET
        forecast = Forecast(arena, _ATTACKER, (Verb.USE, option, target, None, False, called, detail, NONE, 0))
        return _Stage(forecast, Refusal(forecast.refusal()))

    def _explained(self, forecast: Forecast, refusal: Refusal, part: str | None) -> str:
        option = self.compiled.rows["options"][forecast.option_number]
        if refusal == Refusal.TOO_FAR:
            return (
                "that is beyond its Speed" if option.get("rush") else f"it reaches {forecast.farthest() * CELL_FEET} ft"
            )
        if refusal == Refusal.TOO_CLOSE:
            return "a fling weapon needs a distance of 10 ft or more"
        if refusal == Refusal.PART_OUT_OF_REACH:
            return f"it cannot strike {quote(part)}" + (
                " on a target of that size" if option["aim"] == Aim.AT_ENEMY else ""
            )
        return {
            Refusal.NO_FOCUS: "a condition takes away its focus",
            Refusal.NOT_IN_HAND: "it cannot hold both weapons",
            Refusal.NOT_LOADED: "the weapon holds too few rounds",
            Refusal.IS_PRONE: "it is prone",
            Refusal.CANNOT_MOVE: "it cannot move",
        }.get(refusal, refusal.name.lower().replace("_", " "))


def _duel_between(scenario: spec.Scenario, *names: str) -> Duel:
    resolved = resolve(scenario)
    kinds = [_kind_named(resolved, name) for name in names]
    if not all(find(kind, resolved.creatures) for kind in kinds):
        resolved = resolve(scenario, creatures=kinds)
    return Duel(resolved, *(find(kind, resolved.creatures) or kind for kind in kinds))


def _kind_named(resolved: spec.Scenario, name: str) -> str:
    if find(name, resolved.creatures):
        return name
    return next((group.kind for group, _, unit in individuals(resolved) if fold(unit.name or "") == fold(name)), name)
