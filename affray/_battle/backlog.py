"""The events that wait to be drained."""

from collections.abc import Sequence

from affray._battle.fog import Knowledge, Witness
from affray.events import Event


class Backlog:
    """Each team reads it from a place of its own, as does the host, whose team is None.

    What all the readers so far have had is dropped only when more comes, so several can begin from the same event.
    """

    def __init__(self) -> None:
        self._batches: list[tuple[Sequence[Event], Knowledge | None]] = []
        self._read: dict[int | None, int] = {}  # By team: how many of the batches.
        self._witnesses: dict[int, Witness] = {}  # By team.

    def add(self, found: Sequence[Event], knowledge: Knowledge | None) -> None:
        if done := min(self._read.values(), default=0):
            del self._batches[:done]
            self._read = {team: count - done for team, count in self._read.items()}
        self._batches.append((found, knowledge))

    def drain(self) -> list[Event]:
        return [event for found, _ in self._unread(None) for event in found]

    def drain_for(self, team: int, side: int) -> list[Event]:
        witness = self._witnesses.setdefault(team, Witness(side))
        return [event for batch in self._unread(team) for _, event in witness.hear(*batch)]

    def _unread(self, team: int | None) -> list[tuple[Sequence[Event], Knowledge | None]]:
        first, self._read[team] = self._read.get(team, 0), len(self._batches)
        return self._batches[first:]
