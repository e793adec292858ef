"""All that a kind of creature can spend points on, in the order of its rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from affray import spec
from affray._compile.abilities import Casting, add_casting
from affray._compile.arms import UNARMED, Arm, Grip
from affray._compile.effects import add_effects
from affray._compile.ledger import Ledger
from affray._compile.names import OptionKey, named
from affray._compile.rows import UNTYPED, Row, Rows, bits, cells
from affray._compile.strikes import Wielding, add_strike, reach_and_range
from affray._scenario.checks import described
from affray.fastcore.core import NONE, Aim, Delivery, Trigger

ATTACK_COST = 1
SPLIT_FLING = 2

_TWO_WEAPON_PENALTIES = {  # By training, and a light off hand.
    (False, False): (-6, -10),
    (False, True): (-4, -8),
    (True, False): (-4, -4),
    (True, True): (-2, -2),
}
_TRIGGERS = {
    "none": Trigger.OWN_TURN,
    "leaves_reach": Trigger.PROVOKED,
    "moves_in_reach": Trigger.MOVES_IN_REACH,
    "own_miss": Trigger.OWN_MISS,
    "moves_in_range": Trigger.MOVES_IN_RANGE,
}


class OptionPlan(NamedTuple):
    """An option before it is written."""

    key: OptionKey
    wieldings: Sequence[Wielding] = ()
    needs: Sequence[Arm] = ()
    source: spec.Technique | spec.Ability | None = None
    castings: Sequence[tuple[int, Casting]] = ()  # Further strikes, each with its place among them all.


def plan_options(scenario: spec.Scenario, creature: spec.Creature, arms: Sequence[Arm]) -> list[OptionPlan]:
    """Those of its own turn, and then its reactions.

    Saves, action codes and the learning encoding hold their numbers, so a new sort goes in `further_options`.
    """
    techniques = [plan for name in creature.techniques for plan in _techniques(name, scenario.techniques[name], arms)]
    threats = [arm for arm in arms if arm.threatens]
    pairs = (_two_weapons(main, off, main.grips, off.grips) for main, off in product(arms, repeat=2))
    return [
        *(plan for arm in arms for plan in _plain_attacks(arm)),
        *(plan for plan in pairs if plan and (plan.needs[0] is not plan.needs[1] or _is_of_the_hand(plan.needs[0]))),
        *_multiattack(scenario, OptionKey(multiattack=True), creature.multiattack, arms),
        *(plan for plan in techniques if not plan.key.reaction),
        *(_ability(scenario, name, arms) for name in creature.abilities),
        *(OptionPlan(OptionKey(arm.name, reaction=True), [Wielding(arm, single=True)], [arm]) for arm in threats),
        *(plan for plan in techniques if plan.key.reaction),
    ]


def further_options(first: Sequence[OptionPlan], arms: Sequence[Arm]) -> list[OptionPlan]:
    """Those that follow the `first`: pairs of other limbs than the hands, and then more lethal and nonlethal forms."""
    known = {plan.key for plan in first}
    tried = (_two_weapons(main, off, *_spare_first(main, off)) for main, off in product(arms, repeat=2))
    pairs = [plan for plan in tried if plan and plan.key not in known]
    forms = (form for plan in (*first, *pairs) if plan.key.lethal is None for form in _other_forms(plan))
    return [*pairs, *(form for form in forms if form.key not in known)]


def _is_of_the_hand(arm: Arm) -> bool:
    return arm.weapon.limb in (None, "arm")


def _spare_first(main: Arm, off: Arm) -> tuple[Sequence[Grip], Sequence[Grip]]:
    """A pair of claws is on the forelegs, and not on one of those and the torso."""
    spare = main.all_grips[len(main.grips) :]
    return (spare, spare) if main is off and main.weapon.limb == "arm" else (main.all_grips, off.all_grips)


def _other_forms(plan: OptionPlan) -> Iterator[OptionPlan]:
    """Ruling: in an attack with several weapons, the choice of lethal or nonlethal holds for each that allows it."""
    if isinstance(plan.source, spec.Technique) and (plan.source.nonlethal or plan.source.glancing):
        return
    for lethal in (True, False):
        changed = [
            each._replace(lethal=lethal) if each.arm.can_spare and each.arm.lethal != lethal else each
            for each in plan.wieldings
        ]
        if any(each.lethal is not None for each in changed):
            yield plan._replace(key=plan.key._replace(lethal=lethal), wieldings=changed)


def _forms(arm: Arm) -> list[Wielding]:
    return [Wielding(arm), Wielding(arm, thrown=True)][: len(arm.weapon._attacks)]


def _plain_attacks(arm: Arm) -> Iterator[OptionPlan]:
    for wielding in _forms(arm):
        key = OptionKey(arm.name, thrown=wielding.thrown)
        yield (plain := OptionPlan(key, [wielding], [arm]))
        yield from _other_forms(plain)
        for ways in range(2, _most_ways(wielding) + 1):
            each, left_over = divmod(arm.creature.proficiency, ways)
            shares = [wielding._replace(share=each + (roll < left_over)) for roll in range(ways)]
            yield OptionPlan(key._replace(split=ways), shares, [arm])


def _most_ways(wielding: Wielding) -> int:
    """Ruling: proficiency is split as evenly as it goes, with the remainder on the first rolls. There is none to split
    with a printed bonus, a spell or an unfamiliar weapon; nor is it split among innate rolls or area attacks.
    """
    arm, weapon = wielding.arm, wielding.arm.weapon
    if weapon.to_hit is not None or arm.has("spell") or not arm.proficient or weapon.attacks > 1 or weapon.area:
        return 1
    return arm.creature.split if wielding.melee else SPLIT_FLING if wielding.flung and arm.creature.split_fling else 1


def _two_weapons(main: Arm, off: Arm, main_grips: Sequence[Grip], off_grips: Sequence[Grip]) -> OptionPlan | None:
    """Ruling: the second weapon is the creature's `off_hand`; or, beside a melee weapon, a natural or unarmed one that
    it lists. Each makes one roll and fires one round. Spells and area weapons take an action to themselves.
    """
    if not (off.is_off_hand or (off.is_bodily and off.melee and main.melee)):
        return None
    if any(arm.weapon.area or arm.has("spell") or not arm.listed for arm in (main, off)):
        return None
    for first, second in product(main_grips, off_grips):
        if set(first).isdisjoint(second):
            penalties = _TWO_WEAPON_PENALTIES[main.creature.two_weapon_training, off.has("light")]
            wieldings = [
                Wielding(arm, grip, single=True, extra=named(("two_weapons", penalty)))
                for arm, grip, penalty in zip((main, off), (first, second), penalties, strict=True)
            ]
            return OptionPlan(OptionKey(main.name, off_hand=off.name), wieldings, [main, off])
    return None


def _multiattack(
    scenario: spec.Scenario, key: OptionKey, names: Sequence[str], arms: Sequence[Arm]
) -> Iterator[OptionPlan]:
    """Ruling: a multiattack needs no weapon drawn, and a weapon that it names again uses the next limb that can."""
    carried = {arm.name: arm for arm in arms}
    uses: Counter[int] = Counter()
    wieldings: list[Wielding] = []
    castings: list[tuple[int, Casting]] = []
    for name in names:
        if arm := carried.get(name):
            wieldings.append(Wielding(arm, arm.grips[uses[arm.slot] % len(arm.grips)]))
            uses[arm.slot] += 1
        elif name not in scenario.weapons:
            castings.append((len(wieldings) + len(castings), _casting(scenario, name, arms)))
    if wieldings or castings:
        yield OptionPlan(key, wieldings, castings=castings)


def _casting(scenario: spec.Scenario, name: str, arms: Sequence[Arm]) -> Casting:
    return Casting(name, scenario.abilities[name], next(arm.slot for arm in arms if arm.name == UNARMED))


def _ability(scenario: spec.Scenario, name: str, arms: Sequence[Arm]) -> OptionPlan:
    key, ability = OptionKey(ability=name), scenario.abilities[name]
    if ability.attacks:
        return next(_multiattack(scenario, key, ability.attacks, arms), OptionPlan(key))._replace(source=ability)
    return OptionPlan(key, source=ability, castings=[(0, _casting(scenario, name, arms))] * ability._strikes)


def _techniques(name: str, technique: spec.Technique, arms: Sequence[Arm]) -> Iterator[OptionPlan]:
    for arm in arms:
        wieldings = [form._replace(single=True, technique=technique) for form in _forms(arm)]
        suited = [wielding for wielding in wieldings if objection(wielding) is None]
        if suited and technique.target == "self":
            yield OptionPlan(OptionKey(arm.name, name), (), [arm], technique)
            continue
        for wielding in suited:
            key = OptionKey(arm.name, name, thrown=wielding.thrown, reaction=technique.trigger != "none")
            yield OptionPlan(key, [wielding], [arm], technique)


def objection(wielding: Wielding) -> str | None:
    """Why the technique does not suit its weapon, if it does not.

    Ruling: grenades and aerosols allow no technique; splash weapons allow none with an area, a trigger or a glancing
    blow. An arc and a rush are melee attacks, and a reaction to a move in reach needs a weapon that threatens.
    """
    arm, technique, area = wielding.arm, wielding.technique, wielding.arm.weapon.area
    if not arm.meets(technique.requires, wielding.attack):
        return f"it needs {described(technique.requires)}"
    for ability, least in arm.weapon.requires.items():
        if getattr(arm.creature, ability) < least:
            return f"techniques with that weapon need {ability} {least:+}"
    if area and (
        area.type != "splash" or technique.area != "none" or technique.trigger != "none" or technique.glancing
    ):
        return "that is an area weapon"
    if not wielding.melee and (technique.area == "arc" or technique.rush):
        return "it is a melee attack"
    if technique.trigger in ("leaves_reach", "moves_in_reach") and not (wielding.melee and arm.threatens):
        return "it needs a weapon that threatens"
    if technique.glancing and not arm.harmful:
        return "it needs a weapon that deals damage"
    limits = reach_and_range(wielding)
    if not wielding.melee and technique.target != "self" and limits["farthest"] < limits["nearest"]:
        return "it allows no distance at which that weapon can attack"
    return None


def _with_stand_ins(wieldings: Sequence[Wielding]) -> list[Wielding]:
    """Deal out the limbs that the attack leaves free, each to the grip that has the fewest."""
    if not any(each.arm.is_bodily for each in wieldings):
        return list(wieldings)
    dealt: dict[tuple[Arm, Grip], list[int]] = {(each.arm, each.limbs): [] for each in wieldings}
    wanted = {(arm, grip): arm.stand_ins(grip) for arm, grip in dealt}
    for limb in sorted(set().union(*wanted.values()).difference(*(grip for _, grip in dealt))):
        min((dealt[use] for use in dealt if limb in wanted[use]), key=len).append(limb)
    return [each._replace(stand_ins=dealt[each.arm, each.limbs]) for each in wieldings]


def _maims(scenario: spec.Scenario, wielding: Wielding) -> bool:
    effects = (*(() if wielding.technique.glancing else wielding.arm.weapon.on_hit), *wielding.technique.effects)
    return any(effect.condition and scenario.conditions[effect.condition].stops_chosen_speed for effect in effects)


def _ability_limit(ledger: Ledger, name: str, ability: spec.Ability) -> int:
    return ledger.limit("abilities", name, ability, ability.uses)


def _add_strikes(rows: Rows, plan: OptionPlan, ledger: Ledger) -> list[Row]:
    """An ability that is the whole option leaves its limit to that."""
    spans = (reach_and_range(each) | {"melee": each.melee} for each in plan.wieldings if plan.castings)
    longest = max(
        spans, key=lambda span: span["farthest"] or span.get("reach", 0) + span.get("extra_reach", 0), default={}
    )
    parts: list[Wielding | Casting] = [*_with_stand_ins(plan.wieldings)]
    for place, casting in plan.castings:
        parts.insert(place, casting)
    return [
        add_strike(rows, part, ledger.limit("weapons", part.arm.name, part.arm.weapon))
        if isinstance(part, Wielding)
        else add_casting(rows, part, 0 if part.name == plan.key.ability else _ability_limit(ledger, *part[:2]), longest)
        for part in parts
    ]


def add_reaction_to_moment(rows: Rows, cost: int, holding: int) -> None:
    """The option that pays for a passive."""
    row = {"aim": Aim.AT_SELF, "trigger": Trigger.AT_MOMENT, "cost": cost, "push_cost": NONE, "counter": NONE}
    rows.add("options", row | {"first_strike": len(rows.tables["strikes"]), "strike_count": 0, "holding": holding})


def add_option(rows: Rows, plan: OptionPlan, ledger: Ledger) -> None:
    key, source = plan.key, plan.source
    first_strike = len(rows.tables["strikes"])
    strikes = _add_strikes(rows, plan, ledger)
    at_cell = any(strike["delivery"] in (Delivery.GRENADE, Delivery.AEROSOL, Delivery.SWEEP) for strike in strikes)
    row: Row = {
        "first_strike": first_strike,
        "strike_count": len(strikes),
        "needs_ready": bits(arm.slot for arm in plan.needs),
        "aim": Aim.AT_CELL if at_cell else Aim.AT_ENEMY if strikes else Aim.AT_SELF,
        "trigger": Trigger.PROVOKED if key.reaction else Trigger.OWN_TURN,
        "cost": rows.scenario.rules.reaction_attack_cost if key.reaction else ATTACK_COST,
        "push_cost": NONE,
        "plain": source is None,
        "maims": any(_maims(rows.scenario, wielding) for wielding in plan.wieldings),
        "counter": NONE,
    }
    if isinstance(source, spec.Technique):
        push_cost = NONE if source.push_cost is None else source.push_cost
        row |= {"trigger": _TRIGGERS[source.trigger], "push_cost": push_cost, "rush": source.rush}
        row["taxing"] = source.taxing
    elif source is not None and source.target == "ally" and not strikes:
        row |= {"aim": Aim.AT_ALLY, "range": cells(source.range)}
    if source is not None:
        row |= {"cost": source.cost, "concentrate": source.concentrate, "uses": source.uses or 0}
        if not strikes:
            heal, sort = (source.heal, source.damage_type) if isinstance(source, spec.Ability) else (None, None)
            row |= add_effects(rows, source.effects, sort or UNTYPED, heal=heal)
        section, name = ("techniques", key.technique) if key.technique else ("abilities", key.ability or "")
        if source.uses or row.get("taxing"):
            row["counter"] = ledger.counter(section, name)
        if isinstance(source, spec.Technique) and source.shares:
            row |= {"limit": ledger.limit(section, name, source, source.uses), "uses": 0}
        elif isinstance(source, spec.Technique):
            row["limit"] = ledger.limit(section, name, source)
        elif source._is_rationed or source.when:
            row |= {"limit": _ability_limit(ledger, name, source), "uses": 0}
    rows.add("options", row)
