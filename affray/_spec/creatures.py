"""Kinds of creature."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from affray._spec import limits
from affray._spec.deferral import Field
from affray._spec.model import EMPTY, Model, about, to_json_data
from affray._spec.names import fold, quote
from affray._spec.problems import Problem, refusal
from affray._spec.values import (
    ABILITY,
    NAME,
    SIZE,
    WORD,
    AbilityName,
    Bonus,
    CreatureType,
    Damage,
    Entry,
    Flag,
    Keyed,
    Many,
    Name,
    NameOrNone,
    Names,
    PassiveNames,
    Points,
    Range,
    Reach,
    Reader,
    ReaderOf,
    Resistances,
    SizeName,
    Speed,
    Text,
    Word,
    Words,
    dice,
    number,
    whole,
)
from affray.fastcore.dice.notation import parse_dice

HIT_POINTS = whole(1, limits.HP)
OF_OBJECTS = ("opens", "cover")

_HIT_DICE = dice(limits.HP)
_ARMOR_BONUS = whole(-limits.BONUS, limits.BONUS)
_REDUCTION = whole(0, limits.DAMAGE)


def _read_hp(value: Any) -> int | str:
    if not isinstance(value, str) or number(value, ("hp",)) is not None:
        return int(whole(1, limits.HP, ("hp",)).read(value))
    text: str = _HIT_DICE.read(value)
    if parse_dice(text).maximum < 1:
        raise refusal(f"{quote(value)} never rolls a hit point")
    return text


def _read_armor(value: Any) -> int | str | tuple[int | str, ...]:
    def piece(item: Any) -> Any:
        return (NAME if isinstance(item, str) and number(item) is None else _ARMOR_BONUS).read(item)

    return tuple(map(piece, value)) if isinstance(value, list | tuple) else piece(value)


def _read_path(value: Any) -> str:
    path = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(path, str) or not path.strip() or "\0" in path:
        raise refusal(f"must be the path of an image, not {quote(value)}")
    return path


class BonusDamage(Model):
    """An instance of bonus damage that a creature can add. Only the best one applies to a roll."""

    damage: Damage = Field(description="Its dice.")
    type: Word | None = about(None, "Its damage type. Left out: the weapon's.")
    precision: Flag = about(False, "Precision damage, which splash weapons never deal.")


def _read_bonus_damage(value: Any) -> BonusDamage:
    if isinstance(value, BonusDamage):
        return value
    return BonusDamage(**to_json_data(value)) if isinstance(value, Mapping) else BonusDamage(damage=value)


class Ranks(Model):
    """Ranks in the weapon skills. Each 2 in a skill pay for one technique."""

    melee_weapons: Points = about(0, "Pays for melee techniques.")
    missile_weapons: Points = about(0, "Pays for ranged techniques.")
    firearms: Points = about(0, "Pays for ranged techniques.")
    martial_arts: Points = about(0, "Pays for melee techniques.")
    shields: Points = about(0, "Pays for shield techniques.")


_ARMOR_PIECE = {"type": ["integer", "string"]}
_Armor = Annotated[
    int | str | Sequence[int | str],
    Reader(_read_armor, {"anyOf": [_ARMOR_PIECE, {"type": "array", "items": _ARMOR_PIECE}]}),
]
_BareDice = ReaderOf(_read_bonus_damage, BonusDamage | str | int)
_Abilities = Annotated[Sequence[Annotated[AbilityName, ABILITY]], Many()]
_Class = Annotated[int, whole(-limits.AC, limits.AC)]


class Creature(Entry):
    """A kind of creature or object. Only `hp` is required."""

    size: Annotated[SizeName, SIZE] = about("medium", "Sets its footprint, reach and natural weapons' dice.")
    body: Name = about("humanoid", "Its body plan.")
    type: CreatureType = about("living", "Some effects pass over undead and constructs. An object never acts.")
    blocks: Flag = about(False, "An object that stops sight and line of effect, as a wall does.")
    hp: Annotated[int | str, Reader(_read_hp, {"type": ["integer", "string"], "minimum": 1, "maximum": limits.HP})] = (
        Field(description="Hit points: a number, or dice rolled for each creature in each battle.")
    )
    strength: Bonus = about(0, "Its Strength modifier.")
    dexterity: Bonus = about(0, "Its Dexterity modifier.")
    constitution: Bonus = about(0, "Its Constitution modifier.")
    intelligence: Bonus = about(0, "Its Intelligence modifier.")
    wisdom: Bonus = about(0, "Its Wisdom modifier.")
    charisma: Bonus = about(0, "Its Charisma modifier.")
    proficiency: Bonus = about(0, "Added to attack rolls: the Skilled bonus.")
    raw: Bonus | None = about(None, "Replaces proficiency and the -4 with a weapon that it is not proficient in.")
    spell_proficiency: Bonus | None = about(None, "Replaces proficiency for spells. Left out: proficiency.")
    casting_ability: _Abilities = about((), "The ability for spell attacks; of several, the best.")
    weapon_proficiencies: Names | None = about(None, "Weapons or categories that it is proficient in. Left out: all.")
    armor_proficiencies: Names | None = about(None, "Armors or categories that it is proficient in. Left out: all.")
    defense: Bonus = about(0, "Defense proficiency, added to AC.")
    armor: _Armor = about(0, "An armor bonus, an armor's name, or a list of them; the best applies.")
    shield: Bonus = about(0, "Its shield's bonus to AC, while it has a hand free.")
    ac: _Class | None = about(None, "The whole AC, as a stat block prints it.")
    touch_ac: _Class | None = about(None, "The whole touch AC. Left out: AC without armor and shield.")
    ac_bonus: Bonus = about(0, "Any other bonus to AC.")
    attack_bonus: Bonus = about(0, "Any other bonus to attack rolls.")
    soak: Annotated[int, _REDUCTION] = about(0, "Taken off each hit.")
    resist: Resistances = about(EMPTY, 'By damage type: an amount taken off each hit, or "half".')
    immune: Names = about((), "Damage types and conditions that it ignores.")
    vulnerable: Words = about((), "Damage types of which it takes double.")
    fortitude: Bonus = about(0, "Its whole Fortitude bonus.")
    reflex: Bonus = about(0, "Its whole Reflex bonus.")
    will: Bonus = about(0, "Its whole Will bonus.")
    speed: Speed = about(30, "Land speed in feet.")
    fly: Speed = about(0, "Fly speed in feet.")
    swim: Speed = about(0, "Swim speed in feet.")
    reach: Reach | None = about(None, "Natural reach in feet. Left out: by size.")
    action_points: Points | None = about(None, "AP in a turn. Left out: as the rules say.")
    reaction_points: Points | None = about(None, "RP in a round. Left out: as the rules say.")
    weapons: Annotated[Sequence[Name], Many(limits.WEAPONS)] = about((), "Its weapons. The first is in hand.")
    off_hand: NameOrNone = about(None, "The weapon in its off hand, for two-weapon attacks.")
    two_weapon_training: Flag = about(False, "Its two-weapon penalties are smaller.")
    lethal_unarmed: Flag = about(False, "Its unarmed strikes are lethal without a penalty.")
    multiattack: Annotated[Sequence[Name], Many(limits.MULTIATTACK)] = about(
        (), "Weapons, or abilities, that all strike in one action. One may be named several times."
    )
    split: Annotated[int, whole(1, limits.SPLIT)] = about(1, "The most Strike rolls that can share its proficiency.")
    split_fling: Flag = about(False, "Two Fling rolls can share its proficiency.")
    damage_abilities: _Abilities = about(
        (), "Modifiers that may replace the one that a weapon adds to damage. At range it usually adds none."
    )
    bonus_damage: Annotated[Sequence[Annotated[BonusDamage, _BareDice]], Many()] = about(
        (), "Bonus damage on its attacks: dice, or tables of damage, type and precision."
    )
    techniques: Names = about((), "The techniques that it knows.")
    abilities: Names = about((), "Its abilities.")
    ranks: Ranks | None = about(None, "Its Ranks. If they are given, its techniques are checked against them.")
    conditions: Names = about((), "Lasting conditions that it starts with.")
    passives: PassiveNames = about((), "Its passives.")
    tags: Words = about((), "Any names, for `has` to find.")
    counters: Annotated[Mapping[str, Annotated[int, whole(0, limits.DAMAGE)]], Keyed(WORD, limits.COUNTERS)] = about(
        EMPTY, "Numbers of its own by name, as they start, which uses spend and effects change."
    )
    opens: Flag = about(False, "An object that a creature with a hand can open and close, as a door.")
    cover: Annotated[int, whole(0, limits.BONUS)] = about(0, "The cover that an object gives to a creature behind it.")
    sight: Range | None = about(None, "How far it sees, and so can aim, in feet. Left out: without limit.")
    saves: Annotated[Mapping[str, Bonus], Keyed(ABILITY)] = about(
        EMPTY, "Its whole bonus to the saves of these abilities. Left out: the ability's modifier."
    )
    death_saves: Flag = about(False, "At 0 hit points it is dying, and not yet dead.")
    dropped: Annotated[Sequence[Text], Many()] = about(
        (), "What its source says and it leaves out. If it is fielded, a warning says so."
    )
    sprite: Annotated[str, Reader(_read_path, {"type": "string"})] | None = about(
        None, "An image for the demo to draw it with: a path from the file that defines it."
    )

    @property
    def _armors(self) -> Sequence[int | str]:
        """Its armor bonuses and armors' names, however `armor` was written."""
        return (self.armor,) if isinstance(self.armor, int | str) else self.armor

    def _faults(self) -> Iterator[Problem]:
        for key in OF_OBJECTS if self.type != "object" else ():
            if getattr(self, key):
                yield Problem((key,), f'needs type = "object", and this is {self.type}')
        if (known := len(self.techniques) + len(self.abilities)) > limits.TECHNIQUES_AND_ABILITIES:
            limit = limits.TECHNIQUES_AND_ABILITIES
            yield Problem(("techniques",), f"makes {known} techniques and abilities; the limit is {limit}")
        for key in ("weapons", "techniques", "abilities", "passives"):
            seen = set()
            for index, name in enumerate(getattr(self, key)):
                if fold(name) in seen:
                    hint = (
                        "; for a pair use off_hand or multiattack, for a supply its count" if key == "weapons" else ""
                    )
                    yield Problem((key, index), f"{quote(name)} is listed twice{hint}")
                seen.add(fold(name))
