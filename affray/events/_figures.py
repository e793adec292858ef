"""A creature at one moment, as plain data."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any, Literal

from affray._spec.model import EMPTY
from affray.fastcore.actions import Cell
from affray.fastcore.records import record

StatusName = Literal["active", "waiting", "dead", "unconscious", "removed", "dying"]

UNSEEN = "something unseen"


@record
class PartState:
    """One part of a body. `details`, such as a hand, can be called too, and draw on its pool."""

    name: str
    zone: str
    hp: int
    max_hp: int
    wounded: bool
    details: tuple[str, ...]


@record
class WeaponState:
    """One weapon that a creature owns.

    `reach` is how far it can attack, in feet. `loaded` and `capacity` are None if it never runs out, and count a
    consumable. `spare` is None if there is no limit. `dropped_at` is where it lies, if it does.
    """

    name: str
    kind: str
    in_hand: bool
    ready: bool
    reach: int
    loaded: int | None
    capacity: int | None
    spare: int | None
    dropped_at: Cell | None


@record
class ConditionState:
    """One condition on a creature, and what can end it: `rounds` more turns, a `flat_check`, or `end_cost` AP.

    Each of those is None if it cannot. One that is `from_wound` lasts until the part is healed. Of several
    doses, this tells of the worst: a weaker one may outlast it.
    """

    name: str
    value: int
    rounds: int | None
    flat_check: int | None
    end_cost: int | None
    from_wound: bool


@record
class TechniqueState:
    """A technique or an ability that a creature knows. Its costs are in RP if it is a reaction, and otherwise in AP.

    `target` is "enemy", "cell", "ally" or "self". `weapons` are those of the creature's that allow it.
    """

    name: str
    cost: int
    push_cost: int | None
    uses_left: int | None
    reaction: bool
    target: str
    weapons: tuple[str, ...]


@record
class Figure:
    """A creature at one moment. The fields are those of `Combatant` with the same names.

    In what a team is shown, a creature that is hidden from it is not `seen`, and its figure is blank. It has only its
    id; and if it was ever seen, its kind, label, size and team, and the cell where it last was.
    """

    id: int
    name: str | None
    label: str
    team: str | None
    kind: str
    size: str
    status: StatusName
    cell: Cell | None
    cells: tuple[Cell, ...]
    initiative: int
    acting: bool
    hp: int
    max_hp: int
    nonlethal: int
    ac: int
    action_points: int
    reaction_points: int
    strain: int
    movement: int
    parts: tuple[PartState, ...]
    weapons: tuple[WeaponState, ...]
    conditions: tuple[ConditionState, ...]
    meta: Mapping[str, Any] = field(hash=False)
    is_open: bool = False
    asleep: bool = False
    seen: bool = True
    temporary_hp: int = 0
    counters: Mapping[str, int] = field(default=EMPTY, hash=False)


def unknown(id: int) -> Figure:
    """The figure of a creature that has never been seen."""
    return Figure(
        id=id,
        name=None,
        label=UNSEEN,
        team=None,
        kind="",
        size="medium",
        status="waiting",
        cell=None,
        cells=(),
        initiative=0,
        acting=False,
        hp=0,
        max_hp=0,
        nonlethal=0,
        ac=0,
        action_points=0,
        reaction_points=0,
        strain=0,
        movement=0,
        parts=(),
        weapons=(),
        conditions=(),
        meta={},
        seen=False,
    )
