"""The components that say who a creature is, where, and on which side."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from affray.ecs._component import Component
from affray.fastcore.actions import Cell
from affray.fastcore.core import Status, change_team


class Identity(Component):
    """Which creature an entity is. `creature` is its id, which is not the entity."""

    __slots__ = ()
    _SHOWN = ("creature", "label", "status")

    @property
    def name(self) -> str | None:
        """Its own name, if it is a named unit."""
        return self._names.name(self._live)

    @property
    def label(self) -> str:
        """What to call it."""
        return self._names.label(self._live)

    @property
    def kind(self) -> str:
        """The name of its entry among the creatures."""
        return self._names.kind_name(self._live.kind)

    @property
    def status(self) -> str:
        """One of "active", "waiting", "dying", "dead", "unconscious" and "removed". Defeat never deletes an entity."""
        return Status(self._live.status).name.lower()

    @property
    def meta(self) -> Mapping[str, Any]:
        """Your own data from the scenario."""
        return self._names.meta(self._live)


class Position(Component):
    """Where a creature is."""

    __slots__ = ()
    _SHOWN = ("cell",)

    def __init__(self, cell: Sequence[int]) -> None:
        super().__init__(cell=cell)

    def _write(self, view: Self) -> None:
        if view._live.arena.checked_cell(self.cell) != view.cell:
            super()._write(view)

    @property
    def cell(self) -> Cell | None:
        """Its anchor, or None until it arrives. Assigning one puts it there, provoking nothing."""
        return self._editor.cell if self._editor else self._given.get("cell")

    @cell.setter
    def cell(self, cell: Sequence[int]) -> None:
        if self._editor:
            self._editor.place(cell)
        else:
            self._given["cell"] = cell

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Its whole footprint."""
        return self._names.footprint(self._live)


class Team(Component):
    """Whose a creature is."""

    __slots__ = ()
    _SHOWN = ("name", "holds")

    def __init__(self, name: str, *, holds: bool | None = None) -> None:
        super().__init__(name=name, holds=holds)

    def _write(self, view: Self) -> None:
        view.name = self._held("name")
        view.holds = self._given.get("holds", view.holds)

    @property
    def name(self) -> str | None:
        """None for scenery. Assigning one does what `Battle.set_team` does."""
        return self._names.team_name(self._editor.team) if self._editor else self._given.get("name")

    @name.setter
    def name(self, name: str) -> None:
        if self._editor:
            change_team(self._editor, self._names.team_index(name))
        else:
            self._given["name"] = name

    @property
    def holds(self) -> bool:
        """Whether its AI keeps its ground, instead of seeking the enemy."""
        return self._editor.holds if self._editor else bool(self._held("holds"))

    @holds.setter
    def holds(self, holds: bool) -> None:
        if self._editor:
            self._editor.set_holds(bool(holds))
        else:
            self._given["holds"] = bool(holds)
