"""An action's exact odds, as a tooltip."""

import math
from collections.abc import Iterator, Mapping

from affray import Action, AffrayError, Battle, Odds
from affray.demo.art import theme
from affray.demo.art.text import label
from affray.demo.ui.choices import side_of
from affray.demo.ui.consequences import signed
from affray.demo.ui.formulas import words
from affray.demo.ui.widgets import Line, Tip, heading

_MOST_BARS = 40
_MOST_VICTIMS = 6
_REACTIONS = {
    "provoked": "It gives {} a free attack",
    "moves_in_reach": "{} is braced, and can strike first",
    "moves_in_range": "{} is on overwatch, and can shoot",
}


def odds_tip(battle: Battle, creature: int, action: Action, title: str) -> Tip:
    warnings = list(reaction_lines(battle, creature, action))
    try:
        odds = battle.odds(creature, action)
    except AffrayError as error:  # Some dice are too many to reckon exactly.
        return Tip([heading(title), *warnings, Line(label(str(error)))])
    chance = f"{percent(odds.hit)} to hit" if odds.rolls and not odds.creatures else ""
    lines = [heading(title, chance), *warnings, *_rolls(odds)]
    if odds.creatures:
        return Tip([*lines, *_victims(battle, creature, odds.creatures)])
    if odds.mean_healing:
        return Tip([*lines, Line("Mean healing", theme.HEALTH, f"{odds.mean_healing:.1f}")], _bars(odds.healing))
    if odds.mean_damage:
        possible = [amount for amount in odds.damage if amount]
        lines.append(Line(f"Damage {min(possible)} to {max(possible)}", theme.GOLD, f"expect {odds.mean_damage:.1f}"))
    lines += [Line(_rider(battle, action), theme.MAGIC, percent(odds.rider))] * (odds.rider > 0)
    lines += [Line("Fells it", theme.HARM, percent(odds.kill))] * (odds.kill > 0)
    if action.part and action.target is not None and battle.scenario.rules.wounds:
        parts = battle.scenario.bodies[battle.creature(action.target).entry.body].parts
        wound = next(part.wound for name, part in parts.items() if action.part in (name, *part.details))
        lines += [Line("If it is disabled", value=label(wound or ""))] * bool(wound)
    return Tip(lines, _bars(odds.damage))


def reaction_lines(battle: Battle, creature: int, action: Action) -> Iterator[Line]:
    """Warnings of those who could react to a legal action."""
    for enemy, trigger in list(battle.provokes(creature, action).items())[:_MOST_VICTIMS]:
        yield Line(label(_REACTIONS[trigger].format(battle.creature(enemy).label)), theme.HARM)


def _rider(battle: Battle, action: Action) -> str:
    """What else than damage it may do."""
    scenario = battle.scenario
    effects = [*(scenario.weapons[action.weapon].on_hit if action.weapon else ())]
    effects += scenario.techniques[action.technique].effects if action.technique else ()
    effects += (
        scenario.abilities[action.ability].effects if action.ability and action.ability in scenario.abilities else ()
    )
    names = dict.fromkeys(words(each.condition or "disarmed") for each in effects if each.condition or each.disarm)
    return f"Leaves it {' or '.join(names)}" if names else "Has its further effect"


def percent(chance: float) -> str:
    """Never 0% or 100%, unless it is."""
    if 1e-12 < chance < 0.01 or 0.99 < chance < 1 - 1e-12:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def _rolls(odds: Odds) -> Iterator[Line]:
    for roll in odds.rolls:
        against = "sets the DC" if roll.ac is None else f"against {roll.ac}"
        times = f" ×{roll.count}" * (roll.count > 1)
        yield Line(
            (label(roll.weapon) if len(odds.rolls) > 1 else "Roll") + times,
            theme.INK,
            f"{signed(sum(roll.modifiers.values()))} {against}",
        )
        if len(odds.rolls) == 1:
            terms = [*(term for term in roll.modifiers.items() if term[0] != "conditions"), *roll.conditions.items()]
            yield from (Line(f"   {label(name)}", value=signed(amount)) for name, amount in terms)
            shifts = roll.ac_modifiers.items()
            yield from (Line(f"   {label(name)}", value=f"{signed(amount)} AC") for name, amount in shifts)
        if roll.advantage:
            yield Line("   Advantage", value=signed(roll.advantage))


def _victims(battle: Battle, attacker: int, victims: Mapping[int, Odds]) -> Iterator[Line]:
    side = side_of(battle, battle.creature(attacker))
    worst = sorted(victims, key=lambda id: -victims[id].mean_damage)
    for id in worst[:_MOST_VICTIMS]:
        victim, odds = battle.creature(id), victims[id]
        friend = victim.team in side
        name = label(victim.label) + " (friend)" * friend
        yield Line(name, theme.HARM if friend else theme.GOLD, f"{percent(odds.hit)}, expect {odds.mean_damage:.1f}")
    if len(worst) > _MOST_VICTIMS:
        yield Line(f"and {len(worst) - _MOST_VICTIMS} more")


def _bars(amounts: Mapping[int, float]) -> list[float]:
    """The shape of the amounts above 0."""
    least = min((amount for amount in amounts if amount), default=1)
    if not any(amounts):
        return []
    span = math.ceil(max(1, max(amounts) - least + 1) / _MOST_BARS)
    bars = [0.0] * ((max(amounts) - least) // span + 1)
    for amount, chance in amounts.items():
        if amount > 0:
            bars[(amount - least) // span] += chance
    return bars if len(bars) > 1 else []
