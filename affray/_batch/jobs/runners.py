"""Runners, handed on from one job to the next so that short batches on one map find its caches warm."""

import weakref
from collections.abc import Iterator
from contextlib import contextmanager

from affray._compile import Compiled
from affray.systems.engine import Runner

# Beyond these, a runner holds much memory, and one battle is long enough to warm its own caches.
MOST_CELLS = 4096
MOST_CREATURES = 1000

_Map = tuple[int, str, bytes]

# Those of the jobs that have gone, for the latest map alone: so no more are held than were once in use together.
# A finaliser can run anywhere, so there is no lock, and each change is one atomic step.
_spare: dict[_Map, list[Runner]] = {}


class Runners:
    """One job's: as many as the threads that play it at once."""

    def __init__(self, compiled: Compiled) -> None:
        self._compiled, self._idle = compiled, list[Runner]()
        field = compiled.scenario.map
        self._map = (field.width, compiled.scenario.rules.grid, compiled.terrain.ground())
        if field.width * field.height <= MOST_CELLS and compiled.creature_count <= MOST_CREATURES:
            weakref.finalize(self, _retire, self._map, self._idle)

    @contextmanager
    def borrowed(self) -> Iterator[Runner]:
        """One that no other thread has. After an error it is not used again."""
        runner = _take(self._idle) or self._new()
        yield runner
        self._idle.append(runner)

    def _new(self) -> Runner:
        earlier = _take(_spare.get(self._map, []))
        rulebook = self._compiled.rulebook
        return earlier.successor(rulebook) if earlier else Runner(rulebook, self._compiled.terrain)


def _take(runners: list[Runner]) -> Runner | None:
    try:
        return runners.pop()
    except IndexError:
        return None


def _retire(field: _Map, runners: list[Runner]) -> None:
    global _spare
    if runners:
        kept = _spare.get(field, [])
        kept += runners
        _spare = {field: kept}
