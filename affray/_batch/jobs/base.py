"""What all jobs have in common."""

import threading
from abc import ABC, abstractmethod
from typing import Any

from affray._batch.statistics.chunks import Chunk
from affray._compile import compile_scenario
from affray._scenario.checks import demand_round_limit
from affray.spec import Scenario
from affray.systems.engine import StopFlag


class Job(ABC):
    """A compiled scenario, and a way to play its battles. It pickles as the arguments that its class was given."""

    def __init__(self, scenario: Scenario, *arguments: object) -> None:
        demand_round_limit(scenario, "a batch")
        self.scenario, self.compiled = scenario, compile_scenario(scenario)
        self._arguments = arguments
        self._per_thread = threading.local()
        self.policy_lock = threading.Lock()  # Users' policies need not be safe for threads.

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.scenario, *self._arguments)

    @abstractmethod
    def play(self, seed: int, first: int, count: int, stop_flag: StopFlag) -> Chunk | None:
        """Play battles [first, first + count), or give up with None once halted. Threads call this at once."""

    def chunk_end(self, stop: int) -> int:
        """The first place, at or after `stop`, where a chunk can end with no work wasted."""
        return stop


def keep_finished(error: Exception, chunk: Chunk | None) -> None:
    """Have an error carry the battles of its chunk that came before it. They are pickled with it."""
    vars(error)["finished_battles"] = chunk


def take_finished(error: Exception) -> Chunk | None:
    chunk: Chunk | None = vars(error).pop("finished_battles", None)
    return chunk
