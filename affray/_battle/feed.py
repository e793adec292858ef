"""Where a battle's events go."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, NamedTuple

from affray._battle.backlog import Backlog
from affray._battle.decoding import take_events
from affray._battle.fog import Knowledge, Witness, knowledge_of
from affray._battle.interest import Interest, interest_in
from affray.events import Event, Scene
from affray.fastcore.core import Arena

_MOST_NESTED = 8
_EVERYTHING = interest_in(frozenset([Event]), False)


class Subscription(NamedTuple):
    handler: Callable[[Any], object]
    types: tuple[type[Event], ...]
    witness: Witness | None  # If it is for one side.


@dataclass(frozen=True)
class Recording:
    start: Scene
    events: list[Event]


class Feed:
    """A queue to drain, subscribers, a recording, and the Processors' list. Each may be absent.

    Call `tune` after changing any but the last.
    """

    def __init__(self, arena: Arena) -> None:
        self.queue: Backlog | None = None
        self.recording: Recording | None = None
        self.subscriptions: list[Subscription] = []
        self.tick: list[Event] | None = None  # While the Processors run.
        self.interest: Interest = _EVERYTHING  # Of all but the Processors.
        self._arena = arena
        self._calls: deque[tuple[Subscription, Event]] = deque()
        self._depth = 0  # Of the calls to `deliver` that are under way.

    @property
    def is_wanted(self) -> bool:
        return not (self.queue is None and self.recording is None and self.tick is None) or bool(self.subscriptions)

    @property
    def has_calls(self) -> bool:
        return bool(self._calls)

    def tune(self) -> None:
        """Have the engine log what is wanted."""
        types = [wanted for each in self.subscriptions for wanted in each.types]
        if self.queue is not None or self.recording:
            types = [Event]
        self.interest = interest_in(frozenset(types), any(each.witness for each in self.subscriptions))
        self._arena.keep_log(self.is_wanted, self._present_interest().logged)

    def _present_interest(self) -> Interest:
        return self.interest if self.tick is None else _EVERYTHING

    def collect(self) -> None:
        """Take in what the engine has logged."""
        interest = self._present_interest()
        if not self._arena.has_logged(interest.awaited):
            self._arena.logged = 0
        elif found := take_events(self._arena, interest.wants_figures):
            self.post(found)

    def post(self, found: list[Event], *, recorded: bool = True) -> None:
        knowledge = knowledge_of(self._arena, found) if self.interest.is_sided or self.queue is not None else None
        if self.queue is not None:
            self.queue.add(found, knowledge)
        if self.tick is not None:
            self.tick += found
        if self.recording and recorded:
            self.recording.events.extend(found)
        if knowledge is None:
            self._book_calls(found)
        else:
            self._book_calls_by_side(found, knowledge)

    def _book_calls(self, found: list[Event]) -> None:
        for event in found:
            for each in self.subscriptions:
                if isinstance(event, each.types):
                    self._calls.append((each, event))

    def _book_calls_by_side(self, found: list[Event], knowledge: Knowledge) -> None:
        """Likewise in order of event, and then of subscription."""
        calls = [
            (index, each, event)
            for each in self.subscriptions
            for index, event in (each.witness.hear(found, knowledge) if each.witness else enumerate(found))
            if isinstance(event, each.types)
        ]
        self._calls += (call[1:] for call in sorted(calls, key=itemgetter(0)))

    def deliver(self, errors: list[Exception], *, urgent: bool = False) -> None:
        """Call the subscribers, and add what they raise to `errors`.

        What a handler causes waits its turn, until that handler returns. If it is `urgent`, the rest are called anyway.
        """
        if self._depth >= (_MOST_NESTED if urgent else 1):
            return
        self._depth += 1
        try:
            while self._calls:
                subscription, event = self._calls.popleft()
                if subscription in self.subscriptions:
                    try:
                        subscription.handler(event)
                    except Exception as error:
                        errors.append(error)
        finally:
            self._depth -= 1


def raise_first(errors: list[Exception]) -> None:
    """Raise the first of the subscribers' errors, if there is one, with a note of any others."""
    if len(errors) > 1:
        errors[0].add_note(f"Subscribers raised {len(errors) - 1:,} more after this, the last being {errors[-1]!r}.")
    if errors:
        raise errors[0]
