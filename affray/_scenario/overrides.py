"""Values set by path, as `--set` and `with_changes` do."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from affray._scenario import stock
from affray._scenario.build import build
from affray._scenario.documents import Document, folded
from affray._scenario.inheritance import Inheritance, without
from affray._scenario.key_paths import list_index, parse_path
from affray._scenario.levels import DRAWN_INTO, with_level
from affray._scenario.references import resolve
from affray._scenario.units import groups
from affray._spec.map import DOOR
from affray._spec.model import recognise, to_json_data
from affray._spec.names import find, fold, nearest, quote, suggest
from affray._spec.problems import KeyPath, Problem, ScenarioError, refusal
from affray._spec.scenario import AnyScenario, ScenarioFields

Changes = Mapping[str, Any] | Iterable[str]
_Step = tuple[KeyPath, Any]

UNUSED = "nothing in the scenario uses it"
_ASSIGNMENT = re.compile(r"""((?:"[^"]*"|[^="])*+)=(.*)""", re.DOTALL)
_RIVALS: dict[KeyPath, tuple[str, ...]] = {
    ("map", "file"): ("rows", "scale", "width", "height"),
    ("map", "rows"): ("file", "layers"),
}
_UNIT_DEPTH = 4  # Of teams.NAME.units.KIND.


def build_with(model: type[AnyScenario], document: Document, changes: Changes) -> AnyScenario:
    """The scenario that a document makes after some changes. Raises ScenarioError."""
    if isinstance(changes, str):
        changes = [changes]
    if not isinstance(changes, Iterable):
        raise refusal(f'changes are a mapping of path to value or a list of "PATH=VALUE", not {quote(changes)}')
    label = document.changed_file
    steps: list[_Step] = []
    problems: list[Problem] = []
    for change in changes:
        try:
            text, value = (change, changes[change]) if isinstance(changes, Mapping) else parse_assignment(change)
            path = _standard(parse_path(text))
            steps.append((path, to_json_data(value, path)))
        except ScenarioError as error:
            problems += [problem._replace(file=label) for problem in error.problems]
    changed = _changed(document, steps)
    made = list(_entries_made(document, changed, [path for path, _ in steps]))
    problems += [problem._replace(file=label) for each in made for problem in _misspelt(document, changed, *each)]
    scenario = build(model, replace(changed, problems=(*changed.problems, *problems)))
    if unused := [each for each in made if _is_unused(resolve(scenario), *each)]:
        scenario._warnings += tuple(str(Problem(each, UNUSED, label)) for each in unused)
    return scenario


def _changed(document: Document, steps: list[_Step]) -> Document:
    """Changes to units come after a Tiled map has added its own, and the others before it is read.

    So one that has such a map starts again from what was written, and makes the earlier changes too.
    """
    start = document.drawing.written if document.drawing else document
    pending = [*document.changes[len(start.changes) :], *steps]
    changed = with_level(_applied(start, [each for each in pending if each[0][0] not in DRAWN_INTO]), document.drawing)
    changed = _applied(changed, [each for each in pending if each[0][0] in DRAWN_INTO])
    drawing = changed.drawing and changed.drawing._replace(written=start)
    return replace(changed, changes=(*document.changes, *steps), drawing=drawing)


def _applied(document: Document, steps: list[_Step]) -> Document:
    data, origins, problems = document.data, dict(document.origins), list(document.problems)
    for path, value in steps:
        try:
            data = _set(_with_entry(_without_rival(data, path, value), path), path, 0, value)
        except ScenarioError as error:
            problems += [problem._replace(file=document.changed_file) for problem in error.problems]
        else:
            if document.drawing and len(path) <= _UNIT_DEPTH:  # What the map put there is gone.
                origins = {key: file for key, file in origins.items() if key[: len(path)] != folded(path)}
            origins[folded(path)] = document.changed_file
    return replace(document, data=data, origins=origins, problems=tuple(problems))


def _without_rival(data: dict[str, Any], path: KeyPath, value: Any) -> dict[str, Any]:
    """Setting a map's file takes out its rows, and the other way round."""
    rivals = _RIVALS.get(folded(path))
    if rivals and value is not None and isinstance(data.get("map"), dict):
        return {**data, "map": without(data["map"], *rivals)}
    return data


def parse_assignment(text: object) -> tuple[str, Any]:
    """The path and the value of "PATH=VALUE". Raises ScenarioError."""
    path, value = split_assignment(text)
    return path, parse_value(value)


def split_assignment(text: object) -> tuple[str, str]:
    """The two sides of "PATH=VALUE", as text. Raises ScenarioError."""
    match = _ASSIGNMENT.fullmatch(text) if isinstance(text, str) else None
    if match is None:
        raise refusal(f"a change is written PATH=VALUE, such as creatures.ogre.hp=80, not {quote(text)}")
    return match[1], match[2]


