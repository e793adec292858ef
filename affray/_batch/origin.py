"""What a result rests on, beyond its figures. A report states it, and repeats battles from it."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from affray._battle.bot import Bot
from affray._policies.players import AI, is_bot_function, name_of
from affray.spec import Scenario


@dataclass(frozen=True, slots=True)
class Origin:
    scenario: Scenario  # As it was given, so it knows its file and its overrides.
    ais: Mapping[str, str]  # By team, those that replace the scenario's, in their `typed_form`.
    setup: str | None
    warnings: tuple[str, ...]  # Of the run. The scenario has its own.

    def warned(self, *warnings: str) -> Self:
        return replace(self, warnings=tuple(dict.fromkeys((*self.warnings, *warnings))))


def typed_form(ai: AI) -> str:
    """How --ai names an AI. It cannot name a lambda, a partial or the running script's function: those are NAME()."""
    if isinstance(ai, str):
        return ai
    function = ai.function if isinstance(ai, Bot) else ai
    module, name = getattr(function, "__module__", ""), getattr(function, "__qualname__", "")
    found: object = sys.modules.get(module)
    for key in name.split("."):
        found = getattr(found, key, None)
    is_found = found is ai or (found is function and is_bot_function(function))
    return f"{module}:{name}" if is_found and module != "__main__" else f"{name_of(ai)}()"
