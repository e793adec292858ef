"""The odds of an action, as users get them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from affray._spec.model import EMPTY, FrozenDict

_NOTHING: Mapping[int, float] = FrozenDict({0: 1.0})


@dataclass(frozen=True, slots=True, kw_only=True)
class AttackRoll:
    """One weapon's rolls within an action."""

    weapon: str
    count: int
    """How many rolls it makes."""
    hit: float
    """The chance that each succeeds. A roll that only sets the DC of an area's saves always does."""
    modifiers: Mapping[str, int]
    """What is added to the die, by name. Each point is worth 50 on a grenade's d1000."""
    advantage: int
    ac: int | None
    """The total that it must reach: an AC, or a cell's defence. None for a roll that sets a DC."""
    conditions: Mapping[str, int] = EMPTY
    """What each of the attacker's conditions adds. Their sum is in `modifiers`, as "conditions"."""
    ac_modifiers: Mapping[str, int] = EMPTY
    """What "cover" and "flanking" have added to `ac`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Sample:
    """What the battle's own resolver did in many trials of an action."""

    trials: int
    seed: int
    hit: float
    mean_damage: float
    rider: float
    mean_healing: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Odds:
    """The exact odds of one action, for its target: the creature that it names, or the one on the cell that it names.

    They leave out reactions. Damage and riders are reckoned as if the target stayed on its feet throughout.
    """

    action: str = ""
    """What is done, in words."""
    hit: float = 0.0
    """The chance that at least one roll succeeds. With no roll to hit, the chance that it affects somebody."""
    damage: Mapping[int, float] = field(default=_NOTHING, repr=False)
    """The chance of each total, in rising order. Misses are 0, nonlethal damage counts, and HP are no cap."""
    rider: float = 0.0
    """The chance that a condition takes hold, or that a weapon is dropped. Wounds are not riders."""
    kill: float = 0.0
    """The chance that the target is put out of the fight, dead, dying or unconscious."""
    healing: Mapping[int, float] = field(default=_NOTHING, repr=False)
    """The chance of each number of HP restored."""
    parts: tuple[str, ...] = ()
    """The target's parts that can be struck."""
    part_chances: Mapping[str, float] = field(default=EMPTY, repr=False)
    """Where a hit with the first weapon lands."""
    rolls: tuple[AttackRoll, ...] = ()
    creatures: Mapping[int, "Odds"] = field(default=EMPTY, repr=False)
    """For an area, by id: the odds for everyone that it may catch. Their `hit` is the chance of being affected."""
    sampled: Sample | None = None
    left_out: tuple[str, ...] = ()
    """The triggered passives that the action may set off. Their effects are not in these odds."""

    @property
    def mean_damage(self) -> float:
        """The mean of `damage`."""
        return sum(amount * chance for amount, chance in self.damage.items())

    @property
    def mean_healing(self) -> float:
        """The mean of `healing`."""
        return sum(amount * chance for amount, chance in self.healing.items())

    @property
    def modifiers(self) -> Mapping[str, int]:
        """Those of the first roll."""
        return self.rolls[0].modifiers if self.rolls else EMPTY

    @property
    def conditions(self) -> Mapping[str, int]:
        """Those of the first roll."""
        return self.rolls[0].conditions if self.rolls else EMPTY

    @property
    def advantage(self) -> int:
        """That of the first roll."""
        return self.rolls[0].advantage if self.rolls else 0

    @property
    def ac(self) -> int | None:
        """What the first roll must reach."""
        return self.rolls[0].ac if self.rolls else None

    @property
    def ac_modifiers(self) -> Mapping[str, int]:
        """Those of the first roll."""
        return self.rolls[0].ac_modifiers if self.rolls else EMPTY
