"""Finding the effects, damage types and names that a scenario's entries mention."""

from collections.abc import Iterable, Iterator, Mapping

from affray._spec.conditions import Condition
from affray._spec.creatures import Creature
from affray._spec.effects import AnyEffect, Effect
from affray._spec.formulas import Formula, names_in
from affray._spec.model import Model
from affray._spec.passives import Passive
from affray._spec.problems import KeyPath
from affray._spec.scenario import ScenarioFields
from affray.fastcore.dice.notation import Name

HELD_SECTIONS = ("weapons", "techniques", "abilities", "passives")
EFFECT_KEYS = dict.fromkeys((*HELD_SECTIONS, "hazards"), "effects") | {"weapons": "on_hit"}
_HOLDERS_OF_NAMES = (Formula, dict)


def effects_in(effects: Iterable[Effect], path: KeyPath = ()) -> Iterator[tuple[KeyPath, AnyEffect]]:
    """With those of their saves."""
    for index, effect in enumerate(effects):
        yield (*path, index), effect
        yield from (((*path, index, "on_save", place), each) for place, each in enumerate(effect.on_save))


def all_effects(scenario: ScenarioFields) -> Iterator[tuple[KeyPath, AnyEffect]]:
    """Every effect, with its path."""
    for section, key in EFFECT_KEYS.items():
        for name, entry in getattr(scenario, section).items():
            yield from effects_in(getattr(entry, key), (section, name, key))


def all_names(scenario: ScenarioFields) -> Iterator[tuple[KeyPath, Name]]:
    """Every name in a formula, with the path of its key."""
    entries: list[tuple[KeyPath, Model]] = [*all_effects(scenario)]
    for section in (*EFFECT_KEYS, "conditions"):
        entries += (((section, name), entry) for name, entry in getattr(scenario, section).items())
    for path, entry in entries:
        values = vars(entry)
        keys = [key for key in entry.model_fields_set if key != "meta" and isinstance(values[key], _HOLDERS_OF_NAMES)]
        for key in sorted(keys):
            yield from (((*path, key), name) for name in names_in(values[key]))


def rules_of(scenario: ScenarioFields, creature: Creature) -> Iterator[tuple[str, str]]:
    """The section and the name of each weapon, technique, ability and passive that it has, each once."""
    abilities = [*creature.abilities, *(name for name in creature.multiattack if name not in creature.weapons)]
    for name in [name for name in abilities if name in scenario.abilities]:
        abilities += (each for each in scenario.abilities[name].attacks if each not in scenario.weapons)
    weapons = [name for name in (*creature.weapons, "unarmed") if name in scenario.weapons]
    passives = [*creature.passives, *(each for name in weapons for each in scenario.weapons[name].passives)]
    for section, names in zip(HELD_SECTIONS, (weapons, creature.techniques, abilities, passives), strict=True):
        yield from ((section, name) for name in dict.fromkeys(names) if name in getattr(scenario, section))


def summoned_by(scenario: ScenarioFields, creature: Creature) -> Iterator[str]:
    """The kinds that it can summon, by its own rules or by a condition's."""
    borne = (("passives", name) for each in scenario.conditions.values() for name in each.passives)
    for section, name in (*rules_of(scenario, creature), *borne):
        effects = getattr(getattr(scenario, section)[name], EFFECT_KEYS[section])
        yield from (effect.summon for _, effect in effects_in(effects) if effect.summon)


def damage_dealt(scenario: ScenarioFields) -> Iterator[tuple[KeyPath, str]]:
    """Every mention of a damage type that something deals, with its path."""
    found: list[tuple[KeyPath, str | None]] = []
    for name, weapon in scenario.weapons.items():
        found += [(("weapons", name, "damage_type"), each) for each in weapon.damage_type]
        found += [(("weapons", name, "extra_damage"), each) for each in weapon.extra_damage]
        found.append((("weapons", name, "bonus_damage_type"), weapon.bonus_damage_type))
    for section in ("conditions", "passives"):
        table: Mapping[str, Condition | Passive] = getattr(scenario, section)
        for name, entry in table.items():
            found += [((section, name, key), getattr(entry, key)) for key in ("damage_type", "bonus_damage_type")]
            if isinstance(entry.extra_damage, Mapping):
                found += [((section, name, "extra_damage"), each) for each in entry.extra_damage]
    for name, creature in scenario.creatures.items():
        found += [(("creatures", name, "bonus_damage"), bonus.type) for bonus in creature.bonus_damage]
    found += [(("abilities", name, "damage_type"), each.damage_type) for name, each in scenario.abilities.items()]
    found += [((*path, "damage_type"), effect.damage_type) for path, effect in all_effects(scenario)]
    return ((path, name) for path, name in found if name)
