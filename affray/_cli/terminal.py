"""What the commands print. Nothing here reads markup, and control characters are shown instead of sent."""

import codecs
import io
import json
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

# Control characters, line separators, the marks that reverse the direction of text, and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_ASCII_STAND_INS = dict(zip("−–—×·’‘“”█─", "---x.''\"\"#-", strict=True)) | {"→": "->", "±": "+/-", "…": "..."}


def prepare_streams() -> None:
    """Let a terminal that lacks a character print a stand-in, instead of failing."""
    codecs.register_error("affray.stand_in", _stand_in)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # Closed by the shell, or started without a console.
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="affray.stand_in")


def printable(text: str) -> str:
    """One line that a terminal shows and does not obey: control characters, newlines too, become escapes."""
    return _UNPRINTABLE.sub(lambda match: _escape(match.group()), text)


def say(text: str = "") -> None:
    """Print lines on standard output."""
    print(_printable_lines(text))


def complain(text: str) -> None:
    """Print lines on standard error."""
    print(_printable_lines(text), file=sys.stderr)


def warn(text: str) -> None:
    complain(f"warning: {text}")


def print_json(answer: Mapping[str, object]) -> None:
    """Print one object in ASCII. JSON has no NaN or infinity, so they become null."""
    try:
        text = json.dumps(answer, allow_nan=False)
    except ValueError:
        text = json.dumps(json.loads(json.dumps(answer), parse_constant=lambda _: None))
    print(text)


def print_table(rows: Iterable[Sequence[object]], align: str = "<>") -> None:
    """Print rows of equal length in columns. `align` has < or > for each column, and its last serves for the rest."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = []
        for cell, width, side in zip(row, widths, align.ljust(len(row), align[-1]), strict=False):
            padding = " " * (width - _width(cell))
            padded.append(cell + padding if side == "<" else padding + cell)
        print("  ".join(padded).rstrip())


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(each) else 1 + (unicodedata.east_asian_width(each) in "WF") for each in text)


def _printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def _escape(character: str) -> str:
    return character.encode("unicode_escape").decode()


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    missing = error.object[error.start : error.end]
    return "".join(_ASCII_STAND_INS.get(each) or _escape(each) for each in missing), error.end
