"""Which job and which crew a batch gets, from the arguments that all the batch functions share."""

import os
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from affray._batch.jobs.base import Job, StockJob
from affray._batch.workers.base import CallingThread, Threads, Workers
from affray._policies.players import Players, checked_players, name_of, with_stock_ais
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number
from affray.spec import Scenario

if TYPE_CHECKING:
    from affray._battle.battle import Battle

MOST_WORKERS = 1024
MOST_BATTLES = 10**15

Setup = Callable[["Battle"], object]
Progress = Callable[[int], object]


@dataclass(frozen=True, slots=True)
class Options:
    """Who plays a batch's battles, where, and who is told."""

    workers: int | None
    cluster: object
    setup: Setup | None
    progress: Progress | None
    ai: Players | None = None

    def __post_init__(self) -> None:
        if self.workers is not None:
            whole_number("workers", self.workers, 1, MOST_WORKERS)
            if self.cluster is not None:
                raise AffrayError("a cluster has its own workers: give workers or a cluster, not both")
        for name, function in (("setup", self.setup), ("progress", self.progress)):
            if function is not None and not callable(function):
                raise AffrayError(f"{name} must be a function, not {type(function).__name__}")
        if self.setup is not None and any(map(callable, (self.ai or {}).values())):
            raise AffrayError("policies play outside esper, where no Processor runs: give a policy or setup, not both")

    def job(self, scenario: Scenario, seed: int) -> Job:
        """Raises ScenarioError."""
        players = checked_players(scenario, self.ai)
        scenario = with_stock_ais(scenario, players)
        if any(map(callable, players.values())):
            from affray._batch.jobs.policy_job import PolicyJob

            return PolicyJob(scenario, seed, players)
        if self.setup is None:
            return StockJob(scenario, seed)
        from affray._batch.jobs.setup_job import SetupJob

        return SetupJob(scenario, seed, self.setup)

    def users_code(self) -> str | None:
        """The name of what plays a part in the battles beside the scenario, for a results file to record."""
        function = getattr(self.setup, "func", self.setup)  # Of a functools.partial.
        names = [] if function is None else [getattr(function, "__qualname__", type(function).__qualname__)]
        return ", ".join([*names, *sorted(f"{team}={name_of(ai)}" for team, ai in (self.ai or {}).items())]) or None

    def crew(self, wants_rows: bool) -> Workers:
        """Raises AffrayError."""
        if self.cluster is not None:
            from affray._batch.workers.cluster import Cluster

            return Cluster(self.cluster, wants_rows)
        workers = int(self.workers or _cores())
        if self.setup is None:
            return Threads(workers)
        return _processes(workers, self.setup) if workers > 1 else CallingThread()


def _processes(workers: int, code: object) -> Workers:
    from affray._batch.workers.processes import Processes

    crew = Processes(workers)
    try:
        objection = crew.objection_to(code)
    except BaseException:
        crew.close()
        raise
    if objection is None:
        return crew
    crew.close()
    warnings.warn(f"playing on one core, since worker processes cannot load setup: {objection}", stacklevel=4)
    return CallingThread()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
