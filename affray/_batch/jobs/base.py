"""What a batch plays. A Job is the one thing that a crew knows about battles."""

import pickle
import threading
import warnings
from functools import lru_cache
from typing import Any, Protocol

from affray._batch.statistics.chunks import Chunk
from affray._compile import compile_scenario
from affray._policies.players import checked_players
from affray.fastcore.errors import AffrayError
from affray.spec import Scenario
from affray.systems.batch import Halt, Runner


class Job(Protocol):
    """The battles of one scenario and seed. One that goes to another process is pickled."""

    scenario: Scenario
    seed: int

    def play(self, first: int, count: int, halt: Halt) -> Chunk | None:
        """Play battles [first, first + count), or give up with None once halted. Threads call this at once."""

    def chunk_end(self, stop: int) -> int:
        """The first place, at or after `stop`, where a chunk can end with no work wasted."""
        return stop


class StockJob(Job):
    """Battles between stock AIs, which never leave compiled code."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.scenario, self.seed = scenario, seed
        self._compiled = compile_scenario(scenario)
        self._local = threading.local()

    def play(self, first: int, count: int, halt: Halt) -> Chunk | None:
        if not hasattr(self._local, "runner"):
            self._local.runner = Runner(self._compiled.rulebook, self._compiled.terrain)
        ledger = self._local.runner.play(self.seed, first, count, halt)
        return ledger and Chunk.of(ledger, first)

    def __reduce__(self) -> tuple[Any, ...]:
        return StockJob, (self.scenario, self.seed)


@lru_cache(maxsize=4)
def unpack(parcel: bytes) -> Job:
    """A pickled job, which a worker process compiles once however many of its chunks it plays."""
    job: Job = pickle.loads(parcel)
    return job


def admit(scenario: object, ai: object, refereed: bool) -> None:
    """Refuse what is no scenario, and warn of what a batch cannot play as written. Raises AffrayError.

    A `refereed` batch has code of the user's that can end a battle.
    """
    if not isinstance(scenario, Scenario):
        raise AffrayError(f"expected a Scenario, such as affray.load returns, not {type(scenario).__name__}")
    players = checked_players(scenario, ai)
    if humans := [name for name, team in scenario.teams.items() if team.ai == "human" and name not in players]:
        warnings.warn(f"a batch has no human players, so the tactical AI plays {', '.join(humans)}", stacklevel=3)
    if scenario.rules.victory == "host" and not refereed:
        warnings.warn('rules.victory is "host" and a batch has none, so every battle is a draw', stacklevel=3)
