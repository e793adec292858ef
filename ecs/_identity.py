"""The components that say who a creature is, where, and on which side."""

from collections.abc import Mapping, Sequence
from typing import Any

from affray.ecs._component import Component
from affray.fastcore.actions import Cell
from affray.fastcore.core import Status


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
        """One of "active", "waiting", "dead", "unconscious" and "removed". Defeat never deletes an entity."""
        return Status(self._live.status).name.lower()

    @property
    def meta(self) -> Mapping[str, Any]:
        """Your own data from the scenario."""
        return self._names.meta(self._live)


class Position(Component):
    """Where a creature is."""

    __slots__ = ()
    _SHOWN = ("cell",)

    @property
    def cell(self) -> Cell | None:
        """Its anchor, or None until it arrives. Assigning one puts it there, provoking nothing."""
        return self._live.cell

    @cell.setter
    def cell(self, cell: Sequence[int]) -> None:
        self._live.place(cell)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Its whole footprint."""
        return self._names.footprint(self._live)


class Team(Component):
    """Whose a creature is."""

    __slots__ = ()
    _SHOWN = ("name", "holds")

    @property
    def name(self) -> str | None:
        """None for scenery."""
        return self._names.team_name(self._live.team)

    @property
    def holds(self) -> bool:
        """Whether its AI keeps its ground, instead of seeking the enemy."""
        return self._live.holds

    @holds.setter
    def holds(self, holds: bool) -> None:
        self._live.set_holds(bool(holds))
