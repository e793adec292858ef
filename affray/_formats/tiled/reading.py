"""A map with its tilesets and templates, read within the limits."""

import json
import os
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from affray._formats import foreign, limits
from affray._formats.text import read_text
from affray._formats.tiled.layer_data import TILE_BITS
from affray._formats.tiled.markup import TOO_MANY, parse_xml
from affray._formats.tiled.model import Layer, M, Map, Object, Template, Tile, Tileset, TilesetUse, validated
from affray._spec.limits import MAP_SIDE, NESTING
from affray._spec.names import quote
from affray._spec.problems import Problem, ScenarioError, refusal

_ORIENTATIONS = {"isometric": "isometric", "staggered": "isometric (staggered)"}


@dataclass(eq=False)
class Tiles:
    """A tileset. Its images are relative to its `file`. One that is `missing` has no tiles."""

    tileset: Tileset
    file: Path
    missing: bool = False
    by_id: dict[int, Tile] = field(init=False)

    def __post_init__(self) -> None:
        self.by_id = {tile.id: tile for tile in self.tileset.tiles}


class Stack(NamedTuple):
    """A layer, after the groups that it is in."""

    layers: tuple[Layer, ...]

    @property
    def layer(self) -> Layer:
        return self.layers[-1]

    @property
    def offset(self) -> tuple[float, float]:
        return sum(each.offsetx for each in self.layers), sum(each.offsety for each in self.layers)

    @property
    def visible(self) -> bool:
        return all(each.visible for each in self.layers)

    @property
    def names(self) -> list[str]:
        """Those that `layers` may call it by, the nearest first: its own and its groups', in full and alone."""
        names = [each.name for each in self.layers]
        return [name for end in range(len(names), 0, -1) for name in ("/".join(names[:end]), names[end - 1])]

    def __str__(self) -> str:
        return f"layer {quote('/'.join(each.name for each in self.layers))}"


