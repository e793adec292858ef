"""What all components share."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol, Self

from affray.fastcore.actions import Action, Cell, Order
from affray.fastcore.core import Editor, Query, Reader
from affray.fastcore.errors import AffrayError


class Names(Protocol):
    """What components need of an arena's lexicon."""

    conditions: tuple[str, ...]

    def team_name(self, team: int) -> str | None: ...
    def team_index(self, name: object) -> int: ...
    def kind_name(self, kind: int) -> str: ...
    def size_name(self, kind: int) -> str: ...
    def part_names(self, kind: int) -> tuple[str, ...]: ...
    def part_index(self, kind: int, name: str) -> int: ...
    def condition_index(self, name: object) -> int: ...
    def innate_conditions(self, kind: int) -> tuple[str, ...]: ...
    def terms(self, condition: int, rounds: int | None, value: int | None, lasting: bool) -> dict[str, object]: ...
    def name(self, reader: Reader) -> str | None: ...
    def label(self, reader: Reader) -> str: ...
    def meta(self, reader: Reader) -> Mapping[str, Any]: ...
    def footprint(self, reader: Reader) -> tuple[Cell, ...]: ...
    def vary(self, editor: Editor, size: str | None = None, action_points: int | None = None) -> None: ...
    def action(self, reader: Reader, order: Order) -> Action: ...
    def order(self, query: Query, action: Action) -> Order: ...


class Component:
    """The base of the components. A live one holds a battle's memory and an id, so it is safe however long it is kept.

    One that is not yet live holds only the values that it was given.
    """

    __slots__ = ("_editor", "_given")
    _SHOWN: tuple[str, ...] = ()

    def __init__(self, **given: Any) -> None:
        self._editor: Editor | None = None
        self._given = {name: value for name, value in given.items() if value is not None}

    @classmethod
    def _of(cls, editor: Editor) -> Self:
        view = cls.__new__(cls)
        view._editor = editor
        return view

    def _write(self, view: Self) -> None:
        """Assign the given values to a live one."""
        for name, value in self._given.items():
            setattr(view, name, value)

    @property
    def _live(self) -> Editor:
        if self._editor is None:
            raise AffrayError(f"this {type(self).__name__} is not part of a battle yet")
        return self._editor

    @property
    def _names(self) -> Names:
        names: Names = self._live.arena.lexicon
        return names

    def _held(self, name: str) -> Any:
        if name not in self._given:
            raise AffrayError(f"this {type(self).__name__} was given no {name}, and is not part of a battle yet")
        return self._given[name]

    def _assign(self, name: str, value: int, write: Callable[[Editor, int], object]) -> None:
        """Write a value to the creature; or, with none yet, hold it."""
        if self._editor:
            write(self._editor, value)
        else:
            self._given[name] = value

    @property
    def creature(self) -> int:
        """The id of its creature. Raises AffrayError if it is not live, or if the creature was undone."""
        return self._live.checked_id()

    def __repr__(self) -> str:
        if self._editor is None:
            values = self._given
        elif not self._editor.is_undone:
            values = {name: getattr(self, name) for name in self._SHOWN}
        else:
            return f"<{type(self).__name__} of a creature that was undone>"
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in values.items())})"
