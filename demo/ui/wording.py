"""A scenario's entries in plain words, for tooltips."""

from collections.abc import Iterable, Iterator

from affray import Scenario, spec
from affray.demo.art.text import label
from affray.demo.ui.consequences import (
    advantage_words,
    damage_words,
    effect_words,
    modifier_words,
    recipient_words,
    save_words,
    signed,
)
from affray.demo.ui.formulas import formula_words, words
from affray.events import WeaponState

_MOMENTS = {  # Each with what its other party is called.
    "battle_start": ("As the battle starts", "the other"),
    "turn_start": ("As its turn starts", "the other"),
    "turn_end": ("As its turn ends", "the other"),
    "other_turn_start": ("As another's turn starts", "that creature"),
    "other_turn_end": ("As another's turn ends", "that creature"),
    "hit": ("When it hits", "the target"),
    "miss": ("When it misses", "the target"),
    "was_hit": ("When it is hit", "the attacker"),
    "was_missed": ("When it is missed", "the attacker"),
    "would_be_hit": ("When it would be hit", "the attacker"),
    "hurt": ("When it is hurt", "the attacker"),
    "save_failed": ("When it fails a save", "the attacker"),
    "falling": ("When it would fall", "the attacker"),
    "fell": ("When it falls", "the attacker"),
    "kill": ("When it fells another", "the fallen"),
    "dying": ("While it is dying", "the other"),
}
_TRAITS = {"two_handed": "Takes both hands", "touch": "Ignores armor", "nonlethal": "Knocks out, and does not kill"}
_SWEEPS = {"none": "", "arc": ", on three cells beside it", "block": ", on a 10 ft square"}
_SHAPES = {"cone": "a cone {} ft long", "stream": "a line {} ft long", "mask": "the cells shown"}


def sentences(parts: Iterable[str]) -> str:
    return " ".join(f"{label(part)}." for part in parts if part)


def weapon_words(scenario: Scenario, weapon: WeaponState) -> str:
    """Traits that no rule reads are left out."""
    rules = scenario.weapons[weapon.name]
    damage = damage_words(rules.damage, next(iter(rules.damage_type), None)) if isinstance(rules.damage, str) else ""
    damage = " and ".join(filter(None, (damage, damage_words(rules.extra_damage, None))))
    traits = [text for trait, text in _TRAITS.items() if trait in rules.traits]
    notes = [damage, f"Reaches {weapon.reach} ft", *_area(rules.area), *traits, *_on_hit(scenario, rules.on_hit)]
    return sentences([*notes, *_limits(rules)])


def technique_words(scenario: Scenario, name: str, weapon: str) -> str:
    rules = scenario.techniques[name]
    if rules.target == "self":
        return sentences([*(effect_words(scenario, effect) for effect in rules.effects), *_limits(rules)])
    means = "with bare hands" if weapon == "unarmed" else f"with the {words(weapon)}"
    deed = "A dash to the target, and an attack" if rules.rush else "An attack"
    notes = [
        f"{deed} {means}{_SWEEPS[rules.area]}",
        "It needs no roll, and deals half of the weapon's dice" * rules.glancing,
        f"{signed(rules.to_hit)} to hit" * bool(rules.to_hit),
        advantage_words(rules.advantage, "the roll"),
        f"{rules.bonus_damage} more damage" * bool(rules.bonus_damage),
        f"The best of {rules.damage_rolls} damage rolls" * (rules.damage_rolls > 1),
        _TRAITS["nonlethal"] * rules.nonlethal,
        "Empties the weapon" * rules.empties,
        "Once a round" * rules.taxing,
    ]
    return sentences([*notes, *_on_hit(scenario, rules.effects), *_limits(rules)])


def ability_words(scenario: Scenario, name: str) -> str:
    rules = scenario.abilities[name]
    is_aimed = rules.target in ("ally", "enemy")
    target = "each one there" if rules.area else "the target" if is_aimed else "it"
    notes = [
        f"Reaches {rules.range} ft" * (rules.target != "self" and not rules.attacks),
        f"Attacks with {words(', '.join(rules.attacks))}" * bool(rules.attacks),
        f"Heals {formula_words(rules.heal)}" * bool(rules.heal),
        damage_words(rules.damage, rules.damage_type),
        *_area(rules.area),
        *(effect_words(scenario, effect, target) for effect in rules.effects),
    ]
    return sentences([*notes, *_limits(rules)])


def passive_words(scenario: Scenario, passive: spec.Passive) -> str:
    if passive.on:
        lead, other = _MOMENTS[passive.on]
        text = "; ".join(filter(None, (effect_words(scenario, each, other=other) for each in passive.effects)))
    else:
        lead, other = f"To {recipient_words(passive.to, passive.aura)}" * bool(passive.aura), "its opponent"
        text = modifier_words(passive)
    notes = [
        ": ".join(filter(None, (lead, text))),
        f"{passive.chance}% of the time" * (passive.chance != 100),
        f"{_times(passive.uses)} a battle" if passive.uses else "",
        f"Costs {passive.cost} RP" * bool(passive.cost),
    ]
    return sentences([*notes, *_limits(passive, other)])


def hazard_words(scenario: Scenario, name: str) -> str:
    rules = scenario.hazards[name]
    effects = [effect_words(scenario, effect, "a creature in it") for effect in rules.effects]
    return sentences([*effects, "It spares fliers" * rules.spares_fliers])


def defences(entry: spec.Creature) -> Iterator[tuple[str, str]]:
    """Headings, each with its list."""
    resisted = [f"{name} ({amount})" for name, amount in entry.resist.items()]
    for heading, names in (("Weak to", entry.vulnerable), ("Resists", resisted), ("Immune to", entry.immune)):
        if names:
            yield heading, words(", ".join(names))


def _on_hit(scenario: Scenario, effects: Iterable[spec.Effect]) -> list[str]:
    return [f"On a hit, {text}" for effect in effects if (text := effect_words(scenario, effect, "the target"))]


def _area(area: spec.Area | spec.AbilityArea | None) -> Iterator[str]:
    if area:
        shape = _SHAPES.get(area.shape or "", "all within {} ft").format(area.size)
        yield f"Covers {shape}" + ", but spares allies" * area.spares_allies
        yield f"{save_words(area.save, area.dc)} lessens it" * (area.save != "none")


def _limits(
    rules: spec.Weapon | spec.Technique | spec.Ability | spec.Passive, other: str = "the target"
) -> Iterator[str]:
    yield f"Only if {formula_words(rules.when, other)}" * bool(rules.when)
    yield f"{_times(rules.per_turn)} a turn" if rules.per_turn else ""
    yield f"Once used, it returns on a d6 of {rules.recharge} or more" * bool(rules.recharge)
    yield from (f"Spends {amount} of its {words(counter)}" for counter, amount in rules.spends.items())


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
