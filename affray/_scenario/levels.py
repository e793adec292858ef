"""`map.file`: a Tiled map, written into a document as its rows, its grid and its units."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from affray._formats.foreign import MAP_SUFFIXES
from affray._scenario import files, stock
from affray._scenario.build import FOOTPRINT_SIDES
from affray._scenario.documents import Document, Drawing, folded
from affray._scenario.inheritance import Inheritance, without
from affray._spec import limits
from affray._spec.names import find, fold, nearest, quote, suggest
from affray._spec.problems import KeyPath, Problem, ScenarioError, refusal
from affray._spec.values import number

if TYPE_CHECKING:
    from affray._formats.tiled import Level, Marker

DRAWN_INTO = ("teams", "objects")
"""The sections to which a map adds units."""

_NEAR_MISS = 0.8
_MOST_NAMED = 100  # A guess is dear.


def with_level(document: Document, earlier: Drawing | None) -> Document:
    """The document with its map's file read, unless that is the `earlier` one. Raises ScenarioError."""
    table = document.data.get("map")
    if not isinstance(table, dict) or (name := _value(table, "file")) is None:
        return document
    layers, kinds = _value(table, "layers", {}), _Kinds(document)
    layers = {key: each for key, each in layers.items() if each is not None} if isinstance(layers, dict) else layers
    try:
        for key in ("rows", "scale"):
            if _value(table, key) is not None:
                raise refusal("cannot go with map.file, where each tile is a cell; leave one out", "map", key)
        same = earlier and (earlier.name, earlier.layers) == (name, layers)
        if earlier and same and all(kinds.side(kind) == side for kind, side in earlier.level.sides.items()):
            drawing = earlier._replace(written=document)
        else:
            drawing = _drawing(document, name, layers, kinds)
        data = {**document.data, "map": without(table, "file", "layers") | {"rows": drawing.level.rows}}
        return _Placing(replace(document, data=data, drawing=drawing), drawing, kinds).document()
    except ScenarioError as error:
        raise ScenarioError([*document.problems, *map(document.placed, error.problems)]) from None


def _value(table: Any, key: str, default: Any = None) -> Any:
    value = table.get(find(key, table)) if isinstance(table, dict) else None
    return default if value is None else value


def _drawing(document: Document, name: Any, layers: Any, kinds: "_Kinds") -> Drawing:
    from affray._formats.tiled import picture_of, read_level  # Late, since it needs NumPy.

    path = _located(document, name)
    try:
        level = read_level(path, layers, kinds.side)
    except ScenarioError as error:
        raise ScenarioError(each if each.file else each._under("map", "layers") for each in error.problems) from None
    return Drawing(document, name, layers, str(path), level, partial(picture_of, path.absolute(), level.taken))


def _located(document: Document, name: Any) -> Path:
    """Beside the file that holds [map]. One that was set by path may instead be in the current folder."""
    if not isinstance(name, str) or not name.strip() or "\0" in name:
        raise refusal(f"must be the path of a Tiled map, not {quote(name)}", "map", "file")
    holder, given = Path(document.origins.get(("map",), document.file)), Path(os.path.expanduser(name))
    path = given if holder in files.bundled().values() else holder.parent / given
    was_set = document.placed(Problem(("map", "file"), "")).file == document.changed_file
    for each in (path, given) if was_set else (path,):
        if os.path.exists(each):
            return each
    guess = files.neighbour(path, (*MAP_SUFFIXES, ".json"))
    hint = f"; did you mean {quote(os.path.join(os.path.dirname(name), guess))}?" if guess else ""
    raise refusal(f"no such file as {path}{hint}", "map", "file")


class _Kinds:
    """The kinds of creature that a document knows, before they are checked."""

    def __init__(self, document: Document) -> None:
        own = document.data.get("creatures")
        own = {name: each for name, each in own.items() if each is not None} if isinstance(own, dict) else {}
        self._inheritance, self._own = Inheritance("creatures", own), {fold(name): name for name in own}
        self.names = [*own, *stock.tables("creatures")]

    def side(self, kind: str) -> int | None:
        """The cells to a side of its footprint, or None if there is no such kind."""
        if fold(kind) not in self._own and not stock.key("creatures", kind):
            return None
        return FOOTPRINT_SIDES.get(self.word(kind, "size"), 1)

    def word(self, kind: str, key: str) -> str:
        """The folded value of a key of a known kind."""
        if fold(kind) not in self._own:
            return fold(str(stock.tables("creatures")[str(stock.key("creatures", kind))].get(key)))
        with suppress(ScenarioError):  # `build` reports a broken `extends`.
            return fold(str(_value(self._inheritance.flattened(self._own[fold(kind)]), key)))
        return ""


