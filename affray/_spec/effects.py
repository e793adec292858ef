"""Effects: the one part behind riders, on-hit effects, abilities and passives."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Literal

from affray._spec import limits
from affray._spec.formulas import Roll, Test, amount, distance
from affray._spec.model import EMPTY, Model, about
from affray._spec.problems import Problem
from affray._spec.values import (
    WORD,
    CreatureType,
    Difficulty,
    Entry,
    Flag,
    Keyed,
    Many,
    NameOrNone,
    Names,
    Points,
    Save,
    Supply,
    Word,
    Words,
    choice,
    feet,
    or_word,
    whole,
)
from affray.fastcore.core import Tag

Recipient = Literal["target", "self", "other", "allies", "enemies", "all", "nearest"]
Tie = Literal["none", "source", "reach"]
GROUPS = ("allies", "enemies", "all", "nearest")

_NEEDS_SAVE = "needs a save: fortitude, reflex, will or the name of an ability"
_Change = Annotated[int | str, amount(-limits.DAMAGE, limits.DAMAGE, rolled=True)]
_Shove = Annotated[int | str, distance(0, limits.SHOVE_FEET)]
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
    margin: Annotated[int, whole(1, limits.BONUS)] | None = about(
        None, "A save that fails by this much or more fails critically. Left out: as the rules say."
    )
    condition: NameOrNone = about(None, "The condition that it then gives instead.")


class _Outcome(Entry):
    """The keys of an effect, but for `on_save`."""

    to: Annotated[Recipient, choice(Recipient, everyone="all", ally="allies", enemy="enemies")] = about(
        "target", "Whom it goes to. In a passive, the target is its holder."
    )
    within: Annotated[int, feet(5, limits.NEAR_FEET)] | None = about(
        None, "For allies, enemies, all or nearest: how far from its holder, in feet. Else the radius of its hazard."
    )
    when: Test | None = about(None, "A test that must hold.")
    traits: Words = about((), "Any names, for `tagged` to find in its damage and its save.")
    save: Save = about("none", "The save that avoids it.")
    dc: Annotated[int | str, amount(1, limits.AC)] | None = about(
        None, "The save's DC. Left out: 10 + half the damage taken."
    )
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
    repeat_save: Flag = about(False, "The condition ends if the save is made at the end of a turn.")
    tied: Annotated[Tie, choice(Tie)] = about(
        "none", 'The condition ends when its source falls ("source"), or also when that is out of reach ("reach").'
    )
    escape_dc: Difficulty | None = about(None, "The AP that end the condition buy only a check against this DC.")
    cure: Names = about((), "Conditions that it ends.")
    disarm: Flag = about(False, "The target drops a weapon that it holds.")
    damage: Roll | None = about(None, "Damage of its own.")
    damage_type: Word | None = about(None, "The type of that damage. Left out: the weapon's.")
    half_on_save: Flag = about(False, "A successful save halves that damage, and does not avoid it.")
    critical: Critical = about(Critical._unchecked(), "What a critically failed save makes worse.")
    heal: Roll | None = about(None, "Hit points restored.")
    temporary_hp: Roll | None = about(None, "Temporary hit points, which are lost first. The larger grant stays.")
    max_hp: _Change = about(0, "Added to the greatest hit points.")
    action_points: Annotated[int | str, amount(-limits.POINTS, limits.POINTS, rolled=True)] = about(
        0, "Added to the AP of a creature whose turn it is."
    )
    movement: Annotated[int | str, distance(-limits.SPEED_FEET, limits.SPEED_FEET)] = about(
        0, "Feet added to the movement of a creature whose turn it is."
    )
    counters: Annotated[Mapping[str, _Change], Keyed(WORD, limits.COUNTERS)] = about(EMPTY, "Added to these counters.")
    push: _Shove = about(0, "Feet away from the holder.")
    pull: _Shove = about(0, "Feet toward the holder.")
    teleport: Annotated[int | str, distance(0, limits.NEAR_FEET)] = about(
        0, "Feet that it leaps: toward what its own ability was aimed at, or else away from the other party."
    )
    summon: NameOrNone = about(None, "A kind of creature that joins the holder's team. `rounds` limits its stay.")
    count: Annotated[int | str, amount(1, limits.SUMMONS, rolled=True)] = about(1, "How many are summoned.")
    attack: NameOrNone = about(None, "A weapon with which the holder makes one free attack.")
    succeed: Flag = about(False, "On save_failed, the save succeeds after all. On would_be_hit, the roll misses.")
    hazard: NameOrNone = about(None, "A hazard that it leaves at the target, or in the area. `rounds` limits its stay.")
    kill: Flag = about(False, "The recipient dies outright, even if it is dying.")
    stabilize: Flag = about(False, "A dying recipient becomes stable. With damage: only if that is what felled it.")
    advance: _Shove = about(0, "Feet that the holder goes straight toward it, if the holder has no enemy in reach.")
    drain: Flag = about(False, "The recipient's greatest hit points fall by what it takes of the effect's damage.")
    leech: Flag = about(False, "The holder is healed by what the recipient takes of the effect's damage.")

    def _ending(self, by_check: bool, critical: bool = False) -> tuple[int, int, int]:
        """The flat check's DC, the checks rolled and the AP to end it, for a condition that ends `by_check` or not.

        Each is 0 where the condition cannot be ended that way.
        """
        usual = by_check and self.rounds is None and not self.repeat_save and self.tied == "none"
        dc = _amount(self.flat_check, 15 if usual and self.escape_dc is None else 0)
        cost = _amount(self.end_cost, 1 if usual or self.escape_dc else 0)
        if not critical:
            return dc, 1 if dc else 0, cost
        dearer = min(cost + 1, limits.POINTS) if cost else 0
        return dc, _amount(self.critical.flat_checks, 2) if dc else 0, _amount(self.critical.end_cost, dearer)

    @property
    def _deeds(self) -> list[str]:
        """Those of its keys that do something."""
        return [key for tag in Tag if getattr(self, key := tag.name.lower().removeprefix("op_"))]

    def _faults(self) -> Iterator[Problem]:
        if not (self._deeds or vars(self).get("on_save")):
            yield Problem((), "does nothing: give it a condition, damage, heal, push or another such key")
        if self.dc is not None and self.save == "none":
            yield Problem(("dc",), _NEEDS_SAVE)
        if self.half_on_save and (self.save == "none" or self.damage is None):
            yield Problem(("half_on_save",), "needs both a save and damage")
        for key in ("drain", "leech") if self.damage is None else ():
            if getattr(self, key):
                yield Problem((key,), "needs damage of the effect's own")
        if self.repeat_save and (self.save == "none" or self.condition is None):
            yield Problem(("repeat_save",), "needs both a save and a condition")
        if self.to in GROUPS and self.within is None:
            yield Problem(("within",), f'is needed with to = "{self.to}": how far it reaches, in feet')
        if self.to not in GROUPS and self.within is not None and self.hazard is None:
            yield Problem(("within",), 'needs to = "allies", "enemies", "all" or "nearest"; or a hazard')


class SavedEffect(_Outcome):
    """An effect of a save that succeeds. Its target is whoever made the save."""

    def _faults(self) -> Iterator[Problem]:
        yield from super()._faults()
        if self.to in GROUPS:
            yield Problem(("to",), "the effect of a save goes to one creature")


class Effect(_Outcome):
    """What a hit, an ability or a passive does to its target, unless the target saves."""

    on_save: Annotated[Sequence[SavedEffect], Many(limits.EFFECTS)] = about((), "The effects of a save that succeeds.")

    def _faults(self) -> Iterator[Problem]:
        yield from super()._faults()
        if self.on_save and self.save == "none":
            yield Problem(("on_save",), _NEEDS_SAVE)


AnyEffect = Effect | SavedEffect
Effects = Annotated[Sequence[Effect], Many(limits.EFFECTS)]


def _amount(given: int | Literal["none"] | None, default: int) -> int:
    return default if given is None else 0 if given == "none" else given


def without_damage(effects: Sequence[Effect]) -> tuple[Effect, ...]:
    """The effects of something that deals no damage, and so cannot wait for any."""
    return tuple(effect._with(needs_damage=False) for effect in effects)
