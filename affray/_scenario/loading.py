"""The ways in: a scenario by path or by name, and the names."""

import os

from affray._scenario import files
from affray._scenario.documents import Document
from affray._scenario.overrides import Changes, build_with
from affray._scenario.scenario import Scenario
from affray._spec.names import quote
from affray.fastcore.errors import AffrayError

ScenarioLike = Scenario | str | os.PathLike[str]


def load(source: str | os.PathLike[str], overrides: Changes | None = None) -> Scenario:
    """Read a TOML or JSON scenario file, or the bundled scenario of that name.

    `overrides` sets values by path before anything is checked: {"creatures.ogre.hp": 80}, or
    ["creatures.ogre.hp=80"]. Raises ScenarioError, with every problem found.
    """
    return build_with(Scenario, Document.from_file(source), () if overrides is None else overrides)


def as_scenario(given: object) -> Scenario:
    """A scenario itself, or the one that `load` finds by a path or a name. Raises AffrayError."""
    if isinstance(given, Scenario):
        return given
    if not isinstance(given, str | os.PathLike):
        raise AffrayError(f"expected a Scenario, or the path or the name of one, not {quote(given)}")
    return load(given)


def bundled_scenarios() -> tuple[str, ...]:
    """The names of the scenarios that come with affray. `load` takes each."""
    return tuple(files.bundled())
