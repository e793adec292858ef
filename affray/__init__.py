"""A tactical combat engine: esper components over compiled rules.

Names load on first use, so importing the package costs almost nothing.
"""

from importlib import import_module as _import_module
from pkgutil import extend_path as _extend_path
from typing import TYPE_CHECKING

from affray._version import __version__

# In a checkout this folder shadows the installed package, which holds the compiled subpackages.
__path__ = _extend_path(__path__, __name__)

__all__ = [
    "AffrayError",
    "AttackRoll",
    "Odds",
    "Sample",
    "Scenario",
    "ScenarioError",
    "Simulation",
    "__version__",
    "bundled_scenarios",
    "load",
    "odds",
    "simulate",
]

# The module that defines each public name.
_HOMES = {
    "AffrayError": "affray.fastcore.errors",
    "AttackRoll": "affray._odds",
    "Odds": "affray._odds",
    "Sample": "affray._odds",
    "Scenario": "affray.spec",
    "ScenarioError": "affray.spec",
    "Simulation": "affray._batch.summary",
    "bundled_scenarios": "affray._scenario",
    "load": "affray._scenario",
    "odds": "affray._odds",
    "simulate": "affray._batch.simulation",
}
_MODULES = ("dice", "ecs", "events", "rl", "spec", "systems")

if TYPE_CHECKING:
    from affray._batch.simulation import simulate
    from affray._batch.summary import Simulation
    from affray._odds import AttackRoll, Odds, Sample, odds
    from affray._scenario import bundled_scenarios, load
    from affray.fastcore.errors import AffrayError
    from affray.spec import Scenario, ScenarioError
else:  # Hidden from type checkers, which would otherwise accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return _import_module(f"affray.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'affray' has no attribute {name!r}")
        found = globals()[name] = getattr(_import_module(_HOMES[name]), name)
        return found

    def __dir__() -> list[str]:
        return sorted({*__all__, *(name for name in globals() if name.startswith("__"))})
