"""The file that holds a save or a replay.

A line such as "affray save 1"; then chunks, each its length in 8 bytes, little-endian, and a zlib stream; then the
SHA-256 of all that came before. The first chunk is JSON.
"""

import json
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from affray._disk import replacing
from affray._spec.names import printable, quote
from affray.fastcore.errors import AffrayError

Path = str | os.PathLike[str]

_TITLE = re.compile(rb"affray (save|replay) (\d{1,9})\n")
_LONGEST_TITLE = 32
_LENGTH_BYTES = 8
_SUM_BYTES = 32
_MOST_JSON_BYTES = 1 << 29


def _sha256(data: bytes | memoryview) -> Any:
    from hashlib import sha256  # Late, since it loads OpenSSL.

    return sha256(data)


def pack(sort: str, version: int, header: object, chunks: Iterable[bytes] = ()) -> Iterator[bytes]:
    """The pieces of a file, one chunk at a time."""
    text = json.dumps(header, separators=(",", ":")).encode()
    if len(text) > _MOST_JSON_BYTES:
        raise AffrayError(f"the {sort} would hold {len(text):,} bytes of JSON; the limit is {_MOST_JSON_BYTES:,}")
    title = f"affray {sort} {version}\n".encode()
    checksum = _sha256(title)
    yield title
    for source in ([text], chunks):
        for chunk in source:
            squeezed = zlib.compress(chunk, 1 if len(chunk) > 1 << 20 else 6)
            piece = len(squeezed).to_bytes(_LENGTH_BYTES, "little") + squeezed
            checksum.update(piece)
            yield piece
    yield checksum.digest()


class Unpacker:
    """Raises AffrayError unless the data is a whole file of this sort, in this version or an earlier one."""

    def __init__(self, data: bytes, sort: str, version: int) -> None:
        title = _TITLE.match(data)
        if title is None:
            raise AffrayError(f"this is not an affray {sort}")
        if title[1].decode() != sort:
            raise AffrayError(f"this is a {title[1].decode()}, not a {sort}")
        if int(title[2]) > version:
            raise AffrayError(
                f"this {sort} is from a newer affray: its format is {int(title[2])}, and the latest here is {version}"
            )
        if _sha256(memoryview(data)[:-_SUM_BYTES]).digest() != data[-_SUM_BYTES:]:
            raise AffrayError(f"this {sort} is damaged or cut short: its checksum does not match")
        self._rest = memoryview(data)[title.end() : -_SUM_BYTES]

    def header(self) -> Any:
        return json.loads(self.chunk(_MOST_JSON_BYTES))

    def chunk(self, most_bytes: int) -> bytes:
        end = _LENGTH_BYTES + int.from_bytes(self._rest[:_LENGTH_BYTES], "little")
        stream = zlib.decompressobj()
        chunk = stream.decompress(self._rest[_LENGTH_BYTES:end], most_bytes + 1)
        if not stream.eof or len(chunk) > most_bytes:
            raise AffrayError("a chunk has the wrong length")
        self._rest = self._rest[end:]
        return chunk


@contextmanager
def distrusting(sort: str) -> Iterator[None]:
    """Around the reading of what passed its checksum, but may have been made by something else."""
    try:
        yield
    except AffrayError as error:
        raise AffrayError(f"this {sort} is not valid: {error}") from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError, zlib.error) as error:
        cause = printable(f"{type(error).__name__}: {error}"[:200])
        raise AffrayError(f"this {sort} is not valid: its contents are malformed ({cause})") from None


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name on whatever goes wrong."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise AffrayError(f"expected the path of a file, not {quote(path)}")
    try:
        yield
    except (AffrayError, OSError) as error:
        raise AffrayError(f"{printable(os.fsdecode(path))}: {getattr(error, 'strerror', None) or error}") from error


def read(path: Path) -> bytes:
    """Of a file that is not ours, only the start."""
    with open(path, "rb") as file:
        start = file.read(_LONGEST_TITLE)
        return start + file.read() if _TITLE.match(start) else start


def write(path: Path, pieces: Iterable[bytes]) -> None:
    with replacing(path) as file:
        file.writelines(pieces)
