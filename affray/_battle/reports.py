"""What a battle says of itself, as frozen records."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, get_args

from affray import spec
from affray._battle.bot import Bot
from affray._spec.values import SIZES
from affray.events._figures import StatusName
from affray.events._prose import ending
from affray.events._types import Reason
from affray.fastcore.actions import Action, Cell
from affray.fastcore.records import record

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@record
class Turn:
    """A human team must act. These are its creatures whose turns are open; they may go in any order."""

    team: str
    creatures: tuple[int, ...]


@record
class Playouts:
    """How `count` copies of a battle ended. `wins` has each team's share of them, and `draws` is the rest.

    `margins` has each team's mean of the share of its side's HP that was left, less the share of its enemies'.
    """

    count: int
    wins: Mapping[str, float]
    draws: float
    margins: Mapping[str, float]


@record
class Question:
    """A human's `creature` may react to `target` with one of `options`. `Battle.answer` goes on from here.

    `triggers` holds "provoked" (it leaves reach, or strikes unarmed), "moves_in_reach", "moves_in_range", "own_miss",
    or "at_moment" (a passive that has a cost would go off).
    """

    team: str
    creature: int
    target: int
    triggers: tuple[str, ...]
    options: tuple[Action, ...]


@record
class Fate:
    """How a named unit came out of a battle."""

    id: int
    name: str
    team: str | None
    status: StatusName
    hp: int
    max_hp: int


@record
class Result:
    """How a battle ended.

    `winner` is None for a draw; `winners` adds its allies. `digest` is a fingerprint of the final state. `survivors`
    counts the creatures that each team has standing, and `named` tells what became of each named unit.
    """

    winner: str | None
    winners: tuple[str, ...]
    reason: Reason
    rounds: int
    actions: int
    digest: str
    survivors: Mapping[str, int]
    named: tuple[Fate, ...]

    def __str__(self) -> str:
        return ending(" and ".join(self.winners) or None, self.reason, self.rounds) + "."


@record
class TeamState:
    """A team as it is now. `deploy` is its zone, as x, y, width, height; `entry` is what the scenario says of it."""

    name: str
    ai: str | Bot
    allies: tuple[str, ...]
    standing: int
    deploy: tuple[int, int, int, int]
    goal: spec.Goal | None
    entry: spec.Team


@record
class Group:
    """Team-mates that share an initiative total and act together. `active` if the turn is theirs."""

    initiative: int
    team: str
    creatures: tuple[int, ...]
    active: bool


@record
class Coverage:
    """The cells of an area, and the creatures in them."""

    cells: tuple[Cell, ...]
    creatures: tuple[int, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Columns:
    """Every creature at one moment, in int32 arrays indexed by id.

    `x` and `y` are its anchor, or -1 before it arrives. `team` indexes `Battle.teams`, and is -1 for scenery. `kind`
    indexes `kinds`, `size` indexes `SIZES`, and `status` indexes `STATUSES`, in which 0 is "active".
    """

    SIZES: ClassVar[tuple[str, ...]] = SIZES
    STATUSES: ClassVar[tuple[str, ...]] = get_args(StatusName)

    x: "NDArray[np.int32]"
    y: "NDArray[np.int32]"
    team: "NDArray[np.int32]"
    kind: "NDArray[np.int32]"
    size: "NDArray[np.int32]"
    status: "NDArray[np.int32]"
    hp: "NDArray[np.int32]"
    max_hp: "NDArray[np.int32]"
    kinds: tuple[str, ...]
