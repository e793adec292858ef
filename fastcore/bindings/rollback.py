"""Changes of several steps that must not stop half way."""

from collections.abc import Iterator
from contextlib import contextmanager

from affray.fastcore.core import Arena, Snapshot


@contextmanager
def all_or_nothing(arena: Arena) -> Iterator[None]:
    """If the block raises, put the state and the log back as they were. It costs a copy of the state."""
    snapshot, lexicon, logged = Snapshot(arena), arena.lexicon, arena.logged
    try:
        yield
    except BaseException:
        arena.restore(snapshot, lexicon)
        arena.logged = logged
        raise
