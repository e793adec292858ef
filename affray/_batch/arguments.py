"""Checks on the arguments of the batch functions. Each raises AffrayError."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import TYPE_CHECKING

from affray._batch.origin import Origin, typed_form
from affray._policies.players import Players, checked_players, name_of
from affray._spec.names import find, quote, suggest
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
    """The keyword arguments that the batch functions share, checked."""

    workers: int | None
    cluster: object
    progress: Progress | None
    setup: Setup | None = None
    players: Players = field(default_factory=dict)
    names: str | None = None  # Of the setup and the players, as a results file records them.

    def __post_init__(self) -> None:
        if self.workers is not None:
            whole_number("workers", self.workers, 1, MOST_WORKERS)
            if self.cluster is not None:
                raise AffrayError("a cluster has its own workers: give workers or a cluster, not both")
        for name, function in (("setup", self.setup), ("progress", self.progress)):
            if function is not None and not callable(function):
                raise AffrayError(f"{name} must be a function, not {type(function).__name__}")


def checked_options(
    scenario: Scenario,
    workers: int | None,
    cluster: object,
    ai: Players | None,
    setup: Setup | None,
    progress: Progress | None,
) -> tuple[Options, Origin]:
    """It also warns the batch function's caller of whatever in the scenario a batch cannot play as written."""
    players = checked_players(scenario, ai)
    cautions = []
    if humans := [name for name, team in scenario.teams.items() if team.ai == "human" and name not in players]:
        cautions.append(f"a batch has no human players, so the tactical AI plays {', '.join(humans)}")
    if scenario.rules.victory == "host" and setup is None:
        cautions.append('rules.victory is "host" and a batch has none, so every battle is a draw')
    for caution in cautions:
        warnings.warn(caution, stacklevel=3)
    ais = {team: typed_form(each) for team, each in players.items()}
    origin = Origin(scenario, ais, setup_name(setup), tuple(cautions))
    return Options(workers, cluster, progress, setup, players, recorded_names(setup, ai or {})), origin


def setup_name(setup: Setup | None) -> str | None:
    function = getattr(setup, "func", setup)  # Of a functools.partial.
    return None if function is None else str(getattr(function, "__qualname__", type(function).__qualname__))


def recorded_names(setup: Setup | None, players: Players) -> str | None:
    names = sorted(f"{key}={name_of(each)}" for key, each in players.items())
    return ", ".join(filter(None, [setup_name(setup), *names])) or None


def battle_count(battles: object) -> int:
    return whole_number("battles", battles, 1, MOST_BATTLES)


def fraction(name: str, value: object) -> float:
    if isinstance(value, Real) and 0 < float(value) < 1:
        return float(value)
    raise AffrayError(f"{name} must be a number above 0 and below 1, not {quote(value)}")


def one_of(noun: str, given: object, known: Sequence[str]) -> str:
    """The known name that `given` spells."""
    if isinstance(given, str) and (name := find(given, known)) is not None:
        return name
    hint = suggest(str(given), known) or f"; there are {', '.join(known)}"
    raise AffrayError(f"unknown {noun} {quote(given)}{hint}")


def team_name(scenario: Scenario, team: object) -> str:
    """For None, the first team's."""
    return next(iter(scenario.teams)) if team is None else one_of("team", team, list(scenario.teams))
