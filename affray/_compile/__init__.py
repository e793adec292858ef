"""From a scenario to the tables of fastcore/model/tables.pxd. Every rule that no battle can change is settled here.

compiled -> teams
         -> kinds -> defenses, bodies, options -> strikes -> arms, areas, effects -> conditions
"""

from affray._compile.compiled import Addition, Compiled, compile_scenario
from affray._compile.names import KindNames, OptionKey, PartNames, SquadNames, StrikeNames, TeamNames

__all__ = [
    "Addition",
    "Compiled",
    "KindNames",
    "OptionKey",
    "PartNames",
    "SquadNames",
    "StrikeNames",
    "TeamNames",
    "compile_scenario",
]