def parse_value(text: str) -> Any:
    """A value in TOML or JSON, or else the text itself."""
    with suppress(ValueError, RecursionError):
        # Inside a list, whatever follows the value is an error, and not a comment or another key.
        [value] = tomllib.loads(f"value = [{text}]")["value"]
        return value
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return text.strip()


def _standard(path: KeyPath) -> KeyPath:
    known, problems = recognise(ScenarioFields, {str(path[0]): None})
    if problems:
        raise ScenarioError(problems)
    if "include" in known:
        raise refusal("cannot be changed once the file is read", "include")
    return (*known, *path[1:])


def _with_entry(data: dict[str, Any], path: KeyPath) -> dict[str, Any]:
    """The data, with a copy of whatever stock or inherited value the path leads into."""
    section = str(path[0])
    entries = data.get(section) or {}
    if section not in stock.SECTIONS or len(path) < 3 or not isinstance(entries, dict):
        return data
    name = find(str(path[1]), entries)
    if name is None:
        key = stock.key(section, str(path[1]))
        return {**data, section: {**entries, key: stock.tables(section)[key]}} if key else data
    entry = entries[name]
    if len(path) > 3 and isinstance(entry, dict):
        with suppress(ScenarioError):  # `build` reports a broken `extends`.
            inherited = Inheritance(section, entries).flattened(name)
            if key := find(str(path[2]), inherited):
                entry = {**entry, find(key, entry) or key: inherited[key]}
    return {**data, section: {**entries, name: entry}}


def _set(node: Any, path: KeyPath, depth: int, value: Any) -> Any:
    """A copy of `node` with the value set. What the path does not pass through is shared."""
    if depth == len(path):
        return value
    step = path[depth]
    if isinstance(step, int) and node is not None and not isinstance(node, list):
        node = [node]
    if isinstance(node, list):
        index = list_index(path, depth, len(node))
        item = _set(node[index], path, depth + 1, value)
        return [*node[:index], *([] if item is None else [item]), *node[index + 1 :]]
    if isinstance(step, int) or not isinstance(node, dict | None):
        raise refusal("is not set" if node is None else f"is {quote(node)}, and has no keys", *path[:depth])
    table = node or {}
    key = step if "meta" in folded(path[:depth]) else find(step, table) or step
    return {**table, key: _set(table.get(key), path, depth + 1, value)}


def _entries_made(before: Document, after: Document, paths: list[KeyPath]) -> Iterator[tuple[str, str]]:
    """The entries, by section and key, that exist only because a key within them was set."""
    whole = {folded(path) for path in paths if len(path) <= 2}
    for section, name in dict.fromkeys((str(path[0]), fold(str(path[1]))) for path in paths if len(path) > 2):
        old, new = before.data.get(section) or {}, after.data.get(section)
        if section not in stock.SECTIONS or whole & {(section,), (section, name)} or not isinstance(new, dict):
            continue
        if not find(name, old) and (key := find(name, new)) and isinstance(new[key], dict):
            yield section, key


def _misspelt(before: Document, after: Document, section: str, name: str) -> Iterator[Problem]:
    """A new entry that a typo in a path must have made: left alone, the change would silently do nothing."""
    known = [*(before.data.get(section) or ()), *stock.tables(section)]
    entry = after.data[section][name]
    if find(name, known) or find("extends", entry):
        return
    if section == "teams":
        idle = not (find("units", entry) or find("waves", entry))
    else:
        idle = nearest(name, known) is not None and not _is_named_twice(name, after.data)
    if idle:
        yield Problem((section, name), f"unknown {stock.noun(section)}{suggest(name, known)}")


def _is_unused(resolved: ScenarioFields, section: str, name: str) -> bool:
    if section == "teams" or (section, name) == ("weapons", "unarmed"):
        return False
    if section == "hazards" and resolved.hazards[find(name, resolved.hazards) or name].cells:
        return False
    if section == "creatures" and find(name, (group.kind for group in groups(resolved))):
        return False
    bodies = [creature.body for creature in resolved.creatures.values()]  # The default one is not written out.
    return not _is_named_twice(name, [resolved.to_dict(), bodies, [DOOR] if resolved.map._door_count() else []])


def _is_named_twice(name: str, data: Any) -> bool:
    """Whether something beside an entry's own key names it."""
    return sum(fold(word) == fold(name) for word in _words(data)) > 1


def _words(node: Any) -> Iterator[str]:
    """Every key and text in some data."""
    if isinstance(node, str):
        yield node
    elif isinstance(node, dict | list):
        for item in [*node, *without(node, "map").values()] if isinstance(node, dict) else node:
            yield from _words(item)
