"""The names of a scenario's actions and features, for users."""

from typing import ClassVar

from affray._compile import Compiled, compile_scenario
from affray._policies.numbering import numbering_of, shared_actions, shared_features
from affray._spec.names import quote
from affray.fastcore.errors import AffrayError
from affray.spec import Scenario


class Encoding:
    """The names of a scenario's `actions` and of an observation's `features`, each in order of number.

    With no scenario, it has those that every scenario begins with. Raises AffrayError.
    """

    VERSION: ClassVar[int] = 1
    """It changes whenever a release gives a number another meaning. Keep it with a trained policy."""

    actions: tuple[str, ...]
    features: tuple[str, ...]

    def __init__(self, scenario: Scenario | None = None) -> None:
        self.actions = tuple(action.name for action in shared_actions())
        self.features = tuple(shared_features())
        if scenario is not None:
            numbering = numbering_of(compiled_form(scenario))
            self.actions, self.features = numbering.actions, numbering.features

    def __repr__(self) -> str:
        return f"<Encoding {self.VERSION}: {len(self.actions)} actions, {len(self.features)} features>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Encoding) and (self.actions, self.features) == (other.actions, other.features)

    def __hash__(self) -> int:
        return hash((self.actions, self.features))


def compiled_form(scenario: object) -> Compiled:
    if not isinstance(scenario, Scenario):
        raise AffrayError(f"expected a Scenario, such as affray.load returns, not {quote(scenario)}")
    return compile_scenario(scenario)
