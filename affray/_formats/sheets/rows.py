"""From the text of a sheet to its header and the rows below."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from affray._formats import limits
from affray._formats.sheets.columns import key_of
from affray._spec.limits import KINDS
from affray._spec.problems import ScenarioError, refusal

_DELIMITERS = ",;\t|"
_EXCELS_HINT = re.compile(r'"?sep=(.)"?[,;\t ]*+\n', re.IGNORECASE)
_HEADER_CHARACTERS = 2**20
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\x1a")
_NO_HEADER = (
    f"has no header in its first {limits.TITLE_ROWS} rows; a sheet needs a row of headings, such as name, hp and ac, "
    "and below it a row for each creature"
)


class Row(NamedTuple):
    """`number` is the one that a spreadsheet shows. Cells have no space around them."""

    number: int
    cells: list[str]


def has_header(text: str) -> bool:
    """Whether some text is a sheet of creatures."""
    return _header(*_without_hint(text)) is not None


def read_rows(text: str) -> tuple[Row, list[Row]]:
    """The header, and the rows below it that hold something. Raises ScenarioError."""
    text, delimiters = _without_hint(text)
    if (found := _header(text, delimiters)) is None:
        raise refusal(_NO_HEADER)
    delimiter, header = found
    rows = []
    for row in _rows(text, delimiter, skipped=header.number):
        if row.cells != header.cells:  # A long sheet may repeat it.
            rows.append(row)
        if len(rows) > KINDS:
            raise refusal(f"row {row.number}: the limit is {KINDS:,} creatures")
    return header, rows


def _without_hint(text: str) -> tuple[str, str]:
    """The text, and the delimiters that it may have. Excel does not count its `sep=` line as a row."""
    hint = _EXCELS_HINT.match(text)
    return (text[hint.end() :], hint[1]) if hint and hint[1] not in '" ' else (text, _DELIMITERS)


def _header(text: str, delimiters: str) -> tuple[str, Row] | None:
    """The delimiter and the row that give the most known headings."""
    best, most = None, 1
    for delimiter in delimiters:
        with suppress(ScenarioError):
            for row in _rows(text[:_HEADER_CHARACTERS], delimiter, last=limits.TITLE_ROWS):
                known = len({key_of(cell) for cell in row.cells if cell} - {None})
                if known > most:
                    best, most = (delimiter, row), known
    return best


def _rows(text: str, delimiter: str, skipped: int = 0, last: int | None = None) -> Iterator[Row]:
    """The rows that hold something. Quotes must match below those skipped, or one cell could swallow other rows."""
    lines, number = io.StringIO(text), 0
    titles = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    body = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=last is None)
    try:
        number = sum(1 for _ in islice(titles, skipped))
        for cells in islice(body, last):
            number += 1
            if number > limits.SHEET_ROWS:
                raise refusal(f"has more rows than the limit of {limits.SHEET_ROWS:,}")
            if "".join(cells).translate(_INVISIBLE).strip():
                yield Row(number, [cell and cell.translate(_INVISIBLE).strip() for cell in cells])
    except csv.Error as error:
        cause = f"a cell is longer than the limit of {csv.field_size_limit():,} characters, or " * (
            "limit" in str(error)
        )
        raise refusal(f'row {number + 1}: {cause}a cell that starts with " does not end with one') from None
