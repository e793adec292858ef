"""A batch's totals so far, and the results file that lets it resume.

Each storage commits rows and their checkpoint at once, so after any crash a file has a checkpoint and exactly the rows
that it covers. Nothing is created, repaired or written until that checkpoint is known to be one that may be added to.
"""

import os
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Protocol, Self

import numpy as np

from affray._batch.files.checkpoint import (
    Checkpoint,
    OtherBattlesError,
    Variant,
    dump_checkpoint,
    heading_of,
    load_checkpoint,
)
from affray._batch.files.columns import Columns, columns_of
from affray._batch.statistics.chunks import Chunk, Totals
from affray._batch.statistics.stopping import Rule
from affray._compile import Compiled
from affray._disk import locked
from affray._seeds import resolve_seed
from affray._version import SIGNATURE, __version__
from affray.fastcore.errors import AffrayError

COMMIT_SECONDS = 2.0
COMMIT_ROWS = 1 << 17

_START_AGAIN = "name another file, or delete it to start again"


class Storage(Protocol):
    """One way to keep rows on disk."""

    lock: Path  # A run holds the lock on this file or folder, which exists for as long as any run writes.

    def read(self) -> tuple[str, int] | None:
        """The checkpoint and the count of rows, if it has any. It changes nothing on disk."""

    def create(self) -> None:
        """Make `lock` exist."""

    def open(self, stack: ExitStack) -> None:
        """Get ready to write after what was read. What it holds open goes on the stack."""

    def commit(self, tables: Sequence[Columns], checkpoint: str) -> None:
        """Add rows. If this is cut short, the file opens as it did before."""

    def finish(self) -> None: ...


