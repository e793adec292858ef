"""Kinds that differ from the entry whose name they bear."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from affray import spec
from affray._compile.catalog import Catalog, Entries
from affray._compile.names import KindNames
from affray._spec.model import to_json_data
from affray._spec.problems import ScenarioError


def differences(entry: spec.Creature, creature: spec.Creature) -> dict[str, Any]:
    """The keys that make the one of the other, as JSON. Size and a number of AP are left out: they are given apart."""
    apart = ("size",) if creature.action_points is None else ("size", "action_points")
    fields = vars(creature).items()
    return {key: to_json_data(value) for key, value in fields if key not in apart and value != getattr(entry, key)}


def changes_of(scenario: spec.Scenario, kind: KindNames) -> dict[str, Any]:
    return differences(scenario.creatures[kind.name], kind.creature)


def changed(catalog: Catalog, key: str, changes: Mapping[str, Any]) -> tuple[Catalog, Entries, spec.Creature]:
    """A catalog with the stock entries that some changes to a creature bring; those entries; and the changed creature,
    resolved and checked, which is in neither. Raises ScenarioError.

    Unlike a scenario's, it may keep a technique of the catalog that none of its weapons allows.
    """
    entry = catalog.scenario.creatures[key].model_copy(update=changes)
    try:
        trial, new, creature = _resolved(catalog, entry)
    except ScenarioError as error:
        known = {
            ("techniques", at): name for at, name in enumerate(entry.techniques) if catalog.key("techniques", name)
        }
        idle = {known[problem.path] for problem in error.problems if problem.path in known}
        if not idle:
            raise
        usable = tuple(name for name in entry.techniques if name not in idle)
        trial, new, creature = _resolved(catalog, entry._with(techniques=usable))
        creature = creature._with(techniques=tuple(trial.key("techniques", name) for name in entry.techniques))
    return *(catalog.extended(key, new) if new else (catalog, {})), creature


def _resolved(catalog: Catalog, entry: spec.Creature) -> tuple[Catalog, Entries, spec.Creature]:
    """By a trial catalog that has it under a spare name. Its problems' paths start within it."""
    draft = next(name for number in count() if catalog.key("creatures", name := f"draft_{number}") is None)
    try:
        trial, new = catalog.extended(draft, {"creatures": {draft: entry}})
    except ScenarioError as error:
        own = ("creatures", draft)
        found = (each._replace(path=each.path[2:]) if each.path[:2] == own else each for each in error.problems)
        raise ScenarioError(found) from None
    del new["creatures"]
    return trial, new, trial.scenario.creatures[draft]
