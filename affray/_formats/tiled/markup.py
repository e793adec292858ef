"""Tiled's XML, in the shape of its JSON."""

from typing import Any
from xml.parsers import expat

from affray._formats import limits
from affray._spec.limits import NESTING
from affray._spec.problems import refusal

Table = dict[str, Any]

TOO_MANY = f"has more elements than the limit of {limits.MAP_ELEMENTS:,}; save its layers as CSV or Base64"

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {"object": "objects", "tile": "tiles", "tileset": "tilesets", "property": "properties"}


def parse_xml(text: str, most: int) -> tuple[Table, int]:
    """The table of a map, a tileset or a template, and how many elements it has. Raises ScenarioError."""
    builder, parser = _Builder(most), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_declarations
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.text
    try:
        parser.Parse(text.rstrip("\x1a"), True)
    except expat.ExpatError as error:
        raise refusal(f"is not valid XML: {error}") from None
    return builder.root, builder.count


def _refuse_declarations(name: str, system: str | None, public: str | None, has_declarations: bool) -> None:
    """Entities could expand without bound. Older maps name a DTD, which is never fetched."""
    if has_declarations:
        raise refusal("declares XML entities or types of its own, which Tiled never does; save it again from Tiled")


class _Builder:
    def __init__(self, most: int) -> None:
        self.root: Table = {}
        self.count = 0
        self._most = most
        self._open: list[tuple[Table, list[str]]] = []

    def start(self, tag: str, attributes: Table) -> None:
        self.count += 1
        if self.count > self._most:
            raise refusal(TOO_MANY)
        if len(self._open) > NESTING:
            raise refusal(f"is nested more than {NESTING} deep")
        self._open.append((attributes, []))

    def text(self, text: str) -> None:
        self._open[-1][1].append(text)

    def end(self, tag: str) -> None:
        table, pieces = self._open.pop()
        if not self._open:
            self.root = table | {"type": tag}
            return
        parent = self._open[-1][0]
        if tag in _LAYER_TYPES:
            _append(parent, "layers", table | {"type": _LAYER_TYPES[tag]})
        elif tag in _LISTS:
            _append(parent, _LISTS[tag], {"value": "".join(pieces)} | table if tag == "property" else table)
        else:
            parent |= _keys_for_parent(tag, table, "".join(pieces))


def _append(parent: Table, key: str, child: Table) -> None:
    if not isinstance(parent.setdefault(key, []), list):
        raise refusal(f"has {key} as an attribute, where Tiled has elements")
    parent[key].append(child)


def _keys_for_parent(tag: str, table: Table, text: str) -> Table:
    match tag:
        case "data":
            listed = [tile.get("gid", "0") for tile in table.get("tiles", ()) if isinstance(tile, dict)]
            data = text if "encoding" in table else ",".join(listed)
            return {"encoding": "csv"} | table | {"data": data}
        case "properties":
            return {"properties": table.get("properties", [])}
        case "image":
            names = {"source": "image", "trans": "transparentcolor", "width": "imagewidth", "height": "imageheight"}
            return {key: table[name] for name, key in names.items() if name in table}
        case "polygon" | "polyline":
            points = (point.partition(",") for point in table.get("points", "").split())
            return {tag: [{"x": x, "y": y} for x, _, y in points]}
        case "ellipse" | "point":
            return {tag: True}
        case "chunk":
            return {"chunks": [table]}
    return {tag: table}
