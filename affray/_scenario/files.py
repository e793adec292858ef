"""Finding and parsing scenario files."""

import json
import os
import re
import tomllib
from pathlib import Path
from typing import Any

from affray import _bundled
from affray._formats import foreign
from affray._formats.text import read_text as read_text
from affray._spec import limits
from affray._spec.names import find, nearest, quote
from affray._spec.problems import Problem, refusal

_TYPESET = str.maketrans("“”„‘’−\u00a0\u202f\u3000", '"""\'\'-   ', "\ufeff\u200b\x1a")
# tomllib takes time quadratic in the parts of a dotted key.
_ENDLESS_KEY = re.compile(r"""(?<![\w"'-])(?:[\w"'-]++[ \t]*+\.[ \t]*+){200}""")
_TOO_DEEP = f"is nested more than {limits.NESTING} deep"
_JSON = re.compile(r"\s*+(?:\[\s*+)?\{")
_BUNDLED = Path(_bundled.__file__).parent
_RULE_SETS = _BUNDLED / "rules"


def bundled() -> dict[str, Path]:
    """The files of the bundled scenarios, by name."""
    return {path.stem: path for path in sorted(_BUNDLED.glob("*.toml"))}


def rule_sets() -> dict[str, Path]:
    """The bundled files that are only for including, by name."""
    return {path.stem: path for path in sorted(_RULE_SETS.glob("*.toml"))}


def locate(source: str | os.PathLike[str], folder: Path = Path()) -> Path:
    """The file that a path, relative to `folder`, or a bundled name stands for. Raises ScenarioError."""
    if not isinstance(source, str | os.PathLike) or not isinstance(text := os.fspath(source), str):
        raise refusal(f"a scenario is named by a path or a bundled name, not {quote(source)}")
    path = folder / os.path.expanduser(text) if "\0" not in text else folder / text
    if os.path.exists(path) and not os.path.isdir(path):
        return path
    known = bundled() | rule_sets()
    if name := find(text, known):
        return known[name]
    if text and os.path.isdir(path):
        raise refusal("is a folder, not a scenario file", file=str(path))
    guess = neighbour(path, (".toml", ".json", *foreign.SHEET_SUFFIXES))
    guess = os.path.join(os.path.dirname(text), guess) if guess else nearest(path.stem, known)
    hint = f"did you mean {quote(guess)}?" if guess else f"the bundled ones are {', '.join(bundled())}"
    raise refusal(f"no such file or bundled scenario; {hint}", file=text or '""')


def neighbour(path: Path, suffixes: tuple[str, ...]) -> str | None:
    """The name of the file that may be meant by one that is not there."""
    try:
        names = [each for each in os.listdir(path.parent) if each.lower().endswith(suffixes)]
    except (OSError, ValueError):
        return None
    return nearest(path.name, names) or find(path.name + suffixes[0], names)


def is_sheet(path: Path) -> bool:
    """Whether a file is a spreadsheet. Of a .txt file, only the content tells. Raises ScenarioError."""
    if path.suffix.lower() != ".txt":
        return path.suffix.lower() in foreign.SHEET_SUFFIXES
    text, _ = read_text(path)
    try:
        _parse_forgivingly(text, path, [])
    except (ValueError, RecursionError):
        return _has_header(path, text)
    return False


def read(path: Path) -> tuple[dict[str, Any], list[Problem]]:
    """A file's table, and warnings about how it was saved. Raises ScenarioError."""
    table, warnings = parse(path)
    if verdict := foreign.by_data(path, table):
        raise refusal(verdict, file=str(path))
    if not isinstance(table, dict):
        raise refusal(f"must hold a table, not {quote(table)}", file=str(path))
    return table, warnings


def parse(path: Path, most: int | None = None) -> tuple[Any, list[Problem]]:
    """Whatever a TOML or JSON file of at most so many bytes holds, and those warnings. Raises ScenarioError."""
    file, suffix = str(path), path.suffix.lower()
    if suffix in foreign.SHEET_SUFFIXES:
        raise refusal(foreign.of_sheet(path), file=file)
    if verdict := foreign.of_map(path) if suffix in foreign.MAP_SUFFIXES else foreign.by_suffix(path):
        raise refusal(verdict, file=file)
    text, warnings = read_text(path, most)
    try:
        table = _parse_forgivingly(text, path, warnings)
    except ValueError as error:
        verdict = foreign.by_text(path, text) or (foreign.of_sheet(path) if _has_header(path, text) else None)
        raise refusal(verdict or "; it ".join([str(error), *(each.message for each in warnings)]), file=file) from None
    except RecursionError:
        raise refusal(_TOO_DEEP, file=file) from None
    return table, warnings


def _has_header(path: Path, text: str) -> bool:
    """For text that does not parse. Broken TOML or JSON may have a list that looks like a header."""
    from affray._formats.sheets import has_header  # Late, since most scenarios have no sheet.

    return path.suffix.lower() not in (".toml", ".json") and not _JSON.match(text) and has_header(text)


def _parse_forgivingly(text: str, path: Path, warnings: list[Problem]) -> Any:
    """Parse the text; failing that, parse it without what word processors and web pages put in."""
    parse = _parse_json if path.suffix.lower() == ".json" or _JSON.match(text) else _parse_toml
    try:
        return parse(text)
    except ValueError as error:
        try:
            table = parse(text.translate(_TYPESET))
        except ValueError:
            raise error from None
    warnings.append(Problem((), "has typographic quotes, signs or spaces, which were read as plain ones", str(path)))
    return table


def _parse_toml(text: str) -> Any:
    if _ENDLESS_KEY.search(text):
        raise ValueError(_TOO_DEEP)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1].strip() if place else ""
        unquoted = re.search(r"=\s*\[?\s*(?!true\b|false\b)([^\W\d]|\d+\s*[^\W\d_])", line)
        hint = '; text and dice need quotes, as in damage = "1d8"' if unquoted else ""
        raise ValueError(f"is not valid TOML: {error}{f', in {quote(line)}' if line else ''}{hint}") from None


def _parse_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except ValueError as error:
        raise ValueError(f"is not valid JSON: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"the key {quote(key)} is given twice")
        table[key] = value
    return table
