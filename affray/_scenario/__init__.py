"""From a file to a checked scenario.

files -> documents (includes) -> overrides -> build (extends, models) -> references -> checks and warnings
"""

from affray._scenario.loading import bundled_scenarios, load
from affray._scenario.references import resolve

__all__ = ["bundled_scenarios", "load", "resolve"]
