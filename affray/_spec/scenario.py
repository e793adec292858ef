"""The fields of a whole scenario."""

from collections.abc import Mapping
from typing import Annotated, Any, Self, TypeVar

from affray._spec import limits
from affray._spec.bodies import Body
from affray._spec.conditions import Condition
from affray._spec.creatures import Creature
from affray._spec.deferral import PrivateAttr
from affray._spec.hazards import Hazard
from affray._spec.map import Map
from affray._spec.model import EMPTY, about, keys_of, to_json_data
from affray._spec.names import fold
from affray._spec.passives import Passive
from affray._spec.rules import Rules
from affray._spec.teams import Team, Units
from affray._spec.techniques import Ability, Technique
from affray._spec.values import NAME, Entry, Keyed, Text, whole
from affray._spec.weapons import Armor, Weapon

_NAMED = Keyed(NAME)


class ScenarioFields(Entry):
    """What a Scenario holds. The code that builds and checks one knows it by this base, and so stands below it."""

    format: Annotated[int, whole(1, limits.FORMAT)] = about(limits.FORMAT, "The version of the scenario format.")
    name: Text = about("", "Its title.")
    description: Text = about("", "What it is about.")
    rules: Rules = about(Rules._unchecked(), "The settings of the battle.")
    map: Map = about(Map._unchecked(), "The battlefield. Left out: an open field with room for everyone.")
    bodies: Annotated[Mapping[str, Body], _NAMED] = about(EMPTY, "Body plans by name.")
    conditions: Annotated[Mapping[str, Condition], _NAMED] = about(EMPTY, "Conditions by name.")
    armors: Annotated[Mapping[str, Armor], _NAMED] = about(EMPTY, "Armors by name.")
    weapons: Annotated[Mapping[str, Weapon], _NAMED] = about(EMPTY, "Weapons by name.")
    techniques: Annotated[Mapping[str, Technique], _NAMED] = about(EMPTY, "Techniques by name.")
    abilities: Annotated[Mapping[str, Ability], _NAMED] = about(EMPTY, "Abilities by name.")
    passives: Annotated[Mapping[str, Passive], _NAMED] = about(EMPTY, "Passives by name.")
    creatures: Annotated[Mapping[str, Creature], _NAMED] = about(EMPTY, "Kinds of creature by name.")
    teams: Annotated[Mapping[str, Team], _NAMED] = about(EMPTY, "The sides by name.")
    objects: Units = about(EMPTY, "Scenery of no team, in the form of a team's units.")
    hazards: Annotated[Mapping[str, Hazard], _NAMED] = about(EMPTY, "Hazards by name.")

    # The document is kept as written, so that a change to an entry reaches the entries that extend it.
    _document: Any = PrivateAttr(None)
    _resolved: "Self | None" = PrivateAttr(None)
    _warnings: tuple[str, ...] = PrivateAttr(())

    @classmethod
    def _rule_called(cls, key: str) -> str | None:
        return keys_of(Rules).get(fold(key))

    @classmethod
    def _file_keys(cls) -> tuple[str, ...]:
        return ("include",)

    def to_dict(self) -> dict[str, Any]:
        """Plain data that JSON can hold and that `from_dict` reads back. Defaults are left out."""
        return {"format": self.format, **to_json_data(self), "map": to_json_data(self.map)}


AnyScenario = TypeVar("AnyScenario", bound=ScenarioFields)
