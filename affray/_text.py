"""The bytes of a file that a person wrote, as text."""

import math
import re
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# In order of preference. The library offers "utf_16" and "utf_32" only after a byte-order mark.
_ENCODINGS = ["utf_32", "utf_16", "utf_8", "utf_16_le", "utf_16_be", "cp1252"]
_SAMPLE_BYTES = 32  # So few that one NUL among them keeps the library from settling on UTF-8.
_RETURNS_AND_NEWLINE = re.compile(r"\r(?<!\r\r)\r*+\n")  # Tried only at the first of a run, so in linear time.


def decode(content: bytes) -> tuple[str, list[str]]:
    """The text, with newlines for line ends, and warnings about how it was saved. Raises ValueError for binary data.

    charset-normalizer finds the encodings that fit. Its threshold and its ranking are not used: they favour what looks
    like prose, and so refuse a map, or take one for Chinese in UTF-16.
    """
    if b"\0" not in content:
        with suppress(UnicodeDecodeError):
            return _with_newlines(content.decode("utf-8-sig")), []
    from charset_normalizer import from_bytes  # Late, since it is slow to import and most files are plain UTF-8.

    matches = from_bytes(
        content,
        cp_isolation=_ENCODINGS,
        threshold=math.inf,
        steps=1,
        chunk_size=_SAMPLE_BYTES,
        preemptive_behaviour=False,  # A "coding:" in a comment outlives the editor's "Save as".
    )
    # A submatch may be another text: the library groups by hash, which Latin-1 and UTF-16 text of the same bytes share.
    readings = [each for match in matches for each in (match, *match.submatch) if _is_text(each)]
    if not readings:
        raise ValueError("is not text in UTF-8 or UTF-16; save it as UTF-8")
    reading = min(readings, key=lambda each: _ENCODINGS.index(each.encoding))
    text = _with_newlines(str(reading))
    if reading.encoding == "cp1252":
        return text, ["is not UTF-8, and was read as Windows-1252; if names look wrong, save it as UTF-8"]
    return text, []


def _with_newlines(text: str) -> str:
    return _RETURNS_AND_NEWLINE.sub("\n", text).replace("\r", "\n")


def _is_text(match: "CharsetMatch") -> bool:
    """Text has no NUL. Nearly any bytes fit UTF-16, so without a mark it must begin with a Latin-1 character."""
    text = str(match)
    return "\0" not in text and (match.encoding not in ("utf_16_le", "utf_16_be") or text[0] <= "\xff")
