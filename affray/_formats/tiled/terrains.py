"""The terrain that a name, a property, a layer or a tile stands for. A terrain is the byte of its letter."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from affray._formats.foreign import quote_path
from affray._formats.tiled.layer_data import TILE_BITS
from affray._formats.tiled.model import Element
from affray._formats.tiled.reading import Stack, TiledMap, Tiles
from affray._spec.map import DOOR_LETTER, TERRAIN_LETTERS
from affray._spec.names import fold, nearest, quote, suggest
from affray._spec.problems import Problem, ScenarioError, refusal

NONE, _UNKNOWN = range(2)
OPEN, WALL, DOOR = b".#" + DOOR_LETTER.encode()

NAMES = dict(
    zip(
        ("open", "wall", "difficult", "water", "glass", "smoke", "low cover", "door"),
        (TERRAIN_LETTERS + DOOR_LETTER).encode(),
        strict=True,
    )
)
_WORDS = {
    fold(word + ending): terrain
    for word, terrain in (NAMES | {"cover": NAMES["low cover"]}).items()
    for ending in ("", "s", " terrain", " ground", " layer")
}
# As names of layers these say nothing: a map whose only layer is "Ground" has not told where its walls are.
_VALUES = _WORDS | {chr(terrain): terrain for terrain in NAMES.values()} | {"floor": OPEN, "ground": OPEN, "none": NONE}
_NEAR_MISS = 0.88


def called(name: str) -> int:
    """The terrain that a layer or a class is named for, as in "Walls 2"."""
    return _WORDS.get(fold(name).rstrip("0123456789"), NONE)


def nearly(name: str) -> str | None:
    """The terrain that a layer may have been meant to be named for, as "Wals" and "Deep water" are."""
    alike = (word for word in _WORDS if word[0] == fold(name)[:1])  # "Over" is no slip for "cover".
    words = [nearest(name, alike, _NEAR_MISS) or "", *re.findall("[a-z]+", name.lower())]
    terrain = next(filter(None, (WALL if word.startswith("collision") else called(word) for word in words)), NONE)
    return next((word for word, each in NAMES.items() if each == terrain != OPEN), None)


def read_terrain(value: Any) -> int:
    """The terrain that a property, or a value of `layers`, names. Raises ScenarioError."""
    if not isinstance(value, str) or fold(value) not in _VALUES:
        raise refusal(f"unknown terrain {quote(value)}{suggest(str(value), [*NAMES, 'none'])}")
    return _VALUES[fold(value)]


def own_terrain(element: Element, *names: str) -> int:
    """By its property, its class or else one of some names. Raises ScenarioError."""
    if "terrain" in element.properties:
        return read_terrain(element.properties["terrain"])
    return next(filter(None, map(called, (element.kind, *names))), NONE)


def layer_terrain(stack: Stack) -> int:
    """Its own, or else that of the nearest group that has one. Raises ScenarioError."""
    for layer in reversed(stack.layers):
        if (terrain := own_terrain(layer, layer.name)) or "terrain" in layer.properties:
            return terrain
    return NONE


def tile_terrain(tiles: Tiles, id: int) -> int:
    """Its own, or else its tileset's. Raises ScenarioError."""
    if tiles.missing:
        advice = 'put it there, or give this layer a terrain or "none" in map.layers'
        raise refusal(f"its tileset {quote_path(tiles.file)} is not there; {advice}")
    tile = tiles.by_id.get(id)
    try:
        if tile and ((terrain := own_terrain(tile, tile.type)) or "terrain" in tile.properties):
            return terrain
        return own_terrain(tiles.tileset)
    except ScenarioError as error:
        name = quote(tiles.tileset.name or tiles.file.name)
        raise refusal(f"tile {id} of the tileset {name}: {error.problems[0].message}") from None


def chosen_terrains(layers: Any, stacks: list[Stack]) -> Mapping[str, int]:
    """What `layers` says, by folded name. Raises ScenarioError, with paths from it down."""
    if not isinstance(layers, dict):
        raise refusal(f'must be a table, such as {{ Trees = "wall" }}, not {quote(layers)}')
    if len(layers) > 2 * len(stacks) + 100:
        raise refusal(f"names {len(layers):,} layers, and the map has {len(stacks):,}")
    known = {fold(name): name for stack in stacks for name in stack.names[:2]}
    chosen, problems = {}, []
    for name, value in layers.items():
        if fold(name) not in known:
            problems.append(Problem((name,), f"the map has no such layer{suggest(name, known.values())}"))
        try:
            chosen[fold(name)] = read_terrain(value)
        except ScenarioError as error:
            problems.append(error.problems[0]._under(name))
    if problems:
        raise ScenarioError(problems)
    return chosen


class TileTerrains:
    """The terrain of every tile of a map, as runs of tiles that have the same."""

    def __init__(self, tiled: TiledMap) -> None:
        self._tiled = tiled
        starts = {0, *tiled.firsts}
        for first, tiles in zip(tiled.firsts, tiled.tilesets, strict=True):
            starts.update(first + id + after for id in tiles.by_id for after in (0, 1))
        self._starts = np.array(sorted(starts), np.uint32)
        self._terrains = np.array([self._of(gid) for gid in self._starts.tolist()], np.uint8)

    def of(self, gids: NDArray[np.uint32]) -> NDArray[np.uint8]:
        """Raises ScenarioError if that of a tile cannot be told."""
        terrains: NDArray[np.uint8] = self._terrains[np.searchsorted(self._starts, gids & TILE_BITS, "right") - 1]
        if (unknown := terrains == _UNKNOWN).any():
            y, x = np.unravel_index(unknown.argmax(), unknown.shape)
            try:
                self._strictly(int(gids[y, x]))
            except ScenarioError as error:
                raise refusal(f"x = {x}, y = {y}: {error.problems[0].message}") from None
        return terrains

    def _strictly(self, gid: int) -> int:
        tile = self._tiled.tile(gid)
        return tile_terrain(*tile) if tile else NONE

    def _of(self, gid: int) -> int:
        try:
            return self._strictly(gid)
        except ScenarioError:
            return _UNKNOWN
