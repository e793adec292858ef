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
    "Action",
    "AffrayError",
    "AttackRoll",
    "Balance",
    "Battle",
    "Bot",
    "Columns",
    "Combatant",
    "Comparison",
    "Coverage",
    "Estimate",
    "Fate",
    "Group",
    "IllegalAction",
    "Moment",
    "Odds",
    "Playouts",
    "Question",
    "Replay",
    "Result",
    "Sample",
    "Scenario",
    "ScenarioError",
    "Simulation",
    "Sweep",
    "TeamState",
    "Tournament",
    "Turn",
    "Weights",
    "__version__",
    "balance",
    "bundled_scenarios",
    "compare",
    "load",
    "odds",
    "simulate",
    "sweep",
    "tournament",
    "weights",
    "write_report",
]

# The module that defines each public name.
_HOMES = {
    "Action": "affray.fastcore.actions",
    "AffrayError": "affray.fastcore.errors",
    "AttackRoll": "affray._odds",
    "Balance": "affray._batch.studies.balance",
    "Battle": "affray._battle.battle",
    "Bot": "affray._battle.bot",
    "Columns": "affray._battle.reports",
    "Combatant": "affray._battle.combatant",
    "Comparison": "affray._batch.studies.compare",
    "Coverage": "affray._battle.reports",
    "Estimate": "affray._batch.statistics.intervals",
    "Fate": "affray._battle.reports",
    "Group": "affray._battle.reports",
    "IllegalAction": "affray._battle.refusals",
    "Moment": "affray._battle.rules",
    "Odds": "affray._odds",
    "Playouts": "affray._battle.reports",
    "Question": "affray._battle.reports",
    "Replay": "affray._battle.replays",
    "Result": "affray._battle.reports",
    "Sample": "affray._odds",
    "Scenario": "affray.spec",
    "ScenarioError": "affray.spec",
    "Simulation": "affray._batch.statistics.summary",
    "Sweep": "affray._batch.studies.sweep",
    "TeamState": "affray._battle.reports",
    "Tournament": "affray._batch.studies.tournament",
    "Turn": "affray._battle.reports",
    "Weights": "affray._batch.studies.weights",
    "balance": "affray._batch.studies.balance",
    "bundled_scenarios": "affray._scenario",
    "compare": "affray._batch.studies.compare",
    "load": "affray._scenario",
    "odds": "affray._odds",
    "simulate": "affray._batch.studies.simulate",
    "sweep": "affray._batch.studies.sweep",
    "tournament": "affray._batch.studies.tournament",
    "weights": "affray._batch.studies.weights",
    "write_report": "affray._batch.report.page",
}
_MODULES = ("dice", "ecs", "events", "rl", "spec", "systems")

if TYPE_CHECKING:
    from affray._batch.report.page import write_report
    from affray._batch.statistics.intervals import Estimate
    from affray._batch.statistics.summary import Simulation
    from affray._batch.studies.balance import Balance, balance
    from affray._batch.studies.compare import Comparison, compare
    from affray._batch.studies.simulate import simulate
    from affray._batch.studies.sweep import Sweep, sweep
    from affray._batch.studies.tournament import Tournament, tournament
    from affray._batch.studies.weights import Weights, weights
    from affray._battle.battle import Battle
    from affray._battle.bot import Bot
    from affray._battle.combatant import Combatant
    from affray._battle.refusals import IllegalAction
    from affray._battle.replays import Replay
    from affray._battle.reports import Columns, Coverage, Fate, Group, Playouts, Question, Result, TeamState, Turn
    from affray._battle.rules import Moment
    from affray._odds import AttackRoll, Odds, Sample, odds
    from affray._scenario import bundled_scenarios, load
    from affray.fastcore.actions import Action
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
        return sorted({*__all__, *_MODULES, *(name for name in globals() if name.startswith("__"))})