class TiledMap:
    """Raises ScenarioError for a map that cannot be read or used."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.warnings: list[Problem] = []
        self._bytes = self._elements = self._files = 0
        self._templates: dict[str, tuple[Object, tuple[Tiles, int] | None]] = {}
        self._tilesets: dict[str, Tiles] = {}
        if verdict := foreign.by_suffix(path):
            raise refusal(verdict, file=str(path))
        self.map = self._read(path, Map, "map")
        self.stacks = list(_stacks(self.map.layers, ()))
        if fault := next(self._faults(), None):
            raise refusal(fault, file=str(path))
        uses = sorted(self.map.tilesets, key=lambda use: use.firstgid)
        self.firsts = [use.firstgid for use in uses]
        self.tilesets = [self._tiles(use, path) for use in uses]

    def tile(self, gid: int) -> tuple[Tiles, int] | None:
        """The tileset of a tile, and its id there."""
        index = bisect_right(self.firsts, gid & TILE_BITS) - 1
        return (self.tilesets[index], (gid & TILE_BITS) - self.firsts[index]) if index >= 0 else None

    def completed(self, own: Object) -> tuple[Object, tuple[Tiles, int] | None]:
        """An object with what its template gives it, and its tile. Raises ScenarioError."""
        if not own.template:
            return own, self.tile(own.gid)
        if own.template not in self._templates:
            path = beside(self.path, own.template)
            template = self._read(path, Template, "template")
            use, gid = template.tileset, template.object.gid & TILE_BITS
            tile = (self._tiles(use, path, True), gid - use.firstgid) if use and gid >= use.firstgid else None
            self._templates[own.template] = template.object, tile
        base, tile = self._templates[own.template]
        changed = {key: getattr(own, key) for key in own.model_fields_set}
        changed |= {"properties": base.properties | own.properties}
        changed |= dict.fromkeys(("kind", "type"), own.kind or own.type or base.kind or base.type)
        return base.model_copy(update=changed), self.tile(own.gid) if own.gid else tile

    def _faults(self) -> Iterator[str]:
        map, layers = self.map, [stack.layer for stack in self.stacks]
        if map.orientation not in ("orthogonal", "hexagonal"):
            shape = _ORIENTATIONS.get(map.orientation, quote(map.orientation))
            yield f"is {shape}, and only orthogonal and hexagonal maps can be used; change its Orientation in Tiled"
        if map.infinite or any(layer.chunks for layer in layers):
            yield "is infinite, and a battlefield needs edges; untick Infinite in Tiled's Map Properties"
        cells = sum(layer.type == "tilelayer" for layer in layers) * map.width * map.height
        for what, count, limit in (
            ("cells on a side", max(map.width, map.height), MAP_SIDE),
            ("layers", len(layers), limits.MAP_LAYERS),
            ("layers within one another", max((len(stack.layers) for stack in self.stacks), default=0), NESTING),
            ("tilesets", len(map.tilesets), limits.MAP_FILES),
            ("objects", sum(len(layer.objects) for layer in layers), limits.MAP_OBJECTS),
            ("cells in all its layers", cells, limits.MAP_CELLS),
        ):
            if count > limit:
                yield f"has {count:,} {what}; the limit is {limit:,}"

    def _tiles(self, use: TilesetUse, holder: Path, reuse: bool = False) -> Tiles:
        """Only templates `reuse` a tileset. Each that the map lists costs work, and so counts toward the limits."""
        if not use.source:
            return Tiles(use, holder)
        path = beside(holder, use.source)
        if not os.path.exists(path):
            return Tiles(use, path, missing=True)
        if (real := os.path.realpath(path)) not in self._tilesets or not reuse:
            self._tilesets[real] = Tiles(self._read(path, Tileset, "tileset"), path)
        return self._tilesets[real]

    def _read(self, path: Path, model: type[M], noun: str) -> M:
        try:
            table = self._table(path)
            if table.get("type", noun) != noun or (noun == "map" and "tilewidth" not in table):
                verdict = foreign.by_data(path, table) if noun == "map" else None
                raise refusal(verdict or f"is not a Tiled {noun}")
            return validated(model, table)
        except ScenarioError as error:
            raise ScenarioError(problem._replace(file=str(path)) for problem in error.problems) from None

    def _table(self, path: Path) -> dict[str, Any]:
        self._files += 1
        if self._files > 1 + limits.MAP_FILES:
            raise refusal(f"is past the limit of {limits.MAP_FILES} tilesets and templates")
        if not os.path.isfile(path):
            raise refusal("is not a regular file" if os.path.exists(path) else "no such file")
        self._bytes += os.path.getsize(path)
        if self._bytes > limits.MAP_BYTES:
            raise refusal(f"passes the limit of {limits.MAP_BYTES // 2**20} MiB on a map with its tilesets")
        text, warnings = read_text(path, limits.MAP_BYTES)
        self.warnings += warnings
        text, most = text.lstrip(), limits.MAP_ELEMENTS - self._elements
        if text.startswith("<"):
            table, count = parse_xml(text, most)
        elif text.startswith("{"):
            table, count = _parse_json(text, most)
        else:
            raise refusal("is neither XML nor JSON, so not what Tiled saves as .tmx or .tmj")
        self._elements += count
        return table


def beside(holder: Path, name: str) -> Path:
    """The file that a map, a tileset or a template names."""
    return holder.parent / name.replace("\\", "/")


def _parse_json(text: str, most: int) -> tuple[dict[str, Any], int]:
    if (count := text.count("{") + text.count("[")) > most:
        raise refusal(TOO_MANY)
    try:
        return json.loads(text), count
    except ValueError as error:
        raise refusal(f"is not valid JSON: {error}") from None
    except RecursionError:
        raise refusal(f"is nested more than {NESTING} deep") from None


def _stacks(layers: list[Layer], groups: tuple[Layer, ...]) -> Iterator[Stack]:
    """From the bottom up."""
    for layer in layers:
        yield Stack((*groups, layer))
        yield from _stacks(layer.layers, (*groups, layer))
