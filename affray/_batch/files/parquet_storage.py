"""Results as Parquet. Each commit is a whole part, named by its first row, with the checkpoint in its metadata."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from affray._batch.files.columns import Categorical, Columns, LongNumber
from affray._disk import replacing
from affray._extras import require
from affray.fastcore.errors import AffrayError

arrow = require("pyarrow", "parquet", "writing Parquet")
parquet = require("pyarrow.parquet", "parquet", "writing Parquet")

_KEY = b"affray"
_PART = re.compile(r"part-([0-9]{16})\.parquet")


class ParquetFolder:
    def __init__(self, folder: Path) -> None:
        self.lock = self._folder = folder
        self._pieces: list[Path] = []  # The files that hold the rows, in order.
        self._rows = 0
        self._checkpoint = ""

    def read(self) -> tuple[str, int] | None:
        self._pieces, self._rows = [], 0
        self._read_pieces()
        return (self._checkpoint, self._rows) if self._pieces else None

    def create(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def open(self, stack: ExitStack) -> None:
        pass

    def commit(self, tables: Sequence[Columns], checkpoint: str) -> None:
        rows = arrow.concat_tables(
            arrow.table({name: _array(column) for name, column in table.items()}) for table in tables
        )
        part = self._folder / f"part-{self._rows:016}.parquet"
        with _writer(part, rows.schema, checkpoint) as writer:
            writer.write_table(rows)
        self._pieces.append(part)
        self._rows, self._checkpoint = self._rows + len(rows), checkpoint

    def finish(self) -> None:
        pass

    def _read_pieces(self) -> None:
        merged = self._rows
        for path in sorted(self._folder.iterdir()) if self._folder.exists() else ():
            if path.name.startswith((".", "_")):
                continue
            if not (match := _PART.fullmatch(path.name)):
                raise AffrayError(f"{self._folder} holds {path.name}; results need a folder of their own")
            if int(match[1]) < merged:
                continue
            if int(match[1]) != self._rows:
                raise AffrayError(f"{self._folder} has lost the part that starts at row {self._rows:,}")
            self._read(path)

    def _read(self, path: Path) -> None:
        try:
            with path.open("rb") as stream:
                footer = parquet.read_metadata(stream)
            self._checkpoint = footer.metadata[_KEY].decode()
        except (ValueError, KeyError, TypeError, OSError) as error:
            raise AffrayError(f"{path} exists, and is damaged or is not a results file of affray's") from error
        self._pieces.append(path)
        self._rows += footer.num_rows


class ParquetFile(ParquetFolder):
    """One file. Parquet cannot be appended to, so parts gather in a folder beside it and are merged at the end."""

    def __init__(self, path: Path) -> None:
        super().__init__(path.with_name(f"{path.name}.parts"))
        self._path = path

    def open(self, stack: ExitStack) -> None:
        stack.callback(self._tidy)

    def finish(self) -> None:
        if self._pieces != [self._path]:
            with self._pieces[-1].open("rb") as stream:
                schema = parquet.read_schema(stream)
            with _writer(self._path, schema, self._checkpoint) as writer:
                for piece in self._pieces:
                    with piece.open("rb") as stream, parquet.ParquetFile(stream) as reader:
                        for group in range(reader.num_row_groups):
                            writer.write_table(reader.read_row_group(group))
        for path in self._folder.iterdir():
            if _PART.search(path.name):  # Drafts too.
                path.unlink()

    def _read_pieces(self) -> None:
        if self._path.exists():
            self._read(self._path)
        super()._read_pieces()

    def _tidy(self) -> None:
        with suppress(OSError):
            self._folder.rmdir()


@contextmanager
def _writer(path: Path, schema: Any, checkpoint: str) -> Iterator[Any]:
    unique = (
        "battle",
        "digest",
        "digest_1",
        "digest_2",
    )  # A dictionary of these would be built only to be thrown away.
    repetitive = [name for name in schema.names if name not in unique]
    with (
        replacing(path, sole_writer=True) as stream,
        parquet.ParquetWriter(stream, schema.with_metadata({_KEY: checkpoint}), use_dictionary=repetitive) as writer,
    ):
        yield writer


def _array(column: NDArray[Any] | Categorical) -> Any:
    if isinstance(column, Categorical):
        values: Any = [str(each) if isinstance(each, LongNumber) else each for each in column.values]
        if isinstance(values[0], np.uint64):
            values = np.array(values)
        return arrow.array(values).take(column.codes)
    return arrow.array(column).cast(arrow.string()) if column.dtype.kind == "S" else arrow.array(column)
