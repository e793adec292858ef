"""Armor Class, resistances and immunities."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from affray import spec
from affray._compile.conditions import TWIN_SAVES
from affray._compile.names import Modifiers, named, total
from affray._compile.rows import Row, Rows, bits
from affray._spec import limits
from affray._spec.names import find
from affray._spec.values import ABILITIES

BASE_AC = 10


class ArmorClass(NamedTuple):
    full: Modifiers
    touch: Modifiers
    dexterity: int  # After the cap.
    armor: int


def armor_class(scenario: spec.Scenario, creature: spec.Creature) -> ArmorClass:
    """Ruling: all armor that is worn caps Dexterity, even a suit whose bonus is not the best, or is lost for want of
    proficiency. A bare armor bonus and a shield need no proficiency. A printed AC is taken to include the Dexterity,
    armor and shield that the entry states.
    """
    bonuses = [piece for piece in creature._armors if isinstance(piece, int)]
    dexterity = creature.dexterity
    known = creature.armor_proficiencies
    for name, suit in ((piece, scenario.armors[piece]) for piece in creature._armors if isinstance(piece, str)):
        if known is None or find(name, known) or find(suit.category, known):
            bonuses.append(suit.bonus)
        if suit.max_dexterity is not None:
            dexterity = min(dexterity, suit.max_dexterity)
    armor = max(bonuses, default=0)
    if creature.ac is None:
        bare = named(("base", BASE_AC), ("defense", creature.defense), ("dexterity", dexterity))
        other = named(("ac_bonus", creature.ac_bonus))
        full, touch = bare + named(("armor", armor), ("shield", creature.shield)) + other, bare + other
    else:
        full = named(("printed", creature.ac))
        touch = named(("printed", total(full) - armor - creature.shield))
    if creature.touch_ac is not None:
        touch = named(("printed", creature.touch_ac))
    return ArmorClass(full, touch, dexterity, armor)


def saves_of(rules: spec.Rules, creature: spec.Creature) -> list[int]:
    """By Save. Ruling: with `ability_saves`, a Fortitude, Reflex or Will bonus stands for a save that is left out."""
    bonuses: dict[str, int] = {ability: getattr(creature, ability) for ability in ABILITIES}
    classic = {name: getattr(creature, name) for name in TWIN_SAVES}
    if not rules.ability_saves:
        return [0, *classic.values(), *(bonuses | dict(creature.saves)).values()]
    bonuses |= {TWIN_SAVES[name]: bonus for name, bonus in classic.items() if bonus} | dict(creature.saves)
    return [0, *(bonuses[ability] for ability in TWIN_SAVES.values()), *bonuses.values()]


def resistances(rows: Rows, resist: Mapping[str, int | str], immune: Sequence[str]) -> Row:
    """Ruling: immunity to a name that is both a condition and a damage type covers both."""
    flat = [0] * limits.DAMAGE_TYPES
    for name, amount in resist.items():
        if isinstance(amount, int):
            flat[rows.damage_type(name)] = amount
    conditions = rows.scenario.conditions
    types = [name for name in immune if name not in conditions or find(name, rows.damage_types)]
    return {
        "resist": flat,
        "halves": bits(rows.damage_type(name) for name, amount in resist.items() if amount == "half"),
        "ignores": bits(map(rows.damage_type, types)),
        "immune_conditions": bits(rows.conditions_like(immune)),
    }


def guards(rows: Rows, creature: spec.Creature) -> Row:
    """A Kind's fields for what it resists. Call it once every damage type that is dealt has its index.

    Ruling: an object has no conditions.
    """
    row = resistances(rows, creature.resist, creature.immune)
    if creature.type == "object":
        row["immune_conditions"] = bits(range(len(rows.scenario.conditions)))
    return row | {
        "doubles": bits(map(rows.damage_type, creature.vulnerable)),
        "conditions": bits(map(rows.condition, creature.conditions)) & ~row["immune_conditions"],
    }
