"""One weapon's share of an attack: all about its roll, reach, ammunition and damage that a battle cannot change."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from affray import spec
from affray._compile.areas import technique_area, weapon_area
from affray._compile.arms import Arm, Grip
from affray._compile.conditions import SAVES
from affray._compile.effects import add_effects
from affray._compile.names import Modifiers, StrikeNames, named, total
from affray._compile.rows import Row, Rows, bits, cells
from affray._spec.names import find
from affray._spec.weapons import Attack
from affray.fastcore.core import BURST_AMMUNITION, BURST_ROLLS, NONE, Delivery
from affray.fastcore.dice.notation import parse_dice

NONPROFICIENT = -4
LETHAL = -4

_PLAIN = spec.Technique._unchecked()
_ROLLS = {"sotto-2": 2, "sotto-3": 3, "flotto": BURST_ROLLS}


class Wielding(NamedTuple):
    """A weapon, and the manner in which it is used."""

    arm: Arm
    grip: Grip = ()  # Left out: the usual.
    thrown: bool = False
    lethal: bool | None = None
    single: bool = False  # One roll and one round, whatever the weapon.
    share: int | None = None  # Its part of a split proficiency.
    extra: Modifiers = ()
    technique: spec.Technique = _PLAIN
    stand_ins: Sequence[int] = ()  # Parts that deliver it if its own limb is disabled.

    @property
    def limbs(self) -> Grip:
        return self.grip or self.arm.grips[0]

    @property
    def melee(self) -> bool:
        return self.arm.melee and not self.thrown

    @property
    def attack(self) -> Attack:
        return "melee" if self.melee else "ranged"

    @property
    def flung(self) -> bool:
        return self.thrown or self.arm.weapon.kind == "fling"


def add_strike(rows: Rows, wielding: Wielding, limit: int) -> Row:
    arm, technique = wielding.arm, wielding.technique
    to_hit, to_damage = attack_modifiers(wielding), damage_modifiers(wielding)
    types = damage_types(wielding)
    on_hit = () if technique.glancing else arm.weapon.on_hit
    tags = _tags(rows, wielding, types)
    row = {
        "weapon": arm.slot,
        "limit": limit,
        "tags": tags,
        "limbs": bits(limb for limb in (*wielding.limbs, *wielding.stand_ins) if isinstance(limb, int)),
        "any_limb": bool(wielding.stand_ins),
        "boosts": sum(conditions for wanted, conditions in rows.filters.items() if arm.meets(wanted, wielding.attack)),
        "to_hit": total(to_hit),
        "advantage": technique.advantage,
        "melee": wielding.melee,
        "touch": arm.has("touch"),
        "provokes": arm.provokes and wielding.melee and not (technique.glancing or technique.rush),
        "nonlethal": technique.nonlethal or not (arm.lethal if wielding.lethal is None else wielding.lethal),
        "damage_modifier": total(to_damage),
        **reach_and_range(wielding),
        **rate_of_fire(wielding),
        **damage(rows, wielding, types),
        **add_effects(rows, (*on_hit, *technique.effects), types[0], arm.harmful, tags=tags),
    }
    row |= delivery(rows, wielding, types)
    rows.add("strikes", row)
    rows.strike_names.append(StrikeNames(arm.name, to_hit, to_damage))
    return row


def _tags(rows: Rows, wielding: Wielding, types: Sequence[str]) -> int:
    """Ruling: a spell, and a weapon with a magic bonus, are magical."""
    arm, weapon = wielding.arm, wielding.arm.weapon
    magical = ["magical"] * (weapon.magic > 0 or arm.has("spell"))
    filters = enumerate(rows.tags)
    met = bits(index for index, each in filters if not isinstance(each, str) and arm.meets(each, wielding.attack))
    return met | rows.tag_bits([*weapon.traits, *types, *weapon.extra_damage, *magical])


def attack_modifiers(wielding: Wielding) -> Modifiers:
    """Ruling: a printed `to_hit` stands for proficiency, ability, magic and `attack_bonus`; the penalties for how the
    weapon is used still apply. Any nonlethal weapon can be made lethal as an unarmed strike can, at -4.
    """
    arm, creature, weapon = wielding.arm, wielding.arm.creature, wielding.arm.weapon
    manner = (*wielding.extra, ("lethal", LETHAL if wielding.lethal else 0), ("technique", wielding.technique.to_hit))
    if weapon.to_hit is not None:
        return named(("printed", weapon.to_hit), *manner)
    abilities: Sequence[str] = ["strength" if wielding.melee else "dexterity"]
    skill = [("proficiency", creature.proficiency if wielding.share is None else wielding.share)]
    if arm.has("spell"):
        abilities = creature.casting_ability
        if creature.spell_proficiency is not None:
            skill = [("spell_proficiency", creature.spell_proficiency)]
    elif not arm.proficient:
        skill = [*skill, ("not_proficient", NONPROFICIENT)] if creature.raw is None else [("raw", creature.raw)]
    bonuses = (("magic", weapon.magic), ("attack_bonus", creature.attack_bonus))
    return named(*skill, _best(creature, abilities), *bonuses, *manner)


def damage_modifiers(wielding: Wielding) -> Modifiers:
    """Magic, and the best one of the ability modifiers allowed.

    Ruling: spells and touches add no Strength. A creature's `damage_abilities` can only take the place of a modifier
    that the weapon adds, so they do nothing at range, unless the weapon names a `damage_ability`.
    """
    arm, creature, weapon = wielding.arm, wielding.arm.creature, wielding.arm.weapon
    if not arm.harmful:
        return ()
    magic = ("magic", weapon.magic)
    if weapon.damage_ability == "none" or wielding.technique.glancing:
        return named(magic)
    usual = weapon.damage_ability or ("strength" if wielding.melee and not (arm.has("spell") or arm.is_touch) else None)
    return named(_best(creature, (usual, *creature.damage_abilities) if usual else ()), magic)


def _best(creature: spec.Creature, abilities: Iterable[str]) -> tuple[str, int]:
    """The highest of some ability modifiers, with its name."""
    choices = ((name, getattr(creature, name)) for name in abilities)
    return max(choices, key=lambda choice: choice[1], default=("", 0))


def damage_types(wielding: Wielding) -> list[str]:
    """Ruling: a technique that needs one of a weapon's alternative damage types deals that type."""
    wanted = wielding.technique.requires.damage_types
    return [name for name in wielding.arm.weapon.damage_type if not wanted or find(name, wanted)]


