"""Small Tiled files, written from one description in either of its formats."""

import base64
import gzip
import json
import struct
import zlib
from xml.sax.saxutils import quoteattr

TILE = 16
TEAMS = "[teams]\na.units = { orc = 1 }\nb.units = { guard = 1 }\n"

_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "group": "group", "imagelayer": "imagelayer"}
_LISTS = {"tilesets": "tileset", "tiles": "tile", "objects": "object"}
_PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": bytes}


def properties(**values):
    return [{"name": name, "value": value} for name, value in values.items()]


def tiles(name, picture, **keys):
    """A tile layer, from rows of digits."""
    rows = picture.split()
    data = [int(digit) for digit in "".join(rows)]
    return {"type": "tilelayer", "name": name, "width": len(rows[0]), "height": len(rows), "data": data} | keys


def packed(layer, compression):
    content = _PACKERS[compression](struct.pack(f"<{len(layer['data'])}I", *layer["data"]))
    return layer | {"encoding": "base64", "compression": compression, "data": base64.b64encode(content).decode()}


def objects(name, *shapes, **keys):
    numbered = [{"id": id} | shape for id, shape in enumerate(shapes, 1)]
    return {"type": "objectgroup", "name": name, "objects": numbered} | keys


def unit(kind, x, y, team=None, **keys):
    """A point in the middle of a square cell."""
    own = {"properties": properties(team=team)} if team else {}
    return {"type": kind, "x": (x + 0.5) * TILE, "y": (y + 0.5) * TILE, "point": True} | own | keys


def tileset(*own, **keys):
    return {"name": "land", "tilewidth": TILE, "tileheight": TILE, "tiles": list(own)} | keys


def level(*layers, **keys):
    size = {"width": 4, "height": 3, "tilewidth": TILE, "tileheight": TILE, "orientation": "orthogonal"}
    return {"type": "map", **size, "tilesets": [tileset(firstgid=1)], "layers": list(layers)} | keys


def save(path, table):
    """As JSON or XML, by the suffix. The table's `type` is the root's tag."""
    path.parent.mkdir(exist_ok=True)
    is_json = path.suffix in (".json", ".tmj", ".tsj", ".tj")
    path.write_text(json.dumps(table) if is_json else _xml(table["type"], table), "utf-8")
    return path


def _xml(tag, table):
    table, children = dict(table), []
    if tag not in ("object", "tile"):
        table.pop("type", None)
    for key in list(table):
        if (child := _child(key, table[key], table)) is not None:
            children.append(child)
            del table[key]
    values = {key: int(value) if isinstance(value, bool) else value for key, value in table.items()}
    attributes = "".join(f" {key}={quoteattr(str(value))}" for key, value in values.items())
    return f"<{tag}{attributes}>{''.join(children)}</{tag}>"


def _child(key, value, table):
    if key in _LISTS:
        return "".join(_xml(_LISTS[key], each) for each in value)
    match key:
        case "layers":
            return "".join(_xml(_TAGS[each["type"]], each) for each in value)
        case "properties":
            return f"<properties>{''.join(_xml('property', each) for each in value)}</properties>"
        case "data" if isinstance(value, list):
            return f'<data encoding="csv">\n{",".join(map(str, value))}\n</data>'
        case "data":
            return f'<data encoding="base64" compression="{table["compression"]}">\n  {value}\n</data>'
        case "image":
            return _xml("image", {"source": value})
        case "point" | "ellipse":
            return f"<{key}/>"
        case "polygon" | "polyline":
            return _xml(key, {"points": " ".join(f"{each['x']},{each['y']}" for each in value)})
        case "object" | "tileset":
            return _xml(key, value)
    return None
