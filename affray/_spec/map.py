"""The battlefield, and pictures made of letters."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Self

from affray._spec import limits
from affray._spec.deferral import PrivateAttr
from affray._spec.model import about, keys_of
from affray._spec.names import fold, quote
from affray._spec.problems import Problem, ScenarioError, refusal
from affray._spec.rules import Rules
from affray._spec.values import Entry, Reader, read_each, whole

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

TERRAIN_LETTERS = ".#:~=%o"
"""A letter's place here is its terrain code."""

DOOR_LETTER = "+"
"""Only a scenario's rows have it: open ground, on which a creature of the kind DOOR stands."""
DOOR = "door"

SIDE = whole(1, limits.MAP_SIDE)

_LEGEND = ". open, # wall, : difficult, ~ water, = glass, % smoke, o low cover, + door"
_LETTERS = TERRAIN_LETTERS + DOOR_LETTER
_CELLS = {key: letter for code, letter in enumerate(TERRAIN_LETTERS) for key in (code, letter)} | {
    DOOR_LETTER: DOOR_LETTER
}
_CODES = bytes.maketrans(_LETTERS.encode(), bytes([*range(len(TERRAIN_LETTERS)), 0]))


def _read_row(row: Any) -> str:
    if isinstance(row, str):
        text = row.strip()
        # Hex maps are often drawn with a space between the cells.
        return text[::2] if text[1::2].isspace() else text
    if not isinstance(row, list | tuple):
        raise refusal(f"a row must be text or a list, not {quote(row)}")
    try:
        return "".join(map(_CELLS.__getitem__, row))
    except (KeyError, TypeError):
        x = next(x for x, cell in enumerate(row) if not isinstance(cell, str | int | float) or cell not in _CELLS)
    raise refusal(f"{quote(row[x])} is not a terrain letter, or a code from 0 to {len(TERRAIN_LETTERS) - 1}", x)


def read_picture(value: Any, letters: str, legend: str, most: int) -> tuple[str, ...]:
    """Rows of equal length, from text, a list of rows or an array. Raises ScenarioError."""
    if isinstance(value, str):
        value = value.strip().splitlines()
    elif getattr(value, "ndim", 0):
        value = list(value)
    if not isinstance(value, list | tuple):
        raise refusal(f"must be lines of text or a list of rows, not {quote(value)}")
    if len(value) > most:
        raise refusal(f"has {len(value):,} rows; the limit is {most:,}")
    given = (row.tolist() if hasattr(row, "tolist") else row for row in value)
    rows: list[str] = read_each(enumerate(given), _read_row)
    widths = [len(row) for row in rows]
    width = max(dict.fromkeys(widths), key=widths.count, default=0)
    if not 0 < width <= most:
        raise refusal(f"rows must have from 1 to {most:,} cells, not {width:,}")
    unknown = re.compile(f"[^{re.escape(letters)}]")
    problems = []
    for y, row in enumerate(rows):
        if len(row) != width:
            problems.append(Problem((y,), f"the rows are ragged: this one has {len(row)} cells, others have {width}"))
        if stray := unknown.search(row):
            place = f"x = {stray.start()}, y = {y}"
            problems.append(Problem((y,), f"unknown letter {quote(stray[0])} at {place}; the letters are {legend}"))
    if problems:
        raise ScenarioError(problems)
    return tuple(rows)


def _read_rows(value: Any) -> tuple[str, ...]:
    if isinstance(value, tuple) and not value:
        return ()
    return read_picture(value, _LETTERS, _LEGEND, limits.MAP_SIDE)


class Map(Entry):
    """The battlefield: an open field of a width and a height, or rows of terrain."""

    width: Annotated[int, SIDE] = about(24, "Cells from left to right.")
    height: Annotated[int, SIDE] = about(16, "Cells from top to bottom.")
    rows: Annotated[Sequence[str], Reader(_read_rows, {"type": ["string", "array"]})] = about(
        (), f"The terrain, a line for each row: {_LEGEND}. Left out: all open."
    )

    _picture: "Callable[[], NDArray[np.uint8] | None] | None" = PrivateAttr(None)

    @classmethod
    def _rule_called(cls, key: str) -> str | None:
        return keys_of(Rules).get(fold(key))

    @classmethod
    def from_array(cls, terrain: "ArrayLike") -> Self:
        """A map from an array or nested lists, indexed [y, x], of terrain letters or codes.

        The codes are 0 open, 1 wall, 2 difficult, 3 water, 4 glass, 5 smoke and 6 low cover. A door has only its
        letter. Raises ScenarioError.
        """
        return cls(rows=read_picture(terrain, _LETTERS, _LEGEND, limits.MAP_SIDE))

    def to_array(self) -> "NDArray[np.uint8]":
        """The terrain codes, in a new array indexed [y, x]. The ground under a door is open."""
        import numpy as np

        return np.frombuffer(bytearray(self._codes()), np.uint8).reshape(self.height, self.width)

    def picture(self) -> "NDArray[np.uint8] | None":
        """A Tiled map drawn from its images, in a new RGBA array, indexed [y, x, channel], that just holds the cells.

        It reads the files again. None for any other map, such as one from a save, and if a file is missing or bad.
        Raises AffrayError if a Tiled map is to be drawn without the demo extra.
        """
        return self._picture() if self._picture else None

    def _codes(self) -> bytes:
        """Row by row."""
        return "".join(self.rows).encode().translate(_CODES) or bytes(self.width * self.height)

    def _door_count(self) -> int:
        return sum(row.count(DOOR_LETTER) for row in self.rows if DOOR_LETTER in row)

    def _doors(self) -> Iterator[tuple[int, int]]:
        """Their cells, row by row."""
        for y, row in enumerate(self.rows):
            if DOOR_LETTER in row:
                yield from ((x, y) for x, letter in enumerate(row) if letter == DOOR_LETTER)

    def __repr_args__(self) -> Iterator[tuple[str, Any]]:
        # Rows give the size themselves; an open field always states it.
        others = {name: value for name, value in super().__repr_args__() if name not in ("width", "height")}
        return iter((others if self.rows else {"width": self.width, "height": self.height, **others}).items())

    @classmethod
    def _file_keys(cls) -> tuple[str, ...]:
        return ("scale", "file", "layers")

    @classmethod
    def _prepare(cls, fields: dict[str, Any]) -> dict[str, Any]:
        if "file" in fields:
            raise refusal("works only in a file that is loaded, or as a change by path", "file")
        if "layers" in fields:
            raise refusal("names the layers of a Tiled map, and there is no file", "layers")
        [rows] = read_each([("rows", fields.get("rows", ()))], _read_rows)
        if "scale" in fields:
            [scale] = read_each([("scale", fields.pop("scale"))], SIDE.read)
            if not rows:
                raise refusal("enlarges rows, and there are none", "scale")
            if (side := scale * max(len(rows), len(rows[0]))) > limits.MAP_SIDE:
                raise refusal(f"makes a side of {side:,} cells; the limit is {limits.MAP_SIDE:,}", "scale")
            wide = ["".join(letter * scale for letter in row) for row in rows]
            rows = tuple(row for row in wide for _ in range(scale))
        if not rows:
            return fields
        drawn = {"width": len(rows[0]), "height": len(rows)}
        for key, cells in drawn.items():
            if read_each([(key, fields.get(key, cells))], SIDE.read) != [cells]:
                raise refusal(f"is {quote(fields[key])}, but the rows make it {cells}; leave it out", key)
        return {**fields, **drawn, "rows": rows}
