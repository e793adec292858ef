"""An action's exact odds, as a tooltip."""

import math
from collections.abc import Iterator, Mapping

from affray import Action, AffrayError, Battle, Odds
from affray.demo.art import theme
from affray.demo.art.text import label
from affray.demo.ui.choices import side_of
from affray.demo.ui.widgets import Line, Tip, heading

_MOST_BARS = 40
_MOST_VICTIMS = 6


def odds_tip(battle: Battle, creature: int, action: Action, title: str) -> Tip:
    try:
        odds = battle.odds(creature, action)
    except AffrayError as error:  # Some dice are too many to reckon exactly.
        return Tip([heading(title), Line(label(str(error)))])
    if action.verb == "use":
        healing = [Line("Mean healing", theme.HEALTH, f"{odds.mean_healing:.1f}")] if odds.mean_healing else []
        return Tip([heading(title), *healing], _bars(odds.healing))
    lines = [heading(title, "" if odds.creatures else f"{percent(odds.hit)} to hit"), *_rolls(odds)]
    if odds.creatures:
        return Tip([*lines, *_victims(battle, creature, odds.creatures)])
    if odds.mean_damage:
        possible = [amount for amount in odds.damage if amount]
        lines.append(Line(f"Damage {min(possible)} to {max(possible)}", theme.GOLD, f"expect {odds.mean_damage:.1f}"))
    lines += [Line("Rider", theme.MAGIC, percent(odds.rider))] * (odds.rider > 0)
    lines += [Line("Fells it", theme.HARM, percent(odds.kill))] * (odds.kill > 0)
    if action.part and action.target is not None:
        body = battle.scenario.bodies[battle.creature(action.target).entry.body]
        if battle.scenario.rules.wounds and (wound := body.parts[action.part].wound):
            lines.append(Line("If it is disabled", value=label(wound)))
    return Tip(lines, _bars(odds.damage))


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
            f"{_signed(sum(roll.modifiers.values()))} {against}",
        )
        if len(odds.rolls) == 1:
            terms = [*(term for term in roll.modifiers.items() if term[0] != "conditions"), *roll.conditions.items()]
            yield from (Line(f"   {label(name)}", value=_signed(amount)) for name, amount in terms)
            shifts = roll.ac_modifiers.items()
            yield from (Line(f"   {label(name)}", value=f"{_signed(amount)} AC") for name, amount in shifts)
        if roll.advantage:
            yield Line("   Advantage", value=_signed(roll.advantage))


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
    span = math.ceil(max(1, max(amounts) - least + 1) / _MOST_BARS)
    bars = [0.0] * ((max(amounts) - least) // span + 1)
    for amount, chance in amounts.items():
        if amount > 0:
            bars[(amount - least) // span] += chance
    return bars if len(bars) > 1 else []


def _signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")
