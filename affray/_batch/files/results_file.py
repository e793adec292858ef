"""A batch's totals so far, and the results file that lets it resume.

A file stores rows together with a checkpoint: JSON that says whose battles they are, and holds their totals. Each
format commits the two at once, so after any crash the file has a checkpoint and exactly the rows that it covers.
"""

import json
import os
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Protocol, Self

import numpy as np

from affray._batch.files.columns import Columns, Constant, columns_of
from affray._batch.statistics.chunks import Chunk, Totals
from affray._compile import Compiled
from affray._scenario import resolve
from affray._seeds import resolve_seed
from affray._version import __version__
from affray.fastcore.errors import AffrayError
from affray.spec import Scenario

FORMAT = 1
COMMIT_SECONDS = 2.0
COMMIT_ROWS = 1 << 17

Run = tuple[Scenario, Mapping[str, Constant]]  # With the values that tell its rows from those of the other runs.


class Storage(Protocol):
    def open(self, stack: ExitStack) -> tuple[str, int] | None:
        """The checkpoint and the count of rows, if it has any. What it holds open goes on the stack."""

    def commit(self, tables: Sequence[Columns], checkpoint: str) -> None:
        """Add rows. If this is cut short, the file opens as it did before."""

    def finish(self) -> None: ...


class ResultsFile:
    """The totals of some runs of one seed. As a context manager it keeps them in `out`, unless that is None."""

    def __init__(
        self, out: str | os.PathLike[str] | None, runs: Sequence[Run], seed: int | None, stop: int, code: str | None
    ) -> None:
        self.seed = resolve_seed(seed)
        self.totals = [Totals() for _ in runs]
        self.battles = 0
        self._out, self._runs, self._stop, self._code = out, runs, stop, code
        self._seed_is_free = seed is None
        self._file = None if out is None else _results_file(out)
        self._stack = ExitStack()
        self._tables: list[Columns] = []
        self._committed, self._committed_at = 0, time.monotonic()
        self._is_sound = True  # False while the totals, the waiting rows and the file may disagree.

    def __enter__(self) -> Self:
        if self._file:
            self._heading = {
                "format": FORMAT,
                "affray": __version__,
                "scenario": resolve(self._runs[0][0]).to_dict(),
                "setup": self._code,
                "runs": [{"values": values, "scenario_crc": _fingerprint(each)} for each, values in self._runs],
            }
            with ExitStack() as stack, self._explaining():
                if stored := self._file.open(stack):
                    self._resume(*stored)
                self._stack = stack.pop_all()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with self._stack, self._explaining():
            if self._file and self._is_sound:
                self._commit(self._file)
                if not failure:
                    self._file.finish()

    def add(self, run: int, compiled: Compiled, chunk: Chunk) -> None:
        """Enter the chunk that follows the run's totals. Raises AffrayError."""
        self._is_sound = False
        self.totals[run].add(chunk.totals)
        self.battles += chunk.count
        if self._file:
            scenario, values = self._runs[run]
            constants = {**values, "scenario": scenario.name, "seed": np.uint64(self.seed), "affray": __version__}
            self._tables.append(columns_of(compiled, chunk, constants))
            is_due = time.monotonic() - self._committed_at >= COMMIT_SECONDS
            if is_due or self.battles - self._committed >= COMMIT_ROWS:
                with self._explaining():
                    self._commit(self._file)
        self._is_sound = True

    def _commit(self, file: Storage) -> None:
        if self._tables:
            totals = [each.to_dict() for each in self.totals]
            checkpoint = self._heading | {"seed": self.seed, "totals": totals}
            file.commit(self._tables, json.dumps(checkpoint | {"crc": _crc([self.seed, totals])}))
            self._tables, self._committed, self._committed_at = [], self.battles, time.monotonic()

    def _resume(self, checkpoint: str, rows: int) -> None:
        try:
            stored = json.loads(checkpoint)
            if difference := self._difference(stored):
                raise AffrayError(f"{self._out} holds {difference}; name another file, or delete it to start again")
            if stored["crc"] != _crc([stored["seed"], stored["totals"]]):
                raise ValueError("its totals were changed")
            self.seed, self.totals = stored["seed"], [Totals.from_dict(each) for each in stored["totals"]]
            self.battles = self._committed = sum(totals.battles for totals in self.totals)
            if self.battles != rows:
                raise ValueError(f"it has {rows:,} rows for {self.battles:,} battles")
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            if isinstance(error, AffrayError):
                raise
            raise AffrayError(f"{self._out} is damaged, and cannot be resumed: {error}") from error
        if (held := max(totals.battles for totals in self.totals)) > self._stop:
            raise AffrayError(f"{self._out} already holds {held:,} battles, more than the {self._stop:,} asked for")

    def _difference(self, stored: dict[str, Any]) -> str | None:
        if stored["format"] != FORMAT:
            return f"results in format {stored['format']}, and this affray reads format {FORMAT}"
        if stored["affray"] != __version__:
            return f"battles played by affray {stored['affray']}, and this is {__version__}"
        if [run["values"] for run in stored["runs"]] != [values for _, values in self._runs]:
            return "battles of a sweep over other values" if stored["runs"][0]["values"] else "battles of no sweep"
        if stored["runs"] != self._heading["runs"]:
            return "battles of a different scenario"
        if stored["setup"] != self._code:
            return f"battles played with {'the setup ' + stored['setup'] if stored['setup'] else 'no setup'}"
        if stored["seed"] != self.seed and not self._seed_is_free:
            return f"battles of seed {stored['seed']}, not {self.seed}"
        return None

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            kept = f". It keeps {self._committed:,} battles, and the same run resumes there" if self._committed else ""
            raise AffrayError(f"cannot write {self._out}: {error.strerror or error}{kept}") from error


def _results_file(out: object) -> Storage:
    if not isinstance(out, str | os.PathLike) or not os.fspath(out) or "\0" in str(out):
        raise AffrayError(f"out must be the path of a file or a folder, not {out!r}")
    path = Path(out).expanduser()
    is_folder = not path.suffix or os.fspath(out).endswith(("/", os.sep)) or os.path.isdir(path)
    if is_folder or path.suffix.lower() == ".parquet":
        from affray._batch.files.parquet_storage import ParquetFile, ParquetFolder

        return ParquetFolder(path) if is_folder else ParquetFile(path)
    if path.suffix.lower() == ".csv":
        from affray._batch.files.csv_storage import CsvStorage

        return CsvStorage(path)
    raise AffrayError(f"results go to NAME.csv, NAME.parquet or a folder, NAME/; {out} is none of these")


def _fingerprint(scenario: Scenario) -> int:
    """Of the scenario with its stock entries. The order of keys counts, as it does in a battle."""
    return _crc(resolve(scenario).to_dict())


def _crc(data: object) -> int:
    return zlib.crc32(json.dumps(data).encode())
