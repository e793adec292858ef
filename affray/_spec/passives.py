"""Passives: rules that a creature has without doing anything."""

from collections.abc import Iterator
from typing import Annotated, Literal

from affray._spec import limits
from affray._spec.conditions import ExtraDamage, Quirks, Speeds
from affray._spec.effects import Effects
from affray._spec.formulas import Roll, amount
from affray._spec.model import EMPTY, about, defaults_of
from affray._spec.problems import Problem
from affray._spec.uses import Limited
from affray._spec.values import Flag, Names, Points, Resistances, Supply, Word, choice, feet, whole
from affray._spec.weapons import ANY_WEAPON, WeaponFilter

MomentName = Literal[
    "battle_start", "turn_start", "turn_end", "other_turn_end", "hit", "miss", "was_hit", "was_missed", "hurt",
    "save_failed", "falling", "fell", "kill", "other_turn_start", "would_be_hit", "dying",
]  # fmt: skip
RESCUES = ("save_failed", "would_be_hit")
"""The moments that an effect with `succeed` answers."""

Reached = Literal["allies", "enemies", "all"]

_Bonus = Annotated[int | str, amount(-limits.BONUS, limits.BONUS)]
_Count = Annotated[int | str, amount(0, limits.BONUS)]
_Advantage = Annotated[int | str, amount(-limits.ADVANTAGE, limits.ADVANTAGE)]
_Amount = Annotated[int | str, amount(-limits.DAMAGE, limits.DAMAGE)]

_TRIGGERED_KEYS = ("effects", "chance", "uses", "cost", "per_turn", "recharge", "spends", "shares")
_COMMON_KEYS = ("meta", "on", "when", "requires")
_AIMED_KEYS = ("damage", "condition", "push", "pull", "disarm", "attack", "advance")
_LONE_MOMENTS = ("battle_start", "turn_start", "turn_end", "dying")


class Passive(Quirks, Limited):
    """One rule. With `on`, its effects happen at that moment; without, its other keys count while `when` holds."""

    on: Annotated[MomentName, choice(MomentName)] | None = about(None, "The moment that sets it off.")
    effects: Effects = about((), "What happens then.")
    chance: Annotated[int, whole(1, 100, ("%",))] = about(100, "The chance that it goes off, in percent.")
    uses: Supply | None = about(None, "Uses in a battle. Left out: unlimited.")
    cost: Points | None = about(None, "Its cost in RP, which makes it a reaction.")
    requires: WeaponFilter = about(ANY_WEAPON, "The weapons to whose attacks it applies.")
    aura: Annotated[int, feet(5, limits.NEAR_FEET)] | None = about(None, "Its keys go to others within so many feet.")
    to: Annotated[Reached, choice(Reached, everyone="all")] = about("allies", "Whom its aura reaches.")
    speed_percent: Annotated[int | str, amount(0, limits.SPEED_PERCENT, units=("%",))] = about(
        100, "Scales every speed."
    )
    max_speed: Speeds = about(Speeds._unchecked(), "Caps on the land, fly and swim speeds.")
    immobile: Flag = about(False, "The bearer cannot move.")
    action_points: _Bonus = about(0, "Added to its AP each turn.")
    reactions: Flag = about(True, "The bearer can react.")
    focus: Flag = about(True, "The bearer can call shots and Concentrate.")
    dexterity_to_ac: Flag = about(True, "Positive Dexterity counts for its AC.")
    ac: _Bonus = about(0, "Added to its AC.")
    armor: _Count = about(0, "An armor bonus; only the best applies.")
    soak: _Amount = about(0, "Added to its Soak.")
    saves: _Bonus = about(0, "Added to its saves.")
    save_advantage: _Advantage = about(0, "Advantage on its saves.")
    damage_taken: _Amount = about(0, "Added to each hit on it, before Soak.")
    resist: Resistances = about(EMPTY, 'By damage type: an amount taken off each hit, or "half".')
    immune: Names = about((), "Damage types and conditions that it ignores.")
    advantage: _Advantage = about(0, "Advantage on its attacks.")
    melee_advantage: _Advantage = about(0, "Advantage on its melee attacks.")
    advantage_against: _Advantage = about(0, "Advantage on attacks against it.")
    melee_advantage_against: _Advantage = about(0, "Advantage on melee attacks against it.")
    to_hit: _Bonus = about(0, "Added to its attack rolls.")
    extra_damage: ExtraDamage | None = about(None, "Damage on its attacks that adds up: dice, or a table by type.")
    bonus_damage: Roll | None = about(None, "Bonus damage on its attacks. Only the best instance applies.")
    bonus_damage_type: Word | None = about(None, "The type of the bonus damage. Left out: the weapon's.")
    bonus_might: _Count = about(0, "Bonus damage of this many times its Might.")
    damage: Roll | None = about(None, "Damage at the end of each of its turns, which ignores Soak.")
    damage_type: Word | None = about(None, "The type of that damage.")
    aided: Flag = about(False, "Size does not limit the parts that it can strike.")
    raised_arms: Flag = about(False, "Its parts use their raised numbers on the aiming square.")

    def _faults(self) -> Iterator[Problem]:
        given = [key for key, default in defaults_of(type(self)).items() if getattr(self, key) != default]
        standing = [key for key in given if key not in (*_TRIGGERED_KEYS, *_COMMON_KEYS)]
        if self.on is not None:
            for key in standing:
                yield Problem((key,), "is for a standing passive; one with `on` takes `effects`")
            yield from self._faults_of_effects()
            return
        for key in given:
            if key in _TRIGGERED_KEYS:
                yield Problem((key,), "is for a triggered passive, and needs `on`")
        if not set(given) - {*_COMMON_KEYS, "aura", "to", "damage_type", "bonus_damage_type"}:
            yield Problem((), "does nothing: give it keys such as to_hit or resist, or `on` and `effects`")
        if "to" in given and self.aura is None:
            yield Problem(("to",), "needs an aura")

    def _faults_of_effects(self) -> Iterator[Problem]:
        if not self.effects:
            yield Problem(("effects",), "a passive with `on` needs an effect")
        for index, effect in enumerate(self.effects):
            aimed = [key for key in _AIMED_KEYS if getattr(effect, key)]
            if aimed and effect.to == "target":
                yield Problem(("effects", index, "to"), f'is needed with {aimed[0]}: say "self", "other" or a group')
            if effect.to == "other" and self.on in _LONE_MOMENTS:
                yield Problem(("effects", index, "to"), f"{self.on} has no other party")