class ResultsFile:
    """The totals of some variants of a scenario. As a context manager it keeps them in `out`, unless that is None.

    Entering it raises AffrayError unless `out` can be brought to where `rule` is met for each variant.
    """

    def __init__(
        self,
        out: str | os.PathLike[str] | None,
        variants: Sequence[Variant],
        seed: int | None,
        rule: Rule,
        names: str | None,
    ) -> None:
        self.seed = resolve_seed(seed)
        self.totals = [Totals() for _ in variants]
        self.battles = 0
        self.warnings: list[str] = []
        self.uncounted: set[int] = set()  # Variants whose battles are to be played again, since they lack losses.
        self._out, self._variants, self._rule = out, variants, rule
        self._given_seed = None if seed is None else self.seed
        self._storage = None if out is None else _storage_for(out)  # None also for a file that is only read.
        self._heading = {} if out is None else heading_of(variants, names)
        self._stack = ExitStack()
        self._tables: list[Columns] = []
        self._committed, self._committed_at = 0, time.monotonic()
        self._is_sound = True  # False while the totals, the waiting rows and the file may disagree.

    def __enter__(self) -> Self:
        if storage := self._storage:
            with ExitStack() as stack, self._explaining():
                if self._lock_and_read(storage, stack):
                    storage.open(stack)
                    self._stack = stack.pop_all()
                else:
                    self._storage = None
            self._plan_recount()
        return self

    def __exit__(self, _: object, failure: BaseException | None, __: object) -> None:
        with self._stack, self._explaining():
            if self._storage and self._is_sound:
                self._commit(self._storage)
                if failure is None:
                    self._storage.finish()
                elif isinstance(failure, Exception) and self.battles:
                    failure.add_note(f"{self._out} keeps {self.battles:,} battles, and the same run resumes there.")

    @property
    def done(self) -> int:
        """The battles that need not be played."""
        return self.battles - sum(self.totals[variant].battles for variant in self.uncounted)

    def recount(self, variant: int, totals: Totals) -> None:
        """Take the totals of an `uncounted` variant's battles, played again. Their rows stay as they are."""
        self.uncounted.remove(variant)
        if totals.digest == self.totals[variant].digest:
            self.totals[variant] = totals
        else:
            self._warn(f"the battles in {self._out} went differently when played again, so losses are left out", 4)

    def add(self, variant: int, compiled: Compiled, chunk: Chunk) -> None:
        """Enter the chunk that follows a variant's totals. Raises AffrayError."""
        self._is_sound = False
        self.totals[variant].add(chunk.totals)
        self.battles += chunk.count
        if self._storage:
            self._tables.append(self._columns(variant, compiled, chunk))
            is_due = time.monotonic() - self._committed_at >= COMMIT_SECONDS
            if is_due or self.battles - self._committed >= COMMIT_ROWS:
                with self._explaining():
                    self._commit(self._storage)
        self._is_sound = True

    def _columns(self, variant: int, compiled: Compiled, chunk: Chunk) -> Columns:
        scenario, values = self._variants[variant]
        constants = {**values, "scenario": scenario.name, "seed": np.uint64(self.seed), "affray": __version__}
        return columns_of(compiled, chunk, constants, self._heading["format"])

    def _plan_recount(self) -> None:
        """A file that is only read costs no battles."""
        if not (lacking := {variant for variant, totals in enumerate(self.totals) if not totals.has_losses}):
            return
        cause = f"{self._out} is from an affray that did not count losses"
        if not all(map(self._rule.is_met, self.totals)):
            self.uncounted = lacking
            warnings.warn(f"{cause}, so its battles are played once more to count them", stacklevel=4)
        else:
            self._warn(f"{cause}; to see them, {'ask for more battles or ' * bool(self._storage)}use a new file", 4)

    def _warn(self, warning: str, stacklevel: int) -> None:
        self.warnings.append(warning)
        warnings.warn(warning, stacklevel=stacklevel + 1)

    def _commit(self, storage: Storage) -> None:
        if self._tables:
            storage.commit(self._tables, dump_checkpoint(self._heading, self.seed, self.totals))
            self._tables, self._committed, self._committed_at = [], self.battles, time.monotonic()

    def _lock_and_read(self, storage: Storage, stack: ExitStack) -> bool:
        """As `_read`. If the lock has to be created, it looks first, and then again in case another run came by."""
        if not storage.lock.exists():
            if not self._read(storage):
                return False
            storage.create()
        stack.enter_context(locked(storage.lock))
        return self._read(storage)

    def _read(self, storage: Storage) -> bool:
        """Take the file's seed and totals, and say whether this build may write to it."""
        if (found := storage.read()) is None:
            return True
        stored = self._load(*found)
        self.seed, self.totals, self._heading["format"] = stored.seed, stored.totals, stored.format
        self.battles = self._committed = found[1]
        held, asked = max(totals.battles for totals in self.totals), self._rule.battles
        if held > asked:
            raise AffrayError(f"{self._out} already holds {held:,} battles, more than the {asked:,} asked for")
        if stored.signature == SIGNATURE:
            return True
        cause = (
            f"{self._out} holds {self.battles:,} battles of affray {stored.version} (signature {stored.signature}), "
            f"and this affray {__version__} (signature {SIGNATURE}) does not play the same ones"
        )
        if not all(map(self._rule.is_met, self.totals)):
            can_be_read = all(totals.battles == held for totals in self.totals)
            read_it = f"ask for {held:,} battles to read it, " if can_be_read else ""
            raise AffrayError(f"{cause}, so it cannot add more; {read_it}resume it with that affray, {_START_AGAIN}")
        self._warn(f"{cause}. These results are the file's, which is left as it is", 5)
        return False

    def _load(self, text: str, rows: int) -> Checkpoint:
        try:
            stored = load_checkpoint(text, self._variants, self._heading, self._given_seed)
            if (battles := sum(totals.battles for totals in stored.totals)) != rows:
                raise ValueError(f"it has {rows:,} rows for {battles:,} battles")
        except OtherBattlesError as other:
            raise AffrayError(f"{self._out} holds {other}; {_START_AGAIN}") from None
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise AffrayError(f"{self._out} is damaged, and cannot be resumed: {error}") from error
        return stored

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            kept = f". It keeps {self._committed:,} battles, and the same run resumes there" if self._committed else ""
            raise AffrayError(f"cannot write {self._out}: {error.strerror or error}{kept}") from error


def _storage_for(out: object) -> Storage:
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
