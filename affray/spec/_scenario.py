"""A whole scenario."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import PrivateAttr

from affray.spec import _limits as limits
from affray.spec._bodies import Body
from affray.spec._conditions import Condition
from affray.spec._creatures import Creature
from affray.spec._map import Map
from affray.spec._model import EMPTY, about, keys_of, plain
from affray.spec._names import fold
from affray.spec._rules import Rules
from affray.spec._teams import Team, Units
from affray.spec._techniques import Ability, Technique
from affray.spec._values import NAME, Entry, Keyed, Text, whole
from affray.spec._weapons import Armor, Weapon

Changes = Mapping[str, Any] | Iterable[str]

_NAMED = Keyed(NAME)


class Scenario(Entry):
    """Everything that a battle starts from. Stock entries can be named without being defined.

    Building one checks it as a whole, and raises ScenarioError with every problem.
    """

    format: Annotated[int, whole(1, limits.FORMAT)] = about(limits.FORMAT, "The version of the scenario format.")
    name: Text = about("", "Its title.")
    description: Text = about("", "What it is about.")
    rules: Rules = about(Rules.model_construct(), "The settings of the battle.")
    map: Map = about(Map.model_construct(), "The battlefield. Left out: an open field with room for everyone.")
    bodies: Annotated[Mapping[str, Body], _NAMED] = about(EMPTY, "Body plans by name.")
    conditions: Annotated[Mapping[str, Condition], _NAMED] = about(EMPTY, "Conditions by name.")
    armors: Annotated[Mapping[str, Armor], _NAMED] = about(EMPTY, "Armors by name.")
    weapons: Annotated[Mapping[str, Weapon], _NAMED] = about(EMPTY, "Weapons by name.")
    techniques: Annotated[Mapping[str, Technique], _NAMED] = about(EMPTY, "Techniques by name.")
    abilities: Annotated[Mapping[str, Ability], _NAMED] = about(EMPTY, "Abilities by name.")
    creatures: Annotated[Mapping[str, Creature], _NAMED] = about(EMPTY, "Kinds of creature by name.")
    teams: Annotated[Mapping[str, Team], _NAMED] = about(EMPTY, "The sides by name.")
    objects: Units = about(EMPTY, "Scenery of no team, in the form of a team's units.")

    # The document is kept as written, so that a change to an entry reaches the entries that extend it.
    _document: Any = PrivateAttr(None)
    _resolved: "Scenario | None" = PrivateAttr(None)
    _warnings: tuple[str, ...] = PrivateAttr(())

    if not TYPE_CHECKING:

        def __init__(self, /, **given):
            self.__setstate__(self.from_dict(given).__getstate__())

    @classmethod
    def _rule_called(cls, key: str) -> str | None:
        return keys_of(Rules).get(fold(key))

    @classmethod
    def _file_keys(cls) -> tuple[str, ...]:
        return ("include",)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Scenario":
        """A scenario from what a file would hold, `include` aside. Raises ScenarioError."""
        from affray._scenario.build import build
        from affray._scenario.documents import Document

        return build(Document.from_data(data))

    def to_dict(self) -> dict[str, Any]:
        """Plain data that JSON can hold and that `from_dict` reads back. Defaults are left out."""
        return {"format": self.format, **plain(self), "map": plain(self.map)}

    def with_changes(self, changes: Changes) -> "Scenario":
        """Another scenario, with values set by path: {"creatures.ogre.hp": 80}, or ["creatures.ogre.hp=80"].

        A value of None takes the key out. Raises ScenarioError.
        """
        from affray._scenario.documents import Document
        from affray._scenario.overrides import build_with

        return build_with(self._document or Document.from_data(self.to_dict()), changes)

    def value_at(self, path: str) -> Any:
        """The value in force at a path, as plain data, be it written, a default or stock. Raises ScenarioError."""
        from affray._scenario.key_paths import value_at

        return value_at(self, path)

    @property
    def warnings(self) -> tuple[str, ...]:
        """Likely mistakes that do not stop a battle, each with its place."""
        return self._warnings
