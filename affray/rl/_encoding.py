"""The names of a scenario's actions and features, for users."""

from typing import ClassVar

from affray._compile import compile_scenario
from affray._policies.numbering import numbering_of, shared_actions, shared_features
from affray._scenario import ScenarioLike, as_scenario


class Encoding:
    """The names of a scenario's `actions` and of an observation's `features`, each in order of number.

    With no scenario, it has those that every scenario begins with. Raises AffrayError.
    """

    VERSION: ClassVar[int] = 1
    """It changes whenever a release gives a number another meaning. Keep it with a trained policy."""

    actions: tuple[str, ...]
    features: tuple[str, ...]

    def __init__(self, scenario: ScenarioLike | None = None) -> None:
        self.actions = tuple(action.name for action in shared_actions())
        self.features = tuple(shared_features())
        if scenario is not None:
            numbering = numbering_of(compile_scenario(as_scenario(scenario)))
            self.actions, self.features = numbering.actions, numbering.features

    def __repr__(self) -> str:
        return f"<Encoding {self.VERSION}: {len(self.actions)} actions, {len(self.features)} features>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Encoding) and (self.actions, self.features) == (other.actions, other.features)

    def __hash__(self) -> int:
        return hash((self.actions, self.features))
