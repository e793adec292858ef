"""Effects: the one part behind riders, on-hit effects and abilities."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from affray._spec import limits
from affray._spec.model import Model, about
from affray._spec.problems import Problem
from affray._spec.values import (
    CreatureType,
    Damage,
    Difficulty,
    Entry,
    Flag,
    Many,
    NameOrNone,
    Points,
    Save,
    Supply,
    Word,
    or_word,
    whole,
)
from affray.fastcore.core import Tag

Value = Annotated[int, whole(0, limits.BONUS)]
_FlatCheck = Annotated[int | Literal["none"], or_word(whole(1, 20), "none", "none")]
_EndCost = Annotated[int | Literal["none"], or_word(whole(1, limits.POINTS), "none", "none")]


class Critical(Model):
    """How an effect's condition is worse after a critically failed save."""

    flat_checks: Annotated[int, whole(1, limits.REPEATED_ROLLS)] | None = about(
        None, "Flat checks rolled, of which the lowest counts. Left out: 2, if there is a flat check."
    )
    end_cost: _EndCost | None = about(None, "AP to end it. Left out: 1 more than usual, if AP can end it.")
    stand_cost: Points = about(0, "AP that standing up costs.")
    stand_takes_all: Flag = about(False, "Standing up takes all of its Speed.")


class Effect(Entry):
    """What a hit or an ability does to its target beside the damage, unless the target saves."""

    save: Save = about("none", "The save that avoids it.")
    dc: Difficulty | None = about(None, "The save's DC. Left out: 10 + half the damage taken.")
    needs_damage: Flag = about(True, "The hit must deal damage. False where there is no damage to deal.")
    immune: Annotated[Sequence[CreatureType], Many()] = about((), "Types of creature that ignore it.")
    condition: NameOrNone = about(None, "The condition that it gives.")
    value: Value | None = about(None, "The condition's value. Left out: the condition's own.")
    rounds: Supply | None = about(None, "It lasts for this many of its bearer's turns, after any under way.")
    flat_check: _FlatCheck | None = about(
        None, 'The DC of the check that ends it, or "none". Left out: 15 if it ends by check and has no rounds.'
    )
    end_cost: _EndCost | None = about(
        None, 'AP to end it, or "none". Left out: 1 if it ends by check and has no rounds.'
    )
    disarm: Flag = about(False, "The target drops a weapon that it holds.")
    damage: Damage | None = about(None, "Damage of its own.")
    damage_type: Word | None = about(None, "The type of that damage. Left out: the weapon's.")
    half_on_save: Flag = about(False, "A successful save halves that damage, and does not avoid it.")
    critical: Critical = about(Critical.model_construct(), "What a critically failed save makes worse.")

    def _ending(self, by_check: bool, critical: bool = False) -> tuple[int, int, int]:
        """The flat check's DC, the checks rolled and the AP to end it, for a condition that ends `by_check` or not.

        Each is 0 where the condition cannot be ended that way.
        """
        usual = by_check and self.rounds is None
        dc, cost = _amount(self.flat_check, 15 if usual else 0), _amount(self.end_cost, 1 if usual else 0)
        if not critical:
            return dc, 1 if dc else 0, cost
        dearer = min(cost + 1, limits.POINTS) if cost else 0
        return dc, _amount(self.critical.flat_checks, 2) if dc else 0, _amount(self.critical.end_cost, dearer)

    def _faults(self) -> Iterator[Problem]:
        if not any(getattr(self, tag.name.lower().removeprefix("op_"), None) for tag in Tag):
            yield Problem((), "does nothing: give it a condition, damage or disarm")
        if self.dc is not None and self.save == "none":
            yield Problem(("dc",), "needs a save: fortitude, reflex or will")
        if self.half_on_save and (self.save == "none" or self.damage is None):
            yield Problem(("half_on_save",), "needs both a save and damage")


Effects = Annotated[Sequence[Effect], Many(limits.EFFECTS)]


def _amount(given: int | Literal["none"] | None, default: int) -> int:
    return default if given is None else 0 if given == "none" else given


def without_damage(effects: Sequence[Effect]) -> tuple[Effect, ...]:
    """The effects of something that deals no damage, and so cannot wait for any."""
    return tuple(effect._with(needs_damage=False) for effect in effects)
