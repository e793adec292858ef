"""The tiles of a layer, from each of the ways in which Tiled stores them."""

import base64
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from affray._formats.tiled.model import Layer
from affray._spec.names import quote
from affray._spec.problems import refusal

TILE_BITS = 2**28 - 1
"""The bits above these flip or turn the tile."""

_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_ANOTHER_FORMAT = "in Tiled's Map Properties, set Tile Layer Format to CSV or to Base64 (zlib compressed)"


def gids_of(layer: Layer, width: int, height: int) -> NDArray[np.uint32]:
    """The tile in each cell, indexed [y, x]; 0 is none. Raises ScenarioError."""
    if (layer.width or width, layer.height or height) != (width, height):
        raise refusal(f"is {layer.width:,} by {layer.height:,}, and the map is {width:,} by {height:,}")
    if isinstance(layer.data, str) and layer.encoding == "base64":
        gids = _unpacked(layer.data, layer.compression, width, height)
    elif isinstance(layer.data, str) and layer.encoding == "csv":
        text = layer.data.strip().removesuffix(",")
        _demand(text.count(",") + bool(text), width, height)
        gids = _listed(text.split(","), width)
    elif isinstance(layer.data, list):
        _demand(len(layer.data), width, height)
        gids = _listed(layer.data, width)
    else:
        fault = f"has the unknown encoding {quote(layer.encoding)}" if isinstance(layer.data, str) else "has no data"
        raise refusal(f"{fault}; {_ANOTHER_FORMAT}")
    return gids.reshape(height, width)


def _demand(count: int, width: int, height: int) -> None:
    if count != width * height:
        raise refusal(f"has {count:,} tiles, and a map of {width:,} by {height:,} needs {width * height:,}")


def _listed(cells: list[Any], width: int) -> NDArray[np.uint32]:
    try:
        numbers = {cell: int(str(cell)) for cell in set(cells)}
        if all(0 <= number < 2**32 for number in numbers.values()):
            return np.fromiter(map(numbers.__getitem__, cells), np.uint32, len(cells))
    except (TypeError, ValueError):
        pass
    index = next(index for index, cell in enumerate(cells) if not _is_gid(cell))
    cell = cells[index].strip() if isinstance(cells[index], str) else cells[index]
    raise refusal(f"x = {index % width}, y = {index // width}: {quote(cell)} is not the number of a tile")


def _is_gid(cell: Any) -> bool:
    try:
        return 0 <= int(str(cell)) < 2**32
    except ValueError:
        return False


def _unpacked(text: str, compression: str, width: int, height: int) -> NDArray[np.uint32]:
    """No more is ever unpacked than the map has room for."""
    if compression not in ("", "zlib", "gzip"):
        name = "Zstandard (zstd)" if compression == "zstd" else quote(compression)
        raise refusal(f"is compressed with {name}, which affray does not read; {_ANOTHER_FORMAT}")
    size = 4 * width * height
    try:
        content = base64.b64decode("".join(text.split()), validate=True)
        if compression:
            stream = zlib.decompressobj(_ZLIB_OR_GZIP)
            content = stream.decompress(content, size + 1)
            if len(content) <= size and not stream.eof:
                raise ValueError("it is cut short")
    except (ValueError, zlib.error) as error:
        raise refusal(f"has damaged data: {error}") from None
    if len(content) > size:
        raise refusal(f"has more tiles than the {width * height:,} of a map of {width:,} by {height:,}")
    _demand(len(content) // 4, width, height)
    return np.frombuffer(content, "<u4")
