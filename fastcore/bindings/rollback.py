"""Changes of several steps that must not stop half way."""

from collections.abc import Iterator
from contextlib import contextmanager

from affray.fastcore.core import Arena


@contextmanager
def all_or_nothing(arena: Arena) -> Iterator[None]:
    """If the block raises, put the state and the log back as they were. It costs a copy of the state."""
    mark = arena.mark()
    try:
        yield
    except BaseException:
        arena.roll_back(*mark)
        raise
