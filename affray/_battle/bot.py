"""A Python function as a team's AI."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from affray._spec.names import quote
from affray.fastcore.errors import AffrayError
from affray.fastcore.records import record

if TYPE_CHECKING:
    from affray._battle.combatant import Combatant
    from affray.fastcore.actions import Action


@record
class Bot:
    """An AI that is called as `function(battle, creature)` for each action of a turn, and returns a legal Action.

    It serves wherever a stock AI's name does, and as a decorator. Reactions are the tactical AI's. In the clones that a
    bot makes, the tactical AI takes the place of every bot. Raises AffrayError unless `function` can be called.
    """

    function: Callable[[Any, "Combatant"], "Action | None"]

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise AffrayError(f"a Bot is made of a function of a battle and a creature, not {quote(self.function)}")

    def __str__(self) -> str:
        return function_name(self.function)


def function_name(function: object) -> str:
    function = getattr(function, "func", function)  # Of a functools.partial.
    return str(getattr(function, "__name__", type(function).__name__))
