"""Where a battle's events go."""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from affray._battle.decoding import take_events
from affray.events import Event, Scene
from affray.fastcore.core import Arena


class Subscription(NamedTuple):
    handler: Callable[[Any], object]
    types: tuple[type[Event], ...]


class Recording(NamedTuple):
    start: Scene
    events: list[Event]


class Feed:
    """A queue to drain, subscribers and a recording. Each may be absent."""

    def __init__(self, arena: Arena) -> None:
        self.queue: list[Event] | None = None
        self.recording: Recording | None = None
        self.subscriptions: list[Subscription] = []
        self._arena = arena
        self._calls: deque[tuple[Subscription, Event]] = deque()
        self._delivering = False

    @property
    def is_wanted(self) -> bool:
        return self.queue is not None or self.recording is not None or bool(self.subscriptions)

    def collect(self) -> None:
        """Take in what the engine has logged."""
        if found := take_events(self._arena):
            self.post(found)

    def post(self, found: list[Event], *, recorded: bool = True) -> None:
        if self.queue is not None:
            self.queue += found
        if self.recording and recorded:
            self.recording.events.extend(found)
        if self.subscriptions:
            self._calls += (
                (each, event) for event in found for each in self.subscriptions if isinstance(event, each.types)
            )

    def deliver(self) -> None:
        """Call the subscribers. What a handler causes waits its turn; if one raises, the rest wait for next time."""
        if self._delivering:
            return
        self._delivering = True
        try:
            while self._calls:
                subscription, event = self._calls.popleft()
                if subscription in self.subscriptions:
                    subscription.handler(event)
        finally:
            self._delivering = False
