"""What a file that is no scenario is, and the way forward. Each verdict follows the file's name in a message."""

import re
from pathlib import Path
from typing import Any

from affray._spec.names import printable

SHEET_SUFFIXES = (".csv", ".tsv", ".tab")
MAP_SUFFIXES = (".tmx", ".tmj")

_AS_CSV = "save the sheet as CSV, and include that in a scenario"
_AS_TILED = "draw its walls over its picture in Tiled and give that as map.file, or type them as map.rows"
_AS_ROWS = "copy its stat blocks into a spreadsheet, a row each, save that as CSV, and include it in a scenario"
_AS_TOML = "scenarios are TOML or JSON, so convert it to one of those"
_ITS_MAP = "give the map that uses it, a .tmx or .tmj file, as map.file"

_UNREAD = {
    suffix: f"is {name} ({suffix}), which affray does not read; {advice}"
    for suffixes, name, advice in (
        (".xlsx .xlsm .xlsb .xltx .xls", "an Excel workbook", _AS_CSV),
        (".ods .fods", "an OpenDocument spreadsheet", _AS_CSV),
        (".numbers", "a Numbers spreadsheet", _AS_CSV),
        (".gsheet", "a link to Google Sheets", _AS_CSV),
        (".dd2vtt .df2vtt .uvtt", "a Universal VTT map", _AS_TILED),
        (".dungeondraft_map", "a Dungeondraft map", _AS_TILED),
        (".rpmap", "a MapTool map", _AS_TILED),
        (".ldtk .ldtkl", "an LDtk project", "have LDtk save Tiled copies of its levels, and give one as map.file"),
        (".png .jpg .jpeg .gif .webp .bmp .tif .tiff .svg .avif .heic .psd", "an image", _AS_TILED),
        (".pdf", "a PDF document", _AS_ROWS),
        (".docx .doc", "a Word document", _AS_ROWS),
        (".odt .rtf .pages", "a word processor's document", _AS_ROWS),
        (".html .htm", "a web page", _AS_ROWS),
        (".zip .gz .tar .7z .rar", "an archive", "unpack it first"),
        (".tsx .tsj", "a Tiled tileset", _ITS_MAP),
        (".tx .tj", "a Tiled template", _ITS_MAP),
        (".world .tiled-project", "a collection of Tiled maps", "give one of its maps as map.file"),
    )
    for suffix in suffixes.split()
}
# These may be a scenario under a poor name, so they are named only once they have failed to parse.
_UNPARSED = {
    ".yaml": f"is YAML; {_AS_TOML}",
    ".yml": f"is YAML; {_AS_TOML}",
    ".md": f"is Markdown, which affray does not read; {_AS_ROWS}",
}
_SIGNATURES = {
    (b"PK\x03\x04",): f"is a zip archive, as .xlsx and .ods files are; if it is a spreadsheet, {_AS_CSV}",
    (b"\xd0\xcf\x11\xe0",): f"is an old Office file, such as .xls; if it is a spreadsheet, {_AS_CSV}",
    (b"%PDF-",): f"is a PDF document; {_AS_ROWS}",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): f"is an image; {_AS_TILED}",
    (b"\x1f\x8b",): "is a gzip archive; unpack it first",
}
_FIRST_TAG = re.compile(r"<([A-Za-z][\w:.-]*+)")


def quote_path(path: Path) -> str:
    """Whole, where `quote` would cut off the file's name; and with the slashes that TOML takes."""
    return f'"{printable(path.as_posix())}"'


def by_suffix(path: Path) -> str | None:
    """The verdict on a format that is never read."""
    return _UNREAD.get(path.suffix.lower())


def by_signature(content: bytes) -> str | None:
    """The verdict on a binary format, whatever the file is called."""
    return next((verdict for starts, verdict in _SIGNATURES.items() if content.startswith(starts)), None)


def by_text(path: Path, text: str) -> str | None:
    """The verdict on text that is neither TOML nor JSON."""
    if text.lstrip().startswith("<") and (tag := _FIRST_TAG.search(text)):
        if tag[1] == "map":
            return of_map(path)
        return f"is a Tiled {tag[1]}; {_ITS_MAP}" if tag[1] in ("tileset", "template") else f"is XML; {_AS_TOML}"
    return _UNPARSED[".yaml"] if text.startswith(("---\n", "%YAML")) else _UNPARSED.get(path.suffix.lower())


def by_data(path: Path, data: Any) -> str | None:
    """The verdict on another program's JSON. No scenario has the keys that tell them."""
    if isinstance(data, dict) and isinstance(data.get("results"), list):
        data = data["results"]
    first = data[0] if isinstance(data, list) and data else data
    keys = set(first) if isinstance(first, dict) else set()
    if {"hit_points", "armor_class"} <= keys:
        command = f"affray import {quote_path(path)} --out bestiary.toml"
        return f"holds the SRD's monsters, not a scenario; convert it with `{command}`, and include that"
    if {"tilewidth", "layers"} <= keys:
        return of_map(path)
    for wanted, verdict in (
        ({"tilewidth", "tilecount"}, f"is a Tiled tileset; {_ITS_MAP}"),
        ({"resolution", "line_of_sight"}, _UNREAD[".uvtt"]),
        ({"jsonVersion", "levels"}, _UNREAD[".ldtk"]),
        ({"walls", "lights", "grid"}, f"is a Foundry VTT scene, which affray does not read; {_AS_TILED}"),
        ({"system", "items"}, f"is a Foundry VTT actor, which affray does not read; {_AS_ROWS}"),
    ):
        if wanted <= keys:
            return verdict
    return None


def of_map(path: Path) -> str:
    """The verdict on a Tiled map that is given as something else."""
    return f"is a Tiled map, not a scenario; name it in one, with [map] file = {quote_path(Path(path.name))}"


def of_sheet(path: Path) -> str:
    """The verdict on a spreadsheet that is given as something else."""
    return (
        f"is a spreadsheet, not a scenario; write one that has include = {quote_path(Path(path.name))} and two [teams]"
    )
