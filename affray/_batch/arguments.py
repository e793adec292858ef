"""Checks on the arguments of the batch functions. Each raises AffrayError."""

from collections.abc import Sequence
from numbers import Real

from affray._batch.options import MOST_BATTLES
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number
from affray.spec import Scenario
from affray.spec._names import find, quote, suggest


def checked_scenario(scenario: object) -> Scenario:
    if not isinstance(scenario, Scenario):
        raise AffrayError(f"expected a Scenario, such as affray.load returns, not {type(scenario).__name__}")
    return scenario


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
