"""A battle as an onlooker knows it."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from affray._compile.bodies import stature
from affray.events import _types as events
from affray.events._figures import UNSEEN, Figure, unknown
from affray.events._prose import describe
from affray.fastcore.actions import Cell
from affray.fastcore.core import Terrain

_MIDDLE = 8  # Of a field that holds the largest footprint. Even, so that a row keeps its parity.


@cache
def _outline(hexes: bool, size: Any, odd_row: int) -> tuple[Cell, ...]:
    ground = Terrain(3 * _MIDDLE, 3 * _MIDDLE, hexes, bytes(9 * _MIDDLE**2))
    cells = ground.footprint(_MIDDLE, _MIDDLE + odd_row, stature(size).shape)
    return tuple((x - _MIDDLE, y - _MIDDLE - odd_row) for x, y in cells)


def footprint(grid: str, size: str, anchor: Cell | None) -> tuple[Cell, ...]:
    """The cells under a creature, the anchor first."""
    if anchor is None:
        return ()
    x, y = anchor
    return tuple([(x + across, y + down) for across, down in _outline(grid == "hex", size, y & 1)])


@dataclass(slots=True)
class Scene:
    """A battle as plain data, which follows it by its events alone. It lets an animation lag behind the engine.

    `terrain` holds a row of terrain letters for each y, and `figures` every creature, by id. `ending` is None until
    the battle is over. `hazards` is as `Battle.hazards` gives it.
    """

    name: str
    grid: str
    terrain: list[str]
    teams: tuple[str, ...]
    figures: list[Figure]
    round: int
    ending: events.BattleEnded | None
    hazards: dict[Cell, tuple[str, ...]] = field(default_factory=dict)

    def copy(self) -> "Scene":
        """Another that goes its own way."""
        return replace(self, terrain=list(self.terrain), figures=list(self.figures), hazards=dict(self.hazards))

    def describe(self, event: events.Event) -> str:
        """The event as a sentence, or "" if it is only bookkeeping."""
        return describe(event, lambda id: self.figures[id].label if id < len(self.figures) else UNSEEN)

    def apply(self, event: events.Event) -> None:
        """Take in the next event. Places, HP and status follow each event; the rest follows `Updated`."""
        match event:
            case events.Updated(figure) | events.Spawned(figure):
                self.figures += map(unknown, range(len(self.figures), figure.id))
                self.figures[figure.id : figure.id + 1] = [figure]
            case events.RoundBegan():
                self.round = event.round
            case events.TurnBegan():
                self._change(event.creature, acting=True, action_points=event.action_points)
            case events.TurnEnded():
                self._change(event.creature, acting=False)
            case events.Moved():
                self._place(event.creature, event.path[-1])
            case events.Placed():
                self._place(event.creature, event.cell)
            case events.Damaged():
                self._damage(event)
            case events.Healed():
                self._change(event.creature, hp=event.hp)
            case events.Fell():
                self._change(event.creature, status=event.status, acting=False)
            case events.DoorOpened() | events.DoorClosed():
                self._change(event.door, is_open=isinstance(event, events.DoorOpened))
            case events.Woke():
                self._change(event.creature, asleep=False)
            case events.HazardLaid():
                for cell in event.cells:
                    self.hazards[cell] = tuple(sorted({*self.hazards.get(cell, ()), event.hazard}))
            case events.HazardEnded():
                for cell in event.cells:
                    if others := tuple(name for name in self.hazards.pop(cell, ()) if name != event.hazard):
                        self.hazards[cell] = others
            case events.TerrainChanged():
                for x, y in event.cells:
                    self.terrain[y] = self.terrain[y][:x] + event.terrain + self.terrain[y][x + 1 :]
            case events.Rewound():
                self.round, self.ending, self.hazards = event.round, event.ending, dict(event.hazards)
                self.terrain, self.figures = list(event.terrain), list(event.figures)
            case events.BattleEnded():
                self.ending = event

    def _change(self, creature: int, **changes: Any) -> None:
        self.figures[creature] = replace(self.figures[creature], **changes)

    def _place(self, creature: int, cell: Cell) -> None:
        cells = footprint(self.grid, self.figures[creature].size, cell)
        self._change(creature, cell=cell, cells=cells, status="active")

    def _damage(self, event: events.Damaged) -> None:
        figure = self.figures[event.creature]
        parts = (replace(part, hp=event.part_hp or 0) if part.name == event.part else part for part in figure.parts)
        nonlethal = figure.nonlethal + event.amount * event.nonlethal
        self._change(event.creature, hp=event.hp, parts=tuple(parts), nonlethal=nonlethal)
