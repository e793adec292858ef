"""A scenario's entries in plain words, for tooltips."""

from collections.abc import Iterable, Iterator, Mapping

from affray import Scenario, spec
from affray.demo.art.text import label
from affray.events import WeaponState

_NUMBERS = {
    "ac": "{} AC",
    "to_hit": "{} to hit",
    "saves": "{} to saves",
    "action_points": "{} AP a turn",
    "damage_taken": "{} damage from each hit",
    "soak": "{} damage stopped from each hit",
}
_ADVANTAGES = {
    "advantage": "its attacks",
    "melee_advantage": "its melee attacks",
    "advantage_against": "attacks on it",
    "melee_advantage_against": "melee attacks on it",
    "save_advantage": "its saves",
}
_FLAGS = {
    ("immobile", True): "cannot move",
    ("prone", True): "must stand before it moves",
    ("stops_chosen_speed", True): "loses one of its speeds",
    ("unseen", True): "is seen only from beside it",
    ("reactions", False): "cannot react",
    ("focus", False): "cannot call shots",
    ("dexterity_to_ac", False): "adds no Dexterity to its AC",
}
_MOMENTS = {
    "battle_start": "As the battle starts",
    "turn_start": "As its turn starts",
    "turn_end": "As its turn ends",
    "other_turn_start": "As another's turn starts",
    "other_turn_end": "As another's turn ends",
    "hit": "When it hits",
    "miss": "When it misses",
    "was_hit": "When it is hit",
    "was_missed": "When it is missed",
    "would_be_hit": "When it would be hit",
    "hurt": "When it is hurt",
    "save_failed": "When it fails a save",
    "falling": "When it would fall",
    "fell": "When it falls",
    "kill": "When it fells another",
    "dying": "While it is dying",
}
_RECIPIENTS = {"self": "itself", "other": "the other", "nearest": "the nearest enemy", "all": "everyone"}
_TRAITS = {"two_handed": "Takes both hands", "touch": "Ignores armor", "nonlethal": "Knocks out, and does not kill"}


def words(name: str) -> str:
    return name.replace("_", " ")


def sentences(parts: Iterable[str]) -> str:
    """Any formulas in them read a little more like speech."""
    spoken = (
        part.replace("self.", "its ").replace("other.", "the other's ").replace("max_hp", "full HP") for part in parts
    )
    return " ".join(f"{label(part)}." for part in spoken if part)


def weapon_words(scenario: Scenario, weapon: WeaponState) -> str:
    """Traits that no rule reads are left out."""
    rules = scenario.weapons[weapon.name]
    damage = _damage(rules.damage, next(iter(rules.damage_type), None)) if isinstance(rules.damage, str) else ""
    area = f"Covers an area of {rules.area.size} ft" if rules.area else ""
    traits = [text for trait, text in _TRAITS.items() if trait in rules.traits]
    return sentences([damage, f"Reaches {weapon.reach} ft", area, *traits, *_on_hit(scenario, rules.on_hit)])


def technique_words(scenario: Scenario, name: str, weapon: str) -> str:
    rules = scenario.techniques[name]
    if rules.target == "self":
        return sentences(effect_words(scenario, effect) for effect in rules.effects)
    means = "with bare hands" if weapon == "unarmed" else f"with the {words(weapon)}"
    deed = "A dash to the target, and an attack" if rules.rush else "An attack"
    notes = [
        f"{deed} {means}" + " on several cells at once" * (rules.area != "none"),
        f"{signed(rules.to_hit)} to hit" * bool(rules.to_hit),
        _advantage(rules.advantage, "the roll"),
        f"{rules.bonus_damage} more damage" * bool(rules.bonus_damage),
        f"The best of {rules.damage_rolls} damage rolls" * (rules.damage_rolls > 1),
        _TRAITS["nonlethal"] * rules.nonlethal,
    ]
    return sentences([*notes, *_on_hit(scenario, rules.effects)])


def ability_words(scenario: Scenario, name: str) -> str:
    rules = scenario.abilities[name]
    notes = [
        f"Reaches {rules.range} ft" * (rules.target != "self" and not rules.attacks),
        f"Attacks with {words(', '.join(rules.attacks))}" * bool(rules.attacks),
        f"Covers an area of {rules.area.size} ft" if rules.area else "",
        f"Heals {rules.heal}" * bool(rules.heal),
        _damage(rules.damage, rules.damage_type),
        *(f"Spends {amount} of its {words(counter)}" for counter, amount in rules.spends.items()),
    ]
    return sentences([*notes, *(effect_words(scenario, effect) for effect in rules.effects)])


