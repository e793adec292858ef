"""Weapons, their areas, filters that pick among them, and armor."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

from affray._spec import limits
from affray._spec.deferral import Field
from affray._spec.effects import Effects, without_damage
from affray._spec.map import read_picture
from affray._spec.model import EMPTY, FrozenDict, Model, about
from affray._spec.names import find, fold
from affray._spec.problems import Problem, ScenarioError, refusal
from affray._spec.uses import Limited
from affray._spec.values import (
    ABILITY,
    DAMAGE,
    NAME,
    SHORT_ABILITIES,
    SIZE,
    SIZES,
    WORD,
    AbilityName,
    Bonus,
    Damage,
    Difficulty,
    Entry,
    Flag,
    Keyed,
    Many,
    PassiveNames,
    Points,
    Range,
    Reach,
    Reader,
    Save,
    SizeName,
    Supply,
    Word,
    Words,
    choice,
    feet,
    read_each,
    read_keys,
    whole,
)

KindName = Literal["strike", "fling", "shoot"]
Attack = Literal["melee", "ranged"]
Fire = Literal["single", "sotto-2", "sotto-3", "flotto"]
Limb = Literal["head", "torso", "arm", "leg", "wing", "tail", "other"]
DamageAbility = Literal["none", AbilityName]
AreaType = Literal["splash", "grenade", "aerosol"]
Shape = Literal["burst", "stream", "cone", "blob", "mask"]

RULE_TRAITS = (
    *("reach", "two_handed", "light", "thrown", "touch", "spell"),
    *("natural", "unarmed", "gauntlet", "nonlethal", "consumable", "paired"),
)
TECHNIQUE_TRAITS = ("agile", "backswing", "deadly", "disarm", "finesse", "trip")
FLOTTO_ROUNDS = 15
DEFAULT_RANGE = 30

_MASK_CELLS = limits.AREA_FEET // 5


def _read_trait(value: Any) -> str:
    trait: str = WORD.read(value)
    return find(trait, RULE_TRAITS) or trait


def _read_damage(value: Any) -> str | Mapping[str, str]:
    if not isinstance(value, Mapping):
        return str(DAMAGE.read(value))
    table, problems = read_keys(value, SIZE)
    if problems or not table:
        raise ScenarioError(problems or [Problem((), "needs the dice of at least one size")])
    return FrozenDict(zip(table, read_each(table.items(), DAMAGE.read), strict=True))


def _read_mask(value: Any) -> tuple[str, ...]:
    if isinstance(value, tuple) and not value:
        return ()
    rows = read_picture(value, ".#xX*@", "# covered, . not covered, @ the origin", 2 * _MASK_CELLS + 1)
    rows = tuple(row.translate(str.maketrans("xX*", "###")) for row in rows)
    drawn = "".join(rows)
    if drawn.count("@") != 1 or "#" not in drawn:
        raise refusal("needs exactly one @, for the user or the epicentre, and at least one #")
    y, x = divmod(drawn.index("@"), len(rows[0]))
    if max(x, y, len(rows[0]) - 1 - x, len(rows) - 1 - y) > _MASK_CELLS:
        raise refusal(f"extends more than {_MASK_CELLS} cells from its @")
    return rows


Kind = Annotated[KindName, choice(KindName, melee="strike")]
Traits = Annotated[Sequence[Annotated[str, Reader(_read_trait, NAME.schema)]], Many()]
_BY_SIZE = {"type": "object", "propertyNames": SIZE.schema, "additionalProperties": DAMAGE.schema}


class Area(Entry):
    """The cells that an area weapon covers."""

    type: Annotated[AreaType, choice(AreaType)] = Field(description="Which rules deliver it.")
    shape: Annotated[Shape, choice(Shape, line="stream")] = about(
        "burst", "Its shape. Left out: mask if one is drawn, a cone for an aerosol that is not targeted, else a burst."
    )
    size: Annotated[int, feet(0, limits.AREA_FEET)] = about(5, "Its radius or length in feet.")
    mask: Annotated[Sequence[str], Reader(_read_mask, {"type": ["string", "array"]})] = about(
        (), "The shape drawn facing right: # covered, . not covered, @ the user or the epicentre."
    )
    targeted: Flag = about(False, "An aerosol that is aimed at a cell, with a roll.")
    damage: Damage | None = about(None, "The splash damage, for those not hit directly.")
    save: Save = about("none", "A save for no, half, full or double damage; with two degrees, half or full.")
    dc: Difficulty | None = about(None, "That save's DC.")
    spares_allies: Flag = about(False, "It passes over its user's side.")
    width: Annotated[int, feet(5, limits.AREA_FEET)] = about(5, "The width of a stream, in feet.")

    def _implied(self) -> dict[str, Any]:
        if "shape" in self.model_fields_set:
            return {}
        return {"shape": "mask" if self.mask else "cone" if self._automatic else "burst"}

    @property
    def _automatic(self) -> bool:
        return self.type == "aerosol" and not self.targeted

    def __repr_args__(self) -> Iterator[tuple[str, Any]]:
        # The shape is always written, since its default depends on the type.
        return iter({**dict(super().__repr_args__()), "shape": self.shape}.items())

    def _faults(self) -> Iterator[Problem]:
        if (self.shape == "mask") != bool(self.mask):
            yield Problem(("mask",), 'a drawn mask and shape = "mask" go together')
        if (self.save == "none") != (self.dc is None):
            yield Problem(("dc",), "an area's save and dc go together")
        if self.targeted and self.type != "aerosol":
            yield Problem(("targeted",), f"is for aerosols; a {self.type} is always aimed")
        if self.damage is not None and self.type != "splash":
            yield Problem(("damage",), "is for splash weapons; this area deals the weapon's own damage")
        if self.width != 5 and self.shape != "stream":
            yield Problem(("width",), f"is for a stream, and this is a {self.shape}")
        if self.size < 5 and self.shape in ("stream", "cone"):
            yield Problem(("size",), f"a {self.shape} must be at least 5 ft long")


class Weapon(Limited):
    """A weapon, a natural attack, an attack spell or a grenade."""

    kind: Kind = about("strike", "Melee (strike), unpowered missile (fling) or powered (shoot). Areas are not strikes.")
    damage: Annotated[str | Mapping[str, str], Reader(_read_damage, {"anyOf": [DAMAGE.schema, _BY_SIZE]})] | None = (
        about(None, "Dice, or a table of dice by the wielder's size. Left out: none, as for a touch or a gas.")
    )
    damage_type: Words = about(
        (), "Any name, or a list of alternatives. Left out: bludgeoning in melee, else piercing."
    )
    extra_damage: Annotated[Mapping[str, Damage], Keyed(WORD, limits.EXTRA_DAMAGE_TYPES)] = about(
        EMPTY, "More dice on each hit, by damage type."
    )
    bonus_damage: Damage | None = about(None, "Bonus damage, such as poison. Only the best instance applies to a roll.")
    bonus_damage_type: Word | None = about(None, "The type of the bonus damage. Left out: the weapon's.")
    damage_ability: Annotated[DamageAbility, choice(DamageAbility, **SHORT_ABILITIES)] | None = about(
        None, 'The modifier added to damage, or "none". Left out: Strength in melee, none at range.'
    )
    to_hit: Bonus | None = about(None, "The whole attack bonus, as a stat block prints it.")
    magic: Bonus = about(0, "Added to the attack roll and to damage.")
    traits: Traits = about((), f"Any names. The rules know {', '.join(RULE_TRAITS)}.")
    category: Word = about("simple", "Its group for proficiency, such as simple or martial.")
    requires: Annotated[Mapping[str, Bonus], Keyed(ABILITY)] = about(
        EMPTY, "The least ability modifiers with which techniques can be used."
    )
    reach: Reach | None = about(None, "Its whole reach in feet. Left out: the wielder's, and 5 more with the trait.")
    range: Range | None = about(None, f"The range increment in feet. Left out at range: max_range, or {DEFAULT_RANGE}.")
    max_range: Range | None = about(None, "The greatest range in feet. Left out: 5 increments if thrown, else 10.")
    fire: Annotated[Fire, choice(Fire, shoot2="sotto-2", shoot3="sotto-3", fullauto="flotto")] = about(
        "single", "The rate of fire of a shoot weapon."
    )
    capacity: Supply | None = about(None, "Rounds that it holds. Left out: it never needs reloading.")
    reload: Points = about(1, "AP to reload.")
    ammunition: Annotated[int, whole(0, limits.SUPPLY)] | None = about(None, "Spare rounds. Left out: unlimited.")
    count: Annotated[int, whole(0, limits.SUPPLY)] | None = about(
        None, "How often it can be used in a battle. Left out: once for a consumable, else without limit."
    )
    attacks: Annotated[int, whole(1, limits.INNATE_ROLLS)] = about(1, "Innate rolls in one attack action.")
    limb: Annotated[Limb, choice(Limb, hand="arm", foot="leg", body="torso")] | None = about(
        None, 'The zone of the limb that a natural weapon uses, or "other" for a limb of its own.'
    )
    area: Area | None = about(None, "What makes it a splash weapon, a grenade or an aerosol.")
    on_hit: Effects = about((), "Effects on each creature that it hits.")
    passives: PassiveNames = about((), "Passives that concern its own attacks.")

    def _damage_for(self, size: SizeName) -> str | None:
        """Its dice for a wielder of this size. A size that a table lacks takes the nearest, the smaller on a tie."""
        if self.damage is None or isinstance(self.damage, str):
            return self.damage
        listed = (other for other in SIZES if other in self.damage)
        return self.damage[min(listed, key=lambda other: abs(SIZES.index(other) - SIZES.index(size)))]

    @property
    def _attacks(self) -> dict[Attack, KindName]:
        """The ways to attack with it, and the kind of each: a thrown strike weapon is flung."""
        if self.kind != "strike":
            return {"ranged": self.kind}
        return {"melee": "strike", "ranged": "fling"} if "thrown" in self.traits and self.range else {"melee": "strike"}

    @property
    def _farthest(self) -> int:
        """The greatest range in feet; 0 for a weapon that has none."""
        return self.max_range or min((self.range or 0) * (5 if "thrown" in self.traits else 10), limits.RANGE_FEET)

    def _implied(self) -> dict[str, Any]:
        kind, area, traits = self.kind, self.area, list(self.traits)
        if area and "kind" not in self.model_fields_set:
            kind = "shoot" if area.type == "aerosol" else "fling"
        innate = "natural" in traits or "spell" in traits
        if "natural" in traits and kind == "strike":
            traits.append("light")
        if area and area.type == "splash":
            traits.append("touch")
        if area and not innate and self.capacity is None:
            traits += ["consumable", "thrown"] if kind == "fling" and not area._automatic else ["consumable"]
        aimed = kind != "strike" and not (area and area._automatic)
        return {
            "kind": kind,
            "traits": tuple(dict.fromkeys(traits)),
            "damage_type": tuple(dict.fromkeys(self.damage_type))
            or ("bludgeoning" if kind == "strike" else "piercing",),
            "range": self.range or self.max_range or (DEFAULT_RANGE if aimed else None),
            "count": 1 if self.count is None and "consumable" in traits else self.count,
            "on_hit": self.on_hit if self.damage is not None or self.extra_damage else without_damage(self.on_hit),
        }

    def _faults(self) -> Iterator[Problem]:
        if self.fire != "single" and (self.kind != "shoot" or self.area):
            yield Problem(("fire",), f'{self.fire} needs kind = "shoot", and no area')
        if self.fire != "single" and self.attacks > 1:
            yield Problem(("attacks",), f"{self.fire} sets the number of rolls; leave one of the two out")
        if self.fire == "flotto" and self.capacity is not None and self.capacity < FLOTTO_ROUNDS:
            yield Problem(("capacity",), f"must be at least {FLOTTO_ROUNDS}, the rounds that a Flotto burst spends")
        if self.area and self.kind == "strike":
            yield Problem(("kind",), 'an area weapon is "fling" or "shoot"')
        if self.area and self.attacks > 1:
            yield Problem(("attacks",), "an area weapon makes one attack in an action")
        if self.ammunition is not None and self.capacity is None:
            yield Problem(("ammunition",), "is spare rounds, and needs a capacity; without reloading, use count")


class WeaponFilter(Model):
    """What a weapon must be. An empty filter allows every weapon."""

    attack: Annotated[Attack, choice(Attack)] | None = about(None, "The attack that is made: melee or ranged.")
    kinds: Annotated[Sequence[Kind], Many()] = about((), "It is of any of these kinds.")
    damage_types: Words = about((), "It can deal any of these types.")
    traits: Traits = about((), "It has all of these traits.")
    without: Traits = about((), "It has none of these traits.")
    min_capacity: Supply | None = about(None, "It holds at least this many rounds.")

    def _allows(self, weapon: Weapon, attack: Attack | None = None) -> bool:
        """Whether the weapon qualifies: in any use or, since some can also be thrown, in the given attack."""
        traits = set(map(fold, weapon.traits))
        return (
            any(
                attack in (None, use) and self.attack in (None, use) and (not self.kinds or kind in self.kinds)
                for use, kind in weapon._attacks.items()
            )
            and (not self.damage_types or any(find(name, weapon.damage_type) for name in self.damage_types))
            and traits.issuperset(map(fold, self.traits))
            and traits.isdisjoint(map(fold, self.without))
            and (weapon.capacity or 0) >= (self.min_capacity or 0)
        )


ANY_WEAPON = WeaponFilter._unchecked()


class Armor(Entry):
    """A suit of armor."""

    bonus: Bonus = Field(description="Its armor bonus to AC.")
    max_dexterity: Annotated[int, whole(0, limits.BONUS)] | None = about(None, "The most Dexterity that counts for AC.")
    category: Word = about("light", "Its group for proficiency, such as light, medium or heavy.")
