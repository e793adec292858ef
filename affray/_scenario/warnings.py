"""What is allowed but is probably not meant: the warnings."""

from collections.abc import Iterable, Iterator
from typing import get_args

from affray._scenario import stock
from affray._scenario.checks import COMMON_DAMAGE
from affray._scenario.documents import Document
from affray._scenario.mentions import all_effects, all_names, damage_dealt
from affray._scenario.units import groups, individuals
from affray._spec.creatures import Creature
from affray._spec.model import Model
from affray._spec.names import find, fold, nearest, quote
from affray._spec.problems import KeyPath, Problem
from affray._spec.scenario import ScenarioFields
from affray._spec.values import ABILITIES, SIZES, SaveName, TypeName
from affray._spec.weapons import RULE_TRAITS, TECHNIQUE_TRAITS, Weapon
from affray.fastcore.dice.notation import parse_dice

_DISTANCES = ("speed", "fly", "swim", "reach", "range", "max_range", "max_distance", "aura", "sight")
_LEAST_SCORE = 8
_LEAST_AC = {"defense": 10, "armor": 11, "shield": 10, "ac_bonus": 10}
_NEAR_MISS = 0.75


def likely_mistakes(written: ScenarioFields, resolved: ScenarioFields, document: Document) -> Iterator[Problem]:
    """The likely mistakes in a sound scenario's own entries. An included file may ask for tags that nothing has."""
    for section in ("creatures", "weapons", "techniques", "abilities", "passives"):
        for name, entry in getattr(written, section).items():
            yield from (problem._under(section, name) for problem in _distances(entry))
    filters = [
        entry.requires
        for table in (resolved.techniques, resolved.conditions, resolved.passives)
        for entry in table.values()
    ]
    traits = {*RULE_TRAITS, *TECHNIQUE_TRAITS, *(trait for each in filters for trait in (*each.traits, *each.without))}
    traits |= {str(name.argument) for _, name in all_names(resolved) if name.what == "tagged"}
    for name, weapon in written.weapons.items():
        yield from (problem._under("weapons", name) for problem in _weapon(weapon, sorted(traits)))
    for name in written.creatures:
        creature = resolved.creatures[stock.key("creatures", name) or name]
        for problem in (*_numbers(creature), *_equipment(resolved, creature)):
            yield problem._under("creatures", name)
    for name in dict.fromkeys(group.kind for group in groups(resolved)):
        yield from (problem._under("creatures", name) for problem in _stat_block(written, resolved, name))
    yield from _damage_types(written)
    yield from (problem for problem in _tags(written, resolved) if not document.is_included(problem.path))
    yield from _teams(resolved)


def _near_miss(path: KeyPath, what: str, name: str, known: Iterable[str]) -> Iterator[Problem]:
    names = list(known)
    if not find(name, names) and (guess := nearest(name, names, _NEAR_MISS)):
        yield Problem(path, f"{quote(name)} is taken as a new {what}; did you mean {quote(guess)}?")


def _distances(entry: Model) -> Iterator[Problem]:
    for key in _DISTANCES:
        if (feet := getattr(entry, key, None)) and feet % 5:
            meant = f"; for {feet} cells write {feet * 5}" if feet < 20 else ""
            yield Problem((key,), f"{feet} ft is not a whole number of 5 ft cells{meant}")


def _weapon(weapon: Weapon, traits: list[str]) -> Iterator[Problem]:
    for trait in weapon.traits:
        yield from _near_miss(("traits",), "trait", trait, traits)
    given = weapon.model_fields_set
    if weapon.range and not given & {"range", "max_range"}:
        yield Problem(("range",), f"is left out, so the increment is {weapon.range} ft")
    if weapon.range and weapon.max_range and weapon.max_range < weapon.range:
        yield Problem(("max_range",), f"{weapon.max_range} is less than one increment; it is in feet, not increments")


