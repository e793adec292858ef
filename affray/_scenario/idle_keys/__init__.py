"""Keys that load and can do nothing. Each gets a warning that says why.

A key that only a setting of `[rules]` or the map leaves idle gets none, since entries are shared between scenarios.
"""

from collections.abc import Iterator

from affray._scenario import stock
from affray._scenario.idle_keys import creatures, effects, teams, weapons
from affray._spec.problems import Problem
from affray._spec.scenario import ScenarioFields


def idle_keys(written: ScenarioFields, resolved: ScenarioFields) -> Iterator[Problem]:
    """Those of a sound scenario's own entries."""
    for section, check in (
        ("bodies", effects.body),
        ("conditions", effects.condition),
        ("weapons", weapons.weapon),
        ("techniques", weapons.technique),
        ("abilities", effects.ability),
        ("passives", effects.passive),
        ("hazards", effects.hazard),
        ("creatures", creatures.Check(resolved)),
    ):
        for name in getattr(written, section):
            entry = getattr(resolved, section)[stock.key(section, name) or name]
            yield from (problem._under(section, name) for problem in check(resolved, entry))
    yield from teams.teams(resolved)
