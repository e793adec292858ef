"""A Tiled map as a battlefield: rows of terrain, and the creatures on them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from affray._formats.foreign import quote_path
from affray._formats.tiled import terrains
from affray._formats.tiled.lattice import Lattice, Points
from affray._formats.tiled.layer_data import TILE_BITS, gids_of
from affray._formats.tiled.model import Object, Tileset
from affray._formats.tiled.reading import Stack, TiledMap
from affray._formats.tiled.shapes import Coverage, outline_of, standing_cell
from affray._formats.tiled.terrains import DOOR, NONE, OPEN, WALL
from affray._spec.names import fold, quote
from affray._spec.problems import Problem, ScenarioError, refusal

_MOST_PROBLEMS = 100
_MOST_LISTED = 12


class Marker(NamedTuple):
    """An object that has a class or a team, and is no terrain. `unit` has the keys of an Individual."""

    place: str
    kind: str
    team: str | None
    unit: dict[str, Any]


class Level(NamedTuple):
    """`sides` has each class that was asked about, with its answer. `taken` has the creatures, by layer and place."""

    rows: list[str]
    hexes: bool
    markers: list[Marker]
    warnings: list[Problem]
    sides: dict[str, int | None]
    taken: frozenset[tuple[int, int]]


def read_level(path: Path, layers: Any, side_of: Callable[[str], int | None]) -> Level:
    """`layers` is the scenario's key. `side_of` gives the cells to a side of a kind of creature, or None for no kind.

    Raises ScenarioError. A problem with `layers` has a path from there down, and any other has a file.
    """
    tiled = TiledMap(path)
    return _Survey(tiled, terrains.chosen_terrains(layers, tiled.stacks), side_of).level()


class _Survey:
    """Goes through the layers from the bottom up. Each terrain replaces that under it."""

    def __init__(self, tiled: TiledMap, chosen: Mapping[str, int], side_of: Callable[[str], int | None]) -> None:
        self._tiled, self._chosen, self._side_of = tiled, chosen, side_of
        self._lattice = Lattice(tiled.map)
        self._coverage = Coverage(self._lattice)
        self._tile_terrains = terrains.TileTerrains(tiled)
        self._ground = self._lattice.from_tiled(np.full((tiled.map.height, tiled.map.width), OPEN, np.uint8), WALL)
        self._markers: list[Marker] = []
        self._sides: dict[str, int | None] = {}
        self._taken: set[tuple[int, int]] = set()
        self._problems: list[Problem] = []
        self._warnings = list(tiled.warnings)
        self._has_terrain = False

    def level(self) -> Level:
        for number, stack in enumerate(self._tiled.stacks):
            chosen = next((self._chosen[name] for name in map(fold, stack.names) if name in self._chosen), None)
            if chosen != NONE:
                with self._at(str(stack)):
                    self._add_layer(number, stack, chosen)
        if not self._has_terrain and not self._problems:
            (self._warnings if self._taken else self._problems).append(self._problem(self._no_terrain()))
        if self._problems:
            raise ScenarioError(self._problems)
        self._warnings += map(self._problem, self._remarks())
        rows = [row.tobytes().decode() for row in self._ground]
        return Level(rows, self._lattice.hexes, self._markers, self._warnings, self._sides, frozenset(self._taken))

    def _problem(self, message: str) -> Problem:
        return Problem((), message, str(self._tiled.path))

    @contextmanager
    def _at(self, place: str) -> Iterator[None]:
        try:
            yield
        except ScenarioError as error:
            self._problems += (self._problem(f"{place}: {problem}") for problem in error.problems)

    def _add_layer(self, number: int, stack: Stack, chosen: int | None) -> None:
        layer, taken = stack.layer, len(self._taken)
        usual = chosen or terrains.layer_terrain(stack)
        if layer.type == "imagelayer" and chosen and any(fold(name) in self._chosen for name in stack.names[:2]):
            raise refusal("is an image, which has no cells to be terrain; draw over it in another layer")
        has_cells = layer.type in ("tilelayer", "objectgroup")
        painted = layer.type == "tilelayer" and self._add_tiles(stack, chosen, usual)
        for index, shape in enumerate(layer.objects):
            if len(self._problems) < _MOST_PROBLEMS and not self._coverage.is_spent:
                with self._at(f"{stack}, {shape}"):
                    painted |= self._add_object((number, index), stack, shape, chosen, usual)
        self._has_terrain |= painted or (has_cells and bool(usual))
        holds_units = len(self._taken) > taken
        if not stack.visible and not chosen and (painted or holds_units):
            advice = f'to leave it out, give it "none" in map.layers{", or to keep it, its terrain" * bool(usual)}'
            self._warnings.append(self._problem(f"{stack}: is hidden, and still counts; {advice}"))
        if has_cells and not (usual or painted or holds_units) and (guess := terrains.nearly(layer.name)):
            message = f'is no terrain; did you mean {quote(guess)}? Give it that or "none" in map.layers'
            self._warnings.append(self._problem(f"{stack}: {message}"))

    def _add_tiles(self, stack: Stack, chosen: int | None, usual: int) -> bool:
        """Whether any was terrain."""
        lattice = self._lattice
        gids = gids_of(stack.layer, self._tiled.map.width, self._tiled.map.height)
        found = np.zeros(gids.shape, np.uint8) if chosen else self._tile_terrains.of(gids)
        if usual:
            found[(found == NONE) & (gids & TILE_BITS != 0)] = usual
        found = lattice.from_tiled(found, NONE)
        if stack.offset == (0, 0):
            np.copyto(self._ground, found, where=found != NONE)
        else:
            rows, columns = np.nonzero(found)
            to_rows, to_columns = lattice.moved((rows, columns), stack.offset)
            kept = lattice.holds(to_columns, to_rows)
            self._ground[to_rows[kept], to_columns[kept]] = found[rows[kept], columns[kept]]
        return bool(found.any())

    def _add_object(self, key: tuple[int, int], stack: Stack, own: Object, chosen: int | None, usual: int) -> bool:
        """Whether it was terrain."""
        shape, tile = self._tiled.completed(own)
        if shape.text is not None:
            return False
        of_tile = terrains.tile_terrain(*tile) if tile and not chosen else NONE
        kind, properties = shape.kind or shape.type, shape.properties
        if tile and (model := tile[0].by_id.get(tile[1])):
            kind, properties = kind or model.kind or model.type, model.properties | properties
        if kind and kind not in self._sides:
            self._sides[kind] = self._side_of(kind)
        tileset = tile[0].tileset if tile else Tileset() if shape.gid else None
        outline, side = outline_of(shape, tileset, stack.offset), self._sides.get(kind)
        is_door = fold(kind) == "door"
        terrain = DOOR if is_door else NONE
        if side is None:
            terrain = chosen or terrains.own_terrain(shape, kind) or of_tile or usual
        if terrain:
            self._ground[self._coverage.cells(outline, bool(shape.polyline))] = terrain
        if terrain and not (is_door and (shape.name or properties.keys() - {"terrain"})):
            return True
        if kind or "team" in properties:
            marker = self._marker(stack, shape, kind, properties)
            if side is not None:
                marker.unit["at"] = self._place(outline, side, tileset is not None, is_door)
                self._taken.add(key)
            self._markers.append(marker)
        return is_door

    def _marker(self, stack: Stack, shape: Object, kind: str, properties: dict[str, Any]) -> Marker:
        given = {key: value for layer in stack.layers for key, value in layer.properties.items()} | properties
        unit = {key: value for key, value in given.items() if key not in ("team", "terrain")}
        if isinstance(conditions := unit.get("conditions"), str):
            unit["conditions"] = [name.strip() for name in conditions.split(",")]
        if shape.name.strip():
            unit["name"] = shape.name
        return Marker(f"{stack}, {shape}", kind, str(given["team"]) if "team" in given else None, unit)

    def _place(self, outline: Points, side: int, is_tile: bool, is_door: bool) -> list[int]:
        """A door that has particulars is one of the objects, in place of the map's own."""
        x, y = standing_cell(self._lattice, outline, side, is_tile)
        if not self._lattice.holds(x, y):
            raise refusal("is off the map")
        if is_door:
            self._ground[y, x] = OPEN
        return [x, y]

    def _no_terrain(self) -> str:
        names = [each.layer.name for each in self._tiled.stacks if each.layer.type in ("tilelayer", "objectgroup")]
        if not names:
            return 'no terrain was found in it; in Tiled, add a layer named "walls" and draw them there'
        return (
            f"no terrain was found in its layers, {', '.join(map(quote, names[:_MOST_LISTED]))}; say which is which, "
            f'as in layers = {{ {quote(names[-1])} = "wall" }}, or "open" for an open field; or in Tiled, give a tile '
            f"or a layer the property terrain: {', '.join(terrains.NAMES)}"
        )

    def _remarks(self) -> Iterator[str]:
        lattice = self._lattice
        if lattice.transposed or lattice.padded:
            cell = f"[{'y, x' if lattice.transposed else 'x, y'}{' + 1' * lattice.padded}]"
            wall = ", below a row of wall" * lattice.padded
            yield f"a battlefield's hexes have Stagger Axis Y and Index Odd, so Tiled's cell x, y is {cell} here{wall}"
        for tiles in self._tiled.tilesets:
            if tiles.missing and ":" not in tiles.file.parts:  # Those under ":" are built into Tiled.
                yield f"its tileset {quote_path(tiles.file)} is not there, and was not needed"
