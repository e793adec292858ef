"""The events. Creatures appear by id, cells as (x, y), and distances in feet."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal, NamedTuple

from affray.events._figures import Figure, StatusName
from affray.fastcore.actions import Action, Cell
from affray.fastcore.records import record

Reason = Literal[
    "last_standing",
    "nobody_standing",
    "round_limit",
    "stalemate",
    "survived",
    "reached",
    "quarry_defeated",
    "host_decided",
]
DegreeName = Literal["critical_failure", "failure", "success", "critical_success"]
OutcomeName = Literal["miss", "hit", "critical_hit", "dc"]


class Die(NamedTuple):
    """One die as it fell."""

    sides: int
    face: int


class Modifier(NamedTuple):
    """One named term of a total."""

    name: str
    amount: int


class Portion(NamedTuple):
    """Damage of one type: as rolled and multiplied, and what resistance left of it."""

    type: str
    rolled: int
    dealt: int


@record
class Event:
    """The base of all events. Later releases may add kinds of event, and fields at the end of one."""


@record
class RoundBegan(Event):
    """A round began. The first is 1."""

    round: int


@record
class TurnBegan(Event):
    """A creature's turn began. Those of a group begin together."""

    creature: int
    action_points: int


@record
class TurnEnded(Event):
    """A creature's turn ended."""

    creature: int


@record
class Acted(Event):
    """A creature began an action, and paid `cost` AP for it, or RP for a reaction. Its outcome follows."""

    creature: int
    action: Action
    cost: int
    reaction: bool


@record
class Refused(Event):
    """An `Intent` that the host wrote was illegal when its moment came. `reason` is as in `IllegalAction`."""

    creature: int
    action: Action
    reason: str


@record
class Moved(Event):
    """A creature's anchor entered these cells, in order. A reaction splits a move into several of these."""

    creature: int
    path: tuple[Cell, ...]


@record
class Placed(Event):
    """A creature was put on a cell: as it `arrived` or got up again, by the host, or back out of an ally's cell."""

    creature: int
    cell: Cell
    arrived: bool


@record
class AttackRolled(Event):
    """One attack roll, at a creature or a cell. `face` is the die that was kept, and `modifiers` bring it to `total`.

    With no `dice`, it hit without a roll. The outcome "dc" means that the total is the DC of an area's saves.
    `delivery` is "melee", "ranged", "splash", "grenade" or "sweep". `ac_modifiers` are what "cover" and "flanking"
    added to `against`.
    """

    creature: int
    target: int | None
    cell: Cell | None
    weapon: str
    delivery: str
    dice: tuple[Die, ...]
    advantage: int
    face: int
    modifiers: tuple[Modifier, ...]
    total: int
    against: int
    touch: bool
    outcome: OutcomeName
    ac_modifiers: tuple[Modifier, ...] = ()


@record
class Aimed(Event):
    """The aiming square was rolled for a called shot that hit."""

    creature: int
    target: int
    part: str
    dice: tuple[Die, ...]
    found: bool


@record
class BurstLanded(Event):
    """So many rounds of a successful Flotto roll struck home."""

    creature: int
    target: int
    rounds: int


@record
class Scattered(Event):
    """A thrown or launched weapon missed, and landed on this cell."""

    creature: int
    cell: Cell
    dice: tuple[Die, ...]


@record
class AreaCovered(Event):
    """An area attack filled these cells. The saves and the damage of those in it follow."""

    creature: int
    weapon: str
    origin: Cell
    cells: tuple[Cell, ...]


@record
class Damaged(Event):
    """A creature took `amount` damage, which may be 0, and has `hp` left; if a `part` was struck, that has `part_hp`.

    It came from the creature `source`, from a `condition`, or else from a hazard or the host. `formula` is the weapon's
    dice, `modifiers` what was added to them, and `multiplier` is 2 for a critical hit or 0.5 for a save or a glancing
    blow. What the `portions` dealt differs from `amount` by Soak and open wounds.
    """

    creature: int
    source: int | None
    amount: int
    hp: int
    part: str | None
    part_hp: int | None
    condition: str | None
    nonlethal: bool
    formula: str | None
    dice: tuple[Die, ...]
    modifiers: tuple[Modifier, ...]
    multiplier: float
    portions: tuple[Portion, ...]


@record
class Healed(Event):
    """A creature recovered from `amount` damage, lethal or not, and has `hp`."""

    creature: int
    source: int | None
    amount: int
    hp: int
    dice: tuple[Die, ...]


@record
class SaveRolled(Event):
    """A creature rolled a "fortitude", "reflex" or "will" save, or one named for an ability, such as "dexterity".

    `stakes` says what it was against: an "area"; a "wound" to the `part`; or an effect, with any of "damage",
    "disarm", its other keys, and "condition", which is the `condition`; or "recovery" from the `condition`. `dice` has
    the d20s, if Advantage made them several.
    """

    creature: int
    save: str
    face: int
    total: int
    dc: int
    degree: DegreeName
    condition: str | None
    part: str | None
    stakes: tuple[str, ...] = ()
    dice: tuple[Die, ...] = ()


