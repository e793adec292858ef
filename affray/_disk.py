"""Writing files so that a crash leaves the old one or the new one, never a part of either."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from affray.fastcore.errors import AffrayError


def create(path: Path, text: str) -> None:
    """Write a file that is not there yet. Raises AffrayError if it is."""
    try:
        stream = path.open("x", encoding="utf-8")
    except FileExistsError:
        raise AffrayError(f"{path} already exists; choose another name") from None
    try:
        with stream:
            stream.write(text)
    except BaseException:
        path.unlink()  # Or half a file would stand in the way of the next try.
        raise


@contextmanager
def replacing(path: str | os.PathLike[str], *, sole_writer: bool = False) -> Iterator[BinaryIO]:
    """A stream that takes the place of `path`, with its permissions, once it is whole.

    The draft's name starts with a dot, so readers of Parquet folders skip it. A `sole_writer`, who holds `locked`,
    always uses the same name, and so clears away the draft of a run that was killed.
    """
    if os.path.exists(path) and not os.path.isfile(path):  # A pipe or a device must not be replaced.
        with open(path, "wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name if sole_writer else 'affray-' + os.urandom(8).hex()}.draft")
    try:
        with draft.open("wb" if sole_writer else "xb") as stream:
            with suppress(FileNotFoundError):
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other runs from a file or a folder. Raises AffrayError."""
    with ExitStack() as stack:
        if not _try_to_lock(path, stack):
            raise AffrayError(f"another run is writing to {path}")
        yield


if sys.platform == "win32":

    def _try_to_lock(path: Path, stack: ExitStack) -> bool:
        """Windows cannot lock a folder, and nobody can read a locked file, so a file beside it stands in."""
        import filelock

        target = path.resolve()
        try:
            stack.enter_context(filelock.FileLock(target.with_name(f".{target.name}.lock"), timeout=0))
        except filelock.Timeout:
            return False
        except PermissionError:  # A folder that cannot be written to may still hold results to read.
            pass
        return True

else:
    import fcntl

    def _try_to_lock(path: Path, stack: ExitStack) -> bool:
        """The lock is on the thing itself, since a lock file could not safely be removed afterwards."""
        descriptor = os.open(path, os.O_RDONLY)
        stack.callback(os.close, descriptor)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        except OSError:  # Some network file systems have no locks.
            pass
        return True