def _numbers(creature: Creature) -> Iterator[Problem]:
    steps_above_medium = max(0, SIZES.index(creature.size) - SIZES.index("medium"))
    for ability in ABILITIES:
        value = getattr(creature, ability)
        if creature.saves.get(ability, 0) >= value:  # Its save bears it out.
            continue
        if value >= _LEAST_SCORE + (steps_above_medium if ability in ("strength", "constitution") else 0):
            modifier = (value - 10) // 2
            yield Problem(
                (ability,), f"{value} looks like a score; abilities are modifiers, and that score's is {modifier:+}"
            )
    for key, least in _LEAST_AC.items():
        if isinstance(value := getattr(creature, key), int) and value >= least:
            yield Problem((key,), f"{value} is added to 10 and looks like a whole AC; for that, write ac = {value}")
    if creature.ac is not None and creature.ac < 5 and creature.type != "object":
        yield Problem(("ac",), f"{creature.ac} is the whole AC; for a bonus, write armor or ac_bonus")


def _equipment(scenario: ScenarioFields, creature: Creature) -> Iterator[Problem]:
    weapons = {name: scenario.weapons[name] for name in creature.weapons}
    for name, weapon in weapons.items():
        dice = parse_dice(weapon._damage_for(creature.size) or 0)
        adds_strength = weapon.kind == "strike" and weapon.damage_ability is None and "spell" not in weapon.traits
        if adds_strength and creature.strength > 0 and dice.terms and dice.constant > 0:
            message = f"Strength {creature.strength:+} is added on top of the {dice} of {quote(name)}"
            yield Problem(("weapons",), f'{message}; if that is printed damage, give it damage_ability = "none"')
        if "spell" in weapon.traits and weapon.to_hit is None and not (creature.casting_ability or weapon.area):
            yield Problem(("casting_ability",), f"is left out, so the spell {quote(name)} adds no ability")


def _stat_block(written: ScenarioFields, scenario: ScenarioFields, kind: str) -> Iterator[Problem]:
    creature = scenario.creatures[kind]
    if creature.dropped:
        yield Problem(("dropped",), f"it is played without all of its source: {'; '.join(creature.dropped)}")
    is_printed = creature.ac is not None and any(scenario.weapons[name].to_hit is not None for name in creature.weapons)
    if is_printed and creature.action_points is None and "action_points" not in written.rules.model_fields_set:
        acts = f"looks like a printed stat block, and will attack up to {scenario.rules.action_points} times a turn"
        yield Problem((), f'{acts}; for 5e\'s rules, write include = "srd5", or else set action_points')


def _damage_types(written: ScenarioFields) -> Iterator[Problem]:
    for path, name in damage_dealt(written):
        yield from _near_miss(path, "damage type", name, COMMON_DAMAGE)


def _tags(written: ScenarioFields, scenario: ScenarioFields) -> Iterator[Problem]:
    asked = [(path, name) for path, name in all_names(written) if name.what in ("has", "tagged")]
    if not asked:
        return
    of_creatures = [*get_args(TypeName), *(tag for each in scenario.creatures.values() for tag in each.tags)]
    of_blows = [*COMMON_DAMAGE, *get_args(SaveName), "magical", *(name for _, name in damage_dealt(scenario))]
    of_blows += (trait for each in scenario.weapons.values() for trait in each.traits)
    of_blows += (trait for _, each in all_effects(scenario) for trait in each.traits)
    of_blows += scenario.hazards
    for path, name in asked:
        known = [*scenario.conditions, *(of_creatures if name.what == "has" else of_blows)]
        if not find(word := str(name.argument), known):
            guess = nearest(word, known, _NEAR_MISS)
            hint = f"; did you mean {quote(guess)}?" if guess else ""
            yield Problem(path, f"nothing here has the tag {quote(word)}, so {name} is never true{hint}")


def _teams(scenario: ScenarioFields) -> Iterator[Problem]:
    names = set()
    for group, path, unit in individuals(scenario):
        if unit.current_hp:
            hp = scenario.creatures[group.kind].hp
            if unit.current_hp > (most := hp if isinstance(hp, int) else parse_dice(hp).maximum):
                message = f"{unit.current_hp} is more than its kind's {most} hit points, and becomes its maximum"
                yield Problem((*path, "current_hp"), message)
        if unit.name:
            if fold(unit.name) in names:
                yield Problem((*path, "name"), f"another unit is also named {quote(unit.name)}")
            names.add(fold(unit.name))
