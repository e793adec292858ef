"""What is wrong with a scenario, and where."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from affray._spec.names import printable, quote
from affray.fastcore.errors import AffrayError

KeyPath = tuple[str | int, ...]

_BARE_KEY = re.compile(r"[\w-]{1,80}")
_MOST_SHOWN = 100


def dotted(path: KeyPath) -> str:
    """A path as `--set` takes it: teams."Red Hand".units.orc[0]."""
    steps = (
        f"[{key}]" if isinstance(key, int) else f".{key if _BARE_KEY.fullmatch(key) else quote(key)}" for key in path
    )
    return "".join(steps).removeprefix(".")


class Problem(NamedTuple):
    """One fault or likely mistake: the keys that lead to it, what it is, and the file that holds it, if any."""

    path: KeyPath
    message: str
    file: str = ""

    def __str__(self) -> str:
        return ": ".join(filter(None, (printable(self.file), dotted(self.path), self.message)))

    def _under(self, *keys: str | int) -> Self:
        return self._replace(path=(*keys, *self.path))


class ScenarioError(AffrayError, ValueError):
    """A scenario, or a part of one, cannot be used. `problems` lists every fault that was found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return str(self.problems[0])
        lines = [f"{len(self.problems)} problems:", *map(str, self.problems[:_MOST_SHOWN])]
        if len(self.problems) > _MOST_SHOWN:
            lines.append(f"and {len(self.problems) - _MOST_SHOWN} more")
        return "\n  ".join(lines)


def refusal(message: str, *path: str | int, file: str = "") -> ScenarioError:
    """An error with a single problem."""
    return ScenarioError([Problem(path, message, file)])
