"""Results as CSV. The checkpoint is in a file beside it, with the length and checksum of the rows that it covers."""

import json
import os
import zlib
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from affray._batch.files.columns import Categorical, Columns
from affray._disk import replacing
from affray.fastcore.errors import AffrayError

_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_READ_BYTES = 1 << 20


class CsvStorage:
    def __init__(self, path: Path) -> None:
        self.lock = self._path = path
        self._sidecar = path.with_name(f"{path.name}.json")
        self._state: dict[str, Any] = {"bytes": 0, "crc": 0, "rows": 0, "checkpoint": None}
        self._is_writing = False

    def read(self) -> tuple[str, int] | None:
        stored = self._read_sidecar()
        size = self._path.stat().st_size if self._path.exists() else 0
        if not size:
            return None
        if stored is None:
            raise AffrayError(f"{self._path} exists, and without {self._sidecar.name} it cannot be resumed")
        has_foreign_tail = size > stored["bytes"] and not stored["writing"]
        if size < stored["bytes"] or has_foreign_tail or self._crc_of(stored["bytes"]) != stored["crc"]:
            raise AffrayError(f"{self._path} was changed after affray wrote it, and cannot be resumed")
        self._state = {key: stored[key] for key in self._state}
        return stored["checkpoint"] and (json.dumps(stored["checkpoint"]), stored["rows"])

    def create(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.open("ab").close()

    def open(self, stack: ExitStack) -> None:
        self._stream = stack.enter_context(self._path.open("r+b", buffering=0))

    def commit(self, tables: Sequence[Columns], checkpoint: str) -> None:
        if not self._is_writing:
            self._write_sidecar(writing=True)
        state = self._state | {"checkpoint": json.loads(checkpoint)}
        self._stream.seek(state["bytes"])
        self._stream.truncate()
        try:
            for table in tables:
                lines = _lines(table)
                header = "" if state["bytes"] else ",".join(map(_cell, table)) + "\n"
                data = (header + "".join(lines)).encode(errors="backslashreplace")
                self._write(data)
                state["bytes"] += len(data)
                state["rows"] += len(lines)
                state["crc"] = zlib.crc32(data, state["crc"])
            os.fsync(self._stream.fileno())
        except BaseException:
            self._stream.truncate(self._state["bytes"])  # No reader should meet half a row.
            raise
        self._state = state
        self._write_sidecar(writing=True)

    def finish(self) -> None:
        self._stream.truncate(self._state["bytes"])
        self._write_sidecar(writing=False)

    def _write(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            rest = rest[self._stream.write(rest) :]

    def _write_sidecar(self, writing: bool) -> None:
        """While it says `writing`, whatever follows the rows that it covers is ours to discard."""
        with replacing(self._sidecar, sole_writer=True) as stream:
            stream.write(json.dumps({"affray_results": "csv", "writing": writing, **self._state}).encode())
        self._is_writing = writing

    def _read_sidecar(self) -> dict[str, Any] | None:
        if not self._sidecar.exists():
            return None
        try:
            stored: dict[str, Any] = json.loads(self._sidecar.read_bytes())
            if {"affray_results", "writing", *self._state} <= stored.keys() and isinstance(stored["bytes"], int):
                return stored
        except (ValueError, AttributeError, RecursionError):
            pass
        raise AffrayError(f"{self._sidecar} is damaged, or is not the checkpoint of a results file")

    def _crc_of(self, length: int) -> int:
        crc = 0
        with self._path.open("rb") as stream:
            while length > 0 and (data := stream.read(min(length, _READ_BYTES))):
                crc, length = zlib.crc32(data, crc), length - len(data)
        return crc


def _lines(table: Columns) -> list[str]:
    template = ",".join(["%s"] * len(table)) + "\n"
    return [template % row for row in zip(*map(_cells, table.values()), strict=True)]


def _cells(column: NDArray[Any] | Categorical) -> list[object]:
    if isinstance(column, Categorical):
        column = np.array([_cell(value) for value in column.values], object)[column.codes]
    cells: list[object] = (column.astype(str) if column.dtype.kind == "S" else column).tolist()
    return cells


def _cell(value: object) -> str:
    """Text that a spreadsheet would take for a formula gets the apostrophe that marks it as text."""
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = "".join(each if each >= " " else each.encode("unicode_escape").decode() for each in value)
    if text.lstrip().startswith(_FORMULA_SIGNS):
        text = f"'{text}"
    return '"{}"'.format(text.replace('"', '""')) if any(mark in text for mark in ',;"') else text
