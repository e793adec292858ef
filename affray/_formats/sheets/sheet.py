"""A sheet as a scenario's table, and the cell that each key comes from."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from affray._formats import limits
from affray._formats.foreign import by_suffix
from affray._formats.sheets.attacks import weapon_keys_in
from affray._formats.sheets.cells import is_blank, is_date, is_list, keys_in
from affray._formats.sheets.columns import OF_THE_ATTACK, Column, columns_of, letters, nearly
from affray._formats.sheets.rows import Row, read_rows
from affray._formats.text import read_text
from affray._spec.creatures import Creature
from affray._spec.limits import MULTIATTACK
from affray._spec.names import fold, quote
from affray._spec.problems import KeyPath, Problem, ScenarioError, refusal
from affray._spec.values import ABILITIES, NAME, number
from affray._spec.weapons import Weapon

_DATE = "looks like a date, which a spreadsheet makes of 1/4 or 5/15; format the column as text and type it again"
_SUMMARIES = ("total", "totals", "grandtotal", "sum", "average", "averages")
_LEAST_SCORE = 8
_OFTEN_FRACTIONS = ("cr", "challenge", "challengerating")


class Sheet:
    """What could be read of a sheet. Raises ScenarioError only if its rows or its header cannot be.

    `places` has the row of each entry, and the row and column of its keys, by their paths in `table`.
    """

    def __init__(self, path: Path) -> None:
        self.file = str(path)
        if verdict := by_suffix(path):
            raise refusal(verdict, file=self.file)
        text, self.warnings = read_text(path, limits.SHEET_BYTES)
        self.problems: list[Problem] = []
        self.places: dict[KeyPath, str] = {}
        self._creatures: dict[str, dict[str, Any]] = {}
        self._weapons: dict[str, dict[str, Any]] = {}
        self._rows_by_name: dict[str, int] = {}
        try:
            header, rows = read_rows(text)
            self._width = len(header.cells)
            columns = self._columns(header, rows)
        except ScenarioError as error:
            raise ScenarioError(problem._replace(file=self.file) for problem in error.problems) from None
        self._keyed = [column for column in columns if column.key not in (None, "name")]
        self._names = next(column for column in columns if column.key == "name")
        if rows and fold(total := _cell(rows[-1], self._names)).rstrip(":") in _SUMMARIES:
            self._warn(rows.pop(), self._names, f"{quote(total)} is taken to sum up the sheet, and is left out")
        self._others: dict[str, Column] = {}
        for column in columns:
            if column.key is None:
                self._others[column.heading if column.heading not in ("", *self._others) else str(column)] = column
            self._doubt(header, column, rows)
        for row in rows:
            self._add(row)
        if not rows:
            self.warnings.append(Problem((), f"has no creatures below its header, in row {header.number}", self.file))

    @property
    def table(self) -> dict[str, Any]:
        """The entries, by section."""
        return {"creatures": self._creatures} | ({"weapons": self._weapons} if self._weapons else {})

    def faults(self) -> Iterator[Problem]:
        """What is wrong with each entry by itself."""
        for section, model, entries in (("creatures", Creature, self._creatures), ("weapons", Weapon, self._weapons)):
            for name, entry in entries.items():
                inherited: dict[str, Any] = {"hp": 1} if "extends" in entry else {}
                try:
                    model(**inherited | {key: value for key, value in entry.items() if key != "extends"})
                except ScenarioError as error:
                    for path, message, _ in error.problems:
                        place = self.places.get((section, name, *path[:1])) or self.places[section, name]
                        yield Problem((section, name, *path), f"{place}: {message}", self.file)

    def _columns(self, header: Row, rows: list[Row]) -> list[Column]:
        """Those that have a heading or hold something. Raises ScenarioError."""
        filled = {index for row in (header, *rows) for index, cell in enumerate(row.cells[: self._width]) if cell}
        if len(filled) > limits.SHEET_COLUMNS:
            raise refusal(f"has {len(filled):,} columns; the limit is {limits.SHEET_COLUMNS}")
        columns = columns_of({index: header.cells[index] for index in sorted(filled)})
        read = (len(_cell(row, column)) for column in columns if column.key for row in rows)
        if (length := sum(read)) > limits.READ_CHARACTERS:
            raise refusal(f"has {length:,} characters in the columns of keys; the limit is {limits.READ_CHARACTERS:,}")
        first: dict[str, Column] = {}
        problems = []
        for column in columns:
            if column.key is None or (other := first.setdefault(column.key, column)) is column:
                continue
            if fold(other.heading) == fold(column.heading) or not is_list(column.key):
                problems.append(f"row {header.number}, {column}: {other} gives {column.key} too; rename one")
        for key in ("name", *(() if "extends" in first else ("hp",))):
            if key not in first:
                guess = next((column for column in columns if not column.key and nearly(column.heading) == key), None)
                problems.append(f"row {header.number}: no column is headed {key}{f'; is it {guess}?' if guess else ''}")
        if problems:
            raise ScenarioError(Problem((), message) for message in problems)
        return columns

    def _doubt(self, header: Row, column: Column, rows: list[Row]) -> None:
        """Warn of a column that may not be read as it was meant."""
        heading = fold(column.heading)
        if column.key is None and (key := nearly(column.heading)):
            self._warn(header, column, f"is not a key, and goes to meta; did you mean {quote(key)}?")
        if heading in _OFTEN_FRACTIONS and (row := next((row for row in rows if is_date(_cell(row, column))), None)):
            self._warn(row, column, f"{quote(_cell(row, column))} {_DATE}")
        if column.key in ABILITIES and "score" not in heading and "mod" not in heading:
            numbers = [number(text) for row in rows if not is_blank(text := _cell(row, column))]
            if sum((each or 0) >= _LEAST_SCORE for each in numbers) > len(numbers) / 2:
                advice = f"if these are scores, head it {quote(f'{column.heading} score')}"
                self._warn(header, column, f"is read as modifiers; {advice}")

    def _add(self, row: Row) -> None:
        if stray := next((index for index in range(self._width, len(row.cells)) if row.cells[index]), None):
            message = "is beyond the last heading; a cell that holds the separator, as a list may, needs quotes"
            self._refuse(f"row {row.number}, column {letters(stray)}", f"{quote(row.cells[stray])} {message}")
        if (name := self._name(row)) is None:
            return
        creature: dict[str, Any] = {}
        weapon: dict[str, Any] = {}
        own, attack = ("creatures", name), ("weapons", f"{name} attack")
        self.places[own] = self.places[attack] = f"row {row.number}, {self._names}"
        for column in self._keyed:
            entry, path = (weapon, attack) if column.key in OF_THE_ATTACK else (creature, own)
            place = f"row {row.number}, {column}"
            self.places.setdefault((*path, str(column.key)), place)
            try:
                for key, value in _keys_in(column, _cell(row, column)).items():
                    entry[key] = _joined(key, entry[key], value) if key in entry else value
                    self.places[(*path, key)] = place
            except ScenarioError as error:
                self._refuse(place, error.problems[0].message, *path, str(column.key))
                entry |= {"hp": 1} if column.key == "hp" else {}  # Or it would be reported again, as missing.
        if weapon.keys() - {"reach"}:
            self._arm(creature, attack[1], weapon)
        if meta := {heading: text for heading, column in self._others.items() if (text := _cell(row, column))}:
            creature["meta"] = meta
        self._creatures[name] = creature

    def _name(self, row: Row) -> str | None:
        place, text = f"row {row.number}, {self._names}", _cell(row, self._names)
        try:
            name: str = NAME.read(text)
        except ScenarioError as error:
            self._refuse(place, error.problems[0].message if text else "is empty, and each creature needs a name")
            return None
        if (first := self._rows_by_name.setdefault(fold(name), row.number)) != row.number:
            self._refuse(place, f"{quote(name)} is also the name in row {first}")
            return None
        return name

    def _arm(self, creature: dict[str, Any], name: str, weapon: dict[str, Any]) -> None:
        """Put the printed weapon in its hand. A `multiattack` that is a number is so many attacks with it."""
        if "damage" not in weapon:
            place = self.places.get(("weapons", name, "damage")) or self.places["weapons", name]
            self.warnings.append(Problem((), f"{place}: the attack has no damage", self.file))
        self._weapons[name] = weapon | {"damage_ability": "none"}
        others = creature.get("weapons", [])
        creature["weapons"] = [name, *others] if isinstance(others, list) else others
        match creature.get("multiattack"):
            case [text] if (count := number(text)) is not None and count in range(MULTIATTACK + 1):
                creature["multiattack"] = [name] * int(count) if count > 1 else []

    def _warn(self, row: Row, column: Column, message: str) -> None:
        self.warnings.append(Problem((), f"row {row.number}, {column}: {message}", self.file))

    def _refuse(self, place: str, message: str, *path: str) -> None:
        self.problems.append(Problem(path, f"{place}: {message}", self.file))


def _cell(row: Row, column: Column) -> str:
    return row.cells[column.number] if column.number < len(row.cells) else ""


def _keys_in(column: Column, text: str) -> dict[str, Any]:
    if is_blank(text) or column.key is None:
        return {}
    if len(text) > limits.CELL_LENGTH:
        raise refusal(f"is longer than the limit of {limits.CELL_LENGTH:,} characters")
    if is_date(text):
        raise refusal(f"{quote(text)} {_DATE}")
    if column.key in OF_THE_ATTACK:
        return weapon_keys_in(column.key, text)
    return keys_in(column.key, text, column.heading)


def _joined(key: str, old: Any, new: Any) -> Any:
    """What two cells give for one key. Raises ScenarioError if they disagree."""
    if is_list(key) and isinstance(old, list) and isinstance(new, list):
        return old + new
    if isinstance(old, dict) and isinstance(new, dict):
        return old | new
    if fold(str(old)) != fold(str(new)):
        raise refusal(f"another cell of this row gives another {key}")
    return new