def passive_words(scenario: Scenario, passive: spec.Passive) -> str:
    if passive.on:
        text = "; ".join(filter(None, (effect_words(scenario, effect) for effect in passive.effects)))
        lead = _MOMENTS.get(passive.on, label(passive.on))
    else:
        text = _modifiers(passive)
        lead = f"To {_RECIPIENTS.get(passive.to, passive.to)} within {passive.aura} ft" if passive.aura else ""
    return sentences([": ".join(filter(None, (lead, text))), f"Only if {passive.when}" * bool(passive.when)])


def condition_words(scenario: Scenario, name: str) -> str:
    """What it does to its bearer, with no capital and no full stop."""
    condition = scenario.conditions.get(name)
    return _modifiers(condition) if condition else ""


def hazard_words(scenario: Scenario, name: str) -> str:
    return sentences(effect_words(scenario, effect) for effect in scenario.hazards[name].effects)


def effect_words(scenario: Scenario, effect: spec.Effect) -> str:
    meaning = condition_words(scenario, effect.condition) if effect.condition else ""
    parts = [
        _damage(effect.damage, effect.damage_type),
        f"{words(effect.condition or '')}{f' ({meaning})' * bool(meaning)}",
        "drops its weapon" * effect.disarm,
        f"heals {effect.heal}" * bool(effect.heal),
        f"{effect.temporary_hp} temporary HP" * bool(effect.temporary_hp),
        f"{signed(effect.action_points)} AP" * bool(effect.action_points),
        f"ends {words(', '.join(effect.cure))}" * bool(effect.cure),
        f"is pushed {effect.push} ft" * bool(effect.push),
        f"is pulled {effect.pull} ft" * bool(effect.pull),
        f"leaps {effect.teleport} ft" * bool(effect.teleport),
        f"summons {effect.count} × {words(effect.summon or '')}" * bool(effect.summon),
        f"leaves {words(effect.hazard or '')}" * bool(effect.hazard),
        f"a free attack with the {words(effect.attack or '')}" * bool(effect.attack),
        *(f"{signed(amount)} {words(counter)}" for counter, amount in effect.counters.items()),
        "the roll goes its way after all" * effect.succeed,
        "dies" * effect.kill,
    ]
    if not (text := ", ".join(filter(None, parts))):
        return ""
    if effect.to != "target":
        text += f", for {_RECIPIENTS.get(effect.to, effect.to)}" + f" within {effect.within} ft" * bool(effect.within)
    return text + f", {'halved by' if effect.half_on_save else 'unless it makes'} a {label(effect.save)} save" * (
        effect.save != "none"
    )


def defences(entry: spec.Creature) -> Iterator[tuple[str, str]]:
    """Headings, each with its list."""
    resisted = [f"{name} ({amount})" for name, amount in entry.resist.items()]
    for heading, names in (("Weak to", entry.vulnerable), ("Resists", resisted), ("Immune to", entry.immune)):
        if names:
            yield heading, words(", ".join(names))


def signed(amount: int | str) -> str:
    return f"{amount:+}".replace("-", "−") if isinstance(amount, int) else f"+({amount})"


def _on_hit(scenario: Scenario, effects: Iterable[spec.Effect]) -> list[str]:
    return [f"On a hit: {text}" for effect in effects if (text := effect_words(scenario, effect))]


def _damage(dice: object, sort: str | None) -> str:
    if isinstance(dice, Mapping):
        return " and ".join(_damage(each, name) for name, each in dice.items())
    return f"{dice} {words(sort) + ' ' if sort else ''}damage" if dice else ""


def _advantage(levels: int | str, what: str) -> str:
    return f"{'Disadvantage' if isinstance(levels, int) and levels < 0 else 'Advantage'} on {what}" * bool(levels)


def _modifiers(rules: spec.Condition | spec.Passive) -> str:
    parts = [text.format(signed(amount)) for key, text in _NUMBERS.items() if (amount := getattr(rules, key))]
    parts += [_advantage(getattr(rules, key), what) for key, what in _ADVANTAGES.items()]
    parts += [text for (key, value), text in _FLAGS.items() if getattr(rules, key, None) is value]
    parts += [f"{rules.speed_percent}% of its speed"] * (rules.speed_percent != 100)
    parts += [f"{_damage(rules.damage, rules.damage_type)} each turn"] * bool(rules.damage)
    parts += [f"{_damage(dice, None)} more" for dice in (rules.bonus_damage, rules.extra_damage) if dice]
    parts += [f"resists {words(', '.join(rules.resist))}"] * bool(rules.resist)
    parts += [f"immune to {words(', '.join(rules.immune))}"] * bool(rules.immune)
    return ", ".join(filter(None, parts))
