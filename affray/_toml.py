"""Writing scenario files that a person will read and edit."""

import re
import textwrap
from collections.abc import Mapping
from typing import Any

from affray._spec.names import printable

_WIDTH = 120
# The library gives each item of a list a line, and never breaks a line within a string.
_LIST = re.compile(r"^(.* = )\[\n((?: {4}[^ \n].*,\n)+)\]$", re.MULTILINE)


def comment(text: str) -> str:
    """Whole lines. Control characters are written as escapes, so nothing in the text can end the comment."""
    return "".join(f"# {line}\n" for line in textwrap.wrap(printable(text), _WIDTH - 2, subsequent_indent="  "))


def table_text(table: Mapping[str, Any]) -> str:
    import tomli_w  # Late, since only `affray import` needs it.

    return _LIST.sub(_on_one_line, tomli_w.dumps(dict(table)))


def entry_text(section: str, name: str, entry: Mapping[str, Any]) -> str:
    return table_text({section: {name: dict(entry)}})


def _on_one_line(found: re.Match[str]) -> str:
    line = f"{found[1]}[{', '.join(item[4:-1] for item in found[2].split(chr(10))[:-1])}]"
    return line if len(line) <= _WIDTH else found[0]
