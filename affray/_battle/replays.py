"""Replays: a scene and the events that followed it. Viewing one runs no rule and no AI."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import MISSING, fields, replace
from functools import cache
from typing import TYPE_CHECKING, Any

from affray import events
from affray._battle import container
from affray._spec import limits
from affray._spec.map import TERRAIN_LETTERS
from affray._spec.values import SIZES
from affray._version import __version__
from affray.events import Event, Figure, Scene
from affray.fastcore.actions import Cell
from affray.fastcore.errors import AffrayError
from affray.fastcore.records import record

if TYPE_CHECKING:
    from pydantic import TypeAdapter

FORMAT = 2  # It has more kinds of event than format 1, and more fields, each with a default. So one reader does both.

_TYPES = {
    name: sort
    for name in events.__all__
    if isinstance(sort := getattr(events, name), type) and issubclass(sort, Event) and sort is not Event
}


@record
class Replay:
    """A battle as it was seen, with the humans' choices and the host's changes. `Battle.replay` makes one.

    It began at the scene `start`, in battle `number` of `seed`. It stays viewable when rules or AIs change.
    """

    start: Scene
    events: tuple[Event, ...]
    seed: int
    number: int

    def __repr__(self) -> str:
        return f"<Replay of {self.start.name!r}, seed {self.seed}: {len(self.events):,} events>"

    def play(self) -> Iterator[tuple[Event, Scene]]:
        """Each event, with the scene just after it. That is one Scene, which changes: `copy` it to keep a moment."""
        scene = self.start.copy()
        for event in self.events:
            scene.apply(event)
            yield event, scene

    def save(self, path: container.Path) -> None:
        """Write it to a file, atomically. Raises AffrayError."""
        start = _dumped(replace(self.start, hazards={}))
        start["hazards"] = list(self.start.hazards.items())  # A cell cannot be a key in JSON.
        about = {"affray": __version__, "seed": self.seed, "number": self.number}
        header = about | {"start": start, "events": list(_rows(self.events, start["figures"]))}
        with container.naming(path):
            container.write(path, container.pack("replay", FORMAT, header))

    @staticmethod
    def load(path: container.Path) -> "Replay":
        """Read one. Raises AffrayError if the file is missing, damaged, or from a newer affray."""
        with container.naming(path):
            file = container.Unpacker(container.read(path), "replay", FORMAT)
            with container.distrusting("replay"):
                header = file.header()
                hazards = {tuple(cell): names for cell, names in header["start"].get("hazards", ())}
                start = _adapter(Scene).validate_python(header["start"] | {"hazards": hazards})
                found = tuple(_events(header["events"], header["start"]["figures"]))
                replay = Replay(start, found, int(header["seed"]), int(header["number"]))
                _check(replay)
                return replay


def _dumped(value: object) -> dict[str, Any]:
    data: dict[str, Any] = _adapter(type(value)).dump_python(value, exclude_defaults=True)
    return data


def _rows(sequence: Iterable[Event], figures: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """An `Updated` keeps only the fields that differ from that creature's last figure."""
    defaults = {each.name: each.default for each in fields(Figure) if each.default is not MISSING}
    latest = {id: defaults | figure for id, figure in enumerate(figures)}
    for event in sequence:
        row = _dumped(event)
        if figure := row.get("figure"):
            earlier, figure = latest.get(figure["id"], defaults), defaults | figure
            row["figure"] = {key: new for key, new in figure.items() if key == "id" or earlier.get(key, ...) != new}
            latest[figure["id"]] = figure
        yield {"type": type(event).__name__} | row


def _events(rows: Iterable[dict[str, Any]], figures: list[dict[str, Any]]) -> Iterator[Event]:
    latest = dict(enumerate(figures))
    for row in rows:
        if figure := row.get("figure"):
            row["figure"] = latest[figure["id"]] = latest.get(figure["id"], {}) | figure
        yield _adapter(_TYPES[row.pop("type")]).validate_python(row)


def _check(replay: Replay) -> None:
    """A viewer may rely on every id, cell, team and size."""
    start = replay.start
    width = len(start.terrain[0])
    _demand(start.grid in ("square", "hex") and 0 < width <= limits.MAP_SIDE, "the map is malformed")
    _demand(all(len(row) == width and not row.strip(TERRAIN_LETTERS) for row in start.terrain), "the map is malformed")
    for id, figure in enumerate(start.figures):
        _demand(figure.id == id, "the creatures are out of order")
        _check_fields(figure, start)
    _check_cells(start.hazards, start)
    scene = start.copy()
    for event in replay.events:
        _demand(not isinstance(event, events.Rewound), "it goes back in time")
        _check_fields(event, scene)
        scene.apply(event)
        scene.describe(event)


def _check_fields(record: Any, scene: Scene) -> None:
    for field in fields(record):
        name, value = field.name, getattr(record, field.name)
        if value is None:
            continue
        if name in ("figure", "action"):
            _check_fields(value, scene)
        elif name in ("creature", "target", "source", "door", "id"):
            _demand(0 <= value < len(scene.figures) + isinstance(record, Figure), "a creature is unknown")
        elif name in ("cell", "origin", "cells", "path", "via"):
            _check_cells([value] if name in ("cell", "origin") else value, scene)
        elif name == "teams":
            _demand(all(team in scene.teams for team in value), "a team is unknown")
        elif name in ("team", "winner", "size", "terrain"):
            known = SIZES if name == "size" else tuple(TERRAIN_LETTERS) if name == "terrain" else scene.teams
            _demand(value in known, f"a {name} is unknown")


def _check_cells(cells: Iterable[Cell], scene: Scene) -> None:
    for x, y in cells:
        _demand(0 <= y < len(scene.terrain) and 0 <= x < len(scene.terrain[0]), "a cell is off the map")


def _demand(holds: bool, fault: str) -> None:
    if not holds:
        raise AffrayError(fault)


def _new_adapter(kind: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter  # Late, since only a replay's file needs it.

    return TypeAdapter(kind)


_adapter: "Callable[[type], TypeAdapter[Any]]" = cache(_new_adapter)
