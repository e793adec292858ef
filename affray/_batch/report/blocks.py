"""The parts that a report is made of. All their text is plain: whoever shows it escapes it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, TypeAlias

Line = tuple[str, str]  # A label, and what follows it.


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str  # A < or a > for each column; the last serves for the rest.
    marked: Collection[int] = ()  # Rows that stand out.


Paragraph = str | Table  # A terminal can show these.


class Verdict(NamedTuple):
    text: str


class Heading(NamedTuple):
    text: str
    level: int = 3


class Plot(NamedTuple):
    caption: str
    svg: bytes


class Code(NamedTuple):
    """Something to copy, letter for letter."""

    label: str
    text: str


class Items(NamedTuple):
    lines: Sequence[Line]


class StatBlock(NamedTuple):
    name: str
    subtitle: str
    parts: Sequence[tuple[str, Sequence[Line]]]  # Each has a title, which may be empty.


class Folded(NamedTuple):
    """Shown when the reader asks."""

    summary: str
    blocks: Sequence["Block"]


Block: TypeAlias = Paragraph | Verdict | Heading | Plot | Code | Items | StatBlock | Folded
