"""All that a creature might do on its turn, with the cost of each thing and what stands in its way."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from affray import Action, Battle, Columns, Combatant, IllegalAction
from affray.demo.art.text import label
from affray.events import TechniqueState, WeaponState

# Another target, or a few steps, would mend these, so they grey no button.
_MATTERS_OF_AIM = {"no_target", "wrong_side", "too_far", "too_close", "no_line", "no_path", "no_room", "no_need"}


class Choice(NamedTuple):
    """An action that may yet need its `aim`: an "enemy", an "ally", a "cell", or "" for nothing."""

    text: str
    action: Action
    aim: str = ""
    key: str = ""
    hint: str = ""
    cost: int = 0
    why_not: str = ""


def choices_for(battle: Battle, creature: Combatant, push: bool) -> list[Choice]:
    weapons = {weapon.name: weapon for weapon in creature.weapons}
    known = [each for each in (*creature.techniques, *creature.abilities) if not each.reaction]
    choices = [
        *_attacks(battle, creature),
        *(_technique(battle, each, weapons, push) for each in known),
        *_handling(creature),
    ]
    enemy = _an_enemy(battle, creature)
    return [priced for choice in choices if (priced := _priced(battle, creature, choice, enemy))]


def side_of(battle: Battle, creature: Combatant) -> tuple[str, ...]:
    """Its team, and that one's allies."""
    return next((team.name, *team.allies) for team in battle.teams if team.name == creature.team)


def _an_enemy(battle: Battle, creature: Combatant) -> int | None:
    everyone, side = battle.columns(), side_of(battle, creature)
    hostile = [index for index, team in enumerate(battle.teams) if team.name not in side]
    found = np.flatnonzero(np.isin(everyone.team, hostile) & (everyone.status == Columns.STATUSES.index("active")))
    return int(found[0]) if found.size else None


def _attacks(battle: Battle, creature: Combatant) -> Iterator[Choice]:
    entry = creature.entry
    if entry.multiattack:
        hint = label(", ".join(entry.multiattack))
        yield Choice("Multiattack", Action("attack", multiattack=True), "enemy", hint=hint)
    for weapon in creature.weapons:
        if not weapon.ready:
            continue
        rules, attack = battle.scenario.weapons[weapon.name], Action("attack", weapon=weapon.name)
        hint = f"Reaches {weapon.reach} ft" + "".join(f", {trait.replace('_', '-')}" for trait in rules.traits)
        yield Choice(label(weapon.name), attack, "cell" if rules.area else "enemy", hint=hint)
        if weapon.kind == "strike" and "thrown" in rules.traits and rules.range:
            yield Choice(f"Throw {label(weapon.name).lower()}", replace(attack, thrown=True), "enemy")
        if weapon.in_hand and entry.off_hand:
            yield Choice("Two weapons", replace(attack, off_hand=entry.off_hand), "enemy")
        rolls = {"strike": entry.split, "fling": 1 + entry.split_fling}.get(weapon.kind, 1)
        if rolls > 1 and weapon == next(each for each in creature.weapons if each.ready):
            hint = f"Share its proficiency among {rolls} rolls"
            yield Choice(f"Split ×{rolls}", replace(attack, split=rolls), "enemy", hint=hint)


def _technique(battle: Battle, known: TechniqueState, weapons: dict[str, WeaponState], push: bool) -> Choice:
    pushed = push and known.push_cost is not None
    text = label(known.name) + ("" if known.uses_left is None else f" ×{known.uses_left}")
    if known.target in ("self", "ally"):
        return Choice(text, Action.use(known.name, push=pushed), "ally" if known.target == "ally" else "")
    if not known.weapons:
        return Choice(text, Action.use(known.name, push=pushed), known.target)
    weapon = max(known.weapons, key=lambda name: (weapons[name].in_hand, weapons[name].ready))
    riders = [effect.condition or "disarm" * effect.disarm for effect in battle.scenario.techniques[known.name].effects]
    hint = label(f"with the {weapon}" + "".join(f"; rider: {rider}" for rider in riders if rider))
    return Choice(text, Action("attack", weapon=weapon, technique=known.name, push=pushed), known.target, hint=hint)


def _handling(creature: Combatant) -> Iterator[Choice]:
    for weapon in creature.weapons:
        name = label(weapon.name).lower()
        if weapon.dropped_at:
            yield Choice(f"Pick up {name}", Action.pick_up(weapon.name))
        elif not weapon.ready and (weapon.loaded, weapon.spare) != (0, 0):
            yield Choice(f"Draw {name}", Action.draw(weapon.name))
        elif weapon.in_hand and weapon.loaded != weapon.capacity:
            yield Choice("Reload", Action.reload(weapon.name), key="r")
    for condition in creature.conditions:
        if condition.end_cost is not None:
            yield Choice(f"End {label(condition.name).lower()}", Action.shake_off(condition.name))
    yield Choice("Stand", Action.stand())
    yield Choice("Dash", Action.dash(), key="d", hint=f"Another {creature.speed} ft of movement")
    yield Choice("Step", Action("step"), "cell", "s", "Move one cell, and provoke nobody")
    yield Choice("Defend", Action.defend(), key="g", hint="A better AC until its next turn")


def _priced(battle: Battle, creature: Combatant, choice: Choice, enemy: int | None) -> Choice | None:
    """With its cost and `why_not`; None if it makes no sense for this creature now."""
    trial = choice.action
    if choice.aim in ("enemy", "cell"):
        trial = replace(trial, target=enemy) if choice.aim == "enemy" else replace(trial, cell=creature.cell)
    try:
        battle.check(creature, trial)
    except IllegalAction as refusal:
        if refusal.reason == "malformed" or (refusal.reason == "no_need" and choice.action.verb == "stand"):
            return None
        if not (choice.aim and refusal.reason in _MATTERS_OF_AIM):
            choice = choice._replace(why_not=label(refusal.why))
    choice = choice._replace(cost=battle.cost(creature, trial))
    if choice.cost > creature.action_points and not choice.why_not:  # A fault of aim may have hidden this.
        return choice._replace(why_not=f"That costs {choice.cost} AP, and it has {creature.action_points}")
    return choice
