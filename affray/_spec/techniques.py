"""Techniques and abilities: what a creature can do beside plain attacks."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from affray._spec import limits
from affray._spec.effects import Effect, Effects, without_damage
from affray._spec.formulas import Roll
from affray._spec.model import about
from affray._spec.problems import Problem
from affray._spec.uses import Limited
from affray._spec.values import (
    Advantage,
    Bonus,
    Damage,
    Flag,
    Many,
    Name,
    Points,
    Range,
    Save,
    Supply,
    Word,
    choice,
    feet,
    or_word,
    whole,
)
from affray._spec.weapons import ANY_WEAPON, Area, AreaType, WeaponFilter

Skill = Literal["melee", "ranged", "shield"]
Trigger = Literal["none", "moves_in_reach", "leaves_reach", "own_miss", "moves_in_range"]
TechniqueTarget = Literal["enemy", "self"]
TechniqueArea = Literal["none", "arc", "block"]
AbilityTarget = Literal["self", "ally", "enemy", "cell"]


class Technique(Limited):
    """A special attack, boost or reaction made with a weapon."""

    skill: Annotated[Skill, choice(Skill)] = about("melee", "The skills whose Ranks pay for it.")
    requires: WeaponFilter = about(ANY_WEAPON, "The weapons that allow it.")
    cost: Points = about(2, "Its cost in AP, or in RP for a reaction.")
    push_cost: Annotated[int | None, or_word(whole(0, limits.POINTS), "none", None)] = about(
        1, 'Its cost when Pushed for 1 Strain, or "none".'
    )
    trigger: Annotated[Trigger, choice(Trigger)] = about("none", "What it reacts to, if it is a reaction.")
    target: Annotated[TechniqueTarget, choice(TechniqueTarget)] = about(
        "enemy", "An attack on an enemy, or a boost whose effects go to oneself."
    )
    uses: Supply | None = about(None, "Uses in a battle. Left out: unlimited.")
    taxing: Flag = about(False, "It can be used once a round.")
    concentrate: Flag = about(False, "It needs focus, which rage takes away.")
    advantage: Advantage = about(0, "Advantage on its attack roll.")
    to_hit: Bonus = about(0, "Added to its attack roll.")
    bonus_damage: Damage | None = about(None, "Bonus damage on its hit.")
    nonlethal: Flag = about(False, "Its damage is nonlethal.")
    max_distance: Range | None = about(None, "The farthest target, in feet.")
    max_increments: Annotated[int, whole(1, limits.BONUS)] | None = about(None, "The farthest target, in increments.")
    area: Annotated[TechniqueArea, choice(TechniqueArea)] = about(
        "none", "Three cells beside the attacker (arc), or a 10 ft square in range (block)."
    )
    save: Save = about("none", "The save in its area, against the attack total. Left out with an area: reflex.")
    empties: Flag = about(False, "It needs a fully loaded weapon, and empties it.")
    rush: Flag = about(False, "The attacker first moves up to its Speed, provoking nothing.")
    damage_rolls: Annotated[int, whole(1, limits.REPEATED_ROLLS)] = about(1, "Damage rolls, of which the best counts.")
    glancing: Flag = about(False, "A reaction with no roll: it deals half of the weapon's dice and magic.")
    effects: Effects = about((), "Its riders.")

    def _implied(self) -> dict[str, Any]:
        return {
            "save": "reflex" if self.area != "none" and self.save == "none" else self.save,
            "effects": without_damage(self.effects) if self.target == "self" else self.effects,
        }

    def _faults(self) -> Iterator[Problem]:
        if self.area == "none" and self.save != "none":
            yield Problem(("save",), "is for an area; a rider's save goes in effects")
        if self.target == "self" and not self.effects:
            yield Problem(("effects",), "a technique on oneself needs an effect")
        if self.target == "self" and (self.area != "none" or self.rush or self.glancing or self.trigger != "none"):
            yield Problem(("target",), "a technique on oneself takes no area, rush, glancing or trigger")
        if self.trigger != "none" and (self.area != "none" or self.rush):
            yield Problem(("trigger",), "a reaction takes no area or rush")
        if self.area != "none" and (self.rush or self.glancing):
            yield Problem(("area",), "an area technique takes no rush or glancing")
        if self.glancing and (self.effects or self.bonus_damage):
            yield Problem(("glancing",), "a glancing blow is no hit, so it takes no effects or bonus_damage")
        elif self.glancing and self.trigger == "none":
            yield Problem(("glancing",), "is for a reaction, and needs a trigger")


class AbilityArea(Area):
    """The cells that an ability covers. A cone, a stream or a blob spreads from its user, as any does on oneself."""

    type: Annotated[AreaType, choice(AreaType)] = about("aerosol", "It needs no roll, so it is always an aerosol.")

    def _implied(self) -> dict[str, Any]:
        return {} if "shape" in self.model_fields_set else {"shape": "mask" if self.mask else "burst"}

    def _faults(self) -> Iterator[Problem]:
        if self.type != "aerosol" or self.targeted:
            yield Problem(("targeted" if self.targeted else "type",), "is for weapons; an ability's area needs no roll")
        elif self.damage is not None:
            yield Problem(("damage",), "is for splash weapons; give it to the ability")
        else:
            yield from super()._faults()


class Ability(Limited):
    """An action with no attack roll of its own: on oneself, an ally, an enemy or a cell."""

    cost: Points = about(1, "Its cost in AP.")
    uses: Supply | None = about(None, "Uses in a battle. Left out: unlimited.")
    target: Annotated[AbilityTarget, choice(AbilityTarget)] = about(
        "self", "Oneself; any ally, oneself included; an enemy; or a cell."
    )
    range: Annotated[int, feet(0, limits.RANGE_FEET)] = about(5, "The farthest target, in feet.")
    heal: Roll | None = about(None, "Hit points restored.")
    effects: Effects = about((), "Effects on the target, or on each creature in the area.")
    concentrate: Flag = about(False, "It needs focus, which rage takes away.")
    area: AbilityArea | None = about(None, "The cells that it covers.")
    damage: Damage | None = about(None, "Damage to an enemy, or to all in the area, which meets Soak.")
    damage_type: Word | None = about(None, "The type of that damage, and of its effects'.")
    attacks: Annotated[Sequence[Name], Many(limits.MULTIATTACK)] = about(
        (), "Weapons and abilities that all strike in this action, which makes it a multiattack."
    )

    @property
    def _strikes(self) -> bool:
        """Whether it is delivered as an attack is, though with no roll."""
        return self.area is not None or self.target in ("enemy", "cell")

    def _moves_to_cell(self, effect: Effect) -> bool:
        """Whether an effect brings somebody to the cell that it is aimed at, and so goes to its user."""
        return self.target == "cell" and bool(effect.summon or (effect.teleport and self.area is None))

    def _implied(self) -> dict[str, Any]:
        return {"effects": without_damage(self.effects), "target": "enemy" if self.attacks else self.target}

    def _faults(self) -> Iterator[Problem]:
        own = [key for key in ("heal", "effects", "damage") if getattr(self, key)]
        if not (own or self.attacks):
            yield Problem((), "does nothing: give it heal or effects")
        for key in [*own, *["area"] * (self.area is not None)] if self.attacks else ():
            yield Problem((key,), "a multiattack has only its attacks; put this in an ability that it lists")
        if self.damage is not None and not self._strikes:
            yield Problem(("damage",), 'needs an area, or target = "enemy" or "cell"')
        for index, effect in enumerate(self.effects if self.target == "cell" else ()):
            if effect.hazard and self._moves_to_cell(effect):
                yield Problem(("effects", index, "hazard"), "needs an effect of its own, apart from summon or teleport")
