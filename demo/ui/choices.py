"""All that a creature might do on its turn, with the cost of each thing and what stands in its way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from affray import Action, Battle, Combatant, IllegalAction
from affray.demo.art.text import label
from affray.demo.ui.formulas import words
from affray.demo.ui.manners import family_of, unaimed
from affray.demo.ui.wording import ability_words, technique_words, weapon_words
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


def choices_for(
    battle: Battle, creature: Combatant, push: bool, legal: Sequence[Action], enemy: int | None
) -> list[Choice]:
    """`legal` are its legal actions, and `enemy` any that it sees."""
    weapons = {weapon.name: weapon for weapon in creature.weapons}
    attacks = list(_attacks(battle, creature))
    choices = [
        *attacks,
        *_further_attacks(legal, {family_of(each.action) for each in attacks}),
        *(_technique(battle, each, weapons, push) for each in creature.techniques if not each.reaction),
        *(_ability(battle, each) for each in creature.abilities if not each.reaction),
        *_neighbourly(battle, creature, legal),
        *_handling(creature),
    ]
    return [priced for choice in choices if (priced := _priced(battle, creature, choice, enemy))]


def side_of(battle: Battle, creature: Combatant) -> tuple[str, ...]:
    """Its team, and that one's allies."""
    return next((team.name, *team.allies) for team in battle.teams if team.name == creature.team)


def _attacks(battle: Battle, creature: Combatant) -> Iterator[Choice]:
    if names := creature.entry.multiattack:
        hint = f"All in one action: {words(', '.join(names))}."
        yield Choice("Multiattack", Action("attack", multiattack=True), "enemy", hint=hint)
    for weapon in creature.weapons:
        if weapon.ready:
            rules, attack = battle.scenario.weapons[weapon.name], Action("attack", weapon=weapon.name)
            hint = weapon_words(battle.scenario, weapon)
            yield Choice(label(weapon.name), attack, "cell" if rules.area else "enemy", hint=hint)
            if weapon.kind == "strike" and "thrown" in rules.traits and rules.range:
                yield Choice(f"Throw {words(weapon.name)}", replace(attack, thrown=True), "enemy")
            if weapon.in_hand and (other := creature.entry.off_hand):
                yield _pair(replace(attack, off_hand=other))


def _pair(attack: Action) -> Choice:
    text = f"{label(attack.weapon or '')} and {words(attack.off_hand or '')}"
    return Choice(text, attack, "enemy", hint="One attack with each, at a penalty to both.")


def _further_attacks(legal: Sequence[Action], listed: set[tuple[object, ...]]) -> Iterator[Choice]:
    """Those with a pair of weapons that only the engine knows to go together, such as two claws."""
    for attack in map(unaimed, legal):
        if attack.off_hand and not attack.technique and family_of(attack) not in listed:
            listed.add(family_of(attack))
            yield _pair(attack)


def _titled(known: TechniqueState) -> str:
    return label(known.name) + ("" if known.uses_left is None else f" ×{known.uses_left}")


def _technique(battle: Battle, known: TechniqueState, weapons: dict[str, WeaponState], push: bool) -> Choice:
    pushed = push and known.push_cost is not None
    weapon = max(known.weapons, key=lambda name: (weapons[name].in_hand, weapons[name].ready), default=None)
    hint = technique_words(battle.scenario, known.name, weapon or "")
    if known.target == "self":
        return Choice(_titled(known), Action.use(known.name, push=pushed), hint=hint)
    attack = Action("attack", weapon=weapon, technique=known.name, push=pushed)
    return Choice(_titled(known), attack, known.target, hint=hint)


def _ability(battle: Battle, known: TechniqueState) -> Choice:
    aim = "" if known.target == "self" else known.target
    return Choice(_titled(known), Action.use(known.name), aim, hint=ability_words(battle.scenario, known.name))


def _neighbourly(battle: Battle, creature: Combatant, legal: Sequence[Action]) -> Iterator[Choice]:
    """What it can do to the doors and the friends beside it."""
    doors = [each for each in legal if each.verb in ("open", "close")]
    for number, action in enumerate(doors):
        assert action.target is not None
        place = f" at {battle.creature(action.target).cell}" * (len(doors) > 1)
        yield Choice(f"{label(action.verb)} door{place}", action, key="" if number else "o")
    for action in legal:
        if action.verb == "shake_off" and action.target not in (None, creature.id):
            assert action.target is not None
            yield Choice(f"Rid {battle.creature(action.target).label} of {words(action.condition or '')}", action)


def _handling(creature: Combatant) -> Iterator[Choice]:
    for weapon in creature.weapons:
        name = words(weapon.name)
        if weapon.dropped_at:
            yield Choice(f"Pick up {name}", Action.pick_up(weapon.name))
        elif not weapon.in_hand and (weapon.loaded, weapon.spare) != (0, 0):
            yield Choice(f"Draw {name}", Action.draw(weapon.name), hint="Take it in its main hand")
        if weapon.ready and weapon.loaded != weapon.capacity:
            text, key = ("Reload", "r") if weapon.in_hand else (f"Reload {name}", "")
            yield Choice(text, Action.reload(weapon.name), key=key)
    for condition in creature.conditions:
        if condition.end_cost is not None:
            yield Choice(f"End {words(condition.name)}", Action.shake_off(condition.name))
    yield Choice("Stand", Action.stand())
    yield Choice("Dash", Action.dash(), key="d", hint=f"Another {creature.speed} ft of movement")
    yield Choice("Step", Action("step"), "cell", "s", "Move one cell, and give nobody an opening")
    yield Choice("Defend", Action.defend(), key="g", hint="A better AC until its next turn")


def _priced(battle: Battle, creature: Combatant, choice: Choice, enemy: int | None) -> Choice | None:
    """With its cost and `why_not`; None if it makes no sense for this creature now."""
    trial = choice.action
    if choice.aim in ("enemy", "cell"):
        trial = replace(trial, target=enemy) if choice.aim == "enemy" else replace(trial, cell=creature.cell)
    try:
        battle.check(creature, trial)
    except IllegalAction as refusal:
        if refusal.reason == "malformed" or (refusal.reason == "no_need" and choice.action.verb in ("stand", "draw")):
            return None
        if not (choice.aim and refusal.reason in _MATTERS_OF_AIM):
            choice = choice._replace(why_not=label(refusal.why))
    choice = choice._replace(cost=battle.cost(creature, trial))
    if choice.cost > creature.action_points and not choice.why_not:  # A fault of aim may have hidden this.
        return choice._replace(why_not=f"That costs {choice.cost} AP, and it has {creature.action_points}")
    return choice