@record
class FlatChecked(Event):
    """A creature rolled to end a condition. Of several dice, the lowest counts."""

    creature: int
    condition: str
    dice: tuple[Die, ...]
    dc: int
    passed: bool


@record
class ConditionGained(Event):
    """A creature gained a condition that it did not have, by a dose or a wound; in its worse form if `critical`."""

    creature: int
    condition: str
    critical: bool


@record
class ConditionEnded(Event):
    """A creature no longer has a condition: its last dose ended, and no wound imposes it."""

    creature: int
    condition: str


@record
class Wounded(Event):
    """A part was disabled."""

    creature: int
    part: str


@record
class Mended(Event):
    """A disabled part works again."""

    creature: int
    part: str


@record
class Disarmed(Event):
    """A creature dropped a weapon on a cell."""

    creature: int
    weapon: str
    cell: Cell


@record
class Triggered(Event):
    """One of a creature's passives went off, for `cost` RP. Its effects follow. `other` is the other party."""

    creature: int
    passive: str
    other: int | None
    cost: int


@record
class Changed(Event):
    """A `number` changed by `amount`, to `total`.

    It is "temporary_hp", "max_hp", "action_points", "movement", or "counter" for the `counter` of that name.
    """

    creature: int
    number: str
    counter: str | None
    amount: int
    total: int
    dice: tuple[Die, ...]


@record
class RechargeRolled(Event):
    """A creature rolled a d6 for a weapon, technique, ability or passive, which returns on `needed` or more."""

    creature: int
    name: str
    face: int
    needed: int
    passed: bool


@record
class EscapeRolled(Event):
    """A creature made a check to shake off a condition."""

    creature: int
    condition: str
    face: int
    total: int
    dc: int
    passed: bool


@record
class SaveRescued(Event):
    """A rule turned the save that a creature has just failed into a success."""

    creature: int


@record
class HitAverted(Event):
    """A rule of this creature's turned the attack roll that has just hit it into a miss."""

    creature: int


@record
class DeathSaveRolled(Event):
    """A dying creature rolled a d20, and now has so many `successes` and `failures`.

    On a 20 it is healed and gets up. Otherwise `Fell` follows the third of either: it is "unconscious" and
    stable, or "dead".
    """

    creature: int
    face: int
    successes: int
    failures: int


@record
class Fell(Event):
    """A creature left the fight: "dead", "unconscious", "dying", or "removed" by the host or the end of a summons.

    One that was dying falls once more when it dies or becomes stable.
    """

    creature: int
    source: int | None
    status: StatusName
    cell: Cell | None
    is_object: bool


@record
class DoorOpened(Event):
    """A door was opened, by a `creature` or else by the host."""

    door: int
    creature: int | None


@record
class DoorClosed(Event):
    """A door was closed, by a `creature` or else by the host."""

    door: int
    creature: int | None


@record
class Sighted(Event):
    """A creature that was hidden from the side of these `teams` is now seen, at `cell`."""

    creature: int
    teams: tuple[str, ...]
    cell: Cell


@record
class Lost(Event):
    """The side of these `teams` no longer sees a creature, and last did at `cell`."""

    creature: int
    teams: tuple[str, ...]
    cell: Cell | None


@record
class Woke(Event):
    """A creature that was asleep woke."""

    creature: int


@record
class HazardMet(Event):
    """A creature entered a hazard, or began its turn in it. The hazard's effects follow."""

    creature: int
    hazard: str


@record
class HazardLaid(Event):
    """A hazard now lies in these cells, by an effect of the creature `source` if it has one."""

    hazard: str
    cells: tuple[Cell, ...]
    source: int | None


@record
class HazardEnded(Event):
    """A hazard no longer lies in these cells."""

    hazard: str
    cells: tuple[Cell, ...]


@record
class Spawned(Event):
    """The host added a creature, or its `summoner` did."""

    figure: Figure
    summoner: int | None = None


@record
class Updated(Event):
    """All of a creature's state, after a tick or a change by the host that touched it. It has no prose."""

    figure: Figure


@record
class TerrainChanged(Event):
    """The host, or a hazard that came or went, changed these cells to the terrain of this letter."""

    cells: tuple[Cell, ...]
    terrain: str


@record
class Rewound(Event):
    """The host took something back, and this is how things stand. `ending` is None unless the battle is still over."""

    round: int
    terrain: tuple[str, ...]
    figures: tuple[Figure, ...]
    ending: "BattleEnded | None" = None
    hazards: Mapping[Cell, tuple[str, ...]] = field(default_factory=dict, hash=False)


@record
class BattleEnded(Event):
    """The battle is over, and this is its last event. `winner` is None for a draw."""

    winner: str | None
    reason: Reason
    rounds: int
