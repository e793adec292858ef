"""Conditions."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from affray._spec import limits
from affray._spec.effects import Value
from affray._spec.formulas import ROLL
from affray._spec.model import EMPTY, Model, about
from affray._spec.values import (
    WORD,
    Advantage,
    Bonus,
    Damage,
    Entry,
    Flag,
    Keyed,
    Names,
    PassiveNames,
    Points,
    Reader,
    Resistances,
    Speed,
    Word,
    choice,
    whole,
)
from affray._spec.weapons import ANY_WEAPON, WeaponFilter

Ends = Literal["check", "stand", "never"]

_Amount = Annotated[int, whole(-limits.DAMAGE, limits.DAMAGE)]

_BY_TYPE = Keyed(WORD, limits.EXTRA_DAMAGE_TYPES)


def _read_extra(value: Any) -> str | Mapping[str, str]:
    if not isinstance(value, Mapping):
        return str(ROLL.read(value))
    return _BY_TYPE.read(ROLL.read, value)


ExtraDamage = Annotated[
    str | Mapping[str, str],
    Reader(_read_extra, {"anyOf": [ROLL.schema, {"type": "object", "additionalProperties": ROLL.schema}]}),
]


class Speeds(Model):
    """Caps on speeds, in feet. One that is left out is not capped."""

    land: Speed | None = about(None, "The most land speed.")
    fly: Speed | None = about(None, "The most fly speed.")
    swim: Speed | None = about(None, "The most swim speed.")


class Quirks(Entry):
    """The flags that conditions and standing passives share."""

    provokes: Flag = about(True, "Leaving an enemy's reach provokes that enemy.")
    healing: Flag = about(True, "Effects can heal it and give it temporary hit points.")
    extra_attacks: Flag = about(True, "It can make more than one attack roll in an action.")
    free_actions: Flag = about(True, "It can use abilities and techniques that cost no AP.")
    evasion: Flag = about(False, "Damage that a save can halve is halved once more: none on a success, half otherwise.")
    critical: Flag = about(False, "All its hits are critical.")
    critical_against: Flag = about(False, "All hits on it are critical.")


class Condition(Quirks):
    """A state that changes its bearer's numbers."""

    ends: Annotated[Ends, choice(Ends)] = about("check", "How it usually ends: a flat check or AP, standing up, never.")
    value: Value = about(0, "Its value, where an effect gives none.")
    speed_percent: Annotated[int, whole(0, limits.SPEED_PERCENT, ("%",))] = about(100, "Scales every speed.")
    max_speed: Speeds = about(Speeds._unchecked(), "Caps on the land, fly and swim speeds.")
    stops_chosen_speed: Flag = about(False, "The speed that the attacker chose is 0.")
    immobile: Flag = about(False, "The bearer cannot move.")
    prone: Flag = about(False, "The bearer lies down: it must stand to move, and all its parts can be struck.")
    action_points: Annotated[int, whole(-limits.POINTS, limits.POINTS)] = about(0, "Added to its AP each turn.")
    reactions: Flag = about(True, "The bearer can react.")
    focus: Flag = about(True, "The bearer can call shots and Concentrate.")
    dexterity_to_ac: Flag = about(True, "Positive Dexterity counts for its AC.")
    ac: Bonus = about(0, "Added to its AC.")
    ac_per_value: Bonus = about(0, "Added to its AC for each point of the value.")
    armor: Annotated[int, whole(0, limits.BONUS)] = about(0, "An armor bonus; only the best applies.")
    soak: _Amount = about(0, "Added to its Soak.")
    saves: Bonus = about(0, "Added to its saves.")
    damage_taken: _Amount = about(0, "Added to each hit on it, before Soak.")
    advantage: Advantage = about(0, "Advantage on its attacks.")
    melee_advantage: Advantage = about(0, "Advantage on its melee attacks.")
    advantage_against: Advantage = about(0, "Advantage on attacks against it.")
    melee_advantage_against: Advantage = about(0, "Advantage on melee attacks against it.")
    to_hit: Bonus = about(0, "Added to its attack rolls.")
    bonus_damage: Damage | None = about(None, "Bonus damage on its attacks.")
    bonus_damage_type: Word | None = about(None, "The type of the bonus damage. Left out: the weapon's.")
    bonus_might: Annotated[int, whole(0, limits.BONUS)] = about(0, "Bonus damage of this many times its Might.")
    requires: WeaponFilter = about(ANY_WEAPON, "The weapons to which advantage, to_hit and bonus damage apply.")
    damage: Damage | None = about(None, "Damage at the end of each of its turns, which ignores Soak.")
    damage_type: Word | None = about(None, "The type of that damage.")
    aided: Flag = about(False, "Size does not limit the parts that it can strike.")
    raised_arms: Flag = about(False, "Its parts use their raised numbers on the aiming square.")
    resist: Resistances = about(EMPTY, 'By damage type: an amount taken off each hit, or "half".')
    immune: Names = about((), "Damage types and conditions that its bearer ignores.")
    save_advantage: Advantage = about(0, "Advantage on its saves.")
    extra_damage: ExtraDamage | None = about(None, "Damage on its attacks that adds up: dice, or a table by type.")
    passives: PassiveNames = about((), "Passives that its bearer has meanwhile.")
    unseen: Flag = about(False, "Its bearer is hidden from each enemy side that has nobody next to it.")
    aid_cost: Points = about(0, "AP for which an ally beside its bearer can end it. Left out: none can.")
    counts_as: Names = about((), "Conditions for which immune, cure, has and tagged take it too.")
