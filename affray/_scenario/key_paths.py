"""Key paths as people type them, and the value at one."""

import re
from collections.abc import Mapping
from typing import Any

from affray._scenario import stock
from affray._scenario.references import resolve
from affray._spec import limits
from affray._spec.model import Model, to_json_data
from affray._spec.names import find, quote, suggest
from affray._spec.problems import KeyPath, refusal
from affray._spec.scenario import ScenarioFields

_STEP = re.compile(r"""\s*+(?:"([^"]*)"|'([^']*)'|([^.\["']++[^.\[]*+))\s*+((?:\[[0-9]{1,9}\])*+)\s*+(\.(?!\Z)|\Z)""")


def parse_path(text: object) -> KeyPath:
    """The keys of `teams."St. Ives".units.orc[0]`. Raises ScenarioError."""
    if not isinstance(text, str):
        raise refusal(f"a path is text such as creatures.ogre.hp, not {quote(text)}")
    path: list[str | int] = []
    place = 0
    while place < len(text) or not path:
        step = _STEP.match(text, place)
        if step is None or len(path) >= limits.NESTING:
            raise refusal(f"{quote(text)} is not a path such as creatures.ogre.hp")
        path += [step[1] or step[2] or (step[3] or "").strip(), *map(int, re.findall("[0-9]+", step[4]))]
        place = step.end()
    return tuple(path)


def list_index(path: KeyPath, depth: int, length: int) -> int:
    """The step of a path at `depth` as an index into a list: `[0]` and `.0` are the same. Raises ScenarioError."""
    step = str(path[depth])
    if not (step.isascii() and step.isdecimal() and len(step) < 10):
        raise refusal(f"is a list, so it needs an index such as [0], not {quote(step)}", *path[:depth])
    if int(step) >= length:
        raise refusal(f"is a list of {length}, counted from 0, and has no [{step}]", *path[:depth])
    return int(step)


def value_at(scenario: ScenarioFields, text: str) -> Any:
    """See `Scenario.value_at`."""
    path = parse_path(text)
    section = find(str(path[0]), stock.SECTIONS)
    unused = {section: [path[1]]} if section and path[1:] and stock.key(section, str(path[1])) else {}
    value: Any = resolve(scenario, **{name: map(str, keys) for name, keys in unused.items()})
    for depth, step in enumerate(path):
        if isinstance(value, Model):
            value = value.__dict__
        if isinstance(value, Mapping):
            key = step if step in value else find(str(step), value)
            if key is None:
                known = [*value, *(stock.tables(section) if section and depth == 1 else ())]
                raise refusal(f"unknown key{suggest(str(step), known)}", *path[: depth + 1])
            value = value[key]
        elif isinstance(value, list | tuple):
            value = value[list_index(path, depth, len(value))]
        else:
            raise refusal("is not set" if value is None else f"is {quote(value)}, and has no keys", *path[:depth])
    return to_json_data(value)
