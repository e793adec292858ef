"""What a creature can be told to do."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import MISSING, dataclass, fields
from typing import ClassVar, Literal, SupportsIndex

from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import is_integer

Cell = tuple[int, int]
VerbName = Literal[
    "end_turn",
    "move",
    "approach",
    "step",
    "dash",
    "stand",
    "attack",
    "use",
    "reload",
    "draw",
    "pick_up",
    "defend",
    "shake_off",
    "open",
    "close",
]
SpeedName = Literal["land", "fly", "swim"]

Order = (
    tuple[int, int, int, Cell | None, int, int, int, int, int]
    | tuple[int, int, int, Cell | None, int, int, int, int, int, tuple[Cell, ...]]
)
"""An action as the kernels take it: verb, option, target, cell, push, part, detail, facing, speed and any waypoints."""


@dataclass(frozen=True, slots=True, repr=False)
class Action:
    """One thing for a creature to do. Make one with a named constructor, such as `Action.attack(ogre)`.

    It is plain data, and is checked when a battle is given it. A target is a creature, its id, or its name.
    """

    ENCODING: ClassVar[int] = 1
    """The version of the integers that `Battle.encode` makes."""

    verb: VerbName
    target: int | str | None = None
    cell: Cell | None = None
    weapon: str | None = None
    technique: str | None = None
    ability: str | None = None
    condition: str | None = None
    part: str | None = None
    push: bool = False
    off_hand: str | None = None
    split: int = 1
    lethal: bool | None = None
    thrown: bool = False
    multiattack: bool = False
    facing: int | None = None
    speed: SpeedName = "land"
    within: int | None = None
    via: tuple[Cell, ...] = ()

    @staticmethod
    def move(cell: Sequence[int], *, via: Iterable[Sequence[int]] = ()) -> "Action":
        """Go to a cell by a cheapest path, through any cells of `via` in order. It costs movement, and no AP."""
        return Action("move", cell=_cell(cell), via=_waypoints(via))

    @staticmethod
    def approach(
        target: SupportsIndex | str | Sequence[int] | None = None,
        *,
        weapon: str | None = None,
        technique: str | None = None,
        within: int | None = None,
    ) -> "Action":
        """Move until the attack named, or the usual one, can reach the target, and at least `within` so many feet.

        With no target, head for the team's goal zone, or else for the enemy. Given a cell, go to it or to `within` so
        many feet of it, or as far along the way as this turn allows.
        """
        if _is_cell(target):
            return Action("approach", None, _cell(target), weapon, technique, within=within)
        return Action("approach", _who(target), weapon=weapon, technique=technique, within=within)

    @staticmethod
    def step(cell: Sequence[int]) -> "Action":
        """Go to a neighbouring cell without provoking a reaction."""
        return Action("step", cell=_cell(cell))

    @staticmethod
    def dash() -> "Action":
        """Gain its Speed in movement again."""
        return Action("dash")

    @staticmethod
    def stand() -> "Action":
        """Get up from Prone."""
        return Action("stand")

    @staticmethod
    def attack(
        target: SupportsIndex | str | Sequence[int],
        weapon: str | None = None,
        *,
        technique: str | None = None,
        part: str | None = None,
        push: bool = False,
        off_hand: str | None = None,
        split: int = 1,
        lethal: bool | None = None,
        thrown: bool = False,
        multiattack: bool = False,
        facing: int | None = None,
        speed: SpeedName = "land",
        cell: Sequence[int] | None = None,
    ) -> "Action":
        """Attack a creature or a cell; in answer to a Question, react.

        With no weapon named, it is the multiattack if there is one, or else a weapon at hand that suits the rest.
        `part` calls the shot; `off_hand` adds a second weapon; `split` shares proficiency among that many rolls;
        `lethal` overrides the weapon's habit; `facing` turns an area, clockwise from 0 for east; and `speed` is the one
        that a maiming rider stops. `cell` picks the square of a large target at which a splash or an area is aimed.
        """
        at_cell = _is_cell(target)
        if at_cell and cell is not None:
            raise AffrayError("`cell` picks a square of a creature, and the target is a cell already")
        return Action(
            "attack",
            None if at_cell else _who(target),
            _cell(target) if at_cell else None if cell is None else _cell(cell),
            weapon,
            technique,
            part=part,
            push=push,
            off_hand=off_hand,
            split=split,
            lethal=lethal,
            thrown=thrown,
            multiattack=multiattack,
            facing=facing,
            speed=speed,
        )

    @staticmethod
    def use(
        ability: str,
        target: SupportsIndex | str | Sequence[int] | None = None,
        *,
        weapon: str | None = None,
        push: bool = False,
        facing: int | None = None,
    ) -> "Action":
        """Use an ability on a creature, a cell or oneself; or a technique that is no attack, such as Prepare.

        `facing` turns an area, as in an attack. In answer to a Question, this also pays for a passive.
        """
        who, cell = (None, _cell(target)) if _is_cell(target) else (_who(target), None)
        return Action("use", who, cell, weapon=weapon, ability=ability, push=push, facing=facing)

    @staticmethod
    def reload(weapon: str | None = None) -> "Action":
        """Reload a weapon, by default the one in hand."""
        return Action("reload", weapon=weapon)

    @staticmethod
    def draw(weapon: str) -> "Action":
        """Take a weapon in hand, in place of the one that is there."""
        return Action("draw", weapon=weapon)

    @staticmethod
    def pick_up(weapon: str | None = None) -> "Action":
        """Pick up a weapon of its own, by default the first that it has dropped."""
        return Action("pick_up", weapon=weapon)

    @staticmethod
    def defend() -> "Action":
        """Take the Defensive Action."""
        return Action("defend")

    @staticmethod
    def shake_off(condition: str, ally: SupportsIndex | str | None = None) -> "Action":
        """Spend AP to end a condition: its own, or one with an `aid_cost` on an ally beside it."""
        return Action("shake_off", None if ally is None else _who(ally), condition=condition)

    @staticmethod
    def open(door: SupportsIndex | str) -> "Action":
        """Open a door that is next to it. That takes a hand, and 1 AP."""
        return Action("open", _who(door))

    @staticmethod
    def close(door: SupportsIndex | str) -> "Action":
        """Close an open door that is next to it, with nobody in the way. That takes a hand, and 1 AP."""
        return Action("close", _who(door))

    @staticmethod
    def end_turn() -> "Action":
        """Do no more this turn."""
        return Action("end_turn")

    def __repr__(self) -> str:
        given = (each.name for each in fields(self) if each.default is not MISSING)
        changed = (name for name in given if getattr(self, name) != getattr(_DEFAULTS, name))
        return f"Action({', '.join([repr(self.verb), *(f'{name}={getattr(self, name)!r}' for name in changed)])})"

    def __str__(self) -> str:
        return phrase(self, self.target if isinstance(self.target, str) else f"creature {self.target}")


_DEFAULTS = Action("end_turn")


def spoken(name: object) -> str:
    """A name as it reads in a sentence."""
    return str(name).replace("_", " ")


def titled(name: object) -> str:
    """The name of a technique or a condition, as the rules print it."""
    first, *others = spoken(name).split(" ")
    words = (word if word in ("of", "the") else word[:1].upper() + word[1:] for word in others)
    return " ".join([first[:1].upper() + first[1:], *words])


def phrase(action: Action, target: str) -> str:
    """The action as a command, with `target` for the creature that it names."""
    aim = target if action.target is not None else str(action.cell) if action.cell else ""
    words = [spoken(action.verb)]
    if action.verb in ("move", "step"):
        words += ["to", aim] if aim else []
        words += ["by way of", ", ".join(map(str, action.via))] if action.via else []
    elif action.verb in ("open", "close"):
        words.append(aim)
    elif action.verb == "approach":
        words += [aim, f"to within {action.within} ft" if action.within else ""]
    elif action.verb == "attack":
        square = f"at {action.cell}" if action.cell and action.target is not None else ""
        words += [aim, square, f"in the {spoken(action.part)}" if action.part else "", means(action)]
    elif action.verb == "use":
        words += [spoken(action.ability), f"on {aim}" if aim else "", means(action)]
    else:
        words += [spoken(action.weapon or action.condition or ""), f"for {aim}" if aim and action.condition else ""]
    return " ".join(filter(None, words)) + (", Pushed" if action.push else "")


def means(action: Action) -> str:
    """What an attack is made with, such as "with thrown dagger, using topple"."""
    manner = {True: "lethal ", False: "nonlethal "}.get(action.lethal, "") if action.lethal is not None else ""
    weapons = " and ".join(spoken(name) for name in (action.weapon, action.off_hand) if name)
    phrases = [
        "with multiattack" if action.multiattack else "",
        f"with {manner}{'thrown ' if action.thrown else ''}{weapons}" if weapons else "",
        f"split {action.split} ways" if action.split != 1 else "",
        f"using {titled(action.technique)}" if action.technique else "",
    ]
    return ", ".join(filter(None, phrases))


def _who(target: object) -> int | str | None:
    if target is None or isinstance(target, str):
        return target
    if not is_integer(target):
        raise AffrayError(f"a target is a creature, its id or its name, not {target!r:.60}")
    return operator.index(target)


def _is_cell(target: object) -> bool:
    return hasattr(target, "__len__") and not isinstance(target, str)


def _waypoints(via: object) -> tuple[Cell, ...]:
    cells = list(via) if isinstance(via, Iterable) and not isinstance(via, str) else [None]
    if not all(map(_is_cell, cells)):
        raise AffrayError(f"`via` is a list of cells, such as [(2, 3)], not {via!r:.60}")
    return tuple(map(_cell, cells))


def _cell(cell: object) -> Cell:
    try:
        x, y = map(operator.index, cell)  # type: ignore[call-overload]
    except (TypeError, ValueError):
        raise AffrayError(f"a cell is a pair of whole numbers, (x, y), not {cell!r:.60}") from None
    return x, y
