"""From a file to a checked scenario.

files -> documents (includes) -> overrides and levels (Tiled maps) -> build (extends, models) -> references -> checks
-> warnings and idle_keys
"""

from affray._scenario.loading import ScenarioLike, as_scenario, bundled_scenarios, load
from affray._scenario.references import resolve

__all__ = ["ScenarioLike", "as_scenario", "bundled_scenarios", "load", "resolve"]
