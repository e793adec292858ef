"""Scenarios as typed, frozen objects: all that a scenario file can say.

Fields have the names of the file's keys, and distances are in feet. Lists are kept as tuples, tables as read-only
mappings and dice as text. Building an object wrongly raises `ScenarioError`.
"""

from affray._scenario.scenario import Scenario
from affray.spec._bodies import Body, Part
from affray.spec._conditions import Condition, Speeds
from affray.spec._creatures import BonusDamage, Creature, Ranks
from affray.spec._effects import Critical, Effect
from affray.spec._map import Map
from affray.spec._problems import Problem, ScenarioError
from affray.spec._rules import Rules
from affray.spec._teams import Goal, Individual, Team, Wave
from affray.spec._techniques import Ability, Technique
from affray.spec._weapons import Area, Armor, Weapon, WeaponFilter

__all__ = [
    "Ability",
    "Area",
    "Armor",
    "Body",
    "BonusDamage",
    "Condition",
    "Creature",
    "Critical",
    "Effect",
    "Goal",
    "Individual",
    "Map",
    "Part",
    "Problem",
    "Ranks",
    "Rules",
    "Scenario",
    "ScenarioError",
    "Speeds",
    "Team",
    "Technique",
    "Wave",
    "Weapon",
    "WeaponFilter",
]
