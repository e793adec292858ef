"""Other programs' files as the text of scenario files, which is known to load."""

import tomllib
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from affray._formats.foreign import by_data
from affray._formats.sheets import Sheet
from affray._scenario import files
from affray._scenario.scenario import Scenario
from affray._spec.problems import Problem, ScenarioError, refusal
from affray._srd import Record, Shelf, Source, are_records, bestiary, read_records
from affray._toml import comment, entry_text, table_text

MONSTER_FILE_BYTES = 16 * 2**20
_RULES = {"include": "srd5"}
_MOST_TRIES = 4


class Converted(NamedTuple):
    text: str
    dropped: Mapping[str, Sequence[str]]  # By creature.
    warnings: Sequence[str]


def convert(path: Path) -> Converted:
    """The SRD's monsters, or a spreadsheet. Raises ScenarioError."""
    if files.is_sheet(path):
        return _from_sheet(Sheet(path))
    data, warnings = files.parse(path, MONSTER_FILE_BYTES)
    if not are_records(data):
        unknown = "holds no monsters with hit_points and armor_class, as those of 5e-SRD-Monsters.json have"
        raise refusal(by_data(path, data) or unknown, file=str(path))
    return _from_records(read_records(data, str(path)), str(path))._replace(warnings=[*map(str, warnings)])


def _loaded(table: Mapping[str, Any]) -> Scenario:
    """With the least that makes it a scenario."""
    return Scenario.from_dict({**table, "rules": {"victory": "host"}, "teams": {"nobody": {}}})


def _from_records(records: Sequence[Record], file: str) -> Converted:
    """A trait or an action whose numbers pass a limit of the engine is dropped, with the reason."""
    rules, refused = _loaded(_RULES), dict[Source, str]()
    for attempt in count(1):
        shelf = Shelf(rules, refused)
        entries, dropped = bestiary(records, shelf)
        text = (
            comment("Include this file in a scenario, and field its creatures by name.") + table_text(_RULES) + entries
        )
        try:
            _loaded(tomllib.loads(text))
            break
        except ScenarioError as error:
            if attempt == _MOST_TRIES or not (faulty := shelf.blame(error.problems)):
                raise ScenarioError(each._replace(file=file) for each in error.problems) from None
            refused |= faulty
    return Converted(text, dropped, ())


def _from_sheet(sheet: Sheet) -> Converted:
    """It includes `srd5` only if it names something of those rules."""
    if problems := [*sheet.problems, *sheet.faults()]:
        raise ScenarioError(problems)
    if not sheet.table["creatures"]:
        raise refusal("has no creatures below its header", file=sheet.file)
    text = "\n".join(entry_text(key, *entry) for key, table in sheet.table.items() for entry in table.items())
    try:
        scenario = _loaded(tomllib.loads(text))
    except ScenarioError:
        text = f"{table_text(_RULES)}\n{text}"
        try:
            scenario = _loaded(tomllib.loads(text))
        except ScenarioError as error:
            raise ScenarioError(_placed(each, sheet) for each in error.problems) from None
    dropped = {name: creature.dropped for name, creature in scenario.creatures.items()}
    return Converted(text, dropped, [*map(str, sheet.warnings)])


def _placed(problem: Problem, sheet: Sheet) -> Problem:
    place = sheet.places.get(problem.path[:3]) or sheet.places.get(problem.path[:2])
    return Problem(problem.path, f"{place}: {problem.message}" if place else problem.message, sheet.file)
