"""The names that the integer tables drop. Each record's place in its list is its index in the tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from affray import spec
from affray._placement.ground import Zone

Modifiers = tuple[tuple[str, int], ...]
"""Named numbers that add up to a total. Zeros are left out."""


class OptionKey(NamedTuple):
    """What tells one of a kind's options from the others."""

    weapon: str | None = None
    technique: str | None = None
    ability: str | None = None
    off_hand: str | None = None  # The second of two weapons.
    split: int = 1
    lethal: bool | None = None  # None: as the weapon usually is.
    thrown: bool = False  # A strike weapon, flung.
    multiattack: bool = False
    reaction: bool = False

    def __str__(self) -> str:
        manner = {True: "lethal ", False: "nonlethal ", None: ""}[self.lethal] + ("thrown " if self.thrown else "")
        if self.weapon is None:
            return self.ability or f"{manner}multiattack"
        weapons = manner + self.weapon + (f" and {self.off_hand}" if self.off_hand else "")
        if self.technique or self.reaction:
            return f"{self.technique or 'reaction attack'} with {weapons}"
        return weapons + (f" split {self.split} ways" if self.split > 1 else "")


class StrikeNames(NamedTuple):
    weapon: str
    modifiers: Modifiers  # They add up to the row's `to_hit`.
    damage_modifiers: Modifiers  # They add up to its `damage_modifier`.


class PartNames(NamedTuple):
    name: str
    details: tuple[str, ...]  # Detail n is at n - 1.


@dataclass(frozen=True, slots=True, eq=False)
class KindNames:
    name: str  # A variant of another size shares its original's.
    creature: spec.Creature
    weapons: tuple[str, ...]  # By slot.
    parts: tuple[PartNames, ...]
    first_part: int
    options: tuple[OptionKey, ...]  # Counted from `first_option`.
    first_option: int
    further_count: int  # Its last options, which affray 0.1.0 did not have.
    option_numbers: Mapping[OptionKey, int]
    counters: tuple[str, ...]  # The keys of its Counters: see Ledger.
    limited: tuple[str, ...]  # The names of what they count.
    ac: Modifiers
    touch_ac: Modifiers


class TeamNames(NamedTuple):
    name: str
    team: spec.Team
    side: int
    zone: Zone  # Its own, or the one chosen for it.


class SquadNames(NamedTuple):
    first: int  # The id of its first creature.
    size: int
    team: int
    kind: int
    individual: spec.Individual | None


def named(*modifiers: tuple[str, int]) -> Modifiers:
    return tuple(modifier for modifier in modifiers if modifier[1])


def total(modifiers: Modifiers) -> int:
    return sum(amount for _, amount in modifiers)