class _Placing:
    """Adds a level's grid and units to a document. They follow the units that it has."""

    def __init__(self, document: Document, drawing: Drawing, kinds: _Kinds) -> None:
        self._document, self._file, self._kinds = document, drawing.file, kinds
        self._level: Level = drawing.level
        self._data, self._origins, self._places = dict(document.data), dict(document.origins), dict(document.places)
        self._problems: list[Problem] = []
        self._warnings = [*document.warnings, *drawing.level.warnings]

    def document(self) -> Document:
        """Raises ScenarioError."""
        self._origins["map", "rows"] = self._file
        self._set_grid()
        groups: dict[KeyPath, tuple[KeyPath, list[Marker]]] = {}
        strangers: set[tuple[str, str | None]] = set()
        for marker in self._level.markers:
            if "at" not in marker.unit:
                if (marker.kind, marker.team) not in strangers and len(strangers) < _MOST_NAMED:
                    strangers.add((marker.kind, marker.team))
                    self._judge_stranger(marker)
            elif marker.team is None and self._kinds.word(marker.kind, "type") != "object":
                self._note(self._problems, marker, f"is a {quote(marker.kind)} of no team; give it the property team")
            else:
                path: KeyPath = ("objects",) if marker.team is None else ("teams", marker.team, "units")
                groups.setdefault(folded((*path, marker.kind)), ((*path, marker.kind), []))[1].append(marker)
        if (teams := len({path[1] for path in groups if path[0] == "teams"})) > limits.TEAMS:
            self._problems.append(Problem((), f"has {teams:,} teams; the limit is {limits.TEAMS}", self._file))
        if self._problems:
            raise ScenarioError(self._problems)
        for path, markers in groups.values():
            self._data = self._with_units(self._data, path, 0, markers)
        warnings = tuple(self._warnings)
        return replace(self._document, data=self._data, origins=self._origins, places=self._places, warnings=warnings)

    def _note(self, notes: list[Problem], marker: "Marker", message: str) -> None:
        notes.append(Problem((), f"{marker.place}: {message}", self._file))

    def _set_grid(self) -> None:
        rules = self._data.get("rules") or {}
        grid = fold(str(_value(rules, "grid", "")))
        if self._level.hexes and grid == "square":
            raise refusal(
                f'is "square", and {quote(Path(self._file).name)} is hexagonal; leave it out', "rules", "grid"
            )
        if self._level.hexes and not grid and isinstance(rules, dict):
            self._data["rules"] = without(rules, "grid") | {"grid": "hex"}
        if not self._level.hexes and grid == "hex":
            message = f'is "hex", so the squares of {quote(Path(self._file).name)} are played as hexes'
            self._warnings.append(self._document.placed(Problem(("rules", "grid"), message)))

    def _judge_stranger(self, marker: "Marker") -> None:
        """An object of another class is the designer's own business, unless it looks meant as a creature."""
        kind, names = marker.kind, self._kinds.names
        if marker.team is not None:
            fault = f"its class {quote(kind)} is no kind of creature{suggest(kind, names)}"
            fault = fault if kind else "it has no class; give it a kind of creature as its class"
            self._note(self._problems, marker, f"has a team, but {fault}")
        elif guess := nearest(kind, (name for name in names if fold(name)[:1] == fold(kind)[:1]), _NEAR_MISS):
            self._note(
                self._warnings, marker, f"is left out, as {quote(kind)} is unknown; did you mean {quote(guess)}?"
            )

    def _with_units(self, node: Any, path: KeyPath, depth: int, markers: list["Marker"]) -> Any:
        """A copy of `node`. What is not of the right form is left as it is, for `build` to refuse."""
        if depth == len(path):
            if (units := _listed(node)) is None:
                return node
            for index, marker in enumerate(markers, len(units)):
                self._comes_from(marker, (*path, index))
            return [*units, *(marker.unit for marker in markers)]
        if not isinstance(node, dict | None):
            return node
        table, step = node or {}, str(path[depth])
        key = find(step, table) or step
        if table.get(key) is None and depth > 0:
            self._comes_from(markers[0], path[: depth + 1])
            if path[:depth] == ("teams",) and (guess := nearest(step, self._listed_teams(), _NEAR_MISS)):
                self._note(self._warnings, markers[0], f"{quote(step)} is a new team; did you mean {quote(guess)}?")
        return {**table, key: self._with_units(table.get(key), path, depth + 1, markers)}

    def _listed_teams(self) -> list[str]:
        """Those of the scenario's own that have no units on the map."""
        drawn = {fold(marker.team) for marker in self._level.markers if marker.team}
        return [name for name in self._document.data.get("teams") or () if fold(name) not in drawn]

    def _comes_from(self, marker: "Marker", path: KeyPath) -> None:
        self._origins[folded(path)] = self._file
        self._places[self._file, folded(path)] = marker.place


def _listed(units: Any) -> list[Any] | None:
    """A group of units as a list. None if it is not a group."""
    if units is None or isinstance(units, list | dict):
        return [units] if isinstance(units, dict) else units or []
    count = number(units)
    return [{}] * int(count) if count is not None and 0 <= count <= limits.CREATURES and count % 1 == 0 else None