def damage(rows: Rows, wielding: Wielding, types: list[str]) -> Row:
    """Ruling: grenades and aerosols, like splash weapons, deal no weapon damage: no critical hit doubles it, and the
    weapon's own bonus damage adds to it. A splash weapon's direct hit may take its thrower's instead, if that has a
    type of its own and is not precision damage. A glancing blow deals the weapon's first dice alone.
    """
    arm, weapon, technique = wielding.arm, wielding.arm.weapon, wielding.technique
    row: Row = {"damage_rolls": technique.damage_rolls}
    if not arm.harmful:
        return row
    main = weapon._damage_for(arm.creature.size)
    portions = [] if main is None and weapon.extra_damage else [rows.damage(main or "0", *types)]
    portions += [rows.damage(dice, name) for name, dice in weapon.extra_damage.items()]
    if technique.glancing:
        return row | {"damage": portions[:1], "portion_count": 1}
    offers = [(weapon.bonus_damage, weapon.bonus_damage_type)]
    if weapon.area is None:
        offers += [(technique.bonus_damage, None), *((each.damage, each.type) for each in arm.creature.bonus_damage)]
    elif weapon.area.type == "splash":
        offers += [(each.damage, each.type) for each in arm.creature.bonus_damage if each.type and not each.precision]
    best = max(((dice, name) for dice, name in offers if dice), key=lambda o: parse_dice(o[0]).mean, default=None)
    return row | {
        "damage": portions,
        "portion_count": len(portions),
        "bonus": rows.damage(*best) if best else {},
        "weapon_damage": weapon.area is None,
    }


def reach_and_range(wielding: Wielding) -> Row:
    """Ruling: a weapon in two limbs reaches as far as the shorter. A rush ends beside its target."""
    arm, weapon, technique = wielding.arm, wielding.arm.weapon, wielding.technique
    caps = [cells(technique.max_distance)] if technique.max_distance else []
    if wielding.melee:
        own = min(map(arm.limb_reach, wielding.limbs), key=lambda reach: reach or arm.natural_reach)
        return {
            "reach": cells(weapon.reach) if weapon.reach else own,
            "extra_reach": int(arm.has("reach") and not weapon.reach),
            "nearest": 1,
            "farthest": 1 if technique.rush or technique.area == "arc" else min(caps, default=0),
        }
    if technique.max_increments and weapon.range:
        caps.append(cells(technique.max_increments * weapon.range))
    return {
        "increment": weapon.range or 0,
        "nearest": 2 if wielding.flung and arm.rules.point_blank == "penalty" else 1,
        "farthest": min([cells(weapon._farthest), *caps]),
    }


def rate_of_fire(wielding: Wielding) -> Row:
    """Ruling: a weapon that can be thrown is used up only by throwing it, and in melee needs one left. Any other
    limited weapon spends one for each roll.
    """
    arm, weapon, technique = wielding.arm, wielding.arm.weapon, wielding.technique
    flotto = weapon.fire == "flotto" and not wielding.single
    row = {"rolls": 1 if wielding.single else _ROLLS.get(weapon.fire, weapon.attacks), "flotto": flotto}
    if not arm.capacity or (technique.glancing and technique.trigger == "own_miss"):
        return row
    if flotto or technique.empties:
        rounds = BURST_AMMUNITION if flotto else arm.capacity
        return row | {"needs_loaded": rounds, "spends": rounds}
    if wielding.melee and "ranged" in weapon._attacks:
        return row | {"needs_loaded": 1}
    rolled = weapon.area is None and technique.area == "none" and not technique.glancing
    return row | {"needs_loaded": 1, "spends_each_roll" if rolled else "spends": 1}


def delivery(rows: Rows, wielding: Wielding, types: list[str]) -> Row:
    area, technique = wielding.arm.weapon.area, wielding.technique
    if technique.area != "none":
        return {"delivery": Delivery.SWEEP, "area": technique_area(rows, technique), "save": SAVES[technique.save]}
    if area is None:
        return {"delivery": Delivery.GLANCE if technique.glancing else Delivery.DIRECT, "area": NONE}
    index = weapon_area(rows, area)
    row = {"area": index, "save": SAVES[area.save], "dc": area.dc or 0}
    if area._automatic:
        farthest = max(1, rows.tables["areas"][index]["radius"])
        return row | {"delivery": Delivery.AEROSOL, "increment": 0, "nearest": 1, "farthest": farthest}
    if area.type == "splash":
        return row | {"delivery": Delivery.SPLASH, "splash": rows.damage(area.damage, *types)}
    return row | {"delivery": Delivery.GRENADE if rows.scenario.rules.scatter else Delivery.AEROSOL}
