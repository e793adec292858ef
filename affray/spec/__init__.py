"""Scenarios as typed, frozen objects: all that a scenario file can say.

Fields have the names of the file's keys, and distances are in feet. Lists are kept as tuples, tables as read-only
mappings and dice as text. Building an object wrongly raises `ScenarioError`.
"""

from affray._scenario.scenario import Scenario
from affray._spec.bodies import Body, Part
from affray._spec.conditions import Condition, Speeds
from affray._spec.creatures import BonusDamage, Creature, Ranks
from affray._spec.effects import Critical, Effect, SavedEffect
from affray._spec.hazards import Hazard
from affray._spec.map import Map
from affray._spec.passives import Passive
from affray._spec.problems import Problem, ScenarioError
from affray._spec.rules import Rules
from affray._spec.teams import Goal, Individual, Team, Wave
from affray._spec.techniques import Ability, AbilityArea, Technique
from affray._spec.weapons import Area, Armor, Weapon, WeaponFilter

__all__ = [
    "Ability",
    "AbilityArea",
    "Area",
    "Armor",
    "Body",
    "BonusDamage",
    "Condition",
    "Creature",
    "Critical",
    "Effect",
    "Goal",
    "Hazard",
    "Individual",
    "Map",
    "Part",
    "Passive",
    "Problem",
    "Ranks",
    "Rules",
    "SavedEffect",
    "Scenario",
    "ScenarioError",
    "Speeds",
    "Team",
    "Technique",
    "Wave",
    "Weapon",
    "WeaponFilter",
]
