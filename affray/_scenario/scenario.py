"""The Scenario class: its fields, joined to the code that builds and changes one."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from affray._scenario.build import build
from affray._scenario.documents import Document
from affray._scenario.key_paths import value_at
from affray._scenario.overrides import Changes, build_with
from affray._spec.scenario import ScenarioFields


class Scenario(ScenarioFields):
    """Everything that a battle starts from. Stock entries can be named without being defined.

    Building one checks it as a whole, and raises ScenarioError with every problem.
    """

    if not TYPE_CHECKING:

        def __init__(self, /, **given):
            self.__setstate__(self.from_dict(given).__getstate__())

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Scenario":
        """A scenario from what a file would hold. It can `include` what is bundled, and names no other file.

        Raises ScenarioError.
        """
        return build(Scenario, Document.from_data(data))

    def with_changes(self, changes: Changes) -> "Scenario":
        """Another scenario, with values set by path: {"creatures.ogre.hp": 80}, or ["creatures.ogre.hp=80"].

        A value of None takes the key out. Raises ScenarioError.
        """
        return build_with(Scenario, self._document or Document.from_data(self.to_dict()), changes)

    def value_at(self, path: str) -> Any:
        """The value in force at a path, as plain data, be it written, a default or stock. Raises ScenarioError."""
        return value_at(self, path)

    @property
    def warnings(self) -> tuple[str, ...]:
        """Likely mistakes that do not stop a battle, each with its place."""
        return self._warnings
