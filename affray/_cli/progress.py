"""A progress bar for long work."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from affray._cli.terminal import printable

PATIENCE = 0.3  # Seconds. Work that ends sooner shows no bar, and does not pay for importing one.


def is_shown() -> bool:
    return sys.stderr.isatty()


@contextmanager
def progress_bar(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with the amount done so far, out of `total` if that is known.

    The bar is drawn on standard error, only if that is a terminal, and is erased at the end.
    """
    start = time.monotonic()
    wanted = is_shown()
    draw: Callable[[int], None] | None = None

    def report(done: int) -> None:
        nonlocal draw
        if draw is None and wanted and time.monotonic() - start >= PATIENCE:
            draw = stack.enter_context(_drawn_bar(label, total, done))
        if draw is not None:
            draw(done)

    with ExitStack() as stack:
        yield report


@contextmanager
def _drawn_bar(label: str, total: int | None, done: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.completed:,}" + (f" of {total:,}" if total else "")),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(printable(label), total=total, completed=done)
        yield lambda completed: bar.update(task, completed=completed)
