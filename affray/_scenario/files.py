"""Finding and parsing scenario files."""

import json
import os
import re
import tomllib
from pathlib import Path
from typing import Any

from affray import _bundled
from affray._spec import limits
from affray._spec.names import find, nearest, quote
from affray._spec.problems import Problem, refusal
from affray._text import decode

_TYPESET = str.maketrans("“”„‘’−\u00a0\u202f\u3000", '"""\'\'-   ', "\ufeff\u200b\x1a")
# tomllib takes time quadratic in the parts of a dotted key.
_ENDLESS_KEY = re.compile(r"""(?<![\w"'-])(?:[\w"'-]++[ \t]*+\.[ \t]*+){200}""")
_TOO_DEEP = f"is nested more than {limits.NESTING} deep"


def bundled() -> dict[str, Path]:
    """The files of the bundled scenarios, by name."""
    return {path.stem: path for path in sorted(Path(_bundled.__file__).parent.glob("*.toml"))}


def locate(source: str | os.PathLike[str], folder: Path = Path()) -> Path:
    """The file that a path, relative to `folder`, or a bundled name stands for. Raises ScenarioError."""
    if not isinstance(source, str | os.PathLike) or not isinstance(text := os.fspath(source), str):
        raise refusal(f"a scenario is named by a path or a bundled name, not {quote(source)}")
    path = folder / os.path.expanduser(text) if "\0" not in text else folder / text
    if os.path.exists(path) and not os.path.isdir(path):
        return path
    known = bundled()
    if name := find(text, known):
        return known[name]
    if text and os.path.isdir(path):
        raise refusal("is a folder, not a scenario file", file=str(path))
    try:
        neighbours = [each for each in os.listdir(path.parent) if each.endswith((".toml", ".json"))]
    except (OSError, ValueError):
        neighbours = []
    guess = nearest(path.name, neighbours) or find(f"{path.name}.toml", neighbours)
    guess = os.path.join(os.path.dirname(text), guess) if guess else nearest(path.stem, known)
    hint = f"did you mean {quote(guess)}?" if guess else f"the bundled ones are {', '.join(known)}"
    raise refusal(f"no such file or bundled scenario; {hint}", file=text or '""')


def read(path: Path) -> tuple[dict[str, Any], list[Problem]]:
    """A file's table, and warnings about how it was saved. Raises ScenarioError."""
    file = str(path)
    try:
        with path.open("rb") as stream:
            content = stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise refusal(f"cannot be read: {error.strerror}", file=file) from None
    if len(content) > limits.FILE_BYTES:
        raise refusal(f"is larger than the limit of {limits.FILE_BYTES // 2**20} MiB", file=file)
    warnings: list[str] = []
    try:
        text, warnings = decode(content)
        table = _parse_forgivingly(text, path.suffix.lower(), warnings)
    except ValueError as error:
        raise refusal("; it ".join([str(error), *warnings]), file=file) from None
    except RecursionError:
        raise refusal(_TOO_DEEP, file=file) from None
    if not isinstance(table, dict):
        raise refusal(f"must hold a table, not {quote(table)}", file=file)
    return table, [Problem((), warning, file) for warning in warnings]


def _parse_forgivingly(text: str, suffix: str, warnings: list[str]) -> Any:
    """Parse the text; failing that, parse it without what word processors and web pages put in."""
    parse = _parse_json if suffix == ".json" or text.lstrip().startswith("{") else _parse_toml
    try:
        return parse(text)
    except ValueError as error:
        try:
            table = parse(text.translate(_TYPESET))
        except ValueError:
            hint = "; scenarios are TOML or JSON, not YAML" if suffix in (".yaml", ".yml") else ""
            raise ValueError(f"{error}{hint}") from None
    warnings.append("has typographic quotes, signs or spaces, which were read as plain ones")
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
