"""The moments that a battle can go back to."""

import sys
import weakref
from collections import deque
from dataclasses import dataclass

from affray._battle.feed import Recording
from affray._compile import Compiled
from affray.ecs._user_state import Memory
from affray.fastcore.core import Arena, Snapshot

MOST_STEPS = 100
MOST_BYTES = 64_000_000
_BYTES_OF_A_CHECKPOINT = 500  # Its own small objects, rounded up.


@dataclass(slots=True)
class Checkpoint:
    """One moment. It keeps no terrain, workspace or lexicon: those are large, and can be made again."""

    snapshot: Snapshot
    compiled: Compiled
    user_state: Memory | None
    recording: "weakref.ref[Recording] | None"
    recorded: int  # How many events that recording had.
    size: int  # The bytes that it keeps alive, and that the next checkpoint or the battle does not.


class History:
    """The latest checkpoints of one arena: as many as the limits allow, and at least one."""

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._checkpoints: deque[Checkpoint] = deque()
        self._size = 0  # Of them all.

    def __len__(self) -> int:
        return len(self._checkpoints)

    def push(self, recording: Recording | None) -> None:
        arena = self._arena
        memory = arena.user_state.memory() if arena.user_state else None
        snapshot = Snapshot(arena)
        size = _weight_of(snapshot) + (memory.size if memory else 0)
        kept, length = (weakref.ref(recording), len(recording.events)) if recording else (None, 0)
        self._weigh_latest()
        self._checkpoints.append(Checkpoint(snapshot, arena.lexicon.compiled, memory, kept, length, size))
        self._size += size
        self._forget_oldest()

    def pop(self) -> Checkpoint:
        self._size -= self._checkpoints[-1].size
        return self._checkpoints.pop()

    def trim(self) -> None:
        """Forget the oldest until the rest fit. Call it when the arena has let go of its ground or its tables."""
        self._weigh_latest()
        self._forget_oldest()

    def _forget_oldest(self) -> None:
        while len(self._checkpoints) > (1 if self._size > MOST_BYTES else MOST_STEPS):
            self._size -= self._checkpoints.popleft().size

    def _weigh_latest(self) -> None:
        if not self._checkpoints:
            return
        arena, latest = self._arena, self._checkpoints[-1]
        snapshot = latest.snapshot
        size = _weight_of(snapshot) + latest.compiled.bytes_beyond(arena.lexicon.compiled)
        if latest.user_state:
            size += latest.user_state.size
        if snapshot.ground is not arena.ground():
            size += len(snapshot.ground)
        if snapshot.individuals is not arena.individuals:
            size += sys.getsizeof(snapshot.individuals)
        self._size += size - latest.size
        latest.size = size


def _weight_of(snapshot: Snapshot) -> int:
    return snapshot.bytes_held + sys.getsizeof(snapshot) + _BYTES_OF_A_CHECKPOINT


def fits(arena: Arena) -> bool:
    """Whether one checkpoint of an arena would be within the limit."""
    return arena.bytes_held + len(arena.ground()) <= MOST_BYTES
