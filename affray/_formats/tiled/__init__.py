"""Maps from the Tiled editor.

markup (XML in the shape of Tiled's JSON) -> model -> reading (tilesets and templates) -> level, or picture

The libraries for this format, pytiled-parser and PyTMX, open the files themselves and unpack layers without a bound,
so neither can be held to a limit. expat, json, zlib and pydantic do the reading instead.
"""

from affray._formats.tiled.level import Level, Marker, read_level
from affray._formats.tiled.picture import picture_of

__all__ = ["Level", "Marker", "picture_of", "read_level"]
