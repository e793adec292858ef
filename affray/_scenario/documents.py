"""A scenario as it is written: plain tables with their includes merged, and where each came from."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from affray._scenario import files
from affray._scenario.inheritance import extends_itself, merged, without
from affray._scenario.stock import SECTIONS
from affray._spec import limits
from affray._spec.model import recognise, to_json_data
from affray._spec.names import find, fold, quote, suggest
from affray._spec.problems import KeyPath, Problem, ScenarioError, refusal
from affray._spec.scenario import ScenarioFields
from affray._spec.values import number

if TYPE_CHECKING:
    from affray._formats.tiled import Level

_NOT_INHERITED = ("format", "name", "description")


def folded(path: KeyPath) -> KeyPath:
    """What the spellings of one path share."""
    return tuple(fold(key) if isinstance(key, str) else key for key in path)


class Drawing(NamedTuple):
    """A Tiled map that has been written into a document. It is kept, so that a change does not need the file again."""

    written: "Document"  # Without the map's units, and without the changes to them.
    name: str
    layers: Any
    file: str
    level: "Level"
    picture: Callable[[], Any]


@dataclass(frozen=True)
class Document:
    """`data` has only known keys at the top, in their standard spelling. It is shared, and never changed in place.

    `origins` has the files of keys, by folded path. `places` has, by file and folded path, where a key is in a file
    that does not spell it out: a row of a sheet, or an object of a map.
    """

    data: dict[str, Any]
    file: str = ""
    origins: dict[KeyPath, str] = field(default_factory=dict)
    problems: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()
    places: dict[tuple[str, KeyPath], str] = field(default_factory=dict)
    changes: tuple[tuple[KeyPath, Any], ...] = ()  # The values that were set by path since it was read, in order.
    drawing: Drawing | None = None

    @staticmethod
    def from_data(data: Mapping[str, Any]) -> "Document":
        """Raises ScenarioError for data that has no plain form, or that includes files by path."""
        if not isinstance(data, Mapping):
            raise refusal(f"a scenario must be a table, not {quote(data)}")
        return _with_includes(_document(data, ""), None, (), {})

    @staticmethod
    def from_file(source: str | os.PathLike[str]) -> "Document":
        """Raises ScenarioError if the file or one that it includes cannot be read."""
        path = files.locate(source)
        if path in files.rule_sets().values():
            advice = f"write one that has include = {quote(path.stem)} and two [teams]"
            raise refusal(f"is a set of rules, not a scenario; {advice}", file=path.stem)
        return _read(path, (), {})

    @property
    def changed_file(self) -> str:
        """What stands for the file of a key that was set by path."""
        return f"{self.file} (as changed)" if self.file else ""

    def is_included(self, path: KeyPath) -> bool:
        """Whether the key comes from another file."""
        return self.placed(Problem(path, "")).file not in (self.file, self.changed_file)

    def placed(self, problem: Problem) -> Problem:
        """The problem, with the file that holds its key."""
        path = folded(problem.path)
        prefixes = [path[:length] for length in range(len(path), 0, -1)]
        origin = next((self.origins[prefix] for prefix in prefixes if prefix in self.origins), self.file)
        if problem.file:
            return problem
        place = next((self.places[origin, prefix] for prefix in prefixes if (origin, prefix) in self.places), None)
        return Problem(problem.path, f"{place}: {problem.message}" if place else problem.message, origin)


def _document(table: Mapping[str, Any], file: str) -> Document:
    try:
        table = to_json_data(table)
    except ScenarioError as error:
        raise ScenarioError(problem._replace(file=file) for problem in error.problems) from None
    data, problems = recognise(ScenarioFields, without(table, "$schema"))
    if (version := number(data.get("format")) or 0) > limits.FORMAT:
        message = f"this is format {quote(version)}, and this affray reads up to {limits.FORMAT}; upgrade affray"
        raise refusal(message, "format", file=file)
    return Document(data, file, problems=tuple(problem._replace(file=file) for problem in problems))


def _read(path: Path, chain: tuple[str, ...], finished: dict[str, Document]) -> Document:
    """`chain` holds the real paths of the files that led here, and `finished` those already read."""
    table, warnings = files.read(path)
    own = replace(_document(table, str(path)), warnings=tuple(warnings))
    _anchor_sprites(own.data, path)
    return _with_includes(own, path.parent, (*chain, os.path.realpath(path)), finished)


def _read_sheet(path: Path) -> Document:
    from affray._formats.sheets import Sheet  # Late, since most scenarios have no sheet.

    sheet = Sheet(path)
    places = {(sheet.file, folded(key)): place for key, place in sheet.places.items()}
    data = _document(sheet.table, sheet.file).data
    _anchor_sprites(data, path)
    return Document(data, sheet.file, {}, tuple(sheet.problems), tuple(sheet.warnings), places)


def _anchor_sprites(data: dict[str, Any], path: Path) -> None:
    """Make their paths whole, so that they hold in whatever file extends, saves or exports the creature."""
    creatures = data.get("creatures")
    for entry in creatures.values() if isinstance(creatures, dict) else ():
        key = find("sprite", entry) if isinstance(entry, dict) else None
        if key and isinstance(given := entry[key], str) and given.strip() and "\0" not in given:
            entry[key] = str(path.absolute().parent / os.path.expanduser(given.strip().replace("\\", "/")))


def _with_includes(
    own: Document, folder: Path | None, chain: tuple[str, ...], finished: dict[str, Document]
) -> Document:
    """Data that is in no file has no `folder`, and can include only what is bundled."""
    includes = own.data.pop("include", None)
    if includes is None:
        return own
    base = Document({})
    problems = []
    for index, name in enumerate(includes if isinstance(includes, list) else [includes]):
        try:
            path = _bundled(name) if folder is None else files.locate(name, folder)
            base = _layered(base, _included(path, chain, finished))
        except ScenarioError as error:
            here = [
                Problem(("include", index), f"{each.file}: {each.message}".removeprefix(": "), own.file)
                for each in error.problems
                if not each.path
            ]
            problems += [*here, *(each for each in error.problems if each.path)]
    if problems:
        raise ScenarioError([*problems, *own.problems])
    return _layered(base, own)


def _bundled(name: Any) -> Path:
    known = files.rule_sets() | files.bundled()
    if not isinstance(name, str):
        raise refusal(f"must be a bundled name, not {quote(name)}")
    if key := find(name, known):
        return known[key]
    raise refusal(f"{quote(name)} is not bundled, and a path works only in a file that is loaded{suggest(name, known)}")


def _included(path: Path, chain: tuple[str, ...], finished: dict[str, Document]) -> Document:
    real = os.path.realpath(path)
    if real in chain:
        circle = (*chain[chain.index(real) :], real)
        raise refusal(f"the files include each other in a circle: {' -> '.join(map(os.path.basename, circle))}")
    if real in finished:
        # A set of rules counts only the first time, so that it undoes no change that was made to it since.
        return Document({}) if path in files.rule_sets().values() else finished[real]
    if not path.is_file():
        raise refusal("is not a regular file", file=str(path))
    if len(chain) > limits.INCLUDE_DEPTH or len(finished) >= limits.INCLUDED_FILES:
        raise refusal(f"the limit is {limits.INCLUDED_FILES} included files, {limits.INCLUDE_DEPTH} deep")
    # Held as empty meanwhile, so that a file that fails is read and reported once.
    finished[real] = Document({})
    finished[real] = _read_sheet(path) if files.is_sheet(path) else _read(path, chain, finished)
    return finished[real]


def _layered(base: Document, top: Document) -> Document:
    """`top` over `base`. Entries and the map replace their namesakes whole; rules merge key by key."""
    data = without(base.data, *_NOT_INHERITED)
    origins = dict(base.origins)
    for key, value in top.data.items():
        old = data.get(key)
        if key == "map" or not isinstance(old, dict) or not isinstance(value, dict):
            data[key] = value
            origins = {path: file for path, file in origins.items() if path[0] != key}
            origins[(key,)] = top.origins.get((key,), top.file)
            continue
        data[key] = _replaced(old, value, key in SECTIONS) if key != "rules" else merged(old, value)
        origins |= {(key, fold(name)): top.placed(Problem((key, name), "")).file for name in value}
    problems = tuple(dict.fromkeys(base.problems + top.problems))
    warnings = tuple(dict.fromkeys(base.warnings + top.warnings))
    origins |= {path: file for path, file in top.origins.items() if len(path) > 1}
    return Document(data, top.file, origins, problems, warnings, base.places | top.places)


def _replaced(old: dict[str, Any], new: dict[str, Any], can_extend: bool) -> dict[str, Any]:
    table = dict(old)
    spellings = {fold(name): name for name in old}
    for name, entry in new.items():
        key = spellings.pop(fold(name), name)
        if can_extend and key in old and extends_itself(name, entry):
            entry = merged(old[key], without(entry, "extends"))
        table[key] = entry
    return table
